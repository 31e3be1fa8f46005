"""The ready-made pieces of `assets/pieces.toml`, each laid out round the origin."""

from functools import cache
from typing import NamedTuple

from game.editor.arranging import sliding
from game.editor.items import Thing, middle_of, piece
from game.formats.documents import Document
from game.formats.folders import ASSETS


class ReadyMade(NamedTuple):
    name: str
    about: str
    setting: str
    things: tuple[Thing, ...]


@cache
def ready_made() -> list[ReadyMade]:
    found = []
    for entry in Document.read(ASSETS / "pieces.toml").data["pieces"]:
        things = [piece(each) for each in entry["terrain"]]
        x, y = middle_of(things)
        centred = tuple(each.moved(sliding((-x, -y))) for each in things)
        found.append(
            ReadyMade(entry["name"], entry["about"], entry.get("setting", "ground"), centred)
        )
    return found
