"""Shadows, worked out from a map of heights, so that each is as long as its piece is high."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor, log2

import numpy as np
import pygame
from numpy.typing import NDArray

from game.geometry.plane import Point
from game.ui.art.polygon_fill import fill_outline
from game.ui.art.terrain.colours import blend
from game.ui.art.terrain.noise import blurred, embossed_tile
from game.ui.toolkit.theme import WHITE, Colour

SHADOW_LENGTH = 0.75
"""Inches that a shadow reaches east, and also south, for each level."""
HIGHEST = 6
"""Levels. Anything higher casts no longer a shadow."""

_STEPS, _TABLE_TOP = 36, 14  # Of the map's 256: to a level, and below the table for water.
_FINE = 8  # Fractions of a step, for the sums.
_MOST_TEXELS = 1_500_000
_PENUMBRA, _AMBIENT = 0.07, 0.42  # Inches: the blur of a shadow, and the reach of a corner's gloom.
_GRAIN_INCHES = 24

_Heights = NDArray[np.int16]


class HeightMap:
    """The height at each pixel of a picture, and of the ground that can cast shadows into it."""

    def __init__(self, size: tuple[int, int], origin: Point, per_inch: float, top: float) -> None:
        reach = (min(top + 0.5, HIGHEST) * SHADOW_LENGTH + _AMBIENT) * per_inch
        self._step = ceil(((size[0] + reach) * (size[1] + reach) / _MOST_TEXELS) ** 0.5)
        self._per_inch = per_inch / self._step
        self._before, after = ceil(reach / self._step), ceil(_AMBIENT * self._per_inch) + 1
        self._shown = ceil(size[0] / self._step), ceil(size[1] / self._step)
        self._map = pygame.Surface([self._before + each + after for each in self._shown], depth=8)
        self._map.fill(_TABLE_TOP)
        left, upper = (each - self._before / self._per_inch for each in origin)
        width, height = (each / self._per_inch for each in self._map.size)
        self.bounds = left, upper, left + width, upper + height
        self._is_flat = True

    def poly(self, ring: Sequence[complex], top: float) -> None:
        (x, y, _, _), scale = self.bounds, self._per_inch
        corners = [((each.real - x) * scale, (each.imag - y) * scale) for each in ring]
        pygame.draw.polygon(self._map, self._index(top), corners)

    def outline(self, corners: NDArray[np.float64], top: float) -> None:
        fill_outline(self._map, (corners - self.bounds[:2]) * self._per_inch, self._index(top))

    def disc(self, at: complex, radius: float, top: float) -> None:
        middle = (at - complex(*self.bounds[:2])) * self._per_inch
        pygame.draw.circle(
            self._map, self._index(top), (middle.real, middle.imag), radius * self._per_inch
        )

    def shade(self, picture: pygame.Surface, colour: Colour) -> None:
        """Darken what lies in shadow, or in a corner, towards `colour`."""
        if self._is_flat:
            return
        heights = pygame.surfarray.pixels2d(self._map).T.astype(np.int16) * _FINE
        level, (width, height), first = _STEPS * _FINE, self._shown, self._before
        shown = np.s_[first : first + height, first : first + width]
        cast = (self._ceiling(heights) - heights).clip(0, level // 5) * 7 // 2
        dark = blurred(cast, _PENUMBRA * self._per_inch)[shown]
        # The gloom at the foot of a piece lies mostly on the side away from the sun.
        reach = _AMBIENT * self._per_inch
        back = first - int(reach * 0.3)
        around = blurred(heights, reach)[back : back + height, back : back + width]
        dark += (around - heights[shown]).clip(0, level // 3) // 2
        mask = pygame.image.frombuffer(dark.astype(np.uint8, "C").data, self._shown, "P")
        mask.set_palette(_shades(colour))
        light = pygame.Surface(self._shown, depth=32)
        light.blit(mask)
        if self._step > 1:
            light = pygame.transform.scale_by(light, self._step)
        picture.blit(light, special_flags=pygame.BLEND_RGB_MULT)

    def _ceiling(self, heights: _Heights) -> _Heights:
        """The height up to which each place is in shadow. Each pass doubles the reach."""
        ceiling, fall = heights.copy(), _STEPS * _FINE / (SHADOW_LENGTH * self._per_inch)
        for far in (2**power for power in range(self._before.bit_length())):
            lowered = ceiling[:-far, :-far] - min(round(fall * far), 256 * _FINE)
            np.maximum(ceiling[far:, far:], lowered, out=ceiling[far:, far:])
        return ceiling

    def _index(self, top: float) -> int:
        self._is_flat = False
        return max(round(_TABLE_TOP + min(top, HIGHEST + 0.5) * _STEPS), 0)


@lru_cache(maxsize=8)
def _shades(colour: Colour) -> list[Colour]:
    return [blend(WHITE, colour, index / 255) for index in range(256)]


def add_grain(picture: pygame.Surface, origin: Point, per_inch: float, strength: int) -> None:
    """A rough surface, as fine as the pixels. Its scale halves each time that the zoom doubles."""
    tile = _grain(strength)
    side = _GRAIN_INCHES * per_inch
    side /= 2 ** floor(log2(side / tile.width) + 0.3)
    tile = pygame.transform.smoothscale(tile, (ceil(side) + 1,) * 2)
    for top, bottom in _tiling(origin[1] * per_inch, picture.height, side):
        for left, right in _tiling(origin[0] * per_inch, picture.width, side):
            part = 0, 0, right - left, bottom - top
            picture.blit(tile, (left, top), part, pygame.BLEND_RGB_MULT)


def _tiling(start: float, length: int, side: float) -> list[tuple[int, int]]:
    tiles = range(floor(start / side), ceil((start + length) / side))
    return [(round(each * side - start), round((each + 1) * side - start)) for each in tiles]


@lru_cache(maxsize=2)
def _grain(strength: int) -> pygame.Surface:
    grey = (255 + strength * (embossed_tile() - 1.5)).clip(0, 255).astype(np.uint32) * 0x010101
    tile = pygame.Surface(grey.shape, depth=32)
    pygame.surfarray.blit_array(tile, grey.T)
    return tile
