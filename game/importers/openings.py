"""Doors and windows that were drawn over a wall, and bridges over water, which give way to them."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Kind
from game.importers.findings import Findings
from game.importers.shapes import GAP, WELD, Drawn, is_area, middle_lines, sound

_OPENINGS = (Kind.DOOR, Kind.WINDOW)
_ALONG = 2 * GAP  # A wall that shares less than this with an opening only meets it.


def opened(terrain: Sequence[Drawn], found: Findings) -> list[Drawn]:
    doors = _gaps([each for each in terrain if each.kind is Kind.DOOR])
    # Dungeondraft's door frames are open portals, and as windows they would bar their doors.
    kept = [e for e in terrain if not (e.kind is Kind.WINDOW and _covering(e.shape, doors))]
    found.left_out += {"a window that lies on a door": len(terrain) - len(kept)}
    gaps = _gaps([each for each in kept if each.kind in _OPENINGS])
    kept = [_cut(each, gaps, found) if each.kind is Kind.WALL else each for each in kept]
    walls = shapely.STRtree([each.shape for each in kept if each.kind is Kind.WALL])
    return [
        _between(each, walls) if each.kind in _OPENINGS else each
        for each in kept
        if not each.shape.is_empty
    ]


def bridged(
    terrain: Sequence[Drawn], bridges: Sequence[BaseGeometry], found: Findings
) -> list[Drawn]:
    decks = shapely.STRtree([shapely.make_valid(each) for each in bridges if is_area(each)])

    def crossed(water: Drawn) -> Drawn:
        if not len(over := decks.geometries[decks.query(water.shape)]):
            return water
        whole = sound(water.shape, found)
        found.mended["water that had no gap for its bridge"] += sum(map(whole.intersects, over))
        return water._replace(shape=whole - shapely.union_all(over))

    return [crossed(each) if each.kind is Kind.WATER else each for each in terrain]


_Gaps = dict[bool, shapely.STRtree]
"""The ground that openings take, by whether they are areas. Each cuts only its own like."""


def _gaps(openings: Sequence[Drawn]) -> _Gaps:
    areas = [shapely.make_valid(each.shape) for each in openings if is_area(each.shape)]
    lines = [each.shape for each in openings if not is_area(each.shape)]
    strips = [each.buffer(2 * WELD, cap_style="flat") for each in lines]
    return {True: shapely.STRtree(areas), False: shapely.STRtree(strips)}


def _covering(shape: BaseGeometry, gaps: _Gaps) -> list[BaseGeometry]:
    tree, shape = gaps[is_area(shape)], shapely.make_valid(shape)
    near = tree.geometries[tree.query(shape, "intersects")]
    if is_area(shape):
        return [each for each in near if (each & shape).area > each.area / 4]
    return [each for each in near if (each & shape).length > _ALONG]


def _cut(wall: Drawn, gaps: _Gaps, found: Findings) -> Drawn:
    if not (over := _covering(wall.shape, gaps)):
        return wall
    found.mended["a wall that had no gap for its door or window"] += len(over)
    return wall._replace(shape=sound(wall.shape, found) - shapely.union_all(over))


def _between(opening: Drawn, walls: shapely.STRtree) -> Drawn:
    """A square door could hang either way. It hangs from wall to wall."""

    def is_hung(line: BaseGeometry) -> bool:
        ends = map(shapely.Point, line.coords)
        return all(len(walls.query(end, "dwithin", GAP)) for end in ends)

    def is_sealed(line: BaseGeometry) -> bool:
        met = (walls.query(each, "dwithin", GAP) for each in (opening.shape, line))
        return len(next(met)) == len(next(met))

    if not (lines := middle_lines(opening.shape) if is_area(opening.shape) else []):
        return opening
    line = next(filter(is_hung, lines), lines[0])
    # Glass that turns a corner with a wall would leave a gap beside its middle line.
    if opening.kind is Kind.WINDOW and not (is_hung(line) or is_sealed(line)):
        line = next(filter(is_sealed, lines), opening.shape.boundary)
    return opening._replace(shape=line)
