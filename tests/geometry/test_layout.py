"""Bridges, absent pieces and the states of doors (M3)."""

from dataclasses import replace
from math import inf

import pytest

from game.geometry.board import Board, DoorState, Road
from game.geometry.movement.mobility import Mobility
from game.geometry.sight.cover import cover_from
from tests.geometry.boards import area, base, line, table_of

RIVER, BRIDGE = area("water", 22, 0, 26, 48), area("bridge", 21, 20, 27, 24)
ACROSS = (18, 22), (30, 22)
JAMBS = line("wall", (24, 0), (24, 21)), line("wall", (24, 23), (24, 48))
AREAS, LINES = ["water", "rough", "woods", "building"], ["barricade", "wall", "window"]


def door(state, *points):
    return replace(line("door", *(points or ((24, 21), (24, 23)))), state=DoorState(state))


def strip(kind):
    return area(kind, 22, 0, 26, 48) if kind in AREAS else line(kind, (24, 0), (24, 48))


def cost(*pieces, mobility=Mobility.FOOT, path=ACROSS):
    return table_of(*pieces).for_mover(mobility).ground.cost(path, 0.5)


def sees(*pieces):
    return table_of(*pieces).sight.sees(*(base(*at) for at in ACROSS))


@pytest.mark.parametrize("mobility", Mobility)
@pytest.mark.parametrize("kind", AREAS + LINES)
def test_m3_a_bridge_is_walked_over_whatever_lies_under_it(kind, mobility):
    assert cost(strip(kind), BRIDGE, mobility=mobility) == 12
    assert cost(BRIDGE, strip(kind), mobility=mobility) == 12
    assert cost(strip(kind), BRIDGE, mobility=mobility, path=((18, 30), (30, 30))) > 12


def test_m3_a_bridge_carries_over_several_pieces_at_once():
    assert cost(*map(strip, AREAS + LINES), BRIDGE) == 12


@pytest.mark.parametrize(("short_by", "spans"), [(0, True), (0.01, True), (0.05, False)])
def test_m3_a_bridge_need_only_just_span_the_water(short_by, spans):
    assert (cost(RIVER, area("bridge", 22 + short_by, 20, 26 - short_by, 24)) < inf) is spans


@pytest.mark.parametrize(("apart", "spans"), [(-1, True), (0, True), (0.01, True), (0.1, False)])
def test_m3_a_bridge_may_be_drawn_in_two_parts(apart, spans):
    halves = area("bridge", 21, 20, 24, 24), area("bridge", 24 + apart, 20, 27, 24)
    assert (cost(RIVER, *halves) < inf) is spans


def test_m3_a_base_stands_on_a_bridge_only_if_none_of_it_is_over_the_water():
    ground = table_of(RIVER, BRIDGE).ground
    assert ground.can_stand(base(24, 20.5))
    assert ground.obstacle_at(base(24, 20.4)) == "the water"


@pytest.mark.parametrize(("y", "has_cover"), [(22, False), (20.3, True)])
def test_m3_a_model_on_a_bridge_gets_nothing_from_what_is_under_it(y, has_cover):
    sight = table_of(strip("rough"), BRIDGE).sight
    assert cover_from(sight, [base(10, 22)], [base(24, y)], 1) == [[has_cover]]


def test_m3_a_bridge_on_a_hill_is_on_the_hill():
    assert table_of(area("hill", 10, 10, 40, 40), BRIDGE).sight.viewpoint(base(24, 22)).level == 1


@pytest.mark.parametrize(("kind", "inches"), [("barricade", 13), ("wall", inf)])
def test_m3_a_line_that_is_all_on_a_bridge_stands_on_it(kind, inches):
    assert cost(RIVER, BRIDGE, line(kind, (24, 19.5), (24, 24.5))) == inches


def test_g3_a_line_lies_under_a_bridge_however_many_pieces_it_was_drawn_in():
    assert cost(BRIDGE, *(line("wall", (24, y), (24, y + 2)) for y in range(0, 48, 2))) == 12


