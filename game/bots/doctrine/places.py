"""The places and routes that a doctrine may name. The standard ones exist in every scenario."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from math import atan2, dist
from typing import NamedTuple

from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.grammar import Grammar, as_name
from game.bots.doctrine.memory import passes_near
from game.bots.heuristics.cover import has_cover
from game.bots.heuristics.destinations import Destination, has_arrived
from game.geometry.board import Edge
from game.geometry.movement.manoeuvre import spiral
from game.geometry.plane import Base, Point, centroid, heading, lerp, shifted
from game.geometry.table import Table
from game.rules.measuring import gap_to
from game.rules.objectives import exit_goals

NEAR = 1.5
"""Inches from a place within which a unit is at it."""
OBJECTIVES = "objectives"
"""The one standard route."""
COORDINATES = re.compile(r"[\[(]?(\d+(?:\.\d+)?) ?, ?(\d+(?:\.\d+)?)[\])]?")

# In inches.
_OCCUPIED = 1.0  # A friend this near to a place stands on it.
_OCCUPIED_LEEWAY = 3.0  # How much further away a unit may then stop.
_WAYPOINT = 3.0  # A unit this near to a route's point has passed it.
_CROWDING = 12.0  # How much further a unit will walk to avoid sharing an objective.
_COVER_SEARCH = 12.0  # How far from a point cover is looked for.
_ELBOW_ROOM = 1.5  # Round a spot of cover: it should be free of friends, and also be cover.
_AT_EDGE, _AT_COVER = 0.5, 0.75  # In place of `NEAR`.
_CIRCUIT_MARGIN = 2.0  # From the table's edge.
_HOLDING_MARGIN = 0.5  # Inside the range from which a place is held.
_FINEST_PITCH = 0.8  # Between the spots that are searched for cover.

_OWN_SHARE = 0.6  # An objective up to this share of the way to the enemy is a side's own.
_ADVANCE_SHARE = 0.4  # Of the way to the centre, where a unit goes if there is no objective.
_RINGS = 8  # Of spots in a search for cover.
_SPOTS_TRIED, _SPOTS_COMPARED = 40, 6  # The nearest spots of cover, and of those the free ones.


class Location(NamedTuple):
    at: Point
    near: float = NEAR
    """How near counts as there. It is 0 for an exit from the table, where no unit stands."""


PLACES: Grammar[Location | None] = Grammar("a place")


def locate(ctx: UnitContext, words: str) -> Location | None:
    """None if there is no such place now. A name from a file wins over a standard one."""
    name = as_name(words)
    for named in (ctx.doctrine.places, ctx.playbook.places, ctx.state.mission.objectives):
        for each in named:
            if as_name(each.name) == name:
                return Location(each.at)
    if point := COORDINATES.fullmatch(words):
        return Location((float(point[1]), float(point[2])))
    if phrase := PLACES.match(words.removeprefix("the ")):
        return phrase(ctx)
    others = (each for each in ctx.named(words) if each.on_table and each.id != ctx.unit.id)
    return _nearest(ctx, [each.centre for each in others])


def is_at(ctx: UnitContext, place: Location) -> bool:
    """A unit that is as near as the ground and the crowd allow has arrived."""
    if not place.near:
        return False
    at, unit = _reachable(ctx, place.at), ctx.unit
    is_taken = any(gap_to(each, at) < _OCCUPIED for each in ctx.friends)
    destination = Destination("", at, place.near + _OCCUPIED_LEEWAY * is_taken)
    return has_arrived(ctx.state.table, unit.bases, destination)


def next_waypoint(ctx: UnitContext, words: str, loops: bool) -> Point | None:
    """The first point of a route that the unit has yet to pass, in order."""
    points = [_reachable(ctx, point) for point in _route(ctx, words)]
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
        (width, height), (x, y) = state.board.size, points[0] if points else _middle(ctx)
        ring = ((x - width / 5, y), (x, y - height / 4), (x + width / 5, y), (x, y + height / 4))
        low, right, bottom = _CIRCUIT_MARGIN, width - _CIRCUIT_MARGIN, height - _CIRCUIT_MARGIN
        points = [(min(max(a, low), right), min(max(b, low), bottom)) for a, b in ring]
    x, y = centroid(points)
    points.sort(key=lambda point: atan2(point[1] - y, point[0] - x))
    first = points.index(min(points, key=partial(dist, ctx.memory.start(ctx.unit))))
    return points[first:] + points[:first]


def _reachable(ctx: UnitContext, at: Point) -> Point:
    unit = ctx.unit
    return ctx.state.table.router(unit.radius).regions.nearest(unit.models[0].at, at)


def _nearest(ctx: UnitContext, points: Sequence[Point]) -> Location | None:
    return Location(min(points, key=partial(dist, ctx.unit.centre))) if points else None


def _middle(ctx: UnitContext) -> Point:
    return lerp((0, 0), ctx.state.board.size, 0.5)


def _objectives(ctx: UnitContext) -> list[Point]:
    """The scenario's objectives, and the places in the side's goals."""
    mission = ctx.state.mission
    goals = mission.forces[ctx.unit.side].goals
    marked = (centroid(goal.zone) if goal.zone else goal.at for goal in goals)
    return [*(each.at for each in mission.objectives), *filter(None, marked)]


@PLACES.form("nearest enemy", "enemy")
def _nearest_enemy(ctx: UnitContext) -> Location | None:
    return Location(ctx.enemies[0].centre) if ctx.enemies else None


@PLACES.form("nearest objective")
def _nearest_objective(ctx: UnitContext) -> Location | None:
    return _nearest(ctx, _objectives(ctx))


@PLACES.form("its objective")
def _its_objective(ctx: UnitContext) -> Location | None:
    """Assigned by where the units began, so that no unit changes objective on the way."""
    state, unit = ctx.state, ctx.unit
    force = state.mission.forces[unit.side]
    if any(goal.unit == unit.id for goal in exit_goals(state, unit)):
        return _exit(ctx)
    home, away = centroid(force.zone), centroid(state.mission.forces[unit.side.other].zone)
    points = _objectives(ctx)
    if not points:
        return Location(lerp(ctx.memory.start(unit), _middle(ctx), _ADVANCE_SHARE))
    ours = [at for at in points if dist(at, home) <= _OWN_SHARE * (dist(at, home) + dist(at, away))]
    crowd = dict.fromkeys(ours or [min(points, key=partial(dist, home))], 0.0)
    starts = {each.id: ctx.memory.start(each) for each in (*ctx.friends, unit)}
    while True:
        _, given, at = min((dist(starts[u], at) + crowd[at], u, at) for u in starts for at in crowd)
        if given == unit.id:
            return Location(at)
        crowd[at] += _CROWDING
        del starts[given]


@PLACES.form("exit")
def _exit(ctx: UnitContext) -> Location | None:
    """The nearest edge by which the unit scores."""
    unit, size = ctx.unit, ctx.state.board.size
    edges = (goal.edge for goal in exit_goals(ctx.state, unit))
    place = _nearest(ctx, [edge.nearest(unit.centre, size) for edge in edges if edge])
    return place and place._replace(near=0)


@PLACES.form("start")
def _start(ctx: UnitContext) -> Location:
    return Location(ctx.memory.start(ctx.unit))


@PLACES.form("centre", "center")
def _centre(ctx: UnitContext) -> Location:
    return Location(_middle(ctx))


def _edge(ctx: UnitContext, edge: Edge) -> Location:
    return Location(edge.nearest(ctx.unit.centre, ctx.state.board.size), _AT_EDGE)


for _each in Edge:
    PLACES.form(f"{_each} edge")(partial(_edge, edge=_each))


@PLACES.form("own edge")
def _own_edge(ctx: UnitContext) -> Location:
    return _edge(ctx, ctx.state.mission.forces[ctx.unit.side].edge)


@PLACES.form("enemy edge")
def _enemy_edge(ctx: UnitContext) -> Location:
    return _edge(ctx, ctx.state.mission.forces[ctx.unit.side.other].edge)


@PLACES.form("nearest cover")
def _nearest_cover(ctx: UnitContext) -> Location | None:
    x, y = ctx.unit.centre
    spots = _cover_spots(ctx, (round(x), round(y)), _COVER_SEARCH)
    return _best_cover(ctx, spots, ctx.unit.centre)


@PLACES.form("cover at PLACE")
def _cover_at(ctx: UnitContext, words: str) -> Location | None:
    """Cover near enough to hold the place, or else the place itself."""
    if not (place := locate(ctx, words)) or not place.near:
        return place
    reach, geodesic = ctx.state.rules.objective_range - _HOLDING_MARGIN, ctx.state.table.geodesic
    near = _cover_spots(ctx, place.at, reach)
    spots = [at for at in near if not geodesic.crosses_wall(place.at, at)]
    return _best_cover(ctx, spots, place.at) or place


@PLACES.form("cover overlooking PLACE")
def _cover_overlooking(ctx: UnitContext, words: str) -> Location | None:
    """Cover with a view of the place, on the unit's side of it; or else open ground there."""
    if not (place := locate(ctx, words)) or not place.near:
        return place
    start, radius = ctx.memory.start(ctx.unit), ctx.unit.radius
    standoff = min(dist(place.at, start), _COVER_SEARCH / 2)
    short = shifted(place.at, heading(place.at, start), standoff)
    bases = [Base(at, radius) for at in _cover_spots(ctx, place.at, _COVER_SEARCH)]
    sight = ctx.state.table.sight
    seen = sight.centre_lines([Base(place.at, radius)], bases).tolist()[0] if bases else []
    spots = [base.centre for base, sees in zip(bases, seen, strict=True) if sees]
    return _best_cover(ctx, spots, short) or Location(short)


