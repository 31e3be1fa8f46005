"""`red.hidden` and `blue.hidden` hide or unhide a whole side."""

import pytest

from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.formats.overrides import parse_settings
from game.lab.variants import parse_sweeps, variants_of
from game.match.loading import open_scenario
from tests.scenarios.army_files import column, written

AMBUSH = """
ruleset = "antares"
map.size = [48, 48]
[red]
edge = "west"
units = [{ name = "Ash", profile = "troopers" }, { name = "Elm", profile = "troopers" }]
[blue]
edge = "east"
units = [{ name = "Oak", profile = "scouts", hidden = true }, { name = "Yew", profile = "scouts" }]
"""


@pytest.fixture
def ambush(tmp_path):
    return str(written(tmp_path / "ambush.toml", AMBUSH))


def hidden(scenario):
    return [unit.id for unit in scenario.state.units if unit.hidden]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("blue.hidden=false", []),
        ("Blue.Hidden=true", ["oak"]),
        ("red.hidden=true", ["ash", "elm", "oak"]),
        ("units.elm.hidden=false red.hidden=true blue.hidden=false", ["ash"]),
    ],
)
def test_a_sides_key_reaches_each_of_its_units(ambush, words, expected):
    assert hidden(open_scenario(ambush, parse_settings(words.split()))) == expected


def test_it_can_be_swept(ambush):
    variants = variants_of([ambush], [None], {}, parse_sweeps(["blue.hidden=false,true"]))
    assert {each.label: hidden(each.scenario) for each in variants} == {
        "blue.hidden=false": [],
        "blue.hidden=true": ["oak"],
    }


def test_it_reaches_an_army_that_takes_a_sides_place(ambush):
    state = open_scenario(ambush, {"blue.hidden": True}, None, {Side.BLUE: column()}).state
    assert all(unit.hidden == (unit.side is Side.BLUE) for unit in state.units)


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("blue.hidden=2", "blue.hidden: must be true or false"),
        ("blue.hiden=false", "did you mean 'blue.hidden'"),
        ("units.*.hidden=false", "set red.hidden or blue.hidden"),
    ],
)
def test_a_near_miss_leads_to_it(ambush, word, cause):
    with pytest.raises(InvalidInputError, match=cause):
        open_scenario(ambush, parse_settings([word]))
