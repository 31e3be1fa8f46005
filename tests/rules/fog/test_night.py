import pytest

from game.engine.answers import Smoke
from game.rules.measuring import sees
from game.rules.shooting import LineOfFire
from tests.game_driver import unit
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.games.ground import (
    GroundTable,
    every_game,
    every_game_that_pauses_moves,
    on_watch,
    profile,
    weapon,
)
from tests.rules.fog.views import RED, knows

NIGHT = {"sight_range": 12}


def facing(game, x, rules=NIGHT, **keys):
    return GroundTable(
        game,
        [unit("Ash", "plain", (10, 20))],
        [unit("Birch", "plain", (x, 20))],
        rules=rules,
        **keys,
    )


@every_game
@pytest.mark.parametrize(("x", "is_seen"), [(23, True), (23.01, False)])
def test_f1_nothing_is_seen_beyond_the_sight_range_from_edge_to_edge(game, x, is_seen):
    table = facing(game, x)
    assert sees(table.state, table["ash"], table["birch"]) is is_seen
    assert bool(LineOfFire(table.state, table["ash"], table["birch"]).shots) is is_seen


@pytest.mark.parametrize(("x", "is_seen"), [(22, True), (22.01, False)])
def test_f1_sensors_are_measured_between_centres(x, is_seen):
    table = DeltaVectorTable(
        [ship("Ash", "escort", 10, 20)], [ship("Birch", "escort", x, 20)], rules=NIGHT
    )
    assert sees(table.state, table["ash"], table["birch"]) is is_seen


@every_game
def test_f1_a_refusal_names_the_dark_and_the_edge_of_it_is_no_cover(game):
    far, near = facing(game, 25), facing(game, 23)
    refusal = LineOfFire(far.state, far["ash"], far["birch"]).refusal
    assert refusal == ('Birch is beyond the 12" that can be seen', "F1")
    assert not LineOfFire(near.state, near["ash"], near["birch"]).has_cover


@every_game_that_pauses_moves
def test_f1_a_reaction_waits_until_the_mover_comes_out_of_the_dark(game):
    blue = [unit("Birch", "plain", (25, 20), **on_watch(game))]
    table = GroundTable(game, [unit("Ash", "plain", (10, 20))], blue, rules=NIGHT, reactions=True)
    table.move("ash")
    table.move_by((4, 0))
    assert table.stretches("birch") == (pytest.approx((0.5, 1), abs=1e-4),)


@every_game
def test_f1_smoke_cannot_be_laid_in_the_dark(game):
    table = facing(game, 40, profiles={"plain": profile(game, weapon(game, smoke=3))})
    table.aim("ash")
    table.pick("smoke")
    assert not table.refusal(Smoke((22, 20)))
    assert "no sight" in table.refusal(Smoke((24, 20))).reason


@every_game
def test_f2_night_alone_hides_nobody(game):
    assert knows(facing(game, 40), RED, "birch")
