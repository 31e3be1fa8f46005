"""Doctrines with their scenarios, names that two files have, and the rules that `sight` uses."""

import shutil

import pytest

from game.formats.folders import BOARDS, DOCTRINES, SCENARIOS, own_folder
from tests.paths import TESTS

DEAD_GROUND = TESTS / "faults" / "dead-ground.toml"
SCENARIO = """
ruleset = "antares"
map.size = [24, 24]
places = [{{ name = "well", at = [12, 12] }}]
[red]
edge = "west"
units = [{{ name = "Ash", profile = "troopers" }}]
[blue]
edge = "east"
doctrine = "{doctrine}"
units = [{{ name = "Birch", profile = "troopers" }}]
"""
SIM = "sim", "crossroads-patrol", "-n1", "--jobs=1", "--no-baseline", "--set=rules.turns=1"
DOCTRINE = '[[rules]]\ndo = "advance to {place}"\n'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize(
    ("scenario", "doctrine", "named"),
    [
        ("raid.toml", "plan.toml", "plan"),
        ("raid.toml", "plans/plan.toml", "plans/plan.toml"),
        ("battles/raid.toml", "plans/plan.toml", "../plans/plan.toml"),
    ],
)
@pytest.mark.parametrize("start", ["", 'script = "expect turn = 0"'])
def test_a_doctrine_is_checked_against_the_scenario_that_names_it(
    snapfire, tmp_path, scenario, doctrine, named, start
):
    write(tmp_path / scenario, start + SCENARIO.format(doctrine=named))
    write(tmp_path / doctrine, DOCTRINE.format(place="well"))
    assert snapfire("check", tmp_path).status == 0
    write(tmp_path / doctrine, DOCTRINE.format(place="wel"))
    for result in snapfire("check", tmp_path, "--json").json:
        (problem,) = result["problems"]
        assert "did you mean 'well'?" in problem


def test_a_scenarios_own_fault_is_not_laid_on_its_doctrine(snapfire, tmp_path):
    write(tmp_path / "raid.toml", "colour = 1" + SCENARIO.format(doctrine="plan"))
    write(tmp_path / "plan.toml", DOCTRINE.format(place="well"))
    assert [each["ok"] for each in snapfire("check", tmp_path, "--json").json] == [True, False]


@pytest.mark.parametrize(
    ("folder", "source", "name", "use"),
    [
        (SCENARIOS, "kiln-town", "Kiln-Town", ["check", "kiln-town"]),
        (BOARDS, "kiln-town", "kiln-town", ["sight", "kiln-town", "--watcher=1,1", "--path=2,2"]),
        (BOARDS, "kiln-town", "crossroads-patrol", ["check", "crossroads-patrol"]),
        (DOCTRINES, "rusher", "rusher", ["check", "rusher"]),
        (DOCTRINES, "rusher", "random", [*SIM, "--red", "random"]),
    ],
)
def test_a_library_file_with_a_bundled_name_is_said(snapfire, folder, source, name, use):
    own_folder(folder).mkdir(parents=True)
    own = shutil.copy(folder / f"{source}.toml", own_folder(folder) / f"{name}.toml")
    runs = [snapfire("check", own), snapfire("check", own.parent), snapfire("list"), snapfire(*use)]
    assert [each.status for each in runs] == [2, 2, 0, 0]
    assert [each.err.count(f"{own}: its name is taken") for each in runs] == [1] * 4


def test_sight_uses_a_scenarios_rules_and_takes_settings(snapfire, tmp_path):
    def sees(name, *words):
        points = "--watcher", "5,12", "--path", "38.6,12"
        return bool(snapfire("sight", name, *points, "--json", *words).json["seen"])

    text = DEAD_GROUND.read_text()
    write(bare := tmp_path / "bare.toml", text.partition("[map]")[2].partition("[red]")[0])
    write(old := tmp_path / "old.toml", f"{text}\n[rules]\ndead_ground = 0")
    assert [sees(each) for each in (bare, DEAD_GROUND, old)] == [False, False, True]
    assert sees(bare, "--set", "rules.dead_ground=0")
    assert sees(DEAD_GROUND, "--set", "rules.dead_ground=0")
    assert not sees(old, "--set", "rules.dead_ground=2")
