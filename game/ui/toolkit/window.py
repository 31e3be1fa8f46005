"""The window on the desktop: its size, and how many pixels the desktop's scaling gives it."""

import ctypes
import sys

import pygame

from game.ui.toolkit.theme import SMALLEST_WINDOW

_TITLE = "Snapfire"
_SHARE = 0.85  # Of the desktop's width and height.
_DECORATIONS = (16, 110)  # Room for the window's frame and title, and a task bar or a dock.
_INVISIBLE = ("offscreen", "dummy", "evdev")
_MEASURED_IN_POINTS = ("cocoa", "wayland")

_high_dpi_window: pygame.Window | None = None
"""Where the desktop is measured in points, `pygame.display` would give one pixel for each."""


def is_visible() -> bool:
    """With no display, SDL may fall back to a window that nobody can see."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in _INVISIBLE


def set_icon(picture: pygame.Surface) -> None:
    (_high_dpi_window or pygame.display).set_icon(picture)


def set_mode(is_full_screen: bool) -> pygame.Surface:
    """Open the window, or change the one that is open."""
    desktop = pygame.display.get_desktop_sizes()[0]
    size = window_size(desktop)
    if pygame.display.get_driver() in _MEASURED_IN_POINTS:
        return _set_high_dpi_mode(size, is_full_screen)
    pygame.display.set_caption(_TITLE)
    if is_full_screen:
        # At the desktop's own size, so that the monitor need not change its mode.
        return pygame.display.set_mode(desktop, pygame.FULLSCREEN)
    return pygame.display.set_mode(size, pygame.RESIZABLE)


def _set_high_dpi_mode(size: tuple[int, int], is_full_screen: bool) -> pygame.Surface:
    global _high_dpi_window
    window = _high_dpi_window or pygame.Window(_TITLE, size, resizable=True, allow_high_dpi=True)
    _high_dpi_window = window
    if is_full_screen:
        window.set_fullscreen(desktop=True)
    else:
        window.set_windowed()
    return window.get_surface()


def close() -> None:
    global _high_dpi_window
    if _high_dpi_window:
        _high_dpi_window.destroy()
        _high_dpi_window = None
    pygame.display.quit()


def window_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """Most of the desktop, and never more than it has room for."""
    scale = _windows_scale()
    width, height = (
        round(min(max(side * _SHARE, least * scale), side - taken * scale))
        for side, least, taken in zip(desktop, SMALLEST_WINDOW, _DECORATIONS, strict=True)
    )
    return width, height


def surface() -> pygame.Surface | None:
    return _high_dpi_window.get_surface() if _high_dpi_window else pygame.display.get_surface()


def flip(changed: pygame.Rect | None = None) -> None:
    if _high_dpi_window:
        _high_dpi_window.flip()
    elif changed:
        pygame.display.update(changed)
    else:
        pygame.display.flip()


def park_pointer() -> None:
    """Move the mouse to the middle of the window's top edge."""
    if shown := surface():
        pygame.mouse.set_pos(shown.width / pixel_density() / 2, 20)


def place_input_method(field: pygame.Rect) -> None:
    """Make the input method's list of candidates open beside a text field, given in pixels."""
    if pygame.display.get_init():
        pygame.key.set_text_input_rect([round(each / pixel_density()) for each in field])


def pixel_density() -> float:
    """Pixels for each unit of the pointer's coordinates: 2 on a Retina display."""
    window = _high_dpi_window
    return window.get_surface().width / window.size[0] if window else 1.0


def desktop_scale() -> float:
    """How much larger than usual other programs draw their text, in pixels."""
    return pixel_density() * _windows_scale()


def _windows_scale() -> float:
    """Windows measures its desktop in pixels, and leaves the scaling to a DPI-aware program."""
    if sys.platform == "win32" and pygame.display.get_init():
        return float(ctypes.windll.user32.GetDpiForSystem() / 96)
    return 1.0
