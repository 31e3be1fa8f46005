"""The ground that a base sees, as a shape: a base that touches it is seen (G4, G5).

Where only centres see, a base is seen if its centre is in the shape.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Sight
from game.geometry.plane import EPSILON, USUAL_RADIUS, Base, Point
from game.geometry.sight.line_of_sight import LineOfSight
from game.geometry.sight.occluders import OccluderFilter
from game.geometry.sight.piece_edges import EdgeSet
from game.geometry.sight.shadow_casting import ShadowCaster
from game.geometry.sight.viewpoints import Viewpoint
from game.geometry.terrain import WELD, Feature

_SEAM = 1e-4  # Shadows are grown by this much, so that no hairline of light is left between them.

_Ground = tuple[Viewpoint, BaseGeometry]


class VisibilityPolygons:
    def __init__(self, sight: LineOfSight) -> None:
        self._sight, self.caster = sight, ShadowCaster(sight)
        self._table = shapely.box(0, 0, *sight.terrain.size)
        self.seen_by = lru_cache(maxsize=256)(self._seen_by)
        self.clear_line = lru_cache(maxsize=64)(self._clear_line)
        self._grounds = lru_cache(maxsize=4)(self._grounds_for)

    def _clear_line(self, one: Base, other: Base) -> tuple[Point, Point] | None:
        """A clear line from one base to another, as near to their centres as can be."""
        if not self._sight.sees(one, other):
            return None
        if self._sight.centre_lines([one], [other])[0, 0]:
            return one.centre, other.centre
        mark = shapely.Point(other.centre)
        lights = {
            occluders: self.caster.cast([one], occluders, mark.buffer(other.radius + WELD))
            for occluders in self._sight.ways(one, other)
        }
        occluders = min(lights, key=lambda each: lights[each].distance(mark))
        end = _nearest(lights[occluders], other.centre)
        return _nearest(self.caster.from_point(end, occluders), one.centre), end

    def blocking_pieces(self, one: Base, other: Base) -> list[tuple[Feature, BaseGeometry]]:
        """The pieces, as drawn, that hide some of one base from the other, and where each does."""
        sight, radius = self._sight, self._sight.eye(max(one.radius, other.radius)) + WELD
        between = shapely.LineString([one.centre, other.centre])
        blocking = np.any([sight.blockers.blocking(way) for way in sight.ways(one, other)], axis=0)
        crossed = defaultdict(list)
        for edge in sight.blockers.near(between, radius).tolist():
            if blocking[edge] and edge < len(sight.sides.owners):
                crossed[sight.sides.owners[edge].kind, sight.sides.owners[edge].height].append(edge)
        found = []
        for piece in sight.drawn.near(one.centre, other.centre, radius):
            edges = shapely.union_all(sight.sides.lines(crossed[piece.kind, piece.height]))
            if where := edges & between.buffer(radius) & piece.shape.buffer(WELD):
                found.append((piece, where))
        return found

    def _seen_by(self, bases: tuple[Base, ...], radius: float = USUAL_RADIUS) -> BaseGeometry:
        """How far dead ground hides a base depends on its `radius`."""
        watchers: defaultdict[Viewpoint, list[Base]] = defaultdict(list)
        for base in bases:
            watchers[self._sight.viewpoint(base)].append(base)
        lights = [each for pair in watchers.items() for each in self._lit(*pair, radius)]
        return shapely.union_all(lights)

    def _lit(
        self, viewpoint: Viewpoint, bases: Sequence[Base], radius: float
    ) -> Iterator[BaseGeometry]:
        """The light on the open table, and on each part where standing changes what blocks it."""
        blockers, plain = self._sight.blockers, self._sight.screens.between(viewpoint, Viewpoint())
        light = self._table & self.caster.cast(bases, plain, self._table)
        dead = self._dead_ground(light, bases, plain, 0, radius)
        yield light - dead
        reached = blockers.near(light, WELD)
        reached = reached[blockers.blocking(plain)[reached]]
        alike = defaultdict(list)
        for theirs, ground in self._grounds(radius):
            for occluders, some in self._screens(bases, theirs, ground).items():
                # Light gets further than on the open table only through an edge that it reaches.
                if not blockers.blocking(occluders)[reached].all() or dead.intersects(ground):
                    alike[occluders, tuple(some), theirs.level].append(ground)
        for (occluders, lighters, level), parts in alike.items():
            ground = shapely.union_all(parts)
            lit = ground & self.caster.cast(lighters, occluders, ground)
            yield lit - self._dead_ground(lit, lighters, occluders, level, radius)

    def _screens(
        self, bases: Sequence[Base], theirs: Viewpoint, ground: BaseGeometry
    ) -> dict[OccluderFilter, list[Base]]:
        """Which of the bases look at some ground past which screen."""
        sight, segments, found = self._sight, self._sight.sides.segments, defaultdict(list)
        corners = shapely.get_coordinates(ground.convex_hull).tolist() if theirs.shut else []
        shut = theirs.shut and theirs.shut.intersection(self.caster.between(bases, ground).tolist())
        for base in bases:
            exits = frozenset(edge for edge in shut if segments[edge].inset(base.centre) > 0)
            viewpoints = sight.facing(base, theirs.level), theirs._replace(shut=exits)
            for occluders in sight.screens.ways(*viewpoints, [base.centre, *corners], base.radius):
                found[occluders].append(base)
        return found

    def _dead_ground(
        self,
        light: BaseGeometry,
        bases: Sequence[Base],
        occluders: OccluderFilter,
        level: float,
        radius: float,
    ) -> BaseGeometry:
        """Where low pieces hide a base that stands in some light, on that level."""
        if not (zones := self._zones(light, level, occluders.high, radius)):
            return shapely.Polygon()
        sides, shapes = list(zones), list(zones.values())
        tree, hidden = shapely.STRtree(shapes), defaultdict(list)
        for inside, part in _parts(shapes):
            if part.intersects(light):
                over = EdgeSet().union(
                    *(sides[i] for i in tree.query(shapely.Point(inside), "within"))
                )
                hidden[over.intersection(self.caster.between(bases, part).tolist())].append(part)
        shadows = [
            (ground := shapely.union_all(parts))
            - self.caster.cast(bases, occluders._replace(sheltering=edges), ground)
            for edges, parts in hidden.items()
            if edges
        ]
        return shapely.union_all(shapely.buffer(np.array(shadows, np.object_), _SEAM, quad_segs=1))

    def _zones(
        self, light: BaseGeometry, level: float, above: float, radius: float
    ) -> dict[EdgeSet, BaseGeometry]:
        """For each side in the light, the ground that the bases in its dead ground can cover."""
        sight, found = self._sight, dict[EdgeSet, BaseGeometry]()
        margin = radius if sight.centres else 2 * radius
        for feature, edges in sight.sides.edges_of.items():
            if depth := sight.viewpoints.dead_ground_depth(feature, level, above):
                for side in {sight.sides.side_of[edge] for edge in edges}.difference(found):
                    outline = shapely.line_merge(
                        shapely.MultiLineString([*sight.sides.lines(side)])
                    )
                    if outline.dwithin(light, depth + margin):
                        found[side] = outline.buffer(depth + margin)
        return found

    def _grounds_for(self, radius: float) -> list[_Ground]:
        """The parts of the table on which a base stands in the same pieces, other than none."""
        sight, shapes = self._sight, []
        radius = radius if sight.centres else EPSILON
        for feature in sight.sides.edges_of:
            if feature.traits.is_area and feature.traits.sight is not Sight.BLOCKS:
                shapes.append(feature.shape)
            if sight.centres and feature.traits.sight is Sight.UNLESS_TOUCHED:
                hollows = shapely.buffer(sight.sides.lines(sight.sides.hollows(feature)), radius)
                shapes += [feature.shape.buffer(radius), *(hollows - feature.shape)]
        grounds = [
            (self._viewpoint_at(at, radius), part & self._table) for at, part in _parts(shapes)
        ]
        return [(viewpoint, part) for viewpoint, part in grounds if viewpoint.opened and part.area]

    def _viewpoint_at(self, at: Point, radius: float) -> Viewpoint:
        """With every edge shut that may be shut nearby, for light stops where it leaves a piece."""
        sight, viewpoint = self._sight, self._sight.viewpoint(Base(at, radius))
        shut = []
        for feature in (sight.terrain.features[index] for index in viewpoint.opened):
            hollows = sight.sides.hollows(feature)
            if sight.centres and not feature.inside(at, at):
                hollows = [
                    e for e in hollows if not sight.sides.segments[e].touched(at, at, radius)
                ]
            shut += hollows
        return viewpoint._replace(shut=frozenset(shut))


def _parts(areas: Sequence[BaseGeometry]) -> Iterator[tuple[Point, BaseGeometry]]:
    """The parts into which some areas cut one another, each with a point inside it."""
    outlines = shapely.union_all(shapely.boundary(np.array(areas, dtype=np.object_)))
    parts = shapely.get_parts(shapely.polygonize(shapely.get_parts(outlines)))
    inside = shapely.get_coordinates(shapely.point_on_surface(parts)).tolist()
    return (((x, y), part) for (x, y), part in zip(inside, parts, strict=True))


def _nearest(shape: BaseGeometry, to: Point) -> Point:
    x, y = shapely.shortest_line(shape, shapely.Point(to)).coords[0]
    return x, y
