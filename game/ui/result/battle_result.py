"""The result of a battle: who won and why, where each point came from, and what to do next."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.engine.sides import Side
from game.formats.lengths import Verbatim
from game.match.match import Match
from game.reports.battle_summary import figures, force_beside, player, verdict
from game.reports.best_unit import best_unit
from game.reports.mission_summary import ending_section, outcome_sections
from game.reports.score_summary import figure
from game.ui import loading
from game.ui.app import App
from game.ui.art.liveries import Livery
from game.ui.art.portraits import draw_portrait
from game.ui.battle.mission_page import MissionPage
from game.ui.battle.panels.scoreboard import SCORE_KEY
from game.ui.battle.score_dialog import ScoreDialog
from game.ui.battle.score_lines import HEADING, ROW, draw_score_column, score_rows
from game.ui.result.screen import ResultScreen
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.scrolling import ScrollView
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.theme import DIM, SMALL
from game.ui.toolkit.widgets import UiAction, button_grid, heading

_TAB, _GAP, _GUTTER = 28, 12, 24
_BEST_UNIT, _FIGURE_ROW = 72, 28
_CHANCES = 190, 380  # The least and the most of its height.


class BattleResult(ResultScreen):
    def __init__(self, app: App, match: Match, play: Callable[[Match], None]) -> None:
        super().__init__(app, match, play)
        seen = self.seen
        self._rows = {side: score_rows(seen.state, self.sheet, side) for side in Side}
        self._best, self._figures = best_unit(seen), figures(seen)
        self._figures_view = ScrollView("figures")
        self._pages: dict[str, Callable[[Gui, FRect], object]] = {"Summary": self._draw_summary}
        self._pages["Figures"] = self._draw_figures
        if outcome := outcome_sections(seen.ruleset, seen.state):
            self._pages["Mission"] = MissionPage([ending_section(seen.state), *outcome]).draw
        self.page = "Summary"

    @property
    def headline(self) -> str:
        return verdict(self.match)

    def actions(self) -> list[UiAction]:
        sides = "Sides swapped" if self.match.can_swap_sides else "The same sides, new dice"
        return [
            self.turning_point_action(),
            UiAction("replay", "Replay", self.open_replay, "r", "From the start"),
            UiAction("debrief", "Debrief", self._debrief, "g", "The decisions that cost most"),
            UiAction("export", "Export", self._export, "e", "A report or a picture"),
            UiAction("see table", "See the table", self.app.pop, "escape"),
            UiAction("leave", "Main menu", self.app.back_to_menu, "m"),
            UiAction("rematch", "Rematch", self._rematch, "n", sides, is_main=True),
        ]

    def draw_tally(self, gui: Gui, rect: FRect) -> None:
        points = {side: figure(self.sheet.score[side]) for side in Side}
        size = 56 if max(map(len, points.values())) <= 4 else 30
        gui.text(":", (rect.centerx, rect.top + 48), size, theme.FAINT, align=0.5)
        for side, way in ((Side.RED, -1), (Side.BLUE, 1)):
            x, align, room = rect.centerx + way * 14, (1 - way) / 2, rect.width / 2 - 14
            colour, who = theme.side_colour(side), player(self.match, side)
            gui.text(points[side], (x, rect.top + 50), size, colour, bold=True, align=align)
            draw_side_name(gui, side, (x, rect.top + 92), SMALL + 1, align=align, room=room)
            below = who.removeprefix(gui.sides[side]).strip(" ()") or force_beside(self.match, side)
            gui.text(Verbatim(below), (x, rect.top + 109), theme.TINY, DIM, align=align, room=room)

    def draw_details(self, gui: Gui, rect: FRect) -> None:
        show = partial(setattr, self, "page")
        tabs = [
            UiAction(f"page {name}", name, partial(show, name), str(n), is_main=name == self.page)
            for n, name in enumerate(self._pages, 1)
        ]
        button_grid(gui, FRect(rect.topleft, (min(rect.width, 130 * len(tabs)), _TAB)), tabs)
        gui.bind(self._open_score, SCORE_KEY)
        top = rect.top + _TAB + _GAP
        self._pages[self.page](gui, FRect(rect.left, top, rect.width, rect.bottom - top))

    def _draw_summary(self, gui: Gui, rect: FRect) -> None:
        best = (_BEST_UNIT + _GAP) * bool(self._best)
        graph = (_CHANCES[0] + _GAP) * self.chances.is_possible
        fits = (rect.height - best - graph - HEADING) // ROW
        rows = min(max(map(len, self._rows.values())), fits)
        points = FRect(rect.topleft, (rect.width, HEADING + ROW * rows))
        gui.add(Control("points", points, self._open_score))
        place = FRect(rect.topleft, ((rect.width - _GUTTER) / 2, points.height))
        for side in Side:
            draw_score_column(gui, place, self.sheet, side, self._rows[side])
            place.left = place.right + _GUTTER
        top = points.bottom + _GAP
        if self.chances.is_possible:
            height = min(rect.bottom - best - top, _CHANCES[1])
            self.chances.draw(gui, FRect(rect.left, top, rect.width, height))
            top += height + _GAP
        self._draw_best_unit(gui, FRect(rect.left, top, rect.width, _BEST_UNIT))

    def _draw_best_unit(self, gui: Gui, rect: FRect) -> None:
        if not self._best:
            return
        (unit, deeds), seen = self._best, self.seen
        gui.box(rect, theme.PANEL, 8, theme.LINE)
        livery = Livery.in_battle(seen.ruleset, seen.state, unit.side)
        portrait = FRect(rect.left + 16, rect.centery - 20, 40, 40)
        draw_portrait(livery, unit.makeup[0][0].profile, gui, portrait)
        left, room = rect.left + 84, rect.width - 96
        title = "The unit of the battle"
        taken = gui.width_of(title.upper(), theme.TINY, bold=True)
        heading(gui, title, (rect.right - 12 - taken, rect.top + 18))
        at, name = (left, rect.top + 18), Verbatim(unit.name)
        draw_side_name(gui, unit.side, at, words=name, room=room - taken - 10)
        gui.paragraph(deeds, (left, rect.top + 30), room, SMALL, DIM, max_lines=2)

    def _draw_figures(self, gui: Gui, rect: FRect) -> None:
        def draw(whole: FRect) -> None:
            width = (whole.width - 170) / 2
            columns = whole.right - 1.5 * width, whole.right - 0.5 * width
            for side, x in zip(Side, columns, strict=True):
                draw_side_name(gui, side, (x, whole.top + 13), align=0.5, room=width - 8)
            for index, (label, values) in enumerate(self._figures.items(), 1):
                row = FRect(whole.left, whole.top + index * _FIGURE_ROW, whole.width, _FIGURE_ROW)
                gui.box(row, theme.PANEL if index % 2 else theme.NIGHT, 4)
                gui.text(label, (row.left + 10, row.centery), colour=DIM, room=190)
                for value, x in zip(values, columns, strict=True):
                    gui.text(value, (x, row.centery), bold=True, align=0.5)

        self._figures_view.draw(gui, rect, _FIGURE_ROW * (len(self._figures) + 1), draw)

    def _open_score(self) -> None:
        self.app.push(ScoreDialog(self.app, self.seen.state, self.sheet))

    def _debrief(self) -> None:
        self.open_replay().open_debrief()

    def _export(self) -> None:
        screen = self.open_replay()
        screen.session.go_to(screen.session.replay.last)
        screen.open_export()

    @loading.saying("Setting out the battle")
    def _rematch(self) -> None:
        self._play(self.match.rematch())
