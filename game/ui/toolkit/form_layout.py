"""The layout of a scrolling form: its rows, columns, headings, notes and buttons."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import inf

from pygame import FRect

from game.ui.app import App
from game.ui.toolkit import theme
from game.ui.toolkit.background import wake_window
from game.ui.toolkit.canvas import LEADING
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.drop_down import DropDown, ListItem
from game.ui.toolkit.row_list import draw_row, draw_scroll_bar
from game.ui.toolkit.widgets import UiAction, button_grid, heading

ROW, ROW_TEXT = 28, theme.SMALL + 1
_GAP, _LEAST_COLUMN, _GUTTER, _INDENT = 4, 270, 24, 14


class FormLayout:
    """Each frame calls `begin`, then one method for each row, and then `end`."""

    def __init__(self, app: App) -> None:
        self.app, self.scroll = app, 0.0
        self.gui, self._rect, self._y = app.gui, FRect(), 0.0
        self._height = 0.0
        self._focus = ""
        self._seeks_fault, self._scroll_by = False, 0.0
        self._columns, self._cell, self._cell_top = 1, 0, 0.0

    def turn_page(self, scroll: float = 0) -> None:
        """Call it before `begin` when other rows are to be shown, which may have the same names."""
        self.scroll, self._height = scroll, inf

    def seek_fault(self) -> None:
        """Scroll to the first fault that is shown next."""
        self._seeks_fault = True

    def begin(self, gui: Gui, rect: FRect) -> None:
        self.scroll = max(min(self.scroll, self._height - rect.height), 0)
        scroll_to = partial(setattr, self, "scroll")
        gui.add(Control("form", rect, scroll=lambda by: scroll_to(self.scroll - by * 2 * ROW)))
        if rect.height < self._height < inf:
            bar = rect.move(10, 0)
            draw_scroll_bar(gui, "form", bar, self.scroll, rect.height, self._height, scroll_to)
        self.gui, self._rect, self._y = gui, rect, rect.top - self.scroll

    def end(self) -> None:
        was, gui = (self._height, self.scroll), self.gui
        self._height = self._y + self.scroll - self._rect.top
        focused = gui.named(gui.focus)
        if focused and gui.focus != self._focus and self._rect.contains(focused.rect):
            # Keep the neighbouring rows in view, so that the keyboard can move to them.
            inner = self._rect.inflate(0, -4 * ROW)
            self.scroll += focused.rect.top - focused.rect.clamp(inner).top
        self.scroll += self._scroll_by
        if was != (self._height, self.scroll):
            wake_window()  # The rows and the scroll bar must be drawn again, as they now stand.
        self._focus, self._seeks_fault, self._scroll_by = gui.focus, False, 0.0

    @contextmanager
    def columns(self) -> Iterator[None]:
        """The labelled rows inside go two abreast, if the form is wide enough."""
        self._columns, self._cell = 1 + (self._rect.width >= 2 * _LEAST_COLUMN + _GUTTER), 0
        yield
        self._columns, self._cell = 1, 0

    @contextmanager
    def indented(self, reveals: bool = False) -> Iterator[None]:
        """Rows that belong to the one above. With `reveals`, the form scrolls to show them."""
        whole, top = self._rect, self._y
        self._rect = FRect(whole.left + _INDENT, whole.top, whole.width - _INDENT, whole.height)
        yield
        self._rect = whole
        self.gui.box(FRect(whole.left + 2, top, 2, self._y - top - _GAP).clip(whole), theme.GOLD)
        if reveals and self._y > whole.bottom:
            self._scroll_by = min(self._y - whole.bottom, top - whole.top - 2 * ROW)
        self._y += 2 * _GAP

    def row(self, height: float, gap: float = _GAP) -> FRect | None:
        """The place for the next row of full width, or None if that is not wholly in view."""
        row = FRect(self._rect.left, self._y, self._rect.width, height)
        self._y, self._cell = self._y + height + gap, 0
        return self._if_in_view(row)

    def title(self, text: str, colour: theme.Colour = theme.TEXT) -> None:
        if row := self.row(26):
            self.gui.text(text, row.midleft, theme.LARGE, colour, bold=True, room=row.width)

    def heading(self, text: str) -> None:
        if row := self.row(24):
            heading(self.gui, text, (row.left, row.bottom - 8))

    def note(self, text: str, colour: theme.Colour = theme.DIM) -> None:
        if self._seeks_fault and colour == theme.BAD:
            self._seeks_fault, self._scroll_by = False, self._y - self._rect.centery
        for line in self.gui.wrap(text, self._rect.width, theme.SMALL) if text else ():
            if row := self.row(theme.SMALL * LEADING, 0):
                self.gui.text(line, row.midleft, theme.SMALL, colour)
        self._y += _GAP

    def buttons(self, *actions: UiAction) -> None:
        if actions and (row := self.row(ROW + 2)):
            button_grid(self.gui, row, actions, gap=_GAP)

    def menu(self, name: str, label: str, items: Sequence[ListItem]) -> None:
        """A button that opens a drop-down list."""
        anchor = FRect(self._rect.left, self._y, self._rect.width, ROW + 2)
        self.buttons(UiAction(name, label, partial(self.drop_down, anchor, items)))

    def link(self, name: str, title: str, note: str, act: Callable[[], object]) -> None:
        if row := self.row(ROW, 2):
            gui = self.gui
            draw_row(gui, Control(name, row, act), ground=theme.RAISED)
            gui.icon("right", (row.right - 11, row.centery), 10, theme.FAINT)
            at, room = (row.right - 22, row.centery), row.width / 2 - 16
            used = gui.text(note, at, theme.TINY, theme.DIM, align=1, room=room)
            gui.text(title, (row.left + 9, row.centery), ROW_TEXT, room=row.width - used - 38)

    def drop_down(self, anchor: FRect, items: Sequence[ListItem]) -> None:
        self.app.push(DropDown(self.app, anchor, items))

    def _note_under_cell(self, text: str, colour: theme.Colour) -> None:
        """In the last cell's column. No later cell moves sideways for it."""
        whole, cell, width = self._rect, self._cell, self._cell_width
        left = whole.left + (cell - 1) % self._columns * (width + _GUTTER)
        self._rect = FRect(left, whole.top, width, whole.height)
        self.note(text, colour)
        self._rect, self._cell = whole, cell

    @property
    def _cell_width(self) -> float:
        return (self._rect.width + _GUTTER) / self._columns - _GUTTER

    def _next_cell(self, height: float) -> FRect | None:
        if self._columns == 1:
            return self.row(height)
        if not (cell := self._cell):
            self._cell_top, self._y = self._y, self._y + ROW + _GAP
        self._cell = (cell + 1) % self._columns
        left = self._rect.left + cell * (self._cell_width + _GUTTER)
        return self._if_in_view(FRect(left, self._cell_top, self._cell_width, ROW))

    def _if_in_view(self, row: FRect) -> FRect | None:
        return row if self._rect.inflate(2, 2).contains(row) else None
