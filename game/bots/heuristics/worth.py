"""What victory points and wounds are worth to a bot, in points of unit cost."""

from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit

_POINT_SHARE = 0.07  # A victory point is worth this share of a side's force.


def point_worth(state: State, side: Side) -> float:
    return _POINT_SHARE * float(sum(unit.full_value for unit in state.units if unit.side is side))


def importance(state: State, unit: Unit) -> float:
    """How many times its cost a unit is worth, given the goals that name it."""
    goals = (goal for side in Side for goal in state.mission.forces[side].goals)
    points = sum(goal.points for goal in goals if goal.unit == unit.id)
    if not points:
        return 1.0
    return float(1 + points * point_worth(state, unit.side) / (unit.full_value or 1))


def wound_cost(unit: Unit) -> float:
    """In a mixed unit, the mean over the wounds that it has left."""
    if unit.members:
        return unit.value / (unit.wounds or 1)
    return unit.profile.cost / unit.profile.wounds


def wound_worth(state: State, unit: Unit) -> float:
    return wound_cost(unit) * importance(state, unit)
