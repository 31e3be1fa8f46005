from math import dist, nan

import pytest

from game.geometry.movement.formations import plan_move
from game.geometry.plane import point_at
from tests.geometry.boards import area, base, line, move_of, rank, table_of

OPEN = table_of()


def east(move, *inches):
    return tuple(((x, y), (x + by, y)) for ((x, y), _), by in zip(move.bases, inches, strict=True))


def test_g8_a_path_is_within_the_allowance():
    move = move_of(OPEN, base(10, 10))
    assert move.fault(east(move, 6)) is None
    assert move.fault(east(move, 6.01)) == 'a model would move 6.01" of 6"'


@pytest.mark.parametrize(
    "paths", [(), ((),), (((11, 10),),), (((10, 10), (nan, 10)),), (((10, 10),), ((12, 10),))]
)
def test_g8_each_model_has_one_real_path_from_where_it_stands(paths):
    assert "path" in move_of(OPEN, base(10, 10)).fault(paths)


@pytest.mark.parametrize(
    ("y", "fault"), [(11, None), (10.99, "a base cannot pass through an enemy")]
)
def test_g8_a_base_may_brush_an_enemy_but_not_cross_it(y, fault):
    move = move_of(OPEN, base(10, 10), enemies=[base(13, y)])
    assert move.fault(east(move, 6)) == fault


def test_g8_a_base_passes_through_a_friend_but_does_not_end_on_one():
    move = move_of(OPEN, base(10, 10), friends=[base(13, 10)])
    assert move.fault(east(move, 4)) is None
    assert move.fault(east(move, 3.99)) == "a base cannot stand on another"


def test_g8_a_model_may_not_end_on_one_of_its_squad_that_stays():
    move = move_of(OPEN, base(10, 10), base(12, 10))
    assert move.fault(east(move, 2, 0)) == "a base cannot stand on another"


@pytest.mark.parametrize("at", [(99, 16), (0, 16), (22, 22), (10, 10), (12, 10), (14, 10)])
@pytest.mark.parametrize("mates", [(), (base(10, 10), base(10, 11.5))])
def test_a_model_put_where_none_may_stand_leaves_its_squad_a_legal_move(at, mates):
    table = table_of(area("building", 18, 18, 28, 28))
    move = move_of(table, base(*at), *mates, friends=[base(12, 10)], enemies=[base(14, 10)])
    assert move.fault(move.closing_up) is None
    assert move.fault(plan_move(move, (12, 16))) is None


def test_g8_a_squad_ends_with_two_inches_at_most_between_neighbours():
    move = move_of(OPEN, *rank(10, 10, 4))
    assert move.fault(east(move, 0, 0, 1.5, 3)) is None
    assert "close up" in move.fault(east(move, 0, 0, 1.51, 1.51))


def test_g8_a_split_squad_closes_up_from_both_ends():
    move = move_of(OPEN, base(10, 10), base(30, 10))
    assert [path[-1] for path in move.closing_up] == [(16, 10), (24, 10)]
    assert move.fault(east(move, 6, -6)) is None
    assert "close up" in move.fault(east(move, 6, -5.9))


def test_g8_a_squad_that_cannot_close_up_may_stay():
    roofs = table_of(area("building", 8, 8, 10, 12), area("building", 20, 8, 22, 12))
    move = move_of(roofs, base(9.9999, 10), base(20.0001, 10))
    assert move.fault(move.standing_still) is None


def test_g8_a_forced_move_goes_as_far_as_it_can_which_may_be_nowhere():
    table = table_of(line("wall", (14, 0), (14, 48)))
    (path,) = move_of(table, base(10, 10)).towards([(30, 10)])
    assert path[-1] == pytest.approx((13.5, 10), abs=1e-3)
    (path,) = move_of(table, base(13.5, 10)).towards([(30, 10)])
    assert dist(path[-1], (13.5, 10)) < 1e-3


def test_a_forced_move_walks_round_a_long_wall():
    (path,) = move_of(table_of(line("wall", (14, 5), (14, 48))), base(13, 30)).towards([(16, 30)])
    assert path[-1][1] == pytest.approx(24, abs=0.01)


def test_a_base_that_starts_against_an_enemy_is_stopped_only_when_it_turns_back():
    move = move_of(OPEN, base(10, 10), enemies=[base(11, 10)])
    assert move.reach(((10, 10), (8, 10), (14, 10)), move.bases[0]) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("pieces", "friends", "x"),
    [
        ([], [], 13),
        ([], [base(13.5, 10)], 12.5),
        ([line("barricade", (13, 0), (13, 48))], [], 12.5),
        ([area("building", 13.2, 0, 20, 48, climbable=True)], [], 12.7),
        ([], rank(11, 10, 3, step=(1, 0)), 10),
    ],
)
def test_g12_a_stopped_base_backs_until_it_can_stand(pieces, friends, x):
    move = move_of(table_of(*pieces), base(10, 10), friends=friends)
    (path,) = east(move, 6)
    assert x - 0.051 <= point_at(path, *move.stopping_points([path], [0.5]))[0] <= x + 1e-3


def test_models_stopped_where_their_paths_cross_do_not_overlap():
    move = move_of(OPEN, base(10, 10), base(10, 12))
    paths = ((10, 10), (14, 12)), ((10, 12), (14, 10))
    stops = move.stopping_points(paths, [0.5, 0.5])
    assert max(stops) == 0.5
    assert 0.999 <= dist(*map(point_at, paths, stops)) <= 1.05
