"""The default display, on games whose own have been taken away."""

import pytest

from game.engine.records import evolve
from game.engine.sides import BySide
from game.rules.display import Display
from game.scenarios.loading import load_scenario
from tests.games.test_random_play import SMALLEST, names
from tests.random_games import play


def shown(name):
    battle = load_scenario(name)
    return Display(battle.ruleset), battle.state, battle.state.units[0]


def test_a_card_has_the_profiles_numbers_and_a_line_for_its_weapon():
    display, state, unit = shown("crossroads-patrol")
    card = display.card(state, unit)
    assert ("Accuracy", str(unit.profile.accuracy), "") in card.stats
    assert any(each.startswith(f"Weapon: name {unit.profile.weapon.name}, ") for each in card.lines)


def test_a_field_has_a_token_only_while_it_is_not_at_its_default():
    display, state, unit = shown("crossroads-patrol")
    assert list(display.tokens(state, unit)) == []
    (token,) = display.tokens(state, evolve(unit, pins=2))
    assert (token.about, token.text) == ("Pins: 2", "2")


def test_a_count_for_each_side_has_a_gauge_once_the_game_has_begun():
    display, state, _ = shown("relay-raid")
    assert display.gauges(state) == []
    gauges = display.gauges(evolve(state, turn=1, ap=BySide(3, 4)))
    assert ("Ap", 3, 4) in [(each.label, each.red, each.blue) for each in gauges]


@pytest.mark.parametrize("name", names(SMALLEST))
def test_any_games_fields_can_be_shown(name):
    game = play(load_scenario(name, {"rules.turns": 1}).begin(1), 1)
    display = Display(game.ruleset)
    for state in (entry.state for entry in game.history[::5]):
        assert all(gauge.label for gauge in display.gauges(state))
        for unit in state.on_table():
            assert display.card(state, unit).stats
            assert all(token.about for token in display.tokens(state, unit))
            assert all(ring.radius > 0 for ring in display.rings(state, unit))
