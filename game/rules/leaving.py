"""Leaving the table by an edge that a goal names (G16)."""

from math import dist

from game.engine.answers import Pick
from game.engine.frames import Frame, Frames, Step
from game.engine.mission import Aim, Goal
from game.engine.questions import Choice, Option
from game.engine.records import record
from game.engine.state import State
from game.engine.units import Unit, Whereabouts

LEAVE, STAY = Pick("leave"), Pick("stay")
AT_EDGE = 1.0
"""Inches from an edge within which a unit may leave by it."""


def is_at_edge(state: State, unit: Unit, goal: Goal) -> bool:
    """Whether a unit is at the edge that a goal names, with no wall between."""
    if goal.edge is None:
        return False
    ways = (((at, goal.edge.nearest(at, state.board.size)), radius) for at, radius in unit.circles)
    return any(
        dist(*way) - radius <= AT_EDGE and not state.table.geodesic.is_walled_off(*way)
        for way, radius in ways
    )


def exit_goals(state: State, unit: Unit) -> list[Goal]:
    """The goals that a unit scores by leaving the table."""
    goals = state.mission.forces[unit.side].goals
    return [goal for goal in goals if goal.aim is Aim.LEAVE and goal.names(unit)]


def scores_by_leaving(state: State, unit: Unit) -> bool:
    """Whether a unit is at an edge by which its side wants it to leave."""
    return any(is_at_edge(state, unit, goal) for goal in exit_goals(state, unit))


@record
class MayLeave(Frame[State], tag="may_leave"):
    """A unit that has moved to an edge by which it scores may leave the table."""

    unit: str

    def ask(self, state: State) -> Choice | None:
        unit = state.unit(self.unit)
        if not (unit.on_table and scores_by_leaving(state, unit)):
            return None
        options = (
            Option(LEAVE, "Leave the table", "It scores, and takes no further part.", "G16"),
            Option(STAY, "Stay"),
        )
        prompt = f"Should {unit.name} leave the table?"
        return Choice(unit.side, prompt, "G16", options, unit=unit.id)

    def answer(self, step: Step[State], answer: Pick) -> Frames:
        if answer == LEAVE:
            unit = step.state.unit(self.unit)
            step.put(unit, whereabouts=Whereabouts.LEFT)
            step.note(unit, "left the table", "G16")
        return ()
