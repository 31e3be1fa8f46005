"""A board's pieces as they are to be painted, in layers from the ground up."""

from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import TRAITS, Board, DoorState, Kind, Piece
from game.geometry.layout import in_play
from game.geometry.plane import EPSILON
from game.geometry.terrain import WELD, Feature

_GROUND = (Kind.NEBULA, Kind.HILL, Kind.WATER, Kind.ROUGH)
_ORDER = (
    *_GROUND,
    Kind.BRIDGE,
    Kind.BARRICADE,
    Kind.WOODS,
    Kind.WALL,
    Kind.WINDOW,
    Kind.DOOR,
    Kind.BUILDING,
    Kind.ASTEROID,
)


class Scenery(NamedTuple):
    """Each feature's index is its piece's on the board, so that a change redraws no other."""

    ground: list[Feature]
    removed: list[Feature]
    bridged: list[Feature]
    """Woods and buildings with a bridge over them."""
    bridges: list[Feature]
    standing: list[Feature]

    def within(self, view: BaseGeometry) -> "Scenery":
        return Scenery._make([f for f in layer if f.shape.intersects(view)] for layer in self)

    @property
    def water(self) -> BaseGeometry:
        return shapely.union_all([each.shape for each in self.ground if each.kind is Kind.WATER])


def painting_order(piece: Piece | Feature) -> tuple[bool, float, int]:
    """The ground, and then the rest by height."""
    return piece.kind not in _GROUND, piece.height, _ORDER.index(piece.kind)


@lru_cache(maxsize=4)
def scenery_of(board: Board) -> Scenery:
    cuts = {each.number: each.cut for each in in_play(board.terrain, WELD + EPSILON)}
    scenery = Scenery([], [], [], [], [])
    for index, piece in sorted(enumerate(board.terrain), key=lambda each: painting_order(each[1])):
        cut, is_area = cuts.get(index), TRAITS[piece.kind].is_area
        if piece.was_removed:
            layer = scenery.removed
        elif piece.absent or not (index in cuts or is_area or piece.state is DoorState.OPEN):
            continue
        elif piece.kind in _GROUND:
            layer = scenery.ground
        elif piece.kind is Kind.BRIDGE:
            layer = scenery.bridges
        else:
            is_bridged = is_area and (cut is not None or index not in cuts)
            layer = scenery.bridged if is_bridged else scenery.standing
        # An area is painted whole, and the bridge over it. A line stops at the gap.
        layer.append(Feature(index, piece, None if is_area else cut))
    return scenery
