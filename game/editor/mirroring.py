"""Making a table symmetric, by giving each item a twin on the other half."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum
from math import dist

from game.editor.items import Category, Item, centre_of
from game.editor.placement import add_items, remove_items
from game.editor.transforms import Transform, scaling
from game.formats.key_paths import Data, without
from game.formats.problems import KeyPath
from game.geometry.board import Edge
from game.geometry.plane import Point

_TOLERANCE = 0.06  # Points that are within so many inches count as the same.
_MIRRORED = (Category.TERRAIN, Category.ROAD, Category.OBJECTIVE, Category.ZONE)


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
    """A new twin for it. If it belongs to a side, the twin belongs to the other."""
    item = item.transformed(mirror)
    if not item.side:
        return item
    side, entry = item.side.other, item.entry
    if item.unit:
        names = {"name": item.label, "group": item.unit.group}
        entry = without(entry, "doctrine") | {
            key: f"{side.label} {name.removeprefix(f'{item.side.label} ')}"
            for key, name in names.items()
            if name
        }
    elif item.category is Category.GOAL:
        entry = without(entry, "unit")  # The other side has no such unit.
    return replace(item, side=side, where=(side.value, *item.where[1:]), entry=entry)


def find_twin(item: Item, among: Iterable[Item], mirror: Transform) -> Item | None:
    """An item that is symmetric about the middle of the table is its own twin."""
    points = [mirror(at) for at in item.points]

    def matches(other: Item) -> bool:
        return (
            other.category is item.category
            and len(other.points) == len(points)
            and all(any(dist(at, each) < _TOLERANCE for each in other.points) for at in points)
            and (item.category is not Category.TERRAIN or other.entry["kind"] == item.entry["kind"])
        )

    return next(filter(matches, among), None) if item.category in _MIRRORED else None


def with_new_twins(items: Sequence[Item], mirror: Transform) -> list[Item]:
    lone = (i for i in items if i.category in _MIRRORED and not find_twin(i, items, mirror))
    return [*items, *(mirrored(each, mirror) for each in lone)]


def make_symmetric(
    data: Data, items: Iterable[Item], symmetry: Symmetry, keep: Edge, size: Point
) -> Data:
    """Keep the items whose centres are on one half, and replace the rest with their twins."""
    axis, way = int(keep in (Edge.NORTH, Edge.SOUTH)), 1 if keep in (Edge.WEST, Edge.NORTH) else -1
    mirror, kept, rest = symmetry.transform(size), list[Item](), dict[KeyPath, Item]()
    for each in items:
        if each.category in _MIRRORED and not each.side:
            if way * (centre_of([each])[axis] - size[axis] / 2) < _TOLERANCE / 2:
                kept.append(each)
            else:
                rest[each.where] = each
    twins = []
    for each in kept:
        twin = find_twin(each, rest.values(), mirror)
        if twin and without(twin.entry, "name", twin.key) == without(each.entry, "name", each.key):
            del rest[twin.where]
        elif not find_twin(each, kept, mirror):
            twins.append(mirrored(each, mirror))
    return add_items(remove_items(data, rest), twins)[0]
