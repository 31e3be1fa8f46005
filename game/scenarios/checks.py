"""Checks of a whole scenario: its objectives, zones, goals and drill, and its game's own."""

from collections.abc import Iterator, Sequence
from typing import Any

from game.bots.doctrine.schema import Playbook
from game.bots.doctrine.validation import landmark_problems
from game.engine.errors import suggest
from game.engine.mission import Aim, Goal
from game.engine.records import as_key
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.state import State
from game.formats.problems import KeyPath, Problem, ProblemKind, unknown_name
from game.formats.text import slug
from game.geometry.board import Board
from game.rules.goals import units_of
from game.scenarios.drill import COUNTS, Drill
from game.scenarios.forces import UnitSpec
from game.scenarios.maps import off_table, outline_fault, overhangs


def mission_problems(state: State, playbook: Playbook) -> Iterator[Problem]:
    for index, objective in enumerate(state.mission.objectives):
        if fault := off_table(objective.at, state.board.size):
            yield Problem(("objectives", index, "at"), fault)
    yield from landmark_problems(playbook.places, playbook.routes, state.board.size)
    for side in Side:
        force = state.mission.forces[side]
        if fault := outline_fault(force.zone):
            yield Problem((side, "zone"), fault)
        elif overhangs(force.zone, state.board.size):
            yield Problem((side, "zone"), "is off the table, or cut in pieces by its edge")
        for key, goals in (("goals", force.goals), ("secret_goals", force.secret_goals)):
            for index, goal in enumerate(goals):
                where = side, key, index
                if problem := _goal_unit_problem(state, side, goal, where) or _goal_task_problem(
                    state, goal, where
                ):
                    yield problem
                elif fault := _goal_fault(state.board, goal):
                    yield Problem((side, key, index), fault)
                elif goal.ends_game and key == "secret_goals":
                    yield Problem((side, key, index), "a secret goal cannot end the game")


def drill_problems(
    ruleset: Ruleset, state: State, kind: str, drill: Drill | None, playbook: Playbook
) -> Iterator[Problem]:
    if not drill:
        if kind == "drill":
            yield Problem(("kind",), "a drill needs a [drill] table with its goal")
        return
    if kind != "drill":
        yield Problem(("drill",), 'belongs in a drill; add kind = "drill"')
    if not playbook.has_doctrine(drill.side.other):
        yield Problem((drill.side.other,), "is a drill's enemy, so it needs a doctrine")
    known = [*COUNTS, *ruleset.reactions(state)]
    for index, merit in enumerate(drill.merits):
        where = ("drill", "merits", index)
        if as_key(merit.count) not in known:
            cause = f"{merit.count!r} is not known; {suggest(merit.count, known)}"
            yield unknown_name((*where, "count"), merit.count, cause)
        if merit.at_most is None and not merit.at_least:
            yield Problem(where, "needs at_least or at_most")
        elif merit.at_most is not None and merit.at_most < merit.at_least:
            yield Problem(where, "can never be met: at_most is less than at_least")


def _goal_unit_problem(state: State, side: Side, goal: Goal, where: KeyPath) -> Problem | None:
    owner = side.other if goal.aim is Aim.DESTROY else side
    if not goal.unit or units_of(state, side, goal):
        return None
    units = [unit for unit in state.units if unit.side is owner]
    names = {*(unit.id for unit in units), *(slug(unit.group) for unit in units if unit.group)}
    cause = f"{owner.label} has no unit {goal.unit!r}; {suggest(goal.unit, names)}"
    return unknown_name(where, goal.unit, cause)


def _goal_task_problem(state: State, goal: Goal, where: KeyPath) -> Problem | None:
    tasks = [each.name for each in state.mission.tasks]
    if not goal.task or goal.task in tasks:
        return None
    cause = f"there is no task {goal.task!r}; {suggest(as_name(goal.task), map(as_name, tasks))}"
    return unknown_name((*where, "task"), goal.task, cause)


def _goal_fault(board: Board, goal: Goal) -> str | None:
    keys = {Aim.LEAVE: "edge", Aim.HOLD: "at", Aim.REACH: "zone", Aim.TASK: "task"}
    if goal.task and goal.aim is not Aim.TASK:
        return 'a goal that names a task needs aim = "task"'
    if goal.aim is Aim.TASK and goal.unit:
        return "a goal for a task names no unit; the task's own `units` say who may do it"
    if goal.count and goal.aim in (Aim.HOLD, Aim.TASK):
        return f"a goal with the aim {goal.aim} has no units to count"
    purpose = "for a task" if goal.aim is Aim.TASK else f"to {goal.aim}"
    if (needed := keys.get(goal.aim)) and not getattr(goal, needed):
        return f"a goal {purpose} needs the key {needed!r}"
    if goal.ends_game and goal.aim not in (Aim.DESTROY, Aim.LEAVE, Aim.TASK):
        return f"a goal to {goal.aim} is judged when the game ends, so it cannot end it"
    if goal.at and (fault := off_table(goal.at, board.size)):
        return f"its place {fault}"
    return outline_fault(goal.zone) if goal.zone else None


def game_problems(
    ruleset: Ruleset, state: State, specs: Sequence[UnitSpec], rules: dict[str, Any]
) -> Iterator[Problem]:
    """The game's own faults, each at its unit or at its entry in the file's `rules`."""
    paths: dict[object, KeyPath] = {each.id: each.where for each in specs}
    for key, entries in rules.items():
        for index, each in enumerate(entries if isinstance(entries, list) else ()):
            if isinstance(each, dict):
                paths[key, as_key(str(each.get("name")))] = ("rules", key, index)
    for fault in ruleset.faults(state):
        where = paths.get(fault.unit or fault.rules_entry, ())
        kind = ProblemKind.UNKNOWN_NAME if fault.unknown_name else ProblemKind.INVALID
        yield Problem(where, fault.message, kind, fault.unknown_name)
