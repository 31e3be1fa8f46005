"""What the battle's menu does with the game: saving, replaying, umpiring and conceding."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.engine.interventions import Concede
from game.engine.sides import Side
from game.formats.writing import WriteError
from game.match.match import Match
from game.match.save_folder import new_save_path
from game.ui import loading
from game.ui.app import Screen
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.players_dialog import PlayersDialog
from game.ui.menu.saved_games import SavedGames
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit.dialogs import Confirm
from game.ui.toolkit.widgets import UiAction


class GameMenu:
    def __init__(
        self, screen: Screen, session: BattleSession, play: Callable[[Match], None]
    ) -> None:
        """`play` begins another match in this one's place."""
        self._screen, self._app, self._session, self._play = screen, screen.app, session, play

    def actions(self) -> list[UiAction]:
        """While the curtain is down, none of them shows the position."""
        session = self._session
        is_secret = session.curtain.is_in_use or session.state.has_fog
        holds = "The file holds every secret" * is_secret
        filing = [
            UiAction("save", "Save", self.save, detail=holds),
            UiAction("load", "Load a game", self._app.opener(SavedGames, self._play)),
        ]
        if session.curtain.is_down:
            return filing
        unasked = "" if session.question else "Wait until a player is asked something."
        no_edit = unasked or session.seen.position.umpire_refusal or ""
        players = partial(self._app.pop_then, self._app.opener(PlayersDialog, session))
        editing = "Move a model or change a token"
        return [
            *filing,
            UiAction("players", "Players", players, detail="Change a seat, a name or the coach"),
            UiAction("replay", "Replay so far", self._replay),
            UiAction("umpire", "Umpire's edit", self._umpire, detail=editing, refusal=no_edit),
            *(
                UiAction(
                    f"concede {side}", f"Concede for {side.label}", partial(self._concede, side)
                )
                for side in session.match.humans
                if session.seen.question and session.match.audience in (side, None)
            ),
        ]

    def save(self, path: Path | None = None) -> None:
        try:
            self._app.notify(f"Saved as {self._session.runner.save(path).name}")
        except WriteError as error:
            title, label = "The game was not saved", "Save elsewhere"
            self._app.push(Confirm(self._app, title, str(error), label, self._save_elsewhere))

    def _save_elsewhere(self) -> None:
        from game.ui.toolkit.file_chooser import choose_name  # The importers are slow to load.

        usual = new_save_path(self._session.match, Path.home())
        choose_name(self._app, usual, self.save, usual.suffix)

    @loading.saying("Opening the replay")
    def _replay(self) -> None:
        self._app.back_to(self._screen)
        self._app.push(ReplayScreen(self._app, self._session.match, self._play))

    def _umpire(self) -> None:
        def begin() -> None:
            self._app.back_to(self._screen)
            self._session.begin_umpiring()

        if self._session.state.has_fog and not self._session.is_umpiring:
            text = "The umpire sees every unit, hidden or not. Both sides' logs will say so."
            self._app.push(Confirm(self._app, "Show the whole table?", text, "Show it", begin))
        else:
            begin()

    def _concede(self, side: Side) -> None:
        def concede() -> None:
            self._app.back_to(self._screen)
            self._session.intervene(Concede(side))

        text = (
            f"This ends the battle for {side.label}, and gives the victory to {side.other.label}."
        )
        self._app.push(Confirm(self._app, "Concede?", text, "Concede", concede))
