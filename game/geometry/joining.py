"""Joining pieces that touch, so that it does not matter how the ground was cut up (G3)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import radians, sin

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import TRAITS, Kind, Piece, Sight
from game.geometry.plane import Point
from game.geometry.shapes import Shapes, as_lines, made_valid, polygons_in

Shaped = tuple[Piece, BaseGeometry]
"""A shape, and a piece that gives its kind and height."""

_STRAIGHT = sin(radians(2))  # A smaller bend is only the rounding of a point on a slanted line.
_ROUNDING = 1e-8  # Points of a joined outline that are this near to a straight line are dropped.


def shape_of(piece: Piece) -> BaseGeometry:
    return (shapely.Polygon if TRAITS[piece.kind].is_area else shapely.LineString)(piece.points)


def join_pieces(pieces: Iterable[Shaped], gap: float) -> list[Shaped]:
    """Join areas that block sight, and the leaves of each straight door, across gaps up to `gap`.

    The rest are kept as they are, because no rule asks where one of them ends and the next begins.
    """
    alike: defaultdict[tuple[Kind, float], list[Shaped]] = defaultdict(list)
    for piece, shape in pieces:
        alike[piece.kind, piece.height].append((piece, shape))
    found: list[Shaped] = []
    for (kind, height), group in alike.items():
        if kind is Kind.DOOR:
            found += _join_doors(group, gap)
        elif TRAITS[kind].is_area and TRAITS[kind].sight is not Sight.FREE:
            higher = [s for (k, h), on in alike.items() if k is kind and h > height for _, s in on]
            areas = _join_areas(group, gap)
            found += [(piece, _fill_holes(shape, higher, gap)) for piece, shape in areas]
        else:
            found += group
    return found


def straight_runs(edges: Sequence[tuple[Point, Point]], gap: float) -> list[list[int]]:
    """The indexes of some edges, in groups that each make one straight line."""
    ends = np.array(edges, dtype=np.float64).reshape(-1, 2, 2)
    lines = as_lines(edges)
    one, other = shapely.STRtree(lines).query(lines, "dwithin", gap)
    x, y = (ends[:, 1] - ends[:, 0]).T / shapely.length(lines)
    in_line = abs(x[one] * y[other] - y[one] * x[other]) <= _STRAIGHT
    return _components(len(edges), np.column_stack([one, other])[in_line].tolist())


def touching_groups(shapes: Sequence[BaseGeometry] | Shapes, gap: float) -> list[list[int]]:
    """The indexes of some shapes, in groups that are each connected."""
    touching = shapely.STRtree(shapes).query(shapes, "dwithin", gap).T.tolist()
    return _components(len(shapes), touching)


def is_convex(area: BaseGeometry, gap: float) -> bool:
    """Whether an area has no hole, and no dent deeper than `gap`."""
    return bool(area.covers(area.convex_hull.buffer(-gap)))


def _join_doors(doors: list[Shaped], gap: float) -> Iterator[Shaped]:
    strokes = (
        (door, stroke) for door, shape in doors for stroke in getattr(shape, "geoms", [shape])
    )
    leaves = [(door, (a, b)) for door, line in strokes for a, b in pairwise(line.coords) if a != b]
    for run in straight_runs([ends for _, ends in leaves], gap):
        yield leaves[run[0]][0], shapely.MultiLineString([leaves[index][1] for index in run])


def _join_areas(areas: list[Shaped], gap: float) -> Iterator[Shaped]:
    shapes = np.array([shape for _, shape in areas], dtype=np.object_)
    for group in touching_groups(shapes, gap):
        piece, shape = areas[group[0]]
        if len(group) > 1 or not shape.equals(shape.convex_hull):
            shape = _without_seams(shapely.union_all(shapes[group]), gap)
        yield piece, shape


def _without_seams(area: BaseGeometry, gap: float) -> BaseGeometry:
    closed = made_valid(
        area.buffer(gap / 2, join_style="mitre").buffer(-gap / 2, join_style="mitre")
    )
    whole = shapely.union_all([area, closed], grid_size=_ROUNDING / 10).simplify(_ROUNDING)
    return shapely.MultiPolygon(polygons_in(whole)) or area


def _fill_holes(area: BaseGeometry, higher: list[BaseGeometry], gap: float) -> BaseGeometry:
    """Fill each hole that higher pieces cover, as in a terrace drawn round a summit."""
    holes = [shapely.Polygon(ring) for part in shapely.get_parts(area) for ring in part.interiors]
    if not (holes and higher):
        return area
    near = shapely.STRtree(higher).query(area.envelope)
    above = shapely.union_all([higher[index].buffer(gap) for index in near])
    return shapely.union_all([area, *filter(above.covers, holes)])


def _components(count: int, links: Iterable[Sequence[int]]) -> list[list[int]]:
    """The connected components of a graph on the numbers below `count`, by union-find."""
    parent = list(range(count))

    def root(index: int) -> int:
        while parent[index] != index:
            parent[index] = parent[parent[index]]
            index = parent[index]
        return index

    for one, other in links:
        parent[root(one)] = root(other)
    found = defaultdict(list)
    for index in range(count):
        found[root(index)].append(index)
    return list(found.values())
