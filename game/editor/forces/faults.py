"""A file's problems as someone who fills in a form would have them said, and where."""

import re
from typing import NamedTuple

from game.formats.problems import KeyPath, Problem, ProblemKind
from game.formats.text import capitalised

_REWORDINGS = {
    r"could never fire: .*, (.+)": ("min_range", r"It could never fire: its range is only \1"),
    r"cannot have both blast and smoke.*": ("smoke", "Blast and smoke must be two weapons"),
    r"is \[width, length\].*": ("", "A base cannot be wider than it is long"),
    r"(can be at most \d+ times as long as it is wide)": ("", r"A base \1"),
    r"needs a weapon or weapons.*": ("weapons", "It needs a weapon"),
    r"has two weapons called (.+); rename one": ("weapons", r"Two weapons are called \1"),
    r"'.*' is taken; give it another name or an id": ("name", "Another unit has this name"),
    r"makes a cycle: .*": ("", "It is based on itself, by way of other profiles"),
    r"(?:Red|Blue)'s (squadron .*)": ("", r"The \1"),
    r"is missing; add it": ("", "This needs a value"),
}
"""What a file's author is told; the key beside which it belongs; and the form's words."""

_UNSHOWABLE = ("belongs in a scenario", "must be a table", "must be a list")


class Fault(NamedTuple):
    where: KeyPath
    text: str
    is_error: bool = True
    """An error stops the army from being fielded."""
    is_stray_key: bool = False
    """No form has a field for it, so all that can be done is to remove it."""

    @classmethod
    def of(cls, problem: Problem) -> "Fault":
        where, cause = problem.where, problem.cause
        if problem.kind is ProblemKind.UNKNOWN_KEY or cause.startswith(_UNSHOWABLE):
            return cls(where, f"{_name_of(where)} {cause}", is_stray_key=True)
        for pattern, (key, words) in _REWORDINGS.items():
            if found := re.fullmatch(pattern, cause):
                return cls((*where, key) if key else where, found.expand(words))
        has_subject = not re.match(r"(must|is|has|cannot|needs) ", cause)
        return cls(where, capitalised(cause) if has_subject else f"This {cause}")


def _name_of(where: KeyPath) -> str:
    """
    >>> _name_of(("profiles", "tank", "speed")), _name_of(("units", 0, "members", 1))
    ("'speed'", "Entry 2 of 'members'")
    """
    last = where[-1]
    return f"Entry {last + 1} of {where[-2]!r}" if isinstance(last, int) else repr(last)
