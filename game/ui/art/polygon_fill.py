"""Filling polygons that may have holes, be translucent, or lie mostly out of view."""

from collections.abc import Iterator, Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.toolkit.theme import Colour

_FEW_CORNERS = 24  # So few are quicker to draw than to filter.
_STRIP_PIXELS = 750_000


def fill_outline(
    surface: pygame.Surface, corners: NDArray[np.float64], colour: Colour | int
) -> None:
    """The same pixels as Pygame's polygon, without its work on what is above or below the picture.

    Pygame tries each edge on each row, seen or not, and holds up the window's thread meanwhile.
    """
    if len(corners) > _FEW_CORNERS:
        rows = corners[:, 1]
        side = (rows > surface.height + 1).astype(np.int8) - (rows < -1)
        is_needed = side == 0
        is_needed[1:-1] |= (side[1:-1] != side[:-2]) | (side[1:-1] != side[2:])
        is_needed[[0, -1]] = True
        corners = corners[is_needed]
    if len(corners) > 2:
        pygame.draw.polygon(surface, colour, corners.tolist())


def blend_outlines(
    surface: pygame.Surface, rings: Sequence[NDArray[np.float64]], colour: Colour
) -> None:
    """Blend a colour over the first ring, less the others, which are its holes."""
    for strip in strips(bounding_rect(rings[0]).clip(surface.get_clip())):
        layer = pygame.Surface(strip.size, pygame.SRCALPHA)
        for index, ring in enumerate(rings):
            fill_outline(layer, np.floor(ring) - strip.topleft, (0, 0, 0, 0) if index else colour)
        surface.blit(layer, strip)


def bounding_rect(corners: NDArray[np.float64]) -> pygame.Rect:
    (left, top), (right, bottom) = corners.min(0).tolist(), corners.max(0).tolist()
    return pygame.Rect(left, top, right - left + 2, bottom - top + 2)


def strips(rect: pygame.Rect, row_height: int = 1) -> Iterator[pygame.Rect]:
    """Split a large rectangle into horizontal strips, to be painted in turn with less memory."""
    rows = max(_STRIP_PIXELS // max(rect.width * row_height, 1), 1)
    for top in range(rect.top, rect.bottom, rows) if rect else ():
        yield pygame.Rect(rect.left, top, rect.width, min(rows, rect.bottom - top))
