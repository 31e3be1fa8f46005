"""Objectives and goals are not held, contested or reached through a wall (G16)."""

import pytest

from game.engine.answers import Place
from game.engine.errors import IllegalAnswerError
from game.engine.mission import Aim, Goal
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.geometry.board import Edge
from game.rules.goals import times_met
from game.rules.leaving import scores_by_leaving
from game.rules.objectives import holder
from tests.bundled import play_out
from tests.game_driver import GameDriver, line, scenario, unit

WALL = line("wall", (23, 10), (23, 48))


def state_of(red, blue, terrain=(WALL,), **keys):
    ash, birch = unit("Ash", "troopers", red), unit("Birch", "troopers", blue)
    return scenario("antares", [ash], [birch], terrain, **keys).state


@pytest.mark.parametrize(
    ("at", "red", "blue", "side"),
    [
        ((22, 20), (20, 20), (24, 20), Side.RED),
        ((22, 20), (5, 20), (24, 20), None),
        ((22, 11), (20, 11), (24, 11), None),
        ((22, 11), (5, 11), (24, 11), Side.BLUE),
    ],
)
def test_a_place_is_held_round_a_wall_and_not_through_it(at, red, blue, side):
    state = state_of(red, blue)
    assert holder(state, at) is side
    assert [times_met(state, s, Goal(Aim.HOLD, at=at)) for s in Side] == [s is side for s in Side]


@pytest.mark.parametrize(("y", "is_met"), [(20, False), (5, True)])
def test_a_zone_is_not_reached_by_touching_its_wall(y, is_met):
    goal = Goal(Aim.REACH, zone=((23, 0), (40, 0), (40, 48), (23, 48)))
    assert times_met(state_of((22.5, y), (45, 45)), Side.RED, goal) == is_met


@pytest.mark.parametrize("wall", [47.5, 48])
@pytest.mark.parametrize(("y", "may_leave"), [(20, False), (5, True)])
def test_a_unit_does_not_leave_through_a_wall(wall, y, may_leave):
    goals = {"goals": [{"aim": "leave", "edge": Edge.EAST}]}
    state = state_of((46.8, y), (5, 5), [line("wall", (wall, 10), (wall, 48))], red_side=goals)
    assert scores_by_leaving(state, state.unit("ash")) is may_leave


def test_a_squad_is_not_deployed_across_a_wall():
    waiting = {"name": "Ash", "profile": "troopers", "models": 2}
    table = GameDriver(
        "antares", [waiting], [unit("Birch", "troopers", (40, 40))], [line("wall", (3, 0), (3, 48))]
    )
    with pytest.raises(IllegalAnswerError, match="one connected group"):
        table.game.answer(Place("ash", ((2, 20), (4, 20))))


@pytest.mark.parametrize(("current", "is_met"), [(Side.RED, False), (Side.BLUE, True)])
def test_a_suppressed_unit_holds_no_goal_in_its_own_turn(current, is_met):
    ash = unit("Ash", "troops", (10, 10), suppressed=True)
    state = scenario("warstrike", [ash], [unit("Birch", "troops", (40, 40))]).state
    goal = Goal(Aim.HOLD, at=(11, 10))
    assert times_met(evolve(state, current=current), Side.RED, goal) == is_met


@pytest.mark.parametrize("wall", [WALL, line("wall", (23, 0), (23, 48))])
@pytest.mark.parametrize("bot", ["random", "veteran"])
@pytest.mark.parametrize(
    ("game", "profile"),
    [("antares", "troopers"), ("code-zero", "fireteam"), ("warstrike", "troops")],
)
def test_a_squad_that_an_older_game_left_across_a_wall_plays_on(game, profile, bot, wall):
    ash = unit("Ash", profile, (22, 20), (22, 21.5), (24, 20))
    battle = scenario(game, [ash], [unit("Birch", profile, (45, 45))], [wall], rules={"turns": 2})
    play_out(played := battle.begin(seed=1), BySide(bot, bot))
    assert played.state.result
