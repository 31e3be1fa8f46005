"""Hills: a flat top, with one terrace and one contour line for each level that it rises."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.looks import PieceLook as Look
from game.ui.art.brush import polygons
from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import IRON, STEEL, blend, tone
from game.ui.art.terrain.noise import Field, ramp
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.shapes import corners, inset, places, unit
from game.ui.art.terrain.texels import Texels
from game.ui.toolkit.theme import Colour

_SLOPE, _LEDGE = 1.15, 0.4  # Inches across each step, and across the flat between two.
_RISE = 0.55  # Of a step, as a share of its width.
_MOST_STEPS = 6
_SLAG = (88, 80, 80)


class _Soil(NamedTuple):
    foot: Colour
    top: Colour
    rock: Colour
    roughness: float


def paint_hill(brush: ReliefBrush, prop: Prop) -> None:
    shape = prop.shape
    brush.lift(shape, prop.top)
    if prop.look is Look.STEEL:
        _platform(brush, shape)
        return
    soil = _soil(brush, prop.look)
    with brush.inside(shape):
        if brush.surface.get_clip():
            _terraces(brush, prop, soil)
        for spot in brush.scatter(shape, 0.6, 4, 1) if prop.look is not Look.DUNE else ():
            if spot.hue < (0.7 if prop.look is Look.SLAG else 0.14):
                fittings.stone(brush, spot, 0.04 + 0.07 * spot.size**2, soil.rock, None)
    brush.stroke(shape, tone(soil.foot, -0.28), 0.035)


def _soil(brush: ReliefBrush, look: Look | None) -> _Soil:
    ground = brush.style.ground
    if look is Look.SLAG:
        return _Soil(blend(_SLAG, ground.dark, 0.45), tone(_SLAG, 0.16), (104, 76, 62), 0.8)
    foot, top = blend(ground.dark, ground.light, 0.6), tone(ground.light, 0.13)
    return _Soil(foot, top, foot, 0.15) if look is Look.DUNE else _Soil(foot, top, ground.rock, 1)


def _terraces(brush: ReliefBrush, prop: Prop, soil: _Soil) -> None:
    shape, steps = prop.shape, min(ceil(prop.top - prop.floor), _MOST_STEPS)
    room = 1.3 * shape.area / shape.length if shape.length else 1
    scale = min(room / (steps * (_SLOPE + _LEDGE) - _LEDGE), 1)
    pitch, slope = (_SLOPE + _LEDGE) * scale, _SLOPE * scale
    texels = Texels(brush, soil.foot)
    broad, fine = texels.noise(2.6, prop.number), texels.noise(0.9, prop.number + 1)
    inward = _distances(texels, shape, steps * pitch + 1)
    inward += broad * ramp(inward, 0, slope) * (0.14 * scale)
    terrace = np.minimum(np.floor(inward / pitch), steps - 1)
    beyond = inward - terrace * pitch - slope
    climbed = ramp(beyond, -slope, 0)
    levels, steepness = terrace + climbed, ramp(np.abs(climbed - 0.5), 0.5, 0.3)
    crags = ramp(0.4 * fine + 0.7 * broad, -1.2, 1) * steepness * soil.roughness
    texels.tint(soil.top, (levels / steps) ** 2)
    texels.tint(soil.rock, 0.75 * crags)
    bumps = fine * (0.004 + 0.012 * soil.roughness * steepness + 0.02 * crags)
    if prop.look is Look.DUNE:
        bumps += 0.012 * np.sin(texels.xs * 3.4 + texels.ys[:, None] * 7.4 + 1.6 * broad)
    light = texels.slope_light(levels * (slope * _RISE) + bumps)
    brow = ramp(np.abs(beyond), max(0.06, 1.3 * texels.inches), 0)
    texels.planes *= 0.36 + 0.64 * light + 0.02 * broad + 0.16 * brow
    texels.lay()


def _distances(texels: Texels, shape: BaseGeometry, most: float) -> Field:
    """From each texel to the outline, up to `most`. Each edge is tried only on those near it."""
    squares = np.full(texels.planes.shape[1:], most * most, np.float32)
    for ring in shapely.get_parts(shape.simplify(texels.inches).boundary):
        for a, b in pairwise(places(ring)):
            columns = slice(*texels.xs.searchsorted(_around(a.real, b.real, most)))
            rows = slice(*texels.ys.searchsorted(_around(a.imag, b.imag, most)))
            x, y, way = texels.xs[columns] - a.real, texels.ys[rows, None] - a.imag, unit(b - a)
            along, aside = x * way.real + y * way.imag, y * way.real - x * way.imag
            along -= along.clip(0, abs(b - a))
            near = squares[rows, columns]
            np.minimum(near, along * along + aside * aside, out=near)
    return np.sqrt(squares)


def _around(one: float, other: float, margin: float) -> tuple[float, float]:
    return min(one, other) - margin, max(one, other) + margin


def _platform(brush: ReliefBrush, shape: BaseGeometry) -> None:
    """A raised deck with stairs all round, since any model can walk up it."""
    for step in range(4):
        for part in polygons(inset(shape, 0.2 * step)):
            colour = tone(STEEL, 0.09 * step - 0.34)
            brush.fill(part, colour)
            fittings.rim(brush, corners(part), colour, 0.07)
    for spot in brush.scatter(inset(shape, 0.85), 0.4, jitter=0):
        brush.path((spot.at - 0.07 - 0.07j, spot.at + 0.07 + 0.07j), tone(STEEL, -0.3), 0.04)
    brush.stroke(shape, IRON, 0.05)
