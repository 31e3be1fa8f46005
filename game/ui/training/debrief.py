"""The debrief: how the chances ran and why, the mistakes, and the card for one in the replay."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.training.chances.moments import Moment, key_moments
from game.training.chances.words import luck_and_play
from game.training.debrief import METHOD, NO_MISTAKES, Mistake, RatedAnswer
from game.training.jobs import Job
from game.ui.app import App
from game.ui.replay.review import Review
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.theme import DIM, GOOD, SMALL, TINY
from game.ui.toolkit.widgets import heading, progress_bar

_WIDTH, _HEIGHT, _STORY, _GUTTER = 1190, 596, 400, 24
_GRAPH, _MOMENT, _FOOT, _MOST_LINES = 150, 92, 48, 8
_MOMENT_KEYS = "567"
_MEANWHILE = "You can close this and watch the replay meanwhile. G brings you back."


class DebriefDialog(Dialog):
    def __init__(
        self,
        app: App,
        review: Review,
        show: Callable[[Mistake], object],
        go_to: Callable[[int], object],
    ) -> None:
        super().__init__(app)
        self._review, self._work, self._show, self._go_to = review, review.debrief(), show, go_to
        self._story: tuple[str, list[Moment]] | None = None

    def draw(self, gui: Gui) -> None:
        left = (_STORY + _GUTTER) * self._review.has_graph
        room = self.frame(gui, "Debrief", _WIDTH - _STORY - _GUTTER + left, _HEIGHT)
        body = FRect(room.left + left, room.top, room.width - left, room.height - _FOOT)
        if left:
            self._draw_story(gui, FRect(room.topleft, (_STORY, body.height)))
        self._draw_mistakes(gui, body, self._work)
        at = room.left, room.bottom - 34
        gui.paragraph(METHOD, at, room.width - 160, TINY, DIM, max_lines=2)
        self.close_button(gui, room)

    def _draw_story(self, gui: Gui, rect: FRect) -> None:
        review = self._review
        heading(gui, review.title, (rect.left, rect.top + 6))
        review.draw_graph(gui, FRect(rect.left, rect.top + 20, rect.width, _GRAPH), self._pick)
        if not (chances := review.chances):
            return
        side = review.side
        self._story = self._story or (luck_and_play(chances, side), key_moments(chances, side))
        words, moments = self._story
        y = gui.paragraph(words, (rect.left, rect.top + _GRAPH + 28), rect.width, 13, max_lines=5)
        for index, (key, moment) in enumerate(zip(_MOMENT_KEYS, moments, strict=False)):
            row = FRect(rect.left, y + 8 + index * _MOMENT, rect.width, _MOMENT - 6)
            _draw_row(gui, row, f"moment {index + 1}", key, partial(self._pick, moment.stop))
            x, room = row.left + 44, row.width - 52
            gui.text(moment.title, (x, row.top + 14), 13, theme.GOLD, bold=True, room=room)
            gui.paragraph(moment.words, (x, row.top + 25), room, SMALL, max_lines=2)
            gui.text(moment.causes, (x, row.bottom - 13), TINY, DIM, room=room)

    def _pick(self, stop: int) -> None:
        self.app.pop_then(self._go_to, stop)

    def _draw_mistakes(self, gui: Gui, rect: FRect, work: Job[list[Mistake]]) -> None:
        heading(gui, "The decisions that cost most", (rect.left, rect.top + 6))
        rect, mistakes = FRect(rect.left, rect.top + 20, rect.width, rect.height - 20), work.result
        if not mistakes:
            box = FRect(rect.topleft, (rect.width, _GRAPH - 16))
            gui.box(box, theme.RAISED, 8)
            if mistakes is None:
                draw_progress(gui, box.inflate(-60, 0).move(0, -10), work.progress)
                gui.text(_MEANWHILE, (box.centerx, box.bottom - 26), SMALL, DIM, align=0.5)
            else:
                gui.text(NO_MISTAKES, box.center, theme.LARGE, GOOD, align=0.5)
            return
        pitch = rect.height / max(len(mistakes), 3)
        for index, mistake in enumerate(mistakes):
            row = FRect(rect.left, rect.top + index * pitch, rect.width, pitch - 6)
            self._draw_mistake(gui, row, str(index + 1), mistake)

    def _draw_mistake(self, gui: Gui, row: FRect, key: str, mistake: Mistake) -> None:
        _draw_row(gui, row, f"mistake {key}", key, partial(self.app.pop_then, self._show, mistake))
        left, colour = row.left + 44, theme.side_colour(mistake.side)
        y = gui.paragraph(
            mistake.title, (left, row.top + 9), 92, 13, colour, bold=True, max_lines=3
        )
        gui.text(f"−{mistake.points}", (left, y + 18), theme.TITLE - 4, bold=True)
        gui.text("points of chance", (left, y + 40), TINY, DIM)
        played = FRect(row.left + 148, row.top + 2, (row.width - 172) / 2, row.height - 6)
        _draw_answer(gui, played, "Played", mistake.taken)
        _draw_answer(gui, played.move(played.width + 14, 0), "Better", mistake.better, GOOD)


def _draw_row(gui: Gui, row: FRect, name: str, key: str, act: Callable[[], object]) -> None:
    is_on = gui.add(Control(name, row, act, (key,)))
    gui.box(row, theme.HOVER if is_on else theme.RAISED, 8, theme.GOLD if is_on else None)
    cap = FRect(row.left + 11, row.top + 9, 22, 22)
    gui.box(cap, theme.NIGHT, 4)
    gui.text(key, cap.center, SMALL, theme.GOLD, bold=True, align=0.5)


def draw_progress(gui: Gui, rect: FRect, share: float) -> None:
    words = f"Weighing each decision against the others that were open: {share:.0%}"
    gui.text(words, (rect.centerx, rect.centery - 16), colour=DIM, align=0.5, room=rect.width)
    progress_bar(gui, FRect(rect.left, rect.centery + 8, rect.width, 8), share)


def _draw_answer(
    gui: Gui, rect: FRect, title: str, rated: RatedAnswer, colour: theme.Colour = theme.TEXT
) -> float:
    """As much of the reason as fits in `rect`. Returns its bottom."""
    heading(gui, f"{title}: {rated.chance_in_words}", (rect.left, rect.top + 12))
    at = rect.left, rect.top + 22
    y = gui.paragraph(rated.words, at, rect.width, 13, colour, bold=True, max_lines=2)
    lines = min(int((rect.bottom - y) / gui.height_of("line", rect.width, SMALL)), _MOST_LINES)
    if not (reason := str(rated.reason)):
        return y
    return gui.paragraph(reason, (rect.left, y), rect.width, SMALL, DIM, max_lines=lines)


def draw_mistake_card(gui: Gui, rect: FRect, mistake: Mistake) -> float:
    """At the top of `rect`. Returns its bottom."""
    inner = rect.inflate(-28, -16)
    gui.box(rect, theme.RAISED)
    title = f"Debrief: {mistake.title}"
    gui.text(title, (inner.left, inner.top + 10), colour=theme.GOLD, bold=True, room=inner.width)
    inner.top = _draw_answer(gui, inner.move(0, 20), "Played", mistake.taken)
    return _draw_answer(gui, inner, "Better", mistake.better, GOOD) + 10
