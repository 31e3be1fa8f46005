"""An upper bound on how far a base can walk straight from a point, on every heading at once.

A leg that is longer than the bound is certainly blocked, so the route search need not price it.
"""

from collections.abc import Sequence
from math import tau

import numpy as np

from game.geometry.arrays import TINY, Flags, Floats, Points, as_points, expand_ranges
from game.geometry.plane import Point

_SECTORS = 512  # A power of two, so that a mask wraps a sector round.

UNLIMITED: Floats = np.full(_SECTORS, np.inf)
"""The clearance where nothing is in the way."""


Barrier = tuple[Point, Point, float]
"""The ends of a segment, which may coincide, and the margin that a centre must keep from it."""


class Barriers:
    def __init__(self, barriers: Sequence[Barrier]) -> None:
        tips = as_points([tip for each in barriers for tip in each[:2]])
        self._tips = tips.reshape(-1, 2).T.copy()
        self._margin = np.array([margin for _, _, margin in barriers])

    def clearance(self, origin: Point) -> Floats:
        """For each sector of headings, the far end of the nearest barrier right across it."""
        tips = self._tips - complex(*origin)
        distance = abs(tips)
        bearing = np.arctan2(tips.imag, tips.real)
        # A segment may lie across the heading at which bearings jump by a whole turn.
        bearing[1] -= tau * np.rint((bearing[1] - bearing[0]) / tau)
        spread = np.arcsin(np.minimum(self._margin / (distance + TINY), 1))
        first = np.ceil(np.minimum(*(bearing - spread)) * (_SECTORS / tau)).astype(np.intp)
        last = np.floor(np.maximum(*(bearing + spread)) * (_SECTORS / tau)).astype(np.intp)
        barrier, sector = expand_ranges(first, np.maximum(first, last))
        clearance = UNLIMITED.copy()
        np.minimum.at(clearance, sector & (_SECTORS - 1), np.maximum(*distance)[barrier])
        return clearance


def are_blocked(legs: Points, clearance: Floats) -> Flags:
    sector = np.floor(np.arctan2(legs.imag, legs.real) * (_SECTORS / tau)).astype(np.intp)
    return abs(legs) > clearance[sector]
