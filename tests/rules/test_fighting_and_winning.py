"""G14-G17, played with the Antares rules."""

from random import Random

import pytest

from game.engine.answers import Place
from game.engine.errors import IllegalAnswerError
from game.engine.events import Lapsed
from game.engine.state import Result
from tests.game_driver import box, column_of, line, unit
from tests.games.antares.table import FAIL, PASS, AntaresTable, squad

ONE_TURN = {"turns": 1}


def shooting(ash, birch, **keys):
    red, blue = [unit("Ash", "troopers", *ash)], [unit("Birch", "troopers", *birch, order="run")]
    table = AntaresTable(red, [*blue, squad("Fir", 59, 47, 1)], size=(60, 48), **keys)
    table.aim("ash", "birch")
    return table


def numbers(unit):
    return [model.number for model in unit.models]


def test_g14_only_models_that_see_and_reach_shoot():
    wall = line("wall", (6, 21), (6, 26))
    assert len(shooting([(5, 20), (5, 22.5), (5, 24)], [(30, 20)], terrain=[wall]).needs) == 1
    assert len(shooting([(5, 20), (4, 20), (3, 20)], [(55, 20)]).needs) == 2


def test_g14_casualties_fall_nearest_first_and_the_leader_last():
    table = shooting(column_of(3, 5, 20), [(15, 20), (18, 20), (16.5, 20), (19.5, 20), (21, 20)])
    table.volley(hits=2, wounds=2)
    assert numbers(table["birch"]) == [0, 3, 4]


def test_g14_unseen_models_are_safe_and_the_nearest_survivor_leads():
    house = box("building", 12, 21, 14, 40)
    table = shooting([(5, 20), (3.5, 20), (2, 20)], [(15, 20), (15, 25), (15, 23)], terrain=[house])
    table.volley(hits=3, wounds=3)
    assert numbers(table["birch"]) == [2, 1]


@pytest.mark.parametrize(("rough_ends", "save"), [(20.2, 5), (21.7, 7)])
def test_g7_a_unit_has_cover_when_half_its_seen_models_do(rough_ends, save):
    table = shooting(
        [(5, 20)], column_of(4, 15, 20), terrain=[box("rough", 14, 10, 18, rough_ends)]
    )
    table.roll(1)
    assert table.needs == [save]


def undeployed(name, **keys):
    return {"name": name, "profile": "troopers", "models": 1, **keys}


def test_g15_the_sides_roll_to_begin_and_take_turns_to_deploy_in_their_zones():
    table = AntaresTable([undeployed("Ash")], [undeployed(name) for name in "XYZ"], first=None)
    table.roll(3, 3)
    table.roll(2, 5)
    with pytest.raises(IllegalAnswerError, match="wholly inside the zone"):
        table.game.answer(Place("x", ((40.4, 5),)))
    sides = []
    for name, at in (("x", (40.5, 5)), ("ash", (5, 5)), ("z", (44, 9)), ("y", (44, 13))):
        sides.append(table.question.side)
        table.game.answer(Place(name, (at,)))
    assert (sides, table.state.turn) == (["blue", "red", "blue", "blue"], 1)


def test_g15_a_reserve_has_no_die_until_it_arrives():
    table = AntaresTable(
        [squad("Ash", 5, 20), undeployed("Elm", arrives=2)], [squad("Birch", 40, 20)]
    )
    assert table.bag == (1, 1)
    table.idle("ash", "birch")
    table.game.answer(table.question.any_answer(Random(1)))
    assert (table.state.turn, table.bag) == (2, (2, 1))


def test_g15_a_reserve_with_no_room_waits():
    zone = {"zone": [(0, 0), (1.5, 0), (1.5, 1.5), (0, 1.5)]}
    red = [squad("Ash", 5, 20), undeployed("Elm", arrives=2)]
    table = AntaresTable(red, [squad("Birch", 5.75, 0.75, 1)], red_side=zone)
    table.run("birch", (-5, 0))
    table.idle("ash")
    assert table.events(Lapsed)[-1].text == "Elm had no room to deploy, and stayed in reserve"


@pytest.mark.parametrize(
    ("red_x", "blue_x", "score"), [(16.5, 30, (1, 0)), (16.4, 23.5, (0, 1)), (19, 23.5, (0, 0))]
)
def test_g16_an_objective_is_held_within_3_unless_contested(red_x, blue_x, score):
    red, blue = [squad("Ash", red_x, 20)], [squad("Birch", blue_x, 20)]
    table = AntaresTable(red, blue, objectives=[{"at": (20, 20)}])
    table.idle("ash", "birch")
    assert (table.state.score.red, table.state.score.blue) == score


