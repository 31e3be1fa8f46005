from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

import numpy as np
import pytest

from game.lab.statistics import PairedResults, Proportion, sample_size
from game.lab.study import Comparison
from game.lab.totals import Verdict

CHANGES = (-1, -0.5, 0, 0.5, 1)


def pairs_of(*changes):
    pairs = PairedResults()
    for change in changes:
        pairs.add(max(-change, 0), max(change, 0))
    return pairs


def at_least(wins, games, rate):
    return sum(comb(games, n) * rate**n * (1 - rate) ** (games - n) for n in range(wins, games + 1))


@pytest.mark.parametrize(("wins", "games"), [(81, 263), (15, 148), (1, 29), (3, 4)])
def test_at_each_end_of_a_rates_interval_the_exact_tail_is_a_fortieth(wins, games):
    low, high = Proportion(wins, games).interval
    tails = at_least(wins, games, low), 1 - at_least(wins + 1, games, high)
    assert tails == pytest.approx((0.025, 0.025), abs=1e-7)


@pytest.mark.parametrize("games", [*range(1, 31), 110])
def test_every_verdict_is_that_of_exact_binomial_tests(games):
    def is_over(wins, tenths):
        return at_least(wins, games, Fraction(tenths, 10)) < Fraction(1, 40)

    for wins in range(games + 1):
        most, least = max(wins, games - wins), min(wins, games - wins)
        exact = "uneven" if is_over(most, 5) else "unknown"
        exact = "balanced" if is_over(least, 4) else "lopsided" if is_over(most, 6) else exact
        assert Verdict.on(Proportion(wins, games)) == exact


@pytest.mark.parametrize("chance", [0.05, 0.01])
def test_the_games_that_are_advised_nearly_always_show_an_even_game_to_be_balanced(chance):
    games = round(sample_size(0.1, chance))
    shown = [
        n for n in range(games + 1) if Verdict.on(Proportion(n, games, 0, chance)) == "balanced"
    ]
    assert sum(comb(games, wins) for wins in shown) / 2**games > 0.94


@pytest.mark.parametrize("times", [(0, 0, 0, 0, 4), (16, 0, 139, 0, 6), (300, 40, 900, 90, 350)])
def test_a_differences_interval_is_the_quantiles_of_its_weighted_mean(times):
    pairs = pairs_of(*Counter(dict(zip(CHANGES, times, strict=True))).elements())
    random = np.random.default_rng(1)
    low, high = (
        np.quantile(random.dirichlet([*times, 1], 200_000) @ [*CHANGES, end], share)
        for end, share in ((-1, 0.025), (1, 0.975))
    )
    assert pairs.interval == pytest.approx((low, high), abs=0.01 * (high - low))


def test_a_differences_interval_holds_the_truth_19_times_in_20_over_every_way_that_pairs_fall():
    falls = list(combinations_with_replacement(CHANGES, 6))
    intervals = [pairs_of(*each).interval for each in falls]
    ways = [factorial(6) / prod(map(factorial, Counter(each).values())) for each in falls]
    for weights in np.random.default_rng(1).dirichlet([0.4] * 5, 200):
        chances, truth = dict(zip(CHANGES, weights, strict=True)), weights @ CHANGES
        held = (
            number * prod(chances[change] for change in fall)
            for fall, number, (low, high) in zip(falls, ways, intervals, strict=True)
            if low <= truth <= high
        )
        assert sum(held) >= 0.95


@pytest.mark.parametrize(("better", "worse"), [(4, 0), (5, 0), (6, 0), (6, 16), (5, 16), (0, 0)])
def test_with_no_draws_the_interval_leaves_out_nought_just_when_the_test_does(better, worse):
    pairs = pairs_of(*[1] * better, *[-1] * worse, *[0] * 20)
    low, high = pairs.interval
    assert (low <= 0 <= high) == (pairs.p_value >= 0.05)


def test_a_difference_that_other_comparisons_explain_has_nought_in_its_interval():
    pairs = pairs_of(*[1] * 6)
    assert (pairs.interval.low > 0, Comparison(pairs, 3 * pairs.p_value).interval.low) == (True, 0)


def test_a_difference_must_hold_however_the_failed_games_would_have_ended():
    pairs = pairs_of(*[1] * 7)
    pairs.add(1, None)
    pairs.add(None, 1)
    assert (pairs.count, pairs.unknown, pairs.difference) == (7, 2, 1)
    assert pairs.p_value == pytest.approx(pairs_of(*[1] * 7, -1, 0).p_value)


def test_with_no_draws_the_test_is_mcnemars():
    tail = sum(comb(22, heads) for heads in range(7)) / 2**22
    assert pairs_of(*[1] * 6, *[-1] * 16, 0).p_value == pytest.approx(2 * tail)


@pytest.mark.parametrize("changes", [(1, 1, 0.5, 0.5, 0.5, -0.5, 0, 1), (0.5, -1), (0, 0), ()])
def test_with_draws_the_chance_is_that_of_every_way_to_turn_the_signs(changes):
    sums = [abs(sum(each)) for each in product(*((size, -size) for size in changes))]
    as_large = sum(each >= abs(sum(changes)) for each in sums)
    assert pairs_of(*changes).p_value == pytest.approx(as_large / len(sums))


@pytest.mark.parametrize(
    ("wins", "games", "verdict"),
    [
        (0, 0, "unknown"),
        (4, 4, "unknown"),
        (5, 5, "unknown"),
        (6, 6, "uneven"),
        (50, 100, "unknown"),
        (55, 100, "unknown"),
        (210, 400, "balanced"),
        (62, 100, "uneven"),
        (38, 100, "uneven"),
        (70, 100, "lopsided"),
        (0, 10, "lopsided"),
    ],
)
def test_a_verdict_needs_the_whole_interval(wins, games, verdict):
    assert Verdict.on(Proportion(wins, games)) == verdict
