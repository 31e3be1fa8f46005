"""Choosing a task as a unit's action: by its button, or by a click on its marker (M4)."""

from collections.abc import Callable
from dataclasses import replace

from pygame import FRect

from game.engine.mission import Task
from game.engine.questions import Choice, Option
from game.engine.state import State
from game.rules.missions.tasks import TASK, done_by, may_do
from game.ui.battle.tools.tasks import describe_work, tasks_near, why_not_work
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Tip
from game.ui.toolkit.widgets import UiAction

TASK_KEY = "g"


class TaskChoices:
    def __init__(
        self, state: State, question: Choice, action: Callable[[Option], UiAction]
    ) -> None:
        """`action` makes an option's button."""
        self._state, self._question, self._action = state, question, action
        self._options = [each for each in question.options if each.pick.task]

    def buttons(self, unit_id: str) -> list[UiAction]:
        """One for each task in reach. With none, a greyed one for a task that is near."""
        if offered := [self._button(each) for each in self._options if each.pick.unit == unit_id]:
            return offered
        if not (self._state.mission.tasks and self._gives_action_to(unit_id)):
            return []
        unit = self._state.unit(unit_id)
        for task in tasks_near(self._state, unit):
            if why := why_not_work(self._state, unit, task):
                detail = (
                    "Task: out of reach" if may_do(self._state, unit, task) else "Task: for others"
                )
                return [
                    UiAction(f"pick {TASK} {task.name}", task.name, lambda: None, "", detail, why)
                ]
        return []

    def make_clickable(self, scene: Scene, unit_id: str) -> None:
        """The markers that can be used glow."""
        if not (self._options or (self._state.mission.tasks and self._gives_action_to(unit_id))):
            return
        for task in self._state.mission.tasks:
            if done_by(self._state, task):
                continue
            control = self._control(task, unit_id)
            for index, rect in enumerate(scene.task_marks.get(task.name, ())):
                if scene.camera.viewport.contains(rect):
                    name = control.name + " name" * index
                    is_on = scene.gui.add(control._replace(name=name, rect=rect))
                    if not control.refusal:
                        edge = theme.WHITE if is_on else theme.GOLD
                        scene.gui.box(
                            rect.inflate(4, 4), theme.faded(theme.GOLD, 0.2), 6 + 6 * index, edge
                        )

    def _control(self, task: Task, unit_id: str) -> Control:
        """It is for the selected unit, or else for the first that can do the task."""
        offers = (
            (each, self._action(each)) for each in self._options if each.pick.task == task.name
        )
        ranked = sorted(
            offers, key=lambda each: (bool(each[1].refusal), each[0].pick.unit != unit_id)
        )
        control = Control(f"task {task.name}", FRect())
        if not ranked:
            why = (
                why_not_work(self._state, self._state.unit(unit_id), task) or "Not as this action."
            )
            return control._replace(refusal=why, tip=Tip(task.name, (why,)))
        option, action = ranked[0]
        words = f"Click to set {self._state.unit(option.pick.unit).name} to work."
        tip = Tip(task.name, (action.refusal,) if action.refusal else (words, option.about))
        return control._replace(act=action.act, refusal=action.refusal, tip=tip)

    def _button(self, option: Option) -> UiAction:
        """It keeps what any action's button says of its price, such as an order test's odds."""
        unit, task = self._state.unit(option.pick.unit), self._state.mission.task(option.pick.task)
        action = self._action(option)
        detail = ", ".join(filter(None, (describe_work(self._state, unit, task), action.detail)))
        return replace(action, detail=detail, is_main=True)

    def _gives_action_to(self, unit_id: str) -> bool:
        """Whether this is the question in which a unit could be given a task."""
        picks = (each.pick for each in self._question.options)
        return bool(unit_id) and sum(p.unit == unit_id and not p.target for p in picks) > 1
