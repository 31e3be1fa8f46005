"""A board's pieces as Shapely shapes in a spatial index, and where a moving base meets each."""

from functools import lru_cache
from itertools import chain, groupby, pairwise
from math import dist, hypot
from typing import Self

import numpy as np
import shapely
from propcache.api import cached_property
from shapely.geometry.base import BaseGeometry

from game.geometry.board import TRAITS, Board, DoorState, Kind, Passability, Piece
from game.geometry.joining import join_pieces, shape_of
from game.geometry.layout import in_play
from game.geometry.plane import EPSILON, Bounds, Path, Point, bounds_of, heading, lerp
from game.geometry.shapes import as_lines
from game.geometry.stretches import WHOLE, Stretch, Stretches, merged
from game.geometry.zones import leg_in_circle

WELD = 0.01
"""Pieces that miss each other by this much or less are joined (G6)."""
SOLID = (Kind.WALL, Kind.WINDOW, Kind.BUILDING, Kind.ASTEROID)
"""The kinds through which a base touches nothing (G6)."""

_CELL = 4.0  # Inches. Queries of the index are rounded out to squares of this size.
_EMPTY = (2.0, -1.0)  # A stretch that ends before it starts.


class Segment:
    """One straight edge of a piece."""

    __slots__ = ("direction", "end", "length", "start")

    def __init__(self, start: Point, end: Point) -> None:
        self.start, self.end = start, end
        self.length = dist(start, end)
        self.direction = heading(start, end)

    def inset(self, point: Point) -> float:
        """The signed distance from this edge's line: positive on the inner side of an area."""
        (x, y), (ux, uy) = self.start, self.direction
        return (point[1] - y) * ux - (point[0] - x) * uy

    def touched(self, a: Point, b: Point, radius: float) -> Stretch | None:
        """The stretch of a leg over which a base touches this edge."""
        (x, y), (ux, uy), size = self.start, self.direction, self.length
        ax, ay, bx, by = a[0] - x, a[1] - y, b[0] - x, b[1] - y
        off_a, off_b = ay * ux - ax * uy, by * ux - bx * uy
        if (off_a > radius and off_b > radius) or (off_a < -radius and off_b < -radius):
            return None
        on_a, on_b = ax * ux + ay * uy, bx * ux + by * uy
        far = size + radius
        if (on_a < -radius and on_b < -radius) or (on_a > far and on_b > far):
            return None
        across, along = _in_band(off_a, off_b, -radius, radius), _in_band(on_a, on_b, 0.0, size)
        start, end = max(across[0], along[0], 0.0), min(across[1], along[1], 1.0)
        if start > end:
            start, end = _EMPTY
        for tip in (self.start, self.end):
            if cap := leg_in_circle(a, b, tip, radius):
                start, end = min(start, cap[0]), max(end, cap[1])
        return (start, end) if start <= end else None


def _in_band(a: float, b: float, low: float, high: float) -> Stretch:
    if a == b:
        return (0.0, 1.0) if low <= a <= high else _EMPTY
    enters, leaves = (low - a) / (b - a), (high - a) / (b - a)
    return (enters, leaves) if enters <= leaves else (leaves, enters)


