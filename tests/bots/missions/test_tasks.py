"""Which tasks the bots do, and when (M4, M7)."""

import pytest

from game.engine.mission_events import TaskDone
from game.engine.units import Whereabouts
from tests.benchmarks.mission_tables import squad, task
from tests.bots.missions.play import (
    BLOW,
    BRIDGE,
    EAST,
    RIVER,
    done,
    gate,
    general,
    has_met_all,
    mission,
    played,
)
from tests.games.ground import every_game

ASH = squad("Ash", 6, 10)


def scoring(name, points=1):
    return {"aim": "task", "task": name, "points": points}


@pytest.mark.parametrize("bot", ["recruit", "veteran", general])
@every_game
def test_m7_it_opens_one_door_to_reach_the_key_of_the_next(game, bot):
    tasks = [
        task("Take the plans", (29, 18)),
        task("Find the key", (19, 20), "open the vault"),
        task("Pick the lock", (10, 10), "open the gate"),
    ]
    terrain = [*gate(12, 8, "the gate"), *gate(24, 16, "the vault")]
    set_up = mission(
        game, [ASH], [scoring("Take the plans")], terrain, tasks=tasks, rules={"turns": 10}
    )
    assert done(played(set_up, bot)) == ["Pick the lock", "Find the key", "Take the plans"]


@every_game
def test_m7_engineers_lay_the_bridge_that_a_truck_needs(game):
    red = [squad("Truck", 4, 14, profile="truck"), squad("Engineers", 12, 22)]
    tasks = [task("Lay it", (18, 18), "place the bridge", units="Engineers", actions=2)]
    terrain = [RIVER, BRIDGE | {"absent": True}]
    goals = [EAST | {"unit": "Truck"}]
    assert has_met_all(played(mission(game, red, goals, terrain, tasks=tasks, rules={"turns": 7})))


def test_m7_both_of_two_levers_are_pulled_though_neither_helps_alone():
    tasks = [task("Left", (6, 3), "open the gate"), task("Right", (6, 20), "open the vault")]
    terrain = [*gate(12, 8, "the gate"), *gate(16, 8, "the vault")]
    set_up = mission(
        "warstrike", [ASH, squad("Birch", 3, 16)], [EAST], terrain, tasks=tasks, rules={"turns": 8}
    )
    assert has_met_all(played(set_up))


def test_m7_with_no_way_out_it_tries_a_task_that_may_set_off_an_event():
    events = [{"name": "Blackout", "when": "after Cut the wire is done", "do": "open the gate"}]
    keys = {"tasks": [task("Cut the wire", (20, 16))], "events": events, "rules": {"turns": 8}}
    assert has_met_all(played(mission("antares", [ASH], [EAST], gate(26, 8, "the gate"), **keys)))


@pytest.mark.parametrize("bot", ["recruit", "veteran", general])
@pytest.mark.parametrize(
    "do",
    [
        "score 2 for blue",
        "score -1 for its side",
        "hit it 3 times",
        "remove the bridge",
        "bring on Hounds",
    ],
)
def test_m7_it_leaves_alone_a_task_that_harms_its_side(do, bot):
    hounds = [squad("Hounds")] * ("Hounds" in do)
    keys = {"tasks": [task("Lever", (7, 10), do)], "blue": hounds, "rules": {"turns": 7}}
    game = played(mission("antares", [ASH], [EAST], [RIVER, BRIDGE], **keys), bot)
    assert (done(game), has_met_all(game)) == ([], True)


@pytest.mark.parametrize("do", ["score 2 for its side", "bring on Relief", "hit Prisoner 3 times"])
def test_m7_it_does_a_task_that_helps_with_no_goal_for_it(do):
    red = [ASH, *[squad("Relief")] * ("Relief" in do)]
    set_up = mission("antares", red, tasks=[task("Radio", (14, 14), do)], rules={"turns": 3})
    assert done(played(set_up)) == ["Radio"]


