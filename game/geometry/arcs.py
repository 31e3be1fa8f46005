"""Whether a base is inside a weapon's arc, standing or along a path (A7)."""

from math import asin, degrees, dist
from typing import NamedTuple

from game.geometry.footprints import angle_between, bearing, direction
from game.geometry.plane import EPSILON, Base, Path, Point, legs, lerp, shifted
from game.geometry.stretches import Stretch, Stretches, gaps, merged, rescaled
from game.geometry.terrain import Segment

_FAR = 5000.0  # Inches, which is beyond the largest table.


class Sector(NamedTuple):
    """An angle centred on a facing, with no limit to its length. Both are in degrees."""

    apex: Point
    facing: float
    angle: float

    def touches(self, base: Base) -> bool:
        """Whether any of a base is in it.

        >>> ahead = Sector((0, 0), facing=90, angle=90)
        >>> [ahead.touches(Base((5, y), 0.5)) for y in (0, 5.7, 5.8)]
        [True, True, False]
        """
        apart, radius = dist(self.apex, base.centre), base.radius + EPSILON
        if apart <= radius:
            return True
        aside = angle_between(self.facing, bearing(self.apex, base.centre))
        return aside - degrees(asin(radius / apart)) <= self.angle / 2

    def stretches(self, path: Path, radius: float) -> Stretches:
        """Where a moving base is in it.

        A base can enter or leave only while it touches a side, so one point settles each gap.
        """
        ways = (direction(self.facing + half) for half in (-self.angle / 2, self.angle / 2))
        sides = [Segment(self.apex, shifted(self.apex, way, _FAR)) for way in ways]
        found: list[Stretch] = []
        for a, b, begins, ends in legs(path):
            on_side = merged(filter(None, (side.touched(a, b, radius + EPSILON) for side in sides)))
            inside = (
                gap for gap in gaps(on_side) if self.touches(Base(lerp(a, b, sum(gap) / 2), radius))
            )
            found += rescaled((*on_side, *inside), begins, ends)
        return merged(found)
