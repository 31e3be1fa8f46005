"""Armies on the command line and in the API."""

import csv

import pytest

from game import api
from game.formats import library
from game.formats.folders import ARMIES
from tests.paths import PLATOON
from tests.scenarios.army_files import column_file, fleet, written

QUICK = "-n", 2, "--red", "random", "--blue", "random", "--set", "rules.turns=2"


def test_a12_sim_fields_armies_and_names_them_in_its_text_json_and_report(snapfire, tmp_path):
    fleet()
    words = "sim", "picket-duel", "--red-army", "corsairs", *QUICK, "--no-baseline", "--jobs", 1
    assert "with Corsairs as Red" in snapfire(*words).out
    found = snapfire(*words, "--json", "--report", tmp_path).json
    assert (found["armies"], found["errors"]) == ({"red": "Corsairs"}, [])
    assert "kestrel" in found["units"]
    assert "with Corsairs as Red" in (tmp_path / "report.html").read_text("utf-8")
    rows = csv.DictReader((tmp_path / "games.csv").read_text("utf-8-sig").splitlines())
    assert sum(int(row["tactics.ability"]) for row in rows) == found["tactics"]["ability"]["times"]


def test_a12_balance_varies_a_number_of_an_army(snapfire):
    fleet()
    vary = "--vary", "units.shrike.wounds=1..2", "--jobs", 2
    found = snapfire("balance", "picket-duel", "--blue-army", "corsairs", *vary, *QUICK, "--json")
    assert [each["armies"] for each in found.json["variants"]] == [{"blue": "Corsairs"}] * 2


def test_a12_play_opens_the_battle_with_the_army(snapfire, monkeypatch):
    column_file("cost = 220", "cost = 220\npicture = 'gone.png'")
    monkeypatch.setattr("game.ui.launch.open_window", (opened := []).append)
    ran = snapfire("play", "crossroads-patrol", "--blue-army", "column")
    assert opened[0].game.state.unit("anvil").side == "blue"
    assert ran.err.count("gone.png: this picture does not exist") == 1


def test_a12_so_does_the_api_but_a_game_that_has_begun_keeps_its_units(tmp_path):
    game = api.load("crossroads-patrol", red_army=column_file())
    assert "Anvil" in [unit.name for unit in game.view.units]
    game.save(save := tmp_path / "game.json")
    with pytest.raises(api.InvalidInputError, match="a save keeps its units"):
        api.load(save, red_army="column")
    with pytest.raises(api.InvalidInputError, match="a game keeps its units"):
        api.simulate(game, blue_army="column")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("sim", "column"), "is an army, not a scenario"),
        (("sim", PLATOON, "--red-army", "colum"), "did you mean 'column'"),
        (("sim", PLATOON, "--red-army", PLATOON), "is a scenario, not an army"),
        (("sim", "picket-duel", "--red-army", "column"), "line 1, ruleset: this army is for Ant"),
        (("check", "column", "--scenario", "picket-duel"), "this army is for Antares"),
        (("roster", "column", "-o", "roster.pdf"), "end its name with .html"),
    ],
)
def test_the_wrong_file_is_refused_with_its_cause(snapfire, words, message):
    column_file()
    ran = snapfire(*words)
    assert (ran.status, message in ran.err) == (2, True)


def test_check_describes_an_army_and_says_that_a_picture_is_missing(snapfire):
    ran = snapfire("check", column_file("cost = 220", "cost = 220\npicture = 'gone.png'").parent)
    assert ran.status == 0
    assert "ok, with 1 warning: an army for Antares of 4 units, 15 models and 577 points" in ran.out
    assert "gone.png: this picture does not exist" in ran.out


def test_list_gives_the_armies_and_names_a_broken_one(snapfire):
    column_file()
    column_file('"tank" }', '"tnak" }', name="broken")
    ran = snapfire("list", "--armies", "--json")
    ours = {"name": "column", "ruleset": "antares", "title": "Ninth Column", "models": 15}
    assert ours | {"points": 577} in ran.json
    assert "broken.toml, line 8" in ran.err


def test_an_army_with_a_bundled_ones_name_is_refused_by_check(snapfire, tmp_path, monkeypatch):
    own = column_file()
    theirs = written(tmp_path / "bundled" / "column.toml", own.read_text("utf-8")).parent
    folders = library.bundled_folders
    monkeypatch.setattr(
        library, "bundled_folders", lambda f: [theirs] if f == ARMIES else folders(f)
    )
    ran = snapfire("check", own)
    assert (ran.status, "its name is taken by a bundled army" in ran.err) == (2, True)


def test_roster_writes_a_page_and_replaces_only_its_own(snapfire, tmp_path):
    column_file()
    page, notes = tmp_path / "roster.html", written(tmp_path / "notes.html", "mine")
    assert snapfire("roster", "column", "-o", page).status == 0
    assert snapfire("roster", "column", "-o", page, "--cm").status == 0
    assert "102 mm base" in page.read_text("utf-8")
    assert (snapfire("roster", "column", "-o", notes).status, notes.read_text()) == (2, "mine")


def test_check_finds_an_army_by_its_own_name(snapfire):
    column_file()
    assert "an army for Antares" in snapfire("check", "Ninth Column").out
