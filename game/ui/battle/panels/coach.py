"""The card that says what the coach would do, why, and what its next choice would cost."""

from functools import partial

from pygame import FRect

from game.ui.battle.battle_session import BattleSession
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.theme import DIM, GOOD, SMALL
from game.ui.toolkit.widgets import UiAction, button, heading

_BUTTON, _MARGIN = 30, 10
_WORDS_LINES, _REASON_LINES, _NEXT_LINES = 2, 7, 2


def draw_coach(gui: Gui, card: FRect, session: BattleSession) -> float:
    """The card grows downwards to hold the reason. Returns its bottom."""
    advice, left, room = session.hint.advice, card.left + _MARGIN, card.width - 2 * _MARGIN
    if advice:
        reason = str(advice.reason)
        next_best = f"Next best, {advice.next_best}" * bool(advice.next_best)
        needed = gui.height_of(advice.words, room - 16, max_lines=_WORDS_LINES)
        needed += gui.height_of(reason, room, SMALL, _REASON_LINES)
        needed += gui.height_of(next_best, room, SMALL, _NEXT_LINES) * bool(next_best)
        card = FRect(card.topleft, (card.width, max(card.height, needed + _BUTTON + 48)))
    gui.box(card, theme.mix(theme.PANEL, GOOD, 0.1), 8, GOOD)
    heading(gui, "The coach" if advice else "The coach is thinking…", (left, card.top + 14))
    if not advice:
        return card.bottom
    gui.text(advice.chance_in_words, (left + room, card.top + 14), SMALL, bold=True, align=1)
    at = left, card.top + 24
    y = gui.paragraph(advice.words, at, room, colour=GOOD, bold=True, max_lines=_WORDS_LINES)
    y = gui.paragraph(reason, (left, y + 2), room, SMALL, max_lines=_REASON_LINES)
    if next_best:
        gui.paragraph(next_best, (left, y + 4), room, SMALL, DIM, max_lines=_NEXT_LINES)
    follow = UiAction("follow", "Do that", partial(session.answer, advice.answer), "y")
    button(gui, FRect(left, card.bottom - _BUTTON - 8, room, _BUTTON), follow, GOOD)
    return card.bottom
