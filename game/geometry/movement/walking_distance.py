"""Estimates of long walks at ground level, for the bots and for laying out a quick battle.

They are a few per cent too long. A move's own route comes from the `Router`.
"""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import ceil, dist, inf, sqrt
from typing import Self

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.arrays import Flags, Floats, Indexes
from game.geometry.board import Kind, Passability
from game.geometry.keyed import Keyed
from game.geometry.plane import SLACK, USUAL_RADIUS, Path, Point
from game.geometry.shapes import Shapes, buffered
from game.geometry.table import Table
from game.geometry.table_cache import table_cache

_MAX_GRID_NODES = 1500
_GRID_LINK = 2.3  # The longest link, in grid steps. A knight's move gives sixteen headings.
_RIM_LINK = 1.5  # The same for a node beside a wall.
_ENTRY_NODES = 8  # The nodes by which a walk may join the mesh.
_LINK_SAMPLES = (0, 1 / 3, 2 / 3, 1)  # The fractions of a link that are tried for an area.


class WalkingDistances:
    """A graph of places to stand: a grid, and a row along every wall so that no door is missed."""

    def __init__(self, table: Table, radius: float) -> None:
        self._table = table
        width, height = table.size
        self.pitch = max(sqrt(width * height / _MAX_GRID_NODES), 1.0)
        solid = self._shapes(Passability.BLOCKS)
        inside = shapely.box(0, 0, width, height).buffer(2 * SLACK - radius)
        self.floor = inside - buffered(solid, radius - 2 * SLACK, quad_segs=2)
        """Where the centre of a base can be."""
        self._solid = buffered(solid, 0.9 * radius, quad_segs=2)
        grid = self._grid()
        rim = shapely.get_coordinates(shapely.segmentize(self.floor, self.pitch))
        self.places: Floats = np.concatenate([grid, np.unique(rim, axis=0)])
        self._points = np.asarray(shapely.points(self.places))
        self._link(*self._pairs(len(grid)))

    def _link(self, ones: Indexes, others: Indexes, costs: Floats) -> None:
        self._ends_and_costs = ones, others, costs
        self._links: list[list[tuple[int, float]]] = [[] for _ in self.places]
        for one, other, cost in zip(ones.tolist(), others.tolist(), costs.tolist(), strict=True):
            self._links[one].append((other, cost))
            self._links[other].append((one, cost))
        self._from_place = lru_cache(maxsize=32)(lambda at: self.from_nodes(self._entries(at)))
        self._entries = lru_cache(maxsize=2048)(self._nearest_nodes)

    def between(self, start: Point, goal: Point) -> float:
        """Infinite if there is no way. The distances to the goal are cached."""
        to_goal = self._from_place(goal)
        ways = (to_goal[node] + step for node, step in self._entries(start).items())
        return float(min(ways, default=inf))

    def avoiding(self, area: BaseGeometry) -> Self:
        """The same places, without the links that enter an area."""
        (ones, others, costs), area = self._ends_and_costs, copy(area)  # The test prepares it.
        starts, steps = self.places[ones], self.places[others] - self.places[ones]
        enters = [shapely.intersects_xy(area, starts + steps * each) for each in _LINK_SAMPLES]
        kept, walks = ~np.any(enters, axis=0), copy(self)
        walks._link(ones[kept], others[kept], costs[kept])
        return walks

    def route(self, start: Point, area: BaseGeometry) -> Path:
        """From node to node, into an area. It is empty if there is no way."""
        to_go = self.from_nodes(dict.fromkeys(self.nodes_in(area).tolist(), 0.0))
        points, steps = [start], list(self._entries(start).items())
        while steps:
            node, _ = min(steps, key=lambda step: to_go[step[0]] + step[1])
            if to_go[node] == inf:
                break
            points.append((float(self.places[node, 0]), float(self.places[node, 1])))
            if not to_go[node]:
                return tuple(points)
            steps = [step for step in self._links[node] if to_go[step[0]] < to_go[node]]
        return ()

    def nodes_in(self, area: BaseGeometry) -> NDArray[np.intp]:
        return shapely.STRtree(self._points).query(area, "intersects")

    def area_of(self, nodes: Flags) -> BaseGeometry:
        """The floor between neighbours among some nodes."""
        triangles = shapely.get_parts(
            shapely.delaunay_triangles(shapely.multipoints(self.places[nodes]), SLACK)
        )
        small = triangles[shapely.length(triangles) <= 2 * _GRID_LINK * self.pitch]
        return shapely.union_all(small[self._are_clear(small)])

    def from_nodes(self, starts: Mapping[int, float]) -> Floats:
        """Dijkstra's algorithm: the distance to each node from some, each with a starting cost."""
        best = [starts.get(node, inf) for node in range(len(self._links))]
        heapify(queue := [(spent, node) for node, spent in starts.items()])
        while queue:
            spent, node = heappop(queue)
            if spent == best[node]:
                for other, cost in self._links[node]:
                    if (total := spent + cost) < best[other]:
                        best[other] = total
                        heappush(queue, (total, other))
        return np.array(best)

    def _nearest_nodes(self, at: Point) -> dict[int, float]:
        nearest = np.hypot(*(self.places - at).T).argsort(kind="stable")[:_ENTRY_NODES]
        places = zip(nearest.tolist(), self.places[nearest].tolist(), strict=True)
        return {node: dist(at, (x, y)) for node, (x, y) in places if self._is_open(at, (x, y))}

    def _is_open(self, a: Point, b: Point) -> bool:
        """Whether no wall or stream lies between two places, or a door that bars the mover (A5).

        A place that is itself in the water is reached from any bank.
        """
        if self._table.geodesic.crosses_wall(a, b):
            return False
        near = self._table.terrain.near(a, b, 0)
        in_the_way = [each for each in near if each.kind is Kind.WATER]
        if any(each.inside(a, a) for each in in_the_way):
            in_the_way = []
        if Kind.DOOR in self._table.mobility.barred:
            in_the_way += [each for each in near if each.kind is Kind.DOOR]
        return not any(each.touched(a, b, SLACK) for each in in_the_way)

    def _are_clear(self, shapes: Shapes) -> Flags:
        is_clear = np.ones(len(shapes), np.bool_)
        is_clear[shapely.STRtree(shapes).query(self._solid, "intersects")] = False
        return is_clear

    def _shapes(self, movement: Passability) -> list[BaseGeometry]:
        return [each.shape for each in self._table.terrain.joined.having(movement)]

    def _grid(self) -> Floats:
        """It includes the table's centre lines, so a mirrored table has a mirrored graph."""
        lines = (np.linspace(0, s, 2 * ceil(s / self.pitch / 2) + 1) for s in self._table.size)
        grid = np.stack(np.meshgrid(*lines), axis=-1).reshape(-1, 2)
        return np.asarray(grid[shapely.contains_xy(self.floor, grid)])

    def _pairs(self, in_grid: int) -> tuple[Indexes, Indexes, Floats]:
        reach = np.where(np.arange(len(self.places)) < in_grid, _GRID_LINK, _RIM_LINK) * self.pitch
        one, other = shapely.STRtree(self._points).query(self._points, "dwithin", reach)
        one, other = one[one > other], other[one > other]
        a, b = self.places[one], self.places[other]
        is_clear = self._are_clear(np.asarray(shapely.linestrings(np.stack([a, b], 1))))
        slow = shapely.union_all(self._shapes(Passability.SLOW))
        is_slow = shapely.contains_xy(slow, (a + b) / 2)
        ground = self._table.ground
        # A copy, since the test prepares its shape, and threads share the roads' own.
        paved = copy(ground.roads.surface) if ground.roads else shapely.Polygon()
        rate = np.where(shapely.contains_xy(paved, (a + b) / 2), 1 / ground.top_speed, 1)
        cost = np.hypot(*(a - b).T) * np.where(is_slow, ground.costs.slow, rate)
        return one[is_clear], other[is_clear], cost[is_clear]


@table_cache(maxsize=12)
def _walking_distances(table: Keyed[Table], radius: float) -> WalkingDistances:
    return WalkingDistances(table.value, radius)


def walking_distances(table: Table, radius: float = USUAL_RADIUS) -> WalkingDistances:
    """For the table's kind of mover, on a base of this radius. Wrecks are too small to count."""
    clear = table.unmarked
    # Tables share their routers just when the same pieces hinder the same mover.
    return _walking_distances(Keyed(clear.router, clear), radius)
