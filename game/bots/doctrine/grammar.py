"""Reading a doctrine's phrases. Each kind has a fixed list of forms, so nothing is ever run."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from game.engine.errors import InvalidInputError, suggest

T = TypeVar("T")

NUMBER, PLACE, ROUTE, UNIT, REACTION = "N", "PLACE", "ROUTE", "UNIT", "REACTION"
_DIGITS = r"\d{1,4}(?:\.\d+)?"
_PATTERNS = {NUMBER: rf"""({_DIGITS})(?: ?(?:"|″|in|inch|inches))?"""} | dict.fromkeys(
    (PLACE, ROUTE, UNIT, REACTION), "(.+?)"
)


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name as it is compared.

    >>> plain("The North_Field"), plain("north-field")
    ('north field', 'north field')
    """
    return " ".join(re.findall(r"[^\W_]+", name.lower())).removeprefix("the ")


class Phrase(NamedTuple, Generic[T]):
    meaning: Callable[..., T]
    slots: tuple[tuple[str, str], ...]
    """The kind of each of its form's blanks, and the words that fill it."""

    def __call__(self, *first: Any) -> T:
        fills = (float(words) if kind == NUMBER else words for kind, words in self.slots)
        return self.meaning(*first, *fills)


class Grammar(Generic[T]):
    """The forms that one kind of phrase may take, such as "enemy within N of PLACE"."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.forms: dict[str, Callable[..., T]] = {}
        self.match = lru_cache(maxsize=1024)(self._match)

    def form(self, *forms: str) -> Callable[[Callable[..., T]], Callable[..., T]]:
        """Give some forms a meaning. Of two with blanks, the earlier is tried first."""

        def register(meaning: Callable[..., T]) -> Callable[..., T]:
            self.forms |= dict.fromkeys(forms, meaning)
            return meaning

        return register

    def read(self, text: str) -> Phrase[T]:
        if phrase := self.match(text):
            return phrase
        raise InvalidInputError(f"{text!r} is not {self.kind}; {self._hint(text)}")

    def _match(self, text: str) -> Phrase[T] | None:
        text = " ".join(text.lower().replace("_", " ").rstrip(". ").split())
        # So that "at half strength" is not read as "at PLACE".
        for form, meaning in sorted(self.forms.items(), key=lambda each: not each[0].islower()):
            words = form.split()
            if found := re.fullmatch(" ".join(_PATTERNS.get(word, word) for word in words), text):
                kinds = (word for word in words if word in _PATTERNS)
                return Phrase(meaning, tuple(zip(kinds, found.groups(), strict=True)))
        return None

    def _hint(self, text: str) -> str:
        """The same phrase with one word mended or, failing that, the nearest form."""
        known = {word for form in self.forms for word in form.split() if word.islower()}
        words = text.lower().split()
        for index, word in enumerate(words):
            for near in get_close_matches(word, sorted(known), cutoff=0.65):
                if self.match(mended := " ".join((*words[:index], near, *words[index + 1 :]))):
                    return f"did you mean {mended!r}?"
        forms = {form.lower(): form for form in self.forms}
        close = get_close_matches(re.sub(_DIGITS, "n", " ".join(words)), forms, n=1, cutoff=0.55)
        return f"did you mean {forms[close[0]]!r}?" if close else suggest("", self.forms)
