"""The connected regions of a table: a closed room, a far bank or a roof with no way up is one.

They err on the large side, so "not joined" is certain and spares a search of the whole table.
"""

from threading import Lock
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.arrays import Floats
from game.geometry.board import Kind, Passability
from game.geometry.movement.clearance import UNLIMITED, Barriers
from game.geometry.plane import SLACK, Point, bounds_of, heading, shifted
from game.geometry.shapes import buffered, nearest_point, polygons_in
from game.geometry.terrain import WELD, Feature, Terrain

_INSET = 2 * WELD  # More than a region oversteps the ground that a base can really use.
_NEARBY = 0.2  # How much of a region is looked at to tell which way is inward.


class Regions:
    """Where the centre of a base of one size can be."""

    def __init__(self, terrain: Terrain, radius: float) -> None:
        margin, (width, height) = max(radius - 2 * SLACK, SLACK), terrain.size
        solid = terrain.having(Passability.BLOCKS)
        roofs = [each for each in solid if each.kind is Kind.BUILDING]
        climbed = _reached_by_climbing(roofs)
        unclimbed = _grown([roof for roof in roofs if roof not in climbed], WELD)
        table = shapely.box(margin, margin, width - margin, height - margin)
        ground = ((table - _grown(solid, margin)) | _grown(climbed, radius + WELD)) - unclimbed
        parts = shapely.get_parts([ground & table, unclimbed & table])
        self.parts = parts[shapely.area(parts) > 0]
        climbs = _grown(climbed, radius + 2 * WELD)
        self._roofs = _grown(roofs, WELD)
        edges = (edge for each in solid if each.shape.disjoint(climbs) for edge in each.segments)
        self._barriers = Barriers([(edge.start, edge.end, margin) for edge in edges])
        shapely.prepare([*self.parts, self._roofs])
        self._lock = Lock()

    def clearance(self, start: Point) -> Floats:
        """A bound on a straight walk on each heading. From a roof there is none."""
        return UNLIMITED if self._covers(self._roofs, start) else self._barriers.clearance(start)

    def are_joined(self, one: Point, other: Point) -> bool:
        region = self._region_at(one)
        return region is None or bool(self._covers(region, other))

    def nearest(self, start: Point, goal: Point) -> Point:
        """The point nearest to a goal in the region that a base starts in."""
        region = self._region_at(start)
        if region is None or self._covers(region, goal):
            return goal
        return _just_inside(region, nearest_point(region, goal))

    def ways_into(self, start: Point, area: BaseGeometry, step: float) -> list[Point]:
        """Points a step apart round the part of an area that is in a base's own region."""
        region = self._region_at(start)
        with self._lock:
            shared = area if region is None else region & area
        found = []
        for part in polygons_in(shared):
            rim = shapely.get_coordinates(shapely.segmentize(part.simplify(_INSET / 4), step))
            points = [nearest_point(part, start), *((x, y) for x, y in rim.tolist())]
            found += [_just_inside(part, at) for at in dict.fromkeys(points)]
        return found

    def _region_at(self, point: Point) -> shapely.Polygon | None:
        (found,) = self._covers(self.parts, point).nonzero()
        return self.parts[found[0]] if len(found) else None

    def _covers(self, shapes: Any, point: Point) -> Any:
        # A prepared shape builds its index as it is used: two threads at once corrupt the heap.
        with self._lock:
            return shapely.intersects_xy(shapes, *point)


def _just_inside(region: BaseGeometry, at: Point) -> Point:
    # At the region's own corner, inward is not square to either side.
    close = shapely.clip_by_rect(region, *bounds_of([at], _NEARBY)).centroid
    return shifted(at, heading(at, (close.x, close.y)), _INSET)


def _grown(features: list[Feature], margin: float) -> BaseGeometry:
    return buffered((feature.shape for feature in features), margin)


def _reached_by_climbing(roofs: list[Feature]) -> list[Feature]:
    """Climbable roofs, and those that can be stepped or climbed down onto from them."""
    reached = [roof for roof in roofs if roof.piece.climbable]
    for one in reached:
        lower = (other for other in roofs if other not in reached and other.height <= one.height)
        reached += [other for other in lower if one.shape.dwithin(other.shape, 2 * WELD)]
    return reached
