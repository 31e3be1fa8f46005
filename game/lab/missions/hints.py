"""What a warning says about its cause, from how near the games came."""

from math import ceil, inf

from game.engine.mission import TASK_RANGE, Aim, Goal, ScriptedEvent, Task
from game.engine.sides import Side
from game.engine.state import Decider, Ending
from game.engine.units import Unit
from game.lab.missions.totals import Attempts, MissionTotals
from game.rules.conditions.grammar import NUMBER
from game.rules.goals import units_of
from game.rules.missions.when import read_when
from game.rules.wording import count, listed

LOOP = (
    "What it does sets it off again, directly or by way of other events. "
    "Take away its 'repeats', or give it a condition that it does not bring about."
)
_CHECK_THE_WAY = "Check that there is a way there, and turns enough to take it."
_AT_THE_PLACE = 1.5  # Inches. A unit that is so near has got there, and failed for another reason.
_WAITING = "turn N", "from turn N"


def for_goal(totals: MissionTotals, side: Side, goal: Goal, attempts: Attempts) -> str:
    if best := attempts.most_progress:
        return f"It needs {count(goal.count, 'unit')}, and the most in any game was {best}."
    units = units_of(totals.start, side, goal)
    match goal.aim:
        case Aim.TASK:
            return f"Only {side.other.label} ever did the task."
        case Aim.SURVIVE:
            return "Whatever it names was destroyed in every game."
        case Aim.DESTROY if any(totals.wounded[each.id] for each in units):
            return "Its target was hurt, and never destroyed: it may be too tough."
        case Aim.DESTROY:
            return "Its target was never hurt. Check that some weapon can reach it and harm it."
    place = f"the {goal.edge} edge" if goal.aim is Aim.LEAVE else "its place"
    is_there = attempts.least_gap <= (
        totals.start.rules.objective_range if goal.aim is Aim.HOLD else _AT_THE_PLACE
    )
    if not is_there:
        return _never_near(totals, attempts, place)
    if goal.aim is Aim.LEAVE:
        return f"A unit came near {place}, but none left. Look for a wall, or an order to hold."
    alone = ", with no enemy near," * (goal.aim is Aim.HOLD)
    return f"A unit got there, but none was there{alone} when the game ended."


def for_task(totals: MissionTotals, task: Task, attempts: Attempts) -> str:
    if best := attempts.most_progress:
        return f"It takes {count(task.actions, 'action')}, and the most in any game was {best}."
    goals = (goal for side in Side for goal in totals.start.mission.forces[side].goals)
    if not (task.do or any(goal.task == task.name for goal in goals)):
        return "It does nothing and no goal scores it, so the bots have no reason to do it."
    if attempts.least_gap <= TASK_RANGE:
        return "A unit got there, but none began it. Check that it is worth its actions."
    return _never_near(totals, attempts, "its place")


def _never_near(totals: MissionTotals, attempts: Attempts, place: str) -> str:
    if attempts.least_gap == inf:
        return "No unit that could do it was ever on the table."
    gap = f'{attempts.least_gap:.0f}"'
    advice = _CHECK_THE_WAY
    if 2 * totals.endings[Ending.WIPE_OUT] > totals.games and totals.start.rules.wipe_out:
        advice = "Most games ended early, with a side wiped out; rules.wipe_out = false plays on."
    return f"No unit that could do it came nearer than {gap} to {place}. {advice}"


def is_impossible(event: ScriptedEvent, last_turn: int) -> bool:
    return not event.chance or _awaited_turn(event) > last_turn


def for_event(totals: MissionTotals, event: ScriptedEvent, last_turn: int) -> str:
    if totals.rolled[event.name] or not event.chance:
        return f"Its chance is {'only ' * bool(event.chance)}{event.chance:g}."
    if (turn := _awaited_turn(event)) > last_turn:
        return f"It waits for turn {turn}, and no game went past turn {last_turn}."
    if 0 < (gap := totals.gaps[event.name]) < inf:
        return f'{never_held(event.when)}. The nearest such unit stopped {gap:.0f}" from the place.'
    return f"{never_held(event.when)}."


def _awaited_turn(event: ScriptedEvent) -> int:
    waits = (p for p, wanted in read_when(event.when).others if wanted and p.form in _WAITING)
    return max((ceil(float(each.fill(NUMBER))) for each in waits), default=0)


def never_held(when: tuple[str, ...]) -> str:
    quoted = listed([f"'{each}'" for each in when])
    return f"{quoted} never held together" if when[1:] else f"Its condition, {quoted}, never held"


def for_unit(totals: MissionTotals, unit: Unit, is_stuck: bool) -> str:
    if not totals.arrived[unit.id]:
        if unit.is_on_call:
            return "Nothing brought that reserve on, or there was no room for it."
        return f"The games ended before that reserve, due on turn {unit.arrives}, could arrive."
    if totals.is_always_destroyed(unit):
        return "Destroyed in every game before a first move or shot: look at the starting place."
    if is_stuck:
        return "A unit that cannot move needs something to shoot at. Check its move and its range."
    return (
        "There was no move, shot or reaction in any game. Look for a shut way, or an order to hold."
    )


def for_tie_break(totals: MissionTotals) -> str:
    level = "The sides ended level on points, so the enemy value destroyed decided"
    if drawn := totals.deciders[Decider.DRAW]:
        level += f", or in {count(drawn, 'game')} drew"
    if totals.goals or totals.start.mission.objectives:
        return f"{level}. Change the points, or the places, so that a side can get ahead."
    return f"{level}. Add an objective or a goal to fight for."
