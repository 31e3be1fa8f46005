"""Terrain from a Tiled map's objects and tile layers."""

import base64
import gzip
import json
import zlib
from functools import partial

import pytest
import shapely

from game.engine.errors import InvalidInputError
from game.importers.detection import is_foreign
from game.importers.tiled.tile_data import zstd
from game.scenarios.maps import is_solid_wall
from tests.importers.builders import objects, outlines, tmx


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("x='32' y='64' width='96' height='32'/>", ("building", (1, 2, 4, 3))),
        ("x='160' y='32' width='96' height='32' rotation='90'/>", ("building", (4, 1, 5, 4))),
        ("x='32' y='96' width='64' height='32' gid='2147483649'/>", ("building", (1, 2, 3, 3))),
        ("x='32' y='32' width='64' height='32'><ellipse/></object>", ("building", (1, 1, 3, 2))),
        ("x='32' y='32' width='32' height='96'><capsule/></object>", ("building", (1, 1, 2, 4))),
        ("x='64' y='64'><polyline points='0,0 -32,64'/></object>", ("wall", (1, 2, 2, 4))),
        ("x='32' y='0'><polygon points='0,0 64,0 0,32'/></object>", ("building", (1, 0, 3, 1))),
    ],
)
def test_tiled_shapes_lie_where_tiled_draws_them(import_text, shape, expected):
    board, _ = import_text(objects(f"<object name='Wall' {shape}"), "in.tmx")
    assert outlines(board) == [expected]


def test_offsets_and_being_hidden_add_up_through_groups(import_text):
    layer = "<objectgroup name='trees' offsety='32'><object width='32' height='32'/></objectgroup>"
    groups = f"<group offsetx='32'><group offsetx='64'>{layer}</group></group>"
    board, report = import_text(tmx(f"{groups}<group visible='0'>{layer}</group>"), "in.tmx")
    assert outlines(board) == [("woods", (3, 1, 4, 2))]
    assert report.left_out == ["'trees', which is hidden"]


BOX = {"x": 32, "y": 32, "width": 64, "height": 16}


@pytest.mark.parametrize(
    "thing",
    [
        {"type": "fence"},
        {"class": "Fence", "properties": [{"name": "hp", "value": 3}]},
        {"name": "fence_2", "properties": {"hp": "3"}},
    ],
)
def test_every_age_of_json_names_its_objects(import_text, tmp_path, thing):
    layers = [{"type": "objectgroup", "objects": [BOX | thing]}]
    data = {"width": 10, "height": 8, "tilewidth": 32, "tileheight": 32, "layers": layers}
    board, _ = import_text(json.dumps(data), "in.json")
    assert outlines(board) == [("barricade", (1, 1.25, 3, 1.25))]
    assert is_foreign(tmp_path / "in.json")


def test_monsters_among_the_walls_are_left_out_unless_the_user_names_them(import_text):
    text = objects(
        "".join(f"<object name='{n}' width='9' height='9'/>" for n in ("wall", "orc")), "Obstacles"
    )
    assert [
        len(import_text(text, "in.tmx", **k)[0].terrain)
        for k in ({}, {"ORC": "rough"}, {"wall": "none"})
    ] == [1, 2, 0]
    with pytest.raises(InvalidInputError, match="did you mean 'orc'"):
        import_text(text, "in.tmx", ork="rough")


@pytest.mark.parametrize("layer", ["Walls", "Buildings", "Collision"])
def test_one_known_name_does_not_cost_a_layer_its_other_objects(import_text, layer):
    names = "north", "smithy", "door", "wall"
    body = (f"<object name='{n}' x='{40 * i}' width='9' height='30'/>" for i, n in enumerate(names))
    board, _ = import_text(objects("".join(body), layer), "in.tmx")
    assert sorted(each.kind for each in board.terrain) == ["building"] * 3 + ["door"]


def test_a_template_gives_its_shape_and_a_missing_one_is_reported(import_text, tmp_path):
    (tmp_path / "hut.tx").write_text(
        "<template><object name='house' width='64' height='32'/></template>"
    )
    things = "".join(f"<object template='{name}.tx' x='32' y='32'/>" for name in ("hut", "lost"))
    board, report = import_text(objects(things), "in.tmx")
    assert outlines(board) == [("building", (1, 1, 3, 2))]
    assert "lost.tx" in report.left_out[0]


RING = [1, 1, 1, 1, 0, 1, 1, 1, 1]


