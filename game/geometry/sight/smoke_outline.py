"""Clouds as straight edges, for the visibility polygons. The rules use true circles."""

from collections.abc import Sequence
from math import acos, ceil, dist, pi, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.arrays import Points, as_points
from game.geometry.plane import Base
from game.geometry.sight.blockers import NO_CORNER

OUTLINE_ERROR = 0.005
"""The furthest that an outline is from its circle."""
_FEWEST_SIDES = 8
_ASKEW = 0.01  # Radians, so that round numbers put no corner of an outline on a wall.


def is_at_edge(eye: Base, circle: Base) -> bool:
    """Whether an eye is so near to a circle that the outline has to be made for it alone."""
    return abs(_depth(eye, circle)) < eye.radius + 2 * OUTLINE_ERROR


def outline_edges(circles: Sequence[Base], eyes: Sequence[Base]) -> Points:
    """Four rows: the corner before each edge, its start, its end and the corner after it.

    Sight starts at a base's rim, so the part of an edge that lies under an eye is left out. The
    neighbour of a free end is the edge's other end.
    """
    found = []
    for circle in circles:
        close = [eye for eye in eyes if is_at_edge(eye, circle)]
        # The outline keeps clear of an eye that is wholly on one side of the circle.
        ring = _ring(circle, encloses=any(_depth(eye, circle) > 0 for eye in close))
        for eye in (eye for eye in close if abs(_depth(eye, circle)) < eye.radius):
            ring -= shapely.Point(eye.centre).buffer(eye.radius + 2 * OUTLINE_ERROR)
        for line in shapely.get_parts(shapely.line_merge(ring)):
            at = as_points(line.coords)
            ends = (at[-2], at[1]) if line.is_closed else (at[1], at[-2])
            padded = np.concatenate([ends[:1], at, ends[1:]])
            found.append([padded[:-3], padded[1:-2], padded[2:-1], padded[3:]])
    return np.concatenate(found, axis=1) if found else np.full((4, 0), NO_CORNER)


def _depth(eye: Base, circle: Base) -> float:
    """How far inside a circle an eye's centre is."""
    return circle.radius - dist(eye.centre, circle.centre)


def _ring(circle: Base, encloses: bool) -> BaseGeometry:
    """A regular polygon, either round the circle or within it."""
    radius = circle.radius + OUTLINE_ERROR * encloses
    sides = max(ceil(pi / acos(max(1 - OUTLINE_ERROR / radius, 0))), _FEWEST_SIDES)
    angles = _ASKEW + np.arange(sides + 1) % sides * tau / sides
    corners = complex(*circle.centre) + radius * np.exp(1j * angles)
    return shapely.LineString(corners.view(np.float64).reshape(-1, 2))
