"""The editor's keys that have no button."""

from functools import partial

import pygame

from game.editor.arranging import sliding, stretching, turning
from game.editor.items import Motion, Sort, Thing, middle_of
from game.geometry.plane import Point
from game.ui.app import App
from game.ui.board.keys import ARROWS, bind_camera
from game.ui.editor.handles import TURN_STEP
from game.ui.editor.inspector import Inspector
from game.ui.editor.pages import terrain
from game.ui.editor.pages.page import Page
from game.ui.editor.tools import Selecting, Stamp
from game.ui.toolkit.controls import Sheet

_FINE = 0.1


class Shortcuts:
    _copied: tuple[Thing, ...] = ()
    """Shared by all, so that terrain can be carried from one file to another."""

    def __init__(self, app: App, page: Page, inspector: Inspector) -> None:
        self._app, self._page, self._inspector = app, page, inspector
        self._desk, self._table = page.desk, page.table
        self._pivot: tuple[object, Point] = (None, (0, 0))
        """The data as the last turn left it, and what that turned about."""

    def bind(self, sheet: Sheet) -> None:
        sheet.bind(self._back, "escape")
        if self._app.focus:  # Enter and the arrows are then for the inspector.
            sheet.bind(self._back, "return")
            return
        desk, tool = self._desk, self._table.tool
        bind_camera(sheet, self._table.camera)
        if tool.pressed:
            return
        for key, (x, y) in ARROWS.items():
            step = desk.grid or _FINE
            sheet.bind(partial(self._nudge, (x * step, y * step)), key)
            sheet.bind(partial(self._nudge, (x * _FINE, y * _FINE)), f"shift+{key}")
        sheet.bind(tool.finish, "return")
        sheet.bind(self._delete, "backspace", "delete")
        sheet.bind(partial(self._turn, -1), "q", repeats=True)
        sheet.bind(partial(self._turn, 1), "e", repeats=True)
        sheet.bind(self._flip, "f")
        sheet.bind(desk.mirror, "m")
        sheet.bind(partial(terrain.raised, self._page, 1), "page up")
        sheet.bind(partial(terrain.raised, self._page, -1), "page down")
        sheet.bind(desk.duplicate, "ctrl+d")
        sheet.bind(self._select_all, "ctrl+a")
        sheet.bind(self._copy, "ctrl+c")
        sheet.bind(self._cut, "ctrl+x")
        sheet.bind(self._paste, "ctrl+v")

    def _back(self) -> None:
        table = self._table
        if self._app.focus:
            self._app.focus = ""
        elif table.overlays.put_down() or table.tool.let_go():
            pass
        elif not isinstance(table.tool, Selecting):
            table.take_up()
        elif self._desk.selection:
            self._inspector.back()

    def _nudge(self, by: Point) -> None:
        self._desk.move("Move", sliding(by), run="nudge")

    def _turn(self, way: int) -> None:
        desk = self._desk
        angle = way * (1 if pygame.key.get_mods() & pygame.KMOD_SHIFT else TURN_STEP)
        if not self._table.tool.turn(turning((0, 0), angle)) and desk.selected:
            # About one point throughout, or a lopsided piece would creep.
            turned, about = self._pivot
            about = about if turned == (id(desk.data), desk.selection) else middle_of(desk.selected)
            desk.move("Turn", turning(about, angle), run="turn")
            self._pivot = (id(desk.data), desk.selection), about

    def _flip(self) -> None:
        def flip(about: Point) -> Motion:
            return stretching(about, -1, 1)

        if not self._table.tool.turn(flip((0, 0))) and self._desk.selected:
            self._desk.move("Flip", flip(middle_of(self._desk.selected)))

    def _delete(self) -> None:
        """A profile or a rule has its own button, which knows whether it is in use."""
        has_button = any(at[0] in ("profiles", "rules", "drill") for at in self._desk.selection)
        if not (self._table.tool.take_back() or has_button):
            self._desk.delete()

    def _cut(self) -> None:
        if self._copy():
            self._desk.delete()

    def _select_all(self) -> None:
        self._table.take_up()
        self._desk.select(
            *(w for w, each in self._desk.things.items() if each.sort is not Sort.ZONE)
        )

    def _copy(self) -> bool:
        if things := tuple(each for each in self._desk.selected if each.sort is not Sort.ZONE):
            Shortcuts._copied = things
            self._app.notify("Copied. Ctrl+V puts it in your hand.")
        return bool(things)

    def _paste(self) -> None:
        desk = self._desk

        def fits(thing: Thing) -> bool:
            if thing.unit:
                return desk.draft.is_scenario and isinstance(
                    thing.unit, desk.stage.ruleset.unit_type
                )
            return desk.draft.is_scenario or thing.where[0] == "map"

        if things := [*filter(fits, self._copied)]:
            self._table.take_up(Stamp.of_copies(desk, things))
        else:
            self._app.notify("Nothing that could go here has been copied.")
