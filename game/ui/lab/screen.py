"""Testing a scenario: bots play it in the background, and the figures fill in as games end."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from pygame import FRect

from game.engine.names import names_in_state
from game.engine.sides import BySide, Side
from game.formats.folders import saves_folder
from game.formats.side_names import SideNames
from game.formats.writing import new_folder
from game.lab.batch import Seats
from game.lab.study import MOST_GAMES_UNTIL_SURE, Study, Variant
from game.match.naming import force_names, sparing_orders
from game.reports import findings
from game.reports.output_files import file_name
from game.scenarios.loading import Scenario
from game.scenarios.opponents import bots_for, opponents
from game.ui.app import App, Screen
from game.ui.lab.background_study import BackgroundStudy
from game.ui.lab.heat_map_panel import HeatMapPanel
from game.ui.lab.results_panel import ResultsPanel
from game.ui.replay.exporting import ExportedDialog
from game.ui.toolkit import theme
from game.ui.toolkit.background import submit, wake_window
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.widgets import UiAction, back_button, button, picker, progress_bar

SIZES = (10, 20, 50, 100, 200, 400, 1000, 2000)
_MARGIN, _RESULTS, _FOOTER, _SWITCH = 28, 560, 46, 180
_WRITING = "The report is being written."


class Lab(Screen):
    """The scenario need not be in a file, and may be a game in progress."""

    def __init__(self, app: App, scenario: Scenario, games: int = 100) -> None:
        super().__init__(app)
        self._scenario, self._games = scenario, games
        self._until_sure = False
        self._bots = {
            side: [each.name for each in opponents(scenario, side) if not each.problem]
            for side in Side
        }
        self._maps, self._results = HeatMapPanel(), ResultsPanel()
        self._writing: Future[Path] | None = None
        self._begin(BySide(*bots_for(None, None, [scenario], swaps_sides=False)))

    @property
    def study(self) -> Study:
        return self.run.study

    def update(self, seconds: float) -> bool:
        self.run.collect()
        if self._writing and self._writing.done():
            written, self._writing = self._writing, None
            self.app.push(ExportedDialog(self.app, written.result().absolute()))
        return False

    def close(self) -> None:
        if self._writing:
            self._writing.exception()  # It is waited for, because it reads the rows.
        self.run.close()

    def names(self) -> Iterable[str]:
        return names_in_state(self._scenario.state)

    @property
    def sides(self) -> SideNames:
        scenario = self._scenario
        return sparing_orders(force_names(scenario.state), scenario.playbook, scenario.drill)

    def draw(self, gui: Gui) -> None:
        area, totals = gui.area.inflate(-2 * _MARGIN, -2 * _MARGIN), self.study.totals[0]
        top, height = area.top + 60, area.height - 60 - _FOOTER - 14
        right = FRect(area.right - _RESULTS, top, _RESULTS, height)
        left = FRect(area.left, top, area.width - _RESULTS - _MARGIN, height)
        gui.box(gui.area, theme.NIGHT)
        title = findings.title(self.study)
        gui.text(title, (left.left, area.top + 16), theme.TITLE, bold=True, room=left.width)
        self._draw_progress(gui, FRect(right.left, area.top, right.width - _SWITCH - 20, 36))
        button(gui, FRect(right.right - _SWITCH, area.top, _SWITCH, 36), self._switch())
        self._maps.draw(gui, left, totals)
        self._results.draw(gui, right, totals, self.run.is_playing)
        self._draw_footer(gui, FRect(area.left, area.bottom - _FOOTER, area.width, _FOOTER))

    def _draw_progress(self, gui: Gui, rect: FRect) -> None:
        played = self.study.played
        games = played if self.study.is_sure else len(self.study.seeds)
        doing = "Playing" if self.run.is_playing else "Finished" if played == games else "Stopped"
        doing = "Settled" if self.study.is_sure else doing
        gui.text(doing, (rect.left, rect.top + 11), bold=True)
        gui.text(f"{played} of {games} games", (rect.right, rect.top + 11), align=1)
        colour = theme.GOLD if self.run.is_playing else theme.FAINT
        progress_bar(gui, FRect(rect.left, rect.bottom - 8, rect.width, 6), played / games, colour)

    def _draw_footer(self, gui: Gui, rect: FRect) -> None:
        back_button(gui, rect.topleft, _FOOTER, self.app.pop)
        place = FRect(rect.left + 156, rect.top + 12, 200, _FOOTER - 12)
        for side in Side:
            about = "The bot that plays this side. Changing it starts the test again."
            seat = self._unless_writing(partial(self._seat, side))
            bots, bot = self._bots[side], self._players[side]
            draw_side_name(gui, side, (place.left, place.top - 10), theme.SMALL, room=200)
            picker(gui, place, "Bot", bots, bot, seat, about, str.capitalize, side.label)
            place.x += 220
        about = "More games narrow the intervals. Those already played are kept."
        place.width += 14
        picker(gui, place, "Games", SIZES, self._games, self._unless_writing(self._play), about)
        button(gui, FRect(rect.right - 356, rect.top, 170, _FOOTER), self._pause())
        button(gui, FRect(rect.right - 180, rect.top, 180, _FOOTER), self._report())

    def _switch(self) -> UiAction:
        label = f"Until sure: {'on' if self._until_sure else 'off'}"
        about = (
            "Stop as soon as the scenario is surely balanced or surely lopsided. "
            "Games is then the most that are played."
        )
        busy, tip = _WRITING if self._writing else "", Tip("Until sure", (about,))
        return UiAction("until sure", label, self._toggle_until_sure, "u", "", busy, tip)

    def _pause(self) -> UiAction:
        if self.run.is_playing:
            return UiAction("stop", "Stop", self.run.stop, "space")
        played, busy = self.study.played, _WRITING if self._writing else ""
        if self.study.is_sure:
            return UiAction("more", "Play more", self._toggle_until_sure, "space", refusal=busy)
        if played < self._games:
            go_on = partial(self._play, self._games)
            return UiAction("more", "Go on", go_on, "space", refusal=busy)
        more = partial(self._play, _next_size(played))
        return UiAction("more", "Play more", more, "space", refusal=busy)

    def _report(self) -> UiAction:
        refusal = "" if self.study.played else "No game has finished yet."
        refusal = _WRITING if self._writing else refusal
        label, is_main = "Writing…" if self._writing else "Save a report", self.study.is_complete
        tip = Tip("Report", ("A web page with charts and heat maps, and a spreadsheet.",))
        return UiAction("report", label, self._write, "r", "", refusal, tip, is_main=is_main)

    def _unless_writing(self, act: Callable[..., None]) -> Callable[[object], None]:
        return lambda value: None if self._writing else act(value)

    def _begin(self, players: BySide[str]) -> None:
        study = Study([Variant(self._scenario)], Seats.of(players.red, players.blue), range(1, 2))
        self.run = BackgroundStudy(study, wake_window)
        self._players = players
        self._play(self._games)

    def _seat(self, side: Side, who: str) -> None:
        before = self.run
        self._begin(self._players.having(side, who))
        before.close()

    def _play(self, games: int) -> None:
        self._games = games
        self.run.play(games, self._until_sure)

    def _toggle_until_sure(self) -> None:
        self._until_sure = not self._until_sure
        most = max(self._games, MOST_GAMES_UNTIL_SURE)
        self._play(most if self._until_sure else _next_size(self.study.played))

    def _write(self) -> None:
        self.run.stop()
        folder = new_folder(saves_folder() / "exports" / f"{file_name(self._scenario.name)}-lab")
        writer = ThreadPoolExecutor(1)
        self._writing = submit(writer, self.run.report, folder, self.app.lengths)
        writer.shutdown(wait=False)


def _next_size(played: int) -> int:
    return next((size for size in SIZES if size > played), 2 * played)
