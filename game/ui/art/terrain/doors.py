"""Painting doors. Each state has a shape of its own: a leaf, leaves swung back, or a padlock."""

from itertools import pairwise
from math import atan2, dist, pi

import shapely

from game.geometry.board import DoorState
from game.geometry.looks import PieceLook
from game.geometry.plane import Point, lerp, point_at, polar
from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import IRON, STEEL, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.shapes import Frame, unit
from game.ui.art.terrain.walls import lengths, runs
from game.ui.toolkit.theme import GOLD, WHITE, faded

_WOOD, _ENAMEL = (184, 124, 64), (214, 140, 56)
"""In every set a door is of this warm colour, and thinner than a wall."""
_WIDEST_LEAF = 1.2  # Inches. A wider doorway has two leaves, drawn no longer than this.
_SWING = 0.44 * pi
_LEAST_PADLOCK = 13  # Pixels on the brush's surface, from its middle to the rim of its disc.


def paint_door(brush: ReliefBrush, door: Prop) -> None:
    if door.piece.state is DoorState.OPEN:
        _open(brush, door)
        return
    for run in runs(door, 0.1):
        _leaf(brush, door, run)
        brush.path((run.at(0, -0.1), run.at(0, 0.1)), IRON, 0.05)
    if door.piece.state is DoorState.LOCKED:
        _lock(brush, door)


def leaves(start: Point, end: Point, openness: float = 1) -> list[list[Point]]:
    """For each leaf of a doorway: its hinge, and then the arc that its tip has swept."""
    width, shut = dist(start, end), atan2(end[1] - start[1], end[0] - start[0])
    hinges = [(start, shut, 1)] + [(end, shut + pi, -1)] * (width > _WIDEST_LEAF)
    length, swing = min(width / len(hinges), _WIDEST_LEAF), _SWING * openness
    return [
        [hinge, *(polar(hinge, length, angle + way * swing * step / 8) for step in range(9))]
        for hinge, angle, way in hinges
    ]


def _leaf(brush: ReliefBrush, door: Prop, run: Frame, top: float | None = None) -> None:
    is_steel = door.look is PieceLook.STEEL
    colour = _ENAMEL if is_steel else _WOOD
    fittings.block(brush, run, colour, top or door.top, 0.04)
    for _, part in lengths(brush, run, 0.4) if brush.shows(0.16) else ():
        lean = 0.08 * is_steel
        brush.path((part.at(-lean, -run.wide), part.at(lean, run.wide)), tone(colour, -0.55), 0.05)


def _open(brush: ReliefBrush, door: Prop) -> None:
    for start, end in pairwise(door.piece.points):
        for hinge, *arc in leaves(start, end):
            brush.fill(shapely.Polygon([hinge, *arc]), faded(WHITE, 0.13))
            for dash in zip(arc[::2], arc[1::2], strict=False):
                brush.line(*dash, (226, 206, 168), 0.04)
            a, b = complex(*hinge), complex(*arc[-1])
            # It blocks nothing, so its shadow is short.
            leaf = Frame((a + b) / 2, unit(b - a), abs(b - a) / 2, 0.07)
            _leaf(brush, door, leaf, door.floor + 0.2)
        for jamb in (start, end):
            brush.dot(jamb, 0.16, IRON)


def _lock(brush: ReliefBrush, door: Prop) -> None:
    for run in runs(door, 0.17):
        for _, part in lengths(brush, run, 0.4):
            brush.poly(part._replace(long=0.045).outline(), IRON)
    size = min(max(0.42, _LEAST_PADLOCK / brush.per_inch), 0.75)
    x, y = middle = point_at(door.piece.points, 0.5)
    brush.disc(complex(x, y), size * 1.08, STEEL, door.top)
    brush.dot(middle, size, IRON)
    shackle = shapely.LineString([(x, y - 0.3 * size), middle]).buffer(0.36 * size)
    brush.fill(shackle.difference(shackle.buffer(-0.16 * size)), WHITE)
    brush.fill(shapely.box(x - size / 2, y - 0.1 * size, x + size / 2, y + 0.62 * size), GOLD)
    brush.dot(lerp(middle, (x, y + size), 0.25), 0.11 * size, IRON)
