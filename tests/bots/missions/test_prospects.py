"""The chance of winning a mission, and what the coach and the debrief may know of it (M1, M7)."""

import pytest

from game.bots.ladder import BOTS
from game.bots.strategy import strategy_of
from game.engine.interventions import Concede
from game.engine.sides import Side
from game.match.replay import Replay
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.training.coach import advise
from game.training.debrief import debrief
from game.training.explanations import describe_answer
from tests.benchmarks.mission_tables import squad, task
from tests.bots.fog.play import after_turn, idling, play_until
from tests.bots.general_play import GeneralBot
from tests.bots.missions.play import BRIDGE, EAST, RIVER, mission, played
from tests.games.ground import every_game

COURIER = squad("Courier", 30, 10, profile="envoy")
LIVES = [{"aim": "survive", "unit": "Prisoner", "points": 2}]


def chance(set_up, state=None):
    return strategy_of(set_up.ruleset).evaluate(state or set_up.begin(1).state)


@every_game
@pytest.mark.parametrize("goal", [EAST, {"aim": "destroy"}], ids=["leave", "body count"])
def test_m5_a_goal_that_is_in_the_score_is_not_counted_again(game, goal):
    blue = [squad("Target", 36, 10, profile="truck", stats={"wounds": 1})] * (goal is not EAST)
    red = [COURIER] if goal is EAST else [squad("Ash", 28, 10, models=8)]
    goals = [goal | {"points": 1.5, "count": 1}]
    set_up = mission(game, red, goals, blue=blue)
    state = played(set_up).state
    assert strategy_of(set_up.ruleset).evaluation(state).features(Side.RED)["points"] == 1.5


@every_game
def test_m7_the_chance_follows_the_way_to_the_exit(game):
    def with_bridge(x, **keys):
        goals, terrain = [EAST | {"points": 3}], [RIVER, BRIDGE | keys]
        runner = squad("Courier", x, 14, profile="envoy")
        return chance(mission(game, [runner], goals, terrain, blue_goals=LIVES))

    assert with_bridge(14, absent=True) < 0.5 < with_bridge(14) < with_bridge(30)


def test_m7_the_chances_are_sane_as_a_mission_begins():
    set_up = load_scenario("dry-dock-extraction")
    assert 0.15 < chance(set_up, play_until(set_up.begin(1), after_turn(0)).state) < 0.85


def test_m7_the_coach_says_what_a_move_and_a_task_are_for():
    red = [squad("Sappers", 17, 14), squad("Truck", 4, 14, profile="truck")]
    keys = {"tasks": [task("Lay the bridge", (18, 14), "place the bridge")]}
    terrain = [RIVER, BRIDGE | {"absent": True}]
    game = mission("warstrike", red, [EAST | {"unit": "Truck"}], terrain, **keys).begin(1)
    advice = advise(game.observe(Side.RED))
    assert describe_answer(game.position, advice.answer) == "Sappers: Lay the bridge"
    assert "finishes “Lay the bridge”, to open the way" in advice.reason.text
    game.answer(advice.answer)
    assert str(advise(game.observe(Side.RED)).reason).startswith("Run for the exit: ")


@every_game
def test_m1_a_secret_mine_changes_no_answer(game):
    def opinions(at):
        mine = {
            "name": "Mine",
            "when": f"after red comes within 3 of {at}",
            "do": "hit it 20 times",
        }
        blue = [squad("Picket", 40, 22, profile="envoy")]
        set_up = mission(
            game, [COURIER], [EAST | {"points": 3}], (), blue, LIVES, {"turns": 2}, events=[mine]
        )
        playing = play_until(set_up.begin(1), lambda e: e.question.side is Side.RED, blue=idling)
        found = []
        while playing.question.side is Side.RED and len(found) < 2:
            bots = BOTS["recruit"], BOTS["veteran"], BOTS["elite"], GeneralBot()
            found.append([advise(playing.observe(Side.RED)), *(consult(e, playing) for e in bots)])
            playing.answer(
                playing.question.stay()
                if found[1:] and hasattr(playing.question, "stay")
                else found[-1][2].answer
            )
        playing.intervene(Concede(Side.RED))
        return found, debrief(Replay(playing.observe(None)), [Side.RED])

    assert opinions("36,10") == opinions("5,25")


def test_m3_a_runner_turns_to_another_bridge_when_its_own_is_gone():
    ford = BRIDGE | {"name": "the ford", "points": [[19.5, 1], [23.5, 1], [23.5, 5], [19.5, 5]]}
    events = [{"name": "Flood", "when": "turn 2", "do": "remove the bridge"}]
    runner = COURIER | {"at": [3, 14]}
    set_up = mission("antares", [runner], [EAST], [RIVER, BRIDGE, ford], events=events)
    assert played(set_up).state.score.red == 1
