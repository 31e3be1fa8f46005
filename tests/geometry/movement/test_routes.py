from cmath import rect
from math import hypot, pi

import pytest

from game.geometry.board import Kind, Piece
from game.geometry.movement.routes import bases_crossed
from game.geometry.plane import length
from tests.geometry.boards import area, base, line, table_of

ROOM = line("wall", (20, 20), (28, 20), (28, 28), (20, 28), (20, 20))


@pytest.mark.parametrize("turn", [0, 0.3, pi / 4, 2])
@pytest.mark.parametrize("depth", [0, 3])
@pytest.mark.parametrize(("width", "fits"), [(1, True), (1.05, True), (1.3, True), (0.99, False)])
def test_a_base_fits_a_gap_of_its_own_width(turn, depth, width, fits):
    def turned(x, y):
        there = complex(x, y) * rect(1, turn)
        return 24 + there.real, 24 + there.imag

    def jamb(inner, outer):
        outline = [(inner, 0), (outer, 0), (outer, depth), (inner, depth)][: 4 if depth else 2]
        return Piece(Kind.BUILDING if depth else Kind.WALL, tuple(turned(*at) for at in outline))

    table = table_of(jamb(-width / 2, -15), jamb(width / 2, 15))
    path = table.router(0.5).route(turned(-3, -2), turned(4, 5), limit=15)
    assert (path is not None) is fits
    assert not fits or table.ground.cost(path, 0.5) < 13


@pytest.mark.parametrize(("width", "fits"), [(1, True), (0.99, False)])
def test_g8_a_base_fits_between_a_wall_and_the_edge(width, fits):
    router = table_of(line("wall", (width, 20), (48, 20))).router(0.5)
    assert (router.route((5, 18), (5, 22)) is not None) is fits


@pytest.mark.parametrize(("width", "fits"), [(1, True), (0.99, False)])
def test_g8_a_base_fits_between_two_enemies(width, fits):
    enemies = [
        base(24 + side * (width / 2 + 0.5 + step), 20) for side in (1, -1) for step in range(8)
    ]
    path = table_of().router(0.5).route((21, 18), (23, 23), enemies, limit=9)
    assert (path is not None) is fits
    assert not fits or not bases_crossed(path, 0.5, enemies)


def test_a_route_round_a_wall_is_nearly_as_short_as_a_string():
    path = table_of(line("wall", (0, 20), (24, 20))).router(0.5).route((20, 17), (20, 23))
    assert length(path) == pytest.approx(2 * hypot(4, 3) + 1, abs=0.1)


@pytest.mark.parametrize(("half_width", "goes_round"), [(1, True), (10, False)])
def test_a_route_goes_round_woods_only_when_that_is_cheaper(half_width, goes_round):
    table = table_of(area("woods", 24 - half_width, 20, 24 + half_width, 24))
    path = table.router(0.5).route((24, 15), (24, 29))
    assert (len(path) > 2) is goes_round


def test_a_route_keeps_to_its_limit():
    router = table_of(line("barricade", (0, 20), (48, 20))).router(0.5)
    assert router.route((5, 18), (5, 22), limit=5) == ((5, 18), (5, 22))
    assert router.route((5, 18), (5, 22), limit=4.99) is None


def test_a_closed_room_is_a_region_of_its_own():
    router = table_of(ROOM).router(0.5)
    assert router.route((10, 10), (24, 24)) is None
    assert router.regions.nearest((10, 10), (27, 24)) == pytest.approx((28.5, 24), abs=0.03)
    assert router.regions.nearest((24, 24), (0, 0)) == pytest.approx((20.5, 20.5), abs=0.03)


def test_a_climbable_roof_leads_over_a_wall_and_onto_its_neighbour():
    ladder = area("building", 18, 22, 22, 26, height=2, climbable=True)
    router = table_of(ROOM, ladder, area("building", 18, 26, 19.5, 30)).router(0.5)
    assert router.route((10, 24), (25, 24)) == ((10, 24), (25, 24))
    assert router.route((19, 18), (19, 28)) is not None


def test_a_route_reaches_the_far_corner_of_an_adjoining_roof():
    ladder = area("building", 23, 21, 25, 27, climbable=True)
    table = table_of(area("building", 20, 20, 23, 27), ladder)
    path = table.router(0.5).route((28, 20.3), (22.9, 20.5))
    assert table.ground.cost(path, 0.5) < 15
