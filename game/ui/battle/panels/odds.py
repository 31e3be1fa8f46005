"""The odds of the choice being made, which follow the reaction point as it slides."""

from pygame import FRect

from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.spread_chart import draw_spread
from game.ui.toolkit.theme import DIM, SMALL, TINY
from game.ui.toolkit.widgets import heading

_CHART, _LINE = 60, 16
_LOG_ROOM = 90


def draw_odds(gui: Gui, rect: FRect, odds: Tip) -> float:
    """As much as leaves room for the log; all of it when pointed at. Returns its bottom."""
    floor = rect.bottom - _LOG_ROOM
    if not (forecast := odds.forecast) or rect.top + 40 > floor:
        return rect.top
    heading(gui, "Odds", (rect.left, rect.top + 8))
    at = rect.left, rect.top + 18
    y = gui.paragraph(odds.title, at, rect.width, SMALL, bold=True, max_lines=2) + 3
    for spread, name in zip(forecast.spreads, odds.names, strict=True):
        if y + _CHART <= floor:
            draw_spread(gui, FRect(rect.left, y, rect.width, _CHART), spread, name)
            y += _CHART + 4
    for line in forecast.lines or (forecast.headline,):
        if most := max(int((floor - y) / _LINE), 0):
            y = gui.paragraph(line, (rect.left, y), rect.width, TINY, DIM, max_lines=most)
    gui.add(Control("odds", FRect(rect.topleft, (rect.width, y - rect.top)), tip=odds))
    return y + 8
