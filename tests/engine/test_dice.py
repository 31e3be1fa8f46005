from collections import Counter
from fractions import Fraction

import pytest

from game.engine.dice import Check, SeededDice
from game.engine.odds import binomial, capped, poisson_binomial


@pytest.mark.parametrize(
    ("check", "chance"),
    [
        (Check("", 7, (("pins", -2),)), "1/2"),
        (Check("", -3), "1/10"),
        (Check("", 14), "9/10"),
        (Check("", 14, naturals=False), "1"),
        (Check("", 4, (("aim", 1),), sides=6, high=True), "2/3"),
        (Check("", 9, sides=6, high=True), "1/6"),
    ],
)
def test_the_chance_of_a_check(check, chance):
    assert check.chance == Fraction(chance)


def test_faces_depend_only_on_the_seed_and_the_dice_before():
    together, after = SeededDice(7).roll([10] * 6)
    first, half_way = SeededDice(7).roll([10] * 2)
    assert (first + half_way.roll([10] * 4)[0], after) == (together, SeededDice(7, 6))
    assert SeededDice(8).roll([10] * 6)[0] != together


def test_the_dice_are_fair():
    counts = Counter(SeededDice(1).roll([10] * 10_000)[0])
    assert sorted(counts) == list(range(1, 11))
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 27.9  # p = 0.001


def test_spreads_agree_and_keep_their_total():
    assert poisson_binomial([0.3] * 4) == pytest.approx(binomial(4, 0.3))
    assert capped([0.25, 0.25, 0.25, 0.25], 1) == (0.25, 0.75)
