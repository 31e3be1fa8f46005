"""Ships play a mission that they have no script for (M7)."""

from math import dist
from random import Random

import pytest

from game.bots.ladder import BOTS
from game.engine.mission_events import TaskWorked
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.engine.units import Whereabouts
from game.games.delta_vector.bot.evaluation import Evaluation
from game.rules.goals import times_met
from game.rules.plotting import Plot
from tests.bots.fog.play import after_turn, play_until
from tests.bundled import play_out
from tests.game_driver import box, scenario
from tests.games.delta_vector.table import DeltaVectorTable, ship

HULLS = {
    "hauler": {"cost": 40, "wounds": 4, "cq": 6, "thrust": 3},
    "buoy": {"cost": 1, "wounds": 20, "cq": 3, "thrust": 0},
}
BUOY = [ship("Buoy", "buoy", 46, 2)]
ROCKS = [box("asteroid", 16, 10, 20, 22), box("asteroid", 30, 20, 33, 32)]
EAST = {"aim": "leave", "edge": "east", "unit": "Hauler", "points": 10}
SALVAGE = {"name": "Salvage", "at": (25, 16), "actions": 2, "do": 'say "Done"'}
SALVAGED = {"aim": "task", "task": "Salvage", "points": 6}


def settings(goals, blue_goals=(), rules=(), **keys):
    sides = {"red_side": {"goals": goals}, "blue_side": {"goals": list(blue_goals)}}
    rules = {"wipe_out": False, **dict(rules)}
    return {"size": (48, 32), "profiles": HULLS, "rules": rules, **sides, **keys}


def begin(red, goals, blue=BUOY, terrain=ROCKS, **keys):
    return scenario("delta-vector", red, blue, terrain, **settings(goals, **keys)).begin(seed=1)


def played(*arguments, bot="veteran", **keys):
    game = begin(*arguments, **keys)
    play_out(game, BySide(bot, "veteran"))
    return game


def met(game):
    return [times_met(game.state, Side.RED, each) for each in game.state.mission.forces.red.goals]


def chosen(table, bot="veteran"):
    return BOTS[bot].choose(table.game.observe(table.question.side), Random(1))


@pytest.mark.parametrize("bot", ["recruit", "veteran", "elite"])
@pytest.mark.parametrize("fog", [False, True])
def test_m7_a_runner_goes_round_the_rocks_and_leaves_in_time(bot, fog):
    red = [ship("Hauler", "hauler", 4, 16, velocity=(3, 0))]
    game = played(red, [EAST], bot=bot, rules={"turns": 5, "fog": fog})
    assert met(game) == [1]
    assert game.state.score.blue == 0


@pytest.mark.parametrize("edge", ["north", "south", "west"])
def test_m7_it_turns_back_for_its_own_edge_and_not_the_nearest(edge):
    red = [ship("Hauler", "hauler", 38, 12, velocity=(5, 0))]
    assert met(played(red, [EAST | {"edge": edge}], rules={"turns": 8})) == [1]


def test_m7_a_big_base_passes_by_a_gap_that_is_too_narrow():
    wall = [box("asteroid", 22, 7, 25, 15), box("asteroid", 22, 17, 25, 32)]
    game = played([ship("Hauler", "hauler", 4, 16, base=3)], [EAST], terrain=wall)
    assert (met(game), game.state.score.blue) == ([1], 0)


@pytest.mark.parametrize("bot", ["recruit", "veteran", "elite"])
def test_m7_it_brakes_onto_a_task_and_stays_until_it_is_done(bot):
    red = [ship("Hauler", "hauler", 4, 4, velocity=(7, 0))]
    game = played(red, [SALVAGED], bot=bot, tasks=[SALVAGE], rules={"turns": 7})
    assert (met(game), game.state.score.blue) == ([1], 0)


def test_m7_it_does_a_task_on_its_way_and_still_leaves():
    red, task = [ship("Hauler", "hauler", 4, 4)], SALVAGE | {"at": (24, 6)}
    assert met(played(red, [SALVAGED, EAST], tasks=[task], rules={"turns": 9})) == [1, 1]


