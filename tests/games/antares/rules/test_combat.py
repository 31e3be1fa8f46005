"""Shooting, assaults and breaking."""

import pytest

from game.rules.measuring import distance_between
from tests.game_driver import box, line
from tests.games.antares.table import FAIL, HIT, MISS, PASS, facing

BUSY = {"order": "run"}
"""A unit with an order cannot react, so the dice come at once."""


def shot_at(gap=10, blue=(), **keys):
    table = facing(gap, blue=BUSY | dict(blue), **keys)
    table.aim("ash", "birch")
    return table


def test_an21_hits_on_a_down_unit_are_rolled_again():
    table = shot_at(blue={"order": "down"})
    table.roll(HIT, HIT, MISS)
    assert (table.prompt, table.needs) == ("Second roll to hit for Ash", [6, 6])
    table.roll(HIT, MISS)
    assert (table.prompt, len(table.needs)) == ("Roll to save for Birch", 1)


def test_an21_a_hit_that_misses_the_second_time_adds_no_pin():
    table = shot_at(blue={"order": "down"})
    table.roll_all(HIT)
    table.roll_all(MISS)
    assert table["birch"].pins == 0


@pytest.mark.parametrize(("gap", "needs"), [(20, 6), (20.1, 5), (30, 5), (30.1, 4), (50, 4)])
def test_an23_accuracy_by_range(gap, needs):
    assert shot_at(gap).needs == [needs] * 3


def test_an23_an_advance_is_not_aimed_and_each_pin_costs_one():
    table = facing(10, red={"pins": 3}, blue=BUSY)
    table.order("ash", "advance")
    table.roll(PASS)
    table.move_by()
    table.pick("shoot", target="birch")
    assert table.needs == [3, 3, 3]


@pytest.mark.parametrize(
    ("terrain", "needs"),
    [([], 5), ([box("rough", 15, 15, 20, 30)], 7), ([line("barricade", (15, 15), (15, 30))], 7)],
)
def test_an23_hits_are_saved_on_resist_with_cover_less_strike_value(terrain, needs):
    table = shot_at(terrain=terrain)
    table.roll(6, 6, 7)
    assert table.needs == [needs] * 2
    table.roll(needs, needs + 1)
    assert len(table["birch"].models) == 2


def test_an23_a_1_always_hits_and_a_10_never_saves():
    table = shot_at(40, red={"stats": {"accuracy": 0}}, blue={"stats": {"resist": 20}})
    table.roll(1, 1, 2)
    table.roll(9, 10)
    assert len(table["birch"].models) == 2


@pytest.mark.parametrize(("hits", "pins"), [(0, 0), (1, 1), (3, 1)])
def test_an23_a_volley_with_any_hit_adds_one_pin(hits, pins):
    table = shot_at()
    table.volley(hits)
    assert table["birch"].pins == pins


def fought(kills, losses, blue=(), **keys):
    table = facing(5, red={"models": 5}, blue=BUSY | {"models": 5} | dict(blue), **keys)
    table.assault("ash", "birch")
    assert distance_between(table["ash"], table["birch"]) < 0.02
    table.volley(kills, kills)
    assert table.needs == [5] * 5  # Those about to fall strike too.
    table.volley(losses, losses)
    return table


def test_an24_each_casualty_is_a_pin_and_the_loser_tests_and_steps_back():
    table = fought(kills=2, losses=1)
    assert (table["ash"].pins, table["birch"].pins) == (1, 2)
    assert table.prompt == "Take a break test for Birch"
    winners = table["ash"].models
    table.roll(PASS)
    assert table["ash"].models == winners
    assert distance_between(table["ash"], table["birch"]) == pytest.approx(1, abs=0.01)


def test_an24_pins_from_before_the_assault_count():
    assert fought(kills=0, losses=1, blue={"pins": 2}).prompt == "Take a break test for Birch"


def test_an24_on_a_tie_both_lose_and_the_attacker_steps_back():
    table = fought(kills=1, losses=1)
    defenders = table["birch"].models
    for name in ("Ash", "Birch"):
        assert table.prompt == f"Take a break test for {name}"
        table.roll(PASS)
    assert table["birch"].models == defenders
    assert distance_between(table["ash"], table["birch"]) == pytest.approx(1, abs=0.01)


def test_an24_a_loser_with_its_back_to_a_wall_leaves_the_winner_to_step_back():
    walls = [(10, 19.5), (11.5, 19.5), (11.5, 20.5), (10, 20.5)]
    table = facing(
        5, red={"models": 1}, blue=BUSY | {"models": 1, "pins": 1}, terrain=[line("wall", *walls)]
    )
    table.assault("ash", "birch")
    table.volley()
    table.volley()
    table.roll(PASS)
    assert table["birch"].models[0].at == (11, 20)
    assert distance_between(table["ash"], table["birch"]) == pytest.approx(1, abs=0.01)


def test_an24_neither_cover_nor_being_down_helps_in_an_assault():
    table = facing(3, blue={"order": "down"}, terrain=[box("rough", 9, 15, 20, 30)])
    table.assault("ash", "birch")
    table.roll_all(5)
    assert (table.prompt, table.needs) == ("Roll to save for Birch", [6, 6, 6])


@pytest.mark.parametrize(
    ("models", "pins", "wounds", "tests"),
    [(4, 2, 0, False), (4, 3, 0, True), (4, 0, 1, False), (4, 0, 2, True), (5, 0, 2, False)],
)
def test_an25_a_volley_brings_a_break_test_by_pins_or_by_losses(models, pins, wounds, tests):
    table = shot_at(blue={"models": models, "pins": pins})
    table.volley(hits=2, wounds=wounds)
    assert (table.prompt == "Take a break test for Birch") == tests


@pytest.mark.parametrize(
    ("wounds", "face", "after"),
    [(2, PASS, (True, "run")), (1, FAIL, (True, "down")), (2, FAIL, (False, "run"))],
)
def test_an25_failure_destroys_a_unit_at_half_strength_and_downs_any_other(wounds, face, after):
    table = shot_at(blue={"models": 4, "pins": 2})
    table.volley(hits=2, wounds=wounds)
    table.roll(face)
    assert (table["birch"].on_table, table["birch"].order) == after


@pytest.mark.parametrize(("pins", "lives"), [(6, True), (7, False)])
def test_an25_a_unit_whose_pins_reach_its_command_is_destroyed(pins, lives):
    table = shot_at(blue={"pins": pins})
    table.volley(hits=1)
    assert table["birch"].on_table == lives


def test_an25_g13_the_pins_of_a_failed_reaction_can_destroy_and_the_shot_lapses():
    table = facing(10, blue={"pins": 6})
    table.aim("ash", "birch")
    table.react("firefight", "birch")
    table.roll(10)
    assert "Ash lost the shot: nothing is left of Birch" in table.log
