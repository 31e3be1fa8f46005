"""The base class of a script's steps, and the steps that give dice."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self, TypeVar

from game.engine.answers import Answer, Faces
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.engine.position import Position
from game.engine.questions import Question, Roll
from game.engine.sides import Side
from game.engine.units import Unit
from game.rules.exchanges import Exchange
from game.rules.wording import count
from game.scripting.script.terms import matching, side_named, unit_or_side

Q = TypeVar("Q", bound=Question)


class OutOfTurnError(IllegalAnswerError):
    """A step that has nothing to do with what is being asked."""

    def __init__(self, question: Question | None) -> None:
        super().__init__(describe_question(question))


def describe_question(question: Question | None) -> str:
    if question is None:
        return "the game is over"
    if isinstance(question, Roll) and question.names:
        return f"'draw red' or 'draw blue' must come next: {question.prompt} ({question.rule})"
    if isinstance(question, Roll):
        dice = count(len(question.dice), "die", "dice")
        return f"{dice} must be rolled: {question.prompt} ({question.rule})"
    return f"{question.side.label} is asked: {question.prompt} ({question.rule})"


@dataclass(frozen=True)
class ScriptStep(ABC):
    who: str = field(default="", kw_only=True)
    """The unit or side before the colon, if there is one."""
    text: str = field(default="", kw_only=True, repr=False)
    """The words after it."""

    @classmethod
    @abstractmethod
    def read(cls, text: str) -> Self | None:
        """The step, or None if the words are another kind of step."""

    @abstractmethod
    def answer(self, position: Position) -> Answer:
        """The step's answer in this position. It may yet be illegal."""

    def answers(self, position: Position) -> Iterator[Answer]:
        """A few steps answer several questions in a row."""
        yield self.answer(position)

    def subject(self, position: Position) -> Unit | Side | None:
        """While Red is asked, `Red` is that side rather than a unit of Blue's with its name."""
        if not self.who:
            return None
        found, side = unit_or_side(position.state, self.who), side_named(self.who)
        is_asked = position.question and position.question.side is side
        return side if is_asked and isinstance(found, Unit) and found.side is not side else found

    def actor(self, position: Position) -> Unit | None:
        found = self.subject(position)
        return found if isinstance(found, Unit) else None

    def expect_question(self, position: Position, kind: type[Q], of_unit: bool = False) -> Q:
        """The question, which must be of this kind and for this step's side (or unit)."""
        question, who = position.question, self.subject(position)
        if not isinstance(question, kind):
            raise OutOfTurnError(question)
        if who and question.side is not (who.side if isinstance(who, Unit) else who):
            raise OutOfTurnError(question)
        if of_unit and isinstance(who, Unit) and who.id != question.unit:
            raise OutOfTurnError(question)
        return question


@dataclass(frozen=True)
class MisspeltStep(ScriptStep):
    """Words that begin like one of the script's steps, but do not fit its form.

    That is a mistake, unless the game offers something by that name when the step is taken.
    """

    hint: str

    @classmethod
    def read(cls, text: str) -> None:
        return None

    def answer(self, position: Position) -> Answer:
        raise InvalidInputError(self.hint)


@dataclass(frozen=True)
class RollStep(ScriptStep):
    """`roll 2 7 10`, or `roll all 1`."""

    faces: tuple[int, ...]
    for_all: bool

    @classmethod
    def read(cls, text: str) -> Self | None:
        if found := matching(r"rolls? (?:all (\d{1,4})|(\d{1,4}(?:(?:, ?| )\d{1,4})*))", text):
            faces = (found[1] or found[2]).replace(",", " ").split()
            return cls(tuple(map(int, faces)), bool(found[1]))
        if matching(r"rolls?(?! with\b)(?: .*)?", text):
            raise InvalidInputError("give each die's face, as in 'roll 2 7 10' or 'roll all 1'")
        return None

    def answer(self, position: Position) -> Faces:
        roll = self.expect_question(position, Roll)
        if roll.names and draw_faces(position):  # Or a surplus `roll` would be taken as the draw.
            raise OutOfTurnError(roll)
        return Faces(self.faces * len(roll.dice) if self.for_all else self.faces)

    def answers(self, position: Position) -> Iterator[Faces]:
        """One line may give all of a volley's saves, in however many rolls they are made (A2)."""
        answer, size = self.answer(position), len(self.expect_question(position, Roll).dice)
        is_save, first = _is_save(position), Faces(answer.faces[:size])
        if is_save is not None and (self.for_all or answer.faces[size:]):
            after = position.after(first)
            if _is_save(after) == is_save:
                yield first
                rest = self.faces if self.for_all else self.faces[size:]
                yield from RollStep(rest, self.for_all).answers(after)
                return
        yield answer


def _is_save(position: Position) -> bool | None:
    """For the rolls that follow a hit, whether they are saves or rolls to wound."""
    frame = next(iter(position.state.stack), None)
    hurdle = frame.next_hurdle(position.state) if isinstance(frame, Exchange) else None
    return hurdle.is_save if hurdle else None


@dataclass(frozen=True)
class DrawStep(ScriptStep):
    """`draw red`, for one die that picks a side, as a bag of order dice does."""

    side: Side

    @classmethod
    def read(cls, text: str) -> Self | None:
        if found := matching(r"draw (red|blue)", text):
            return cls(Side(found[1].lower()))
        if matching(r"draw(?: .*)?", text):
            raise InvalidInputError("write 'draw red' or 'draw blue'")
        return None

    def answer(self, position: Position) -> Faces:
        roll = self.expect_question(position, Roll)
        if not (faces := draw_faces(position)):
            raise OutOfTurnError(roll)
        return faces[self.side]


def draw_faces(position: Position) -> dict[Side, Faces]:
    """The face that draws each side, if the roll is a draw: one die that picks a side."""
    roll = position.question
    if not isinstance(roll, Roll) or len(roll.dice) > 1 or roll.unit or roll.checks:
        return {}
    ends = Faces((1,)), Faces(roll.dice)
    found = {side: faces for faces in ends if (side := drawn_side(position, faces))}
    return found if len(found) == len(Side) else {}


def drawn_side(position: Position, faces: Faces) -> Side | None:
    return next((event.side for event, _ in position.after(faces).happenings), None)
