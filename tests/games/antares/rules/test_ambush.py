"""The move that pauses, and the ambush that is sprung on it."""

import pytest

from game.engine.answers import Move
from game.engine.errors import IllegalAnswerError
from game.engine.events import Casualties, Interrupted, Lapsed, Moved, Offered
from game.engine.position import waiting
from game.geometry.plane import gap, length
from tests.game_driver import unit
from tests.games.antares.table import ALLEY, FAIL, PASS, AntaresTable, facing, squad, street

ACROSS = (10, 0)


def fir(**keys):
    """A second ambusher, with the whole street in view."""
    return squad("Fir", 30, 40, order="ambush", **keys)


def xs(unit):
    return [pytest.approx(model.at[0]) for model in unit.models]


def test_worked_example_an_ambush_is_kept_and_halts_the_first_to_cross():
    ash = unit("Ash", "troopers", (19, 26), (17.5, 26), (16, 26))
    blue = [squad("Birch", 24, 7), squad("Fir", 12, 16, 1)]
    table = AntaresTable([ash], blue, terrain=ALLEY)
    table.order("birch", "ambush")
    table.idle("ash", "fir")
    table.pick("keep")
    assert (table.state.turn, table.bag) == (2, (1, 1))
    table.run("ash", ACROSS)
    table.react("ambush", "birch", at=0.65)
    assert xs(table["ash"]) == [25.5, 24, 22.5]
    assert (table.prompt, table["birch"].order) == ("Roll to hit for Birch", "fire")
    table.volley(hits=2, wounds=1)
    assert xs(table["ash"]) == [29, 26]


def test_a_move_is_logged_at_its_planned_length_though_the_model_going_furthest_fell():
    ash = unit("Ash", "troopers", (19, 26), (17.5, 26))
    table = AntaresTable([ash], [squad("Birch", 24, 7, order="ambush")], terrain=ALLEY)
    table.order("ash", "run")
    table.game.answer(Move((((19, 26), (27.9, 26)), ((17.5, 26), (26.7, 26)))))
    table.react("ambush", "birch", at=0.7)
    table.volley(hits=1, wounds=1)
    table.roll(PASS)
    assert xs(table["ash"]) == [27.9]
    assert table.events(Moved)[-1].text == 'Ash ran 9.2"'


def test_g11_the_move_pauses_at_the_first_point_where_an_enemy_could_react():
    table = street()
    table.run("ash", ACROSS)
    ((first, last),) = table.opening("ambush", "birch").stretches
    assert (table.question.side, table.question.done, last) == ("blue", first, 1)
    assert 0.1 < first < 0.3
    assert table["ash"].models[0].at == pytest.approx((19 + 10 * first, 26))
    assert table.question.paths[0] == ((19, 26), (29, 26))
    with pytest.raises(IllegalAnswerError, match="G11"):
        table.react("ambush", "birch", at=first - 0.01)
    table.react("ambush", "birch", at=first)
    assert table.prompt == "Roll to hit for Birch"


def test_g11_passing_is_asked_once_a_move():
    table = street(fir())
    table.run("ash", (3, 0), (3, 2), (7, 2))
    table.decline()
    assert (len(table.events(Offered)), table.events(Interrupted)) == (1, [])
    assert (table["ash"].models[0].at, table["birch"].order) == ((26, 28), "ambush")


def test_g11_an18_several_ambushers_spring_in_path_order():
    table = street(fir())
    table.run("ash", ACROSS)
    table.react("ambush", "birch", at=0.5)
    table.volley()
    assert table.offered == {("ambush", "fir")}
    with pytest.raises(IllegalAnswerError, match="G11"):
        table.react("ambush", "fir", at=0.4)
    table.react("ambush", "fir", at=0.8)
    table.volley()
    assert xs(table["ash"]) == [29, 27.5, 26]
    assert len(table.events(Interrupted)) == 1


def test_an18_one_ambush_per_move():
    table = street(fir(), rules={"one_ambush_per_move": True})
    table.run("ash", ACROSS)
    table.react("ambush", "birch")
    table.volley()
    assert (table.offered, table["fir"].order) == (set(), "ambush")
    assert "Fir stayed in Ambush: cannot spring on a move that has been ambushed" in table.log


@pytest.mark.parametrize(("inches", "offered"), [(2.01, {("ambush", "birch")}), (1.99, set())])
def test_an18_the_field_of_fire_ends_at_weapon_range(inches, offered):
    table = facing(52, blue={"order": "ambush"})
    table.run("ash", (inches, 0))
    assert table.offered == offered


def test_an18_an_advance_is_ambushed_and_the_survivors_still_shoot():
    table = facing(15, blue={"order": "ambush"})
    table.order("ash", "advance")
    table.move_by((5, 0))
    table.react("ambush", "birch", at=0.5)
    assert table.needs == [6, 6, 6]
    table.volley(hits=1, wounds=1)
    table.pick("shoot", target="birch")
    assert table.needs == [4, 4]


def test_an18_a_unit_that_stays_where_it_is_cannot_be_ambushed():
    table = facing(15, blue={"order": "ambush"})
    table.order("ash", "advance")
    table.move_by()
    assert table.prompt == "Pick a target for Ash"


