"""Where a unit under a doctrine leaves the table (G16)."""

from math import dist

from game.bots.doctrine.context import UnitContext
from game.bots.missions.journeys import Target, route_into, start_of
from game.engine.ruleset import Ruleset
from game.engine.spelling import as_name, is_same_name
from game.geometry.plane import Base, Point
from game.rules.conditions.assignments import must_leave
from game.rules.conditions.location import NEAR, Location
from game.rules.conditions.places import as_point, reachable
from game.rules.leaving import AT_EDGE, exit_goals


def exit_beside(ctx: UnitContext, point: Point, within: float) -> Location | None:
    """The place near a point where the unit scores by leaving, if there is one."""
    edges = (goal.edge for goal in exit_goals(ctx.state, ctx.unit) if goal.edge)
    places = (edge.nearest(point, ctx.state.board.size) for edge in edges)
    return next((Location(at, near=0) for at in places if dist(at, point) <= within), None)


def as_exit(ctx: UnitContext, words: str, place: Location) -> Location:
    """A unit that must leave does so when it is sent to that edge, or to a point on it."""
    is_named = any(is_same_name(each.name, words) for each in ctx.landmarks)
    is_fixed = is_named or as_point(words) or as_name(words).endswith(" edge")
    return (exit_beside(ctx, place.at, NEAR) if is_fixed and must_leave(ctx) else None) or place


def way_out(ctx: UnitContext, wanted: Point) -> Point:
    """That point of an edge or, if water or a wall bars it, the nearest by which it can leave."""
    state, unit = ctx.state, ctx.unit
    if Ruleset.of(state).setting != "ground":
        return wanted
    exits = [Target(edge=goal.edge) for goal in exit_goals(state, unit)]
    table, there = state.table.for_mover(unit.mobility), Base(reachable(ctx, wanted), unit.radius)
    is_beside = dist(there.centre, wanted) <= unit.radius + AT_EDGE
    if is_beside and any(each.is_met(table, there) for each in exits):
        return wanted
    start = Base(start_of(state, unit), unit.radius)  # It walks, since a jump is another order.
    route, _ = min((route_into(table, start, each) for each in exits), key=lambda each: each[1])
    return route[-1] if route else wanted
