"""Where Tiled draws an object, in pixels."""

from math import dist

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.importers.tiled.file import Thing


def shape_of(thing: Thing) -> BaseGeometry | None:
    """Of one that is not a tile. A point or a text has none."""
    return None if (outline := _outline(thing)) is None else in_place(outline, thing)


def in_place(outline: BaseGeometry, thing: Thing) -> BaseGeometry:
    """From round the object's own x and y, about which it turns, to its layer."""
    turned = affinity.rotate(outline, thing.rotation, origin=(0, 0))
    return affinity.translate(turned, thing.x, thing.y)


def _outline(thing: Thing) -> BaseGeometry | None:
    if points := [(each.x, each.y) for each in thing.polygon or thing.polyline or ()]:
        is_closed = thing.polygon or dist(points[0], points[-1]) < 1
        if is_closed and len(set(points)) > 2:
            return shapely.Polygon(points)
        return shapely.LineString(points) if len(set(points)) > 1 else None
    width, height = thing.width, thing.height
    if thing.point or thing.text or not (width or height):
        return None
    if not (width and height):
        return shapely.LineString([(0, 0), (width, height)])
    if thing.ellipse:
        circle = shapely.Point(0.5, 0.5).buffer(0.5, quad_segs=5)
        return affinity.scale(circle, width, height, origin=(0, 0))
    if thing.capsule:
        r = min(abs(width), abs(height)) / 2
        return shapely.LineString([(r, r), (width - r, height - r)]).buffer(r, quad_segs=5)
    return shapely.box(0, 0, width, height)
