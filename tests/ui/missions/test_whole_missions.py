"""A mission with every kind of effect, played to its end in the window of each game."""

import pytest

from game.engine.mission_events import EventHappened
from game.ui.result.battle_result import BattleResult
from tests.ui.missions.sabotage import PROFILES, TASK, playing, sabotage

EVENTS = [
    {"name": "Help", "when": "turn 1", "do": ['say "Help is here"', "bring on Yew at the ford"]},
    {"name": "Shells", "when": "turn 2", "do": ["hit Elm once", "score 1 for blue"]},
    {"name": "Dusk", "when": "turn 2", "do": "set rules.sight_range = 12"},
]


@pytest.mark.parametrize("blue", ["human", "veteran"])
@pytest.mark.parametrize("game", PROFILES)
def test_a_mission_is_played_to_its_result(game, blue):
    reserves = [
        {"name": "Oak", "profile": PROFILES[game], "models": 1, "arrives": 2, "edge": "north"},
        {"name": "Yew", "profile": PROFILES[game], "models": 1},
    ]
    rules = {"turns": 2, "wipe_out": False}
    set_up = sabotage(
        game, briefed=True, tasks=[TASK], events=EVENTS, reserves=reserves, rules=rules
    )
    player = playing(set_up, blue)
    player.play_to_the_end()
    assert isinstance(player.screen, BattleResult)
    happened = {each.name for each in player.game.events() if isinstance(each, EventHappened)}
    assert happened == {"Help", "Shells", "Dusk"}
