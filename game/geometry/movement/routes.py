"""The cheapest route round terrain and enemy bases.

Each leg is priced by the same `Ground.leg` that judges a move, so every route is legal.
"""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import pairwise
from math import dist, inf

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.arrays import as_points
from game.geometry.movement.astar import WaypointGraph
from game.geometry.movement.changed_ground import ChangedGround
from game.geometry.movement.clearance import Barriers
from game.geometry.movement.ground import Ground
from game.geometry.movement.regions import Regions
from game.geometry.movement.waypoints import (
    ByPiece,
    road_waypoints,
    terrain_waypoints,
    unchanged_waypoints,
    waypoints_among,
    waypoints_by_piece,
    waypoints_round,
)
from game.geometry.movement.wreckage import WreckedGround
from game.geometry.plane import (
    EPSILON,
    SLACK,
    Base,
    Path,
    Point,
    heading,
    lerp,
    overlaps_any,
    straightened,
)
from game.geometry.zones import leg_in_circle

_WAY_IN_STEP = 2.0  # Inches between the points of an area's rim to which routes are tried.


def bases_crossed(path: Path, radius: float, others: Sequence[Base]) -> list[Base]:
    crossed = []
    for a, b in pairwise(path):
        (x, y), (dx, dy) = a, heading(a, b)
        aside = dx * y - dy * x
        crossed += [
            Base(centre, size)
            for centre, size in others
            # The leg's line passes most bases by.
            if abs(dx * centre[1] - dy * centre[0] - aside) < radius + size
            and leg_in_circle(a, b, centre, radius + size - SLACK)
        ]
    return crossed


class _Enemies:
    """Enemy bases as arrays, for testing many legs against them."""

    def __init__(self, bases: Sequence[Base], radius: float) -> None:
        self._bases, self._radius = bases, radius
        self._centres = as_points([base.centre for base in bases])
        self._margins = np.array([base.radius + radius for base in bases])
        self.barriers = Barriers([(at, at, size + radius - 2 * SLACK) for at, size in bases])

    def is_crossed(self, a: Point, b: Point) -> bool:
        half = dist(a, b) / 2
        away = (self._centres - complex(*lerp(a, b, 0.5))) * complex(*heading(a, b)).conjugate()
        is_close = np.maximum(abs(away.real) - half, abs(away.imag)) < self._margins
        close = [self._bases[index] for index in is_close.nonzero()[0].tolist()]
        return bool(close and bases_crossed((a, b), self._radius, close))


class Router:
    """Routes for one kind of mover, with bases of one size."""

    def __init__(self, ground: Ground, radius: float, known: ByPiece | None = None) -> None:
        self._radius = radius
        self.regions = Regions(ground.terrain, radius)
        self._by_piece = waypoints_by_piece(ground, radius, known or {})
        self.corners = terrain_waypoints(ground, radius, self._by_piece)
        self.verge = road_waypoints(ground, radius)
        self._clearance = lru_cache(maxsize=256 + len(self.verge))(self.regions.clearance)
        self._use(ground)

    def after_change(self, ground: ChangedGround) -> "Router":
        """It keeps the waypoints of each piece that is far from every change."""
        known = unchanged_waypoints(self._by_piece, ground, self._radius)
        return Router(ground, self._radius, known)

    def among_wrecks(self, ground: WreckedGround) -> "Router":
        """It shares all that wrecks leave as it was, which is all that blocks."""
        router = copy(self)
        router.corners = self.corners + waypoints_round(ground.terrain.wrecks, ground, self._radius)
        router._use(ground)
        return router

    def _use(self, ground: Ground) -> None:
        self._ground, self.waypoints = ground, self.corners + self.verge
        short = 3 * self._radius
        self._graph = WaypointGraph(ground, self.waypoints, short, self._clearance, self._cost)
        # The enemy stands still while a side tries its moves.
        self._graph_among = lru_cache(maxsize=2)(self._build_graph_among)

    def route(
        self, start: Point, goal: Point, enemies: Sequence[Base] = (), limit: float = inf
    ) -> Path | None:
        """The cheapest path that costs no more than `limit`, if there is one."""
        least, limit = dist(start, goal) / self._ground.top_speed, limit + SLACK / 2
        if least > limit or overlaps_any(Base(goal, self._radius), enemies):
            return None
        is_crossed = bases_crossed((start, goal), self._radius, enemies)
        cost = inf if is_crossed else self._cost(start, goal)
        if cost <= least + (EPSILON if self.verge else 0):
            return straightened((start, goal))
        if cost == inf and not self._may_arrive(start, goal):
            return None
        graph = self._graph_among(tuple(enemies)) if enemies else self._graph
        return graph.cheapest(start, goal, min(limit, cost + SLACK))

    def approach(self, start: Point, goal: Point) -> Path:
        """The route to a goal or, if the base cannot be there, to the nearest place that it can.

        So a goal may lie on the table's edge, in a wall or across a river.
        """
        route = self.route(start, goal) or self.route(start, self.regions.nearest(start, goal))
        return route or (start,)

    def route_into(self, start: Point, area: BaseGeometry) -> Path | None:
        """The cheapest route, to within an inch or so, that brings a base's centre into an area."""
        if area.intersects(shapely.Point(start)):
            return (start,)
        best, least = None, inf
        for end in sorted(
            self.regions.ways_into(start, area, _WAY_IN_STEP), key=partial(dist, start)
        ):
            if route := self.route(start, end, limit=least - SLACK):
                best, least = route, self._ground.cost(route, self._radius)
        return best

    def _may_arrive(self, start: Point, goal: Point) -> bool:
        is_blocked = self._ground.leg(goal, goal, self._radius).stop
        return not is_blocked and self.regions.are_joined(start, goal)

    def _build_graph_among(self, enemies: tuple[Base, ...]) -> WaypointGraph:
        others = _Enemies(enemies, self._radius)
        return WaypointGraph(
            self._ground,
            waypoints_among(enemies, self.waypoints, self._radius),
            # The ring of waypoints round a large base has long sides.
            short=3 * self._radius + max(each.radius for each in enemies),
            clearance=lambda at: np.minimum(self._clearance(at), others.barriers.clearance(at)),
            cost=lambda a, b: inf if others.is_crossed(a, b) else self._cost(a, b),
        )

    def _cost(self, a: Point, b: Point) -> float:
        return self._ground.leg(a, b, self._radius).cost
