"""The enemy's list of units, which is no secret, with what is known of each (F2)."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.ui.app import App
from game.ui.battle.panels.unit_card import describe_whereabouts
from game.ui.battle.tools.deploying import describe_makeup
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.theme import DIM, SMALL

_WIDTH, _PITCH, _MOST_ROWS = 640, 36, 12


class EnemyList(Dialog):
    def __init__(self, app: App, state: State, side: Side, show: Callable[[Unit], object]) -> None:
        """`show` is given the unit that is chosen, of those of `side`."""
        super().__init__(app)
        self._state, self._side, self._show = state, side, show
        self._units = [unit for unit in state.units if unit.side is side]
        self._list = RowList("enemies", _PITCH, 2)

    def draw(self, gui: Gui) -> None:
        height = min(len(self._units), _MOST_ROWS) * _PITCH
        room = self.frame(gui, f"{self._side.label}'s units", _WIDTH, height + 50)
        for unit, row in self._list.rows(gui, FRect(room.topleft, (_WIDTH, height)), self._units):
            show = partial(self.app.pop_then, self._show, unit)
            draw_row(gui, Control(f"enemy {unit.id}", row, show))
            colour, y = theme.side_colour(unit.side), row.centery
            gui.text(unit.name, (row.left + 10, y), colour=colour, bold=True, room=170)
            if unit.models:
                gui.text(describe_makeup(unit), (row.left + 190, y), SMALL, DIM, room=180)
            ink = theme.TEXT if unit.on_table else DIM
            where = describe_whereabouts(self._state, unit)
            gui.text(where, (row.right - 10, y), SMALL, ink, align=1, room=240)
        gui.text("Choose one to see its card.", (room.left, room.bottom - 19), SMALL, DIM)
        gui.bind(self.app.pop, "q")
        self.close_button(gui, room)
