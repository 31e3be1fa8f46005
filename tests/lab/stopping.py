"""The exact behaviour of `--until-sure`, by following every sequence of results at once."""

from bisect import bisect_left
from functools import cache
from typing import NamedTuple

import numpy as np

from game.lab.statistics import Proportion
from game.lab.totals import BALANCE_MARGIN, Verdict


class Behaviour(NamedTuple):
    wrong: float
    """The chance that the verdict at the end is false."""
    missed: float
    """The chance that the interval at the end leaves out the true share."""
    settled: float
    games: np.ndarray
    """The chance of stopping after each number of games."""

    def games_at(self, quantile: float) -> int:
        return int(np.searchsorted(self.games.cumsum(), quantile))


def is_true(verdict: Verdict, favours_red: bool, share: float) -> bool:
    """A share that lies on a boundary makes both of the settled verdicts false."""
    lead = round(share - 0.5 if favours_red else 0.5 - share, 9)
    return {
        Verdict.BALANCED: abs(lead) < BALANCE_MARGIN,
        Verdict.LOPSIDED: lead > BALANCE_MARGIN,
        Verdict.UNEVEN: lead > 0,
        Verdict.UNKNOWN: True,
    }[verdict]


@cache
def _look(wins: int, decided: int) -> tuple[Verdict, float, float]:
    share = Proportion(wins, decided, is_sequential=True)
    return Verdict.on(share), *share.interval


@cache
def _is_settled(decided: int) -> np.ndarray:
    """By Red's wins. Each verdict holds over a stretch of them, whose end is found by bisection."""
    wins, half = np.arange(decided + 1), decided // 2

    def first(holds) -> int:
        return bisect_left(range(half + 1), True, key=lambda each: holds(_look(each, decided)[0]))

    fewer = np.minimum(wins, decided - wins)
    is_lopsided = fewer < first(lambda verdict: verdict is not Verdict.LOPSIDED)
    return is_lopsided | (fewer >= first(lambda verdict: verdict is Verdict.BALANCED))


def behaviour(share: float, draws: float, limit: int) -> Behaviour:
    """`share` is Red's true share of the decided games, and `draws` the chance of a draw."""
    stops = np.zeros((limit + 1, limit + 1), bool)  # By the games decided, and Red's wins.
    for decided in range(limit + 1):
        stops[decided, : decided + 1] = _is_settled(decided)
    going, ended, games = np.zeros(stops.shape), np.zeros(stops.shape), np.zeros(limit + 1)
    going[0, 0] = 1
    for game in range(1, limit + 1):
        reached = np.s_[: game + 1, : game + 1]
        before = going[:game, :game] * (1 - draws)
        going[:game, :game] *= draws
        going[1 : game + 1, :game] += before * (1 - share)
        going[1 : game + 1, 1 : game + 1] += before * share
        stopping = going[reached] * stops[reached]
        ended[reached] += stopping
        going[reached] -= stopping
        games[game] = stopping.sum()
    settled, wrong, missed = ended.sum(), 0.0, 0.0
    games[limit] += going.sum()
    ended += going
    for decided, wins in np.argwhere(ended > 1e-9).tolist():
        verdict, low, high = _look(wins, decided)
        wrong += ended[decided, wins] * (not is_true(verdict, 2 * wins > decided, share))
        missed += ended[decided, wins] * (not low <= share <= high)
    return Behaviour(wrong, missed, settled, games)
