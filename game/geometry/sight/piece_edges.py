"""Numbers the edges of the pieces that can block sight, because part of a piece may block."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import shapely
from propcache.api import cached_property

from game.geometry.board import Kind, Sight
from game.geometry.joining import is_convex, straight_runs
from game.geometry.plane import EPSILON, lerp
from game.geometry.shapes import Shapes, as_lines
from game.geometry.terrain import WELD, Feature, Segment, Terrain

EdgeSet = frozenset[int]


class PieceEdges:
    """Edge i is `segments[i]`, and belongs to the piece `owners[i]`."""

    def __init__(self, terrain: Terrain) -> None:
        self.segments: list[Segment] = []
        self.owners: list[Feature] = []
        self.edges_of: dict[Feature, range] = {}
        for feature in (each for each in terrain.features if each.traits.sight is not Sight.FREE):
            first = len(self.segments)
            self.segments += feature.segments
            self.owners += [feature] * len(feature.segments)
            self.edges_of[feature] = range(first, len(self.segments))
        self.concave = cache(self._concave)

    def lines(self, edges: Iterable[int]) -> Shapes:
        return as_lines([(self.segments[edge].start, self.segments[edge].end) for edge in edges])

    def _concave(self, feature: Feature) -> list[int]:
        """The edges off the convex hull, by which a line can meet a piece again after leaving."""
        if not feature.traits.is_area:
            return []
        middles = shapely.points([lerp(each.start, each.end, 0.5) for each in feature.segments])
        is_outermost = shapely.dwithin(feature.shape.convex_hull.boundary, middles, EPSILON)
        return [self.edges_of[feature][index] for index in (~is_outermost).nonzero()[0]]

    @cached_property
    def side_with(self) -> dict[int, EdgeSet]:
        """For each edge, the edges that cast dead ground as one with it (G5).

        That is all of a convex area, and otherwise one straight side, however it was drawn.
        """
        found: list[EdgeSet] = []
        alike: defaultdict[tuple[Kind, float], list[int]] = defaultdict(list)
        for feature, edges in self.edges_of.items():
            if feature.traits.is_area and is_convex(feature.shape, WELD):
                found.append(frozenset(edges))
            else:
                alike[feature.kind, feature.height] += edges
        for group in alike.values():
            ends = [(self.segments[edge].start, self.segments[edge].end) for edge in group]
            runs = straight_runs(ends, WELD + EPSILON)
            found += [frozenset(group[index] for index in run) for run in runs]
        return {edge: side for side in found for edge in side}
