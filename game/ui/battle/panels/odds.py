"""The odds of the choice being made, which follow the reaction point as it slides."""

from pygame import FRect

from game.rules.wording import average
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.spread_chart import draw_spread
from game.ui.toolkit.theme import DIM, FAINT, GOLD, SMALL, TINY
from game.ui.toolkit.widgets import heading

_CHART, _LINE = 60, 16
_LOG_ROOM = 90
_LEAST_WORDS = 4 * _LINE  # Kept for the modifiers, before any unit but the first gets a chart.


def draw_odds(gui: Gui, rect: FRect, odds: Tip) -> float:
    """As much as leaves room for the log; all of it when pointed at. Returns its bottom."""
    floor = rect.bottom - _LOG_ROOM
    if not (forecast := odds.forecast) or rect.top + 40 > floor:
        return rect.top
    heading(gui, "Odds", (rect.left, rect.top + 8))
    at = rect.left, rect.top + 18
    y = gui.paragraph(odds.title, at, rect.width, SMALL, bold=True, max_lines=2) + 3
    for index, (spread, name) in enumerate(zip(forecast.spreads, odds.names, strict=True)):
        # A unit with no room for its chart still has a line, so that none goes unmentioned.
        after = _LINE * (len(odds.names) - index - 1) + _LEAST_WORDS * (index > 0)
        if y + _CHART + after <= floor:
            draw_spread(gui, FRect(rect.left, y, rect.width, _CHART), spread, name)
            y += _CHART + 4
        elif y + _LINE <= rect.bottom:
            words = f"{average(*spread.means)} lost on average: {name}"
            gui.text(words, (rect.left, y + 7), TINY, GOLD, bold=True, room=rect.width)
            y += _LINE
    lines = forecast.lines or (forecast.headline,)
    for index, line in enumerate(lines):
        if y + gui.height_of(line, rect.width, TINY) > floor:
            gui.text(f"and {len(lines) - index} more (point here)", (rect.left, y + 8), TINY, FAINT)
            y += _LINE
            break
        y = gui.paragraph(line, (rect.left, y), rect.width, TINY, DIM) + 3
    gui.add(Control("odds", FRect(rect.topleft, (rect.width, y - rect.top)), tip=odds))
    return y + 8
