"""Universal VTT and Tiled files, small and of our own making."""

import base64
import gzip
import io
import json
import zlib
from functools import partial
from random import Random

import pytest
import shapely
from PIL import Image

from game.engine.errors import InvalidInputError
from game.geometry.plane import Base
from game.geometry.table import table_for
from game.importers.conversion import import_map, is_foreign
from game.importers.tiled.tile_data import zstd
from game.scenarios.maps import is_solid_wall


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def picture(kind="PNG", size=(20, 16)):
    file = io.BytesIO()
    Image.new("RGB", size, "green").save(file, kind)
    return file.getvalue()


def uvtt(origin=(0, 0), **keys):
    resolution = {"map_origin": spots(origin)[0], "map_size": {"x": 10, "y": 8}}
    return json.dumps({"format": "0.3", "resolution": resolution} | keys)


def tmx(body, **keys):
    keys = {"width": 10, "height": 8, "tilewidth": 32, "tileheight": 32} | keys
    return f"<map {' '.join(f'{k}={str(v)!r}' for k, v in keys.items())}>{body}</map>"


def objects(body, layer="things"):
    return tmx(f"<objectgroup name='{layer}'>{body}</objectgroup>")


def outlines(board):
    return [(str(each.kind), shapely.MultiPoint(each.points).bounds) for each in board.terrain]


def test_a_cropped_export_is_shifted_and_its_segments_clipped(bring):
    walls = [spots((0, 14), (30, 14)), spots((40, 40), (41, 41)), spots((3, 13), (3, 13))]
    board, report = bring(uvtt((2, 12), line_of_sight=walls))
    assert (board.size, outlines(board)) == ((10, 8), [("wall", (0, 2, 10, 2))])
    assert len(report.left_out) == 2


def test_a_loop_of_walls_is_a_room_and_an_object_that_all_but_closes_is_solid(bring):
    room = spots((1, 1), (4, 1), (4, 4), (1, 4), (1, 1))
    pillar = spots((6, 1), (7, 1), (7, 2), (6, 2), (6.008, 1.002))
    board, _ = bring(uvtt(line_of_sight=[room], objects_line_of_sight=[pillar]))
    assert [kind for kind, _ in outlines(board)] == ["wall", "building"]


def test_an_object_with_things_inside_it_is_a_cave_wall(bring):
    cave, rock = (
        spots((0, 0), (9, 0), (9, 7), (0, 7), (0, 0)),
        spots((3, 3), (4, 3), (4, 4), (3, 3)),
    )
    board, _ = bring(uvtt(objects_line_of_sight=[cave, rock]))
    assert [kind for kind, _ in outlines(board)] == ["wall", "building"]


@pytest.mark.parametrize(("gap", "is_seen", "notes"), [(0.009, False, 0), (0.08, True, 1)])
def test_a_hairline_between_walls_is_welded_and_a_wider_one_reported(tmp_path, gap, is_seen, notes):
    (tmp_path / "a.uvtt").write_text(
        uvtt(line_of_sight=[spots((5, 0), (5, 4)), spots((5, 4 + gap), (5, 8))])
    )
    report = import_map(tmp_path / "a.uvtt", tmp_path / "a.toml", scale=4)
    sight = table_for(report.board).sight
    assert sight.sees(Base((16, 16), 0.5), Base((24, 16), 0.5)) == is_seen
    assert len(report.to_check) == notes


@pytest.mark.parametrize(("kinds", "kind"), [({}, "window"), ({"Open portals": "door"}, "door")])
def test_an_open_portal_is_a_window_unless_the_user_says_otherwise(bring, kinds, kind):
    portals = [{"bounds": spots((1, y), (2, y)), "closed": y == 1} for y in (1, 3)]
    board, report = bring(uvtt(portals=portals), **kinds)
    assert outlines(board) == [("door", (1, 1, 2, 1)), (kind, (1, 3, 2, 3))]
    assert bool(report.guessed) == (not kinds)


