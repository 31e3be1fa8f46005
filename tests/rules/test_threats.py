"""What a planned move is expected to cost, and how such figures are worded."""

from fractions import Fraction

import pytest

from game.engine.display import Spread
from game.engine.ruleset import Threat
from game.rules.threats import move_cost, outcomes_of
from game.rules.wording import average, percent
from tests.games.warstrike.table import WarStrikeTable, squad

STATE = WarStrikeTable([squad("A", 10, models=4)], [squad("X", 40)]).state
MOVER = STATE.unit("a")


def threat(unit, chances, limit=""):
    """`chances` gives the spread of its fire at each fraction of the move."""

    def fire(mover, at):
        return outcomes_of(mover, Spread("a", chances(at)))

    return Threat(unit, "Fire", ((0.0, 1.0),), fire, limit)


def three(_):
    return 0, 0, 0, 1


def test_the_total_cannot_pass_what_the_unit_has():
    cost = move_cost(MOVER, [threat("x", three), threat("y", three)])
    assert ([each.wounds for each in cost.costs], cost.wounds) == ([3, 3], 4)


def test_an_enemy_makes_only_its_worst_reaction_and_at_its_best_point():
    cost = move_cost(
        MOVER, [threat("x", lambda _: (0.5, 0.5)), threat("x", lambda at: (1 - at, at))]
    )
    assert ([each.at for each in cost.costs], cost.wounds) == ([1], 1)


def test_of_threats_under_one_limit_only_the_worst_counts():
    assert (
        move_cost(MOVER, [threat("x", lambda _: (0, 1), "R"), threat("y", three, "R")]).wounds == 3
    )


def test_no_total_is_given_unless_the_odds_of_every_threat_are_known():
    assert move_cost(MOVER, [threat("x", three), Threat("y", "Fire", ((0.0, 1.0),))]) is None


@pytest.mark.parametrize("small", [Fraction(1, 201), 1e-3, 1e-12, Fraction(1, 6**60)])
def test_rounding_never_makes_a_chance_impossible_or_certain(small):
    assert (percent(small), percent(1 - small), average(float(small))) == ("<1%", ">99%", "<0.1")