def test_m7_with_time_for_only_one_it_takes_what_scores_more():
    red, task = [ship("Hauler", "hauler", 8, 4)], SALVAGE | {"at": (4, 24)}
    assert met(played(red, [SALVAGED, EAST], tasks=[task])) == [0, 1]
    assert met(played(red, [SALVAGED | {"points": 20}, EAST], tasks=[task])) == [1, 0]


def test_m7_one_ship_opens_the_way_for_which_another_waits():
    wall = [box("asteroid", 26, y, 28, y + 12) for y in (0, 20)]
    wall.append(box("asteroid", 26, 12, 28, 20, name="the boom"))
    task = {"name": "Cut", "at": (22, 6), "units": "Tug", "do": "remove the boom"}
    red = [ship("Hauler", "hauler", 4, 16, velocity=(4, 0)), ship("Tug", "escort", 4, 6)]
    game = played(red, [EAST], terrain=wall, tasks=[task], rules={"turns": 8})
    assert (met(game), game.state.score.blue) == ([1], 0)


def test_m7_it_does_no_task_that_scores_for_the_enemy():
    task = SALVAGE | {"at": (5, 5), "do": "score 3 for blue"}
    game = played([ship("Hauler", "hauler", 5, 5)], [], tasks=[task], rules={"turns": 3})
    assert not [each for each in game.events() if isinstance(each, TaskWorked)]


@pytest.mark.parametrize(
    "goal",
    [
        {"aim": "hold", "at": (25, 27)},
        {"aim": "reach", "zone": [(22, 24), (29, 24), (29, 32), (22, 32)], "count": 2},
    ],
    ids=["hold", "reach"],
)
def test_m7_it_leaves_the_fight_to_be_in_place_by_the_last_turn(goal):
    red = [ship("One", "escort", 4, 4), ship("Two", "escort", 4, 8)]
    assert met(played(red, [goal | {"points": 9}])) == [1]


def test_m7_it_keeps_a_place_from_the_enemy():
    hold = {"aim": "hold", "at": (25, 16), "points": 9}
    blue = [ship("Rival", "hauler", 44, 6)]
    assert met(played([ship("Hauler", "hauler", 25, 16)], [hold], blue)) == [0]


@pytest.mark.parametrize("bot", ["recruit", "veteran", "elite"])
def test_m7_it_shoots_at_the_ship_that_a_goal_is_about_and_not_the_nearest(bot):
    blue = [ship("Decoy", "hauler", 16, 14), ship("Prize", "hauler", 19, 20)]
    goal = {"aim": "destroy", "unit": "Prize", "points": 8}
    table = DeltaVectorTable([ship("Hunter", "cruiser", 10, 16)], blue, **settings([goal]))
    plot = chosen(table.activate("hunter"), bot).answer
    assert {each.target for each in plot.attacks} == {"prize"}


@pytest.mark.parametrize("rules", [{}, {"fog": True, "sight_range": 16}], ids=["clear", "fog"])
def test_m7_it_cuts_off_a_runner_though_a_decoy_is_nearer(rules):
    red = [ship("Hauler", "hauler", 3, 23, wounds=9), ship("Decoy", "buoy", 30, 2)]
    game = played(red, [EAST], [ship("Hunter", "cruiser", 42, 6)], terrain=(), rules=rules)
    plots = (each.answer for each in game.history if isinstance(each.answer, Plot))
    assert "hauler" in {attack.target for plot in plots for attack in plot.attacks}


def test_m7_an_escort_stays_by_its_runner():
    red = [ship("Hauler", "hauler", 3, 28), ship("Guard", "escort", 3, 16)]
    picket = [ship("Picket", "buoy", 10, 2, weapons=["beam"])]
    state = play_until(begin(red, [EAST], picket, terrain=()), after_turn(3)).state
    assert dist(state.unit("guard").at, state.unit("hauler").at) < 9


