"""Generated tables, and a map's picture."""

import tomllib

import pytest
from PIL import Image

from game.engine.errors import InvalidInputError
from game.formats import pictures
from game.games import ruleset_named
from game.scenarios.boards import load_board
from game.scenarios.generator import Style, generate
from game.scenarios.maps import map_text
from game.scenarios.quick_battle import skirmish


@pytest.mark.parametrize("style", Style)
def test_a_seed_gives_one_table_that_is_fair_and_can_be_saved_and_fought_on(style, tmp_path):
    board = generate(style, (48, 32), 7)
    assert board == generate(style, (48, 32), 7)
    assert board.terrain != generate(style, (48, 32), 8).terrain
    places = {(piece.kind, at) for piece in board.terrain for at in piece.points}
    assert places == {(kind, (round(48 - x, 2), round(32 - y, 2))) for kind, (x, y) in places}
    (tmp_path / "map.toml").write_text(map_text(board))
    assert load_board(tmp_path / "map.toml") == board
    game = "antares" if style.setting == "ground" else "delta-vector"
    assert skirmish(board, ruleset_named(game)).begin(1).question


@pytest.mark.parametrize("size", [(1, 1), (6, 90), (30, 48)])
@pytest.mark.parametrize("style", Style)
def test_all_terrain_is_on_the_table_whatever_its_size(style, size):
    data = tomllib.loads(map_text(generate(style, size, 1)))
    points = [at for piece in data.get("terrain", ()) for at in piece["points"]]
    assert all(0 <= x <= size[0] and 0 <= y <= size[1] for x, y in points)


def with_picture(folder, file):
    (folder / "map.toml").write_text(f"size = [30, 20]\n[picture]\nfile = '{file}'")
    return load_board(folder / "map.toml")


def test_a_photo_covers_the_table_and_is_read_the_right_way_up(tmp_path):
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.new("RGB", (40, 60)).save(tmp_path / "table.jpg", exif=turned)
    picture = with_picture(tmp_path, "table.jpg").picture
    assert (picture.at, picture.size) == ((0, 0), (30, 20))
    assert pictures.measure(tmp_path / "table.jpg") == (60, 40)
    assert pictures.pixels(tmp_path / "table.jpg", 30)[1] == (30, 20)


@pytest.mark.parametrize(
    ("file", "cause"),
    [("gone.png", "does not exist"), ("map.toml", "is not a whole PNG"), ("big.png", "limit")],
)
def test_a_picture_that_will_not_do_is_refused_with_its_line(tmp_path, monkeypatch, file, cause):
    monkeypatch.setattr(pictures, "MOST_PIXELS", 99)
    Image.new("RGB", (10, 10)).save(tmp_path / "big.png")
    with pytest.raises(InvalidInputError, match=f"line 3, picture.file: .*{cause}"):
        with_picture(tmp_path, file)
