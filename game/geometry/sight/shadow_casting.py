"""The area that some bases see past the edges that one filter leaves blocking.

A point that sees some of a base, but not its centre, does so along a ray that grazes a corner. So
the area is the centre's visibility polygon, and a wedge of such rays beyond each visible corner.
"""

from cmath import rect
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.arrays import Flags, Floats, Indexes, Points, as_points, unit
from game.geometry.plane import Base, Point
from game.geometry.shapes import polygons_in
from game.geometry.sight.angular_sweep import Wedges, point_visibility, sweep_wedges
from game.geometry.sight.blockers import NO_CORNER
from game.geometry.sight.cut_edges import CutEdges, concatenated, split_at_crossings
from game.geometry.sight.line_of_sight import LineOfSight
from game.geometry.sight.smoke_outline import OUTLINE_ERROR, is_at_edge, outline_edges
from game.geometry.sight.viewpoints import EdgeFilter

# A wedge starts just outside its corner, and askew, so that it is never on the line of an edge.
_NUDGE = rect(1e-5, 0.05)
_APART = 1e4  # Wider than any table, so that two eyes' corners never compare equal.
_RIM_EYES = 7  # On each arc of a base that lies across a wall.
_BORDER = -1
"""In place of a blocker's index, for the edges round the table."""

Ranges = Mapping[Point, BaseGeometry]
"""By each base's centre, the circle beyond which it sees nothing. Empty with no limit (F1)."""


class _Blocking(NamedTuple):
    """A row for each blocker, and then one for the border."""

    blocks: Flags
    is_solid: Flags
    """Whether it blocks only from outside."""
    corners: Points
    """The corners at its ends that rays can graze."""


