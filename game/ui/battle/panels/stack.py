"""The interrupt stack: who is waiting, and who in a window can and cannot react."""

from collections.abc import Sequence

from pygame import FRect

from game.engine.display import Waiting
from game.engine.questions import Window
from game.engine.state import State
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.side_mark import draw_side_mark
from game.ui.toolkit.theme import DIM, TINY
from game.ui.toolkit.widgets import heading

LEAST_LISTING = 20
"""The height of one that has room for only its heading."""

_MOST_WAITING, _SIZE = 5, 13
_HEADING, _MORE, _GAP, _INDENT = 20, 18, 6, 5


def stack_height(gui: Gui, width: float, lines: Sequence[Waiting]) -> float:
    """The most that it would use."""
    return _height(_card_heights(gui, width, lines), len(lines)) if lines else 0


def _card_heights(gui: Gui, width: float, lines: Sequence[Waiting], rows: int = 2) -> list[float]:
    return [
        6 + 18 * min(len(gui.wrap(line.text, width - _INDENT * index - 32, _SIZE)), rows)
        for index, line in enumerate(lines[:_MOST_WAITING])
    ]


def _height(cards: Sequence[float], waiting: int) -> float:
    return _HEADING + sum(cards) + 3 * len(cards) + _MORE * (len(cards) < waiting) + _GAP


def draw_stack(gui: Gui, rect: FRect, lines: Sequence[Waiting]) -> tuple[float, tuple[str, ...]]:
    """Short of room, each has one row, and then the last are left out.

    Returns its bottom, and the units of the line that is pointed at.
    """
    if not lines:
        return rect.top, ()
    pointed: tuple[str, ...] = ()
    heading(gui, "Waiting, the next first" if lines[1:] else "Waiting", (rect.left, rect.top + 8))
    y = rect.top + _HEADING
    rows = 2 if stack_height(gui, rect.width, lines) <= rect.height else 1
    heights = _card_heights(gui, rect.width, lines, rows)
    while heights[1:] and _height(heights, len(lines)) > rect.height:
        heights.pop()
    for index, (line, height) in enumerate(zip(lines, heights, strict=False)):
        colour, indent = theme.side_colour(line.side), _INDENT * index
        card = FRect(rect.left + indent, y, rect.width - indent, height)
        room = card.width - 32
        tip = Tip("Waiting", (line.text,)) if gui.wrap(line.text, room, _SIZE)[rows:] else None
        if gui.add(Control(f"waiting {index}", card, tip=tip)):
            pointed = line.unit, line.target
        gui.box(card, theme.mix(theme.PANEL, colour, 0.16), 5, None if index else colour)
        at = card.left + 12, card.top + 12
        draw_side_mark(gui, line.side, at, 11)
        gui.paragraph(line.text, (card.left + 25, card.top + 3), room, _SIZE, max_lines=rows)
        y = card.bottom + 3
    if more := lines[len(heights) :]:
        y = _more(gui, rect, y, "Also waiting", [line.text for line in more])
    return y + _GAP, pointed


def reaction_listing(state: State, window: Window) -> dict[str, list[str]]:
    """Under two headings: each unit that has a choice of targets, and why the rest have none."""
    targets: dict[str, list[str]] = {}
    for opening in window.openings:
        if opening.target:
            targets.setdefault(opening.unit, []).append(state.unit(opening.target).name)
    able = [
        f"{state.unit(unit).name}: {', '.join(dict.fromkeys(names))}"
        for unit, names in targets.items()
    ]
    reasons: dict[str, list[str]] = {}
    # An arc, a least range or smoke is the least obvious cause, and there may be room for few.
    for each in sorted(window.barred(), key=lambda each: each.rule not in ("A7", "A10")):
        reasons.setdefault(each.reason, []).append(state.unit(each.unit).name)
    barred = [f"{', '.join(names)}: {reason}" for reason, names in reasons.items()]
    return {"Targets": able, "Why not": barred}


def listing_height(gui: Gui, width: float, lines: Sequence[str]) -> float:
    """With only its first line."""
    return LEAST_LISTING + gui.height_of(lines[0], width, TINY, 3) + _GAP


def draw_listing(gui: Gui, rect: FRect, title: str, lines: Sequence[str]) -> float:
    """As many lines as fit; all are shown when pointed at. Returns its bottom."""
    heading(gui, title, (rect.left, rect.top + 8))
    y = rect.top + 16
    for index, line in enumerate(lines):
        if y + 2 + gui.height_of(line, rect.width, TINY, 3) + _GAP > rect.bottom:
            words = f"{len(lines) - index} more (point here)" if index else "Point here to read"
            gui.text(words, (rect.right, rect.top + 8), TINY, theme.FAINT, align=1)
            place = FRect(rect.topleft, (rect.width, y - rect.top))
            gui.add(Control(title, place, tip=Tip(title, tuple(lines))))
            break
        y = gui.paragraph(line, (rect.left, y + 2), rect.width, TINY, DIM, max_lines=3)
    return max(min(y + _GAP, rect.bottom), rect.top + LEAST_LISTING)


def _more(gui: Gui, rect: FRect, y: float, title: str, lines: Sequence[str]) -> float:
    gui.text(f"and {len(lines)} more (point here)", (rect.left, y + 9), TINY, theme.FAINT)
    gui.add(Control(title, FRect(rect.left, y, rect.width, _MORE), tip=Tip(title, tuple(lines))))
    return y + _MORE
