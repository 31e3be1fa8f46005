"""M12: a stranger's pack, and one that has been zipped by hand."""

import json
import stat
import struct
from zipfile import ZIP_BZIP2, ZipInfo

import pytest

from game.engine.errors import InvalidInputError
from game.formats import limits
from game.formats.folders import ARMIES
from game.formats.library import opened
from game.formats.paths import path_from
from game.match import saves
from game.match.loading import open_match
from game.scenarios.armies import load_army
from game.scenarios.loading import load_scenario
from tests.packs import ARMY, LURK, PLAIN, files_under, png, write_files, zip_of
from tests.samples import MAP, hotseat, paused_move

ON_ALLEY = PLAIN.replace("crossroads", "maps/alley.toml")
SOUND = {"raid.toml": ON_ALLEY, "maps/alley.toml": MAP}


def with_header(members, offset, value):
    """With one field of its last entry in the zip's directory changed."""
    data = bytearray(zip_of(members))
    at = data.rindex(b"PK\x01\x02") + offset
    data[at : at + len(value)] = value
    return bytes(data)


def link():
    entry = ZipInfo("link")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def naming(path):
    return zip_of({"raid.toml": PLAIN.replace('"crossroads"', f"'{path}'")})


def save_naming(picture):
    data = json.loads(saves.dumps(hotseat(paused_move())))
    data["state"]["units"][0]["profile"]["picture"] = picture
    return zip_of({"game.json": json.dumps(data)})


def claiming(size):
    return with_header(SOUND | {"a.png": bytes(1000)}, 24, struct.pack("<I", size))


