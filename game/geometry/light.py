"""The ground that a base sees, as a shape: a base that touches it is seen (G4, G5).

A point that sees some of a base, but not its centre, does so along a ray that grazes a corner. So
the light is what the centre sees, and a fan of such rays beyond each corner that the light reaches.
"""

from cmath import rect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
import shapely

from game.geometry.blockers import Flags, Floats, Indexes, Points, as_points
from game.geometry.board import Sight
from game.geometry.fans import Wedges, all_round, sweep
from game.geometry.plane import Base, Point
from game.geometry.sight import Sightlines
from game.geometry.stances import Stance, blocks
from game.geometry.terrain import WELD, Feature

# A fan starts just outside its corner, and askew, so that it is never on the line of an edge.
_NUDGE = rect(1e-5, 0.05)
_RIM = -1
"""In place of a blocker's index, for the edges round the table."""


class Light:
    def __init__(self, sight: Sightlines) -> None:
        self._sight, blockers = sight, sight.blockers
        width, height = sight.terrain.size
        self._table = shapely.box(0, 0, width, height)
        rim = as_points([(-1, -1), (width + 1, -1), (width + 1, height + 1), (-1, height + 1)])
        start, end = np.append(blockers.start, rim), np.append(blockers.end, np.roll(rim, -1))
        self._start, self._end, whole = _uncrossed(start, end)
        self._blocker = np.where(whole < len(blockers.start), whole, _RIM)
        self._is_solid = np.append(blockers.is_solid, False)[self._blocker]
        self._turn = (self._end - self._start).conj()
        self._corners = _corners(sight)
        self.seen_by = lru_cache(maxsize=256)(self._seen_by)
        self.line = lru_cache(maxsize=64)(self._line)

    def from_point(self, at: Point, blocking: Flags) -> shapely.Polygon:
        """What a point sees past some of the blocking edges."""
        return self._round(complex(*at), np.concatenate([blocking, [True]])[self._blocker])[0]

    def _round(self, eye: complex, chosen: Flags) -> tuple[shapely.Polygon, Indexes]:
        """Also gives the blockers that it reaches."""
        # The rim must enclose the eye, and the probe can be pointed off the table.
        width, height = self._sight.terrain.size
        eye = complex(min(max(eye.real, 0), width), min(max(eye.imag, 0), height))
        is_turned_away = self._is_solid & (((eye - self._start) * self._turn).imag > 0)
        facing = (chosen & ~is_turned_away).nonzero()[0]
        shape, reached = all_round(self._start[facing], self._end[facing], eye)
        return shape, self._blocker[facing[reached]]

    def _line(self, one: Base, other: Base) -> tuple[Point, Point] | None:
        """A clear line from one base to another, as near to their centres as can be."""
        if not self._sight.sees(one, other):
            return None
        if self._sight.centre_lines([one], [other])[0, 0]:
            return one.centre, other.centre
        blocking = self._sight.blockers.between(*map(self._sight.stance, (one, other)))
        end = _nearest(self._cast([one], blocking), other.centre)
        return _nearest(self.from_point(end, blocking), one.centre), end

    def in_the_way(self, one: Base, other: Base) -> list[Feature]:
        """The pieces that hide some of one base from the other."""
        stances, radius = [self._sight.stance(base) for base in (one, other)], one.radius
        between = shapely.LineString([one.centre, other.centre])
        return [
            feature
            for feature in self._sight.terrain.near(one.centre, other.centre, radius)
            if blocks(feature, *stances) and feature.shape.dwithin(between, self._sight.eye(radius))
        ]

    def _seen_by(self, bases: tuple[Base, ...]) -> shapely.Geometry:
        watchers: defaultdict[Stance, list[Base]] = defaultdict(list)
        for base in bases:
            watchers[self._sight.stance(base)].append(base)
        return shapely.union_all([each for pair in watchers.items() for each in self._lit(*pair)])

    def _lit(self, stance: Stance, bases: Sequence[Base]) -> Iterator[shapely.Geometry]:
        """The light on the open table, and on each part where standing changes what blocks it."""
        blockers, features = self._sight.blockers, self._sight.terrain.features
        plain = blockers.between(stance, Stance())
        yield (light := self._table.intersection(self._cast(bases, plain)))
        shapely.prepare(light)
        for theirs, ground in self._grounds:
            blocking = blockers.between(stance, theirs)
            # Light gets further than on the open table only through a piece that it reaches.
            cleared = [features[each].shape for each in blockers.owners(plain & ~blocking)]
            if shapely.dwithin(light, cleared, WELD).any():
                yield ground.intersection(self._cast(bases, blocking, ground))

    @cached_property
    def _grounds(self) -> list[tuple[Stance, shapely.Polygon]]:
        shapes = [
            each.shape & self._table
            for each in self._sight.terrain.features
            if each.traits.is_area and each.traits.sight not in (Sight.FREE, Sight.BLOCKS)
        ]
        outlines = shapely.union_all(shapely.boundary(np.array(shapes, dtype=np.object_)))
        parts = shapely.get_parts(shapely.polygonize(shapely.get_parts(outlines)))
        inside = shapely.get_coordinates(shapely.point_on_surface(parts)).tolist()
        stances = (self._sight.stance(Base((x, y), 0.01)) for x, y in inside)
        return [pair for pair in zip(stances, parts, strict=True) if pair[0] != Stance()]

    def _cast(
        self, bases: Sequence[Base], blocking: Flags, towards: shapely.Geometry | None = None
    ) -> shapely.Geometry:
        """The light of some bases. Given a shape to shine towards, it is right only there."""
        eyes = as_points([base.centre for base in bases])
        radii = np.array([self._sight.eye(base.radius) for base in bases])
        chosen = self._edges(blocking, bases, towards or self._table)
        start, end, corners = self._start[chosen], self._end[chosen], self._blocker[chosen]

        is_done = np.tile(np.isnan(self._corners), (len(eyes), 1, 1))
        is_reached, shapes = np.zeros_like(is_done), []
        for index, centre in enumerate(eyes.tolist()):
            shape, reached = self._round(centre, chosen)
            is_reached[index, reached] = True
            shapes.append(shape)
        while True:
            eye, edge, tip = (is_reached & ~is_done).nonzero()
            is_done |= is_reached
            eye, wedges = _beyond(self._corners[edge, tip], eye, eyes, radii)
            if not len(eye):
                return shapely.union_all(shapely.buffer(shapes, 0))
            fans = sweep(start, end, wedges)
            is_reached[eye[fans.wedge], corners[fans.edge]] = True
            shapes += fans.shapes.tolist()

    def _edges(self, blocking: Flags, bases: Sequence[Base], towards: shapely.Geometry) -> Flags:
        eyes = shapely.MultiPoint([base.centre for base in bases])
        margin = max(base.radius for base in bases)
        left, top, right, bottom = shapely.total_bounds([eyes, towards])
        near = self._sight.blockers.within(
            left - margin, top - margin, right + margin, bottom + margin
        )
        is_chosen = np.zeros(len(blocking) + 1, dtype=np.bool_)
        is_chosen[near], is_chosen[_RIM] = blocking[near], True
        return is_chosen[self._blocker]


