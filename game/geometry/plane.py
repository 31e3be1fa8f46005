"""Points, bases and paths. The origin is the top left corner and y runs down (G1)."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, dist, hypot, sin
from typing import Annotated, NamedTuple

from annotated_types import Interval

Point = tuple[float, float]
Coordinate = Annotated[float, Interval(ge=-2000, le=2000)]
"""A number from a file. It may be off the table, but not large enough to overflow."""
Path = tuple[Point, ...]
"""One or more points joined by straight legs."""
Bounds = tuple[float, float, float, float]
"""Left, top, right, bottom."""

EPSILON = 1e-6
"""Added to a limit so that rounding never takes the limit itself out of "within" (G2)."""
SLACK = 1e-3
"""How far a base may press into something, so that it fits a gap of its own width (G8)."""
USUAL_RADIUS = 0.5
"""The radius of a base whose profile gives no other size (G2)."""
_COLLINEAR = 1e-12  # A bend that adds less than this to a path is no bend.


class Base(NamedTuple):
    centre: Point
    radius: float


def gap(a: Base, b: Base) -> float:
    """The distance from base edge to base edge; negative when they overlap (G2)."""
    return dist(a.centre, b.centre) - a.radius - b.radius


def least_gap(some: Iterable[Base], others: Sequence[Base]) -> float:
    return min(gap(a, b) for a in some for b in others)


def overlaps_any(base: Base, others: Iterable[Base]) -> bool:
    centre, reach = base.centre, base.radius - SLACK
    return any(dist(centre, other) < reach + radius for other, radius in others)


def lerp(a: Point, b: Point, t: float) -> Point:
    return b if t == 1 else (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t)


def shifted(point: Point, by: Point, times: float = 1.0) -> Point:
    return point[0] + by[0] * times, point[1] + by[1] * times


def polar(centre: Point, distance: float, angle: float) -> Point:
    return centre[0] + distance * cos(angle), centre[1] + distance * sin(angle)


def offset(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def heading(start: Point, end: Point) -> Point:
    """The unit vector from `start` to `end`; east if they coincide."""
    x, y = offset(start, end)
    size = hypot(x, y)
    return (x / size, y / size) if size else (1.0, 0.0)


def rounded(point: Point, digits: int = 3) -> Point:
    return round(point[0], digits) + 0.0, round(point[1], digits) + 0.0  # Never -0.0.


def centroid(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def bounds_of(points: Iterable[Point], margin: float = 0.0) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def length(path: Path) -> float:
    return sum(map(dist, path, path[1:]))


def legs(path: Path) -> list[tuple[Point, Point, float, float]]:
    """Each leg's two ends, and the fractions of the path at which it begins and ends.

    A path that goes nowhere is one leg that lasts the whole move.
    """
    if len(path) == 2:  # Most are straight.
        return [(path[0], path[1], 0.0, 1.0)]
    total = length(path)
    if not total:
        return [(path[0], path[0], 0.0, 1.0)]
    found, walked = [], 0.0
    for a, b in pairwise(path):
        if step := dist(a, b):
            found.append((a, b, walked / total, (walked + step) / total))
            walked += step
    found[-1] = (*found[-1][:3], 1.0)
    return found


def point_at(path: Path, fraction: float) -> Point:
    """Where a model is when that fraction of the move is done (G9).

    >>> point_at(((0, 0), (4, 0), (4, 4)), 0.75)
    (4.0, 2.0)
    """
    for a, b, begins, ends in legs(path):
        if fraction < ends:
            return lerp(a, b, (fraction - begins) / (ends - begins))
    return path[-1]


def part(path: Path, start: float, end: float) -> Path:
    """The piece of a path between two fractions of it."""
    bends = (b for _, b, _, ends in legs(path) if start < ends < end)
    return straightened((point_at(path, start), *bends, point_at(path, end)))


def straightened(path: Path) -> Path:
    """The same path without repeated points or waypoints that lie on a straight line (G10)."""
    kept = [path[0]]
    for point in path[1:]:
        if point == kept[-1]:
            continue
        if len(kept) > 1 and length((*kept[-2:], point)) - dist(kept[-2], point) < _COLLINEAR:
            kept.pop()
        kept.append(point)
    return tuple(kept)


def written_over(inches: float, limit: float, places: int = 2) -> str:
    """A length that is refused, with as many more places as it takes to show the excess.

    >>> written_over(6.5, 6), written_over(6.004, 6)
    ('6.50"', '6.004"')
    """
    places = next((each for each in range(places, 6) if round(inches, each) > limit), 6)
    return f'{inches:.{places}f}"'
