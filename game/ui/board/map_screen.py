"""A screen that shows a map with no units, for `snapfire render`."""

from pygame import FRect

from game.geometry.board import Board
from game.ui.app import App, Screen
from game.ui.board.backdrop import draw_thumbnail
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Sheet


class MapView(Screen):
    def __init__(self, app: App, board: Board) -> None:
        super().__init__(app)
        self._board = board

    def draw(self, sheet: Sheet) -> None:
        area, (width, height) = sheet.area, self._board.size
        sheet.box(area, theme.NIGHT)
        sheet.box(FRect(0, 0, area.width, 42), theme.PANEL)
        sheet.text(self._board.name, (16, 21), theme.LARGE, bold=True, room=area.width - 200)
        sheet.text(f'{width:g}" × {height:g}"', (area.right - 16, 21), colour=theme.DIM, align=1)
        draw_thumbnail(sheet, self._board, FRect(0, 42, area.width, area.height - 42))
