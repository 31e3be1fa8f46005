"""What only saves time must never change an answer."""

from cmath import rect
from math import inf, tau
from random import Random

import numpy as np
import pytest

from game.geometry.board import Kind, Piece
from game.geometry.movement import clearance
from game.geometry.movement.routes import bases_crossed
from game.geometry.plane import Base, overlaps_any
from game.geometry.sight import cache
from game.geometry.sight.line_of_sight import Mover
from tests.geometry.boards import anywhere, crowd, line, near, table_of, town, walled_town


def on_grid(point):
    """Round numbers put bases in line with corners and edges."""
    return round(point[0]), round(point[1])


def gridded_town(rng):
    starts = [on_grid(anywhere(rng)) for _ in range(15)]
    return town(rng) + [line("wall", at, on_grid(near(rng, at, 2, 5))) for at in starts]


def trips(rng, table, count):
    """Some enemies, and the free ends of some trips among them."""
    middle = anywhere(rng)
    enemies = [Base(near(rng, middle, 0, 8), rng.choice([0.5, 1.5])) for _ in range(6)]
    ends = []
    while len(ends) < 2 * count:
        base = Base(near(rng, middle, 0, 12), 0.5)
        if table.ground.can_stand(base) and not overlaps_any(base, enemies):
            ends.append(base.centre)
    return enemies, list(zip(ends[::2], ends[1::2], strict=True))


@pytest.mark.parametrize("centres", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_cached_boundary_gives_the_same_triggers_as_an_uncached_query(seed, centres, monkeypatch):
    rng = Random(seed)
    pieces = gridded_town(rng)
    watchers = crowd(rng, 6) + [Base(on_grid(anywhere(rng)), 0.5) for _ in range(6)]
    starts = [on_grid(anywhere(rng)) for _ in range(15)]
    movers = [Mover((at, on_grid(near(rng, at, 2, 12))), 0.5) for at in starts]
    pairs = [(watcher, mover) for watcher in watchers for mover in movers]
    expected = table_of(*pieces, centres=centres).sight.along(pairs)

    monkeypatch.setattr(cache, "QUERIES_BEFORE_CACHING", 0)
    monkeypatch.setattr(cache, "_EDGES_PER_BATCH", inf)
    sight = table_of(*pieces, centres=centres).sight
    sight.along(pairs)
    # The same paths with a repeated point are new questions, which only the cache may answer.
    monkeypatch.delattr("game.geometry.sight.line_of_sight.local_boundary")
    again = [(base, Mover((*path, path[-1]), radius)) for base, (path, radius, *_) in pairs]
    assert sight.along(again) == expected


@pytest.mark.parametrize("seed", range(3))
def test_a_leg_that_is_ruled_out_is_really_stopped(seed):
    rng = Random(seed)
    table = table_of(*walled_town(rng))
    regions, ruled_out = table.router(0.5).regions, 0
    for start in (anywhere(rng) for _ in range(20)):
        ends = [near(rng, start, 0, 15) for _ in range(40)]
        legs = np.array([complex(*end) - complex(*start) for end in ends])
        for index in clearance.are_blocked(legs, regions.clearance(start)).nonzero()[0]:
            assert table.ground.leg(start, ends[index], 0.5).stop
            ruled_out += 1
    assert ruled_out > 50


@pytest.mark.parametrize("seed", range(3))
def test_a_route_is_the_same_whatever_was_asked_or_ruled_out_before(seed, monkeypatch):
    rng = Random(seed)
    table = table_of(*(pieces := gridded_town(rng)))
    enemies, asked = trips(rng, table, 10)
    found = [table.router(0.5).route(*ends, enemies, 25) for ends in asked]
    for path in filter(None, found):
        assert table.ground.cost(path, 0.5) < inf
        assert not bases_crossed(path, 0.5, enemies)

    monkeypatch.setattr(clearance.Barriers, "clearance", lambda *_: clearance.UNLIMITED)
    router = table_of(*pieces).router(0.5)
    assert [router.route(*ends, enemies, 25) for ends in asked[::-1]] == found[::-1]


def test_a_finely_drawn_building_has_one_waypoint_for_each_corner():
    corners = [rect(2, tau * step / 40) for step in range(40)]
    table = table_of(Piece(Kind.BUILDING, tuple((24 + z.real, 24 + z.imag) for z in corners)))
    assert len(table.router(0.5).waypoints) == 40


@pytest.mark.parametrize("turn", [0, 0.2, 0.4])
def test_a_small_base_that_touches_a_giant_gets_round_it(turn):
    way = rect(3.25, turn)
    ends = [(24 + side * way.real, 24 + side * way.imag) for side in (1, -1)]
    assert table_of().router(0.25).route(*ends, [Base((24, 24), 3)], limit=12.2)
