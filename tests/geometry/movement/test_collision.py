from itertools import combinations

import pytest

from game.geometry.board import Kind, Piece
from game.geometry.movement.collision import Obstacles
from game.geometry.plane import gap
from tests.geometry.boards import base, line, move_of, rank, table_of

WALLED = table_of(line("wall", (20, 0), (20, 48)))


def test_a_sweep_stops_at_first_contact():
    hit = Obstacles(WALLED.terrain.features).sweep((10, 10), (30, 10), 0.5)
    assert hit.fraction == pytest.approx(9.5 / 20)
    assert hit.normal == pytest.approx((-1, 0))


def test_a_base_in_contact_may_move_away_or_slide_along():
    obstacles = Obstacles(WALLED.terrain.features)
    assert obstacles.sweep((19.5, 10), (10, 10), 0.5) is None
    assert obstacles.slide((15, 10), (25, 16), 0.5) == pytest.approx((19.5, 16))


def test_a_concave_piece_is_not_filled_in():
    corners = ((10, 10), (20, 10), (20, 12), (12, 12), (12, 20), (10, 20))
    obstacles = Obstacles(table_of(Piece(Kind.ASTEROID, corners)).terrain.features)
    assert obstacles.sweep((20, 20), (13, 13), 0.5) is None


@pytest.mark.parametrize("count", [2, 5, 10])
@pytest.mark.parametrize("step", [(0, 0), (0, 0.3)])
@pytest.mark.parametrize("at", [(10, 10), (19.5, 10), (0.5, 0.5), (30, 30.6)])
def test_settling_parts_a_heap_of_bases(count, step, at):
    friend = base(30, 30)
    places = Obstacles(WALLED.terrain.features, [friend]).settle(rank(*at, count, step), (48, 48))
    bases = [base(*place) for place in places]
    assert move_of(WALLED, friends=[friend]).standing_fault(bases) is None
    assert all((x < 20) == (at[0] < 20) for x, _ in places)
    assert min(gap(*pair) for pair in combinations(bases, 2)) < 0.3
