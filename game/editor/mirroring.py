"""Making a table fair, by giving each thing a twin on the other half."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum
from math import dist

from game.editor.data import Data
from game.editor.items import Category, Item, centre_of
from game.editor.placement import add_items, remove_items
from game.editor.transforms import Transform, scaling
from game.formats.problems import Where
from game.geometry.board import Edge
from game.geometry.plane import Point

_ALIKE = 0.06
_TWINNED = (Category.TERRAIN, Category.ROAD, Category.OBJECTIVE, Category.ZONE)


class Symmetry(Enum):
    TURN = "Half turn"
    ACROSS = "West to east"
    DOWN = "North to south"

    def transform(self, size: Point) -> Transform:
        across, down = (1 if self is fixed else -1 for fixed in (Symmetry.DOWN, Symmetry.ACROSS))
        return scaling((size[0] / 2, size[1] / 2), across, down)

    @property
    def halves(self) -> tuple[Edge, ...]:
        across, down = (Edge.WEST, Edge.EAST), (Edge.NORTH, Edge.SOUTH)
        return {Symmetry.TURN: across + down, Symmetry.ACROSS: across, Symmetry.DOWN: down}[self]


def mirrored(item: Item, mirror: Transform) -> Item:
    """What belongs to one side is mirrored for the other."""
    return for_other_side(item.transformed(mirror))


def find_twin(item: Item, among: Iterable[Item], mirror: Transform) -> Item | None:
    """It is its own twin if it lies evenly across the middle."""
    if item.category not in _TWINNED:
        return None
    points = [mirror(at) for at in item.points]
    return next(
        (
            each
            for each in among
            if each.category is item.category
            and len(each.points) == len(points)
            and all(any(dist(at, other) < _ALIKE for other in each.points) for at in points)
            and (each.category is not Category.TERRAIN or each.entry["kind"] == item.entry["kind"])
        ),
        None,
    )


def with_new_twins(items: Sequence[Item], mirror: Transform) -> list[Item]:
    lone = (
        each for each in items if each.category in _TWINNED and not find_twin(each, items, mirror)
    )
    return [*items, *(mirrored(each, mirror) for each in lone)]


def make_symmetric(
    data: Data, items: Iterable[Item], symmetry: Symmetry, keep: Edge, size: Point
) -> Data:
    """What has its middle on one half is kept, and its twins take the place of the rest."""
    axis, way = int(keep in (Edge.NORTH, Edge.SOUTH)), 1 if keep in (Edge.WEST, Edge.NORTH) else -1
    mirror, kept, rest = symmetry.transform(size), list[Item](), dict[Where, Item]()
    for each in items:
        if each.category in _TWINNED and not each.side:
            if way * (centre_of([each])[axis] - size[axis] / 2) < _ALIKE / 2:
                kept.append(each)
            else:
                rest[each.where] = each
    images = []
    for each in kept:
        twin = find_twin(each, rest.values(), mirror)
        if twin and _traits(twin) == _traits(each):
            del rest[twin.where]
        elif not find_twin(each, kept, mirror):
            images.append(mirrored(each, mirror))
    return add_items(remove_items(data, rest), images)[0]


def _traits(item: Item) -> Data:
    return {key: value for key, value in item.entry.items() if key not in ("name", item.key)}


def for_other_side(item: Item) -> Item:
    if not item.side:
        return item
    side, entry = item.side.other, item.entry
    if item.unit:
        name = item.label.removeprefix(f"{item.side.label} ")
        entry = {k: v for k, v in entry.items() if k != "doctrine"} | {
            "name": f"{side.label} {name}"
        }
    return replace(item, side=side, where=(side.value, *item.where[1:]), entry=entry)
