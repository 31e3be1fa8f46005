import json
from cmath import rect
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.geometry.board import Kind, Piece
from game.geometry.plane import Base, length, point_at
from game.geometry.stretches import covers
from tests.geometry.boards import (
    area,
    base,
    crowd,
    flat,
    line,
    near,
    seen_along,
    table_of,
    walled_town,
)
from tests.geometry.sight import brute_force
from tests.paths import TESTS

CASES = json.loads((TESTS / "cases" / "sight.json").read_text())["cases"]
NORTH, SOUTH = base(24, 10), base(24, 30)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=15)
seeds = st.integers(0, 10**6)


def barrier(kind, height=1):
    """A piece right across the table, between NORTH and SOUTH."""
    if kind in brute_force.AREAS:
        return area(kind, 0, 20, 48, 22, height)
    return line(kind, (0, 20), (48, 20), height=height)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_g10_recorded_case(case):
    pieces = [
        Piece(Kind(each["kind"]), tuple(map(tuple, each["points"])), each["height"])
        for each in case["terrain"]
    ]
    path = tuple(map(tuple, case["path"]))
    watcher = Base(tuple(case["watcher"]), case["watcher_base"] / 2)
    seen = seen_along(table_of(*pieces, dead_ground=0), watcher, path, case["mover_base"] / 2)
    inches = [fraction * length(path) for fraction in flat(seen)]
    assert inches == pytest.approx(flat(case["seen"]), abs=case["tolerance"])


@pytest.mark.parametrize("kind", Kind)
def test_g3_which_kinds_block_sight(kind):
    is_clear = kind in ("window", "barricade", "rough", "water", "bridge")
    assert table_of(barrier(kind)).sight.sees(NORTH, SOUTH) is is_clear


@pytest.mark.parametrize("kind", ["door", "woods", "nebula", "hill"])
def test_g3_touching_a_piece_opens_it(kind):
    sight = table_of(barrier(kind)).sight
    assert sight.sees(base(24, 19.5), SOUTH)
    assert not sight.sees(base(24, 19.49), SOUTH)


@pytest.mark.parametrize(("tip", "seen"), [(24.49, True), (24.51, False)])
def test_g4_any_part_of_a_base_will_do(tip, seen):
    assert table_of(line("wall", (0, 20), (tip, 20))).sight.sees(NORTH, SOUTH) is seen


@pytest.mark.parametrize(("tip", "seen"), [(23.99, True), (24.01, False)])
def test_g4_centres_uses_one_line(tip, seen):
    table = table_of(line("wall", (0, 20), (tip, 20)), centres=True)
    assert table.sight.sees(NORTH, SOUTH) is seen


def test_g4_models_do_not_block_on_an_empty_table():
    sight = table_of().sight
    assert sight.between([NORTH], [base(24, 20, 3), SOUTH]) == [[True, True]]
    assert sight.centre_lines([NORTH], [SOUTH]).all()


def test_g4_a_centre_is_hidden_from_where_it_crosses_a_wall():
    seen = seen_along(table_of(barrier("wall"), centres=True), NORTH, ((24, 18), (24, 28)))
    assert flat(seen) == pytest.approx([0, 0.2], abs=1e-4)


def test_g4_a_base_across_a_narrow_corner_is_seen_from_inside_it():
    table = table_of(line("wall", (10, 18), (24, 20), (10, 22)))
    assert flat(seen_along(table, base(15, 20), ((24.2, 20),))) == [0, 1]
    assert not seen_along(table, base(15, 20), ((24.6, 20),))


@pytest.mark.parametrize("seed", range(4))
def test_g4_agrees_with_brute_force(seed):
    rng = Random(seed)
    pieces = walled_town(rng)
    sight, centres = table_of(*pieces).sight, table_of(*pieces, centres=True).sight
    answers = set()
    for one, other in zip(crowd(rng, 30), crowd(rng, 30), strict=True):
        answers.add(seen := sight.sees(one, other))
        if seen != brute_force.sees(pieces, one, other, samples=10):
            assert seen == brute_force.sees(pieces, one, other, scale=0.997, samples=120)
        assert centres.sees(one, other) == brute_force.sees(pieces, one, other, 0, 1)
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("one", "other", "wall", "seen"),
    [
        (0, 0, 1, False),
        (1, 0, 1, False),
        (2, 0, 1, True),
        (2, 0, 2, False),
        (1, 1, 1, True),
        (1, 1, 2, False),
        (2, 1, 2, False),
        (3, 1, 2, True),
    ],
)
def test_g5_a_piece_blocks_by_its_height(one, other, wall, seen):
    roofs = [area("building", 22, y, 26, y + 4, level) for y, level in ((8, one), (28, other))]
    table = table_of(barrier("wall", wall), *(roof for roof in roofs if roof.height))
    assert table.sight.sees(NORTH, SOUTH) is seen


