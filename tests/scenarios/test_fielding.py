"""Fielding an army in place of a battle's own force (A12)."""

import pytest

from game.bots.doctrine.validation import doctrine_problems
from game.engine.sides import Side
from game.formats.overrides import parse_settings
from game.match.loading import open_scenario
from game.scenarios.armies import army_from_data
from game.scenarios.checks import mission_problems
from game.scenarios.loading import load_scenario
from tests.bundled import bundled_scenarios
from tests.paths import PLATOON
from tests.samples import MAP, SCENARIO, write_samples
from tests.scenarios.army_files import column, edited, fleet, platoon, refusal

RED, BLUE = Side
STOCK = {"antares": "troopers", "code-zero": "fireteam", "warstrike": "troops"}


def raid(folder, *pairs):
    return load_scenario(write_samples(folder, scenario=edited(SCENARIO, *pairs))[1])


def ids(scenario, side):
    return [unit.id for unit in scenario.state.units if unit.side is side]


def test_a12_an_army_takes_a_sides_place_name_and_colour_and_waits_to_deploy():
    battle = load_scenario("crossroads-patrol")
    fielded = battle.with_armies({BLUE: column()})
    force = fielded.state.mission.forces.blue
    assert ids(fielded, RED) == ids(battle, RED)
    assert ids(fielded, BLUE) == ["first-section", "mortar", "anvil", "outriders"]
    assert (force.name, force.colour, fielded.state.on_table(BLUE)) == (
        "Ninth Column",
        "#556b2f",
        [],
    )


def test_a12_each_unit_keeps_its_own_meaning_of_a_key(tmp_path):
    tougher = "[profiles.troopers]\nresist = 9\n[red]"
    battle = load_scenario(platoon(tmp_path, "[red]", tougher))
    state = battle.with_armies({BLUE: column("to_hit = 1", "to_hit = 3")}).state
    sections = [state.unit("first-section"), state.unit("blue-first-section")]
    assert [each.members[1].profile.resist for each in sections] == [9, 6]
    assert [each.abilities[0].modify.to_hit for each in sections] == [1, 3]


def test_a12_so_does_each_ship_of_a_weapons_name():
    armies = {RED: fleet(), BLUE: fleet("range = 9", "range = 7", "range = 5", "", name="other")}
    state = load_scenario("picket-duel").with_armies(armies).state
    usual = next(each.range for each in load_scenario("picket-duel").state.rules.weapons)
    ranges = [[w.range for w in state.weapons(state.unit(f"{side}-shrike"))] for side in Side]
    assert ranges == [[5, 9], [usual, 7]]


def test_a12_one_army_can_play_both_sides():
    state = load_scenario(PLATOON).with_armies(dict.fromkeys(Side, column())).state
    red, blue = state.mission.forces.red, state.mission.forces.blue
    assert [state.unit(f"{side}-anvil").name for side in Side] == ["Red Anvil", "Blue Anvil"]
    assert len({unit.id for unit in state.units}) == len(state.units) == 8
    assert (red.name, blue.name) == ("Red Ninth Column", "Blue Ninth Column")
    assert red.colour != blue.colour


def test_an_army_for_another_game_is_refused_at_its_line():
    (line,) = refusal(load_scenario("picket-duel").with_armies, {RED: column()})
    assert "column.toml, line 1, ruleset: this army is for Antares, and the battle is for D" in line


def test_a_goal_and_a_reaction_that_named_a_replaced_unit_get_one_stand_in(tmp_path):
    battle = raid(tmp_path, 'units = ["guards"]', 'units = ["watch", "guards"]')
    fielded = battle.with_armies({BLUE: column()})
    assert fielded.state.mission.forces.red.goals[0].unit == "mortar"
    assert fielded.state.rules.reaction("duck").units == ("mortar",)
    assert fielded.notes == (
        "Red's goal (destroy) named Watch; it now names Mortar (to choose, call a unit Watch)",
        "Duck was for Watch; Mortar has it now",
        "Duck was for guards; the army has none",
        "Ninth Column deploys in Blue's zone, and not where the battle's own units stood",
    )


