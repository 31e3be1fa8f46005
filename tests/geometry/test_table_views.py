"""Smoke and wrecks change a table at once, and rebuild none of it (A5, A10)."""

from random import Random

import pytest

from game.geometry.footprints import Footprint
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import Base
from game.geometry.sight.cover import cover_from
from tests.geometry.boards import anywhere, base, line, near, table_of, town


def wreck(at, facing=0, size=(2, 4)):
    return "the wreck", Footprint(*size).outline(at, facing)


def test_equal_views_are_one_table_and_no_marks_is_the_table_itself():
    table, marks = table_of(), ((base(5, 5, 2),), (wreck((20, 20)),))
    marked = table.marked(*marks)
    assert marked is table.marked(*marks)
    assert marked.unmarked is table.marked((), ()) is table.for_mover(Mobility.FOOT) is table
    driven = marked.for_mover(Mobility.VEHICLE)
    assert driven is table.for_mover(Mobility.VEHICLE).marked(*marks)
    assert driven.sight is marked.sight


def test_a10_smoke_changes_sight_and_nothing_else():
    table, pair = table_of(), (base(5, 20), base(35, 20))
    assert table.sight.sees(*pair)
    smoky = table.marked((base(20, 20, 2),), ())
    assert not smoky.sight.sees(*pair)
    assert not smoky.marked(smoky.clouds, (wreck((9, 9)),)).sight.sees(*pair)
    assert smoky.visibility.seen_by(pair[:1]).area < table.visibility.seen_by(pair[:1]).area
    assert table.sight.sees(*pair)
    assert (smoky.terrain, smoky.ground, smoky.router) == (
        table.terrain,
        table.ground,
        table.router,
    )


def test_a5_a_wreck_rebuilds_no_index():
    table = table_of(*town(Random(1)))
    wrecked = table.marked((), (wreck((24, 24)),))
    assert wrecked.sight.blockers is table.sight.blockers
    assert wrecked.geodesic is table.geodesic
    assert wrecked.router(0.5).regions is table.router(0.5).regions
    assert wrecked.ground.leg((1, 1), (9, 9), 0.5) is table.ground.leg((1, 1), (9, 9), 0.5)
    assert walking_distances(wrecked) is walking_distances(table)


def test_a5_a_wreck_gives_nothing_through_a_wall():
    table = table_of(line("window", (21, 0), (21, 48))).marked((), (wreck((20, 20)),))
    covered = cover_from(table.sight, [base(22, 40)], [base(18.5, 20), base(21.5, 20)], 0)
    assert covered == [[True], [False]]


@pytest.mark.parametrize("mobility", [Mobility.FOOT, Mobility.VEHICLE])
@pytest.mark.parametrize("seed", range(2))
def test_a5_a_wreck_is_the_same_as_rough_ground_drawn_on_the_board(seed, mobility):
    rng = Random(seed)
    pieces, sizes = town(rng), [(2, 4), (3, 3), (1, 5)]
    wreckage = tuple(wreck(anywhere(rng), rng.uniform(0, 360), size) for size in sizes * 2)
    view = table_of(*pieces).marked((), wreckage).for_mover(mobility)
    drawn = table_of(*pieces, *(each.piece for each in view.terrain.wrecks)).for_mover(mobility)
    for _, (middle, *_) in wreckage * 4:
        a, b = (near(rng, middle.centre, 1, 6) for _ in range(2))
        assert view.ground.leg(a, b, 0.5) == drawn.ground.leg(a, b, 0.5)
        pair = [Base(a, 0.5)], [Base(b, 0.5)]
        assert cover_from(view.sight, *pair, 1) == cover_from(drawn.sight, *pair, 1)
        if route := drawn.router(0.5).route(a, b):
            found = view.router(0.5).route(a, b)
            assert view.ground.cost(found, 0.5) == pytest.approx(drawn.ground.cost(route, 0.5))
