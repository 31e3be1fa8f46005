"""The area that some bases see past the edges that one filter leaves blocking.

A point that sees some of a base, but not its centre, does so along a ray that grazes a corner. So
the area is the centre's visibility polygon, and a wedge of such rays beyond each visible corner.
"""

from cmath import rect
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.arrays import Flags, Floats, Indexes, Points, as_points, unit
from game.geometry.plane import Base, Point
from game.geometry.sight.angular_sweep import Wedges, point_visibility, sweep_wedges
from game.geometry.sight.blockers import NO_CORNER
from game.geometry.sight.line_of_sight import LineOfSight
from game.geometry.sight.smoke import may_cross
from game.geometry.sight.smoke_outline import OUTLINE_ERROR, lies_across, outline_edges
from game.geometry.sight.viewpoints import EdgeFilter

# A wedge starts just outside its corner, and askew, so that it is never on the line of an edge.
_NUDGE = rect(1e-5, 0.05)
_APART = 1e4  # Wider than any table, so that two eyes' corners never compare equal.
_BORDER = -1
"""In place of a blocker's index, for the edges round the table."""


class _Scene(NamedTuple):
    """The edges that block, none crossing another."""

    start: Points
    end: Points
    blocker: Indexes
    is_solid: Flags
    """Whether each blocks only from outside."""
    corners: Points
    """For each blocker and then the border, the corners at its ends that rays can graze."""


class ShadowCaster:
    def __init__(self, sight: LineOfSight) -> None:
        self._sight, blockers = sight, sight.blockers
        width, height = sight.terrain.size
        border = as_points([(-1, -1), (width + 1, -1), (width + 1, height + 1), (-1, height + 1)])
        start, end = np.append(blockers.start, border), np.append(blockers.end, np.roll(border, -1))
        self._start, self._end, whole = _split_at_crossings(start, end)
        self._blocker = np.where(whole < len(blockers.start), whole, _BORDER)
        vertices = np.unique([blockers.start, blockers.end], return_inverse=True)[1]
        self._vertices = vertices.reshape(2, -1)
        self._scene = lru_cache(maxsize=64)(self._scene_of)

    def seeing_as(self, sight: LineOfSight) -> "ShadowCaster":
        """The same edges and caches, for a view of the same board with other smoke."""
        view = copy(self)
        view._sight = sight
        return view

    def from_point(self, at: Point, edge_filter: EdgeFilter) -> shapely.Polygon:
        """What a point sees. One on the outline of a cloud sees to both sides of it."""
        scene = self._in_smoke(self._scene(edge_filter), [Base(at, OUTLINE_ERROR)])
        return self._polygon(complex(*at), scene)[0]

    def cast(
        self, bases: Sequence[Base], edge_filter: EdgeFilter, towards: BaseGeometry
    ) -> BaseGeometry:
        """What some bases see. The result is right only within the shape `towards`."""
        scene = self._scene(edge_filter)
        is_near = np.zeros(len(scene.corners), dtype=np.bool_)
        is_near[self.between(bases, towards)] = is_near[_BORDER] = True
        scene = _Scene._make(
            [*(each[is_near[scene.blocker]] for each in scene[:-1]), scene.corners]
        )

        # A base that lies across a cloud's edge sees past the part under it, as no other may.
        eyes = [Base(at, self._sight.seeing_radius(radius)) for at, radius in bases]
        circles = self._sight.smoke.circles if self._sight.smoke else ()
        alone = [eye for eye in eyes if any(lies_across(eye, circle) for circle in circles)]
        groups = [[eye for eye in eyes if eye not in alone], *([eye] for eye in alone)]
        shapes = [
            shape
            for group in filter(None, groups)
            for shape in self._shapes(group, self._in_smoke(scene, group))
        ]
        return shapely.union_all(shapely.buffer(shapes, 0))

    def _shapes(self, bases: Sequence[Base], scene: _Scene) -> list[shapely.Polygon]:
        """The polygon of each base's centre, and the wedges that the rest of it sees."""
        eyes = as_points([base.centre for base in bases])
        radii = np.array([base.radius for base in bases])
        start, end, blocker, _, corners = scene
        is_done = np.tile(np.isnan(corners), (len(eyes), 1, 1))
        is_reached, shapes = np.zeros_like(is_done), []
        for index, centre in enumerate(eyes.tolist()):
            shape, reached = self._polygon(centre, scene)
            is_reached[index, reached] = True
            shapes.append(shape)
        while True:
            eye, edge, tip = (is_reached & ~is_done).nonzero()
            is_done |= is_reached
            eye, wedges = _wedges(corners[edge, tip], eye, eyes, radii)
            if not len(eye):
                return shapes
            swept = sweep_wedges(start, end, wedges)
            is_reached[eye[swept.wedge], blocker[swept.edge]] = True
            shapes += swept.shapes.tolist()

    def between(self, bases: Sequence[Base], towards: BaseGeometry) -> Indexes:
        """The blockers that a line from some bases to a shape could cross."""
        eyes = shapely.MultiPoint([base.centre for base in bases])
        hull = shapely.GeometryCollection([eyes, towards]).convex_hull
        return self._sight.blockers.near(hull, max(base.radius for base in bases))

    def _polygon(self, eye: complex, scene: _Scene) -> tuple[shapely.Polygon, Indexes]:
        """A point's visibility polygon, and the blockers that bound it."""
        # The border must enclose the eye, and the sight tool can be pointed off the table.
        width, height = self._sight.terrain.size
        eye = complex(min(max(eye.real, 0), width), min(max(eye.imag, 0), height))
        start, end, blocker, is_solid, _ = scene
        is_turned_away = is_solid & (((eye - start) * (end - start).conj()).imag > 0)
        facing = (~is_turned_away).nonzero()[0]
        shape, reached = point_visibility(start[facing], end[facing], eye)
        return shape, blocker[facing[reached]]

    def _in_smoke(self, scene: _Scene, eyes: Sequence[Base]) -> _Scene:
        """With the outlines of the clouds added. Only the edges beside them are cut again."""
        if not (smoke := self._sight.smoke):
            return scene
        before, start, end, after = outline_edges(smoke.circles, eyes)
        tips = np.array([scene.start, scene.end, scene.end])[..., None] - smoke.centres
        is_beside = may_cross(tips, OUTLINE_ERROR, smoke.radii).any(1)
        starts, ends, whole = _split_at_crossings(
            np.append(scene.start[is_beside], start), np.append(scene.end[is_beside], end)
        )
        blocker = np.append(
            scene.blocker[is_beside], np.arange(len(start)) + len(scene.corners) - 1
        )
        is_solid = np.append(scene.is_solid[is_beside], np.zeros(len(start), dtype=np.bool_))
        cut = starts, ends, blocker[whole], is_solid[whole]
        edges = (np.append(old[~is_beside], new) for old, new in zip(scene[:-1], cut, strict=True))
        corners = np.column_stack([_outside(start, end, before), _outside(end, after, start)])
        return _Scene._make([*edges, np.insert(scene.corners, _BORDER, corners, axis=0)])

    def _scene_of(self, edge_filter: EdgeFilter) -> _Scene:
        blocking = self._sight.blockers.blocking(edge_filter)
        is_solid = np.append(self._sight.blockers.solid(blocking), False)[self._blocker]
        blocks = np.append(blocking, True)[self._blocker]
        columns = self._start, self._end, self._blocker, is_solid
        return _Scene._make([*(each[blocks] for each in columns), self._corners(blocking)])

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
