"""Opening the window, or drawing it with no display."""

import os
from io import BytesIO
from pathlib import Path

import pygame

from game.engine.errors import SnapfireError
from game.engine.sides import Side
from game.files.disk import write_atomically
from game.files.saves import Match
from game.geometry.board import Board
from game.ui import theme
from game.ui.app import App
from game.ui.art import sprites
from game.ui.preferences import Preferences, load_preferences
from game.ui.screens.battle import BattleScreen
from game.ui.screens.dialogs import Message
from game.ui.screens.map_view import MapView
from game.ui.screens.menu import MainMenu

_INVISIBLE = ("offscreen", "dummy", "evdev")


class NoWindowError(SnapfireError):
    pass


def _start_pygame() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise NoWindowError(
            "The package pygame has overwritten pygame-ce, which Snapfire needs. To repair it:\n"
            "  pip uninstall -y pygame pygame-ce && pip install pygame-ce"
        )
    pygame.font.init()


def new_app(surface: pygame.Surface, preferences: Preferences, match: Match | None = None) -> App:
    app = App(surface, preferences)
    app.on_error = lambda text: app.push(Message(app, "That did not work", text))
    app.show(MainMenu(app))
    if match:
        app.push(BattleScreen(app, match))
    app.draw()
    return app


def create_window() -> pygame.Surface:
    _start_pygame()
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
    except pygame.error:
        driver = ""
    # With no display SDL may fall back to a window that nobody can see.
    if not driver or (driver in _INVISIBLE and os.environ.get("SDL_VIDEODRIVER") != driver):
        raise NoWindowError(
            "There is no display to open a window on. These commands need none: "
            "list, sim, sight, odds, check and render. See snapfire --help."
        )
    desktop = pygame.display.get_desktop_sizes()[0]
    size = [
        max(round(side * 0.85), least)
        for side, least in zip(desktop, theme.SMALLEST_WINDOW, strict=True)
    ]
    pygame.display.set_caption("Snapfire")
    pygame.display.set_icon(sprites.base(Side.RED, "fire", 48, False))
    return pygame.display.set_mode(size, pygame.RESIZABLE)


def open_window(match: Match | None = None) -> None:
    app = new_app(create_window(), load_preferences(), match)
    try:
        app.run()
    except KeyboardInterrupt:
        pass
    finally:
        app.quit()  # Waits for the last autosave.
        pygame.display.quit()


def render_picture(subject: Match | Board, size: tuple[int, int], path: Path) -> None:
    _start_pygame()
    app = App(pygame.Surface(size, depth=32), Preferences())
    app.show(MapView(app, subject) if isinstance(subject, Board) else BattleScreen(app, subject))
    app.draw()
    picture = BytesIO()
    pygame.image.save(
        app.surface, picture, "jpg" if path.suffix.lower() in (".jpg", ".jpeg") else "png"
    )
    write_atomically(path, picture.getvalue())
