"""The edges of clouds, which block sight at every level (A10), and where a mover meets them."""

from cmath import phase
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import acos, dist

import numpy as np

from game.geometry.arrays import Flags, Points, as_points, unit
from game.geometry.board import Sight
from game.geometry.plane import (
    EPSILON,
    Base,
    Path,
    Point,
    gap,
    heading,
    length,
    lerp,
    point_at,
    polar,
    shifted,
)
from game.geometry.terrain import WELD, Segment, Terrain
from game.geometry.zones import leg_in_circle

Leg = tuple[Point, Point, float]
"""Its two ends, and the radius of the base that moves along it."""

_OVERLAP = 1e-4  # How far a weld reaches into each side of its gap.
_TOUCHES = 1e-12  # A centre line that misses a cloud by this little is blocked.


class Smoke:
    """The clouds on a table, as true circles."""

    def __init__(self, terrain: Terrain, clouds: Sequence[Base]) -> None:
        self.clouds = tuple(clouds)
        beside = {cloud: _edges_near(terrain, cloud) for cloud in clouds}
        welds = [weld for pair in combinations(clouds, 2) for weld in _weld_clouds(*pair)]
        welds += [weld for pair in beside.items() for weld in _weld_to_edges(*pair)]
        self.circles = tuple(dict.fromkeys((*clouds, *welds)))
        """The clouds, and a speck in each hairline gap beside one, which closes it (G6)."""
        self.centres = as_points(circle.centre for circle in self.circles)
        self.radii = np.array([circle.radius for circle in self.circles])
        self._edges = beside

    def blocks_lines(self, starts: Points, ends: Points) -> Flags:
        """Whether each line crosses a cloud's edge. One that only ends on it does not."""
        # Measured from the middle of the line, so that rounding is the same from either end.
        run, middle = (ends - starts)[..., None], (starts + ends)[..., None] / 2
        centre, reach = (self.centres - middle) * unit(run).conj(), abs(run) / 2 - EPSILON
        spare = self.radii**2 - centre.imag**2
        half, along = np.sqrt(abs(spare)), abs(centre.real)
        return np.asarray(((spare >= -_TOUCHES) & (abs(along - half) < reach)).any(-1))

    def clouds_across(self, a: Point, b: Point, margin: float) -> list[Base]:
        """The clouds whose edges come within a margin of a line."""
        return [cloud for cloud in self.clouds if _meets_edge(cloud, a, b, margin)]

    def is_clear_of(self, watcher: Base, path: Path, radius: float) -> bool:
        """A quick test that no line from a base to a moving one meets smoke. It errs towards no."""
        margin = max(watcher.radius, radius + length(path) / 2) + WELD
        return not self.clouds_across(watcher.centre, point_at(path, 0.5), margin)

    def changes_along(self, leg: Leg, from_within: bool) -> list[float]:
        """The fractions of a leg at which smoke changes the parts into which it cuts a base.

        A part that is inside a cloud counts only for a watcher that is `from_within` one.
        """
        a, b, radius = leg
        if a == b:
            return []
        met = [each for each in self.circles if leg_in_circle(a, b, each[0], each[1] + radius)]
        zones = [(at, abs(size - radius)) for at, size in met]
        zones += [(at, size + radius) for at, size in met if from_within]
        zones += [(at, radius) for at in self._junctions(met)]
        return [t for zone in zones for t in leg_in_circle(a, b, *zone) or () if 0 < t < 1]

    def _junctions(self, circles: Sequence[Base]) -> Iterator[Point]:
        """Where some circles cross one another, or the edge of a piece."""
        for one, other in combinations(circles, 2):
            yield from (polar(*one, angle) for angle in _crossing_angles(one, other))
        for circle in circles:
            yield from (
                at for edge in self._edges.get(circle, ()) for at in _crossings(edge, circle)
            )


def _meets_edge(cloud: Base, a: Point, b: Point, margin: float) -> bool:
    at, radius = cloud
    reaches = leg_in_circle(a, b, at, radius + margin) is not None
    return reaches and max(dist(a, at), dist(b, at)) >= radius - margin


def _edges_near(terrain: Terrain, circle: Base) -> list[Segment]:
    at, reach = circle.centre, circle.radius + WELD + EPSILON
    pieces = (each for each in terrain.near(at, at, reach) if each.traits.sight is not Sight.FREE)
    return [edge for piece in pieces for edge in piece.segments if edge.touched(at, at, reach)]


def _weld_clouds(one: Base, other: Base) -> Iterator[Base]:
    if -EPSILON <= (width := gap(one, other)) <= WELD + EPSILON:
        yield _weld(one, other.centre, width)


def _weld_to_edges(cloud: Base, edges: Sequence[Segment]) -> Iterator[Base]:
    for edge in edges:
        (x, y), (ux, uy) = edge.start, edge.direction
        along = (cloud.centre[0] - x) * ux + (cloud.centre[1] - y) * uy
        nearest = shifted(edge.start, edge.direction, min(max(along, 0), edge.length))
        if (width := dist(cloud.centre, nearest) - cloud.radius) >= -EPSILON:
            yield _weld(cloud, nearest, width)


def _weld(cloud: Base, towards: Point, width: float) -> Base:
    middle = shifted(cloud.centre, heading(cloud.centre, towards), cloud.radius + width / 2)
    return Base(middle, width / 2 + _OVERLAP)


def _crossing_angles(one: Base, other: Base) -> tuple[float, ...]:
    """Where two circles cross, as seen from the centre of the first."""
    apart = dist(one.centre, other.centre)
    if not abs(one.radius - other.radius) < apart < one.radius + other.radius:
        return ()
    cosine = (apart**2 + one.radius**2 - other.radius**2) / (2 * apart * one.radius)
    middle, half = _angle(one.centre, other.centre), acos(min(max(cosine, -1), 1))
    return middle - half, middle + half


def _crossings(edge: Segment, circle: Base) -> list[Point]:
    inside = leg_in_circle(edge.start, edge.end, *circle) or ()
    return [lerp(edge.start, edge.end, t) for t in inside if 0 < t < 1]


def _angle(start: Point, end: Point) -> float:
    return phase(complex(*end) - complex(*start))
