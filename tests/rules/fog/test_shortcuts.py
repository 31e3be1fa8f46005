"""The shortcuts that spare working out sight never change a game."""

from itertools import islice

import pytest

from game.bots.ladder import BOTS
from game.engine.sides import BySide
from game.lab.batch import decisions
from game.rules.fog import markers, moving_sight, spotting, standing_sight
from tests.fog.battles import Mix, random_battle

FOGGY = [Mix(night=False, fog=True, hidden=False), Mix(night=True, fog=True, hidden=True)]


def played(number):
    standing_sight._answers.cache_clear()
    game = random_battle(number, FOGGY).begin(number)
    list(islice(decisions(game, BySide(BOTS["random"], BOTS["random"])), 60))
    return game.history


@pytest.mark.parametrize("number", range(8))
def test_a_game_is_the_same_with_every_shortcut_as_with_none(number, monkeypatch):
    for module in (moving_sight, standing_sight):
        monkeypatch.setattr(module, "FEW_PAIRS", 0)
    with_all = played(number)
    monkeypatch.setattr(spotting, "_in_doubt", lambda state, units: units)
    monkeypatch.setattr(markers, "are_seen", lambda table, cases: [True] * len(cases))
    monkeypatch.setattr(moving_sight, "_views_along", lambda *move: {})
    monkeypatch.setattr(moving_sight.MovingSight, "leaders_see_from", lambda *_: False)
    assert played(number) == with_all
