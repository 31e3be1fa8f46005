"""A1, A2 and A4: each model has its own stats, and the unit keeps together."""

import pytest

from game.engine.events import Casualties
from tests.game_driver import unit
from tests.games.antares.table import AntaresTable
from tests.games.ground import STOCK, GroundTable, every_game, mixed, profile, weapon
from tests.games.warstrike.table import WarStrikeTable


def section(game, *kinds, shots=4):
    """A gun with some shots, and Birch in a file: its leader, then the others from near to far."""
    profiles = {
        "gun": profile(game, weapon(game, shots=shots)),
        "tough": profile(game, tough=True, name="Tough", cost=50),
        "ogre": profile(game, wounds=2, name="Ogre", cost=40),
    }
    places = [(20, 21.5), *((20 + 1.5 * n, 20) for n in range(len(kinds) - 1))]
    birch = mixed("Birch", *zip(kinds, places, strict=True))
    return GroundTable(game, [unit("Ash", "gun", (10, 20))], [birch], profiles=profiles)


@every_game
def test_a1_each_model_has_its_own_wounds_and_cost(game):
    table = section(game, "tough", "ogre", "tough", shots=1)
    assert (table["birch"].wounds, table["birch"].full_value) == (4, 140)
    table.shoot("ash", "birch")
    table.dice(True)
    table.wound(True)
    assert (len(table["birch"].models), table["birch"].value) == (3, 120)


def test_a1_an_antares_squad_tests_on_whoever_leads_it_now():
    profiles = {"sergeant": {"like": "troopers", "command": 10}}
    ash = mixed("Ash", ("sergeant", (5, 5)), ("militia", (5, 7)), pins=1)
    elm = mixed("Elm", ("militia", (5, 30)), ("sergeant", (5, 32)), pins=1)
    table = AntaresTable([ash, elm], [unit("Birch", "troopers", (40, 5))], profiles=profiles)
    table.order("ash", "ambush")
    table.roll(9)
    table.order("elm", "ambush")
    table.roll(9)
    assert (table["ash"].order, table["elm"].order) == ("ambush", "down")


def test_a1_a_warstrike_squad_tests_on_its_leader_and_an_officer_in_it_lends():
    ash = mixed("Ash", ("veterans", (5, 5)), ("conscripts", (5, 7)), suppressed=True)
    elm = mixed("Elm", ("troops", (5, 14)), ("officer", (5, 12)))
    table = WarStrikeTable([unit("Birch", "troops", (40, 40))], [ash, elm])
    table.end_phase()
    assert table.needs == (3, 3)  # The officer's Leadership, and the veteran's Nerve.


@every_game
def test_a1_a_unit_moves_at_its_slowest_living_models_pace(game):
    profiles = {"quick": profile(game, move=7), "slow": profile(game, move=3)}
    ash = mixed("Ash", ("quick", (5, 5)), ("slow", (5, 7)))
    table = GroundTable(game, [ash], [], profiles=profiles)
    table.move("ash")
    assert 'up to 3"' in table.question.prompt


@every_game
def test_a2_the_dice_to_hit_are_one_roll_in_the_order_of_the_models(game):
    abilities = {"keen": {"modify": {"to_hit": 1}}}
    profiles = {"gunner": profile(game, weapon(game, "Gun", shots=3), abilities=["keen"])}
    ash = mixed("Ash", ("plain", (5, 5)), ("gunner", (5, 7)), ("plain", (5, 9)))
    birch = unit("Birch", "plain", (12, 7))
    table = GroundTable(game, [ash], [birch], profiles=profiles, abilities=abilities)
    table.shoot("ash", "birch")
    assert ["Keen" in terms for terms in table.terms] == [False, True, True, True, False]


