"""Geometry for painters. Places and directions are complex numbers, x + yj, in inches."""

from cmath import rect, tau
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.ui.art.brush import polygons

Ring = list[complex]
_MOST_WINGS = 5


def places(shape: BaseGeometry) -> Ring:
    return [complex(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def corners(polygon: shapely.Polygon) -> Ring:
    """Once round, clockwise on the screen. So an edge's direction times -1j points outwards."""
    ring = places(polygon.exterior)[:-1]
    return ring if shapely.is_ccw(polygon.exterior) else ring[::-1]


def edges(ring: Sequence[complex]) -> Iterator[tuple[complex, complex]]:
    return ((a, b) for a, b in pairwise((*ring, ring[0])) if a != b)


def unit(way: complex) -> complex:
    return way / abs(way) if way else 1


def polygon(ring: Sequence[complex]) -> shapely.Polygon:
    return shapely.Polygon([(each.real, each.imag) for each in ring])


def inset(shape: BaseGeometry, inches: float) -> BaseGeometry:
    return shape.buffer(-inches, join_style="mitre")


def circle(at: complex, radius: float, sides: int, turn: float = 0) -> Ring:
    return [at + rect(radius, turn + tau * index / sides) for index in range(sides)]


def widest_circle(shape: BaseGeometry) -> tuple[complex, float]:
    """The centre and radius of the largest that fits inside."""
    whole = shapely.MultiPolygon([*polygons(shape)])
    centre, rim = places(shapely.maximum_inscribed_circle(whole, shape.length / 400))
    middle = shape.centroid
    radius = shape.boundary.distance(middle) if shape.contains(middle) else 0
    # In an oblong many fit equally well, and the middle one looks right.
    is_as_good = radius > 0.9 * abs(rim - centre)
    return (complex(middle.x, middle.y), radius) if is_as_good else (centre, abs(rim - centre))


def divided(start: float, end: float, step: float, most: int = 150) -> list[tuple[float, float]]:
    """A range, cut into equal parts of about `step`."""
    count = min(max(round((end - start) / step), 1), most)
    return list(pairwise(start + (end - start) * index / count for index in range(count + 1)))


class Frame(NamedTuple):
    """Axes that fit a shape: u along its length and v across, in inches from its middle."""

    middle: complex
    way: complex
    long: float
    """Half its length."""
    wide: float

    @classmethod
    def round(cls, shape: BaseGeometry) -> "Frame":
        box = places(shapely.oriented_envelope(shape))
        a, b, c = box[:3] if len(box) > 3 else (box[0], box[-1], box[-1])
        along, across = sorted((b - a, c - b), key=abs, reverse=True)
        way = unit(along)
        return cls((a + c) / 2, way if way.real > 0 else -way, abs(along) / 2, abs(across) / 2)

    @property
    def across(self) -> complex:
        return self.way * 1j

    def at(self, u: float, v: float) -> complex:
        return self.middle + self.way * complex(u, v)

    def box(self, u0: float, u1: float, v0: float, v1: float) -> Ring:
        return [self.at(u0, v0), self.at(u1, v0), self.at(u1, v1), self.at(u0, v1)]

    def part(self, u: float, v: float, long: float, wide: float) -> "Frame":
        return Frame(self.at(u, v), self.way, long, wide)

    def outline(self, margin: float = 0) -> Ring:
        long, wide = max(self.long + margin, 0), max(self.wide + margin, 0)
        return self.box(-long, long, -wide, wide)


def wings(shape: BaseGeometry) -> list[shapely.Polygon]:
    """A building, cut at its inner corners into a few parts that can each have a plain roof."""
    found, waiting = list[shapely.Polygon](), list(polygons(shape))
    while waiting:
        part = waiting.pop()
        halves = _cut(part) if len(found) + len(waiting) < _MOST_WINGS else []
        if len(halves) > 1:
            waiting += halves
        else:
            found.append(part)
    return sorted(found, key=lambda each: each.area)


def _cut(part: shapely.Polygon) -> list[shapely.Polygon]:
    """Along the longer side of its first sharp inner corner."""
    ring = corners(part)
    for before, at, after in zip(ring[-1:] + ring, ring, ring[1:] + ring[:1], strict=False):
        if (unit(after - at) / unit(at - before)).imag < -0.5:
            far = unit(max(at - before, after - at, key=abs)) * part.length
            side = polygon([at - far, at + far, at + far + far * 1j, at - far + far * 1j])
            halves = (*polygons(part & side), *polygons(part - side))
            # Rounding leaves a hairline along the side that the cut continues.
            return [each for half in halves for each in polygons(inset(inset(half, 0.01), -0.01))]
    return []
