"""A Universal VTT or Tiled file brought into the window, and what came of it."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path

from pygame import FRect

from game.formats.folders import BOARDS, own_folder
from game.formats.locking import locked
from game.formats.paths import numbered, unused
from game.geometry.board import Kind
from game.importers.conversion import SCALES, Conversion
from game.importers.kind_overrides import NOTHING
from game.scenarios.boards import load_board
from game.ui.app import App
from game.ui.board.backdrop import draw_thumbnail
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.drop_down import DropDown, ListItem
from game.ui.toolkit.row_list import RowList
from game.ui.toolkit.widgets import UiAction, button, heading, picker

_PREVIEW, _REPORT, _FOOT = (500, 340), 440, 84
_GUESSED = "as guessed"
_KINDS = (_GUESSED, *map(str, Kind), NOTHING)

Use = tuple[str, Callable[[Path], object]]
"""A button's label, and what it does with the new map's file."""


class ImportDialog(Dialog):
    def __init__(self, app: App, source: Path, uses: Sequence[Use]) -> None:
        super().__init__(app)
        self._source, self._uses = source, uses
        self._usual = own_folder(BOARDS) / f"{source.stem.lstrip('.')}.toml"
        self._made: Path | None = None
        """The file that this dialog began, which alone it may write over."""
        self._conversion: Conversion | None = None
        self._list = RowList("report", 20)
        self._import(None, {})
        self._name = next(iter(self.report.names), "")

    def names(self) -> Iterable[str]:
        return (self._source.name, self._board.name, *self.report.names)

    def draw(self, gui: Gui) -> None:
        title, (width, height) = f"Imported {self._source.name}", _PREVIEW
        room = self.frame(gui, title, width + 24 + _REPORT, height + _FOOT + 46)
        draw_thumbnail(gui, self._board, FRect(room.topleft, _PREVIEW))
        lines = [
            (line, text is title)
            for title, texts in self.report.sections.items()
            for text in (title, *texts)
            for line in gui.wrap(text, _REPORT - 30, theme.SMALL)
        ]
        listed = FRect(room.right - _REPORT, room.top, _REPORT, height)
        for (line, is_title), row in self._list.rows(gui, listed, lines):
            if is_title:
                heading(gui, line, row.midleft)
            else:
                gui.text(line, row.move(10, 0).midleft, theme.SMALL)
        where = room.left, room.top + height + 20
        ink = theme.DIM if self._made == self._usual else theme.GOLD
        gui.text(self.whereabouts, where, theme.SMALL, ink, room=room.width)
        place = FRect(room.left, room.bottom - 36, 270, 32)
        rescale = partial(self._import, kinds=self._kinds)
        picker(gui, place, "A square is", SCALES, self.report.scale, rescale, show='{:g}"'.format)
        if self._name:
            self._draw_kinds(gui, place.move(0, -42))
        for index, (label, use) in enumerate(self._uses):
            act = partial(self.app.pop_then, use, self.path)
            action = UiAction(label.lower(), label, act, str(index + 1))
            left = room.right - 138 - 198 * (len(self._uses) - index)
            button(gui, FRect(left, room.bottom - 38, 190, 38), action)
        self.close_button(gui, room)

    @property
    def whereabouts(self) -> str:
        name, folder = self.path.name, self.path.parent
        if self.path != self._made:
            return f"You have this map already, as {name}, so no copy was made. It is in {folder}"
        if self.path != self._usual:
            why = f"because your {self._usual.name} is different"
            return f"Kept as {name}, {why}. It is in {folder}"
        return f"Kept as {self.path}"

    def _draw_kinds(self, gui: Gui, row: FRect) -> None:
        """The window's `--as NAME=KIND`."""
        kind = self._kinds.get(self._name, _GUESSED)
        names = [
            ListItem(self._with_kind(each), partial(self._pick, each), each == self._name)
            for each in self.report.names
        ]
        kinds = [ListItem(each, partial(self._set_kind, each), each == kind) for each in _KINDS]
        lists = ("What it calls", self._name, names, 120, 250), ("is", kind, kinds, 30, 150)
        left = row.left
        for label, value, items, indent, width in lists:
            gui.text(label, (left, row.centery), colour=theme.DIM)
            place = FRect(left + indent, row.top, width, row.height)
            drop = self.app.opener(DropDown, place, items)
            button(gui, place, UiAction(f"set {label}", f"{value}…", drop))
            left = place.right + 14

    def _with_kind(self, name: str) -> str:
        return f"{name}: {self._kinds[name]}" if name in self._kinds else name

    def _pick(self, name: str) -> None:
        self._name = name

    def _set_kind(self, kind: str) -> None:
        kinds = {**self._kinds, self._name: kind}
        given = {name: each for name, each in kinds.items() if each != _GUESSED}
        self._import(self.report.scale, given)

    def _import(self, scale: float | None, kinds: Mapping[str, str]) -> None:
        conversion = Conversion(self._source, scale, kinds)
        with locked():
            if self._made and self._conversion and not self._conversion.is_at(self._made):
                self._made = None  # Someone has changed it since, so it is theirs.
            earlier = takewhile(os.path.lexists, numbered(self._usual))
            same = None if self._made else next(filter(conversion.is_at, earlier), None)
            path = same or self._made or unused(self._usual)
            self.report = conversion.write(path)
        self.path, self._made, self._conversion = path, None if same else path, conversion
        self._kinds, self._board = kinds, load_board(path)
