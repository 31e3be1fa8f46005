"""What the tools say of tasks and exits: who is in reach, and why a unit is not (M4, G16)."""

from collections.abc import Iterator
from math import dist, inf

from game.engine.mission import TASK_RANGE, Task
from game.engine.state import State
from game.engine.units import Unit
from game.reports.score_summary import effects_of_move
from game.reports.task_summary import describe_workers
from game.rules.leaving import AT_EDGE, exit_goals, scores_by_leaving
from game.rules.missions.tasks import actions_left, done_by, is_in_reach, may_do, open_tasks
from game.rules.wording import count

_NEAR = 3  # Inches beyond its reach within which a unit is told why it cannot do a task.


def tasks_near(state: State, unit: Unit) -> list[Task]:
    """Those not yet done, the nearest first. The unit need not be one that may do them."""
    near = (
        t for t in state.mission.tasks if _shortfall(unit, t) <= _NEAR and not done_by(state, t)
    )
    return sorted(near, key=lambda task: _shortfall(unit, task))


def why_not_work(state: State, unit: Unit, task: Task) -> str:
    """Nothing, if it may do the task and is in reach."""
    if side := done_by(state, task):
        return f"{side.label} has done this already."
    if not may_do(state, unit, task):
        return f"Only {describe_workers(task)} may do this (M4)."
    if is_in_reach(state, unit, task):
        return ""
    needs = f'A base must be within {TASK_RANGE:g}" of it'
    if (short := _shortfall(unit, task)) <= 0:
        return f"{needs}, and a wall is in the way (M4)."
    return f"{needs}, and the nearest is {_inches(short)} short (M4)."


def describe_work(state: State, unit: Unit, task: Task) -> str:
    """What one more action would do."""
    left = actions_left(state, task, unit.side)
    return "Task: this completes it" if left == 1 else f"Task: {count(left, 'action')} to go"


def reach_remarks(state: State, moved: Unit) -> Iterator[str]:
    """Of each task that a unit may do, near which its move would end, and of the score."""
    yield from effects_of_move(state, moved)
    for task in open_tasks(state, moved):
        if (short := _shortfall(moved, task)) > _NEAR:
            continue
        if is_in_reach(state, moved, task):
            yield f"In reach: {task.name}"
        else:
            yield f"{f'{_inches(short)} short of' if short > 0 else 'Walled off from'}: {task.name}"


def exit_remark(state: State, moved: Unit) -> str:
    """Whether a move ends where the unit can leave the table, or just short of there."""
    if scores_by_leaving(state, moved):
        return "can leave the table"
    edges = (goal.edge for goal in exit_goals(state, moved) if goal.edge)
    gaps = (dist(at, e.nearest(at, state.board.size)) - r for e in edges for at, r in moved.circles)
    short = min(gaps, default=inf) - AT_EDGE
    return f"{_inches(short)} short of its exit" if 0 < short <= _NEAR else ""


def _shortfall(unit: Unit, task: Task) -> float:
    """In a straight line."""
    return min(dist(at, task.at) - radius for at, radius in unit.circles) - TASK_RANGE


def _inches(short: float) -> str:
    return f'{max(short, 0.1):.1f}"'
