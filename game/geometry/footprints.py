"""The shape of a base, round or oblong, and the way that it faces (A6).

A facing is in degrees clockwise from north, which is up the screen.
"""

from functools import lru_cache
from math import atan2, ceil, cos, degrees, dist, pi, radians, sin
from typing import NamedTuple

from game.geometry.plane import EPSILON, Base, Path, Point, legs, shifted

Outline = tuple[Base, ...]
"""One model's base as a row of circles, the middle one first. A round base is one circle."""

_PITCH = 0.43  # Widths between circles. The notch between two is then under 5% of a width deep.


class Footprint(NamedTuple):
    """An oblong has round ends, and its length lies along its facing."""

    width: float
    length: float

    @property
    def radius(self) -> float:
        """Of each of its circles. It routes as the middle one does."""
        return self.width / 2

    @property
    def is_oblong(self) -> bool:
        return self.length > self.width

    @property
    def area(self) -> float:
        return pi * self.radius**2 + self.width * (self.length - self.width)

    @property
    def overhang(self) -> float:
        """From the centre of its middle circle to that of an end one."""
        return (self.length - self.width) / 2

    @property
    def offsets(self) -> tuple[float, ...]:
        """How far each circle lies ahead of the middle one.

        >>> Footprint(1, 1).offsets, Footprint(2, 3).offsets
        ((0.0,), (0.0, 0.5, -0.5))
        """
        return _offsets(self)

    def outline(self, at: Point, facing: float) -> Outline:
        if not self.is_oblong:
            return (Base(at, self.radius),)
        ahead = direction(facing)
        return tuple(Base(shifted(at, ahead, each), self.radius) for each in self.offsets)


@lru_cache(maxsize=256)
def _offsets(footprint: Footprint) -> tuple[float, ...]:
    half = footprint.overhang
    steps = ceil(half / (_PITCH * footprint.width))
    return 0.0, *(way * half * step / steps for step in range(1, steps + 1) for way in (1, -1))


def spine(outline: Outline) -> tuple[Point, Point]:
    """The centres of its front and back circles. The base is all within a radius of that line."""
    return outline[-min(len(outline), 2)].centre, outline[-1].centre


def facing_fault(facing: float) -> str | None:
    return None if -360 <= facing <= 360 else "a facing must be from -360 to 360 degrees"


def direction(facing: float) -> Point:
    """The unit vector of a facing."""
    angle = radians(facing)
    return sin(angle), -cos(angle)


def bearing(start: Point, end: Point) -> float:
    """The facing that looks from one point to another.

    >>> bearing((0, 0), (0, -1)), bearing((0, 0), (1, 0)), bearing((0, 0), (-1, 0))
    (0.0, 90.0, 270.0)
    """
    return degrees(atan2(end[0] - start[0], start[1] - end[1])) % 360


def angle_between(one: float, other: float) -> float:
    """The least turn from one facing to another, from 0 to 180.

    >>> angle_between(350, 20)
    30
    """
    return abs((other - one + 180) % 360 - 180)


def facing_at(path: Path, fraction: float, standing: float) -> float:
    """Along the leg that a model is on, or `standing` if its path goes nowhere.

    >>> facing_at(((0, 0), (4, 0), (4, 4)), 0.75, 0), facing_at(((0, 0),), 1, 45)
    (180.0, 45)
    """
    facing = standing
    for a, b, _, ends in legs(path):
        if dist(a, b) > EPSILON:  # A shorter leg is only rounding, and could point anywhere.
            facing = bearing(a, b)
            if fraction < ends:
                break
    return facing
