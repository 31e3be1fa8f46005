"""Clouds as straight edges, for the visibility polygons. The rules use true circles."""

from cmath import phase
from collections.abc import Sequence
from math import acos, ceil, dist, pi, tau

import numpy as np
import shapely

from game.geometry.arrays import Points, as_points
from game.geometry.plane import Base
from game.geometry.sight.blockers import NO_CORNER

OUTLINE_ERROR = 0.005
"""The most that an outline lies inside its circle."""
_FEWEST_SIDES = 8


def lies_across(base: Base, circle: Base) -> bool:
    return abs(dist(base.centre, circle.centre) - circle.radius) < base.radius


def outline_edges(circles: Sequence[Base], eyes: Sequence[Base]) -> Points:
    """Four rows: the corner before each edge, its start, its end and the corner after it.

    Sight starts at a base's rim, so the part of an edge that lies under an eye is left out. The
    neighbour of a free end is the edge's other end.
    """
    found = []
    for circle in circles:
        ring: shapely.Geometry = _ring(circle, eyes)
        for eye in (eye for eye in eyes if lies_across(eye, circle)):
            ring = ring.difference(shapely.Point(eye.centre).buffer(eye.radius + OUTLINE_ERROR))
        for line in shapely.get_parts(shapely.line_merge(ring)):
            at = as_points(line.coords)
            ends = (at[-2], at[1]) if line.is_closed else (at[1], at[-2])
            padded = np.concatenate([ends[:1], at, ends[1:]])
            found.append([padded[:-3], padded[1:-2], padded[2:-1], padded[3:]])
    return np.concatenate(found, axis=1) if found else np.full((4, 0), NO_CORNER)


def _ring(circle: Base, eyes: Sequence[Base]) -> shapely.LineString:
    """It has a corner towards each eye, which is thus on the same side of it as of the circle."""
    centre, radius = complex(*circle.centre), circle.radius
    sides = max(ceil(pi / acos(max(1 - OUTLINE_ERROR / radius, 0))), _FEWEST_SIDES)
    towards = [phase(complex(*eye.centre) - centre) % tau for eye in eyes]
    angles = np.unique(np.append(np.arange(sides) * tau / sides, towards).round(6) % round(tau, 6))
    corners = centre + radius * np.exp(1j * np.append(angles, angles[0]))
    return shapely.LineString(corners.view(np.float64).reshape(-1, 2))
