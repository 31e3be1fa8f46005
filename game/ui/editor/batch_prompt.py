"""The question before the editor's test: how many games, and about how long they will take."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.bots.loading import SCENARIO
from game.engine.sides import BySide
from game.lab.pace import about_how_long, seconds_for_a_batch, seconds_for_a_game
from game.rules.wording import count
from game.scenarios.loading import Scenario
from game.scenarios.opponents import bots_for
from game.ui.app import App
from game.ui.lab.screen import SIZES, Lab
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import UiAction, picker

USUAL_GAMES = 100
_WIDTH, _MOST_WARNINGS = 480, 3


class BatchPrompt(Dialog):
    def __init__(
        self,
        app: App,
        scenario: Scenario,
        warnings: Sequence[str],
        games: int,
        remember: Callable[[int], object],
    ) -> None:
        super().__init__(app)
        self._scenario, self._warnings = scenario, warnings
        self._games, self._remember = games, remember
        self._players = BySide(*bots_for(None, None, [scenario], swaps_sides=False))
        self._timing = BackgroundTask(seconds_for_a_game)

    def draw(self, gui: Gui) -> None:
        doubts = self._doubts()
        height = gui.height_of(doubts, _WIDTH, theme.SMALL + 1) + 14 if doubts else 0
        room = self.frame(gui, "Test it in the lab?", _WIDTH, 170 + height)
        players = self._players.red, self._players.blue
        red, blue = ("its doctrine" if who == SCENARIO else f"the {who}" for who in players)
        gui.text(f"Red is played by {red}, and Blue by {blue}.", room.move(0, 6).topleft)
        row = FRect(room.left, room.top + 28, room.width, 34)
        about = "A few show whether the mission works. A close verdict needs hundreds."
        picker(gui, row, "Games", SIZES, self._games, partial(setattr, self, "_games"), about)
        gui.text(self.duration(), (room.left, room.top + 84), colour=theme.TEXT, bold=True)
        words = "The figures fill in as games end, and you can stop at any time."
        gui.text(words, (room.left, room.top + 106), theme.SMALL + 1, theme.DIM)
        if doubts:
            gui.paragraph(doubts, (room.left, room.top + 126), _WIDTH, theme.SMALL + 1, theme.GOLD)
        label = f"Play {self._games} games"
        self.confirm_buttons(
            gui, room, UiAction("confirm", label, self._start, "return", is_main=True)
        )
        gui.bind(self._start, "f6")

    def _doubts(self) -> str:
        shown, rest = self._warnings[:_MOST_WARNINGS], self._warnings[_MOST_WARNINGS:]
        more = [f"And {count(len(rest), 'more warning')}"] * bool(rest)
        return "\n".join(f"{each}." for each in (*shown, *more))

    def duration(self) -> str:
        if (seconds := self._timing(self._scenario, self._players)) is None:
            return "Timing a game…"
        length = about_how_long(seconds_for_a_batch(self._games, seconds))
        return f"{self._games} games will take {length} on this computer."

    def _start(self) -> None:
        self._remember(self._games)
        self.app.pop()
        self.app.push(Lab(self.app, self._scenario, self._games))
