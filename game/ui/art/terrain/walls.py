"""Walls and windows. A wall is unbroken and casts a long shadow, and a window lets light by."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely

from game.geometry.board import TRAITS, Kind
from game.geometry.looks import PieceLook as Look
from game.ui.art.brush import polygons
from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import HAZARD, IRON, SNOW, STEEL, TIMBER, blend, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.sets import Surface
from game.ui.art.terrain.shapes import Frame, divided, inset, places, unit
from game.ui.toolkit.theme import faded

_HALF = 0.18  # Of a wall's thickness, in inches.
_SILL = 0.25  # Levels.
_PANE = (170, 222, 234)
_FLOORS = ((150, 170, 176), (120, 160, 150), (176, 160, 124), (124, 144, 184))
_MOST_ROOM_WALLS = 400


def runs(prop: Prop, half: float) -> Iterator[Frame]:
    """Each straight length of a line."""
    for part in getattr(prop.shape, "geoms", [prop.shape]):
        for a, b in pairwise(places(part)):
            if a != b:
                yield Frame((a + b) / 2, unit(b - a), abs(b - a) / 2, half)


def lengths(brush: ReliefBrush, run: Frame, step: float) -> Iterator[tuple[float, Frame]]:
    """The equal parts of a run that are in view, each with a number from 0 to 1 of its own."""
    for start, end in divided(-run.long, run.long, step, 2000):
        part = run.part((start + end) / 2, 0, (end - start) / 2, run.wide)
        if brush.is_near(part.middle, step + 1):
            yield (part.middle.real * 12.9898 + part.middle.imag * 78.233) ** 2 % 1, part


def paint_wall(brush: ReliefBrush, prop: Prop) -> None:
    colour = tone(brush.style.walls, 0.12)
    if prop.look is Look.TIMBER:
        colour = TIMBER
    parts = [each for each in runs(prop, _HALF) if brush.is_near(each.middle, each.long + 1)]
    for run in parts:
        brush.poly(
            run.outline(max(0.05, 0.6 / max(brush.fineness, 4))), tone(colour, -0.75), prop.top
        )
    for run in parts:
        if not brush.shows(0.22):
            brush.poly(run.outline(-0.03), colour)
        elif prop.look is Look.TIMBER:
            logs(brush, run, prop.top)
        elif prop.look is Look.STEEL:
            _bulkhead(brush, run)
        else:
            is_stone = prop.look is Look.STONE
            for lot, part in lengths(brush, run, 0.55 if is_stone else 1.5):
                slab = part._replace(long=part.long - 0.02)
                fittings.block(brush, slab, tone(colour, (lot - 0.6) * (0.26 if is_stone else 0.1)))
    if prop.look is not Look.TIMBER and brush.shows(0.22):
        for run in (each for each in parts if each.long > 0.6):
            for u in (-run.long, run.long):
                fittings.block(brush, run.part(u, 0, 0.23, 0.23), colour, prop.top, 0.09)


def _bulkhead(brush: ReliefBrush, run: Frame) -> None:
    colour = blend(brush.style.walls, STEEL, 0.6)
    fittings.block(brush, run, colour, bevel=0.07)
    brush.poly(run.box(-run.long, run.long, -0.05, 0.05), tone(colour, -0.22))
    for _, part in lengths(brush, run, 2):
        fittings.block(brush, part.part(part.long, 0, 0.09, _HALF + 0.03), tone(colour, -0.15))


def logs(brush: ReliefBrush, run: Frame, top: float) -> None:
    """Two rows of trunks, whose sawn ends do not line up."""
    for v, step in ((-0.12, 2.3), (0.12, 1.6)):
        for lot, part in lengths(brush, run, step):
            start, end = part.at(0.04 - part.long, v), part.at(part.long - 0.04, v)
            fittings.pipe(brush, start, end, 0.22, tone(TIMBER, -0.25 * lot), top)
            if brush.style.is_snowy:
                brush.bar(part.at(-part.long * lot, v), part.at(part.long * 0.7, v), 0.09, SNOW)
            brush.disc(start, 0.1, tone(TIMBER, 0.45))


def paint_window(brush: ReliefBrush, prop: Prop) -> None:
    if prop.look is Look.RAILING:
        _railing(brush, prop)
        return
    frame = tone(brush.style.walls, -0.2) if prop.look is Look.STONE else tone(STEEL, -0.35)
    for run in runs(prop, 0.14):
        brush.poly(run.outline(0.04), IRON, prop.floor + _SILL)
        brush.poly(run.outline(), frame)
        brush.poly(run.box(-run.long, run.long, -0.07, 0.07), _PANE)
        for _, part in lengths(brush, run, 0.8) if brush.shows(0.2) else ():
            brush.path((part.at(-0.15, 0.06), part.at(0, -0.06)), tone(_PANE, 0.7), 0.05)
            brush.poly(part.part(part.long, 0, 0.05, 0.15).outline(), IRON)


def _railing(brush: ReliefBrush, prop: Prop) -> None:
    for run in runs(prop, 0.15):
        brush.poly(run.outline(0.03), IRON, prop.floor + _SILL)
        brush.poly(run.outline(-0.02), tone(brush.style.walls, -0.3))
        brush.path((run.at(-run.long, 0), run.at(run.long, 0)), tone(_PANE, 0.2), 0.07)
        for _, part in lengths(brush, run, 0.7) if brush.shows(0.2) else ():
            for u in (-part.long, part.long):
                fittings.ball(brush, part.at(u, 0), 0.13, brush.style.walls, prop.floor + 2 * _SILL)


def paint_floors(brush: ReliefBrush, props: Sequence[Prop]) -> None:
    """Indoors, each room is tinted and has a line painted round it."""
    lines = [e.shape for e in props if not TRAITS[e.kind].is_area and e.kind is not Kind.BARRICADE]
    if brush.style.ground.surface is not Surface.DECK or not 0 < len(lines) <= _MOST_ROOM_WALLS:
        return
    rooms = shapely.polygonize(shapely.get_parts(shapely.union_all(lines, grid_size=0.05)).tolist())
    paint = blend(brush.style.ground.light, HAZARD, 0.42)
    for room in (each for each in polygons(rooms) if each.intersects(brush.view)):
        brush.fill(room, faded(_FLOORS[round(room.area) % len(_FLOORS)], 0.24))
        brush.stroke(inset(room, 0.85), paint, 0.06)
