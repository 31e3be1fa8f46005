"""A list of equal rows that scrolls with the wheel, its bar and the keyboard's focus."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from pygame import FRect

from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui

T = TypeVar("T")

_BAR_WIDTH = 14


class RowList:
    def __init__(self, name: str, pitch: float, gap: float = theme.GAP) -> None:
        self.name, self._pitch, self._gap = name, pitch, gap
        self.first = 0
        self._to_reveal: int | None = None
        self._focus = ""
        self._rows: dict[str, int] = {}
        """The row of each control that was last drawn."""

    def reveal(self, index: int) -> None:
        self._to_reveal = index

    def rows(self, gui: Gui, rect: FRect, items: Sequence[T]) -> Iterator[tuple[T, FRect]]:
        """Each visible item, with its row's rectangle. Draw each before taking the next."""
        count = len(items)
        fits = max(int((rect.height + self._gap) / self._pitch), 1)
        if gui.focus != self._focus and gui.focus in self._rows:
            self._to_reveal = self._rows[gui.focus]
        if self._to_reveal is not None:
            # With its neighbours, so that the focus always has a next row to go to.
            self.first = max(min(self.first, self._to_reveal - 1), self._to_reveal + 2 - fits)
        self.first = max(min(self.first, count - fits), 0)
        self._focus, self._to_reveal, self._rows = gui.focus, None, {}
        gui.add(Control(self.name, rect, scroll=lambda by: self._scroll_to(self.first - by)))
        if count > fits:
            draw_scroll_bar(gui, self.name, rect, self.first, fits, count, self._scroll_to)
        width = rect.width - _BAR_WIDTH * (count > fits)
        for index in range(self.first, min(self.first + fits, count)):
            top, before = rect.top + (index - self.first) * self._pitch, len(gui.controls)
            yield items[index], FRect(rect.left, top, width, self._pitch - self._gap)
            self._rows |= {control.name: index for control in gui.controls[before:]}

    def _scroll_to(self, first: float) -> None:
        self.first = round(first)


def draw_scroll_bar(
    gui: Gui,
    name: str,
    rect: FRect,
    start: float,
    shown: float,
    total: float,
    scroll_to: Callable[[float], object],
) -> None:
    """Draw it at the right of `rect`. Dragging it calls `scroll_to` with a new `start`."""
    track = FRect(rect.right - 5, rect.top, 5, rect.height)
    control = Control(
        f"scroll {name}",
        track.inflate(10, 0),
        drag=lambda at: scroll_to((at[1] - track.top) / track.height * total - shown / 2),
    )
    is_on = gui.add(control)
    gui.box(track, theme.RAISED, 2)
    top, height = track.top + track.height * start / total, track.height * shown / total
    gui.box(FRect(track.left, top, 5, height), theme.GOLD if is_on else theme.FAINT, 2)


def draw_row(
    gui: Gui, control: Control, is_chosen: bool = False, ground: theme.Colour = theme.PANEL
) -> bool:
    """Draw a selectable row's background. Returns whether it is hovered or has the focus."""
    is_on = gui.add(control)
    fill = theme.HOVER if is_on else theme.RAISED if is_chosen else ground
    edge = theme.TEXT if gui.focus == control.name else theme.GOLD if is_chosen else None
    gui.box(control.rect, fill, 8, edge)
    return is_on
