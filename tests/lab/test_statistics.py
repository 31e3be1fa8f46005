from itertools import product
from math import comb

import pytest

from game.lab.statistics import Pairs, Share
from game.lab.tally import Verdict


def pairs_of(*changes):
    pairs = Pairs()
    for change in changes:
        pairs.add(max(-change, 0), max(change, 0))
    return pairs


@pytest.mark.parametrize(
    ("share", "published"),
    [
        (Share(81, 263), (0.2553, 0.3662)),
        (Share(15, 148), (0.0624, 0.1605)),
        (Share(0, 20), (0.0, 0.1611)),
        (Share(1, 29), (0.0061, 0.1718)),
    ],
)
def test_the_interval_of_a_rate_is_the_published_one(share, published):
    """Newcombe's examples of Wilson's interval, Statistics in Medicine 17 (1998), 857."""
    assert share.interval == pytest.approx(published, abs=5e-5)


def test_the_interval_of_a_paired_difference_is_the_published_one():
    """As the R package contingencytables gives it for the data of Cavo and others (2012)."""
    pairs = pairs_of(*[1] * 6, *[-1] * 16, *[0] * 139)
    assert (pairs.difference, *pairs.interval) == pytest.approx(
        (-0.0621, -0.1182, -0.0045), abs=5e-5
    )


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
        (3, 4, "unknown"),
        (55, 100, "unknown"),
        (210, 400, "balanced"),
        (62, 100, "uneven"),
        (38, 100, "uneven"),
        (70, 100, "lopsided"),
        (0, 10, "lopsided"),
    ],
)
def test_a_verdict_needs_the_whole_interval(wins, games, verdict):
    assert Verdict.on(Share(wins, games)) == verdict