def packed(pack):
    """Every tile is flipped."""
    tiles = b"".join((n * 0xE0000001).to_bytes(4, "little") for n in RING)
    return f"\n  {base64.b64encode(pack(tiles)).decode()}\n "


@pytest.mark.parametrize(
    ("head", "tiles"),
    [
        ("encoding='csv'", ",".join(map(str, RING))),
        ("encoding='csv'", "\n1,1,1,\n1,0,1,\n1,1,1,\n"),
        ("encoding='base64'", packed(bytes)),
        ("encoding='base64' compression='zlib'", packed(zlib.compress)),
        ("encoding='base64' compression='gzip'", packed(partial(gzip.compress, mtime=0))),
        ("encoding='base64' compression='zstd'", packed(zstd.compress)),
        ("", "".join(f"<tile gid='{n}'/>" for n in RING)),
    ],
)
def test_a_ring_of_wall_tiles_in_an_infinite_map_keeps_its_courtyard(import_text, head, tiles):
    chunk = f"<chunk x='-16' y='4' width='3' height='3'>{tiles}</chunk>"
    board, _ = import_text(
        tmx(f"<layer name='walls'><data {head}>{chunk}</data></layer>", infinite=1), "in.tmx"
    )
    solid = shapely.union_all([shapely.Polygon(each.points) for each in board.terrain])
    assert (board.size, solid.area, solid.contains(shapely.Point(1.5, 1.5))) == ((3, 3), 8, False)


def test_an_infinite_map_ends_at_its_tiles_and_not_at_its_chunks(import_text):
    chunks = [{"x": x, "y": 0, "width": 4, "height": 1, "data": [0, 1, 1, 0]} for x in (0, -4)]
    layers = [{"type": "tilelayer", "name": "walls", "chunks": chunks}, {"type": "tilelayer"}]
    data = {"infinite": True, "tilewidth": 8, "tileheight": 8, "layers": layers}
    board, _ = import_text(json.dumps(data), "in.tmj")
    assert (board.size, sorted(outlines(board))) == (
        (6, 1),
        [("building", (0, 0, 2, 1)), ("building", (4, 0, 6, 1))],
    )


@pytest.mark.parametrize("packing", ["zlib", "zstd"])
def test_a_damaged_layer_is_reported_and_the_rest_taken(import_text, packing):
    data = f"<data encoding='base64' compression='{packing}'>AAAAAAAA</data>"
    tree = "<objectgroup name='trees'><object width='9' height='9'/></objectgroup>"
    board, report = import_text(
        tmx(f"<layer name='walls' width='3' height='3'>{data}</layer>{tree}")
    )
    assert len(board.terrain) == 1
    assert report.left_out == ["the tile layer 'walls', because its tiles are damaged"]


def test_a_closed_wall_is_masonry_and_a_house_is_not(import_text):
    things = (f"<object {n} width='9' height='9'/>" for n in ("type='wall'", "name='house'"))
    board, report = import_text(objects("".join(things)), "in.tmx")
    assert [is_solid_wall(each) for each in board.terrain] == [True, False]
    assert report.taken[1:] == ["solid wall", "building"]


@pytest.mark.parametrize(
    ("key", "value", "kinds"),
    [
        ("collides", "true", ["building"]),
        ("collides", "false", []),
        ("solid", "1", ["building"]),
        ("door_id", "1", []),
        ("walkable", "false", ["building"]),
        ("terrain", "Swamp", ["rough"]),
        ("no_collision", "true", []),
    ],
)
def test_a_property_tells_what_an_object_is(import_text, key, value, kinds):
    said = f"<properties><property name='{key}' value='{value}'/></properties>"
    board, _ = import_text(
        objects(f"<object name='x' width='9' height='9'>{said}</object>"), "in.tmx"
    )
    assert [each.kind for each in board.terrain] == kinds


@pytest.mark.parametrize(
    ("wall", "door"),
    [
        ("y='32' width='96' height='32'", (1, 1.5, 2, 1.5)),
        ("x='32' width='32' height='96'", (1.5, 1, 1.5, 2)),
    ],
)
def test_a_square_door_cuts_a_solid_wall_and_hangs_across_the_gap(import_text, wall, door):
    things = (
        f"<object name='wall' {wall}/><object name='door' x='32' y='32' width='32' height='32'/>"
    )
    board, _ = import_text(objects(things), "in.tmx")
    assert [each.kind for each in board.terrain] == ["building", "building", "door"]
    assert outlines(board)[2] == ("door", door)
