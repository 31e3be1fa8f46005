"""Interval arithmetic. A stretch is a closed interval of a path, given as fractions from 0 to 1."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

Stretch = tuple[float, float]
Stretches = tuple[Stretch, ...]
"""Sorted, and not overlapping."""

WHOLE: Stretches = ((0.0, 1.0),)
TOUCHING = 1e-9  # Stretches this close are merged.


def merged(stretches: Iterable[Stretch]) -> Stretches:
    """
    >>> merged([(0.5, 0.7), (0.1, 0.2), (0.2, 0.3)])
    ((0.1, 0.3), (0.5, 0.7))
    """
    joined: list[Stretch] = []
    for start, end in sorted(stretches):
        if not joined or start > joined[-1][1] + TOUCHING:
            joined.append((start, end))
        elif end > joined[-1][1]:
            joined[-1] = (joined[-1][0], end)
    return tuple(joined)


def intersection(some: Sequence[Stretch], others: Sequence[Stretch]) -> Stretches:
    return tuple((max(a, c), min(b, d)) for a, b in some for c, d in others if a <= d and c <= b)


def gaps(stretches: Sequence[Stretch]) -> Stretches:
    """The complement: the parts of the path that are in none of the stretches."""
    found, done = [], 0.0
    for start, end in (*stretches, (1.0, 1.0)):
        if start - done > TOUCHING:
            found.append((done, start))
        done = end
    return tuple(found)


def covers(stretches: Iterable[Stretch], point: float) -> bool:
    return any(start <= point <= end for start, end in stretches)


def nearest(stretches: Iterable[Stretch], point: float) -> float:
    """The point within the stretches that is nearest to the one given."""
    clamped = (min(max(point, start), end) for start, end in stretches)
    return min(clamped, key=lambda candidate: abs(candidate - point))


def rescaled(stretches: Iterable[Stretch], start: float, end: float) -> list[Stretch]:
    """Stretches of one leg, as stretches of the path in which it runs from `start` to `end`."""
    span = end - start
    return [(start + a * span, end if b == 1 else start + b * span) for a, b in stretches]


def split_at(breaks: Iterable[float]) -> list[Stretch]:
    """The whole path, cut at each of the breaks."""
    points = sorted({0.0, 1.0, *breaks})
    return [(a, b) for a, b in pairwise(points) if b - a > TOUCHING]
