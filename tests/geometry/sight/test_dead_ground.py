"""G5: a piece that only the higher model overlooks hides a base that is close behind it."""

import tomllib
from dataclasses import replace

import pytest
import shapely

from game.formats.assets import ASSETS
from game.geometry.sight.line_of_sight import Mover
from game.geometry.table import DEAD_GROUND
from game.ui.board.instruments import probe
from tests.geometry.boards import area, base, flat, line, seen_along, table_of

TOWER, WATCHER = area("building", 2, 9, 8, 15, 3), base(5, 12)


@pytest.mark.parametrize("centres", [False, True])
@pytest.mark.parametrize(("height", "floor", "depth"), [(1, 0, 2), (2, 0, 4), (2, 1, 2), (1, 1, 0)])
@pytest.mark.parametrize("kind", ["building", "woods", "hill", "wall", "door"])
def test_it_reaches_two_inches_for_each_level_above_the_base(kind, height, floor, depth, centres):
    is_line = kind in ("wall", "door")
    low = (
        line(kind, (30, 4), (30, 20), height=height)
        if is_line
        else area(kind, 26, 4, 30, 20, height)
    )
    table = table_of(TOWER, low, area("hill", 30.1, 0, 48, 48, floor), centres=centres)
    seen = seen_along(table, WATCHER, ((30.6, 12), (40.6, 12)))
    assert flat(seen) == pytest.approx([max(depth - 0.1, 0) / 10, 1], abs=1e-4)
    assert table.sight.sees(WATCHER, base(30.5 + depth, 12)) is not bool(depth)


def test_the_lower_model_is_blind_to_a_higher_one_that_moves():
    table = table_of(TOWER, area("building", 26, 4, 30, 20, 2))
    assert not seen_along(table, base(31, 12), ((3, 10), (7, 14)))
    assert seen_along(table, base(35, 12), ((3, 10), (7, 14)))
    assert not table.sight.along([(base(31, 12), Mover(((15, 10), (20, 14)), 0.5, level=3))])[0]


def test_there_is_none_with_0_nor_at_the_foot_of_ones_own_roof():
    assert table_of(TOWER, line("wall", (30, 4), (30, 20)), dead_ground=0).sight.sees(
        WATCHER, base(30.5, 12)
    )
    assert table_of(TOWER).sight.sees(WATCHER, base(8.5, 12))


def test_only_the_side_that_the_line_crosses_casts_it():
    yard = line("wall", (20, 4), (40, 4), (40, 20), (20, 20), (20, 4))
    sight = table_of(TOWER, yard).sight
    assert sight.between([WATCHER], [base(21, 12), base(39, 12), base(41, 12)]) == [
        [False, True, False]
    ]


@pytest.mark.parametrize("radius", [0.25, 0.5, 1])
def test_the_polygon_leaves_it_out_for_a_base_of_any_size(radius):
    visible = table_of(TOWER, area("building", 26, 4, 30, 20, 2)).visibility.seen_by(
        (WATCHER,), radius
    )
    spots = shapely.points([(30 + gap + radius, 12) for gap in (0.1, 3.95, 4.05)])
    assert shapely.dwithin(visible, spots, radius).tolist() == [False, False, True]


def test_a_bare_board_has_the_house_number():
    assert tomllib.loads((ASSETS / "common.toml").read_text())["dead_ground"] == DEAD_GROUND


def test_the_probe_says_so_and_names_the_house_as_it_was_drawn():
    mill = replace(area("building", 26, 4, 30, 8, 2), name="the Mill")
    barn = replace(area("building", 26, 8, 30, 20, 2), name="the Barn")
    reading = probe(table_of(TOWER, mill, barn), WATCHER, base(31, 12), cover_distance=1)
    assert (reading.words, reading.stop) == ("Hidden by the dead ground of the Barn", (26, 12))
