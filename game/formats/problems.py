"""What is wrong with a file, as data: the kind of problem, its key path, its file and its line."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from game.engine.errors import InvalidInputError, SnapfireError, closest, suggest
from game.formats.folders import with_packs_named
from game.formats.limits import MOST_PROBLEMS
from game.formats.misplaced_keys import advice_on
from game.formats.text import printable

KeyPath = tuple[str | int, ...]
"""Keys and list indexes, from the top of a file down: `("red", "units", 0, "at")`."""

_LONGEST_KEY_SHOWN = 60


class ProblemKind(Enum):
    INVALID = auto()
    MISSING_KEY = auto()
    UNKNOWN_KEY = auto()
    UNKNOWN_NAME = auto()
    """A value names a unit, a place or the like that the file does not define."""


class Problem(NamedTuple):
    """One thing that is wrong. `cause` is for the user to read; code goes by the other fields.

    >>> print(Problem(("terrain", 1, "kind"), "is not known", file="alley.toml", line=12))
    alley.toml, line 12, terrain[2].kind: is not known
    """

    where: KeyPath
    cause: str
    kind: ProblemKind = ProblemKind.INVALID
    name: str = ""
    """The unknown name; or, for an unknown key, the known key that it most resembles."""
    file: str = ""
    line: int = 0
    """`Document.error` fills in the file and the line."""

    def __str__(self) -> str:
        path = "".join(
            f"[{step + 1}]" if isinstance(step, int) else f".{step[:_LONGEST_KEY_SHOWN]}"
            for step in self.where
        )
        parts = (self.file, f"line {self.line}" if self.line else "", path.lstrip("."))
        place = ", ".join(filter(None, parts))
        return printable(with_packs_named(f"{place}: {self.cause}" if place else self.cause))

    def under(self, *parent: str | int) -> "Problem":
        """The same problem, for data that stands at `parent` in its file."""
        return self._replace(where=(*parent, *self.where))

    def is_explained_by(self, other: "Problem") -> bool:
        """Whether this key is missing only because `other` is a misspelling of it."""
        kinds = self.kind, other.kind
        is_pair = kinds == (ProblemKind.MISSING_KEY, ProblemKind.UNKNOWN_KEY)
        return is_pair and self.where == (*other.where[:-1], other.name)


class ProblemsError(InvalidInputError):
    """A file is refused. The message has a line for each problem."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        lines = [str(each) for each in self.problems[:MOST_PROBLEMS]]
        if len(self.problems) > MOST_PROBLEMS:
            lines.append("... and more; mend these first")
        return "\n".join(lines)


def file_error(file: str | Path, cause: str, line: int = 0) -> ProblemsError:
    """For a problem that belongs to no key."""
    return ProblemsError([Problem((), cause, file=str(file), line=line)])


def problems_of(error: SnapfireError) -> tuple[Problem, ...]:
    """An error that is not about a file counts as one problem, with no place."""
    return error.problems if isinstance(error, ProblemsError) else (Problem((), str(error)),)


def unknown_key(where: KeyPath, known: Collection[str]) -> Problem:
    key = str(where[-1])
    if advice := advice_on(key):
        return Problem(where, f"is not a known key here; {advice}", ProblemKind.UNKNOWN_KEY)
    cause = "is not a known key" + (f"; {suggest(key, known)}" if known else "")
    return Problem(where, cause, ProblemKind.UNKNOWN_KEY, closest(key, known))


def unknown_name(where: KeyPath, name: str, cause: str) -> Problem:
    return Problem(where, cause, ProblemKind.UNKNOWN_NAME, name)
