"""Sums on whole arrays of points and lines. Points are complex numbers.

Multiplying by the conjugate of a direction turns that direction onto the real axis, so `.real` is
"along" and `.imag` is "across".
"""

import numpy as np

from game.geometry.sight.blockers import Floats, Indexes, Points

TINY = 1e-30
"""Stands in for zero in a divisor."""


def covered(first: Indexes, last: Indexes) -> tuple[Indexes, Indexes]:
    """Each span with each slot from its first up to its last."""
    count = last - first
    span = np.arange(len(first)).repeat(count)
    return span, np.arange(len(span)) + (last - count.cumsum())[span]


def join(wanted: Indexes, listed: Indexes) -> tuple[Indexes, Indexes]:
    """Every pair of positions (i, j) with wanted[i] == listed[j]. `listed` is sorted."""
    return covered(listed.searchsorted(wanted), listed.searchsorted(wanted, "right"))


def in_band(start: Floats, run: Floats, low: Floats | float, high: Floats) -> tuple[Floats, Floats]:
    """When a value that changes steadily enters a band, and when it leaves."""
    run = nonzero(run)
    one, other = (low - start) / run, (high - start) / run
    return np.minimum(one, other), np.maximum(one, other)


def in_circle(start: Points, run: Points, radius: Floats) -> tuple[Floats, Floats]:
    """When a moving point enters a circle round the origin, and when it leaves."""
    square = run.real**2 + run.imag**2 + TINY
    closest = -(start * run.conj()).real / square
    spare = radius * radius - abs(start + run * closest) ** 2
    half = np.where(spare > 0, np.sqrt(abs(spare) / square), -np.inf)
    return closest - half, closest + half


def unit(vectors: Points) -> Points:
    return vectors / (abs(vectors) + TINY)


def nonzero(values: Floats) -> Floats:
    return np.where(values == 0, TINY, values)
