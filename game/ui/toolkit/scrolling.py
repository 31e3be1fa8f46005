"""A view of something that may be taller than its room, such as a page of text."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.row_list import draw_scroll_bar

BAR_WIDTH = 14
"""Kept clear at the right, whether or not there is a bar."""

_STEP = 48


class ScrollView:
    def __init__(self, name: str) -> None:
        self._name = name
        self.top = 0.0
        """How much is scrolled out of view."""

    def draw(self, gui: Gui, rect: FRect, height: float, draw: Callable[[FRect], object]) -> None:
        """`draw` is given the whole of the content's rectangle, and is clipped to `rect`."""
        self.top = max(min(self.top, height - rect.height), 0)
        gui.add(Control(self._name, rect, scroll=lambda by: self._scroll(-by * _STEP)))
        if height > rect.height + 0.5:  # A rectangle's numbers are less exact.
            go_to = partial(setattr, self, "top")
            draw_scroll_bar(gui, self._name, rect, self.top, rect.height, height, go_to)
            page = rect.height - _STEP
            for key, by in {
                "up": -_STEP,
                "down": _STEP,
                "page up": -page,
                "page down": page,
            }.items():
                gui.bind(partial(self._scroll, by), key)
        with gui.clipped(rect):
            draw(FRect(rect.left, rect.top - self.top, rect.width - BAR_WIDTH, height))

    def _scroll(self, by: float) -> None:
        self.top += by
