"""The soft, white pictures from which light, fire, smoke, dust and scorching are tinted."""

from functools import cache, lru_cache
from math import log2

import numpy as np
import pygame
from numpy.typing import NDArray

PUFF_KINDS = 4
_MASTER = 192  # Pixels.
_STEPS_AN_OCTAVE, _LARGEST = 5, 640


def stepped(pixels: float) -> int:
    """The nearest of a few sizes, so that what grows does not make a new picture in each frame.

    >>> stepped(63), stepped(66), stepped(5000)
    (64, 64, 640)
    """
    step = round(log2(max(pixels, 2)) * _STEPS_AN_OCTAVE)
    return min(round(float(2 ** (step / _STEPS_AN_OCTAVE))), _LARGEST)


@lru_cache(maxsize=24)
def pool_of_light(pixels: int) -> pygame.Surface:
    """Opaque, and black at its edge, for adding to what is beneath."""
    distance, _ = _polar(pixels)
    level = np.clip(1 - distance, 0, 1) ** 2 * 255
    picture = pygame.Surface((pixels, pixels), depth=32)
    pygame.surfarray.blit_array(picture, np.dstack([level.astype(np.uint8)] * 3))
    return picture


@lru_cache(maxsize=64)
def puff(pixels: int, kind: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_master_puff(kind), (pixels, pixels))


@cache
def _master_puff(kind: int) -> pygame.Surface:
    """A billow, lit from the upper left."""
    (distance, _), lumps = _polar(_MASTER), _noise(kind, (4, 8, 17, 36))
    depth = np.clip((1 - distance) * 2.3 + (lumps - 0.62) * 2.2, 0, 1) * np.clip(
        5 - 5 * distance, 0, 1
    )
    across = np.add.outer(*[np.linspace(-1, 1, _MASTER)] * 2)
    relief = np.roll(lumps, (-4, -4), (0, 1)) - lumps
    return _picture(
        np.clip(0.95 + relief * 2.4 - 0.16 * across, 0.5, 1), depth * depth * (3 - 2 * depth)
    )


@cache
def scorch(kind: int) -> pygame.Surface:
    """Soot that has been thrown outwards. It has no rim, so that it is not taken for a crater."""
    (distance, angle), random = _polar(_MASTER), np.random.default_rng(kind)
    turn = np.linspace(-np.pi, np.pi, 61)
    rays = np.interp(angle, turn, random.uniform(0, 1, len(turn)) ** 2, period=2 * np.pi)
    depth = np.clip(1 - distance / (0.78 + 0.22 * rays), 0, 1)
    depth *= np.clip(2.6 * _noise(kind, (6, 14, 40, 90)) - 0.45, 0, 2)
    return _picture(np.full_like(depth, 0.06), np.clip(depth, 0, 0.6))


def _polar(pixels: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    across = np.linspace(-1, 1, pixels)
    return np.hypot(across[:, None], across), np.arctan2(across, across[:, None])


def _noise(seed: int, grains: tuple[int, ...]) -> NDArray[np.float64]:
    """From 0 to 1. Each finer grain counts for less."""
    random, total = np.random.default_rng(seed), np.zeros((_MASTER, _MASTER))
    weights = [0.55**octave for octave in range(len(grains))]
    for grain, weight in zip(grains, weights, strict=True):
        knots = np.abs(np.linspace(0, grain - 1, _MASTER)[:, None] - np.arange(grain))
        blend = 0.5 + 0.5 * np.cos(np.pi * np.minimum(knots, 1))
        total += weight * blend @ random.uniform(0, 1, (grain, grain)) @ blend.T
    return total / sum(weights)


def _picture(shade: NDArray[np.float64], opacity: NDArray[np.float64]) -> pygame.Surface:
    picture = pygame.Surface(shade.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(picture)[:] = (255 * shade[..., None]).astype(np.uint8)
    pygame.surfarray.pixels_alpha(picture)[:] = (255 * opacity).astype(np.uint8)
    return picture
