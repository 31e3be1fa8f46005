"""list, sight, odds and check."""

import json

import pytest

from game import __version__
from game.formats.folders import BOARDS, SCENARIOS
from game.formats.library import bundled
from game.match import saves
from tests.paths import TESTS
from tests.samples import MAP, hotseat, paused_move, write_samples

CASES = TESTS / "cases"
SIGHT = json.loads((CASES / "sight.json").read_text())
ODDS = json.loads((CASES / "odds.json").read_text())


def test_version(snapfire):
    assert snapfire("--version")[:2] == (0, f"snapfire {__version__}\n")


def test_list_gives_every_bundled_scenario(snapfire):
    rows = snapfire("list", "--json").json
    assert {row["name"] for row in rows} == set(bundled(SCENARIOS))
    assert all(set(row) == {"name", "ruleset", "kind", "models"} for row in rows)
    small, road, street, town, bridge, large = (
        row["models"] for row in rows if (row["ruleset"], row["kind"]) == ("antares", "battle")
    )
    assert 16 <= small <= 24 < street <= town <= bridge < 90 <= large <= 120
    assert small <= road <= street
    assert "The Salt Flats" in snapfire("list").out


@pytest.mark.parametrize("case", SIGHT["cases"], ids=lambda case: case["name"])
def test_sight_cases(snapfire, case, tmp_path):
    lines = ["format = 1", f"size = {SIGHT['size']}"]
    for piece in case["terrain"]:
        lines += ["[[terrain]]", *(f"{key} = {json.dumps(value)}" for key, value in piece.items())]
    board, _ = write_samples(tmp_path, "\n".join(lines))
    watcher, *path = (f"{x},{y}" for x, y in (case["watcher"], *case["path"]))
    flags = ["--watcher", watcher, "--path", " ".join(path), "--json"]
    flags += ["--set", "rules.dead_ground=0"]  # The cases are of plain lines of sight.
    bases = ["--watcher-base", case["watcher_base"], "--mover-base", case["mover_base"]]
    seen = snapfire("sight", board, *flags, *bases).json["seen"]
    assert seen == [pytest.approx(stretch, abs=case["tolerance"]) for stretch in case["seen"]]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["24,14"], {"length": 0, "seen": [[0, 0]]}),
        (["15,30"], {"length": 0, "seen": []}),
        (["24,14", "--range", 3], {"length": 0, "seen": [[0, 0]], "in_range": [[0, 0]]}),
        (["24,14", "--range", 2.9], {"length": 0, "seen": [[0, 0]], "in_range": []}),
        (["14,14 34, 14", "--range", 4], {"length": 20, "seen": [[0, 20]], "in_range": [[7, 13]]}),
    ],
)
def test_sight_of_one_point_and_within_a_range(snapfire, flags, expected, tmp_path):
    board, _ = write_samples(tmp_path)
    assert (
        snapfire("sight", board, "--watcher", "24,10", "--json", "--path", *flags).json == expected
    )


def test_sight_in_words_on_a_bundled_map(snapfire):
    ran = snapfire("sight", "crossroads", "--watcher", "22,2", "--path", "22,5 22,9")
    assert ran.out == 'The path is 4.00" long.\nSeen: from 0.00" to 4.00"\n'


@pytest.mark.parametrize("row", ODDS["antares reaction"])
def test_odds_cases(snapfire, row):
    flags = ["--stat", row["stat"], f"--pins={row['pins']}", "--json"]
    assert snapfire("odds", "antares", "reaction", *flags).json["pass"] == row["pass"]


def test_odds_in_words_and_the_list_of_rolls(snapfire):
    assert "1/2  50.0%" in snapfire("odds", "antares", "order", "--stat", 7, "--pins", 2).out
    assert "reaction --stat N --pins N" in snapfire("odds", "antares").out


def test_check_passes_each_kind_of_file_and_every_bundled_map(snapfire, tmp_path):
    saves.save(hotseat(paused_move()), tmp_path / "game.json")
    files = [*write_samples(tmp_path), tmp_path / "game.json", *bundled(BOARDS).values()]
    ran = snapfire("check", *files)
    assert (ran.status, ran.err, ran.out.count(": ok, ")) == (0, "", len(files))


def test_check_goes_on_after_a_broken_file_and_names_all_that_is_wrong(snapfire, tmp_path):
    board, _ = write_samples(tmp_path, MAP.replace("wall", "wal").replace("height", "hight"))
    ran = snapfire("check", board, "kiln-town", "--json")
    assert ran.status == 2
    assert [(row["ok"], len(row["problems"])) for row in ran.json] == [(False, 2), (True, 0)]
    assert "alley.toml, line 12" in ran.err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sight crosroads --watcher 1,1 --path 2,2", "did you mean 'crossroads'"),
        ("sight crossroads --watcher 1 --path 2,2", "'1' is not a point"),
        ("sight crossroads --watcher 1,1 --path 2,200", "is off the"),
        ("sight crossroads --watcher 1,1 --path nan,2", "is off the"),
        ("sight crossroads --watcher 1,1 --path 2,2 --range -1", "--range -1"),
        ("sight crossroads --path 2,2", "--watcher"),
        ("odds antaris reaction", "did you mean 'antares'"),
        ("odds antares react", "did you mean 'reaction'"),
        ("odds antares reaction --stat 7", "needs --stat N --pins N"),
        (
            "odds antares reaction --stat 7 --pins -1",
            "--pins -1: give a whole number from 0 to 999",
        ),
        ("check nowhere.toml", "nowhere.toml: this file does not exist"),
        ("sim kiln-twon", "did you mean 'kiln-town'"),
        ("sim crossroads", "is a map, not a scenario"),
        ("sim kiln-town --red vetran", "did you mean 'veteran'"),
        ("sim kiln-town -n 0", "-n"),
        ("sim kiln-town --set rules.turn=2", "did you mean 'rules.turns'"),
    ],
)
def test_bad_input_has_status_2_and_a_message_on_standard_error(snapfire, command, message):
    ran = snapfire(*command.split())
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_cz17_the_odds_of_a_shot_take_pierce_if_it_is_given(snapfire):
    shot = "odds code-zero shot --json --skill 5 --armour 8 --cover 0 --fatigue 0"
    assert snapfire(*shot.split()).json["wound"] == "1/10"
    assert snapfire(*shot.split(), "--pierce", "3").json["wound"] == "1/4"


def test_g5_sight_names_what_is_seen_over(snapfire):
    flags = "sight", "salt-flats", "--watcher", "13,10", "--path", "59,38 60,38"
    house = {"name": "", "kind": "building", "height": 1}
    assert snapfire(*flags, "--json").json["seen_over"] == [house]
    assert snapfire(*flags).out.endswith("Seen over: the building (height 1), from level 2\n")
