"""The editor's keyboard shortcuts that have no button."""

from functools import partial

import pygame

from game.editor.handles import TURN_STEP
from game.editor.items import Item, centre_of, without_zones
from game.editor.transforms import rotation, scaling, translation
from game.formats.key_paths import Data
from game.geometry.plane import Point
from game.ui.app import App
from game.ui.board.camera import ARROWS
from game.ui.editor.inspector import Inspector
from game.ui.editor.tools import SelectTool, StampTool
from game.ui.editor.viewport import Viewport
from game.ui.toolkit.controls import Gui

_FINE_STEP = 0.1  # Inches that an arrow moves with Shift, or with no grid.
_DELETED_BY_BUTTON = "profiles", "abilities", "rules", "drill"


class Shortcuts:
    _copied: tuple[Item, ...] = ()
    _copied_event: Data | None = None
    """The clipboard. Every editor shares it, so that things can be copied between files."""

    def __init__(self, app: App, viewport: Viewport, inspector: Inspector) -> None:
        self._app, self._inspector = app, inspector
        self._session, self._viewport = viewport.session, viewport
        self._pivot: tuple[object, Point] = (None, (0, 0))
        """The data and selection after the last rotation, and its centre."""

    def bind(self, gui: Gui) -> None:
        gui.bind(self._escape, "escape")
        if self._app.focus:  # Enter and the arrows are then for the inspector.
            gui.bind(self._escape, "return")
            return
        session, tool = self._session, self._viewport.tool
        self._viewport.camera.bind_keys(gui)
        if tool.pressed:
            return
        for key, (x, y) in ARROWS.items():
            step = session.grid or _FINE_STEP
            gui.bind(partial(self._nudge, (x * step, y * step)), key)
            gui.bind(partial(self._nudge, (x * _FINE_STEP, y * _FINE_STEP)), f"shift+{key}")
        gui.bind(tool.finish, "return")
        gui.bind(self._delete, "backspace", "delete")
        gui.bind(partial(self._turn, -1), "q", repeats=True)
        gui.bind(partial(self._turn, 1), "e", repeats=True)
        gui.bind(self._flip, "f")
        gui.bind(session.mirror, "m")
        gui.bind(partial(session.change_height, 1), "page up")
        gui.bind(partial(session.change_height, -1), "page down")
        gui.bind(session.duplicate, "ctrl+d")
        gui.bind(self._select_all, "ctrl+a")
        gui.bind(self._copy, "ctrl+c")
        gui.bind(self._cut, "ctrl+x")
        gui.bind(self._paste, "ctrl+v")

    def _escape(self) -> None:
        viewport = self._viewport
        if self._app.focus:
            self._app.focus = ""
        elif viewport.overlays.drop_instrument() or viewport.tool.cancel_drag():
            pass
        elif not isinstance(viewport.tool, SelectTool):
            viewport.set_tool()
        elif self._session.selection:
            self._inspector.back()

    def _nudge(self, by: Point) -> None:
        self._session.move("Move", translation(by), merge_key="nudge")

    def _turn(self, way: int) -> None:
        session = self._session
        angle = way * (1 if pygame.key.get_mods() & pygame.KMOD_SHIFT else TURN_STEP)
        if not self._viewport.tool.transform_held(rotation((0, 0), angle)) and session.selected:
            # Repeated turns keep one centre, or a lopsided piece would drift.
            last, centre = self._pivot
            if last != (id(session.data), session.selection):
                centre = centre_of(session.selected)
            session.move("Turn", rotation(centre, angle), merge_key="turn")
            self._pivot = (id(session.data), session.selection), centre

    def _flip(self) -> None:
        selected = self._session.selected
        if not self._viewport.tool.transform_held(scaling((0, 0), -1, 1)) and selected:
            self._session.move("Flip", scaling(centre_of(selected), -1, 1))

    def _delete(self) -> None:
        """Such as a profile or a rule is deleted only by its button, which checks its uses."""
        selection = self._session.selection
        has_button = any(
            at[0] in _DELETED_BY_BUTTON or at[-1] in ("stats", "group") for at in selection
        )
        if not (self._viewport.tool.undo_click() or has_button):
            self._session.delete()

    def _cut(self) -> None:
        if self._copy():
            self._session.delete()

    def _select_all(self) -> None:
        self._viewport.set_tool()
        self._session.select(*(each.where for each in without_zones(self._session.items.values())))

    def _copy(self) -> bool:
        items, event = tuple(without_zones(self._session.selected)), self._session.selected_event
        if items or event:
            Shortcuts._copied, Shortcuts._copied_event = items, event
            self._app.notify(f"Copied. Ctrl+V {'adds it' if event else 'puts it in your hand'}.")
        return bool(items or event)

    def _paste(self) -> None:
        session = self._session

        def fits(item: Item) -> bool:
            if not session.draft.is_scenario:
                return item.where[0] == "map"
            return not item.unit or isinstance(item.unit, session.preview.ruleset.unit_type)

        if self._copied_event and session.draft.is_scenario:
            session.add_event("Paste", self._copied_event)
        elif items := [*filter(fits, self._copied)]:
            self._viewport.set_tool(StampTool.of_copies(session, items))
        else:
            self._app.notify("Nothing that could go here has been copied.")
