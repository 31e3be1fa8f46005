"""The cheapest way round terrain and enemy bases: A* over a graph of waypoints.

A leg is walked by the rules' own `Ground` only when the search is about to use it, so every
route is legal and most legs are never looked at.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, pairwise
from math import dist, inf
from typing import NamedTuple

import numpy as np

from game.geometry.blockers import Floats, Indexes, as_points
from game.geometry.ground import Ground
from game.geometry.plane import SLACK, Base, Path, Point, gap, lerp, overlaps_any, straightened
from game.geometry.regions import Regions
from game.geometry.waypoints import Waypoint, base_waypoints, terrain_waypoints
from game.geometry.zones import leg_in_circle

_Onward = Iterator[tuple[float, Waypoint]]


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


class _Links(NamedTuple):
    """The waypoints worth walking to from one place."""

    which: Indexes
    distance: Floats


class _Graph:
    def __init__(self, waypoints: list[Waypoint], radius: float) -> None:
        self._waypoints = waypoints
        self._close = 3 * radius
        self._at = as_points([point.at for point in waypoints])
        self._inward = np.array([point.outward for point in waypoints], np.complex128).conj()
        self._leeway = np.array([point.leeway for point in waypoints])
        self.links = lru_cache(maxsize=4096)(self._links)

    def _links(self, origin: Waypoint) -> _Links:
        run = self._at - complex(*origin.at)
        size = abs(run)
        useful = abs((run * self._inward).real) <= self._leeway * size
        useful &= abs((run * origin.outward.conjugate()).real) <= origin.leeway * size
        chosen = ((useful | (size < self._close)) & (size > 0)).nonzero()[0]
        return _Links(chosen, size[chosen])

    def onward(self, origin: Waypoint, goal: Point) -> _Onward:
        """Each link with the distance to the goal by way of it, shortest first."""
        which, distance = self.links(origin)
        total = distance + abs(self._at[which] - complex(*goal))
        order = total.argsort(kind="stable")
        points = map(self._waypoints.__getitem__, which[order].tolist())
        return zip(total[order].tolist(), points, strict=True)


class Router:
    """Routes for bases of one size."""

    def __init__(self, ground: Ground, radius: float) -> None:
        self._ground = ground
        self._radius = radius
        self.regions = Regions(ground.terrain, radius)
        self.waypoints = terrain_waypoints(ground, radius)
        self._graph = _Graph(self.waypoints, radius)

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
        graphs = [self._graph]
        if avoided:
            graphs.append(_Graph(base_waypoints(avoided, self._radius), self._radius))
        came_from: dict[Point, Point] = {}
        spent = {start: 0.0}
        settled: set[Point] = set()
        # An entry is a waypoint reached or, with the rest of its kind, a leg not yet walked.
        queue: list[tuple[float, int, Waypoint, Point, _Onward | None]] = []
        ticket = count()

        def offer(origin: Point, onward: _Onward) -> None:
            for distance, point in onward:
                estimate = spent[origin] + distance
                if estimate > limit:
                    return
                if spent[origin] + dist(origin, point.at) < spent.get(point.at, inf):
                    heappush(queue, (estimate, next(ticket), point, origin, onward))
                    return

        heappush(queue, (0.0, next(ticket), Waypoint(start), start, None))
        while queue:
            _, _, point, origin, onward = heappop(queue)
            at = point.at
            if onward is not None:
                offer(origin, onward)
                cost = inf if at in settled else spent[origin] + self._cost(origin, at, avoided)
                if cost < spent.get(at, inf) and (estimate := cost + dist(at, goal)) <= limit:
                    came_from[at], spent[at] = origin, cost
                    heappush(queue, (estimate, next(ticket), point, origin, None))
            elif at == goal:
                return _trace(came_from, start, goal)
            elif at not in settled:
                settled.add(at)
                offer(at, iter([(dist(at, goal), Waypoint(goal))]))
                for graph in graphs:
                    offer(at, graph.onward(point, goal))
        return None

    def _cost(self, a: Point, b: Point, avoided: list[Base]) -> float:
        if avoided and bases_crossed((a, b), self._radius, avoided):
            return inf
        return self._ground.leg(a, b, self._radius).cost


def _trace(came_from: dict[Point, Point], start: Point, goal: Point) -> Path:
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return straightened(tuple(reversed(path)))
