"""The log: an entry for each action, the newest at the bottom. Only those in view are laid out."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.engine.events import Rolled
from game.engine.narration import Role
from game.engine.sides import Side
from game.reports.action_log import ActionLog, LogEntry, Reason
from game.training.manual import rule_text
from game.ui.battle.panels.log_rows import Row, entry_rows, reason_row
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.widgets import heading

_TITLE, _NOTCH, _FADE = 20, 44, 6
_RECENT, _MOST_KEPT = 4, 120  # Entries.


class LogView(NamedTuple):
    """A log, and how much of it may be read."""

    log: ActionLog
    humans: tuple[Side, ...] = ()
    is_mid_action: bool = False
    """A bot's reasons for the action under way could say what it will do next, and so must wait."""


class _Place(NamedTuple):
    """Where the view begins."""

    entry: int
    hidden: float
    """How much of that entry is above it."""


class LogPanel:
    def __init__(self, open_rule: Callable[[str], object] | None = None) -> None:
        self._open_rule = open_rule
        self.marked: tuple[str, ...] = ()
        """The units of the line that is pointed at, or else of the entry that the keys are on."""
        self._opened: frozenset[int] = frozenset()
        self._cursor: int | None = None
        """The entry that the keys have opened."""
        self._place: _Place | None = None
        """None while it follows the newest."""
        self._view: LogView | None = None
        self._rows: dict[LogEntry, tuple[object, list[Row]]] = {}

    @property
    def arrangement(self) -> object:
        return self._opened, self._cursor, self._place

    def follow(self) -> None:
        """Go back to the newest entry, and keep up with it."""
        self._opened -= {self._cursor}
        self._place, self._cursor = None, None

    def draw(self, gui: Gui, rect: FRect, view: LogView) -> float:
        """Returns the bottom of its last entry."""
        if self._view and view.log is not self._view.log:
            self._opened, self._cursor, self._place, self._rows = frozenset(), None, None, {}
        self._view, self.marked = view, ()
        body = FRect(rect.left, rect.top + _TITLE, rect.width, max(rect.height - _TITLE, 0))
        layout = _Layout(partial(self._rows_of, gui, view, body.width), view.log, body.height)
        if self._place and self._place >= layout.end:
            self._place = None
        place = self._place or layout.newest
        heading(gui, "Log", (rect.left, rect.top + 8))
        scroll = partial(self._scroll, layout, place)
        gui.add(Control("log", body, scroll=lambda notches: scroll(-notches * _NOTCH)))
        gui.bind(partial(scroll, -0.8 * body.height), "page up")
        gui.bind(partial(scroll, 0.8 * body.height), "page down")
        gui.bind(partial(self._step, layout, -1), "ctrl+up", repeats=True)
        gui.bind(partial(self._step, layout, 1), "ctrl+down", repeats=True)
        y, index = body.top - place.hidden, place.entry
        with gui.clipped(body.inflate(12, 0)):
            while index < len(view.log.entries) and y < body.bottom:
                y = self._draw_entry(gui, body, layout, index, y)
                index += 1
        for step in range(_FADE if place.hidden else 0):
            strip = FRect(body.left - 6, body.top + 3 * step, body.width + 12, 3)
            gui.box(strip, theme.faded(theme.PANEL, 1 - step / _FADE))
        if self._place:
            self._draw_way_back(gui, rect)
        return y

    def _draw_entry(self, gui: Gui, body: FRect, layout: "_Layout", index: int, y: float) -> float:
        rows, is_open = layout.rows(index), index in self._opened
        whole = FRect(body.left - 6, y, body.width + 12, layout.height(index) - 2)
        if is_open:
            edge = theme.GOLD if index == self._cursor else None
            gui.box(whole, theme.mix(theme.PANEL, theme.RAISED, 0.6), 6, edge)
        if index == self._cursor:
            self.marked = self.marked or rows[0].units
        for number, row in enumerate(rows):
            place = FRect(whole.left, y, whole.width, row.height)
            if seen := place.clip(body.inflate(12, 0)):
                act: Callable[[], object] | None = partial(self._toggle, layout, index)
                if row.event:
                    act = (
                        partial(self._open_rule, row.rule) if self._open_rule and row.rule else None
                    )
                tip = _tip(row, is_open, act is not None) if gui.is_hovered(seen) else None
                if gui.add(Control(f"log {index}.{number}", seen, act, tip=tip)):
                    gui.box(place, theme.HOVER if is_open else theme.RAISED, 5)
                    self.marked = row.units
                    # The tip goes beside the column, so that the log can still be read.
                    gui.tip = tip and (tip, FRect(whole.left - 356, place.bottom + 30, 0, 0))
                row.draw(gui, (body.left, y))
            y += row.height
        return y

    def _draw_way_back(self, gui: Gui, rect: FRect) -> None:
        plate = FRect(rect.right - 92, rect.top - 1, 92, 18)
        tip = Tip("Back to the newest", ("Page Down and Ctrl+Down also lead there.",))
        is_on = gui.add(Control("newest", plate, self.follow, tip=tip))
        gui.box(plate, theme.HOVER if is_on else theme.RAISED, 9)
        gui.text("Newer below", plate.center, theme.TINY, theme.GOLD, bold=True, align=0.5)

    def _rows_of(self, gui: Gui, view: LogView, width: float, index: int) -> list[Row]:
        log = view.log
        entry, is_open = log.entries[index], index in self._opened
        hides_reasons = view.is_mid_action and entry is log.current
        notes = [] if is_open else _notes(view, index)
        looks = width, gui.scale, gui.lengths, gui.sides, view.humans
        key = len(entry.lines), is_open, hides_reasons, notes, looks
        if self._rows.get(entry, (None,))[0] != key:
            if len(self._rows) > _MOST_KEPT:
                self._rows.clear()
            rows = entry_rows(gui, entry, width, is_open, view.humans, hides_reasons)
            self._rows[entry] = key, [*rows, *(reason_row(gui, each, width) for each in notes)]
        return self._rows[entry][1]

    def _scroll(self, layout: "_Layout", place: _Place, by: float) -> None:
        if layout.log.entries:
            self._place = layout.moved(place, by)

    def _toggle(self, layout: "_Layout", index: int) -> None:
        """The entry stays under the mouse, unless it must rise to be seen whole."""
        place = self._place or layout.newest
        self._opened ^= {index}
        self._cursor = None
        self._place = layout.showing(place, index) if index in self._opened else place

    def _step(self, layout: "_Layout", way: int) -> None:
        entries = layout.log.entries
        start = len(entries) if self._cursor is None else self._cursor
        onward = range(start + way, len(entries) if way > 0 else -1, way)
        index = next((each for each in onward if _can_open(entries[each])), None)
        if index is not None:
            place = self._place or layout.newest
            self._opened = self._opened - {self._cursor} | {index}
            self._cursor, self._place = index, layout.showing(place, index)
        elif way > 0:
            self.follow()


