"""The shapes of Tiled's objects, in pixels."""

from math import dist

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from game.importers.tiled.schema import TiledObject


def shape_of(obj: TiledObject) -> BaseGeometry | None:
    """The shape of an object that is not a tile. A point or a text has none."""
    return None if (outline := _outline(obj)) is None else to_layer(outline, obj)


def to_layer(outline: BaseGeometry, obj: TiledObject) -> BaseGeometry:
    """Rotate an outline about the object's origin, and move it to the object's place."""
    turned = affinity.rotate(outline, obj.rotation, origin=(0, 0))
    return affinity.translate(turned, obj.x, obj.y)


def _outline(obj: TiledObject) -> BaseGeometry | None:
    if points := [(each.x, each.y) for each in obj.polygon or obj.polyline or ()]:
        is_closed = obj.polygon or dist(points[0], points[-1]) < 1
        if is_closed and len(set(points)) > 2:
            return shapely.Polygon(points)
        return shapely.LineString(points) if len(set(points)) > 1 else None
    width, height = obj.width, obj.height
    if obj.point or obj.text or not (width or height):
        return None
    if not (width and height):
        return shapely.LineString([(0, 0), (width, height)])
    if obj.ellipse:
        circle = shapely.Point(0.5, 0.5).buffer(0.5, quad_segs=5)
        return affinity.scale(circle, width, height, origin=(0, 0))
    if obj.capsule:
        r = min(abs(width), abs(height)) / 2
        return shapely.LineString([(r, r), (width - r, height - r)]).buffer(r, quad_segs=5)
    return shapely.box(0, 0, width, height)
