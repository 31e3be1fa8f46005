"""An action spent on a task, once the enemy has had its chance to react (M4)."""

from game.engine.frames import Frame, Frames, Step
from game.engine.mission_events import TaskDone, TaskWorked
from game.engine.progress import DoneTask, Work
from game.engine.records import evolve, record
from game.engine.state import State
from game.rules.fog.spotting import if_unknown
from game.rules.missions.actions import CarryOut
from game.rules.missions.tasks import actions_left
from game.rules.wording import count


@record
class DoWork(Frame[State], tag="do_work"):
    """It follows the move to which the enemy could react, and counts if the unit has survived."""

    unit: str
    task: str

    def run(self, step: Step[State]) -> Frames:
        state, unit = step.state, step.state.unit(self.unit)
        task, progress = state.mission.task(self.task), state.progress
        if not unit.models or not (left := actions_left(state, task, unit.side)):
            return ()
        work = Work(task.name, unit.side, state.is_known(unit))
        step.change(progress=evolve(progress, work=(*progress.work, work)))
        to_go = f", with {count(left - 1, 'action')} to go" if left > 1 else ""
        step.log(
            TaskWorked, unit, f"{unit.name} worked on {task.name}{to_go}", "M4", task=task.name
        )
        if left > 1:
            return ()
        done = *progress.done, DoneTask(task.name, unit.side, unit.id)
        step.change(progress=evolve(step.state.progress, done=done))
        text = f"{unit.side.label} finished a task: {task.name}"
        step.log(TaskDone, unit, text, "M4", task=task.name, if_unknown=if_unknown(state, text))
        return (CarryOut(task.name, task.do, unit.id),)
