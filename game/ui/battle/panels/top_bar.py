"""The top bar: the turn, whose decision it is, the game's gauges and the score."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.engine.display import Gauge
from game.engine.mission_events import ExtraTurn
from game.engine.questions import Pause
from game.engine.sides import Side
from game.engine.state import State
from game.formats.lengths import Verbatim
from game.match.replay import turn_name
from game.reports.mission_summary import describe_length
from game.rules.display import display_of
from game.rules.score_sheet import ScoreSheet, score_sheet
from game.ui.app import App
from game.ui.art import sprites
from game.ui.battle.panels.cache import PanelCache
from game.ui.battle.panels.scoreboard import draw_scoreboard, scoreboard_width
from game.ui.battle.score_dialog import ScoreDialog
from game.ui.battle.session import Session
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.theme import DIM, GAP, PAD, SMALL, TINY, side_colour
from game.ui.toolkit.widgets import UiAction, button

HEIGHT = 42
_TURN, _BUTTON, _BETWEEN = 92, 32, 20
_BADGE = 170, 250  # The least and the most of its width.
_SCOREBOARD = 0.37  # The most of the bar that it may take.
_MOST_COUNTERS, _MOST_PIPS = 5, 12


class _Scored(NamedTuple):
    """A score sheet, and what it was worked out from."""

    shown: State
    told: int
    viewer: Side | None
    known: State
    sheet: ScoreSheet


class TopBar:
    def __init__(self, app: App, session: Session) -> None:
        self._app, self._session = app, session
        self._cache = PanelCache()
        self._scored: _Scored | None = None

    def draw(
        self,
        gui: Gui,
        rect: FRect,
        buttons: Sequence[UiAction],
        badge: str = "",
        has_gauges: bool = True,
    ) -> None:
        """`badge` is said in place of whose decision it is."""
        session, right = self._session, rect.right - PAD
        gui.panel("top bar", rect)
        for action in reversed(buttons):
            button(gui, FRect(right - _BUTTON, rect.top + 6, _BUTTON, rect.height - 12), action)
            right -= _BUTTON + GAP
        rest = FRect(rect.topleft, (right - rect.left, rect.height))
        scored, status = self._score(), _status(session, badge or session.pause)
        draw = partial(self._draw_rest, gui, rest, scored, status, has_gauges)
        self._cache.draw(gui, rest, (status, has_gauges, scored), draw)

    def _score(self) -> _Scored:
        """As far as the table has shown it, and with no secret but the viewer's."""
        session, last = self._session, self._scored
        shown, told, viewer = session.state, len(session.told), session.viewer
        if last and last.shown is shown and (last.told, last.viewer) == (told, viewer):
            return last
        # The last moves of a game are shown when its secrets are already out.
        has_secrets = viewer and session.seen.ruleset.secret_goals(shown)
        known = shown.seen_by(viewer) if has_secrets else shown
        sheet = score_sheet(known, session.told, session.seen.start.turn)
        self._scored = _Scored(shown, told, viewer, known, sheet)
        return self._scored

    def _draw_rest(
        self,
        gui: Gui,
        rect: FRect,
        scored: _Scored,
        status: tuple[str, Side | None],
        has_gauges: bool,
    ) -> None:
        session, state, sheet = self._session, scored.known, scored.sheet
        turn = FRect(rect.left + PAD + 4, rect.top, _TURN, rect.height)
        _draw_turn(gui, turn, session)
        longest = max(gui.width_of(f"{gui.sides[side]} to decide", bold=True) for side in Side)
        width = min(max(longest + 42, _BADGE[0]), _BADGE[1])
        place = FRect(turn.right + 10, rect.top + 6, width, rect.height - 12)
        _draw_badge(gui, place, *status, theme.GOLD if session.is_umpiring else None)
        score = FRect(
            0, rect.top + 6, min(scoreboard_width(gui), rect.width * _SCOREBOARD), rect.height - 9
        )
        score.right = rect.right - 4
        draw_scoreboard(gui, score, state, sheet, self._app.opener(ScoreDialog, state, sheet))
        room = FRect(place.right, rect.top, score.left - 8 - place.right, rect.height)
        if has_gauges:
            _draw_gauges(gui, room, display_of(session.seen.ruleset).gauges(session.state))


