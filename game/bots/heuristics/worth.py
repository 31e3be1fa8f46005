"""What victory points and wounds are worth to a bot, in points of unit cost."""

from game.bots.missions.goals import points_in_play
from game.bots.missions.stakes import is_decided_by_goals, stake
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit

_POINT_SHARE = 0.07  # A victory point is worth this share of a side's force.
_MISSION_SHARE = 1.3  # And all the points of a mission are worth this share.


def point_worth(state: State, side: Side) -> float:
    return _POINT_SHARE * float(sum(unit.full_value for unit in state.units if unit.side is side))


def goal_point_worth(state: State, side: Side) -> float:
    """A mission is worth as much whether its goals are of 1 point or of 100."""
    scale = (
        _MISSION_SHARE / _POINT_SHARE / points_in_play(state) if is_decided_by_goals(state) else 1
    )
    return scale * point_worth(state, side)


def importance(state: State, unit: Unit) -> float:
    """How many times its cost a unit is worth, given the points that ride on it."""
    if not (points := stake(state, unit)):
        return 1.0
    return float(1 + points * goal_point_worth(state, unit.side) / (unit.full_value or 1))


def wound_cost(unit: Unit) -> float:
    """In a mixed unit, the mean over the wounds that it has left."""
    if unit.members:
        return unit.value / (unit.wounds or 1)
    return unit.profile.cost / unit.profile.wounds


def wound_worth(state: State, unit: Unit) -> float:
    return wound_cost(unit) * importance(state, unit)


def unit_worth(state: State, unit: Unit) -> float:
    return wound_worth(state, unit) * unit.wounds
