"""Geometry on whole NumPy arrays at once. Points are complex numbers, x + iy.

Multiplying by the conjugate of a direction turns that direction onto the real axis, so `.real` is
"along" and `.imag` is "across".
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from game.geometry.plane import Point

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]

TINY = 1e-30
"""Stands in for zero in a divisor."""
_MANY = 200  # For this many, it is quicker to search once for each value.


def as_points(points: Iterable[Point]) -> Points:
    return np.fromiter(chain.from_iterable(points), np.float64).view(np.complex128)


def cross(direction: Points, point: Points) -> Floats:
    """The cross product, whose sign tells the side of a direction on which a point lies."""
    return direction.real * point.imag - direction.imag * point.real


def expand_ranges(first: Indexes, last: Indexes) -> tuple[Indexes, Indexes]:
    """Every pair (i, j) with first[i] <= j < last[i]."""
    count = last - first
    span = np.arange(len(first)).repeat(count)
    return span, np.arange(len(span)) + (last - count.cumsum())[span]


def matching_pairs(wanted: Indexes, listed: Indexes) -> tuple[Indexes, Indexes]:
    """Every pair of positions (i, j) with wanted[i] == listed[j]. `listed` is sorted."""
    if len(wanted) < _MANY:
        return expand_ranges(listed.searchsorted(wanted), listed.searchsorted(wanted, "right"))
    bounds = listed.searchsorted(np.arange(wanted.max() + 2))
    return expand_ranges(bounds[wanted], bounds[1:][wanted])


def in_band(start: Floats, run: Floats, low: Floats | float, high: Floats) -> tuple[Floats, Floats]:
    """The times at which `start + time * run` enters and leaves the range from low to high."""
    run = nonzero(run)
    one, other = (low - start) / run, (high - start) / run
    return np.minimum(one, other), np.maximum(one, other)


def in_circle(start: Points, run: Points, radius: Floats) -> tuple[Floats, Floats]:
    """The times at which `start + time * run` enters and leaves a circle round the origin."""
    square = run.real**2 + run.imag**2 + TINY
    closest = -(start * run.conj()).real / square
    spare = radius * radius - abs(start + run * closest) ** 2
    half = np.where(spare > 0, np.sqrt(abs(spare) / square), -np.inf)
    return closest - half, closest + half


def unit(vectors: Points) -> Points:
    return vectors / (abs(vectors) + TINY)


def nonzero(values: Floats) -> Floats:
    return np.where(values == 0, TINY, values)
