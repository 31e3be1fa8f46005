"""An import takes a file that is at a stated limit, and not one that is past it."""

import json

import pytest

from game.engine.errors import InvalidInputError
from game.formats import limits
from game.importers import parsing
from game.importers.tiled import terrain
from tests.importers.builders import objects, tmx, uvtt

WALL = {"type": "objectgroup", "name": "walls", "objects": [{"width": 32, "height": 32}]}


def tmj(layers, **keys):
    size = {"width": 10, "height": 8, "tilewidth": 32, "tileheight": 32}
    return json.dumps(size | keys | {"layers": layers})


def xml_groups(depth):
    wall = "<objectgroup name='walls'><object width='32' height='32'/></objectgroup>"
    return tmx("<group>" * depth + wall + "</group>" * depth)


def json_groups(depth):
    layers = [WALL]
    for _ in range(depth):
        layers = [{"type": "group", "layers": layers}]
    return tmj(layers)


def xml_of(size):
    """Its letters are two bytes each."""
    room = size - len(tmx("<!---->"))
    return tmx(f"<!--{'é' * (room // 2)}{' ' * (room % 2)}-->")


def tiles_in_all(count):
    layer = "<layer width='{}' height='1'/>".format
    whole, rest = divmod(count, limits.MOST_TILES)
    return tmx(layer(limits.MOST_TILES) * whole + layer(rest))


LIMITS = {
    "XML groups": (xml_groups, limits.DEEPEST_GROUP),
    "JSON groups": (json_groups, limits.DEEPEST_GROUP),
    "XML size": (xml_of, limits.LARGEST_XML),
    "tile layers": (lambda n: tmj([{"type": "tilelayer"}] * n), limits.MOST_TILE_LAYERS),
    "tiles in all": (tiles_in_all, limits.MOST_TILES_IN_ALL),
    "objects": (lambda n: objects("<object/>" * n), limits.MOST_EDGES),
    "side": (lambda n: tmx("", width=n), limits.LONGEST_SIDE),
}


@pytest.mark.parametrize(("text", "limit"), LIMITS.values(), ids=LIMITS)
def test_a_limit_holds_exactly(import_text, text, limit):
    import_text(text(limit))
    with pytest.raises(InvalidInputError, match=f"{limit}|{limit // limits.MB} MB"):
        import_text(text(limit + 1))


def test_groups_nested_far_too_deep_are_refused_by_the_same_limit(import_text):
    with pytest.raises(InvalidInputError, match="groups deeper than the limit of 50"):
        import_text(json_groups(300))


def test_values_are_counted_and_commas_in_text_are_not(import_text, monkeypatch):
    monkeypatch.setattr(parsing, "MOST_VALUES", 20)
    import_text(uvtt(lights=[0] * 14, note='a, "b", c,' * 9))  # The format and resolution are five.
    with pytest.raises(InvalidInputError, match="limit of 20 values"):
        import_text(uvtt(lights=[0] * 15, note=""))


def tile_layer(width, gids):
    height = len(gids) // width
    layer = {"type": "tilelayer", "name": "rocks", "width": width, "height": height, "data": gids}
    return tmj([layer], width=min(width, 1000), height=height)


@pytest.mark.parametrize(("rocks", "pieces"), [(100, 100), (101, 0)])
def test_tiles_give_terrain_up_to_the_limit_of_points(import_text, monkeypatch, rocks, pieces):
    monkeypatch.setattr(terrain, "MOST_EDGES", 400)
    board, report = import_text(tile_layer(2 * rocks, [0, 1] * rocks))
    assert len(board.terrain) == pieces
    assert any("limit of 400 points" in each for each in report.left_out) == (not pieces)


def test_long_walls_count_by_their_corners_and_not_by_their_rows(import_text):
    board, _ = import_text(tile_layer(50, [0, 1] * 25 * 1000))
    assert len(board.terrain) == 25


@pytest.mark.parametrize(("width", "pieces"), [(1000, 1), (1001, 0)])
def test_a_layer_is_taken_up_to_the_limit_of_tiles(import_text, width, pieces):
    board, report = import_text(tile_layer(width, [1] + [0] * (width * 1000 - 1)))
    assert len(board.terrain) == pieces
    assert any("limit of 1000000 tiles" in each for each in report.left_out) == (not pieces)


PAST_A_LIMIT = {
    "xml": (lambda: tmx(" " * limits.LARGEST_XML), "limit of 16 MB"),
    "values": (lambda: uvtt()[:-1] + f', "lights": [{"0," * limits.MOST_VALUES}0]}}', "4000000"),
    "objects": (lambda: objects("<object/>" * (limits.MOST_EDGES + 1)), "20000 objects"),
    "tiles": (lambda: tmx("<layer width='1000' height='1000'/>" * 11), "10000000 tiles"),
}


@pytest.mark.parametrize(("text", "cause"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_an_import_past_a_limit_is_refused_by_it(text, cause, import_text):
    with pytest.raises(InvalidInputError, match=cause):
        import_text(text())
