"""Playtesting a draft from the editor: a copy of it is played, or sent to the lab."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.bots.bot import HUMAN
from game.bots.ladder import BOTS
from game.bots.loading import SCENARIO
from game.editor.naming import doctrine_keys
from game.editor.review import load_playable
from game.editor.session import EditSession
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.formats.key_paths import get
from game.match.match import Match
from game.reports.battle_summary import verdict
from game.scenarios.loading import Scenario
from game.scenarios.quick_battle import skirmish
from game.ui import loading
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.editor.batch_prompt import USUAL_GAMES, BatchPrompt
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import ButtonMenu
from game.ui.toolkit.widgets import UiAction, button, button_width


class Playtester:
    def __init__(self, app: App, session: EditSession) -> None:
        self._app, self._session = app, session
        self.game: Ruleset | None = None
        """The game in which a map with no scenario is played."""
        self._seats: dict[Side, str] = {}
        self._games = USUAL_GAMES

    @property
    def ruleset(self) -> Ruleset:
        return self.game or self._session.preview.ruleset

    def players_for(self, side: Side) -> list[str]:
        data = self._session.data
        has_doctrine = any(get(data, at) is not None for at in doctrine_keys(data) if at[0] == side)
        return [HUMAN, SCENARIO, *BOTS] if has_doctrine else [HUMAN, *BOTS]

    def player(self, side: Side) -> str:
        """By default the user plays one side, against the other's doctrine or a bot."""
        players, drill = self.players_for(side), self._session.preview.drill
        if self._seats.get(side) in players:
            return self._seats[side]
        if side is (drill.side if drill else Side.RED):
            return HUMAN
        return SCENARIO if SCENARIO in players else "veteran"

    def seat(self, side: Side, who: str) -> None:
        self._seats[side] = who

    @loading.saying("Setting out the battle")
    def play(self) -> None:
        match = Match.begin(self._scenario(), BySide(HUMAN, HUMAN))
        for side in Side:
            match.seat(side, self.player(side))
        self._app.push(PlaytestScreen(self._app, match))

    def test(self, warnings: Sequence[str]) -> None:
        remember = partial(setattr, self, "_games")
        self._app.push(BatchPrompt(self._app, self._scenario(), warnings, self._games, remember))

    def _scenario(self) -> Scenario:
        preview = self._session.preview
        if self._session.draft.is_scenario:
            return load_playable(preview)
        return skirmish(preview.state.board, self.ruleset)


class PlaytestScreen(BattleScreen):
    """A battle that is never saved, and from which every way out leads back to the editor."""

    headroom = 40
    is_temporary = True

    def draw(self, gui: Gui) -> None:
        super().draw(gui)
        back = self._back_button("f5")
        width = button_width(gui, back)
        button(gui, FRect(self.area.right - width - 10, self.area.top + 6, width, 30), back)

    def show_result(self) -> None:
        app, match = self.app, self.session.match
        actions = [
            self._back_button("f5", is_main=True),
            UiAction("again", "Play it again", self._restart, "n"),
            UiAction("replay", "Replay", app.opener(ReplayScreen, match, self._switch_to), "r"),
            UiAction("goals", "How the goals went", self._open_mission, "i"),
            UiAction("see table", "See the table", app.pop, "escape"),
        ]
        app.push(ButtonMenu(app, verdict(match), actions))

    def menu_actions(self) -> list[UiAction]:
        kept = [each for each in super().menu_actions() if each.name != "leave"]
        return [*kept, UiAction("again", "Begin again", self._restart), self._back_button()]

    def _back_button(self, key: str = "", is_main: bool = False) -> UiAction:
        return UiAction("to editor", "Back to the editor", self._leave, key, is_main=is_main)
