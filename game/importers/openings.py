"""Cutting gaps in walls for the doors and windows drawn over them, and in water for fords."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Kind
from game.importers.result import ImportResult
from game.importers.shapes import NEAR_MISS, WELD, TerrainShape, is_area, middle_lines, repaired

_OPENINGS = (Kind.DOOR, Kind.WINDOW)
_LEAST_OVERLAP = 2 * NEAR_MISS  # A wall that shares less than this with an opening only meets it.


def cut_openings(terrain: Sequence[TerrainShape], result: ImportResult) -> list[TerrainShape]:
    doors = _footprints([each for each in terrain if each.kind is Kind.DOOR])
    # Dungeondraft's door frames are open portals, and as windows they would bar their doors.
    kept = [e for e in terrain if not (e.kind is Kind.WINDOW and _overlapping(e.shape, doors))]
    result.left_out += {"a window that lies on a door": len(terrain) - len(kept)}
    footprints = _footprints([each for each in kept if each.kind in _OPENINGS])
    kept = [_cut(each, footprints, result) if each.kind is Kind.WALL else each for each in kept]
    walls = shapely.STRtree([each.shape for each in kept if each.kind is Kind.WALL])
    return [
        _as_line(each, walls) if each.kind in _OPENINGS else each
        for each in kept
        if not each.shape.is_empty
    ]


def with_bridges(
    terrain: Sequence[TerrainShape], bridges: Sequence[TerrainShape], result: ImportResult
) -> list[TerrainShape]:
    """Add those that span water. What else is drawn on one, such as a railing, stays in force."""
    areas = [e._replace(shape=shapely.make_valid(e.shape)) for e in terrain if is_area(e.shape)]
    water = shapely.STRtree([each.shape for each in areas if each.kind is Kind.WATER])
    solid = shapely.STRtree([e.shape for e in areas if e.kind in (Kind.WALL, Kind.BUILDING)])
    found = list(terrain)
    for bridge in (each for each in bridges if is_area(each.shape)):
        deck = repaired(bridge.shape, result)
        if shapely.area(water.geometries[water.query(deck)] & deck).any():
            deck -= shapely.union_all(solid.geometries[solid.query(deck)])
            found.append(bridge._replace(shape=deck))
            result.guessed["what is called a bridge, and lies over water, is a bridge"] += 1
        else:
            result.left_out["a bridge with no water under it"] += 1
    return found


def cut_fords(
    terrain: Sequence[TerrainShape], fords: Sequence[BaseGeometry], result: ImportResult
) -> list[TerrainShape]:
    decks = shapely.STRtree([shapely.make_valid(each) for each in fords if is_area(each)])

    def cut(water: TerrainShape) -> TerrainShape:
        if not len(over := decks.geometries[decks.query(water.shape)]):
            return water
        whole = repaired(water.shape, result)
        result.mended["water that had no gap for its ford"] += sum(map(whole.intersects, over))
        return water._replace(shape=whole - shapely.union_all(over))

    return [cut(each) if each.kind is Kind.WATER else each for each in terrain]


_Footprints = dict[bool, shapely.STRtree]
"""The ground that openings cover, keyed by `is_area`. Areas cut areas, and lines cut lines."""


def _footprints(openings: Sequence[TerrainShape]) -> _Footprints:
    areas = [shapely.make_valid(each.shape) for each in openings if is_area(each.shape)]
    lines = [each.shape for each in openings if not is_area(each.shape)]
    strips = [each.buffer(2 * WELD, cap_style="flat") for each in lines]
    return {True: shapely.STRtree(areas), False: shapely.STRtree(strips)}


def _overlapping(shape: BaseGeometry, footprints: _Footprints) -> list[BaseGeometry]:
    tree, shape = footprints[is_area(shape)], shapely.make_valid(shape)
    near = tree.geometries[tree.query(shape, "intersects")]
    if is_area(shape):
        return [each for each in near if (each & shape).area > each.area / 4]
    return [each for each in near if (each & shape).length > _LEAST_OVERLAP]


def _cut(wall: TerrainShape, footprints: _Footprints, result: ImportResult) -> TerrainShape:
    if not (over := _overlapping(wall.shape, footprints)):
        return wall
    result.mended["a wall that had no gap for its door or window"] += len(over)
    return wall._replace(shape=repaired(wall.shape, result) - shapely.union_all(over))


def _as_line(opening: TerrainShape, walls: shapely.STRtree) -> TerrainShape:
    """Reduce a door or a window to a line. In a square one, it runs from wall to wall."""

    def spans_walls(line: BaseGeometry) -> bool:
        ends = map(shapely.Point, line.coords)
        return all(len(walls.query(end, "dwithin", NEAR_MISS)) for end in ends)

    def meets_every_wall(line: BaseGeometry) -> bool:
        by_area, by_line = (walls.query(s, "dwithin", NEAR_MISS) for s in (opening.shape, line))
        return len(by_area) == len(by_line)

    if not (lines := middle_lines(opening.shape) if is_area(opening.shape) else []):
        return opening
    line = next(filter(spans_walls, lines), lines[0])
    # Glass that turns a corner with a wall would leave a gap beside its middle line.
    if opening.kind is Kind.WINDOW and not (spans_walls(line) or meets_every_wall(line)):
        line = next(filter(meets_every_wall, lines), opening.shape.boundary)
    return opening._replace(shape=line)
