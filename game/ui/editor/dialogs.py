"""The editor's dialogs, for a length and for the list of keys, and its check box."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from annotated_types import Interval
from pygame import FRect

from game.editor.schema import field_for
from game.engine.errors import InvalidInputError
from game.formats.lengths import LengthUnit
from game.geometry.plane import Point
from game.ui.app import App
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import UiAction, heading

_LENGTH = field_for("the length", Annotated[float, Interval(ge=0.1, le=1000)])
_KEYS = {
    "Selecting and shaping": (
        ("Click, drag a box", "Select; with Shift, add to it"),
        ("Drag, arrows", "Move; Alt stops snapping"),
        ("Alt+drag", "Move one model of a selected unit"),
        ("Right-click", "Remove a corner"),
        ("Q, E", "Turn; with Shift, by one degree"),
        ("F", "Flip"),
        ("M", "Mirror to the other half, or side"),
        ("Page Up, Down", "Higher, lower"),
        ("Ctrl+C, X, V", "Copy, cut, paste"),
        ("Ctrl+D, Ctrl+A", "Duplicate, select all"),
        ("Delete", "Remove"),
        ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
    ),
    "At any time": (
        ("Esc", "Put the tool down, or select nothing"),
        ("G, H", "Change the grid, or the mirror"),
        ("Wheel, + and -", "Zoom"),
        ("Right drag, WASD", "Pan; Home shows it all"),
        ("V, X, R", "Show sight, enemy sight, ranges"),
        ("U, P", "Ruler, sight probe"),
        ("B", "Show what Red or Blue knows"),
        ("F7", "Add an event"),
        ("F8", "Go to the next problem"),
        ("F5", "Play a copy, and come back"),
        ("F6", "Test it in the lab"),
        ("Ctrl+S, F12", "Save, save as"),
        ("Ctrl+E", "Share it as one file"),
        ("Ctrl+O", "Open; or drop a file or picture here"),
        ("F2", "The rules"),
    ),
}


class LengthPrompt(Dialog):
    def __init__(
        self, app: App, now: float, has_terrain: bool, scale: Callable[[float, bool], object]
    ) -> None:
        super().__init__(app)
        self._unit, self._scale = app.preferences.lengths, scale
        self._field = TextField("length", f"{now * self._unit.per_inch:.1f}", submits=True)
        self._has_terrain, self._scales_items = has_terrain, False

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, "How long is that?", 400, 126 + 44 * self._has_terrain)
        gui.focus = self.app.focus = self.app.focus or "length"
        other = "30 cm" if self._unit is LengthUnit.INCHES else "12 in"
        hint = f"In {self._unit.label}, or with a unit, as in {other}."
        gui.text(hint, room.move(0, 6).topleft, colour=theme.DIM)
        self._field.draw(gui, FRect(room.left, room.top + 26, room.width, 36))
        if self._has_terrain:
            row = FRect(room.left, room.top + 76, room.width, 28)
            flip = partial(setattr, self, "_scales_items", not self._scales_items)
            label = "Scale what is on the table too"
            draw_flag(gui, Control("traced", row, flip), label, self._scales_items)
        done = UiAction("confirm", "Set the scale", self._confirm, "return", is_main=True)
        self.confirm_buttons(gui, room, done)

    def _confirm(self) -> None:
        try:
            length = _LENGTH.parse(self._field.text, self._unit)
        except InvalidInputError as error:
            self.app.notify(str(error))
        else:
            self.app.pop_then(self._scale, length, self._scales_items)


class KeyHelp(Dialog):
    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, "The editor's keys", 780, 406)
        for column, (title, keys) in enumerate(_KEYS.items()):
            x = room.left + column * room.width / 2
            heading(gui, title, (x, room.top + 6))
            for row, (key, does) in enumerate(keys):
                gui.text(key, (x, room.top + 30 + row * 22), theme.SMALL, theme.GOLD, bold=True)
                gui.text(does, (x + 130, room.top + 30 + row * 22), theme.SMALL)
        words = "Each tool's key is on its button."
        gui.text(words, (room.left, room.bottom - 19), theme.SMALL, theme.DIM)
        gui.bind(self.app.pop, "f1")
        self.close_button(gui, room)


def draw_flag(
    gui: Gui, control: Control, label: str, is_set: bool, ink: theme.Colour = theme.DIM
) -> None:
    is_on, row = gui.add(control), control.rect
    gui.text(label, row.midleft, theme.SMALL + 1, ink, room=row.width - 28)
    draw_tick(gui, (row.right - 10, row.centery), is_set, is_on)


def draw_tick(gui: Gui, centre: Point, is_set: bool, is_on: bool) -> None:
    box = FRect(centre[0] - 10, centre[1] - 10, 20, 20)
    gui.box(box, theme.GOLD if is_set else theme.NIGHT, 5, theme.TEXT if is_on else theme.FAINT)
    if is_set:
        gui.icon("check", box.center, 14, theme.NIGHT)
