"""A panel's picture and controls, kept from frame to frame while what it shows is the same."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.ui.toolkit.controls import Control, Sheet


class PanelCache:
    def __init__(self) -> None:
        self._subject: object = None
        self._picture = pygame.Surface((0, 0))
        self._controls: list[Control] = []

    def draw(self, sheet: Sheet, rect: FRect, subject: object, draw: Callable[[], object]) -> None:
        """`draw` must fill the rectangle, and depend only on `subject`, the mouse and focus."""
        place, first = sheet.pixels(rect), len(sheet.controls)
        subject = place, sheet.scale, subject
        if sheet.is_hovered(rect) or sheet.focus or not sheet.surface.get_clip().contains(place):
            self._subject = None
            draw()
        elif subject == self._subject:
            sheet.surface.blit(self._picture, place)
            sheet.controls += self._controls
        else:
            draw()
            self._subject, self._controls = subject, sheet.controls[first:]
            self._picture = sheet.surface.subsurface(place).copy()
