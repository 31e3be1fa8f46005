"""G3 and G5: joined pieces, and a line that leaves a piece and meets it again."""

import pytest

from game.geometry.board import Kind, Piece
from tests.geometry.boards import area, base, flat, line, seen_along, table_of

pytestmark = pytest.mark.parametrize("centres", [False, True])
EAST = base(44, 14)


def comb(kind, *arms):
    """Arms 4" wide that point north, from a bar along the south."""
    bar = area(kind, arms[0], 26, arms[-1] + 4, 30)
    return [bar, *(area(kind, left, 10, left + 4, 26) for left in arms)]


@pytest.mark.parametrize("kind", ["woods", "nebula", "hill", "building"])
def test_the_far_arm_of_a_piece_blocks_one_who_stands_in_the_near_arm(kind, centres):
    sight = table_of(*comb(kind, 10, 26), centres=centres).sight
    assert sight.between([base(12, 14)], [base(20, 14), base(28, 14), EAST]) == [
        [True, True, False]
    ]
    assert not sight.sees(base(14.4, 14), EAST)
    assert sight.sees(base(12, 28), base(44, 28))


@pytest.mark.parametrize("kind", ["woods", "nebula"])
def test_a_third_arm_blocks_two_who_stand_in_the_others(kind, centres):
    table = table_of(*comb(kind, 10, 18, 26), centres=centres)
    assert table.sight.between([base(12, 14)], [base(20, 14), base(28, 14)]) == [[True, False]]
    assert not table.sight.sees(base(14.4, 14), base(25.6, 14))
    seen = seen_along(table, base(12, 14), ((16, 14), (36, 14)))
    assert flat(seen) == pytest.approx([0, 6.5 / 20], abs=1e-4)


def test_the_trees_beyond_a_clearing_block(centres):
    ring = [*comb("woods", 10, 26), area("woods", 10, 6, 30, 10)]
    sight = table_of(*ring, centres=centres).sight
    assert sight.between([base(12, 14)], [base(20, 14), EAST]) == [[True, False]]
    assert sight.sees(base(12, 8), base(44, 8))


@pytest.mark.parametrize("kind", ["woods", "nebula", "hill", "building"])
@pytest.mark.parametrize(("miss", "seen"), [(-1, True), (0, True), (0.01, True), (0.02, False)])
def test_pieces_that_touch_are_one(kind, miss, seen, centres):
    halves = area(kind, 10, 10, 20, 20), area(kind, 20 + miss, 10, 30, 20)
    assert table_of(*halves, centres=centres).sight.sees(base(12, 14), EAST) is seen


def test_pieces_of_another_kind_or_height_stay_apart(centres):
    for other in (area("woods", 20, 10, 30, 20, 2), area("nebula", 20, 10, 30, 20)):
        sight = table_of(area("woods", 10, 10, 20, 20), other, centres=centres).sight
        assert not sight.sees(base(12, 14), EAST)
        assert not sight.sees(base(28, 14), base(2, 14))


def test_a_terrace_round_a_summit_is_the_same_as_one_under_it(centres):
    summit = area("hill", 14, 10, 26, 26, 2)
    ring = [*comb("hill", 10, 26), area("hill", 10, 6, 30, 10)]
    for terrace in (ring, [area("hill", 10, 6, 30, 30)]):
        assert table_of(summit, *terrace, centres=centres).sight.sees(base(20, 14), base(31, 14))


def test_touching_one_leaf_opens_a_double_door_but_not_a_door_round_the_corner(centres):
    leaves = line("door", (20, 10), (20, 12)), line("door", (20, 12), (20, 20), (10, 20))
    walls = line("wall", (20, 0), (20, 10)), line("wall", (10, 20), (0, 20))
    sight = table_of(*leaves, *walls, centres=centres).sight
    assert sight.between([base(19.5, 11)], [base(22, 40), base(15, 30)]) == [[True, False]]


@pytest.mark.parametrize(
    "wall",
    [
        line("wall", (20, 0), (20, 48)),
        line("window", (20, 0), (20, 48)),
        area("building", 20, 0, 22, 48),
    ],
)
def test_g6_a_base_gets_nothing_from_a_piece_behind_a_wall(wall, centres):
    for kind in ("hill", "woods", "nebula"):
        table = table_of(area(kind, 20, 10, 26, 30, 2), wall, centres=centres)
        assert table.sight.viewpoint(base(19.5, 20)) == table.sight.viewpoint(base(5, 5))
        assert not seen_along(table, base(30, 20), ((19.5, 5), (19.5, 35)))


def test_g6_a_door_is_not_opened_through_a_wall(centres):
    pieces = line("wall", (20, 0), (20, 48)), line("door", (20, 20), (24, 20))
    sight = table_of(*pieces, centres=centres).sight
    assert not sight.viewpoint(base(19.5, 20)).opened
    assert sight.viewpoint(base(20.5, 20)).opened


def test_g6_a_hill_that_runs_on_under_a_wall_is_touched_on_the_near_side(centres):
    hill = Piece(Kind.HILL, ((19.8, 10), (26, 10), (26, 30), (19.8, 30)), 2)
    sight = table_of(hill, line("wall", (20, 0), (20, 48)), centres=centres).sight
    assert sight.viewpoint(base(19.5, 20)).level == 2