def test_m3_a_drawbridge_that_ends_at_a_wall_leaves_it_whole():
    assert cost(RIVER, BRIDGE, line("wall", (27, 0), (27, 48))) == inf


def test_a5_a_road_speeds_a_vehicle_over_a_bridge():
    table = table_of(RIVER, BRIDGE, roads=[Road(((0, 22), (48, 22)), 4)])
    assert table.for_mover(Mobility.VEHICLE).ground.cost(ACROSS, 0.9) == pytest.approx(8)


@pytest.mark.parametrize("kind", AREAS + LINES)
def test_m3_an_absent_piece_is_not_there(kind):
    absent = replace(strip(kind), absent=True)
    assert (cost(absent), sees(absent), table_of(absent).terrain.features) == (12, True, [])


def test_m3_an_absent_bridge_carries_nobody():
    assert cost(RIVER, replace(BRIDGE, absent=True)) == inf


@pytest.mark.parametrize(
    ("state", "foot", "mounted", "is_clear"),
    [("open", 12, 12, True), ("shut", 12, inf, False), ("locked", inf, inf, False)],
)
def test_m3_what_a_door_blocks(state, foot, mounted, is_clear):
    pieces = *JAMBS, door(state)
    assert (cost(*pieces), cost(*pieces, mobility=Mobility.MOUNTED)) == (foot, mounted)
    assert sees(*pieces) is is_clear


def test_m3_a_locked_door_is_a_wall_to_a_base_that_touches_it_and_to_a_tape():
    shut, locked = (table_of(*JAMBS, door(state)) for state in ("shut", "locked"))
    for table, is_way in ((shut, True), (locked, False)):
        assert table.sight.sees(base(23.5, 22), base(30, 22)) is is_way
        assert table.geodesic.is_within((23, 22), (25, 22), 3) is is_way
    assert locked.ground.obstacle_on(ACROSS, 0.5) == "the locked door"


def test_m3_an_open_door_is_a_way_through_a_wall_that_was_drawn_under_it():
    wall = strip("wall")
    assert (cost(wall, door("open")), sees(wall, door("open"))) == (12, True)
    assert cost(wall, door("open"), path=((18, 23), (30, 23))) == inf
    assert cost(wall, door("open", (23, 22), (25, 22))) == inf  # It only crosses that wall.


def test_g3_a_shut_door_makes_a_gap_in_its_wall_and_leaves_it_when_it_is_removed():
    wall = strip("wall")
    assert (cost(wall, door("shut")), sees(wall, door("shut"))) == (12, False)
    assert cost(wall, door("shut"), mobility=Mobility.VEHICLE) == inf
    assert cost(wall, door("locked")) == inf
    for state in DoorState:
        removed = Board("", (48, 48), (wall, door(state))).with_pieces([1], absent=True).terrain
        assert (cost(*removed), sees(*removed)) == (12, True)


def test_m3_a_door_that_has_yet_to_be_placed_is_a_secret_one():
    board = Board("", (48, 48), (strip("wall"), replace(door("shut"), absent=True)))
    assert cost(*board.terrain) == inf
    assert cost(*board.with_pieces([1], absent=False).terrain) == 12


def test_g3_one_of_two_joined_pieces_can_be_removed():
    north, south = area("woods", 22, 0, 26, 21), area("woods", 22, 21, 26, 48)
    assert not sees(replace(north, absent=True), south)
    assert sees(north, replace(south, absent=True))


def test_a_changed_board_shares_the_pieces_that_stay_and_only_doors_take_a_state():
    board = Board("", (48, 48), (*JAMBS, door("shut")))
    locked = board.with_pieces([1, 2], state=DoorState.LOCKED)
    shared = [a is b for a, b in zip(board.terrain, locked.terrain, strict=True)]
    assert shared == [True, True, False]
    assert locked.with_pieces([2], state=DoorState.LOCKED) is locked
    removed = board.with_pieces([0], absent=True)
    assert removed.terrain[0].was_removed
    assert removed.with_pieces([0], absent=False) == board
