"""Matching phrases against fixed lists of forms, so that no text is ever run."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from enum import Enum, Flag, auto
from functools import lru_cache
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from game.engine.errors import InvalidInputError, suggest

T = TypeVar("T")

NUMBER, PLACE, ROUTE, UNIT, REACTION = "N", "PLACE", "ROUTE", "UNIT", "REACTION"
WEAPON, PLACE_LIST = "WEAPON", "PLACES"
TASK, EVENT, PIECE, SIDE = "TASK", "EVENT", "PIECE", "SIDE"
POINTS, TEXT, KEY, VALUE = "POINTS", "TEXT", "KEY", "VALUE"
LONGEST_PHRASE = 200
_MOST_LISTED = 60  # Forms, in a message.
_WORD_LIKENESS, _FORM_LIKENESS = 0.65, 0.55  # From 0 to 1: the least for a suggestion.
_DIGITS = r"\d{1,4}(?:\.\d+)?"
_NUMBERS = {NUMBER: rf"""({_DIGITS})(?: ?(?:"|″|in|inch|inches))?""", POINTS: f"([-+]?{_DIGITS})"}
_NAMES = PLACE, PLACE_LIST, ROUTE, UNIT, REACTION, WEAPON, TASK, EVENT, PIECE, SIDE
_PATTERNS = _NUMBERS | dict.fromkeys((*_NAMES, TEXT, KEY, VALUE), "(.+?)")
_BETWEEN_PLACES = re.compile(r",? or |(?<!\d), ?|, ?(?![ \d])")


class Needs(Flag):
    """What a form depends on, where not everything that uses the language can give it."""

    NOTHING = 0
    PAST_MOVES = auto()
    """Only a doctrine remembers them."""
    A_FIGHT = auto()
    """Only an ability is tried during a shot or a melee."""
    ENEMY_POSITION = auto()
    """It changes along a move, so no weapon's range may depend on it (G10)."""
    SECRETS = auto()
    """What a side knows. An ability shows in the enemy's odds, and would give that away (F2)."""


class Subject(Enum):
    """Whom a condition is about. From that an event finds the unit that is "it" (M1)."""

    IT = auto()
    NAMED = auto()
    """The units in its first blank."""
    BATTLE = auto()


class Along(Flag):
    """What makes a condition change along a move, where an event may pause it (M1)."""

    NOTHING = 0
    PLACE = auto()
    """The straight distance to its place, and nothing else."""
    HOLDING = auto()
    RANGE = auto()
    SIGHT = auto()
    GROUND = auto()


class _Traits(NamedTuple):
    form: str
    needs: Needs = Needs.NOTHING
    subject: Subject = Subject.IT
    along: Along = Along.NOTHING


class Phrase(NamedTuple, Generic[T]):
    """A matched form. Calling it calls the form's function with the words in its blanks."""

    function: Callable[..., T]
    slots: tuple[tuple[str, str], ...]
    """The kind of each of its form's blanks, and the words that fill it."""
    text: str
    form: str
    """The first spelling of its form, such as "after UNIT leaves"."""
    needs: Needs
    subject: Subject
    along: Along

    def __call__(self, *first: Any) -> T:
        fills = (float(words) if kind in _NUMBERS else words for kind, words in self.slots)
        return self.function(*first, *fills)

    def fill(self, blank: str) -> str:
        """The words in its first blank of this kind, if it has one."""
        return next((words for kind, words in self.slots if kind == blank), "")


def _slots(kind: str, words: str) -> list[tuple[str, str]]:
    """A list of places fills a slot for each.

    >>> [words for _, words in _slots(PLACE_LIST, "the barn, the mill or 22, 15")]
    ['the barn', 'the mill', '22, 15']
    """
    if kind != PLACE_LIST:
        return [(kind, words)]
    return [(PLACE, each) for each in _BETWEEN_PLACES.split(words)]


class Grammar(Generic[T]):
    """The forms that one kind of phrase may take, such as "enemy within N of PLACE"."""

    def __init__(self, kind: str, forms: Mapping[str, Callable[..., T]] | None = None) -> None:
        self.kind = kind
        self.forms = dict(forms or {})
        self._traits = {form: _Traits(form) for form in self.forms}
        self._synonyms = set[str]()
        self._readings = lru_cache(maxsize=1024)(self._read_all)

    def form(
        self,
        *forms: str,
        needs: Needs = Needs.NOTHING,
        subject: Subject = Subject.IT,
        along: Along = Along.NOTHING,
    ) -> Callable[[Callable[..., T]], Callable[..., T]]:
        """A decorator for the function of a form and its synonyms.

        Forms with blanks are tried in order.
        """

        def register(function: Callable[..., T]) -> Callable[..., T]:
            self.forms |= dict.fromkeys(forms, function)
            self._traits |= dict.fromkeys(forms, _Traits(forms[0], needs, subject, along))
            self._synonyms.update(forms[1:])
            return function

        return register

    def include(self, other: "Grammar[T]") -> None:
        """Add another's forms, to be tried after those that it has."""
        self.forms |= other.forms
        self._traits |= other._traits
        self._synonyms |= other._synonyms

    def offered(self, lacking: Needs = Needs.NOTHING) -> list[str]:
        """The forms to choose from, without synonyms or those that need what is lacking."""
        usable = (form for form, each in self._traits.items() if not each.needs & lacking)
        return [form for form in usable if form not in self._synonyms]

    def subject_of(self, form: str) -> Subject:
        return self._traits[form].subject

    def match(self, text: str) -> Phrase[T] | None:
        return next(iter(self._readings(text)), None)

    def read(self, text: str, is_name: Callable[[str], bool] | None = None) -> Phrase[T]:
        """Of several readings, the one that keeps the longest name whole: "Man with Gun"."""

        def longest_name(phrase: Phrase[T]) -> int:
            return max((len(w) for _, w in phrase.slots if is_name and is_name(w)), default=0)

        if readings := self._readings(text):
            is_sure = not (readings[1:] and readings[0].slots[1:])
            return readings[0] if is_sure else max(readings, key=longest_name)
        raise InvalidInputError(f"{text!r} is not {self.kind}; {self._hint(text)}")

    def _read_all(self, text: str) -> list[Phrase[T]]:
        readings = []
        text = " ".join(text.lower().replace("_", " ").rstrip(". ").split())
        # So that "at half strength" is not read as "at PLACE".
        for form, function in sorted(self.forms.items(), key=lambda each: not each[0].islower()):
            words = form.split()
            if words[0] in _NAMES and text.startswith("after ") and words[1:]:
                continue  # It is a trigger with a slip in it, and not a name.
            if found := re.fullmatch(" ".join(_PATTERNS.get(word, word) for word in words), text):
                kinds = (word for word in words if word in _PATTERNS)
                slots = tuple(chain(*map(_slots, kinds, found.groups())))
                readings.append(Phrase(function, slots, text, *self._traits[form]))
        return readings

    def _hint(self, text: str) -> str:
        """The same phrase with one word corrected or, failing that, the closest form."""
        known = {word for form in self.forms for word in form.split() if word.islower()}
        words = text.lower().split()
        corrections = (
            " ".join((*words[:index], near, *words[index + 1 :]))
            for index, word in enumerate(words)
            for near in get_close_matches(word, sorted(known), cutoff=_WORD_LIKENESS)
        )
        untriggered = [" ".join(words[1:])] if words[:1] == ["after"] else []
        firsts = (next(filter(None, map(self.match, e)), None) for e in (corrections, untriggered))
        if readings := [each for each in firsts if each]:
            # The one that takes the fewest words for names is the likelier.
            meant = min(readings, key=lambda each: sum(len(w) for _, w in each.slots))
            return f"did you mean {meant.text!r}?"
        forms = {form.lower(): form for form in self.forms}
        blanked = re.sub(_DIGITS, "n", " ".join(words))
        close = get_close_matches(blanked, forms, n=1, cutoff=_FORM_LIKENESS)
        if close:
            return f"did you mean {forms[close[0]]!r}?"
        if len(offered := self.offered()) > _MOST_LISTED:
            return "the manual's page Conditions lists them all"
        return suggest("", offered)
