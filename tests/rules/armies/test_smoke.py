"""A10: a cloud in place of a shot."""

import pytest

from game.engine.answers import Pass, Smoke
from game.engine.errors import IllegalAnswerError
from game.engine.events import SmokeLifted
from game.rules.measuring import sees
from tests.game_driver import box, unit
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    on_watch,
    profile,
    weapon,
)


def street(game, terrain=(), reactions=False, **keys):
    """Ash has smoke, and Birch watches Elm across 20 inches of open ground."""
    grenade = weapon(game, "Grenade", 12, smoke=6, loads=2) | keys
    red = [unit("Ash", "own", (10, 30), facing=90), unit("Elm", "plain", (10, 20))]
    blue = [unit("Birch", "plain", (30, 20), **(on_watch(game) if reactions else {}))]
    return GroundTable(game, red, blue, terrain, reactions, {"own": profile(game, grenade)})


def is_seen(table):
    return sees(table.state, table["elm"], table["birch"])


@every_game
def test_a10_smoke_changes_sight_at_once_and_lifts_at_the_end_of_the_next_turn(game):
    table = street(game)
    assert is_seen(table)
    table.lay_smoke("ash", (15, 21))
    assert (is_seen(table), table["ash"].models[0].spent) == (False, (0,))
    table.finish_turn()
    assert (table.state.turn, is_seen(table)) == (2, False)
    table.finish_turn()
    assert (table.state.turn, is_seen(table), len(table.events(SmokeLifted))) == (3, True, 1)


@every_game
def test_a10_it_blocks_sight_from_a_roof_and_hinders_no_move(game):
    table = street(game, [box("building", 28, 18, 32, 22, height=3)])
    table.lay_smoke("ash", (15, 21))
    assert not is_seen(table)
    assert table.state.table.ground.cost(((10, 20), (20, 20)), 0.5) == 10


@every_game
@pytest.mark.parametrize(
    ("keys", "at", "cause"),
    [
        ({}, (23, 30), 'beyond the 12"'),
        ({}, (10, 39), "no sight of the point"),
        ({}, (-1, 30), "off the table"),
        ({"arc": 90}, (10, 25), "outside the arc"),
        ({"min_range": 5}, (13, 30), "least range"),
    ],
)
def test_a10_the_point_must_be_one_that_it_could_shoot_at(game, keys, at, cause):
    table = street(game, [box("building", 5, 33, 15, 35)], **keys)
    with pytest.raises(IllegalAnswerError, match=cause):
        table.lay_smoke("ash", at)


@every_game
def test_a10_an_indirect_weapon_lays_it_where_a_friend_sees(game):
    table = street(game, [box("building", 5, 24, 20, 26)], indirect=True)
    table.lay_smoke("ash", (15, 21))
    assert not is_seen(table)


@every_game
def test_a10_a_player_who_thinks_better_of_it_keeps_the_load(game):
    table = street(game)
    table.aim("ash")
    table.pick("smoke")
    assert table.question.propose((40, 30)) == Smoke((22, 30))
    table.game.answer(Pass())
    assert (table.state.clouds, table["ash"].models[0].spent) == ((), ())


def test_a10_with_no_loads_left_there_is_no_more():
    table = street("warstrike", loads=1)
    table.lay_smoke("ash", (15, 21))
    table.finish_turn()
    with pytest.raises(IllegalAnswerError):
        table.aim("ash")


@every_game_that_pauses_moves
def test_a10_a_street_is_crossed_behind_it(game):
    def is_caught(smoke):
        table = street(game, reactions=True)
        table.lay_smoke("ash", smoke)
        if game == "code-zero":
            table.pick("idle", "ash")
            table.decline()
        table.move("elm")
        table.move_by((0, 3))
        return bool(table.stretches("birch"))

    assert is_caught((10, 40))
    assert not is_caught((15, 21))


@every_game
def test_a10_why_not_names_the_smoke(game):
    table = street(game)
    table.lay_smoke("ash", (15, 21))
    if game == "code-zero":
        table.pick("idle", "ash")
    with pytest.raises(IllegalAnswerError, match="smoke hides Birch"):
        table.aim("elm")