class _Layout(NamedTuple):
    """The entries, one under another, seen through a view of some height."""

    rows: Callable[[int], list[Row]]
    log: ActionLog
    room: float

    def height(self, index: int) -> float:
        return sum(row.height for row in self.rows(index))

    def moved(self, place: _Place, by: float) -> _Place:
        index, hidden = place.entry, place.hidden + by
        while hidden < 0 and index > 0:
            index -= 1
            hidden += self.height(index)
        while index < len(self.log.entries) - 1 and hidden >= self.height(index):
            hidden -= self.height(index)
            index += 1
        return _Place(index, max(hidden, 0))

    def ending_with(self, index: int) -> _Place:
        return self.moved(_Place(index, 0), self.height(index) - self.room)

    def showing(self, place: _Place, index: int) -> _Place:
        """The nearest place from which an entry is seen whole, or else from its top."""
        return min(max(place, self.ending_with(index)), _Place(index, 0))

    @property
    def end(self) -> _Place:
        return self.ending_with(len(self.log.entries) - 1) if self.log.entries else _Place(0, 0)

    @property
    def newest(self) -> _Place:
        """A long chain unwinds from the bottom up, so its newest words may be above the end."""
        return min((self.end, *self._latest_row()))

    def _latest_row(self) -> Iterator[_Place]:
        if self.log.entries and self.log.entries[-1] is self.log.current:
            index, top = len(self.log.entries) - 1, 0.0
            for row in self.rows(index):
                if row.action is self.log.latest and not row.event:
                    yield _Place(index, top)
                top += row.height


def _notes(view: LogView, index: int) -> list[Reason]:
    """Why answers were given for a person in this turn, unless that has just been said."""
    entries, entry = view.log.entries, view.log.entries[index]
    given = entry.reasons + view.log.pending * (entry is entries[-1])
    notes = [each for each in dict.fromkeys(given) if each.side in view.humans]
    if not notes or entry.turn != entries[-1].turn:
        return []
    recent = (each for each in entries[max(index - _RECENT, 0) : index] if each.turn == entry.turn)
    said = {reason for each in recent for reason in each.reasons}
    return [each for each in notes if each not in said]


def _can_open(entry: LogEntry) -> bool:
    return entry.role is not Role.HEADING or bool(entry.lines[1:])


def _tip(row: Row, is_open: bool, can_click: bool) -> Tip | None:
    if not row.rule:
        return None
    checks = dict.fromkeys(row.event.checks) if isinstance(row.event, Rolled) else ()
    toggles = "Click to close it." if is_open else "Click for every line, die and reason (Ctrl+Up)."
    more = "Click to read the rule." * can_click if row.event else toggles * bool(row.action)
    return Tip(f"Rule {row.rule}", (*map(str, checks), rule_text(row.rule), more))
