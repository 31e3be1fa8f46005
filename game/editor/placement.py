"""Adding items to a draft and removing them. A new door or window cuts a gap in its wall."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import shapely
from shapely.ops import substring

from game.editor.items import TERRAIN, Category, Item, piece_item
from game.editor.naming import names_in, piece_names, unique_name
from game.editor.renaming import is_mentioned
from game.formats.key_paths import Data, append, drop, entries, put, without
from game.formats.problems import KeyPath
from game.geometry.board import Kind
from game.geometry.terrain import WELD

OPENINGS = (Kind.DOOR, Kind.WINDOW)
_LEAST_GAP = 3 * WELD  # An opening that shares less than this with a wall only touches it.
_NAMED = (Category.UNIT, Category.OBJECTIVE, Category.PLACE, Category.ROUTE, Category.TASK)


def add_items(data: Data, items: Iterable[Item]) -> tuple[Data, list[KeyPath]]:
    """Append each under a unique name, and say where it went. A zone replaces the old one."""
    items, places = _with_own_names(data, list(items)), []
    for each in items:
        is_opening = each.category is Category.TERRAIN and each.entry["kind"] in OPENINGS
        if is_opening and not each.entry.get("absent"):  # Or a secret door's copy would show.
            data = cut_gaps(data, each)
    for each in items:
        entry, where = each.entry, each.where
        if each.category is Category.ZONE:
            data = put(data, where, entry)
        else:
            if each.category in _NAMED:
                default_name = [each.label] * ("name" not in entry)
                name = unique_name(entry.get("name", each.label), [*names_in(data), *default_name])
                entry = {"name": name} | without(entry, "name", "id")
            data, where = append(data, where[:-1], entry)
        places.append(where)
    return data, places


def _with_own_names(data: Data, items: list[Item]) -> list[Item]:
    """Pieces of one name change together, so a copy of one that a phrase names gets another."""
    taken, new = piece_names(data), dict[str, str]()
    pieces = (each for each in items if each.category is Category.TERRAIN)
    for name in dict.fromkeys(each.entry.get("name") for each in pieces):
        if name in taken and is_mentioned(data, name):
            new[name] = unique_name(name, [*taken, *new.values()])
    return [
        replace(each, entry=each.entry | {"name": new[each.label]})
        if each.category is Category.TERRAIN and each.entry.get("name") in new
        else each
        for each in items
    ]


def remove_items(data: Data, places: Iterable[KeyPath]) -> Data:
    # Last first, so that the indices of the others do not shift.
    for where in sorted({*places}, key=lambda at: at[-1] if isinstance(at[-1], int) else 0)[::-1]:
        data = drop(data, where)
    return data


def walls_in(data: Data) -> list[Item]:
    return [piece_item(e, where) for where, e in entries(data, TERRAIN) if e["kind"] == Kind.WALL]


def cut_gaps(data: Data, opening: Item) -> Data:
    """Cut a gap in each wall that a door or a window lies along."""
    for wall in reversed(walls_in(data)):
        if (parts := cut_wall(wall, opening)) is not None:
            data = put(data, wall.where, parts[0].entry if parts else None)
            for each in parts[1:]:
                data, _ = append(data, TERRAIN, each.entry)
    return data


def cut_wall(wall: Item, opening: Item) -> list[Item] | None:
    """The parts of the wall that remain, or None if the opening does not lie along it."""
    if wall.fault or not wall.shape.dwithin(opening.shape, WELD):
        return None
    kept, is_cut = [], False
    for leg in map(shapely.LineString, pairwise(wall.points)):
        reached, ends = 0.0, [leg.interpolate(0), leg.interpolate(leg.length)]
        for start, end in sorted(_overlaps(leg, ends, opening)):
            kept += [substring(leg, reached, start)] * (start - reached > WELD)
            reached, is_cut = max(reached, end), True
        kept += [substring(leg, reached, leg.length)] * (leg.length - reached > WELD)
    if not is_cut:
        return None
    parts = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(kept))) if kept else ()
    return [wall.with_points(shapely.get_coordinates(part).tolist()) for part in parts]


def _overlaps(
    leg: shapely.LineString, ends: list[shapely.Point], opening: Item
) -> Iterable[tuple[float, float]]:
    for gap in map(shapely.LineString, pairwise(opening.points)):
        shared = [end for end in ends if gap.dwithin(end, WELD)]
        shared += [end for end in map(shapely.Point, gap.coords) if leg.dwithin(end, WELD)]
        along = [leg.project(end) for end in shared]
        if along and max(along) - min(along) > _LEAST_GAP:
            yield min(along), max(along)