@pytest.mark.parametrize(("kind", "suffix"), [("PNG", "png"), ("WEBP", "webp"), ("JPEG", "jpg")])
def test_the_picture_is_kept_beside_the_map(bring, tmp_path, kind, suffix):
    board, _ = bring(uvtt(image=base64.b64encode(picture(kind)).decode()))
    assert (board.picture.file, board.picture.size) == (
        str(tmp_path / f"out/map.{suffix}"),
        (10, 8),
    )


def test_a_picture_given_by_path_is_looked_for_beside_the_file_and_overwrites_none(bring, tmp_path):
    (tmp_path / "inn.png").write_bytes(picture())
    (tmp_path / "out").mkdir()
    (tmp_path / "out/map.png").write_text("the user's own")
    board, _ = bring(uvtt(image="C:\\Maps\\inn.png"))
    assert board.picture.file.endswith("map-2.png")
    assert (tmp_path / "out/map.png").read_text() == "the user's own"


@pytest.mark.parametrize("image", ["gone.png", "AAAA", "not base 64 !"])
def test_a_picture_that_cannot_be_had_is_reported_and_the_rest_taken(bring, image):
    board, report = bring(uvtt(image=image, line_of_sight=[spots((1, 1), (2, 2))]))
    assert (board.picture, len(board.terrain), len(report.left_out)) == (None, 1, 1)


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
def test_tiled_shapes_lie_where_tiled_draws_them(bring, shape, expected):
    board, _ = bring(objects(f"<object name='Wall' {shape}"), "in.tmx")
    assert outlines(board) == [expected]


def test_offsets_and_being_hidden_add_up_through_groups(bring):
    layer = "<objectgroup name='trees' offsety='32'><object width='32' height='32'/></objectgroup>"
    groups = f"<group offsetx='32'><group offsetx='64'>{layer}</group></group>"
    board, report = bring(tmx(f"{groups}<group visible='0'>{layer}</group>"), "in.tmx")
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
def test_every_age_of_json_names_its_objects(bring, tmp_path, thing):
    layers = [{"type": "objectgroup", "objects": [BOX | thing]}]
    data = {"width": 10, "height": 8, "tilewidth": 32, "tileheight": 32, "layers": layers}
    board, _ = bring(json.dumps(data), "in.json")
    assert outlines(board) == [("barricade", (1, 1.25, 3, 1.25))]
    assert is_foreign(tmp_path / "in.json")


def test_monsters_among_the_walls_are_left_out_unless_the_user_names_them(bring):
    text = objects(
        "".join(f"<object name='{n}' width='9' height='9'/>" for n in ("wall", "orc")), "Obstacles"
    )
    assert [
        len(bring(text, "in.tmx", **k)[0].terrain) for k in ({}, {"ORC": "rough"}, {"wall": "none"})
    ] == [1, 2, 0]
    with pytest.raises(InvalidInputError, match="did you mean 'orc'"):
        bring(text, "in.tmx", ork="rough")


@pytest.mark.parametrize("layer", ["Walls", "Buildings", "Collision"])
def test_one_known_name_does_not_cost_a_layer_its_other_objects(bring, layer):
    names = "north", "smithy", "door", "wall"
    body = (f"<object name='{n}' x='{40 * i}' width='9' height='30'/>" for i, n in enumerate(names))
    board, _ = bring(objects("".join(body), layer), "in.tmx")
    assert sorted(each.kind for each in board.terrain) == ["building"] * 3 + ["door"]


def test_a_template_gives_its_shape_and_a_missing_one_is_reported(bring, tmp_path):
    (tmp_path / "hut.tx").write_text(
        "<template><object name='house' width='64' height='32'/></template>"
    )
    things = "".join(f"<object template='{name}.tx' x='32' y='32'/>" for name in ("hut", "lost"))
    board, report = bring(objects(things), "in.tmx")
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
def test_a_ring_of_wall_tiles_in_an_infinite_map_keeps_its_courtyard(bring, head, tiles):
    chunk = f"<chunk x='-16' y='4' width='3' height='3'>{tiles}</chunk>"
    board, _ = bring(
        tmx(f"<layer name='walls'><data {head}>{chunk}</data></layer>", infinite=1), "in.tmx"
    )
    solid = shapely.union_all([shapely.Polygon(each.points) for each in board.terrain])
    assert (board.size, solid.area, solid.contains(shapely.Point(1.5, 1.5))) == ((3, 3), 8, False)


