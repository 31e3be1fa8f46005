"""Units that must get to an exit or a place (M7)."""

from pathlib import Path

import pytest

from game.bots.missions.duties import duties
from game.bots.missions.duty import Role
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.scenarios.loading import load_scenario
from tests.benchmarks.mission_tables import squad, task
from tests.bots.missions.play import BRIDGE, EAST, RIVER, general, has_met_all, mission, played
from tests.game_driver import box, line
from tests.games.ground import every_game

FAULTS = Path(__file__).parents[2] / "faults"
every_bot = pytest.mark.parametrize("bot", ["recruit", "veteran", general])


def trucks(count=3):
    return [
        squad(f"T{n}", 3 + 4 * n, 14.5, profile="truck", group="trucks", facing=90)
        for n in range(count)
    ]


@pytest.mark.parametrize("bot", ["recruit", "veteran", "elite", general])
def test_m7_a_big_base_finds_the_bridge_and_the_exit(bot):
    game = played(load_scenario(FAULTS / "big-base-exit.toml"), bot)
    assert game.state.score.red == 3


@every_bot
@every_game
def test_m7_a_column_crosses_one_bridge_and_leaves(game, bot):
    goal = EAST | {"unit": "trucks", "count": 3}
    assert has_met_all(
        played(mission(game, trucks(), [goal], [RIVER, BRIDGE], rules={"turns": 9}), bot)
    )


@every_game
def test_m7_a_base_takes_the_gap_that_it_fits(game):
    wall = [
        line("wall", (20, 0), (20, 4)),
        line("wall", (20, 6), (20, 22)),
        line("wall", (20, 26), (20, 30)),
    ]
    crawler = squad("Crawler", 12, 5, profile="crawler")
    assert has_met_all(played(mission(game, [crawler], [EAST], wall)))


@every_game
def test_m7_it_finds_the_gate_in_a_wall_along_the_edge(game):
    wall = [line("wall", (43.5, 0), (43.5, 16)), line("wall", (43.5, 20), (43.5, 30))]
    assert has_met_all(played(mission(game, [squad("Ash", 36, 4)], [EAST], wall)))


@every_game
def test_m7_a_unit_that_starts_at_its_exit_leaves(game):
    assert has_met_all(played(mission(game, [squad("Ash", 43.4, 4, profile="envoy")], [EAST])))


@pytest.mark.parametrize(("turns", "points"), [(6, 50), (1, 5)])
def test_m7_it_takes_the_best_exit_that_it_has_time_for(turns, points):
    goals = [EAST | {"points": 50}, {"aim": "leave", "edge": "north", "points": 5}]
    set_up = mission("antares", [squad("Ash", 10, 8)], goals, rules={"turns": turns})
    assert played(set_up).state.score.red == points


@pytest.mark.parametrize(("chance", "runs"), [(0, False), (0.5, True)])
def test_m7_it_runs_for_an_exit_that_needs_the_extra_turn(chance, runs):
    rules = {"turns": 2, "extra_turn_chance": chance}
    state = mission("antares", [squad("Ash", 13.5, 8)], [EAST], rules=rules).state
    assert any(each.role is Role.RUN for each in duties(state, Side.RED).values()) == runs


def test_m7_with_a_count_one_spare_runs_and_the_rest_escort():
    squads = [squad(f"S{n}", 20 - 4 * n, 8) for n in range(4)]
    state = mission("antares", squads, [EAST | {"count": 1}]).state
    roles = [duties(state, Side.RED)[f"s{n}"].role for n in range(4)]
    assert roles == [Role.RUN, Role.RUN, Role.ESCORT, Role.ESCORT]


@pytest.mark.parametrize(
    "goal", [EAST | {"points": -1}, EAST | {"points": 1, "ends_game": True}], ids=["costs", "loses"]
)
def test_m7_it_does_not_leave_to_its_cost(goal):
    lives = [{"aim": "survive", "unit": "Prisoner", "points": 3}]
    game = played(mission("antares", [squad("Ash", 41, 4)], [goal], blue_goals=lives))
    assert game.state.unit("ash").whereabouts is Whereabouts.ON_TABLE


@every_game
def test_m7_named_units_end_in_their_zone_and_another_holds_its_place(game):
    zone = box("", 34, 2, 40, 8)["points"]
    goals = [{"aim": "reach", "unit": "Medic", "zone": zone}, {"aim": "hold", "at": [30, 22]}]
    red = [squad("Medic", 8, 24, profile="envoy"), squad("Ash", 8, 5)]
    assert has_met_all(played(mission(game, red, goals, [RIVER, BRIDGE])))


@every_game
def test_m7_a_reserve_comes_on_by_its_own_edge_near_its_exit(game):
    courier = squad("Courier", profile="envoy", arrives=2, edge="north")
    set_up = mission(
        game, [squad("Ash", 3, 3), courier], [EAST | {"unit": "Courier"}], rules={"turns": 3}
    )
    assert has_met_all(played(set_up))


@every_game
@pytest.mark.parametrize(
    "when", ["after red reaches 30,5", "red holds 30,5", "after Ash comes within 2 of the bridge"]
)
def test_m7_it_goes_for_an_event_that_scores(game, when):
    events = [{"name": "Signal", "when": when, "do": "score 2 for red"}]
    set_up = mission(
        game, [squad("Ash", 8, 24)], terrain=[RIVER, BRIDGE], events=events, rules={"turns": 4}
    )
    assert played(set_up).state.score.red == 2


def test_m7_a_convoy_under_fire_does_not_hide_until_time_runs_out():
    set_up = load_scenario(FAULTS / "timid-convoy.toml")
    games = (played(set_up, blue="veteran", seed=seed) for seed in range(1, 7))
    assert any(each.state.score.red for each in games)


@pytest.mark.parametrize(("enemy_at", "hurries"), [(36, False), (3, True)], ids=["ahead", "behind"])
def test_m7_a_runner_takes_its_time_only_while_its_escort_clears_the_way(enemy_at, hurries):
    red, blue = [squad("Courier", 30, 8), squad("Ash", 26, 16)], [squad("Picket", enemy_at, 4)]
    set_up = mission("antares", red, [EAST | {"unit": "Courier"}], blue=blue)
    state = set_up.state.having(evolve(set_up.state.unit("prisoner"), whereabouts=Whereabouts.LEFT))
    assert (duties(state, Side.RED)["courier"].urgency == 1) == hurries


def test_m7_troops_hold_an_objective_until_they_must_leave():
    keys = {"objectives": [{"name": "the ford", "at": [30, 10]}]}
    state = played(mission("antares", [squad("Ash", 30, 10)], [EAST | {"points": 9}], **keys)).state
    assert state.score.red >= 9 + 2


@every_game
def test_m7_raiders_beside_their_exit_do_the_job_before_they_leave(game):
    home = {"aim": "leave", "edge": "west", "count": 2, "points": 2}
    goals = [{"aim": "task", "task": "Raid", "points": 3}, home]
    red, tasks = [squad("Ash", 3, 10), squad("Birch", 3, 20)], [task("Raid", (14, 14))]
    set_up = mission(game, red, goals, tasks=tasks, rules={"turns": 8})
    assert Role.RUN not in {e.role for e in duties(set_up.begin(1).state, Side.RED).values()}
    assert played(set_up).state.score.red == 5
