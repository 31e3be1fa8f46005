"""The heights of the pieces in figures: under the pointer, close up, and with sight on show."""

from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import TRAITS, Board, DoorState, Kind, Sight
from game.geometry.plane import Point
from game.ui.art.terrain.scenery import scenery_of
from game.ui.board.height_tags import draw_height_tag, tag_rect
from game.ui.board.scene import Scene

CLOSE_UP = 50
"""The zoom, in layout units to an inch, from which heights are always shown."""

_NEAR = 0.3  # Inches from the pointer.
_MOST_TAGS = 60
_LEAST_SIZE = 36  # Layout units round a piece's outline. A tag would hide a smaller one.
_PLACES = 6


class _Heights(NamedTuple):
    """Of each piece that can block sight, from the highest."""

    levels: list[float]
    shapes: list[BaseGeometry]
    is_usual_line: list[bool]
    """A wall or a door of one level is tagged only under the pointer, since there are so many."""
    tree: shapely.STRtree


def draw_heights(scene: Scene, pointer: Point | None, shows_all: bool) -> None:
    """In space nothing is seen over, so there are none."""
    camera, board = scene.camera, scene.state.board
    shows_all = shows_all or camera.zoom >= CLOSE_UP
    if board.mat == "space" or not (shows_all or pointer):
        return
    heights, view = _heights(board), camera.viewport
    wanted = []
    if pointer:
        wanted = sorted(heights.tree.query(shapely.Point(pointer), "dwithin", _NEAR).tolist())[:1]
    if shows_all:
        seen = shapely.box(*camera.to_table(view.topleft), *camera.to_table(view.bottomright))
        wanted += [
            e for e in sorted(heights.tree.query(seen).tolist()) if not heights.is_usual_line[e]
        ]
    if not wanted:
        return
    taken = [*scene.footprints(scene.state.on_table()), *scene.occupied]
    for index in [*dict.fromkeys(wanted)][:_MOST_TAGS]:
        outline, places = _places(heights.shapes[index])
        rects = (tag_rect(scene.gui, camera.to_screen(at), heights.levels[index]) for at in places)
        free = (each for each in rects if view.contains(each) and each.collidelist(taken) < 0)
        if outline * camera.zoom > _LEAST_SIZE and (rect := next(free, None)):
            draw_height_tag(scene.gui, rect, heights.levels[index])
            taken.append(rect)
            # Labels make room for them, but do not jump about as the pointer moves.
            scene.occupied += [rect] * shows_all


@lru_cache(maxsize=2)
def _heights(board: Board) -> _Heights:
    scenery = scenery_of(board)
    props = [
        each
        for each in (*scenery.ground, *scenery.standing)
        if TRAITS[each.kind].sight is not Sight.FREE and each.piece.state is not DoorState.OPEN
    ]
    props.sort(key=lambda each: (-each.piece.height, each.kind is Kind.HILL))
    shapes = [each.shape for each in props]
    is_usual = [each.piece.height == 1 and not TRAITS[each.kind].is_area for each in props]
    return _Heights([e.piece.height for e in props], shapes, is_usual, shapely.STRtree(shapes))


@lru_cache(maxsize=256)
def _places(shape: BaseGeometry) -> tuple[float, list[Point]]:
    """The length of its outline, and where its tag could go: the middle, or else near its edge."""
    inner = shape.buffer(-0.7, 1) or shape
    edge = inner.boundary if shape.area else shape
    round_it = [edge.interpolate(n / _PLACES, normalized=True) for n in range(_PLACES)]
    middle = shape.point_on_surface() if shape.area else shape.interpolate(0.5, normalized=True)
    return shape.length, [(x, y) for x, y in shapely.get_coordinates([middle, *round_it]).tolist()]
