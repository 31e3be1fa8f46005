"""Opening the window, or drawing it with no display."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import pygame

from game.engine.errors import SnapfireError
from game.engine.sides import Side
from game.formats.checksums import sealed
from game.geometry.board import Board
from game.match.match import Match
from game.match.replay import Replay
from game.match.viewpoints import Viewpoint
from game.training.debrief import debrief, sides_to_judge
from game.training.drill_chances import drill_enemy
from game.ui import loading
from game.ui.app import App
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look
from game.ui.art.miniatures import miniature
from game.ui.battle.screen import BattleScreen
from game.ui.board.map_screen import MapScreen
from game.ui.board.table_pictures import encoded
from game.ui.crash import rescue
from game.ui.menu.crashed import CrashScreen
from game.ui.menu.screen import MainMenu
from game.ui.preferences import Preferences, load_preferences
from game.ui.replay.report_pictures import illustrated_report
from game.ui.replay.screen import ReplayScreen
from game.ui.runtime import tune_runtime
from game.ui.toolkit import window
from game.ui.toolkit.dialogs import Confirm, Message
from game.ui.training.drill import screen_for

if TYPE_CHECKING:
    from game.editor.armies.draft import ArmyDraft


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
    app = _app_at_menu(surface, preferences)
    if match:
        app.push(screen_for(app, match))
    app.draw()
    return app


def _app_at_menu(surface: pygame.Surface, preferences: Preferences) -> App:
    app = App(surface, preferences)
    app.on_error = lambda text: app.push(Message(app, "That did not work", text))
    app.on_unsaved = lambda text, go: app.push(Confirm(app, "Lose it?", text, "Leave anyway", go))
    app.show(menu := MainMenu(app))
    app.on_drop, app.on_pack = menu.take_file, menu.drop_file
    return app


def create_window() -> pygame.Surface:
    _start_pygame()
    loading.show_title()
    is_wanted = pygame.display.get_init() and (
        os.environ.get("SDL_VIDEODRIVER") == pygame.display.get_driver()
    )
    if not (loading.is_in_use() or is_wanted):
        raise NoWindowError(
            "There is no display to open a window on. These commands need none: "
            "list, sim, balance, test, export, report, roster, import, pack, sight, odds, check "
            "and render. See snapfire --help."
        )
    surface = window.surface() or window.set_mode(load_preferences().full_screen)
    window.set_icon(miniature(Look(Livery(Side.RED), "rifle"), 40, 45))
    return surface


def open_window(
    match: Match | None = None,
    is_replay: bool = False,
    first: Callable[[App], object] = lambda _: None,
    viewpoint: Viewpoint | None = None,
) -> None:
    """At the menu, in a game, in its replay, or at whatever `first` opens."""
    tune_runtime()
    app = _app_at_menu(create_window(), load_preferences())
    try:
        first(app)
        run(app, match, is_replay, viewpoint)
    except KeyboardInterrupt:
        pass
    finally:
        app.quit()  # Waits for the last autosave.
        window.close()


def open_army_builder(draft: "ArmyDraft") -> None:
    def open_it(app: App) -> None:
        menu = app.screens[0]
        assert isinstance(menu, MainMenu)
        menu.open_armies(draft)

    open_window(first=open_it)


def run(
    app: App,
    match: Match | None = None,
    is_replay: bool = False,
    viewpoint: Viewpoint | None = None,
) -> None:
    """After a fault of the program's own, the user is told what was saved, and may go on."""
    while app.screens:
        try:
            if match:
                menu = app.screens[0]
                assert isinstance(menu, MainMenu)
                if is_replay:
                    menu.replay(match, viewpoint)
                else:
                    menu.play(match)
            app.run()
        except Exception as error:
            if isinstance(app.screens[-1] if app.screens else None, CrashScreen):
                raise
            battles = (each.session for each in app.screens if isinstance(each, BattleScreen))
            text = rescue(error, [each.match for each in battles if not each.is_temporary])
            print(text, file=sys.stderr)
            while app.screens:
                with suppress(Exception):  # What has just failed may fail again as it closes.
                    app.pop()
            app.push(CrashScreen(app, text))
        match = None


def report_page(match: Match, has_debrief: bool, viewpoint: Viewpoint | None = None) -> str:
    _start_pygame()
    viewpoint, mistakes = viewpoint or Viewpoint.to_export(match), None
    if has_debrief and viewpoint is Viewpoint.TRUTH:
        replay = Replay(viewpoint.observe(match))
        mistakes = debrief(replay, sides_to_judge(match), enemy=drill_enemy(match))
    return illustrated_report(match, mistakes, viewpoint=viewpoint)


def render_picture(
    subject: Match | Board, size: tuple[int, int], kind: str, viewpoint: Viewpoint | None = None
) -> bytes:
    _start_pygame()
    app = App(pygame.Surface(size, depth=32), Preferences())
    if isinstance(subject, Board):
        app.show(MapScreen(app, subject))
    elif viewpoint or subject.game.state.has_fog:  # The replay says whose knowledge it shows.
        viewpoint = viewpoint or Viewpoint.to_export(subject)
        app.show(screen := ReplayScreen(app, subject, lambda _: None, viewpoint))
        screen.session.go_to(screen.session.replay.last)
    else:  # As a spectator sees it, since a picture may be sent to anyone.
        app.show(BattleScreen(app, subject.without_secrets()))
    app.draw()
    return sealed(encoded(app.surface, kind))
