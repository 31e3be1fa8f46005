"""Where a path is inside a zone: a weapon's range, a control zone, an awareness range (G10)."""

from math import sqrt

from game.geometry.plane import EPSILON, Base, Path, Point, legs
from game.geometry.stretches import Stretch, Stretches, merged, rescaled


def leg_in_circle(a: Point, b: Point, centre: Point, radius: float) -> Stretch | None:
    """The stretch of the leg from `a` to `b` that is inside a circle."""
    x, y = a[0] - centre[0], a[1] - centre[1]
    dx, dy = b[0] - a[0], b[1] - a[1]
    square = dx * dx + dy * dy
    if not square:
        return (0.0, 1.0) if x * x + y * y <= radius * radius else None
    closest = -(x * dx + y * dy) / square
    x, y = x + dx * closest, y + dy * closest
    spare = radius * radius - x * x - y * y
    if spare < 0:
        return None
    half = sqrt(spare / square)
    start, end = max(closest - half, 0.0), min(closest + half, 1.0)
    return (start, end) if start <= end else None


def in_zone(path: Path, centre: Point, radius: float) -> Stretches:
    """The stretches, as fractions, over which a point on the path is within a circle."""
    found: list[Stretch] = []
    for a, b, begins, ends in legs(path):
        if inside := leg_in_circle(a, b, centre, radius + EPSILON):
            found += rescaled([inside], begins, ends)
    return merged(found)


def in_range(path: Path, radius: float, watcher: Base, reach: float) -> Stretches:
    """The stretches over which a moving base is within `reach` of a watcher, edge to edge (G2)."""
    return in_zone(path, watcher.centre, reach + radius + watcher.radius)
