"""What a bot is playing for: the worth of points and units, and where each unit should go."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import chain
from math import dist, inf
from typing import Any, NamedTuple

from game.engine.mission import Aim
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.manoeuvre import spiral
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import SLACK, Base, Path, Point, centroid, heading, shifted
from game.geometry.table import Table

_POINT_SHARE = 0.07  # A victory point is worth this share of a side's force.
CROWDING = 11.0  # Inches that a unit will walk to avoid sharing an objective.
_NO_WAY = 40.0  # The inches that it adds to a walk if there seems to be none.


class Errand(NamedTuple):
    name: str
    at: Point
    reach: float
    """How near is near enough."""


def point_worth(state: State[Any], side: Side) -> float:
    return _POINT_SHARE * float(sum(unit.full_value for unit in state.units if unit.side is side))


def importance(state: State[Any], unit: Unit) -> float:
    """How many times its cost a unit is worth, for the goals that name it."""
    goals = (goal for side in Side for goal in state.mission.forces[side].goals)
    points = sum(goal.points for goal in goals if goal.unit == unit.id)
    return float(1 + points * point_worth(state, unit.side) / (unit.full_value or 1))


def wound_worth(state: State[Any], unit: Unit) -> float:
    return unit.profile.cost / unit.profile.wounds * importance(state, unit)


def middle_of(unit: Unit) -> Point:
    """Where its most central model stands. A squad's centroid may be beyond a wall."""
    return min((model.at for model in unit.models), key=partial(dist, unit.centre))


def scoring_places(state: State[Any], side: Side) -> list[Errand]:
    reach, goals = state.rules.objective_range, state.mission.forces[side].goals
    places = [Errand(each.name, each.at, reach) for each in state.mission.objectives]
    places += [Errand("its goal", goal.at, reach) for goal in goals if goal.at]
    return places + [Errand("its goal", centroid(goal.zone), 1) for goal in goals if goal.zone]


def walk(table: Table, start: Point, place: Point) -> float:
    """Roughly how far it is to a fixed place: straight, unless a wall is in the way."""
    return dist(start, place) + _detour(table, start, place)


def has_arrived(table: Table, bases: Iterable[Base], errand: Errand) -> bool:
    reaches = table.geodesic.is_within
    return any(reaches(errand.at, centre, errand.reach + radius) for centre, radius in bases)


def to_go(table: Table, unit: Unit, place: Point, reach: float) -> float:
    """The inches that a unit must walk to be within reach of a fixed place; 0 or less if it is."""
    nearest = min(unit.bases, key=lambda base: dist(base.centre, place))
    straight = dist(nearest.centre, place) - unit.radius - reach
    if straight <= 0 and has_arrived(table, unit.bases, Errand("", place, reach)):
        return straight
    return max(straight + _detour(table, nearest.centre, place), SLACK)


@lru_cache(maxsize=4096)
def _detour(table: Table, start: Point, place: Point) -> float:
    ground = table.ground
    if not table.geodesic.crosses_wall(start, place) or any(map(ground.roof_level, (start, place))):
        return 0.0
    inches = walking_distances(table).between(start, place) - dist(start, place)
    return inches if inches < inf else _NO_WAY


def errands(state: State[Any], side: Side) -> dict[str, Errand]:
    """Share the objectives and goals out among a side's units, the nearest first."""
    places, goals = scoring_places(state, side), state.mission.forces[side].goals
    enemies, measure = state.on_table(side.other), partial(walk, state.table) if places else dist
    places = places or [Errand(each.name, each.centre, 12) for each in enemies]
    places = places or [Errand("the enemy", centroid(state.mission.forces[side.other].zone), 12)]

    given, units = {}, []
    for unit in state.on_table(side):
        exits = [g.edge for g in goals if g.aim is Aim.LEAVE and g.edge and g.unit in ("", unit.id)]
        if exits:
            given[unit.id] = Errand("the edge", exits[0].nearest(unit.centre, state.board.size), 0)
        else:
            units.append(unit)
    crowd = dict.fromkeys(places, 0.0)
    far = {(u.id, place): measure(middle_of(u), place.at) for u in units for place in places}
    while units:
        pairs = ((unit, place) for unit in units for place in places)
        unit, place = min(pairs, key=lambda pair: far[pair[0].id, pair[1]] + crowd[pair[1]])
        given[unit.id] = place
        crowd[place] += CROWDING
        units.remove(unit)
    return given


@lru_cache(maxsize=256)
def way_to(table: Table, start: Base, errand: Errand) -> Path:
    goal, router = errand.at, table.router(start.radius)
    if not table.ground.can_stand(Base(goal, start.radius)):
        goal = _beside(table, start, errand)
    return router.route(start.centre, goal) or (start.centre, goal)


def _beside(table: Table, start: Base, errand: Errand) -> Point:
    """A place to stand within reach of an errand: on the near side, or else on any."""
    at, reach = errand.at, max(errand.reach, 1)
    near_side = shifted(at, heading(at, start.centre), reach)
    places = (
        each
        for each in chain([near_side], spiral(at, reach, reach / 3))
        if table.ground.can_stand(Base(each, start.radius))
        and not table.geodesic.crosses_wall(at, each)
    )
    return next(places, near_side)
