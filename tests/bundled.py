"""The scenarios that come with Snapfire, and a way to play one out."""

from functools import cache

from game.bots.loading import load_bot
from game.engine.sides import BySide
from game.formats.folders import SCENARIOS
from game.formats.library import bundled
from game.lab.batch import decisions
from game.scenarios.loading import in_order, load_scenario


@cache
def bundled_scenarios():
    return (*in_order([load_scenario(path) for path in bundled(SCENARIOS).values()]),)


def play_out(game, players):
    for _ in decisions(game, BySide(load_bot(players.red), load_bot(players.blue))):
        pass
