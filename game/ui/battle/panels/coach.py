"""The card that says what the coach would do, and why."""

from functools import partial

from pygame import FRect

from game.training.explanations import describe_answer
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.tool import sentence
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.theme import GOOD, SMALL
from game.ui.toolkit.widgets import UiAction, button, heading

_BUTTON = 30


def draw_coach(gui: Gui, card: FRect, session: BattleSession) -> None:
    gui.box(card, theme.mix(theme.PANEL, GOOD, 0.1), 8, GOOD)
    inner, advice = card.inflate(-20, -16), session.hint.advice
    title = "The coach's choice" if advice else "The coach is thinking…"
    heading(gui, title, (inner.left, inner.top + 6))
    if not advice:
        return
    what = describe_answer(session.private.position, advice.answer)
    at = inner.left, inner.top + 16
    y = gui.paragraph(what, at, inner.width, colour=GOOD, bold=True, max_lines=2)
    gui.paragraph(sentence(advice.reason), (inner.left, y + 2), inner.width, SMALL, max_lines=4)
    follow = UiAction("follow", "Do that", partial(session.answer, advice.answer), "y")
    button(gui, FRect(inner.left, inner.bottom - _BUTTON, inner.width, _BUTTON), follow, GOOD)
