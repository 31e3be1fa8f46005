"""Ways that need a jump or a climb (M7)."""

import pytest

from tests.benchmarks.mission_tables import squad, task
from tests.bots.missions.play import EAST, general, has_met_all, mission, played
from tests.game_driver import box, line
from tests.games.ground import every_game

WALL = line("wall", (20, 0), (20, 30))
JUMPER = squad("Ash", 10, 10, profile="sergeant")
SIGNAL = {"aim": "task", "task": "Signal"}
OBSTACLES = {
    "two walls": [WALL, line("wall", (30, 0), (30, 30))],
    "a river that narrows far off": [box("water", 16, 0, 32, 22), box("water", 20, 22, 23, 30)],
    "a block too wide to clear": [box("building", 16, 0, 32, 30)],
}


@pytest.mark.parametrize("bot", ["recruit", "veteran", "elite", general])
def test_m7_it_jumps_a_wall_to_leave(bot):
    assert has_met_all(played(mission("code-zero", [JUMPER], [EAST], [WALL]), bot))


@pytest.mark.parametrize("bot", ["recruit", "veteran"])
@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_m7_a_squad_finds_where_to_jump(obstacle, bot):
    red = [JUMPER | {"models": 4}]
    assert has_met_all(played(mission("code-zero", red, [EAST], OBSTACLES[obstacle]), bot))


def test_m7_it_jumps_where_the_way_round_is_too_long():
    goals = [{"aim": "reach", "zone": [[16, 0], [22, 0], [22, 5], [16, 5]], "unit": "Ash"}]
    wall = line("wall", (13, 0), (13, 28))
    red = [squad("Ash", 10, 2, profile="sergeant")]
    assert has_met_all(played(mission("code-zero", red, goals, [wall], rules={"turns": 1})))


@pytest.mark.parametrize("terrain", [WALL, box("building", 20, 6, 28, 14)], ids=["wall", "roof"])
def test_m7_it_jumps_to_a_task(terrain):
    tasks = [task("Signal", (24, 10))]
    assert has_met_all(played(mission("code-zero", [JUMPER], [SIGNAL], [terrain], tasks=tasks)))


@every_game
@pytest.mark.parametrize("goal", [EAST, SIGNAL], ids=["over it", "onto it"])
def test_m7_it_climbs_a_building(game, goal):
    block, tasks = box("building", 20, 0, 28, 30, climbable=True), [task("Signal", (24, 10))]
    set_up = mission(game, [squad("Ash", 14, 10)], [goal], [block], tasks=tasks, rules={"turns": 8})
    assert has_met_all(played(set_up))
