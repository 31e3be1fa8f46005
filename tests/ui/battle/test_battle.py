"""The table as a player meets it: moving, the paused move, undo and saving."""

import os

import pygame
import pytest

from game.engine.events import Fired, Interrupted
from game.engine.questions import Window
from game.engine.table_questions import Movement
from game.geometry.plane import length
from game.match import saves
from game.scenarios.loading import load_scenario
from game.ui.board.ground_caption import describe_ground
from game.ui.toolkit.dialogs import Message
from tests.game_driver import box, unit
from tests.games.antares.table import AntaresTable
from tests.ui.street_ambush import run_across, street
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def player():
    return WindowDriver(street())


def last_move(player):
    return next(e.answer for e in reversed(player.game.history) if hasattr(e.answer, "paths"))


def test_three_clicks_move_a_squad_and_it_freezes_where_it_is_first_seen(player):
    run_across(player)
    window = player.battle.session.question
    assert isinstance(window, Window)
    assert window.side == "blue"
    assert 20.5 < player.game.state.unit("runners").models[0].at[0] < 22


def test_the_ambusher_drags_the_ghosts_fires_with_one_key_and_the_squad_runs_on(player):
    run_across(player)
    ends = [path[-1] for path in player.game.question.paths]
    player.wait()
    player.drag(player.pixel((22, 26)), player.pixel((25, 26)))
    player.press("1")

    (caught,) = (event for event in player.game.events() if isinstance(event, Interrupted))
    assert caught.at == pytest.approx((25, 26), abs=0.15)
    assert any(isinstance(event, Fired) for event in player.game.events())
    assert all(model.at in ends for model in player.game.state.unit("runners").models)


def test_the_point_slides_by_keys_but_never_outside_what_the_ambusher_sees(player):
    run_across(player)
    ((first, last),) = player.game.question.openings[0].stretches
    for key, end in (("left", first), ("right", last)):
        for _ in range(40):
            player.press(key)
        assert player.tool.at == end


def test_an_input_meant_for_one_player_does_not_answer_the_next(player):
    run_across(player)
    player.press("space")
    assert isinstance(player.game.question, Window)
    player.wait()
    player.press("space")
    assert not isinstance(player.game.question, Window)


def test_a_greyed_order_says_why(player):
    player.click("pick fire")
    assert "No enemy is in sight" in player.app.notice
    assert player.game.state.unit("runners").order is None


def test_a_waypoint_bends_the_route(player):
    player.click("pick run")
    player.click_table((17.5, 30), "shift")
    player.click_table((21, 30))
    assert all(len(path) == 3 for path in last_move(player).paths)


def test_a_single_model_can_be_dragged_and_slides_along_a_wall(player):
    player.click("pick advance")
    player.click_table((15, 26), "ctrl")
    player.drag(player.pixel((15, 26)), player.pixel((15.5, 22)))
    player.click("go")
    assert player.game.state.unit("runners").models[1].at == pytest.approx((15.5, 24.5), abs=0.1)


def test_a_move_can_be_made_from_the_keyboard(player):
    for key in ("tab", "2", "up", "up", "up", "return"):
        player.press(key)
    assert [length(path) for path in last_move(player).paths] == pytest.approx([3, 3])


def test_escape_backs_out_of_an_order_and_redo_gives_it_again(player):
    before = player.game.state
    player.click("pick run")
    player.press("escape")
    assert player.game.state == before
    player.press("ctrl+y")
    assert isinstance(player.game.question, Movement)


def test_undo_says_that_it_stops_at_a_roll(player, drawn):
    run_across(player)
    player.wait()
    player.press("1")
    after = player.game.state
    player.press("ctrl+z")
    assert any("dice have been rolled" in each for each in drawn)
    assert player.game.state == after


def test_the_wheel_zooms_at_the_cursor_and_the_right_button_pans(player):
    spot = player.pixel((30, 20))
    player.hover(spot)
    player.send(pygame.MOUSEWHEEL, y=4)
    assert player.pixel((30, 20)) == pytest.approx(spot, abs=2)
    assert player.pixel((31, 20))[0] - spot[0] > 20
    player.drag((300, 300), (340, 280), button=3)
    assert player.pixel((30, 20)) == pytest.approx((spot[0] + 40, spot[1] - 20), abs=2)


