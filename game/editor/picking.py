"""Finding the item under the pointer, and the point that the pointer snaps to."""

from collections.abc import Callable, Collection, Iterable
from itertools import pairwise
from math import dist
from typing import NamedTuple

import numpy as np
import shapely

from game.editor.items import DEFAULT_ROAD_WIDTH, Category, Item
from game.editor.mission_links import mission_links
from game.editor.session import EditSession
from game.formats.problems import KeyPath
from game.geometry.board import Kind
from game.geometry.plane import Point, rounded
from game.geometry.shapes import nearest_point

PICK_RADIUS = 8
"""In layout units: how near the pointer must be to pick something, or to snap to it."""
_EDGE_RADIUS = 6
_MARKER_RADIUS = 12
_SEARCH_MARGIN = 25  # Inches. A road or a base reaches beyond its item's points.
_SAME_LINE = 0.05  # Inches.
_BASE_MARGIN = 1.3  # A unit is picked from this many radii away.


class Pointer(NamedTuple):
    at: Point
    zoom: float
    shift: bool = False
    is_free: bool = False
    """Alt is held, so nothing snaps."""

    def is_near(self, point: Point, radius: float = PICK_RADIUS) -> bool:
        return dist(self.at, point) * self.zoom <= radius


def item_at(
    session: EditSession, pointer: Pointer, accepts: Callable[[Item], bool] = lambda _: True
) -> Item | None:
    """Where items overlap, the smallest is picked. A zone is picked by its border.

    So is a goal's area, until it is selected.
    """
    spot, hits = shapely.Point(pointer.at), []
    near = _near(session, pointer.at, _MARKER_RADIUS / pointer.zoom + _SEARCH_MARGIN)
    for each in filter(accepts, near):
        is_held = each.category is Category.GOAL and each.where in session.selection
        is_filled = each.category is Category.TERRAIN or is_held
        is_hollow = each.is_area and not is_filled and len(each.points) > 2
        shape = each.shape.boundary if is_hollow else each.shape
        if each.unit:
            shape = shapely.MultiPoint([at for at, _ in each.circles]).convex_hull
            radius = max(each.unit.radius * _BASE_MARGIN, _MARKER_RADIUS / pointer.zoom)
        elif each.category is Category.ROAD:
            radius = each.entry.get("width", DEFAULT_ROAD_WIDTH) / 2
        else:
            radius = (_EDGE_RADIUS if each.is_outline else _MARKER_RADIUS) / pointer.zoom
        if (away := shape.distance(spot)) <= radius:
            rank = each.category.value, each.is_area, away > 0, each.shape.area, away
            hits.append((rank, each))
    if not hits:
        return None
    best = min(hits, key=lambda hit: hit[0])[1]
    if best.category is not Category.TERRAIN or best.is_area:
        return best
    # Lines that lie on one another, as a door does on its wall, are equally near.
    nearest = best.shape.distance(spot) + _SAME_LINE
    lines = (each for _, each in hits if each.category is best.category and not each.is_area)
    return min((e for e in lines if e.shape.distance(spot) <= nearest), key=_size_of_line)


def _size_of_line(line: Item) -> tuple[float, bool]:
    """Of two that are as long, a wall is taken to lie underneath."""
    return round(line.shape.length, 2), line.entry["kind"] == Kind.WALL


def event_at(session: EditSession, pointer: Pointer) -> KeyPath | None:
    """An event is picked by the border of an area that sets it off."""
    spot, radius = shapely.Point(pointer.at), _EDGE_RADIUS / pointer.zoom
    areas = (
        (each.where, area) for each in mission_links(session.preview) for area in each.triggers
    )
    return next((where for where, area in areas if area.boundary.dwithin(spot, radius)), None)


def items_within(session: EditSession, corner: Point, other: Point) -> list[Item]:
    box = shapely.MultiPoint([corner, other]).envelope
    return [each for each in session.items.values() if box.covers(each.shape)]


def snapped(
    session: EditSession,
    pointer: Pointer,
    ignoring: Collection[KeyPath] = (),
    also: Iterable[Point] = (),
) -> Point:
    """Snap to a corner of the terrain, or else to one of its edges, or else to the grid."""
    if pointer.is_free or not session.grid:
        return rounded(pointer.at, 2)
    near = _near(session, pointer.at, PICK_RADIUS / pointer.zoom)
    near = [i for i in near if i.category is Category.TERRAIN and i.where not in ignoring]
    corners = [*also, *(at for each in near for at in each.points)]
    if corners := [at for at in corners if pointer.is_near(at)]:
        return min(corners, key=lambda at: dist(at, pointer.at))
    edges = (shapely.LineString(edge) for each in near for edge in pairwise(each.path))
    edge = min(edges, key=shapely.Point(pointer.at).distance, default=None)
    if edge and pointer.is_near(nearest_point(edge, pointer.at), _EDGE_RADIUS):
        return nearest_point(edge, session.on_grid(pointer.at))
    return session.on_grid(pointer.at)


def _near(session: EditSession, at: Point, radius: float) -> list[Item]:
    """The items whose bounding boxes come within `radius` of a point."""
    items = list(session.items.values())
    boxes = shapely.bounds([each.shape for each in items]).reshape(-1, 4)
    is_near = ((boxes[:, :2] - radius <= at) & (at <= boxes[:, 2:] + radius)).all(axis=1)
    return [items[index] for index in np.flatnonzero(is_near)]
