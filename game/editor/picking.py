"""What the pointer is on, and where it snaps to."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from math import dist
from typing import NamedTuple

import shapely

from game.editor.items import Category, Item
from game.editor.session import EditSession
from game.formats.problems import Where
from game.geometry.plane import Point, heading, shifted

PICK_RADIUS = 8
"""In layout units: how near the pointer must be to pick something, or to snap to it."""
_MARKER = 12


class Pointer(NamedTuple):
    at: Point
    zoom: float
    shift: bool = False
    is_free: bool = False
    """Alt is held, so nothing snaps."""

    def is_near(self, point: Point, reach: float = PICK_RADIUS) -> bool:
        return dist(self.at, point) * self.zoom <= reach


def item_at(session: EditSession, pointer: Pointer) -> Item | None:
    """The smallest, where they overlap. A zone is picked by its edge."""
    spot, hits = shapely.Point(pointer.at), []
    for each in _near(session, pointer.at, _MARKER / pointer.zoom + 25):
        is_hollow = each.is_area and each.category is not Category.TERRAIN and len(each.points) > 2
        shape = each.shape.boundary if is_hollow else each.shape
        away = (shape.convex_hull if each.unit else shape).distance(spot)
        if each.unit:
            reach = max(each.unit.radius * 1.3, _MARKER / pointer.zoom)
        elif each.category is Category.ROAD:
            reach = each.entry.get("width", 4) / 2
        else:
            reach = (PICK_RADIUS * 0.75 if each.is_outline else _MARKER) / pointer.zoom
        if away <= reach:
            hits.append(
                ((each.category.value, each.is_area, away > 0, each.shape.area, away), each)
            )
    return min(hits, key=lambda hit: hit[0])[1] if hits else None


def items_within(session: EditSession, corner: Point, other: Point) -> list[Item]:
    box = shapely.MultiPoint([corner, other]).envelope
    return [each for each in session.items.values() if box.covers(each.shape)]


def snapped(
    session: EditSession, pointer: Pointer, but: Collection[Where] = (), also: Iterable[Point] = ()
) -> Point:
    """To a corner of the terrain, or else to an edge of it, or else to the grid."""
    if pointer.is_free or not session.grid:
        return round(pointer.at[0], 2), round(pointer.at[1], 2)
    near = [
        each
        for each in _near(session, pointer.at, PICK_RADIUS / pointer.zoom)
        if each.category is Category.TERRAIN and each.where not in but
    ]
    corners = [*also, *(at for each in near for at in each.points)]
    if corners := [at for at in corners if pointer.is_near(at)]:
        return min(corners, key=lambda at: dist(at, pointer.at))
    on_grid = session.on_grid(pointer.at)
    edges = [
        edge
        for each in near
        for edge in pairwise(each.path)
        if pointer.is_near(_along(edge, pointer.at), PICK_RADIUS * 0.75)
    ]
    if not edges:
        return on_grid
    edge = min(edges, key=lambda each: dist(_along(each, pointer.at), pointer.at))
    return _along(edge, on_grid)


def _near(session: EditSession, at: Point, reach: float) -> list[Item]:
    items = list(session.items.values())
    (x, y), boxes = at, shapely.bounds([each.shape for each in items]).reshape(-1, 4).tolist()
    return [
        each
        for each, (left, top, right, bottom) in zip(items, boxes, strict=True)
        if left - reach <= x <= right + reach and top - reach <= y <= bottom + reach
    ]


def _along(edge: tuple[Point, Point], at: Point) -> Point:
    """The point of an edge that is nearest to another."""
    (start, end), way = edge, heading(*edge)
    inches = (at[0] - start[0]) * way[0] + (at[1] - start[1]) * way[1]
    return shifted(start, way, min(max(inches, 0), dist(start, end)))
