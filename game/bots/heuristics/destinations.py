"""Where each ground unit should go, how far that is on foot, and by which route."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import chain
from math import dist, inf
from typing import NamedTuple

from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.manoeuvre import spiral
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import SLACK, Base, Path, Point, centroid, heading, shifted
from game.geometry.table import Table
from game.rules.objectives import exit_goals

CROWDING = 11.0  # Inches that a unit will walk to avoid sharing a destination.
_NO_ROUTE = 40.0  # Inches added to a walk that seems to have no route.
_FIGHTING_RANGE = 12  # How near a unit goes to the enemy when there is nothing to hold.


class Destination(NamedTuple):
    name: str
    at: Point
    reach: float
    """How near is near enough."""


def middle_of(unit: Unit) -> Point:
    """Where its most central model stands. A squad's centroid may be beyond a wall."""
    return min((model.at for model in unit.models), key=partial(dist, unit.centre))


def scoring_places(state: State, side: Side) -> list[Destination]:
    reach, goals = state.rules.objective_range, state.mission.forces[side].goals
    places = [Destination(each.name, each.at, reach) for each in state.mission.objectives]
    places += [Destination("its goal", goal.at, reach) for goal in goals if goal.at]
    return places + [Destination("its goal", centroid(goal.zone), 1) for goal in goals if goal.zone]


def assign_destinations(state: State, side: Side) -> dict[str, Destination]:
    """Share the objectives and goals out among a side's units, the nearest pair first."""
    places = scoring_places(state, side)
    measure = partial(walking_distance, state.table) if places else dist
    enemies, enemy_zone = state.on_table(side.other), state.mission.forces[side.other].zone
    places = places or [Destination(each.name, each.centre, _FIGHTING_RANGE) for each in enemies]
    places = places or [Destination("the enemy", centroid(enemy_zone), _FIGHTING_RANGE)]

    assigned, units = {}, []
    for unit in state.on_table(side):
        if edges := [goal.edge for goal in exit_goals(state, unit) if goal.edge]:
            way_out = edges[0].nearest(unit.centre, state.board.size)
            assigned[unit.id] = Destination("the edge", way_out, 0)
        else:
            units.append(unit)
    crowding = dict.fromkeys(places, 0.0)
    inches = {(u.id, place): measure(middle_of(u), place.at) for u in units for place in places}
    while units:
        pairs = ((unit, place) for unit in units for place in places)
        unit, place = min(pairs, key=lambda pair: inches[pair[0].id, pair[1]] + crowding[pair[1]])
        assigned[unit.id] = place
        crowding[place] += CROWDING
        units.remove(unit)
    return assigned


def has_arrived(table: Table, bases: Iterable[Base], destination: Destination) -> bool:
    _, at, reach = destination
    return any(table.geodesic.is_within(at, centre, reach + radius) for centre, radius in bases)


def walking_distance(table: Table, start: Point, place: Point) -> float:
    """An estimate, to a fixed place: the straight line, unless a wall is in the way."""
    return dist(start, place) + _detour(table, start, place)


def distance_to_go(table: Table, unit: Unit, place: Point, reach: float) -> float:
    """The inches that a unit must walk to be within reach of a fixed place; 0 or less if it is."""
    nearest = min(unit.bases, key=lambda base: dist(base.centre, place))
    straight = dist(nearest.centre, place) - unit.radius - reach
    if straight <= 0 and has_arrived(table, unit.bases, Destination("", place, reach)):
        return straight
    return max(straight + _detour(table, nearest.centre, place), SLACK)


@lru_cache(maxsize=4096)
def _detour(table: Table, start: Point, place: Point) -> float:
    ground = table.ground
    if not table.geodesic.crosses_wall(start, place) or any(map(ground.roof_level, (start, place))):
        return 0.0
    inches = walking_distances(table).between(start, place) - dist(start, place)
    return inches if inches < inf else _NO_ROUTE


@lru_cache(maxsize=256)
def route_to(table: Table, start: Base, destination: Destination) -> Path:
    end = destination.at
    if not table.ground.can_stand(Base(end, start.radius)):
        end = _beside(table, start, destination)
    return table.router(start.radius).route(start.centre, end) or (start.centre, end)


def _beside(table: Table, start: Base, destination: Destination) -> Point:
    """A place to stand within reach of a destination: on the near side, or else on any."""
    at, reach = destination.at, max(destination.reach, 1)
    near_side = shifted(at, heading(at, start.centre), reach)
    places = (
        each
        for each in chain([near_side], spiral(at, reach, reach / 3))
        if table.ground.can_stand(Base(each, start.radius))
        and not table.geodesic.crosses_wall(at, each)
    )
    return next(places, near_side)
