"""Opening, saving and recovering."""

import os
import shutil

import pygame
import pytest

from game.cli import main
from game.editor import recovery
from game.editor.draft import Draft
from game.formats.folders import BOARDS, SCENARIOS, own_folder
from game.scenarios.loading import load_scenario
from game.ui import launch
from game.ui.editor.home import EditorHome
from game.ui.editor.screen import Editor
from game.ui.toolkit.dialogs import Confirm, Message
from tests.ui.editor.designer import Designer

TYPED = """\
# Le gué, for Saturday.
ruleset = "Antares"
name    = 'Le gué'

[ Rules ]
Turns = 5   # six was too long

[red]
edge = "WEST"
units = [
    # They must not start in the wood.
    { name = "Raiders", profile = "scouts", at = ["6 in", 12.0] },  # the fast ones
]

[blue]
edge = "east"
units = [{ name = "Watch", profile = "troopers" }]

[map]
size = ["36in", 24]

# The mill.
[[map.terrain]]
kind = "Building"
points = [[10, 4], [14, 4], [14, 8], [10, 8], [10, 4]]

[[map.roads]]
points = [[0, 12], [36, 12]]

[[map.terrain]]
kind = "wall"
points = [[20, 4], [20, 9]]
"""


@pytest.fixture
def typed(tmp_path):
    (path := tmp_path / "ford.toml").write_bytes(TYPED.encode())
    return path


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n")],
)
def test_changing_one_value_changes_that_line_alone(typed, encoding, newline):
    typed.write_bytes(TYPED.replace("\n", newline).encode(encoding))
    designer = Designer.opening(typed)
    designer.fill("Turns", "4")
    designer.press("ctrl+s")
    expected = TYPED.replace("Turns = 5 ", "Turns = 4 ")
    assert typed.read_bytes() == expected.replace("\n", newline).encode(encoding)


def test_dragging_a_unit_changes_one_number(typed):
    designer = Designer.opening(typed)
    designer.drag_table((6, 12), (6, 15))
    designer.press("ctrl+s")
    assert typed.read_text("utf-8") == TYPED.replace('["6 in", 12.0]', '["6 in", 15]')


def test_a_failed_save_leaves_the_file_and_the_work(typed, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    designer = Designer.opening(typed)
    designer.fill("Turns", "4")
    monkeypatch.setattr(os, "fsync", full_disk)
    designer.press("ctrl+s")
    assert "No space left" in designer.screen.text
    assert typed.read_text("utf-8") == TYPED
    assert designer.session.draft.is_changed


def test_work_survives_a_crash_and_keeps_its_comments(typed):
    Designer.opening(typed).fill("Turns", "4")

    designer = Designer.opening(typed)
    designer.click("recover")
    designer.press("ctrl+s")
    assert typed.read_text("utf-8") == TYPED.replace("Turns = 5 ", "Turns = 4 ")
    assert recovery.unsaved_work(Draft) == []


def test_work_that_never_had_a_file_is_offered_too():
    lost = Designer.starting("m")
    lost.press("6")
    lost.drag_table((5, 5), (12, 12))
    designer = Designer()
    designer.press("e")
    designer.click("recover New table")
    assert designer.terrain == lost.terrain != []


def test_enter_takes_up_the_work_that_was_not_saved():
    Designer.starting("1").fill("Name", "Lost")
    designer = Designer.starting("return")
    assert designer.data["name"] == "Lost"


def test_closing_asks_first(typed):
    designer = Designer.opening(typed)
    designer.fill("Turns", "4")
    designer.click("close")
    designer.press("escape")
    assert isinstance(designer.screen, Editor)
    designer.click("close")
    designer.click("discard")
    assert isinstance(designer.screen, EditorHome)
    assert (typed.read_text("utf-8"), recovery.unsaved_work(Draft)) == (TYPED, [])


def test_another_program_s_change_is_not_lost_unasked(typed):
    designer = Designer.opening(typed)
    designer.fill("Turns", "4")
    typed.write_text(TYPED + "# More.\n", "utf-8")
    designer.press("ctrl+s")
    assert isinstance(designer.screen, Confirm)
    assert typed.read_text("utf-8").endswith("# More.\n")


def test_a_bundled_scenario_is_saved_as_the_user_s_own():
    designer = Designer.opening(SCENARIOS / "wolf-pack.toml")
    designer.press("ctrl+s")
    designer.press("return")
    copy = own_folder(SCENARIOS) / "my-wolf-pack.toml"
    assert copy.read_bytes() == (SCENARIOS / "wolf-pack.toml").read_bytes()
    designer.save_as("wolf-pack")
    assert "bundled" in designer.screen.text


def test_a_scenario_never_writes_to_the_map_that_it_names(typed):
    shutil.copy(BOARDS / "crossroads.toml", shared := typed.with_name("shared.toml"))
    typed.write_text('map = "shared.toml"\n' + TYPED[: TYPED.index("[map]")], "utf-8")
    designer = Designer.opening(typed)
    before = len(designer.terrain)
    designer.click_table((16, 9))
    designer.press("delete")
    designer.press("ctrl+s")
    assert len(load_scenario(typed).state.board.terrain) == before - 1
    assert shared.read_bytes() == (BOARDS / "crossroads.toml").read_bytes()


def test_a_scenario_is_made_on_a_map_and_names_it():
    designer = Designer.opening(BOARDS / "crossroads.toml")
    designer.pick("file", "Make a scenario on it: Code Zero")
    designer.save_as("unfinished")
    assert "cannot be played" in designer.app.notice
    path = own_folder(SCENARIOS) / "unfinished.toml"
    assert 'map = "crossroads"' in path.read_text()
    assert Designer.opening(path).problems == ["Red has no units", "Blue has no units"]


def test_a_file_with_a_wrong_key_is_refused_with_its_line(typed):
    typed.write_text(TYPED.replace('kind = "wall"', 'kind = "wal"'), "utf-8")
    screen = Designer.opening(typed).screen
    assert isinstance(screen, Message)
    assert "line 31" in screen.text
    assert "did you mean 'wall'" in screen.text


def test_the_chooser_goes_into_folders_and_opens_a_file(typed):
    designer = Designer.starting("m")
    designer.press("ctrl+o")
    designer.send(pygame.TEXTINPUT, text=str(typed.parent))
    designer.press("return")
    designer.click("file ford.toml")
    assert designer.session.draft.path == typed


def test_the_command_opens_the_file_in_the_editor(typed, monkeypatch):
    designer = Designer()
    monkeypatch.setattr(launch, "open_window", lambda first: first(designer.app))
    with pytest.raises(SystemExit, match="0"):
        main(["edit", str(typed)])
    assert designer.session.draft.title == "Le gué"
