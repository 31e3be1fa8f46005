"""Each way in which a mission can be broken is warned of, and its sound neighbour is not."""

from copy import deepcopy

import pytest

from game.engine.sides import Side
from game.formats.documents import Document
from game.rules.conditions.phrases import CONDITIONS
from game.scenarios.loading import load_scenario, scenario_from
from game.scenarios.mission_warnings import clashes, forms, mission_warnings
from tests.editor.test_review import RIVER, box, piece, unit
from tests.paths import TESTS
from tests.random_games import play
from tests.random_missions import random_mission

BRIDGE = box("bridge", 27, 16, 32, 20, name="the bridge")
PONTOON = BRIDGE | {"absent": True}
CELL = [
    piece("wall", (8, 2), (8, 0)),
    piece("wall", (8, 5), (8, 8), (0, 8)),
    piece("door", (8, 2), (8, 5), name="Gate", state="locked"),
]
"""It shuts in Scout."""
GATE = piece("door", (20, 2), (20, 5), name="Gate")
EXIT = {"aim": "leave", "edge": "east"}
FLAG = [{"name": "Flag", "at": [44, 18]}]


def warnings(terrain=(), red=(), blue=(), **keys):
    """Red's Scout and Blue's Guard begin in the west, and have six turns of 10" each."""
    data = {
        "ruleset": "antares",
        "map": {"size": [48, 36], "terrain": list(terrain)},
        "red": {"edge": "west", "units": [unit("Scout", (4, 4))]} | dict(red),
        "blue": {"edge": "east", "units": [unit("Guard", (4, 30))]} | dict(blue),
    } | keys
    data["rules"] = {"turns": 6} | keys.get("rules", {})
    scenario = scenario_from(Document("mission.toml", deepcopy(data)), {})
    found = mission_warnings(scenario.ruleset, scenario.state, scenario.playbook)
    return [each.text for each in found]


def event(when, do='say "Now"', name="Alarm", **keys):
    return {"name": name, "when": when, "do": do} | keys


def task(at, name="Lever", **keys):
    return {"name": name, "at": list(at)} | keys


def why_never(when, *others, terrain=(), **keys):
    found = warnings(terrain, events=[event(when), *others], **keys)
    causes = (each.partition("Alarm can never happen: ")[2] for each in found)
    return next(filter(None, causes), "")


def test_m3_a_secret_door_is_a_way_out_once_it_is_placed():
    cell = [piece("wall", (8, 0), (8, 8), (0, 8)), CELL[2] | {"state": "shut", "absent": True}]
    red = {"goals": [EXIT]}
    assert "Scout cannot reach the east edge" in warnings(cell, red)
    assert warnings(cell, red, events=[event("turn 1", "place Gate")]) == []


def test_the_convoy_has_no_warning():
    scenario = load_scenario(TESTS / "faults" / "convoy.toml")
    assert mission_warnings(scenario.ruleset, scenario.state) == []


def test_the_forms_that_are_judged_are_the_language_s_own():
    named = {*forms.LEAVING, *forms.HOLDING, *forms.AFTER_CHANGE}
    named |= {*forms.PIECE_IS, *clashes.OF_ONE_SIDE, *clashes.IMPLIED}
    named |= {*clashes.IMPLIED.values(), *(form for each in clashes.EXCLUSIVE for form in each)}
    assert named <= {*CONDITIONS.offered()}


def test_m1_an_event_with_no_chance():
    assert warnings(events=[event("turn 2", chance=0)]) == [
        "Alarm can never happen: its chance is 0"
    ]
    assert warnings(events=[event("turn 2", chance=0.01)]) == []


def test_m1_an_event_after_the_last_turn_unless_the_game_can_last_longer():
    assert why_never("turn 6") == why_never("last turn") == ""
    assert why_never("from turn 7") == "it waits for turn 7, and the last turn is 6"
    assert why_never("turn 7", rules={"extra_turn_chance": 0.1}) == ""
    assert why_never("turn 8", rules={"extra_turn_chance": 0.1}).endswith("the last turn is 7")
    assert why_never("turn 8", event("turn 6", "set rules.turns = 8", "Night")) == ""


