"""A state with the question that it waits on. A game changes only through `Position.after`."""

from dataclasses import dataclass

from game.engine.answers import Answer, Faces
from game.engine.display import Forecast, Waiting
from game.engine.errors import IllegalAnswerError
from game.engine.events import Rolled
from game.engine.frames import Frames, Happening, Step
from game.engine.interventions import Concede, Intervention
from game.engine.questions import Choice, Pause, Question, Roll, Undisclosed
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.state import State
from game.engine.witnessing import without_lenders


@dataclass(frozen=True)
class Position:
    """A state that is waiting for an answer, or is over. Immutable, so a copy costs nothing."""

    state: State
    question: Question | None
    happenings: tuple[Happening, ...] = ()
    """What the last answer led to."""

    @classmethod
    def of(cls, state: State) -> "Position":
        return _run_to_question(Step(state))

    def check(self, answer: Answer) -> None:
        """Raise `IllegalAnswerError` unless this answer may be given now."""
        if self.question is None:
            raise IllegalAnswerError("the game is over")
        if not isinstance(answer, Intervention):
            self.question.check(answer)
        elif not isinstance(answer, Concede) and (refusal := self.umpire_refusal):
            raise IllegalAnswerError(refusal)

    def after(self, answer: Answer, pauses_for: Side | None = None) -> "Position":
        """With `pauses_for`, it stops short of a draw, and gives that side a `Pause`."""
        self.check(answer)
        step = Step(self.state)
        if isinstance(answer, Intervention):
            answer.apply(step)
        else:
            _replace_top(step, self.state.stack[0].answer(step, answer))
        _check_monitors(step, self.state)
        if isinstance(self.question, Roll) and isinstance(answer, Faces):
            step.happenings[:0] = self._unlogged(self.question, answer, step.happenings)
            step.checked = len(step.happenings)
        return _run_to_question(step, pauses_for)

    def edited(self, state: State) -> "Position":
        """The position after a change by hand, of which each side learns what it can see."""
        step = Step(state)
        _check_monitors(step, self.state)
        return _run_to_question(step)

    def _unlogged(self, roll: Roll, answer: Faces, logged: list[Happening]) -> list[Happening]:
        """A line for dice that were rolled in the open, if their frame has written none."""
        if roll.is_secret or roll.names or any(isinstance(event, Rolled) for event, _ in logged):
            return []
        event = Rolled(
            roll.prompt, roll.rule, side=roll.side, faces=answer.faces, checks=roll.checks
        )
        return [
            Happening(evolve(event, unit=roll.unit) if self.state.has_fog else event, self.state)
        ]

    @property
    def umpire_refusal(self) -> str:
        """Why the position cannot be edited now: a frame in mid-action relies on its units."""
        question = self.question
        if isinstance(question, Choice) and not question.unit and not waiting(self.state):
            return ""
        return "The umpire can step in only between one unit's action and the next."

    def seen_by(self, side: Side | None) -> "Position":
        """What one side, or a spectator, may know (G17).

        A question keeps the state that it was asked of, so it is asked again of the redacted one.
        """
        known = self.state.seen_by(side)
        if known is self.state or (asked := self.question) is None:
            return Position(known, self.question)
        if not known.has_fog:
            return Position(known, asked if isinstance(asked, Pause) else known.stack[0].ask(known))
        if isinstance(asked, Roll):
            if not asked.is_secret and known.knows(side, asked.unit):
                return Position(
                    known, evolve(asked, checks=without_lenders(asked.checks), cases=None)
                )
        elif asked.side is side:
            return Position(known, asked)  # `question_at` has built it from this very view.
        return Position(known, Undisclosed(asked.side, "", ""))

    def forecast(self, answer: Answer) -> Forecast | None:
        state, asked = self.state, self.question
        if asked is None or (state.has_fog and isinstance(asked, Roll | Undisclosed)):
            return None
        state = state.seen_by(asked.side) if state.has_fog else state
        return state.stack[0].forecast(state, answer)


def question_at(state: State) -> Question | None:
    """What the top frame asks. With fog, a side is asked on what it knows, and on no more (F5)."""
    question = state.stack[0].ask(state)
    if question is None or not state.has_fog or isinstance(question, Roll):
        return question
    if not state.stack[0].seen_by(state, question.side):  # Easily done in a new game.
        name = type(state.stack[0]).__name__
        raise TypeError(f"{name} asks a side that does not know its unit, so it needs a `seen_by`")
    known = state.seen_by(question.side)
    return known.stack[0].ask(known)


def waiting(state: State) -> list[Waiting]:
    """The interrupt stack as the window shows it, with whoever acts next first."""
    return [line for frame in state.stack if (line := frame.waiting(state))]


def _replace_top(step: Step, frames: Frames) -> None:
    if frames is None:  # Easily done in a new game, and hard to trace from here.
        raise TypeError(f"{type(step.state.stack[0]).__name__} must return its next frames, or ()")
    stack = () if step.state.result else (*frames, *step.state.stack[1:])
    step.state = evolve(step.state, stack=stack)


def _check_monitors(step: Step, before: State) -> None:
    for monitor in () if step.state.result else step.state.monitors:
        monitor.check(step, before)
    step.checked = len(step.happenings)


def _run_to_question(step: Step, pauses_for: Side | None = None) -> Position:
    while (state := step.state).stack:
        if pauses_for and (pause := state.stack[0].pause(state, pauses_for)):
            return Position(state, pause, tuple(step.happenings))
        if question := question_at(state):
            return Position(state, question, tuple(step.happenings))
        _replace_top(step, state.stack[0].run(step))
        _check_monitors(step, state)
    return Position(step.state, None, tuple(step.happenings))
