import pytest

from game.geometry.sight.cover import cover_from
from tests.geometry.boards import area, base, line, table_of

SHOOTER = base(24, 10)
TOWER = area("building", 22, 8, 26, 12, height=2)


def has_cover(target, *pieces):
    sight = table_of(*pieces, dead_ground=0).sight
    assert sight.sees(SHOOTER, target)
    return cover_from(sight, [SHOOTER], [target], behind=1)[0][0]


@pytest.mark.parametrize("kind", ["woods", "rough", "nebula"])
def test_g7_touching_an_area_gives_cover(kind):
    assert has_cover(base(24, 29.5), area(kind, 20, 30, 28, 34))
    assert not has_cover(base(24, 29.49), area(kind, 20, 30, 28, 34))


@pytest.mark.parametrize("kind", ["hill", "water", "building"])
def test_g7_other_areas_give_none(kind):
    assert not has_cover(base(24, 32), area(kind, 20, 31, 28, 34))


@pytest.mark.parametrize("kind", ["window", "barricade", "wall"])
def test_g7_within_an_inch_behind_a_low_piece(kind):
    low = line(kind, (20, 30), (28, 30))
    assert has_cover(base(24, 31.5), low, TOWER)
    assert not has_cover(base(24, 31.51), low, TOWER)
    assert not has_cover(base(24, 29), low, TOWER)
    assert not has_cover(base(28.6, 30.6), low, TOWER)


@pytest.mark.parametrize(("tip", "covered"), [(24.26, True), (24.24, False), (23.99, False)])
def test_g7_seen_although_no_part_of_the_shooter_sees_the_centre(tip, covered):
    assert has_cover(base(24, 30), line("wall", (0, 20), (tip, 20))) is covered


def test_g7_a_wall_at_the_shooters_elbow_is_not_the_targets_cover():
    assert not has_cover(base(24, 30), line("wall", (0, 10.6), (24.1, 10.6)))
    assert has_cover(base(24, 30), line("wall", (0, 29.4), (24.1, 29.4)))


@pytest.mark.parametrize("kind", ["window", "barricade", "wall"])
def test_g7_cover_comes_from_the_part_that_the_shot_crosses(kind):
    pen = line(kind, (20, 20), (28, 20), (28, 30.6), (20, 30.6))
    assert not has_cover(base(24, 30), pen, TOWER)
    assert has_cover(base(24, 20.6), pen, TOWER)
    glancing = line(kind, (23, 12), (25, 36))
    assert not has_cover(base(24, 34), glancing, TOWER)


@pytest.mark.parametrize(("miss", "covered"), [(0, True), (0.01, True), (0.012, False)])
def test_g6_no_shot_slips_through_the_joint_of_a_fence(miss, covered):
    halves = (line("barricade", (24 + way * miss / 2, 30), (24 + way * 4, 30)) for way in (1, -1))
    assert has_cover(base(24, 31), *halves) is covered


@pytest.mark.parametrize("kind", ["woods", "rough", "nebula"])
@pytest.mark.parametrize("wall", ["wall", "window"])
def test_g6_no_cover_from_an_area_behind_a_wall(kind, wall):
    assert not has_cover(base(24, 29.5), area(kind, 20, 30, 28, 34), line(wall, (0, 30), (48, 30)))


@pytest.mark.parametrize(
    ("piece", "gives_cover"),
    [
        (line("barricade", (0, 29.5), (48, 29.5)), False),
        (line("wall", (0, 29.5), (48, 29.5)), False),
        (area("building", 20, 28, 28, 30), False),
        (area("woods", 10, 29, 40, 40), False),
        (area("rough", 10, 29, 40, 40), False),
        (area("woods", 10, 29, 40, 40, height=4), True),
        (line("barricade", (20, 30), (28, 30)), True),
        (line("barricade", (20, 30.05), (28, 30.05)), True),
    ],
)
def test_g7_what_lies_below_a_roof_is_no_cover_on_it(piece, gives_cover):
    tower = area("building", 20, 30, 28, 38, height=3)
    assert has_cover(base(24, 30.6), tower, piece) == gives_cover
