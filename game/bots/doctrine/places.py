"""Where a doctrine's places and routes are. The standard ones exist in every scenario."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from math import atan2, dist
from typing import NamedTuple

from game.bots.doctrine.context import Case
from game.bots.doctrine.grammar import Grammar, plain
from game.bots.doctrine.memory import passes
from game.bots.heuristics.destinations import has_cover
from game.bots.heuristics.goals import Errand, has_arrived
from game.engine.mission import Aim
from game.engine.units import Unit
from game.geometry.board import Edge
from game.geometry.movement.manoeuvre import spiral
from game.geometry.plane import Base, Point, centroid, heading, lerp, shifted
from game.geometry.table import Table
from game.rules.shooting import gap_to

NEAR = 1.5
"""Inches from a place within which a unit is at it."""
OBJECTIVES = "objectives"
"""The one standard route."""
COORDINATES = re.compile(r"[\[(]?(\d+(?:\.\d+)?) ?, ?(\d+(?:\.\d+)?)[\])]?")

_TAKEN = 3.0  # Inches more that will do, where another unit stands on the place.
_WAYPOINT = 3.0
_CROWDING = 12.0  # Inches that a unit will walk to avoid sharing an objective.
_OVERLOOK = 12.0
_NO_MANS_LAND = 0.6  # An objective up to this share of the way to the enemy is a side's own.


class Place(NamedTuple):
    at: Point
    near: float = NEAR
    """With 0 it is a way off the table, at which no unit ever stands."""


PLACES: Grammar[Place | None] = Grammar("a place")


def locate(case: Case, words: str) -> Place | None:
    """None if there is no such place just now. A name that was given wins over a standard one."""
    name = plain(words)
    for each in (*case.doctrine.places, *case.playbook.places):
        if plain(each.name) == name:
            return Place(each.at)
    for objective in case.state.mission.objectives:
        if plain(objective.name) == name:
            return Place(objective.at)
    if point := COORDINATES.fullmatch(words):
        return Place((float(point[1]), float(point[2])))
    if phrase := PLACES.match(words.removeprefix("the ")):
        return phrase(case)
    others = (each for each in case.named(words) if each.on_table and each.id != case.unit.id)
    return _nearest(case, [each.centre for each in others])


def is_at(case: Case, place: Place) -> bool:
    """A unit that is as near as the ground and the crowd allow has arrived."""
    if not place.near:
        return False
    at, unit = _reachable(case, place.at), case.unit
    is_taken = any(gap_to(each, at) < 1 for each in _friends(case))
    return has_arrived(case.state.table, unit.bases, Errand("", at, place.near + _TAKEN * is_taken))


def next_waypoint(case: Case, words: str, loops: bool) -> Point | None:
    """The first point of a route that the unit has yet to pass, in order."""
    points = [_reachable(case, point) for point in _route(case, words)]
    unit, passed = case.unit, 0
    if not points:
        return None
    passed += dist(case.past.start(unit), points[0]) <= _WAYPOINT
    for move in case.past.moves(unit):
        for _ in points[1:]:
            passed += passes(move, unit, points[passed % len(points)], _WAYPOINT)
    return points[passed % len(points)] if loops or passed < len(points) else None


def _route(case: Case, words: str) -> Sequence[Point]:
    state = case.state
    for each in (*case.doctrine.routes, *case.playbook.routes):
        if plain(each.name) == plain(words):
            return each.points
    if plain(words) != OBJECTIVES:
        return ()
    points = [each.at for each in state.mission.objectives]
    if len(points) < 2:
        (width, height), (x, y) = state.board.size, points[0] if points else _middle(case)
        ring = ((x - width / 5, y), (x, y - height / 4), (x + width / 5, y), (x, y + height / 4))
        points = [(min(max(a, 2), width - 2), min(max(b, 2), height - 2)) for a, b in ring]
    x, y = centroid(points)
    points.sort(key=lambda point: atan2(point[1] - y, point[0] - x))
    first = points.index(min(points, key=partial(dist, case.past.start(case.unit))))
    return points[first:] + points[:first]


def _friends(case: Case) -> list[Unit]:
    return [each for each in case.state.on_table(case.unit.side) if each.id != case.unit.id]


def _reachable(case: Case, at: Point) -> Point:
    unit = case.unit
    return case.state.table.router(unit.radius).regions.nearest(unit.models[0].at, at)


def _nearest(case: Case, points: Sequence[Point]) -> Place | None:
    return Place(min(points, key=partial(dist, case.unit.centre))) if points else None


def _middle(case: Case) -> Point:
    return lerp((0, 0), case.state.board.size, 0.5)


def _objectives(case: Case) -> list[Point]:
    """With the places of the side's goals."""
    mission = case.state.mission
    goals = mission.forces[case.unit.side].goals
    marked = (centroid(goal.zone) if goal.zone else goal.at for goal in goals)
    return [*(each.at for each in mission.objectives), *filter(None, marked)]


@PLACES.form("nearest enemy", "enemy")
def _nearest_enemy(case: Case) -> Place | None:
    return Place(case.enemies[0].centre) if case.enemies else None


@PLACES.form("nearest objective")
def _nearest_objective(case: Case) -> Place | None:
    return _nearest(case, _objectives(case))


