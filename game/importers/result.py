"""What a reader gets from a foreign map: its terrain, its picture and notes for the report."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from game.geometry.board import Piece
from game.geometry.plane import Point

_LONGEST_NOTE = 300


class ImportedPicture(NamedTuple):
    data: bytes
    suffix: str
    at: Point
    size: Point


@dataclass
class ImportResult:
    """Lengths are in squares. Each note is counted every time that it applies."""

    size: Point = (0, 0)
    pieces: list[Piece] = field(default_factory=list)
    picture: ImportedPicture | None = None
    guessed: Counter[str] = field(default_factory=Counter)
    mended: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    gaps: list[Point] = field(default_factory=list)
    """Where a wall stops just short of another."""

    def note_unreadable(self, message: str) -> None:
        """Leave out a linked file. The message may quote a path of any length."""
        self.left_out[message[:_LONGEST_NOTE]] += 1
