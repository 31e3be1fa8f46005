"""Where labels go: by their own unit, over no model and no other label, and off the lines."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import hypot
from typing import NamedTuple

from pygame import FRect

from game.geometry.plane import Point

Box = tuple[float, float, float, float]
"""A rectangle that can be a cache's key."""
Line = tuple[Point, Point]

_AWAY = (2, 12, 26, 44, 68, 100)
# Each fault is as bad as being this much further from the unit.
_OVER_A_LINE, _NEARER_ANOTHER, _TIED_ACROSS = 70, 14, 40


class Wanted(NamedTuple):
    models: tuple[Box, ...]
    widths: tuple[float, ...]
    """The whole label's, and then those of shorter ones that would do."""


class Placed(NamedTuple):
    rect: FRect
    model: FRect
    """The unit's nearest, to which the label is tied."""


def box_of(rect: FRect) -> Box:
    return rect.left, rect.top, rect.width, rect.height


def nearest_in(rect: FRect, to: Point) -> Point:
    return min(max(to[0], rect.left), rect.right), min(max(to[1], rect.top), rect.bottom)


def lines_under(rect: FRect, lines: Sequence[Line]) -> int:
    """How many pass beneath it, or so near that it would hide an arrow's head."""
    return sum(map(bool, map(rect.inflate(8, 8).clipline, lines)))


@lru_cache(maxsize=4)
def place_labels(
    wanted: tuple[Wanted, ...],
    height: float,
    obstacles: tuple[Box, ...],
    lines: tuple[Line, ...],
    view: Box,
) -> tuple[Placed | None, ...]:
    """The first has first choice. One for which there is no room at all is left out."""
    models = [FRect(box) for each in wanted for box in each.models]
    taken, found = [*models, *map(FRect, obstacles)], []
    for each, end in zip(wanted, accumulate(len(each.models) for each in wanted), strict=True):
        start = end - len(each.models)
        own, others = models[start:end], models[:start] + models[end:]
        choice = _Choice(own, others, taken, lines, FRect(view))
        placed = next(filter(None, (choice.best((width, height)) for width in each.widths)), None)
        if placed:
            taken.append(placed.rect.inflate(4, 4))
        found.append(placed)
    return tuple(found)


class _Choice(NamedTuple):
    own: list[FRect]
    others: list[FRect]
    taken: list[FRect]
    lines: Sequence[Line]
    view: FRect

    def best(self, size: Point) -> Placed | None:
        outline, best, least = self.own[0].unionall(self.own), None, float("inf")
        for away in _AWAY:
            if away >= least:
                break
            for rank, corner in enumerate(_corners(outline, size, away)):
                if away + rank >= least:
                    break
                rect = FRect(corner, size).clamp(self.view)
                if rect.collidelist(self.taken) >= 0:
                    continue
                model = min(self.own, key=lambda each: _gap(rect, each))
                if (cost := rank + self._cost(rect, model)) < least:
                    best, least = Placed(rect, model), cost
        return best

    def _cost(self, rect: FRect, model: FRect) -> float:
        gap, tie = _gap(rect, model), (nearest_in(rect, model.center), model.center)
        is_ambiguous = rect.inflate(2 * gap + 4, 2 * gap + 4).collidelist(self.others) >= 0
        near = rect.union(model).collidelistall(self.taken)
        crossed = (self.taken[n] for n in near if not self.taken[n].colliderect(model))
        return (
            gap
            + _NEARER_ANOTHER * is_ambiguous
            + _TIED_ACROSS * any(each.clipline(tie) for each in crossed)
            + _OVER_A_LINE * lines_under(rect, self.lines)
        )


def _gap(rect: FRect, model: FRect) -> float:
    x, y = model.center
    across, down = max(rect.left - x, 0, x - rect.right), max(rect.top - y, 0, y - rect.bottom)
    return max(hypot(across, down) - model.width / 2, 0)


def _corners(unit: FRect, size: Point, away: float) -> Iterator[Point]:
    """Round a unit, the likeliest places first."""
    width, height = size
    below, above = unit.bottom + away, unit.top - away - height
    for left in (unit.centerx - width / 2, unit.left, unit.right - width):
        yield from ((left, below), (left, above))
    for top in (unit.centery - height / 2, unit.top - height / 2, unit.bottom - height / 2):
        yield from ((unit.right + away, top), (unit.left - away - width, top))
    for left in (unit.right, unit.left - width):
        yield from ((left, below), (left, above))
