"""The ready-made pieces in `assets/pieces.toml`, each centred on the origin."""

from functools import cache
from typing import NamedTuple

from game.editor.items import Item, centre_of, piece_item
from game.editor.transforms import translation
from game.formats.documents import Document
from game.formats.folders import ASSETS
from game.formats.key_paths import Data


class ReadyMade(NamedTuple):
    name: str
    about: str
    setting: str
    items: tuple[Item, ...]


@cache
def ready_made() -> list[ReadyMade]:
    return [*map(_centred, Document.read(ASSETS / "pieces.toml").data["pieces"])]


def _centred(entry: Data) -> ReadyMade:
    items = [piece_item(each) for each in entry["terrain"]]
    x, y = centre_of(items)
    centred = tuple(each.transformed(translation((-x, -y))) for each in items)
    return ReadyMade(entry["name"], entry["about"], entry.get("setting", "ground"), centred)
