"""What rides on each unit, and how much risk a side should take."""

from game.bots.missions.goals import (
    OpenGoal,
    goal_points,
    goal_stake,
    has_mission,
    points_in_play,
)
from game.bots.missions.pace import turns_left
from game.bots.missions.tasks import lead_if_ended, wanted_tasks
from game.engine.identity_cache import identity_cache
from game.engine.mission import Aim, Goal
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit

_MINOR = 0.2  # Goals with less than this share of the points in play are a sideshow.
_BOLDEST, _WARIEST = 0.4, 1.5  # What danger counts for in the last turn.


def is_decided_by_goals(state: State) -> bool:
    """Whether a battle is a mission first, and not a fight for objectives with a bonus."""
    if not has_mission(state):
        return False
    if state.mission.tasks or not state.mission.objectives:
        return True
    return goal_points(state) >= _MINOR * points_in_play(state)


def stake(state: State, unit: Unit) -> float:
    """The points that swing to the enemy if a unit is destroyed."""
    return _stakes(state).get(unit.id, 0.0) if has_mission(state) else 0.0


@identity_cache
def _stakes(state: State) -> dict[str, float]:
    stakes = {unit.id: goal_stake(state, unit) for unit in state.units if unit.models}
    for side in Side:
        for each in wanted_tasks(state, side):
            share = OpenGoal(Goal(Aim.TASK, each.points), side, each.workers, 1).share
            for unit in each.workers:
                stakes[unit.id] += share
    return stakes


@identity_cache
def caution(state: State, side: Side) -> float:
    """What danger counts for. As time runs out, it is less if behind and more if ahead."""
    if not is_decided_by_goals(state):
        return 1.0
    lead = lead_if_ended(state, side)
    elapsed = 1 - (turns_left(state) - 1) / state.rules.turns
    most = _WARIEST if lead > 0 else _BOLDEST if lead < 0 else 1
    return 1 + (most - 1) * elapsed**2
