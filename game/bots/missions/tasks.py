"""Which tasks help a side, by how much, and whether it is time to finish them (M4)."""

from collections.abc import Iterator
from heapq import nsmallest
from math import dist, inf
from typing import NamedTuple

from game.bots.missions.goals import OpenGoal, goal_stake, open_goals, points_in_play
from game.bots.missions.journeys import Target, journey, start_of
from game.bots.missions.pace import turns_left
from game.bots.missions.scoring_events import lead_from
from game.bots.missions.terrain import (
    best_way,
    board_after,
    can_open_a_way,
    chance_by,
    is_caught,
    nearest,
    table_of,
    workers,
)
from game.engine.identity_cache import identity_cache
from game.engine.mission import Aim, Goal, Task
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.table import Table
from game.rules.conditions.context import IT, is_named
from game.rules.goals import points_pending
from game.rules.measuring import gap_to
from game.rules.missions.effects import (
    BringOn,
    Effect,
    EndGame,
    Hit,
    Reveal,
    Say,
    SetRule,
    effects_of,
)
from game.rules.missions.tasks import done_by, is_in_reach, may_do

# Shares of the points in play.
_NEGLIGIBLE = 0.03
_MEANT_FOR_IT = 0.1  # A task that only one side may do is taken to help it, if nothing shows how.
_WHOLE_FORCE = 0.8  # What as many units again as a side has would be worth to it.
_REVEALING = 0.05
_MOST_CHANGES = 4  # Each needs a table of its own, which bounds the work.
_HIT_TAKES = 0.4  # Wounds.
_OBJECTIVE_TURNS = 0.5  # The share of the turns left in which a side holds an objective.
_OVERRUN, _FAR_MORE = 12, 3  # With an enemy so near, a gain of so many times the harm is taken.


class WantedTask(NamedTuple):
    task: Task
    points: float
    workers: tuple[Unit, ...]
    purpose: str
    """What it is for, from a comma on; empty if its name says enough."""
    may_finish: bool
    """If not, it would cut off friends who have yet to pass."""
    is_urgent: bool
    """Others are waiting for it, or the enemy is racing to get past."""


class _Gain(NamedTuple):
    points: float
    purpose: str = ""
    is_urgent: bool = False


@identity_cache
def wanted_tasks(state: State, side: Side) -> tuple[WantedTask, ...]:
    """The most valuable first."""
    tasks = [each for each in state.mission.tasks if not done_by(state, each)]
    found = (_wanted(state, side, each) for each in tasks if workers(state, side, each))
    return tuple(sorted(filter(None, found), key=lambda each: -each.points))


def _wanted(state: State, side: Side, task: Task) -> WantedTask | None:
    size, units = points_in_play(state), workers(state, side, task)
    direct = list(_direct_gains(state, side, task))
    gains, harm = [*direct, *_openings(state, side).get(task, ())], 0.0
    if task in _nearest_changes(state, side):
        after = table_of(state, board_after(state, [task]))
        ours, theirs = (_change_in_access(state, e, task, after) for e in (side, side.other))
        harm = max(-ours, 0)
        gains.append(_Gain(-theirs, ", to cut the enemy's way", is_urgent=True))
    gains = [each for each in gains if abs(each.points) > _NEGLIGIBLE * size]
    if not gains and harm <= _NEGLIGIBLE * size and _may_help(state, task, direct):
        gains = [_hoped_for(state, side, task)]
    if (points := sum(each.points for each in gains)) <= 0:
        return None
    enemies = state.known_enemies(side)
    is_overrun = any(gap_to(each, task.at) <= _OVERRUN for each in enemies)
    worth_the_harm = 1 if turns_left(state) <= 1 else _FAR_MORE if is_overrun else inf
    may_finish = harm <= _NEGLIGIBLE * size or points > harm * worth_the_harm
    is_urgent = any(each.is_urgent and each.points > 0 for each in gains)
    return WantedTask(task, points, tuple(units), max(gains).purpose, may_finish, is_urgent)


