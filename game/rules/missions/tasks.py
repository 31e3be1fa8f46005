"""Who may do a task, who is in reach of it, and how far it has got (M4)."""

from game.engine.answers import Pick
from game.engine.mission import TASK_RANGE, Task
from game.engine.questions import Option
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import EPSILON
from game.rules.conditions.context import is_named
from game.rules.wording import count

TASK = "task"
"""The action."""


def may_do(state: State, unit: Unit, task: Task) -> bool:
    return not task.units or any(is_named(state, unit, each) for each in task.units)


def workers(state: State, task: Task, side: Side | None = None) -> list[Unit]:
    """The units that may do it, wherever they are."""
    own = (unit for unit in state.units if side in (None, unit.side))
    return [unit for unit in own if may_do(state, unit, task)]


def done_by(state: State, task: Task) -> Side | None:
    return state.progress.done_by(task.name)


def actions_left(state: State, task: Task, side: Side) -> int:
    """A side's units add to one another's work, and not to the enemy's."""
    spent = sum((each.task, each.side) == (task.name, side) for each in state.progress.work)
    return 0 if done_by(state, task) else task.actions - spent


def is_in_reach(state: State, unit: Unit, task: Task) -> bool:
    is_within = state.table.geodesic.is_within
    return any(is_within(task.at, at, TASK_RANGE + radius + EPSILON) for at, radius in unit.circles)


def open_tasks(state: State, unit: Unit) -> list[Task]:
    """Those that it may do, and that nobody has done."""
    return [t for t in state.mission.tasks if not done_by(state, t) and may_do(state, unit, t)]


def tasks_in_reach(state: State, unit: Unit) -> list[Task]:
    """Those on which it could spend an action where it stands."""
    return [each for each in open_tasks(state, unit) if is_in_reach(state, unit, each)]


def work_prompt(unit: Unit, task: str) -> str:
    """What the enemy is asked about a move, if it is work on a task."""
    return f"React to {unit.name} working on “{task}”?" if task else ""


def task_options(state: State, unit: Unit, cost: str = "its action") -> list[Option]:
    """For the question in which a unit is given its action."""
    return [
        Option(
            Pick(TASK, unit.id, task=task.name),
            task.name,
            f"Spend {cost} on this task, which needs "
            f"{count(actions_left(state, task, unit.side), 'more action')}. "
            "The enemy can react as to a move.",
            "M4",
        )
        for task in tasks_in_reach(state, unit)
    ]
