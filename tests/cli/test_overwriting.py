"""One policy: a command replaces what it could make again, and nothing else without --force."""

import io
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.cli import batches
from game.formats.folders import DOCTRINES
from game.formats.writing import new_folder
from game.match import saves
from tests.lab.helpers import InProcessWorkers, write_duel
from tests.paths import TESTS
from tests.samples import hotseat, paused_move

FAULTS = TESTS / "faults"
SITUATION = """
ruleset = "antares"
script = "expect turn = 1"
red.units = [{ profile = "troopers", models = 1, at = [5, 5] }]
blue.units = [{ profile = "troopers", models = 1, at = [15, 5] }]
"""
DUNGEON = FAULTS / "dungeon-on-a-canvas.dd2vtt"
SIM = ("sim", "duel.toml", "-n", 2)
COMMANDS = {
    "out.png": ("render", "game.json", "--size", "320x180", "-o", "out.png"),
    "out.jpg": ("render", "game.json", "--size", "320x180", "-o", "out.jpg"),
    "out.html": ("report", "game.json", "--no-debrief", "-o", "out.html"),
    "map.toml": ("import", FAULTS / "glass.tmx", "-o", "map.toml"),
    "case.toml": ("export", "game.json", "-o", "case.toml"),
    "out.xml": ("test", "situation.toml", "--junit", "out.xml"),
    "kept/duel-2.json": (*SIM, "--keep", "kept"),
    "lab/report.html": (*SIM, "--report", "lab"),
    "lab/games.csv": (*SIM, "--report", "lab"),
}
every_command = pytest.mark.parametrize(
    ("out", "words"), [(Path(name), words) for name, words in COMMANDS.items()], ids=[*COMMANDS]
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batches, "LocalWorkers", InProcessWorkers)
    saves.save(hotseat(paused_move()), Path("game.json"))
    Path("situation.toml").write_text(SITUATION)
    write_duel(tmp_path)


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def put(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)


def assert_refused(snapfire, out, *words):
    before = everything()
    ran = snapfire(*words)
    assert (ran.status, ran.out) == (2, "")
    assert f"{out}: " in ran.err
    assert "--force" in ran.err
    assert everything() == before


@every_command
def test_a_save_is_replaced_only_by_force_whatever_it_is_called(snapfire, out, words):
    put(out, save := Path("game.json").read_bytes())
    assert_refused(snapfire, out, *words)
    assert snapfire(*words, "--force").status == 0
    assert out.read_bytes() != save


@every_command
def test_a_command_can_be_run_again_and_writes_through_a_link(snapfire, out, words):
    put(target := Path("elsewhere/target"), b"")
    target.chmod(0o640)
    out.parent.mkdir(exist_ok=True)
    out.symlink_to(target.absolute())
    assert [snapfire(*words).status for _ in range(2)] == [0, 0]
    assert (out.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)
    assert target.read_bytes()


@pytest.mark.parametrize(
    ("out", "change"),
    [
        ("out.png", ("--size", "400x200")),
        ("out.jpg", ("--size", "400x200")),
        ("lab/report.html", ("--seed", 7)),
        ("lab/games.csv", ("--seed", 7)),
        ("out.xml", ("situation-2.toml",)),
    ],
)
def test_a_picture_replaces_a_picture_and_a_report_a_report(snapfire, out, change):
    Path("situation-2.toml").write_text(SITUATION)
    snapfire(*COMMANDS[out])
    old = Path(out).read_bytes()
    assert snapfire(*COMMANDS[out], *change).status == 0
    assert Path(out).read_bytes() != old


@pytest.mark.parametrize(("out", "kind"), [("out.png", "PNG"), ("out.jpg", "JPEG")])
def test_a_render_is_a_sound_picture_and_once_painted_on_is_the_users(snapfire, out, kind):
    snapfire(*COMMANDS[out])
    Image.open(out).verify()
    with Image.open(out) as picture:
        assert (picture.format, picture.size) == (kind, (320, 180))
        picture.putpixel((0, 0), (255, 0, 255))
        picture.save(painted := io.BytesIO(), kind)
    put(Path(out), painted.getvalue())
    assert_refused(snapfire, out, *COMMANDS[out])


