"""Painting doors. Each state has a shape of its own: a leaf, leaves swung back, or a padlock."""

from itertools import pairwise
from math import atan2, dist, pi

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.geometry.board import DoorState
from game.geometry.plane import Point, lerp, point_at, polar
from game.geometry.terrain import Feature
from game.ui.art.brush import SHADOW, Brush, along
from game.ui.toolkit.theme import GOLD, WHITE, faded

_FRAME, _WOOD, _IRON, _STEEL = (58, 38, 22), (176, 122, 66), (28, 30, 36), (150, 158, 170)
_WIDEST_LEAF = 1.2  # Inches. A wider doorway has two leaves, drawn no longer than this.
_SWING = 0.44 * pi
_LEAST_PADLOCK = 13  # Pixels on the brush's surface, from its middle to the rim of its disc.


def paint_door(brush: Brush, door: Feature) -> None:
    if door.piece.state is DoorState.OPEN:
        _open(brush, door)
        return
    _leaf(brush, door.shape)
    if door.piece.state is DoorState.LOCKED:
        _lock(brush, door)
    else:
        for at, _way in along(door, 1.1):
            brush.dot(at, 0.06, GOLD)


def leaves(start: Point, end: Point, openness: float = 1) -> list[list[Point]]:
    """For each leaf of a doorway: its hinge, and then the arc that its tip has swept."""
    width, shut = dist(start, end), atan2(end[1] - start[1], end[0] - start[0])
    hinges = [(start, shut, 1)] + [(end, shut + pi, -1)] * (width > _WIDEST_LEAF)
    length, swing = min(width / len(hinges), _WIDEST_LEAF), _SWING * openness
    return [
        [hinge, *(polar(hinge, length, angle + way * swing * step / 8) for step in range(9))]
        for hinge, angle, way in hinges
    ]


def _leaf(brush: Brush, line: BaseGeometry, half: float = 0.08) -> None:
    brush.fill(line.buffer(half + 0.05, cap_style="flat"), _FRAME)
    brush.fill(line.buffer(half, cap_style="flat"), _WOOD)


def _open(brush: Brush, door: Feature) -> None:
    for start, end in pairwise(door.piece.points):
        for hinge, *arc in leaves(start, end):
            brush.fill(shapely.Polygon([hinge, *arc]), faded(WHITE, 0.13))
            for dash in zip(arc[::2], arc[1::2], strict=False):
                brush.line(*dash, (226, 206, 168), 0.04)
            leaf = shapely.LineString([hinge, arc[-1]])
            brush.fill(translate(leaf.buffer(0.1, cap_style="flat"), 0.08, 0.1), SHADOW)
            _leaf(brush, leaf, 0.06)
        for jamb in (start, end):
            brush.dot(jamb, 0.16, _FRAME)


def _lock(brush: Brush, door: Feature) -> None:
    for at, (x, y) in along(door, 0.4):
        brush.line(
            (at[0] - 0.16 * y, at[1] + 0.16 * x), (at[0] + 0.16 * y, at[1] - 0.16 * x), _IRON, 0.09
        )
    size = min(max(0.42, _LEAST_PADLOCK / brush.per_inch), 0.75)
    x, y = middle = point_at(door.piece.points, 0.5)
    brush.dot(middle, size * 1.08, _STEEL)
    brush.dot(middle, size, _IRON)
    shackle = shapely.LineString([(x, y - 0.3 * size), middle]).buffer(0.36 * size)
    brush.fill(shackle.difference(shackle.buffer(-0.16 * size)), WHITE)
    brush.fill(shapely.box(x - size / 2, y - 0.1 * size, x + size / 2, y + 0.62 * size), GOLD)
    brush.dot(lerp(middle, (x, y + size), 0.25), 0.11 * size, _IRON)