@pytest.mark.parametrize(
    ("when", "is_impossible"),
    [
        ("turn 2 and turn 3", True),
        ("from turn 4 and before turn 4", True),
        ("from turn 4 and before turn 5", False),
        ("shaken and not shaken", True),
        ("moved and stationary", True),
        ("Scout is shaken and Guard is not shaken", False),
        ("Gate is open and Gate is shut", True),
        ("red holds Flag and blue holds Flag", True),
        ("red holds Flag and blue holds centre", False),
        ("red is winning and blue is winning", True),
        ("red is winning and blue is losing", False),
        ("within 2 of Flag and not within 5 of Flag", True),
        ("within 5 of Flag and not within 2 of Flag", False),
        ("after Scout is destroyed and Scout is not destroyed", True),
    ],
)
def test_m1_conditions_that_exclude_each_other(when, is_impossible):
    cause = why_never(when, terrain=[GATE], places=FLAG)
    assert ("exclude each other" in cause, bool(cause)) == (is_impossible, is_impossible)


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("after Dud happens", "it waits for Dud, which never happens"),
        ("Dud has not happened", ""),
        ("after Alarm happens", "it waits for itself"),
        ("after Gate is opened", "nothing that can happen opens Gate"),
        ("Gate is shut", ""),
        ("Gate is not shut", "nothing that can happen changes Gate"),
        ("Gate is gone", "nothing that can happen removes Gate"),
        (
            "after Scout leaves",
            "'after scout leaves' needs a goal to leave, without which no unit can",
        ),
        (
            "after 2 of red are destroyed",
            "'after 2 of red are destroyed' asks for more than its 1 unit",
        ),
        ("after Scout is revealed", "'after scout is revealed' needs a unit that is hidden"),
        ("Scout is in woods", "the table has no such ground as 'scout is in woods' asks for"),
        ("after Scout is shot at", ""),
    ],
)
def test_m1_an_event_that_waits_on_what_never_occurs(when, cause):
    assert why_never(when, event("turn 9", "open Gate", "Dud"), terrain=[GATE]) == cause


def test_m1_an_event_that_must_come_before_what_it_waits_for():
    dawn = event("turn 4", name="Dawn")
    assert why_never("after Dawn happens and turn 4", dawn) == ""
    assert why_never("after Dawn happens and turn 3", dawn).endswith("cannot come about by turn 3")


def test_m1_events_that_wait_for_one_another():
    echo = event("after Alarm happens", name="Echo")
    assert why_never("after Echo happens", echo) == "it and Echo wait for one another in a loop"


def test_m1_a_trigger_is_measured_straight_and_must_be_reached_in_time():
    when, keys = "after Scout comes within {} of Flag".format, {"places": FLAG}
    assert why_never(when(2), terrain=RIVER, **keys) == 'Scout cannot get within 2" of Flag'
    assert why_never(when(17), terrain=RIVER, **keys) == ""
    assert why_never(when(2), terrain=[*RIVER, BRIDGE], **keys) == ""
    assert why_never(when(2), rules={"turns": 3}, **keys).endswith("of Flag by turn 3")


def test_a_place_that_only_sets_an_event_off_may_be_in_the_river():
    places = [{"name": "Ford", "at": [29.5, 10]}]
    assert warnings(RIVER, places=places) == ["no one can reach Ford"]
    assert warnings(RIVER, places=places, events=[event("red is within 4 of Ford")]) == []


def test_m4_a_task_in_the_middle_of_a_building_is_told_where_to_go():
    hut = {"kind": "building", "name": "hut", "points": [[20, 2], [26, 2], [26, 8], [20, 8]]}
    (warning,) = warnings([hut], tasks=[{"name": "Lever", "at": "hut"}])
    assert warning.endswith("reach it in a building; put it beside the wall")


