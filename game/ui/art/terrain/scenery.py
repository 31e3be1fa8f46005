"""A board's pieces as they are to be painted, in layers from the ground up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import TRAITS, Board, DoorState, Kind, Piece
from game.geometry.joining import shape_of, touching_groups
from game.geometry.layout import in_play
from game.geometry.looks import PieceLook
from game.geometry.plane import EPSILON, Bounds
from game.geometry.shapes import made_valid
from game.geometry.terrain import WELD, Feature
from game.ui.art.terrain.sets import style_of

_GROUND = (Kind.NEBULA, Kind.HILL, Kind.WATER, Kind.ROUGH)
_ORDER = (
    *_GROUND,
    Kind.BRIDGE,
    Kind.WOODS,
    Kind.BARRICADE,
    Kind.WINDOW,
    Kind.DOOR,
    Kind.WALL,
    Kind.BUILDING,
    Kind.ASTEROID,
)
_MERGED = (Kind.HILL, Kind.WATER, Kind.WOODS, Kind.NEBULA)
_OVERHANG = 3  # Inches by which a river or a wood that meets the table's edge goes on beyond it.


class Prop(NamedTuple):
    """A piece, with all that its painter needs."""

    number: int
    """Its piece's place on the board, so that a change to one piece redraws no other."""
    piece: Piece
    shape: BaseGeometry
    look: PieceLook | None
    floor: float = 0
    """The level of the hill or roof that it stands on."""

    @property
    def kind(self) -> Kind:
        return self.piece.kind

    @property
    def top(self) -> float:
        """Heights are from the table (G5), but what a hill overtops is still drawn on it."""
        return max(self.piece.height, self.floor + 0.2)

    def random(self) -> Random:
        return Random(self.number)


class Scenery(NamedTuple):
    ground: list[Prop]
    removed: list[Prop]
    bridged: list[Prop]
    """Woods and buildings with a bridge over them."""
    bridges: list[Prop]
    standing: list[Prop]

    def within(self, bounds: Bounds) -> "Scenery":
        view = shapely.box(*bounds)
        return Scenery._make(_touching(layer, view) for layer in self)

    @property
    def water(self) -> BaseGeometry:
        return shapely.union_all([each.shape for each in self.ground if each.kind is Kind.WATER])


def _touching(props: list[Prop], view: BaseGeometry) -> list[Prop]:
    hits = shapely.intersects(view, [each.shape for each in props]) if props else ()
    return [each for each, is_hit in zip(props, hits, strict=True) if is_hit]


def painting_order(piece: Piece | Feature, floor: float = 0) -> tuple[int, float, int]:
    """The ground, and then the rest by height. A line that is drawn on a roof lies on top of it."""
    rank, is_line = _ORDER.index(piece.kind), not TRAITS[piece.kind].is_area
    return min(rank, len(_GROUND)), max(piece.height, (floor + EPSILON) * is_line), rank


@lru_cache(maxsize=4)
def scenery_of(board: Board) -> Scenery:
    cuts = {each.number: each.cut for each in in_play(board.terrain, WELD + EPSILON)}
    scenery, style = Scenery([], [], [], [], []), style_of(board)
    for index, piece in enumerate(board.terrain):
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
        shape = shape_of(piece) if is_area or cut is None else cut
        layer.append(Prop(index, piece, shape, style.look_of(piece)))
    scenery.ground.extend([*_water_under_fords(scenery.ground)])
    floors = [
        e for e in (*scenery.ground, *scenery.standing) if e.kind in (Kind.HILL, Kind.BUILDING)
    ]
    table = shapely.box(0, 0, *board.size)
    for layer in (scenery.ground, scenery.standing):
        layer[:] = _on_floors([*_merged(layer, table)], floors)
    for layer in scenery:
        layer.sort(key=lambda each: painting_order(each.piece, each.floor))
    return scenery


def _water_under_fords(ground: list[Prop]) -> Iterator[Prop]:
    """So that a river has no bank where it meets one."""
    rivers = [each for each in ground if each.kind is Kind.WATER]
    for ford in (each for each in ground if each.look is PieceLook.FORD):
        if river := next((e for e in rivers if e.shape.dwithin(ford.shape, WELD)), None):
            yield river._replace(shape=ford.shape)


def _merged(props: Iterable[Prop], table: BaseGeometry) -> Iterator[Prop]:
    """Natural pieces that touch are painted as one, with no edge between them (G3)."""
    alike: defaultdict[object, list[Prop]] = defaultdict(list)
    for prop in props:
        if prop.kind in _MERGED:
            alike[prop.kind, prop.piece.height, prop.look].append(prop)
        else:
            yield prop
    for group in alike.values():
        for members in touching_groups([each.shape for each in group], WELD):
            shapes = [made_valid(group[index].shape) for index in members]
            whole = shapely.union_all(shapes)
            if border := whole.intersection(table.boundary):
                shapes.append(border.buffer(_OVERHANG, cap_style="flat") - table)
            if len(shapes) > 1:
                whole = shapely.union_all(shapely.buffer(shapes, WELD, join_style="mitre"))
            yield group[members[0]]._replace(shape=whole.simplify(WELD))


def _on_floors(props: list[Prop], floors: list[Prop]) -> list[Prop]:
    """A piece stands on a hill that is under its middle, or a roof that is under all of it."""
    if not (props and floors):
        return props
    tree = shapely.STRtree([each.shape for each in floors])
    middles = shapely.point_on_surface([each.shape for each in props])
    for index, under in tree.query(middles, "intersects").T.tolist():
        prop, floor = props[index], floors[under]
        level = floor.piece.height
        is_above = level < prop.piece.height or prop.kind not in (Kind.HILL, Kind.BUILDING)
        is_on_it = floor.kind is Kind.HILL or floor.shape.buffer(0.1, 1).covers(prop.shape)
        if is_above and is_on_it and level > prop.floor:
            props[index] = prop._replace(floor=level)
    return props
