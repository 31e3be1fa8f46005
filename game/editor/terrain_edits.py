"""Edits to a draft's terrain: generating it, and changing a piece's kind or height."""

from collections.abc import Iterable

from game.editor.items import DEFAULT_HEIGHT, Category, Item, piece_item, write_items
from game.formats.key_paths import Data, get, put, without
from game.formats.problems import KeyPath
from game.geometry.board import LOOKS, TRAITS, Kind, Sight
from game.geometry.looks import TerrainSet
from game.geometry.plane import Point
from game.scenarios.generator import Style, generate
from game.scenarios.maps import map_data

_KEYS_OF_A_KIND = {"climbable": Kind.BUILDING, "state": Kind.DOOR}


def with_generated_terrain(style: Style, size: Point, data: Data, seed: int) -> Data:
    table = map_data(generate(style, size, seed))
    for key in ("terrain", "roads", "mat", "terrain_set", "name"):
        data = put(data, ("map", key), table.get(key))
    return data


def with_terrain_set(data: Data, name: str) -> Data:
    """On the set's own mat."""
    return put(put(data, ("map", "terrain_set"), name), ("map", "mat"), TerrainSet(name).mat)


def with_kind(pieces: Iterable[KeyPath], data: Data, kind: str) -> Data:
    """A piece whose points would not be valid for the new kind is left as it is."""
    for where in pieces:
        old = piece_item(get(data, where), where)
        entry = without(old.entry, *(key for key, own in _KEYS_OF_A_KIND.items() if own != kind))
        if entry.get("look") not in LOOKS[Kind(kind)]:
            entry = without(entry, "look")
        new = piece_item(entry | {"kind": kind}, where)
        if new.is_area != old.is_area:
            new = new.with_points(new.points if new.is_area else old.path)
        data = data if new.fault else write_items(data, [new])
    return data


def has_height(item: Item) -> bool:
    return item.category is Category.TERRAIN and TRAITS[item.entry["kind"]].sight is not Sight.FREE


def raised(pieces: Iterable[KeyPath], data: Data, levels: int) -> Data:
    for where in pieces:
        if (height := get(data, (*where, "height"), DEFAULT_HEIGHT) + levels) > 0:
            data = put(data, (*where, "height"), None if height == DEFAULT_HEIGHT else height)
    return data
