"""Army files: finding and reading them, and what is said of a faulty one (A12)."""

import re
import tomllib

import pytest

from game.engine.sides import Side
from game.formats import limits
from game.formats.folders import ARMIES, own_folder
from game.formats.library import bundled
from game.games import ruleset_named
from game.scenarios.armies import army_catalogue, army_from_data, load_army
from game.scenarios.boards import load_board
from game.scenarios.loading import load_scenario
from tests.paths import COLUMN, PLATOON, TOP
from tests.scenarios.army_files import column, column_file, fleet, refusal, written

BATTLE = """\
ruleset = "antares"
map = { size = [48, 36] }

[profiles.tank]
like = "militia"

[red]
edge = "west"
army = "column"
units = [{ name = "Anvil", profile = "tank", at = [20, 20] }]

[blue]
edge = "east"
name = "Home Guard"
army = "column"
goals = [{ aim = "destroy", unit = "Red Mortar" }]
"""


def test_a12_an_army_is_read_as_written():
    army = load_army(COLUMN)
    assert (army.name, army.colour, army.ruleset.name) == ("Ninth Column", "#556b2f", "antares")
    assert (army.points, army.models, army.notes) == (577, 15, [])
    assert [unit.profile.name for unit in army.units[:3]] == ["Sergeant", "Mortar", "Light tank"]


def test_it_is_the_same_from_plain_data_which_is_left_alone():
    data = tomllib.loads(COLUMN.read_text("utf-8")) | {"format": 1}
    assert army_from_data(data, COLUMN).units == load_army(COLUMN).units
    assert data == tomllib.loads(COLUMN.read_text("utf-8")) | {"format": 1}


@pytest.mark.parametrize("name", ["ninth-column", "Ninth Column", "NINTH-COLUMN"])
def test_an_army_in_the_library_is_found_by_its_name(name):
    path = column_file(name="ninth-column")
    assert load_army(name).path == path


def test_it_is_also_found_by_its_own_name_unless_another_has_that_too():
    path = column_file(name="first")
    assert load_army("ninth column").path == path
    column_file(name="second")
    assert refusal(load_army, "Ninth Column")[0].endswith("give first or second")


def test_the_catalogue_lists_one_games_armies_and_names_the_files_that_it_leaves_out():
    column_file()
    fleet()
    written(own_folder(ARMIES) / "broken.toml", "ruleset = ")
    armies, (problem,) = army_catalogue(ruleset_named("antares"))
    assert [(each.key, each.name) for each in armies if not each.is_bundled] == [
        ("column", "Ninth Column")
    ]
    assert "broken.toml, line 1" in problem


def test_every_bundled_army_is_sound_and_listed():
    armies, problems = army_catalogue()
    assert ([each.key for each in armies], problems) == ([*bundled(ARMIES)], [])
    assert not [note for each in armies for note in load_army(each.key).notes]


MISTAKES = [
    ('"antares"', '"antars"', "line 1, ruleset: .*did you mean 'antares'"),
    ('ruleset = "antares"', "", "ruleset: is missing"),
    ("colour =", "color =", "line 4, color: .*did you mean 'colour'"),
    ("dark olive green", "#12", "line 4, colour: '#12' is not a colour"),
    ("units = [", "unit = [", "line 5, unit: .*did you mean 'units'"),
    ('"tank" }', '"tnak" }', r"line 8, units\[3\].profile: .*did you mean 'tank'"),
    ('"tank" }', '"tank", at = [3, 3] }', r"line 8, units\[3\].at: belongs in a scenario"),
    ('"Anvil"', '"Mortar"', r"line 8, units\[3\]: 'mortar' is taken"),
    ('"tank" }', '"tank", pins = 20 }', r"line 8, units\[3\]: .*pins, which destroy it"),
    ('like = "gun_team"', 'like = "mortar"', "line .*makes a cycle"),
    ('["crack_shots"]', '["crack"]', "line .*there is no ability 'crack'"),
    ("[profiles.tank]", "[rules]\nturns = 3\n[profiles.tank]", "line .*cannot change the rules"),
    ("units = [", "units = [" + '{ profile = "scouts" },' * 200, "line 5, .*the limit is 200"),
    ("units = [", "units = [" + '{ profile = "scouts", models = 99 },' * 21, ".*limit is 2000"),
]


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES, ids=range(len(MISTAKES)))
def test_one_mistake_gets_one_line_with_its_place_and_cause(old, new, message):
    (line,) = refusal(column, old, new)
    assert re.search(rf"column\.toml[,:] {message}", line), line


@pytest.mark.parametrize(
    ("table", "most"),
    [("profiles", limits.MOST_PROFILES), ("abilities", limits.MOST_ABILITIES_IN_A_FILE)],
)
def test_too_many_definitions_are_refused_before_any_is_read(table, most):
    empty = "".join(f"[{table}.k{number}]\n" for number in range(most))
    (line,) = refusal(column, "[profiles.tank]", f"{empty}[profiles.tank]")
    assert line.endswith(f"the limit is {most}")


def test_the_manuals_example_is_an_army(tmp_path):
    text = (
        (TOP / "docs" / "armies.md").read_text("utf-8").partition("```toml")[2].partition("```")[0]
    )
    assert load_army(written(tmp_path / "ninth.toml", text)).points == 395


def test_a_fleet_has_its_own_weapons_and_their_abilities():
    shrike = fleet().units[1]
    assert [each.key for each in shrike.abilities] == ["marksmen"]
    assert "which is no weapon; did you mean 'lance'" in refusal(fleet, '"lance"]', '"lanse"]')[0]


def test_an_army_and_a_scenario_are_not_taken_for_each_other():
    assert "column.toml: is an army, not a scenario" in refusal(load_scenario, COLUMN)[0]
    assert "platoon.toml: is a scenario, not an army" in refusal(load_army, PLATOON)[0]
    assert "column.toml: is an army, not a map" in refusal(load_board, COLUMN)[0]


def test_a12_a_scenario_names_armies_and_may_add_units_and_name_theirs(tmp_path):
    column_file()
    scenario = load_scenario(written(tmp_path / "column.toml", BATTLE))
    state, forces = scenario.state, scenario.state.mission.forces
    tanks = [(u.id, u.side, u.profile.wounds) for u in state.units if u.kind == "tank"]
    assert tanks == [("red-anvil", "red", 4), ("anvil", "red", 1), ("blue-anvil", "blue", 4)]
    assert (forces.red.name, forces.red.colour) == ("Ninth Column", "#556b2f")
    assert (forces.blue.name, forces.blue.colour) == ("Home Guard", "")
    assert scenario.armies == dict.fromkeys(Side, "Ninth Column")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"antares"', '"warstrike"', "line 1, ruleset: this army is for WarStrike, and the battle"),
        ("[2.2, 4]", "[2.2, 40]", "column.toml, line 49, profiles.tank.base"),
    ],
)
def test_a_fault_in_an_army_that_a_scenario_names_is_placed_in_the_army(
    tmp_path, old, new, message
):
    column_file(old, new)
    lines = refusal(load_scenario, written(tmp_path / "battle.toml", BATTLE))
    assert message in lines[0]
    assert not [each for each in lines if "battle.toml" in each]


def test_an_army_that_is_not_there_is_a_fault_of_the_scenario(tmp_path):
    column_file(name="columns")
    red, _ = refusal(load_scenario, written(tmp_path / "battle.toml", BATTLE))
    assert red.endswith("line 9, red.army: there is no army 'column'; did you mean 'columns'?")
