"""The log, newest at the bottom. Only the rows in view are laid out."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.engine.events import (
    Aside,
    Event,
    GameEnded,
    Interrupted,
    Reacted,
    Rolled,
    Scored,
    TurnBegan,
)
from game.ui import theme
from game.ui.canvas import LEADING
from game.ui.controls import Control, Sheet, Tip
from game.ui.sitting import Sitting
from game.ui.theme import SMALL, TINY
from game.ui.widgets import draw_die, heading

_DIE = 19
_NOTABLE = (Reacted, Interrupted, Scored, GameEnded)


class Row(NamedTuple):
    event: Event
    reason: str
    """Why a bot chose what led to this."""


def shown_rows(sitting: Sitting) -> list[Row]:
    """Every event so far, less those still to be played and those that are secret."""
    rows = []
    for entry in sitting.game.history:
        reason = entry.reason
        for event in entry.events:
            rows.append(Row(event, reason if event.text else ""))
            reason = "" if event.text else reason
    rows = rows[: len(rows) - max(len(sitting.playback) - 1, 0)]
    lone_human = sitting.humans[0] if len(sitting.humans) == 1 else None
    return [r for r in rows if not r.event.secret or r.event.side is lone_human or sitting.is_over]


class Log:
    def __init__(self) -> None:
        self.hovered: Event | None = None
        self._back = 0
        """How many rows it is scrolled up from the newest."""

    def draw(self, sheet: Sheet, rect: FRect, rows: Sequence[Row]) -> None:
        rows = [row for row in rows if row.event.text]

        def scroll(by: float) -> None:
            self._back = min(max(self._back + round(by * 2), 0), max(len(rows) - 3, 0))

        scroll(0)
        self.hovered = None
        heading(
            sheet,
            f"Log, {self._back} newer below" if self._back else "Log",
            (rect.left, rect.top + 8),
        )
        body = FRect(rect.left, rect.top + 20, rect.width, max(rect.height - 20, 0))
        sheet.add(Control("log", body, scroll=scroll))
        sheet.bind(lambda: scroll(3), "page up")
        sheet.bind(lambda: scroll(-3), "page down")
        fitting, used = [], 0.0
        for index in reversed(range(len(rows) - self._back)):
            height = _height(sheet, rows[index].event, body.width)
            if used + height > body.height:
                break
            fitting.append((index, height))
            used += height
        y = body.top
        for index, height in reversed(fitting):
            place = FRect(body.left, y, body.width, height)
            if sheet.add(Control(f"log {index}", place, tip=_tip(rows[index]))):
                sheet.box(place.inflate(8, 0), theme.RAISED, 4)
                self.hovered = rows[index].event
            _draw_row(sheet, place, rows[index].event)
            y += height


def _size(event: Event) -> float:
    return TINY if isinstance(event, Aside) else SMALL


def _height(sheet: Sheet, event: Event, width: float) -> float:
    if isinstance(event, TurnBegan):
        return 26
    lines = len(sheet.wrap(event.text, width - 10, _size(event), isinstance(event, _NOTABLE)))
    dice = ceil(len(event.faces) / ((width - 10) // _DIE)) if isinstance(event, Rolled) else 0
    return lines * _size(event) * LEADING + dice * (_DIE + 1) + 5


def _draw_row(sheet: Sheet, rect: FRect, event: Event) -> None:
    if isinstance(event, TurnBegan):
        width = sheet.text(event.text, rect.midleft, SMALL, theme.GOLD, bold=True)
        sheet.box(FRect(rect.left + width + 8, rect.centery, rect.width - width - 8, 1), theme.LINE)
        return
    is_aside, is_notable = isinstance(event, Aside), isinstance(event, _NOTABLE)
    stripe = theme.mix(theme.side_colour(event.side), theme.PANEL, 0.6 * is_aside)
    sheet.box(FRect(rect.left, rect.top + 4, 3, rect.height - 7), stripe)
    colour = (
        theme.FAINT
        if is_aside
        else theme.TEXT
        if is_notable
        else theme.mix(theme.TEXT, theme.DIM, 0.4)
    )
    at, room = (rect.left + 10, rect.top + 2), rect.width - 10
    y = sheet.paragraph(event.text, at, room, _size(event), colour, bold=is_notable)
    if isinstance(event, Rolled):
        for index in range(len(event.faces)):
            row, column = divmod(index, int(room // _DIE))
            middle = at[0] + (column + 0.5) * _DIE, y + (row + 0.5) * (_DIE + 1)
            draw_die(sheet, event, index, middle, _DIE)


def _tip(row: Row) -> Tip | None:
    event = row.event
    lines = (
        [str(check) for check in dict.fromkeys(event.checks)] if isinstance(event, Rolled) else []
    )
    lines += [f"Why: {row.reason}."] * bool(row.reason)
    return Tip(f"Rule {event.rule}", tuple(lines)) if event.rule else None