def test_an9_the_ambushed_cannot_react_to_the_ambush():
    table = street()
    table.run("ash", ACROSS)
    table.react("ambush", "birch")
    assert table.prompt == "Roll to hit for Birch"


@pytest.mark.parametrize(("at", "needs"), [(0.2, 5), (0.8, 6)])
def test_g12_range_is_taken_where_the_move_is_paused(at, needs):
    table = facing(25, blue={"order": "ambush"})
    table.run("ash", ACROSS)
    table.react("ambush", "birch", at=at)
    assert table.needs == [needs] * 3


def test_g12_casualties_fall_where_hit_and_survivors_finish_the_same_path():
    table = street()
    table.run("ash", (7, 0), (7, 3))
    table.react("ambush", "birch", at=0.65)
    assert [line.text for line in waiting(table.state)] == ['Ash: 3.5" of the run to go']
    table.volley(hits=1, wounds=1)
    assert table.events(Casualties)[0].fallen == (pytest.approx((24, 26)),)
    assert [model.at for model in table["ash"].models] == [(26, 29), (23, 29)]
    steps = table.events(Moved)
    assert sum(length(each.paths[0]) * (each.end - each.start) for each in steps) == pytest.approx(
        10
    )


def test_g12_a_base_stopped_on_a_friend_backs_along_its_own_path():
    red = [unit("Ash", "troopers", (5, 20), pins=3), squad("Elm", 8, 20, 1)]
    table = AntaresTable(red, [squad("Birch", 12, 20, 1)])
    table.order("ash", "assault")
    table.roll(PASS)
    table.pick("assault", target="birch")
    table.react("stand_and_shoot", "birch", at=0.5)
    table.roll(PASS)
    table.volley(hits=1)
    table.roll(FAIL)
    (backed,) = table["ash"].bases
    assert backed.centre == pytest.approx((7, 20), abs=0.06)
    assert gap(backed, table["elm"].bases[0]) > -0.01


def test_g13_the_move_of_a_destroyed_unit_lapses_and_no_one_else_is_asked():
    table = street(fir())
    table.run("ash", ACROSS)
    table.react("ambush", "birch", at=0.65)
    table.volley(hits=3, wounds=3)
    assert table.events(Lapsed)[-1].text == "Ash fell, and the run lapsed"
    assert (table.prompt, table["fir"].order) == ("Draw an order die", "ambush")


def test_the_window_says_why_each_other_unit_cannot_react():
    hidden, busy = squad("Yew", 36, 16, 1, order="ambush"), squad("Box", 30, 40, order="fire")
    table = street(hidden, busy)
    table.run("ash", ACROSS)
    assert table.barred == {
        "blue-spare": ("not in Ambush", "AN18"),
        "yew": ("Ash out of sight or range", "AN18"),
        "box": ("already under orders: Fire", "AN6"),
    }
    with pytest.raises(IllegalAnswerError, match="AN6"):
        table.react("ambush", "box")


def test_the_log_says_why_no_window_opened():
    table = street()
    table.run("ash", (-3, 0))
    assert "Birch stayed in Ambush: Ash out of sight or range" in table.log


def test_an_ambusher_whose_stretch_has_gone_by_is_told_so():
    blue = [squad("Birch", 55, 20, order="ambush"), squad("Fir", 20, 5, order="ambush")]
    table = AntaresTable([squad("Ash", 12, 20), squad("Elm", 2, 2, 1)], blue, size=(60, 48))
    table.run("ash", (-10, 0))
    table.react("ambush", "fir", at=0.9)
    table.volley()
    assert "Birch stayed in Ambush: the chance came earlier in the move" in table.log


def test_a_friends_move_opens_no_window():
    table = street(squad("Yew", 19, 30, 1))
    table.run("yew", ACROSS)
    assert (table.events(Offered), table["birch"].order) == ([], "ambush")


def test_g17_a_side_can_be_forbidden_every_reaction():
    table = street(rules={"no_reactions": "blue"})
    table.run("ash", ACROSS)
    assert "Birch stayed in Ambush: forbidden to react" in table.log
    table = facing(10, rules={"no_reactions": "blue"})
    table.aim("ash", "birch")
    assert table.offered == set()
    table = facing(10, rules={"no_reactions": "blue"})
    table.aim("birch", "ash")
    assert ("go_down", "ash") in table.offered


@pytest.mark.parametrize(("sight", "offered"), [("bases", 1), ("centres", 0)])
def test_g4_the_sight_option_decides_whether_a_bases_edge_is_seen(sight, offered):
    table = street(rules={"sight": sight})
    table.run("ash", (2.5, 0))
    assert len(table.offered) == offered


def test_the_planned_path_shows_the_same_threat_as_the_window():
    table = street()
    table.order("ash", "run")
    paths = [(at, (at[0] + 10, at[1])) for at, _ in table["ash"].bases]
    (threat,) = table.game.ruleset.threats(table.state, table["ash"], paths)
    table.move_by(ACROSS)
    assert threat.stretches == table.opening("ambush", "birch").stretches
