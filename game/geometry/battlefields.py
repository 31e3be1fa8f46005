"""The connected areas of a map on which a quick battle could be fought, the likeliest first."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Kind
from game.geometry.geodesic import WALLS
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import USUAL_RADIUS
from game.geometry.shapes import buffered, made_valid, polygons_in
from game.geometry.table import Table

_WIDEST_ENTRANCE = 6.0  # Inches. A wider gap in a building's outer wall leaves it open ground.
_WALLED = 0.9  # Ground is indoors if this share of its outline is wall.
_MIN_AREA = 120.0  # Square inches that two small forces need.
_NEARLY_ALL = 0.97  # The share of the floor that a large base must be able to reach.
_INDOOR_RATIO = 2.0  # An indoor map has this many times as much terrain indoors as out.


class Battlefield(NamedTuple):
    floor: shapely.Polygon
    """Where the centre of a base can be. Any part can be walked to from any other."""
    is_indoors: bool

    @property
    def ground(self) -> BaseGeometry:
        """The floor, widened to the edges of the bases that stand on it."""
        return self.floor.buffer(USUAL_RADIUS, join_style="mitre")

    def admits(self, radius: float) -> bool:
        """Whether a base of this size passes the doors too, and so can go nearly everywhere."""
        areas = [part.area for part in polygons_in(self.floor.buffer(USUAL_RADIUS - radius))]
        return bool(areas) and max(areas) >= _NEARLY_ALL * sum(areas)


def battlefields(table: Table) -> list[Battlefield]:
    """The rooms of an indoor map first, and then the largest.

    A dungeon is often drawn in the middle of a blank canvas, which is larger than its rooms and
    may be joined to them by a door. Its rooms are then offered both alone and with the outside.
    """
    features, floor = table.terrain.joined.features, walking_distances(table).floor
    near = USUAL_RADIUS + 0.1
    walls = [each.shape for each in features if each.kind in WALLS or each.kind is Kind.DOOR]
    enclosed = _enclosed(walls)
    beside_walls = buffered(walls, near, quad_segs=2)
    doors = shapely.union_all([each.shape for each in features if each.kind is Kind.DOOR])
    # Points along every edge that a model could stand by, to weigh how much terrain is where.
    edges = shapely.union_all([shapely.MultiLineString(each.outlines) for each in features])
    samples = _near(floor, _points_along(edges), near)

    def is_walled(part: shapely.Polygon) -> bool:
        rim = _points_along(part.exterior)
        return len(_near(beside_walls, rim, 0)) >= _WALLED * len(rim)

    regions = polygons_in(floor)
    rooms = {region: [*filter(is_walled, polygons_in(region & enclosed))] for region in regions}

    def is_preferred(part: shapely.Polygon, region: shapely.Polygon) -> bool:
        """Whether most of the terrain is here, not counting rooms that cannot be walked to."""
        apart = shapely.union_all([r for other in regions if other != region for r in rooms[other]])
        here, indoors = (len(_near(area, samples, near)) for area in (part, part | apart))
        return part.area >= _MIN_AREA and here >= _INDOOR_RATIO * (len(samples) - indoors)

    ranked = []
    for region in regions:
        inner = [part for part in rooms[region] if part.area >= _MIN_AREA]
        if any(part.area > _WALLED * region.area for part in inner):
            ranked.append((is_preferred(region, region), Battlefield(region, True)))
            continue
        preferred = [is_preferred(part, region) for part in inner]
        ranked += [(m, Battlefield(part, True)) for m, part in zip(preferred, inner, strict=True)]
        # Rooms that run off the table have no outer wall, but their doors tell them from a canvas.
        has_rooms = not any(preferred) and region.intersects(doors) and is_preferred(region, region)
        ranked.append((has_rooms, Battlefield(region, False)))
    ranked.sort(key=lambda pair: (pair[0], round(pair[1].floor.area)), reverse=True)
    found = [field for _, field in ranked]
    return [field for field in found if field.floor.area >= _MIN_AREA] or found[:1]


def _enclosed(walls: list[BaseGeometry]) -> BaseGeometry:
    """The area inside some walls, with their entrances closed."""
    grown = buffered(walls, _WIDEST_ENTRANCE / 2, quad_segs=4)
    filled = shapely.union_all([shapely.Polygon(part.exterior) for part in polygons_in(grown)])
    return made_valid(filled.buffer(-_WIDEST_ENTRANCE / 2, quad_segs=4))


def _points_along(lines: BaseGeometry) -> list[shapely.Point]:
    """A point for each inch."""
    return [
        point
        for line in shapely.get_parts(shapely.line_merge(lines))
        for point in shapely.line_interpolate_point(line, np.arange(0, line.length))
    ]


def _near(area: BaseGeometry, points: list[shapely.Point], within: float) -> list[shapely.Point]:
    return [points[i] for i in shapely.STRtree(points).query(area, "dwithin", within)]
