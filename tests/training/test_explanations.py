"""The words in which the coach and the debrief give an answer."""

import re

from game.engine.answers import Pass, Pick, Smoke
from game.training.explanations import describe_answer, describe_odds
from tests.game_driver import GameDriver, unit
from tests.games.ground import GroundTable, profile, weapon

GAME = "antares"


def table_with_a_tank():
    guns = weapon(GAME, "Cannon"), weapon(GAME, "Hull gun"), weapon(GAME, "Pots", smoke=4)
    profiles = {"tank": profile(GAME, *guns, type="vehicle", flank=2)}
    red, blue = [unit("Anvil", "tank", (20, 50))], [unit("Foot", "plain", (35, 50))]
    return GroundTable(GAME, red, blue, profiles=profiles)


def test_a_shot_names_its_weapons():
    table = table_with_a_tank()
    table.aim("anvil")
    shot = table.shot_at("foot", fire=["Cannon"], hold=["Hull gun"])
    words = describe_answer(table.game.position, shot)
    assert words == "Anvil: Target Foot, firing Cannon, holding Hull gun"


def test_smoke_says_where_it_goes():
    table = table_with_a_tank()
    table.aim("anvil")
    table.pick("smoke")
    assert describe_answer(table.game.position, Smoke((26, 50))) == (
        "Anvil: Lay smoke between Anvil and Foot"
    )
    assert describe_answer(table.game.position, Pass()) == "Anvil: Lay no smoke"


def test_a_move_says_which_way_it_ends_facing():
    table = table_with_a_tank()
    table.move("anvil")
    move = table.question.propose((23, 50), facing=180)
    assert describe_answer(table.game.position, move) == "Anvil: Move towards Foot, facing south"


def test_an_order_test_is_given_as_a_sentence():
    red, blue = (
        [unit("Ash", "troopers", (20, 5), pins=2)],
        [unit("Foot", "troopers", (35, 5), order="down")],
    )
    game = GameDriver(GAME, red, blue).game
    words = describe_odds(game.ruleset, game.position, Pick("run", "ash"))
    assert re.fullmatch(r"it has a chance of \d+% to pass its order test", words)
