"""Reacting to a shot or an assault."""

import pytest

from game.engine.errors import IllegalAnswerError
from game.engine.events import Casualties, Fired, Lapsed
from game.rules.measuring import distance_between
from tests.game_driver import box
from tests.games.antares.table import FAIL, PASS, AntaresTable, facing, squad

GO_DOWN = ("go_down", "birch")


@pytest.mark.parametrize("order", ["fire", "advance", "run", "rally", "down"])
def test_an6_a_unit_with_an_order_cannot_react(order):
    table = facing(10, blue={"order": order})
    table.aim("ash", "birch")
    assert table.prompt == "Roll to hit for Ash"
    assert f"Birch could not react: already under orders: {order.capitalize()}" in table.log


@pytest.mark.parametrize("blue", [{}, {"order": "ambush"}])
def test_an6_a_unit_with_no_order_or_in_ambush_can(blue):
    table = facing(10, blue=blue)
    table.aim("ash", "birch")
    assert table.offered == {("firefight", "birch"), GO_DOWN}


@pytest.mark.parametrize(
    ("pins", "face", "after", "order"),
    [
        (2, 1, 1, "fire"),
        (0, 1, 0, "fire"),
        (2, 5, 2, "fire"),
        (2, 6, 3, None),
        (0, 7, 0, "fire"),
        (0, 8, 1, None),
        (2, 10, 4, None),
    ],
)
def test_an7_the_initiative_test_and_its_pins(pins, face, after, order):
    table = facing(10, blue={"pins": pins})
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    table.roll(face)
    assert (table["birch"].pins, table["birch"].order) == (after, order)


def test_an8_a_reaction_takes_the_units_die_from_the_bag():
    table = facing(10)
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    table.roll(PASS)
    table.volley()
    table.volley()
    assert table.bag == (1, 1)
    with pytest.raises(IllegalAnswerError):
        table.order("birch", "run")


def test_an8_an9_a_unit_that_failed_cannot_go_down_but_may_react_to_the_next_shot():
    table = AntaresTable([squad("Ash", 5, 10), squad("Elm", 5, 20)], [squad("Birch", 15, 15)])
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    table.roll(FAIL)
    assert table.prompt == "Roll to hit for Ash"
    table.volley()
    assert table.bag == (1, 1)
    table.aim("elm", "birch")
    assert table.offered == {("firefight", "birch"), GO_DOWN}


def fleeing_past_an_ambush(reaction, **rules):
    red = [squad("Ash", 5, 20), squad("Elm", 20, 5, order="ambush"), squad("Oak", 1, 45, 1)]
    table = AntaresTable(red, [squad("Birch", 12 if reaction == "escape" else 30, 20)], rules=rules)
    (table.assault if reaction == "escape" else table.aim)("ash", "birch")
    table.react(reaction, "birch")
    table.roll(PASS)
    table.move_by((8, 0))
    return table


@pytest.mark.parametrize("reaction", ["escape", "run_to_cover"])
def test_an9_a_reactions_run_is_ambushed_only_with_ambush_reaction_moves(reaction):
    table = fleeing_past_an_ambush(reaction)
    assert table.offered == set()
    assert "Elm stayed in Ambush: cannot react to a reaction" in table.log
    table = fleeing_past_an_ambush(reaction, ambush_reaction_moves=True)
    assert table.offered == {("ambush", "elm")}


def test_the_waiting_shot_keeps_its_own_shooter_and_target():
    table = fleeing_past_an_ambush("run_to_cover", ambush_reaction_moves=True)
    table.react("ambush", "elm", at=0.5)
    table.volley(hits=1, wounds=1)
    table.volley(hits=1)
    shots = [(each.unit, each.target) for each in table.events(Fired)]
    assert shots == [("elm", "birch"), ("ash", "birch")]
    assert (len(table["birch"].models), table["birch"].pins, table["ash"].pins) == (2, 2, 0)


def test_an10_stand_and_shoot_thins_the_attackers_before_they_strike():
    table = facing(8)
    table.assault("ash", "birch")
    assert table.offered == {("stand_and_shoot", "birch"), ("escape", "birch")}
    table.react("stand_and_shoot", "birch", at=0.5)
    table.roll(PASS)
    assert distance_between(table["ash"], table["birch"]) == pytest.approx(4, abs=0.01)
    table.volley(hits=1, wounds=1)
    assert table["birch"].order == "fire"
    assert (table.prompt, table.question.rule, table.needs) == (
        "Roll to hit for Ash",
        "AN24",
        [5, 5],
    )


def test_an10_attackers_who_are_forced_down_never_arrive():
    table = facing(8, red={"pins": 3})
    table.order("ash", "assault")
    table.roll(PASS)
    table.pick("assault", target="birch")
    table.react("stand_and_shoot", "birch", at=0.5)
    table.roll(PASS)
    table.volley(hits=1)
    table.roll(FAIL)
    assert (table["ash"].order, table.prompt) == ("down", "Draw an order die")
    assert distance_between(table["ash"], table["birch"]) == pytest.approx(4, abs=0.01)


def escaping(inches):
    table = facing(6)
    table.assault("ash", "birch")
    with pytest.raises(IllegalAnswerError, match="cannot be made at that point"):
        table.react("escape", "birch", at=0.5)
    table.react("escape", "birch")
    table.roll(PASS)
    assert table["ash"].models[0].at == (5, 20)
    table.move_by((inches, 0))
    assert table["birch"].order == "run"
    return table


