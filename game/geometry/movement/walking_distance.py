"""How far it is to walk between places at ground level, for judging a whole table at once.

These are estimates, a few per cent too long. A move's own route comes from the `Router`.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import ceil, dist, inf, sqrt

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.arrays import Flags, Floats
from game.geometry.board import Passability
from game.geometry.plane import SLACK, USUAL_RADIUS, Point
from game.geometry.table import Table

_NODES = 1500  # In the grid, at the most.
_KNIGHT = 2.3  # Steps of the grid, which lets a link run at any of sixteen headings.
_DIAGONAL = 1.5
_NEAREST = 8  # The nodes by which a walk may join the mesh.


class WalkingDistances:
    """A mesh of places to stand: a grid, and a row along every wall so that no door is missed."""

    def __init__(self, table: Table) -> None:
        self._table = table
        width, height = table.size
        self.pitch = max(sqrt(width * height / _NODES), 1.0)
        solid = self._shapes(Passability.BLOCKS)
        inside = shapely.box(0, 0, width, height).buffer(2 * SLACK - USUAL_RADIUS)
        self.floor = inside - _grown(solid, USUAL_RADIUS - 2 * SLACK)
        """Where the centre of a base can be."""
        self._solid = _grown(solid, 0.9 * USUAL_RADIUS)
        grid = self._grid()
        rim = shapely.get_coordinates(shapely.segmentize(self.floor, self.pitch))
        self.places: Floats = np.concatenate([grid, np.unique(rim, axis=0)])
        self._points = np.asarray(shapely.points(self.places))
        self._links: list[list[tuple[int, float]]] = [[] for _ in self.places]
        for one, other, cost in self._pairs(len(grid)):
            self._links[one].append((other, cost))
            self._links[other].append((one, cost))
        self._from_place = lru_cache(maxsize=32)(lambda at: self.from_nodes(self._joins(at)))
        self._joins = lru_cache(maxsize=2048)(self._nodes_by)

    def between(self, start: Point, goal: Point) -> float:
        """Infinite if there is no way. The work is kept for the next walk to the same goal."""
        to_goal = self._from_place(goal)
        ways = (to_goal[node] + step for node, step in self._joins(start).items())
        return float(min(ways, default=inf))

    def nodes_in(self, area: BaseGeometry) -> NDArray[np.intp]:
        return shapely.STRtree(self._points).query(area, "intersects")

    def area_of(self, nodes: Flags) -> BaseGeometry:
        """The floor between neighbours among some nodes."""
        triangles = shapely.get_parts(
            shapely.delaunay_triangles(shapely.multipoints(self.places[nodes]), SLACK)
        )
        small = triangles[shapely.length(triangles) <= 2 * _KNIGHT * self.pitch]
        return shapely.union_all(small[self._are_clear(small)])

    def from_nodes(self, starts: Mapping[int, float]) -> Floats:
        """Dijkstra's: the walk to each node from some others, which may have a walk behind them."""
        best, queue = [inf] * len(self._links), [(spent, node) for node, spent in starts.items()]
        heapify(queue)
        while queue:
            spent, node = heappop(queue)
            if best[node] == inf:
                best[node] = spent
                for other, cost in self._links[node]:
                    if best[other] == inf:
                        heappush(queue, (spent + cost, other))
        return np.array(best)

    def _nodes_by(self, at: Point) -> dict[int, float]:
        nearest = np.hypot(*(self.places - at).T).argsort(kind="stable")[:_NEAREST]
        places = zip(nearest.tolist(), self.places[nearest].tolist(), strict=True)
        crosses_wall = self._table.geodesic.crosses_wall
        return {node: dist(at, (x, y)) for node, (x, y) in places if not crosses_wall(at, (x, y))}

    def _are_clear(self, shapes: NDArray[np.object_]) -> Flags:
        is_clear = np.ones(len(shapes), np.bool_)
        is_clear[shapely.STRtree(shapes).query(self._solid, "intersects")] = False
        return is_clear

    def _shapes(self, movement: Passability) -> list[BaseGeometry]:
        features = self._table.terrain.joined.features
        return [each.shape for each in features if each.traits.movement is movement]

    def _grid(self) -> Floats:
        """It has the table's centre lines, so a mirrored table has a mirrored mesh."""
        lines = (np.linspace(0, s, 2 * ceil(s / self.pitch / 2) + 1) for s in self._table.size)
        grid = np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2)
        return np.asarray(grid[shapely.contains_xy(self.floor, grid)])

    def _pairs(self, in_grid: int) -> Iterator[tuple[int, int, float]]:
        reach = np.where(np.arange(len(self.places)) < in_grid, _KNIGHT, _DIAGONAL) * self.pitch
        one, other = shapely.STRtree(self._points).query(self._points, "dwithin", reach)
        one, other = one[one > other], other[one > other]
        a, b = self.places[one], self.places[other]
        is_clear = self._are_clear(np.asarray(shapely.linestrings(np.stack([a, b], 1))))
        is_slow = shapely.contains_xy(
            shapely.union_all(self._shapes(Passability.SLOW)), (a + b) / 2
        )
        cost = np.hypot(*(a - b).T) * np.where(is_slow, self._table.ground.costs.slow, 1)
        return zip(*(each[is_clear].tolist() for each in (one, other, cost)), strict=True)


def _grown(shapes: list[BaseGeometry], margin: float) -> BaseGeometry:
    return shapely.union_all([shape.buffer(margin, quad_segs=2) for shape in shapes])


walking_distances = lru_cache(maxsize=4)(WalkingDistances)
