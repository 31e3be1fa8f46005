import pytest
from PIL import Image

from game.editor.draft import Draft
from game.editor.reading import read_table
from game.engine.errors import InvalidInputError


def write_map(folder, picture):
    path = folder / "mill.toml"
    path.write_text(
        f"name = 'Mill'\nsize = [24, 24]\n"
        f"picture = {{ file = '{picture}', at = [0, 0], size = [24, 24] }}\n"
    )
    return path


def test_a_picture_that_is_named_as_on_windows_goes_with_its_map(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "sent").mkdir()
    Image.new("RGB", (8, 8)).save(tmp_path / "art" / "mill.png")
    Draft.open(write_map(tmp_path, r"Art\Mill.PNG")).save(tmp_path / "sent" / "mill.toml")
    assert read_table(tmp_path / "sent" / "mill.toml")["picture"]["file"].endswith("mill.png")
    assert sorted(each.name for each in (tmp_path / "sent").iterdir()) == ["mill.png", "mill.toml"]


def test_a_picture_on_another_machine_is_refused(tmp_path):
    with pytest.raises(InvalidInputError, match="on another machine"):
        read_table(write_map(tmp_path, r"\\elsewhere\share\mill.png"))
