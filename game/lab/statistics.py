"""Confidence intervals and significance tests. Each holds however few the games."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import exp, lgamma, log, log1p, pi, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.lab.confidence_sequences import evidence_above_mean, evidence_against_rate

ALPHA = 0.05
"""The significance level: a difference counts when its p-value is below this."""


class Interval(NamedTuple):
    low: float
    high: float


class Proportion(NamedTuple):
    """A binomial proportion: `part` successes in `whole` trials."""

    part: int
    whole: int
    unknown: int = 0
    """Further trials, each of which might have gone either way."""
    alpha: float = ALPHA
    """How often the interval may miss the true rate."""
    is_sequential: bool = False
    """Whether the trials may have been stopped because of how they were going."""

    @property
    def rate(self) -> float:
        return mean(self.part, self.whole)

    @property
    def interval(self) -> Interval:
        """Clopper and Pearson's: the rates that an exact binomial test does not rule out.

        >>> [round(end, 3) for end in Proportion(47, 100).interval]
        [0.369, 0.572]

        For sequential trials it is a confidence sequence, which is wider.

        >>> [round(end, 3) for end in Proportion(47, 100, is_sequential=True).interval]
        [0.322, 0.621]
        """
        trials, rest = self.whole + self.unknown, self.whole - self.part
        lower = _lower_rate_at_any_time if self.is_sequential else _lower_rate
        return Interval(lower(self.part, trials, self.alpha), 1 - lower(rest, trials, self.alpha))


def mean(total: float, number: int) -> float:
    return total / number if number else 0.0


def sample_size(margin: float, alpha: float = ALPHA) -> float:
    """About how many games show an even chance to be within this margin, 19 times in 20."""
    z_level, z_power = (NormalDist().inv_cdf(1 - each / 2) for each in (alpha, ALPHA))
    return ((z_level + z_power) / (2 * margin)) ** 2 + 1 / margin


@dataclass
class PairedResults:
    """Red's results in two variants, seed by seed. A win is 1, a draw ½ and a loss 0.

    A game that failed has no result. The interval and the test hold however it would have ended.
    """

    is_sequential: bool = False
    changes: Counter[float] = field(default_factory=Counter)
    _worst_case: Counter[float] = field(default_factory=Counter)
    _best_case: Counter[float] = field(default_factory=Counter)

    def add(self, before: float | None, after: float | None) -> None:
        befores, afters = ((0.0, 1.0) if each is None else (each,) for each in (before, after))
        self._worst_case[min(afters) - max(befores)] += 1
        self._best_case[max(afters) - min(befores)] += 1
        if before is not None and after is not None:
            self.changes[after - before] += 1

    @property
    def count(self) -> int:
        return self.changes.total()

    @property
    def unknown(self) -> int:
        return self._worst_case.total() - self.count

    @property
    def better(self) -> int:
        return self.changes[1] + self.changes[0.5]

    @property
    def worse(self) -> int:
        return self.changes[-1] + self.changes[-0.5]

    @property
    def difference(self) -> float:
        return mean(sum(self.changes.elements()), self.count)

    @property
    def interval(self) -> Interval:
        """Gaffke's, which is to a bounded mean what Clopper and Pearson's is to a rate."""
        lower = _lower_mean_at_any_time if self.is_sequential else _lower_mean
        return Interval(lower(self._worst_case), -lower(_negated(self._best_case)))

    @property
    def p_value(self) -> float:
        """The exact chance of so large a difference, if each change could equally go either way.

        With no draws, this is McNemar's exact test. A sequential one holds at any time instead.
        """
        tail = _chance_of_gain_at_any_time if self.is_sequential else _chance_of_gain
        return min(2 * tail(self._worst_case), 2 * tail(_negated(self._best_case)), 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction of p-values for making several comparisons.

    >>> holm([0.01, 0.04, 0.03])
    [0.03, 0.06, 0.06]
    """
    adjusted, floor = list(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = floor = min(max(floor, (len(p_values) - rank) * p_values[index]), 1.0)
    return adjusted


def _negated(changes: Counter[float]) -> Counter[float]:
    return Counter({-change: times for change, times in changes.items()})


def _chance_of_gain(changes: Counter[float]) -> float:
    """The chance of a total at least this high, if each change's sign were a coin toss."""
    wholes, halves = (changes[size] + changes[-size] for size in (1, 0.5))
    in_halves = np.zeros(2 * wholes + 1)
    in_halves[::2] = _binomial(wholes, 0.5)
    chances = np.convolve(in_halves, _binomial(halves, 0.5))
    return float(chances[2 * changes[1] + changes[0.5] :].sum())


def _chance_of_gain_at_any_time(changes: Counter[float]) -> float:
    return exp(-max(evidence_above_mean(0.0, changes), 0.0))


@lru_cache(maxsize=256)
def _lower_rate(successes: int, trials: int, alpha: float) -> float:
    """The rate at which so many successes, or more, have the chance `alpha / 2`."""
    if not successes:
        return 0.0
    return _bisect(lambda rate: _binomial(trials, rate)[successes:].sum() > alpha / 2, 0.0, 1.0)


@lru_cache(maxsize=256)
def _lower_rate_at_any_time(successes: int, trials: int, alpha: float) -> float:
    """The evidence is convex in the rate, and is none at the rate that was observed."""
    failures, enough = trials - successes, -log(alpha)
    return _bisect(
        lambda rate: evidence_against_rate(rate, successes, failures) < enough,
        0.0,
        mean(successes, trials),
    )


def _lower_mean_at_any_time(changes: Counter[float]) -> float:
    return _bisect(lambda at: evidence_above_mean(at, changes) < -log(ALPHA / 2), -1.0, 1.0)


def _lower_mean(changes: Counter[float]) -> float:
    """The lower quantile of their mean, under flat Dirichlet weights, with a -1 added to them."""
    sample = changes + Counter({-1.0: 1})
    values, counts = np.array([*sample], float), np.array([*sample.values()], float)
    return _bisect(lambda at: _chance_below_zero(values - at, counts) > ALPHA / 2, -1.0, 1.0)


def _chance_below_zero(scales: NDArray[np.float64], shapes: NDArray[np.float64]) -> float:
    """For a sum of gamma variables, by Gil-Pelaez's inversion of its characteristic function."""
    middle, spread = float(shapes @ scales), sqrt(shapes @ scales**2)
    if abs(middle) >= 8 * spread:  # Far from any quantile that is sought, and hard to integrate.
        return float(middle <= 0)
    logs, step = np.linspace(-20, 15, 1000, retstep=True)
    function = np.exp(-np.log(1 - 1j * np.outer(np.exp(logs) / spread, scales)) @ shapes)
    return 0.5 - float(function.imag.sum() * step) / pi


def _bisect(is_past: Callable[[float], bool], low: float, high: float) -> float:
    """The point between `low` and `high` at which `is_past` becomes true."""
    while high - low > 1e-10:
        middle = (low + high) / 2
        low, high = (low, middle) if is_past(middle) else (middle, high)
    return low


def _binomial(trials: int, rate: float) -> NDArray[np.float64]:
    """The chance of each number of successes."""
    successes = np.arange(trials + 1)
    powers = successes * log(rate) + (trials - successes) * log1p(-rate)
    chances: NDArray[np.float64] = np.exp(_log_ways(trials) + powers)
    return chances


@lru_cache(maxsize=4)
def _log_ways(trials: int) -> NDArray[np.float64]:
    factorials = np.array([lgamma(number + 1) for number in range(trials + 1)])
    ways: NDArray[np.float64] = factorials[-1] - factorials - factorials[::-1]
    return ways
