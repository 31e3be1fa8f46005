"""Kinds of mover, and roads, against sampling and against a search of a fine grid (A5)."""

from heapq import heappop, heappush
from itertools import product
from math import dist, gcd, inf, sin, sqrt
from random import Random

import numpy as np
import pytest
import shapely

from game.geometry.arrays import as_points
from game.geometry.board import Road
from game.geometry.movement.exposure_lattice import ExposureLattice
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.reachable import reachable
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import length, lerp, point_at
from tests.geometry.boards import anywhere, area, base, line, move_of, near, table_of, town

HIGH_STREET = Road(((0, 20), (48, 20)), 4)


def for_vehicles(*pieces, roads=(HIGH_STREET,)):
    return table_of(*pieces, roads=roads).for_mover(Mobility.VEHICLE)


def random_roads(rng):
    return [Road(tuple(anywhere(rng) for _ in range(3)), rng.uniform(2, 5)) for _ in range(2)]


@pytest.mark.parametrize(
    ("mobility", "cost"),
    [(Mobility.FOOT, 9), (Mobility.MOUNTED, 9), (Mobility.VEHICLE, 6), (Mobility.ESCORTED, 9)],
)
def test_a5_a_road_speeds_only_vehicles(mobility, cost):
    ground = table_of(roads=[HIGH_STREET]).for_mover(mobility).ground
    assert ground.cost(((5, 21.9), (14, 21.9)), 1) == pytest.approx(cost)
    assert ground.cost(((5, 22.1), (14, 22.1)), 1) == pytest.approx(9)


@pytest.mark.parametrize(("kind", "off_road"), [("woods", inf), ("rough", 8)])
def test_a5_a_road_carries_a_vehicle_through_difficult_ground_only_where_it_fits(kind, off_road):
    ground, along = for_vehicles(area(kind, 5, 5, 30, 40)).ground, ((10, 20), (14, 20))
    assert ground.cost(along, 2) == pytest.approx(4 / 1.5)
    assert ground.cost(along, 2.1) == pytest.approx(off_road)


@pytest.mark.parametrize("seed", range(4))
def test_a5_cost_and_reach_on_roads_agree_with_sampling(seed):
    rng = Random(seed)
    roads = random_roads(rng)
    ground = for_vehicles(roads=roads).ground
    for _ in range(15):
        a, b = (near(rng, (24, 24), 0, 22) for _ in range(2))
        samples = shapely.points([lerp(a, b, (index + 0.5) / 1000) for index in range(1000)])
        on = [shapely.dwithin(shapely.LineString(r.points), samples, r.width / 2) for r in roads]
        spent = ((1 - (on[0] | on[1]) / 3) * dist(a, b) / 1000).cumsum()
        assert ground.cost((a, b), 1) == pytest.approx(spent[-1], abs=0.03)
        assert ground.reach((a, b), 1, spent[599]) == pytest.approx(0.6, abs=0.004)


@pytest.mark.parametrize("seed", range(3))
def test_the_searchs_bound_never_has_less_of_a_leg_on_a_road_than_is(seed):
    rng = Random(seed)
    winding = Road(tuple((x / 2, 24 + 4 * sin(x / 6)) for x in range(97)), 3)
    roads = for_vehicles(roads=[winding, *random_roads(rng)]).ground.roads
    start, ends = anywhere(rng), [anywhere(rng) for _ in range(60)]
    bounds = roads.most_under(start, as_points(ends) - complex(*start))
    shares = [sum(b - a for a, b in roads.under(start, end)) for end in ends]
    assert (bounds >= np.array(shares) - 1e-9).all()
    assert bounds.mean() < np.mean(shares) + 0.15


def test_a5_a_route_goes_out_of_its_way_for_a_road():
    table = for_vehicles()
    route = table.router(1).route((5, 25), (40, 25))
    # By Snell's law, it is best to join and leave the road at asin(1 / 1.5) from the normal.
    best = 35 / 1.5 + 2 * 3 * sqrt(1 - 1 / 1.5**2)
    assert table.ground.cost(route, 1) == pytest.approx(best, abs=0.1)
    assert table.router(1).route((5, 25), (40, 25), limit=best + 0.1) == route
    assert table.router(1).route((5, 25), (8, 25)) == ((5, 25), (8, 25))


def cheapest_on_a_grid(ground, start, radius, most):
    steps = [step for step in product(range(-2, 3), repeat=2) if gcd(*step) == 1]
    best, queue = {}, [(0.0, start)]
    while queue:
        spent, at = heappop(queue)
        if at not in best and spent <= most:
            best[at] = spent
            for to in {(at[0] + x, at[1] + y) for x, y in steps} - best.keys():
                heappush(queue, (spent + ground.leg(at, to, radius).cost, to))
    return best


@pytest.mark.parametrize("seed", range(3))
def test_a5_no_walk_on_a_grid_is_much_cheaper_than_a_vehicles_route(seed):
    rng = Random(seed)
    solid = [piece for piece in town(rng) if piece.kind not in ("rough", "barricade")]
    table = for_vehicles(*solid, roads=[Road(((0, 22), (24, 24), (30, 48)), 3), HIGH_STREET])
    start = next((x, 23) for x in range(22, 40) if table.ground.can_stand(base(x, 23, 0.6)))
    costs = cheapest_on_a_grid(table.ground, start, 0.6, 9)
    for goal in rng.sample(sorted(costs), 25):
        route = table.router(0.6).route(start, goal)
        assert table.ground.cost(route, 0.6) <= costs[goal] + 0.35


def test_a5_the_reachable_area_and_the_safest_route_run_on_along_a_road():
    move = move_of(for_vehicles(), base(20, 20, 1), allowance=6)
    reach = reachable(move, move.bases[0])
    assert reach.bounds[2] == pytest.approx(20 + 9 + 1, abs=0.1)
    assert reach.bounds[3] == pytest.approx(22 + (6 - 2 / 1.5) + 1, abs=0.1)
    lattice = ExposureLattice(move, lambda path: [])
    assert max(lattice._at(node)[0] for node in lattice._labels) >= 28.9
    (path,) = move.towards([(47, 20)])
    assert (length(path), point_at(path, 1)[1]) == pytest.approx((9, 20))


def test_a5_long_walks_are_estimated_for_each_kind_of_mover_and_width():
    table = table_of(
        line("wall", (24, 0), (24, 8)),
        line("door", (24, 8), (24, 12)),
        line("wall", (24, 12), (24, 18)),
        area("woods", 23, 18, 25, 26),
        line("wall", (24, 26), (24, 30)),
        line("wall", (24, 32), (24, 40)),
    )

    def walk(mobility, radius=0.5):
        return walking_distances(table.for_mover(mobility), radius).between((20, 10), (28, 10))

    walks = [*map(walk, list(Mobility)[:3]), walk(Mobility.VEHICLE, 1.5)]
    assert walks == pytest.approx([8, 22, 43, 66], rel=0.1)


@pytest.mark.parametrize(
    "road",
    [
        Road(((0, 40), (48, 40)), 0.01),
        Road(((-20, -20), (-10, -20)), 4),
        Road(((40, 40), (40.1, 40), (40, 40.1), (40, 40)), 2),
    ],
)
def test_a_road_that_is_a_thread_a_dot_or_off_the_table_spoils_no_route(road):
    table = for_vehicles(area("woods", 8, 4, 12, 6), roads=[road])
    assert table.ground.cost(table.router(1).route((5, 5), (15, 5)), 1) < 12
    assert walking_distances(table).between((5, 5), (15, 5)) < 12
