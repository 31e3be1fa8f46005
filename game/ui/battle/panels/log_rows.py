"""Setting an entry of the log in type: closed, as its summary, or open, line by line."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from math import ceil

from pygame import FRect

from game.engine.events import Event, GameEnded, Rolled, TurnBegan
from game.engine.mission_events import Message
from game.engine.narration import Role
from game.engine.sides import Side
from game.formats.lengths import Verbatim
from game.geometry.plane import Point
from game.reports.action_log import Action, Line, LogEntry, Reason
from game.reports.action_summary import Summary, summaries
from game.ui.battle.shown_log import AWAY
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.side_mark import draw_side_mark
from game.ui.toolkit.theme import BODY, DIM, GOLD, SMALL, TEXT, TINY, Colour, mix, side_colour
from game.ui.toolkit.widgets import draw_die

_GUTTER, _INDENT, _ARROW, _DIE, _RULE = 17, 15, 12, 21, 34
_LEADING, _MIDDLING = 1.3, 13
_PLAIN, _HURT = mix(TEXT, DIM, 0.25), mix(theme.BAD, TEXT, 0.3)

Paint = Callable[[Canvas, Point], object]


@dataclass
class Row:
    """A part of an entry that can be pointed at."""

    width: float
    left: float = _GUTTER
    height: float = 3
    units: tuple[str, ...] = ()
    rule: str = ""
    event: Event | None = None
    """Of a line in an open entry."""
    action: Action | None = None
    parts: list[tuple[Point, Paint]] = field(default_factory=list)
    _x: float = 0

    def draw(self, canvas: Canvas, corner: Point) -> None:
        for (x, y), paint in self.parts:
            paint(canvas, (corner[0] + x, corner[1] + y))

    def put(self, x: float, y: float, paint: Paint) -> None:
        self.parts.append(((x, y), paint))

    def write(
        self, canvas: Canvas, text: str, size: float, ink: Colour, bold: bool = False
    ) -> None:
        """It goes on from the last words, until `end_line`."""
        rest, room = canvas.shown(text), self.width - self.left
        if self._x and canvas.width_of(Verbatim(rest.split(" ")[0]), size, bold) > room - self._x:
            self.end_line(size)
        lines = canvas.wrap(Verbatim(rest), room - self._x, size, bold)
        if self._x and lines[1:]:
            lines = (
                lines[0],
                *canvas.wrap(Verbatim(rest[len(lines[0]) :].strip()), room, size, bold),
            )
        for index, line in enumerate(lines):
            if index:
                self.end_line(size)
            paint = partial(_write, line, size, ink, bold)
            self.put(self.left + self._x, self.height + size * _LEADING / 2, paint)
            self._x += canvas.width_of(line, size, bold) + size * 0.3

    def label(self, canvas: Canvas, text: str, size: float) -> None:
        """A reaction's name, on a plate among words of that size."""
        words = Verbatim(canvas.shown(text).upper())
        width = min(canvas.width_of(words, TINY - 1, bold=True) + 10, self.width - self.left)
        if self._x + width > self.width - self.left:
            self.end_line(size)
        self.put(
            self.left + self._x, self.height + size * _LEADING / 2, partial(_tag, words, width)
        )
        self._x += width + 5

    def end_line(self, size: float) -> None:
        self.height, self._x = self.height + size * _LEADING * bool(self._x), 0

    def paragraph(self, canvas: Canvas, text: str, size: float, ink: Colour) -> None:
        if text:
            self.write(canvas, text, size, ink)
            self.end_line(size)


def entry_rows(
    canvas: Canvas,
    entry: LogEntry,
    width: float,
    is_open: bool,
    humans: Collection[Side],
    hides_reasons: bool,
) -> list[Row]:
    """With `hides_reasons`, only those of `humans` are given."""
    chief, *reactions = summaries(entry)
    if entry.role is Role.HEADING:
        rows = [_heading(canvas, entry.lines[0].event, width - _ARROW)]
    else:
        rows = [_summary(canvas, entry, chief, width - _ARROW, is_open)]
    if is_open:
        lines = [e for e in entry.lines[entry.role is Role.HEADING :] if e.event.text]
        for line in lines:
            reasons = [e for e in line.reasons if e.side in humans or not hides_reasons]
            rows.append(_line(canvas, entry, line, width, reasons))
    else:
        rows += [_summary(canvas, entry, each, width, False) for each in reactions]
    if entry.role is not Role.HEADING or entry.lines[1:]:
        rows[0].put(width - 5, 15 if entry.role is Role.HEADING else 12, partial(_arrow, is_open))
    rows[-1].height += 3 + 3 * is_open
    return rows


def reason_row(canvas: Canvas, reason: Reason, width: float) -> Row:
    row = Row(width, height=0)
    row.paragraph(canvas, f"{reason.side.label}: {reason.text}", SMALL, theme.FAINT)
    row.height += 4
    return row


def _heading(canvas: Canvas, event: Event, width: float) -> Row:
    is_turn = isinstance(event, TurnBegan)
    ink = GOLD if is_turn else theme.GOOD if event is AWAY else DIM
    size = BODY + 1 if is_turn else SMALL
    row = Row(width, 0, 15 - size * _LEADING / 2, rule=event.rule)
    row.write(canvas, event.text, size, ink, bold=True)
    row.end_line(size)
    left = canvas.width_of(event.text, size, bold=True) + 8
    line = mix(GOLD, theme.PANEL, 0.55) if is_turn else theme.LINE
    row.put(left, 15, lambda canvas, at: canvas.box(FRect(at, (width - left - 2, 1)), line))
    return row