def after_one_volley(wounds, **keys):
    table = AntaresTable([squad("Ash", 5, 20)], [squad("Birch", 15, 20, order="run")], **keys)
    table.aim("ash", "birch")
    table.volley(wounds, wounds)
    return table.state.result


def test_g16_points_decide_then_value_destroyed_and_otherwise_it_is_a_draw():
    held = [{"at": (16, 20)}]
    assert after_one_volley(1, rules=ONE_TURN, objectives=held) == Result(
        "blue", "points, 1 to 0", "turn_limit", "points"
    )
    assert after_one_volley(1, rules=ONE_TURN) == Result(
        "red", "enemy value destroyed, 20 to 0", "turn_limit", "tie_break"
    )
    assert after_one_volley(0, rules=ONE_TURN).winner is None


def test_g16_a_side_with_no_units_left_loses_at_once():
    assert after_one_volley(3) == Result("red", "Blue has no units left", "wipe_out")


def test_g16_if_both_are_wiped_out_the_value_destroyed_decides():
    table = AntaresTable([squad("Ash", 5, 20, 1)], [squad("Birch", 15, 20, 1, "scouts")])
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    table.roll(PASS)
    table.volley(1, 1)
    table.volley(1, 1)
    assert table.state.result == Result(
        "blue", "enemy value destroyed, 20 to 18", "wipe_out", "tie_break"
    )


@pytest.mark.parametrize(
    ("goal", "points"),
    [
        ({"aim": "destroy", "unit": "Birch", "points": 3}, 3),
        ({"aim": "destroy", "unit": "Fir"}, 0),
        ({"aim": "survive", "unit": "Ash", "points": 2}, 2),
        ({"aim": "hold", "at": (7, 20)}, 1),
        ({"aim": "hold", "at": (30, 20)}, 0),
        ({"aim": "reach", "zone": [(5.4, 0), (9, 0), (9, 40), (5.4, 40)]}, 1),
        ({"aim": "reach", "zone": [(5.6, 0), (9, 0), (9, 40), (5.6, 40)]}, 0),
    ],
)
def test_g16_goals_score_at_the_end(goal, points):
    blue = [squad("Birch", 15, 20, order="run"), squad("Fir", 40, 40, order="run")]
    table = AntaresTable([squad("Ash", 5, 20)], blue, rules=ONE_TURN, red_side={"goals": [goal]})
    table.aim("ash", "birch")
    table.volley(3, 3)
    assert table.state.score.red == points


def making_for_the_edge(birch="run", **ash):
    goals = {"goals": [{"aim": "leave", "edge": "north", "points": 2}]}
    blue = [squad("Birch", 30, 20, order=birch)]
    return AntaresTable([squad("Ash", 10, 8, **ash)], blue, rules=ONE_TURN, red_side=goals)


def test_g16_a_side_that_has_left_by_its_edge_is_not_beaten():
    table = making_for_the_edge()
    table.run("ash", (0, -6.5))
    table.pick("leave")
    assert table.state.result == Result("red", "points, 2 to 0", "turn_limit", "points")


def test_g16_a_unit_more_than_an_inch_from_the_edge_cannot_leave():
    table = making_for_the_edge()
    table.run("ash", (0, -6.4))
    assert (table["ash"].on_table, table.state.result.winner) == (True, None)


def test_g16_an_ambushed_unit_that_breaks_still_reaches_the_edge_and_may_leave():
    table = making_for_the_edge("ambush", pins=3)
    table.order("ash", "run")
    table.roll(PASS)
    table.move_by((0, -7))
    table.react("ambush", "birch", at=0.99)
    table.volley(hits=1)
    table.roll(FAIL)
    table.pick("leave")
    assert table.state.result == Result("red", "points, 2 to 0", "turn_limit", "points")


def test_g8_a_squad_split_by_casualties_must_close_up():
    birch = unit("Birch", "troopers", (17, 17.5), (15, 19.5), (17, 21.5))
    table = AntaresTable([squad("Ash", 5, 19.5, 1)], [birch])
    table.aim("ash", "birch")
    table.decline()
    table.volley(hits=1, wounds=1)
    table.order("birch", "run")
    table.roll(PASS)
    with pytest.raises(IllegalAnswerError, match="close up"):
        table.move_by((3, 0))
    table.game.answer(table.question.stay())
    assert abs(table["birch"].models[0].at[1] - table["birch"].models[1].at[1]) <= 3