class Feature:
    """A piece of terrain with its shape and edges. An area's outline runs clockwise on screen.

    `shape` replaces the piece's own points when it has been joined to other pieces.
    """

    def __init__(self, index: int, piece: Piece, shape: BaseGeometry | None = None) -> None:
        self.index = index
        self.piece = piece
        self.kind, self.height = piece.kind, piece.height
        self.traits = TRAITS[piece.kind]
        self.shape = shape_of(piece) if shape is None else shape
        self.outlines = _outlines(self.shape)
        """Once round each part and each hole of an area, or along each stroke of a line."""
        self.segments = _segments(self.outlines)
        self.walls: list[BaseGeometry] = []
        """The solid pieces next to it, through which a base cannot touch it (G6)."""
        self.bounds = bounds_of(chain(*self.outlines))
        self._middle = lerp(self.bounds[:2], self.bounds[2:], 0.5)
        self._radius = max(dist(self._middle, point) for point in chain(*self.outlines))

    def __str__(self) -> str:
        is_locked = self.piece.state is DoorState.LOCKED
        return self.piece.name or f"the {'locked door' if is_locked else self.kind}"

    @cached_property
    def key(self) -> tuple[Piece, bytes]:
        """Equal for the same piece on two versions of a board, unless it has changed."""
        return self.piece, self.shape.wkb

    @cached_property
    def _touchable_segments(self) -> list[Segment]:
        """Its edges, without the parts that lie along a wall (G6)."""
        if not self.walls:
            return self.segments
        faces = [wall.boundary if wall.area else wall for wall in self.walls]
        close = shapely.intersection(faces, self.shape.envelope.buffer(2 * WELD))
        walled = shapely.union_all(shapely.buffer(close, WELD))
        return _segments(_outlines(shapely.MultiLineString(self.outlines) - walled))

    def corners(self) -> list[tuple[Point, Point, Point]]:
        """Each vertex between its two neighbours. A line's free end has one neighbour, twice."""
        found: list[tuple[Point, Point, Point]] = []
        for points in self.outlines:
            if points[0] == points[-1]:
                padded = (points[-2], *points)
            else:
                padded = (points[1], *points, points[-2])
            found += zip(padded, padded[1:], padded[2:], strict=False)
        return found

    def crossings(self, a: Point, b: Point) -> list[float]:
        """Where the whole line through `a` and `b` crosses the outline, with a at 0 and b at 1."""
        ax, ay = a
        dx, dy = b[0] - ax, b[1] - ay
        found = []
        for outline in self.outlines:
            x, y = outline[0]
            side = dx * (y - ay) - dy * (x - ax)
            for next_x, next_y in outline[1:]:
                next_side = dx * (next_y - ay) - dy * (next_x - ax)
                if (side > 0) != (next_side > 0):
                    share = side / (side - next_side)
                    at_x, at_y = x + (next_x - x) * share, y + (next_y - y) * share
                    found.append(((at_x - ax) * dx + (at_y - ay) * dy) / (dx * dx + dy * dy))
                x, y, side = next_x, next_y, next_side
        return sorted(found)

    def inside(self, a: Point, b: Point) -> Stretches:
        """The stretches of a leg that are in this area. Every edge is part of it (G5)."""
        if not self.traits.is_area:
            return ()
        return merged((*_touching(self.segments, a, b, EPSILON), *self._enclosed(a, b)))

    def touched(self, a: Point, b: Point, radius: float) -> Stretches:
        """The stretches of a leg over which any part of a base is on this piece."""
        (ax, ay), (x, y) = a, self._middle
        dx, dy = b[0] - ax, b[1] - ay
        if abs(dx * (y - ay) - dy * (x - ax)) > (self._radius + radius) * hypot(dx, dy):
            return ()  # The leg's line misses the bounding circle.
        within = self.inside if self.walls else self._enclosed
        return merged((*_touching(self._touchable_segments, a, b, radius), *within(a, b)))

    def _enclosed(self, a: Point, b: Point) -> Stretches:
        """Quicker than `inside`, but a point on an edge may fall either way."""
        if not self.traits.is_area:
            return ()
        if dist(a, b) < 1e-9:
            behind = sum(t <= 0 for t in self.crossings(a, (a[0] + 1, a[1])))
            return WHOLE if behind % 2 else ()
        found = self.crossings(a, b)
        pairs = zip(found[::2], found[1::2], strict=True)
        return tuple((max(t, 0.0), min(u, 1.0)) for t, u in pairs if t < 1 and u > 0)


