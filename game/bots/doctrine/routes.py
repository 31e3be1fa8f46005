"""The routes that a doctrine may name, and how far along one a unit has come."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import atan2, dist
from typing import NamedTuple

from game.bots.doctrine.context import UnitContext
from game.engine.events import Moved
from game.engine.spelling import as_name
from game.engine.units import Unit
from game.geometry.plane import Base, Point, centroid
from game.geometry.zones import in_range
from game.rules.conditions.location import Location
from game.rules.conditions.places import middle, reachable

OBJECTIVES = "objectives"
"""The one standard route."""
WAYPOINT = 3.0
"""Inches. A unit this near to a route's point has passed it."""
_CIRCUIT_MARGIN = 2.0  # Inches from the table's edge.


class _Waypoint(NamedTuple):
    drawn: Point
    at: Point
    """The nearest point that the unit can now get to."""

    def is_passed(self, move: Moved, unit: Unit) -> bool:
        """One that it passed stays passed when a bridge falls or a door is locked behind it."""
        return any(Location(each).is_passed(move, unit, WAYPOINT) for each in self)


def _waypoints(ctx: UnitContext, points: Sequence[Point]) -> list[_Waypoint]:
    return [_Waypoint(each, reachable(ctx, each)) for each in points]


def next_waypoint(ctx: UnitContext, words: str, loops: bool) -> Point | None:
    """The first point of a route that the unit has yet to pass, in order."""
    points, unit, passed = _waypoints(ctx, _route(ctx, words)), ctx.unit, 0
    if not points:
        return None
    passed += dist(ctx.memory.start(unit), points[0].at) <= WAYPOINT
    for move in ctx.memory.moves(unit):
        for _ in points[1:]:
            passed += points[passed % len(points)].is_passed(move, unit)
    return points[passed % len(points)].at if loops or passed < len(points) else None


def remaining_route(ctx: UnitContext, words: str) -> tuple[list[Point], Point | None]:
    """The points that a unit has yet to pass, and the route's last.

    One that began beside the route joins it there, and does not go back to its first point.
    """
    drawn, unit = _route(ctx, words), ctx.unit
    start = Base(ctx.memory.start(unit), 0)
    beside = (n for n, leg in enumerate(pairwise(drawn), 1) if in_range(leg, 0, start, WAYPOINT))
    points = _waypoints(ctx, drawn[next(beside, 0) :])
    for move in ctx.memory.moves(unit):
        while points and points[0].is_passed(move, unit):
            del points[0]
    return [each.at for each in points], drawn[-1] if drawn else None


def _route(ctx: UnitContext, words: str) -> Sequence[Point]:
    state = ctx.state
    for each in (*ctx.doctrine.routes, *ctx.playbook.routes):
        if as_name(each.name) == as_name(words):
            return each.points
    if as_name(words) != OBJECTIVES:
        return ()
    points = [each.at for each in state.mission.objectives]
    if len(points) < 2:  # Too few for a circuit, so walk a diamond round the one, or the centre.
        (width, height), (x, y) = state.board.size, points[0] if points else middle(ctx)
        ring = ((x - width / 5, y), (x, y - height / 4), (x + width / 5, y), (x, y + height / 4))
        low, right, bottom = _CIRCUIT_MARGIN, width - _CIRCUIT_MARGIN, height - _CIRCUIT_MARGIN
        points = [(min(max(a, low), right), min(max(b, low), bottom)) for a, b in ring]
    x, y = centroid(points)
    points.sort(key=lambda point: atan2(point[1] - y, point[0] - x))
    first = points.index(min(points, key=partial(dist, ctx.memory.start(ctx.unit))))
    return points[first:] + points[:first]
