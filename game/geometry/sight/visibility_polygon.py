"""The area that a base sees, as a shape to draw: a base that touches it is seen (F1, G4, G5).

With `sight = "centres"`, a base is seen if its centre is in the shape. No rule reads these shapes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from math import inf

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Sight
from game.geometry.plane import EPSILON, USUAL_RADIUS, Base, Point
from game.geometry.shapes import nearest_point
from game.geometry.sight.line_of_sight import SMOKE_VIEWS, LineOfSight
from game.geometry.sight.piece_edges import EdgeSet
from game.geometry.sight.shadow_casting import Ranges, ShadowCaster
from game.geometry.sight.viewpoints import EdgeFilter, Viewpoint
from game.geometry.terrain import WELD, Feature

_SEAM = 1e-4  # Hidden areas are grown by this much, so that no hairline is left between them.
_RANGE_SEGMENTS = 48  # To each quarter of the circle at the limit of sight.

_Area = tuple[Viewpoint, BaseGeometry]


class VisibilityPolygons:
    def __init__(self, sight: LineOfSight, caster: ShadowCaster) -> None:
        self._sight, self.caster = sight, caster
        self._table = shapely.box(0, 0, *sight.terrain.size)
        self.seen_by = lru_cache(maxsize=256)(self._seen_by)
        self.clear_line = lru_cache(maxsize=64)(self._clear_line)
        self._open_areas = lru_cache(maxsize=4)(self._find_open_areas)
        self._plain, self._views = self, lru_cache(maxsize=SMOKE_VIEWS)(self._view)

    def with_smoke(self, clouds: tuple[Base, ...]) -> "VisibilityPolygons":
        """The areas seen on this board with just those clouds (A10). No index is built again."""
        return self._views(clouds) if clouds else self._plain

    def _view(self, clouds: tuple[Base, ...]) -> "VisibilityPolygons":
        view = copy(self)
        view._sight = self._sight.with_smoke(clouds)
        view.caster = self.caster.seeing_as(view._sight)
        view.seen_by = lru_cache(maxsize=64)(view._seen_by)
        view.clear_line = lru_cache(maxsize=64)(view._clear_line)
        return view

    def _clear_line(self, one: Base, other: Base) -> tuple[Point, Point] | None:
        """A clear line from one base to another, as near to their centres as can be."""
        if not self._sight.sees(one, other):
            return None
        if self._sight.centre_lines([one], [other])[0, 0]:
            return one.centre, other.centre
        mark = shapely.Point(other.centre)
        polygons = {
            edge_filter: self.caster.cast([one], edge_filter, mark.buffer(other.radius + WELD))
            for edge_filter in self._sight.filters_between(one, other)
        }
        edge_filter = min(polygons, key=lambda each: polygons[each].distance(mark))
        end = nearest_point(polygons[edge_filter], other.centre)
        return nearest_point(self.caster.from_point(end, edge_filter), one.centre), end

    def blocking_pieces(self, one: Base, other: Base) -> list[tuple[Feature, BaseGeometry]]:
        """The pieces, as drawn, that hide some of one base from the other, and where each does."""
        sight, radius = self._sight, self._sight.seeing_radius(max(one.radius, other.radius)) + WELD
        between = shapely.LineString([one.centre, other.centre])
        blocking = np.any(sight.masks_between(one, other), axis=0)
        crossed, owners = defaultdict(list), sight.edges.owners
        for edge in sight.blockers.near(between, radius).tolist():
            if blocking[edge] and edge < len(owners):
                crossed[owners[edge].kind, owners[edge].height].append(edge)
        found = []
        for piece in sight.drawn.near(one.centre, other.centre, radius):
            edges = shapely.union_all(sight.edges.lines(crossed[piece.kind, piece.height]))
            if where := edges & between.buffer(radius) & piece.shape.buffer(WELD):
                found.append((piece, where))
        return found

    def reach(self, base: Base, radius: float = USUAL_RADIUS) -> float:
        """How far from its centre the shape of a base can go. `radius` is the target's (F1)."""
        if not (limit := self._sight.limit):
            return inf
        return max(limit.reach(base.radius, radius) - (0 if self._sight.centres else radius), 0)

    def in_range(self, bases: Sequence[Base], radius: float = USUAL_RADIUS) -> BaseGeometry:
        """What some bases would see of a bare table."""
        if not self._sight.limit:
            return self._table
        return self._table & shapely.union_all([*self._ranges(bases, radius).values()])

    def _ranges(self, bases: Sequence[Base], radius: float) -> Ranges:
        if not self._sight.limit:
            return {}
        return {
            base.centre: shapely.Point(base.centre).buffer(
                self.reach(base, radius), _RANGE_SEGMENTS
            )
            for base in bases
        }

    def extended(self, seen: BaseGeometry, bases: Sequence[Base], radius: float) -> BaseGeometry:
        """An area, with what some bases see added. It is quicker, the more is in it already."""
        return shapely.union_all([seen, *self._parts_seen(bases, radius, seen.buffer(WELD, 1))])

    def _seen_by(self, bases: tuple[Base, ...], radius: float = USUAL_RADIUS) -> BaseGeometry:
        """What any of some bases see. `radius` is the target's, for dead ground and the limit."""
        return shapely.union_all(self._parts_seen(bases, radius, shapely.Polygon()))

    def _parts_seen(
        self, bases: Sequence[Base], radius: float, known: BaseGeometry
    ) -> list[BaseGeometry]:
        """Any part that lies within the `known` area may be left out."""
        watchers: defaultdict[Viewpoint, list[Base]] = defaultdict(list)
        for base in bases:
            watchers[self._sight.viewpoint(base)].append(base)
        pairs = watchers.items()
        return [each for pair in pairs for each in self._visible_areas(*pair, radius, known)]

    def _visible_areas(
        self, viewpoint: Viewpoint, bases: Sequence[Base], radius: float, known: BaseGeometry
    ) -> Iterator[BaseGeometry]:
        """What is seen of open ground, and then of each area that a base can see out of."""
        blockers, plain = self._sight.blockers, self._sight.filters.between(viewpoint, Viewpoint())
        ranges, near = self._ranges(bases, radius), self.in_range(bases, radius)
        visible = self.caster.part_seen(near, bases, plain, ranges)
        dead = self._dead_ground(visible, bases, plain, 0, radius)
        yield visible - dead
        reached = blockers.near(visible, WELD)
        reached = reached[blockers.blocking(plain)[reached]]
        alike = defaultdict(list)
        for theirs, area in self._open_areas(radius):
            if (ranges and not near.intersects(area)) or known.covers(area):
                continue
            for edge_filter, some in self._filters(bases, theirs, area).items():
                # Sight goes further than on open ground only through an edge that it reaches.
                if not blockers.blocking(edge_filter)[reached].all() or dead.intersects(area):
                    alike[edge_filter, tuple(some), theirs.level].append(area)
        for (edge_filter, watchers, level), parts in alike.items():
            area = shapely.union_all(parts)
            seen = self.caster.part_seen(area, watchers, edge_filter, ranges)
            yield seen - self._dead_ground(seen, watchers, edge_filter, level, radius)

    def _filters(
        self, bases: Sequence[Base], theirs: Viewpoint, area: BaseGeometry
    ) -> dict[EdgeFilter, list[Base]]:
        """The bases that look at an area, grouped by edge filter."""
        sight, segments, found = self._sight, self._sight.edges.segments, defaultdict(list)
        corners = shapely.get_coordinates(area.convex_hull).tolist() if theirs.reentry else []
        reentry = theirs.reentry and theirs.reentry & self._edges_between(bases, area)
        for base in bases:
            exits = frozenset(edge for edge in reentry if segments[edge].inset(base.centre) > 0)
            viewpoints = sight.viewpoint_towards(base, theirs.level), theirs._replace(reentry=exits)
            hull = [base.centre, *corners]
            for each in sight.filters.alternatives(*viewpoints, hull, base.radius):
                found[each].append(base)
        return found

    def _dead_ground(
        self,
        visible: BaseGeometry,
        bases: Sequence[Base],
        edge_filter: EdgeFilter,
        level: float,
        radius: float,
    ) -> BaseGeometry:
        """The parts of a visible area in which low pieces hide a base on that level."""
        if not (zones := self._dead_ground_zones(visible, level, edge_filter.high, radius)):
            return shapely.Polygon()
        sides, shapes = list(zones), list(zones.values())
        tree, hidden = shapely.STRtree(shapes), defaultdict(list)
        for inside, part in _overlay(shapes):
            if part.intersects(visible):
                over = (sides[i] for i in tree.query(shapely.Point(inside), "within"))
                hidden[EdgeSet().union(*over) & self._edges_between(bases, part)].append(part)
        ranges = self._ranges(bases, radius)
        shadows = [
            (area := shapely.union_all(parts))
            - self.caster.part_seen(area, bases, edge_filter._replace(dead_ground=edges), ranges)
            for edges, parts in hidden.items()
            if edges
        ]
        return shapely.union_all(shapely.buffer(np.array(shadows, np.object_), _SEAM, quad_segs=1))

    def _edges_between(self, bases: Sequence[Base], area: BaseGeometry) -> set[int]:
        return set(self.caster.between(bases, area).tolist())

    def _dead_ground_zones(
        self, visible: BaseGeometry, level: float, above: float, radius: float
    ) -> dict[EdgeSet, BaseGeometry]:
        """For each side near a visible area, what the bases in its dead ground can cover."""
        sight, found = self._sight, dict[EdgeSet, BaseGeometry]()
        margin = radius if sight.centres else 2 * radius
        for feature, edges in sight.edges.edges_of.items():
            if depth := sight.viewpoints.dead_ground_depth(feature, level, above):
                for side in {sight.edges.side_with[edge] for edge in edges}.difference(found):
                    lines = shapely.MultiLineString([*sight.edges.lines(side)])
                    outline = shapely.line_merge(lines)
                    if outline.dwithin(visible, depth + margin):
                        found[side] = outline.buffer(depth + margin)
        return found

    def _find_open_areas(self, radius: float) -> list[_Area]:
        """The table, cut into areas by the pieces that a base there sees out of, if any."""
        sight, shapes = self._sight, []
        radius = radius if sight.centres else EPSILON
        for feature in sight.edges.edges_of:
            if feature.traits.is_area and feature.traits.sight is not Sight.BLOCKS:
                shapes.append(feature.shape)
            if sight.centres and feature.traits.sight is Sight.UNLESS_TOUCHED:
                concave = shapely.buffer(sight.edges.lines(sight.edges.concave(feature)), radius)
                shapes += [feature.shape.buffer(radius), *(concave - feature.shape)]
        areas = [(self._viewpoint_at(at, radius), a & self._table) for at, a in _overlay(shapes)]
        return [(viewpoint, area) for viewpoint, area in areas if viewpoint.opened and area.area]

    def _viewpoint_at(self, at: Point, radius: float) -> Viewpoint:
        """The viewpoint for a whole area: any concave edge may be one of re-entry."""
        sight, viewpoint = self._sight, self._sight.viewpoint(Base(at, radius))
        reentry, segments = [], sight.edges.segments
        for feature in (sight.terrain.features[index] for index in viewpoint.opened):
            concave = sight.edges.concave(feature)
            if sight.centres and not feature.inside(at, at):
                concave = [edge for edge in concave if not segments[edge].touched(at, at, radius)]
            reentry += concave
        return viewpoint._replace(reentry=frozenset(reentry))


def _overlay(areas: Sequence[BaseGeometry]) -> Iterator[tuple[Point, BaseGeometry]]:
    """The parts into which some areas cut one another, each with a point inside it."""
    outlines = shapely.union_all(shapely.boundary(np.array(areas, dtype=np.object_)))
    parts = shapely.get_parts(shapely.polygonize(shapely.get_parts(outlines)))
    inside = shapely.get_coordinates(shapely.point_on_surface(parts)).tolist()
    return (((x, y), part) for (x, y), part in zip(inside, parts, strict=True))
