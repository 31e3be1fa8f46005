"""The errors that Snapfire raises on purpose. Anything else is a bug."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

_MOST_LISTED = 60


class SnapfireError(Exception):
    """Its message is written for the user."""


class InvalidInputError(SnapfireError):
    """A file, name or setting that makes no sense."""


class IllegalAnswerError(SnapfireError):
    """An answer that the rules forbid. The game is unchanged."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(f"{reason} ({rule})" if rule else reason)
        self.reason = reason
        self.rule = rule


class SetupFault(NamedTuple):
    """Something in a scenario that its game does not allow, with what it is about."""

    message: str
    unit: str = ""
    """The id of the unit."""
    rules_entry: tuple[str, str] | None = None
    """A list in the rules and the name of an entry in it: `("reactions", "firefight")`."""
    unknown_name: str = ""
    """The name that nothing has, if that is the fault."""


def closest(word: str, known: Iterable[str]) -> str:
    """The known word that this one may be a misspelling of, if there is one."""
    close = get_close_matches(word[:100].lower(), sorted(known)[:2000], n=1, cutoff=0.55)
    return close[0] if close else ""


def suggest(word: str, known: Iterable[str]) -> str:
    """
    >>> suggest("wods", ["wall", "woods"])
    "did you mean 'woods'?"
    """
    names = sorted(known)
    if close := closest(word, names):
        return f"did you mean {close!r}?"
    if len(names) > _MOST_LISTED:
        return f"choose from {', '.join(names[:_MOST_LISTED])} and {len(names) - _MOST_LISTED} more"
    return f"choose from {', '.join(names)}" if names else "there are none to choose from"
