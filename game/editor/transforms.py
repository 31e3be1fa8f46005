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

    def turn(at: Point) -> Point:
        turned = (complex(*at) - complex(*about)) * polar(1, radians(degrees)) + complex(*about)
        return turned.real, turned.imag

    return turn


def scaling(fixed: Point, across: float, down: float, degrees: float = 0) -> Transform:
    """Along axes that are turned by so many degrees. A factor of -1 flips."""
    straighten, restore = rotation(fixed, -degrees), rotation(fixed, degrees)

    def stretch(at: Point) -> Point:
        x, y = straighten(at)
        return restore((fixed[0] + (x - fixed[0]) * across, fixed[1] + (y - fixed[1]) * down))

    return stretch
