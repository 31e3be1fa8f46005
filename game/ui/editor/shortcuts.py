"""The editor's keys that have no button."""

from functools import partial

import pygame

from game.editor.handles import TURN_STEP
from game.editor.items import Category, Item, centre_of
from game.editor.transforms import Transform, rotation, scaling, translation
from game.geometry.plane import Point
from game.ui.app import App
from game.ui.board.keys import ARROWS, bind_camera
from game.ui.editor.inspector import Inspector
from game.ui.editor.pages import terrain
from game.ui.editor.pages.page import Page
from game.ui.editor.tools import SelectTool, StampTool
from game.ui.toolkit.controls import Sheet

_FINE = 0.1


class Shortcuts:
    _copied: tuple[Item, ...] = ()
    """Shared by all, so that terrain can be carried from one file to another."""

    def __init__(self, app: App, page: Page, inspector: Inspector) -> None:
        self._app, self._page, self._inspector = app, page, inspector
        self._session, self._viewport = page.session, page.viewport
        self._pivot: tuple[object, Point] = (None, (0, 0))
        """The data as the last turn left it, and what that turned about."""

    def bind(self, sheet: Sheet) -> None:
        sheet.bind(self._back, "escape")
        if self._app.focus:  # Enter and the arrows are then for the inspector.
            sheet.bind(self._back, "return")
            return
        session, tool = self._session, self._viewport.tool
        bind_camera(sheet, self._viewport.camera)
        if tool.pressed:
            return
        for key, (x, y) in ARROWS.items():
            step = session.grid or _FINE
            sheet.bind(partial(self._nudge, (x * step, y * step)), key)
            sheet.bind(partial(self._nudge, (x * _FINE, y * _FINE)), f"shift+{key}")
        sheet.bind(tool.finish, "return")
        sheet.bind(self._delete, "backspace", "delete")
        sheet.bind(partial(self._turn, -1), "q", repeats=True)
        sheet.bind(partial(self._turn, 1), "e", repeats=True)
        sheet.bind(self._flip, "f")
        sheet.bind(session.mirror, "m")
        sheet.bind(partial(terrain.raised, self._page, 1), "page up")
        sheet.bind(partial(terrain.raised, self._page, -1), "page down")
        sheet.bind(session.duplicate, "ctrl+d")
        sheet.bind(self._select_all, "ctrl+a")
        sheet.bind(self._copy, "ctrl+c")
        sheet.bind(self._cut, "ctrl+x")
        sheet.bind(self._paste, "ctrl+v")

    def _back(self) -> None:
        viewport = self._viewport
        if self._app.focus:
            self._app.focus = ""
        elif viewport.overlays.put_down() or viewport.tool.cancel_drag():
            pass
        elif not isinstance(viewport.tool, SelectTool):
            viewport.set_tool()
        elif self._session.selection:
            self._inspector.back()

    def _nudge(self, by: Point) -> None:
        self._session.move("Move", translation(by), run="nudge")

    def _turn(self, way: int) -> None:
        session = self._session
        angle = way * (1 if pygame.key.get_mods() & pygame.KMOD_SHIFT else TURN_STEP)
        if not self._viewport.tool.turn(rotation((0, 0), angle)) and session.selected:
            # About one point throughout, or a lopsided piece would creep.
            turned, about = self._pivot
            about = (
                about
                if turned == (id(session.data), session.selection)
                else centre_of(session.selected)
            )
            session.move("Turn", rotation(about, angle), run="turn")
            self._pivot = (id(session.data), session.selection), about

    def _flip(self) -> None:
        def flip(about: Point) -> Transform:
            return scaling(about, -1, 1)

        if not self._viewport.tool.turn(flip((0, 0))) and self._session.selected:
            self._session.move("Flip", flip(centre_of(self._session.selected)))

    def _delete(self) -> None:
        """A profile or a rule has its own button, which knows whether it is in use."""
        has_button = any(at[0] in ("profiles", "rules", "drill") for at in self._session.selection)
        if not (self._viewport.tool.undo_click() or has_button):
            self._session.delete()

    def _cut(self) -> None:
        if self._copy():
            self._session.delete()

    def _select_all(self) -> None:
        self._viewport.set_tool()
        self._session.select(
            *(w for w, each in self._session.items.items() if each.category is not Category.ZONE)
        )

    def _copy(self) -> bool:
        if items := tuple(
            each for each in self._session.selected if each.category is not Category.ZONE
        ):
            Shortcuts._copied = items
            self._app.notify("Copied. Ctrl+V puts it in your hand.")
        return bool(items)

    def _paste(self) -> None:
        session = self._session

        def fits(item: Item) -> bool:
            if item.unit:
                return session.draft.is_scenario and isinstance(
                    item.unit, session.preview.ruleset.unit_type
                )
            return session.draft.is_scenario or item.where[0] == "map"

        if items := [*filter(fits, self._copied)]:
            self._viewport.set_tool(StampTool.of_copies(session, items))
        else:
            self._app.notify("Nothing that could go here has been copied.")
