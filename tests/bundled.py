"""The scenarios that come with Snapfire, and a way to play one out."""

from functools import cache

from game.bots.loading import load_bot
from game.engine.sides import BySide
from game.formats.folders import SCENARIOS
from game.formats.library import bundled
from game.lab.batch import decisions
from game.scenarios.loading import load_scenario


@cache
def bundled_scenarios():
    scenarios = map(load_scenario, bundled(SCENARIOS).values())
    return tuple(sorted(scenarios, key=lambda each: (each.ruleset.name, each.kind, each.models)))


def play_out(game, players):
    for _ in decisions(game, BySide(load_bot(players.red), load_bot(players.blue))):
        pass
