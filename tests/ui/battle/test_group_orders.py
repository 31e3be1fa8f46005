"""Orders for several units at once: a group's move, a fire plan and a whole deployment."""

from math import dist

import pytest

from game.engine.answers import Place, React
from game.engine.events import Fired
from game.engine.questions import Choice, Window
from game.engine.sides import Side
from game.engine.table_questions import Deployment
from game.geometry.plane import centroid
from game.match.loading import open_match
from game.rules.fog.spotting import has_concealment
from tests.game_driver import box
from tests.games.antares import table as antares
from tests.games.code_zero import table as code_zero
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.warstrike.table import WarStrikeTable, squad
from tests.ui.battle.gestures import Commander, company

RED = "ash", "birch", "cedar"


def test_a_box_shift_clicks_ctrl_a_and_z_each_select_several():
    player = Commander(company())
    player.press_on((2, 2), to=(8, 13))
    player.let_go()
    assert player.tool.group == ["ash", "birch"]
    player.click_table(player.centre("cedar"), "shift")
    player.click_table(player.centre("ash"), "shift")
    assert player.tool.group == ["birch", "cedar"]
    player.press("ctrl+a")
    assert player.tool.group == [*RED]
    player.press("escape")
    for key in ("z", "tab", "z"):
        player.press(key)
    assert player.tool.group == ["cedar", "ash"]


def test_a_group_keeps_its_shape_each_unit_gets_its_own_order():
    table = company(terrain=[box("woods", 6, 15, 12, 21)])
    table.game.answer(next(each for each in table.question.legal() if each.action == "get_down"))
    player = Commander(table)
    player.press("ctrl+a")
    player.drag_by("birch", (5, 0))
    assert player.picks[1:3] == ["advance", "at_the_double"]
    ends = [each.centre for each in player.game.history[-1].state.on_table(Side.RED)[1:]]
    assert ends == [pytest.approx((10, y), abs=0.1) for y in (11.75, 17.75)]


def test_one_undo_takes_back_a_groups_move():
    player = Commander(company())
    before = player.game.state
    player.press_on((2, 2), to=(8, 13))
    player.let_go()
    player.drag_by("ash", (5, 0))
    assert player.picks == ["advance"] * 2
    player.press("ctrl+z")
    assert player.game.state == before


def test_a_unit_may_take_the_place_of_the_one_ahead_and_none_ends_on_another():
    red = [squad("Ash", 5), squad("Birch", 9), squad("Cedar", 5, 30)]
    table = WarStrikeTable(red, [squad("Yew", 47, 40)], [box("building", 13, 0, 20, 25)])
    player = Commander(table)
    player.click_table(player.centre("ash"))
    player.click_table(player.centre("birch"), "shift")
    player.drag_by("ash", (4, 0))
    assert not player.app.notice
    assert player.centre("ash") == pytest.approx((9, 10.75), abs=0.1)
    assert player.centre("birch")[0] > 11


def test_a_number_gives_the_same_order_to_all_that_are_selected():
    player = Commander(company())
    player.press("ctrl+a")
    player.press("5")
    assert player.picks == ["get_down"] * 3


def test_a_group_waits_for_each_target_and_can_be_called_off():
    player = Commander(company(blue_x=22))
    player.press("ctrl+a")
    player.drag_by("ash", (3, 0))
    player.click("pick hold_fire")
    assert player.picks == ["advance", "hold_fire", "advance"]
    player.press("delete")
    player.click("pick hold_fire")
    assert player.game.question.prompt == "Act with a unit (1 to go)"


def two_runners(blue):
    red = [antares.squad("Ash", 5, 5), antares.squad("Birch", 5, 15)]
    table = antares.AntaresTable(red, [blue], terrain=[box("building", 20, 0, 22, 30)])
    table.roll(1)
    player = Commander(table, rolls_dice=False)
    player.press("ctrl+a")
    player.drag_by("ash", (8, 0))
    return player, table


def test_an1_a_group_goes_on_as_each_of_its_sides_dice_is_drawn():
    player, table = two_runners(antares.squad("Yew", 40, 5))
    table.order("yew", "down")
    player.play_on()
    assert player.picks[:3] == ["run", "down", "run"]
    assert player.centre("birch")[0] == pytest.approx(13, abs=0.1)


def test_a_queued_move_is_called_off_before_its_order_if_a_new_enemy_could_react():
    player, table = two_runners(antares.squad("Yew", 12, 40))
    table.order("yew", "ambush")
    player.play_on()
    assert player.picks == ["run", "ambush"]
    assert player.app.notice == "Yew could now react to Birch. 1 order called off."


def test_f5_contact_calls_off_the_rest_of_a_group():
    blue = [squad("Yew", 22, 5), squad("Zinnia", 45, 40)]
    red = [squad("Ash", 6, 5), squad("Birch", 5, 30)]
    player = Commander(
        WarStrikeTable(red, blue, rules={"fog": True, "sight_range": 12}), blue="recruit"
    )
    player.press("ctrl+a")
    player.drag_by("ash", (10, 0))
    player.play_on()
    assert player.app.notice.startswith("Contact with Yew")
    assert player.centre("birch") == (5, 30.75)


def fired(player):
    return {event.unit: event.target for event in player.events(Fired)}


def test_the_fire_plan_shows_each_target_and_fires_as_it_has_been_changed(drawn):
    player = Commander(company(blue_x=22))
    player.press("c")
    assert {"Open Fire at Yew", "Open Fire at Zinnia"} <= drawn
    player.click_table(player.centre("birch"))
    player.drag_to("ash", player.centre("zinnia"))
    assert not player.picks
    player.press("return")
    assert fired(player) == {"ash": "zinnia", "cedar": "zinnia"}
    assert isinstance(player.game.question, Choice)


