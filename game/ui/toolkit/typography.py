"""Measuring, cutting and drawing text. It is never read as markup."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

import pygame

from game.formats.lengths import Verbatim
from game.ui.toolkit import fonts, shaping
from game.ui.toolkit.theme import Colour

_PLAIN = re.compile("[\x00-\u017f\u0386-\u03ce\u0400-\u045f\u2013\u2014\u2018-\u2026\u2033\u2212]*")
"""Text that Noto Sans draws as one run, with a character to each letter."""
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_BREAK = re.compile(r" (?![cm]m\b)")  # A length stays on one line with its unit.
_LONGEST = 2000  # Characters. The rest is not drawn.


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text[:_LONGEST])


@lru_cache(maxsize=4096)
def width_of(text: str, pixels: int, bold: bool) -> int:
    if _PLAIN.fullmatch(text := _printable(text)):
        return fonts.opened(fonts.bundled(bold), pixels).size(text)[0]
    return sum(run.width(pixels) for run in shaping.runs(text, bold))


@lru_cache(maxsize=512)
def rendered(text: str, pixels: int, bold: bool, colour: Colour) -> pygame.Surface:
    text = _printable(text) if width_of(text, pixels, bold) else " "
    if _PLAIN.fullmatch(text):
        return fonts.opened(fonts.bundled(bold), pixels).render(text, True, colour)
    return shaping.render(text, pixels, bold, colour)


def caret_offset(text: str, index: int, pixels: int) -> int:
    return shaping.caret_offset(_printable(text), index, pixels)


@lru_cache(maxsize=1024)
def shortened(text: str, pixels: int, bold: bool, room: int) -> str:
    if width_of(text, pixels, bold) <= room:
        return text
    return text[: _fitting(text[:_LONGEST], pixels, bold, room, "…")].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrapped(text: str, pixels: int, bold: bool, room: int) -> tuple[Verbatim, ...]:
    """The lines are final: one that holds half of a name must not be converted by itself."""
    lines = []
    for rest in text[:_LONGEST].split("\n"):
        while width_of(rest, pixels, bold) > room and len(cuts := _cuts(rest)) > 2:
            cut = max(_fitting(rest, pixels, bold, room), cuts[1])
            spaces = (space.start() for space in _BREAK.finditer(rest, 1))
            cut = max(takewhile(cut.__ge__, spaces), default=cut)
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return tuple(map(Verbatim, lines))


def in_parts(text: str) -> Iterator[str]:
    """Its paragraphs. One that is too long to draw is cut, after a word if it can be."""
    for rest in text.split("\n"):
        while len(rest) > _LONGEST:
            cut = rest.rfind(" ", 0, _LONGEST) + 1 or _LONGEST
            yield rest[:cut]
            rest = rest[cut:]
        yield rest


def _cuts(text: str) -> Sequence[int]:
    return range(len(text) + 1) if _PLAIN.fullmatch(text) else shaping.boundaries(text)


def _fitting(text: str, pixels: int, bold: bool, room: int, ending: str = "") -> int:
    """How many characters fit in the room, with the ending after them."""
    cuts = _cuts(text)
    beyond = bisect_right(cuts, room, 1, key=lambda n: width_of(text[:n] + ending, pixels, bold))
    return cuts[beyond - 1]
