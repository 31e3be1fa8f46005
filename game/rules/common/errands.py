"""What a bot is playing for: the worth of points and units, and where each unit should go."""

from functools import lru_cache
from math import dist
from typing import Any, NamedTuple

from game.engine.mission import Aim
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Path, Point, centroid, heading, shifted
from game.geometry.table import Table

_POINT_SHARE = 0.07  # A victory point is worth this share of a side's force.
CROWDING = 11.0  # Inches that a unit will walk to avoid sharing an objective.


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


def scoring_places(state: State[Any], side: Side) -> list[Errand]:
    reach, goals = state.rules.objective_range, state.mission.forces[side].goals
    places = [Errand(each.name, each.at, reach) for each in state.mission.objectives]
    places += [Errand("its goal", goal.at, reach) for goal in goals if goal.at]
    return places + [Errand("its goal", centroid(goal.zone), 1) for goal in goals if goal.zone]


def errands(state: State[Any], side: Side) -> dict[str, Errand]:
    """Share the objectives and goals out among a side's units, the nearest first."""
    places, goals = scoring_places(state, side), state.mission.forces[side].goals
    enemies = state.on_table(side.other)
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
    while units:
        pairs = ((unit, place) for unit in units for place in places)
        unit, place = min(pairs, key=lambda pair: dist(pair[0].centre, pair[1].at) + crowd[pair[1]])
        given[unit.id] = place
        crowd[place] += CROWDING
        units.remove(unit)
    return given


@lru_cache(maxsize=256)
def way_to(table: Table, start: Base, errand: Errand) -> Path:
    goal = errand.at
    limit = 1.5 * dist(start.centre, goal) + 8
    if not table.ground.can_stand(Base(goal, start.radius)):
        goal = shifted(goal, heading(goal, start.centre), max(errand.reach, 1))
    return table.router(start.radius).route(start.centre, goal, limit=limit) or (start.centre, goal)
