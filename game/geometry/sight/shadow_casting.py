"""The area that some bases see past the edges that one filter leaves blocking.

A point that sees some of a base, but not its centre, does so along a ray that grazes a corner. So
the area is the centre's visibility polygon, and a wedge of such rays beyond each visible corner.
"""

from cmath import rect
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.arrays import Flags, Floats, Indexes, Points, as_points, unit
from game.geometry.plane import Base, Point
from game.geometry.sight.angular_sweep import Wedges, point_visibility, sweep_wedges
from game.geometry.sight.blockers import NO_CORNER
from game.geometry.sight.line_of_sight import LineOfSight
from game.geometry.sight.viewpoints import EdgeFilter

# A wedge starts just outside its corner, and askew, so that it is never on the line of an edge.
_NUDGE = rect(1e-5, 0.05)
_APART = 1e4  # Wider than any table, so that two eyes' corners never compare equal.
_BORDER = -1
"""In place of a blocker's index, for the edges round the table."""


class ShadowCaster:
    def __init__(self, sight: LineOfSight) -> None:
        self._sight, blockers = sight, sight.blockers
        width, height = sight.terrain.size
        border = as_points([(-1, -1), (width + 1, -1), (width + 1, height + 1), (-1, height + 1)])
        start, end = np.append(blockers.start, border), np.append(blockers.end, np.roll(border, -1))
        self._start, self._end, whole = _split_at_crossings(start, end)
        self._blocker = np.where(whole < len(blockers.start), whole, _BORDER)
        self._turn = (self._end - self._start).conj()
        vertices = np.unique([blockers.start, blockers.end], return_inverse=True)[1]
        self._vertices = vertices.reshape(2, -1)
        self._edges = lru_cache(maxsize=64)(self._edges_of)
        self._corners = lru_cache(maxsize=64)(self._corners_of)

    def from_point(self, at: Point, edge_filter: EdgeFilter) -> shapely.Polygon:
        """What a point sees."""
        return self._polygon(complex(*at), *self._edges(edge_filter))[0]

    def cast(
        self, bases: Sequence[Base], edge_filter: EdgeFilter, towards: BaseGeometry
    ) -> BaseGeometry:
        """What some bases see. The result is right only within the shape `towards`."""
        eyes = as_points([base.centre for base in bases])
        radii = np.array([self._sight.seeing_radius(base.radius) for base in bases])
        (blocks, is_solid), corners = self._edges(edge_filter), self._corners(edge_filter)
        is_near = np.zeros(len(corners), dtype=np.bool_)
        is_near[self.between(bases, towards)] = is_near[_BORDER] = True
        chosen = blocks & is_near[self._blocker]
        start, end, blocker = self._start[chosen], self._end[chosen], self._blocker[chosen]

        is_done = np.tile(np.isnan(corners), (len(eyes), 1, 1))
        is_reached, shapes = np.zeros_like(is_done), []
        for index, centre in enumerate(eyes.tolist()):
            shape, reached = self._polygon(centre, chosen, is_solid)
            is_reached[index, reached] = True
            shapes.append(shape)
        while True:
            eye, edge, tip = (is_reached & ~is_done).nonzero()
            is_done |= is_reached
            eye, wedges = _wedges(corners[edge, tip], eye, eyes, radii)
            if not len(eye):
                return shapely.union_all(shapely.buffer(shapes, 0))
            swept = sweep_wedges(start, end, wedges)
            is_reached[eye[swept.wedge], blocker[swept.edge]] = True
            shapes += swept.shapes.tolist()

    def between(self, bases: Sequence[Base], towards: BaseGeometry) -> Indexes:
        """The blockers that a line from some bases to a shape could cross."""
        eyes = shapely.MultiPoint([base.centre for base in bases])
        hull = shapely.GeometryCollection([eyes, towards]).convex_hull
        return self._sight.blockers.near(hull, max(base.radius for base in bases))

    def _polygon(
        self, eye: complex, blocks: Flags, solid: Flags
    ) -> tuple[shapely.Polygon, Indexes]:
        """A point's visibility polygon, and the blockers that bound it."""
        # The border must enclose the eye, and the sight tool can be pointed off the table.
        width, height = self._sight.terrain.size
        eye = complex(min(max(eye.real, 0), width), min(max(eye.imag, 0), height))
        is_turned_away = solid & (((eye - self._start) * self._turn).imag > 0)
        facing = (blocks & ~is_turned_away).nonzero()[0]
        shape, reached = point_visibility(self._start[facing], self._end[facing], eye)
        return shape, self._blocker[facing[reached]]

    def _edges_of(self, edge_filter: EdgeFilter) -> tuple[Flags, Flags]:
        """For each edge, cut where it crosses others: whether it blocks, and only from outside."""
        blocking = self._sight.blockers.blocking(edge_filter)
        solid = self._sight.blockers.solid(blocking)
        return np.append(blocking, True)[self._blocker], np.append(solid, False)[self._blocker]

    def _corners_of(self, edge_filter: EdgeFilter) -> Points:
        """For each blocker and then the border, the corners at its ends that rays can graze."""
        blockers = self._sight.blockers
        blocking = blockers.blocking(edge_filter)
        edge = blocking.nonzero()[0]
        others = np.array(blockers.corners(blocking[None], np.zeros_like(edge), edge))
        tips, is_corner = np.array([blockers.start[edge], blockers.end[edge]]), ~np.isnan(others)
        at, one, other = tips[is_corner], tips[::-1][is_corner], others[is_corner]
        way = unit(at - one) + unit(at - other)
        is_bent = abs(way) > 1e-9
        outside = np.full(self._vertices.size, NO_CORNER)
        outside[self._vertices[:, edge][is_corner][is_bent]] = (at + unit(way) * _NUDGE)[is_bent]
        return np.vstack([outside[self._vertices.T], [NO_CORNER] * 2])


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


def _split_at_crossings(start: Points, end: Points) -> tuple[Points, Points, Indexes]:
    """Edges cut wherever they cross, each with the index of the edge that it is part of."""
    ends = np.column_stack([start, end]).view(np.float64).reshape(-1, 2, 2)
    lines = np.asarray(shapely.linestrings(ends))
    one, other = shapely.STRtree(lines).query(lines, "crosses")
    crossings = shapely.get_coordinates(shapely.intersection(lines[one], lines[other]))
    points = [[a, b] for a, b in zip(start.tolist(), end.tolist(), strict=True)]
    for edge, (x, y) in zip(one.tolist(), crossings.tolist(), strict=True):
        points[edge].append(complex(x, y))
    parts = [
        (a, b, edge)
        for edge, on in enumerate(points)
        for a, b in pairwise(sorted(set(on), key=lambda at: abs(at - on[0])))
    ]
    starts, ends, edges = zip(*parts, strict=True)
    return np.array(starts), np.array(ends), np.array(edges)