def test_a_unit_of_the_same_name_stands_in_without_a_note(tmp_path):
    fielded = raid(tmp_path).with_armies({BLUE: column('"Anvil"', '"Watch"')})
    assert fielded.state.mission.forces.red.goals[0].unit == "watch"
    assert not [note for note in fielded.notes if "goal" in note]


def test_a_doctrine_aims_at_the_stand_in_and_loses_the_rules_for_a_replaced_unit(tmp_path):
    rules = '[{ when = "after Watch is destroyed", do = "hold" }, { do = "shoot" }]'
    doctrine = f'edge = "west"\ndoctrine = {{ targets = ["Watch", "nearest"], rules = {rules} }}'
    own = 'order = "ambush"\ndoctrine = "ambusher"'
    battle = raid(tmp_path, 'edge = "west"', doctrine, 'order = "ambush"', own)
    fielded = battle.with_armies({BLUE: column()})
    red, blue = fielded.playbook.sides.red.shared, fielded.playbook.sides.blue
    assert (red.targets, [each.do for each in red.rules]) == (("mortar", "nearest"), ["shoot"])
    assert (blue.by_unit, fielded.playbook.has_doctrine(BLUE)) == ((), True)
    assert sum("doctrine" in note for note in fielded.notes) == 3


def test_a_reserve_that_would_come_too_late_comes_on_the_last_turn(tmp_path):
    fielded = raid(tmp_path).with_armies({RED: column("arrives = 2", "arrives = 5")})
    assert fielded.state.unit("outriders").arrives == 2
    assert "Outriders arrives on turn 2, because the game lasts 2 turns" in fielded.notes


def test_a_zone_that_is_too_small_is_widened(tmp_path):
    zone = "[[40, 0], [48, 0], [48, 48], [40, 48]]", "[[46, 0], [48, 0], [48, 2], [46, 2]]"
    fielded = raid(tmp_path, *zone).with_armies({BLUE: column()})
    assert "Blue's zone is 6\" wider, to make room for First Section" in fielded.notes
    assert {*fielded.state.mission.forces.blue.zone} == {(40, 0), (48, 0), (48, 8), (40, 8)}


def test_a_table_that_has_no_room_for_a_tank_says_so(tmp_path):
    side = '{ edge = "EDGE", units = [{ profile = "scouts" }] }'
    woods = '{ kind = "woods", points = [[0, 0], [12, 0], [12, 12], [0, 12]] }'
    (path := tmp_path / "forest.toml").write_text(
        f'ruleset = "antares"\nmap = {{ size = [12, 12], terrain = [{woods}] }}\n'
        f"red = {side.replace('EDGE', 'west')}\nblue = {side.replace('EDGE', 'east')}"
    )
    (line,) = refusal(load_scenario(path).with_armies, {RED: column()})
    assert "column.toml: cannot be fielded in forest: Anvil has no room to stand" in line


def test_a_tank_that_woods_cut_off_from_its_goal_is_said_to_be(tmp_path):
    belt = '[[terrain]]\nkind = "woods"\npoints = [[30, 0], [34, 0], [34, 48], [30, 48]]\n'
    battle = load_scenario(write_samples(tmp_path, MAP.partition("[[roads]]")[0] + belt)[1])
    assert [each for each in battle.with_armies({BLUE: column()}).notes if "no way" in each] == [
        "Anvil has no way from Blue's zone to any objective",
        "Anvil has no way from Blue's zone to the area that it should reach",
    ]


def test_an_ability_that_names_a_place_which_the_battle_lacks_is_said_to(tmp_path):
    army = column('"reacting"', '"within 3 of the farm"')
    at_home, away = (b.with_armies({RED: army}) for b in (load_scenario(PLATOON), raid(tmp_path)))
    assert at_home.notes == ()
    assert away.notes[-1].endswith("does not fit this battle: there is no place 'the farm'")


