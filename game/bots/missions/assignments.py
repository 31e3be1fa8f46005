"""Which ground units must get to an exit, a place or a task, and how hard each should press."""

from collections import Counter
from collections.abc import Iterator
from math import dist, inf
from typing import NamedTuple

from game.bots.heuristics.roles import is_immobile, is_unarmed
from game.bots.missions.duty import Duty, Role
from game.bots.missions.goals import (
    OpenGoal,
    goal_stake,
    has_mission,
    is_body_count,
    open_goals,
    points_in_play,
)
from game.bots.missions.journeys import Target, start_of
from game.bots.missions.pace import chance_in_time, spare_turns
from game.bots.missions.stakes import is_decided_by_goals
from game.bots.missions.tasks import WantedTask, lead_if_ended, task_points, wanted_tasks
from game.bots.missions.terrain import Way, best_way, nearest, safe_side, turns_to_work
from game.engine.identity_cache import identity_cache
from game.engine.mission import Aim, Task
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit

_HOPELESS = 0.01  # With less chance than this of being in time, a unit does something else.
_SHORT_OF_TIME = 1.5  # Spare turns, below which a unit with other work must set out.
_PRESSED, _EASING = 0.75, 2.0  # Urgency is full with so many spare turns, and falls by each more.
_DASH = 1.75  # Turns of running, within which it is better to be gone than to shoot back.
_UNHURRIED = 0.3  # The urgency of a unit that can only wait for a way to open.
_WORK_URGENCY = 0.6  # The least for a task, whose points are safe once it is done.
_WAITING_ROOM = 3.0  # Inches from an obstacle, which leaves room for those who will open it.
_RUNNER_AS_WORKER = 1.5  # Turns by which a unit that has a goal of its own must be the sooner.
_SLOW_WORK = 1.5  # Turns of work for which a second unit is sent.
_MOST_WORKERS = 3
_MAJOR = 0.5  # The share of the points in play for which more than one unit may be sent.
_BEST_EFFORT = 0.5  # Turns by which a task may seem too late, and still be tried.


@identity_cache
def assignments(state: State, side: Side) -> dict[str, Duty]:
    """The duties of the units that must get somewhere, whatever the enemy does."""
    if not has_mission(state):
        return {}
    goals = [each for each in open_goals(state, side) if _is_worth_meeting(state, each)]
    runs = _runs(state, [each for each in goals if each.goal.aim is Aim.LEAVE])
    duties: dict[str, Duty] = {}
    places = (each for each in goals if each.goal.aim in (Aim.HOLD, Aim.REACH))
    for goal in sorted(places, key=lambda each: -each.goal.points):
        free = [e for e in goal.units if _can_go(e) and e.id not in duties]
        free = [e for e in free if e.id not in runs or runs[e.id].points < goal.goal.points]
        duties.update(_seizures(state, goal, free))
    duties = runs | duties
    return duties | _work(state, side, duties)


def _is_worth_meeting(state: State, goal: OpenGoal) -> bool:
    """Not if it costs points, or would end the game with its side behind."""
    if state.mission.forces[goal.side].must_meet_goal:
        return True
    loses = goal.goal.ends_game and lead_if_ended(state, goal.side) + goal.goal.points < 0
    return goal.goal.points >= 0 and not loses


def _can_go(unit: Unit) -> bool:
    return unit.on_table and not is_immobile(unit)


def urgency(state: State, turns: float) -> float:
    """From 0 to 1, for what takes so many turns."""
    return 1 / (1 + _EASING * max(spare_turns(state, turns) - _PRESSED, 0))


def _is_hopeless(state: State, turns: float) -> bool:
    return turns == inf or chance_in_time(state, turns) < _HOPELESS


def _runs(state: State, goals: list[OpenGoal]) -> dict[str, Duty]:
    """Each unit takes the exit from which it can expect the most."""
    best: dict[str, tuple[float, Duty]] = {}
    runners = [(goal, unit, way) for goal in goals for unit, way in _runners(state, goal)]
    running = {unit.id for _, unit, _ in runners}
    for goal, unit, way in runners:
        target = Target.of_goal(goal)
        same_edge = (e for e in goals if e.goal.edge is target.edge and e.is_about(unit))
        expected = sum(each.goal.points for each in same_edge) * chance_in_time(state, way.turns)
        if expected > best.get(unit.id, (-1,))[0]:
            duty = Duty(Role.RUN, f"the {target.edge} edge", target, _riding_on(state, unit, goal))
            is_urgent = goal.is_event or not _gains_by_waiting(state, unit, way, target, running)
            best[unit.id] = expected, _on_its_way(state, unit, duty, way, is_urgent)
    return {unit: duty for unit, (_, duty) in best.items()}