def test_m4_a_task_needs_a_way_to_it_and_time_for_its_actions():
    never = "Lever can never be done: Scout cannot reach it"
    assert warnings(RIVER, tasks=[task((40, 4), units="Scout")]) == [never]
    assert warnings(tasks=[task((40, 4), units="Scout", actions=2)]) == []
    late = warnings(tasks=[task((40, 4), units="Scout", actions=4)])
    assert late == [f"{never} and spend 4 actions by turn 6"]


def test_m4_a_side_s_units_share_the_work_but_enemies_do_not():
    pair = {"units": [unit("Scout", (4, 4)), unit("Mate", (4, 6))]}
    assert warnings([], pair, tasks=[task((5, 5), actions=12)]) == []
    assert warnings(tasks=[task((4, 17), actions=7)]) != []


def test_m3_a_bridge_that_can_be_placed_is_a_way_and_one_that_can_be_blown_still_is():
    red, build = {"goals": [EXIT]}, task((6, 4), do="place the bridge")
    assert warnings([*RIVER, PONTOON], red, tasks=[build]) == []
    assert warnings([*RIVER, BRIDGE], red, tasks=[task((6, 4), do="remove the bridge")]) == []
    assert warnings([*RIVER, PONTOON], red) == [
        "the bridge is absent, and nothing that can happen places it",
        "Scout cannot reach the east edge",
    ]


def test_m3_a_bridge_cannot_be_built_from_the_far_bank():
    found = warnings([*RIVER, PONTOON], tasks=[task((40, 18), do="place the bridge")])
    assert [each.split()[:2] for each in found] == [["the", "bridge"], ["Lever", "can"]]


@pytest.mark.parametrize("do", ["open Gate", "shut Gate", "remove Gate"])
def test_m3_a_locked_door_holds_a_unit_only_if_nothing_unlocks_it(do):
    assert warnings(CELL, {"goals": [EXIT]}, tasks=[task((12, 4), do=do)]) == []
    inside = task((2, 2), do=do, units="Guard")
    assert "Scout is locked in for good: nothing that can happen opens Gate" in warnings(
        CELL, tasks=[inside]
    )


def test_m3_a_locked_room_with_both_sides_in_it_or_neither_is_no_trap():
    assert warnings(CELL, blue={"units": [unit("Guard", (2, 2))]}) == []
    assert warnings(CELL, {"units": [unit("Scout", (20, 4))]}) == []


def test_m2_a_reserve_that_nothing_brings_on():
    red = {"units": [unit("Scout", (4, 4)), unit("Relief")]}
    assert warnings([], red, events=[event("turn 3", "bring on Relief")]) == []
    found = warnings([], red, events=[event("turn 9", "bring on Relief")])
    assert found[1:] == ["Relief never arrives: nothing that can happen brings it on"]


def test_m2_a_reserve_sets_out_from_where_and_when_it_is_brought_on():
    red = {"units": [unit("Scout", (4, 4)), unit("Relief")], "goals": [EXIT | {"unit": "relief"}]}
    assert warnings(RIVER, red, events=[event("turn 5", "bring on Relief at 40,4")]) == []
    late = warnings([], red, events=[event("turn 5", "bring on Relief")])
    assert late == ["Relief cannot reach the east edge by turn 6"]
    red["units"][1] |= {"arrives": 6, "edge": "north"}
    assert warnings(RIVER, red) == []


def test_m5_a_count_needs_so_many_units_that_can_do_it():
    pack = [unit("Ash", (4, 4), group="pack"), unit("Elm", (40, 4), group="pack")]

    def with_count(count, terrain=()):
        goal = EXIT | {"name": "Escape", "unit": "pack", "count": count}
        return warnings(terrain, {"units": pack, "goals": [goal]})

    assert with_count(2) == with_count(1, RIVER) == []
    assert with_count(3) == ["Escape needs 3 units, but is about only 2"]
    assert with_count(2, RIVER) == ["Ash cannot reach the east edge"]


