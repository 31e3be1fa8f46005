"""A condition or an effect as a form with blanks, so that it is chosen and not typed (A11, M1)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from game.bots.doctrine.alternatives import alternatives, as_phrase
from game.engine.errors import InvalidInputError
from game.rules.conditions.grammar import NUMBER, TEXT
from game.rules.conditions.phrases import read_conditions
from game.rules.missions import effects
from game.rules.missions.effects import read_effect

SAY, SET_RULE = "say TEXT", "set KEY = VALUE"
_TAKES_NOT = re.compile(r"^(?!after )(.*?\b(?:is|has(?= happened| left))) ")


def blanks_in(form: str) -> list[str]:
    """
    >>> blanks_in("hit UNIT N times")
    ['UNIT', 'N']
    """
    return [word for word in form.split() if word.isupper()]


def text_pattern(words: str) -> str:
    """A regular expression for the words of a blank, however they were spaced when typed."""
    return r"[\s_]+".join(map(re.escape, words.split()))


@dataclass(frozen=True)
class FilledForm:
    form: str
    """Such as "enemy within N". It is empty for text that cannot be read."""
    fills: tuple[str, ...] = ()
    holds: bool = True
    """False for a condition that must fail."""
    typed: str = field(default="", compare=False)
    """As the file has it, until it is changed."""

    @property
    def blanks(self) -> list[str]:
        return blanks_in(self.form)

    @property
    def measures(self) -> bool:
        """Whether its number is a distance."""
        return "within" in self.form

    def fill(self, blank: str) -> str:
        """What is in its first blank of this kind, if it has one."""
        return next((words for kind, words in self.slots if kind == blank), "")

    @property
    def slots(self) -> list[tuple[str, str]]:
        return list(zip(self.blanks, self.fills, strict=True))

    def filled(self, index: int, words: str) -> Self:
        return replace(self, fills=(*self.fills[:index], words, *self.fills[index + 1 :]), typed="")

    def negated(self) -> Self:
        return replace(self, holds=not self.holds, typed="") if self.form else self

    def __str__(self) -> str:
        """
        >>> print(FilledForm("enemy within N", ("8",), holds=False))
        no enemy within 8"
        >>> print(FilledForm("PIECE is open", ("the gate",), holds=False))
        the gate is not open
        >>> print(FilledForm("say TEXT", ("A mine!",)), FilledForm("hit UNIT N times", ("it", "1")))
        say "A mine!" hit it once
        """
        marks = {TEXT: '"{}"', NUMBER: '{}"' if self.measures else "{}"}
        fills = (marks.get(kind, "{}").format(words) for kind, words in self.slots)
        form = self.form if self.holds else _negated(self.form)
        text = " ".join(next(fills) if word.isupper() else word for word in form.split())
        return re.sub(" 1 times$", " once", text) or self.typed


def _negated(form: str) -> str:
    if _TAKES_NOT.match(form):
        return _TAKES_NOT.sub(r"\1 not ", form)
    return f"no {form}" if form.startswith(("enemy ", "friend ")) else f"not {form}"


def texts_in(value: Any) -> list[str]:
    """A file may give one phrase or a list of them."""
    return [*map(str, value)] if isinstance(value, list | tuple) else [str(value)] * bool(value)


def as_value(phrases: Sequence[FilledForm]) -> str | list[str]:
    texts = [each.typed or str(each) for each in phrases]
    return texts[0] if len(texts) == 1 else texts


def conditions_in(when: Any) -> list[FilledForm]:
    """
    >>> [str(each) for each in conditions_in("Moving and no enemy within 6 of the Mill")]
    ['moved', 'no enemy within 6" of the Mill']
    >>> [each.form or each.typed for each in conditions_in("turn 2 and flying")]
    ['turn N', 'flying']
    """
    return [each for text in texts_in(when) for each in _conditions(text)]


def _conditions(text: str) -> Iterator[FilledForm]:
    try:
        phrases = read_conditions(text)
    except InvalidInputError:
        parts = text.split(" and ")  # So that only the faulty one need be chosen again.
        yield from conditions_in(parts) if parts[1:] else [FilledForm("", typed=text)]
        return
    for phrase, holds in phrases:
        fills = tuple(_as_typed(words, text) for _, words in phrase.slots)
        yield FilledForm(phrase.form, fills, holds, "" if phrases[1:] else text)


def effects_in(do: Any, names: frozenset[str] = frozenset()) -> list[FilledForm]:
    """`names` are as `read_effect` takes them.

    >>> [str(each) for each in effects_in(["Hit Truck 1 twice", "close the Gate", "dance"])]
    ['hit Truck 1 2 times', 'shut the Gate', 'dance']
    """
    return [_effect(text, names) for text in texts_in(do)]


def _effect(text: str, names: frozenset[str]) -> FilledForm:
    def filled(form: str, *fills: str) -> FilledForm:
        return FilledForm(form, tuple(_as_typed(each, text) for each in fills), typed=text)

    try:
        effect = read_effect(text, names)
    except InvalidInputError:
        return filled("")
    match effect:
        case effects.Say(words, to):
            form, fills = (f"{SAY} to SIDE", (words, to)) if to else (SAY, (words,))
            return FilledForm(form, fills, typed=text)
        case effects.BringOn(unit, ""):
            return filled("bring on UNIT", unit)
        case effects.BringOn(unit, place):
            return filled("bring on UNIT at PLACE", unit, place)
        case effects.Reveal(unit):
            return filled("reveal UNIT", unit)
        case effects.Hit(unit, times):
            return filled("hit UNIT N times", unit, f"{times:g}")
        case effects.ChangePiece(change, piece):
            return filled(f"{change} PIECE", piece)
        case effects.Score(points, side):
            return filled("score POINTS for SIDE", f"{points:g}", side)
        case effects.SetRule(key, value):
            return filled(SET_RULE, key, value)
    return filled("end the game")


def _as_typed(words: str, text: str) -> str:
    """A grammar gives a blank's words in lower case."""
    found = re.search(rf"(?<!\w){text_pattern(words)}(?!\w)", text, re.IGNORECASE)
    return found[0] if found else words


def orders_in(do: Any) -> list[str]:
    """The orders of a doctrine's rule: one, or those of a `one of` (M8).

    >>> orders_in(as_do(["run to 22, 15", "", "hold"]))
    ['run to 22, 15', 'hold']
    """
    try:
        return list(alternatives(str(as_phrase(do) or "")))
    except ValueError:
        return [str(do)]


def as_do(orders: Sequence[str]) -> str:
    given = [each for each in orders if each]
    return f"one of: {'; '.join(given)}" if given[1:] else "".join(given)