def test_an11_an16_the_assault_goes_on_after_an_escape_if_it_still_reaches():
    table = escaping(3.9)
    assert (table.prompt, table.question.rule) == ("Roll to hit for Ash", "AN24")


def test_an11_an16_an_attacker_that_no_longer_reaches_runs_as_far_as_it_can():
    table = escaping(4.5)
    assert distance_between(table["ash"], table["birch"]) == pytest.approx(0.5, abs=0.01)
    assert table.events(Lapsed)[-1].text == "Ash did not reach Birch"
    assert table.prompt == "Draw an order die"


@pytest.mark.parametrize(("gap", "reaction"), [(20, "firefight"), (20.01, "run_to_cover")])
def test_an12_an13_a_firefight_is_at_20_or_less_and_run_to_cover_beyond(gap, reaction):
    table = facing(gap)
    table.aim("ash", "birch")
    assert table.offered == {(reaction, "birch"), GO_DOWN}


def test_an12_both_shoot_at_full_strength_and_both_can_die():
    table = facing(10)
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    table.roll(PASS)
    table.volley(hits=3, wounds=3)
    assert (table.prompt, table.needs, table.events(Casualties)) == (
        "Roll to hit for Birch",
        [6, 6, 6],
        [],
    )
    table.volley(hits=3, wounds=3)
    assert (table["ash"].models, table["birch"].models) == ((), ())


def test_an15_in_a_firefight_pins_and_break_tests_wait_for_both_volleys():
    table = facing(10)
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    table.roll(PASS)
    table.volley(hits=2, wounds=2)
    assert (table.prompt, table["birch"].pins) == ("Roll to hit for Birch", 0)
    table.volley(hits=1)
    assert (table.prompt, table["birch"].pins, table["ash"].pins) == (
        "Take a break test for Birch",
        1,
        1,
    )


def running_to_cover(gap, offset, terrain=()):
    table = facing(gap, terrain=terrain)
    table.aim("ash", "birch")
    table.react("run_to_cover", "birch")
    table.roll(PASS)
    table.move_by(offset)
    assert table["birch"].order == "run"
    return table


def test_an13_an16_range_and_cover_are_taken_again_after_the_run():
    table = running_to_cover(28, (5, 0), [box("rough", 38, 15, 45, 30)])
    assert table.needs == [4, 4, 4]  # Extreme range now, where it had been long.
    table.roll_all(2)
    assert table.needs == [7, 7, 7]


@pytest.mark.parametrize(
    ("gap", "offset", "why"),
    [(25, (0, 9), "there is no sight of Birch"), (45, (6, 0), "the range to Birch is too long")],
)
def test_an13_an16_the_shot_is_lost_and_no_other_may_be_chosen(gap, offset, why):
    table = running_to_cover(gap, offset, [box("building", 24, 25, 29, 40)])
    assert table.events(Lapsed)[-1].text == f"Ash lost the shot: {why}"
    assert (table.prompt, table["ash"].order) == ("Draw an order die", "fire")


def test_an14_go_down_needs_no_test_however_pinned():
    table = facing(10, blue={"pins": 7})
    table.aim("ash", "birch")
    table.react(*GO_DOWN)
    assert (table["birch"].order, table.prompt) == ("down", "Roll to hit for Ash")


@pytest.mark.parametrize("gap", [10, 30])
def test_an15_against_an_advance_only_go_down_is_open(gap):
    table = facing(gap)
    table.order("ash", "advance")
    table.move_by((1, 0))
    table.pick("shoot", target="birch")
    assert table.offered == {GO_DOWN}


def test_an15_stand_and_shoot_and_ambushes_come_in_path_order():
    blue = [squad("Birch", 14, 20), squad("Fir", 10, 5, order="ambush")]
    table = AntaresTable([squad("Ash", 5, 20)], blue)
    table.assault("ash", "birch")
    table.react("ambush", "fir", at=0.4)
    table.volley()
    assert table.offered == {("stand_and_shoot", "birch")}
    assert table.opening("stand_and_shoot", "birch").stretches == ((0.4, 1),)


@pytest.mark.parametrize(
    ("gap", "reaction", "order"),
    [
        (8, "firefight", "fire"),
        (30, "run_to_cover", "run"),
        (8, "go_down", "down"),
        (8, "stand_and_shoot", "fire"),
        (8, "escape", "run"),
    ],
)
def test_an17_a_unit_in_ambush_makes_any_reaction_with_no_test(gap, reaction, order):
    table = facing(gap, blue={"order": "ambush", "pins": 5})
    (table.assault if reaction in ("stand_and_shoot", "escape") else table.aim)("ash", "birch")
    table.react(reaction, "birch")
    assert (table["birch"].order, table["birch"].pins) == (order, 5)
    assert "reaction test" not in table.log


def test_a_firefight_is_not_offered_to_a_unit_that_cannot_reach():
    table = facing(18, blue={"profile": "breachers"})
    table.aim("ash", "birch")
    assert table.offered == {GO_DOWN}
    with pytest.raises(IllegalAnswerError, match="firefight is not open"):
        table.react("firefight", "birch")
    table.decline()
    assert table.prompt == "Roll to hit for Ash"