def _gains_by_waiting(
    state: State, unit: Unit, way: Way, target: Target, running: set[str]
) -> bool:
    """It has far to go and can shoot on the way, or its escort has an enemy ahead to clear."""
    if way.turns > _DASH and not is_unarmed(unit) and state.on_table(unit.side.other):
        return True

    def to_go(each: Unit) -> float:
        return dist(each.centre, target.nearest(each.centre, state.board.size))

    armed = [each for each in state.on_table() if not is_unarmed(each)]
    has_escort = any(each.side is unit.side and each.id not in running for each in armed)
    return has_escort and any(e.side is not unit.side and to_go(e) < to_go(unit) for e in armed)


def _riding_on(state: State, unit: Unit, goal: OpenGoal) -> float:
    """Those that are sent share a goal's points, however many others could have gone."""
    return max(goal_stake(state, unit), goal.goal.points / (goal.needed + 1))


def _runners(state: State, goal: OpenGoal) -> list[tuple[Unit, Way]]:
    """Those that should be on their way now. A unit that can fight may be wanted for that."""
    target = Target.of_goal(goal)
    ways = [(each, best_way(state, each, target)) for each in goal.units if _can_go(each)]
    ways = [(unit, way) for unit, way in ways if _may_get_out(state, unit, way)]
    ways.sort(key=lambda pair: pair[1].turns)
    if goal.needed:  # One more goes as a spare.
        ways = [e for rank, e in enumerate(ways) if rank <= goal.needed or is_unarmed(e[0])]
    is_alone = bool(goal.goal.unit) and len(goal.units) == 1
    if is_alone or goal.goal.ends_game or goal.is_event:
        return ways
    has_work = _points_on_the_table(state, goal.side) > goal.share

    def stays(way: Way) -> bool:
        is_wanted = state.mission.objectives or (has_work and way.route and not way.tasks)
        return bool(is_wanted) and not _is_due(state, way)

    return [(unit, way) for unit, way in ways if is_unarmed(unit) or not stays(way)]


def _points_on_the_table(state: State, side: Side) -> float:
    """Those for which a side must stay: to do a task, to take a place or to hunt a unit down."""
    tasks = (each.task for each in wanted_tasks(state, side) if each.may_finish)
    goals = (each.goal for each in open_goals(state, side) if not is_body_count(each.goal))
    aims = Aim.HOLD, Aim.REACH, Aim.DESTROY
    points = sum(task_points(state, side, each) for each in tasks)
    return points + sum(each.points for each in goals if each.aim in aims)


def _may_get_out(state: State, unit: Unit, way: Way) -> bool:
    """A way that has never been open may be opened by an event. One that was cut will not be."""
    if way.route:
        return not _is_hopeless(state, way.turns)
    return not state.progress.changes or any(e.is_urgent for e in wanted_tasks(state, unit.side))


def _is_due(state: State, way: Way) -> bool:
    return bool(way.route) and spare_turns(state, way.turns) <= _SHORT_OF_TIME


def _on_its_way(state: State, unit: Unit, duty: Duty, way: Way, is_urgent: bool) -> Duty:
    """If the way is shut, it goes as far as it can, and waits there."""
    pressure = 1 if is_urgent else urgency(state, way.turns)
    if way.route and not way.tasks:
        return duty._replace(urgency=pressure, way=way)
    at = duty.target.nearest(start := start_of(state, unit), state.board.size)
    if way.tasks:
        at = way.open_part[-1]
    else:
        regions = state.table.for_mover(unit.mobility).router(unit.radius).regions
        at, pressure = regions.nearest(start, at), _UNHURRIED
    return Duty(Role.WAIT, duty.name, Target(at, _WAITING_ROOM), duty.points, pressure, way)


