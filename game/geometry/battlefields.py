"""The stretches of a map on which a battle could be fought, and which of them is meant."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Kind
from game.geometry.geodesic import WALLS
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import USUAL_RADIUS
from game.geometry.table import Table

_ENTRANCE = 6.0  # Inches. A wider gap in a building's outer wall leaves it open ground.
_WALLED = 0.9  # The share of its outline that is wall, round ground that is indoors.
_ROOMY = 120.0  # Square inches that two small forces need.
_NEARLY_ALL = 0.97
_PREVAILS = 2.0  # An indoor map has this many times as much terrain indoors as out.


class Battlefield(NamedTuple):
    floor: shapely.Polygon
    """Where the centre of a base can be. Any part can be walked to from any other."""
    is_indoors: bool

    @property
    def ground(self) -> BaseGeometry:
        """All that those bases cover."""
        return self.floor.buffer(USUAL_RADIUS, join_style="mitre")

    def admits(self, radius: float) -> bool:
        """Whether a base of this size passes the doors too, and so can go nearly everywhere."""
        areas = [part.area for part in _parts(self.floor.buffer(USUAL_RADIUS - radius))]
        return bool(areas) and max(areas) >= _NEARLY_ALL * sum(areas)


def battlefields(table: Table) -> list[Battlefield]:
    """The rooms of an indoor map first, and then the largest.

    A dungeon is often drawn in the middle of a blank canvas, which is larger than its rooms and
    may be joined to them by a door. Its rooms are then offered both alone and with the outside.
    """
    features, floor, near = (
        table.terrain.joined.features,
        walking_distances(table).floor,
        USUAL_RADIUS + 0.1,
    )
    walls = [each.shape for each in features if each.kind in WALLS or each.kind is Kind.DOOR]
    shell = _shell(walls)
    beside_walls = shapely.union_all([each.buffer(near, quad_segs=2) for each in walls])
    doors = shapely.union_all([each.shape for each in features if each.kind is Kind.DOOR])
    # Points along every edge that a model could stand by, to weigh how much terrain is where.
    edges = shapely.union_all([shapely.MultiLineString(each.outlines) for each in features])
    marks = _by(floor, _points_along(edges), near)

    def is_walled(part: shapely.Polygon) -> bool:
        rim = _points_along(part.exterior)
        return len(_by(beside_walls, rim, 0)) >= _WALLED * len(rim)

    wholes = _parts(floor)
    rooms = {whole: [*filter(is_walled, _parts(whole & shell))] for whole in wholes}

    def is_meant(part: shapely.Polygon, whole: shapely.Polygon) -> bool:
        """Whether most of the terrain is here, not counting rooms that cannot be walked to."""
        apart = shapely.union_all([r for other in wholes if other != whole for r in rooms[other]])
        here, indoors = (len(_by(area, marks, near)) for area in (part, part | apart))
        return part.area >= _ROOMY and here >= _PREVAILS * (len(marks) - indoors)

    ranked = []
    for whole in wholes:
        inner = [part for part in rooms[whole] if part.area >= _ROOMY]
        if any(part.area > _WALLED * whole.area for part in inner):
            ranked.append((is_meant(whole, whole), Battlefield(whole, True)))
            continue
        meant = [is_meant(part, whole) for part in inner]
        ranked += [(m, Battlefield(part, True)) for m, part in zip(meant, inner, strict=True)]
        # Rooms that run off the table have no outer wall, but their doors tell them from a canvas.
        has_rooms = not any(meant) and whole.intersects(doors) and is_meant(whole, whole)
        ranked.append((has_rooms, Battlefield(whole, False)))
    ranked.sort(key=lambda pair: (pair[0], round(pair[1].floor.area)), reverse=True)
    found = [field for _, field in ranked]
    return [field for field in found if field.floor.area >= _ROOMY] or found[:1]


def _shell(walls: list[BaseGeometry]) -> BaseGeometry:
    """All that some walls enclose, with their entrances shut."""
    grown = shapely.union_all([wall.buffer(_ENTRANCE / 2, quad_segs=4) for wall in walls])
    filled = shapely.union_all([shapely.Polygon(part.exterior) for part in _parts(grown)])
    return filled.buffer(-_ENTRANCE / 2, quad_segs=4)


def _parts(area: BaseGeometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(area) if part.area]


def _points_along(lines: BaseGeometry) -> list[shapely.Point]:
    """One to the inch."""
    return [
        point
        for line in shapely.get_parts(shapely.line_merge(lines))
        for point in shapely.line_interpolate_point(line, np.arange(0, line.length))
    ]


def _by(area: BaseGeometry, points: list[shapely.Point], within: float) -> list[shapely.Point]:
    return [points[i] for i in shapely.STRtree(points).query(area, "dwithin", within)]