OUTSIDE = "names a path outside itself"
REFUSED = {
    "empty": (lambda: b"", "is empty"),
    "text": (lambda: PLAIN.encode(), "is not a pack"),
    "cut in half": (lambda: zip_of(SOUND)[:300], "is cut off"),
    "cut by a byte": (lambda: zip_of(SOUND)[:-1], "is cut off"),
    "bad checksum": (lambda: with_header(SOUND, 16, b"oops"), "alley.toml: is damaged"),
    "encrypted": (lambda: with_header(SOUND, 8, b"\1"), "is encrypted"),
    "bzip2": (lambda: zip_of(SOUND, ZIP_BZIP2), "unusual method"),
    "link": (lambda: zip_of(SOUND | {link(): "maps"}), "is a link"),
    "twice": (lambda: zip_of([*SOUND.items(), ("raid.toml", PLAIN)]), "two files of one name"),
    "case": (lambda: zip_of(SOUND | {"RAID.toml": PLAIN}), "two files of one name"),
    "accents": (lambda: zip_of(SOUND | {"é": "", "e\u0301": ""}), "two files of one name"),
    "file as folder": (lambda: zip_of(SOUND | {"Maps": ""}), "a file and a folder"),
    "parent": (lambda: zip_of(SOUND | {"a/../../x": ""}), OUTSIDE),
    "backslashes": (lambda: zip_of(SOUND | {"..\\x": ""}), OUTSIDE),
    "root": (lambda: zip_of(SOUND | {"/x": ""}), OUTSIDE),
    "drive": (lambda: zip_of(SOUND | {"C:x": ""}), OUTSIDE),
    "device": (lambda: zip_of({"con.toml": PLAIN}), "Windows does not allow"),
    "long name": (lambda: zip_of({f"{'a' * 300}.toml": PLAIN}), "too long a name"),
    "large file": (lambda: claiming(limits.LARGEST_FILE + 1), "a.png: is too large once unpacked"),
    "lying header": (lambda: claiming(10), "larger once unpacked than its header says"),
    "large TOML": (lambda: zip_of({"a.toml": "#" * (limits.LARGEST_TOML + 1)}), "limit is 4 MB"),
    "much TOML": (lambda: zip_of({f"{n}.toml": "#" * 3 * limits.MB for n in "abc"}), "8 MB of"),
    "many values": (lambda: zip_of({"a.json": "[]," * 4_000_001}), "limit of 4000000 values"),
    "many files": (lambda: zip_of({str(n): "" for n in range(2001)}), "limit of 2000 files"),
    "no scenario": (lambda: zip_of({"notes.txt": "Hello"}), "holds no scenario"),
    "two scenarios": (lambda: zip_of({"a.toml": PLAIN, "b.toml": PLAIN}), "both a.toml and b.toml"),
    "map above": (lambda: naming("../alley.toml"), "raid.toml, line 2, map: .* outside the pack"),
    "map at root": (lambda: naming("/alley.toml"), "outside the pack"),
    "map on a share": (lambda: naming(r"\\host\share\alley.toml"), "outside the pack"),
    "the user's map": (lambda: naming("alley"), "'alley' is not in the pack"),
    "picture": (lambda: zip_of({"a.toml": ARMY.format(name="A").replace("face", "../f")}), "outs"),
    "save's picture": (lambda: save_naming("/face.png"), "game.json, state.*outside the pack"),
    "bad TOML": (lambda: zip_of(SOUND | {"maps/alley.toml": "\nsize ="}), "alley.toml, line 2"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_m12_a_bad_pack_is_refused_with_its_cause_and_nothing_is_written(data, cause, tmp_path):
    write_files(tmp_path, {"bad.snapfire": data(), "library/maps/alley.toml": MAP})
    before = files_under(tmp_path)
    with pytest.raises(InvalidInputError, match=rf"bad\.snapfire.*{cause}"):
        load_scenario(tmp_path / "bad.snapfire")
    assert files_under(tmp_path) == before


def test_m12_files_that_are_too_large_only_together_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_PACK", limits.MB)
    write_files(tmp_path, {"a.snapfire": zip_of(SOUND | {n: bytes(600_000) for n in "ab"})})
    with pytest.raises(InvalidInputError, match="too large once unpacked; the limit is 1 MB"):
        opened(tmp_path / "a.snapfire")


BY_HAND = {
    "top folder": {f"Raid/{name}": text for name, text in SOUND.items()} | {"Raid/": ""},
    "mac": SOUND | {"__MACOSX/._raid.toml": b"\0\5", "._raid.toml": b"\0\5", ".DS_Store": b"\0"},
    "backslashes": {f"Raid\\{name}".replace("/", "\\"): text for name, text in SOUND.items()},
    "dots": {f"./{name}": text for name, text in SOUND.items()},
    "other case": {"raid.toml": ON_ALLEY, "Maps/Alley.TOML": MAP},
    "flat": {"a.toml": PLAIN.replace("crossroads", "alley"), "alley.toml": MAP, "b.toml": LURK},
    "as a library": {
        "scenarios/a.toml": ON_ALLEY.replace("maps", "../maps"),
        "maps/alley.toml": MAP,
    },
    "named after it": SOUND | {"other.toml": PLAIN},
}


@pytest.mark.parametrize("members", BY_HAND.values(), ids=BY_HAND)
def test_m12_a_pack_may_be_zipped_by_hand(members, tmp_path):
    write_files(tmp_path, {"raid.zip": zip_of(members)})
    assert load_scenario(tmp_path / "raid.zip").state.board.name == "Alley"


def test_m12_a_name_in_utf_8_need_not_say_so(tmp_path):
    write_files(tmp_path, {"a.zip": with_header({"été.toml": PLAIN}, 9, b"\0")})
    data = bytearray((tmp_path / "a.zip").read_bytes())
    data[7] = 0  # The same flag, in the entry's own header.
    (tmp_path / "a.zip").write_bytes(data)
    assert load_scenario(tmp_path / "a.zip").name == "été"


def test_m12_only_what_is_needed_is_unpacked_and_only_in_the_library(tmp_path):
    write_files(tmp_path, {"raid.snapfire": zip_of(SOUND | {"bot.py": "", "run.exe": ""})})
    root = opened(tmp_path / "raid.snapfire").parent
    assert root.is_relative_to(tmp_path / "library")
    files = {path for path, data in files_under(tmp_path).items() if data is not False}
    assert files == {tmp_path / "raid.snapfire", *(root / name for name in SOUND)}


def test_m12_a_fault_names_the_pack_the_file_and_the_line(tmp_path):
    members = SOUND | {"maps/alley.toml": MAP.replace('"wall"', '"wal"')}
    write_files(tmp_path, {"raid.snapfire": zip_of(members)})
    with pytest.raises(InvalidInputError, match=r"^raid\.snapfire.maps.alley\.toml, line 12"):
        load_scenario(tmp_path / "raid.snapfire")


def test_m12_a_pack_may_name_bundled_files(tmp_path):
    army = load_army(min(each for each in ARMIES.iterdir() if '"antares"' in each.read_text()))
    text = PLAIN.replace('"west",', f'"west", army = "{army.name}", doctrine = "rusher",')
    write_files(tmp_path, {"raid.snapfire": zip_of({"raid.toml": text})})
    assert load_scenario(tmp_path / "raid.snapfire").models == army.models + 2


@pytest.mark.parametrize("key", ["army", "doctrine"])
def test_m12_a_name_that_finds_the_wrong_kind_does_not_go_on_to_the_library(key, tmp_path):
    text = PLAIN.replace('"west",', f'"west", {key} = "raid",')
    own = {"library/armies/raid.toml": ARMY.format(name="A"), "library/doctrines/raid.toml": LURK}
    write_files(tmp_path, own | {"raid.snapfire": zip_of({"raid.toml": text})})
    with pytest.raises(InvalidInputError, match=f"not an? {key}"):
        load_scenario(tmp_path / "raid.snapfire")


def test_m12_a_packed_save_does_not_take_the_users_picture(tmp_path):
    files = {"game.snapfire": save_naming("face.png"), "library/armies/face.png": png("red")}
    write_files(tmp_path, files)
    assert "face.png, is missing" in open_match(str(tmp_path / "game.snapfire"), 1, {}).notice


def test_m12_no_reader_can_follow_a_path_out_of_an_unpacked_pack(tmp_path):
    write_files(tmp_path, {"raid.snapfire": zip_of(SOUND)})
    root = opened(tmp_path / "raid.snapfire").parent
    assert path_from(root / "maps", "../raid.toml").is_file()
    for name in ("../raid.toml", str(tmp_path / "raid.snapfire")):
        with pytest.raises(InvalidInputError, match="outside the pack"):
            path_from(root, name)


def test_m12_an_unpacked_file_that_was_changed_is_neither_used_nor_replaced(tmp_path):
    write_files(tmp_path, {"raid.snapfire": zip_of(SOUND)})
    first = opened(tmp_path / "raid.snapfire")
    assert opened(tmp_path / "raid.snapfire") == first
    first.write_text("# Mine")
    assert opened(tmp_path / "raid.snapfire").read_text() == ON_ALLEY
    assert first.read_text() == "# Mine"
