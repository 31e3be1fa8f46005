"""The places that a condition or an order may name. The standard ones exist in every scenario."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from math import dist

import shapely

from game.engine.mission import TASK_RANGE
from game.engine.sides import Side
from game.engine.spelling import as_name, is_same_name
from game.engine.state import State
from game.geometry.board import Board, Edge
from game.geometry.joining import shape_of
from game.geometry.movement.manoeuvre import spiral
from game.geometry.plane import Base, Point, centroid, heading, lerp, shifted
from game.geometry.shapes import middle_point
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.conditions.assignments import must_leave, own_task, scoring_tasks
from game.rules.conditions.context import AN_ENEMY, Context, is_named, pieces_named
from game.rules.conditions.grammar import Grammar, Needs, Phrase
from game.rules.conditions.location import Location
from game.rules.cover import has_cover
from game.rules.leaving import exit_goals
from game.rules.measuring import gap_to

_COORDINATES = re.compile(r"[\[(]?(\d+(?:\.\d+)?) ?, ?(\d+(?:\.\d+)?)[\])]?")

# In inches.
_OCCUPIED = 1.0  # A friend this near to a place stands on it.
_OCCUPIED_LEEWAY = 3.0  # How much further away a unit may then stop.
_CROWDING = 12.0  # How much further a unit will walk to avoid sharing an objective.
_COVER_SEARCH = 12.0  # How far from a point cover is looked for.
_ELBOW_ROOM = 1.5  # Round a spot of cover: it should be free of friends, and also be cover.
_AT_EDGE, _AT_COVER = 0.5, 0.75  # In place of `NEAR`.
_HOLDING_MARGIN = 0.5  # Inside the range from which a place is held.
_FINEST_PITCH = 0.8  # Between the spots that are searched for cover.

_OWN_SHARE = 0.6  # An objective up to this share of the way to the enemy is a side's own.
_ADVANCE_SHARE = 0.4  # Of the way to the centre, where a unit goes if there is no objective.
_RINGS = 8  # Of spots in a search for cover.
_SPOTS_TRIED, _SPOTS_COMPARED = 40, 6  # The nearest spots of cover, and of those the free ones.


PLACES: Grammar[Location | None] = Grammar("a place")


def as_point(words: str) -> Point | None:
    """
    >>> as_point("[22, 15.5]"), as_point("the barn")
    ((22.0, 15.5), None)
    """
    found = _COORDINATES.fullmatch(words)
    return (float(found[1]), float(found[2])) if found else None


def standard_place(words: str) -> Phrase[Location | None] | None:
    return PLACES.match(words.removeprefix("the "))


def is_nearest_enemy(words: str) -> bool:
    return (phrase := standard_place(words)) is not None and phrase.function is _nearest_enemy


def locate(ctx: Context, words: str) -> Location | None:
    """None if there is no such place now. A name from a file wins over a standard one."""
    name = as_name(words)
    for each in ctx.landmarks:
        if as_name(each.name) == name:
            return Location(each.at)
    if point := as_point(words):
        return Location(point)
    if phrase := standard_place(words):
        return phrase(ctx)
    others = (each for each in ctx.named(words) if each.on_table and each.id != ctx.unit.id)
    return _nearest(ctx, [each.centre for each in others]) or fixture(ctx.state, words)


def fixed_place(state: State, words: str) -> Location | None:
    """A place that is the same for every unit, wherever any stands."""
    for each in (*state.mission.places, *state.mission.objectives):
        if is_same_name(each.name, words):
            return Location(each.at)
    if point := as_point(words):
        return Location(point)
    is_other = standard_place(words) or any(is_named(state, each, words) for each in state.units)
    return None if is_other else fixture(state, words)


def fixture(state: State, words: str) -> Location | None:
    """A task or a piece of terrain, by its name. A piece that is gone still marks its place."""
    for task in state.mission.tasks:
        if is_same_name(task.name, words):
            return Location(task.at, TASK_RANGE)
    return piece_location(state.board, words)


@lru_cache(maxsize=256)
def piece_location(board: Board, words: str) -> Location | None:
    if not (indexes := pieces_named(board, words)):
        return None
    shape = shapely.union_all([shape_of(board.terrain[each]) for each in indexes])
    return Location(middle_point(shape), shape=shape)


def is_at(ctx: Context, place: Location) -> bool:
    """A unit that is as near as the ground and the crowd allow has arrived."""
    if not place.near:
        return False
    at, unit = reachable(ctx, place.at), ctx.unit
    is_taken = any(gap_to(each, at) < _OCCUPIED for each in ctx.friends)
    reach, geodesic = place.near + _OCCUPIED_LEEWAY * is_taken, ctx.state.table.geodesic
    return any(geodesic.is_within(at, centre, reach + radius) for centre, radius in unit.circles)


def reachable(ctx: Context, at: Point) -> Point:
    unit = ctx.unit
    table = ctx.state.table.for_mover(unit.mobility)
    return table.router(unit.radius).regions.nearest(unit.models[0].at, at)


def _nearest(ctx: Context, points: Sequence[Point]) -> Location | None:
    return Location(min(points, key=partial(dist, ctx.unit.centre))) if points else None


def middle(ctx: Context) -> Point:
    return lerp((0, 0), ctx.state.board.size, 0.5)


def _objectives(ctx: Context) -> list[Point]:
    """The scenario's objectives, the places in the side's goals, and tasks that score."""
    mission = ctx.state.mission
    goals = mission.forces[ctx.unit.side].goals
    marked = (centroid(goal.zone) if goal.zone else goal.at for goal in goals)
    tasks = (each.at for each in scoring_tasks(ctx.state, *Side))
    return [*(each.at for each in mission.objectives), *filter(None, marked), *tasks]


@PLACES.form("nearest enemy", "enemy", needs=Needs.ENEMY_POSITION)
def _nearest_enemy(ctx: Context) -> Location | None:
    return Location(ctx.enemies[0].centre) if ctx.enemies else None


@PLACES.form("last sighting", "where an enemy was last seen", needs=Needs.SECRETS)
def _last_sighting(ctx: Context) -> Location | None:
    return _last_sighting_of(ctx, AN_ENEMY)


@PLACES.form("last sighting of UNIT", "where UNIT was last seen", needs=Needs.SECRETS)
def _last_sighting_of(ctx: Context, name: str) -> Location | None:
    """The nearest marker of such an enemy (F4)."""
    return _nearest(ctx, [each.centre for each in ctx.marked(name)])


@PLACES.form("nearest objective")
def _nearest_objective(ctx: Context) -> Location | None:
    return _nearest(ctx, _objectives(ctx))


@PLACES.form("its objective", needs=Needs.PAST_MOVES)
def _its_objective(ctx: Context) -> Location | None:
    """Assigned by where the units began, so that no unit changes objective on the way."""
    state, unit = ctx.state, ctx.unit
    force = state.mission.forces[unit.side]
    if task := own_task(ctx):
        return Location(task.at, TASK_RANGE)
    if must_leave(ctx):
        return _exit(ctx)
    home, away = centroid(force.zone), centroid(state.mission.forces[unit.side.other].zone)
    points = _objectives(ctx)
    if not points:
        return Location(lerp(ctx.start(unit), middle(ctx), _ADVANCE_SHARE))
    ours = [at for at in points if dist(at, home) <= _OWN_SHARE * (dist(at, home) + dist(at, away))]
    crowd = dict.fromkeys(ours or [min(points, key=partial(dist, home))], 0.0)
    starts = {each.id: ctx.start(each) for each in (*ctx.friends, unit)}
    while True:
        _, given, at = min((dist(starts[u], at) + crowd[at], u, at) for u in starts for at in crowd)
        if given == unit.id:
            return Location(at)
        crowd[at] += _CROWDING
        del starts[given]


@PLACES.form("exit")
def _exit(ctx: Context) -> Location | None:
    """The nearest edge by which the unit scores."""
    unit, size = ctx.unit, ctx.state.board.size
    edges = (goal.edge for goal in exit_goals(ctx.state, unit))
    place = _nearest(ctx, [edge.nearest(unit.centre, size) for edge in edges if edge])
    return place and place._replace(near=0)


@PLACES.form("start", needs=Needs.PAST_MOVES)
def _start(ctx: Context) -> Location:
    return Location(ctx.start(ctx.unit))


@PLACES.form("centre", "center")
def _centre(ctx: Context) -> Location:
    return Location(middle(ctx))


def _edge(ctx: Context, edge: Edge) -> Location:
    size = ctx.state.board.size
    return Location(
        edge.nearest(ctx.unit.centre, size), _AT_EDGE, shapely.LineString(edge.ends(size))
    )


for _each in Edge:
    PLACES.form(f"{_each} edge")(partial(_edge, edge=_each))


@PLACES.form("own edge")
def _own_edge(ctx: Context) -> Location:
    return _edge(ctx, ctx.state.mission.forces[ctx.unit.side].edge)


@PLACES.form("enemy edge")
def _enemy_edge(ctx: Context) -> Location:
    return _edge(ctx, ctx.state.mission.forces[ctx.unit.side.other].edge)


@PLACES.form("nearest cover")
def _nearest_cover(ctx: Context) -> Location | None:
    x, y = ctx.unit.centre
    spots = _cover_spots(ctx, (round(x), round(y)), _COVER_SEARCH)
    return _best_cover(ctx, spots, ctx.unit.centre)


@PLACES.form("cover at PLACE")
def _cover_at(ctx: Context, words: str) -> Location | None:
    """Cover near enough to hold the place, or else the place itself."""
    if not (place := locate(ctx, words)) or not place.near:
        return place
    reach, geodesic = ctx.state.rules.objective_range - _HOLDING_MARGIN, ctx.state.table.geodesic
    near = _cover_spots(ctx, place.at, reach)
    spots = [at for at in near if not geodesic.crosses_wall(place.at, at)]
    return _best_cover(ctx, spots, place.at) or place


@PLACES.form("cover overlooking PLACE", needs=Needs.PAST_MOVES)
def _cover_overlooking(ctx: Context, words: str) -> Location | None:
    """Cover with a view of the place, on the unit's side of it; or else open ground there."""
    if not (place := locate(ctx, words)) or not place.near:
        return place
    start, radius = ctx.start(ctx.unit), ctx.unit.radius
    standoff = min(dist(place.at, start), _COVER_SEARCH / 2)
    short = shifted(place.at, heading(place.at, start), standoff)
    bases = [Base(at, radius) for at in _cover_spots(ctx, place.at, _COVER_SEARCH)]
    sight = ctx.state.table.sight
    seen = sight.centre_lines([Base(place.at, radius)], bases).tolist()[0] if bases else []
    spots = [base.centre for base, sees in zip(bases, seen, strict=True) if sees]
    return _best_cover(ctx, spots, short) or Location(short)


