"""Bytes become text in the encodings that the manual lists, and any other is refused."""

import pytest

from game.engine.errors import InvalidInputError
from game.formats.reading import read_text

TEXT = 'size = [9, 9]\nname = "Café 戦場"\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["no mark", "byte-order mark"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_utf_8_and_utf_16_are_read_with_any_line_ends(encoding, mark, newline, tmp_path):
    (path := tmp_path / "a.toml").write_bytes((mark + TEXT.replace("\n", newline)).encode(encoding))
    assert read_text(path) == TEXT


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(each, "ignore") for each in ("cp1252", "mac-roman", "shift-jis", "gbk")),
        TEXT.encode("utf-16")[:-1],
    ],
)
def test_another_encoding_or_a_cut_character_is_refused_with_its_line(data, tmp_path):
    (path := tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(InvalidInputError, match="line 2: is not UTF-8 or UTF-16 text; save it as"):
        read_text(path)
