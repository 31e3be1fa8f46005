"""A save may be shared: it names none of the user's folders, and says when its picture is gone."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.engine.sides import BySide, Side
from game.formats.folders import DOCTRINES
from game.match import loading, saves
from game.scripting.situations.exporting import export
from tests.finished_battles import finished
from tests.paths import TESTS

FAULTS = TESTS / "faults"


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "ada-lovelace"
    folder.mkdir()
    Image.new("RGB", (8, 8), "teal").save(folder / "photo.png")
    duel = (FAULTS / "mirror-duel.toml").read_text()
    (folder / "duel.toml").write_text(f'{duel}\n[map.picture]\nfile = "photo.png"\n')
    return folder


@pytest.fixture
def saved(home, tmp_path):
    saves.save(loading.open_match(str(home / "duel.toml"), 1, {}), tmp_path / "game.json")
    return tmp_path / "game.json"


def picture_of(path):
    match = saves.load(path)
    file = Path(match.game.state.board.picture.file)
    assert match.game.start.board == match.game.history[0].state.board == match.game.state.board
    return file.is_file() and Image.open(file).getpixel((0, 0)), match.notice


def test_neither_a_save_nor_an_export_names_a_folder(saved, tmp_path):
    for text in (saved.read_text(), export(saves.load(saved).game.observe(None))):
        assert "photo.png" in text
        assert "ada-lovelace" not in text
        assert tmp_path.name not in text


def test_a_game_keeps_its_picture_when_the_original_is_gone(saved, home):
    shutil.rmtree(home)
    assert picture_of(saved) == ((0, 128, 128), "")


def test_on_another_machine_the_picture_is_missed_until_it_lies_beside_the_save(
    saved, home, saves_folder
):
    shutil.rmtree(saves_folder)
    colour, notice = picture_of(saved)
    assert (colour, "photo.png, is missing" in notice) == (False, True)
    assert saves.dumps(saves.load(saved)) == saved.read_bytes()
    shutil.copy(home / "photo.png", saved.parent)
    assert picture_of(saved) == ((0, 128, 128), "")


def test_a_whole_path_in_an_older_save_is_followed_and_not_written_again(saved, home):
    data = json.loads(saved.read_text()) | {"format": 1}
    for key in ("state", "start"):
        data[key]["board"]["picture"]["file"] = str(home / "photo.png")
    saved.write_text(json.dumps(data))
    assert picture_of(saved) == ((0, 128, 128), "")
    assert b"ada-lovelace" not in saves.dumps(saves.load(saved))
    shutil.rmtree(home)
    assert "photo.png, is missing" in picture_of(saved)[1]
    assert b"ada-lovelace" not in saves.dumps(saves.load(saved))


def test_doctrines_go_by_their_file_names_and_two_of_one_name_stay_apart(home):
    match = finished("crossroads-patrol")
    for side, doctrine in zip(Side, ("rusher", "defender"), strict=True):
        (home / doctrine).mkdir()
        match.seat(
            side, str(shutil.copy(DOCTRINES / f"{doctrine}.toml", home / doctrine / "x.toml"))
        )
    text = saves.dumps(match)
    again = saves.loads(text)
    assert b"ada-lovelace" not in text
    assert BySide(*map(again.doctrine, Side)) == BySide(*map(match.doctrine, Side))
    assert saves.dumps(again) == text


def test_a_python_bot_goes_by_its_file_name():
    match = finished("crossroads-patrol")
    match.players = BySide("human", r"C:\Users\ada\bots.py:Eager")
    assert json.loads(saves.dumps(match))["players"]["blue"] == "bots.py:Eager"
