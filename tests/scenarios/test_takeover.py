"""A mission that is played with other forces: an army, a changed roster or a stock force (A12)."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.formats.documents import Document
from game.games import ruleset_named
from game.geometry.board import Edge
from game.match.loading import open_scenario
from game.reports.roster import roster_page
from game.rules.goals import units_of
from game.rules.missions.checks import script_problems
from game.rules.missions.tasks import may_do
from game.scenarios.armies import army_from_data
from game.scenarios.checks import mission_problems
from game.scenarios.loading import scenario_from
from game.scenarios.quick_battle import under_ruleset
from game.scenarios.rosters import RosterBuilder

RED, BLUE = Side
MISSION = """
ruleset = "antares"
map.size = [48, 24]
map.terrain = [{ kind = "wall", name = "the wall", points = [[30, 0], [30, 4]] }]
rules = { turns = 7, wipe_out = false }
profiles.lorry = { like = "troopers", models = 1 }
tasks = [{ name = "Breach", at = [31, 2], units = "Sappers", do = "remove the wall" }]
events = [
  { name = "Mines", when = "after trucks comes within 2 of 20,12", do = "hit it 2 times" },
  { name = "Alarm", when = "after Guard shoots and turn 2", do = "bring on Relief at Guard" },
  { name = "Rout", when = "after 3 of the trucks are destroyed", do = "score 1 for Partisans" },
  { name = "Stall", when = "lorry is not on the table", do = 'say "Stuck!" to Convoy' },
  { name = "Range", when = "turn 3", do = ["set rules.run = 12", "reveal Sappers"] },
]

[red]
name = "Convoy"
edge = "west"
goals = [{ aim = "leave", edge = "east", unit = "trucks", count = 3 }]
units = [
  { name = "Truck 1", group = "trucks", profile = "lorry", at = [2, 4] },
  { name = "Truck 2", group = "trucks", profile = "lorry", at = [2, 8] },
  { name = "Truck 3", group = "trucks", profile = "lorry", at = [2, 12] },
  { name = "Truck 4", group = "trucks", profile = "lorry", at = [2, 16] },
  { name = "Guard", id = "g", profile = "troopers", at = [6, 20] },
  { name = "Relief", profile = "troopers", edge = "north" },
  { name = "Flank", profile = "troopers", arrives = 3, edge = "south" },
]

