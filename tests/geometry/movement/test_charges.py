from random import Random

import pytest

from game.geometry.movement.charges import charge, in_contact, run_at
from game.geometry.plane import least_gap
from tests.geometry.boards import area, base, line, move_of, rank, squad, table_of, town

OPEN = table_of()


@pytest.mark.parametrize(("x", "arrives"), [(17, True), (17.03, False)])
def test_a_charge_reaches_as_far_as_the_allowance(x, arrives):
    move = move_of(OPEN, base(10, 10), enemies=[base(x, 10)])
    assert (charge(move, move.enemies) is not None) is arrives


def test_every_model_that_can_reach_gets_into_contact():
    move = move_of(OPEN, *rank(10, 10, 5), enemies=rank(10, 14, 5))
    ends = move.ends(charge(move, move.enemies))
    assert all(in_contact(OPEN, [end], move.enemies) for end in ends)


def test_there_is_no_contact_through_a_wall_or_between_floors():
    pair = [base(10, 9.5)], [base(10, 10.5)]
    assert in_contact(OPEN, *pair)
    assert not in_contact(table_of(line("wall", (0, 10), (20, 10))), *pair)
    assert not in_contact(table_of(area("building", 0, 10, 20, 20)), *pair)


@pytest.mark.parametrize(("allowance", "arrives"), [(7, True), (4, False)])
def test_a_charge_goes_round_a_wall(allowance, arrives):
    table = table_of(line("wall", (0, 12), (12, 12)))
    move = move_of(table, base(10, 10), enemies=[base(10, 14)], allowance=allowance)
    assert (charge(move, move.enemies) is not None) is arrives


def test_running_at_enemies_on_both_sides_keeps_the_squad_whole_and_moving():
    move = move_of(OPEN, *rank(20, 10, 4), enemies=[base(5, 10), base(40, 10)])
    paths = run_at(move, move.enemies)
    assert move.fault(paths) is None
    assert least_gap(move.ends(paths), move.enemies) == pytest.approx(8, abs=0.1)


@pytest.mark.parametrize("seed", range(3))
def test_g8_charges_in_a_town_are_legal_and_end_in_contact(seed):
    rng = Random(seed)
    table, arrived = table_of(*town(rng)), 0
    for count in [*range(1, 11)] * 2:
        ours = squad(rng, table, count)
        enemies = squad(rng, table, 5, ours, ours[0].centre)
        move = move_of(table, *ours, enemies=enemies)
        assert move.fault(run_at(move, enemies)) is None
        if paths := charge(move, enemies):
            arrived += 1
            assert move.fault(paths) is None
            assert in_contact(table, move.ends(paths), enemies)
    assert arrived >= 8


def test_the_rest_string_out_behind_one_who_charges_round_a_wall():
    table = table_of(line("wall", (0, 12), (12, 12)))
    move = move_of(table, *rank(12, 11, 4, step=(-1.5, 0)), enemies=[base(7, 12.5)], allowance=7)
    paths = charge(move, move.enemies)
    assert move.fault(paths) is None
    assert in_contact(table, move.ends(paths), move.enemies)
