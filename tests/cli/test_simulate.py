import csv
from collections import defaultdict
from html.parser import HTMLParser

import pytest

from game import api
from game.cli import batches
from game.engine.events import Interrupted, Reacted
from game.formats.writing import WriteError
from game.match import saves
from game.match.loading import open_scenario
from tests.lab.helpers import InProcessWorkers, write_bots, write_duel
from tests.paths import TESTS

SHORT = ("sim", "crossroads-patrol", "--set", "rules.turns=2", "--json")


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """tests/lab/execution/test_workers.py has the real ones."""
    monkeypatch.setattr(batches, "LocalWorkers", InProcessWorkers)


@pytest.fixture
def duel(tmp_path):
    return write_duel(tmp_path)


def words_of(ran):
    return " ".join(ran.out.split())


def test_keep_writes_each_game_and_the_counts_are_those_of_the_saves(snapfire, tmp_path):
    found = snapfire(*SHORT, "-n", 3, "--seed", 7, "--keep", tmp_path / "kept").json
    games = [
        saves.load(tmp_path / f"kept/crossroads-patrol-{seed}.json").game for seed in (7, 8, 9)
    ]
    events = [event for game in games for event in game.events()]
    assert found["wins"]["red"] == sum(game.state.result.winner == "red" for game in games)
    assert found["decisions"] == sum(entry.is_decision for game in games for entry in game.history)
    assert found["paused_moves"] == sum(isinstance(event, Interrupted) for event in events)
    assert sum(found["reactions"].values()) == sum(isinstance(each, Reacted) for each in events) > 0


def test_set_reaches_the_games(snapfire, tmp_path):
    sets = ["rules.no_reactions=both", "profiles.scouts.accuracy=9", "units.ember-rifles.models=1"]
    flags = [word for each in sets for word in ("--set", each)]
    found = snapfire(*SHORT, "-n", 1, "--keep", tmp_path, *flags).json
    start = saves.load(tmp_path / "crossroads-patrol-1.json").game.start
    assert set(found["reactions"].values()) == {0}
    assert (start.unit("cinder-scouts").profile.accuracy, start.unit("ember-rifles").strength) == (
        9,
        1,
    )


def test_a_save_is_played_on_from_where_it_stands(snapfire):
    save = TESTS / "match" / "saves" / "format-1" / "paused-move.json"
    found = snapfire("sim", save, "-n", 2, "--json").json
    assert found["games_with"]["ambush"] == 2
    assert "a save keeps its units" in snapfire("sim", save, "--set", "units.a.models=1").err


def test_a_game_that_crashes_is_counted_with_a_seed_that_repeats_it(snapfire, duel):
    words = "sim", duel, "--red", f"{write_bots(duel.parent)}:Clumsy", "--json"
    ran = snapfire(*words, "-n", 6)
    found, failure = ran.json, ran.json["errors"][-1]
    assert (ran.status, found["games"]) == (1, 6)
    assert 0 < sum(found["wins"].values()) + found["draws"] == 6 - len(found["errors"])
    assert "RuntimeError: tripped" in failure["error"]
    assert snapfire(*words, "-n", 1, "--seed", failure["seed"]).json["errors"] == [failure]


def test_a_scenario_made_lopsided_is_reported_as_such(snapfire, tmp_path):
    ran = snapfire("sim", write_duel(tmp_path, red=1, blue=8), "-n", 14)
    assert ran.out.startswith("duel (Antares)\n14 games from seed 1, veteran on both sides\n")
    assert "\nLopsided in Blue's favour\n" in ran.out
    assert "Run to cover" in ran.out


def test_a_sweep_tells_a_change_that_matters_from_one_that_does_not(snapfire, tmp_path):
    duel = write_duel(tmp_path, red=1, blue=3)
    found = snapfire("sim", duel, "-n", 20, "--sweep", "units.west.models=1,1,9", "--json").json
    first, same, more = found["variants"]
    assert [each["set"]["units.west.models"] for each in found["variants"]] == [1, 1, 9]
    assert (same["wins"], same["comparison"]["difference"]) == (first["wins"], 0)
    assert (same["comparison"]["significant"], more["comparison"]["significant"]) == (False, True)
    assert (more["balance"]["favours"], more["units"]["west"]["models"]) == ("red", 9)


