"""Who sees whom, standing or along a path (G4-G6). Rules, previews and bots all ask here."""

from cmath import rect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import pi
from typing import NamedTuple

import numpy as np

from game.geometry.arrays import Flags, Indexes, as_points, cross
from game.geometry.plane import Base, Path, Point, legs, lerp, straightened
from game.geometry.sight.blockers import Blockers
from game.geometry.sight.cache import View, Views, view_from
from game.geometry.sight.occluders import OccluderFilter, Screens
from game.geometry.sight.piece_edges import Sides
from game.geometry.sight.swept import Looks, seen_past, seen_within
from game.geometry.sight.viewpoints import BLIND_RIM, Viewpoint, Viewpoints
from game.geometry.stretches import WHOLE, Stretch, Stretches, merged, rescaled
from game.geometry.terrain import Terrain

_POINT = 1e-5  # The radius that stands for a centre.
_RIM_PAIRS = 12  # Opposite points tried round a base that lies across several walls.
_BATCH = 256  # Looks at a time, which bounds the size of the arrays.
_REMEMBERED = 10_000


class Mover(NamedTuple):
    path: Path
    radius: float
    level: float | None = None
    """A level kept for the whole move, as in a jump; otherwise the ground decides."""
    centre_only: bool = False
    """Whether it is seen only if its centre is (G7)."""


class _Step(NamedTuple):
    """A straight piece of a path over which the mover's stance is constant."""

    start: Point
    end: Point
    stretch: Stretch
    viewpoint: Viewpoint
    radius: float
    probe: complex