class ShadowCaster:
    def __init__(self, sight: LineOfSight) -> None:
        self._sight, blockers = sight, sight.blockers
        width, height = sight.terrain.size
        border = as_points([(-1, -1), (width + 1, -1), (width + 1, height + 1), (-1, height + 1)])
        start, end = np.append(blockers.start, border), np.append(blockers.end, np.roll(border, -1))
        numbers = np.append(np.arange(len(blockers.start)), [_BORDER] * len(border))
        self._edges = split_at_crossings(CutEdges(start, end, numbers))
        vertices = np.unique([blockers.start, blockers.end], return_inverse=True)[1]
        self._vertices = vertices.reshape(2, -1)
        self._blocking = lru_cache(maxsize=64)(self._blocking_under)
        self._in_smoke: Callable[[tuple[Base, ...]], tuple[CutEdges, Points]] | None = None

    def seeing_as(self, sight: LineOfSight) -> "ShadowCaster":
        """The same edges and caches, with the smoke of a view of the same board."""
        view = copy(self)
        view._sight, view._in_smoke = sight, lru_cache(maxsize=8)(view._add_smoke)
        return view

    def from_point(self, at: Point, edge_filter: EdgeFilter) -> shapely.Polygon:
        """What a point sees. One on the outline of a cloud sees to both sides of it."""
        edges, blocking = self._scene([Base(at, 2 * OUTLINE_ERROR)], edge_filter)
        return self._polygon(complex(*at), edges, blocking)[0]

    def cast(
        self, bases: Sequence[Base], edge_filter: EdgeFilter, towards: BaseGeometry
    ) -> BaseGeometry:
        """What some bases see. The result is right only within the shape `towards`."""
        return shapely.union_all([shape for _, shape in self._views(bases, edge_filter, towards)])

    def part_seen(
        self, area: BaseGeometry, bases: Sequence[Base], edge_filter: EdgeFilter, ranges: Ranges
    ) -> BaseGeometry:
        """The part of an area that some bases see, each within its own range if it has one."""
        bases = [each for each in bases if not ranges or ranges[each.centre].intersects(area)]
        limiting = {at: each for at, each in ranges.items() if not each.covers(area)}
        shapes: list[BaseGeometry] = []
        for at, shape in self._views(bases, edge_filter, area) if bases else ():
            if at not in limiting and shape.covers(area):
                return area
            if shape.intersects(area):
                shapes += polygons_in(shape & limiting[at]) if at in limiting else [shape]
        return area & shapely.union_all(shapes)

    def _views(
        self, bases: Sequence[Base], edge_filter: EdgeFilter, towards: BaseGeometry
    ) -> Iterator[tuple[Point, BaseGeometry]]:
        """The shapes that make up what the bases see, each with the centre of its base."""
        eyes = [Base(at, self._sight.seeing_radius(radius)) for at, radius in bases]
        alone, near = self._at_edge_of_smoke(eyes), self.between(bases, towards)
        for group in filter(None, [[e for e in eyes if e not in alone], *([e] for e in alone)]):
            edges, blocking = self._scene(group, edge_filter)
            is_near = np.zeros_like(blocking.blocks)
            is_near[near] = is_near[len(self._sight.blockers.start) :] = True
            for eye, shape in self._shapes(group, edges.only(is_near[edges.blocker]), blocking):
                yield group[eye].centre, shape
        for base in eyes:
            for at in self._across_walls(base, edge_filter):
                yield base.centre, self.from_point(at, edge_filter).buffer(0)

    def _across_walls(self, eye: Base, edge_filter: EdgeFilter) -> list[Point]:
        """Points on the part of a base's rim that a wall cuts off from its centre.

        A base on a roof can lie across a wall, and then it sees on both sides of it (G4).
        """
        blockers, blocking = self._sight.blockers, self._blocking(edge_filter)
        near = blockers.near(shapely.Point(eye.centre), eye.radius)
        near = near[blocking.blocks[near] & ~blocking.is_solid[near]]
        if not len(near):
            return []
        ends = zip(blockers.start[near].tolist(), blockers.end[near].tolist(), strict=True)
        walls = shapely.MultiLineString([[(a.real, a.imag), (b.real, b.imag)] for a, b in ends])
        rim = shapely.Point(eye.centre).buffer(eye.radius).exterior - walls.buffer(abs(_NUDGE))
        arcs = shapely.get_parts(shapely.line_merge(rim))[:, None]
        marks = shapely.line_interpolate_point(arcs, np.linspace(0, 1, _RIM_EYES), normalized=True)
        points = [(x, y) for x, y in shapely.get_coordinates(marks).tolist()]
        return [at for at in points if walls.intersects(shapely.LineString([eye.centre, at]))]

    def _shapes(
        self, bases: Sequence[Base], edges: CutEdges, blocking: _Blocking
    ) -> Iterator[tuple[int, BaseGeometry]]:
        """By each base's index: the polygon of its centre, and the wedges that the rest sees."""
        eyes = as_points([base.centre for base in bases])
        radii = np.array([base.radius for base in bases])
        (start, end, blocker), corners = edges, blocking.corners
        is_done = np.tile(np.isnan(corners), (len(eyes), 1, 1))
        is_reached = np.zeros_like(is_done)
        for index, centre in enumerate(eyes.tolist()):
            shape, reached = self._polygon(centre, edges, blocking)
            is_reached[index, reached] = True
            yield index, shape.buffer(0)
        while True:
            eye, edge, tip = (is_reached & ~is_done).nonzero()
            is_done |= is_reached
            eye, wedges = _wedges(corners[edge, tip], eye, eyes, radii)
            if not len(eye):
                return
            swept = sweep_wedges(start, end, wedges)
            is_reached[eye[swept.wedge], blocker[swept.edge]] = True
            yield from zip(
                eye[swept.part_of].tolist(), shapely.buffer(swept.shapes, 0), strict=True
            )

    def between(self, bases: Sequence[Base], towards: BaseGeometry) -> Indexes:
        """The blockers that a line from some bases to a shape could cross."""
        eyes = shapely.MultiPoint([base.centre for base in bases])
        hull = shapely.GeometryCollection([eyes, towards]).convex_hull
        return self._sight.blockers.near(hull, max(base.radius for base in bases))

    def _polygon(
        self, eye: complex, edges: CutEdges, blocking: _Blocking
    ) -> tuple[shapely.Polygon, Indexes]:
        """A point's visibility polygon, and the blockers that bound it."""
        # The border must enclose the eye, and the sight tool can be pointed off the table.
        width, height = self._sight.terrain.size
        eye = complex(min(max(eye.real, 0), width), min(max(eye.imag, 0), height))
        start, end, blocker = edges
        is_behind = ((eye - start) * (end - start).conj()).imag > 0
        is_turned_away = blocking.is_solid[blocker] & is_behind
        facing = (~is_turned_away).nonzero()[0]
        shape, reached = point_visibility(start[facing], end[facing], eye)
        return shape, blocker[facing[reached]]

    def _scene(self, eyes: Sequence[Base], edge_filter: EdgeFilter) -> tuple[CutEdges, _Blocking]:
        """The edges that block for some eyes, and how."""
        edges, blocking = self._edges, self._blocking(edge_filter)
        if self._in_smoke:
            edges, corners = self._in_smoke(self._at_edge_of_smoke(eyes))
            every = np.ones(len(corners), dtype=np.bool_)
            columns = zip(blocking, (every, ~every, corners), strict=True)
            blocking = _Blocking._make(np.insert(old, _BORDER, new, axis=0) for old, new in columns)
        return edges.only(blocking.blocks[edges.blocker]), blocking

    def _at_edge_of_smoke(self, eyes: Sequence[Base]) -> tuple[Base, ...]:
        return tuple(eye for eye in eyes if any(is_at_edge(eye, each) for each in self._circles))

    @property
    def _circles(self) -> tuple[Base, ...]:
        return self._sight.smoke.circles if self._sight.smoke else ()

    def _add_smoke(self, eyes: tuple[Base, ...]) -> tuple[CutEdges, Points]:
        """The edges with the clouds' outlines, and the corners of those. Only what meets is cut."""
        before, start, end, after = outline_edges(self._circles, eyes)
        smoke = CutEdges(start, end, len(self._sight.blockers.start) + np.arange(len(start)))
        is_beside = np.zeros(len(self._sight.blockers.start) + 1, dtype=np.bool_)
        for at, radius in self._circles:
            is_beside[self._sight.blockers.near(shapely.Point(at), radius + 2 * OUTLINE_ERROR)] = (
                True
            )
        is_beside[_BORDER] = True
        is_beside = is_beside[self._edges.blocker]
        cut = split_at_crossings(concatenated(self._edges.only(is_beside), smoke))
        corners = np.column_stack([_outside(start, end, before), _outside(end, after, start)])
        return concatenated(self._edges.only(~is_beside), cut), corners

    def _blocking_under(self, edge_filter: EdgeFilter) -> _Blocking:
        blocks = self._sight.blockers.blocking(edge_filter)
        is_solid = self._sight.blockers.solid(blocks)
        return _Blocking(np.append(blocks, True), np.append(is_solid, False), self._corners(blocks))

    def _corners(self, blocking: Flags) -> Points:
        blockers = self._sight.blockers
        edge = blocking.nonzero()[0]
        others = np.array(blockers.corners(blocking[None], np.zeros_like(edge), edge))
        tips, is_corner = np.array([blockers.start[edge], blockers.end[edge]]), ~np.isnan(others)
        nudged = _outside(tips[is_corner], tips[::-1][is_corner], others[is_corner])
        is_bent = ~np.isnan(nudged)
        outside = np.full(self._vertices.size, NO_CORNER)
        outside[self._vertices[:, edge][is_corner][is_bent]] = nudged[is_bent]
        return np.vstack([outside[self._vertices.T], [NO_CORNER] * 2])


def _outside(at: Points, one: Points, other: Points) -> Points:
    """Just outside each corner, given its two neighbours, or `NO_CORNER` if it is not bent."""
    way = unit(at - one) + unit(at - other)
    return np.where(abs(way) > 1e-9, at + unit(way) * _NUDGE, NO_CORNER)


def _wedges(corners: Points, eye: Indexes, eyes: Points, radii: Floats) -> tuple[Indexes, Wedges]:
    """The rays that come from a base and graze a corner, for each corner outside its base."""
    _, once = np.unique(corners + _APART * eye, return_index=True)
    corners, eye = corners[once], eye[once]
    is_outside = abs(corners - eyes[eye]) > radii[eye]
    corners, eye = corners[is_outside], eye[is_outside]
    run, radius = corners - eyes[eye], radii[eye]
    distance = abs(run)
    tangent = np.sqrt(distance**2 - radius**2)
    return eye, Wedges(corners, run / distance, radius / tangent, tangent**2 / distance)
