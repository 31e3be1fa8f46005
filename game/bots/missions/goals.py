"""What can still score for a side: its goals, and the events that are as good as goals (M5)."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from game.bots.missions.scoring_events import (
    Condition,
    lead_from,
    scoring_conditions,
    scoring_events,
)
from game.engine.identity_cache import identity_cache
from game.engine.mission import Aim, Goal, Mission
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.rules.goals import times_scored, units_of

_IN_PLAY = (Whereabouts.ON_TABLE, Whereabouts.WAITING, Whereabouts.UNKNOWN)
_USUAL_CHANCE = 0.6  # That one unit of a group meets its goal.


class OpenGoal(NamedTuple):
    goal: Goal
    side: Side
    units: tuple[Unit, ...]
    """Those in play that could yet meet it. For a goal to destroy, they are enemies."""
    needed: int
    """How many more of them must. With 0, each of them scores."""
    reach: float = 0.0
    """Inches from `goal.at` within which a base meets it."""
    is_event: bool = False
    """If so, a place scores as soon as it is reached, and a task whoever does it."""

    def chance(self, chances: Sequence[float]) -> float:
        """How often it is likely to score, given each unit's chance of meeting it."""
        return at_least(self.needed, chances) if self.needed else sum(chances)

    def expected(self, chances: Sequence[float]) -> float:
        return self.goal.points * self.chance(chances)

    @property
    def share(self) -> float:
        """The points that turn on any one of its units. A spare unit makes each count for less."""
        others = [_USUAL_CHANCE] * (len(self.units) - 1)
        if self.needed == len(self.units):
            return self.goal.points
        return self.expected([1, *others]) - self.expected([0, *others])

    def is_about(self, unit: Unit) -> bool:
        return any(each.id == unit.id for each in self.units)


def at_least(needed: int, chances: Iterable[float]) -> float:
    """
    >>> at_least(2, [0.5, 0.5, 0.5]), at_least(1, []), at_least(0, [])
    (0.5, 0.0, 1.0)
    """
    exactly = [1.0] + [0.0] * needed  # The last is for that many or more.
    for chance in chances:
        for count in reversed(range(needed)):
            exactly[count + 1] += exactly[count] * chance
            exactly[count] *= 1 - chance
    return exactly[needed]


def has_mission(state: State) -> bool:
    """Whether there is more to a battle than holding objectives and counting the fallen."""
    mission = state.mission
    return _has_goals(mission) or bool(mission.events and scoring_events(state))


@identity_cache
def _has_goals(mission: Mission) -> bool:
    goals = (goal for side in Side for goal in mission.forces[side].goals)
    return bool(mission.tasks) or not all(map(is_body_count, goals))


def is_body_count(goal: Goal) -> bool:
    return goal.aim in (Aim.DESTROY, Aim.SURVIVE) and not goal.unit


@identity_cache
def open_goals(state: State, side: Side) -> tuple[OpenGoal, ...]:
    """Those whose points are not yet all in the score, and can still be had."""
    found = [_of_goal(state, side, each) for each in state.mission.forces[side].goals]
    found += [_of_condition(side, each) for each in scoring_conditions(state, side)]
    return tuple(each for each in found if each and len(each.units) >= max(each.needed, 1))


def _of_goal(state: State, side: Side, goal: Goal) -> OpenGoal | None:
    units, is_scored = units_of(state, side, goal), times_scored(state, side, goal)
    in_play = tuple(each for each in units if each.whereabouts in _IN_PLAY)
    if goal.aim is Aim.TASK:
        return None if state.progress.done_by(goal.task) else OpenGoal(goal, side, in_play, 1)
    if goal.aim in (Aim.HOLD, Aim.REACH):
        needed = goal.count if goal.aim is Aim.REACH and goal.count else 1
        return OpenGoal(goal, side, in_play, needed, state.rules.objective_range)
    if not goal.count:
        return OpenGoal(goal, side, in_play, 0)
    done = Whereabouts.DESTROYED if goal.aim is Aim.DESTROY else Whereabouts.LEFT
    needed = goal.count - sum(each.whereabouts is done for each in units)
    return None if is_scored or needed <= 0 else OpenGoal(goal, side, in_play, needed)


def _of_condition(side: Side, condition: Condition) -> OpenGoal:
    goal, units, reach = condition
    in_play = tuple(each for each in units if each.whereabouts in _IN_PLAY)
    done = {Aim.DESTROY: Whereabouts.DESTROYED, Aim.LEAVE: Whereabouts.LEFT}.get(goal.aim)
    needed = goal.count and max(goal.count - sum(each.whereabouts is done for each in units), 1)
    return OpenGoal(goal, side, in_play, needed, reach, is_event=True)


def goal_stake(state: State, unit: Unit) -> float:
    """The points that goals swing to the enemy if a unit is destroyed."""
    own = (e for e in open_goals(state, unit.side) if e.goal.aim not in (Aim.DESTROY, Aim.TASK))
    theirs = (e for e in open_goals(state, unit.side.other) if e.goal.aim is Aim.DESTROY)
    return sum(each.share for each in (*own, *theirs) if each.is_about(unit))


@identity_cache
def goal_points(state: State) -> float:
    """The most that goals, tasks and events give either side, over the whole game."""

    def most(side: Side) -> float:
        goals = state.mission.forces[side].goals
        points = (abs(goal.points) * _most_times(state, side, goal) for goal in goals)
        events = (each.most(side) for each in scoring_events(state))
        tasks = (max(lead_from(state, side, each.do), 0) for each in state.mission.tasks)
        return float(sum(chain(points, events, tasks)))

    return max(map(most, Side))


def _most_times(state: State, side: Side, goal: Goal) -> int:
    is_each = goal.aim in (Aim.DESTROY, Aim.LEAVE, Aim.SURVIVE) and not goal.count
    return len(units_of(state, side, goal)) if is_each else 1


def points_in_play(state: State) -> float:
    """The size of a mission, by which a goal of 5 points is large in one and small in another."""
    return goal_points(state) + len(state.mission.objectives) * state.rules.turns or 1.0
