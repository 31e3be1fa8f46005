"""Dragging a unit gives its order and its move, or its attack, in one gesture."""

from math import dist

import pytest

from game.engine.answers import Faces
from game.engine.events import Fired
from game.engine.questions import Choice, Window
from game.engine.table_questions import Movement
from game.match.seating import StandingOrder
from game.rules.plotting import Plotting
from game.ui.battle.tools.ordering import OrderingTool
from tests.games.antares import table as antares
from tests.games.code_zero import table as code_zero
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.warstrike.table import WarStrikeTable, squad
from tests.ui.battle.gestures import Commander, company


def test_the_order_follows_from_the_distance():
    player = Commander(company())
    player.drag_by("ash", (5, 0))
    assert player.picks == ["advance"]
    assert player.centre("ash") == pytest.approx((10, 5.75), abs=0.1)
    player.drag_by("birch", (10, 0))
    assert player.picks == ["advance", "at_the_double"]


def test_a_drag_just_beyond_the_lesser_order_stays_with_it_and_one_beyond_all_goes_furthest():
    player = Commander(company())
    player.drag_by("ash", (6.8, 0))
    player.drag_by("birch", (25, 0))
    assert player.picks == ["advance", "at_the_double"]
    assert [player.centre(each)[0] for each in ("ash", "birch")] == pytest.approx([11, 17], abs=0.1)


def test_the_drag_shows_each_reach_and_what_the_order_gives_up(drawn):
    player = Commander(company())
    player.pick_up("ash", to=(15, 6))
    assert {'Advance 6"', 'At the Double 12"'} <= drawn
    assert "At the Double: no shot, and no defensive fire" in drawn
    assert not player.picks


def test_z_picks_another_order():
    player = Commander(company())
    player.pick_up("ash", to=(9, 6))
    player.press("z")
    player.let_go()
    assert player.picks == ["at_the_double"]


def test_esc_and_a_drop_where_it_stands_and_a_drop_on_a_panel_all_cancel():
    player = Commander(company())
    player.pick_up("ash", to=(9, 6))
    player.press("escape")
    player.let_go()
    player.pick_up("ash", to=(9, 6))
    player.hover(player.pixel((5, 5)))
    player.let_go()
    player.pick_up("ash", to=(9, 6))
    player.hover((1200, 400))
    player.let_go()
    assert not player.picks
    assert isinstance(player.tool, OrderingTool)


def test_one_undo_takes_back_the_whole_drag_and_one_redo_gives_it_again():
    player = Commander(company())
    player.drag_by("ash", (5, 0))
    player.drag_by("birch", (5, 0))
    moved = player.game.state
    player.press("ctrl+z")
    assert player.picks == ["advance"]
    assert isinstance(player.game.question, Choice)
    player.press("ctrl+y")
    assert player.game.state == moved


def test_a_drag_onto_an_enemy_shows_the_odds_and_then_attacks_it(drawn):
    player = Commander(company(blue_x=20))
    player.pick_up("ash", to=player.centre("yew"))
    assert "Open Fire: every shot, and no move" in drawn
    assert player.tool.odds().forecast.spreads[0].unit == "yew"
    player.let_go()
    assert [(e.unit, e.target) for e in player.events(Fired)] == [("ash", "yew")]


def test_a_drop_on_an_enemy_that_cannot_be_attacked_gives_no_order():
    player = Commander(company())
    player.drag_to("ash", player.centre("yew"))
    assert not player.picks
    assert "Yew" in player.app.notice


def test_the_shot_after_a_move_is_asked_unless_c_has_ordered_it():
    player = Commander(company(blue_x=20))
    player.drag_by("ash", (3, 0))
    assert player.game.question.prompt == "At whom should Ash snap-fire?"
    player.click("pick hold_fire")
    player.pick_up("birch", to=(8, 12))
    player.press("c")
    shown = player.tool.shot.target
    player.let_go()
    assert [(e.unit, e.target) for e in player.events(Fired)] == [("birch", shown)]


@pytest.mark.parametrize("names_its_target", [True, False])
def test_ws2_a_drag_can_fire_first_and_then_advance_even_if_every_shot_misses(names_its_target):
    player = Commander(table := company(blue_x=20), rolls_dice=False)
    player.pick_up("ash", to=(3, 8))
    player.press("z")
    player.settle()
    if names_its_target:
        player.press("1")
    player.let_go()
    if not names_its_target:
        player.click_table(player.centre("yew"))
    table.attack(hits=0)
    player.play_on()
    assert player.picks == ["fire_and_advance", "fire"]
    assert player.centre("ash") == pytest.approx((3, 8), abs=0.1)


def test_a6_a_vehicle_is_turned_while_it_is_dragged():
    red = [squad("Ash", 5, 10, 1, "gun_carrier"), squad("Birch", 5, 30)]
    player = Commander(WarStrikeTable(red, [squad("Yew", 45)]))
    player.pick_up("ash", to=(9, 10))
    for _ in range(3):
        player.press(".")
    player.let_go()
    assert player.game.state.unit("ash").models[0].facing in (120, 135)


def test_a_suppressed_unit_that_is_dragged_falls_back():
    red = [squad("Ash", 15, suppressed=True), squad("Birch", 15, 20)]
    player = Commander(WarStrikeTable(red, [squad("Yew", 45)]))
    player.drag_by("ash", (4, 0))
    assert player.picks == ["fall_back"]