def _summary(canvas: Canvas, entry: LogEntry, summary: Summary, width: float, is_open: bool) -> Row:
    is_reaction = summary.action in entry.actions[1:]
    size, indent = (_MIDDLING, _INDENT) if is_reaction else (BODY, 0)
    row = Row(width, _GUTTER + indent, units=summary.units, rule=summary.rule)
    row.action, middle, first = summary.action, row.height + size * _LEADING / 2, entry.lines[0]
    if summary.side:
        row.put(indent + 5.5, middle, partial(_mark, summary.side))
    if summary.subject:
        ink = mix(side_colour(summary.side), TEXT, 0.15 if summary.side else 0.5)
        row.write(canvas, summary.subject, size, ink, bold=True)
    if summary.reaction:
        row.label(canvas, summary.reaction, size)
    if summary.words:
        is_news, is_quiet = entry.role is Role.NEWS, entry.role in (Role.PRELUDE, Role.DETAIL)
        ink = DIM if is_quiet else GOLD if isinstance(first.event, Message) else TEXT
        is_bold = is_news and isinstance(first.event, GameEnded)
        row.write(canvas, summary.words, size, ink, is_bold)
    row.end_line(size)
    if not is_open:
        row.paragraph(canvas, summary.outcome, _MIDDLING, _HURT if summary.is_costly else DIM)
    if is_reaction:
        row.put(
            5, 0, partial(_branch, middle, row.height * (summary.action is not entry.actions[-1]))
        )
    elif entry.actions[1:] and not is_open:
        row.put(5, middle + 8, partial(_branch, None, row.height - middle - 8))
    return row


def _line(
    canvas: Canvas, entry: LogEntry, line: Line, width: float, reasons: Sequence[Reason]
) -> Row:
    event, indent = line.event, _INDENT * (line.action is not entry.actions[0])
    units = tuple(filter(None, (event.unit, event.target)))
    row = Row(width - _RULE, _GUTTER + indent - 5, units=units, rule=event.rule, event=event)
    row.action = line.action
    row.put(width, 11, partial(_rule_number, event.rule))
    is_minor = line.role in (Role.DETAIL, Role.PRELUDE) and not isinstance(event, Rolled)
    ink = GOLD if line.role is Role.REACTION else DIM if is_minor else _PLAIN
    row.paragraph(canvas, event.text, SMALL, ink)
    row.width = width
    if isinstance(event, Rolled):
        _dice(canvas, row, event)
    for reason in reasons:
        row.paragraph(canvas, f"Why: {reason.text}", SMALL, mix(theme.GOOD, DIM, 0.55))
    stripe = FRect(row.left - 8, 5, 2, row.height - 6)
    colour = mix(side_colour(event.side), theme.PANEL, 0.3)
    row.put(0, 0, lambda canvas, at: canvas.box(stripe.move(at), colour))
    return row


def _dice(canvas: Canvas, row: Row, roll: Rolled) -> None:
    """Each run of dice that needed the same, and then what that was."""
    across = max(int((row.width - row.left) // _DIE), 1)
    for check, indexes in _runs(roll):
        for place, index in enumerate(indexes):
            down, along = divmod(place, across)
            at = row.left + (along + 0.5) * _DIE, row.height + 2 + (down + 0.5) * _DIE
            row.put(*at, partial(_die, roll, index))
        row.height += ceil(len(indexes) / across) * _DIE + 3
        row.paragraph(canvas, check, SMALL, DIM)


def _runs(roll: Rolled) -> Iterator[tuple[str, list[int]]]:
    needs = [*map(str, roll.checks), *[""] * len(roll.faces)]
    for check, run in groupby(range(len(roll.faces)), needs.__getitem__):
        yield check, [*run]


def _write(text: str, size: float, ink: Colour, bold: bool, canvas: Canvas, at: Point) -> None:
    canvas.text(text, at, size, ink, bold=bold)


def _tag(words: str, width: float, canvas: Canvas, at: Point) -> None:
    plate = FRect(at[0], at[1] - 7, width, 15)
    canvas.box(plate, mix(theme.PANEL, GOLD, 0.2), 3)
    canvas.text(words, plate.center, TINY - 1, GOLD, bold=True, align=0.5, room=width - 6)


def _mark(side: Side, canvas: Canvas, at: Point) -> None:
    draw_side_mark(canvas, side, at, 11)


def _die(roll: Rolled, index: int, canvas: Canvas, at: Point) -> None:
    draw_die(canvas, roll, index, at, _DIE)


def _rule_number(rule: str, canvas: Canvas, at: Point) -> None:
    canvas.text(rule, at, TINY - 1, mix(GOLD, DIM, 0.4), bold=True, align=1)


def _arrow(is_open: bool, canvas: Canvas, at: Point) -> None:
    x, y = at
    points = ((-3.5, -2), (0, 2), (3.5, -2)) if is_open else ((-2, -3.5), (2, 0), (-2, 3.5))
    canvas.line([(x + dx, y + dy) for dx, dy in points], GOLD if is_open else theme.FAINT)


def _branch(fork: float | None, length: float, canvas: Canvas, at: Point) -> None:
    """The line that ties reactions to the action that they interrupted."""
    ink = mix(theme.LINE, DIM, 0.25)
    canvas.box(FRect(at, (1, max(length, fork or 0))), ink)
    if fork:
        canvas.box(FRect(at[0], at[1] + fork, 8, 1), ink)