@identity_cache
def _nearest_changes(state: State, side: Side) -> list[Task]:
    """The tasks that change terrain, and that the side could get to soonest."""

    def inches(task: Task) -> float:
        starts = (start_of(state, each) for each in workers(state, side, task))
        return min((dist(each, task.at) for each in starts), default=inf)

    tasks = (each for each in state.mission.tasks if not done_by(state, each))
    changing = (each for each in tasks if board_after(state, [each]) is not state.board)
    return nsmallest(_MOST_CHANGES, changing, inches)


def _may_help(state: State, task: Task, direct: list[_Gain]) -> bool:
    """Not if it does any harm, nor while its effects would change nothing: it is done only once."""
    if points := sum(each.points for each in direct):
        return points > 0
    effects = [each for each in effects_of(state, task.do) if not isinstance(each, Say)]
    sets_a_rule = any(isinstance(each, SetRule) for each in effects)
    return not effects or sets_a_rule or board_after(state, [task]) != state.board


def _hoped_for(state: State, side: Side, task: Task) -> _Gain:
    """An event that no side is told of may be waiting for a task (M1)."""
    size = points_in_play(state)
    for goal in _assignments(state, side):
        target = Target.of_goal(goal)
        if not any(best_way(state, each, target).route for each in _goers(state, goal)):
            return _Gain(goal.goal.points / 2, ", in the hope that it opens a way", is_urgent=True)
    is_its_own = not any(workers(state, side.other, task))
    return _Gain(_MEANT_FOR_IT * size * bool(task.units and is_its_own))


def _direct_gains(state: State, side: Side, task: Task) -> Iterator[_Gain]:
    """All but what it does to the terrain."""
    effects, scored = effects_of(state, task.do), task_points(state, side, task)
    yield _Gain(scored, is_urgent=any(each.is_event for each in _goals_of(state, side, task)))
    if workers(state, side.other, task):  # A task is done only once, so the enemy then cannot.
        denied = sum(e.goal.points for e in _goals_of(state, side.other, task) if not e.is_event)
        yield _Gain(denied, ", before the enemy can", is_urgent=True)
    yield from (_gain_by(state, side, each) for each in effects)
    if EndGame() in effects or any(each.goal.ends_game for each in _goals_of(state, side, task)):
        is_ahead = lead_if_ended(state, side) + scored > 0
        whole = points_in_play(state)
        yield _Gain(whole, ", to end the game ahead", True) if is_ahead else _Gain(-inf)


def task_points(state: State, side: Side, task: Task) -> float:
    """What a side's lead gains at once when it does a task."""
    ours = sum(each.goal.points for each in _goals_of(state, side, task))
    theirs = sum(each.goal.points for each in _goals_of(state, side.other, task) if each.is_event)
    return ours - theirs + lead_from(state, side, task.do)


def _goals_of(state: State, side: Side, task: Task) -> list[OpenGoal]:
    return [each for each in open_goals(state, side) if each.goal.task == task.name]


def lead_if_ended(state: State, side: Side) -> float:
    def total(each: Side) -> float:
        goals = state.mission.forces[each].goals
        return state.score[each] + sum(points_pending(state, each, goal) for goal in goals)

    return total(side) - total(side.other)


def _gain_by(state: State, side: Side, effect: Effect) -> _Gain:
    if not isinstance(effect, BringOn | Hit | Reveal):
        return _Gain(0)
    units = [each for each in state.units if each.models and is_named(state, each, effect.unit)]
    if isinstance(effect, Reveal):
        unknown = sum(each.side is not side and not state.is_known(each) for each in units)
        unknown -= sum(each.side is side and each.hidden for each in units)
        return _Gain(_REVEALING * points_in_play(state) * unknown, ", to find the enemy")
    if isinstance(effect, BringOn):
        waiting = (each for each in units if state.is_in_reserve(each))
        # A friend that comes in the last turn is too late to count on. An enemy may still do harm.
        signs = {side: int(turns_left(state) > 1), side.other: -1}
        points = sum(_worth(state, each) * signs[each.side] for each in waiting)
        return _Gain(points, ", to bring on its friends", is_urgent=True)
    if effect.unit == IT:
        units = state.on_table(side)[:1]
    points = 0.0
    for unit in (each for each in units if not state.is_in_reserve(each)):
        share = min(_HIT_TAKES * effect.times / unit.wounds, 1)
        points += share * _worth(state, unit) * (-1 if unit.side is side else 1)
    return _Gain(points, ", to strike at the enemy")