@every_game
def test_m7_it_blows_the_bridge_only_once_its_own_side_is_across(game):
    red = [squad("Sappers", 26, 15), squad("Truck", 3, 5, profile="truck")]
    goals = [EAST | {"unit": "Truck", "points": 3}, scoring("Blow the bridge", 2)]
    tasks = [BLOW | {"units": "Sappers"}]
    assert has_met_all(played(mission(game, red, goals, [RIVER, BRIDGE], tasks=tasks)))


@every_game
def test_m7_sappers_who_must_leave_blow_the_bridge_from_the_side_of_their_exit(game):
    pier = BRIDGE | {"points": [[19.5, 12], [23.2, 12], [23.2, 17], [19.5, 17]]}
    tasks = [BLOW | {"at": [23, 14.5]}]
    goals = [EAST, scoring("Blow the bridge")]
    playing = played(
        mission(
            game, [squad("Sappers", 14, 15, profile="envoy")], goals, [RIVER, pier], tasks=tasks
        )
    )
    assert has_met_all(playing)
    assert playing.state.unit("sappers").wounds == 3


@every_game
def test_m7_it_cuts_the_enemys_way_with_no_goal_for_that(game):
    keys = {"blue": [squad("Truck", 38, 5, profile="truck")], "tasks": [BLOW | {"at": [18, 14.5]}]}
    keys["blue_goals"] = [{"aim": "leave", "edge": "west", "unit": "Truck"}]
    playing = played(
        mission(game, [squad("Ash", 10, 14, profile="envoy")], (), [RIVER, BRIDGE], **keys)
    )
    assert done(playing) == ["Blow the bridge"]


@every_game
def test_m7_a_hidden_unit_comes_out_to_do_its_task(game):
    red, tasks = [ASH | {"hidden": True}], [task("Spike the gun", (20, 20), actions=2)]
    set_up = mission(game, red, [scoring("Spike the gun")], tasks=tasks, rules={"fog": True})
    assert has_met_all(played(set_up))


def test_m7_it_frees_the_unit_that_must_leave_and_takes_it_off():
    red = [ASH, squad("Pilot", profile="envoy")]
    tasks = [task("Free her", (24, 10), "bring on Pilot at 27,10")]
    game = played(
        mission("antares", red, [EAST | {"unit": "Pilot"}], tasks=tasks, rules={"turns": 7})
    )
    assert game.state.unit("pilot").whereabouts is Whereabouts.LEFT


@pytest.mark.parametrize(("points", "times"), [(1, 0), (5, 1)])
def test_m7_it_ends_the_game_by_a_task_only_if_it_then_wins(points, times):
    tasks = [task("Signal", (7, 10), f"score {points} for red", "end the game")]
    lives = [{"aim": "survive", "unit": "Prisoner", "points": 3}]
    game = played(mission("antares", [ASH], blue_goals=lives, tasks=tasks, rules={"turns": 2}))
    assert sum(isinstance(each, TaskDone) for each in game.events()) == times


def reds(name, at, *do):
    return task(name, at, *do, units="red")


@pytest.mark.parametrize("bot", ["recruit", "veteran", "elite", general])
@every_game
def test_m7_with_nothing_better_to_do_it_still_leaves_a_task_that_gains_nothing(game, bot):
    """The goal makes each harm seem small."""
    effects = "bring on Hounds", "score 1 for blue", "hit it once", "place the bridge", "reveal red"
    tasks = [reds(each, (7, 10), each) for each in effects]
    goals = [scoring("Far off", 100)]
    keys = {"tasks": [*tasks, task("Far off", (42, 29))], "blue": [squad("Hounds")]}
    set_up = mission(game, [ASH], goals, [RIVER, BRIDGE], rules={"turns": 1}, **keys)
    assert done(played(set_up, bot)) == []


@every_game
def test_m7_it_keeps_a_task_that_would_change_nothing_until_it_would(game):
    terrain = gate(36, 8, "the gate")
    terrain[1] |= {"state": "open"}
    tasks = [reds("Override", (7, 10), "open the gate", "say Click")]
    events = [{"name": "Lockdown", "when": "turn 2", "do": "lock the gate"}]
    keys = {"tasks": tasks, "events": events, "rules": {"turns": 12}}
    playing = played(mission(game, [ASH], [EAST], terrain, **keys))
    assert (done(playing), has_met_all(playing)) == (["Override"], True)
