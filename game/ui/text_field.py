"""A line of text that can be typed into."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.ui import theme
from game.ui.controls import Control, Sheet, Tip, key_name

_INSET = 9
_LEAVING_KEYS = ("return", "escape", "tab", "shift+tab", "up", "down", "page up", "page down")


class TextField:
    """It takes the keyboard while it has the focus. Its text begins selected, to be typed over."""

    def __init__(
        self,
        name: str,
        text: str = "",
        on_change: Callable[[str], object] = lambda _: None,
        most: int = 60,
        allows: Callable[[str], bool] = str.isprintable,
    ) -> None:
        self.name, self.text = name, text
        self._on_change, self._most, self._allows = on_change, most, allows
        self._caret, self._is_selected = len(text), True

    def draw(
        self, sheet: Sheet, rect: FRect, placeholder: str = "", tip: Tip | None = None
    ) -> None:
        is_on = sheet.add(Control(self.name, rect, tip=tip, typing=self._take))
        has_focus = sheet.focus == self.name
        if not has_focus:
            self._caret, self._is_selected = len(self.text), True
        edge = theme.GOLD if has_focus else theme.DIM if is_on else theme.LINE
        sheet.box(rect, theme.NIGHT, 6, edge)
        inner = rect.inflate(-2 * _INSET, -8)
        caret = sheet.width_of(self.text[: self._caret]) * has_focus
        left = inner.left - max(caret - inner.width + 2, 0)
        with sheet.clipped(inner):
            if has_focus and self._is_selected:
                sheet.box(FRect(left, inner.top, caret, inner.height), theme.HOVER)
            colour = theme.TEXT if self.text else theme.FAINT
            room = None if has_focus else inner.width
            sheet.text(self.text or placeholder, (left, rect.centery), colour=colour, room=room)
            if has_focus:
                sheet.box(FRect(left + caret, inner.top + 1, 1.5, inner.height - 2), theme.GOLD)

    def _take(self, event: pygame.Event) -> bool:
        """Returns whether the event was for the field."""
        if event.type == pygame.TEXTINPUT:
            self._insert(event.text)
            return True
        if event.type != pygame.KEYDOWN:
            return False
        key, caret, end = key_name(event), self._caret, len(self.text)
        moves = {"left": max(caret - 1, 0), "right": min(caret + 1, end), "home": 0, "end": end}
        if key in moves:
            self._caret, self._is_selected = moves[key], False
        elif key in ("backspace", "delete"):
            start = max(caret - (key == "backspace"), 0)
            self._replace(start, caret + (key == "delete"), "")
        elif key == "ctrl+a":
            self._caret, self._is_selected = end, True
        elif key == "ctrl+v":
            self._insert(pygame.scrap.get_text())
        else:
            is_function_key = pygame.K_F1 <= event.key <= pygame.K_F12
            return not (key in _LEAVING_KEYS or key.startswith("ctrl+") or is_function_key)
        return True

    def _insert(self, text: str) -> None:
        if typed := "".join(filter(self._allows, text)):
            self._replace(self._caret, self._caret, typed)

    def _replace(self, start: int, end: int, text: str) -> None:
        before, after = ("", "") if self._is_selected else (self.text[:start], self.text[end:])
        text = text[: max(self._most - len(before) - len(after), 0)]
        self.text = before + text + after
        self._caret, self._is_selected = len(before + text), False
        self._on_change(self.text)
