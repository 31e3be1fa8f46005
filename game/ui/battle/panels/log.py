"""The log, newest at the bottom. Only the rows in view are laid out."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.engine.events import (
    AbilityUsed,
    Aside,
    Event,
    GameEnded,
    Interrupted,
    Reacted,
    Rolled,
    Scored,
    SmokeLaid,
    SmokeLifted,
    TurnBegan,
)
from game.engine.history import Entry
from game.engine.mission_events import Message
from game.reports.mission_summary import STORY_EVENTS
from game.training.manual import rule_text
from game.ui.battle.session import Session
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import LEADING
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.theme import SMALL, TINY
from game.ui.toolkit.widgets import draw_die, heading

_DIE = 19
_NOTABLE = (Reacted, Interrupted, Scored, SmokeLaid, SmokeLifted, GameEnded, *STORY_EVENTS)


class LogRow(NamedTuple):
    event: Event
    reason: str = ""
    """Why a bot chose what led to this."""


_AWAY = Aside("While you were away")


def shown_rows(session: Session) -> list[LogRow]:
    """Every event so far, less those that are still to be played."""
    rows: list[LogRow] = []
    unplayed = max(len(session.playback) - 1, 0)
    history, away = session.seen.history, None if session.is_umpiring else session.recap_from
    earlier = 0 if away is None else sum(len(entry.happenings) for entry in history)
    for entry in reversed(history):
        played = [*entry.events[: max(len(entry.events) - unplayed, 0)]]
        is_shown, count = played or not unplayed, len(played)
        earlier -= len(entry.happenings)
        if away is not None and 0 <= away - earlier < count and not session.seen.state.result:
            played.insert(away - earlier, _AWAY)
        if is_shown:
            rows += reversed(_rows(entry, played))
        unplayed -= len(entry.events) - count
    return rows[::-1]


def _rows(entry: Entry, played: Sequence[Event]) -> list[LogRow]:
    """The reason goes under the first thing that the choice led to, or else stands alone."""
    rows = [LogRow(event) for event in played]
    if entry.reason and entry.side:
        own = (row for row in rows if row.event.text and row.event.side is entry.side)
        if first := next(own, None):
            rows[rows.index(first)] = LogRow(first.event, entry.reason)
        else:
            rows.insert(0, LogRow(Aside(f"{entry.side.label}: {entry.reason}", side=entry.side)))
    return rows


class LogPanel:
    def __init__(self, open_rule: Callable[[str], object] | None = None) -> None:
        self._open_rule = open_rule
        self.hovered: Event | None = None
        self.back = 0
        """How many rows it is scrolled up from the newest."""
        self._rows: tuple[object, list[LogRow]] = None, []

    def rows(self, session: Session) -> list[LogRow]:
        """Listed again only when they have changed, because a long game has thousands."""
        key = session.seen.history, len(session.playback), session.is_umpiring
        if key != self._rows[0]:
            self._rows = key, shown_rows(session)
        return self._rows[1]

    def draw(self, gui: Gui, rect: FRect, rows: Sequence[LogRow]) -> None:
        rows = [row for row in rows if row.event.text]

        def scroll(by: float) -> None:
            self.back = min(max(self.back + round(by * 2), 0), max(len(rows) - 3, 0))

        scroll(0)
        self.hovered = None
        title = f"Log, {self.back} newer below" if self.back else "Log"
        heading(gui, title, (rect.left, rect.top + 8))
        body = FRect(rect.left, rect.top + 20, rect.width, max(rect.height - 20, 0))
        gui.add(Control("log", body, scroll=scroll))
        gui.bind(lambda: scroll(3), "page up")
        gui.bind(lambda: scroll(-3), "page down")
        fitting, used = list[tuple[int, float]](), 0.0
        for index in reversed(range(len(rows) - self.back)):
            height = _height(gui, rows[index], body.width)
            if fitting and used + height > body.height:
                break
            fitting.append((index, height))
            used += height
        y = body.top
        for index, height in reversed(fitting):
            place = FRect(body.left, y, body.width, height)
            event = rows[index].event
            act = partial(self._open_rule, event.rule) if self._open_rule and event.rule else None
            tip = _tip(event, act is not None) if gui.is_hovered(place) else None
            if gui.add(Control(f"log {index}", place, act, tip=tip)):
                gui.box(place.inflate(8, 0), theme.RAISED, 4)
                self.hovered = event
            with gui.clipped(body):  # The newest row is shown even if it is too tall.
                _draw_row(gui, place, rows[index])
            y += height


def _size(event: Event) -> float:
    return TINY if isinstance(event, Aside) else SMALL


def _height(gui: Gui, row: LogRow, width: float) -> float:
    event = row.event
    if isinstance(event, TurnBegan) or event is _AWAY:
        return 26
    lines = len(gui.wrap(event.text, width - 10, _size(event), isinstance(event, _NOTABLE)))
    dice = ceil(len(event.faces) / ((width - 10) // _DIE)) if isinstance(event, Rolled) else 0
    why = len(gui.wrap(_why(row), width - 10, TINY)) if row.reason else 0
    return (lines * _size(event) + why * TINY) * LEADING + dice * (_DIE + 1) + 5


def _why(row: LogRow) -> str:
    return f"Why: {row.reason}"


def _draw_row(gui: Gui, rect: FRect, row: LogRow) -> None:
    event = row.event
    if isinstance(event, TurnBegan) or event is _AWAY:
        ink = theme.GOOD if event is _AWAY else theme.GOLD
        width = gui.text(event.text, rect.midleft, SMALL, ink, bold=True)
        gui.box(FRect(rect.left + width + 8, rect.centery, rect.width - width - 8, 1), theme.LINE)
        return
    is_aside, is_notable = isinstance(event, Aside), isinstance(event, _NOTABLE)
    stripe = theme.mix(theme.side_colour(event.side), theme.PANEL, 0.6 * is_aside)
    gui.box(FRect(rect.left, rect.top + 4, 3, rect.height - 7), stripe)
    usual = theme.FAINT if is_aside else theme.mix(theme.TEXT, theme.DIM, 0.4)
    colour = (
        theme.GOLD
        if isinstance(event, AbilityUsed | Message)
        else theme.TEXT
        if is_notable
        else usual
    )
    at, room = (rect.left + 10, rect.top + 2), rect.width - 10
    y = gui.paragraph(event.text, at, room, _size(event), colour, bold=is_notable)
    if row.reason:
        y = gui.paragraph(_why(row), (at[0], y), room, TINY, theme.FAINT)
    if isinstance(event, Rolled):
        for index in range(len(event.faces)):
            down, across = divmod(index, int(room // _DIE))
            middle = at[0] + (across + 0.5) * _DIE, y + (down + 0.5) * (_DIE + 1)
            draw_die(gui, event, index, middle, _DIE)


def _tip(event: Event, is_linked: bool) -> Tip | None:
    if not event.rule:
        return None
    checks = dict.fromkeys(event.checks) if isinstance(event, Rolled) else ()
    more = "Click to read the rule." if is_linked else ""
    return Tip(f"Rule {event.rule}", (*map(str, checks), rule_text(event.rule), more))
