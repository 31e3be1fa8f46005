"""Secret standing orders: what answers for a player who is behind the curtain (F6)."""

import pytest

from game.engine.answers import Pass
from game.engine.events import Interrupted, Reacted
from game.engine.questions import Roll, Window
from game.engine.sides import Side
from game.match import saves
from game.match.seating import DEFAULT_SEATING, Asking, Preset, Seating, SideOrders, StandingOrder
from game.rules.fog.contact import GO_ON
from game.rules.plotting import Plot
from tests.game_driver import box, unit
from tests.match.hotseat import Hotseat

RED, BLUE = Side
WOOD = box("woods", 28, 8, 32, 12)
WALL = box("building", 18, 0, 20, 48)


def orders(order, *units, inches=None):
    return Seating().with_standing_order(units, order, inches)


def ambush(seating=DEFAULT_SEATING, *others, hidden=True):
    """Red runs 10" straight at a gun in a wood, and stops 9" short of it."""
    runner = unit("Runner", "troopers", (10, 10))
    gun = unit("Gun", "gun_team", (30, 10), order="ambush", hidden=hidden)
    table = Hotseat("antares", [runner], [gun, *others], seating, terrain=[WOOD])
    table.pick("run", "runner")
    table.curtains.clear()
    table.move_by((10, 0))
    return table


def reactors(table):
    return [event.unit for event in table.events(Reacted)]


def test_f6_a_hidden_unit_takes_its_best_point_unasked():
    table = ambush()
    assert reactors(table) == ["gun"]
    assert table.curtains == []


def test_f6_a_hidden_unit_that_holds_fire_stays_hidden_and_keeps_its_ambush():
    table = ambush(orders(StandingOrder.HOLD_FIRE, "gun"))
    assert (table.asked.side, table.game.state.turn, table.curtains) == (RED, 2, [])
    gun = table.game.state.unit("gun")
    assert (gun.hidden, gun.order) == (True, "ambush")


def test_f6_a_unit_fires_at_the_first_point_within_its_range():
    table = ambush(orders(StandingOrder.WITHIN, "gun", inches=12))
    (caught,) = table.events(Interrupted)
    assert caught.at == pytest.approx((30 - 12 - 0.5 - 0.625, 10), abs=1e-4)


def test_f6_a_unit_lets_an_enemy_go_that_stays_beyond_its_range():
    assert reactors(ambush(orders(StandingOrder.WITHIN, "gun", inches=6))) == []


def test_f6_a_range_between_ships_is_from_centre_to_centre():
    raider = {"name": "Raider", "profile": "escort", "at": (10, 10), "velocity": (12, 0)}
    lurker = {"name": "Lurker", "profile": "escort", "at": (24, 10), "activated": True}
    seating = orders(StandingOrder.WITHIN, "lurker", inches=3)
    table = Hotseat("delta-vector", [raider], [lurker], seating)
    while not hasattr(question := table.asked, "drift"):
        table.answer(next(question.legal()))
    table.answer(Plot(question.drift, ()))
    table.runner.run()
    assert table.events(Interrupted)[0].at == pytest.approx((21, 10), abs=1e-4)


def test_f6_a_player_who_has_asked_to_be_asked_is():
    table = ambush(orders(StandingOrder.ALWAYS_ASK, "gun"))
    assert isinstance(table.asked, Window)
    assert table.curtains == [BLUE]


def test_f6_a_unit_that_the_enemy_knows_asks_as_usual():
    sniper = unit("Sniper", "troopers", (45, 45), hidden=True, order="ambush")
    assert isinstance(ambush(Seating(), sniper, hidden=False).asked, Window)


@pytest.mark.parametrize("order", [StandingOrder.ASK, StandingOrder.HOLD_FIRE])
def test_f6_whether_the_curtain_falls_does_not_depend_on_a_hidden_unit(order):
    def is_asked(lurker_order):
        lurker = unit("Lurker", "troopers", (30, 40), order=lurker_order, hidden=True)
        seating = orders(order, "gun").with_standing_order(["lurker"], StandingOrder.WITHIN, 3)
        return isinstance(ambush(seating, lurker, hidden=False).asked, Window)

    assert is_asked("ambush") == is_asked("down") == (order is StandingOrder.ASK)


def test_f6_a_unit_that_waits_for_its_range_fires_after_it_has_been_found():
    runner, gun = unit("Runner", "troopers", (17, 10)), unit("Gun", "gun_team", (30, 10))
    seating = orders(StandingOrder.WITHIN, "gun", inches=4)
    hiding = gun | {"order": "ambush", "hidden": True}
    table = Hotseat("antares", [runner], [hiding], seating, terrain=[WOOD])
    table.pick("run", "runner")
    table.move_by((9, 0))
    assert reactors(table) == []
    table.answer(GO_ON)
    assert reactors(table) == ["gun"]


