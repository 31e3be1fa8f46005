"""M12: a pack is made in one place, and used in another once the originals have gone."""

import shutil
from io import BytesIO
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from game import api
from game.editor.armies.draft import ArmyDraft
from game.editor.draft import Draft
from game.formats.library import opened
from game.match import saves
from game.match.loading import open_match
from game.scenarios.armies import load_army
from game.scenarios.loading import load_scenario
from tests.packs import (
    ARMY,
    PLAIN,
    files_under,
    members_of,
    png,
    write_files,
    write_scattered_raid,
)

PICTURES = [png("grey"), png("red"), png("blue")]


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The author's."""
    monkeypatch.setenv("SNAPFIRE_SAVES", str(tmp_path / "author" / "saves"))
    write_scattered_raid(tmp_path / "author")
    return tmp_path / "author"


@pytest.fixture
def send(snapfire, home, tmp_path, monkeypatch):
    """Pack a file, and go on as someone who has only that pack."""

    def sent(name):
        pack = tmp_path / f"{Path(name).stem}.snapfire"
        assert snapfire("pack", home / name, "-o", pack).status == 0
        shutil.rmtree(home)
        monkeypatch.setenv("SNAPFIRE_SAVES", str(tmp_path / "saves"))
        return pack

    return sent


def pictures_in(state):
    files = state.board.picture.file, *(each.profile.picture for each in state.units)
    return [Path(each).read_bytes() for each in files]


def test_m12_a_pack_plays_as_its_scenario_did(snapfire, home, send):
    flags = "-n", 2, "--jobs", 1, "--json"
    before = snapfire("sim", home / "work/raid.toml", *flags).json
    pack = send("work/raid.toml")
    assert snapfire("sim", pack, *flags).json == before
    assert pictures_in(load_scenario(pack).state) == PICTURES
    assert "ok, a scenario" in snapfire("check", pack).out
    assert snapfire("sight", pack, "--watcher", "1,1", "--path", "2,2").status == 0
    assert len(api.load(pack).view.units) == 2


def test_m12_a_pack_keeps_the_text_and_names_no_folder(send):
    members = members_of(send("work/raid.toml"))
    text = members["raid.toml"].decode()
    assert text.startswith("# My first raid.\n")
    assert 'map = "maps/alley.toml"  # From my library.' in text
    everything = repr(members)
    assert not any(word in everything for word in ("author", "secret-folder", "private", "photos"))


def test_m12_the_same_files_give_the_same_bytes_wherever_they_lie(snapfire, send, tmp_path):
    first = send("work/raid.toml")
    again, third = tmp_path / "again.snapfire", tmp_path / "third.snapfire"
    snapfire("pack", first, "-o", again)
    snapfire("pack", write_scattered_raid(tmp_path), "-o", third)
    assert first.read_bytes() == again.read_bytes() == third.read_bytes()


def test_m12_the_recipients_files_are_neither_used_nor_replaced(send, tmp_path):
    pack = send("work/raid.toml")
    names = "scenarios/raid", "maps/alley", "armies/wolves", "doctrines/lurk"
    write_files(tmp_path / "library", {f"{name}.toml": "mine" for name in names})
    before = files_under(tmp_path)
    draft = Draft.open(opened(pack))
    draft.save(draft.default_path)
    assert draft.path == tmp_path / "library/scenarios/raid-2.toml"
    assert pictures_in(load_scenario(pack).state) == PICTURES
    assert pictures_in(load_scenario("raid-2").state) == PICTURES
    assert before.items() <= files_under(tmp_path).items()


def test_m12_edits_outlast_the_pack_and_opening_it_again(send, tmp_path):
    pack = send("work/raid.toml")
    draft = Draft.open(opened(pack))
    assert Draft.open(opened(pack)).path == draft.path
    draft.data = draft.data | {"name": "Better"}
    draft.save(draft.default_path)
    assert Draft.open(opened(pack)).title == "Raid"
    pack.unlink()
    shutil.rmtree(tmp_path / "library/packs")
    edited = load_scenario("raid").state
    assert (edited.mission.title, pictures_in(edited)) == ("Better", PICTURES)
    assert "# My first raid." in draft.path.read_text()


