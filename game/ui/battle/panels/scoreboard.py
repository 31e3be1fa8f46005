"""The score in the top bar: what is certain, what is in hand, and who is ahead."""

from collections.abc import Callable, Iterator

from pygame import FRect

from game.engine.sides import Side
from game.engine.state import State
from game.formats.text import capitalised
from game.reports.score_summary import caveats, figure, outlook
from game.rules.score_sheet import ScoreSheet
from game.ui.battle.score_lines import draw_in_hand, in_hand_width
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.theme import DIM, SMALL, TINY, side_colour

SCORE_KEY = "f5"

_POINTS = 21  # The size of the figures.
_LEAST_NAME, _BESIDE_A_NAME = 96, 94
_MOST_LINES = 4


def scoreboard_width(gui: Gui) -> float:
    """What the names need, with room for the points to grow."""
    longest = max(gui.width_of(gui.sides[side], SMALL, bold=True) for side in Side)
    return 2 * (max(longest, _LEAST_NAME) + _BESIDE_A_NAME)


def draw_scoreboard(
    gui: Gui, rect: FRect, state: State, sheet: ScoreSheet, open_it: Callable[[], object]
) -> None:
    is_on = gui.add(Control("score", rect, open_it, (SCORE_KEY,), tip=_tip(state, sheet)))
    gui.box(rect, theme.RAISED if is_on else theme.NIGHT, 7, theme.LINE if is_on else None)
    gui.box(FRect(rect.centerx - 0.5, rect.top + 7, 1, rect.height - 14), theme.LINE)
    for side, way in ((Side.RED, -1), (Side.BLUE, 1)):
        taken = _draw_points(gui, rect, sheet, side, way)
        edge, align = rect.centerx + way * (rect.width / 2 - 9), (1 + way) / 2
        room = rect.width / 2 - taken - 15
        words, ink = _standing(gui, state, sheet, side, room)
        at = edge, rect.top + 9 if words else rect.centery
        draw_side_name(gui, side, at, SMALL, align=align, room=room)
        gui.text(words, (edge, rect.bottom - 9), TINY, ink, align=align, room=room)


def _draw_points(gui: Gui, rect: FRect, sheet: ScoreSheet, side: Side, way: int) -> float:
    """Returns the width of the score with the points in hand."""
    colour, score, held = side_colour(side), figure(sheet.score[side]), sheet.in_hand[side]
    size = _POINTS if len(score) <= 3 else theme.BODY
    width, gap = gui.width_of(score, size, bold=True), 9
    taken = gap + width + (in_hand_width(gui, held) + 4) * bool(held)
    left = rect.centerx - taken if way < 0 else rect.centerx + gap
    gui.text(score, (left, rect.centery), size, colour, bold=True)
    if held:
        draw_in_hand(gui, (left + width + 4, rect.centery), held, colour)
    return taken


def _standing(
    gui: Gui, state: State, sheet: ScoreSheet, side: Side, room: float
) -> tuple[str, theme.Colour]:
    destroyed = f"{sheet.destroyed[side]:.0f} destroyed" * bool(sheet.destroyed[side])
    if sheet.outlook.winner is not side or not (state.turn or state.result):
        return destroyed, DIM
    lead = "Won" if state.result else "Ahead"
    words = f"{lead} on the tie-break" if sheet.is_tie_broken else f"{lead}, {destroyed}"
    return words if destroyed and gui.width_of(words, TINY) <= room else lead, theme.GOLD


def _tip(state: State, sheet: ScoreSheet) -> Tip:
    lines = [line for side in Side for line in _breakdown(sheet, side)]
    notes = [] if state.result else [outlook(sheet), *caveats(state)]
    return Tip(f"Score ({SCORE_KEY.upper()})", (*lines, *notes))


def _breakdown(sheet: ScoreSheet, side: Side) -> Iterator[str]:
    lines, destroyed = sheet.of(side), f"{sheet.destroyed[side]:.0f} destroyed"
    yield f"{side.label}: {_amount(sheet.score[side], sheet.in_hand[side])}, {destroyed}"
    for line in lines[:_MOST_LINES]:
        yield f"  •  {capitalised(line.name)}: {_amount(line.scored, line.in_hand)}"
    if more := lines[_MOST_LINES:]:
        yield f"  •  and {len(more)} more"


def _amount(scored: float, held: float) -> str:
    parts = [f"{figure(scored)} scored"] * bool(scored or not held)
    return ", ".join(parts + [f"{figure(held)} in hand"] * bool(held))
