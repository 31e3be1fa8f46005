"""The interrupt stack: who is waiting, and who in a window can and cannot react."""

from collections.abc import Sequence

from pygame import FRect

from game.engine.display import Waiting
from game.engine.questions import Window
from game.engine.state import State
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.theme import DIM, SMALL, TINY
from game.ui.toolkit.widgets import heading

_MOST_WAITING = 5
_LOG_ROOM = 150
_LEAST_LOG_ROOM = 80  # The log gives way to a listing's first line.


def draw_stack(gui: Gui, rect: FRect, lines: Sequence[Waiting]) -> float:
    """Returns the bottom of what it drew."""
    if not lines:
        return rect.top
    heading(gui, "Waiting, the next first" if lines[1:] else "Waiting", (rect.left, rect.top + 8))
    y = rect.top + 20
    for index, line in enumerate(lines[:_MOST_WAITING]):
        colour, indent = theme.side_colour(line.side), 5 * index
        room = rect.width - indent - 32
        rows = min(len(gui.wrap(line.text, room, SMALL)), 2)
        card = FRect(rect.left + indent, y, rect.width - indent, 8 + 16.5 * rows)
        gui.box(card, theme.mix(theme.PANEL, colour, 0.16), 5, None if index else colour)
        at = card.left + 12, card.top + 12
        gui.text(line.side.label[0], at, SMALL, colour, bold=True, align=0.5)
        gui.paragraph(line.text, (card.left + 25, card.top + 4), room, SMALL, max_lines=2)
        y = card.bottom + 3
    if more := lines[_MOST_WAITING:]:
        y = _more(gui, rect, y, "Also waiting", [line.text for line in more])
    return y + 8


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


def draw_listing(gui: Gui, rect: FRect, title: str, lines: Sequence[str]) -> float:
    """As many lines as leave room for the log; the rest are shown when pointed at."""
    if not lines:
        return rect.top
    heading(gui, title, (rect.left, rect.top + 8))
    y = rect.top + 18
    for index, line in enumerate(lines):
        if y > rect.bottom - (_LOG_ROOM if index else _LEAST_LOG_ROOM):
            return _more(gui, rect, y, title, lines[index:], is_all=not index) + 8
        y = gui.paragraph(line, (rect.left, y + 2), rect.width, TINY, DIM, max_lines=3)
    return y + 8


def _more(
    gui: Gui, rect: FRect, y: float, title: str, lines: Sequence[str], is_all: bool = False
) -> float:
    words = "Point here to read" if is_all else f"and {len(lines)} more (point here)"
    gui.text(words, (rect.left, y + 9), TINY, theme.FAINT)
    gui.add(Control(title, FRect(rect.left, y, rect.width, 18), tip=Tip(title, tuple(lines))))
    return y + 18
