"""Steps that choose from a list: an order, a target, a reaction, or to let something pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from game.engine.answers import Answer, Pass, Pick, React
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Question, Window
from game.engine.spelling import as_name, folded
from game.engine.state import State
from game.engine.table_questions import Movement
from game.rules.smoke import SmokeLaying
from game.scripting.script.knowledge import check_target
from game.scripting.script.move_points import WHEN, MovePart, MovePoint
from game.scripting.script.steps import OutOfTurnError, ScriptStep
from game.scripting.script.terms import (
    comma_list,
    format_name,
    format_side,
    format_unit,
    matching,
)

_JOINERS = ("", "at", "on", "against", "with")
_TASK_VERBS = ("do", "do task", "task", "work on")
_OF_A_SIDE = ("pass", "concede")
_NO_SMOKE = ("pass", "hold fire", "no smoke", "lay no smoke")


class OfferedAnswer(NamedTuple):
    """A choice's option or a window's opening, with the words that name it."""

    action: str
    unit: str
    target: str
    label: str
    rule: str
    source: Pick | Opening

    @property
    def task(self) -> str:
        return self.source.task if isinstance(self.source, Pick) else ""

    def line(self, position: Position) -> str:
        """The step that takes it: by its name, or by its number if the name is ambiguous."""
        state, question = position.state, position.question
        assert question
        unit, words = self.unit or question.unit, self.words(state)
        is_own = unit and state.unit(unit).side is question.side
        who = format_unit(state, unit) if is_own else format_side(state, question.side)
        is_taken = not folded(words) or (words in _OF_A_SIDE and not is_own)
        if is_taken or ChoiceStep(words, who=who).matches(position) != [self]:
            words = f"option {offers(question).index(self) + 1}"
        return f"{who}: {words}"

    def words(self, state: State) -> str:
        if self.task:
            return f"do {format_name(self.task)}"
        target = format_unit(state, self.target) if self.target else ""
        return f"{folded(self.action)} {target}".strip()

    def spellings(self, state: State) -> Iterator[set[str]]:
        """The ways to name it, in groups from the most exact to the least."""
        if self.task:
            names = folded(self.task), as_name(self.task), f"the {as_name(self.task)}"
            yield {f"{verb} {name}" for verb in _TASK_VERBS for name in names}
            yield set()  # A task that is called Run does not take the order's name.
            yield {*names, *_TASK_VERBS}
            return
        for verb in (self.action, self.label):
            yield _with_unit(state, verb, self.target)
        yield {folded(self.action), folded(self.label)} | _with_unit(state, self.action, self.unit)


def _with_unit(state: State, verb: str, unit: str) -> set[str]:
    if not unit:
        return {folded(verb)}
    names = unit, state.unit(unit).name
    return {folded(f"{verb} {joiner} {name}") for joiner in _JOINERS for name in names}


def offers(question: Question | None) -> list[OfferedAnswer]:
    """All that a question lists, including any options that it would refuse."""
    if isinstance(question, Window):
        return [
            OfferedAnswer(each.reaction, each.unit, each.target, each.label, each.rule, each)
            for each in question.openings
        ]
    if isinstance(question, Choice):
        return [
            OfferedAnswer(pick.action, pick.unit, pick.target, label, rule or question.rule, pick)
            for pick, label, _, rule in question.options
        ]
    return []


def legal_offers(question: Question | None) -> list[OfferedAnswer]:
    if not isinstance(question, Choice):
        return offers(question)
    legal = set(question.legal())
    return [each for each in offers(question) if each.source in legal]


def best_matches(state: State, words: str, among: Sequence[OfferedAnswer]) -> list[OfferedAnswer]:
    """The offers that these words fit best."""
    for spellings in zip(*(each.spellings(state) for each in among), strict=True):
        if found := [o for o, s in zip(among, spellings, strict=True) if folded(words) in s]:
            return found
    return []


@dataclass(frozen=True)
class ChoiceStep(ScriptStep):
    """`Ash: run`, `Ash: shoot Birch`, `Birch: ambush after 6.5"`, `option 2`, `pass` or `stay`."""

    words: str
    after: MovePoint | None = None

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = matching(rf"(.+?)(?: ({WHEN}))?", text)
        return cls(found[1], MovePoint.read(found[2])) if found and folded(found[1]) else None

    def answer(self, position: Position) -> Answer:
        question = self.expect_question(position, Question)  # type: ignore[type-abstract]
        if isinstance(question, Window):
            declines = folded(self.words) == "pass" and not self.matches(position)
            return Pass() if declines else self._react(position, question)
        if isinstance(question, Movement) and folded(self.words) == "stay":
            return self.expect_question(position, Movement, of_unit=True).stay()
        if isinstance(question, SmokeLaying) and folded(self.words) in _NO_SMOKE:
            self.expect_question(position, SmokeLaying, of_unit=True)
            return Pass()
        if not isinstance(question, Choice) or self.after:
            raise OutOfTurnError(question)
        if found := self.matches(position):
            pick = self._only(position, found).source
            assert isinstance(pick, Pick)
            return pick
        check_target(position, self.words)
        raise self._not_offered(position, question)

    def matches(self, position: Position) -> list[OfferedAnswer]:
        every, words = offers(position.question), folded(self.words)
        if self.after and not isinstance(position.question, Window):
            return []  # Only a reaction has a point: `smoke at 20,14` is another step.
        if found := matching(r"option ([1-9]\d{0,3})", words):
            return self.for_actor(position, every[int(found[1]) - 1 :][:1])
        if words == "pass" and isinstance(position.question, Window) and not self.actor(position):
            return []  # Only a unit makes a reaction by that name.
        return best_matches(position.state, words, self.for_actor(position, every)) if words else []

    def for_actor(self, position: Position, among: Sequence[OfferedAnswer]) -> list[OfferedAnswer]:
        """The offers for this step's unit, or all of them if it names none."""
        actor, question = self.actor(position), position.question
        if not (actor and question):
            return list(among)
        return [each for each in among if (each.unit or question.unit) in (actor.id, "")]

    def _react(self, position: Position, window: Window) -> React:
        if not (found := self.matches(position)):
            actor = self.actor(position)
            for unit, reason, rule in window.barred():
                if actor and unit == actor.id:
                    raise IllegalAnswerError(f"{actor.name} {reason}", rule)
            check_target(position, self.words)
            raise self._not_offered(position, window)
        opening = self._only(position, found).source
        assert isinstance(opening, Opening)
        part = MovePart.asked_at(position)
        at = self.after and self.after.fraction(part, opening.stretches)
        if at is not None and part.is_cut and not 0 <= at <= 1:
            stretch = f'from {part.inches(0):.1f}" to {part.inches(1):.1f}"'
            reason = f"{window.side.label} is asked only about the move {stretch} for now"
            raise IllegalAnswerError(f"{opening.label} cannot be made there: {reason}", "G11")
        return opening.at(at)

    def _only(self, position: Position, found: list[OfferedAnswer]) -> OfferedAnswer:
        if len(found) > 1:
            raise UnclearStepError(f"{self.words!r} could be {_lines(position, found)}")
        return found[0]

    def _not_offered(self, position: Position, question: Question) -> IllegalAnswerError:
        every = legal_offers(question)
        choices = _lines(position, self.for_actor(position, every) or every)
        choices += ", 'pass'" * isinstance(question, Window)
        reason = f"{self.words!r} is not offered for '{question.prompt}'; choose from {choices}"
        return IllegalAnswerError(reason, question.rule)


class UnclearStepError(IllegalAnswerError):
    """A step that fits more than one choice, or is misspelt. No rule is what refuses it."""


def _lines(position: Position, some: Sequence[OfferedAnswer]) -> str:
    return comma_list(f"'{each.line(position)}'" for each in some)