def _draw_turn(gui: Gui, rect: FRect, session: Session) -> None:
    """A plus sign says that there may be an extra turn (M6)."""
    state, chance = session.state, session.state.rules.extra_turn_chance
    words, colour = f"Turn {state.turn}/{state.rules.turns}" + "+" * bool(chance), theme.TEXT
    if state.turn == state.rules.turns and _has_extra_turn(session):
        words, colour = "Extra turn", theme.GOLD
    words = words if state.turn else "Set-up"
    size = theme.LARGE if gui.width_of(words, theme.LARGE, True) <= rect.width else theme.BODY
    gui.text(words, (rect.left, rect.top + 19), size, colour, bold=True)
    pips = min(state.rules.turns, _MOST_PIPS)
    now, pitch = -(-state.turn * pips // state.rules.turns), rect.width / pips
    for pip in range(1, pips + 1):
        ink = theme.GOLD if pip == now else theme.FAINT if pip < now else theme.RAISED
        gui.box(FRect(rect.left + (pip - 1) * pitch, rect.bottom - 9, pitch - 3, 3), ink)
    gui.add(Control("turn", rect, tip=Tip(turn_name(state.turn), (describe_length(state),))))


def _has_extra_turn(session: Session) -> bool:
    is_longer = session.state.rules.turns > session.seen.start.rules.turns
    return is_longer and any(isinstance(each, ExtraTurn) for each in session.told)


def _status(session: Session, words: str) -> tuple[str, Side | None]:
    """What is being done, and by whom if it is a side."""
    if session.is_umpiring:
        return "Umpire edits", None
    if not words and (asked := session.decider):
        if isinstance(session.question, Pause):
            return "to draw", asked
        doing = "to roll" if session.question else "thinking"
        return "to decide" if session.is_deciding else doing, asked
    return words or ("Battle over" if session.is_over else "Resolving"), None


def _draw_badge(
    gui: Gui, rect: FRect, words: str, side: Side | None, fill: theme.Colour | None
) -> None:
    room, ink = rect.width - 16, theme.NIGHT if side or fill else DIM
    gui.box(rect, fill or (side_colour(side) if side else theme.RAISED), 6)
    if side:  # A long name is cut, so that what it is to do can still be read.
        spare = room - 20 - gui.width_of(f" {words}", bold=True)
        words = Verbatim(f"{gui.shortened(gui.sides[side], spare, bold=True)} {words}")
        draw_side_name(gui, side, rect.center, words=words, colour=ink, align=0.5)
    else:
        gui.text(words, rect.center, colour=ink, bold=bool(fill), align=0.5, room=room)


def _draw_gauges(gui: Gui, rect: FRect, gauges: Sequence[Gauge]) -> None:
    left = rect.left + _BETWEEN
    with gui.clipped(rect):
        for gauge in gauges:
            if left >= rect.right:
                break
            room = rect.right - left
            label = gui.text(gauge.label, (left, rect.top + 14), TINY, DIM, room=room)
            width = max(label, _draw_reading(gui, gauge, left, rect.top + 30, room))
            place = FRect(left, rect.top, min(width, room), rect.height)
            gui.add(Control(f"gauge {gauge.label}", place, tip=Tip(gauge.label, (gauge.about,))))
            left += width + _BETWEEN


def _draw_reading(gui: Gui, gauge: Gauge, left: float, y: float, room: float) -> float:
    """Returns its width."""
    if gauge.text:
        return gui.text(gauge.text, (left, y), SMALL + 1, bold=True, room=room)
    x = left
    for side, number in ((Side.RED, gauge.red), (Side.BLUE, gauge.blue)):
        colour, most = side_colour(side), number + gauge.unsure[side]
        words = f"{number}\N{EN DASH}{most}" if most > number else str(number)
        x += gui.text(words, (x, y), SMALL + 1, colour, bold=True) + 3
        pitch = 12 * min(_MOST_COUNTERS / max(most, 1), 1)  # A long row is stacked closer.
        for index in range(most):
            inks = (colour, theme.NIGHT) if index < number else (theme.PANEL, colour)
            counter = sprites.die(6 if side is Side.RED else 8, gui.px(13), *inks)
            gui.stamp(counter, (x + 6 + index * pitch, y))
        x += max(most - 1, 0) * pitch + 13 * bool(most) + 8
    return x - 8 - left
