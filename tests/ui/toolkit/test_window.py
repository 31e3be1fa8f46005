"""Small and scaled displays. The desktop's scaling is mocked."""

import os
from types import SimpleNamespace

import pygame
import pytest

from game.ui.setup.screen import SetupScreen
from game.ui.toolkit import window
from tests.ui.window_driver import WindowDriver


def test_windows_is_asked_not_to_stretch_the_picture():
    assert os.environ["SDL_WINDOWS_DPI_AWARENESS"] == "permonitorv2"


@pytest.mark.parametrize(
    ("desktop", "scale", "size", "ui_scale"),
    [
        ((1920, 1080), 1, (1632, 918), 1.06),
        ((1920, 1080), 1.25, (1632, 918), 1.25),
        ((1920, 1080), 1.5, (1896, 915), 1.27),
        ((3840, 2160), 2.5, (3264, 1836), 2.5),
        ((1366, 768), 1, (1280, 658), 0.91),
        ((1280, 720), 1, (1264, 610), 0.85),
    ],
)
def test_the_window_fits_and_follows_the_desktops_scale(
    desktop, scale, size, ui_scale, monkeypatch
):
    monkeypatch.setattr(window, "_windows_scale", lambda: scale)
    assert window.window_size(desktop) == size
    assert WindowDriver(size=size).app.scale == pytest.approx(ui_scale, abs=0.01)


@pytest.mark.parametrize(("asked", "given"), [(0, 2), (100, 2), (125, 2.25)])
def test_on_a_retina_display_the_pointer_is_given_in_points(asked, given, monkeypatch):
    pixels = SimpleNamespace(width=2880)
    retina = SimpleNamespace(size=(1440, 810), get_surface=lambda: pixels)
    monkeypatch.setattr(window, "_high_dpi_window", retina)
    player = WindowDriver(size=(2880, 1620), scale=asked)
    assert player.app.scale == given
    player.click_pixel([each * given / 2 for each in player.app.gui.for_key("n").rect.center])
    assert isinstance(player.screen, SetupScreen)


def test_a_desktop_in_points_gets_one_high_dpi_window(monkeypatch):
    made, make = [], pygame.Window
    pygame.display.init()
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "cocoa")
    monkeypatch.setattr(pygame, "Window", lambda *a, **k: made.append(k) or make(*a, **k))
    try:
        for is_full_screen in (False, True, False):
            assert window.set_mode(is_full_screen) is window.surface()
            window.flip()
    finally:
        window.close()
    assert [each["allow_high_dpi"] for each in made] == [True]