def test_a_click_on_the_ground_only_shows_the_move_and_a_second_gives_it():
    player = Commander(company())
    player.click_table((9, 6))
    assert isinstance(player.tool, OrderingTool), "nothing has been picked out yet"
    player.click_table(player.centre("birch"))
    player.click_table((9, 20))
    player.click_table((9, 12))
    assert not player.picks
    player.click_table((9, 12))
    assert player.centre("birch") == pytest.approx((9, 12), abs=0.1)


def test_the_keys_carry_a_unit_and_aim_it():
    player = Commander(company(blue_x=28))
    for key in ("right",) * 8 + ("return",):
        player.press(key)
    assert player.centre("ash") == pytest.approx((13, 5.75), abs=0.1)
    for key in ("right", "tab", "return"):
        player.press(key)
    assert player.picks == ["at_the_double", "open_fire", "fire"]


def test_the_selection_goes_on_to_the_next_unit_that_has_to_act():
    player = Commander(company())
    player.drag_by("birch", (5, 0))
    assert player.battle.session.selected == "cedar"


def test_a_drag_that_begins_during_an_animation_skips_it():
    player = Commander(company(), speed=1)
    player.drag_by("ash", (5, 0))
    while player.game.state.unit("ash").centre[0] < 9:
        player.wait(0.1)
    assert player.battle.session.playback
    player.drag_by("birch", (5, 0))
    assert player.picks == ["advance", "advance"]


@pytest.mark.parametrize("face", [antares.PASS, antares.FAIL])
def test_an4_the_drag_shows_the_order_test_and_a_failure_calls_off_the_move(face, drawn):
    table = antares.facing(70, red={"pins": 2})
    table.roll(1)
    player = Commander(table, rolls_dice=False)
    player.pick_up("ash", to=(9, 21.5))
    assert "60% obeys" in drawn
    player.let_go()
    player.battle.session.answer(Faces((face,)))
    player.wait()
    has_moved = dist(player.centre("ash"), (9, 21.5)) < 0.1
    assert has_moved is (face == antares.PASS)
    assert ("1 order called off" in player.app.notice) is not has_moved


def test_cz5_at_a_shared_screen_a_drag_only_declares_and_shows_no_path(drawn):
    player = Commander(code_zero.face_to_face())
    player.pick_up("alpha", to=(13, 6))
    assert "Declare: Move" in drawn
    assert not any('" of ' in each for each in drawn)
    assert not player.tool.shapes()
    player.let_go()
    assert isinstance(player.game.question, Window)
    player.wait()
    player.press("space")
    player.wait()
    assert isinstance(player.game.question, Movement)


def test_cz5_the_drag_goes_on_if_standing_orders_answer_the_window():
    player = Commander(code_zero.face_to_face())
    player.battle.session.runner.give_standing_order(["xray", "yankee"], StandingOrder.HOLD_FIRE)
    player.drag_to("alpha", (13, 6))
    player.play_on()
    assert player.centre("alpha") == pytest.approx((13, 6), abs=0.1)


def behind_the_curtain():
    player = Commander(code_zero.face_to_face(rules={"fog": True}))
    player.take_the_screen()
    player.drag_to("alpha", (13, 6))
    player.take_the_screen()
    return player


def test_cz5_behind_the_curtain_the_move_is_made_as_soon_as_the_enemy_passes():
    player = behind_the_curtain()
    assert player.battle.session.queued_orders is None
    player.press("space")
    player.wait()
    assert player.battle.session.question.paths[0][-1][0] == pytest.approx(13, abs=0.1)


def test_cz6_a_steal_calls_off_the_move_and_only_its_player_is_told():
    player = behind_the_curtain()
    player.select("xray")
    player.click("react steal xray")
    player.wait()
    assert not player.app.notice
    player.click("pick idle")
    player.take_the_screen()
    assert "Xray reacted" in player.app.notice
    assert player.centre("alpha") == (10, 6.5)


def squadron(blue_x):
    red = [ship("Kite", "escort", 8, 10), ship("Lark", "escort", 8, 30)]
    table = DeltaVectorTable(red, [ship("Zulu", "escort", blue_x, 10, activated=True)])
    return Commander(table)


def test_a_dragged_ship_activates_and_flies():
    player = squadron(45)
    player.drag_to("lark", (10, 31))
    assert player.centre("lark") == pytest.approx((10, 31), abs=0.1)


def test_a_dragged_ship_that_has_a_shot_waits_with_its_plot_open():
    player = squadron(16)
    player.drag_to("kite", (10, 11))
    assert isinstance(player.game.question, Plotting)
    assert player.tool.draft.end == pytest.approx((10, 11), abs=0.1)
    player.press("z")
    assert {each.target for each in player.tool.draft.plot.attacks} == {"zulu"}


def test_a_unit_can_be_dragged_by_its_label():
    player = Commander(company())
    label = player.battle.table.mouse.labels["birch"]
    player.press_on(player.battle.table.camera.to_table(label.center), to=(9, 13))
    player.let_go()
    assert player.centre("birch") == pytest.approx((9, 13), abs=0.1)


def test_a_click_that_slips_gives_no_order():
    player = Commander(company())
    x, y = player.pixel(player.centre("birch"))
    player.drag((x, y), (x + 14, y))
    assert not player.picks


def test_a_ghost_that_lies_over_ones_own_ship_is_slid_and_nothing_is_fired():
    lance, hawk = ship("Lance", "escort", 14, 20, velocity=[8, 0]), ship("Hawk", "escort", 20, 20.2)
    table = DeltaVectorTable([lance], [hawk]).activate("lance").plot()
    player = Commander(table)
    player.wait()
    player.tool.at = 0.75
    asked = player.game.position
    player.drag_on_table((20, 20), (15, 20))
    assert player.game.position is asked
    assert player.tool.at < 0.5
