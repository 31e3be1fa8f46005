"""The replay, the debrief, the result and the save browser. All but scrubbing is done by keys."""

import threading
import time
from itertools import combinations

import pygame
import pytest

from game.engine.events import Reacted
from game.engine.sides import BySide
from game.match import save_folder, saves
from game.match.replay import Replay
from game.scripting.situations.running import run_file
from game.ui.menu.saved_games import SavedGames
from game.ui.replay.screen import ReplayScreen
from game.ui.result.battle_result import BattleResult
from game.ui.toolkit import typography
from game.ui.toolkit.dialogs import Message
from game.ui.training.debrief import DebriefDialog
from tests.finished_battles import BATTLES, finished, missed_ambush
from tests.samples import hotseat, paused_move
from tests.ui.window_driver import WindowDriver


def with_saves(*matches, **keys):
    """At the main menu. The last is the newest."""
    for match in matches:
        save_folder.save_as_new(match)
        time.sleep(0.02)
    return WindowDriver(**keys)


def press(player, *keys):
    for key in keys:
        player.press(key)
    return player


def watching(match, **keys):
    return press(with_saves(match, **keys), "l", "r")


def await_control(player, name):
    deadline = time.monotonic() + 60
    while not player.app.gui.named(name):
        assert time.monotonic() < deadline
        time.sleep(0.1)
        player.wait()


def assert_laid_out(player):
    gui = player.app.gui
    buttons = [each for each in gui.controls if each.act and each.rect]
    assert all(gui.area.contains(each.rect) for each in buttons)
    for one, other in combinations(buttons, 2):
        assert not one.rect.inflate(-1, -1).colliderect(other.rect), (one.name, other.name)


@pytest.mark.parametrize("name", BATTLES)
def test_a_game_plays_through_and_steps_back_by_keys(name):
    match = finished(name)
    player = watching(match)
    session, shown = player.screen.session, {}
    assert_laid_out(player)
    assert session.state.turn == 1
    assert any(unit.on_table for unit in session.state.units)
    assert session.caption[0].startswith("Space plays")
    press(player, "ctrl+home", "space")
    while session.is_playing:
        # Drawing is most of the time, so it is done at every third step.
        (player.screen.update if session.index % 3 else player.wait)(60)
        shown[session.index] = session.seen.state
    assert list(shown.values()) == [stop.state for stop in session.replay.stops[1:]]
    assert session.state == match.game.state
    press(player, "left", "left")
    assert session.state == shown[session.replay.last - 2]
    press(player, "ctrl+home", "shift+right", "shift+right")
    assert (session.state.turn, shown[session.index - 1].turn) == (2, 1)
    assert len(save_folder.own_games()) == 1


def test_n_and_b_go_from_reaction_to_reaction():
    player = watching(finished("picket-duel"))
    session = player.screen.session
    first, second, *_ = dict(session.replay.marks(Reacted))
    assert [press(player, key).screen.session.index for key in "nnb"] == [first, second, first]


def test_dragging_the_timeline_scrubs_both_ways():
    player = watching(finished("frost-post"))
    session, line = player.screen.session, player.app.gui.named("timeline").rect
    player.drag(line.center, (line.right + 50, line.centery))
    assert session.index == session.replay.last
    player.drag((line.right - 8, line.centery), line.center)
    assert session.index == pytest.approx(session.replay.last / 2, abs=0.5)


def test_the_ruler_has_the_keys_while_it_is_in_hand():
    player = watching(hotseat(paused_move()))
    screen = player.screen
    press(player, "u", "left", "return", "escape")
    assert (player.screen, screen.session.index) == (screen, screen.session.replay.last)
    assert press(player, "left").screen.session.index == screen.session.replay.last - 1


def test_playing_on_starts_a_new_game_and_leaves_the_old_save_alone():
    player = watching(finished("crossroads-patrol"))
    (path,) = save_folder.own_games()
    before = path.read_bytes()
    player.press("shift+right")
    state, stop = player.screen.session.state, player.screen.session.index
    player.press("return")
    match = player.battle.session.match
    begun = (
        Replay(match.game.observe(None)).seen_at(stop).state
    )  # The veteran may have moved since.
    assert (match.game.state.turn, begun.units) == (2, state.units)
    assert (match.players, match.seating.names.red) == (BySide("human", "veteran"), "Ada")
    player.app.quit()
    assert path.read_bytes() == before