@pytest.mark.parametrize(
    ("out", "old", "new"),
    [
        ("out.html", b"<main>", b"<main><p>My notes</p>"),
        ("lab/games.csv", b"\r\n", b",my notes\r\n"),
        ("out.xml", b'name="snapfire"', b'name="pytest"'),
        ("map.toml", b"\n", b"\n# My notes\n"),
        ("case.toml", b"\n", b"\n# My notes\n"),
    ],
)
def test_what_the_user_has_added_to_is_theirs(snapfire, out, old, new):
    snapfire(*COMMANDS[out])
    put(Path(out), Path(out).read_bytes().replace(old, new, 1))
    assert_refused(snapfire, out, *COMMANDS[out])


def test_a_report_of_the_first_release_is_replaced_and_another_page_is_not(snapfire):
    page = b"<!doctype html>\n<body><footer>Made by %b 1.0</footer></body>"
    put(Path("out.html"), page % b"me")
    assert_refused(snapfire, "out.html", *COMMANDS["out.html"])
    put(Path("out.html"), page % b"Snapfire")
    assert snapfire(*COMMANDS["out.html"]).status == 0


def test_a_commands_own_input_is_safe(snapfire):
    assert_refused(snapfire, "game.json", "render", "game.json", "-o", "game.json")
    snapfire(*COMMANDS["out.png"])
    Path("room.toml").write_text('size = [16, 9]\npicture.file = "out.png"')
    assert_refused(snapfire, "out.png", "render", "room.toml", "-o", "out.png")


def test_a_refused_import_leaves_no_picture_behind(snapfire):
    assert_refused(snapfire, "duel.toml", "import", DUNGEON, "-o", "duel.toml")


@pytest.mark.parametrize("first", [1, 2, 3])
def test_kept_games_are_not_replaced_by_another_bots(snapfire, first):
    words = "sim", "duel.toml", "--keep", "kept", "--report", "lab"
    snapfire(*words, "-n", 1, "--seed", first)
    assert_refused(snapfire, f"kept/duel-{first}.json", *words, "-n", 3, "--red", "random")
    assert snapfire(*words, "-n", 3, "--json").json["games"] == 3
    assert len([*Path("kept").iterdir()]) == 3


def test_a_file_in_the_way_is_found_before_any_game_is_played(snapfire, monkeypatch):
    monkeypatch.setattr(batches, "LocalWorkers", None)
    put(notes := Path("kept/duel-900000.json"), b"{}")
    assert_refused(snapfire, notes, "sim", "duel.toml", "-n", 10**6, "--keep", "kept")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such pipes")
def test_not_even_force_replaces_a_pipe(snapfire):
    os.mkfifo("out.xml")
    ran = snapfire(*COMMANDS["out.xml"], "--force")
    assert (ran.status, ran.out, Path("out.xml").is_fifo()) == (2, "", True)


def test_reports_name_none_of_the_users_folders(snapfire, tmp_path, monkeypatch):
    (own := tmp_path / "Ada's & Bo's").mkdir()
    for name, source in (
        ("a", "duel.toml"),
        ("b", "duel.toml"),
        ("plan", DOCTRINES / "rusher.toml"),
    ):
        shutil.copy(source, own / f"{name}.toml")
    (own / "wrong.toml").write_text(SITUATION.replace("= 1", "= 9", 1))
    monkeypatch.chdir(here := new_folder(tmp_path / "here"))
    others = "--against", own / "b.toml", "--red", own / "plan.toml"
    snapfire("sim", own / "a.toml", *others, "-n", 1, "--report", ".")
    snapfire("test", own / "wrong.toml", "--junit", "out.xml")
    texts = {path.name: path.read_text("utf-8") for path in here.iterdir()}
    assert [name for name, text in texts.items() if tmp_path.name in text] == []
    assert ("b.toml" in texts["report.html"], ",plan.toml," in texts["games.csv"]) == (True, True)
    assert "wrong.toml, line" in texts["out.xml"]