def test_an_infinite_map_ends_at_its_tiles_and_not_at_its_chunks(bring):
    chunks = [{"x": x, "y": 0, "width": 4, "height": 1, "data": [0, 1, 1, 0]} for x in (0, -4)]
    layers = [{"type": "tilelayer", "name": "walls", "chunks": chunks}, {"type": "tilelayer"}]
    data = {"infinite": True, "tilewidth": 8, "tileheight": 8, "layers": layers}
    board, _ = bring(json.dumps(data), "in.tmj")
    assert (board.size, sorted(outlines(board))) == (
        (6, 1),
        [("building", (0, 0, 2, 1)), ("building", (4, 0, 6, 1))],
    )


@pytest.mark.parametrize("packing", ["zlib", "zstd"])
def test_a_damaged_layer_is_reported_and_the_rest_taken(bring, packing):
    data = f"<data encoding='base64' compression='{packing}'>AAAAAAAA</data>"
    tree = "<objectgroup name='trees'><object width='9' height='9'/></objectgroup>"
    board, report = bring(tmx(f"<layer name='walls' width='3' height='3'>{data}</layer>{tree}"))
    assert len(board.terrain) == 1
    assert report.left_out == ["the tile layer 'walls', because its tiles are damaged"]


def test_a_closed_wall_is_masonry_and_a_house_is_not(bring):
    things = (f"<object {n} width='9' height='9'/>" for n in ("type='wall'", "name='house'"))
    board, report = bring(objects("".join(things)), "in.tmx")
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
def test_a_property_tells_what_an_object_is(bring, key, value, kinds):
    said = f"<properties><property name='{key}' value='{value}'/></properties>"
    board, _ = bring(objects(f"<object name='x' width='9' height='9'>{said}</object>"), "in.tmx")
    assert [each.kind for each in board.terrain] == kinds


def test_a_door_drawn_on_an_unbroken_wall_is_given_a_gap_and_its_frame_is_dropped(bring):
    walls = [spots((5, 0), (5, 8)), spots((0, 3), (5, 3))]
    portals = [{"bounds": spots((5, 3), (5, 4)), "closed": each} for each in (True, False)]
    board, report = bring(uvtt(line_of_sight=walls, portals=portals))
    assert sorted(outlines(board)) == [
        ("door", (5, 3, 5, 4)),
        ("wall", (0, 3, 5, 3)),
        ("wall", (5, 0, 5, 3)),
        ("wall", (5, 4, 5, 8)),
    ]
    assert (report.guessed, report.left_out) == ([], ["a window that lies on a door"])


@pytest.mark.parametrize(
    ("wall", "door"),
    [
        ("y='32' width='96' height='32'", (1, 1.5, 2, 1.5)),
        ("x='32' width='32' height='96'", (1.5, 1, 1.5, 2)),
    ],
)
def test_a_square_door_cuts_a_solid_wall_and_hangs_across_the_gap(bring, wall, door):
    things = (
        f"<object name='wall' {wall}/><object name='door' x='32' y='32' width='32' height='32'/>"
    )
    board, _ = bring(objects(things), "in.tmx")
    assert [each.kind for each in board.terrain] == ["building", "building", "door"]
    assert outlines(board)[2] == ("door", door)


@pytest.mark.parametrize("name", ["inn.dd2vtt", "inn.DF2VTT", "inn.uvtt", "inn.json"])
def test_a_sparse_export_is_taken_with_the_picture_that_lies_beside_it(bring, tmp_path, name):
    (tmp_path / "Inn.WEBP").write_bytes(picture("WEBP"))
    portals = [{"position": {"x": 1, "y": 1}}, {"bounds": spots(("1", 1), (2, "1.0"))}]
    board, report = bring(uvtt(line_of_sight=None, portals=portals, lights=None), name)
    assert is_foreign(tmp_path / name)
    assert (outlines(board), board.picture.size) == ([("door", (1, 1, 2, 1))], (10, 8))
    assert report.left_out == ["a line with no length"]


