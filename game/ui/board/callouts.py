"""Callouts: words about a place on the table, placed last so that they hide the least."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pygame import FRect

from game.geometry.plane import Point
from game.ui.board.label_placement import Line, lines_under, overlaps, rect_at
from game.ui.toolkit.theme import Colour

_DISTANCES = (0, 12, 26, 44, 68, 96)
# Penalties, each as bad as being this much further from the subject.
_OVER_A_LINE, _OVER_A_MARK = 110, 400


class Slot(NamedTuple):
    """A place where a callout could go. The cheapest that hides nothing is taken."""

    rect: FRect
    cost: float


class Callout(NamedTuple):
    text: str
    colour: Colour
    size: float
    slots: Sequence[Slot]
    is_optional: bool = False
    """It is placed after the units' labels, and left out if it would hide anything."""

    def place(self, taken: Sequence[FRect], lines: Sequence[Line]) -> FRect | None:
        best, least = None, _OVER_A_LINE if self.is_optional else float("inf")
        for rect, cost in sorted(self.slots, key=lambda each: each.cost):
            if cost >= least:
                break
            marks = overlaps(rect.inflate(4, 4), taken)
            total = cost + _OVER_A_MARK * marks + _OVER_A_LINE * lines_under(rect, lines)
            if total < least:
                best, least = rect, total
        return best


def slots_round(subject: FRect, size: Point, view: FRect) -> Iterator[Slot]:
    """Places round a subject. Above is best, then below, then off centre or to one side."""
    width, height = size
    for away, way in product(_DISTANCES, (-1, 1)):
        y = subject.centery + way * ((subject.height + height) / 2 + away)
        x = subject.centerx + way * ((subject.width + width) / 2 + away)
        middles = [((subject.centerx + n * width / 2, y), 20 * abs(n)) for n in (0, -1, 1)]
        for middle, cost in (*middles, ((x, subject.centery), 16)):
            yield Slot(rect_at(middle, size).clamp(view), away + cost + (way > 0))
