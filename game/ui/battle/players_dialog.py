"""Changing who plays a side, the players' names, or the coach, in the middle of a battle."""

from pygame import FRect

from game.bots.bot import HUMAN
from game.engine.sides import BySide, Side
from game.scenarios.opponents import Opponent, opponents
from game.ui.app import App
from game.ui.battle.battle_session import BattleSession
from game.ui.setup.player_rows import PlayerRows
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import UiAction

_WIDTH, _ROW = 440, 38


class PlayersDialog(Dialog):
    """Nothing changes until it is confirmed."""

    def __init__(self, app: App, session: BattleSession) -> None:
        super().__init__(app)
        self._session, match = session, session.match
        self._players, self.seating = match.players, match.seating
        self.look_for_opponents()
        self._rows = PlayerRows(app, self)

    def look_for_opponents(self) -> None:
        """Whoever plays now may stay, even a bot that no list offers."""
        match = self._session.match
        battle, found = match.scenario_from(match.game.start), []
        for side in Side:
            who, offered = match.players[side], {e.name: e for e in opponents(battle, side)}
            found.append(
                {who: Opponent(who, "It plays now.")} | offered if who != HUMAN else offered
            )
        self.opponents: BySide[dict[str, Opponent]] = BySide(*found)

    def player(self, side: Side) -> str:
        return self._players[side]

    def seat(self, side: Side, who: str) -> None:
        self._players = self._players.having(side, who)

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, "Players", _WIDTH, 3 * _ROW + 104)
        rows = [FRect(room.left, room.top + n * _ROW, room.width, _ROW - 6) for n in range(4)]
        self._rows.draw(gui, rows[:3])
        gui.paragraph(self._consequences(), rows[3].topleft, room.width, theme.SMALL, theme.DIM)
        self.confirm_buttons(gui, room, UiAction("confirm", "Play on", self._apply, is_main=True))

    def _consequences(self) -> str:
        if self._players == self._session.match.players:
            return "A bot can take over any side, and a person can take over from a bot."
        return (
            "Whoever takes a side is shown any secrets that it has. The log marks the change, "
            "and nothing before it can be undone."
        )

    def _apply(self) -> None:
        self._session.change_players(self._players, self.seating)
        self.app.pop()
