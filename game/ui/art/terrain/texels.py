"""Soft pictures, which are mixed with NumPy on a grid coarser than the pixels and then enlarged."""

from collections.abc import Sequence

import numpy as np
import pygame
from shapely.geometry.base import BaseGeometry

from game.ui.art.brush import Brush
from game.ui.art.terrain.noise import Field, blurred, clouds
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.toolkit.theme import Colour

_MOST_TEXELS = 160_000  # Of one piece.


class Texels:
    """It covers the brush's clip, with `step` pixels to a texel, and a plane for each colour."""

    def __init__(self, brush: ReliefBrush, colour: Colour, step: int | None = None) -> None:
        self._brush, self._box = brush, brush.surface.get_clip()
        self._step = step or max(2, round((self._box.w * self._box.h / _MOST_TEXELS) ** 0.5))
        self.inches = self._step / brush.per_inch
        """Across one texel."""
        self.xs, self.ys = brush.grid(self._box, self._step)
        self.planes: Field = np.empty((3, len(self.ys), len(self.xs)), np.float32)
        self.planes[...] = np.reshape(colour, (3, 1, 1))
        self._corner = complex(self.xs[0], self.ys[0])
        self._picture = pygame.Surface((1, 1))

    def noise(self, inches: float, salt: int) -> Field:
        return clouds(self.xs, self.ys, inches, salt)

    def tint(self, colour: Colour, share: Field) -> None:
        for plane, value in zip(self.planes, colour, strict=True):
            plane += (value - plane) * share

    def cover(self, shapes: Sequence[BaseGeometry], blur: float = 0) -> Field:
        """1 inside some shapes and 0 outside, with an edge that is `blur` inches wide."""
        surface = pygame.Surface((len(self.xs), len(self.ys)), depth=32)
        mask = Brush(surface, (self._corner.real, self._corner.imag), 1 / self.inches)
        for shape in shapes:
            mask.fill(shape, (255, 0, 0))
        levels = pygame.surfarray.pixels_red(surface).T.astype(np.int16, "C") * 64
        found = (blurred(levels, blur / self.inches) if blur else levels).astype(np.float32)
        found /= 255 * 64
        return found

    def slope_light(self, heights: Field) -> Field:
        """How much light falls on a surface whose heights are in inches. On the flat it is 1."""
        down, across = np.gradient(heights, self.inches)
        light: Field = (1 + 0.8 * (across + down)) / np.sqrt(1 + across * across + down * down)
        return light

    def lay(self, flags: int = 0) -> None:
        pixels = np.zeros((*self.planes.shape[1:], 4), np.uint8)
        for index, plane in enumerate(self.planes[::-1]):
            pixels[..., index] = plane.clip(0, 255)
        self._picture = pygame.Surface(pixels.shape[1::-1], depth=32)
        pygame.surfarray.blit_array(self._picture, pixels.view(np.uint32)[..., 0].T)
        self.planes = self.planes[:, :0].copy()
        self._brush.lay(self._picture, self._box, self._step, flags)

    def colour_at(self, at: complex) -> Colour:
        """Once it has been laid. Small marks are a tone of what they lie on, so they are quiet."""
        place, (width, height) = (at - self._corner) / self.inches, self._picture.size
        x, y = int(place.real), int(place.imag)
        if not (0 <= x < width and 0 <= y < height):
            x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        return self._picture.get_at((x, y))[:3]