def test_a_unit_whose_target_has_gone_takes_the_next():
    red = [squad("Ash", 5, 5), squad("Birch", 5, 9), squad("Cedar", 47, 47, 1)]
    table = WarStrikeTable(red, [squad("Yew", 14, 7, 1, "officer"), squad("Zinnia", 25, 7)])
    player = Commander(table, rolls_dice=False)
    player.press("c")
    for unit in ("ash", "birch"):
        player.drag_to(unit, player.centre("yew"))
    first, second = player.tool.ready()
    player.press("return")
    table.attack(1, 1)
    player.play_on()
    table.attack()
    assert fired(player) == {first: "yew", second: "zinnia"}
    assert player.app.notice == f"{second.title()} lost the target, and turned on Zinnia."


def test_a_hidden_unit_is_left_out_of_the_fire_plan():
    red = [squad("Ash", 5, 5), squad("Birch", 5, 12, hidden=True)]
    player = Commander(WarStrikeTable(red, [squad("Yew", 28, 8)]), blue="recruit")
    player.press("c")
    assert player.tool.ready() == ["ash"]


def test_ws5_one_key_has_all_suppressed_units_fall_back():
    red = [squad(name, 15, y, suppressed=y < 20) for name, y in zip(RED, (5, 12, 25), strict=True)]
    player = Commander(WarStrikeTable(red, [squad("Yew", 45)]))
    player.press("ctrl+return")
    assert player.picks == ["fall_back"] * 2


def moving_under_two_guns():
    table = code_zero.face_to_face()
    table.declare("move", "alpha")
    table.go_to(13, 6.5)
    return table


def test_cz7_one_key_has_every_unit_snapfire_in_order_along_the_move():
    table = moving_under_two_guns()
    player = Commander(table, rolls_dice=False)
    player.press("ctrl+return")
    for _ in range(2):
        table.roll_all(code_zero.MISS)
        player.wait()
    reactions = [each.answer for each in player.game.history if isinstance(each.answer, React)]
    assert {each.unit for each in reactions} == {"xray", "yankee"}
    assert reactions[0].at <= reactions[1].at


def test_a_unit_reacts_when_it_is_dragged_onto_the_enemy():
    player = Commander(moving_under_two_guns())
    assert isinstance(player.game.question, Window)
    player.drag_to("yankee", player.centre("alpha"))
    assert fired(player) == {"yankee": "alpha"}


def test_ws13_one_key_shares_out_split_fire():
    table = WarStrikeTable([squad("Ash", 16, 6), squad("Birch", 16, 12)], [squad("Yew", 20, 7, 4)])
    table.end_phase()
    table.react("defensive_fire", "yew")
    player = Commander(table)
    assert player.app.gui.named("share out")
    player.press("ctrl+return")
    assert {event.target for event in player.events(Fired) if event.unit == "yew"} == {
        "ash",
        "birch",
    }


def test_dv11_a_squadron_goes_together():
    red = [ship(name, "escort", 8, y, squadron="Red") for name, y in (("Kite", 10), ("Lark", 12))]
    player = Commander(DeltaVectorTable(red, [ship("Zulu", "escort", 45, 40, activated=True)]))
    player.drag_to("kite", (10, 10))
    player.press("ctrl+return")
    assert player.centre("lark") == pytest.approx((10, 12), abs=0.1)


def laid_out(battle, settings=(), **seats):
    player = Commander(open_match(battle, 1, dict(settings)), **seats)
    player.take_the_screen()
    player.play_on()
    player.press("ctrl+return")
    player.settle()
    return player


def places(player):
    return [each for each in player.game.history if isinstance(each.answer, Place)]


def test_g15_a_force_is_laid_out_adjusted_and_then_deployed_turn_about_with_a_bot():
    player = laid_out("frost-post", blue="recruit")
    unit, place = next(iter(player.tool.places.items()))
    goal = centroid(player.tool.question.zone)[0], 2.5
    player.press_on(place.positions[0], to=goal)
    player.let_go()
    assert not player.game.state.on_table(Side.RED)
    player.press("return")
    player.play_on()
    sides = [each.side for each in places(player)]
    assert sides == [sides[0], sides[0].other] * 4
    placed = next(each.answer for each in places(player) if each.answer.unit == unit)
    assert dist(centroid(placed.positions), goal) < 1


def test_the_keys_adjust_a_layout_and_esc_goes_back_to_one_at_a_time():
    player = laid_out("frost-post")
    unit = player.battle.session.selected
    _, y = centroid(player.tool.places[unit].positions)
    for key in ("down", "down", "return"):
        player.press(key)
    assert centroid(player.tool.places[unit].positions)[1] > y + 1
    player.press("escape")
    assert isinstance(player.game.question, Deployment)
    assert player.app.gui.named("deploy all")
    assert not places(player)


def test_f7_two_layouts_take_turns_with_one_curtain_and_show_nothing_early():
    player = laid_out("meridian-heights")
    first = player.tool.question.side
    player.press("return")
    player.take_the_screen()
    assert len(player.battle.table.state.on_table(first)) == 1
    player.press("ctrl+return")
    player.press("return")
    assert player.game.state.turn == 1


def test_f3_a_layout_hides_its_hidden_units_in_concealment():
    player = laid_out("dark-street", red="recruit")
    state = player.tool.proposed_state()
    hidden = [each for each in state.on_table(Side.BLUE) if each.hidden]
    assert hidden
    assert all(has_concealment(state, each) for each in hidden)
