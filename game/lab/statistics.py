"""How sure a batch's figures are. Every interval is at 95%."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

CHANCE = 0.05
"""A difference counts when luck alone would give one as large less often than this."""
_Z = NormalDist().inv_cdf(1 - CHANCE / 2)


class Interval(NamedTuple):
    low: float
    high: float


class Share(NamedTuple):
    """So many out of so many."""

    part: int
    whole: int

    @property
    def rate(self) -> float:
        return mean(self.part, self.whole)

    @property
    def interval(self) -> Interval:
        """Wilson's score interval.

        >>> [round(end, 3) for end in Share(47, 100).interval]
        [0.375, 0.567]
        """
        part, whole = self
        if not whole:
            return Interval(0.0, 1.0)
        middle, spread = part + _Z**2 / 2, _Z * sqrt(part * (whole - part) / whole + _Z**2 / 4)
        low, high = ((middle + way * spread) / (whole + _Z**2) for way in (-1, 1))
        return Interval(low if part else 0.0, high if part < whole else 1.0)


def mean(total: float, number: int) -> float:
    return total / number if number else 0.0


def games_for(margin: float) -> int:
    """How many games measure an even chance to within this much either way."""
    return ceil((_Z / (2 * margin)) ** 2)


@dataclass
class Pairs:
    """Red's results in two variants, seed by seed. A win is 1, a draw ½ and a loss 0."""

    changes: Counter[float] = field(default_factory=Counter)

    def add(self, before: float, after: float) -> None:
        self.changes[after - before] += 1

    @property
    def count(self) -> int:
        return self.changes.total()

    @property
    def better(self) -> int:
        return self.changes[1] + self.changes[0.5]

    @property
    def worse(self) -> int:
        return self.changes[-1] + self.changes[-0.5]

    @property
    def difference(self) -> float:
        return mean(self._sum(1), self.count)

    @property
    def interval(self) -> Interval:
        """Agresti and Min's: half a pair is added to each of the four ways that a pair can fall."""
        count = self.count + 2
        middle = self._sum(1) / count
        spread = _Z * sqrt(((self._sum(2) + 1) / count - middle**2) / count)
        return Interval(max(middle - spread, -1.0), min(middle + spread, 1.0))

    @property
    def p_value(self) -> float:
        """The exact chance of so large a difference, were each change as likely to go either way.

        With no draws, this is McNemar's exact test.
        """
        wholes, halves = (self.changes[size] + self.changes[-size] for size in (1, 0.5))
        in_halves = np.zeros(2 * wholes + 1)
        in_halves[::2] = _coin_tosses(wholes)
        chances = np.convolve(in_halves, _coin_tosses(halves))
        sums = (np.arange(len(chances)) - wholes - halves / 2).round(1)
        return min(float(chances[abs(sums) >= abs(self._sum(1))].sum()), 1.0)

    def _sum(self, power: int) -> float:
        return sum(change**power * times for change, times in self.changes.items())


def _coin_tosses(tosses: int) -> NDArray[np.float64]:
    """The chance of each number of heads."""
    factorials = np.array([lgamma(heads + 1) for heads in range(tosses + 1)])
    chances: NDArray[np.float64] = np.exp(
        factorials[-1] - factorials - factorials[::-1] - tosses * log(2)
    )
    return chances


def holm(p_values: Sequence[float]) -> list[float]:
    """Allow for making several comparisons, of which one may well be lucky.

    >>> holm([0.01, 0.04, 0.03])
    [0.03, 0.06, 0.06]
    """
    adjusted, floor = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = floor = min(max(floor, (len(p_values) - rank) * p_values[index]), 1.0)
    return adjusted
