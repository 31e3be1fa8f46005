"""The edges that can block sight, as arrays with a spatial index."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from propcache.api import cached_property

from game.geometry.arrays import Flags, Floats, Indexes, Points, as_points, cross
from game.geometry.plane import EPSILON
from game.geometry.shapes import as_lines
from game.geometry.sight.piece_edges import PieceEdges
from game.geometry.sight.viewpoints import EdgeFilter
from game.geometry.terrain import WELD, Feature, Terrain, narrow_gaps

NO_CORNER = complex("nan")


class Blockers:
    """Edge i runs from `start[i]` to `end[i]`. Those of `PieceEdges` come first, then the welds."""

    def __init__(self, terrain: Terrain, edges: PieceEdges) -> None:
        self._features, segments = terrain.features, edges.segments
        # A weld closes a hairline gap, and blocks only while both of its edges do (G6).
        welds = narrow_gaps(segments, WELD + EPSILON)
        ends = [(edge.start, edge.end) for edge in segments] + [(a, b) for a, b, _, _ in welds]
        self.start = as_points([start for start, _ in ends])
        self.end = as_points([end for _, end in ends])
        self._owner = np.array([each.index for each in edges.owners], dtype=np.intp)
        self._welded = np.array([weld[2:] for weld in welds], dtype=np.intp).reshape(-1, 2).T
        self._is_area = np.array([each.traits.is_area for each in terrain.features], dtype=np.bool_)

        links = [link for each, own in edges.edges_of.items() for link in _links(each, own)]
        links += [(weld, weld) for weld in range(len(segments), len(ends))]
        self._links = np.array(links, dtype=np.intp).reshape(-1, 2).T
        """The edge before each edge and the edge after it, or at a free end the edge itself."""
        previous, following = self._links
        edge, run = np.arange(len(ends)), self.end - self.start
        is_concave = self._padded(self._is_area[self._owner]) & (cross(run[previous], run) <= 0)
        self._before = np.where(previous == edge, self.end, self.start[previous])
        self._after = np.where(following == edge, self.start, NO_CORNER)
        self._before[is_concave] = NO_CORNER
        self._before[len(segments) :] = self._after[len(segments) :] = NO_CORNER

        lines = as_lines(ends)
        self._tree = shapely.STRtree(lines)
        self.boxes: Floats = shapely.bounds(lines).reshape(-1, 4).T
        self.blocking = lru_cache(maxsize=1024)(self._blocking)
        self._tall = lru_cache(maxsize=64)(self._tall_enough)

    def _blocking(self, edge_filter: EdgeFilter) -> Flags:
        """A mask of the edges that block under a filter."""
        is_high = self._tall(edge_filter.low, edge_filter.high).copy()
        is_high[list(edge_filter.dead_ground)] = True
        is_closed = np.ones(len(self._features), dtype=np.bool_)
        is_closed[list(edge_filter.opened)] = False
        is_closed = is_closed[self._owner]
        is_closed[list(edge_filter.reentry)] = True
        blocks = is_high & is_closed
        return np.concatenate([blocks, blocks[self._welded].all(0)])

    def _tall_enough(self, low: float, high: float) -> Flags:
        is_tall = map(EdgeFilter(low, high).is_tall_enough, self._features)
        return np.fromiter(is_tall, dtype=np.bool_)[self._owner]

    def corners(self, blocking: Flags, query: Indexes, edge: Indexes) -> tuple[Points, Points]:
        """For each end of some edges, the corner's other neighbour, or `NO_CORNER`.

        Only corners that a ray can graze are given, and a corner of two edges is listed with the
        second. If only one of the two blocks in that query's row of `blocking`, it is a free end.
        """
        has_previous, has_following = blocking[query, self._links[:, edge]]
        return (
            np.where(has_previous, self._before[edge], self.end[edge]),
            np.where(has_following, self._after[edge], self.start[edge]),
        )

    def solid(self, blocking: Flags) -> Flags:
        """A mask of the edges of areas that block all round, and so are seen only from outside."""
        is_whole = self._is_area.copy()
        is_whole[self._owner[~blocking[: len(self._owner)]]] = False
        return self._padded(is_whole[self._owner])

    def _padded(self, flags: Flags) -> Flags:
        """False for each weld."""
        return np.concatenate([flags, np.zeros(len(self.start) - len(flags), dtype=np.bool_)])

    def outcodes(self, points: Points) -> NDArray[np.uint8]:
        """Cohen-Sutherland outcodes: a bit for each side of an edge, or its box, that a point is
        on.

        The line between two points that share a bit cannot cross that edge.
        """
        x, y = points.real[:, None], points.imag[:, None]
        start_x, start_y, run_x, run_y, left, top, right, bottom = self._columns
        side = run_x * (y - start_y)
        side -= run_y * (x - start_x)
        codes = (side >= 0).view(np.uint8)
        for is_beyond in (side <= 0, x < left, x > right, y < top, y > bottom):
            codes += codes
            codes += is_beyond.view(np.uint8)
        return codes

    @cached_property
    def _columns(self) -> tuple[Floats, ...]:
        """Each edge's start, run and slightly larger box, in arrays that are quick to scan."""
        run, (left, top, right, bottom) = self.end - self.start, self.boxes
        boxes = left - EPSILON, top - EPSILON, right + EPSILON, bottom + EPSILON
        parts = self.start.real, self.start.imag, run.real, run.imag
        return tuple(map(np.ascontiguousarray, (*parts, *boxes)))

    def near(self, shape: shapely.Geometry, distance: float) -> Indexes:
        return np.sort(self._tree.query(shape, "dwithin", distance))

    def within(self, left: float, top: float, right: float, bottom: float) -> Indexes:
        return np.sort(self._tree.query(shapely.box(left, top, right, bottom)))


def _links(feature: Feature, edges: range) -> Iterator[tuple[int, int]]:
    first = edges.start
    for outline in feature.outlines:
        own = list(range(first, first + len(outline) - 1))
        before, after = (own[-1], own[0]) if outline[0] == outline[-1] else (own[0], own[-1])
        yield from zip([before, *own[:-1]], [*own[1:], after], strict=True)
        first += len(own)
