import pytest

from game.geometry.board import Edge
from game.geometry.plane import least_gap, part, point_at
from game.geometry.zones import in_range, in_zone
from tests.geometry.boards import base, rank


def test_g1_the_origin_is_top_left_and_there_is_no_grid():
    nearest = [edge.nearest((3.21, 7.65), (48, 36)) for edge in (Edge.NORTH, Edge.SOUTH, Edge.WEST)]
    assert nearest == [(3.21, 0), (3.21, 36), (0, 7.65)]


def test_g2_distance_is_edge_to_edge_between_the_closest_models():
    assert least_gap(rank(10, 10, 3), [base(30, 10), base(20, 10, 1)]) == 5.5


@pytest.mark.parametrize(("x", "within"), [(13.3, True), (13.301, False)])
def test_g2_within_includes_the_limit(x, within):
    assert bool(in_range(((x, 0.1),), 0.5, base(0.3, 0.1), 12)) is within


def test_g9_each_model_is_the_same_fraction_along_its_own_path():
    paths = ((0, 0), (2, 0)), ((0, 2), (4, 2), (4, 6)), ((9, 9),)
    assert [point_at(path, 0.75) for path in paths] == [(1.5, 0), (4, 4), (9, 9)]
    assert part(paths[1], 0.25, 0.75) == ((2, 2), (4, 2), (4, 4))


def test_g10_a_zone_is_tested_along_the_whole_path_ends_included():
    path = ((0, 0), (10, 0))
    assert in_zone(path, (5, 3), 5)[0] == pytest.approx((0.1, 0.9), abs=1e-5)
    assert in_zone(path, (13, 0), 3)[0] == pytest.approx((1, 1), abs=1e-5)
    assert not in_zone(path, (13.001, 0), 3)