@every_game
def test_a2_each_hit_is_saved_on_the_stat_of_the_model_that_takes_it(game):
    table = section(game, "plain", "plain", "plain", "tough")
    table.shoot("ash", "birch")
    table.all_dice(True)
    plain = table.question.checks[0]
    table.wound(True, False)  # Only two of the four hits are sure to fall on plain models.
    assert table.question.checks == (plain,)
    table.wound(True)
    (tough,) = table.question.checks
    assert tough.chance > plain.chance
    table.wound(False)
    assert table.places("birch") == [(20, 21.5), (23, 20)]


@every_game
def test_a2_like_saves_are_rolled_together_whatever_the_profiles(game):
    table = section(game, "ogre", "plain", "ogre")
    table.shoot("ash", "birch")
    table.all_dice(True)
    table.wound(True, True, True, True)
    assert [(model.at, model.wounds) for model in table["birch"].models] == [((20, 21.5), 1)]
    assert "Ogre" in table.events(Casualties)[0].text


def test_a2_hits_with_unlike_strike_values_are_saved_apart_and_like_ones_together():
    game = "antares"
    profiles = {"heavy": profile(game, weapon(game, "Gun", strike=3))}
    ash = mixed("Ash", ("plain", (5, 5)), ("heavy", (5, 7)), ("plain", (5, 9)))
    birch = unit("Birch", "troopers", (12, 5), (12, 7), (12, 9))
    table = GroundTable(game, [ash], [birch], profiles=profiles)
    table.shoot("ash", "birch")
    table.all_dice(True)
    assert table.terms == [{}, {}]
    table.all_dice(True)
    assert table.terms == [{"strike value": -3}]


def test_a2_a_second_attacker_meets_the_saves_of_those_that_the_first_has_left():
    profiles = {
        "armoured": {"like": "troops", "save": 2},
        "single": {"like": "troops", "attacks": 1},
    }
    red = [unit("Ash", "single", (10, 10)), unit("Elm", "single", (10, 12))]
    birch = mixed("Birch", ("armoured", (14.5, 11)), ("troops", (13, 11)))
    table = WarStrikeTable(red, [birch], profiles=profiles, rules={"no_reactions": "both"})
    table.end_phase()
    table.attack(1, 1)
    table.roll(6)
    assert table.needs == (1, 2)


@pytest.mark.parametrize(
    ("game", "action", "inches"),
    [
        ("antares", "advance", 7),
        ("antares", "run", 14),
        ("code-zero", "move", 17.5),
        ("warstrike", "advance", 7),
        ("warstrike", "at_the_double", 14),
    ],
)
def test_a4_faster_moves_keep_their_proportion(game, action, inches):
    table = GroundTable(game, [unit("Ash", STOCK[game], (5, 5), stats={"move": 7})], [])
    if game == "antares":
        table.roll(1)
    table.pick(action, "ash")
    assert table.question.manoeuvre.allowance == pytest.approx(inches)


def test_a4_an_assault_reaches_as_far_as_the_units_own_run():
    ash = unit("Ash", "troopers", (5, 5), stats={"move": 8})
    table = AntaresTable([ash], [unit("Birch", "troopers", (21, 5), order="rally")])
    table.assault("ash", "birch")
    assert table.prompt == "Roll to hit for Ash"


def test_a4_a_gun_that_cannot_move_does_not_fall_back():
    ash = unit("Ash", "gun_team", (20, 5), stats={"move": 0}, suppressed=True)
    table = WarStrikeTable([ash], [unit("Birch", "troops", (45, 45))])
    table.pick("fall_back", "ash")
    assert table.places("ash") == [(20, 5)]


def test_a4_after_an_assault_on_a_gun_that_cannot_move_the_attacker_steps_back():
    birch = unit("Birch", "troopers", (12, 5), stats={"move": 0}, order="rally", pins=1)
    table = AntaresTable([unit("Ash", "troopers", (5, 5))], [birch])
    table.assault("ash", "birch")
    table.volley()
    table.volley()
    table.roll(2)
    assert (table["birch"].centre, table["ash"].centre) == (
        (12, 5),
        pytest.approx((10, 5), abs=0.02),
    )