def test_m12_a_save_made_from_a_pack_keeps_its_pictures(send, tmp_path):
    saves.save(open_match(str(send("work/raid.toml")), 1, {}), tmp_path / "game.json")
    shutil.rmtree(tmp_path / "library")
    assert pictures_in(saves.load(tmp_path / "game.json").game.state) == PICTURES


def test_m12_a_save_is_packed_with_its_pictures(snapfire, home, send, tmp_path):
    saves.save(open_match(str(home / "work/raid.toml"), 1, {}), home / "game.json")
    pack = send("game.json")
    assert "author" not in repr(members_of(pack))
    assert pictures_in(open_match(str(pack), 1, {}).game.state) == PICTURES
    assert snapfire("sim", pack, "-n", 1, "--jobs", 1).status == 0


def test_m12_an_army_is_packed_fielded_printed_and_edited(snapfire, send, tmp_path):
    pack = send("private/wolves.toml")
    assert snapfire("roster", pack, "-o", tmp_path / "roster.html").err == ""
    write_files(tmp_path, {"plain.toml": PLAIN})
    ran = snapfire(
        "sim", tmp_path / "plain.toml", "--red-army", pack, "-n", 1, "--jobs", 1, "--json"
    )
    assert ran.json["armies"] == {"red": "wolves"}
    assert ArmyDraft.open(opened(pack)).path == tmp_path / "library/armies/wolves.toml"
    assert Path(load_army("wolves").units[0].profile.picture).read_bytes() == png("blue")


@pytest.mark.parametrize(
    ("name", "what"), [("maps/alley", "48 by 48 map"), ("doctrines/lurk", "a doctrine")]
)
def test_m12_a_map_or_a_doctrine_can_be_packed(name, what, snapfire, send):
    folder = send(f"library/{name}.toml").parent
    for _ in range(2):  # The second time, its library has the unpacked files too.
        (line,) = snapfire("check", folder).out.splitlines()
        assert what in line


def test_m12_a_file_that_is_no_picture_is_left_out(snapfire, tmp_path):
    army = ARMY.format(name="Ash").replace("face.png", (tmp_path / "diary.txt").as_posix())
    write_files(tmp_path, {"wolves.toml": army, "diary.txt": "Dear diary"})
    ran = snapfire("pack", tmp_path / "wolves.toml", "-o", pack := tmp_path / "a.snapfire")
    assert "diary.txt" in ran.err
    assert [*members_of(pack)] == ["wolves.toml"]
    assert tmp_path.name not in repr(members_of(pack))
    assert load_army(pack).models == 1


def test_m12_a_photo_does_not_tell_where_it_was_taken(snapfire, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    Image.new("RGB", (16, 8)).save(tmp_path / "face.jpg", exif=exif)
    write_files(tmp_path, {"wolves.toml": ARMY.format(name="Ash").replace(".png", ".jpg")})
    snapfire("pack", tmp_path / "wolves.toml", "-o", pack := tmp_path / "a.snapfire")
    photo = Image.open(BytesIO(members_of(pack)["pictures/face.jpg"]))
    assert (photo.size, dict(photo.getexif())) == ((8, 16), {})


def test_m12_a_broken_scenario_is_not_packed(snapfire, tmp_path):
    write_files(tmp_path, {"raid.toml": PLAIN.replace("scouts", "scoots")})
    ran = snapfire("pack", tmp_path / "raid.toml", "-o", tmp_path / "raid.snapfire")
    assert (ran.status, "line 3" in ran.err) == (2, True)
    assert not (tmp_path / "raid.snapfire").exists()


def test_m12_another_pack_is_replaced_only_by_force(snapfire, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"raid.toml": PLAIN})
    assert [snapfire("pack", "raid").status for _ in range(2)] == [0, 0]
    write_files(tmp_path, {"raid.toml": f"# New\n{PLAIN}"})
    assert "--force" in snapfire("pack", "raid").err
    assert snapfire("pack", "raid", "--force").status == 0
    assert members_of("raid.snapfire")["raid.toml"].startswith(b"# New")