def test_set_is_compared_with_the_unchanged_scenario(snapfire, duel, tmp_path):
    words = "sim", duel, "-n", 2, "--set", "rules.turns=1"
    ran = snapfire(*words, "--keep", tmp_path / "kept")
    assert "rules.turns=1: no difference larger than chance" in ran.out
    assert ran.out.index("Variants") < ran.out.index("With rules.turns=1") < ran.out.index("Units")
    for folder, turns in (("kept", 1), ("kept/unchanged", 2)):
        assert saves.load(tmp_path / folder / "duel-2.json").game.state.rules.turns == turns
    found = snapfire(*words, "--json", "--baseline").json
    assert (found["comparison"]["pairs"], found["baseline"]["set"]) == (2, {})
    assert "baseline" not in snapfire(*words, "--json").json


def test_against_compares_two_files(snapfire, duel, tmp_path):
    other = write_duel(tmp_path, blue=4, file="other")
    first, second = snapfire("sim", duel, "--against", other, "-n", 2, "--json").json["variants"]
    assert (first["scenario"], second["scenario"]) == ("duel", "other")
    assert second["comparison"]["pairs"] == 2


def test_one_scenario_is_compared_under_the_three_ground_games(snapfire):
    words = "--ruleset", "all", "--red", "random", "--blue", "random", "--set", "rules.turns=1"
    found = snapfire("sim", "crossroads-patrol", *words, "-n", 1, "--json").json["variants"]
    assert [each["ruleset"] for each in found] == ["antares", "code-zero", "warstrike"]
    assert [each["errors"] for each in found] == [[], [], []]


def test_under_another_game_a_scenario_keeps_its_ground_and_what_is_fought_for():
    def ground(scenario):
        mission = scenario.state.mission
        zones = mission.forces.red.zone, mission.forces.blue.zone
        return scenario.state.board, mission.objectives, mission.first, zones

    own, other = (open_scenario("abbey-ford", {}, game) for game in (None, "code-zero"))
    assert (other.ruleset.name, ground(other)) == ("code-zero", ground(own))


def test_balance_finds_that_like_squads_are_the_evenest(snapfire, duel):
    words = "balance", duel, "--vary", "units.west.models=1..5:2", "-n", 8
    found = snapfire(*words, "--json").json
    assert (found["key"], found["value"], found["complete"]) == ("units.west.models", 3, True)
    assert found["check"]["set"] == {"units.west.models": 3}
    assert "fresh seeds" in words_of(snapfire(*words[:-1], 2))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            "sim --set rules.turn=3",
            "--set rules.turn: there is no such setting; did you mean 'rules.turns'?",
        ),
        ("sim --sweep units.wets.models=1,2", "did you mean 'units.west.models'?"),
        ("sim --sweep rules.turns=2,0", "--sweep"),
        ("sim --sweep rules.turns=2,--set", "must be a whole number, not '--set'"),
        ("sim --sweep rules.turns=2..x", "--sweep rules.turns=2..x: write KEY=LOW..HIGH"),
        ("sim --sweep rules.turns=1..101", "that makes 101 variants"),
        ("sim --sweep rules.turns", "write KEY=A,B,C"),
        ("sim --against kiln-twn", "did you mean 'kiln-town'?"),
        ("sim --against relay-raid --set units.west.models=2", "relay-raid: --set units.west"),
        ("sim --ruleset delta-vector", "not a ground game"),
        ("sim --blue vetran", "did you mean 'veteran'?"),
        ("sim --timeout 0", "--timeout"),
        ("sim --cluster=", "--cluster: give the address"),
        ("balance --vary rules.turn=1..3", "--vary rules.turn: there is no such setting"),
        ("balance --vary rules.turns=1..3:0.5", "--vary"),
    ],
)
def test_bad_input_is_refused_before_any_game(snapfire, duel, words, message):
    command, *flags = words.split()
    ran = snapfire(command, duel, *flags)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_sweep_takes_a_range(snapfire, duel):
    found = snapfire("sim", duel, "-n", 1, "--sweep", "units.west.models=1..3:2", "--json").json
    assert [each["units"]["west"]["models"] for each in found["variants"]] == [1, 3]


