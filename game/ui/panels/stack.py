"""The interrupt stack: who is waiting, and who in a window cannot react and why."""

from collections.abc import Sequence
from typing import Any

from pygame import FRect

from game.engine.display import Waiting
from game.engine.questions import Barred
from game.engine.state import State
from game.ui import theme
from game.ui.controls import Control, Sheet, Tip
from game.ui.theme import DIM, SMALL, TINY
from game.ui.widgets import heading

_MOST_WAITING = 5
_MOST_BARRED = 5


def draw_stack(sheet: Sheet, rect: FRect, lines: Sequence[Waiting]) -> float:
    """Returns the bottom of what it drew."""
    if not lines:
        return rect.top
    heading(sheet, "Waiting, the next first" if lines[1:] else "Waiting", (rect.left, rect.top + 8))
    y = rect.top + 20
    for index, line in enumerate(lines[:_MOST_WAITING]):
        colour, indent = theme.side_colour(line.side), 5 * index
        room = rect.width - indent - 32
        rows = min(len(sheet.wrap(line.text, room, SMALL)), 2)
        card = FRect(rect.left + indent, y, rect.width - indent, 8 + 16.5 * rows)
        sheet.box(card, theme.mix(theme.PANEL, colour, 0.16), 5, None if index else colour)
        sheet.text(
            line.side.label[0], (card.left + 12, card.top + 12), SMALL, colour, bold=True, align=0.5
        )
        sheet.paragraph(line.text, (card.left + 25, card.top + 4), room, SMALL, most=2)
        y = card.bottom + 3
    if more := lines[_MOST_WAITING:]:
        y = _more(sheet, rect, y, "Also waiting", [line.text for line in more])
    return y + 8


def draw_barred(sheet: Sheet, rect: FRect, state: State[Any], barred: Sequence[Barred]) -> float:
    if not barred:
        return rect.top
    heading(sheet, "Why not", (rect.left, rect.top + 8))
    y = rect.top + 18
    reasons = [f"{state.unit(each.unit).name} {each.reason}" for each in barred]
    for reason in reasons[:_MOST_BARRED]:
        y = sheet.paragraph(reason, (rect.left, y + 1), rect.width, TINY, DIM, most=2)
    if more := reasons[_MOST_BARRED:]:
        y = _more(sheet, rect, y, "Why not", more)
    return y + 8


def _more(sheet: Sheet, rect: FRect, y: float, title: str, lines: Sequence[str]) -> float:
    sheet.text(f"and {len(lines)} more (point here)", (rect.left, y + 9), TINY, theme.FAINT)
    sheet.add(Control(title, FRect(rect.left, y, rect.width, 18), tip=Tip(title, tuple(lines))))
    return y + 18
