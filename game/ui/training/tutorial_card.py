"""The card beside the table that says what to do, and why."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.training.manual import rule_text
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import LEADING
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.row_list import draw_scroll_bar
from game.ui.toolkit.theme import BODY, GAP, PANEL, TINY
from game.ui.toolkit.widgets import UiAction, button, heading
from game.ui.training.tutorial_cues import INK
from game.ui.training.tutorial_session import TutorialSession

WIDTH = 300
_MARGIN, _BUTTON = 16, 38
_TITLE, _PROSE = 19, 15
_NOTCH = 2 * _PROSE * LEADING  # What one notch of the wheel scrolls.
_WELCOME = "Green marks show what to click. Nothing you do can go wrong."


class TutorialCard:
    def __init__(self, session: TutorialSession, open_rule: Callable[[str], object]) -> None:
        self._session, self._open_rule = session, open_rule
        self._step, self._scrolled = 0, 0.0

    def draw(self, gui: Gui, rect: FRect) -> None:
        """The buttons keep their place from step to step."""
        session, inner = self._session, rect.inflate(-2 * _MARGIN, -2 * _MARGIN)
        step = session.step
        gui.box(rect, PANEL, 10, theme.LINE)
        gui.add(Control("card", rect, scroll=lambda by: self._scroll(self._scrolled - by * _NOTCH)))
        y = _draw_progress(gui, inner, session.number, len(session.progress.steps))
        y = gui.paragraph(step.title, (inner.left, y), inner.width, _TITLE, bold=True, max_lines=2)
        foot = FRect(inner.left, inner.bottom - _BUTTON, inner.width, _BUTTON)
        notes = _notes(session)
        heights = [len(gui.wrap(text, inner.width - 20, BODY, True)) for text, _ in notes]
        floor = foot.top - sum(lines * BODY * LEADING + 26 for lines in heights) - 34
        y = self._draw_text(gui, FRect(inner.left, y, inner.width, max(floor - y, 0)))
        _draw_rules(gui, FRect(inner.left, y + 8, inner.width, 22), step.rules, self._open_rule)
        y += 42
        for (text, colour), lines in zip(notes, heights, strict=True):
            box = FRect(inner.left, y, inner.width, lines * BODY * LEADING + 18)
            gui.box(box, theme.mix(PANEL, colour, 0.13), 7, colour)
            gui.paragraph(text, box.move(10, 9).topleft, box.width - 20, BODY, colour, bold=True)
            y = box.bottom + 8
        _draw_buttons(gui, foot, session)

    def _draw_text(self, gui: Gui, room: FRect) -> float:
        """Returns its bottom. A text that is too long for its room scrolls."""
        if self._step != self._session.number:
            self._step, self._scrolled = self._session.number, 0.0
        rows = [_paragraph(each) for each in self._session.step.text.strip().split("\n\n")]
        lines = sum(len(gui.wrap(words, room.width - by, _PROSE)) for words, by in rows)
        height = lines * _PROSE * LEADING + 9 * len(rows)
        self._scrolled = max(min(self._scrolled, height - room.height), 0)
        y = room.top - self._scrolled
        with gui.clipped(room.inflate(2 * _MARGIN, 0)):
            for words, indent in rows:
                if indent:
                    gui.circle((room.left + 4, y + 9 + _PROSE * LEADING / 2), 3, INK)
                at = room.left + indent, y + 9
                y = gui.paragraph(words, at, room.width - indent, _PROSE, max_lines=lines)
        if height > room.height:
            beside = room.move(_MARGIN - 4, 0)
            draw_scroll_bar(gui, "card", beside, self._scrolled, room.height, height, self._scroll)
            gui.bind(partial(self._scroll, self._scrolled + room.height - _NOTCH), "page down")
            gui.bind(partial(self._scroll, self._scrolled - room.height + _NOTCH), "page up")
        return min(y, room.bottom)

    def _scroll(self, to: float) -> None:
        self._scrolled = to


def _paragraph(text: str) -> tuple[str, int]:
    """Its words, and its indent if it is a bullet."""
    words = " ".join(text.split())
    return words.removeprefix("- "), 16 * words.startswith("- ")


def _notes(session: TutorialSession) -> list[tuple[str, theme.Colour]]:
    task = session.step.do or (_WELCOME if session.number == 1 else "")
    notes = (task, theme.DIM if session.playback else INK), (session.objection, theme.GOLD)
    return [(text, colour) for text, colour in notes if text]


def _draw_progress(gui: Gui, inner: FRect, number: int, steps: int) -> float:
    heading(gui, f"Step {number} of {steps}", (inner.left, inner.top + 5))
    pitch = (inner.width + 3) / steps
    for index in range(steps):
        bar = FRect(inner.left + index * pitch, inner.top + 18, max(pitch - 3, 1), 4)
        gui.box(bar, INK if index < number else theme.LINE, 2)
    return inner.top + 32


def _draw_rules(
    gui: Gui, row: FRect, rules: tuple[str, ...], open_rule: Callable[[str], object]
) -> None:
    if not rules:
        return
    if not gui.for_key("f3"):
        gui.bind(partial(open_rule, rules[0]), "f3")
    left = row.left + gui.text("In the rules", row.midleft, theme.SMALL, theme.DIM) + 8
    for rule in rules:
        chip = FRect(left, row.top, gui.width_of(rule, TINY, bold=True) + 14, row.height)
        if chip.right > row.right:
            break
        tip = Tip(f"Rule {rule}", (rule_text(rule), "Click to read it all."))
        is_on = gui.add(Control(f"read {rule}", chip, partial(open_rule, rule), tip=tip))
        gui.box(chip, theme.HOVER if is_on else theme.RAISED, 5)
        gui.text(rule, chip.center, TINY, theme.GOLD, bold=True, align=0.5)
        left = chip.right + GAP


def _draw_buttons(gui: Gui, row: FRect, session: TutorialSession) -> None:
    about = Tip("Back a step (Ctrl+Z)")
    back = UiAction("step back", "Back", session.undo, refusal=session.undo_refusal, tip=about)
    button(gui, FRect(row.topleft, (76, row.height)), back, INK)
    if session.playback:
        forward = UiAction("step on", "Watch…", session.playback.skip, tip=Tip("Click to skip"))
    elif session.progress.wanted:
        forward = UiAction("step for me", "Do it for me", session.go_on, "y")
    else:
        return
    button(gui, FRect(row.left + 84, row.top, row.width - 84, row.height), forward, INK)
