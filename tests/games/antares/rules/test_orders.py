"""The bag, the six orders, tests and the end of the turn."""

from fractions import Fraction

import pytest

from game.engine.errors import IllegalAnswerError
from game.engine.events import Rolled
from game.engine.questions import Choice
from game.scenarios.loading import load_scenario
from tests.games.antares.table import FAIL, PASS, AntaresTable, facing, squad
from tests.games.enumeration import outcomes


def test_an1_each_unit_puts_one_die_in_the_bag_and_any_may_be_drawn():
    table = AntaresTable([squad("Ash", 5, 5), squad("Elm", 5, 15)], [squad("Birch", 40, 5)])
    assert table.bag == (2, 1)
    drawn = outcomes(
        table.game.position,
        lambda at: at.question.side if isinstance(at.question, Choice) else None,
    )
    assert drawn == {"red": Fraction(2, 3), "blue": Fraction(1, 3)}


def test_an1_the_side_drawn_orders_one_of_its_own_units_that_has_no_order():
    table = facing(10)
    table.idle("ash")
    assert table.bag == (1, 2)
    table.roll(1)
    for other in ("ash", "birch"):
        with pytest.raises(IllegalAnswerError, match="AN1"):
            table.pick("rally", other)
    table.pick("rally", "red-spare")
    table.idle("birch", "blue-spare")
    assert (table.state.turn, table.bag) == (2, (2, 2))


def test_an1_a_destroyed_unit_takes_its_die_with_it():
    table = facing(10)
    table.aim("ash", "birch")
    table.decline()
    table.volley(hits=3, wounds=3)
    assert table.bag == (1, 1)


@pytest.mark.parametrize(("order", "inches"), [("advance", 5), ("run", 10)])
def test_an2_an_advance_moves_5_and_a_run_10(order, inches):
    table = facing(30)
    table.order("ash", order)
    with pytest.raises(IllegalAnswerError, match="G8"):
        table.move_by((inches + 0.1, 0))
    table.move_by((inches, 0))
    assert table["ash"].models[0].at == (5 + inches, 20)
    assert table.prompt == ("Pick a target for Ash" if order == "advance" else "Draw an order die")


def test_an2_fire_needs_a_target_and_an_assault_an_enemy_in_reach():
    table = facing(50.1)
    with pytest.raises(IllegalAnswerError, match="no enemy is in sight and range"):
        table.order("ash", "fire")
    with pytest.raises(IllegalAnswerError, match="cannot reach"):
        facing(10.1).order("ash", "assault")


@pytest.mark.parametrize(("face", "left"), [(2, 3), (6, 0)])
def test_an2_rally_sheds_d6_pins(face, left):
    table = facing(10, red={"pins": 6})
    table.order("ash", "rally")
    table.roll(8)  # AN4: Rally's test ignores pins, and sheds one.
    assert table.question.dice == (6,)
    table.roll(face)
    assert (table["ash"].pins, table["ash"].order) == (left, "rally")


def test_an3_orders_test_command_and_reactions_initiative_and_pins_weaken_both():
    table = facing(10, red={"profile": "drones", "pins": 2}, blue={"profile": "drones", "pins": 1})
    table.order("ash", "fire")
    table.roll(PASS)
    table.pick("shoot", target="birch")
    table.react("firefight", "birch")
    table.roll(PASS)
    tests = [(each.checks[0].stat, each.checks[0].target) for each in table.events(Rolled)]
    assert tests == [("Command", 7), ("Initiative", 3)]


@pytest.mark.parametrize(
    ("command", "pins", "face", "order"),
    [(8, 2, 6, "run"), (8, 2, 7, "down"), (15, 1, 9, "run"), (15, 1, 10, "down")],
)
def test_an3_a_test_passes_at_or_under_the_stat_and_never_on_a_10(command, pins, face, order):
    table = facing(10, red={"stats": {"command": command}, "pins": pins})
    table.order("ash", "run")
    table.roll(face)
    assert table["ash"].order == order


def test_an3_a_1_always_passes():
    table = facing(10, blue={"profile": "drones", "pins": 6})
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    table.roll(1)
    assert table["birch"].order == "fire"


