"""A drill's stars, and the screen that gives them."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.geometry.plane import Point
from game.match.match import Match
from game.scenarios.drill import TURNS
from game.training.drills import MeritResult, drill_of, grade_of, most_stars
from game.ui.app import App
from game.ui.result.screen import ResultScreen
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import UiAction, heading

_ROW, _STAR, _HINT_LINES, _GAP = 36, 58, 6, 14
_CHANCES = 170, 380  # The least and the most of its height.


def draw_stars(gui: Gui, stars: int, most: int, left: Point, size: float) -> None:
    """A star that is still to be won is smaller as well as darker."""
    for index in range(most):
        at, is_won = (left[0] + (index + 0.5) * size * 1.1, left[1]), index < stars
        gui.icon("star", at, size if is_won else size * 0.7, theme.GOLD if is_won else theme.LINE)


def draw_merit(gui: Gui, result: MeritResult, left: Point, room: float) -> float:
    """A merit in an attempt that is under way. Returns its width."""
    (x, y), merit = left, result.merit
    colour = theme.BAD if result.is_lost else theme.GOLD if result.is_met else theme.FAINT
    gui.icon("cross" if result.is_lost else "star", (x + 6, y), 12, colour)
    is_counting = merit.at_least > 1 and merit.count != TURNS
    words = f"{merit.name} ({result.tally} of {merit.at_least})" if is_counting else merit.name
    ink = theme.FAINT if result.is_lost else theme.DIM
    return 18 + gui.text(words, (x + 18, y), theme.SMALL, ink, room=room - 18)


class DrillResult(ResultScreen):
    def __init__(
        self,
        app: App,
        match: Match,
        play: Callable[[Match], None],
        note: str,
        actions: Sequence[UiAction],
        is_coached: bool,
    ) -> None:
        super().__init__(app, match, play)
        self._drill, self._grade = drill_of(match), grade_of(match)
        self._note, self._actions, self._is_coached = note, actions, is_coached

    @property
    def headline(self) -> str:
        if not self._grade.is_won:
            return "Not this time"
        return "Passed, with coaching" if self._is_coached else "Passed"

    def actions(self) -> list[UiAction]:
        replay = UiAction("replay", "Replay", self.open_replay, "r", "With a debrief")
        return [self.turning_point_action(), replay, *self._actions]

    def draw_tally(self, gui: Gui, rect: FRect) -> None:
        most = most_stars(self._drill)
        size = min(_STAR, rect.width / most / 1.1)
        draw_stars(
            gui, self._grade.stars, most, (rect.right - most * size * 1.1, rect.top + 52), size
        )
        at = rect.right, rect.top + 101
        gui.text(self._note, at, theme.SMALL + 1, theme.GOLD, align=1, room=rect.width + 20)

    def draw_details(self, gui: Gui, rect: FRect) -> None:
        drill, grade = self._drill, self._grade
        rows = [(drill.goal, grade.is_won)]
        rows += [(result.merit.name, grade.is_won and result.is_met) for result in grade.merits]
        heading(gui, "The goal and the merits", (rect.left, rect.top + 8))
        y = rect.top + 22
        for words, is_met in rows:
            row = FRect(rect.left, y, rect.width, _ROW - 4)
            gui.box(row, theme.PANEL, 6, theme.LINE)
            icon, colour = ("check", theme.GOOD) if is_met else ("cross", theme.BAD)
            gui.icon(icon, (row.left + 18, row.centery), 14, colour)
            ink = theme.TEXT if is_met else theme.DIM
            gui.text(words, (row.left + 36, row.centery), colour=ink, room=row.width - 46)
            y += _ROW
        if drill.hint and not grade.is_won:
            heading(gui, "Advice", (rect.left, y + _GAP + 4))
            y = gui.paragraph(drill.hint, (rect.left, y + 32), rect.width, max_lines=_HINT_LINES)
        height = min(rect.bottom - y - _GAP, _CHANCES[1])
        if self.chances.is_possible and height >= _CHANCES[0]:
            self.chances.draw(gui, FRect(rect.left, y + _GAP, rect.width, height))
