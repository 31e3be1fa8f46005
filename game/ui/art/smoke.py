"""The picture of a cloud of smoke (A10)."""

from functools import cache
from math import tau
from random import Random

import numpy as np
import pygame

from game.geometry.plane import polar

_PIXELS = 256
_PALE, _GREY = np.array((250, 250, 251)), np.array((160, 165, 174))
_RINGS = ((0.73, 14, 0.31, 0.76), (0.47, 8, 0.33, 0.62), (0.18, 4, 0.34, 0.52))
"""Of each ring of puffs: how far out it lies, how many it has, their radius and their thickness."""


@cache
def cloud_picture() -> pygame.Surface:
    """Thickest at its edge, which is what blocks sight, so that the ground in it can be read."""
    across = np.linspace(-1, 1, _PIXELS, dtype=np.float32)
    x, y, random = across[None, :], across[:, None], Random(10)
    light, alpha = np.full((_PIXELS, _PIXELS), 0.7, np.float32), 0.2 * (np.hypot(x, y) < 1)
    for far, count, radius, thickness in _RINGS:
        for index in random.sample(range(count), count):
            size, turn = radius * random.uniform(0.8, 1.25), index + random.uniform(0, 0.45)
            middle = polar((0, 0), far + radius - size, tau * turn / count)
            right, down = (x - middle[0]) / size, (y - middle[1]) / size
            cover = (1.9 * (1 - right**2 - down**2)).clip(0, 1)
            light += 0.8 * cover * (0.72 - 0.36 * (right + down) - light)
            alpha = np.maximum(alpha, thickness * cover)
    colour = _GREY + (_PALE - _GREY) * light.clip(0, 1)[..., None]
    pixels = np.dstack((colour, 255 * alpha)).astype(np.uint8)
    return pygame.image.frombytes(pixels.tobytes(), (_PIXELS, _PIXELS), "RGBA")
