"""The list of saves."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from pygame import FRect

from game.engine.errors import SnapfireError
from game.files import saves
from game.files.folders import saves_folder
from game.files.shelf import saved_games
from game.ui import theme
from game.ui.app import App
from game.ui.controls import Control, Sheet
from game.ui.screens.dialogs import Dialog
from game.ui.widgets import Action, button

_ROWS, _ROW = 8, 54


def describe(path: Path) -> tuple[str, str]:
    """A save's title, and where its game stands."""
    try:
        summary = saves.summary_of(path)
    except SnapfireError:
        return path.stem, "This file cannot be opened; choose it to see why"
    return (
        summary.title,
        f"{f'Turn {summary.turn}' if summary.turn else 'Set-up'}  ·  {summary.status}",
    )


class SavedGames(Dialog):
    def __init__(self, app: App, play: Callable[[saves.Match], None]) -> None:
        super().__init__(app)
        self._play = play
        self._paths = saved_games()
        self._when = {path: datetime.fromtimestamp(path.stat().st_mtime) for path in self._paths}
        self._describe = cache(describe)
        self._first = 0

    def draw(self, sheet: Sheet) -> None:
        room = self.frame(sheet, "Load a game", 800, _ROWS * _ROW + 50)
        sheet.add(Control("saves", room, scroll=lambda by: self._scroll(-round(by))))
        if not self._paths:
            sheet.text("There are no saved games yet.", room.center, colour=theme.DIM, align=0.5)
        for index, path in enumerate(self._paths[self._first :][:_ROWS]):
            row = FRect(room.left, room.top + index * _ROW, room.width, _ROW - 6)
            is_on = sheet.add(Control(f"save {path.name}", row, partial(self._open, path)))
            sheet.box(row, theme.HOVER if is_on else theme.RAISED, 6, theme.GOLD if is_on else None)
            title, status = self._describe(path)
            left, right, top, bottom = row.left + 14, row.right - 14, row.top + 15, row.top + 34
            sheet.text(title, (left, top), bold=True, room=480)
            sheet.text(status, (left, bottom), theme.SMALL, theme.DIM, room=480)
            sheet.text(f"{self._when[path]:%d %b %Y, %H:%M}", (right, top), theme.SMALL, align=1)
            sheet.text(path.stem, (right, bottom), theme.SMALL, theme.FAINT, align=1, room=280)
        left = room.left
        if len(self._paths) > _ROWS:
            for icon, key, step in (("left", "page up", -_ROWS), ("right", "page down", _ROWS)):
                turn = Action(key, "", partial(self._scroll, step), key, icon=icon)
                button(sheet, FRect(left, room.bottom - 38, 38, 38), turn)
                left += 44
        sheet.text(
            str(saves_folder()), (left, room.bottom - 19), theme.SMALL, theme.FAINT, room=540
        )
        self.close_button(sheet, room)

    def _scroll(self, rows: int) -> None:
        self._first = max(min(self._first + rows, len(self._paths) - _ROWS), 0)

    def _open(self, path: Path) -> None:
        self._play(saves.load(path))
