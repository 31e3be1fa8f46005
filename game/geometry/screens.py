"""Which parts of the terrain block sight between two bases, given their stances (G5)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import shapely

from game.geometry.plane import EPSILON, Point
from game.geometry.sides import EdgeSet, Sides
from game.geometry.stances import Stance
from game.geometry.terrain import Feature, Segment


class Screen(NamedTuple):
    """Both stances together. It is the same from either end, so sight is mutual."""

    low: float = 0
    high: float = 0
    opened: frozenset[int] = frozenset()
    shut: EdgeSet = frozenset()
    sheltering: EdgeSet = frozenset()

    def is_tall_enough(self, feature: Feature) -> bool:
        """Higher than the lower model, and at least as high as the higher one."""
        return feature.height > self.low and feature.height >= self.high


class Screens:
    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self.between = lru_cache(maxsize=4096)(self._between)

    def _between(self, one: Stance, other: Stance) -> Screen:
        """It leaves wholly open a piece that both stand in; `ways` allows for that."""
        low, high = sorted((one.level, other.level))
        shut = (one.shut | other.shut).difference(*self._shared(one, other))
        return Screen(low, high, one.opened | other.opened, shut, one.sheltering | other.sheltering)

    def ways(
        self, one: Stance, other: Stance, centres: Sequence[Point], radius: float
    ) -> list[Screen]:
        """A line within `radius` of the centres' hull is clear if any of these leaves it so.

        There are several only for two bases in one hollow piece. A line may then leave it and meet
        it again, but not pass through a third part: in by one edge, and out by an edge behind that.
        """
        screen = self.between(one, other)
        if not (one.shut and other.shut and all(shared := self._shared(one, other))):
            return [screen]
        hull = shapely.convex_hull(shapely.multipoints(centres))
        entries, exits = (self._near(edges, hull, radius) for edges in shared)
        found = self._by_first(entries, exits) | self._by_first(exits, entries)
        return [screen._replace(shut=screen.shut | edges) for edges in sorted(found, key=sorted)]

    def _shared(self, one: Stance, other: Stance) -> list[list[int]]:
        """The shut edges of each, in the pieces that both stand in."""
        both, owners = one.opened & other.opened, self._sides.owners
        return [[edge for edge in each.shut if owners[edge].index in both] for each in (one, other)]

    def _near(self, edges: list[int], hull: shapely.Geometry, radius: float) -> list[int]:
        is_near = shapely.dwithin(hull, self._sides.lines(edges), radius)
        return list(compress(edges, is_near))

    def _by_first(self, entries: list[int], exits: list[int]) -> set[EdgeSet]:
        """For each entry that a line may cross first, and for none, the edges that then block."""
        segments, owners = self._sides.segments, self._sides.owners
        behind = {
            entry: frozenset(
                edge
                for edge in exits
                if owners[edge] is owners[entry] and _back_to_back(segments[entry], segments[edge])
            )
            for entry in entries
        }
        return {
            barred.union(entry for entry, edges in behind.items() if not edges <= barred)
            for barred in {EdgeSet(), *behind.values()}
        }


def _back_to_back(one: Segment, other: Segment) -> bool:
    return all(
        max(edge.inset(rest.start), edge.inset(rest.end)) > EPSILON
        for edge, rest in ((one, other), (other, one))
    )
