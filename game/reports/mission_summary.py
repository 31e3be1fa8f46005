"""A mission and how it stands, in words, for the window and the battle report (M5, M6).

Each function is given an observed state, and tells nothing of the events that are surprises.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.display import Tone
from game.engine.mission import Aim, Goal, Task
from game.engine.mission_events import (
    EventHappened,
    ExtraTurn,
    Message,
    RuleChanged,
    Struck,
    TaskDone,
    TaskWorked,
    TerrainChanged,
)
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import Ending, State
from game.engine.units import Unit, Whereabouts
from game.formats.text import capitalised
from game.reports.task_summary import describe_effects, describe_workers, task_progress, task_sides
from game.rules.display import GOAL_ICONS, display_of
from game.rules.goals import GoalState, describe_goal, goal_status, times_met
from game.rules.missions.briefing import victory_conditions
from game.rules.missions.effects import EndGame, effects_of
from game.rules.missions.tasks import done_by
from game.rules.wording import count, listed, percent

STORY_EVENTS = (
    EventHappened,
    Message,
    Struck,
    TerrainChanged,
    RuleChanged,
    TaskWorked,
    TaskDone,
    ExtraTurn,
)
"""What a mission puts in the log, and a reader should not miss."""

_FOR_EACH_UNIT = Aim.DESTROY, Aim.LEAVE, Aim.SURVIVE
_ENDINGS = {
    Ending.TURN_LIMIT: "The last turn was played",
    Ending.WIPE_OUT: "A side had no units left",
    Ending.GOAL: "A goal was met that ends the game",
    Ending.EVENT: "The scenario ended the game",
    Ending.CONCEDED: "A player conceded",
}


class MissionLine(NamedTuple):
    icon: str
    title: str
    detail: str = ""
    standing: str = ""
    """How far it has got."""
    tone: Tone = Tone.PLAIN
    side: Side | None = None


class Section(NamedTuple):
    title: str
    lines: list[MissionLine]


def has_mission(state: State) -> bool:
    """Whether there is more to it than its objectives and its turn limit."""
    forces = (state.mission.forces[side] for side in Side)
    has_orders = any(force.goals or force.briefing for force in forces)
    return has_orders or bool(state.mission.tasks or victory_conditions(state))


def goal_sections(ruleset: Ruleset, state: State, secrets: State | None = None) -> list[Section]:
    """`secrets` is the view from which any secret objective is taken, if it is not `state`."""
    return [
        Section(f"{side.label}'s goals", lines)
        for side in Side
        if (lines := [*_goal_lines(state, side), *_secret_lines(ruleset, secrets or state, side)])
    ]


def outcome_sections(ruleset: Ruleset, state: State) -> list[Section]:
    """How each goal, task and victory condition went."""
    others = task_section(state), Section("Victory conditions", [*_condition_lines(state)])
    return [*goal_sections(ruleset, state), *(each for each in others if each.lines)]


def task_section(state: State) -> Section:
    return Section("Tasks", [task_line(state, each) for each in state.mission.tasks])


def reserve_section(state: State) -> Section:
    waiting = (u for u in state.units if u.whereabouts is Whereabouts.WAITING and u.arrives)
    lines = [
        MissionLine("advance", u.name, f"{u.side.label}. {describe_arrival(state, u)}", side=u.side)
        for u in waiting
    ]
    return Section("Reserves", lines)


def scoring_section(ruleset: Ruleset, state: State) -> Section:
    lines = [MissionLine("star", each) for each in display_of(ruleset).scoring]
    if names := [each.name for each in state.mission.objectives]:
        lines.append(
            MissionLine("rally", "Each objective held scores a point a turn", listed(names))
        )
    return Section("Also scoring or ending the game", [*lines, *_condition_lines(state)])


def ending_section(state: State) -> Section:
    if state.result:
        return Section(
            "How it ended",
            [MissionLine("clock", how_it_ended(state) or capitalised(state.result.reason))],
        )
    rules, tie = state.rules, "The most points win. If they are level, the most value destroyed."
    wipe_out = MissionLine("cross", "Destroying every enemy unit does not win it")
    if rules.wipe_out:
        unless = "Unless it has met a goal" * any(state.mission.forces[s].goals for s in Side)
        wipe_out = MissionLine("skull", "A side that has no units left loses", unless)
    return Section("How it ends", [MissionLine("clock", describe_length(state), tie), wipe_out])


def describe_length(state: State) -> str:
    words, chance = (
        f"The battle lasts {count(state.rules.turns, 'turn')}",
        state.rules.extra_turn_chance,
    )
    return words + f", with a {percent(chance)} chance of one more" * bool(chance)


def how_it_ended(state: State) -> str:
    """Nothing, for a game under way or a save that does not say."""
    if not (state.result and state.result.ending):
        return ""
    goals = ((side, goal) for side in Side for goal in state.mission.forces[side].goals)
    for side, goal in goals if state.result.ending is Ending.GOAL else ():
        if goal.ends_game and times_met(state, side, goal):
            return f"{side.label} met a goal that ends the game: {describe_goal(state, goal)}"
    if state.result.ending is Ending.EVENT and (cause := next(_ended_by(state), "")):
        return f"It was ended by {cause}"
    return _ENDINGS[state.result.ending]


def describe_arrival(state: State, unit: Unit) -> str:
    if unit.is_on_call:
        return "On call, until something brings it on"
    where = f"by the {unit.edge} edge" if unit.edge else "in its side's zone"
    when = f"in turn {unit.arrives}" if unit.arrives > state.turn else "now"
    return f"Arrives {when}, {where}"


def _ended_by(state: State) -> Iterator[str]:
    tasks = (each for each in state.mission.tasks if done_by(state, each))
    events = (each for each in state.mission.events if state.progress.has_happened(each.name))
    causes = [("task", t.name, t.do) for t in tasks] + [("event", e.name, e.do) for e in events]
    for kind, name, phrases in causes:
        if EndGame() in effects_of(state, phrases):
            yield f"the {kind} “{name}”"


def _goal_lines(state: State, side: Side) -> Iterator[MissionLine]:
    for goal in state.mission.forces[side].goals:
        title, status = capitalised(describe_goal(state, goal)), goal_status(state, side, goal)
        so_far = f"{status.tally} of {status.needed}" * (status.needed > 1)
        scored = f"Scored {status.points:g}"
        words, tone = {
            GoalState.OPEN: (scored if status.points else "" if so_far else "Not yet", Tone.PLAIN),
            GoalState.MET: ("Met" if state.result else "Met for now", Tone.WARNING),
            GoalState.SCORED: (scored, Tone.GOOD),
            GoalState.FAILED: ("Failed", Tone.BAD),
        }[status.state]
        standing = f"{so_far}, {words.lower()}" if so_far and words else so_far or words
        yield MissionLine(GOAL_ICONS[goal.aim], title, _terms(state, goal), standing, tone, side)


def _terms(state: State, goal: Goal) -> str:
    """What it is worth, and whatever its title leaves unsaid."""
    is_one_unit = any(unit.id == goal.unit for unit in state.units)
    is_for_each = goal.aim in _FOR_EACH_UNIT and not (goal.count or is_one_unit)
    terms = count(goal.points, "point") + " each" * is_for_each
    if goal.name:
        plain = describe_goal(state, evolve(goal, name=""))
        terms += f": do the task “{plain}”" if goal.aim is Aim.TASK else f": {plain}"
    return terms + ". It ends the game." * goal.ends_game


def _secret_lines(ruleset: Ruleset, state: State, side: Side) -> Iterator[MissionLine]:
    own = evolve(state, result=None).seen_by(side) if ruleset.secret_goals(state) else state
    for words, goal in zip(
        display_of(ruleset).secrets(own), ruleset.secret_goals(own), strict=False
    ):
        is_met = bool(times_met(state, side, goal))
        standing = ("Met for now", Tone.WARNING) if is_met else ("Not yet", Tone.PLAIN)
        if state.result:
            standing = ("Met", Tone.GOOD) if is_met else ("Failed", Tone.BAD)
        worth, _, aim = words.partition(": ")
        yield MissionLine("hidden", capitalised(aim or worth), worth * bool(aim), *standing, side)


def task_line(state: State, task: Task) -> MissionLine:
    sides = task_sides(state, task)
    detail = f"{count(task.actions, 'action')}, by {describe_workers(task)}"
    if told := describe_effects(state, task):
        detail += f". Then: {', '.join(told)}"
    if side := done_by(state, task):
        return MissionLine("task", task.name, detail, f"Done by {side.label}", Tone.GOOD, side)
    progress = task_progress(state, task)
    standing, tone = progress or "Not yet", Tone.PLAIN
    if state.result:
        standing, tone = "Not done" + f", {progress}" * bool(progress), Tone.BAD
    return MissionLine(
        "task", task.name, detail, standing, tone, None if sides[1:] else next(iter(sides), None)
    )


def _condition_lines(state: State) -> Iterator[MissionLine]:
    for event in victory_conditions(state):
        when, do = capitalised(" and ".join(event.when)), ", ".join(event.do)
        chance = f", on a {percent(event.chance)} chance" * (event.chance < 1)
        detail = f"{when}: {do}{chance}" + ", each time" * event.repeats
        if state.progress.has_happened(event.name):
            yield MissionLine("star", event.name, detail, "Has happened", Tone.GOOD)
        else:
            yield MissionLine("star", event.name, detail, "Did not happen" * bool(state.result))
