"""A list of choices that drops down from a control. Typing narrows a long one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.engine.spelling import folded
from game.formats.lengths import Verbatim
from game.ui.app import App, Screen
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.widgets import key_label

_ROW_HEIGHT, _MOST_SHOWN = 28, 14


class ListItem(NamedTuple):
    label: str
    act: Callable[[], object]
    is_chosen: bool = False
    key: str = ""


class DropDown(Screen):
    is_dialog = is_attached = True

    def __init__(self, app: App, anchor: FRect, items: Sequence[ListItem]) -> None:
        super().__init__(app)
        self._anchor, self._items, self._opener = anchor, items, app.focus
        self._list = RowList("items", _ROW_HEIGHT, 0)
        self._list.reveal(next((n for n, each in enumerate(items) if each.is_chosen), 0))
        self._typed, self._is_long = "", len(items) > _MOST_SHOWN

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT and self._is_long:
            self._search((self._typed + event.text).lstrip())

    def draw(self, gui: Gui) -> None:
        items, anchor = self._items, self._anchor
        words = (gui.width_of(each.label) + 70 * bool(each.key) for each in items)
        width = min(max(anchor.width, max(words, default=0) + 46), 460)
        rect = FRect(anchor.bottomleft, (width, min(len(items), _MOST_SHOWN) * _ROW_HEIGHT + 8))
        if rect.bottom > gui.area.bottom:
            rect.bottom = anchor.top
        rect.clamp_ip(gui.area.inflate(-8, -8))
        gui.box(rect, theme.PANEL, 8, theme.DIM)
        outside = Control("outside", gui.area, self._close)
        room = rect.inflate(-8, -8)
        if self._is_long:
            items = self._draw_search(gui, FRect(room.topleft, (room.width, _ROW_HEIGHT)))
            room = FRect(room.left, room.top + _ROW_HEIGHT, room.width, room.height - _ROW_HEIGHT)
        for item, row in self._list.rows(gui, room, items):
            control = Control(f"item {item.label}", row, partial(self._choose, item))
            draw_row(gui, control, item.is_chosen)
            gui.text(item.label, (row.left + 10, row.centery), room=row.width - 16)
            at = row.right - 10, row.centery
            gui.text(key_label(item.key), at, theme.SMALL, theme.DIM, align=1)
        gui.controls.insert(0, outside)
        gui.bind(self._close, "escape")

    def _draw_search(self, gui: Gui, row: FRect) -> list[ListItem]:
        """Returns the items in which each typed word begins one. Enter takes the first."""
        words = folded(self._typed).split()
        found = [i for i in self._items if all(f" {w}" in f" {folded(i.label)}" for w in words)]
        text = Verbatim(self._typed or "Type to search")
        ink = theme.FAINT if not words else theme.GOLD if found else theme.BAD
        gui.text(text, (row.left + 10, row.centery), colour=ink, room=row.width - 16)
        gui.box(FRect(row.left, row.bottom - 2, row.width, 1), theme.LINE)
        gui.bind(partial(self._search, self._typed[:-1]), "backspace")
        if words and found and not gui.focus.startswith("item "):
            gui.bind(partial(self._choose, found[0]), "return")
        return found

    def _search(self, typed: str) -> None:
        self._typed, self._list.first, self.app.focus = typed, 0, ""

    def _close(self) -> None:
        self.app.pop()
        self.app.focus = self._opener

    def _choose(self, item: ListItem) -> None:
        self._close()
        item.act()
