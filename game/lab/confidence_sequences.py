"""The evidence behind intervals that hold however often they are looked at.

Each function gives the logarithm of a test martingale. If the value under test is the true one,
the martingale ever reaches 1/alpha with a chance of at most alpha (Ville's inequality). So the
values at which it is below that form a confidence sequence.
"""

from collections.abc import Mapping
from math import lgamma, log, log1p

import numpy as np

_PRIOR_GAMES = 10.0  # The weight of the prior. It makes the interval tightest near 100 games.
_STAKES = np.array([0.1, 0.25, 0.5, 0.75, 0.95])


def evidence_against_rate(rate: float, successes: int, failures: int) -> float:
    """Robbins's beta-binomial mixture, with its prior centred on the rate that is tested."""
    prior = _PRIOR_GAMES * rate, _PRIOR_GAMES * (1 - rate)
    mixed = _log_beta(prior[0] + successes, prior[1] + failures) - _log_beta(*prior)
    return mixed - successes * log(rate) - failures * log1p(-rate)


def evidence_above_mean(mean: float, sample: Mapping[float, int]) -> float:
    """That values from -1 to 1 have a higher mean than this: the mean wealth of fixed bets."""
    values, counts = np.array([*sample], float), np.array([*sample.values()], float)
    wealths = np.log1p(np.outer(_STAKES, (values - mean) / (1 + mean))) @ counts
    return float(np.logaddexp.reduce(wealths)) - log(len(_STAKES))


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
