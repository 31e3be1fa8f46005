"""Naming what a line of sight passes over (G5)."""

from dataclasses import replace

import pytest

from game.geometry.sight.seen_over import seen_over
from game.reports.heights import describe_seen_over
from tests.geometry.boards import area, base, line, table_of

WEST, EAST = area("hill", 2, 20, 10, 28), area("hill", 38, 20, 46, 28)
HOUSE = replace(area("building", 20, 22, 26, 26), name="the pump house")
ONE, OTHER = base(6, 24), base(42, 24)


def test_g5_a_shot_between_two_hills_is_over_the_house_and_neither_hill():
    over = seen_over(table_of(WEST, HOUSE, EAST, line("barricade", (30, 0), (30, 40))), ONE, OTHER)
    assert describe_seen_over(over) == "over the pump house (height 1), from the hill (height 1)"
    assert over.pieces[0][1] == pytest.approx((23, 24))


def test_g5_from_below_it_is_up_to_the_roof_and_the_nearest_piece_comes_first():
    tower = replace(area("building", 38, 20, 46, 28, 2), name="the tower")
    over = seen_over(table_of(HOUSE, tower, line("wall", (14, 0), (14, 40))), ONE, OTHER)
    assert describe_seen_over(over) == (
        "over the wall (height 1) and the pump house (height 1), "
        "up to the roof of the tower (height 2)"
    )


@pytest.mark.parametrize(
    "pieces",
    [
        (WEST, EAST),
        (WEST, HOUSE),
        (WEST, replace(HOUSE, height=2), EAST),
        (WEST, area("hill", 10, 20, 14, 28), EAST),
    ],
    ids=["nothing between", "hidden below", "hidden by a higher one", "one hill in two parts"],
)
def test_g5_nothing_is_named_unless_height_lets_the_line_by(pieces):
    assert seen_over(table_of(*pieces), ONE, OTHER) is None
