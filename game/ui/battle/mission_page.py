"""Drawing a mission's sections in columns that scroll together: its goals, tasks and reserves."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.engine.display import Tone
from game.formats.lengths import Verbatim
from game.reports.mission_summary import MissionLine, Section
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import LEADING, Canvas
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.scrolling import BAR_WIDTH, ScrollView
from game.ui.toolkit.theme import BODY, DIM, SMALL
from game.ui.toolkit.widgets import heading

_GUTTER, _HEADING, _AFTER_SECTION = 28, 22, 14
_INSET, _INDENT = 7, 36
_MARKS = {Tone.GOOD: "check", Tone.BAD: "cross"}
_PROSE = BODY + 1


class Prose(NamedTuple):
    """A section of the user's own words, such as a briefing."""

    title: str
    paragraphs: Sequence[str]
    colour: theme.Colour = theme.TEXT


Column = Sequence[Section | Prose]


class _Block(NamedTuple):
    height: float
    draw: Callable[[FRect], object] = lambda _: None


class MissionPage:
    def __init__(self, *columns: Column, last: Prose | None = None) -> None:
        """Empty sections and columns are left out. `last` goes under the shortest column."""
        self._last = last if last and last.paragraphs else None
        kept = ([each for each in column if each[1]] for column in columns)
        self._columns = [column for column in kept if column]
        self._view = ScrollView("mission page")

    def __bool__(self) -> bool:
        return bool(self._columns)

    def height(self, canvas: Canvas, width: float) -> float:
        columns = self._blocks(canvas, width - BAR_WIDTH)
        return max(map(_height, columns), default=0)

    def draw(self, gui: Gui, rect: FRect) -> None:
        def draw(whole: FRect) -> None:
            width = self._column_width(whole.width)
            for index, column in enumerate(self._blocks(gui, whole.width)):
                place = FRect(whole.left + index * (width + _GUTTER), whole.top, width, 0)
                for block in column:
                    place = FRect(place.bottomleft, (width, block.height))
                    if place.colliderect(rect):
                        block.draw(place)

        self._view.draw(gui, rect, self.height(gui, rect.width), draw)

    def _column_width(self, whole: float) -> float:
        return (whole + _GUTTER) / max(len(self._columns), 1) - _GUTTER

    def _blocks(self, canvas: Canvas, whole: float) -> list[list[_Block]]:
        width = self._column_width(whole)
        columns = [
            [block for section in column for block in _section(canvas, section, width)]
            for column in self._columns
        ]
        if self._last:
            min(columns, key=_height).extend(_section(canvas, self._last, width))
        return [column[:-1] for column in columns]


def _height(column: Sequence[_Block]) -> float:
    return sum(each.height for each in column)


def _section(canvas: Canvas, section: Section | Prose, width: float) -> Iterator[_Block]:
    yield _Block(_HEADING, lambda rect: heading(canvas, section.title, (rect.left, rect.top + 8)))
    if isinstance(section, Prose):
        for paragraph in section.paragraphs:
            for line in canvas.wrap_all(paragraph, width, _PROSE):
                yield _Block(_PROSE * LEADING, partial(_draw_prose, canvas, line, section.colour))
            yield _Block(6)
    else:
        for each in section.lines:
            yield _line(canvas, each, width)
            yield _Block(4)
    yield _Block(_AFTER_SECTION)


def _draw_prose(canvas: Canvas, line: str, colour: theme.Colour, rect: FRect) -> None:
    canvas.text(Verbatim(line), rect.midleft, _PROSE, colour)


def _line(canvas: Canvas, line: MissionLine, width: float) -> _Block:
    """How it stands is told by its words, and by a tick or a cross, as well as by colour."""
    mark, room = _MARKS.get(line.tone), width - _INDENT - 10
    standing = canvas.width_of(line.standing, SMALL, bold=True)
    beside = room - (standing + 12) * bool(line.standing) - 18 * bool(mark)
    title = len(canvas.wrap(line.title, beside, bold=True)) * BODY * LEADING
    detail = canvas.height_of(line.detail, room, SMALL) * bool(line.detail)

    def draw(rect: FRect) -> None:
        left, top, ink = rect.left + _INDENT, rect.top + _INSET, theme.TONES[line.tone]
        y, colour = top + BODY * LEADING / 2, theme.side_colour(line.side)
        canvas.box(rect, theme.RAISED, 6)
        canvas.icon(line.icon, (rect.left + _INDENT / 2, y), 17, colour)
        canvas.paragraph(line.title, (left, top), beside, bold=True)
        canvas.paragraph(line.detail, (left, top + title), room, SMALL, DIM)
        canvas.text(line.standing, (rect.right - 10, y), SMALL, ink, bold=True, align=1)
        if mark:
            canvas.icon(mark, (rect.right - standing - 21, y), 13, ink)

    return _Block(title + detail + 2 * _INSET, draw)
