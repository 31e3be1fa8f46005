"""Secret objectives: drawn before deployment, and shown at the end (CZ18)."""

from game.engine.answers import Faces
from game.engine.events import Note
from game.engine.frames import Frame, Frames, Step
from game.engine.mission import Aim, Goal
from game.engine.questions import Roll
from game.engine.records import record
from game.engine.sides import Side
from game.games.code_zero.rules.state import Battle
from game.rules.goals import describe_goal, times_met
from game.rules.objectives import score


def possible_secrets(state: Battle, side: Side) -> tuple[Goal, ...]:
    """The scenario's list or, if it has none, one of each kind."""
    if listed := state.mission.forces[side].secret_goals:
        return listed
    prize = max((u for u in state.units if u.side is not side), key=lambda unit: unit.full_value)
    zone, places = state.mission.forces[side.other].zone, state.mission.objectives
    return (
        Goal(Aim.DESTROY, unit=prize.id),
        Goal(Aim.REACH, zone=zone, name="have a model in the enemy's deployment zone at the end"),
        *(Goal(Aim.HOLD, at=each.at, name=f"hold {each.name} at the end") for each in places),
    )


def describe_secret(state: Battle, goal: Goal) -> str:
    """A secret place is not marked on the table, so one with no name needs its position."""
    points = () if goal.name else (goal.at,) if goal.at else goal.zone
    where = " ".join(f"({x:g}, {y:g})" for x, y in points)
    return f"{describe_goal(state, goal)}: {where}" if where else describe_goal(state, goal)


@record
class DrawSecret(Frame[Battle], tag="code_zero.draw_secret"):
    side: Side

    def ask(self, state: Battle) -> Roll | None:
        goals, prompt = possible_secrets(state, self.side), "Draw a secret objective"
        roll = Roll(self.side, prompt, "CZ18", (len(goals),), is_secret=True)
        return roll if len(goals) > 1 else None

    def run(self, step: Step[Battle]) -> Frames:
        return self.answer(step, Faces((1,)))

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        side = self.side
        goal = possible_secrets(step.state, side)[answer.faces[0] - 1]
        step.change(secrets=step.state.secrets.having(side, goal))
        text = f"{side.label} drew its secret objective: {describe_secret(step.state, goal)}"
        step.emit(Note(text, "CZ18", side=side, secret=True))
        return ()


def reveal_secrets(step: Step[Battle]) -> None:
    for side in Side:
        if goal := step.state.secrets[side]:
            words = f"its secret objective, to {describe_secret(step.state, goal)}"
            if times_met(step.state, side, goal):
                score(step, side, step.state.rules.secret_points, words, "CZ18")
            else:
                step.emit(Note(f"{side.label} failed {words}", "CZ18", side=side))
