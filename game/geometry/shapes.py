"""Small helpers for Shapely shapes."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.plane import Point

Shapes = NDArray[np.object_]


def as_lines(ends: Sequence[tuple[Point, Point]]) -> Shapes:
    return np.asarray(shapely.linestrings(np.reshape(ends, (-1, 2, 2))))


def polygons_in(area: BaseGeometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(area) if part.area]


def buffered(shapes: Iterable[BaseGeometry], margin: float, quad_segs: int = 16) -> BaseGeometry:
    """The union of some shapes, each grown by a margin."""
    return shapely.union_all([shape.buffer(margin, quad_segs=quad_segs) for shape in shapes])


def made_valid(area: BaseGeometry) -> BaseGeometry:
    """An area that was grown and then shrunk may cross itself, and Shapely's overlays then fail."""
    if area.is_valid:
        return area
    return shapely.make_valid(area, method="structure", keep_collapsed=False)


def middle_point(shape: BaseGeometry) -> Point:
    """The point of a shape that is nearest to its centroid."""
    return nearest_point(shape, (shape.centroid.x, shape.centroid.y))


def nearest_point(shape: BaseGeometry, to: Point) -> Point:
    x, y = shapely.shortest_line(shape, shapely.Point(to)).coords[0]
    return x, y
