"""Lazy A* over a visibility graph of waypoints: legs are found and priced as they are needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heappop, heappush
from math import dist, inf

import numpy as np

from game.geometry.arrays import Floats, as_points
from game.geometry.movement.clearance import are_blocked
from game.geometry.movement.ground import Ground
from game.geometry.movement.waypoints import Waypoint
from game.geometry.plane import Path, Point, straightened

_START, _GOAL = -2, -1  # In place of a waypoint's index.
_ANY_ANGLE = 2.0  # A leeway that no leg can exceed.


@dataclass(slots=True)
class _Link:
    to: int
    at: Point
    least: float
    """A lower bound on its cost: its length, unless a road shortens it."""
    cost: float | None = None
    """None until the leg has been priced."""


class WaypointGraph:
    """A leg is in the graph if it is tangent to the corners at both ends, or is under `short`.

    `clearance` rules out most blocked legs cheaply, and `cost` decides about the rest.
    """

    def __init__(
        self,
        ground: Ground,
        waypoints: Sequence[Waypoint],
        short: float,
        clearance: Callable[[Point], Floats],
        cost: Callable[[Point, Point], float],
    ) -> None:
        self._short, self._clearance, self._cost = short, clearance, cost
        self._waypoints, self._roads, self._top_speed = waypoints, ground.roads, ground.top_speed
        self._at = as_points([point.at for point in waypoints])
        self._inward = np.array([point.outward for point in waypoints], np.complex128).conj()
        self._leeway = np.array([point.leeway for point in waypoints])
        self._end_leeway = np.array(
            [_ANY_ANGLE if each.is_detour else each.leeway for each in waypoints]
        )
        self._spans = np.array([point.span for point in waypoints])
        self._links = cache(lambda index: self._links_from(waypoints[index]))

    def cheapest(self, start: Point, goal: Point, limit: float) -> Path | None:
        first_links = self._links_from(Waypoint(start), is_end=True)
        before_goal = {_START, *self._neighbours(Waypoint(goal), is_end=True)}
        frontier = _Frontier(len(self._waypoints), goal, limit, self._top_speed)

        def settle(index: int, path: Path, spent: float) -> None:
            frontier.settle(index, path, spent)
            frontier.offer(index, first_links if index == _START else self._links(index))
            if index in before_goal:
                frontier.offer(index, [_Link(_GOAL, goal, dist(path[-1], goal) / self._top_speed)])

        settle(_START, (start,), 0.0)
        for total, origin, link in frontier:
            path, spent = frontier.settled[origin]
            if link.cost is None:
                link.cost = self._cost(path[-1], link.at)
            if spent + link.cost > total:
                frontier.offer(origin, [link])  # It costs more than its bound, so it is requeued.
            elif link.to == _GOAL:
                return straightened((*path, goal))
            else:
                settle(link.to, (*path, link.at), total)
        return None

    def _links_from(self, origin: Waypoint, is_end: bool = False) -> list[_Link]:
        ends = self._neighbours(origin, is_end)
        links = [_Link(end, at := self._waypoints[end].at, dist(origin.at, at)) for end in ends]
        if self._roads:
            paved = self._roads.most_under(origin.at, self._at[ends] - complex(*origin.at))
            for link, share in zip(links, paved.tolist(), strict=True):
                link.least *= 1 - share * (1 - 1 / self._top_speed)
        return links

    def _neighbours(self, origin: Waypoint, is_end: bool) -> list[int]:
        leeway = self._end_leeway if is_end else self._leeway
        run = self._at - complex(*origin.at)
        size = abs(run)
        useful = abs((run * self._inward).real) <= leeway * size
        if origin.outward:
            useful &= abs((run * origin.outward.conjugate()).real) <= origin.leeway * size
        if self._roads and not is_end:
            useful &= size <= np.minimum(self._spans, origin.span)
        chosen = ((useful | (size < self._short)) & (size > 0)).nonzero()[0]
        found: list[int] = chosen[~are_blocked(run[chosen], self._clearance(origin.at))].tolist()
        return found


class _Frontier:
    """The open list: the legs that lead on from settled waypoints, the most promising first.

    Ties go by index, so that a route does not depend on which legs were priced before.
    """

    def __init__(self, waypoints: int, goal: Point, limit: float, top_speed: float) -> None:
        self.settled: dict[int, tuple[Path, float]] = {}
        self._goal, self._limit, self._top_speed = goal, limit, top_speed
        # The lowest cost of reaching each waypoint, start and goal by legs that have been priced.
        self._best = [inf] * (waypoints + 2)
        self._queue: list[tuple[float, float, int, int, _Link]] = []

    def __iter__(self) -> Iterator[tuple[float, int, _Link]]:
        """The least cost of reaching each leg's end, the index of its start, and the leg."""
        while self._queue:
            _, total, index, origin, link = heappop(self._queue)
            if index not in self.settled:
                yield total, origin, link

    def settle(self, index: int, path: Path, spent: float) -> None:
        self.settled[index], self._best[index] = (path, spent), -inf

    def offer(self, origin: int, links: Iterable[_Link]) -> None:
        (_, spent), best = self.settled[origin], self._best
        for link in links:
            cost = link.cost
            total = spent + (link.least if cost is None else cost)
            if total <= best[link.to] and total < inf:
                if cost is not None:
                    best[link.to] = total
                estimate = total + dist(link.at, self._goal) / self._top_speed
                if estimate <= self._limit:
                    heappush(self._queue, (estimate, total, link.to, origin, link))
