"""What an ability's conditions may not be, and the bundled abilities (A11)."""

import tomllib
from typing import get_args

import pytest

from game.engine.abilities import Ability, Modified, Modify
from game.engine.records import adapter
from game.rules.conditions.checks import ability_forms, ability_places, condition_faults
from tests.game_driver import line, scenario, unit
from tests.paths import TOP


@pytest.fixture(scope="module")
def state():
    red, blue = [unit("Ash", "troopers", (10, 20))], [unit("Birch", "scouts", (20, 20))]
    places = [{"name": "the well", "at": (13, 20)}, {"name": "start", "at": (2, 2)}]
    gate, tasks = line("door", (1, 1), (1, 4), name="gate"), [{"name": "Dig", "at": (5, 5)}]
    return scenario("antares", red, blue, [gate], places=places, tasks=tasks).state


def faults(when, state=None, **modify):
    ability = Ability("keen", "Keen", Modify(**modify or {"to_hit": 1}), when=(when,))
    return "\n".join(condition_faults(ability, state))


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("reactng", "did you mean 'reacting'?"),
        ("in cover and not shakn", "did you mean 'shaken'?"),
        ("at half strenght", "did you mean 'at half strength'?"),
        ("enemy is a vehicel", "did you mean 'enemy is a vehicle'?"),
        ("after an enmy shoots", "did you mean 'after an enemy shoots'?"),
        ("in cover or shaken", "there is no 'or'"),
        ("enemy is foot or mounted", "there is no 'or'"),
        ("", "is not a condition"),
        ("in cover and " * 50, "at most 200 characters"),
        ("after it reaches the centre", "only a doctrine remembers"),
        ("after it comes within 3 of the centre", "only a doctrine remembers"),
        ("at its objective", "only a doctrine remembers"),
        ("within 3 of the start", "only a doctrine remembers"),
        ("at cover at cover overlooking the centre", "only a doctrine remembers"),
    ],
)
def test_a11_a_condition_that_no_ability_can_use_is_refused_with_its_cause(when, cause):
    assert cause in faults(when)


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("at the wel", "there is no place 'the wel'; did you mean 'well'?"),
        ("enemy is scoots", "there is no unit 'scoots'; did you mean 'scouts'?"),
        ("at 60,10", "60,10 is off the 48 by 48 table"),
    ],
)
def test_a11_names_are_checked_in_a_scenario_but_not_in_an_army(state, when, cause):
    assert faults(when, state) == cause
    assert not faults(when)


@pytest.mark.parametrize(
    "when", ["after Ash is destroyed", "enemy is Mounties", "within 12 of HQ", "at north ridge"]
)
def test_a11_an_armys_names_are_not_taken_for_slips(when):
    assert not faults(when)


def test_a11_a_scenarios_ability_may_name_a_profile_that_no_unit_has():
    red, blue = [unit("Ash", "troopers", (10, 20))], [unit("Birch", "scouts", (20, 20))]
    keen = {"when": "enemy is a gun team", "modify": {"to_hit": 1}}
    assert scenario("antares", red, blue, abilities={"keen": keen})


@pytest.mark.parametrize("when", ["at the well", "at start", "enemy is Birch", "within 3 of Ash"])
def test_a11_a_scenarios_ability_may_name_its_places_and_units(state, when):
    assert not faults(when, state)


@pytest.mark.parametrize(
    "when",
    [
        "enemy within 12",
        "no enemy in sight",
        "enemy in range",
        "enemy in the open",
        "enemy is in cover",
        "enemy within 3 of the well",
        "we hold the well",
        "enemy holds the well",
        "within 12 of the nearest enemy",
        "within 12 of an enemy",
        "within 12 of Birch",
        "at cover at Birch",
    ],
)
def test_a11_range_cannot_depend_on_where_the_enemy_stands(state, when):
    assert "depends on where the enemy stands" in faults(when, state, range=6)
    assert not faults(when, state, to_hit=1)


def test_a11_range_may_depend_on_who_the_enemy_is_and_on_the_unit_itself(state):
    assert not faults("enemy is a vehicle and on a hill and stationary", state, range=6)


@pytest.mark.parametrize("inches", [0, 6])
def test_a11_every_form_that_is_offered_is_accepted(state, inches):
    words = {"N": "6", "PLACE": "centre", "UNIT": "Birch", "SIDE": "red"}
    words |= {"TASK": "Dig", "PIECE": "the gate"}
    places = (f"at {each}" for each in ability_places(bool(inches)))
    for form in (*ability_forms(bool(inches)), *places):
        when = " ".join(words.get(word, word) for word in form.split())
        assert not faults(when, state, range=inches)


def test_a11_the_bundled_abilities_are_sound_and_show_all_that_one_can_do():
    data = tomllib.loads((TOP / "assets" / "abilities.toml").read_text(encoding="utf-8"))
    bundled = [adapter(Ability).validate_python({"key": key} | data[key]) for key in data]
    assert [fault for each in bundled for fault in condition_faults(each)] == []
    assert {name for each in data.values() for name in each["modify"]} == {*get_args(Modified)}
    assert all(each.about for each in bundled)
    assert any(each.aura for each in bundled)
    assert any(each.uses for each in bundled)
