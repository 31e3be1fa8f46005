"""Turning imported shapes into valid terrain pieces: welded, repaired, clipped and without holes.

Lengths are in squares.
"""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from math import dist
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.spelling import as_name
from game.geometry.board import TRAITS, DoorState, Kind, Piece
from game.geometry.looks import PieceLook
from game.geometry.plane import Point, rounded
from game.importers.result import ImportResult
from game.scenarios.maps import SOLID_WALL

Polyline = list[Point]

WELD = 0.01  # A line's end that misses another line by no more than this is joined to it.
NEAR_MISS = 0.1  # A wider miss, up to this, is reported.

NAMED = (Kind.DOOR, Kind.BRIDGE)
"""The kinds that are always given a name."""

_WIDEST_OPENING = 1.01  # A door or a window that is up to a square thick becomes its middle line.
_RECENT_GAPS = 200  # A gap is found from both sides. So many are searched for its duplicate.
_LINE_HALF_WIDTH = 0.25  # Half the width of a line that has to become an area.
_SMALLEST_PIECE = 1e-3
_TILE_SEAM = 0.05  # A tile's collision shape is drawn by hand, and may miss its neighbour's.


class TerrainShape(NamedTuple):
    """An area or a line as the other program drew it, with the kind that it is to have."""

    kind: Kind
    shape: BaseGeometry
    name: str = ""
    state: DoorState = DoorState.SHUT
    """It is ignored unless it is a door's."""


def with_names(terrain: Sequence[TerrainShape]) -> Iterator[TerrainShape]:
    """Number the doors and bridges that have no name, so that an event can name each (M2)."""
    taken = {as_name(each.name) for each in terrain}
    numbers = {kind: count(1) for kind in NAMED}
    for each in terrain:
        if each.name or each.kind not in NAMED:
            yield each
        else:
            names = (f"{each.kind} {number}" for number in numbers[each.kind])
            yield each._replace(name=next(name for name in names if as_name(name) not in taken))


def scaled(point: Point, scale: float) -> Point:
    """From squares to inches."""
    return rounded((point[0] * scale, point[1] * scale))


def is_area(shape: BaseGeometry) -> bool:
    return bool(shapely.get_dimensions(shape) == 2)


def repaired(shape: BaseGeometry, result: ImportResult) -> BaseGeometry:
    if not is_area(shape) or shape.is_valid:
        return shape
    result.mended["an outline that crossed itself"] += 1
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)


def add_pieces(result: ImportResult, drawn: TerrainShape) -> None:
    """Clip an area or a line to the table, and add it to the result as pieces of its kind."""
    kind, shape, name, state = drawn
    state = state if kind is Kind.DOOR else DoorState.SHUT
    is_closed, shape = is_area(shape), repaired(shape, result)
    look = PieceLook.WALL if is_closed and kind is Kind.WALL else None
    if look:
        kind, name = Kind.BUILDING, f"{name[:100]} {SOLID_WALL}".strip()
    elif not is_closed and kind is Kind.BUILDING:
        kind = Kind.WALL
    elif is_closed and not TRAITS[kind].is_area:
        shape = next(iter(middle_lines(shape)), shape.boundary)
    elif not is_closed and TRAITS[kind].is_area:
        shape = shape.buffer(_LINE_HALF_WIDTH, quad_segs=2)
    inside = shape.intersection(shapely.box(0, 0, *result.size))
    outlines = list(_areas(inside) if TRAITS[kind].is_area else _lines(inside))
    result.pieces += [Piece(kind, points, name=name, state=state, look=look) for points in outlines]
    if not outlines:
        result.left_out["a shape that is off the table, or has no size"] += 1


def merged(parts: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Join the areas that touch or nearly touch. Lines stay as they are."""
    areas = shapely.union_all([*filter(is_area, parts)])
    closed = areas.buffer(_TILE_SEAM, join_style="mitre").buffer(-_TILE_SEAM, join_style="mitre")
    lines = (each for each in parts if not is_area(each))
    return [*filter(None, (*shapely.get_parts(closed.simplify(_TILE_SEAM / 2)), *lines))]


def count_points(shape: BaseGeometry) -> int:
    """How many points the pieces that are made from this shape will have."""
    if shapely.get_num_interior_rings(shape):
        return sum(map(len, _areas(shapely.make_valid(shape))))
    return int(shapely.count_coordinates(shape)) - is_area(shape)  # A ring repeats its first.


def welded(lines: Sequence[Polyline], result: ImportResult) -> list[Polyline]:
    """Move each end that nearly touches a line, or a later part of its own line, onto that line."""
    lines = [list(line) for line in lines]
    owners = [(i, j) for i, line in enumerate(lines) for j in range(len(line) - 1)]
    segments = [shapely.LineString(pair) for line in lines for pair in pairwise(line)]
    tree, moved = shapely.STRtree(segments), dict[Point, Point]()
    for index, line in enumerate(lines):
        for end in (0, -1):
            at = shapely.Point(line[end])
            own = {(index, j) for j in _segments_near_end(line, end)}
            near = tree.query(at, "dwithin", NEAR_MISS).tolist()
            others = [segments[each] for each in near if owners[each] not in own]
            if not others:
                continue
            x, y = shapely.shortest_line(at, min(others, key=at.distance)).coords[1]
            target = moved.get((x, y), (x, y))
            if dist(line[end], target) <= WELD:
                result.mended += {"a wall's end that all but met another": target != line[end]}
                moved[line[end]] = line[end] = target
            elif all(dist(target, each) > NEAR_MISS for each in result.gaps[-_RECENT_GAPS:]):
                result.gaps.append(line[end])
    return lines


def _segments_near_end(line: Polyline, end: int) -> Iterator[int]:
    """The indices of a line's segments, from one end until it has got clear of that end."""
    for index in range(len(line) - 1)[:: -1 if end else 1]:
        yield index
        if dist(line[end], line[index if end else index + 1]) > 2 * NEAR_MISS:
            return


def middle_lines(area: BaseGeometry) -> list[BaseGeometry]:
    """The two centre lines of a narrow shape such as a door, longer first. A wide one has none."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(area))
    if len(corners) < 5:
        return []
    a, b, c, d = corners[:4] if dist(*corners[:2]) >= dist(*corners[1:3]) else corners[1:]
    ends = [(a + d) / 2, (b + c) / 2], [(a + b) / 2, (c + d) / 2]
    return [shapely.LineString(each) for each in ends] if dist(b, c) <= _WIDEST_OPENING else []


def _lines(shape: BaseGeometry) -> Iterator[tuple[Point, ...]]:
    lines = [each for each in shapely.get_parts(shape) if each.length]
    for line in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(lines))):
        if line.length > _SMALLEST_PIECE:
            yield tuple(line.coords)


def _areas(shape: BaseGeometry) -> Iterator[tuple[Point, ...]]:
    """A piece has no holes, so an area with one is cut through it."""
    pending = list(shapely.get_parts(shape))
    while pending:
        if (area := pending.pop()).area < _SMALLEST_PIECE:
            continue
        if not area.interiors:
            yield tuple(area.exterior.coords[:-1])
            continue
        left, top, right, bottom = area.bounds
        cut = shapely.Polygon(area.interiors[len(area.interiors) // 2]).point_on_surface().x
        for half in shapely.box(left, top, cut, bottom), shapely.box(cut, top, right, bottom):
            pending += list(shapely.get_parts(area.intersection(half)))
