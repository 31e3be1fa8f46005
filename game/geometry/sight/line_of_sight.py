"""Who sees whom, standing or along a path (G4-G6). Rules, previews and bots all use this."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from itertools import compress

import numpy as np

from game.geometry.arrays import Flags, as_points
from game.geometry.plane import Base
from game.geometry.sight.blockers import Blockers
from game.geometry.sight.cache import BoundaryCache
from game.geometry.sight.centre_lines import Targets, clear_centre_lines
from game.geometry.sight.leg_parts import POINT, LegPart, Mover, PathSplitter
from game.geometry.sight.limit import SightLimit
from game.geometry.sight.piece_edges import PieceEdges
from game.geometry.sight.smoke import Smoke
from game.geometry.sight.smoke_swept import visible_in_smoke
from game.geometry.sight.swept import Queries, local_boundary, near_movers, visible_stretches
from game.geometry.sight.viewpoints import BLIND_RIM, EdgeFilter, EdgeFilters, Viewpoint, Viewpoints
from game.geometry.stretches import WHOLE, Stretches, intersection, merged, rescaled
from game.geometry.terrain import WELD, Terrain

__all__ = ["SMOKE_VIEWS", "LineOfSight", "Mover", "standing_pairs"]

_BATCH = 256  # Queries at a time, which bounds the size of the arrays.
_CACHE_SIZE = 10_000
_SMOKE_CACHE_SIZE = 2_500
SMOKE_VIEWS = 16
"""How many sets of clouds keep their answers."""


def standing_pairs(some: Sequence[Base], others: Sequence[Base]) -> list[tuple[Base, Mover]]:
    """A pair is always worked out from the same end, so rounding cannot make sight one-way."""
    pairs = ((a, b) if a < b else (b, a) for a in some for b in others)
    return [(a, Mover((b.centre,), b.radius)) for a, b in pairs]


class LineOfSight:
    """Sight on one board. With `centres`, only the line between centres counts (G4)."""

    def __init__(self, terrain: Terrain, centres: bool, dead_ground: float) -> None:
        self.drawn, self.terrain = terrain, terrain.joined
        self.edges = PieceEdges(self.terrain)
        self.viewpoints = Viewpoints(self.terrain, self.edges, centres, dead_ground)
        self.filters = EdgeFilters(self.terrain, self.edges)
        self.blockers = Blockers(self.terrain, self.edges)
        self.centres = centres
        self.limit: SightLimit | None = None
        self._cache = BoundaryCache(self.blockers, self.seeing_radius)
        self._known: dict[tuple[Base, Mover], Stretches] = {}
        self.viewpoint = lru_cache(maxsize=8192)(self._viewpoint)
        self._with_dead_ground = lru_cache(maxsize=2048)(self._find_dead_ground)
        self._parts = PathSplitter(self.viewpoints, self.seeing_radius).parts
        self.smoke: Smoke | None = None
        self._plain, self._cache_size = self, _CACHE_SIZE
        self._views = lru_cache(maxsize=SMOKE_VIEWS)(self._view)

    def within(self, limit: SightLimit | None) -> "LineOfSight":
        """The same sight, up to another range (F1). It shares every index and cache."""
        if limit == self.limit:
            return self
        view = copy(self)
        view.limit, view._plain = limit, view
        view._views = lru_cache(maxsize=SMOKE_VIEWS)(view._view)
        return view

    def with_smoke(self, clouds: tuple[Base, ...]) -> "LineOfSight":
        """Sight on this board with just those clouds (A10). It shares every index and cache."""
        return self._views(clouds) if clouds else self._plain

    def _view(self, clouds: tuple[Base, ...]) -> "LineOfSight":
        view = copy(self)
        view.smoke = Smoke(self.terrain, clouds)
        view._known, view._cache_size = {}, _SMOKE_CACHE_SIZE
        return view

    def clouds_between(self, one: Base, other: Base) -> list[Base]:
        """The clouds whose edges cross some line between two bases, if terrain lets them see."""
        if not (self.smoke and self._plain.sees(one, other)):
            return []
        radius = self.seeing_radius(max(one.radius, other.radius)) + WELD
        return self.smoke.clouds_across(one.centre, other.centre, radius)

    def sees(self, one: Base, other: Base) -> bool:
        return self.between([one], [other])[0][0]

    def between(self, watchers: Sequence[Base], targets: Sequence[Base]) -> list[list[bool]]:
        """For each watcher, whether it sees each target."""
        seen = iter(self.along(standing_pairs(watchers, targets)))
        return [[bool(next(seen)) for _ in targets] for _ in watchers]

    def along(self, pairs: Sequence[tuple[Base, Mover]]) -> list[Stretches]:
        """For each watcher and mover, the fractions of the path over which they see each other."""
        if not self.limit:
            return self.unblocked_along(pairs)
        near = [self.limit.along(watcher, mover.path, mover.radius) for watcher, mover in pairs]
        clear = iter(self.unblocked_along(list(compress(pairs, near))))
        return [intersection(next(clear), each) if each else () for each in near]

    def unblocked_along(self, pairs: Sequence[tuple[Base, Mover]]) -> list[Stretches]:
        """The same at any range."""
        known = self._known
        with suppress(KeyError):
            return [known[pair] for pair in pairs]
        missing = [pair for pair in dict.fromkeys(pairs) if pair not in known]
        if len(known) > self._cache_size:
            known = self._known = {pair: known[pair] for pair in pairs if pair in known}
        if self.smoke and (unchanged := dict(self._unchanged_by(self.smoke, missing))):
            known.update(unchanged)
            missing = [pair for pair in missing if pair not in unchanged]
        known.update(zip(missing, self._compute(missing), strict=True))
        return [known[pair] for pair in pairs]

    def _unchanged_by(
        self, smoke: Smoke, pairs: Sequence[tuple[Base, Mover]]
    ) -> Iterator[tuple[tuple[Base, Mover], Stretches]]:
        """The answers that are known without smoke, and that it cannot change."""
        known = self._plain._known
        for pair in filter(known.__contains__, pairs):
            watcher, mover = pair
            if not known[pair] or smoke.is_clear_of(watcher, mover.path, mover.radius):
                yield pair, known[pair]

    def centre_lines(self, watchers: Sequence[Base], targets: Sequence[Base] | Targets) -> Flags:
        """For each watcher, whether the line from its centre to each target's centre is clear."""
        return clear_centre_lines(self, watchers, targets)

    def filters_between(self, one: Base, other: Base) -> list[EdgeFilter]:
        """A line between two bases is clear if any of these filters passes it."""
        ours = self.viewpoint_towards(one, self.viewpoint(other).level)
        theirs = self.viewpoint_towards(other, ours.level)
        radius = max(one.radius, other.radius)
        return self.filters.alternatives(ours, theirs, (one.centre, other.centre), radius)

    def masks_between(self, one: Base, other: Base) -> list[Flags]:
        """The edges that block under each of those filters."""
        return list(map(self.blockers.blocking, self.filters_between(one, other)))

    def viewpoint_towards(self, base: Base, level: float) -> Viewpoint:
        """A base's viewpoint towards a model on some level, with any dead ground that it is in."""
        own = self.viewpoint(base)
        is_lower = level > own.level and self.viewpoints.has_dead_ground(own.level, level)
        return self._with_dead_ground(base, level) if is_lower else own

    def _viewpoint(self, base: Base) -> Viewpoint:
        return self.viewpoints.sections(base.centre, base.centre, base.radius)[0].viewpoint

    def _find_dead_ground(self, base: Base, above: float) -> Viewpoint:
        (at, radius), own = base, self.viewpoint(base)
        return self.viewpoints.split_by_dead_ground(at, at, radius, own, above)[0][1]

    def seeing_radius(self, radius: float) -> float:
        """The radius of the part of a base that sees and is seen."""
        return POINT if self.centres else max(radius - BLIND_RIM, POINT)

    def _compute(self, pairs: list[tuple[Base, Mover]]) -> list[Stretches]:
        rows = [
            (index, watcher, part, edge_filter)
            for index, (watcher, mover) in enumerate(pairs)
            for part in self._parts(mover, self.viewpoint(watcher).level)
            for edge_filter in self.filters.alternatives(
                self.viewpoint_towards(watcher, part.viewpoint.level),
                part.viewpoint,
                (watcher.centre, part.start, part.end),
                max(watcher.radius, mover.radius),
            )
        ]
        found: list[Stretches] = [()] * len(pairs)
        for first in range(0, len(rows), _BATCH):
            indexes, watchers, parts, filters = zip(*rows[first : first + _BATCH], strict=True)
            results = self._compute_batch(watchers, parts, filters)
            for index, part, seen in zip(indexes, parts, results, strict=True):
                if part.stretch == WHOLE[0] and not found[index]:
                    found[index] = seen
                elif seen:
                    found[index] = merged((*found[index], *rescaled(seen, *part.stretch)))
        return found

    def _compute_batch(
        self, watchers: Sequence[Base], parts: Sequence[LegPart], filters: Sequence[EdgeFilter]
    ) -> Iterable[Stretches]:
        starts, ends, _, _, radii, probes = zip(*parts, strict=True)
        centres = as_points([watcher.centre for watcher in watchers])
        queries = Queries(
            watcher=centres,
            watcher_radius=np.array([self.seeing_radius(watcher.radius) for watcher in watchers]),
            start=as_points(starts) - centres,
            end=as_points(ends) - centres,
            mover_radius=np.array(radii),
            probe=np.array(probes, dtype=np.complex128),
        )
        known: list[Stretches | None] = [None] * len(parts)
        if starts != ends and (whole := self._cache.boundary(watchers, filters)):
            boundary = near_movers(whole, queries)
        else:
            masks = np.array(list(map(self.blockers.blocking, filters)))
            boundary, known = local_boundary(self.blockers, masks, queries)
        if self.smoke:
            legs = list(zip(starts, ends, radii, strict=True))
            return visible_in_smoke(self.smoke, legs, boundary, queries, known)
        return visible_stretches(boundary, queries, known)
