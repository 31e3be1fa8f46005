"""Choosing, turning and cropping a miniature's photo in the builder (A13)."""

import os
from dataclasses import asdict

import pygame
import pytest
from PIL import Image

from game.editor.armies.draft import ArmyDraft
from game.editor.forces.trial_photos import clear_trials, note_trial
from game.engine.sides import Side
from game.formats.folders import ARMIES, own_folder
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look
from game.ui.art.miniatures import miniature
from game.ui.preferences import load_preferences
from game.ui.toolkit.controls import Gui
from tests.ui.armies.collector import Collector

GUN, HULL = (0, 200, 0), (160, 0, 200)


@pytest.fixture
def photo(tmp_path):
    """The gun points up."""
    picture = Image.new("RGB", (400, 300), HULL)
    picture.paste(GUN, (0, 0, 400, 150))
    (tmp_path / "camera").mkdir()
    picture.save(file := tmp_path / "camera" / "shot.jpg")
    return file


@pytest.fixture
def user(photo):
    user = Collector.starting("2")
    user.add_unit("start vehicle")
    user.answer("Anvil")
    user.drop_file(photo)
    return user


def profile(user):
    return user.session.preview.army.units[0].profile


def pictures():
    return sorted(each.name for each in (own_folder(ARMIES) / "pictures").iterdir())


def click(user, *names):
    for name in names:
        user.click(f"photo {name}")


@pytest.mark.parametrize("facing", [0, 90, 135, 180, 270, 315])
def test_a13_a_turned_photo_points_the_way_that_its_model_faces(user, facing):
    click(user, "turn")
    base = miniature(Look.of(Livery(Side.RED), profile(user)), 100, facing)
    middle, ahead = pygame.Vector2(base.get_rect().center), pygame.Vector2(0, -20).rotate(facing)
    assert base.get_at(middle + ahead)[:3] == pytest.approx(GUN, abs=12)
    assert base.get_at(middle - ahead)[:3] == pytest.approx(HULL, abs=12)


def test_a13_a_photo_is_zoomed_and_moved_and_loses_nothing_on_the_way_back(user):
    original = profile(user).picture
    click(user, *["zoom in"] * 5, *["down"] * 7)
    with Image.open(profile(user).picture) as shown:
        assert shown.size == (200, 150)
        assert shown.getpixel((100, 130)) == pytest.approx(GUN, abs=8)
    click(user, *["turn"] * 4, *["zoom out"] * 5)
    assert profile(user).picture == original
    user.press("ctrl+z")
    assert Image.open(profile(user).picture).size == (348, 261)


def test_only_the_saved_copy_its_original_and_the_users_own_pictures_outlast_the_builder(user):
    Image.new("RGB", (9, 9)).save(own_folder(ARMIES) / "pictures" / "mine.png")
    click(user, "turn", "turn", "turn")
    user.press("ctrl+s")
    user.click("close")
    assert pictures() == ["anvil.jpg", "anvil.r270-z100-x50-y50.jpg", "mine.png"]


def test_a_photo_that_unsaved_work_or_another_army_uses_is_kept(user):
    click(user, "turn", "turn", "turn")
    (own_folder(ARMIES) / "other.toml").write_text("picture = 'pictures/anvil.r90-z100-x50-y50.jpg")
    user.app.quit()
    assert [name.split("-")[0] for name in pictures()] == ["anvil.jpg", "anvil.r270", "anvil.r90"]


def test_what_a_crash_left_goes_after_a_week_unless_the_user_has_changed_it():
    (folder := own_folder(ARMIES) / "pictures").mkdir(parents=True)
    for name in ("old.jpg", "retouched.jpg", "recent.jpg"):
        (folder / name).touch()
        if name != "recent.jpg":
            os.utime(folder / name, (1000, 1000))
        note_trial(folder / name)
    os.utime(folder / "retouched.jpg", (2000, 2000))
    clear_trials(ArmyDraft({}, own_folder(ARMIES) / "new.toml"), ())
    assert pictures() == ["recent.jpg", "retouched.jpg"]


def test_the_picker_opens_in_its_last_folder_after_a_restart_and_shows_a_thumbnail(
    user, monkeypatch
):
    user = Collector.starting("2", "Second", **asdict(load_preferences()))
    user.add_unit("start vehicle")
    user.answer("Hammer")
    user.click("set picture")
    user.wait()
    stamped = []
    monkeypatch.setattr(Gui, "stamp", lambda _, picture, *rest: stamped.append(picture.size))
    user.hover(user.app.gui.pixels(user.app.gui.named("file shot.jpg").rect).center)
    user.settle()
    assert (180, 135) in stamped