def test_m7_it_guards_a_task_against_an_enemy_that_has_yet_to_arrive():
    red = [{"name": "Hauler", "profile": "hauler", "arrives": 6}]
    task, blue = SALVAGE | {"at": (38, 10), "units": "red"}, [ship("Guard", "escort", 40, 29)]
    game = begin(red, [SALVAGED], blue, terrain=(), tasks=[task], rules={"turns": 12})
    guard = play_until(game, after_turn(4)).state.unit("guard")
    assert dist(guard.at, task["at"]) < 8


def plot_of_a_flagship(goals, wounds=6, at=(24, 16)):
    red = [ship("Flag", "cruiser", *at, wounds=wounds), ship("Aide", "escort", 3, 3)]
    blue = [ship(f"Wolf{n}", "cruiser", at[0] + 12, 13 + 3 * n) for n in range(3)]
    table = DeltaVectorTable(red, blue, **settings(goals)).activate("flag")
    return chosen(table).answer


def test_m7_a_ship_that_must_survive_opens_the_range():
    survive = {"aim": "survive", "unit": "Flag", "points": 15}
    assert plot_of_a_flagship([survive]).end[0] < 22 < plot_of_a_flagship([]).end[0]


def test_dv25_it_gives_up_half_its_hull_only_when_it_would_lose_more_by_staying():
    survive = {"aim": "survive", "unit": "Flag", "points": 15}
    assert plot_of_a_flagship([survive], wounds=1, at=(3, 16)).end[0] < 0.7
    assert plot_of_a_flagship([survive], wounds=30, at=(3, 16)).end[0] > 0.7


def test_m7_late_in_a_game_it_closes_when_behind_and_stands_off_when_ahead():
    def range_after(scorer):
        events = [{"name": "Lead", "when": "turn 1", "do": f"score 3 for {scorer}"}]
        red, blue = [ship("Ours", "cruiser", 14, 16)], [ship("Theirs", "cruiser", 26, 16)]
        keys = settings([], events=events, tasks=[SALVAGE | {"do": "score 9 for enemy"}])
        table = DeltaVectorTable(red, blue, **keys | {"rules": {"turns": 1}}).activate("ours")
        return dist(chosen(table).answer.end, (26, 16))

    assert range_after("blue") < range_after("red")


def test_m7_a_hidden_runner_comes_out_in_time():
    red = [ship("Hauler", "hauler", 6, 16, hidden=True)]
    game = played(red, [EAST], terrain=[box("nebula", 2, 12, 10, 20)], rules={"turns": 8})
    assert met(game) == [1]


def test_m7_a_guess_at_a_ship_is_sent_on_no_assignment_that_has_no_way_to_it():
    task, fog = SALVAGE | {"at": (18, 16)}, {"turns": 2, "fog": True}  # Inside an asteroid.
    game = played([ship("Hauler", "hauler", 4, 16)], [SALVAGED, EAST], tasks=[task], rules=fog)
    assert met(game) == [0, 0]


def test_m7_a_runner_deploys_where_its_way_is_shortest():
    game = begin([{"name": "Hauler", "profile": "hauler"}], [EAST | {"edge": "south"}])
    assert play_until(game, after_turn(0)).state.unit("hauler").at[1] > 26


def test_m5_the_evaluation_counts_a_goal_once_whether_or_not_it_has_been_scored():
    red = [ship("Hauler", "hauler", 44, 16, velocity=(6, 0)), ship("Aide", "hauler", 3, 3)]
    table = DeltaVectorTable(red, BUOY, **settings([EAST]))
    before = Evaluation(table.state).features(Side.RED)["points"]
    table.activate("hauler").plot()
    assert (table["hauler"].whereabouts, table.state.score.red) == (Whereabouts.LEFT, 10)
    assert 9 < before <= Evaluation(table.state).features(Side.RED)["points"] == 10


def test_m7_the_evaluation_knows_when_a_runner_is_too_late():
    state = DeltaVectorTable([ship("Hauler", "hauler", 4, 16)], BUOY, **settings([EAST])).state
    assert Evaluation(state).features(Side.RED)["points"] > 6
    assert Evaluation(evolve(state, turn=4)).features(Side.RED)["points"] == 0
