"""What an import took, guessed and left out, and the user's say in what is what."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.errors import InvalidInputError, suggest
from game.engine.records import as_key
from game.geometry.board import Kind, Piece
from game.geometry.plane import Point

NOTHING = "none"


class Artwork(NamedTuple):
    data: bytes
    suffix: str
    at: Point
    size: Point


@dataclass
class Findings:
    """Lengths are in squares."""

    size: Point = (0, 0)
    pieces: list[Piece] = field(default_factory=list)
    artwork: Artwork | None = None
    guessed: Counter[str] = field(default_factory=Counter)
    mended: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    gaps: list[Point] = field(default_factory=list)
    """Where a wall stops just short of another."""


class Choices:
    """What the user says that the file's names stand for. A kind of None leaves the thing out."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self._kinds = {as_key(name): _kind(name, word) for name, word in given.items()}
        self._seen: set[str] = set()

    def named_among(self, *names: str) -> str:
        """The first of a thing's names that the user has spoken for."""
        self._seen.update(filter(None, map(as_key, names)))
        return next((name for name in names if as_key(name) in self._kinds), "")

    def kind(self, name: str, default: Kind | None = None) -> Kind | None:
        return self._kinds[as_key(name)] if self.named_among(name) else default

    @property
    def names(self) -> list[str]:
        """Those of the file's names that have been asked about."""
        return sorted(self._seen)

    def check_all_used(self, file: str) -> None:
        faults = [
            f"{file}: nothing in it is called {name!r}; {suggest(name, self.names[:200])}"
            for name in sorted(self._kinds.keys() - self._seen)
        ]
        if faults:
            raise InvalidInputError("\n".join(faults))


def listed(counts: Counter[str]) -> Iterable[str]:
    return (what if number == 1 else f"{what} ({number})" for what, number in counts.items())


def _kind(name: str, word: str) -> Kind | None:
    if (key := as_key(word)) == NOTHING:
        return None
    if key not in list(Kind):
        hint = suggest(word, [*map(str, Kind), NOTHING])
        raise InvalidInputError(f"--as {name}={word}: {word!r} is no kind of terrain; {hint}")
    return Kind(key)