@pytest.mark.parametrize("flag", ["--keep", "--report"])
def test_a_folder_that_cannot_be_written_is_refused_before_any_game(snapfire, duel, flag):
    ran = snapfire("sim", duel, "-n", 10**6, flag, duel)
    assert (ran.status, ran.out) == (2, "")
    assert "could not be written" in ran.err


def test_a_disk_that_fills_stops_the_batch_and_the_results_are_given(snapfire, duel, monkeypatch):
    def fail(path, data):
        raise WriteError("the disk is full")

    monkeypatch.setattr("game.formats.overwriting.ensure", fail)
    ran = snapfire("sim", duel, "--keep", duel.parent, "--json")
    assert (ran.status, ran.json["games"], ran.json["complete"]) == (2, 1, False)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = defaultdict(list), ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags[tag].append(dict(attributes))

    def handle_data(self, data):
        self.text += data


def test_a_report_needs_no_other_file_and_names_stay_text(snapfire, tmp_path):
    names = "<script>alert(1)</script> [/bold]", "$x_$ {{ 7*7 }} 猫"
    duel = write_duel(tmp_path, names=names, file="=1+1;@A1", name="<script>title</script>")
    folder = tmp_path / "new" / "report"
    ran = snapfire("sim", duel, "-n", 3, "--sweep", "rules.turns=1,2", "--report", folder, "--json")
    page = Page(folder / "report.html")
    assert "script" not in page.tags
    assert all(name in page.text for name in (*names, "Where models die", "Blue's deployment zone"))
    assert (len(page.tags["img"]), len(page.tags["image"])) == (2 * 3, 2 * 6)
    tags = [each for found in page.tags.values() for each in found]
    addresses = [each[key] for each in tags for key in ("src", "href") if key in each]
    assert all(each.startswith(("data:", "#")) for each in addresses)

    with (folder / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["scenario"] for row in rows} == {"'=1+1;'@A1"}
    for variant in ran.json["variants"]:
        own = [row for row in rows if row["variant"] == variant["label"]]
        assert [row["seed"] for row in own] == ["1", "2", "3"]
        assert sum(row["winner"] == "red" for row in own) == variant["wins"]["red"]
        assert sum(int(row["decisions"]) for row in own) == variant["decisions"]
    assert names[0] in snapfire("sim", duel, "-n", 1).out


@pytest.mark.parametrize(
    ("flags", "keys"),
    [
        ((), {}),
        (("--blue", "random"), {"blue": "random"}),
        (("--red", "random", "--swap-sides"), {"red": "random", "swap_sides": True}),
        (("--set", "rules.turns=1"), {"settings": {"rules.turns": 1}}),
        (
            ("--ruleset", "antares,warstrike", "--set", "rules.turns=1"),
            {"ruleset": "antares,warstrike", "settings": {"rules.turns": 1}},
        ),
    ],
)
def test_the_api_gives_what_sim_prints(snapfire, flags, keys):
    printed = snapfire("sim", "cross-the-street", "-n", 2, "--jobs", 1, "--json", *flags).json
    assert api.simulate("cross-the-street", games=2, jobs=1, **keys) == printed


@pytest.mark.parametrize(
    "words",
    [
        "sim --set profiles.scouts.accuracy=9",
        "sim --sweep profiles.scouts.accuracy=8,9",
        "balance --vary profiles.scouts.accuracy=8..9",
    ],
)
def test_a_setting_that_touches_no_unit_is_said_once(snapfire, duel, words):
    command, *flags = words.split()
    ran = snapfire(command, duel, "-n", 1, *flags)
    assert (ran.status, ran.err.count("profiles.scouts.accuracy touches no unit")) == (0, 1)