def test_m5_a_goal_for_a_task_that_only_the_enemy_may_do():
    red = {"goals": [{"aim": "task", "task": "Lever"}]}
    assert warnings([], red, tasks=[task((6, 6), units="red")]) == []
    assert warnings([], red, tasks=[task((6, 6), units="blue")]) == [
        "Red's goal can never be met: no unit of Red's may do Lever"
    ]


def test_a_unit_across_a_river_can_be_destroyed_by_fire():
    blue = {"units": [unit("Guard", (40, 4))]}
    assert warnings(RIVER, {"goals": [{"aim": "destroy"}]}, blue) == []


def test_a_road_an_ability_and_a_ship_s_speed_count_towards_being_in_time():
    def is_late(scout, **keys):
        red = {"units": [scout], "goals": [EXIT]}
        return warnings([], red, rules={"turns": 3}, **keys) != []

    truck = unit("Scout", (4, 4), stats={"type": "vehicle"})
    paved = {"size": [48, 36], "roads": [{"points": [[0, 4], [48, 4]]}]}
    assert is_late(truck)
    assert not is_late(truck, map=paved)
    fleet = {"fleet": {"when": "turn 2", "modify": {"move": 9}}}
    assert not is_late(unit("Scout", (4, 4), stats={"abilities": ["fleet"]}), abilities=fleet)
    space = {"ruleset": "delta-vector", "blue": {"units": [unit("Guard", (4, 30), "escort")]}}
    slow = unit("Scout", (4, 4), "escort", stats={"thrust": 1})
    assert is_late(slow, **space)
    assert not is_late(slow | {"velocity": [14, 0]}, **space)


def test_cz4_a_unit_may_be_given_all_of_its_side_s_activations():
    def late(*others):
        red = {
            "units": [unit("Scout", (4, 4), "jump_team"), *others],
            "goals": [EXIT | {"unit": "scout"}],
        }
        blue = {"units": [unit("Guard", (4, 30), "jump_team")]}
        return warnings([], red, blue, ruleset="code-zero", rules={"turns": 1})

    assert late() == ["Scout cannot reach the east edge by turn 1"]
    assert late(unit("Mates", (4, 12), "jump_team", models=3)) == []


def toggles(opens_when, shuts_when, **keys):
    events = [
        event("turn 2", "open Gate", "Start"),
        event(opens_when, "open Gate", "Up", repeats=True),
        event(shuts_when, "shut Gate", "Down", **{"repeats": True} | keys),
    ]
    return warnings([GATE], events=events)


def test_m2_events_that_set_one_another_off_in_a_loop():
    loop = ["Up and Down set one another off in a loop"]
    assert toggles("Gate is shut", "Gate is open") == loop
    assert toggles("after Gate is shut", "after Gate is opened") == loop
    assert toggles("after Down happens", "after Gate is opened") == loop


def test_m2_a_chain_that_comes_to_an_end_is_no_loop():
    assert toggles("Gate is shut", "Gate is open", repeats=False) == []
    assert toggles("Gate is shut", "Gate is open", chance=0.5) == []
    assert toggles("Gate is shut and turn 3", "Gate is open and turn 4") == []
    near = "red is within 2 of Gate"
    assert toggles(f"Gate is shut and {near}", f"Gate is open and not {near}") == []


def false_alarms(number):
    """What a random mission was warned could never happen, and did."""
    scenario = random_mission(number)
    warned = {
        each.where
        for each in mission_warnings(scenario.ruleset, scenario.state)
        if "never" in each.text
    }
    game = play(scenario.begin(number, rolls_dice=False), number, veteran=0.5, shown=0)
    mission, progress = game.state.mission, game.state.progress
    events, tasks = ([each.name for each in listed] for listed in (mission.events, mission.tasks))
    happened = {("events", events.index(each.event)) for each in progress.happened}
    happened |= {("tasks", tasks.index(each.task)) for each in progress.done}
    happened |= {(side, "goals", index) for side in Side for index in progress.scored[side]}
    return warned, warned & happened


@pytest.mark.parametrize("number", range(4, 8))
def test_what_is_said_never_to_happen_does_not(number):
    _, happened = false_alarms(number)
    assert happened == set()
