"""What every game does before its first turn (G15)."""

from game.engine.frames import Frame, Frames, Step
from game.engine.records import record
from game.engine.sides import Side
from game.engine.state import State
from game.rules.deployment import Deploy, RollOff
from game.rules.goals import GoalScoring
from game.rules.missions.events import EventWatch


def set_up() -> Frames:
    return BeginMission(), RollOff(), Deploy()


@record
class BeginMission(Frame[State], tag="begin_mission"):
    """It starts the monitors that the mission needs. Most battles need none."""

    def run(self, step: Step[State]) -> Frames:
        mission, monitors = step.state.mission, step.state.monitors
        has_goals = any(mission.forces[side].goals for side in Side)
        wanted = [GoalScoring()] * has_goals + [EventWatch()] * bool(mission.events)
        if new := [each for each in wanted if each not in monitors]:
            step.change(monitors=(*monitors, *new))
        return ()
