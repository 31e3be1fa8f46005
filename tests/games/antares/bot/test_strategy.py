"""The Antares veteran, in positions that have one sensible answer."""

from math import dist

import pytest

from game.bots.ladder import BOTS
from game.engine.answers import Pass, Pick
from game.engine.sides import BySide, Side
from game.match.seats import consult
from game.rules.shooting import LineOfFire
from game.scenarios.loading import load_scenario
from tests.bundled import play_out
from tests.game_driver import box, unit
from tests.games.antares.table import ALLEY, PASS, AntaresTable, facing, squad, street


def veteran(table):
    return consult(BOTS["veteran"], table.game).answer


def follow(table):
    table.game.answer(answer := veteran(table))
    return answer


@pytest.mark.parametrize("side", Side)
def test_it_beats_random_play_from_either_side(side):
    scenario = load_scenario("crossroads-patrol")
    for seed in range(2):
        game = scenario.begin(seed)
        play_out(game, BySide("random", "random").having(side, "veteran"))
        assert game.state.result.winner is side


def test_it_takes_an_objective_and_stands_in_the_cover_there():
    table = AntaresTable(
        [squad("Ash", 5, 20), {"profile": "troopers", "models": 12, "arrives": 6}],
        [squad("Birch", 45, 20, order="run")],
        terrain=[box("rough", 12.5, 22.5, 18, 28)],
        objectives=[{"at": (14, 22)}],
    )
    follow(table)
    follow(table)
    assert dist(table["ash"].centre, (14, 22)) < 4
    assert LineOfFire(table.state, table["birch"], table["ash"]).has_cover


def test_it_lays_an_ambush_over_the_enemys_way_and_keeps_it():
    ash = unit("Ash", "troopers", (17, 26), (15.5, 26), (14, 26))
    objectives = [{"at": (24, 10)}, {"at": (32, 26)}]
    table = AntaresTable([ash], [squad("Birch", 24, 8)], terrain=ALLEY, objectives=objectives)
    table.roll(2)
    assert follow(table) == Pick("ambush", "birch")
    table.idle("ash")
    assert veteran(table) == Pick("keep")


def test_it_springs_an_ambush_where_the_shot_is_best():
    table = facing(25, blue={"order": "ambush"})
    table.run("ash", (10, 0))
    assert veteran(table).at > 0.5


def test_the_ambusher_with_the_earlier_point_goes_first():
    table = street(squad("Fir", 46, 30, 5, order="ambush"))
    table.run("ash", (10, 0))
    for _ in range(2):
        follow(table)
        table.volley()
    assert table["birch"].order == table["fir"].order == "fire"


def test_scouts_run_out_of_a_guns_sight():
    red, blue = {"profile": "gun_team", "models": 2}, {"profile": "scouts"}
    table = facing(28, red=red, blue=blue, terrain=[box("building", 24, 24, 30, 40)])
    table.aim("ash", "birch")
    assert follow(table).reaction == "run_to_cover"
    table.roll(PASS)
    follow(table)
    assert "there is no sight of Birch" in table.log


def test_scouts_escape_breachers_but_stand_against_a_lone_militiaman():
    table = facing(6, red={"profile": "breachers"}, blue={"profile": "scouts"})
    table.assault("ash", "birch")
    assert follow(table).reaction == "escape"
    table.roll(PASS)
    follow(table)
    assert "Ash did not reach Birch" in table.log

    table = facing(6, red={"profile": "militia", "models": 1}, blue={"order": "ambush"})
    table.assault("ash", "birch")
    assert veteran(table).reaction in ("stand_and_shoot", "ambush")


def test_it_keeps_its_die_rather_than_gamble_on_a_hopeless_test():
    red = {"profile": "militia", "models": 1}
    table = facing(10, red=red, blue={"profile": "drones", "pins": 3})
    table.aim("ash", "birch")
    assert veteran(table) == Pass()
