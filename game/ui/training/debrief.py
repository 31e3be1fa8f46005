"""The debrief: its list of lessons, and one lesson shown at its place in the replay."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.training.debrief import METHOD, NO_LESSONS, Course, Debriefing, Lesson
from game.ui.app import App
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Sheet
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.theme import DIM, GOOD, SMALL, TINY
from game.ui.toolkit.widgets import heading

_ROW = 104
_MEANWHILE = "You can close this and watch the replay meanwhile. G brings you back."


class DebriefDialog(Dialog):
    def __init__(self, app: App, work: Debriefing, show: Callable[[Lesson], object]) -> None:
        super().__init__(app)
        self._work, self._show = work, show

    def draw(self, sheet: Sheet) -> None:
        lessons = self._work.lessons
        room = self.frame(sheet, "Debrief", 900, max(len(lessons or ()), 1) * _ROW + 56)
        body = FRect(room.topleft, (room.width, _ROW - 8))
        if lessons is None:
            draw_progress(sheet, body, self._work.progress)
            sheet.text(_MEANWHILE, (body.centerx, body.bottom - 10), SMALL, DIM, align=0.5)
        elif not lessons:
            sheet.text(NO_LESSONS, body.center, theme.LARGE, GOOD, align=0.5)
        for index, lesson in enumerate(lessons or ()):
            self._draw_row(sheet, body.move(0, index * _ROW), str(index + 1), lesson)
        sheet.paragraph(METHOD, (room.left, room.bottom - 42), room.width - 160, TINY, DIM, most=3)
        self.close_button(sheet, room)

    def _draw_row(self, sheet: Sheet, row: FRect, key: str, lesson: Lesson) -> None:
        is_on = sheet.add(Control(f"lesson {key}", row, partial(self._choose, lesson), (key,)))
        sheet.box(row, theme.HOVER if is_on else theme.RAISED, 8, theme.GOLD if is_on else None)
        cap = FRect(row.left + 12, row.centery - 11, 22, 22)
        sheet.box(cap, theme.NIGHT, 4)
        sheet.text(key, cap.center, SMALL, theme.GOLD, bold=True, align=0.5)
        left, colour = row.left + 48, theme.side_colour(lesson.side)
        sheet.text(lesson.title, (left, row.top + 22), colour=colour, bold=True, room=130)
        sheet.text(f"−{lesson.cost:.0%}", (left, row.top + 50), theme.TITLE - 4, bold=True)
        sheet.text("chance to win", (left, row.top + 74), TINY, DIM)
        _draw_course(sheet, FRect(row.left + 180, row.top + 6, 310, 0), "Played", lesson.taken)
        better = FRect(row.left + 510, row.top + 6, row.width - 524, 0)
        _draw_course(sheet, better, "Better", lesson.better, GOOD)

    def _choose(self, lesson: Lesson) -> None:
        self.app.pop()
        self._show(lesson)


def draw_progress(sheet: Sheet, rect: FRect, share: float) -> None:
    words = f"Weighing each decision against the others that were open: {share:.0%}"
    sheet.text(words, (rect.centerx, rect.centery - 16), colour=DIM, align=0.5, room=rect.width)
    track = FRect(rect.left, rect.centery + 8, rect.width, 8)
    sheet.box(track, theme.RAISED, 4)
    sheet.box(FRect(track.topleft, (track.width * share, 8)), theme.GOLD, 4)


def _draw_course(
    sheet: Sheet,
    rect: FRect,
    title: str,
    course: Course,
    colour: theme.Colour = theme.TEXT,
    most: int = 1,
) -> float:
    """Returns its bottom."""
    heading(sheet, f"{title}: {course.outlook}", (rect.left, rect.top + 12))
    at = rect.left, rect.top + 22
    y = sheet.paragraph(course.words, at, rect.width, 13, colour, bold=True, most=most + 1)
    notes, lines = course.notes, most + (y < at[1] + 20)
    return (
        sheet.paragraph(notes, (rect.left, y), rect.width, SMALL, DIM, most=lines) if notes else y
    )


def draw_lesson_card(sheet: Sheet, rect: FRect, lesson: Lesson) -> float:
    """At the top of `rect`. Returns its bottom."""
    inner = rect.inflate(-28, -16)
    sheet.box(rect, theme.RAISED)
    sheet.text(
        f"Debrief: {lesson.title}", (inner.left, inner.top + 10), colour=theme.GOLD, bold=True
    )
    inner.top = _draw_course(sheet, inner.move(0, 20), "Played", lesson.taken, most=2)
    return _draw_course(sheet, inner, "Better", lesson.better, GOOD, most=3) + 10