def test_importing_again_makes_no_further_copy_of_the_picture(bring, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/map.png").write_text("the user's own")
    for _ in range(2):
        bring(uvtt(image="data:image/png;base64," + base64.b64encode(picture()).decode()))
    assert {each.name for each in (tmp_path / "out").iterdir()} == {
        "map.png",
        "map-2.png",
        "map.toml",
    }


@pytest.mark.parametrize("name", ["a.tsx", "a.world", "a.dungeondraft_map"])
def test_a_file_that_is_easily_taken_for_a_map_is_told_apart(bring, tmp_path, name):
    with pytest.raises(InvalidInputError, match=r"; (import|export) "):
        bring("{}", name)
    assert is_foreign(tmp_path / name)


def test_an_outline_that_crosses_itself_is_mended_with_a_warning(bring):
    bow = "<object name='rock'><polygon points='0,0 64,64 64,0 0,64'/></object>"
    board, report = bring(objects(bow), "in.tmx")
    assert (len(board.terrain), report.mended) == (2, ["an outline that crossed itself"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx("", orientation="hexagonal"), "is hexagonal"),
        (tmx("", width=5000), "choose another scale"),
        (tmx("", tilewidth=0), "tilewidth"),
        (tmx("<group>" * 60 + "</group>" * 60), "limit of 50"),
        pytest.param(tmx("<layer name='pond'/>" * 251), "250 tile layers", id="layers"),
        ("<!DOCTYPE map [<!ENTITY a 'b'>]>" + tmx(""), "entities"),
        (tmx("")[:-4], "not valid XML"),
        (uvtt()[:-9], "line 1, column 88: its JSON is cut off"),
        (uvtt(line_of_sight=[spots((1, 1), (float("nan"), 2))]), r"line_of_sight\[1\]\[2\].x"),
        ("[1, 2]", "neither"),
        ("<tileset tilewidth='8'/>", "is a Tiled tileset"),
    ],
)
def test_what_cannot_be_imported_is_refused_by_name_and_nothing_is_written(
    bring, tmp_path, text, cause
):
    with pytest.raises(InvalidInputError, match=cause):
        bring(text)
    assert not (tmp_path / "out").exists()


SAMPLES = [
    uvtt(
        line_of_sight=[spots((1, 1), (4, 1), (4, 4), (1, 1))],
        objects_line_of_sight=[spots((6, 1), (7, 1), (7, 2), (6, 1))],
        portals=[{"bounds": spots((1, 5), (2, 5)), "closed": False}],
    ),
    tmx(
        "<layer name='water' width='3' height='3'><data encoding='csv'>1,1,1,1,0,1,1,1,1</data>"
        "</layer><objectgroup name='walls' offsetx='3'><object name='door' x='9' width='40' "
        "height='9' rotation='30'/><object><polygon points='0,0 64,9 9,64'/></object><object x='9' "
        "width='9' height='30'><capsule/></object></objectgroup>"
    ),
]


def mangled(text, random):
    for _ in range(random.randint(1, 3)):
        digits = [index for index, letter in enumerate(text) if letter.isdigit()]
        at = random.choice(digits) if random.random() < 0.8 else random.randrange(len(text))
        new = random.choice(["", "0", "-1", "1e6", "1e308", "1e-9", "NaN", "null", "[]", "77"])
        text = text[:at] + new + text[at + 1 :]
    return text


@pytest.mark.parametrize("sample", SAMPLES, ids=["uvtt", "tiled"])
def test_a_mangled_file_gives_a_map_that_loads_or_an_error_of_ours(bring, sample):
    random, refused = Random(1), 0
    for _ in range(150):
        try:
            bring(mangled(sample, random))
        except InvalidInputError as error:
            refused += 1
            assert "in.uvtt" in str(error)  # noqa: PT017
    assert 0 < refused < 150
