"""Edits to profiles, weapons, abilities and members, with no window."""

from copy import deepcopy
from dataclasses import fields

import pytest

from game.editor.armies.preview import read_army
from game.editor.forces.abilities import with_ability_value, without_ability
from game.editor.forces.glossary import glossary_of
from game.editor.forces.members import joined, members_of, with_members
from game.editor.forces.profiles import Overrides, possible_parents, without_profile
from game.editor.forces.ship_weapons import (
    ship_weapon_type,
    with_new_ship_weapon,
    with_ship_weapon_value,
    without_ship_weapon,
)
from game.editor.forces.weapons import Armament, known_weapons, weapon_type
from game.editor.phrases.choices import AbilityChoices
from game.editor.phrases.forms import as_value, conditions_in
from game.engine.abilities import Modify
from game.engine.records import evolve
from game.formats.documents import Document
from game.games import ruleset_named, rulesets
from game.rules.conditions.checks import ability_forms
from tests.paths import COLUMN

GAMES = pytest.mark.parametrize("game", rulesets().values(), ids=lambda game: game.name)


def read(data):
    return read_army(Document(str(COLUMN), deepcopy(data)))


def column(**more):
    return Document.read(COLUMN).data | more


@GAMES
def test_every_key_that_a_form_shows_has_a_label_and_a_tip(game):
    glossary, weapon = glossary_of(game), weapon_type(game) or ship_weapon_type(game)
    apart = {"name", "label", "about", "weapon", "weapons", "abilities"}
    kinds = {game.profile_type: glossary.profile, weapon: glossary.weapon, Modify: glossary.ability}
    for kind, terms in kinds.items():
        keys = {each.name for each in fields(kind)} - apart
        assert keys - {key for key, term in terms.items() if term.label and term.about} == set()


@pytest.mark.parametrize("name", ["antares", "code-zero", "warstrike"])
def test_every_quick_start_and_every_offered_weapon_can_be_fielded(name):
    starts = glossary_of(game := ruleset_named(name)).starts
    profiles = {key: start.keys for key, start in starts.items()}
    data = {"ruleset": name, "profiles": profiles, "units": [{"profile": key} for key in starts]}
    offered = known_weapons(weapon_type(game), read(data).definitions)
    assert len({title for title, _ in offered}) == len(offered)
    for number, (_, weapon) in enumerate(offered):
        profiles[f"armed_{number}"] = {"like": "vehicle", "weapons": [weapon]}
    assert (read(data).faults, len(profiles) > 15) == ([], True)


@pytest.mark.parametrize("key", ["sergeant", "gunner", "mortar", "tank", "troopers"])
def test_a3_a_change_to_one_weapon_changes_nothing_else(key):
    definitions = read(data := column()).definitions
    armament = Armament(weapon_type(definitions.ruleset), Overrides.of_profile(definitions, key))
    first, *others = definitions.profiles[key].armament

    def weapons(data):
        return list(read(data).definitions.profiles[key].armament)

    assert weapons(armament.with_value(0, "strike", data, 0)) == [evolve(first, strike=0), *others]
    assert weapons(armament.without(data, 0)) == others
    added = armament.with_added(data, armament.weapons(data)[0])
    assert weapons(added) == [first, *others, evolve(first, name=f"{first.name} 2")]


def test_profiles_that_were_like_a_deleted_one_keep_their_values():
    data = column()
    data["profiles"] |= {
        "heavy": {"like": "mortar", "name": "Heavy", "cost": 90, "weapon": {"blast": 5}},
        "siege": {"like": "heavy", "name": "Siege", "weapon": {"strike": 4}},
    }
    before = read(data).definitions
    after = read(without_profile(data, before, "heavy"))
    assert (after.faults, "heavy" in after.definitions.profiles) == ([], False)
    assert after.definitions.profiles["siege"] == before.profiles["siege"]
    assert {"mortar", "heavy", "siege"}.isdisjoint(possible_parents(before, "mortar"))


def test_a11_a_deleted_ability_is_taken_off_all_that_had_it():
    data = column()
    data["profiles"]["tank"]["weapons"][1]["abilities"] = "Crack shots"
    data["units"][0]["members"][0]["stats"] = {"abilities": ["dug_in", "crack_shots"]}
    after = read(without_ability(data, "crack_shots"))
    assert after.faults == []
    assert [each.key for unit in after.army.units for each in unit.abilities] == ["dug_in"]


def test_a11_a_bundled_ability_keeps_only_what_is_changed():
    data = with_ability_value("marksmen", ("modify", "to_hit"), {}, 0)
    assert data == {"abilities": {"marksmen": {"modify": {"to_hit": 0}}}}
    assert with_ability_value("marksmen", ("modify", "to_hit"), data, 1) == {}


def test_a11_every_offered_condition_is_sound_and_reads_back_as_it_was_chosen():
    named = {"tasks": [{"name": "Dig"}], "map": {"terrain": [{"kind": "door", "name": "Gate"}]}}
    choices = AbilityChoices(read(column()).definitions, named)
    chosen = [choices.new(form) for form in ability_forms()]
    chosen += [each.negated() for each in chosen]
    assert conditions_in(as_value(chosen)) == chosen
    ability = {"modify": {"to_hit": 1}, "when": as_value(chosen)}
    assert read(column(abilities={"crack_shots": ability})).faults == []


def test_a1_a_unit_keeps_its_own_stats_and_size_when_it_becomes_mixed():
    data = column()
    data["units"][3]["stats"]["models"] = 7
    members = members_of(read(data).definitions, data["units"][3])
    mixed = read(with_members(data, ("units", 3), joined(members, "sergeant", leads=True)))
    makeup = [(m.kind, n, m.profile.move) for m, n in mixed.army.units[3].makeup]
    assert makeup == [("sergeant", 1, 8), ("scouts", 7, 8)]


def test_a_fleets_weapon_is_made_changed_and_taken_off_its_ships():
    game = ruleset_named("delta-vector")
    fleet = {"ruleset": game.name, "units": [{"profile": "escort"}]}
    data, name = with_new_ship_weapon(game, fleet, "torpedo", "Long Lance")
    data["profiles"] = {"escort": {"weapons": ["beam", name]}}
    data = with_ship_weapon_value(game, name, "range", data, 30)
    lance = next(each for each in read(data).army.rules.weapons if each.name == "long_lance")
    assert (lance.range, lance.damage, lance.reacts) == (30, 4, False)
    assert without_ship_weapon(game, data, name) == fleet | {
        "profiles": {"escort": {"weapons": ["beam"]}}
    }
