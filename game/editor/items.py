"""The items of a draft: whatever has a place on the table, and so can be selected and moved."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import dist, hypot
from typing import Any

import shapely
from propcache.api import cached_property
from shapely.geometry.base import BaseGeometry

from game.editor.preview import DraftPreview
from game.editor.schema import FieldType, game_unit_fields
from game.editor.transforms import Transform
from game.engine.sides import Side
from game.engine.units import Unit
from game.formats.key_paths import Data, entries, get, goal_entries, plain, put, without
from game.formats.problems import KeyPath
from game.geometry.board import TRAITS, Kind
from game.geometry.footprints import bearing, direction
from game.geometry.plane import Base, Point, bounds_of, offset, rounded
from game.rules.placing import placed
from game.scenarios.maps import outline, outline_fault

_AXES = ((1, 0), (0, 1))
TERRAIN: KeyPath = ("map", "terrain")
ROADS: KeyPath = ("map", "roads")
DEFAULT_ROAD_WIDTH, DEFAULT_HEIGHT = 4, 1  # What a road or a piece has if the file does not say.


class Category(Enum):
    """In order of priority, for when several items are under the pointer."""

    UNIT = auto()
    OBJECTIVE = auto()
    PLACE = auto()
    TASK = auto()
    GOAL = auto()
    ROUTE = auto()
    TERRAIN = auto()
    ZONE = auto()
    ROAD = auto()


@dataclass(frozen=True)
class Item:
    category: Category
    where: KeyPath
    entry: Any
    """Its part of the draft's data."""
    key: str
    """The entry's key that holds its points. Empty for a zone, whose entry is the points."""
    points: tuple[Point, ...]
    label: str = ""
    is_area: bool = False
    side: Side | None = None
    unit: Unit | None = None
    vectors: dict[str, Point] = field(default_factory=dict)
    """The vectors that rotate with it, such as a ship's velocity, by key."""

    @property
    def is_outline(self) -> bool:
        return not self.unit and self.key != "at"

    @property
    def anchor(self) -> Point:
        """What its key `at` means. A task's may be the name of a place."""
        at = self.entry["at"]
        return self.points[0] if isinstance(at, str) else (at[0], at[1])

    @property
    def is_loop(self) -> bool:
        return not self.is_area and len(self.points) > 3 and self.points[0] == self.points[-1]

    @property
    def path(self) -> tuple[Point, ...]:
        return (*self.points, *self.points[:1]) if self.is_area else self.points

    @property
    def facing(self) -> float | None:
        """That of a unit for which it makes a difference (A6)."""
        is_shown = self.unit and (self.unit.facing_matters or "facing" in self.entry)
        return self.unit.models[0].facing if self.unit and is_shown else None

    @property
    def can_turn(self) -> bool:
        return len(self.points) + len(self.vectors) > 1 or self.facing is not None

    @cached_property
    def circles(self) -> tuple[Base, ...]:
        """The ground under a unit's bases, or else its points."""
        if not self.unit:
            return tuple(Base(at, 0) for at in self.points)
        return placed(self.unit, self.points).circles

    @cached_property
    def shape(self) -> BaseGeometry:
        if not self.is_outline or len(self.points) < 2:
            return shapely.MultiPoint(self.points)
        is_filled = self.is_area and len(self.points) > 2
        return shapely.Polygon(self.points) if is_filled else shapely.LineString(self.points)

    @cached_property
    def fault(self) -> str:
        if self.is_area:
            return outline_fault(self.points) or ""
        is_dot = self.is_outline and len({*self.points}) < 2
        return "a line needs two different points" if is_dot else ""

    def with_vector(self, key: str, vector: Point) -> "Item":
        entry = put(self.entry, (key,), rounded(vector) if any(vector) else None)
        return replace(self, entry=entry, vectors=self.vectors | {key: rounded(vector)})

    def with_facing(self, degrees: float) -> "Item":
        assert self.unit
        degrees = round(degrees, 2) % 360
        unit = placed(self.unit, self.points, [degrees] * len(self.points))
        return replace(self, entry=put(self.entry, ("facing",), degrees), unit=unit)

    def with_points(self, points: Iterable[Point]) -> "Item":
        places = tuple(map(rounded, points))
        if self.unit and len(places) > 1:
            entry = without(self.entry, "at", "formation") | {"positions": plain(places)}
            return replace(self, entry=entry, key="positions", points=places)
        value = plain(places[0] if self.key == "at" else places)
        entry = self.entry | {self.key: value} if self.key else value
        return replace(self, entry=entry, points=places)

    def transformed(self, transform: Transform) -> "Item":
        new = self.with_points(map(transform, self.points))
        origin = transform((0, 0))
        is_translation = all(dist(offset(origin, transform(at)), at) < 1e-9 for at in _AXES)
        if is_translation and self.unit and self.key == "at":
            entry = self.entry | {"at": plain(rounded(transform(self.anchor)))}
            return replace(new, entry=entry)
        for key, vector in () if is_translation else self.vectors.items():
            x, y = offset(origin, transform(vector))
            share = hypot(*vector) / (hypot(x, y) or 1)
            new = new.with_vector(key, (x * share, y * share))
        if self.facing is not None and not is_translation:
            new = new.with_facing(bearing(origin, transform(direction(self.facing))))
        return new


