"""Positions in which the bots are tested."""

from game.bots.ladder import BOTS
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.games.antares.table import AntaresTable, squad

SMALL = ["crossroads-patrol", "relay-raid", "picket-duel", "frost-post"]


def in_turn_two(name, settings=None):
    game = load_scenario(name, settings).begin(seed=1)
    while game.state.turn < 2:
        game.answer(consult(BOTS["veteran"], game).answer)
    return game


def follow(game, bot):
    chosen = consult(BOTS[bot], game)
    game.answer(chosen.answer)
    return chosen


def last_order():
    """Red gives the game's last order, a Run away from an empty objective."""
    red = [squad("Ash", 10, 20)]
    blue = [squad("Birch", 30, 20, order="run", models=1)]
    objectives = [{"at": (10, 33), "name": "the well"}]
    return AntaresTable(red, blue, objectives=objectives, rules={"turns": 1})
