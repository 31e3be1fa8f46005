"""The cheapest way round terrain and enemy bases: A* over a graph of waypoints.

A leg is walked by the rules' own `Ground` only when the search is about to use it, so every
route is legal and most legs are never looked at.
"""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, inf

import numpy as np

from game.geometry.blockers import as_points
from game.geometry.ground import Ground
from game.geometry.plane import SLACK, Base, Path, Point, gap, straightened
from game.geometry.waypoints import Waypoint, round_base, terrain_waypoints
from game.geometry.zones import leg_in_circle

_Links = list[tuple[Waypoint, float]]


def bases_crossed(path: Path, radius: float, others: Sequence[Base]) -> list[Base]:
    return [
        other
        for other in others
        for a, b in pairwise(path)
        if leg_in_circle(a, b, other.centre, radius + other.radius - SLACK)
    ]


class _Graph:
    def __init__(self, waypoints: list[Waypoint], radius: float) -> None:
        self._waypoints = waypoints
        self._close = 3 * radius
        self._at = as_points([point.at for point in waypoints])
        self._inward = np.array([point.outward for point in waypoints], np.complex128).conj()
        self._leeway = np.array([point.leeway for point in waypoints])

    def links(self, origin: Waypoint) -> _Links:
        """The waypoints worth walking to from this one, each with its distance, nearest first."""
        run = self._at - complex(*origin.at)
        size = abs(run)
        useful = abs((run * self._inward).real) <= self._leeway * size
        useful &= abs((run * origin.outward.conjugate()).real) <= origin.leeway * size
        chosen = ((useful | (size < self._close)) & (size > 0)).nonzero()[0]
        chosen = chosen[size[chosen].argsort(kind="stable")]
        found = zip(chosen.tolist(), size[chosen].tolist(), strict=True)
        return [(self._waypoints[index], distance) for index, distance in found]


class Router:
    """Routes for bases of one size."""

    def __init__(self, ground: Ground, radius: float) -> None:
        self._ground = ground
        self._radius = radius
        self.waypoints = terrain_waypoints(ground, radius)
        self._graph = _Graph(self.waypoints, radius)
        self._links: dict[Waypoint, _Links | None] = dict.fromkeys(self.waypoints)

    def route(
        self, start: Point, goal: Point, enemies: Sequence[Base] = (), limit: float = inf
    ) -> Path | None:
        """The cheapest path that costs no more than `limit`, if there is one."""
        avoided: list[Base] = []
        while path := self._search(start, goal, avoided, limit + SLACK / 2):
            crossed = bases_crossed(path, self._radius, enemies)
            if not crossed:
                return path
            # Only the enemies in the way, and those beside them, are worth adding to the graph.
            close = (each for each in enemies if any(gap(each, hit) < 2 for hit in crossed))
            avoided += [each for each in close if each not in avoided]
        return None

    def links(self, origin: Waypoint) -> _Links:
        if origin not in self._links:
            return self._graph.links(origin)
        links = self._links[origin] = self._links[origin] or self._graph.links(origin)
        return links

    def _search(self, start: Point, goal: Point, avoided: list[Base], limit: float) -> Path | None:
        straight = dist(start, goal)
        if straight > limit:
            return None
        if self._cost(start, goal, avoided) <= straight:
            return straightened((start, goal))
        rings = [point for base in avoided for point in round_base(base, self._radius)]
        detours = _Graph(rings, self._radius) if rings else None

        came_from: dict[Point, Point] = {}
        spent_at = {start: 0.0}
        # Estimate, cost so far, whether that cost is still a guess, where, and from where.
        queue = [(straight, 0.0, False, start, start, 0)]
        waypoints = [Waypoint(start)]
        while queue:
            _, spent, is_guess, at, previous, index = heappop(queue)
            if at in came_from:
                continue
            if is_guess:
                spent = spent_at[previous] + self._cost(previous, at, avoided)
                if spent < inf and (estimate := spent + dist(at, goal)) <= limit:
                    heappush(queue, (estimate, spent, False, at, previous, index))
                continue
            came_from[at], spent_at[at] = previous, spent
            if at == goal:
                return _trace(came_from, start, goal)
            here = waypoints[index]
            direct = spent + dist(at, goal)
            heappush(queue, (direct, direct, True, goal, at, 0))
            for point, distance in self.links(here) + (detours.links(here) if detours else []):
                estimate = spent + distance + dist(point.at, goal)
                if estimate <= limit and point.at not in came_from:
                    heappush(queue, (estimate, spent, True, point.at, at, len(waypoints)))
                    waypoints.append(point)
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
