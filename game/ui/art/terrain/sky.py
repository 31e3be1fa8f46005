"""What lies behind a battle in space. It is dim and has no outline, so it is never terrain."""

import numpy as np

from game.geometry.looks import TerrainSet
from game.geometry.plane import Point
from game.ui.art.terrain.colours import blend
from game.ui.art.terrain.ground import STEP
from game.ui.art.terrain.noise import Field, clouds, ramp
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.texels import Texels

_STARS = ((5.5, 0.05, 0.95), (1.7, 0.026, 0.6), (0.8, 0.016, 0.36), (0.35, 0.008, 0.3))
"""Of each class, from the brightest: their spacing, radius and brightness."""
_LEAST_SPACING = 15  # Pixels.


def paint_sky(brush: ReliefBrush, size: Point) -> None:
    ground, salt = brush.style.ground, round(size[0] + 3 * size[1])
    texels = Texels(brush, ground.dark, STEP)
    broad, fine = texels.noise(22, salt), texels.noise(5, salt + 1)
    # The galaxy crosses the table from corner to corner, with lanes of dust in it.
    aside = texels.xs / size[0] + texels.ys[:, None] / size[1] - 1 + 0.07 * broad
    galaxy = np.exp(-9 * aside * aside)
    texels.tint(ground.light, ramp(broad, -1.6, 2.4))
    texels.tint(ground.patch, ramp(texels.noise(16, salt + 2) + 0.25 * fine, -0.2, 2.8))
    texels.tint((58, 62, 88), galaxy * ramp(fine + broad / 2, -2.2, 2.6) * 0.42)
    planet, radius = 0j, 0.0
    if brush.style.name is TerrainSet.ORBIT:
        planet, radius = complex(0.86 * size[0], size[1] + 0.56 * max(size)), 0.78 * max(size)
        _ocean_world(texels, planet, radius, broad + 0.3 * fine)
    elif brush.style.name is TerrainSet.RINGS:
        planet, radius = complex(0.93 * size[0], 0.97 * size[1]), 0.42 * min(size)
        _gas_giant(texels, planet, radius, fine)
    texels.lay()
    _stars(brush, texels, planet, radius)


def _globe(texels: Texels, centre: complex, radius: float) -> tuple[Field, Field, Field]:
    """The distance from its centre in radii, how much of each texel it covers, and its daylight."""
    x, y = (texels.xs - centre.real) / radius, (texels.ys[:, None] - centre.imag) / radius
    far = np.sqrt(x * x + y * y)
    texel = texels.inches / radius
    day = -0.62 * x - 0.62 * y - 0.42 * np.sqrt((1 - far * far).clip(0))
    return far, ramp(far, 1 + texel, 1 - texel), day


def _ocean_world(texels: Texels, centre: complex, radius: float, land: Field) -> None:
    far, disc, day = _globe(texels, centre, radius)
    light = ramp(day, 0.1, 0.9)
    texels.tint((52, 110, 170), ramp(far, 1.07, 0.99) ** 4 * (0.15 + 0.7 * light))
    texels.tint((5, 10, 22), disc)
    texels.tint((18, 52, 92), disc * light)
    texels.tint((50, 68, 58), disc * light * ramp(land, 0.3, 0.5))
    weather = clouds(texels.xs * 0.55, texels.ys, 3.2, 5)
    texels.tint((118, 138, 162), disc * light * ramp(weather, 0, 2) * 0.8)
    texels.tint((96, 160, 214), disc * ramp(far, 0.95, 1) ** 4 * (0.15 + 0.7 * light))


def _gas_giant(texels: Texels, centre: complex, radius: float, swirl: Field) -> None:
    far, disc, day = _globe(texels, centre, radius)
    x, y = (texels.xs - centre.real) / radius, (texels.ys[:, None] - centre.imag) / radius
    along, up = 0.91 * x + 0.42 * y, 0.91 * y - 0.42 * x
    light, latitude = ramp(day, -0.55, 0.85), up + 0.012 * swirl + 0.13 * far * far
    bands = np.sin(latitude * 17) + 0.6 * np.sin(latitude * 43 + 1) + 0.3 * np.sin(latitude * 97)
    texels.tint((104, 80, 66), ramp(far, 1.1, 0.98) ** 4 * light * 0.5)
    texels.tint((9, 8, 15), disc)
    texels.tint((72, 50, 44), disc * light)
    texels.tint((102, 84, 68), disc * light * ramp(bands, -1, 1.6))
    orbit = np.sqrt(along * along + up * up * 9)
    grooves = np.sin(orbit * 9) + 0.7 * np.sin(orbit * 31) + 0.4 * np.sin(orbit * 83)
    rings = ramp(orbit, 1.3, 1.45) * ramp(orbit, 3.1, 2.5) * ramp(grooves, -1.8, 2)
    texels.tint((120, 108, 98), rings * (1 - disc * (up < 0)) * 0.34)


def _stars(brush: ReliefBrush, sky: Texels, planet: complex, radius: float) -> None:
    for salt, (step, size, brightness) in enumerate(_STARS):
        spots = brush.scatter(None, step, salt, 2) if step * brush.fineness > _LEAST_SPACING else []
        for at, scale, _, hue in (each for each in spots if abs(each.at - planet) > radius):
            behind, tint = sky.colour_at(at), blend((160, 190, 255), (255, 222, 184), hue)
            if not salt and scale > 0.75:
                brush.glow(at, 0.4, tint, 0.2)
                for ray in (0.3, 0.3j):
                    brush.path((at - ray, at + ray), blend(behind, tint, 0.4), 0.015)
            colour = blend(behind, tint, brightness * (0.3 + 0.7 * scale))
            brush.disc(at, size * (0.5 + 0.6 * scale), colour)
