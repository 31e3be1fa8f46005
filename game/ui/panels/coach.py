"""The card that says what the coach would do, and why."""

from functools import partial

from pygame import FRect

from game.lab.debrief_words import described
from game.ui import theme
from game.ui.canvas import LEADING
from game.ui.controls import Control, Sheet
from game.ui.sitting import Sitting
from game.ui.theme import PAD, SMALL
from game.ui.tools.tool import sentence
from game.ui.widgets import Action, button

_WIDTH, _BUTTON = 560, 108


def draw_coach(sheet: Sheet, view: FRect, sitting: Sitting) -> None:
    if not (sitting.hint.is_asked_for and (question := sitting.question)):
        return
    advice, room = sitting.hint.advice, _WIDTH - 3 * PAD - _BUTTON
    what, why = "The coach is thinking…", ""
    if advice:
        what = described(sitting.game.position.seen_by(question.side), advice.answer)
        why = sentence(advice.reason)
    lines = min(len(sheet.wrap(why, room, SMALL)), 3)
    card = FRect(0, view.top + 8, _WIDTH, 40 + lines * SMALL * LEADING)
    card.centerx = view.centerx
    sheet.box(card, theme.faded(theme.NIGHT, 0.94), 10, theme.GOOD)
    sheet.add(Control("coach", card))
    left = card.left + PAD
    sheet.text(what, (left, card.top + 18), colour=theme.GOOD, bold=True, room=room)
    sheet.paragraph(why, (left, card.top + 30), room, SMALL, most=lines)
    if advice:
        place = FRect(card.right - PAD - _BUTTON, card.centery - 17, _BUTTON, 34)
        follow = Action("follow", "Do that", partial(sitting.answer, advice.answer), "y")
        button(sheet, place, follow, theme.GOOD)