def _cover_spots(ctx: UnitContext, at: Point, within: float) -> list[Point]:
    radius = ctx.unit.radius
    spots = _standing_room(ctx.state.table, at, within, radius)
    return [spot for spot in spots if has_cover(ctx.state, Base(spot, radius))]


@lru_cache(maxsize=256)
def _standing_room(table: Table, at: Point, within: float, radius: float) -> tuple[Point, ...]:
    spots = spiral(at, within, max(within / _RINGS, _FINEST_PITCH))
    ground = table.ground
    return tuple(s for s in spots if ground.can_stand(Base(s, radius)) and not ground.roof_level(s))


def _best_cover(ctx: UnitContext, spots: list[Point], wanted: Point) -> Location | None:
    """Of the free spots nearest to a point, the one with the most cover round it."""
    friends, radius = ctx.friends, ctx.unit.radius
    by_distance = sorted(spots, key=partial(dist, wanted))[:_SPOTS_TRIED]
    free = [at for at in by_distance if all(gap_to(each, at) > _ELBOW_ROOM for each in friends)]

    def depth(at: Point) -> int:
        round_it = (shifted(at, way, _ELBOW_ROOM) for way in ((1, 0), (0, 1), (-1, 0), (0, -1)))
        return sum(has_cover(ctx.state, Base(each, radius)) for each in round_it)

    return Location(max(free[:_SPOTS_COMPARED], key=depth), _AT_COVER) if free else None