@pytest.mark.parametrize(
    ("face", "order", "pins"), [(1, "run", 1), (5, "run", 2), (6, "down", 2), (10, "down", 3)]
)
def test_an4_an_order_test_sheds_pins_and_failure_sends_the_unit_down(face, order, pins):
    table = facing(10, red={"pins": 3})
    table.order("ash", "run")
    table.roll(face)
    assert (table["ash"].order, table["ash"].pins) == (order, pins)
    assert table.prompt.startswith("Run" if order == "run" else "Draw")


@pytest.mark.parametrize(
    ("option", "asked"), [(False, "Run with Ash"), (True, "Take an order test")]
)
def test_an4_an_unpinned_unit_tests_only_with_test_every_order(option, asked):
    table = facing(10, rules={"test_every_order": option})
    table.order("ash", "run")
    assert table.prompt.startswith(asked)


@pytest.mark.parametrize(
    ("friend", "gap", "needs"), [("captain", 10, 8), ("captain", 10.1, 6), ("champion", 5, 6)]
)
def test_an5_a_leader_lends_its_command_within_10(friend, gap, needs):
    red = [squad("Ash", 5, 20, pins=2), squad("Chief", 6 + gap, 20, 1, friend)]
    table = AntaresTable(red, [squad("Birch", 40, 20)])
    table.order("ash", "run")
    table.roll(PASS)
    assert table.events(Rolled)[-1].checks[0].target == needs


@pytest.mark.parametrize(("own", "needs"), [(7, 8), (10, 9)])
def test_an5_a_hero_lends_its_initiative_only_if_better_and_not_its_pins(own, needs):
    birch = squad("Birch", 20, 20, pins=1, stats={"initiative": own})
    table = AntaresTable(
        [squad("Ash", 5, 20)], [birch, squad("Hero", 25, 20, 1, "champion", pins=4)]
    )
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    table.roll(PASS)
    assert table.events(Rolled)[-1].checks[0].target == needs


@pytest.mark.parametrize(("choice", "order", "dice"), [("keep", "ambush", 1), ("give_up", None, 2)])
def test_an19_an_unsprung_ambush_may_be_kept_and_its_die_stays_out(choice, order, dice):
    table = facing(10)
    table.order("birch", "ambush")
    table.idle("ash", "red-spare", "blue-spare")
    assert table.question.side == "blue"
    table.pick(choice)
    assert (table.state.turn, table["birch"].order, table.bag) == (2, order, (2, dice))


def down_at_the_end_of_a_turn():
    table = facing(10, blue={"order": "down", "pins": 2})
    table.idle("ash", "red-spare", "blue-spare")
    return table


@pytest.mark.parametrize(("face", "after"), [(6, (None, 1, 2)), (7, ("down", 2, 1))])
def test_an20_a_down_unit_must_pass_a_recover_test(face, after):
    table = down_at_the_end_of_a_turn()
    table.pick("recover")
    table.roll(face)
    assert (table["birch"].order, table["birch"].pins, table.bag[1]) == after


def test_an20_the_owner_may_decline_to_recover():
    table = down_at_the_end_of_a_turn()
    table.pick("stay_down")
    assert (table.state.turn, table["birch"].order, table["birch"].pins) == (2, "down", 2)


def test_an20_a_unit_that_failed_its_order_test_must_recover_too():
    table = facing(10, red={"pins": 1})
    table.order("ash", "run")
    table.roll(FAIL)
    table.idle("birch", "red-spare", "blue-spare")
    assert table.prompt == "Should Ash try to get up?"


def test_an26_a_line_trooper_and_six_turns():
    table = facing(10)
    troops = table["ash"].profile
    stats = troops.accuracy, troops.strength, troops.resist, troops.initiative, troops.command
    assert stats == (5, 5, 6, 7, 8)
    assert (troops.weapon.ranges, troops.weapon.strike) == ((20, 30, 50), 1)
    for _ in range(6):
        assert table.state.result is None
        table.idle("ash", "birch", "red-spare", "blue-spare")
    assert (table.state.turn, table.question) == (6, None)


@pytest.mark.parametrize("name", ["crossroads-patrol", "kiln-town", "salt-flats"])
def test_an26_forces_have_troops_that_order_well_and_troops_that_react_well(name):
    units = load_scenario(name).state.units
    leads = [unit.profile.command - unit.profile.initiative for unit in units]
    assert min(leads) <= -3
    assert max(leads) >= 3
