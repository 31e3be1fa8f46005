"""Every size of base is routed through any gap that the rules allow (M7, G8)."""

from cmath import rect
from dataclasses import replace
from math import dist, inf, tau
from random import Random

import pytest
import shapely

from game.geometry.board import TRAITS, Board, Edge, Kind, Passability, Piece, Road
from game.geometry.footprints import Footprint
from game.geometry.movement.formations import plan_move
from game.geometry.movement.ground import TerrainCosts
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.turning import plan_with_turn
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import length
from game.geometry.shapes import buffered, polygons_in
from game.geometry.table import Table
from tests.geometry.boards import area, base, line, move_of, table_of

WIDTHS = [0.2, 1, 2.5, 4, 12]
EAST = shapely.Polygon(Edge.EAST.band(7, (48, 48)))


def river(bridge_width, *more, roads=()):
    deck = area("bridge", 22, 15, 26, 15 + bridge_width)
    return table_of(area("water", 22, 0, 26, 48), deck, *more, roads=roads)


def drive(table, at, footprint, goal, moves, allowance=6):
    """Where a model is after each of some moves, each planned as a click on the goal is."""
    facing, places = 90, []
    for _ in range(moves):
        move = move_of(table, base(*at, footprint.radius), allowance=allowance)
        if footprint.is_oblong:
            move = replace(move, footprints=(footprint,), facings=(facing,))
        paths, facings = plan_with_turn(move, lambda each: plan_move(each, goal), goal, None)
        assert move.fault(paths, facings) is None
        at, facing = paths[0][-1], facings[0] if facings else move.facing_after(0, paths[0])
        places.append(at)
    return places


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(("spare", "fits"), [(0, True), (0.3, True), (-0.05, False)])
def test_m7_a_base_crosses_a_bridge_as_wide_as_itself(width, spare, fits):
    table, radius = river(width + spare), width / 2
    route = table.router(radius).approach((8, 40), (48, 40))
    assert table.ground.cost(route, radius) < inf
    assert route[-1] == pytest.approx(((48 if fits else 22) - radius, 40), abs=0.05)
    assert (walking_distances(table, radius).between((8, 40), (48, 40)) < inf) is fits


@pytest.mark.parametrize("width", WIDTHS)
def test_m7_the_way_to_an_edge_ends_where_the_walk_is_shortest(width):
    router = river(width + 0.5).router(width / 2)
    route = router.route_into((8, 40), EAST)
    assert EAST.contains(shapely.Point(route[-1]))
    assert length(route) <= length(router.route((8, 40), (41, 15.25 + width / 2))) + 0.5
    assert router.route_into((42, 20), EAST) == ((42, 20),)
    assert river(width - 0.1).router(width / 2).route_into((8, 40), EAST) is None


@pytest.mark.parametrize("width", [1, 2.5, 4])
def test_m7_a_route_crosses_a_roadblock_in_the_only_gap(width):
    table = river(width + 0.2, line("barricade", (22.1, 15), (22.1, 15.2 + width)))
    assert table.router(width / 2).route((20 - width, 40), (40, 40))


@pytest.mark.parametrize("mobility", [Mobility.FOOT, Mobility.VEHICLE])
@pytest.mark.parametrize("start", [(8, 40), (15, 7), (14, 17)])
@pytest.mark.parametrize(
    ("size", "bridge"),
    [((1.8, 3.5), 4), ((1.8, 3.5), 2), ((3, 7), 3.2), ((4, 4), 4), ((12, 12), 13)],
)
def test_m7_oblongs_and_vehicles_drive_over_a_bridge(mobility, start, size, bridge):
    table = river(bridge).for_mover(mobility)
    assert dist(drive(table, start, Footprint(*size), (40, 40), 14)[-1], (40, 40)) < 0.5


def test_m7_a_truck_keeps_to_the_road_over_a_bridge():
    road = Road(((0, 20), (10, 20), (18, 17), (36, 17), (48, 14)), 4)
    table = river(4, roads=[road]).for_mover(Mobility.VEHICLE)
    places = drive(table, (2, 20), Footprint(1.8, 3.5), (45, 15), 5, allowance=7)
    assert all(shapely.LineString(road.points).dwithin(shapely.Point(at), 2) for at in places)
    assert dist(places[-1], (45, 15)) < 0.1


def test_a_long_walk_does_not_step_over_a_thin_stream():
    table = table_of(area("water", 23.9, 0, 24.1, 48), area("bridge", 23, 40, 25, 44))
    assert walking_distances(table).between((23.3, 5), (30, 5)) > 60


def scattered(rng, radius):
    """Pieces about as large as the base, so that many gaps are tight."""
    side, pieces = radius * 24, []
    for _ in range(28):
        centre = complex(rng.uniform(0, side), rng.uniform(0, side))
        kind = Kind(rng.choice(["wall", "water", "building", "wall", "barricade", "rough"]))
        count, turn = rng.choice([3, 4, 6]), rng.uniform(0, 7)
        spokes = [rect(rng.uniform(0.3, 3) * radius, turn + n * tau / count) for n in range(count)]
        spokes = spokes if TRAITS[kind].is_area else spokes[: rng.choice([2, 3])]
        pieces.append(Piece(kind, tuple(((centre + s).real, (centre + s).imag) for s in spokes)))
    return Table(Board("", (side, side), tuple(pieces)), TerrainCosts(), False)


@pytest.mark.parametrize("seed", [53, 68, 137, 146, 151, *range(8)])
def test_m7_there_is_a_route_between_any_two_places_on_one_floor(seed):
    rng = Random(seed)
    radius = rng.choice([0.1, 0.25, 0.5, 0.9, 1.25, 2, 3, 6])
    table = scattered(rng, radius)
    side, solid = table.size[0], [each.shape for each in table.terrain.having(Passability.BLOCKS)]
    floor = shapely.box(radius, radius, side - radius, side - radius) - buffered(solid, radius, 64)
    largest = max(polygons_in(floor), key=lambda part: part.area)
    anywhere = ((rng.uniform(0, side), rng.uniform(0, side)) for _ in range(60))
    first, *rest = (at for at in anywhere if largest.contains(shapely.Point(at)))
    assert all(table.router(radius).route(first, at) for at in rest)
