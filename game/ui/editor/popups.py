"""The editor's small dialogs: a drop-down list, a length, and the keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, NamedTuple

from annotated_types import Interval
from pygame import FRect

from game.editor.schema import field_for
from game.engine.errors import InvalidInputError
from game.ui.app import App, Screen
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Sheet
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import Action, button, heading, key_label

_PITCH, _MOST_SHOWN = 28, 14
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
        ("F8", "Go to the next problem"),
        ("F5", "Play a copy, and come back"),
        ("F6", "Test it in the lab"),
        ("Ctrl+S, F12", "Save, save as"),
        ("Ctrl+O", "Open; or drop a file or picture here"),
        ("F2", "The rules"),
    ),
}


class Item(NamedTuple):
    label: str
    act: Callable[[], object]
    is_chosen: bool = False
    key: str = ""


class DropDown(Screen):
    is_dialog = is_attached = True

    def __init__(self, app: App, anchor: FRect, items: Sequence[Item]) -> None:
        super().__init__(app)
        self._anchor, self._items, self._opener = anchor, items, app.focus
        self._list = RowList("items", _PITCH, 0)
        self._list.reveal(next((n for n, each in enumerate(items) if each.is_chosen), 0))

    def draw(self, sheet: Sheet) -> None:
        items, anchor = self._items, self._anchor
        words = (sheet.width_of(each.label) + 70 * bool(each.key) for each in items)
        width = min(max(anchor.width, max(words, default=0) + 46), 460)
        rect = FRect(anchor.bottomleft, (width, min(len(items), _MOST_SHOWN) * _PITCH + 8))
        if rect.bottom > sheet.area.bottom:
            rect.bottom = anchor.top
        rect.clamp_ip(sheet.area.inflate(-8, -8))
        sheet.box(rect, theme.PANEL, 8, theme.DIM)
        outside = Control("outside", sheet.area, self._close)
        for index, row in self._list.rows(sheet, rect.inflate(-8, -8), len(items)):
            item = items[index]
            control = Control(f"item {item.label}", row, partial(self._choose, item))
            draw_row(sheet, control, item.is_chosen)
            sheet.text(item.label, (row.left + 10, row.centery), room=row.width - 16)
            at = row.right - 10, row.centery
            sheet.text(key_label(item.key), at, theme.SMALL, theme.DIM, align=1)
        sheet.controls.insert(0, outside)
        sheet.bind(self._close, "escape")

    def _close(self) -> None:
        self.app.pop()
        self.app.focus = self._opener

    def _choose(self, item: Item) -> None:
        self._close()
        item.act()


class LengthPrompt(Dialog):
    def __init__(
        self, app: App, now: float, has_terrain: bool, scale: Callable[[float, bool], object]
    ) -> None:
        super().__init__(app)
        self._field, self._scale = TextField("length", f"{now:.1f}", submits=True), scale
        self._has_terrain, self._is_traced = has_terrain, False

    def draw(self, sheet: Sheet) -> None:
        room = self.frame(sheet, "How long is that?", 400, 126 + 44 * self._has_terrain)
        sheet.focus = self.app.focus = self.app.focus or "length"
        sheet.text(
            "In inches, or with a unit, as in 30 cm.", room.move(0, 6).topleft, colour=theme.DIM
        )
        self._field.draw(sheet, FRect(room.left, room.top + 26, room.width, 36))
        if self._has_terrain:
            row = FRect(room.left, room.top + 76, room.width, 28)
            flip = partial(setattr, self, "_is_traced", not self._is_traced)
            draw_flag(
                sheet,
                Control("traced", row, flip),
                "Scale what is on the table too",
                self._is_traced,
            )
        place = FRect(room.left, room.bottom - 40, room.width / 2 - 4, 40)
        button(sheet, place, Action("cancel", "Go back", self.app.pop, "escape"))
        done = Action("confirm", "Set the scale", self._confirm, "return", is_main=True)
        button(sheet, place.move(place.width + 8, 0), done)

    def _confirm(self) -> None:
        try:
            length = _LENGTH.read(self._field.text)
        except InvalidInputError as error:
            self.app.notify(str(error))
        else:
            self.app.pop()
            self._scale(length, self._is_traced)


class Keys(Dialog):
    def draw(self, sheet: Sheet) -> None:
        room = self.frame(sheet, "The editor's keys", 780, 340)
        for column, (title, keys) in enumerate(_KEYS.items()):
            x = room.left + column * room.width / 2
            heading(sheet, title, (x, room.top + 6))
            for row, (key, does) in enumerate(keys):
                sheet.text(key, (x, room.top + 30 + row * 22), theme.SMALL, theme.GOLD, bold=True)
                sheet.text(does, (x + 130, room.top + 30 + row * 22), theme.SMALL)
        words = "Each tool's key is on its button."
        sheet.text(words, (room.left, room.bottom - 19), theme.SMALL, theme.DIM)
        sheet.bind(self.app.pop, "f1")
        self.close_button(sheet, room)


def draw_flag(
    sheet: Sheet, control: Control, label: str, is_set: bool, ink: theme.Colour = theme.DIM
) -> None:
    is_on, row = sheet.add(control), control.rect
    box = FRect(row.right - 20, row.centery - 10, 20, 20)
    sheet.text(label, row.midleft, theme.SMALL + 1, ink, room=row.width - 28)
    sheet.box(box, theme.GOLD if is_set else theme.NIGHT, 5, theme.TEXT if is_on else theme.FAINT)
    if is_set:
        sheet.icon("check", box.center, 14, theme.NIGHT)
