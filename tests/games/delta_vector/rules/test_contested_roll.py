import json
from fractions import Fraction
from itertools import product

import pytest

from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.engine.sides import Side
from game.formats.assets import default_rules
from game.games.delta_vector import RULESET
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.paths import TESTS

CASES = json.loads((TESTS / "cases" / "odds.json").read_text())


def duel(red, blue, **rules):
    return DeltaVectorTable(
        [ship("Red", "escort", 5, 5, cq=red)],
        [ship("Blue", "escort", 40, 40, cq=blue)],
        rules=rules,
    )


def winner(table, *faces):
    table.roll(*faces)
    return table.last_roll.side


def odds(first, second, **rules):
    variant = evolve(default_rules(RULESET), **rules)
    return RULESET.odds["contest"].work_out(variant, {"cq": [first, second]})


@pytest.mark.parametrize("cq", [2, 10])
def test_dv1_cq_runs_from_3_to_9(cq):
    with pytest.raises(InvalidInputError, match="cq"):
        duel(cq, 6)
    with pytest.raises(InvalidInputError, match="from 3 to 9"):
        odds(cq, 6)


@pytest.mark.parametrize(
    ("faces", "side", "why"),
    [
        pytest.param((4, 3), Side.RED, "the higher roll", id="example 1"),
        pytest.param((6, 3), Side.BLUE, "6 is over CQ 5", id="example 2"),
        pytest.param((5, 6), Side.RED, "a critical", id="example 3"),
        ((4, 4), Side.BLUE, "equal rolls go to the higher CQ"),
        ((5, 7), Side.BLUE, "two criticals go to the higher CQ"),
        ((1, 8), Side.RED, "8 is over CQ 7"),
        ((6, 8), None, "Both fail"),
    ],
)
def test_dv2_dv3_cq_5_against_cq_7(faces, side, why):
    table = duel(5, 7)
    assert winner(table, *faces) is side
    assert why in table.last_roll.text
    assert (table.last_roll.faces, table.last_roll.rollers) == (faces, (Side.RED, Side.BLUE))


def test_dv2_two_dice_are_added():
    assert winner(duel(7, 7, contest="2d6"), 3, 3, 4, 4) is Side.RED
    assert winner(duel(7, 7, contest="2d6"), 3, 3, 3, 4) is Side.BLUE


def test_dv4_2d6_plus_adds_cq_less_6_and_has_no_criticals():
    assert winner(duel(8, 5, contest="2d6-plus"), 2, 3, 2, 5) is Side.RED
    assert winner(duel(8, 5, contest="2d6-plus"), 4, 4, 6, 6) is Side.BLUE


@pytest.mark.parametrize(("cq", "die"), [(3, 6), (5, 6), (6, 8), (7, 8), (8, 10), (9, 12)])
def test_dv4_the_ladder(cq, die):
    assert duel(cq, 3, contest="ladder").question.dice == (die, 6)


def test_dv4_only_a_floor_makes_anyone_fail():
    assert winner(duel(6, 6, contest="ladder"), 3, 1) is Side.RED
    assert winner(duel(6, 6, contest="ladder", contest_floor=4), 3, 1) is None
    assert winner(duel(6, 6, contest="ladder", contest_floor=4), 4, 1) is Side.RED


def test_dv5_a_first_full_tie_or_two_failures_are_rolled_again():
    table = duel(6, 6)
    assert [winner(table, 4, 4), winner(table, 7, 9), winner(table, 2, 3)] == [None, None, "blue"]


def test_dv5_the_last_winner_takes_a_full_tie():
    table = duel(6, 6).activate("blue")
    table.coast_to_next_turn()
    assert winner(table, 4, 4) is Side.BLUE


@pytest.mark.parametrize("row", CASES["delta-vector contest"])
def test_the_odds_of_the_recorded_cases(row):
    found = odds(*row["cq"], contest=row["contest"])
    assert found == {key: Fraction(row[key]) for key in ("first", "second", "both_fail")}


def rolls(contest, floor, cq):
    """Every fall of one side's dice as (score, failed, critical), straight from the rulebook."""
    two = [a + b for a, b in product(range(1, 7), repeat=2)]
    if contest in ("d10", "2d6"):
        return [(n, n > cq, n == cq) for n in (two if contest == "2d6" else range(1, 11))]
    die = {6: 8, 7: 8, 8: 10, 9: 12}.get(cq, 6)
    scores = range(1, die + 1) if contest == "ladder" else [n + cq - 6 for n in two]
    return [(n, floor > 0 and n < floor, False) for n in scores]


@pytest.mark.parametrize("floor", [0, 4])
@pytest.mark.parametrize("contest", ["d10", "2d6", "2d6-plus", "ladder"])
def test_the_odds_are_exact_for_every_pair_of_cqs(contest, floor):
    for ours, theirs in product(range(3, 10), repeat=2):
        ways = dict.fromkeys(("first", "second", "both_fail"), 0)
        for (a, a_fails, a_critical), (b, b_fails, b_critical) in product(
            rolls(contest, floor, ours), rolls(contest, floor, theirs)
        ):
            if a_fails or b_fails:
                first = b_fails
            elif a_critical != b_critical:
                first = a_critical
            else:
                first = ours >= theirs if a == b or a_critical else a > b
            ways["both_fail" if a_fails and b_fails else "first" if first else "second"] += 1
        expected = {key: Fraction(count, sum(ways.values())) for key, count in ways.items()}
        assert odds(ours, theirs, contest=contest, contest_floor=floor) == expected
