"""The ground after some pieces have changed, which keeps what is known of the rest (M3)."""

from game.geometry.board import Passability
from game.geometry.movement.ground import Ground, Leg
from game.geometry.plane import Bounds, Point, bounds_of
from game.geometry.terrain import WELD, Feature, Terrain

_WELDS = 4 * WELD  # How far a piece bears on its neighbours, through welds and shared faces.


class ChangedGround(Ground):
    """It prices again only the legs that pass near a change."""

    def __init__(self, before: Ground, terrain: Terrain) -> None:
        super().__init__(terrain, before.costs, before.mobility, before.roads)
        self._before = before
        old, new = _hindrances(before.terrain), _hindrances(terrain)
        self.changes = [each for key, each in (old | new).items() if (key in old) != (key in new)]
        """The pieces that hinder a move in only one of the two. One that was cut is in it twice."""

    def is_near_change(self, box: Bounds, margin: float) -> bool:
        left, top, right, bottom = bounds_of((box[:2], box[2:]), margin + _WELDS)
        boxes = (each.bounds for each in self.changes)
        return any(
            x0 <= right and left <= x1 and y0 <= bottom and top <= y1 for x0, y0, x1, y1 in boxes
        )

    def _walk(self, a: Point, b: Point, radius: float) -> Leg:
        if self.is_near_change((*a, *b), radius):
            return super()._walk(a, b, radius)
        return self._before.leg(a, b, radius)


def _hindrances(terrain: Terrain) -> dict[object, Feature]:
    hindering = (each for each in terrain.features if each.traits.movement is not Passability.FREE)
    return {each.key: each for each in hindering}
