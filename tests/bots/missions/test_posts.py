"""Escorts, blockers, guards and units that must survive; and what rides on each (M7)."""

from math import dist

import pytest

from game.bots.heuristics.worth import importance
from game.bots.missions.duties import duty_of
from game.bots.missions.duty import Role
from game.bots.missions.scoring_events import READINGS
from game.bots.missions.stakes import caution, stake
from game.engine.events import Fired
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.rules.conditions.phrases import CONDITIONS
from tests.benchmarks.mission_tables import squad, task
from tests.bots.fog.play import after_turn, events_by, idling, play_until
from tests.bots.missions.play import BRIDGE, EAST, RIVER, mission
from tests.game_driver import line
from tests.games.ground import every_game

TRUCKS = [squad(f"T{n}", 4, 4 + 5 * n, profile="truck", group="trucks") for n in range(3)]
WEST = {"aim": "leave", "edge": "west", "unit": "Courier", "points": 3}


def first_target(set_up, unit):
    game = play_until(set_up.begin(1), lambda e: events_by(e, Fired, unit), "veteran", idling)
    return events_by(game, Fired, unit)[0].target


def test_m7_a_spare_truck_makes_each_count_for_less():
    def stake_with(trucks):
        state = mission(
            "antares", trucks, [EAST | {"unit": "trucks", "count": 2, "points": 6}]
        ).state
        return stake(state, state.unit("t0"))

    assert 0 < stake_with(TRUCKS) < stake_with(TRUCKS[:2]) == 6


def test_m7_the_size_of_a_missions_points_makes_no_difference():
    states = [mission("antares", TRUCKS, [EAST | {"points": each}]).state for each in (1, 1000)]
    small, large = (importance(each, each.unit("t0")) for each in states)
    assert 1 < small == pytest.approx(large)


@every_game
def test_m7_it_shoots_at_the_unit_that_a_goal_is_about(game):
    blue = [squad("Decoy", 16, 10, profile="envoy"), squad("Courier", 18, 18, profile="envoy")]
    set_up = mission(game, [squad("Ash", 4, 14, profile="gun")], blue=blue, blue_goals=[WEST])
    assert first_target(set_up, "ash") == "courier"


@every_game
def test_m7_an_escort_shoots_at_what_threatens_its_ward(game):
    red = [
        squad("Truck", 4, 3, profile="truck"),
        squad("Ash", 4, 15, profile="gun", stats={"move": 0}),
    ]
    blue = [squad("Bystander", 18, 22), squad("Sniper", 20, 8)]
    screen = line("wall", (10, 13), (44, 13))
    set_up = mission(game, red, [EAST | {"unit": "Truck"}], [screen], blue)
    assert first_target(set_up, "ash") == "sniper"


def test_m7_a_unit_that_cannot_see_a_runners_route_gets_ahead_of_it():
    blue, screen = [squad("Courier", 42, 5, profile="envoy")], line("wall", (0, 24), (16, 24))
    terrain = [RIVER, BRIDGE, screen]
    state = mission("antares", [squad("Ash", 10, 27)], (), terrain, blue, [WEST]).state
    duty = duty_of(state, state.unit("ash"))
    assert (duty.role, duty.purpose) == (Role.INTERCEPT, "to cut off Courier")
    assert duty.target.at[0] < 24
    assert duty.target.at[1] < 18


def test_m7_it_guards_a_task_that_the_enemy_wants():
    keys = {
        "blue": [squad("Sappers", 40, 5)],
        "tasks": [task("Sabotage", (14, 20), units="Sappers")],
    }
    keys["blue_goals"] = [{"aim": "task", "task": "Sabotage"}]
    state = mission("antares", [squad("Ash", 4, 4)], **keys).state
    duty = duty_of(state, state.unit("ash"))
    assert (duty.role, duty.target.at) == (Role.GUARD, (14, 20))


@every_game
def test_m7_a_unit_that_must_survive_keeps_away_from_the_enemy(game):
    red = [squad("Envoy", 20, 10, profile="envoy"), squad("Ash", 20, 18), squad("Birch", 16, 18)]
    set_up = mission(
        game,
        red,
        [{"aim": "survive", "unit": "Envoy"}],
        blue=[squad("Hunters", 38, 10, models=9)],
    )
    state = play_until(set_up.begin(1), after_turn(1), "veteran", idling).state
    assert dist(state.unit("envoy").centre, (38, 10)) > 20


def test_m7_a_side_grows_bolder_when_behind_and_warier_when_ahead():
    start = evolve(mission("antares", TRUCKS, [EAST]).state, score=BySide(0, 2), turn=1)
    late = evolve(start, turn=6)
    assert caution(late, Side.RED) < caution(start, Side.RED) < 1
    assert caution(late, Side.BLUE) > caution(start, Side.BLUE) > 1


def test_every_condition_that_the_bots_read_is_in_the_language():
    assert {*READINGS} <= {*CONDITIONS.offered()}
