"""Whose knowledge the replay and its exports show, during a battle with fog and after it (F9)."""

from random import Random

import pytest

from game.engine.sides import Side
from game.match.viewpoints import Viewpoint
from game.ui.launch import report_page
from game.ui.replay.screen import ReplayScreen
from tests.ui.replay.test_replay import assert_laid_out, press, watching
from tests.wood_ambush import ELSEWHERE, GUN, PROFILES, begun, conceded, fought, play_a_decision


def on_show(player):
    return [unit.id for unit in player.screen.session.state.on_table()]


def test_f9_a_finished_battle_is_shown_as_it_was_or_as_either_side_knew_it():
    player = press(watching(conceded(begun(fog=True))), "ctrl+home")
    assert_laid_out(player)
    assert on_show(player) == ["patrol", "gun", "picket"]
    assert on_show(press(player, "2")) == ["patrol"]
    assert on_show(press(player, "3"))[-2:] == ["gun", "picket"]
    assert "gun" not in on_show(press(player, "4", "ctrl+end"))
    assert "gun" in on_show(press(player, "1"))


@pytest.mark.parametrize("game", PROFILES)
def test_f9_switching_keeps_the_step_and_every_view_plays_through(game):
    player = watching(fought(game))
    session = player.screen.session
    session.go_to(middle := session.replay.last // 2)
    truth = session.state
    for key, side in zip("234", (Side.RED, Side.BLUE, None), strict=True):
        session.go_to(middle)
        player.press(key)
        assert (session.index, session.state) == (middle, truth.seen_by(side))
        player.press("ctrl+home")
        while session.index < session.replay.last:
            player.press("right")
            player.wait(60)
            assert session.caption[0]


@pytest.mark.parametrize(("blue", "own"), [("veteran", Viewpoint.RED), ("human", Viewpoint.BOTH)])
def test_f9_no_other_view_can_be_chosen_during_a_battle(blue, own):
    player = watching(begun(blue=blue, fog=True))
    for key in "1234":
        assert press(player, key).screen.session.viewpoint is own
        assert "gun" not in on_show(player)


def test_f9_a_game_between_bots_may_be_watched_as_either_but_not_whole():
    player = watching(begun(red="veteran", fog=True))
    assert "gun" in on_show(press(player, "3"))
    assert press(player, "1").screen.session.viewpoint is Viewpoint.BLUE


def test_f9_no_export_depends_on_where_a_unit_hides():
    made = []
    for gun in (GUN, ELSEWHERE):
        play_a_decision(match := begun("code-zero", gun), Random(1))
        exports = (press(watching(match), "e", key).screen.path for key in "213")
        made.append([each.read_bytes().decode(errors="replace") for each in exports])
    assert made[0] == made[1]
    assert "tells only what Red knows" in made[0][1]
    assert "Not revealed so far" in made[0][1]


def test_the_report_tells_the_ambush():
    page = report_page(conceded(begun(gun=(18, 8))), False)
    assert "Turn 1: Gun was spotted</h3>" in page
    assert "Patrol spotted Gun" in page
    assert "Never revealed" in report_page(conceded(begun()), False)


def test_playing_on_from_a_finished_battle_starts_from_the_truth_in_any_view():
    player = press(watching(match := conceded(begun(fog=True))), "2", "ctrl+home")
    assert isinstance(player.screen, ReplayScreen)
    player.press("return")
    begun_at = next(each.state for each in player.game.history[1:] if each.answer is None)
    assert begun_at.unit("gun").models == match.game.state.unit("gun").models
