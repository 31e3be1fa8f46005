"""Placing labels: behind their own unit, over no model or other label, and off the fight."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import dist, inf, prod
from typing import NamedTuple

from pygame import FRect

from game.geometry.plane import Point, offset

Box = tuple[float, float, float, float]
"""A rectangle that can be a cache's key."""
Line = tuple[Point, Point]

_EVERYWHERE = FRect(-1e5, -1e5, 2e5, 2e5)
_DISTANCES = (2, 12, 26, 44, 68, 100)
# Penalties, each as bad as being this much further from the unit.
_OVER_A_LINE, _NEARER_ANOTHER, _LEADER_CROSSES, _OVER_THE_FIGHT = 70, 14, 90, 56
_IN_FRONT = 28  # At most.
_MOST_FOR_A_NAME = 56  # A name is left out if every place for it costs more.
_NEIGHBOURHOOD, _MOST_COVERED = (240, 140), 0.17
"""Names are left out where labels would cover more than this share of an area of this size."""


class LabelRequest(NamedTuple):
    models: tuple[Box, ...]
    widths: tuple[float, ...]
    """The whole label's, and then those of shorter ones that would do."""
    front: Point = (0, 0)
    """The way to the enemy."""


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
    fight: tuple[Box, ...] = (),
) -> tuple[PlacedLabel | None, ...]:
    """Earlier labels have first choice. One for which there is no room is None.

    No name lies on the `fight`, and a badge only as a last resort. Ghosts and lines move with the
    mouse, so only the labels that are in their way are placed afresh.
    """
    usual, seen = _usual_places(requests, height, fight), FRect(view)
    blocked = [*map(FRect, obstacles)]
    kept = {
        index: each
        for index, each in usual.items()
        if seen.contains(rect := each.rect)
        and rect.collidelist(blocked) < 0
        and not lines_under(rect, lines)
    }
    placed = _completed(kept, requests, height, blocked, lines, seen, fight)
    return tuple(map(placed.get, range(len(requests))))


def _usual_places(
    requests: tuple[LabelRequest, ...], height: float, fight: tuple[Box, ...]
) -> dict[int, PlacedLabel]:
    """They are found from the first model's corner, so that a pan does not change them."""
    left, top, *_ = next((box for each in requests for box in each.models), (0, 0))

    def relative(boxes: tuple[Box, ...]) -> tuple[Box, ...]:
        return tuple([(round(x - left, 1), round(y - top, 1), w, h) for x, y, w, h in boxes])

    anchored = tuple(each._replace(models=relative(each.models)) for each in requests)
    found = _unobstructed(anchored, height, relative(fight))
    return {
        n: PlacedLabel(*(each.move(left, top) for each in placed)) for n, placed in found.items()
    }


@lru_cache(maxsize=4)
def _unobstructed(
    requests: tuple[LabelRequest, ...], height: float, fight: tuple[Box, ...]
) -> dict[int, PlacedLabel]:
    return _completed({}, requests, height, [], (), _EVERYWHERE, fight)


def _completed(
    kept: dict[int, PlacedLabel],
    requests: Sequence[LabelRequest],
    height: float,
    obstacles: list[FRect],
    lines: Sequence[Line],
    view: FRect,
    fight: Sequence[Box],
) -> dict[int, PlacedLabel]:
    """The labels that are `kept`, and the rest, by their indexes.

    Each is first placed at its shortest. Then each is made whole, if there is a good place for
    that, and if the labels round about do not already cover too much of the table.
    """
    models = [FRect(box) for each in requests for box in each.models]
    searches, placed, contested = {}, dict(kept), [*map(FRect, fight)]
    ends = accumulate(len(each.models) for each in requests)
    for index, (each, end) in enumerate(zip(requests, ends, strict=True)):
        if each.widths and index not in kept:
            start = end - len(each.models)
            own, others = models[start:end], models[:start] + models[end:]
            searches[index] = _LabelSearch(own, others, each.front, lines, contested, view)

    def taken(but: int) -> list[FRect]:
        labels = (each.rect.inflate(12, 3) for n, each in placed.items() if n != but)
        return [*models, *obstacles, *labels]

    for index, search in searches.items():
        if found := search.best((requests[index].widths[-1], height), taken(index), inf):
            placed[index] = found
    for index, search in searches.items():
        for width in requests[index].widths[:-1]:
            found = search.best((width, height), taken(index), _MOST_FOR_A_NAME)
            others = [each.rect for n, each in placed.items() if n != index]
            if found and not _is_crowded(found.rect, others):
                placed[index] = found
                break
    return placed


def _is_crowded(rect: FRect, others: Sequence[FRect]) -> bool:
    round_about = rect_at(rect.center, _NEIGHBOURHOOD)
    covered = (each.clip(round_about) for each in (rect, *others))
    return sum(each.w * each.h for each in covered) > _MOST_COVERED * prod(_NEIGHBOURHOOD)


class _LabelSearch(NamedTuple):
    own: list[FRect]
    others: list[FRect]
    front: Point
    lines: Sequence[Line]
    fight: list[FRect]
    view: FRect

    def best(self, size: Point, taken: list[FRect], most: float) -> PlacedLabel | None:
        """The cheapest place that costs less than `most`."""
        outline, best, least = self.own[0].unionall(self.own), None, most
        for away in _DISTANCES:
            if away >= least:
                break
            for rank, corner in enumerate(_corners(outline, size, away)):
                if away + rank >= least:
                    break
                rect = FRect(corner, size).clamp(self.view)
                if rect.collidelist(taken) >= 0:
                    continue
                cost = rank + self._exposure(rect, outline)
                if cost + away >= least:
                    continue
                model = min(self.own, key=lambda each: _gap(rect, each))
                if (cost := cost + self._cost(rect, model, taken)) < least:
                    best, least = PlacedLabel(rect, model), cost
        return best

    def _exposure(self, rect: FRect, unit: FRect) -> float:
        """For standing out beyond its unit towards the enemy, and for lying on the fight."""
        (x, y), (across, down) = offset(unit.center, rect.center), self.front
        larger = abs(across) * (rect.w - unit.w) + abs(down) * (rect.h - unit.h)
        ahead = x * across + y * down + larger / 2
        is_contested = rect.collidelist(self.fight) >= 0
        return min(max(ahead, 0), _IN_FRONT) + _OVER_THE_FIGHT * is_contested

    def _cost(self, rect: FRect, model: FRect, taken: list[FRect]) -> float:
        gap, leader = _gap(rect, model), (nearest_in(rect, model.center), model.center)
        is_ambiguous = rect.inflate(2 * gap + 4, 2 * gap + 4).collidelist(self.others) >= 0
        near = rect.union(model).collidelistall(taken)
        # The boxes of neighbours overlap, so only a line through the middle of one counts.
        crossed = (
            each.scale_by(0.4) if each.colliderect(model) else each
            for each in map(taken.__getitem__, near)
            if each not in self.own
        )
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
