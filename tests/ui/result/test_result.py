"""The screen that ends a battle."""

import time

import pytest

from game.engine.interventions import Concede
from game.engine.sides import Side
from game.reports.best_unit import best_unit
from game.ui.battle.score_dialog import ScoreDialog
from game.ui.replay.screen import ReplayScreen
from game.ui.result.battle_result import BattleResult
from tests.rules.test_score_sheet import played
from tests.ui.missions.sabotage import on_show, playing, sabotage
from tests.ui.window_driver import WindowDriver


def at_the_result(name):
    player = WindowDriver(played(name).copy())
    player.press("return")
    assert isinstance(player.screen, BattleResult)
    return player


def test_it_is_there_at_once_and_says_where_each_point_came_from(drawn):
    player = at_the_result("crossroads-patrol")
    words, screen = on_show(player, drawn), player.screen
    assert "Looking back over the battle…" in words
    assert screen.sheet.lines[0].name.lower() in words.lower()
    assert best_unit(screen.seen).unit.name in words
    player.press("f5")
    assert isinstance(player.screen, ScoreDialog)


def test_a_key_plays_the_turning_point_and_stops_after_it():
    player = at_the_result("picket-duel")
    player.press("w")
    assert player.app.notice == "It is still being worked out."
    while not (chances := player.screen.chances.chances):
        player.settle()
        time.sleep(0.01)
    player.press("w")
    assert isinstance(player.screen, ReplayScreen)
    session = player.screen.session
    assert session.index == chances.turning_point.stop
    while session.is_playing:
        player.wait(5)
    assert session.index == chances.turning_point.end


@pytest.mark.parametrize(
    ("do", "headline", "reason"),
    [
        (["end the game"], "A draw", "ended level on 0 points"),
        (["score 2 for blue", "end the game"], "Victory for Blue", "2 to 0, by “Signal”"),
    ],
)
def test_m6_a_mission_may_end_it_with_any_score_or_none(do, headline, reason, drawn):
    tasks = [{"name": "Fell the mast", "at": (2, 2)}, {"name": "Signal", "at": (11, 10), "do": do}]
    player = playing(sabotage(tasks=tasks))
    player.press("g")
    player.wait()
    assert headline in on_show(player, drawn)
    assert player.screen.reason.startswith("It was ended by the task “Signal”.")
    assert reason in player.screen.reason


def test_the_unit_of_the_battle_may_be_the_one_that_did_the_task(drawn):
    player = playing(sabotage(tasks=[{"name": "Fell the mast", "at": (11, 10)}]))
    player.press("g")
    player.battle.session.intervene(Concede(Side.BLUE))
    player.wait()
    assert "Finished “Fell the mast”." in on_show(player, drawn)