@PLACES.form("its objective")
def _its_objective(case: Case) -> Place | None:
    """Shared out by where the units began, so that none changes its mind on the way."""
    state, unit = case.state, case.unit
    force = state.mission.forces[unit.side]
    if any(goal.aim is Aim.LEAVE and goal.unit == unit.id for goal in force.goals):
        return _exit(case)
    home, away = centroid(force.zone), centroid(state.mission.forces[unit.side.other].zone)
    points = _objectives(case)
    if not points:
        return Place(lerp(case.past.start(unit), _middle(case), 0.4))
    ours = [
        at for at in points if dist(at, home) <= _NO_MANS_LAND * (dist(at, home) + dist(at, away))
    ]
    crowd = dict.fromkeys(ours or [min(points, key=partial(dist, home))], 0.0)
    starts = {each.id: case.past.start(each) for each in (*_friends(case), unit)}
    while True:
        _, given, at = min((dist(starts[u], at) + crowd[at], u, at) for u in starts for at in crowd)
        if given == unit.id:
            return Place(at)
        crowd[at] += _CROWDING
        del starts[given]


@PLACES.form("exit")
def _exit(case: Case) -> Place | None:
    """The nearest edge by which the unit scores."""
    unit, size = case.unit, case.state.board.size
    goals = case.state.mission.forces[unit.side].goals
    edges = (g.edge for g in goals if g.aim is Aim.LEAVE and g.unit in ("", unit.id))
    place = _nearest(case, [edge.nearest(unit.centre, size) for edge in edges if edge])
    return place and place._replace(near=0)


@PLACES.form("start")
def _start(case: Case) -> Place:
    return Place(case.past.start(case.unit))


@PLACES.form("centre", "center")
def _centre(case: Case) -> Place:
    return Place(_middle(case))


def _edge(case: Case, edge: Edge) -> Place:
    return Place(edge.nearest(case.unit.centre, case.state.board.size), 0.5)


for _each in Edge:
    PLACES.form(f"{_each} edge")(partial(_edge, edge=_each))


@PLACES.form("own edge")
def own_edge(case: Case) -> Place:
    return _edge(case, case.state.mission.forces[case.unit.side].edge)


@PLACES.form("enemy edge")
def _enemy_edge(case: Case) -> Place:
    return _edge(case, case.state.mission.forces[case.unit.side.other].edge)


@PLACES.form("nearest cover")
def nearest_cover(case: Case) -> Place | None:
    x, y = case.unit.centre
    spots = _shelters(case, (round(x), round(y)), _OVERLOOK)
    return _best(case, spots, case.unit.centre)


@PLACES.form("cover at PLACE")
def _cover_at(case: Case, words: str) -> Place | None:
    """Near enough to hold it; or the place itself, if there is none."""
    if not (place := locate(case, words)) or not place.near:
        return place
    reach, geodesic = case.state.rules.objective_range - 0.5, case.state.table.geodesic
    spots = [
        at for at in _shelters(case, place.at, reach) if not geodesic.crosses_wall(place.at, at)
    ]
    return _best(case, spots, place.at) or place


@PLACES.form("cover overlooking PLACE")
def _cover_overlooking(case: Case, words: str) -> Place | None:
    """With a view of it, on the side from which the unit came; or open ground there."""
    if not (place := locate(case, words)) or not place.near:
        return place
    start, radius = case.past.start(case.unit), case.unit.radius
    short = shifted(place.at, heading(place.at, start), min(dist(place.at, start), _OVERLOOK / 2))
    bases = [Base(at, radius) for at in _shelters(case, place.at, _OVERLOOK)]
    sight = case.state.table.sight
    seen = sight.centre_lines([Base(place.at, radius)], bases).tolist()[0] if bases else []
    spots = [base.centre for base, sees in zip(bases, seen, strict=True) if sees]
    return _best(case, spots, short) or Place(short)


def _shelters(case: Case, at: Point, within: float) -> list[Point]:
    radius = case.unit.radius
    spots = _standing_room(case.state.table, at, within, radius)
    return [spot for spot in spots if has_cover(case.state, Base(spot, radius))]


@lru_cache(maxsize=256)
def _standing_room(table: Table, at: Point, within: float, radius: float) -> tuple[Point, ...]:
    spots = spiral(at, within, max(within / 8, 0.8))
    ground = table.ground
    return tuple(s for s in spots if ground.can_stand(Base(s, radius)) and not ground.roof_level(s))


def _best(case: Case, spots: list[Point], wanted: Point) -> Place | None:
    """Of the free spots nearest to a point, the one with the most cover round it."""
    friends, radius = _friends(case), case.unit.radius
    by_distance = sorted(spots, key=partial(dist, wanted))
    free = [at for at in by_distance[:40] if all(gap_to(each, at) > 1.5 for each in friends)]

    def depth(at: Point) -> int:
        round_it = (shifted(at, way) for way in ((1.5, 0), (0, 1.5), (-1.5, 0), (0, -1.5)))
        return sum(has_cover(case.state, Base(each, radius)) for each in round_it)

    return Place(max(free[:6], key=depth), 0.75) if free else None
