"""The evaluation that the elite plays by."""

import pytest

from game.bots.strategy import strategy_of
from game.engine.records import evolve
from game.games.warstrike import RULESET
from tests.games.warstrike.table import WarStrikeTable, squad

OBJECTIVE = [{"at": (20, 10)}]


def chance(red, blue, **changes):
    """Red's, once its squad A has acted."""
    state = WarStrikeTable(red, blue, objectives=OBJECTIVE).state
    return strategy_of(RULESET).evaluate(
        state.having(evolve(state.unit("a"), has_acted=True, **changes))
    )


def test_a_squad_is_worth_more_the_nearer_it_is_to_an_objective():
    far, in_reach, on_it = (chance([squad("A", x)], [squad("X", 46, 44)]) for x in (2, 10, 19))
    assert far < in_reach < on_it


def test_a_suppressed_holder_is_worth_less():
    sides = [squad("A", 19)], [squad("X", 46, 44)]
    assert chance(*sides, suppressed=True) < chance(*sides)


def test_a_holder_is_safer_where_a_stronger_enemy_cannot_close_with_it():
    enemy = [squad("X", 32, models=6)]
    within_12, beyond_12 = (chance([squad("A", x)], enemy) for x in (22, 18))
    assert within_12 < beyond_12


@pytest.mark.parametrize("objectives", [[], OBJECTIVE])
def test_like_forces_placed_alike_are_near_even(objectives):
    state = WarStrikeTable([squad("A", 2)], [squad("X", 38)], objectives=objectives).state
    assert 0.25 < strategy_of(RULESET).evaluate(state) < 0.85
