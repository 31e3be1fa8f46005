"""Whether a unit that has yet to deploy can get to its goal or its task in time."""

from math import inf

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.mission import TASK_RANGE, Aim, Goal, Task
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.walking_distance import walking_distances
from game.rules.zones import zone_of

_EXIT_RANGE = 2.0  # No unit leaves from further away than this.


def destination(state: State, goal: Goal) -> BaseGeometry | None:
    """Where a unit must get to, for a goal to leave or to reach."""
    if goal.aim is Aim.LEAVE and goal.edge:
        return shapely.Polygon(goal.edge.band(_EXIT_RANGE, state.board.size))
    return shapely.Polygon(goal.zone) if goal.aim is Aim.REACH else None


def reach_of(task: Task) -> BaseGeometry:
    """Where a unit must get to, to do it."""
    return shapely.Point(task.at).buffer(TASK_RANGE)


def share_of_time(ruleset: Ruleset, state: State, unit: Unit, area: BaseGeometry) -> float:
    """How much of its time on the table it needs to get there. Over 1, it will be too late."""
    turns = max(state.rules.turns - max(unit.arrives, 1), 0) + 1
    inches = ruleset.travel_range(state, unit, turns)
    if inches == inf:  # Its game does not say.
        return 0
    return _distance(ruleset, state, unit, area) / inches if inches else inf


def _distance(ruleset: Ruleset, state: State, unit: Unit, area: BaseGeometry) -> float:
    """From the nearest point of its zone, by the way that it would have to take."""
    zone = shapely.Polygon(zone_of(state, unit))
    if ruleset.setting != "ground" or ruleset.jump_range(state, unit):
        return float(zone.distance(area))
    walks = walking_distances(state.table.for_mover(unit.mobility), unit.radius)
    from_zone = walks.from_nodes(dict.fromkeys(walks.nodes_in(zone).tolist(), 0.0))
    return float(from_zone[walks.nodes_in(area.buffer(unit.radius))].min(initial=inf))
