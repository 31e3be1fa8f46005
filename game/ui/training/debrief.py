"""The debrief's list of mistakes, and the card for one mistake in the replay."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.training.debrief import METHOD, NO_MISTAKES, Mistake, RatedAnswer
from game.training.debrief_job import DebriefJob
from game.ui.app import App
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.theme import DIM, GOOD, SMALL, TINY
from game.ui.toolkit.widgets import heading, progress_bar

_ROW = 104
_MEANWHILE = "You can close this and watch the replay meanwhile. G brings you back."


class DebriefDialog(Dialog):
    def __init__(self, app: App, work: DebriefJob, show: Callable[[Mistake], object]) -> None:
        super().__init__(app)
        self._work, self._show = work, show

    def draw(self, gui: Gui) -> None:
        mistakes = self._work.mistakes
        room = self.frame(gui, "Debrief", 900, max(len(mistakes or ()), 1) * _ROW + 56)
        body = FRect(room.topleft, (room.width, _ROW - 8))
        if mistakes is None:
            draw_progress(gui, body, self._work.progress)
            gui.text(_MEANWHILE, (body.centerx, body.bottom - 10), SMALL, DIM, align=0.5)
        elif not mistakes:
            gui.text(NO_MISTAKES, body.center, theme.LARGE, GOOD, align=0.5)
        for index, mistake in enumerate(mistakes or ()):
            self._draw_row(gui, body.move(0, index * _ROW), str(index + 1), mistake)
        at = room.left, room.bottom - 42
        gui.paragraph(METHOD, at, room.width - 160, TINY, DIM, max_lines=3)
        self.close_button(gui, room)

    def _draw_row(self, gui: Gui, row: FRect, key: str, mistake: Mistake) -> None:
        show = partial(self.app.pop_then, self._show, mistake)
        is_on = gui.add(Control(f"mistake {key}", row, show, (key,)))
        gui.box(row, theme.HOVER if is_on else theme.RAISED, 8, theme.GOLD if is_on else None)
        cap = FRect(row.left + 12, row.centery - 11, 22, 22)
        gui.box(cap, theme.NIGHT, 4)
        gui.text(key, cap.center, SMALL, theme.GOLD, bold=True, align=0.5)
        left, colour = row.left + 48, theme.side_colour(mistake.side)
        gui.text(mistake.title, (left, row.top + 22), colour=colour, bold=True, room=130)
        gui.text(f"−{mistake.cost:.0%}", (left, row.top + 50), theme.TITLE - 4, bold=True)
        gui.text("chance to win", (left, row.top + 74), TINY, DIM)
        _draw_answer(gui, FRect(row.left + 180, row.top + 6, 310, 0), "Played", mistake.taken)
        better = FRect(row.left + 510, row.top + 6, row.width - 524, 0)
        _draw_answer(gui, better, "Better", mistake.better, GOOD)


def draw_progress(gui: Gui, rect: FRect, share: float) -> None:
    words = f"Weighing each decision against the others that were open: {share:.0%}"
    gui.text(words, (rect.centerx, rect.centery - 16), colour=DIM, align=0.5, room=rect.width)
    progress_bar(gui, FRect(rect.left, rect.centery + 8, rect.width, 8), share)


def _draw_answer(
    gui: Gui,
    rect: FRect,
    title: str,
    rated: RatedAnswer,
    colour: theme.Colour = theme.TEXT,
    most: int = 1,
) -> float:
    """Returns its bottom."""
    heading(gui, f"{title}: {rated.chance_in_words}", (rect.left, rect.top + 12))
    at = rect.left, rect.top + 22
    y = gui.paragraph(rated.words, at, rect.width, 13, colour, bold=True, max_lines=most + 1)
    if not rated.notes:
        return y
    lines = most + (y < at[1] + 20)
    return gui.paragraph(rated.notes, (rect.left, y), rect.width, SMALL, DIM, max_lines=lines)


def draw_mistake_card(gui: Gui, rect: FRect, mistake: Mistake) -> float:
    """At the top of `rect`. Returns its bottom."""
    inner = rect.inflate(-28, -16)
    gui.box(rect, theme.RAISED)
    title = f"Debrief: {mistake.title}"
    gui.text(title, (inner.left, inner.top + 10), colour=theme.GOLD, bold=True)
    inner.top = _draw_answer(gui, inner.move(0, 20), "Played", mistake.taken, most=2)
    return _draw_answer(gui, inner, "Better", mistake.better, GOOD, most=3) + 10
