"""Which parts of the terrain block sight between two bases, given their stances (G5)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import shapely

from game.geometry.plane import EPSILON, Point
from game.geometry.sight.piece_edges import EdgeSet, Sides
from game.geometry.sight.viewpoints import Viewpoint
from game.geometry.terrain import Feature, Segment, Terrain


class OccluderFilter(NamedTuple):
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
    def __init__(self, terrain: Terrain, sides: Sides) -> None:
        self._features, self._sides = terrain.features, sides
        self.between = lru_cache(maxsize=4096)(self._between)

    def _between(self, one: Viewpoint, other: Viewpoint) -> OccluderFilter:
        """It leaves wholly open a piece that both stand in; `ways` allows for that."""
        (low, high), owners = sorted((one.level, other.level)), self._sides.owners
        # Leaving out what is too low to matter lets more pairs share a screen, and its caches.
        opened = frozenset(i for i in one.opened | other.opened if self._features[i].height > low)
        by_one = opened - (one.opened & other.opened)
        shut = frozenset(edge for edge in one.shut | other.shut if owners[edge].index in by_one)
        return OccluderFilter(low, high, opened, shut, one.sheltering | other.sheltering)

    def ways(
        self, one: Viewpoint, other: Viewpoint, centres: Sequence[Point], radius: float
    ) -> list[OccluderFilter]:
        """A line within `radius` of the centres' hull is clear if any of these leaves it so.

        There are several only for two bases in one hollow piece. A line may then leave it and meet
        it again, but not pass through a third part: in by one edge, and out by an edge behind that.
        """
        occluders, owners = self.between(one, other), self._sides.owners
        if not (one.shut and other.shut and (both := one.opened & other.opened & occluders.opened)):
            return [occluders]
        hull = shapely.convex_hull(shapely.multipoints(centres))
        entries, exits = (
            self._near([edge for edge in each.shut if owners[edge].index in both], hull, radius)
            for each in (one, other)
        )
        found = self._by_first(entries, exits) | self._by_first(exits, entries)
        return [
            occluders._replace(shut=occluders.shut | edges) for edges in sorted(found, key=sorted)
        ]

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
