"""Who sees whom, standing or along a path (G4-G6). Rules, previews and bots all ask here."""

from cmath import rect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import pi
from typing import NamedTuple

import numpy as np

from game.geometry.blockers import Blockers, Flags, as_points, cross
from game.geometry.looks import Looks, seen_past, seen_within
from game.geometry.plane import Base, Path, Point, legs, lerp, straightened
from game.geometry.stances import RIM, Stance, phases
from game.geometry.stretches import WHOLE, Stretch, Stretches, merged, rescaled
from game.geometry.terrain import Terrain
from game.geometry.views import View, Views, view_from

_POINT = 1e-5  # The radius that stands for a centre.
_RIM_PAIRS = 12  # Opposite points tried round a base that lies across several walls.
_BATCH = 256  # Looks at a time, which bounds the size of the arrays.
_REMEMBERED = 10_000


class Mover(NamedTuple):
    path: Path
    radius: float
    level: float | None = None
    """A level kept for the whole move, as in a jump; otherwise the ground decides."""


class _Step(NamedTuple):
    """A straight piece of a path over which the mover's stance is constant."""

    start: complex
    end: complex
    stretch: Stretch
    stance: Stance
    radius: float
    probe: complex


class Sightlines:
    """Sight on one board. With `centres`, only the line between centres counts (G4)."""

    def __init__(self, terrain: Terrain, centres: bool, dead_ground: float) -> None:
        self.dead_ground = dead_ground
        self.terrain = terrain
        self.blockers = Blockers(terrain)
        self._centres = centres
        self._views = Views(self._view)
        self._known: dict[tuple[Base, Mover], Stretches] = {}
        self.stance = lru_cache(maxsize=8192)(self._stance)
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

        stances: dict[Stance, int] = {}
        ours, theirs = (
            np.array([stances.setdefault(self.stance(base), len(stances)) for base in bases])
            for bases in (watchers, targets)
        )
        clear = np.ones((len(watchers), len(targets)), dtype=np.bool_)
        if len(edge):
            rows = np.array([[self.blockers.between(a, b) for b in stances] for a in stances])
            blocked = rows[ours[watcher], theirs[target], edge]
            clear[watcher[blocked], target[blocked]] = False
        return clear

    def _stance(self, base: Base) -> Stance:
        return phases(self.terrain, base.centre, base.centre, base.radius)[0].stance

    def eye(self, radius: float) -> float:
        """The radius of the part of a base that sees and is seen."""
        return _POINT if self._centres else max(radius - RIM, _POINT)

    def _cut_into_steps(self, mover: Mover) -> list[_Step]:
        steps, radius = [], self.eye(mover.radius)
        for a, b, begins, ends in legs(straightened(mover.path)):
            for stretch, stance, straddled in phases(self.terrain, a, b, mover.radius):
                start, end = (complex(*lerp(a, b, t)) for t in stretch)
                (of_path,) = rescaled([stretch], begins, ends)
                if mover.level is not None:
                    stance = stance._replace(level=mover.level)
                probes = _probes(straddled, radius)
                steps += [_Step(start, end, of_path, stance, radius, at) for at in probes]
        return steps

    def _work_out(self, pairs: list[tuple[Base, Mover]]) -> list[Stretches]:
        rows = [
            (index, watcher, step)
            for index, (watcher, mover) in enumerate(pairs)
            for step in self._steps(mover)
        ]
        found: list[Stretches] = [()] * len(pairs)
        for first in range(0, len(rows), _BATCH):
            indexes, watchers, steps = zip(*rows[first : first + _BATCH], strict=True)
            for index, step, seen in zip(indexes, steps, self._look(watchers, steps), strict=True):
                if step.stretch == WHOLE[0] and not found[index]:
                    found[index] = seen
                elif seen:
                    found[index] = merged((*found[index], *rescaled(seen, *step.stretch)))
        return found

    def _look(self, watchers: Sequence[Base], steps: Sequence[_Step]) -> Iterable[Stretches]:
        starts, ends, _, stances, radii, probes = zip(*steps, strict=True)
        centres = np.array([complex(*watcher.centre) for watcher in watchers])
        looks = Looks(
            watcher=centres,
            watcher_radius=np.array([self.eye(watcher.radius) for watcher in watchers]),
            start=np.array(starts) - centres,
            end=np.array(ends) - centres,
            mover_radius=np.array(radii),
            probe=np.array(probes, dtype=np.complex128),
        )
        if starts != ends and (outline := self._views.outline(watchers, stances)):
            return seen_within(outline, looks, range(len(steps))).values()
        blocking = np.array(list(map(self.blockers.between, map(self.stance, watchers), stances)))
        return seen_past(self.blockers, blocking, looks)

    def _view(self, watcher: Base, theirs: Stance) -> View | None:
        blocking = self.blockers.between(self.stance(watcher), theirs)
        return view_from(self.blockers, blocking, watcher.centre, self.eye(watcher.radius))


def _probes(straddled: tuple[Point, ...], radius: float) -> list[complex]:
    """Walls across a base cut it into parts, and any part may be the one seen."""
    ways = [complex(*edge) * 1j for edge in straddled]
    if len(ways) > 1:
        ways += [rect(1, pi * step / _RIM_PAIRS) for step in range(_RIM_PAIRS)]
    return [0, *(way * side for way in ways for side in (radius, -radius))]
