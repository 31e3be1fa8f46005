"""Adding, removing and turning things."""

from cmath import rect as polar
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from math import radians

import shapely
from shapely.ops import substring

from game.editor.data import Data, append, drop, entries, put
from game.editor.items import TERRAIN, Motion, Sort, Thing, piece
from game.editor.naming import names_in, unused
from game.formats.problems import Where
from game.geometry.board import Kind
from game.geometry.plane import Point, shifted
from game.geometry.terrain import WELD

OPENINGS = (Kind.DOOR, Kind.WINDOW)
_NAMED = (Sort.UNIT, Sort.OBJECTIVE, Sort.PLACE, Sort.ROUTE)


def sliding(by: Point) -> Motion:
    return lambda at: shifted(at, by)


def turning(about: Point, degrees: float) -> Motion:
    """Clockwise."""

    def turn(at: Point) -> Point:
        turned = (complex(*at) - complex(*about)) * polar(1, radians(degrees)) + complex(*about)
        return turned.real, turned.imag

    return turn


def stretching(fixed: Point, across: float, down: float, degrees: float = 0) -> Motion:
    """Along axes that are turned by so many degrees. A factor of -1 flips."""
    straighten, restore = turning(fixed, -degrees), turning(fixed, degrees)

    def stretch(at: Point) -> Point:
        x, y = straighten(at)
        return restore((fixed[0] + (x - fixed[0]) * across, fixed[1] + (y - fixed[1]) * down))

    return stretch


def added(data: Data, things: Iterable[Thing]) -> tuple[Data, list[Where]]:
    """Each goes last in its list, under a name of its own. A zone takes the old one's place."""
    things, places = list(things), []
    for each in things:
        if each.sort is Sort.TERRAIN and each.entry["kind"] in OPENINGS:
            data = opened(data, each)
    for each in things:
        entry, where = each.entry, each.where
        if each.sort is Sort.ZONE:
            data = put(data, where, entry)
        else:
            if each.sort in _NAMED:
                made_up = [each.label] * ("name" not in entry)
                name = unused(entry.get("name", each.label), [*names_in(data), *made_up])
                entry = {"name": name} | {k: v for k, v in entry.items() if k not in ("name", "id")}
            data, where = append(data, where[:-1], entry)
        places.append(where)
    return data, places


def removed(data: Data, places: Iterable[Where]) -> Data:
    # From the end of each list, so that what is still to go keeps its number.
    for where in sorted({*places}, key=lambda at: at[-1] if isinstance(at[-1], int) else 0)[::-1]:
        data = drop(data, where)
    return data


def opened(data: Data, opening: Thing) -> Data:
    """Cut a gap in each wall that a door or a window lies along."""
    for where, entry in entries(data, TERRAIN)[::-1]:
        if (
            entry["kind"] == Kind.WALL
            and (rest := wall_less(piece(entry, where), opening)) is not None
        ):
            data = put(data, where, rest[0].entry) if rest else drop(data, where)
            for each in rest[1:]:
                data, _ = append(data, TERRAIN, each.entry)
    return data


def wall_less(wall: Thing, opening: Thing) -> list[Thing] | None:
    """What is left of it, or None if the opening does not lie along it."""
    if wall.fault or not wall.shape.dwithin(opening.shape, WELD):
        return None
    kept, is_cut = [], False
    for leg in map(shapely.LineString, pairwise(wall.points)):
        done, ends = 0.0, [leg.interpolate(0), leg.interpolate(leg.length)]
        for start, end in sorted(_overlaps(leg, ends, opening)):
            kept += [substring(leg, done, start)] * (start - done > WELD)
            done, is_cut = max(done, end), True
        kept += [substring(leg, done, leg.length)] * (leg.length - done > WELD)
    if not is_cut:
        return None
    parts = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(kept))) if kept else ()
    return [wall.having(shapely.get_coordinates(part).tolist()) for part in parts]


def _overlaps(
    leg: shapely.LineString, ends: list[shapely.Point], opening: Thing
) -> Iterable[tuple[float, float]]:
    for gap in map(shapely.LineString, pairwise(opening.points)):
        shared = [end for end in ends if gap.dwithin(end, WELD)]
        shared += [end for end in map(shapely.Point, gap.coords) if leg.dwithin(end, WELD)]
        along = [leg.project(end) for end in shared]
        if along and max(along) - min(along) > 3 * WELD:
            yield min(along), max(along)


def for_other_side(thing: Thing) -> Thing:
    if not thing.side:
        return thing
    side, entry = thing.side.other, thing.entry
    if thing.unit:
        name = thing.label.removeprefix(f"{thing.side.label} ")
        entry = {k: v for k, v in entry.items() if k != "doctrine"} | {
            "name": f"{side.label} {name}"
        }
    return replace(thing, side=side, where=(side.value, *thing.where[1:]), entry=entry)
