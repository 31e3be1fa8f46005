"""Two windows on one saves folder keep each other's work."""

import pytest

from game.bots.ladder import BOTS
from game.editor import recovery
from game.editor.draft import Draft
from game.formats.key_paths import put
from game.match import save_folder, saves
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.ui.editor.screen import open_draft
from game.ui.preferences import load_preferences
from game.ui.setup import choices
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def room(tmp_path):
    (path := tmp_path / "room.toml").write_text('name = "Room"\nsize = [24, 24]\n')
    return path


def editing(draft, name=None):
    player = WindowDriver()
    player.session = open_draft(player.app, draft).session
    if player.screen.is_dialog:
        player.app.pop()
    if name:
        rename(player, name)
    return player


def rename(player, name):
    player.session.commit("Name", put(player.session.data, ("map", "name"), name))
    player.wait(0)


def decide(player, decisions):
    for _ in range(decisions):
        player.wait()
        player.battle.session.answer(consult(BOTS["random"], player.game).answer)
        player.wait(0)


def unsaved():
    return sorted(each.draft.title for each in recovery.unsaved_work(Draft))


def test_settings_and_finished_tutorials():
    first, second = WindowDriver(), WindowDriver()
    first.app.prefer(volume=20, tutorials_done=("one",))
    second.app.prefer(names=False, tutorials_done=("two",))
    found = load_preferences()
    assert (found.volume, found.names, found.tutorials_done) == (20, False, ("one", "two"))


def test_the_editor_asks_before_it_saves_over_the_others_change(room):
    room.chmod(0o600)
    first, second = editing(Draft.open(room), "First"), editing(Draft.open(room), "Second")
    first.press("ctrl+s")
    second.press("ctrl+s")
    assert (second.screen.title, Draft.open(room).title) == ("Save over it?", "First")
    assert (unsaved(), room.stat().st_mode & 0o777) == (["Second"], 0o600)


def test_the_same_unsaved_work_brought_back_twice(room):
    editing(Draft.open(room), "Lost")
    first, second = map(editing, [recovery.unsaved_work(Draft)[0].draft for _ in range(2)])
    rename(first, "First")
    rename(second, "Second")
    assert unsaved() == ["First", "Second"]


def test_work_that_is_open_in_one_window_outlasts_being_thrown_away_in_another(room):
    first = editing(Draft.open(room), "First")
    recovery.discard(recovery.unsaved_work(Draft)[0].draft)
    first.app.quit()
    assert unsaved() == ["First"]


def test_continue_in_both_keeps_both_lines():
    earlier = WindowDriver(load_scenario("crossroads-patrol").begin(1))
    decide(earlier, 1)
    earlier.app.quit()
    first, second = WindowDriver(), WindowDriver()
    for player in (first, second):
        player.press("c")
    lengths = []
    for player, decisions in ((first, 12), (second, 1)):
        decide(player, decisions)
        lengths.append(len(player.game.history))
        player.app.quit()
    kept = [len(saves.load(path).game.history) for path in save_folder.own_games()]
    assert sorted(kept) == sorted(lengths)


def test_the_options_chosen_for_different_games():
    first, second = choices.BattleSetup(), choices.BattleSetup()
    for draft, game in ((first, "antares"), (second, "warstrike")):
        draft.choose(draft.battles(game)[0])
        draft.set_options({"turns": 3})
        draft.remember()
    assert {*choices.BattleSetup().choices.options} == {"antares", "warstrike"}
