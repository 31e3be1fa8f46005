"""Abilities that can do nothing in their game are noted, and not refused (A11)."""

import pytest

from game.engine.sides import Side
from game.scenarios.armies import army_from_data
from game.scenarios.loading import load_scenario

NOTE = "the ability Inspiring does nothing in Code Zero, which has no test roll"


def army(folder, game, profile, ability, **keys):
    unit = {"name": "One", "profile": profile, "stats": {"abilities": [ability]}}
    return army_from_data({"ruleset": game, "units": [unit], **keys}, folder / "army.toml")


@pytest.mark.parametrize(
    ("game", "profile", "ability", "is_noted"),
    [
        ("code-zero", "fireteam", "last_stand", True),
        ("code-zero", "fireteam", "brawlers", False),
        ("antares", "troopers", "last_stand", False),
        ("delta-vector", "cruiser", "brawlers", True),
        ("delta-vector", "cruiser", "tank_hunters", True),
        ("delta-vector", "cruiser", "camouflage", False),
    ],
)
def test_a11_it_depends_on_the_game(tmp_path, game, profile, ability, is_noted):
    assert bool(army(tmp_path, game, profile, ability).notes) == is_noted


def test_a11_one_that_also_does_something_else_is_not_noted(tmp_path):
    own = {"inspiring": {"modify": {"to_hit": 1}}}
    assert army(tmp_path, "code-zero", "fireteam", "inspiring", abilities=own).notes == []


def test_a11_a_battle_has_the_note_while_it_has_the_army(tmp_path):
    idle, able = (army(tmp_path, "code-zero", "fireteam", key) for key in ("inspiring", "jammer"))
    battle = load_scenario("dry-dock-extraction").with_armies({Side.BLUE: idle})
    assert idle.notes == [NOTE]
    assert NOTE in battle.notes
    assert NOTE not in battle.with_armies({Side.BLUE: able}).notes
