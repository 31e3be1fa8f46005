"""A screen that shows a map with no units, for `snapfire render`."""

from collections.abc import Iterable

from pygame import FRect

from game.geometry.board import Board
from game.ui.app import App, Screen
from game.ui.board.backdrop import draw_thumbnail
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui


class MapScreen(Screen):
    def __init__(self, app: App, board: Board) -> None:
        super().__init__(app)
        self._board = board

    def names(self) -> Iterable[str]:
        return (self._board.name,)

    def draw(self, gui: Gui) -> None:
        area, (width, height) = gui.area, self._board.size
        gui.box(area, theme.NIGHT)
        gui.box(FRect(0, 0, area.width, 42), theme.PANEL)
        gui.text(self._board.name, (16, 21), theme.LARGE, bold=True, room=area.width - 200)
        gui.text(f'{width:g}" × {height:g}"', (area.right - 16, 21), colour=theme.DIM, align=1)
        draw_thumbnail(gui, self._board, FRect(0, 42, area.width, area.height - 42))
