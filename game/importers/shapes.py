"""Making foreign outlines fit for a table: welded, mended, clipped and without holes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import TRAITS, Kind, Piece
from game.geometry.plane import Point
from game.importers.findings import Findings
from game.scenarios.maps import SOLID_WALL

Line = list[Point]

WELD, GAP = 0.01, 0.1
"""In squares. Ends that miss by the first are joined, and those within the second are reported."""

_THIN = 0.25  # Half the width of a line that has to become an area.
_SPECK = 1e-3
_SEAM = 0.05  # A tile's collision shape is drawn by eye, and misses its neighbour's.


class Drawn(NamedTuple):
    """An area or a line, in squares, as the other program has it."""

    kind: Kind
    shape: BaseGeometry
    name: str = ""


def is_area(shape: BaseGeometry) -> bool:
    return bool(shapely.get_dimensions(shape) == 2)


def sound(shape: BaseGeometry, findings: Findings) -> BaseGeometry:
    if not is_area(shape) or shape.is_valid:
        return shape
    findings.mended["an outline that crossed itself"] += 1
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)


def add(findings: Findings, kind: Kind, shape: BaseGeometry, name: str = "") -> None:
    """Put what lies on the table of an area or a line there, as pieces of a kind."""
    is_closed, shape = is_area(shape), sound(shape, findings)
    if is_closed and kind is Kind.WALL:
        kind, name = Kind.BUILDING, f"{name[:100]} {SOLID_WALL}".strip()
    elif not is_closed and kind is Kind.BUILDING:
        kind = Kind.WALL
    elif is_closed and not TRAITS[kind].is_area:
        shape = next(iter(middle_lines(shape)), shape.boundary)
    elif not is_closed and TRAITS[kind].is_area:
        shape = shape.buffer(_THIN, quad_segs=2)
    inside = shape.intersection(shapely.box(0, 0, *findings.size))
    outlines = list(_areas(inside) if TRAITS[kind].is_area else _lines(inside))
    findings.pieces += [Piece(kind, points, name=name) for points in outlines]
    if not outlines:
        findings.left_out["a shape that is off the table, or has no size"] += 1


def merged(parts: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """Areas that touch, or all but touch, become one. Lines stay as they are."""
    areas = shapely.union_all([*filter(is_area, parts)])
    closed = areas.buffer(_SEAM, join_style="mitre").buffer(-_SEAM, join_style="mitre")
    lines = (each for each in parts if not is_area(each))
    return [*filter(None, (*shapely.get_parts(closed.simplify(_SEAM / 2)), *lines))]


def corners_in(shape: BaseGeometry) -> int:
    """How many points its pieces will have."""
    if shapely.get_num_interior_rings(shape):
        return sum(map(len, _areas(shapely.make_valid(shape))))
    return int(shapely.count_coordinates(shape)) - is_area(shape)  # A ring repeats its first.


def welded(lines: Sequence[Line], findings: Findings) -> list[Line]:
    """Each end that all but touches another line, or its own further on, is moved onto it."""
    lines = [list(line) for line in lines]
    owners = [(i, j) for i, line in enumerate(lines) for j in range(len(line) - 1)]
    segments = [shapely.LineString(pair) for line in lines for pair in pairwise(line)]
    tree, moved = shapely.STRtree(segments), dict[Point, Point]()
    for index, line in enumerate(lines):
        for end in (0, -1):
            at = shapely.Point(line[end])
            own = {(index, j) for j in _leading_away(line, end)}
            near = tree.query(at, "dwithin", GAP).tolist()
            others = [segments[each] for each in near if owners[each] not in own]
            if not others:
                continue
            x, y = shapely.shortest_line(at, min(others, key=at.distance)).coords[1]
            target = moved.get((x, y), (x, y))
            if dist(line[end], target) <= WELD:
                findings.mended += {"a wall's end that all but met another": target != line[end]}
                moved[line[end]] = line[end] = target
            elif all(dist(target, each) > GAP for each in findings.gaps[-200:]):
                findings.gaps.append(line[end])
    return lines


def _leading_away(line: Line, end: int) -> Iterator[int]:
    """The segments by which a line first leaves the neighbourhood of one of its ends."""
    for index in range(len(line) - 1)[:: -1 if end else 1]:
        yield index
        if dist(line[end], line[index if end else index + 1]) > 2 * GAP:
            return


def middle_lines(area: BaseGeometry) -> list[BaseGeometry]:
    """Of a narrow shape, such as a door, the longer first. A wide one has none."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(area))
    if len(corners) < 5:
        return []
    a, b, c, d = corners[:4] if dist(*corners[:2]) >= dist(*corners[1:3]) else corners[1:]
    ends = [(a + d) / 2, (b + c) / 2], [(a + b) / 2, (c + d) / 2]
    return [shapely.LineString(each) for each in ends] if dist(b, c) <= 1.01 else []


def _lines(shape: BaseGeometry) -> Iterator[tuple[Point, ...]]:
    strokes = [each for each in shapely.get_parts(shape) if each.length]
    for line in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(strokes))):
        if line.length > _SPECK:
            yield tuple(line.coords)


def _areas(shape: BaseGeometry) -> Iterator[tuple[Point, ...]]:
    """A piece has no holes, so an area with one is cut through it."""
    waiting = list(shapely.get_parts(shape))
    while waiting:
        if (area := waiting.pop()).area < _SPECK:
            continue
        if not area.interiors:
            yield tuple(area.exterior.coords[:-1])
            continue
        left, top, right, bottom = area.bounds
        cut = shapely.Polygon(area.interiors[len(area.interiors) // 2]).point_on_surface().x
        for half in shapely.box(left, top, cut, bottom), shapely.box(cut, top, right, bottom):
            waiting += list(shapely.get_parts(area.intersection(half)))
