"""A line of text that can be typed into."""

import re
from collections.abc import Callable

import pygame
from pygame import FRect

from game.formats.lengths import Verbatim
from game.ui.toolkit import shaping, theme, window
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.keyboard import key_name

_INSET = 9
_SCREEN_KEY = re.compile(r"ctrl\+.*|(shift\+)?(return|escape|tab|f\d+|(page )?(up|down))")


def _is_text(character: str) -> bool:
    """Persian, Indic scripts and emoji need the joiners, and Japanese has a space of its own."""
    return character.isprintable() or character in "\u200c\u200d\u3000"


class TextField:
    """It takes the keyboard while it has the focus. Its text begins selected, to be typed over."""

    def __init__(
        self,
        name: str,
        text: str = "",
        on_change: Callable[[str], object] = lambda _: None,
        max_length: int = 60,
        allows: Callable[[str], bool] = _is_text,
        submits: bool = False,
    ) -> None:
        self.name, self.text, self._submits = name, text, submits
        self._on_change, self._max_length, self._allows = on_change, max_length, allows
        self._caret, self._is_selected = len(text), True
        self._composition = ""
        """The unfinished text of an input method, as for Chinese or Japanese."""

    def draw(self, gui: Gui, rect: FRect, placeholder: str = "", tip: Tip | None = None) -> None:
        control = Control(self.name, rect, tip=tip, typing=self._handle, submits=self._submits)
        is_on = gui.add(control)
        has_focus = gui.focus == self.name
        if not has_focus:
            self._caret, self._is_selected, self._composition = len(self.text), True, ""
        edge = theme.GOLD if has_focus else theme.DIM if is_on else theme.LINE
        gui.box(rect, theme.NIGHT, 6, edge)
        inner = rect.inflate(-2 * _INSET, -8)
        text = Verbatim(self.text[: self._caret] + self._composition + self.text[self._caret :])
        caret = gui.caret_offset(text, self._caret + len(self._composition)) if has_focus else 0
        left = inner.left - max(caret - inner.width + 2, 0)
        with gui.clipped(inner):
            if has_focus and self._is_selected:
                gui.box(FRect(left, inner.top, gui.width_of(text), inner.height), theme.HOVER)
            colour = theme.GOLD if self._composition else theme.TEXT if text else theme.FAINT
            room = None if has_focus else inner.width
            gui.text(text or placeholder, (left, rect.centery), colour=colour, room=room)
            if has_focus:
                gui.box(FRect(left + caret, inner.top + 1, 1.5, inner.height - 2), theme.GOLD)
                window.place_input_method(gui.pixels(rect))

    def _handle(self, event: pygame.Event) -> bool:
        """Returns whether the field used the event."""
        if event.type == pygame.TEXTINPUT:
            self._composition = ""
            self._insert(event.text)
            return True
        if event.type == pygame.TEXTEDITING:
            self._composition = event.text
            return True
        if event.type != pygame.KEYDOWN:
            return False
        key, caret, end = key_name(event), self._caret, len(self.text)
        cuts = shaping.boundaries(self.text)
        before = max((cut for cut in cuts if cut < caret), default=0)
        after = min((cut for cut in cuts if cut > caret), default=end)
        left, right = (after, before) if shaping.is_right_to_left(self.text) else (before, after)
        moves = {"left": left, "right": right, "home": 0, "end": end}
        if key in moves:
            self._caret, self._is_selected = moves[key], False
        elif key in ("backspace", "shift+backspace"):
            self._replace(before, caret, "")
        elif key == "delete":
            self._replace(caret, after, "")
        elif key == "ctrl+a":
            self._caret, self._is_selected = end, True
        elif key == "ctrl+v":
            self._insert(pygame.scrap.get_text())
        else:
            return not _SCREEN_KEY.fullmatch(key)
        return True

    def _insert(self, text: str) -> None:
        if typed := "".join(filter(self._allows, text)):
            self._replace(self._caret, self._caret, typed)

    def _replace(self, start: int, end: int, text: str) -> None:
        before, after = ("", "") if self._is_selected else (self.text[:start], self.text[end:])
        text = text[: max(self._max_length - len(before) - len(after), 0)]
        self.text = before + text + after
        self._caret, self._is_selected = len(before + text), False
        self._on_change(self.text)