[blue]
name = "Partisans"
edge = "east"
goals = [{ aim = "task", task = "Breach" }, { aim = "destroy", unit = "trucks", count = 2 }]
units = [{ name = "Sappers", profile = "scouts", at = [44, 4] }, { profile = "militia" }]
"""


def mission():
    return scenario_from(Document("mission.toml", tomllib.loads(MISSION)), {})


def army(*units):
    """Each unit is a name, or a table of its keys."""
    tables = ({"name": each} if isinstance(each, str) else each for each in units)
    entries = [{"profile": "troopers", "models": 1} | each for each in tables]
    return army_from_data({"ruleset": "antares", "units": entries}, Path("Wolves.toml"))


def sound(scenario):
    """Its state, which must have no fault and no goal that cannot be met."""
    state = scenario.state
    assert [*script_problems(state), *mission_problems(state, scenario.playbook)] == []
    for side in Side:
        for goal in state.mission.forces[side].goals:
            assert len(units_of(state, side, goal)) >= max(goal.count, 1)
    assert any(may_do(state, u, state.mission.tasks[0]) for u in state.units if u.side is BLUE)
    return state


def event(state, name):
    return next(each for each in state.mission.events if each.name == name)


def group(state, name):
    return [each.name for each in state.units if each.group == name]


@pytest.mark.parametrize("size", [1, 2, 5, 9])
@pytest.mark.parametrize("sides", [[RED], [BLUE], [RED, BLUE]])
def test_a12_an_army_of_any_size_can_play_a_mission(sides, size):
    wolves = army(*(f"Pack {number}" for number in range(size)))
    state = sound(mission().with_armies(dict.fromkeys(sides, wolves)))
    assert len(state.mission.events) == 5
    assert all(any(u.side is side and not u.arrives for u in state.units) for side in Side)


def test_a12_stand_ins_form_a_group_and_its_counts_come_down_to_them():
    battle = mission().with_armies({RED: army("Ash", "Elm")})
    state = sound(battle)
    assert group(state, "trucks") == ["Ash", "Elm"]
    assert state.mission.forces.red.goals[0].count == 2
    assert event(state, "Rout").when == ("after 2 of the trucks are destroyed",)
    assert "Red's goal (leave) needed 3 units; it now needs 2" in battle.notes
    assert event(state, "Mines") == event(mission().state, "Mines")


def test_a12_an_armys_own_group_takes_the_part_of_one_of_its_name():
    vans = ({"name": name, "group": "Trucks"} for name in ("Van", "Bus", "Cab"))
    state = sound(mission().with_armies({RED: army("Ash", "Elm", *vans)}))
    goal = state.mission.forces.red.goals[0]
    assert [each.name for each in units_of(state, RED, goal)] == ["Van", "Bus", "Cab"]
    assert event(state, "Stall").when == ("not Trucks is on the table",)


def test_a12_the_enemys_group_of_that_name_does_not():
    state = sound(mission().with_armies({BLUE: army({"name": "Van", "group": "trucks"}, "Trucks")}))
    assert group(state, "trucks") == ["Truck 1", "Truck 2", "Truck 3", "Truck 4"]
    assert [each.name for each in state.units if each.side is BLUE] == ["Van", "Blue Trucks"]


def test_a12_events_and_tasks_name_stand_ins_and_sides():
    red = army("A", "B", "C", "D", {"name": "Rock and Roll", "id": "g"}, "Late")
    state = sound(mission().with_armies({RED: red, BLUE: army("Moles")}))
    assert event(state, "Alarm").when == ("after g shoots", "turn 2")
    assert event(state, "Alarm").do == ("bring on Late at g",)
    assert event(state, "Rout").do == ("score 1 for blue",)
    assert event(state, "Stall").do == ('say "Stuck!" to red',)
    assert state.mission.tasks[0].units == ("Moles",)


def test_a12_reserves_wait_and_arrive_as_the_old_ones_did():
    red = army("A", "B", "C", "D", "Guard", "Late", {"name": "Wide", "arrives": 2})
    state = sound(mission().with_armies({RED: red}))
    late, wide = state.unit("late"), state.unit("wide")
    assert (late.is_on_call, late.edge) == (True, Edge.NORTH)
    assert (wide.arrives, wide.edge) == (2, Edge.SOUTH)


def test_a12_a_reserves_part_that_nobody_can_take_is_said():
    notes = mission().with_armies({RED: army("Ash")}).notes
    assert "Ash is needed from the start, and not held for the event Alarm" in notes
    assert "nothing arrives by the south edge in place of Flank" in notes


def test_a12_an_army_has_groups_but_no_edges():
    assert "Group: trucks" in roster_page(army({"group": "trucks"}))
    with pytest.raises(InvalidInputError, match="edge: belongs in a scenario"):
        army({"arrives": 2, "edge": "north"})


@pytest.mark.parametrize("game", ["antares", "code-zero", "warstrike"])
def test_a12_stock_forces_take_over_a_mission(game):
    battle = under_ruleset(mission(), ruleset_named(game))
    state = sound(battle)
    assert (state.rules.turns, state.rules.wipe_out) == (7, False)
    assert len(event(state, "Range").do) == 1 + (game == "antares")
    assert any("loses 'set rules.run = 12'" in each for each in battle.notes) == (game != "antares")


def test_m10_a_setting_reaches_a_mission_that_stock_forces_take_over():
    settings = {"events.mines.chance": 0.25, "blue.goals.1.points": 7, "rules.turns": 9}
    document = Document("mission.toml", tomllib.loads(MISSION))
    state = open_scenario(document, settings, "warstrike").state
    assert event(state, "Mines").chance == 0.25
    assert (state.mission.forces[BLUE].goals[0].points, state.rules.turns) == (7, 9)


def without(roster, *ids):
    return tuple(each for each in roster if each.id not in ids)


def test_a_roster_keeps_what_the_mission_cannot_do_without():
    builder = RosterBuilder(mission())
    roster = builder.roster
    assert not builder.refusal(fewer := without(roster, "truck-1", "flank"))
    assert "goal (leave)" in builder.reason_to_keep("truck-2", fewer)
    assert "The task Breach" in builder.refusal(without(roster, "sappers"))
    assert "The event Alarm" in builder.refusal(without(roster, "relief"))


def test_a_resized_or_renamed_unit_keeps_its_part():
    builder = RosterBuilder(mission())
    roster = tuple(replace(each, name=f"New {each.name}", models=2) for each in builder.roster)
    state = sound(builder.scenario_with(roster))
    assert len(group(state, "trucks")) == 4
    assert (state.unit("relief").is_on_call, state.unit("relief").edge) == (True, Edge.NORTH)
    assert event(state, "Alarm").do == ("bring on New Relief at New Guard",)