@pytest.mark.parametrize("battle", bundled_scenarios(), ids=lambda each: each.name)
def test_a12_any_battle_takes_an_army_on_either_side_and_is_still_sound(battle, tmp_path):
    game = battle.ruleset
    units = [{"profile": STOCK.get(game.name, "escort")}] * 2
    army = army_from_data({"ruleset": game.name, "units": units}, tmp_path / "pair.toml")
    for side in Side:
        fielded = battle.with_armies({side: army})
        problems = [*game.faults(fielded.state), *mission_problems(fielded.state, fielded.playbook)]
        for each in Side:
            given = fielded.playbook.sides[each]
            for doctrine in filter(None, (given.shared, *dict(given.by_unit).values())):
                problems += doctrine_problems(doctrine, fielded.names(each))
        problems += (note for note in fielded.notes if "no way" in note)
        assert (problems, fielded.kind, fielded.drill) == ([], "battle", None)


def test_a_map_is_played_under_its_armys_game_and_a_scenario_under_another_if_asked():
    assert ids(open_scenario("crossroads", {}, None, {RED: column()}), RED)[2] == "anvil"
    theirs = open_scenario("dust-junction", {}, "antares", {BLUE: column()})
    assert (theirs.ruleset.name, ids(theirs, BLUE)[2]) == ("antares", "anvil")


def with_settings(*words, armies=None):
    armies = armies or dict.fromkeys(Side, column())
    return load_scenario(PLATOON, parse_settings(words), armies)


@pytest.mark.parametrize(
    ("word", "strikes"),
    [
        ("profiles.tank.weapons.cannon.strike=7", [7, 7]),
        ("red.profiles.tank.weapons.cannon.strike=7", [7, 4]),
        ("units.blue-anvil.weapons.cannon.strike=7", [4, 7]),
    ],
)
def test_a_setting_reaches_both_armies_one_army_or_one_unit(word, strikes):
    scenario = with_settings(word)
    tanks = (scenario.state.unit(f"{side}-anvil").profile for side in Side)
    assert [each.armament[0].strike for each in tanks] == strikes
    assert not [note for note in scenario.notes if "touches no unit" in note]


def test_a_setting_reaches_the_scenario_and_the_army_together():
    state = with_settings("profiles.troopers.resist=2", armies={RED: column()}).state
    assert {state.unit(each).leader.resist for each in ("first-section", "escort")} == {2}


def test_a_setting_for_what_was_replaced_is_refused_or_noted():
    assert "no such setting" in refusal(with_settings, "units.escort.models=2")[0]
    stock = column('{ name = "Mortar", profile = "mortar" },', "")
    notes = with_settings("profiles.mortar.resist=2", armies={RED: stock}).notes
    assert "profiles.mortar.resist touches no unit" in notes[0]


def test_a_setting_reaches_a_fleets_weapon():
    settings = parse_settings(["rules.weapons.lance.range=11", "rules.weapons.beam.damage=2"])
    state = load_scenario("picket-duel", settings, {RED: fleet()}).state
    assert [(w.range, w.damage) for w in state.weapons(state.unit("shrike"))] == [(5, 2), (11, 1)]


def informant(folder, *units):
    mortar = {"name": "Mortar", "profile": "support", "models": 1}
    army = army_from_data({"ruleset": "code-zero", "units": [mortar, *units]}, folder / "a.toml")
    battle = load_scenario("dry-dock-extraction").with_armies({RED: army})
    forces = battle.state.mission.forces
    assert " ".join(battle.notes).count("to choose") == 1
    assert forces.red.goals[0].unit == forces.blue.goals[0].unit
    return forces.red.goals[0].unit


def test_the_stand_in_for_a_goal_to_leave_is_one_that_can_get_there_in_time(tmp_path):
    late = {"name": "Late", "profile": "motor_scouts", "arrives": 4}
    assert informant(tmp_path, late, {"name": "Scouts", "profile": "recon"}) == "scouts"


def test_a_unit_of_the_same_name_stands_in_however_slow_and_whatever_its_id(tmp_path):
    chosen = {"name": "the informant", "id": "spy", "profile": "exosuits"}
    assert informant(tmp_path, {"name": "Scouts", "profile": "recon"}, chosen) == "spy"
