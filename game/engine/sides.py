"""The two players."""

from enum import StrEnum, auto
from typing import Generic, Self, TypeVar

from game.engine.records import evolve, record

T = TypeVar("T")


class Side(StrEnum):
    RED = auto()
    BLUE = auto()

    @property
    def other(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED

    @property
    def label(self) -> str:
        return self.capitalize()


@record
class BySide(Generic[T]):
    """One value for each side.

    >>> BySide(red=1, blue=2).having(Side.BLUE, 5)[Side.BLUE]
    5
    """

    red: T
    blue: T

    def __getitem__(self, side: Side) -> T:
        return self.red if side is Side.RED else self.blue

    __iter__ = None  # Python would otherwise iterate by `__getitem__`, for ever.

    def having(self, side: Side, value: T) -> Self:
        return evolve(self, **{side.value: value})

    def swapped(self) -> Self:
        return evolve(self, red=self.blue, blue=self.red)