class LineOfSight:
    """Sight on one board. With `centres`, only the line between centres counts (G4)."""

    def __init__(self, terrain: Terrain, centres: bool, dead_ground: float) -> None:
        self.drawn, self.terrain = terrain, terrain.joined
        self.sides = Sides(self.terrain)
        self.viewpoints = Viewpoints(self.terrain, self.sides, centres, dead_ground)
        self.screens = Screens(self.terrain, self.sides)
        self.blockers = Blockers(self.terrain, self.sides)
        self.centres = centres
        self._views = Views(self._view)
        self._known: dict[tuple[Base, Mover], Stretches] = {}
        self.viewpoint = lru_cache(maxsize=8192)(self._viewpoint)
        self._sheltered = lru_cache(maxsize=2048)(self._in_dead_ground)
        self._steps = lru_cache(maxsize=2048)(self._cut_into_steps)

    def sees(self, one: Base, other: Base) -> bool:
        return self.between([one], [other])[0][0]

    def between(self, watchers: Sequence[Base], targets: Sequence[Base]) -> list[list[bool]]:
        """For each watcher, whether it sees each target."""
        # A pair is always worked out from the same end, so rounding cannot make sight one-way.
        pairs = [(a, b) if a < b else (b, a) for a in watchers for b in targets]
        seen = iter(self.along([(a, Mover((b.centre,), b.radius)) for a, b in pairs]))
        return [[bool(next(seen)) for _ in targets] for _ in watchers]

    def along(self, pairs: Sequence[tuple[Base, Mover]]) -> list[Stretches]:
        """For each watcher and mover, the fractions of the path over which they see each other."""
        known = self._known
        if missing := [pair for pair in dict.fromkeys(pairs) if pair not in known]:
            if len(known) > _REMEMBERED:
                known = self._known = {pair: known[pair] for pair in pairs if pair in known}
            known.update(zip(missing, self._work_out(missing), strict=True))
        return [known[pair] for pair in pairs]

    def centre_lines(self, watchers: Sequence[Base], targets: Sequence[Base]) -> Flags:
        """For each watcher, whether the line from its centre to each target's centre is clear."""
        start, run = self.blockers.start, self.blockers.end - self.blockers.start
        ends = as_points([base.centre for base in (*watchers, *targets)])
        codes, first = self.blockers.outcodes(ends), len(watchers)
        eyes, marks = ends[:first], ends[first:]
        parted = (codes[:first, None] & codes[None, first:]) == 0
        watcher, target, edge = np.unravel_index(np.flatnonzero(parted), parted.shape)
        line, tip = marks[target] - eyes[watcher], start[edge] - eyes[watcher]
        crosses = cross(line, tip) * cross(line, tip + run[edge]) <= 1e-12
        watcher, target, edge = watcher[crosses], target[crosses], edge[crosses]

        clear = np.ones((len(watchers), len(targets)), dtype=np.bool_)
        if not len(edge):
            return clear

        pairs, row = self._pairings(watchers, targets, watcher, target)
        rows = np.array([self.blockers.blocking(self.screens.between(*pair)) for pair in pairs])
        blocked = rows[row, edge]
        clear[watcher[blocked], target[blocked]] = False

        # Only two bases in one hollow piece have more than one screen.
        for index, (one, other) in enumerate(pairs):
            if one.shut and other.shut and one.opened & other.opened:
                here = (row == index) & ~blocked
                for (i, j), count in Counter(zip(watcher[here], target[here], strict=True)).items():
                    if count > 1 and clear[i, j]:
                        crossed = edge[(watcher == i) & (target == j)]
                        ways = map(self.blockers.blocking, self.ways(watchers[i], targets[j]))
                        clear[i, j] = any(not way[crossed].any() for way in ways)
        return clear

    def ways(self, one: Base, other: Base) -> list[OccluderFilter]:
        """A line between two bases is clear if any of these screens leaves it so."""
        ours = self.facing(one, self.viewpoint(other).level)
        theirs = self.facing(other, ours.level)
        radius = max(one.radius, other.radius)
        return self.screens.ways(ours, theirs, (one.centre, other.centre), radius)

    def facing(self, base: Base, level: float) -> Viewpoint:
        """A base's stance towards a model on some level, with any dead ground that it is in."""
        viewpoint = self.viewpoint(base)
        is_lower = level > viewpoint.level and self.viewpoints.has_dead_ground(
            viewpoint.level, level
        )
        return self._sheltered(base, level) if is_lower else viewpoint

    def _viewpoint(self, base: Base) -> Viewpoint:
        return self.viewpoints.phases(base.centre, base.centre, base.radius)[0].viewpoint

    def _in_dead_ground(self, base: Base, above: float) -> Viewpoint:
        at, radius = base
        return self.viewpoints.sheltered(at, at, radius, self.viewpoint(base), above)[0][1]

    def _pairings(
        self, watchers: Sequence[Base], targets: Sequence[Base], watcher: Indexes, target: Indexes
    ) -> tuple[list[tuple[Viewpoint, Viewpoint]], Indexes]:
        """The different pairs of stances among some pairs of bases, and which each of those has."""
        ours, theirs = list(map(self.viewpoint, watchers)), list(map(self.viewpoint, targets))
        numbers: dict[Viewpoint, int] = {}
        one = np.array([numbers.setdefault(each, len(numbers)) for each in ours])[watcher]
        other = np.array([numbers.setdefault(each, len(numbers)) for each in theirs])[target]
        levels = np.array([each.level for each in numbers])
        if self.viewpoints.has_dead_ground(levels.min(), levels.max()):
            for bases, index, number, above in (
                (watchers, watcher, one, levels[other]),
                (targets, target, other, levels[one]),
            ):
                lower = (levels[number] < above).nonzero()[0]
                looks = list(zip(index[lower].tolist(), above[lower].tolist(), strict=True))
                facing = {(i, level): self.facing(bases[i], level) for i, level in set(looks)}
                number[lower] = [numbers.setdefault(facing[each], len(numbers)) for each in looks]
        viewpoints, codes = list(numbers), one * len(numbers) + other
        used = sorted(set(codes.tolist()))
        pairs = [
            (viewpoints[code // len(viewpoints)], viewpoints[code % len(viewpoints)])
            for code in used
        ]
        return pairs, np.searchsorted(used, codes)

    def eye(self, radius: float) -> float:
        """The radius of the part of a base that sees and is seen."""
        return _POINT if self.centres else max(radius - BLIND_RIM, _POINT)

    def _cut_into_steps(self, mover: Mover, above: float) -> list[_Step]:
        """`above` is the level of the watcher."""
        if above:
            steps = self._steps(mover, 0)
            return [part for step in steps for part in self._cut_by_dead_ground(step, mover, above)]
        steps, radius = [], _POINT if mover.centre_only else self.eye(mover.radius)
        for a, b, begins, ends in legs(straightened(mover.path)):
            for stretch, viewpoint, straddled in self.viewpoints.phases(a, b, mover.radius):
                start, end = (lerp(a, b, t) for t in stretch)
                (of_path,) = rescaled([stretch], begins, ends)
                if mover.level is not None:
                    viewpoint = viewpoint._replace(level=mover.level)
                probes = _probes(straddled, radius)
                steps += [_Step(start, end, of_path, viewpoint, radius, at) for at in probes]
        return steps

    def _cut_by_dead_ground(self, step: _Step, mover: Mover, above: float) -> Iterator[_Step]:
        a, b = step.start, step.end
        if not self.viewpoints.has_dead_ground(step.viewpoint.level, above):
            yield step
            return
        for stretch, viewpoint in self.viewpoints.sheltered(
            a, b, mover.radius, step.viewpoint, above
        ):
            start, end = (lerp(a, b, t) for t in stretch)
            (of_path,) = rescaled([stretch], *step.stretch)
            yield step._replace(start=start, end=end, stretch=of_path, viewpoint=viewpoint)

    def _work_out(self, pairs: list[tuple[Base, Mover]]) -> list[Stretches]:
        rows = [
            (index, watcher, step, occluders)
            for index, (watcher, mover) in enumerate(pairs)
            for step in self._steps(mover, self.viewpoint(watcher).level)
            for occluders in self.screens.ways(
                self.facing(watcher, step.viewpoint.level),
                step.viewpoint,
                (watcher.centre, step.start, step.end),
                max(watcher.radius, mover.radius),
            )
        ]
        found: list[Stretches] = [()] * len(pairs)
        for first in range(0, len(rows), _BATCH):
            indexes, watchers, steps, screens = zip(*rows[first : first + _BATCH], strict=True)
            looked = self._look(watchers, steps, screens)
            for index, step, seen in zip(indexes, steps, looked, strict=True):
                if step.stretch == WHOLE[0] and not found[index]:
                    found[index] = seen
                elif seen:
                    found[index] = merged((*found[index], *rescaled(seen, *step.stretch)))
        return found

    def _look(
        self, watchers: Sequence[Base], steps: Sequence[_Step], screens: Sequence[OccluderFilter]
    ) -> Iterable[Stretches]:
        starts, ends, _, _, radii, probes = zip(*steps, strict=True)
        centres = as_points([watcher.centre for watcher in watchers])
        looks = Looks(
            watcher=centres,
            watcher_radius=np.array([self.eye(watcher.radius) for watcher in watchers]),
            start=as_points(starts) - centres,
            end=as_points(ends) - centres,
            mover_radius=np.array(radii),
            probe=np.array(probes, dtype=np.complex128),
        )
        if starts != ends and (outline := self._views.outline(watchers, screens)):
            return seen_within(outline, looks, range(len(steps))).values()
        return seen_past(self.blockers, np.array(list(map(self.blockers.blocking, screens))), looks)

    def _view(self, watcher: Base, occluders: OccluderFilter) -> View | None:
        blocking = self.blockers.blocking(occluders)
        return view_from(self.blockers, blocking, watcher.centre, self.eye(watcher.radius))


def _probes(straddled: tuple[Point, ...], radius: float) -> list[complex]:
    """Walls across a base cut it into parts, and any part may be the one seen."""
    ways = [complex(*edge) * 1j for edge in straddled]
    if len(ways) > 1:
        ways += [rect(1, pi * step / _RIM_PAIRS) for step in range(_RIM_PAIRS)]
    return [0, *(way * side for way in ways for side in (radius, -radius))]
