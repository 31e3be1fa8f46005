"""Filling an outline, of which most may be out of view."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.toolkit.theme import Colour

_FEW = 24  # Corners that are quicker to draw than to sort out.


def fill_outline(surface: pygame.Surface, corners: NDArray[np.float64], colour: Colour) -> None:
    """The same pixels as Pygame's polygon, without its work on what is above or below the picture.

    Pygame tries each edge on each row, seen or not, and holds up the window's thread meanwhile.
    """
    if len(corners) > _FEW:
        rows = corners[:, 1]
        side = (rows > surface.height + 1).astype(np.int8) - (rows < -1)
        is_needed = side == 0
        is_needed[1:-1] |= (side[1:-1] != side[:-2]) | (side[1:-1] != side[2:])
        is_needed[[0, -1]] = True
        corners = corners[is_needed]
    if len(corners) > 2:
        pygame.draw.polygon(surface, colour, corners.tolist())
