"""Wrecks, laid over a board's terrain as rough ground without indexing it again (A5)."""

import shapely
from propcache.api import cached_property

from game.geometry.board import Kind, Piece
from game.geometry.footprints import Outline, spine
from game.geometry.movement.ground import Ground, Leg
from game.geometry.plane import Point, bounds_of
from game.geometry.terrain import SOLID, WELD, Feature, Terrain

Wreckage = tuple[tuple[str, Outline], ...]
"""For each wreck, what it is called and the base that it had."""


class WreckedTerrain(Terrain):
    """It asks the terrain below for all but the wrecks, which are few enough to list."""

    def __init__(self, below: Terrain, wreckage: Wreckage) -> None:
        self.size, self._below, self._wreckage = below.size, below, wreckage
        numbered = enumerate(wreckage, len(below.features))
        self.wrecks = [_rough_ground(below, index, *wreck) for index, wreck in numbered]
        self.features = below.features + self.wrecks

    @cached_property
    def joined(self) -> Terrain:
        return WreckedTerrain(self._below.joined, self._wreckage)

    def near(self, a: Point, b: Point, margin: float) -> list[Feature]:
        return self._below.near(a, b, margin) + self.wrecks_near(a, b, margin)

    def wrecks_near(self, a: Point, b: Point, margin: float) -> list[Feature]:
        left, top, right, bottom = bounds_of((a, b), margin)
        boxes = ((each, *each.bounds) for each in self.wrecks)
        return [
            wreck
            for wreck, x0, y0, x1, y1 in boxes
            if x0 <= right and left <= x1 and y0 <= bottom and top <= y1
        ]


class WreckedGround(Ground):
    """It prices again only the legs that pass a wreck. A wreck keeps no base from standing."""

    terrain: WreckedTerrain

    def __init__(self, clear: Ground, terrain: WreckedTerrain) -> None:
        super().__init__(terrain, clear.costs, clear.mobility, clear.roads)
        self._clear, self.obstacle_at = clear, clear.obstacle_at

    def roof_level(self, point: Point) -> float:
        return self._clear.roof_level(point)

    def _walk(self, a: Point, b: Point, radius: float) -> Leg:
        if any(each.touched(a, b, radius) for each in self.terrain.wrecks_near(a, b, radius)):
            return super()._walk(a, b, radius)
        return self._clear.leg(a, b, radius)


def _rough_ground(terrain: Terrain, index: int, name: str, outline: Outline) -> Feature:
    shape = shapely.LineString(spine(outline)).buffer(outline[0].radius, quad_segs=4)
    points = tuple((x, y) for x, y in shape.exterior.coords[:-1])
    wreck = Feature(index, Piece(Kind.ROUGH, points, name=name))
    near = terrain.near(wreck.bounds[:2], wreck.bounds[2:], WELD)
    solids = (each.shape for each in near if each.kind in SOLID)
    wreck.walls = [each for each in solids if each.dwithin(shape, WELD)]
    return wreck
