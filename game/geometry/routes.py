"""The cheapest way round terrain and enemy bases: A* over a graph of waypoints.

A leg is walked by the rules' own `Ground` only when the search is about to use it, so every
route is legal and most legs are never looked at.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain, count, pairwise
from math import dist, inf

import numpy as np

from game.geometry.blockers import as_points
from game.geometry.ground import Ground
from game.geometry.plane import SLACK, Base, Path, Point, gap, lerp, overlaps_any, straightened
from game.geometry.regions import Regions
from game.geometry.waypoints import Waypoint, base_waypoints, terrain_waypoints
from game.geometry.zones import leg_in_circle


def bases_crossed(path: Path, radius: float, others: Sequence[Base]) -> list[Base]:
    crossed = []
    for a, b in pairwise(path):
        middle, reach = lerp(a, b, 0.5), dist(a, b) / 2 + radius
        crossed += [
            other
            for other in others
            if dist(other.centre, middle) < reach + other.radius
            and leg_in_circle(a, b, other.centre, radius + other.radius - SLACK)
        ]
    return crossed


class _Graph:
    """Some waypoints, and which of them are worth walking to from any place."""

    def __init__(self, waypoints: Sequence[Waypoint], radius: float, regions: Regions) -> None:
        self._waypoints, self._regions = waypoints, regions
        self._close = 3 * radius
        self._at = as_points([point.at for point in waypoints])
        self._inward = np.array([point.outward for point in waypoints], np.complex128).conj()
        self._leeway = np.array([point.leeway for point in waypoints])
        self.links = lru_cache(maxsize=len(waypoints) + 2048)(self._links)

    def _links(self, origin: Waypoint) -> list[Waypoint]:
        run = self._at - complex(*origin.at)
        size = abs(run)
        useful = abs((run * self._inward).real) <= self._leeway * size
        if origin.outward:
            useful &= abs((run * origin.outward.conjugate()).real) <= origin.leeway * size
        chosen = ((useful | (size < self._close)) & (size > 0)).nonzero()[0]
        chosen = chosen[~self._regions.are_barred(origin.at, self._at[chosen])]
        return [self._waypoints[index] for index in chosen.tolist()]


class Router:
    """Routes for bases of one size."""

    def __init__(self, ground: Ground, radius: float) -> None:
        self._ground = ground
        self._radius = radius
        self.regions = Regions(ground.terrain, radius)
        self.waypoints = terrain_waypoints(ground, radius)
        self._graph = _Graph(self.waypoints, radius, self.regions)

    def route(
        self, start: Point, goal: Point, enemies: Sequence[Base] = (), limit: float = inf
    ) -> Path | None:
        """The cheapest path that costs no more than `limit`, if there is one."""
        if enemies and overlaps_any(Base(goal, self._radius), enemies):
            return None
        avoided: list[Base] = []
        while path := self._cheapest(start, goal, avoided, limit + SLACK / 2):
            crossed = bases_crossed(path, self._radius, enemies)
            if not crossed:
                return path
            # Only the enemies in the way, and those beside them, are worth adding to the graph.
            close = (each for each in enemies if any(gap(each, hit) < 2 for hit in crossed))
            avoided += [each for each in close if each not in avoided]
        return None

    def _cheapest(
        self, start: Point, goal: Point, avoided: list[Base], limit: float
    ) -> Path | None:
        straight = dist(start, goal)
        if straight > limit:
            return None
        cost = self._cost(start, goal, avoided)
        if cost <= straight:
            return straightened((start, goal))
        if cost == inf and not self._may_arrive(start, goal):
            return None
        return self._search(start, goal, avoided, limit)

    def _may_arrive(self, start: Point, goal: Point) -> bool:
        is_blocked = self._ground.leg(goal, goal, self._radius).stop
        return not is_blocked and self.regions.are_joined(start, goal)

    def _search(self, start: Point, goal: Point, avoided: list[Base], limit: float) -> Path | None:
        first, last = Waypoint(start), Waypoint(goal)
        added = self._added_links(first, last, avoided)
        came_from: dict[Point, Point] = {}
        # An entry is what a waypoint will cost at least or, once its leg has been walked, exactly.
        queue = [(0.0, 0, 0.0, first, start, True)]
        ticket = count(1)
        while queue:
            estimate, _, spent, point, origin, is_walked = heappop(queue)
            if (at := point.at) in came_from:
                continue
            if not is_walked and (extra := self._cost(origin, at, avoided) - dist(origin, at)):
                if estimate + extra <= limit and extra < inf:
                    heappush(
                        queue, (estimate + extra, next(ticket), spent + extra, point, origin, True)
                    )
                continue
            came_from[at] = origin
            if at == goal:
                return _trace(came_from, start, goal)
            for onward in chain(added.get(at, ()), self._graph.links(point)):
                if (to := onward.at) not in came_from:
                    least = spent + dist(at, to)
                    if (estimate := least + dist(to, goal)) <= limit:
                        heappush(queue, (estimate, next(ticket), least, onward, at, False))
        return None

    def _added_links(
        self, first: Waypoint, last: Waypoint, avoided: list[Base]
    ) -> dict[Point, list[Waypoint]]:
        """The ways to what is not in the terrain's graph: the goal, and round the enemies."""
        detours = base_waypoints(avoided, self._radius)
        added = defaultdict(list, {first.at: [last, *detours]})
        for point in (last, *detours):
            for neighbour in self._graph.links(point):
                added[neighbour.at].append(point)
        if detours:
            among = _Graph(detours, self._radius, self.regions)
            for point in detours:
                added[point.at] += [last, *among.links(point)]
        return added

    def _cost(self, a: Point, b: Point, avoided: list[Base]) -> float:
        if avoided and bases_crossed((a, b), self._radius, avoided):
            return inf
        return self._ground.leg(a, b, self._radius).cost


def _trace(came_from: dict[Point, Point], start: Point, goal: Point) -> Path:
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return straightened(tuple(reversed(path)))
