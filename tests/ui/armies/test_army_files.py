"""Armies' files in the window: the list, unsaved work, faulty files and the roster."""

import shutil
from copy import deepcopy

import pygame
import pytest

from game.cli.window import edit
from game.editor.armies.draft import ArmyDraft
from game.formats.documents import Document
from game.formats.folders import ARMIES, own_folder
from game.formats.key_paths import replaced
from game.formats.lengths import LengthUnit
from game.formats.library import own_files
from game.scenarios.armies import load_army
from game.ui import launch
from game.ui.armies.home import ArmyList
from game.ui.armies.screen import open_army
from game.ui.toolkit.dialogs import Message
from tests.paths import COLUMN
from tests.ui.armies.collector import Collector


@pytest.fixture
def column():
    own_folder(ARMIES).mkdir(parents=True)
    return shutil.copyfile(COLUMN, own_folder(ARMIES) / "column.toml")


def test_an_army_is_copied_renamed_and_deleted_from_the_list(column):
    user = Collector()
    user.press("a")
    for action, name in (("copy column", "Tenth"), ("rename column", "Old Ninth")):
        user.settle()
        user.click(action)
        user.answer(name)
    assert [load_army(key).name for key in own_files(ARMIES)] == ["Old Ninth", "Tenth"]
    user.settle()
    user.click("delete tenth")
    assert len(own_files(ARMIES)) == 2
    user.click("confirm")
    user.click("delete reedcutters")
    assert ([*own_files(ARMIES)], "bundled" in user.app.notice) == (["column"], True)


def test_a13_a_style_is_chosen_by_its_picture_saved_and_left_to_the_colour_again(column):
    user = Collector.opening(column)
    user.click("style alien")
    user.press("ctrl+s")
    assert load_army(column).style == "alien"
    user.pick("set style", "Automatic")
    user.press("ctrl+s")
    assert "style" not in column.read_text()


def test_leaving_asks_before_changes_are_lost(column):
    user = Collector.opening(column)
    user.click("colour teal")
    user.press("escape")
    user.click("cancel")
    user.send(pygame.QUIT)
    user.click("cancel")
    user.press("escape")
    user.click("save first")
    assert (type(user.screen), load_army(column).colour) == (ArmyList, "#008080")


def test_work_survives_a_crash(column):
    Collector.opening(column).fill("army name", "Tenth")
    user = Collector.opening(column)
    user.click("recover")
    user.press("ctrl+s")
    assert column.read_text() == COLUMN.read_text().replace("Ninth Column", "Tenth")


def test_a_file_that_has_changed_elsewhere_is_not_overwritten_unasked(column):
    user = Collector.opening(column)
    user.click("colour teal")
    column.write_text(theirs := f"# Mine\n{column.read_text()}")
    user.press("f5")
    assert (user.screen.title, column.read_text()) == ("Save over it?", theirs)


def test_a12_the_roster_is_written_in_the_chosen_unit(column):
    user = Collector.opening(column, lengths=LengthUnit.CENTIMETRES)
    user.click("roster")
    page = user.screen.path.read_text("utf-8")
    assert ("Ninth Column" in page, "127 cm" in page) == (True, True)


def test_a_file_that_is_no_photo_is_said(column, tmp_path):
    (tmp_path / "tank.heic").write_bytes(b"ftypheic")
    user = Collector.opening(column)
    user.click("unit 3")
    user.drop_file(tmp_path / "tank.heic")
    assert (type(user.screen), user.session.draft.is_changed) == (Message, False)


def test_a_misspelt_key_is_found_and_removed(column):
    column.write_text(column.read_text().replace("resist = 9", "resits = 9"))
    user = Collector.opening(column)
    assert user.faults == ["'resits' is not a known key; did you mean 'resist'?"]
    user.press("f8")
    user.click("remove key ('profiles', 'tank', 'resits')")
    assert user.faults == []


def places_in(data, where=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield (*where, key)
        yield from places_in(value, (*where, key)) if isinstance(value, dict | list) else ()


def wrong_values(path, owners, wrong):
    """The file's data with each value in turn made wrong, inside some of its tables."""
    data = Document.read(path).data
    for owner in owners:
        inside = (each for each in places_in(data) if each[: len(owner)] == owner != each)
        yield from (replaced(deepcopy(data), where, wrong) for where in inside)


@pytest.mark.parametrize("wrong", ["lots", [7]], ids=["word", "list"])
def test_whatever_is_wrong_in_a_file_its_fault_leads_to_a_page(wrong):
    user, faults = Collector(), 0
    owners = ("units", 0), ("profiles", "mortar"), ("abilities", "crack_shots")
    for data in wrong_values(COLUMN, owners, wrong):
        builder = open_army(user.app, ArmyDraft(data, COLUMN, saved=data), print)
        user.wait(0)
        user.press("f8")
        if builder.session.preview.faults:
            faults += 1
            assert builder.form.trail != ((),), builder.session.preview.faults
        user.app.pop()
    assert faults > 15


@pytest.mark.parametrize("name", ["column", "Ninth Column"])
def test_the_edit_command_opens_an_army_by_either_name(column, name, monkeypatch):
    user = Collector()
    monkeypatch.setattr(launch, "open_window", lambda first: first(user.app))
    edit(name)
    assert user.session.draft.path == column
