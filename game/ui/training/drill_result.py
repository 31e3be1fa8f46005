"""A drill's stars, and the dialog that gives them."""

from collections.abc import Sequence

from pygame import FRect

from game.geometry.plane import Point
from game.match.match import Match
from game.scenarios.drill import TURNS
from game.training.drills import MeritResult, drill_of, grade_of, most_stars
from game.ui.app import App
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import UiAction, button_grid

_WIDTH, _ROW, _HINT_LINES = 600, 30, 6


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


class DrillResult(Dialog):
    def __init__(
        self, app: App, match: Match, note: str, actions: Sequence[UiAction], is_coached: bool
    ) -> None:
        super().__init__(app)
        self._title, self._drill = match.observe(None).state.mission.title, drill_of(match)
        self._grade, self._note, self._actions = grade_of(match), note, actions
        self._is_coached = is_coached

    def draw(self, gui: Gui) -> None:
        drill, grade = self._drill, self._grade
        rows = [(drill.goal, grade.is_won)]
        rows += [(result.merit.name, grade.is_won and result.is_met) for result in grade.merits]
        hint = "" if grade.is_won else drill.hint
        advice = gui.height_of(hint, _WIDTH, max_lines=_HINT_LINES) + 12 if hint else 0
        height = 200 + _ROW * len(rows) + advice
        title = f"{self._title}: {'passed' if grade.is_won else 'not this time'}"
        title += ", with coaching" if self._is_coached and grade.is_won else ""
        room = self.frame(gui, title, _WIDTH, height)
        draw_stars(gui, grade.stars, most_stars(drill), (room.left, room.top + 28), 52)
        beside = room.width - most_stars(drill) * 58 - 10
        gui.text(self._note, (room.right, room.top + 30), colour=theme.GOLD, align=1, room=beside)
        y = room.top + 74
        for words, is_met in rows:
            row = FRect(room.left, y, room.width, _ROW - 3)
            gui.box(row, theme.RAISED, 4)
            icon, colour = ("check", theme.GOOD) if is_met else ("cross", theme.BAD)
            gui.icon(icon, (row.left + 18, row.centery), 14, colour)
            ink = theme.TEXT if is_met else theme.DIM
            gui.text(words, (row.left + 36, row.centery), colour=ink, room=row.width - 46)
            y += _ROW
        if hint:
            gui.paragraph(hint, (room.left, y + 12), room.width, max_lines=_HINT_LINES)
        row = FRect(room.left, room.bottom - 100, room.width, 46)
        button_grid(gui, row, self._actions, columns=3, gap=8)
