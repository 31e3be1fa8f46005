"""Who won, why, and the battle in figures."""

from collections import Counter
from collections.abc import Callable

from pygame import FRect

from game.engine.controller import Game
from game.engine.dice import derive_seed
from game.engine.events import Reacted
from game.engine.sides import BySide, Side
from game.files.saves import Match
from game.rules.common.objectives import value_lost
from game.ui import theme
from game.ui.app import App
from game.ui.controls import Sheet
from game.ui.screens.dialogs import Dialog
from game.ui.widgets import Action, button

_ROW = 28


class ResultDialog(Dialog):
    def __init__(self, app: App, match: Match, play: Callable[[Match], None]) -> None:
        super().__init__(app)
        self._match, self._play = match, play
        state = match.game.state
        reactions = [event for event in match.game.events() if isinstance(event, Reacted)]
        made = Counter((event.reaction, event.side) for event in reactions)

        def standing(side: Side) -> str:
            units = [unit for unit in state.units if unit.side is side]
            return f"{sum(len(u.models) for u in units)} of {sum(u.strength for u in units)}"

        self._rows = {
            "Points": [f"{state.score[side]:g}" for side in Side],
            "Enemy value destroyed": [f"{value_lost(state, side.other):.0f}" for side in Side],
            "Models left": [standing(side) for side in Side],
        }
        for name in list(dict.fromkeys(event.reaction for event in reactions))[:8]:
            self._rows[name.replace("_", " ").capitalize()] = [
                str(made[name, side]) for side in Side
            ]

    def draw(self, sheet: Sheet) -> None:
        state, app = self._match.game.state, self.app
        assert state.result
        winner, forces = state.result.winner, state.mission.forces
        title = f"{winner.label} wins" if winner else "A draw"
        room = self.frame(sheet, title, 580, 130 + _ROW * len(self._rows))
        sheet.box(FRect(room.left, room.top - 12, room.width, 3), theme.side_colour(winner))
        reason = state.result.reason
        sheet.text(reason[:1].upper() + reason[1:], (room.left, room.top + 10), colour=theme.DIM)
        columns = room.right - 260, room.right - 85
        for side, x in zip(Side, columns, strict=True):
            colour = theme.side_colour(side)
            sheet.text(
                forces[side].name, (x, room.top + 48), colour=colour, bold=True, align=0.5, room=168
            )
        for index, (label, values) in enumerate(self._rows.items()):
            row = FRect(room.left, room.top + 64 + index * _ROW, room.width, _ROW)
            if index % 2 == 0:
                sheet.box(row, theme.RAISED, 4)
            sheet.text(label, (row.left + 10, row.centery), colour=theme.DIM, room=220)
            for value, x in zip(values, columns, strict=True):
                sheet.text(value, (x, row.centery), bold=True, align=0.5)
        actions = (
            Action("see table", "See the table", app.pop),
            Action("rematch", "Rematch", self._rematch, detail="Sides swapped"),
            Action("leave", "Main menu", app.back_to_menu, is_main=True),
        )
        for index, action in enumerate(actions):
            button(sheet, FRect(room.left + index * 196, room.bottom - 44, 188, 44), action)

    def _rematch(self) -> None:
        old, players = self._match.game, self._match.players
        game = Game.begin(old.ruleset, old.start, derive_seed(old.cup.seed) % 10**6)
        game.practice = old.practice
        self._play(Match(game, BySide(players.blue, players.red)))
