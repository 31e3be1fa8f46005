"""Small armies and battles, written as a user would write them."""

import pytest
from PIL import Image

from game.engine.errors import InvalidInputError
from game.formats.folders import ARMIES, own_folder
from game.scenarios.armies import load_army
from tests.paths import COLUMN, PLATOON

FLEET = """\
ruleset = "delta-vector"
name = "Corsairs"
units = [
  { name = "Kestrel", profile = "cruiser", flagship = true },
  { name = "Shrike", profile = "corsair" },
]

[profiles.corsair]
like = "escort"
weapons = ["beam", "lance"]

[[rules.weapons]]
name = "lance"
label = "Lance"
kind = "beam"
range = 9
abilities = ["marksmen"]

[[rules.weapons]]
name = "beam"
range = 5
"""


def edited(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def written(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def platoon(folder, *pairs):
    return written(folder / "platoon.toml", edited(PLATOON.read_text("utf-8"), *pairs))


def column_file(*pairs, name="column"):
    """In the user's library."""
    return written(own_folder(ARMIES) / f"{name}.toml", edited(COLUMN.read_text("utf-8"), *pairs))


def column(*pairs, name="column"):
    return load_army(column_file(*pairs, name=name))


def fleet(*pairs, name="corsairs"):
    return load_army(written(own_folder(ARMIES) / f"{name}.toml", edited(FLEET, *pairs)))


def photo(path, colour="green"):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (40, 30), colour).save(path)
    return path


def refusal(load, *arguments):
    """The lines of the message with which it is refused."""
    with pytest.raises(InvalidInputError) as refused:
        load(*arguments)
    return str(refused.value).splitlines()
