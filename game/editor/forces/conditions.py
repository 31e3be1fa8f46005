"""An ability's conditions as a list of forms with blanks, to be chosen and not typed (A11)."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from game.engine.errors import InvalidInputError
from game.rules.conditions.grammar import NUMBER, PLACE, UNIT
from game.rules.conditions.phrases import CONDITIONS, read_conditions

_FIRST_FILLS = {PLACE: "nearest objective", UNIT: "a vehicle"}
_FIRST_DISTANCE, _FIRST_TURN = "6", "2"


class Condition(NamedTuple):
    form: str
    """Such as "enemy within N". Text that is no condition is kept here as it was written."""
    fills: tuple[str, ...] = ()
    holds: bool = True

    @classmethod
    def new(cls, form: str) -> "Condition":
        number = _FIRST_DISTANCE if cls(form).measures else _FIRST_TURN
        unit = {UNIT: "a friend"} if form.startswith("after") else {}
        first = _FIRST_FILLS | unit | {NUMBER: number}
        return cls(form, tuple(first[each] for each in cls(form).blanks))

    @property
    def blanks(self) -> list[str]:
        words = self.form.split() if self.form in CONDITIONS.forms else ()
        return [word for word in words if word in (NUMBER, PLACE, UNIT)]

    @property
    def measures(self) -> bool:
        """Whether its number is a distance, and not a turn."""
        return "within" in self.form

    def filled(self, index: int, words: str) -> "Condition":
        return self._replace(fills=(*self.fills[:index], words, *self.fills[index + 1 :]))

    def __str__(self) -> str:
        """
        >>> print(Condition("enemy within N", ("8",), holds=False))
        no enemy within 8"
        >>> print(Condition("enemy is UNIT", ("a vehicle",), holds=False))
        enemy is not a vehicle
        """
        fills, blanks = iter(self.fills), self.blanks
        words = (
            next(fills) + '"' * (word == NUMBER and self.measures) if word in blanks else word
            for word in self.form.split()
        )
        text = " ".join(words)
        return text if self.holds else _negated(text)


def _negated(text: str) -> str:
    if text.startswith(("enemy is ", "it is ")):
        return text.replace(" is ", " is not ", 1)
    return f"no {text}" if text.startswith(("enemy ", "friend ")) else f"not {text}"


def conditions_in(when: Any) -> list[Condition]:
    """
    >>> [str(each) for each in conditions_in("Moving and no enemy in sight")]
    ['moved', 'no enemy in sight']
    >>> [each.form for each in conditions_in("turn 2 and flying")]
    ['turn N', 'flying']
    """
    texts = when if isinstance(when, list | tuple) else [when] * bool(when)
    return [each for text in texts for each in _read(str(text))]


def as_when(conditions: Sequence[Condition]) -> str | list[str]:
    texts = [str(each) for each in conditions]
    return texts[0] if len(texts) == 1 else texts


def _read(text: str) -> Iterator[Condition]:
    try:
        phrases = read_conditions(text)
    except InvalidInputError:
        parts = text.split(" and ")  # So that only the faulty one need be chosen again.
        yield from conditions_in(parts) if parts[1:] else [Condition(text)]
        return
    for phrase, holds in phrases:
        form = next(form for form, test in CONDITIONS.forms.items() if test is phrase.function)
        yield Condition(form, tuple(words for _, words in phrase.slots), holds)
