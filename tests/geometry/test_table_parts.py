"""A table that shares its parts with an earlier one answers as one that is built from nothing."""

from random import Random

import pytest

from game.geometry.board import Board, DoorState, Road
from game.geometry.footprints import Footprint
from game.geometry.movement.ground import TerrainCosts
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.sight.cover import cover_from
from game.geometry.sight.limit import SightLimit
from game.geometry.table import Table, table_for
from tests.geometry.boards import anywhere, area, base, crowd, line, near, walled_town

DOOR, BRIDGE = 0, 1
CROSSING = (
    line("door", (10, 10), (10, 12)),
    area("bridge", 21, 20, 27, 24),
    area("water", 22, 0, 26, 48),
)
BOARD = Board("", (48, 48), CROSSING)


def answers(table, rng):
    bases = crowd(rng, 12)
    trips = [(at := anywhere(rng), near(rng, at, 3, 20)) for _ in range(6)]
    wreck = ("the wreck", Footprint(2, 4).outline(anywhere(rng), 30))
    marked = table.marked((base(*anywhere(rng), 3),), (wreck,))
    for each in (table, marked):
        yield each.sight.between(bases, bases)
        yield cover_from(each.sight, bases[:4], bases, 1)
        yield each.visibility.seen_by((bases[0],)).wkb
        yield [each.geodesic.is_within(*trip, 8) for trip in trips]
    for each, radius in ((table, 0.5), (marked, 0.5), (table.for_mover(Mobility.VEHICLE), 1)):
        yield [(feature.piece, feature.shape) for feature in each.terrain.features]
        yield [each.ground.leg(*trip, radius) for trip in trips]
        yield each.router(radius).waypoints
        yield [each.router(radius).route(*trip) for trip in trips[:3]]


@pytest.mark.parametrize("seed", range(4))
def test_m3_a_changed_table_answers_as_a_new_one(seed):
    rng = Random(seed)
    pieces = (*CROSSING, *walled_town(rng))
    board = Board("", (48, 48), pieces, roads=(Road(((15, 22), (33, 22)), 3),))
    list(answers(table_for(board), Random(seed)))
    for turn in range(3):
        chosen = [rng.choice([DOOR, BRIDGE]), *rng.sample(range(len(pieces)), rng.choice([0, 5]))]
        change = {"absent": turn == 0} if turn != 1 else {"state": rng.choice(list(DoorState))}
        board, limit = board.with_pieces(chosen, **change), rng.choice([None, SightLimit(15)])
        fresh = Table(board, TerrainCosts(), False, limit=limit)
        shared = table_for(board, limit=limit)
        assert list(answers(shared, Random(seed))) == list(answers(fresh, Random(seed)))


def test_m2_dawn_builds_nothing():
    night, day = table_for(BOARD, limit=SightLimit(12)), table_for(BOARD)
    pair = base(2, 30), base(40, 30)
    assert (night.sight.sees(*pair), day.sight.sees(*pair)) == (False, True)
    assert night.sight.blockers is day.sight.blockers
    assert night.visibility.caster is day.visibility.caster
    assert (night.ground, night.router(0.5)) == (day.ground, day.router(0.5))


def test_m3_a_door_that_opens_keeps_the_routes_of_foot_only():
    shut, opened = table_for(BOARD), table_for(BOARD.with_pieces([DOOR], state=DoorState.OPEN))
    assert opened.router(0.5) is shut.router(0.5)
    assert walking_distances(opened) is walking_distances(shut)
    driven = [walking_distances(each.for_mover(Mobility.VEHICLE)) for each in (shut, opened)]
    assert driven[0] is not driven[1]


def test_m3_a_bridge_that_falls_keeps_sight_and_the_legs_far_from_the_river():
    whole, fallen = table_for(BOARD), table_for(BOARD.with_pieces([BRIDGE], absent=True))
    assert fallen.sight is whole.sight
    assert fallen.ground.leg((1, 1), (9, 9), 0.5) is whole.ground.leg((1, 1), (9, 9), 0.5)
    assert whole.router(0.5).route((5, 5), (40, 5))
    assert not fallen.router(0.5).route((5, 5), (40, 5))


def test_a_table_is_found_again_after_many_changes():
    first = table_for(BOARD)
    for inches in range(1, 9):
        table_for(BOARD, limit=SightLimit(inches))
    assert table_for(BOARD) is first
