"""Who won, why, the battle in figures, and what to do next."""

from collections.abc import Callable
from itertools import islice

from pygame import FRect

from game.engine.sides import Side
from game.match.match import Match
from game.reports.battle_summary import figures, player, verdict
from game.reports.mission_summary import ending_section, outcome_sections
from game.ui.app import App
from game.ui.battle.mission_page import MissionPage
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import UiAction, button_grid

_ROW, _MOST_ROWS = 28, 11
_WIDTH, _OUTCOME, _GUTTER = 640, 440, 28


class ResultDialog(Dialog):
    def __init__(self, app: App, match: Match, play: Callable[[Match], None]) -> None:
        super().__init__(app)
        self._match, self._play = match, play
        self._rows = dict(islice(figures(match.observe(None)).items(), _MOST_ROWS))
        seen = match.observe(None)
        outcome = outcome_sections(seen.ruleset, seen.state)
        self._outcome = MissionPage([ending_section(seen.state), *outcome] if outcome else [])

    def draw(self, gui: Gui) -> None:
        match, state = self._match, self._match.observe(None).state
        assert state.result
        height = max(204 + _ROW * len(self._rows), min(self._outcome.height(gui, _OUTCOME), 512))
        room = self.frame(
            gui, verdict(match), _WIDTH + (_GUTTER + _OUTCOME) * bool(self._outcome), height
        )
        stripe = FRect(room.left, room.top - 12, room.width, 3)
        gui.box(stripe, theme.side_colour(state.result.winner))
        if self._outcome:
            self._outcome.draw(gui, FRect(room.right - _OUTCOME, room.top, _OUTCOME, room.height))
            room.width = _WIDTH
        reason = f"{state.mission.title}, turn {state.turn}: {state.result.reason}"
        gui.text(reason, (room.left, room.top + 10), colour=theme.DIM, room=room.width)
        columns = room.right - 310, room.right - 100
        for side, x in zip(Side, columns, strict=True):
            who, colour = player(match, side), theme.side_colour(side)
            gui.text(who, (x, room.top + 48), colour=colour, bold=True, align=0.5, room=200)
            force = state.mission.forces[side].name
            gui.text(force, (x, room.top + 67), theme.SMALL, theme.DIM, align=0.5, room=200)
        for index, (label, values) in enumerate(self._rows.items()):
            row = FRect(room.left, room.top + 84 + index * _ROW, room.width, _ROW)
            if index % 2 == 0:
                gui.box(row, theme.RAISED, 4)
            gui.text(label, (row.left + 10, row.centery), colour=theme.DIM, room=220)
            for value, x in zip(values, columns, strict=True):
                gui.text(value, (x, row.centery), bold=True, align=0.5)
        row = FRect(room.left, room.bottom - 100, room.width, 46)
        button_grid(gui, row, self._actions(), columns=3, gap=8)

    def _actions(self) -> list[UiAction]:
        sides = "Sides swapped" if self._match.can_swap_sides else "The same sides, new dice"
        return [
            UiAction("replay", "Replay", self._replay, "r", "Watch it again"),
            UiAction("debrief", "Debrief", self._debrief, "g", "The decisions that cost most"),
            UiAction("export", "Export", self._export, "e", "A report or a picture"),
            UiAction("see table", "See the table", self.app.pop, "escape"),
            UiAction("leave", "Main menu", self.app.back_to_menu, "m"),
            UiAction("rematch", "Rematch", self._rematch, "n", sides, is_main=True),
        ]

    def _replay(self) -> ReplayScreen:
        self.app.push(screen := ReplayScreen(self.app, self._match, self._play))
        return screen

    def _debrief(self) -> None:
        self._replay().open_debrief()

    def _export(self) -> None:
        screen = self._replay()
        screen.session.go_to(screen.session.replay.last)
        screen.open_export()

    def _rematch(self) -> None:
        self._play(self._match.rematch())
