"""The scenarios that come with Snapfire, and a way to play one out."""

from functools import cache

from game.engine.sides import BySide
from game.files.folders import SCENARIOS, bundled
from game.files.players import load_bot
from game.files.scenarios import in_order, load_scenario
from game.lab.batch import decisions


@cache
def bundled_scenarios():
    return (*in_order([load_scenario(path) for path in bundled(SCENARIOS).values()]),)


def play_out(game, players):
    for _ in decisions(game, BySide(load_bot(players.red), load_bot(players.blue))):
        pass
