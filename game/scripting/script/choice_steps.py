"""Steps that choose from a list: an order, a target, a reaction, or to let something pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from game.engine.answers import Answer, Pass, Pick, React
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Question, Window
from game.engine.state import State
from game.engine.table_questions import Movement
from game.scripting.script.steps import OutOfTurnError, Step
from game.scripting.script.terms import (
    ALONG,
    Along,
    called,
    listed,
    matching,
    plain,
    side_called,
    span,
)

JOINERS = ("", "at", "on", "against", "with")
_OF_A_SIDE = ("pass", "concede")


class Offer(NamedTuple):
    """An option or an opening, by the words that it goes by."""

    action: str
    unit: str
    target: str
    label: str
    rule: str
    source: Pick | Opening

    def line(self, position: Position) -> str:
        """The step that takes it: by its name, or by its number if the name could mean another."""
        state, question = position.state, position.question
        assert question
        unit, words = self.unit or question.unit, self.words(state)
        is_own = unit and state.unit(unit).side is question.side
        who = called(state, unit) if is_own else side_called(state, question.side)
        is_taken = not plain(words) or (words in _OF_A_SIDE and not is_own)
        if is_taken or Choose(words, who=who).fitting(position) != [self]:
            words = f"option {offers(question).index(self) + 1}"
        return f"{who}: {words}"

    def words(self, state: State[Any]) -> str:
        return f"{plain(self.action)} {called(state, self.target) if self.target else ''}".strip()

    def spellings(self, state: State[Any]) -> Iterator[set[str]]:
        """From the most exact to the least."""
        for verb in (self.action, self.label):
            yield _with_unit(state, verb, self.target)
        yield {plain(self.action), plain(self.label)} | _with_unit(state, self.action, self.unit)


def _with_unit(state: State[Any], verb: str, unit: str) -> set[str]:
    if not unit:
        return {plain(verb)}
    names = unit, state.unit(unit).name
    return {plain(f"{verb} {joiner} {name}") for joiner in JOINERS for name in names}


def offers(question: Question | None) -> list[Offer]:
    """All that a question lists, including any options that it would refuse."""
    if isinstance(question, Window):
        return [
            Offer(each.reaction, each.unit, each.target, each.label, each.rule, each)
            for each in question.openings
        ]
    if isinstance(question, Choice):
        return [
            Offer(pick.action, pick.unit, pick.target, label, rule or question.rule, pick)
            for pick, label, _, rule in question.options
        ]
    return []


def open_offers(question: Question | None) -> list[Offer]:
    if not isinstance(question, Choice):
        return offers(question)
    legal = set(question.legal())
    return [each for each in offers(question) if each.source in legal]


def named(state: State[Any], words: str, among: Sequence[Offer]) -> list[Offer]:
    """The offers that these words fit best."""
    for spellings in zip(*(each.spellings(state) for each in among), strict=True):
        if found := [o for o, s in zip(among, spellings, strict=True) if plain(words) in s]:
            return found
    return []


@dataclass(frozen=True)
class Choose(Step):
    """`Ash: run`, `Ash: shoot Birch`, `Birch: ambush after 6.5"`, `option 2`, `pass` or `stay`."""

    words: str
    after: Along | None = None

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = matching(rf"(.+?)(?: (?:after|at) ({ALONG}))?", text)
        return cls(found[1], Along.read(found[2])) if found and plain(found[1]) else None

    def answer(self, position: Position) -> Answer:
        question = self.asked(position, Question)  # type: ignore[type-abstract]
        if isinstance(question, Window):
            declines = plain(self.words) == "pass" and not self.fitting(position)
            return Pass() if declines else self._react(position, question)
        if isinstance(question, Movement) and plain(self.words) == "stay":
            return self.asked(position, Movement, of_unit=True).stay()
        if not isinstance(question, Choice) or self.after:
            raise OutOfTurnError(question)
        if found := self.fitting(position):
            pick = self._only(position, found).source
            assert isinstance(pick, Pick)
            return pick
        raise self._not_offered(position, question)

    def fitting(self, position: Position) -> list[Offer]:
        every, words = offers(position.question), plain(self.words)
        if found := matching(r"option ([1-9]\d{0,3})", words):
            return self.own(position, every[int(found[1]) - 1 :][:1])
        if words == "pass" and isinstance(position.question, Window) and not self.actor(position):
            return []  # Only a unit makes a reaction by that name.
        return named(position.state, words, self.own(position, every)) if every and words else []

    def own(self, position: Position, among: Sequence[Offer]) -> list[Offer]:
        """Those that are for this step's unit, if it names one."""
        actor, question = self.actor(position), position.question
        if not (actor and question):
            return list(among)
        return [each for each in among if (each.unit or question.unit) in (actor.id, "")]

    def _react(self, position: Position, window: Window) -> React:
        if not (found := self.fitting(position)):
            actor = self.actor(position)
            for unit, reason, rule in window.barred():
                if actor and unit == actor.id:
                    raise IllegalAnswerError(f"{actor.name} {reason}", rule)
            raise self._not_offered(position, window)
        opening = self._only(position, found).source
        assert isinstance(opening, Opening)
        return opening.at(self.after and self.after.fraction(span(window.paths), opening.stretches))

    def _only(self, position: Position, found: list[Offer]) -> Offer:
        if len(found) > 1:
            raise AmbiguousStepError(f"{self.words!r} could be {_lines(position, found)}")
        return found[0]

    def _not_offered(self, position: Position, question: Question) -> IllegalAnswerError:
        every = open_offers(question)
        choices = _lines(position, self.own(position, every) or every)
        choices += ", 'pass'" * isinstance(question, Window)
        reason = f"{self.words!r} is not offered for '{question.prompt}'; choose from {choices}"
        return IllegalAnswerError(reason, question.rule)


class AmbiguousStepError(IllegalAnswerError):
    """A step that fits more than one choice."""


def _lines(position: Position, some: Sequence[Offer]) -> str:
    return listed(f"'{each.line(position)}'" for each in some)
