"""The ready-made pieces of `assets/pieces.toml`, each laid out round the origin."""

from functools import cache
from typing import NamedTuple

from game.files.documents import Document
from game.files.editing.arranging import sliding
from game.files.editing.things import Thing, middle_of, piece
from game.files.folders import ASSETS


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
