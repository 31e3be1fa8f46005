"""Tiled maps whose tilesets tell what is solid, and give the picture."""

import json

import pytest
from PIL import Image

from tests.importers.builders import (
    BLUE,
    CLEAR,
    CORNER,
    GREEN,
    RED,
    colours,
    outlines,
    row,
    tileset,
    tmx,
)

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
COLLIDES = "<properties><property name='collides' type='bool' value='true'/></properties>"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("set.tsx", tileset(f"<tile id='1'>{COLLIDES}</tile>", "")),
        ("set.tsx", tileset("<tile id='1' class='Wall'/>", "")),
        ("set.tsj", json.dumps({"tiles": [{"id": 1, "type": "wall"}]})),
        ("set.json", json.dumps({"tileproperties": {"1": {"collides": True}}})),
    ],
)
def test_a_tileset_beside_the_map_tells_which_tiles_are_solid(import_text, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    named = f"<tileset firstgid='5' source='..\\art\\{name.upper()}'/>"
    board, report = import_text(tmx(named + row(5, 6, 6 | ACROSS, 2)))
    assert (outlines(board), len(report.guessed)) == ([("building", (1, 0, 3, 1))], 1)


def test_a_missing_tileset_is_reported_once_and_named_layers_are_still_taken(import_text):
    board, report = import_text(
        tmx("<tileset firstgid='1' source='a.tsx'/>" + row(1, 2, name="walls"))
    )
    assert outlines(board) == [("building", (0, 0, 2, 1))]
    assert report.left_out == ["the tileset a.tsx, which is not beside the map"]


@pytest.mark.parametrize(
    ("flips", "bounds"),
    [
        (0, (1, 0, 1.5, 0.25)),
        (ACROSS, (1.5, 0, 2, 0.25)),
        (DOWN, (1, 0.75, 1.5, 1)),
        (DIAGONAL | ACROSS, (1.75, 0, 2, 0.5)),
    ],
)
def test_a_collision_shape_is_flipped_with_its_tile(import_text, flips, bounds):
    board, _ = import_text(tmx(tileset(f"<tile id='0'>{CORNER}</tile>") + row(0, 1 | flips)))
    assert outlines(board) == [("building", bounds)]


def test_the_user_has_the_last_word_on_tiles_and_coins_are_not_terrain(import_text):
    tiles = tileset(f"<tile id='0'>{COLLIDES}</tile><tile id='1'>{CORNER}</tile>")
    text = tmx(tiles + row(1, 0, 2) + row(0, 0, 0, 0, 2, name="Coins"))
    board, report = import_text(text, collides="water", collision_shapes="none")
    assert (outlines(board), report.guessed) == ([("water", (0, 0, 1, 1))], [])
    assert len(import_text(text)[0].terrain) == 2


def test_a_tile_object_from_a_template_has_its_tile_s_class_and_shape(import_text, tmp_path):
    (tmp_path / "set.tsx").write_text(tileset(f"<tile id='2' type='tree'>{CORNER}</tile>", ""))
    (tmp_path / "oak.tx").write_text(
        "<template><tileset firstgid='1' source='set.tsx'/>"
        "<object gid='3' width='64' height='128'/></template>"
    )
    things = "<objectgroup><object template='oak.tx' x='32' y='160'/></objectgroup>"
    board, _ = import_text(tmx(f"<tileset firstgid='40' source='set.tsx'/>{things}"))
    assert outlines(board) == [("woods", (1, 1, 2, 2))]


@pytest.mark.parametrize(("y", "pieces"), [(8, 1), (128, 2)])
def test_wall_tiles_give_way_only_to_objects_that_trace_them(import_text, y, pieces):
    wall = f"<objectgroup><object name='wall' y='{y}' width='64' height='8'/></objectgroup>"
    board, _ = import_text(tmx(row(1, 1, name="walls") + wall))
    assert len(board.terrain) == pieces


def test_water_under_the_whole_map_is_only_where_no_land_covers_it(import_text):
    board, _ = import_text(tmx(row(1, 1, 1, 1, name="Water") + row(0, 2, 2, 2, name="Ground")))
    assert outlines(board) == [("water", (0, 0, 1, 1))]


def test_tiles_past_the_limit_of_points_are_left_out_and_not_the_whole_map(import_text):
    dots = ",".join(str(x % 2 * (y % 2)) for y in range(150) for x in range(150))
    data = f"<data encoding='csv'>{dots}</data>"
    board, report = import_text(tmx(f"<layer name='rocks' width='150' height='150'>{data}</layer>"))
    assert not board.terrain
    assert "limit of 20000 points" in report.left_out[0]


@pytest.fixture
def sheet(tmp_path):
    """Two tiles, with a margin and a gap. The first is red, but blue at its top left."""
    image = Image.new("RGB", (68, 34), "white")
    image.paste(RED[:3], (1, 1, 33, 33))
    image.paste(BLUE[:3], (1, 1, 17, 17))
    image.paste(GREEN[:3], (35, 1, 67, 33))
    image.paste((255, 0, 255), (35, 1, 51, 33))
    image.save(tmp_path / "sheet.png")
    return tileset("<image source='sheet.png' trans='ff00ff'/>", "margin='1' spacing='2'")


def test_the_picture_is_made_of_the_tiles_that_are_shown(import_text, sheet):
    hidden = f"<group visible='0'>{row(0, 0, 0, 1)}</group>"
    board, _ = import_text(tmx(sheet + row(1, 1 | ACROSS, 1) + row(0, 0, 2) + hidden))
    found = colours(board, *((x / 2 + 0.25, 0.25) for x in range(7)))
    assert found == [BLUE, RED, RED, BLUE, BLUE, GREEN, CLEAR]


def test_a_tile_object_is_drawn_stretched_and_turned(import_text, sheet):
    thing = "<object gid='1' x='64' y='64' width='128' height='64' rotation='90'/>"
    board, _ = import_text(tmx(f"{sheet}<objectgroup offsetx='32'>{thing}</objectgroup>"))
    found = colours(board, (4.5, 2.5), (3.5, 2.5), (4.5, 5.5), (5.5, 2.5))
    assert found == [BLUE, RED, RED, CLEAR]


def test_a_picture_that_would_take_too_long_is_left_out(import_text, sheet):
    thing = "<object gid='1' width='900000' height='900000'/>"
    board, report = import_text(tmx(f"{sheet}<objectgroup>{thing}</objectgroup>"))
    assert board.picture is None
    assert "the picture, which has too many tiles to draw" in report.left_out
