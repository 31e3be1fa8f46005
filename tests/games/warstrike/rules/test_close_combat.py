"""Close combat and the end of the game."""

import pytest

from game.engine.answers import Move
from game.engine.questions import Roll
from game.engine.sides import Side
from game.games.warstrike.rules.close_combat import Round, combats
from game.games.warstrike.rules.state import Phase
from tests.game_driver import box, line
from tests.games.enumeration import outcomes
from tests.games.warstrike.table import WarStrikeTable, squad

RESERVES = squad("Rear", 2, 45), squad("Far", 45, 45)


def fight(red, blue, terrain=()):
    """Red has acted, Blue has failed every test, and nobody has fired."""
    table = WarStrikeTable(
        [*red, RESERVES[0]], [*blue, RESERVES[1]], terrain, rules={"no_reactions": "both"}
    )
    table.end_phase()
    while table.state.phase is Phase.REACTION:
        table.roll_all(6)
    return table


def duel(terrain=(), **blue):
    return fight([squad("A", 20, models=3)], [squad("X", 25, models=3, **blue)], terrain)


@pytest.mark.parametrize(
    ("apart", "terrain", "fights"),
    [(6, [], True), (6.01, [], False), (3, [line("wall", (22, 0), (22, 30))], False)],
)
def test_ws16_enemies_within_6_inches_and_in_sight_fight(apart, terrain, fights):
    table = fight([squad("A", 20)], [squad("X", 21 + apart)], terrain)
    assert (table.state.phase is Phase.CLOSE_COMBAT) is fights


def test_ws16_linked_units_fight_one_combat_and_others_their_own():
    red = [squad("A", 10), squad("B", 22), squad("C", 10, 30), squad("D", 16, 4)]
    blue = [squad("X", 16), squad("Y", 28), squad("Z", 14, 30)]
    assert sorted(combats(WarStrikeTable(red, blue).state)) == [
        ("a", "b", "d", "x", "y"),
        ("c", "z"),
    ]


def test_ws16_the_attacker_hits_on_3_in_the_first_round_only():
    table = duel()
    for needed in (3, 4, 4, 4):
        assert table.needs == (6, needed)
        table.attack()


def test_ws16_neither_cover_nor_getting_down_helps():
    table = duel([box("rough", 24, 8, 27, 15)], action="get_down")
    assert table.needs == (6, 3)
    table.roll_all(6)
    assert table.needs == (6, 5)


def test_ws16_a_suppressed_model_has_one_attack():
    table = duel(suppressed=True)
    table.attack()
    assert table.needs == (3, 4)


def test_ws16_both_sides_strike_at_once_and_can_wipe_each_other_out():
    table = duel()
    table.round(3, 3)
    assert (table["a"].models, table["x"].models) == ((), ())


@pytest.mark.parametrize(
    ("kills", "loser", "x", "winner"), [((2, 1), "x", 31, "a"), ((0, 1), "a", 14, "x")]
)
def test_ws16_the_loser_falls_back_6_inches_suppressed(kills, loser, x, winner):
    table = duel()
    table.round(*kills)
    assert (table.places(loser)[0], table[loser].suppressed) == ((x, 10), True)
    assert (table[winner].suppressed, table[loser].hit_die) == (False, 0)


def test_ws16_losers_that_began_suppressed_are_destroyed_and_the_rest_are_not():
    table = fight([squad("A", 20)], [squad("X", 25, suppressed=True), squad("Y", 26.5)])
    table.round(1, 0, 0)
    assert not table["x"].on_table
    assert table.places("y")[0] == (32.5, 10)


def test_ws16_a_suppressed_winner_stays():
    table = duel(suppressed=True)
    table.round(0, 1)
    assert table.places("x")[0] == (25, 10)


def test_ws16_after_three_level_rounds_the_attacker_falls_back_unsuppressed():
    table = duel()
    table.round(1, 1)
    table.round(0, 0)
    assert isinstance(table.question, Roll)
    table.round(0, 0)
    assert (table.places("a")[0], table["a"].suppressed) == ((14, 10), False)
    assert table.places("x")[0] == (25, 10)


def test_ws16_whoever_wipes_out_the_enemy_holds_the_ground():
    table = fight([squad("A", 20, models=3)], [squad("X", 25, models=1)])
    table.round(1, 2)
    assert (table.places("a"), table["a"].suppressed) == ([(20, 10)], False)


def test_ws16_a_unit_that_cannot_get_clear_fights_again_next_turn():
    table = fight([squad("A", 44)], [squad("X", 47.5)])
    table.round(1, 0)
    assert "X could not get clear" in table.log
    table.end_phase()
    assert (table.state.current, table.state.phase) == (Side.BLUE, Phase.CLOSE_COMBAT)
    assert table.needs == (1, 3)


def test_ws16_the_game_lasts_five_turns_each():
    table = WarStrikeTable([RESERVES[0]], [RESERVES[1]])
    for _ in range(10):
        assert not table.state.result
        table.end_phase()
    assert table.state.result
    assert table.state.turn == 5


def test_g16_the_game_ends_as_soon_as_a_side_is_wiped_out():
    table = WarStrikeTable([squad("A", 5), squad("B", 5, 30)], [squad("X", 16)])
    table.open_fire("a", "x")
    table.attack(2, 2)
    assert table.state.result.winner is Side.RED


def test_a_planned_moves_preview_is_the_first_rounds_real_odds():
    red = [squad("A", 14, models=1), RESERVES[0]]
    table = WarStrikeTable(red, [squad("X", 25), RESERVES[1]], rules={"no_reactions": "both"})
    table.pick("at_the_double", "a")
    assert table.game.position.forecast(Move((((14, 10), (15, 10)),))) is None
    forecast = table.game.position.forecast(Move((((14, 10), (20, 10)),)))
    table.move_by((6, 0))
    table.end_phase()

    def losses(at):
        frame = at.state.stack[0]
        if isinstance(frame, Round) and frame.combat.number == 1:
            return None
        return 1 - at.state.unit("a").wounds, 2 - at.state.unit("x").wounds

    played = outcomes(table.game.position, losses)
    assert sum(played.values()) == 1
    for index, spread in enumerate(forecast.spreads):
        for lost, chance in enumerate(spread.chances):
            real = sum(share for both, share in played.items() if both[index] == lost)
            assert chance == pytest.approx(float(real))
