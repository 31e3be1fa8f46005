"""What the pointer is on, and where it snaps to."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from math import dist
from typing import NamedTuple

import shapely

from game.editor.items import Sort, Thing
from game.formats.problems import Where
from game.geometry.plane import Point, heading, shifted
from game.ui.editor.session import Desk

REACH = 8
"""In layout units: how near the pointer must be to pick something, or to snap to it."""
_MARKER = 12


class Pointer(NamedTuple):
    at: Point
    zoom: float
    shift: bool = False
    is_free: bool = False
    """Alt is held, so nothing snaps."""

    def is_near(self, point: Point, reach: float = REACH) -> bool:
        return dist(self.at, point) * self.zoom <= reach


def thing_at(desk: Desk, pointer: Pointer) -> Thing | None:
    """The smallest, where they overlap. A zone is picked by its edge."""
    spot, hits = shapely.Point(pointer.at), []
    for each in _near(desk, pointer.at, _MARKER / pointer.zoom + 25):
        is_hollow = each.is_area and each.sort is not Sort.TERRAIN and len(each.points) > 2
        shape = each.shape.boundary if is_hollow else each.shape
        away = (shape.convex_hull if each.unit else shape).distance(spot)
        if each.unit:
            reach = max(each.unit.radius * 1.3, _MARKER / pointer.zoom)
        elif each.sort is Sort.ROAD:
            reach = each.entry.get("width", 4) / 2
        else:
            reach = (REACH * 0.75 if each.is_outline else _MARKER) / pointer.zoom
        if away <= reach:
            hits.append(((each.sort.value, each.is_area, away > 0, each.shape.area, away), each))
    return min(hits, key=lambda hit: hit[0])[1] if hits else None


def things_within(desk: Desk, corner: Point, other: Point) -> list[Thing]:
    box = shapely.MultiPoint([corner, other]).envelope
    return [each for each in desk.things.values() if box.covers(each.shape)]


def snapped(
    desk: Desk, pointer: Pointer, but: Collection[Where] = (), also: Iterable[Point] = ()
) -> Point:
    """To a corner of the terrain, or else to an edge of it, or else to the grid."""
    if pointer.is_free or not desk.grid:
        return round(pointer.at[0], 2), round(pointer.at[1], 2)
    near = [
        each
        for each in _near(desk, pointer.at, REACH / pointer.zoom)
        if each.sort is Sort.TERRAIN and each.where not in but
    ]
    corners = [*also, *(at for each in near for at in each.points)]
    if corners := [at for at in corners if pointer.is_near(at)]:
        return min(corners, key=lambda at: dist(at, pointer.at))
    on_grid = desk.on_grid(pointer.at)
    edges = [
        edge
        for each in near
        for edge in pairwise(each.path)
        if pointer.is_near(_along(edge, pointer.at), REACH * 0.75)
    ]
    if not edges:
        return on_grid
    edge = min(edges, key=lambda each: dist(_along(each, pointer.at), pointer.at))
    return _along(edge, on_grid)


def _near(desk: Desk, at: Point, reach: float) -> list[Thing]:
    things = list(desk.things.values())
    (x, y), boxes = at, shapely.bounds([each.shape for each in things]).reshape(-1, 4).tolist()
    return [
        each
        for each, (left, top, right, bottom) in zip(things, boxes, strict=True)
        if left - reach <= x <= right + reach and top - reach <= y <= bottom + reach
    ]


def _along(edge: tuple[Point, Point], at: Point) -> Point:
    """The point of an edge that is nearest to another."""
    (start, end), way = edge, heading(*edge)
    inches = (at[0] - start[0]) * way[0] + (at[1] - start[1]) * way[1]
    return shifted(start, way, min(max(inches, 0), dist(start, end)))