def _cover_spots(ctx: Context, at: Point, within: float) -> list[Point]:
    radius = ctx.unit.radius
    spots = _standing_room(
        ctx.state.table.unmarked.for_mover(ctx.unit.mobility), at, within, radius
    )
    return [spot for spot in spots if has_cover(ctx.state, Base(spot, radius))]


@table_cache(maxsize=256)
def _standing_room(table: Table, at: Point, within: float, radius: float) -> tuple[Point, ...]:
    spots = spiral(at, within, max(within / _RINGS, _FINEST_PITCH))
    ground = table.ground
    return tuple(s for s in spots if ground.can_stand(Base(s, radius)) and not ground.roof_level(s))


def _best_cover(ctx: Context, spots: list[Point], wanted: Point) -> Location | None:
    """Of the free spots nearest to a point, the one with the most cover round it."""
    friends, radius = ctx.friends, ctx.unit.radius
    by_distance = sorted(spots, key=partial(dist, wanted))[:_SPOTS_TRIED]
    free = [at for at in by_distance if all(gap_to(each, at) > _ELBOW_ROOM for each in friends)]

    def depth(at: Point) -> int:
        round_it = (shifted(at, way, _ELBOW_ROOM) for way in ((1, 0), (0, 1), (-1, 0), (0, -1)))
        return sum(has_cover(ctx.state, Base(each, radius)) for each in round_it)

    return Location(max(free[:_SPOTS_COMPARED], key=depth), _AT_COVER) if free else None
