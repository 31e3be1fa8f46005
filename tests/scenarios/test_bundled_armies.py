"""The armies that come with Snapfire, and the battles in which they meet (A12)."""

from dataclasses import MISSING, fields
from functools import cache

import pytest

from game.engine.abilities import Ability, Modify
from game.engine.profiles import ModelType, Weapon
from game.engine.sides import Side
from game.formats.folders import ARMIES
from game.formats.library import bundled
from game.lab.tactics import LABELS, tactics_in
from game.scenarios.armies import load_army
from game.scenarios.checks import mission_problems
from game.scenarios.loading import load_scenario
from tests.bundled import bundled_scenarios

COMBINED_ARMS = ("sedge-bridge", "foundry-row", "lantern-pass")
GROUND_GAMES = ("antares", "code-zero", "warstrike")


@cache
def armies_of(game):
    return [each for each in map(load_army, bundled(ARMIES)) if each.ruleset.name == game]


def keys_left_alone(kind, records):
    """The optional keys that every one of the records leaves at its default."""
    optional = (each for each in fields(kind) if each.default is not MISSING)
    return [k.name for k in optional if all(getattr(each, k.name) == k.default for each in records)]


@pytest.mark.parametrize("game", [*GROUND_GAMES, "delta-vector"])
def test_each_game_has_two_armies_that_cost_about_the_same(game):
    one, other = armies_of(game)
    assert one.points == pytest.approx(other.points, rel=0.05)
    assert len({one.colour, other.colour} - {""}) == 2


@pytest.mark.parametrize(
    "battle", [each for each in bundled_scenarios() if each.kind == "battle"], ids=lambda b: b.name
)
def test_a12_each_army_can_be_fielded_on_either_side_of_each_battle_of_its_game(battle):
    for army in armies_of(battle.ruleset.name):
        for side in Side:
            fielded = battle.with_armies({side: army})
            state = fielded.state
            assert sum(each.strength for each in state.units if each.side is side) == army.models
            assert [*battle.ruleset.faults(state), *mission_problems(state, fielded.playbook)] == []


@pytest.mark.parametrize("name", COMBINED_ARMS)
def test_a_combined_arms_battle_has_its_games_two_armies_and_room_for_every_tactic(name):
    battle = load_scenario(name)
    sides = {battle.state.mission.forces[side].name for side in Side}
    assert sides == {each.name for each in armies_of(battle.ruleset.name)}
    assert tactics_in(battle.state) == [*LABELS]


def test_between_them_the_ground_armies_show_every_key_of_a_weapon_and_an_ability():
    units = [unit for game in GROUND_GAMES for army in armies_of(game) for unit in army.units]
    profiles = [profile for unit in units for profile in unit.profiles]
    abilities = [ability for unit in units for ability in unit.abilities]
    assert {each.type for each in profiles} == set(ModelType)
    assert keys_left_alone(Weapon, [weapon for each in profiles for weapon in each.armament]) == []
    assert keys_left_alone(Ability, abilities) == []
    assert keys_left_alone(Modify, [each.modify for each in abilities]) == []
