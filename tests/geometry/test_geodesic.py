"""Nothing reaches through a wall, and a walk costs the same however the ground was cut."""

from math import hypot, inf
from random import Random

import pytest
import shapely

from game.geometry.movement.charges import in_contact
from game.geometry.movement.formations import Formation, plan_move
from tests.geometry.boards import area, base, line, move_of, rank, table_of, town

WALL = line("wall", (20, 17), (20, 48))
SEALED = line("wall", (20, 0), (20, 48))


def reaches(pieces, a, b, inches=3):
    geodesic = table_of(*pieces).geodesic
    assert geodesic.is_within(a, b, inches) is geodesic.is_within(b, a, inches)
    return geodesic.is_within(a, b, inches)


@pytest.mark.parametrize(
    ("pieces", "is_reached"),
    [
        ([SEALED], False),
        ([line("window", (20, 0), (20, 48))], False),
        ([area("building", 19.8, 0, 20.2, 48)], False),
        ([area("building", 19.8, 0, 20.2, 48, climbable=True)], False),
        ([line("wall", (20, 0), (20, 30)), line("window", (20, 30), (20, 48))], False),
        ([line("wall", (20, 0), (20, 29.995)), line("wall", (20, 30.005), (20, 48))], False),
        ([line("wall", (20, 0), (20, 30)), line("wall", (20.009, 30), (20.009, 48))], False),
        ([line("door", (20, 0), (20, 48))], True),
        ([line("barricade", (20, 0), (20, 48))], True),
        ([area("water", 19.8, 0, 20.2, 48)], True),
    ],
)
def test_what_a_distance_is_measured_round(pieces, is_reached):
    assert reaches(pieces, (19, 30), (21, 30)) is is_reached


def test_a_distance_goes_round_a_corner_but_not_off_the_table():
    way = 2 * hypot(1, 1)
    assert reaches([WALL], (19, 18), (21, 18), way + 0.03)
    assert not reaches([WALL], (19, 18), (21, 18), way - 0.03)
    assert not reaches([WALL], (19.5, 47.5), (20.5, 47.5))


def test_a_place_on_a_wall_is_reached_from_both_sides():
    assert all(reaches([SEALED], (20, 30), (x, 30)) for x in (18, 22))


def test_a_roof_is_reached_from_the_ground_unless_a_wall_is_between():
    halves = [area("building", 21, 20, 22, 40, 2), area("building", 22, 20, 30, 40, 2)]
    assert reaches(halves, (19.6, 30), (22.5, 30))
    assert not reaches([*halves, SEALED], (19.6, 30), (22.5, 30))
    assert not reaches([*halves, line("wall", (20, 0), (20, 48), height=2)], (19.6, 30), (22.5, 30))


@pytest.mark.parametrize("seed", range(6))
def test_the_area_drawn_is_the_ground_reached(seed):
    random = Random(seed)
    geodesic = table_of(*town(random), WALL).geodesic
    for _ in range(6):
        x, y = random.uniform(4, 44), random.uniform(4, 44)
        drawn = geodesic.area_within((x, y), 4)
        for _ in range(40):
            at = x + random.uniform(-4, 4), y + random.uniform(-4, 4)
            if drawn.boundary.distance(shapely.Point(at)) > 0.03:
                assert shapely.intersects_xy(drawn, *at) == geodesic.is_within((x, y), at, 4)


def test_a_squad_may_bend_round_a_wall_but_not_lie_across_it():
    move = move_of(table_of(WALL), base(19, 18), base(19, 16))
    assert move.keeps_coherency([base(19, 18), base(21, 18)])
    assert not move.keeps_coherency([base(19, 21), base(21, 21)])


def test_a_squad_that_is_across_a_wall_closes_up_round_its_end():
    table, bases = table_of(WALL), [base(19, 30), base(19, 31.5), base(21, 30)]
    for _ in range(4):
        move = move_of(table, *bases)
        paths = plan_move(move, (10, 40))
        assert move.fault(paths) is None
        bases = move.ends(paths)
    assert move.is_one_group(bases)


def test_a_squad_that_can_never_meet_still_moves():
    move = move_of(table_of(SEALED), base(19, 30), base(21, 30))
    assert move.fault(move.closing_up) is None
    assert move.fault((((19, 30), (14, 30)), ((21, 30), (26, 30)))) is None


@pytest.mark.parametrize("formation", Formation)
def test_a_squad_files_through_a_door_as_one_group(formation):
    table = table_of(line("wall", (20, 0), (20, 20)), line("wall", (20, 21.2), (20, 48)))
    bases = rank(19, 23, 5, step=(0, 1.5))
    for _ in range(5):
        move = move_of(table, *bases)
        bases = move.ends(plan_move(move, (22, 28), formation))
        assert move.is_one_group(bases)
    assert all(x > 20 for (x, _), _ in bases)


def test_a_crowded_base_is_not_moved_through_a_wall_or_onto_a_roof():
    table = table_of(SEALED, area("building", 10, 30.5, 20, 40))
    crowd = [base(x, y) for x in (19.5, 18.5, 17.5) for y in (30, 29, 28)]
    (x, y), _ = move_of(table, base(5, 5), friends=crowd).nearest_free(base(19.5, 30))
    assert x < 20
    assert y < 30.5


@pytest.mark.parametrize("kind", ["wall", "window"])
def test_bases_that_see_each_other_round_a_wall_do_not_touch_through_it(kind):
    table, pair = table_of(line(kind, (20, 17), (20, 48))), (base(19.5, 17.2), base(20.5, 17.2))
    assert table.sight.sees(*pair)
    assert not in_contact(table, pair[:1], pair[1:])


@pytest.mark.parametrize("seam", [0, 0.008, -1])
@pytest.mark.parametrize("climbable", [True, False])
def test_a_building_costs_the_same_in_one_piece_or_two(seam, climbable):
    whole = table_of(area("building", 10, 10, 20, 20, 1, climbable)).ground
    halves = [area("building", a, 10, b, 20, 1, climbable) for a, b in ((10, 15), (15 + seam, 20))]
    cut, random = table_of(*halves).ground, Random(1)
    places = [(random.uniform(7, 23), random.uniform(7, 23)) for _ in range(25)]
    places += [(15.004, 15), (9, 9.4), (19, 10.1)]
    costs = [[g.cost((a, b), 0.5) for a in places for b in places] for g in (whole, cut)]
    assert min(costs[0]) < inf
    assert costs[1] == pytest.approx(costs[0])


@pytest.mark.parametrize("overlap", [0, 2])
def test_barricades_that_meet_are_crossed_once(overlap):
    halves = line("barricade", (10, 10), (15 + overlap, 10)), line("barricade", (20, 10), (15, 10))
    assert table_of(*halves).ground.cost(((15, 8), (15, 12)), 0.5) == pytest.approx(5)
