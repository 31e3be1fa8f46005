"""Who may do a task, and how far each side has got with it, in words (M4)."""

from game.engine.mission import Task
from game.engine.sides import Side
from game.engine.state import State
from game.rules.missions.effects import Effect, Say, SetRule, effects_of
from game.rules.missions.tasks import actions_left, workers


def task_sides(state: State, task: Task) -> list[Side]:
    """Those that have a unit that may do it."""
    return [side for side in Side if workers(state, task, side)]


def task_progress(state: State, task: Task, joint: str = " of ") -> str:
    """The actions that have been spent on a task that is not done: by side, if both may do it."""
    sides = task_sides(state, task)
    spent = {side: task.actions - actions_left(state, task, side) for side in sides}
    begun = [
        f"{side.label} " * (len(sides) > 1) + f"{actions}{joint}{task.actions}"
        for side, actions in spent.items()
        if actions
    ]
    return ", ".join(begun) or f"0{joint}{task.actions}" * (task.actions > 1)


def describe_workers(task: Task) -> str:
    """Who may do a task."""
    names = [each.label if (each := _side_of(name)) else name for name in task.units]
    return " or ".join(names) or "any unit"


def _side_of(name: str) -> Side | None:
    return next((side for side in Side if side == name.lower()), None)


def describe_effects(state: State, task: Task) -> list[str]:
    """What it changes. A message keeps for its moment."""
    pairs = zip(task.do, effects_of(state, task.do), strict=True)
    return [_describe_effect(text, effect) for text, effect in pairs if not isinstance(effect, Say)]


def _describe_effect(phrase: str, effect: Effect) -> str:
    if isinstance(effect, SetRule):
        return f"set {effect.key.removeprefix('rules.').replace('_', ' ')} to {effect.value}"
    return phrase