def _outlines(shape: BaseGeometry) -> list[Path]:
    lines = []
    for part in getattr(shape, "geoms", [shape]):
        if isinstance(part, shapely.Polygon):
            rings = [(part.exterior, True), *((hole, False) for hole in part.interiors)]
            lines += [ring if ring.is_ccw == ccw else ring.reverse() for ring, ccw in rings]
        else:
            lines.append(part)
    return [tuple((x, y) for (x, y), _ in groupby(line.coords)) for line in lines]


def _segments(outlines: list[Path]) -> list[Segment]:
    return [Segment(a, b) for outline in outlines for a, b in pairwise(outline)]


def _touching(edges: list[Segment], a: Point, b: Point, radius: float) -> list[Stretch]:
    return [stretch for edge in edges if (stretch := edge.touched(a, b, radius))]


class Terrain:
    def __init__(self, size: Point, features: list[Feature]) -> None:
        self.size = size
        self.features = features
        self._tree = shapely.STRtree([feature.shape for feature in features])
        self._in_cells = lru_cache(maxsize=4096)(self._query_cells)
        soft = [
            each
            for each in features
            if each.traits.movement in (Passability.FREE, Passability.SLOW)
        ]
        shapes = np.array([each.shape for each in soft], dtype=np.object_)
        for one, other in self._tree.query(shapes, "dwithin", WELD).T.tolist():
            if features[other].kind in SOLID:
                soft[one].walls.append(features[other].shape)

    @classmethod
    def of(cls, board: Board) -> Self:
        """The pieces that are in play (M3), not yet joined."""
        placed = enumerate(in_play(board.terrain, WELD + EPSILON))
        return cls(board.size, [Feature(index, each.piece, each.cut) for index, each in placed])

    @cached_property
    def joined(self) -> "Terrain":
        """The same ground, with touching pieces of one kind and height as one piece (G3)."""
        whole = join_pieces([(each.piece, each.shape) for each in self.features], WELD + EPSILON)
        return Terrain(self.size, [Feature(index, *pair) for index, pair in enumerate(whole)])

    def having(self, passability: Passability) -> list[Feature]:
        return [each for each in self.features if each.traits.movement is passability]

    def roof_at(self, point: Point) -> Feature | None:
        """The highest building under a point."""
        buildings = [each for each in self.near(point, point, 0) if each.kind is Kind.BUILDING]
        under = [each for each in buildings if each.inside(point, point)]
        return max(under, key=lambda each: each.height) if under else None

    def near(self, a: Point, b: Point, margin: float) -> list[Feature]:
        """The pieces whose bounding boxes come within `margin` of the box round two points."""
        left, right = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
        top, bottom = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
        left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
        cells = (left // _CELL, top // _CELL, right // _CELL + 1, bottom // _CELL + 1)
        return [
            feature
            for feature, (x0, y0, x1, y1) in self._in_cells(cells)
            if x0 <= right and left <= x1 and y0 <= bottom and top <= y1
        ]

    def _query_cells(self, cells: Bounds) -> list[tuple[Feature, Bounds]]:
        # Rounding a box out to whole cells lets many small queries share one call to the tree.
        left, top, right, bottom = (cell * _CELL for cell in cells)
        found = sorted(self._tree.query(shapely.box(left, top, right, bottom)).tolist())
        return [(self.features[index], self.features[index].bounds) for index in found]


def narrow_gaps(segments: list[Segment], widest: float) -> list[tuple[Point, Point, int, int]]:
    """Where an end of one segment comes within `widest` of another without touching it.

    Each is the end, the nearest point of the other segment, and the indexes of the two.
    """
    if not segments:
        return []
    ends = [end for segment in segments for end in (segment.start, segment.end)]
    lines = as_lines([(segment.start, segment.end) for segment in segments])
    tips = shapely.points(ends)
    tip, line = shapely.STRtree(lines).query(tips, "dwithin", widest)
    links = shapely.get_coordinates(shapely.shortest_line(tips[tip], lines[line]))[1::2].tolist()
    found = zip(tip.tolist(), line.tolist(), links, strict=True)
    return [(ends[t], (x, y), t // 2, other) for t, other, (x, y) in found if ends[t] != (x, y)]
