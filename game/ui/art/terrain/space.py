"""Asteroids, which are solid and hard-edged, and nebulae, which glow and have a dashed edge."""

from itertools import pairwise

import numpy as np
import pygame
import shapely

from game.geometry.looks import PieceLook as Look
from game.ui.art.brush import polygons
from game.ui.art.terrain import freight
from game.ui.art.terrain.colours import lit, tone
from game.ui.art.terrain.ground import STEP
from game.ui.art.terrain.noise import Field, ramp
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.roofs import Roof
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.sets import Surface
from game.ui.art.terrain.shapes import Frame, divided, places, unit, widest_circle
from game.ui.art.terrain.texels import Texels
from game.ui.toolkit.theme import Colour

_ROCKS = ((140, 124, 110), (122, 124, 134), (146, 116, 98))
_ICE, _HULL = (142, 180, 202), (122, 134, 152)
_STARLIGHT = (34, 44, 76)
_GASES = (
    ((66, 26, 100), (176, 96, 160)),
    ((10, 72, 68), (84, 168, 130)),
    ((88, 26, 62), (190, 120, 96)),
)
"""A nebula's thin and thick colours."""
_MOST_CRATERS = 40
_HALO = 1.1  # Inches of glow beyond a nebula's edge.


def paint_asteroid(brush: ReliefBrush, prop: Prop) -> None:
    if brush.style.ground.surface is not Surface.SPACE:
        brush.lift(prop.shape, prop.top)
    colour = _ICE if prop.look is Look.ICE else _ROCKS[prop.number % len(_ROCKS)]
    for part in polygons(prop.shape):
        with brush.inside(part):
            if prop.look is Look.HULL:
                freight.hull(brush, Roof(part, Frame.round(part), _HULL, 0, prop.random()))
            else:
                _rock(brush, part, colour, prop.number)
        ring = places(shapely.orient_polygons(part).exterior)
        for a, b in pairwise(ring):
            brush.path((a, b), lit(colour, unit(b - a) * -1j, 0.6, -0.12), 0.035)


def _rock(brush: ReliefBrush, shape: shapely.Polygon, colour: Colour, salt: int) -> None:
    """A lumpy, cratered dome."""
    if not brush.surface.get_clip():
        return
    texels, radius = Texels(brush, colour), max(widest_circle(shape)[1], 0.1)
    xs, ys, lumps = texels.xs, texels.ys, texels.noise(radius * 1.6, salt)
    heights = _dome(shape, xs, ys, radius) + 0.035 * radius * lumps
    heights += 0.005 * radius * texels.noise(radius * 0.35, salt + 1)
    for at, size, _, hue in brush.scatter(shape, radius * 0.6, salt, 1)[:_MOST_CRATERS]:
        wide = radius * (0.09 + 0.26 * size**2)
        far = ((xs - at.real) ** 2 + (ys[:, None] - at.imag) ** 2) / wide**2
        heights += (far - 0.75).clip(None, 0.25) * ramp(far, 2, 1) * (wide * (0.3 + 0.25 * hue))
    texels.tint(tone(colour, -0.3), ramp(lumps, 0.6, -1.2))
    light = texels.slope_light(heights)
    texels.planes *= 0.14 + 0.72 * light.clip(0, None)
    texels.tint(_STARLIGHT, 0.6 * ramp(light, 0.25, -0.6))
    texels.lay()


def _dome(shape: shapely.Polygon, xs: Field, ys: Field, radius: float) -> Field:
    """A height that rises steeply from each edge of the hull, and is rounded off between them."""
    ring = places(shapely.orient_polygons(shape.convex_hull.simplify(radius / 40)))
    total = np.zeros((len(ys), len(xs)), np.float32)
    for a, b in pairwise(ring):
        inward = unit(b - a) * 1j
        inside = (xs - a.real) * inward.real + (ys[:, None] - a.imag) * inward.imag
        total += np.exp(inside.clip(0, 8 * radius) * (-7 / radius))
    depth = (0.2 - np.log(total) / 7).clip(0.01, None)
    return np.asarray(radius * np.sqrt(depth) * 1.05, np.float32)


def paint_nebula(brush: ReliefBrush, prop: Prop) -> None:
    (thin, thick), shape = _GASES[prop.number % len(_GASES)], prop.shape
    clip = brush.surface.get_clip()
    if box := brush.box_round(shape.envelope.buffer(2 * _HALO)).clip(clip):
        brush.surface.set_clip(box)
        texels = Texels(brush, (0, 0, 0), STEP)
        brush.surface.set_clip(clip)
        cover = texels.cover([shape.buffer(0.2)], _HALO)
        billows, veins = texels.noise(6.5, prop.number), texels.noise(9, prop.number + 7)
        wisps = ramp(np.abs(veins + 0.25 * billows), 1.2, 0) ** 2
        texels.tint(thin, cover * (0.72 + 0.16 * billows).clip(0.35, 1))
        texels.tint(thick, cover**3 * wisps * ramp(billows, -1.6, 1.6) * 0.7)
        texels.lay(pygame.BLEND_RGB_ADD)
    for spot in brush.scatter(shape, 2.6, 8, 1):
        brush.glow(spot.at, 0.15 + 0.4 * spot.size**3, tone(thick, 0.5), 0.6)
        brush.disc(spot.at, 0.02 + 0.025 * spot.size, tone(thick, 0.8))
    for line in shapely.get_parts(shape.boundary):
        for a, b in pairwise(places(line)):
            way = unit(b - a)
            for near, far in divided(0, abs(b - a), 0.5):
                dash = a + way * near, a + way * (near + far) / 2
                brush.path(dash, tone(thick, 0.1), 0.04)