def test_f7_a_player_may_ask_to_decide_about_an_unseen_ambush_as_the_turn_ends():
    seating = orders(StandingOrder.HOLD_FIRE, "gun")
    table = ambush(seating.with_side_orders(BLUE, SideOrders(routine=Asking.ALWAYS)))
    assert table.asked.prompt == "Should Gun stay in Ambush?"


def activation(*blue, terrain=(), seating=DEFAULT_SEATING):
    red = [unit("Ash", "fireteam", (10, 10))]
    table = Hotseat("code-zero", red, blue, seating, terrain=terrain, rules={"fog": True})
    table.pick("move", "ash")
    return table


def test_f7_nobody_is_asked_to_steal_from_an_unseen_unit():
    table = activation(unit("Birch", "fireteam", (40, 10)), terrain=[WALL])
    assert table.asked.side is RED


def test_f7_a_steal_from_an_unseen_unit_can_be_asked_for():
    seating = orders(StandingOrder.ALWAYS_ASK, "birch")
    table = activation(unit("Birch", "fireteam", (40, 10)), terrain=[WALL], seating=seating)
    assert (table.asked.side, table.asked.unit) == (BLUE, "")


@pytest.mark.parametrize("action", ["move", "idle"])
def test_f7_the_curtain_does_not_say_whether_an_unseen_unit_that_was_stolen_from_idled(action):
    red, blue = [unit("Ash", "fireteam", (10, 10))], [unit("Birch", "fireteam", (40, 10))]
    seating = orders(StandingOrder.ALWAYS_ASK, "birch")
    table = Hotseat("code-zero", red, blue, seating, terrain=[WALL], rules={"fog": True})
    table.pick(action, "ash")
    table.answer(table.asked.openings[0].at())
    table.pick("idle", "birch")
    assert (table.asked.side, table.asked.unit) == (RED, "ash")


def test_f6_the_curtain_does_not_say_that_a_hidden_watcher_sees_the_active_unit():
    red = [unit("Ash", "fireteam", (10, 10)), unit("Alder", "fireteam", (40, 46))]
    birch = unit("Birch", "fireteam", (40, 40))
    seating = orders(StandingOrder.HOLD_FIRE, "watcher")
    for place in ((10, 40), (30, 4)):  # It sees Ash from the first, and from the second does not.
        blue = [birch, unit("Watcher", "fireteam", place, hidden=True)]
        table = Hotseat("code-zero", red, blue, seating, terrain=[WALL], rules={"fog": True})
        table.pick("move", "ash")
        assert table.asked.side is RED


def test_f7_a_steal_from_a_unit_in_plain_sight_is_asked_unless_the_orders_are_brisk():
    birch = unit("Birch", "fireteam", (45, 40))
    assert activation(birch).asked.side is BLUE
    seating = Seating().with_side_orders(BLUE, Preset.BRISK.value[1])
    assert activation(birch, seating=seating).asked.side is RED


def test_f7_brisk_orders_pick_a_ship_for_a_player_who_is_away():
    def fleet(x, *names):
        return [{"name": n, "profile": "escort", "at": (x, 9 + 9 * i)} for i, n in enumerate(names)]

    def after_red_picks(seating):
        ships = fleet(4, "Fang", "Claw"), fleet(44, "Gull", "Tern")
        table = Hotseat("delta-vector", *ships, seating, rules={"fog": True})
        table.pick("pick", "fang")
        return table.asked.prompt

    assert after_red_picks(Seating()).endswith("Pick yours")
    brisk = Seating().with_side_orders(BLUE, Preset.BRISK.value[1])
    assert after_red_picks(brisk).endswith("Who activates?")


def test_f6_with_real_dice_the_program_rolls_for_an_unknown_unit():
    def after_an_order(hidden):
        pinned = unit("Pinned", "troopers", (4, 4), pins=1, hidden=hidden)
        far = unit("Far", "troopers", (44, 44), order="ambush", hidden=True)
        table = Hotseat("antares", [pinned], [far], Seating(real_dice=True))
        table.pick("run", "pinned")
        return table.asked

    assert isinstance(after_an_order(hidden=False), Roll)
    assert not isinstance(after_an_order(hidden=True), Roll)


def test_f6_a_player_who_has_the_screen_is_asked_about_a_hidden_unit_too():
    lurker = unit("Lurker", "troopers", (30, 40), order="ambush", hidden=True)
    table = ambush(Seating(), lurker, hidden=False)
    assert {each.unit for each in table.asked.openings} == {"gun", "lurker"}
    table.answer(Pass())
    assert reactors(table) == []


def test_secret_orders_are_saved_and_stay_with_their_player_in_a_rematch():
    seating = orders(StandingOrder.WITHIN, "gun", inches=6)
    match = ambush(seating.with_side_orders(BLUE, Preset.BRISK.value[1])).match
    assert saves.loads(saves.dumps(match)).seating == match.seating
    again = match.rematch().seating
    assert (again.side_orders.red, again.ranges) == (Preset.BRISK.value[1], ())
