"""Which style each side wears (A13)."""

import pytest

from game.engine.sides import Side
from game.games import rulesets
from game.ui.art.liveries import Livery
from tests.game_driver import scenario, unit


def styles(red=(), blue=()):
    units = [unit("Ash", "troopers", (5, 5))], [unit("Elm", "troopers", (30, 5))]
    battle = scenario("antares", *units, red_side=red, blue_side=blue)
    return tuple(Livery.in_battle(battle.ruleset, battle.state, side).style for side in Side)


def test_each_game_dresses_its_two_sides_differently_and_in_its_own_way():
    pairs = [tuple(Livery.of(game, side).style for side in Side) for game in rulesets().values()]
    assert all(red != blue for red, blue in pairs)
    assert len({*pairs}) == len(pairs)


@pytest.mark.parametrize(
    ("red", "blue", "worn"),
    [
        ({"colour": "olive drab"}, {"colour": "tan"}, ("regular", "trench")),
        ({"colour": "black", "style": "alien"}, {}, ("alien", "sleek")),
        ({"colour": "ivory"}, {}, ("sleek", "armoured")),
        ({}, {"style": "armoured"}, ("sleek", "armoured")),
        ({"style": "raider"}, {"style": "raider"}, ("raider", "raider")),
    ],
)
def test_a13_a_side_with_no_style_wears_one_that_suits_it_and_is_not_its_enemys(red, blue, worn):
    assert styles(red, blue) == worn
