"""A street that a squad must cross under the eyes of an ambusher."""

from game.engine.controller import Game
from tests.game_driver import box, column_of, scenario, unit

_BUILDINGS = [box("building", 8, 18, 22, 24), box("building", 26, 18, 40, 24)]


def street(rolls_dice=True):
    """Red is to give an order. Blue lies in Ambush at the far end of a street."""
    runners = unit("Runners", "troopers", (19, 26), (17.5, 26), (16, 26))
    reserve = unit("Reserve", "troopers", *column_of(2, 4, 40))
    watchers = unit("Watchers", "troopers", (23.4, 8), (24.6, 8), order="ambush")
    set_up = scenario("antares", [runners, reserve], [watchers], _BUILDINGS)
    game = Game.begin(set_up.ruleset, set_up.state, seed=1)
    game.rolls_dice = rolls_dice
    return game


def run_across(player):
    player.click_table((19, 26))
    player.click("pick run")
    player.click_table((27.5, 26))
