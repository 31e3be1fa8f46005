from math import inf
from random import Random

import pytest

from game.geometry.plane import part
from tests.geometry.boards import anywhere, area, base, line, near, table_of, town

ACROSS = ((10, 24), (20, 24))
FENCE = ((15, 0), (15, 48))
LADDER = area("building", 14, 20, 18, 28, height=2, climbable=True)


@pytest.mark.parametrize(
    ("piece", "cost"),
    [
        *((area(kind, 14, 0, 16, 48), inf) for kind in ("building", "water", "asteroid")),
        *((area(kind, 14, 0, 16, 48), 13) for kind in ("woods", "rough")),
        *((area(kind, 14, 0, 16, 48), 10) for kind in ("hill", "nebula")),
        *((line(kind, *FENCE), inf) for kind in ("wall", "window")),
        (line("door", *FENCE), 10),
        (line("barricade", *FENCE), 11),
    ],
    ids=lambda value: str(getattr(value, "kind", value)),
)
def test_g3_what_each_kind_costs_to_cross(piece, cost):
    assert table_of(piece).ground.cost(ACROSS, 0.5) == pytest.approx(cost, abs=0.01)


def test_g3_no_ending_on_a_barricade():
    ground = table_of(line("barricade", *FENCE)).ground
    assert ground.can_stand(base(14.5, 24))
    assert ground.obstacle_at(base(14.51, 24)) == "the barricade"


def test_g3_a_bend_on_a_barricade_pays_once():
    ground, rng = table_of(line("barricade", (10, 10), (20, 40))).ground, Random(0)
    for _ in range(50):
        share = rng.uniform(0.2, 0.8)
        x, y = 10 + 10 * share, 10 + 30 * share
        assert ground.cost(((x - 3, y), (x, y), (x + 3, y - 4)), 0.5) == pytest.approx(9)


def test_g8_a_climb_costs_two_inches_a_level_each_way():
    ground = table_of(LADDER).ground
    assert ground.cost(((10, 24), (16, 24)), 0.5) == ground.cost(((16, 24), (10, 24)), 0.5) == 10
    assert ground.cost(ACROSS, 0.5) == 18


def test_g8_a_roof_is_walked_to_its_edge_and_over_a_seam():
    ground = table_of(area("building", 8, 20, 15, 28), area("building", 15.01, 20, 20.1, 28)).ground
    assert ground.cost(ACROSS, 0.5) == 10
    assert "building" in ground.obstacle_on(((10, 24), (20.2, 24)), 0.5)


def test_g8_a_base_stays_on_the_table():
    ground = table_of().ground
    assert ground.obstacle_on(((5, 5), (0.5, 47.5)), 0.5) is None
    assert ground.obstacle_on(((5, 5), (0.49, 5)), 0.5) == "the table's edge"


@pytest.mark.parametrize(
    ("piece", "allowance", "inches"),
    [
        (area("hill", 14, 0, 16, 48), 6, 6),
        (area("woods", 14, 0, 16, 48), 6.5, 5),
        (line("wall", *FENCE), 20, 4.5),
        (line("barricade", *FENCE), 5.5, 5),
        (line("barricade", *FENCE), 8, 7),
        (LADDER, 7.9, 4),
        (LADDER, 9, 5),
    ],
)
def test_reach_stops_where_the_allowance_or_the_way_ends(piece, allowance, inches):
    assert 10 * table_of(piece).ground.reach(ACROSS, 0.5, allowance) == pytest.approx(inches, 1e-3)


def test_reach_spends_the_whole_allowance_and_no_more():
    rng = Random(1)
    ground = table_of(*(each for each in town(rng) if not each.climbable)).ground
    for _ in range(200):
        start, allowance = anywhere(rng), rng.uniform(1, 10)
        path = (start, bend := near(rng, start, 1, 6), near(rng, bend, 1, 6))
        if ground.can_stand(base(*start)):
            reached = ground.reach(path, 0.5, allowance)
            assert ground.cost(part(path, 0, reached), 0.5) <= allowance + 1e-6
            assert reached == 1 or ground.cost(part(path, 0, reached + 0.01), 0.5) > allowance


@pytest.mark.parametrize("gap", [0.001, 0.008, 0.01])
@pytest.mark.parametrize("start", [(10, 24), (16, 24), (13, 23.999)])
@pytest.mark.parametrize("kind", ["solid", "climbable", "barricade"])
def test_g3_a_walk_along_a_hairline_is_as_if_there_were_none(kind, start, gap):
    def piece(top, bottom):
        if kind == "barricade":
            return line(kind, (17, top), (17, bottom))
        return area("building", 14, top, 18, bottom, height=2, climbable=kind == "climbable")

    whole, cut = table_of(piece(0, 48)), table_of(piece(0, 24 - gap / 2), piece(24 + gap / 2, 48))
    cost = whole.ground.cost((start, (22, 24)), 0.5)
    assert cost > 22.5 - start[0]
    assert cut.ground.cost((start, (22, 24)), 0.5) == pytest.approx(cost)
