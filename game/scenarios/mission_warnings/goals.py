"""The warnings on goals that cannot be met, or not in time (G16, M5)."""

from collections.abc import Iterator, Sequence
from itertools import islice

from game.engine.mission import Aim, Goal
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.units import Unit
from game.formats.key_paths import GOAL_LISTS
from game.rules.goals import units_of
from game.rules.wording import count
from game.scenarios.mission_warnings.events import why_undone
from game.scenarios.mission_warnings.prospects import Prospects
from game.scenarios.mission_warnings.warning import MissionWarning


def goal_warnings(prospects: Prospects) -> Iterator[MissionWarning]:
    for side in Side:
        for key in GOAL_LISTS:
            for index, goal in enumerate(getattr(prospects.state.mission.forces[side], key)):
                where = side.value, key, index
                yield from (MissionWarning(each, where) for each in _faults(prospects, side, goal))


def _faults(prospects: Prospects, side: Side, goal: Goal) -> Iterator[str]:
    units, name = units_of(prospects.state, side, goal), goal.name or f"{side.label}'s goal"
    coming = [each for each in units if prospects.starts[each.id]]
    if goal.aim is Aim.TASK:
        causes = _task_faults(prospects, side, goal)
        yield from (f"{name} can never be met: {cause}" for cause in causes)
    elif units and goal.aim is not Aim.HOLD and goal.count > len(units):
        yield f"{name} needs {count(goal.count, 'unit')}, but is about only {len(units)}"
    elif units and goal.aim is not Aim.SURVIVE and len(coming) < (goal.count or 1):
        yield f"{name} can never be met: it needs a unit that never arrives"
    elif goal.aim is Aim.DESTROY:
        yield from _destroy_faults(prospects, side, goal, units)
    elif goal.aim is not Aim.SURVIVE:
        yield from _journey_faults(prospects, side, goal)


def _task_faults(prospects: Prospects, side: Side, goal: Goal) -> Iterator[str]:
    for task in prospects.state.mission.tasks:
        if as_name(task.name) != as_name(goal.task) or not prospects.workers(task):
            continue
        if not (own := [each for each in prospects.workers(task) if each.side is side]):
            yield f"no unit of {side.label}'s may do {task.name}"
        elif as_name(task.name) not in prospects.done:
            yield f"{task.name} is never done"
        elif not prospects.can_finish(own, task, prospects.last_turn):
            yield f"{side.label} cannot do {task.name}: {why_undone(prospects, task, own)}"


def _destroy_faults(
    prospects: Prospects, side: Side, goal: Goal, units: Sequence[Unit]
) -> Iterator[str]:
    reach, own = prospects.reach, prospects.reach.units(side)
    targets = [each for each in reach.units(side.other) if each in units]
    safe = [each for each in targets if not reach.can_fight(own, [each])]
    is_enough = goal.count and len(targets) - len(safe) >= goal.count
    if own and not (is_enough or prospects.has_hazards):
        yield from (
            f"{side.label} cannot reach {each.name}, which it must destroy" for each in safe
        )


def _journey_faults(prospects: Prospects, side: Side, goal: Goal) -> Iterator[str]:
    reach, last, needed = prospects.reach, prospects.last_turn, goal.count or 1
    own = reach.units(side)
    units = [each for each in own if goal.aim is Aim.HOLD or goal.names(each)]
    blocked = [each for each in units if not reach.can_score(each, goal)]
    places = {Aim.LEAVE: f"the {goal.edge} edge", Aim.HOLD: "the place of its goal"}
    place = places.get(goal.aim, "the area of its goal")
    is_for_each = goal.aim is Aim.LEAVE and not goal.count
    if blocked and (is_for_each or len(units) - len(blocked) < needed):
        names = [side.label] if len(blocked) == len(own) > 1 else [each.name for each in blocked]
        yield from (f"{name} cannot reach {place}" for name in names)
        return
    in_time = (each for each in units if reach.can_score(each, goal, last))
    if units and (able := len(list(islice(in_time, needed)))) < needed:
        who = units[0].name if len(units) == 1 else side.label
        what = f"get {count(needed, 'unit')} to" if able else "reach"
        yield f"{who} cannot {what} {place} by turn {last}"
