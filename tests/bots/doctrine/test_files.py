import re

import pytest

from game.cli.file_checks import check_file
from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.formats import library
from game.formats.folders import DOCTRINES, SCENARIOS, own_folder
from game.scenarios import bundled, loading
from game.scenarios.loading import catalogue, load_scenario
from game.scenarios.opponents import bots_for, load_bot_for, opponents
from tests.paths import TOP

FARM = """
ruleset = "antares"
map = { size = [30, 30] }
objectives = [{ name = "the mill", at = [15, 15] }]
[red]
edge = "west"
units = [{ name = "Ember Rifles", profile = "troopers" }]
[blue]
edge = "east"
units = [{ name = "Harbour Watch", profile = "troopers" }]
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture
def farm(tmp_path):
    return load_scenario(write(tmp_path / "farm.toml", FARM))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('rules = [{ do = "shot" }]', "rules[1].do: 'shot' is not an order; did you mean 'shoot'?"),
        ('rules = [{ when = "enemy withn 8", do = "hold" }]', "did you mean 'enemy within 8'?"),
        ('rules = [{ when = "turn 1 or turn 2", do = "hold" }]', "there is no 'or'"),
        ('rules = [{ when = "in melee", do = "hold" }]', "'in melee' is for abilities"),
        ('rules = [{ wen = "turn 1", do = "hold" }]', "did you mean 'when'?"),
        ('rule = [{ do = "hold" }]', "did you mean 'rules'?"),
        ('rules = [{ do = "run to the mil" }]', "no place 'the mil'; did you mean 'mill'?"),
        ('rules = [{ do = "run to 31,5" }]', "31,5 is off the 30 by 30 table"),
        ('rules = [{ do = "patrol objectves" }]', "did you mean 'objectives'?"),
        ('rules = [{ do = "charge Ember Rifels" }]', "did you mean 'ember rifles'?"),
        ('rules = [{ units = "Harbor Watch", do = "hold" }]', "did you mean 'harbour watch'?"),
        ('reactions = [{ do = "ambsh" }]', "no reaction 'ambsh'; did you mean 'ambush'?"),
        ('targets = ["weakst"]', "did you mean 'weakest'?"),
        ('otherwise = "vetran"', "did you mean 'veteran'?"),
        ('otherwise = "os:system"', "there is no bot 'os:system'"),
        ("rules = [{ do = \"__import__('os')\" }]", "is not an order"),
    ],
)
def test_a_mistake_is_placed_and_the_nearest_word_given(farm, tmp_path, text, message):
    path = write(tmp_path / "plan.toml", text)
    with pytest.raises(InvalidInputError) as refused:
        check_file(str(path), farm)
    assert f"{path}, line 1, " in str(refused.value)
    assert message in str(refused.value)


def test_check_finds_the_scenario_that_a_doctrine_is_for(farm, tmp_path):
    path = write(tmp_path / "plan.toml", 'rules = [{ do = "run to the mill" }]')
    assert check_file(str(path)).description == "a doctrine of 1 rule that fits farm"
    write(path, 'rules = [{ do = "charge Ember Rifels" }, { do = "run to 31,5" }]')
    with pytest.raises(InvalidInputError, match="did you mean 'ember rifles'"):
        check_file(str(path))


@pytest.mark.parametrize("name", library.bundled(DOCTRINES))
def test_a_bundled_doctrine_fits_any_scenario(name):
    assert check_file(name).description.endswith("for any scenario")


def test_a_users_doctrines_are_offered_and_one_that_does_not_fit_says_why(farm):
    write(own_folder(DOCTRINES) / "Mine.toml", 'about = "Sits."\nrules = [{ do = "hold" }]')
    write(own_folder(DOCTRINES) / "lost.toml", 'rules = [{ do = "run to Atlantis" }]')
    write(own_folder(DOCTRINES) / "veteran.toml", 'rules = [{ do = "hold" }]')
    found = {each.name: each for each in opponents(farm, Side.BLUE)}
    assert {"veteran", "ambusher", "defender", "patrol", "rusher"} < {*found}
    assert found["mine"] == ("mine", "Sits.", "")
    assert "there is no place 'atlantis'" in found["lost"].problem
    assert "its name is taken" in found["veteran.toml"].problem
    assert "scenario" not in found


def test_a_scenario_names_a_doctrine_beside_it_which_then_plays_by_default(farm, tmp_path):
    write(tmp_path / "plan.toml", 'rules = [{ units = "Harbour Watch", do = "hold" }]')
    held = load_scenario(write(tmp_path / "held.toml", FARM + 'doctrine = "plan"'))
    assert opponents(held, Side.BLUE)[0].name == "scenario"
    assert bots_for(None, None, [held], swaps_sides=False) == ("veteran", "scenario")
    assert bots_for(None, "random", [held], swaps_sides=False) == ("veteran", "random")
    assert bots_for(None, None, [held], swaps_sides=True) == ("veteran", "veteran")
    assert bots_for(None, None, [held, farm], swaps_sides=False) == ("veteran", "veteran")
    with pytest.raises(InvalidInputError, match="gives Red no doctrine"):
        load_bot_for("scenario", held, Side.RED)
    with pytest.raises(InvalidInputError, match="Red has no unit 'Harbour Watch'"):
        load_bot_for(str(tmp_path / "plan.toml"), held, Side.RED)


def test_a_broken_scenario_is_reported_and_the_rest_are_listed(tmp_path, monkeypatch):
    folder = tmp_path / "scenarios"
    write(folder / "Farm.toml", FARM)
    write(folder / "torn.toml", "ruleset = ")
    write(folder / "odd.toml", FARM.replace("antares", "chess"))
    write(own_folder(SCENARIOS) / "mine.toml", FARM)
    for module in (loading, bundled):
        monkeypatch.setattr(module, "SCENARIOS", folder)
    found, problems = catalogue()
    assert sorted(each.name for each in found) == ["Farm", "mine"]
    assert ["odd.toml" in problems[0], "torn.toml" in problems[1]] == [True, True]
    assert load_scenario("Farm").name == "Farm"
    assert bundled.bundled_of_kind.__wrapped__("battle") == {"antares": (folder / "Farm.toml",)}


def test_a_phrase_may_be_written_as_a_sentence(tmp_path):
    rule = """rules = [{ when = 'Enemy  within 7.5".', do = "Shoot." }]"""
    assert check_file(str(write(tmp_path / "plan.toml", rule))).description.endswith(
        "for any scenario"
    )


def test_the_manuals_example_is_sound(tmp_path):
    manual = (TOP / "docs" / "doctrines.md").read_text(encoding="utf-8")
    path = write(tmp_path / "watch.toml", re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert "fits" in check_file(str(path), load_scenario("crossroads-patrol")).description


def test_names_that_differ_only_in_their_vowel_marks_are_two_places(farm, tmp_path):
    places = 'places = [{ name = "किला", at = [5, 5] }, { name = "कुल", at = [9, 9] }]\n'
    path = write(tmp_path / "plan.toml", places + 'rules = [{ do = "run to कुल" }]')
    assert check_file(str(path), farm).description == "a doctrine of 1 rule that fits farm"