def test_a_game_under_way_opens_where_it_stands_and_has_no_debrief():
    match = hotseat(paused_move())
    player = press(watching(match), "g")
    assert player.screen.session.state == match.game.state
    assert "when the battle is over" in player.app.notice


def test_the_result_leads_to_the_debrief_and_that_to_the_decision():
    player = press(with_saves(missed_ambush()), "l", "return", "return")
    assert isinstance(player.screen, BattleResult)
    assert_laid_out(player)
    player.press("g")
    assert isinstance(player.screen, DebriefDialog)
    await_control(player, "mistake 1")
    assert_laid_out(player)
    player.press("1")
    assert player.screen.mistake.taken.words == "No reaction"
    player.press("return")
    assert player.game.state == paused_move().state


def test_the_replay_can_be_watched_while_the_debrief_shows_its_progress(monkeypatch):
    begun, may_end = threading.Event(), threading.Event()

    def slow(replay, sides, progress, enemy):
        progress(0.4)
        begun.set()
        may_end.wait(60)
        return []

    monkeypatch.setattr("game.ui.replay.review.debrief", slow)
    player = press(watching(missed_ambush()), "g")
    assert begun.wait(60)
    texts, rendered = [], typography.rendered
    monkeypatch.setattr(typography, "rendered", lambda *a: texts.append(a[0]) or rendered(*a))
    player.wait()
    session = press(player, "escape", "ctrl+end").screen.session
    may_end.set()
    assert {"Weighing each decision against the others that were open: 40%", "Debrief 40%"} <= {
        *texts
    }
    assert session.index == session.replay.last


def test_a_rematch_swaps_the_players_with_their_names():
    player = press(with_saves(finished("relay-raid")), "l", "return", "return", "n")
    match = player.battle.session.match
    assert (match.players, match.seating.names) == (BySide("veteran", "human"), BySide("", "Ada"))
    assert (match.game.state.result, match.game.start) == (None, finished("relay-raid").game.start)


def test_each_export_is_a_new_file_and_the_window_says_where():
    player = press(watching(missed_ambush()), "ctrl+end", "m", "ctrl+home")
    paths = []
    for key in "1223":
        press(player, "e", key)
        await_control(player, "close" if key == "3" else "open")
        assert_laid_out(player)
        paths.append(player.screen.path)
        player.press("escape")
    report, picture, again, test = paths
    assert "No reaction" in report.read_text(encoding="utf-8")
    assert (pygame.image.load(picture).width, picture != again) == (2400, True)
    assert run_file(test).status == "passed"


def test_an_export_that_cannot_be_written_is_reported(saves_folder):
    player = watching(hotseat(paused_move()))
    (saves_folder / "exports").write_text("a file where the folder should be")
    press(player, "e", "2")
    assert "could not be written" in player.screen.text


@pytest.fixture
def no_examples(tmp_path, monkeypatch):
    monkeypatch.setattr(save_folder, "EXAMPLE_SAVES", tmp_path / "none")


def test_the_browser_reaches_every_save_and_asks_before_deleting(no_examples):
    player = press(with_saves(missed_ambush(), *[hotseat(paused_move())] * 8), "l")
    newest, *_, oldest = paths = save_folder.own_games()
    assert_laid_out(player)
    press(player, "delete", "escape")
    assert newest.exists()
    press(player, "delete", "y", *["down"] * 8)
    assert save_folder.own_games() == paths[1:]
    assert player.app.gui.named(f"save {oldest.name}")
    player.press("return")
    assert player.game.state == saves.load(oldest).game.state


def test_the_browser_copes_with_no_saves_and_with_one_that_has_gone(no_examples):
    player = press(WindowDriver(), "l", "down", "r", "delete")
    assert isinstance(player.screen, SavedGames)
    player = press(with_saves(missed_ambush()), "l")
    save_folder.own_games()[0].unlink()
    player.press("r")
    assert isinstance(player.screen, Message)
    assert "cannot be read" in player.screen.text


def test_continue_goes_on_with_the_newest_game_or_replays_it_if_it_is_over():
    match = hotseat(paused_move())
    player = with_saves(missed_ambush(), match)
    assert_laid_out(player)
    assert press(player, "c").game.state == match.game.state
    assert isinstance(press(with_saves(missed_ambush()), "c").screen, ReplayScreen)


def test_holding_o_shows_a_secret_in_a_replay_as_in_a_battle():
    player = watching(hotseat(paused_move()))
    player.press("o")
    assert player.screen.table.is_peeking
