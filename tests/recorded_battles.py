"""Whole battles between veterans, played once for all the tests that only read them."""

from functools import cache

import pytest

from game.bots.ladder import BOTS
from game.match.seats import consult
from game.scenarios.loading import load_scenario

every_battle = pytest.mark.parametrize(
    "name", ["crossroads-patrol", "relay-raid", "frost-post", "picket-duel", "trench-raid"]
)
"""One of each game, and one with fog."""


@cache
def recorded(name):
    game = load_scenario(name).begin(2)
    while game.question:
        chosen = consult(BOTS["veteran"], game)
        game.answer(chosen.answer, chosen.reason)
    return game
