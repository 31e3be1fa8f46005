"""Placing labels: near their own unit, over no model or other label, and off the lines."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import dist
from typing import NamedTuple

from pygame import FRect

from game.geometry.plane import Point

Box = tuple[float, float, float, float]
"""A rectangle that can be a cache's key."""
Line = tuple[Point, Point]

_DISTANCES = (2, 12, 26, 44, 68, 100)
# Penalties, each as bad as being this much further from the unit.
_OVER_A_LINE, _NEARER_ANOTHER, _LEADER_CROSSES = 70, 14, 40


class LabelRequest(NamedTuple):
    models: tuple[Box, ...]
    widths: tuple[float, ...]
    """The whole label's, and then those of shorter ones that would do."""


class PlacedLabel(NamedTuple):
    rect: FRect
    model: FRect
    """The unit's nearest model, at which the label's leader line points."""


def box_of(rect: FRect) -> Box:
    return rect.left, rect.top, rect.width, rect.height


def rect_at(centre: Point, size: Point) -> FRect:
    return FRect(centre, (0, 0)).inflate(size)


def overlaps(rect: FRect, others: Sequence[FRect]) -> int:
    return len(rect.collidelistall(others))


def nearest_in(rect: FRect, to: Point) -> Point:
    return min(max(to[0], rect.left), rect.right), min(max(to[1], rect.top), rect.bottom)


def lines_under(rect: FRect, lines: Sequence[Line]) -> int:
    """How many lines pass beneath a rectangle, or so near that it would hide an arrow's head."""
    return sum(map(bool, map(rect.inflate(8, 8).clipline, lines)))


@lru_cache(maxsize=4)
def place_labels(
    requests: tuple[LabelRequest, ...],
    height: float,
    obstacles: tuple[Box, ...],
    lines: tuple[Line, ...],
    view: Box,
) -> tuple[PlacedLabel | None, ...]:
    """Earlier labels have first choice. One for which there is no room is None."""
    models = [FRect(box) for each in requests for box in each.models]
    taken, found = [*models, *map(FRect, obstacles)], []
    for each, end in zip(requests, accumulate(len(each.models) for each in requests), strict=True):
        start = end - len(each.models)
        own, others = models[start:end], models[:start] + models[end:]
        search = _LabelSearch(own, others, taken, lines, FRect(view))
        placed = next(filter(None, (search.best((width, height)) for width in each.widths)), None)
        if placed:
            taken.append(placed.rect.inflate(4, 4))
        found.append(placed)
    return tuple(found)


class _LabelSearch(NamedTuple):
    own: list[FRect]
    others: list[FRect]
    taken: list[FRect]
    lines: Sequence[Line]
    view: FRect

    def best(self, size: Point) -> PlacedLabel | None:
        outline, best, least = self.own[0].unionall(self.own), None, float("inf")
        for away in _DISTANCES:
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
                    best, least = PlacedLabel(rect, model), cost
        return best

    def _cost(self, rect: FRect, model: FRect) -> float:
        gap, leader = _gap(rect, model), (nearest_in(rect, model.center), model.center)
        is_ambiguous = rect.inflate(2 * gap + 4, 2 * gap + 4).collidelist(self.others) >= 0
        near = rect.union(model).collidelistall(self.taken)
        crossed = (self.taken[n] for n in near if not self.taken[n].colliderect(model))
        return (
            gap
            + _NEARER_ANOTHER * is_ambiguous
            + _LEADER_CROSSES * any(each.clipline(leader) for each in crossed)
            + _OVER_A_LINE * lines_under(rect, self.lines)
        )


def _gap(rect: FRect, model: FRect) -> float:
    return max(dist(nearest_in(rect, model.center), model.center) - model.width / 2, 0)


def _corners(unit: FRect, size: Point, away: float) -> Iterator[Point]:
    """Places for a label's top left corner round a unit, the best first."""
    width, height = size
    below, above = unit.bottom + away, unit.top - away - height
    for left in (unit.centerx - width / 2, unit.left, unit.right - width):
        yield from ((left, below), (left, above))
    for top in (unit.centery - height / 2, unit.top - height / 2, unit.bottom - height / 2):
        yield from ((unit.right + away, top), (unit.left - away - width, top))
    for left in (unit.right, unit.left - width):
        yield from ((left, below), (left, above))