def centre_of(items: Iterable[Item]) -> Point:
    left, top, right, bottom = bounds_of(at for each in items for at in each.points)
    return (left + right) / 2, (top + bottom) / 2


def without_zones(items: Iterable[Item]) -> list[Item]:
    return [each for each in items if each.category is not Category.ZONE]


def write_items(data: Data, items: Iterable[Item]) -> Data:
    for each in items:
        data = put(data, each.where, each.entry)
    return data


def piece_item(entry: Data, where: KeyPath = (*TERRAIN, 0)) -> Item:
    is_area, points = TRAITS[Kind(entry["kind"])].is_area, _points(entry["points"])
    label = entry.get("name") or entry["kind"].capitalize()
    points = outline(points) if is_area else points
    return Item(Category.TERRAIN, where, entry, "points", points, label, is_area)


def road_item(entry: Data, where: KeyPath = (*ROADS, 0)) -> Item:
    return Item(Category.ROAD, where, entry, "points", _points(entry["points"]), "Road")


def route_item(entry: Data, where: KeyPath = ("routes", 0)) -> Item:
    return Item(Category.ROUTE, where, entry, "points", _points(entry["points"]), entry["name"])


def marker_item(category: Category, entry: Data, index: int = 0) -> Item:
    """An objective or a named place."""
    word = category.name.lower()
    label = entry.get("name") or f"{word} {index + 1}"
    return Item(category, (f"{word}s", index), entry, "at", _points([entry["at"]]), label)


def task_item(entry: Data, at: Point, index: int = 0) -> Item:
    return Item(Category.TASK, ("tasks", index), entry, "at", (at,), entry["name"])


def zone_item(side: Side, points: Sequence[Point]) -> Item:
    where, label = (side.value, "zone"), f"{side.label}'s zone"
    return Item(Category.ZONE, where, plain(points), "", tuple(points), label, True, side)


def items_of(preview: DraftPreview) -> dict[KeyPath, Item]:
    return {each.where: each for each in _items(preview) if each.points}


def _items(preview: DraftPreview) -> Iterator[Item]:
    data = preview.data
    for where, make in ((TERRAIN, piece_item), (ROADS, road_item), (("routes",), route_item)):
        yield from (make(entry, at) for at, entry in entries(data, where))
    for category, key in ((Category.OBJECTIVE, "objectives"), (Category.PLACE, "places")):
        yield from (marker_item(category, each, n) for n, each in enumerate(data.get(key, ())))
    for index, task in enumerate(preview.state.mission.tasks):
        yield task_item(data["tasks"][index], task.at, index)
    for side in Side:
        # The zone is not clipped, so one that is dragged off the table and back keeps its shape.
        drawn = outline(_points(data.get(side.value, {}).get("zone", ())))
        yield zone_item(side, drawn or preview.state.mission.forces[side].zone)
        for where, goal in goal_entries(data, side):
            is_area = "at" not in goal
            points = outline(_points(goal.get("zone", ()))) if is_area else _points([goal["at"]])
            key, label = "zone" if is_area else "at", goal.get("name") or goal["aim"].capitalize()
            yield Item(Category.GOAL, where, goal, key, points, label, is_area, side)
    for where, unit in preview.units.items():
        if unit.on_table:
            yield unit_item(preview, unit, get(data, where), where)


def unit_item(preview: DraftPreview, unit: Unit, entry: Data, where: KeyPath) -> Item:
    fields = game_unit_fields(preview.ruleset).values()
    vectors = {f.key: getattr(unit, f.key) for f in fields if f.value_type is FieldType.VECTOR}
    key, points = "at" if "at" in entry else "positions", tuple(m.at for m in unit.models)
    label, side = unit.name, unit.side
    return Item(Category.UNIT, where, entry, key, points, label, False, side, unit, vectors)


def _points(listed: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in listed)