def _beyond(corners: Points, eye: Indexes, eyes: Points, radii: Floats) -> tuple[Indexes, Wedges]:
    """The rays that come from a base and graze a corner, for each corner outside its base."""
    _, once = np.unique(corners + 1e4 * eye, return_index=True)
    corners, eye = corners[once], eye[once]
    is_outside = abs(corners - eyes[eye]) > radii[eye]
    corners, eye = corners[is_outside], eye[is_outside]
    run, radius = corners - eyes[eye], radii[eye]
    distance = abs(run)
    tangent = np.sqrt(distance**2 - radius**2)
    return eye, Wedges(corners, run / distance, radius / tangent, tangent**2 / distance)


def _corners(sight: Sightlines) -> Points:
    """For each blocking edge and then the rim, the corners at its two ends that rays can graze."""
    blockers, outside = sight.blockers, {}
    for tips, arms, others in (
        (blockers.start, blockers.end, blockers.before),
        (blockers.end, blockers.start, blockers.after),
    ):
        for at, one, other in zip(tips.tolist(), arms.tolist(), others.tolist(), strict=True):
            way = (at - one) / abs(at - one) + (at - other) / abs(at - other)
            if abs(way) > 1e-9:
                outside[at] = at + way / abs(way) * _NUDGE
    ends = [*zip(blockers.start.tolist(), blockers.end.tolist(), strict=True), (None, None)]
    return np.array([[outside.get(at, np.nan) for at in pair] for pair in ends], np.complex128)


def _uncrossed(start: Points, end: Points) -> tuple[Points, Points, Indexes]:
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


def _nearest(shape: shapely.Geometry, to: Point) -> Point:
    x, y = shapely.shortest_line(shape, shapely.Point(to)).coords[0]
    return x, y
