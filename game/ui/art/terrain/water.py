"""Water, which lies below its banks: clear, frozen, salt or foul."""

from math import sin

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.looks import PieceLook as Look
from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import SNOW, SUN, blend, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.shapes import corners
from game.ui.toolkit.theme import Colour, faded

DEPTH = 0.25
"""Levels below its banks."""
UNDER_ICE = ((70, 122, 148), (18, 48, 78))

_COLOURS = {
    Look.ICE: UNDER_ICE,
    Look.BRINE: ((136, 204, 190), (30, 116, 130)),
    Look.SLUDGE: ((84, 114, 96), (18, 46, 54)),
}
_ICE = (138, 180, 204)
_SHELF = 1.5  # Inches over which it deepens.


def paint_water(brush: ReliefBrush, prop: Prop) -> None:
    ground, shape = brush.style.ground, prop.shape
    shallow, deep = _COLOURS.get(prop.look or Look.CLEAR, brush.style.water)
    is_crusted = prop.look in (Look.BRINE, Look.ICE)
    bank = tone(ground.light, 0.5) if is_crusted else tone(ground.track, -0.2)
    brush.fill(shape.buffer(0.13, 3), faded(bank, 0.45))
    brush.area(shape, shallow, prop.floor - DEPTH)
    shelf = min(_SHELF, 1.5 * shape.area / shape.length if shape.length else 0)
    steps = min(max(round(shelf * brush.fineness / 2.5), 2), 16)
    for share in (step / steps for step in range(1, steps + 1)):
        bed = shape.buffer(-shelf * share * 1.3, 3).buffer(shelf * share * 0.4, 3)
        brush.fill(bed, blend(shallow, deep, share**0.7))
    with brush.inside(shape):
        if prop.look is Look.ICE:
            paint_floes(brush, shape, min(max(shape.area**0.5 / 5, 1.1), 2.1), 1)
            brush.weather(SNOW, 0.5, 3.2, prop.number, (0.2, 1.8))
        else:
            brush.weather(tone(shallow, 0.15), 0.3, 2.4, prop.number)
            _ripples(brush, shape, blend(deep, tone(shallow, 0.4), 0.5))
    brush.stroke(shape, tone(shallow, 0.42), 0.05)
    for spot in brush.along_edge(shape, -0.13, 0.3):
        if spot.hue < 0.55:
            fittings.stone(
                brush, spot, 0.05 + 0.12 * spot.size**2, blend(bank, ground.rock, 0.6), None
            )


def _ripples(brush: ReliefBrush, shape: BaseGeometry, colour: Colour) -> None:
    for at, size, turn, _ in brush.scatter(shape.buffer(-0.45, 2), 0.8, 5, 1):
        reach = 0.12 + 0.3 * size
        wave = [at + complex(reach * x / 3, 0.035 * sin(x * 1.4 + 6 * turn)) for x in range(-3, 4)]
        brush.path(wave, colour, 0.028)


def paint_floes(brush: ReliefBrush, shape: BaseGeometry, size: float, cover: float) -> None:
    """Plates of ice with dark water between them, the more so the further from the shore.

    `cover` is the share of them that are there.
    """
    spots = brush.scatter(shape.buffer(2 * size, 2), size, 6, 0.95)
    if len(spots) < 3:
        return
    seeds = shapely.points([(each.at.real, each.at.imag) for each in spots])
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(seeds), ordered=True))
    offshore = shapely.distance(seeds, shape.boundary) * shapely.contains(shape, seeds)
    for spot, cell, far in zip(spots, cells, offshore.tolist(), strict=True):
        gap = 0.025 + min(far + 1, 5) * 0.035 * spot.size**2 + 0.3 * (1 - cover)
        floe = cell.buffer(-gap, join_style="bevel")
        if spot.turn > cover or floe.is_empty or not floe.intersects(shape):
            continue
        colour, ring = tone(_ICE, 0.16 * spot.hue - min(far, 5) * 0.045), corners(floe)
        brush.poly(ring, tone(colour, 0.42))
        brush.poly([e + (spot.at - e) * 0.03 + SUN * 0.035 for e in ring], colour)
        for corner in ring[:: max(len(ring) // 2, 1)]:
            kink = (corner + spot.at) / 2 + (spot.hue - 0.5) * 0.5j
            brush.path((corner, kink, spot.at), tone(colour, 0.2), 0.02)
