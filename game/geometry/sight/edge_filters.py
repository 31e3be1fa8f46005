"""Which edges block sight between two bases, given their viewpoints (G5)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import shapely

from game.geometry.plane import EPSILON, Point
from game.geometry.sight.piece_edges import EdgeSet, PieceEdges
from game.geometry.sight.viewpoints import Viewpoint
from game.geometry.terrain import Feature, Segment, Terrain


class EdgeFilter(NamedTuple):
    """Two viewpoints combined. It is the same from either end, so sight is mutual.

    `low` and `high` are the two levels, and the other fields are as in `Viewpoint`.
    """

    low: float = 0
    high: float = 0
    opened: frozenset[int] = frozenset()
    reentry: EdgeSet = frozenset()
    dead_ground: EdgeSet = frozenset()

    def is_tall_enough(self, feature: Feature) -> bool:
        """Higher than the lower model, and at least as high as the higher one."""
        return feature.height > self.low and feature.height >= self.high


class EdgeFilters:
    def __init__(self, terrain: Terrain, edges: PieceEdges) -> None:
        self._features, self._edges = terrain.features, edges
        self.between = lru_cache(maxsize=4096)(self._between)

    def _between(self, one: Viewpoint, other: Viewpoint) -> EdgeFilter:
        """A piece that both bases stand in is left wholly open; `alternatives` corrects that."""
        (low, high), owners = sorted((one.level, other.level)), self._edges.owners
        # Leaving out what is too low to matter lets more pairs share a filter and its caches.
        opened = frozenset(i for i in one.opened | other.opened if self._features[i].height > low)
        by_one = opened - (one.opened & other.opened)
        reentry = frozenset(i for i in one.reentry | other.reentry if owners[i].index in by_one)
        return EdgeFilter(low, high, opened, reentry, one.dead_ground | other.dead_ground)

    def alternatives(
        self, one: Viewpoint, other: Viewpoint, centres: Sequence[Point], radius: float
    ) -> list[EdgeFilter]:
        """A line within `radius` of the centres' hull is clear if any of these filters passes it.

        There are several only for two bases in one concave piece. A line may then leave the piece
        and enter it again, but it may not pass right through a third part of it on the way.
        """
        plain, owners = self.between(one, other), self._edges.owners
        both = one.reentry and other.reentry and one.opened & other.opened & plain.opened
        if not both:
            return [plain]
        hull = shapely.convex_hull(shapely.multipoints(centres))
        entries, exits = (
            self._near([edge for edge in each.reentry if owners[edge].index in both], hull, radius)
            for each in (one, other)
        )
        found = self._after_entry(entries, exits) | self._after_entry(exits, entries)
        return [plain._replace(reentry=plain.reentry | each) for each in sorted(found, key=sorted)]

    def _near(self, edges: list[int], hull: shapely.Geometry, radius: float) -> list[int]:
        is_near = shapely.dwithin(hull, self._edges.lines(edges), radius)
        return list(compress(edges, is_near))

    def _after_entry(self, entries: list[int], exits: list[int]) -> set[EdgeSet]:
        """For each entry that a line may cross first, and for none, the edges that then block."""
        segments, owners = self._edges.segments, self._edges.owners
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
