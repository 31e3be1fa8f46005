"""The ground as a soft picture: its colours, its relief and the beds of its roads."""

from collections.abc import Sequence

import numpy as np
from shapely.geometry.base import BaseGeometry

from game.geometry.looks import RoadLook
from game.geometry.plane import Point
from game.ui.art.terrain.noise import Field, cell_lots, clouds, ramp
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.roads import Way, bed_colour
from game.ui.art.terrain.sets import Ground, Surface
from game.ui.art.terrain.texels import Texels

STEP = 4
"""Pixels of the brush's surface to each texel of a soft picture."""
SLABS = {Surface.SLABS: (4.6, 2.7), Surface.FLAGS: (1.7, 1.1), Surface.DECK: (3.4, 1.7)}
"""Their width and depth. Rows are staggered, so as not to be taken for a grid to measure by."""
STAGGER = 0.382

_RELIEF = {Surface.SAND: 0.03, Surface.SNOW: 0.022, Surface.MUD: 0.05, Surface.TURF: 0.035}


def paint_ground(
    brush: ReliefBrush, size: Point, ways: Sequence[Way], standing: Sequence[BaseGeometry]
) -> Texels:
    """The ground is worn, or drifted, round the pieces that are `standing` on it."""
    ground, salt = brush.style.ground, round(size[0] + 3 * size[1])
    texels = Texels(brush, ground.dark, STEP)
    broad, fine = texels.noise(15, salt), texels.noise(2.2, salt + 1)
    texels.tint(ground.light, ramp(broad + 0.3 * fine, -2.2, 1.8))
    patches = ramp(texels.noise(9, salt + 2) + 0.3 * fine, 0.5, 1.5)
    texels.tint(ground.patch, 0.5 * patches)
    if standing:
        worn = ramp(texels.cover(standing, 1.6) * (1 + 0.3 * fine), 0.04, 0.5)
        texels.tint(ground.wear, 0.6 * worn)
    light = _relief(texels, ground, broad, fine, salt) * (1 - 0.5 * patches)
    for look in dict.fromkeys(each.look for each in ways):
        bed = _bed(texels, [each for each in ways if each.look is look], fine)
        texels.tint(bed_colour(ground, look), 0.88 * bed)
        light += (0.03 * fine - light) * bed - 0.3 * bed * (1 - bed)
    texels.planes *= light + _daylight(texels, size)
    texels.lay()
    return texels


def _relief(texels: Texels, ground: Ground, broad: Field, fine: Field, salt: int) -> Field:
    """How much lighter or darker the ground is for its small slopes, or its slabs' tones."""
    xs, ys = texels.xs, texels.ys[:, None]
    if slab := SLABS.get(ground.surface):
        rows = np.floor(ys / slab[1]).astype(np.intp)
        first, lines = np.unique(rows, return_inverse=True)
        columns = np.floor(xs / slab[0] - first[:, None] * STAGGER).astype(np.intp)
        tones = cell_lots(columns, first[:, None], 0)[..., 0].astype(np.float32)[lines.ravel()]
        return np.asarray(0.12 * (tones - 0.5) + 0.014 * fine)
    slopes = texels.noise(5, salt + 3) - clouds(texels.xs - 0.2, texels.ys - 0.2, 5, salt + 3)
    light: Field = slopes * (1.6 * _RELIEF.get(ground.surface, 0.02))
    if ground.surface in (Surface.TURF, Surface.MUD):
        light += 0.032 * clouds(texels.xs, texels.ys * 0.6, 0.3, salt)  # Flock.
    if ground.surface in (Surface.SAND, Surface.SNOW):
        # Ripples that the wind has left, which come and go.
        phase = xs * 3.4 + ys * 7.4 + 3.2 * broad + 0.55 * fine
        light += (np.sin(phase) + 0.4 * np.sin(2 * phase)) * ramp(broad, -0.3, 1.2) * 0.034
    return light


def _bed(texels: Texels, ways: Sequence[Way], fine: Field) -> Field:
    """How far each texel is covered by some roads of one look. A track has a ragged edge."""
    if ways[0].look not in (RoadLook.DIRT, RoadLook.RAILS):
        return texels.cover([each.bed() for each in ways])
    cover = texels.cover([each.bed() for each in ways], 0.5)
    return ramp(cover * (1 + 0.17 * fine), 0.2, 0.66)


def _daylight(texels: Texels, size: Point) -> Field:
    """Brightest towards the sun, and dimmer at the table's edges."""
    across, down = texels.xs / size[0] * 2 - 1, texels.ys / size[1] * 2 - 1

    def fall(share: Field) -> Field:
        return np.asarray(0.025 * share + 0.11 * share.clip(-1, 1) ** 4)

    return np.asarray(1.08 - fall(across) - fall(down)[:, None])
