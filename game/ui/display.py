"""The window's size: most of the desktop, or all of it."""

import pygame

from game.ui.theme import SMALLEST_WINDOW

_SHARE = 0.85


def set_mode(is_full_screen: bool) -> pygame.Surface:
    desktop = pygame.display.get_desktop_sizes()[0]
    if is_full_screen:
        # At the desktop's own size, so that the monitor need not change its mode.
        return pygame.display.set_mode(desktop, pygame.FULLSCREEN)
    sides = zip(desktop, SMALLEST_WINDOW, strict=True)
    size = [max(round(side * _SHARE), least) for side, least in sides]
    return pygame.display.set_mode(size, pygame.RESIZABLE)
