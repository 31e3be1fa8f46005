"""The odds of the choice being made, which follow the reaction point as it slides."""

from typing import NamedTuple

from pygame import FRect

from game.rules.wording import average
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.spread_chart import draw_spread
from game.ui.toolkit.theme import DIM, FAINT, GOLD, SMALL, TINY
from game.ui.toolkit.widgets import heading

_TITLE, _CHART, _LINE, _GAP = 38, 60, 16, 6
_LEAST_WORDS = 4 * _LINE  # Kept for the modifiers, before any unit but the first gets a chart.


class OddsHeights(NamedTuple):
    least: float = 0
    with_chart: float = 0
    with_modifiers: float = 0


def odds_heights(odds: Tip | None) -> OddsHeights:
    if not (odds and odds.forecast):
        return OddsHeights()
    units = len(odds.forecast.spreads)
    least = _TITLE + _LINE * (units + 1) + _GAP
    with_chart = least + (_CHART + 4 - _LINE) * bool(units)
    return OddsHeights(least, with_chart, with_chart + _LEAST_WORDS - _LINE)


def draw_odds(gui: Gui, rect: FRect, odds: Tip) -> float:
    """As much as fits; all of it when pointed at. Returns its bottom."""
    floor = rect.bottom - _GAP
    if not (forecast := odds.forecast):
        return rect.top
    heading(gui, "Odds", (rect.left, rect.top + 8))
    at = rect.left, rect.top + 18
    rows = 2 if rect.height >= odds_heights(odds).least + _LINE else 1
    y = gui.paragraph(odds.title, at, rect.width, SMALL, bold=True, max_lines=rows) + 3
    for index, (spread, name) in enumerate(zip(forecast.spreads, odds.names, strict=True)):
        # A unit with no room for its chart still has a line, so that none goes unmentioned.
        after = _LINE * (len(odds.names) - index - 1) + (_LEAST_WORDS if index else _LINE)
        if y + _CHART + after <= floor:
            draw_spread(gui, FRect(rect.left, y, rect.width, _CHART), spread, name)
            y += _CHART + 4
        elif y + _LINE <= floor or not index:
            words = f"{average(*spread.means)} lost on average: {name}"
            gui.text(words, (rect.left, y + 7), TINY, GOLD, bold=True, room=rect.width)
            y += _LINE
    lines = forecast.lines or (forecast.headline,)
    for index, line in enumerate(lines):
        if y + gui.height_of(line, rect.width, TINY) + _LINE * (index < len(lines) - 1) > floor:
            gui.text(f"and {len(lines) - index} more (point here)", (rect.left, y + 8), TINY, FAINT)
            y += _LINE
            break
        y = gui.paragraph(line, (rect.left, y), rect.width, TINY, DIM) + 1
    gui.add(Control("odds", FRect(rect.topleft, (rect.width, y - rect.top)), tip=odds))
    return y + _GAP
