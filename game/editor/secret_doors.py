"""Secret doors: each is absent, and has unbroken wall over it until it is placed (M3)."""

from collections.abc import Iterable, Iterator

import shapely

from game.editor.items import TERRAIN, Item, piece_item
from game.editor.placement import cut_gaps, cut_wall, remove_items, walls_in
from game.formats.key_paths import Data, append, entries, get, plain, put, without
from game.formats.problems import KeyPath
from game.geometry.board import Kind
from game.geometry.plane import Point
from game.geometry.terrain import WELD

_STRAIGHT = 0.02  # Inches. A corner that is so nearly in line is dropped.


def is_secret(data: Data, door: Item) -> bool:
    return bool(door.entry.get("absent")) and _is_walled_over(data, door)


def with_secret_doors(data: Data, places: Iterable[KeyPath], are_secret: bool) -> Data:
    """Walls are joined or cut, so the doors may not keep their places in the list."""
    doors = [piece_item(get(data, where), where) for where in places]
    for door in doors:
        data = put(data, (*door.where, "absent"), are_secret or None)
    for door in doors:
        data = _walled_over(data, door) if are_secret else cut_gaps(data, door)
    return data


def places_of(data: Data, doors: Iterable[Item]) -> list[KeyPath]:
    """Where those doors are now."""
    wanted = [without(each.entry, "absent") for each in doors]
    return [where for where, each in entries(data, TERRAIN) if without(each, "absent") in wanted]


def _is_walled_over(data: Data, door: Item) -> bool:
    return any(cut_wall(wall, door) is not None for wall in walls_in(data))


def _walled_over(data: Data, door: Item) -> Data:
    """The walls on either side become one, since a joint would show where the door is."""
    if _is_walled_over(data, door):
        return data
    patch, joined = [*door.points], dict[KeyPath, Item]()
    for end in (0, -1):
        for wall, tip in _ending_at(data, shapely.Point(patch[end])):
            if all(_is_alike(wall, other) for other in joined.values()):
                patch[end], joined[wall.where] = tip, wall
                break
    if not joined:
        return append(data, TERRAIN, {"kind": Kind.WALL.value, "points": plain(patch)})[0]
    first, *others = joined.values()
    lines = [patch, *(wall.points for wall in joined.values())]
    whole = shapely.line_merge(shapely.MultiLineString(lines)).simplify(_STRAIGHT)
    mended = first.with_points(shapely.get_coordinates(whole).tolist())
    return remove_items(put(data, first.where, mended.entry), (each.where for each in others))


def _ending_at(data: Data, jamb: shapely.Point) -> Iterator[tuple[Item, Point]]:
    """Each wall that has a free end there, with that end."""
    for wall in (each for each in walls_in(data) if not each.fault and not each.shape.is_closed):
        for tip in (wall.points[0], wall.points[-1]):
            if jamb.dwithin(shapely.Point(tip), WELD) and not wall.entry.get("absent"):
                yield wall, tip


def _is_alike(wall: Item, other: Item) -> bool:
    return without(wall.entry, "points") == without(other.entry, "points")
