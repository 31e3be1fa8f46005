"""The routes that a doctrine may name, and how far along one a unit has come."""

from collections.abc import Sequence
from functools import partial
from math import atan2, dist

from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.memory import passes_near
from game.engine.spelling import as_name
from game.geometry.plane import Point, centroid
from game.rules.conditions.places import middle, reachable

OBJECTIVES = "objectives"
"""The one standard route."""
_WAYPOINT = 3.0  # Inches. A unit this near to a route's point has passed it.
_CIRCUIT_MARGIN = 2.0  # Inches from the table's edge.


def next_waypoint(ctx: UnitContext, words: str, loops: bool) -> Point | None:
    """The first point of a route that the unit has yet to pass, in order."""
    points = [reachable(ctx, point) for point in _route(ctx, words)]
    unit, passed = ctx.unit, 0
    if not points:
        return None
    passed += dist(ctx.memory.start(unit), points[0]) <= _WAYPOINT
    for move in ctx.memory.moves(unit):
        for _ in points[1:]:
            passed += passes_near(move, unit, points[passed % len(points)], _WAYPOINT)
    return points[passed % len(points)] if loops or passed < len(points) else None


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
