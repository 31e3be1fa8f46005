"""The top bar's counts, while some units are unknown."""

import pytest

from game.engine.sides import BySide, Side
from game.rules.display import display_of
from tests.game_driver import GameDriver, unit
from tests.games.delta_vector.table import DeltaVectorTable, ship


@pytest.mark.parametrize("order", [None, "ambush"])
def test_f6_the_bag_counts_an_unknown_unit_as_a_die_that_may_be_there(order):
    keys = {"order": order} if order else {}
    blue = [
        unit("Birch", "troopers", (40, 5)),
        unit("Elm", "troopers", (40, 20), hidden=True, **keys),
    ]
    game = GameDriver("antares", [unit("Ash", "troopers", (5, 5))], blue).game
    red, own = (display_of(game.ruleset).gauges(game.observe(side).state)[0] for side in Side)
    assert (red.red, red.blue, red.unsure) == (1, 1, BySide(0, 1))
    assert (own.blue, own.unsure) == (1 if order else 2, BySide(0, 0))


def test_a_drawn_die_may_be_that_of_an_unknown_unit():
    blue = [unit(name, "troopers", (40, y), hidden=True) for name, y in (("Elm", 5), ("Oak", 20))]
    table = GameDriver("antares", [unit("Ash", "troopers", (5, 5))], blue)
    table.roll(2)
    (bag,) = display_of(table.game.ruleset).gauges(table.game.observe(Side.RED).state)
    assert (bag.blue, bag.unsure.blue) == (0, 1)


def test_dv7_unknown_ships_are_not_counted_once_their_side_has_finished():
    red = [ship("Ash", "escort", 5, 5), ship("Elm", "escort", 5, 20)]
    blue = [ship("Birch", "escort", 40, 40)]
    table = DeltaVectorTable(red, blue, rules={"fog": True, "sight_range": 10})

    def may_be_ready():
        ready, _ = display_of(table.game.ruleset).gauges(table.game.observe(Side.RED).state)
        return ready.blue + ready.unsure.blue

    assert may_be_ready() == 1
    table.activate("birch").plot()
    assert (table.question.prompt, may_be_ready()) == ("The enemy has finished: activate a ship", 0)
    table.activate("ash")
    assert may_be_ready() == 0
    table.coast_to_next_turn()
    assert may_be_ready() == 1
