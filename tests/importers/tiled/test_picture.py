"""Whatever changes how a Tiled map looks is drawn, or else reported."""

import json

import pytest
from PIL import Image

from tests.importers.builders import BLUE, CLEAR, GREEN, RED, colours, outlines, row, tmx


@pytest.fixture(autouse=True)
def _pictures(tmp_path):
    """The flag is two squares by one: red, and then blue."""
    for name, colour in {"red": RED, "blue": BLUE, "white": "white"}.items():
        Image.new("RGBA", (32, 32), colour).save(tmp_path / f"{name}.png")
    flag = Image.new("RGBA", (64, 32), RED)
    flag.paste(BLUE, (32, 0, 64, 32))
    flag.save(tmp_path / "flag.png")


def tiles(keys="", more=""):
    """Red, blue, white and the flag are 1 to 4."""
    widths = {"red": 32, "blue": 32, "white": 32, "flag": 64}
    body = "".join(
        f"<tile id='{n}'><image source='{name}.png' width='{width}' height='32'/>{more}</tile>"
        for n, (name, width) in enumerate(widths.items())
    )
    return f"<tileset firstgid='1' {keys}>{body}</tileset>"


def image(keys="", name="flag", own=""):
    return f"<imagelayer name='sky' {keys}><image source='{name}.png' {own}/></imagelayer>"


def layer(keys, *gids):
    return row(*gids).replace("<layer", f"<layer {keys}")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("repeatx='1'", [BLUE, RED, BLUE, RED, CLEAR, CLEAR]),
        ("repeaty='1'", [CLEAR, RED, BLUE, CLEAR, RED, CLEAR]),
        ("repeatx='1' repeaty='1'", [BLUE, RED, BLUE, RED, RED, RED]),
    ],
)
def test_an_image_repeats_from_where_it_lies(import_text, keys, expected):
    board, _ = import_text(tmx(image(f"{keys} offsetx='32' offsety='32'")))
    places = (0.5, 1.5), (1.5, 1.5), (2.5, 1.5), (9.5, 1.5), (1.5, 0.5), (9.5, 7.5)
    assert colours(board, *places) == expected


def test_json_repeats_an_image_too(import_text):
    layers = [{"type": "imagelayer", "image": "flag.png", "repeatx": True}]
    data = {"width": 10, "height": 8, "tilewidth": 32, "tileheight": 32, "layers": layers}
    assert colours(import_text(json.dumps(data))[0], (9.5, 0.5)) == [BLUE]


@pytest.mark.parametrize(("order", "top"), [("index", BLUE), ("topdown", RED)])
def test_objects_are_drawn_in_their_layer_s_order(import_text, order, top):
    things = "<object gid='1' y='40'/><object gid='2' y='32'/>"
    board, _ = import_text(tmx(f"{tiles()}<objectgroup draworder='{order}'>{things}</objectgroup>"))
    assert colours(board, (0.5, 0.5)) == [top]


@pytest.mark.parametrize(("order", "top"), [("right-down", RED), ("left-up", BLUE)])
def test_tiles_that_overlap_are_drawn_in_the_map_s_order(import_text, order, top):
    board, _ = import_text(tmx(tiles() + row(4, 1), renderorder=order))
    assert colours(board, (1.5, 0.5)) == [top]


@pytest.mark.parametrize(
    ("body", "colour"),
    [
        ("<group tintcolor='#ffff00'>" + layer("tintcolor='#00ffff'", 3) + "</group>", GREEN),
        (layer("tintcolor='#80ff0000'", 3), (255, 0, 0, 128)),
        (image("opacity='0.2'"), (255, 0, 0, 51)),
        (image(own="trans='ff0000'"), CLEAR),
        (image() + image(name="blue"), BLUE),
        ("<objectgroup><object gid='1' y='32' opacity='0.2'/></objectgroup>", (255, 0, 0, 51)),
        (row(1) + layer("mode='add'", 2), (255, 0, 255, 255)),
        (row(1) + layer("mode='multiply'", 3), RED),
    ],
    ids=["tints", "alpha", "opacity", "trans", "two images", "object", "add", "multiply"],
)
def test_colours_are_as_tiled_shows_them(import_text, body, colour):
    assert colours(import_text(tmx(tiles() + body))[0], (0.5, 0.5)) == [colour]


def test_the_background_colour_lies_under_everything(import_text):
    board, _ = import_text(tmx(image(), backgroundcolor="#00ff00"))
    assert colours(board, (0.5, 0.5), (5, 5)) == [RED, GREEN]


def test_a_tile_that_keeps_its_shape_is_fitted_in_the_middle(import_text):
    keys = "tilerendersize='grid' fillmode='preserve-aspect-fit'"
    board, _ = import_text(tmx(tiles(keys) + row(4)))
    assert colours(board, (0.25, 0.1), (0.25, 0.5), (0.75, 0.5)) == [CLEAR, RED, BLUE]


def test_an_old_file_moves_its_layers_by_x_and_y(import_text):
    board, _ = import_text(
        tmx(image("x='64' y='32'") + row(1, name="walls").replace("<layer", "<layer x='3'"))
    )
    assert (board.picture.at, outlines(board)) == ((2, 1), [("building", (3, 0, 4, 1))])


@pytest.mark.parametrize(
    ("body", "note"),
    [
        (image("parallaxx='0.5'"), "the parallax of the image layer 'sky'"),
        (image("visible='0'"), "the image layer 'sky', which is hidden"),
        (image("mode='color-burn'"), "whose blend mode is color-burn"),
        (tiles(more="<animation><frame tileid='1'/></animation>") + row(1), "the animation of"),
        ("<tileset><image format='png'><data/></image></tileset>" + row(1), "inside the file"),
        (tiles() + image(name="lost") + row(1), "lost.png"),
    ],
    ids=["parallax", "hidden", "blend", "animation", "embedded", "missing"],
)
def test_what_is_not_drawn_is_reported(import_text, body, note):
    assert any(note in each for each in import_text(tmx(body))[1].left_out)
