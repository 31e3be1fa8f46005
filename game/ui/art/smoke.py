"""The picture of a cloud of smoke (A10)."""

from functools import cache
from math import tau
from random import Random

import numpy as np
import pygame

from game.geometry.plane import polar

_PIXELS, _PUFFS = 256, 110
_PALE, _GREY = np.array((248, 249, 250)), np.array((150, 156, 165))


@cache
def cloud_picture() -> pygame.Surface:
    """Thickest at its edge, which is what blocks sight, so that the ground in it can be read."""
    across = np.linspace(-1, 1, _PIXELS, dtype=np.float32)
    x, y, random = across[None, :], across[:, None], Random(10)
    light = np.full((_PIXELS, _PIXELS), 0.5, np.float32)
    for _ in range(_PUFFS):
        size = random.uniform(0.1, 0.26)
        middle = polar((0, 0), random.random() ** 0.4 * (1.05 - size), random.uniform(0, tau))
        right, down = (x - middle[0]) / size, (y - middle[1]) / size
        cover = (1.3 - 1.3 * (right**2 + down**2)).clip(0, 0.75)
        light += cover * (0.62 - 0.55 * (right + down) - light)
    far, light = np.hypot(x, y), light.clip(0, 1)
    colour = _GREY + (_PALE - _GREY) * light[..., None]
    alpha = 255 * (0.42 + 0.3 * far**2 + 0.2 * light) * ((1 - far) * 60).clip(0, 1)
    pixels = np.dstack((colour, alpha)).astype(np.uint8)
    return pygame.image.frombytes(pixels.tobytes(), (_PIXELS, _PIXELS), "RGBA")
