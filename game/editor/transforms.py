"""Functions that move, rotate and scale points."""

from cmath import rect as polar
from collections.abc import Callable
from math import radians

from game.geometry.plane import Point, shifted

Transform = Callable[[Point], Point]


def translation(by: Point) -> Transform:
    return lambda at: shifted(at, by)


def rotation(about: Point, degrees: float) -> Transform:
    """Clockwise."""

    def rotate(at: Point) -> Point:
        turned = (complex(*at) - complex(*about)) * polar(1, radians(degrees)) + complex(*about)
        return turned.real, turned.imag

    return rotate


def scaling(centre: Point, across: float, down: float, degrees: float = 0) -> Transform:
    """Along axes that are rotated by `degrees`. A factor of -1 flips."""
    straighten, restore = rotation(centre, -degrees), rotation(centre, degrees)

    def scale(at: Point) -> Point:
        (x, y), (cx, cy) = straighten(at), centre
        return restore((cx + (x - cx) * across, cy + (y - cy) * down))

    return scale
