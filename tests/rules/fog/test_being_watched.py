"""A side cannot tell that an unknown enemy is watching it, or has been asked anything (F2, F6)."""

import pytest

from game.engine.answers import Pick
from game.engine.events import Revealed
from game.engine.questions import Roll
from game.rules.fog.contact import is_contact
from tests.game_driver import GameDriver, box, line, unit
from tests.games.ground import GroundTable, every_game, profile
from tests.rules.fog.views import BLUE, FOG, RED, knows, log, view

ASH = unit("Ash", "plain", (10, 20))


def observed(table):
    seen = table.game.observe(RED)
    return seen.state, seen.history, table.game.undo_refusal(RED)


def test_f6_an_enemy_that_walks_into_sight_does_not_show_whether_it_knew_of_you():
    def walking_in(scout_at):
        blue = [unit("Birch", "plain", (32, 20)), unit("Scout", "plain", scout_at, hidden=True)]
        rules = FOG | {"sight_range": 19}
        table = GroundTable("warstrike", [ASH], blue, rules=rules, first="blue")
        table.move("birch")
        table.move_by((-4, 0))
        return table

    watched, unwatched = walking_in((10, 39.5)), walking_in((10, 70))
    assert not is_contact(watched.question)
    unwatched.pick("go_on")
    assert "Birch went on" in log(unwatched, BLUE)
    assert log(watched, RED) == log(unwatched, RED)


def test_f9_undo_does_not_show_whether_an_unknown_unit_was_asked_at_the_end_of_the_turn():
    def at_the_end(order):
        red = [unit("Ash", "troopers", (5, 5)), unit("Elm", "troopers", (5, 9), order="ambush")]
        blue = [unit("Birch", "troopers", (40, 40), hidden=True)]
        table = GameDriver("antares", red, blue, first="blue")
        table.roll(2)
        table.pick(order, "birch")
        table.pick("rally", "ash")
        if order == "ambush":
            table.pick("keep")
        assert table.question.unit == "elm"
        return table

    assert observed(at_the_end("ambush")) == observed(at_the_end("rally"))


def test_f9_nor_whether_the_enemy_has_a_die_left_in_the_bag():
    def after_an_order(**tokens):
        red = [unit(name, "troopers", (5, y)) for name, y in (("Ash", 5), ("Elm", 9))]
        table = GameDriver(
            "antares", red, [unit("Birch", "troopers", (40, 40), hidden=True, **tokens)]
        )
        for order in (Pick("rally", "ash"), None):
            if isinstance(table.question, Roll):
                table.roll(1)
            if order:
                table.game.answer(order)
        return table

    assert observed(after_an_order()) == observed(after_an_order(order="down"))


@every_game
def test_f3_you_learn_that_you_were_spotted_as_soon_as_the_spotter_is_revealed(game):
    red, blue = [ASH | {"hidden": True}], [unit("Birch", "plain", (20, 20), hidden=True)]
    keys = {"objectives": [{"name": "the well", "at": (22, 20)}]}
    table = GroundTable(game, red, blue, [box("rough", 19, 19, 21, 21)], **keys)
    assert knows(table, BLUE, "ash")
    assert view(table).unit("ash").hidden
    table.finish_turn()
    assert not view(table).unit("ash").hidden


@pytest.mark.parametrize(("reach", "is_spotted"), [(4.1, True), (3.9, False)])
def test_f3_the_range_to_an_oblong_is_to_its_nearest_part_seen_or_not(reach, is_spotted):
    """A wall hides the near end of the truck, 4" away, but not the far one."""
    red, blue = [unit("Ash", "plain", (10, 16))], [unit("Birch", "truck", (14.5, 20), hidden=True)]
    keys = {"profiles": {"truck": profile("antares", base=[1, 4])}}
    keys |= {"rules": {"spotting_range": reach, "sight": "centres"}}
    table = GroundTable("antares", red, blue, [line("wall", (11, 19), (13.5, 19))], **keys)
    assert knows(table, RED, "birch") == is_spotted


def test_f6_a_hidden_enemy_that_moves_into_sight_does_not_show_whether_it_knew_of_you():
    def walking_in(scout_at):
        blue = [unit("Birch", "plain", (32, 20), hidden=True)]
        blue += [unit("Scout", "plain", scout_at, hidden=True)]
        table = GroundTable("warstrike", [ASH], blue, rules=FOG | {"sight_range": 19}, first="blue")
        table.move("birch")
        table.move_by((-4, 0))
        if is_contact(table.question):
            table.pick("go_on")
        return [*table.game.observe(RED).events()]

    watched, unwatched = walking_in((10, 39.5)), walking_in((10, 70))
    assert any(isinstance(each, Revealed) for each in watched)
    assert watched == unwatched


@pytest.mark.parametrize("game", ["antares", "warstrike"])
def test_f2_an_enemy_that_does_not_shoot_does_not_show_whether_it_had_a_target(game):
    def advancing(scout_at):
        red = [ASH | {"hidden": True}]
        blue = [unit("Birch", "plain", (30, 20)), unit("Scout", "plain", scout_at, hidden=True)]
        cover = [box("rough", 9.8, 29.8, 10.2, 30.2)]
        table = GroundTable(game, red, blue, cover, first="blue")
        table.move("birch")
        table.move_by((1, 0))
        return table

    spotted, unspotted = advancing((10, 30)), advancing((10, 70))
    spotted.pick("hold_fire")
    assert "Birch held fire" in log(spotted, BLUE)
    assert log(spotted, RED) == log(unspotted, RED)