def test_a_paused_move_is_autosaved_and_continued_from_the_menu(player):
    run_across(player)
    paused = player.game.state
    player.press("f10")
    player.click("leave")
    player.click("continue")
    assert player.game.state == paused
    assert isinstance(player.battle.session.question, Window)


def test_saving_twice_keeps_both(player, saves_folder):
    player.press("ctrl+s")
    player.press("ctrl+s")
    paths = list(saves_folder.glob("test-turn-1*.json"))
    assert [saves.load(path).game.state for path in paths] == [player.game.state] * 2


def test_a_broken_save_is_reported_and_the_open_game_stays_open(player, saves_folder):
    saves_folder.mkdir()
    (saves_folder / "cut.json").write_text('{"format": 1, "snapf')
    game = player.game
    player.press("f10")
    player.click("load")
    player.click("save cut.json")
    assert isinstance(player.screen, Message)
    assert "cut.json, line 1" in player.screen.text
    assert player.game is game


def test_a_save_that_fails_is_seen_to_fail(player, saves_folder):
    saves_folder.write_text("a file where the folder should be")
    player.press("ctrl+s")
    assert "could not be written" in player.screen.text


def test_a_game_that_cannot_be_saved_is_marked_until_it_is_saved_elsewhere(
    player, saves_folder, tmp_path
):
    saves_folder.write_text("a file where the folder should be")
    player.click("pick run")
    while not isinstance(player.screen, Message):
        player.wait()
    player.press("escape")
    player.click("unsaved")
    player.send(pygame.KEYDOWN, key=pygame.K_y, mod=0, unicode="y")
    player.send(pygame.TEXTINPUT, text="y")  # The same keystroke, which must not be typed.
    player.send(pygame.TEXTINPUT, text=str(tmp_path / "rescued"))
    player.press("return")
    assert saves.load(tmp_path / "rescued.json").game.state == player.game.state
    assert not player.app.gui.named("unsaved")


def test_continue_offers_the_good_saves_when_the_newest_is_broken(player, saves_folder):
    player.click("pick run")
    state = player.game.state
    player.press("f10")
    player.click("leave")
    (cut := saves_folder / "cut.json").write_text('{"format": 1, "snapf')
    os.utime(cut, (2**32, 2**32))
    player.wait()
    player.click("continue")
    assert player.app.gui.named("open").refusal
    player.press("down")
    player.press("return")
    assert player.game.state == state


def test_an_idle_window_asks_for_no_more_frames(player):
    player.wait()
    assert player.is_idle_after(1)


def test_terrain_says_what_it_does(player):
    assert describe_ground(player.game.state, (10, 20)) == (
        "Building, height 1: blocks sight; impassable"
    )
    assert describe_ground(player.game.state, (24, 20)) == ""


def test_a_peek_at_a_secret_ends_when_the_other_player_is_asked():
    player = WindowDriver(
        load_scenario("relay-raid", {"rules.secret_objectives": True}).begin(seed=1)
    )
    player.take_the_screen()
    player.press("o")
    assert player.battle.table.is_peeking
    asked = player.game.question.side
    player.press("space")
    player.take_the_screen()
    assert player.battle.session.viewer is asked.other
    assert not player.battle.table.is_peeking


def test_a_move_through_woods_is_previewed_with_the_inches_that_are_logged():
    runners, far = unit("Runners", "troopers", (10, 10)), unit("Far", "troopers", (40, 40))
    table = AntaresTable([runners], [far], terrain=[box("woods", 12, 0, 14, 30)])
    table.order("runners", "run")
    player = WindowDriver(table.game)
    plan = player.game.question.propose((16, 10))
    assert player.tool.distance(plan) == '6.0", costing 9.0" of 10"'
    player.game.answer(plan)
    assert 'Runners ran 6.0"' in [event.text for event in player.game.events()]