@pytest.mark.parametrize(
    ("at", "level"), [((9.49, 15), 0), ((9.5, 15), 1), ((13.5, 15), 3), ((14.5, 18.5), 2)]
)
def test_g5_level_is_the_roof_else_the_highest_hill_touched(at, level):
    hills = area("hill", 10, 10, 20, 20), area("hill", 14, 14, 16, 20, 3)
    table = table_of(*hills, area("building", 14, 18, 16, 20, 2))
    assert table.sight.viewpoint(base(*at)).level == level


def test_g5_a_roof_never_blocks_one_who_stands_on_it():
    sight = table_of(area("building", 0, 8, 48, 22, 3)).sight
    assert sight.sees(NORTH, SOUTH)
    assert not sight.sees(base(24, 7.5), SOUTH)


@pytest.mark.parametrize("centres", [False, True])
@pytest.mark.parametrize(("miss", "seen"), [(0, False), (0.01, False), (0.012, True)])
def test_g6_a_hairline_gap_is_closed(miss, seen, centres):
    left, right = 24 - miss / 2, 24 + miss / 2
    walls = line("wall", (0, 20), (left, 20)), line("wall", (right, 20), (48, 20))
    blocks = area("building", 0, 20, left, 22), area("building", right, 19, 48, 23)
    for pieces in (walls, blocks):
        assert table_of(*pieces, centres=centres).sight.sees(NORTH, SOUTH) is seen


def test_g6_a_base_touching_a_wall_sees_nothing_across_it():
    sight = table_of(barrier("wall")).sight
    assert sight.between([base(24, 19.5)], [base(24, 20.5), SOUTH, NORTH]) == [[False, False, True]]


@seeded
@given(seeds, st.booleans())
def test_g10_a_mover_is_seen_exactly_where_it_would_be_standing(seed, centres):
    rng = Random(seed)
    table = table_of(*walled_town(rng), centres=centres)
    for watcher in crowd(rng, 4):
        start = near(rng, watcher.centre, 12, 16)
        path = (start, bend := near(rng, start, 1, 6), near(rng, bend, 1, 3))
        seen, fractions = seen_along(table, watcher, path), [rng.random() for _ in range(12)]
        standing = table.sight.between([watcher], [base(*point_at(path, t)) for t in fractions])
        assert [covers(seen, t) for t in fractions] == standing[0]


def test_waypoints_on_a_straight_line_change_no_trigger():
    table = table_of(area("building", 8, 18, 23, 24), area("building", 25, 18, 40, 24))
    direct = seen_along(table, NORTH, ((14, 26), (34, 26)))
    stepped = seen_along(table, NORTH, tuple((14 + step / 4, 26) for step in range(81)))
    assert len(direct) == 1
    assert stepped == direct


@seeded
@given(seeds)
def test_sight_is_mutual(seed):
    rng = Random(seed)
    table, ours, theirs = table_of(*walled_town(rng)), crowd(rng, 7), crowd(rng, 7)

    # `between` puts each pair in order, so only `along` really looks from both ends.
    def sees(one, other):
        return bool(seen_along(table, one, (other.centre,), other.radius))

    outward = [[sees(a, b) for b in theirs] for a in ours]
    assert outward == [[sees(b, a) for b in theirs] for a in ours]
    assert outward == table.sight.between(ours, theirs)


@seeded
@given(seeds, st.floats(0, 6.3), st.complex_numbers(max_magnitude=50), st.booleans())
def test_shifting_turning_or_mirroring_changes_nothing(seed, turn, shift, mirror):
    def moved(point):
        there = complex(point[0], -point[1] if mirror else point[1]) * rect(1, turn) + shift
        return there.real, there.imag

    rng = Random(seed)
    pieces, ours, theirs = walled_town(rng), crowd(rng, 8), crowd(rng, 8)
    image = table_of(*(replace(each, points=tuple(map(moved, each.points))) for each in pieces))
    images = ([Base(moved(at), radius) for at, radius in group] for group in (ours, theirs))
    assert image.sight.between(*images) == table_of(*pieces).sight.between(ours, theirs)


@seeded
@given(st.floats(0, 6.3), st.sampled_from([0, 0.004, 0.009]))
def test_a_room_of_separate_walls_never_leaks(turn, miss):
    def turned(x, y):
        there = complex(x, y) * rect(1, turn)
        return 24 + there.real, 24 + there.imag

    corners = [(-4, -4), (4, -4), (4, 4), (-4, 4)]
    walls = [
        line("wall", turned(*a), turned(*point_at((a, b), 1 - miss / 8)))
        for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    table = table_of(*walls)
    hugging = tuple(turned(x * 4.5 / 4, y * 4.5 / 4) for x, y in (*corners, corners[0]))
    for inside in ((0, 0), (3.5, 3.5), (3.5, 0), (-3.5, 3.5)):
        assert not seen_along(table, base(*turned(*inside)), hugging)
