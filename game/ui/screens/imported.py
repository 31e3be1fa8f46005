"""A Universal VTT or Tiled file brought into the window, and what came of it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from game.engine.errors import SnapfireError
from game.files.folders import BOARDS, own_folder
from game.files.importing import INCHES_A_SQUARE, import_map
from game.files.importing.findings import NOTHING
from game.files.scenarios import load_board
from game.files.shelf import unused
from game.geometry.board import Kind
from game.ui import theme
from game.ui.app import App
from game.ui.board.backdrop import draw_thumbnail
from game.ui.controls import Sheet
from game.ui.row_list import RowList
from game.ui.screens.dialogs import Dialog
from game.ui.widgets import Action, button, heading, picker

_PREVIEW, _REPORT, _FOOT = (500, 340), 440, 84
_SCALES = (0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0)
_GUESSED = "as guessed"
_KINDS = (_GUESSED, *map(str, Kind), NOTHING)

Use = tuple[str, Callable[[Path], object]]
"""A button's label, and what it does with the new map's file."""


class Imported(Dialog):
    def __init__(self, app: App, source: Path, uses: Sequence[Use]) -> None:
        super().__init__(app)
        self._source, self._uses = source, uses
        self.path = unused(own_folder(BOARDS) / f"{source.stem.lstrip('.')}.toml")
        self._list = RowList("report", 20)
        try:
            self._import(INCHES_A_SQUARE, {})
        except SnapfireError:
            # A very large map fits at this; any other fault comes again.
            self._import(_SCALES[0], {})
        self._name = next(iter(self.report.names), "")

    def draw(self, sheet: Sheet) -> None:
        title, (width, height) = f"Imported {self._source.name}", _PREVIEW
        room = self.frame(sheet, title, width + 24 + _REPORT, height + _FOOT + 46)
        draw_thumbnail(sheet, self._board, FRect(room.topleft, _PREVIEW))
        lines = [
            (line, text is title)
            for title, texts in self.report.sections.items()
            for text in (title, *texts)
            for line in sheet.wrap(text, _REPORT - 30, theme.SMALL)
        ]
        listed = FRect(room.right - _REPORT, room.top, _REPORT, height)
        for index, row in self._list.rows(sheet, listed, len(lines)):
            if lines[index][1]:
                heading(sheet, lines[index][0], row.midleft)
            else:
                sheet.text(lines[index][0], row.move(10, 0).midleft, theme.SMALL)
        where = room.left, room.top + height + 20
        sheet.text(f"Kept as {self.path}", where, theme.SMALL, theme.DIM, room=room.width)
        place = FRect(room.left, room.bottom - 36, 270, 32)
        rescale = partial(self._import, kinds=self._kinds)
        picker(sheet, place, "A square is", _SCALES, self._scale, rescale, show='{:g}"'.format)
        if self._name:
            self._draw_kinds(sheet, place.move(0, -42))
        for index, (label, use) in enumerate(self._uses):
            action = Action(label.lower(), label, partial(self._use, use), str(index + 1))
            left = room.right - 138 - 198 * (len(self._uses) - index) + 8
            button(sheet, FRect(left - 8, room.bottom - 38, 190, 38), action)
        self.close_button(sheet, room)

    def _draw_kinds(self, sheet: Sheet, place: FRect) -> None:
        """The window's `--as NAME=KIND`."""
        about = f"{self._name!r}, one of the file's names for its objects and layers"
        picker(sheet, place, "What it calls", self.report.names, self._name, self._pick, about)
        place = FRect(place.right + 14, place.top, _PREVIEW[0] - place.width - 14, place.height)
        kind = self._kinds.get(self._name, _GUESSED)
        picker(sheet, place, "is", _KINDS, kind, self._set_kind)

    def _pick(self, name: str) -> None:
        self._name = name

    def _set_kind(self, kind: str) -> None:
        kinds = {**self._kinds, self._name: kind}
        self._import(self._scale, {name: each for name, each in kinds.items() if each != _GUESSED})

    def _import(self, scale: float, kinds: Mapping[str, str]) -> None:
        self.report = import_map(self._source, self.path, scale, kinds)
        self._scale, self._kinds, self._board = scale, kinds, load_board(self.path)

    def _use(self, use: Callable[[Path], object]) -> None:
        self.app.pop()
        use(self.path)