def _seizures(state: State, goal: OpenGoal, units: list[Unit]) -> Iterator[tuple[str, Duty]]:
    """A place that any unit could take is left to `posts` until time is short."""
    target, is_named = Target.of_goal(goal), bool(goal.goal.unit) or goal.is_event
    ways = [(e, best_way(state, e, target)) for e in nearest(state, units, target, goal.needed)]
    ways = [(unit, way) for unit, way in ways if not _is_hopeless(state, way.turns)]
    for unit, way in sorted(ways, key=lambda pair: pair[1].turns)[: goal.needed or None]:
        if _is_due(state, way) or (is_named and is_decided_by_goals(state)):
            duty = Duty(Role.SEIZE, place_name(state, goal, goal.side), target, goal.goal.points)
            yield unit.id, _on_its_way(state, unit, duty, way, goal.is_event)


def place_name(state: State, goal: OpenGoal, side: Side) -> str:
    marks = *state.mission.places, *state.mission.objectives
    unnamed = "its goal" if goal.side is side else "the enemy's goal"
    return next((each.name for each in marks if each.at == goal.goal.at), unnamed)


class _Offer(NamedTuple):
    turns: float
    """Until the unit would have finished, with a penalty if it has another assignment."""
    unit: Unit
    way: Way
    wanted: WantedTask


def _work(state: State, side: Side, others: dict[str, Duty]) -> dict[str, Duty]:
    """Each task gets one unit, the most points for the time first, and then any more that it needs.

    Those that can be reached come before the rest, since they open the way.
    """
    offers = [e for each in wanted_tasks(state, side) for e in _offers(state, each, others)]
    offers.sort(key=lambda each: (len(each.way.tasks), -each.wanted.points / (1 + each.turns)))
    duties, crews = dict[str, Duty](), Counter[str]()
    for rank in range(_MOST_WORKERS):
        for offer in offers:
            unit, name = offer.unit, offer.wanted.task.name
            is_free = unit.id not in duties and not (rank and unit.id in others)
            if is_free and crews[name] == rank < _crew(state, offer.wanted, unit):
                duties[unit.id] = _working(state, offer, others.get(unit.id))
                crews[name] += 1
    return duties


def _offers(state: State, wanted: WantedTask, others: dict[str, Duty]) -> list[_Offer]:
    target, offers = Target.of_task(wanted.task), []
    present = (each for each in wanted.workers if each.on_table)
    for unit in nearest(state, present, target, len(others) + 2 * _MOST_WORKERS):
        way, other = best_way(state, unit, target), others.get(unit.id)
        turns = way.turns + turns_to_work(state, unit, wanted.task)
        is_free = _can_spare(state, wanted, other, turns)
        if is_free and not _is_hopeless(state, _finishing(state, unit, wanted, way)):
            offers.append(_Offer(turns + _RUNNER_AS_WORKER * bool(other), unit, way, wanted))
    return offers


def _crew(state: State, wanted: WantedTask, unit: Unit) -> int:
    """How many are sent. Specialists all go, and one who may be shot at has a spare."""
    if wanted.points < _MAJOR * points_in_play(state):
        return 1
    are_few = len(wanted.workers) < len(state.on_table(unit.side))
    if are_few and len(wanted.workers) <= _MOST_WORKERS:
        return len(wanted.workers)
    is_opposed = any(not is_unarmed(each) for each in state.on_table(unit.side.other))
    return 2 if is_opposed or turns_to_work(state, unit, wanted.task) > _SLOW_WORK else 1


def _working(state: State, offer: _Offer, other: Duty | None) -> Duty:
    (_, unit, way, wanted), task = offer, offer.wanted.task
    bound_for = other.way.route[-1] if other and other.way.route else None
    target = safe_side(state, unit, task, bound_for)
    duty = Duty(Role.WORK, task_name(task), target, wanted.points, task=wanted)
    way = way._replace(turns=way.turns + turns_to_work(state, unit, task))
    duty = _on_its_way(state, unit, duty, way, wanted.is_urgent)
    return duty._replace(urgency=max(duty.urgency, _WORK_URGENCY))


def task_name(task: Task) -> str:
    return f"the task “{task.name}”"


def _finishing(state: State, unit: Unit, wanted: WantedTask, way: Way) -> float:
    """The least turns that it could take, with the help of the others."""
    helpers = min(len(wanted.workers), _MOST_WORKERS)
    return way.turns + turns_to_work(state, unit, wanted.task) / helpers - _BEST_EFFORT


def _can_spare(state: State, wanted: WantedTask, other: Duty | None, turns: float) -> bool:
    """Whether a unit should put off its other assignment for a task that takes so many turns."""
    if other is None or wanted.task in other.way.tasks or not other.way.route:
        return True
    has_time = spare_turns(state, turns + other.way.turns) > 0
    return has_time or wanted.points > other.points
