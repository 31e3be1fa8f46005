"""The order of the work: the ground, the pieces from the lowest up, and then the light."""

from collections.abc import Callable, Iterable

import pygame
import shapely

from game.geometry.board import Board, DoorState, Kind
from game.geometry.plane import Point
from game.geometry.table import table_for
from game.ui.art.terrain.barricades import paint_barricade
from game.ui.art.terrain.bridges import paint_bridges, paint_broken_bridges
from game.ui.art.terrain.buildings import paint_building
from game.ui.art.terrain.doors import paint_door
from game.ui.art.terrain.ground import paint_ground
from game.ui.art.terrain.ground_marks import paint_marks
from game.ui.art.terrain.hills import paint_hill
from game.ui.art.terrain.lighting import HIGHEST, SHADOW_LENGTH, HeightMap, add_grain
from game.ui.art.terrain.map_picture import paint_picture
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.roads import paint_roads, ways_of
from game.ui.art.terrain.rough import paint_rough
from game.ui.art.terrain.scenery import Prop, Scenery, painting_order, scenery_of
from game.ui.art.terrain.sets import Surface, style_of
from game.ui.art.terrain.sky import paint_sky
from game.ui.art.terrain.space import paint_asteroid, paint_nebula
from game.ui.art.terrain.traces import paint_trace
from game.ui.art.terrain.walls import paint_floors, paint_wall, paint_window
from game.ui.art.terrain.water import paint_water
from game.ui.art.terrain.woods import paint_woods

REACH = (HIGHEST + 0.5) * SHADOW_LENGTH + 0.5
"""Inches beyond a piece that its picture, with its shadow, may cover."""

_OVERHANG = 2  # The same, without its shadow.
_MOST_OVERSAMPLED = 2_500_000  # Pixels. A larger picture is not smoothed, to spare memory.
_GRAIN = 6
_WORN_ROUND = (Kind.BUILDING, Kind.WOODS, Kind.WATER, Kind.ROUGH)

_PAINTERS: dict[Kind, Callable[[ReliefBrush, Prop], None]] = {
    Kind.NEBULA: paint_nebula,
    Kind.HILL: paint_hill,
    Kind.WATER: paint_water,
    Kind.ROUGH: paint_rough,
    Kind.BARRICADE: paint_barricade,
    Kind.WOODS: paint_woods,
    Kind.WALL: paint_wall,
    Kind.WINDOW: paint_window,
    Kind.DOOR: paint_door,
    Kind.BUILDING: paint_building,
    Kind.ASTEROID: paint_asteroid,
}


def paint_table(
    size: tuple[int, int], board: Board, origin: Point, per_inch: float
) -> pygame.Surface:
    """The part of the table that begins at `origin`. It is drawn large and shrunk, to smooth it."""
    oversampling = 2 if size[0] * size[1] < _MOST_OVERSAMPLED else 1
    surface = pygame.Surface((size[0] * oversampling, size[1] * oversampling), depth=32)
    style, whole = style_of(board), scenery_of(board)
    highest = max((each.top for layer in whole for each in layer), default=0)
    heights = HeightMap(size, origin, per_inch, highest)
    brush = ReliefBrush(surface, origin, per_inch * oversampling, style, heights, oversampling)
    left, top, right, bottom = brush.seen
    seen = whole.within((left - _OVERHANG, top - _OVERHANG, right + _OVERHANG, bottom + _OVERHANG))
    _paint_mat(brush, board, seen)
    has_picture = _paint_over_picture(brush, board, seen)
    if not has_picture:
        _paint_scenery(brush, whole, seen)
    picture = pygame.transform.smoothscale(surface, size) if oversampling > 1 else surface
    heights.shade(picture, style.ground.shadow)
    if not has_picture:
        add_grain(picture, origin, per_inch, _GRAIN)
    return picture


def _paint_mat(brush: ReliefBrush, board: Board, seen: Scenery) -> None:
    ground = brush.style.ground
    ways = [e for e in ways_of(board.roads, ground.road) if e.line.dwithin(brush.view, e.width + 1)]
    if ground.surface is Surface.SPACE:
        paint_sky(brush, board.size)
        for way in ways:
            brush.fill(way.bed(), ground.track)
        return
    standing = [each.shape for each in (*seen.ground, *seen.standing) if each.kind in _WORN_ROUND]
    soft = paint_ground(brush, board.size, ways, standing)
    roads = shapely.union_all([each.bed() for each in ways])
    shapely.prepare(roads)
    paint_roads(brush, ways, soft.colour_at)
    paint_marks(brush, soft, roads)


def _paint_scenery(brush: ReliefBrush, whole: Scenery, seen: Scenery) -> None:
    def paint(props: Iterable[Prop]) -> None:
        for prop in props:
            _PAINTERS[prop.kind](brush, prop)

    def decks(props: list[Prop]) -> list[Prop]:
        return [each for each in props if each.kind is Kind.BRIDGE]

    paint_floors(brush, [*whole.standing, *whole.removed])
    paint(seen.ground)
    for prop in (each for each in seen.removed if each.kind is not Kind.BRIDGE):
        paint_trace(brush, prop)
    paint(seen.bridged)
    # A bridge's look depends on all of its parts, and all that it spans, in view or not.
    if decks(seen.removed):
        paint_broken_bridges(brush, decks(whole.removed), whole.water)
    if seen.bridges:
        paint_bridges(brush, whole.bridges, whole.water)
    paint(seen.standing)


def _paint_over_picture(brush: ReliefBrush, board: Board, seen: Scenery) -> bool:
    """Returns whether there is a picture. It cannot change, so what has is painted over it."""
    if not board.picture:
        return False
    # A seam between two pieces that count as one is not traced.
    in_view = brush.view.buffer(_OVERHANG)
    joined = (f for f in table_for(board).terrain.joined.features if f.shape.intersects(in_view))
    if not paint_picture(brush, board.picture, sorted(joined, key=painting_order)):
        return False
    for prop in seen.removed:
        paint_trace(brush, prop)
    for door in (each for each in seen.standing if each.piece.state is not DoorState.SHUT):
        paint_door(brush, door)
    return True
