"""Typesetting a page of the manual: where each run of words and each table cell goes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect

from game.formats.lengths import Lengths, LengthUnit
from game.training.manual import MARK, Block, BlockKind, Cell, Span, locate, pages
from game.ui.toolkit import fonts, theme
from game.ui.toolkit.theme import Colour

_PROSE_SIZE, _TABLE_SIZE = 15, 13
_LEADING = 1.55
_INDENT = 54
_CELL_PAD = 8
_CODE_COLOUR = theme.mix(theme.GOLD, theme.TEXT, 0.55)
_WORD = re.compile(r"\n|[^\S\n]+|\S+")


class TextStyle(NamedTuple):
    font: Path
    size: float
    colour: Colour
    link: str = ""


class TextRun(NamedTuple):
    text: str
    style: TextStyle
    rect: FRect


def _font(style: TextStyle, scale: float) -> pygame.Font:
    return fonts.opened(style.font, round(style.size * scale))


@lru_cache(maxsize=8192)
def width_of(text: str, style: TextStyle, scale: float) -> float:
    return _font(style, scale).size(text)[0] / scale


@lru_cache(maxsize=1024)
def rendered(text: str, style: TextStyle, scale: float) -> pygame.Surface:
    return _font(style, scale).render(text, True, style.colour)


@dataclass
class PageLayout:
    """In layout units, from the page's top left corner."""

    width: float
    scale: float
    height: float = 0
    runs: list[TextRun] = field(default_factory=list)
    boxes: list[tuple[FRect, Colour]] = field(default_factory=list)
    blocks: list[FRect] = field(default_factory=list)

    def add_text(self, block: Block) -> None:
        size, left, pad = _PROSE_SIZE, block.level * _INDENT, 0
        cell = block.cells[0]
        if block.kind is BlockKind.HEADING:
            size, left = (theme.TITLE, 20, theme.LARGE)[min(block.level, 3) - 1], 0
            self.height += 16 * bool(self.blocks)
            cell = _bold(cell)
        elif block.kind is BlockKind.CODE:
            pad = theme.PAD
        elif block.label:
            style = TextStyle(fonts.bundled(bold=True), size, theme.GOLD)
            width = width_of(block.label, style, self.scale)
            x = left - (_INDENT if block.rule else width + 10)
            place = FRect(x, self.height, width, size * _LEADING)
            self.runs.append(TextRun(block.label, style, place))
        room = FRect(left + pad, self.height + pad, self.width - left - 2 * pad, 0)
        height = self._flow(cell, size, room) + 2 * pad
        if pad:
            self.boxes.append((FRect(left, self.height, self.width - left, height), theme.PANEL))
        self.blocks.append(FRect(0, self.height, self.width, height))
        self.height += height + 10

    def add_table(self, rows: Sequence[Block]) -> None:
        table = [tuple(map(_bold, rows[0].cells)), *(row.cells for row in rows[1:])]
        left = rows[0].level * _INDENT
        widths = self._columns(table, self.width - left)
        for cells in table:
            x, height = float(left), 0.0
            for cell, width in zip(cells, widths, strict=True):
                room = FRect(x + _CELL_PAD, self.height + 5, width - 2 * _CELL_PAD + 1, 0)
                x, height = x + width, max(height, self._flow(cell, _TABLE_SIZE, room) + 10)
            rect = FRect(left, self.height, sum(widths), height)
            line = FRect(rect.left, rect.bottom - 1, rect.width, 1)
            self.boxes.append((rect, theme.RAISED) if cells is table[0] else (line, theme.LINE))
            self.blocks.append(rect)
            self.height += height
        self.height += 16

    def _columns(self, table: Sequence[Sequence[Cell]], room: float) -> list[float]:
        """Column widths, as in a browser: each has its longest word and a share of the rest."""
        least, most = [], []
        for column in zip(*table, strict=True):
            cells = [[*map(self._measure, _words(cell, _TABLE_SIZE))] for cell in column]
            least.append(max(max(cell, default=0) for cell in cells) + 2 * _CELL_PAD)
            most.append(max(map(sum, cells)) + 2 * _CELL_PAD)
        if sum(least) > room:
            return [each * room / sum(least) for each in least]
        # Short columns stay whole, if the long ones can give way.
        whole = [high if high < room / 4 else low for low, high in zip(least, most, strict=True)]
        least = whole if sum(whole) < 0.7 * room else least
        share = min((room - sum(least)) / max(sum(most) - sum(least), 1), 1)
        return [low + (high - low) * share for low, high in zip(least, most, strict=True)]

    def _measure(self, word: Sequence[tuple[str, TextStyle]]) -> float:
        return sum(width_of(text, style, self.scale) for text, style in word)

    def _flow(self, cell: Cell, size: float, room: FRect) -> float:
        """Wrap a cell's words into the room. Returns their height."""
        lines: list[list[tuple[str, TextStyle]]] = [[]]
        used = 0.0
        for word in _words(cell, size):
            text, width = word[0][0], self._measure(word)
            if text == "\n" or (used and used + width > room.width and not text.isspace()):
                lines.append([])
                used = 0
            if text != "\n" and (used or text != " "):
                lines[-1] += word
                used += width
        for row, line in enumerate(lines):
            x, y = room.left, room.top + row * size * _LEADING
            for style, pieces in groupby(line, key=lambda piece: piece[1]):
                text = "".join(piece for piece, _ in pieces)
                width = width_of(text, style, self.scale)
                self.runs.append(TextRun(text, style, FRect(x, y, width, size * _LEADING)))
                x += width
        return len(lines) * size * _LEADING


@lru_cache(maxsize=8)
def lay_out(
    page: str, width: float, scale: float, unit: LengthUnit = LengthUnit.INCHES
) -> PageLayout:
    layout = PageLayout(width, scale)
    groups: list[list[Block]] = []
    for block in pages()[page]:
        if block.kind is not BlockKind.TABLE_ROW:
            groups.append([])
        groups[-1].append(in_unit(block, unit))
    for group in groups:
        if group[0].kind is BlockKind.TABLE_HEAD:
            layout.add_table(group)
        else:
            layout.add_text(group[0])
    return layout


def in_unit(block: Block, unit: LengthUnit) -> Block:
    """With the lengths of its prose converted. Code stays as it must be typed."""

    def converted(span: Span) -> Span:
        return span if span.code else span._replace(text=Lengths(unit).convert(span.text))

    return block._replace(cells=tuple(tuple(map(converted, cell)) for cell in block.cells))


def _bold(cell: Cell) -> Cell:
    return tuple(span._replace(bold=True) for span in cell)


def _words(cell: Cell, size: float) -> Iterator[list[tuple[str, TextStyle]]]:
    """Words and the spaces between them. A word may change style, as "(G11)," does."""
    pieces = (
        (text, _style(span, size, is_mark=bool(MARK.fullmatch(text))))
        for span in cell
        for text in _WORD.findall(span.text)
    )
    for is_space, group in groupby(pieces, key=lambda piece: piece[0].isspace()):
        word = list(group)
        yield from ([piece] for piece in word) if is_space else [word]


def _style(span: Span, size: float, is_mark: bool) -> TextStyle:
    font = fonts.bundled(span.bold, span.italic)
    if span.link and locate(span.link):
        return TextStyle(font, size, theme.SKY, span.link)
    if span.code:
        return TextStyle(fonts.bundled(family="FiraCode"), size - 1, _CODE_COLOUR)
    if is_mark:
        return TextStyle(fonts.bundled(bold=True), size - 2, theme.FAINT)
    return TextStyle(font, size, theme.TEXT)
