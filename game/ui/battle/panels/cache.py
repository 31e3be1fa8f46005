"""A panel's picture and controls, kept from frame to frame while what it shows is the same."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.ui.toolkit.controls import Control, Gui


class PanelCache:
    def __init__(self) -> None:
        self._subject: object = None
        self._picture = pygame.Surface((0, 0))
        self._controls: list[Control] = []

    def draw(
        self,
        gui: Gui,
        rect: FRect,
        subject: object,
        draw: Callable[[], object],
        is_static: bool = False,
    ) -> None:
        """`draw` must fill the rectangle, and depend only on `subject`, the mouse and focus.

        If it `is_static`, it does not even depend on those two.
        """
        place, first = gui.pixels(rect), len(gui.controls)
        subject = place, gui.scale, gui.lengths, gui.sides, subject
        is_in_use = not is_static and (gui.is_hovered(rect) or gui.focus)
        if is_in_use or not gui.surface.get_clip().contains(place):
            self._subject = None
            draw()
        elif subject == self._subject:
            gui.surface.blit(self._picture, place)
            gui.controls += self._controls
        else:
            draw()
            self._subject, self._controls = subject, gui.controls[first:]
            self._picture = gui.surface.subsurface(place).copy()
