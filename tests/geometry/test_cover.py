import pytest

from game.geometry.cover import cover_from
from tests.geometry.boards import area, base, line, table_of

SHOOTER = base(24, 10)
TOWER = area("building", 22, 8, 26, 12, height=2)


def has_cover(target, *pieces):
    sight = table_of(*pieces).sight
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


@pytest.mark.parametrize(("tip", "covered"), [(24.01, True), (23.99, False)])
def test_g7_seen_although_the_centre_line_is_blocked(tip, covered):
    assert has_cover(base(24, 30), line("wall", (0, 20), (tip, 20))) is covered
