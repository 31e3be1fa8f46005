"""The bar chart of a forecast's losses."""

from itertools import zip_longest

from pygame import FRect

from game.engine.display import Spread
from game.engine.odds import capped
from game.rules.wording import average, percent
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import DIM, TINY

_BARS, _BARS_OF_A_RANGE = 7, 4
_PITCH, _TALLEST = 52, 26


def draw_spread(canvas: Canvas, rect: FRect, spread: Spread, name: str) -> None:
    """A bar for each number of losses; for a range, one for each of its ends."""
    lost_when = "lost, best/worst case" if spread.at_most else "lost on average"
    title = f"{name}: {average(*spread.means)} {lost_when}"
    canvas.text(title, (rect.left, rect.top + 7), TINY, theme.GOLD, bold=True, room=rect.width)
    cases = [_possible(each) for each in (spread.chances, spread.at_most) if each]
    last = (_BARS_OF_A_RANGE if spread.at_most else _BARS) - 1
    columns = list(zip_longest(*(capped(each, last) for each in cases), fillvalue=0.0))
    pitch, floor = min(rect.width / len(columns), _PITCH * len(cases)), rect.bottom - 14
    peak, width = max(map(max, columns)), (pitch - 5) / len(cases)
    for lost, chances in enumerate(columns):
        left, colour = rect.left + lost * pitch, theme.GOLD if lost else theme.FAINT
        for index, chance in enumerate(chances):
            tall = max(_TALLEST * chance / peak, 1)
            shade = theme.mix(colour, theme.BAD, 0.6 * index)
            canvas.box(FRect(left + index * width, floor - tall, width - index, tall), shade)
        or_more = "+" if lost == last < max(map(len, cases)) - 1 else ""
        shown = "/".join(map(percent, chances)).replace("%/", "/")
        canvas.text(f"{lost}{or_more}: {shown}", (left, floor + 8), TINY - 1, DIM)


def _possible(chances: tuple[float, ...]) -> tuple[float, ...]:
    return chances[: 1 + max(lost for lost, chance in enumerate(chances) if chance)]