def brings_on(state: State, task: Task, unit: Unit) -> bool:
    calls = (each for each in effects_of(state, task.do) if isinstance(each, BringOn))
    return any(is_named(state, unit, each.unit) for each in calls)


def _worth(state: State, unit: Unit) -> float:
    force = sum(each.full_value for each in state.units if each.side is unit.side) or 1
    as_a_fighter: float = _WHOLE_FORCE * points_in_play(state) * unit.value / force
    return as_a_fighter + goal_stake(state, unit)


@identity_cache
def _assignments(state: State, side: Side) -> list[OpenGoal]:
    """All that a side gains by getting somewhere, each as a goal with a place."""
    places = Aim.LEAVE, Aim.HOLD, Aim.REACH
    goals = [each for each in open_goals(state, side) if each.goal.aim in places]
    units, reach = tuple(state.on_table(side)), state.rules.objective_range
    for each in state.mission.objectives:
        goal = Goal(Aim.HOLD, _OBJECTIVE_TURNS * turns_left(state), at=each.at)
        goals.append(OpenGoal(goal, side, units, 1, reach))
    for task in (each for each in state.mission.tasks if not done_by(state, each)):
        points = sum(each.points for each in _direct_gains(state, side, task))
        (at, reach, *_), units = Target.of_task(task), tuple(workers(state, side, task))
        goal = Goal(Aim.TASK, points, at=at, task=task.name)
        goals.append(OpenGoal(goal, side, units, 1, reach))
    return [each for each in goals if each.goal.points > 0 and _goers(state, each)]


def _goers(state: State, goal: OpenGoal) -> list[Unit]:
    """Those of its units that are likely to be the ones to go."""
    units = [each for each in goal.units if not each.is_on_call]
    is_for_all = goal.goal.aim is Aim.LEAVE or not goal.needed
    return units if is_for_all else nearest(state, units, Target.of_goal(goal), goal.needed)


def _expected(goal: OpenGoal, chances: list[float]) -> float:
    """Only one unit is sent on an assignment that any could do."""
    is_for_one = goal.needed == 1 and goal.goal.aim is not Aim.LEAVE
    return goal.expected([max(chances)] if is_for_one else chances)


def _change_in_access(state: State, side: Side, task: Task, after: Table) -> float:
    """The points that a side gains or loses by the routes that a task's terrain gives or takes."""

    def expected(goal: OpenGoal, table: Table) -> float:
        target = Target.of_goal(goal)
        return _expected(goal, [chance(each, target, table) for each in _goers(state, goal)])

    def chance(unit: Unit, target: Target, table: Table) -> float:
        # Whoever does the task may have no choice but to stand on what it removes.
        is_working = may_do(state, unit, task) and unit.on_table and is_in_reach(state, unit, task)
        if table is after and not is_working and is_caught(unit, after):
            return 0
        return chance_by(state, journey(state, unit, target, table).turns)

    goals = (each for each in _assignments(state, side) if each.goal.task != task.name)
    return sum(expected(each, after) - expected(each, state.table.unmarked) for each in goals)


@identity_cache
def _openings(state: State, side: Side) -> dict[Task, list[_Gain]]:
    """For each task that is on a way which the side means to take, what that way adds."""
    gains: dict[Task, list[_Gain]] = {}
    for goal in _assignments(state, side) if can_open_a_way(state, side) else ():
        target, units = Target.of_goal(goal), _goers(state, goal)
        ways = [best_way(state, each, target) for each in units]
        now = [chance_by(state, journey(state, each, target).turns) for each in units]
        # Time that seems too short is no reason to leave the only way shut.
        then = [max(chance_by(state, e.turns), _MEANT_FOR_IT * bool(e.route)) for e in ways]
        gain = _Gain(_expected(goal, then) - _expected(goal, now), ", to open the way", True)
        for task in {task: None for way in ways for task in way.tasks}:
            gains.setdefault(task, []).append(gain)
    return gains
