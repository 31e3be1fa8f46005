"""A line in any mixture of scripts, as runs that each have one font and one direction.

The Unicode bidirectional algorithm orders the runs, and SDL_ttf shapes each with HarfBuzz.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple
from unicodedata import bidirectional

import pygame
import regex
from bidi import algorithm
from fontTools.unicodedata import script, script_name

from game.ui.toolkit import fonts
from game.ui.toolkit.theme import Colour

_CLUSTER = regex.compile(r"\X")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_EMOJI = regex.compile(r"\p{Emoji_Presentation}|.\ufe0f|.\p{Emoji_Modifier}")
_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")
_USERS_OF_HAN = ("Hira", "Kana", "Hang")

# One character of each bidirectional class stands for all the others.
_STAND_INS = {"L": "a", "R": "\u05d0", "AL": "\u0627", "EN": "1", "AN": "\u0661"}
_WEAK_CLASSES = ("ES", "ET", "CS", "WS", "ON")
_RTL = regex.compile("[\u05d0\u0627]")
_BRACKETS = regex.compile(r"\([^()]*\)|\[[^][]*\]")
_BETWEEN_NAMES = regex.compile(r"[:;,](?= )|·")


class Run(NamedTuple):
    text: str
    start: int
    """Where its text begins in the line's."""
    font: Path
    script: str
    is_rtl: bool

    def width(self, pixels: int, characters: int | None = None) -> int:
        return round(self._font(pixels).size(self.text[:characters])[0] * self._zoom(pixels))

    def ascent(self, pixels: int) -> int:
        return round(self._font(pixels).get_ascent() * self._zoom(pixels))

    def render(self, pixels: int, colour: Colour) -> pygame.Surface:
        picture, zoom = self._font(pixels).render(self.text, True, colour), self._zoom(pixels)
        return picture if zoom == 1 else pygame.transform.smoothscale_by(picture, zoom)

    def _font(self, pixels: int) -> pygame.Font:
        return fonts.opened(self.font, pixels, self.script, self.is_rtl)

    def _zoom(self, pixels: int) -> float:
        return pixels / self._font(pixels).get_height() * 1.2 if fonts.is_bitmap(self.font) else 1


def boundaries(text: str) -> list[int]:
    """The boundaries of grapheme clusters: where a cut parts no letter from its marks."""
    return [0, *accumulate(map(len, _CLUSTER.findall(text)))]


@lru_cache(maxsize=2048)
def runs(text: str, bold: bool) -> tuple[Run, ...]:
    """The runs of a line, from left to right."""
    clusters, starts = _CLUSTER.findall(text), boundaries(text)
    scripts = [*_scripts(clusters)]

    def style(placed: tuple[int, int]) -> tuple[Path, str, int]:
        index, level = placed
        return _font_for(clusters[index], scripts[index], bold), scripts[index], level

    found = []
    for (font, code, level), members in groupby(_visual_order(clusters), style):
        indices = [index for index, _ in members]
        start, end = starts[min(indices)], starts[max(indices) + 1]
        found.append(Run(text[start:end], start, font, code, level % 2 == 1))
    return tuple(found)


def render(text: str, pixels: int, bold: bool, colour: Colour) -> pygame.Surface:
    """Render a line with the baseline and vertical centre that Latin text would have."""
    latin = fonts.opened(fonts.bundled(bold), pixels)
    parts = [
        (run.render(pixels, colour), latin.get_ascent() - run.ascent(pixels), run.width(pixels))
        for run in runs(text, bold)
        if run.width(pixels)
    ]
    height = latin.get_height()
    margin = max((max(-top, top + part.height - height, 0) for part, top, _ in parts), default=0)
    size = sum(width for *_, width in parts), height + 2 * margin
    picture, left = pygame.Surface(size, pygame.SRCALPHA), 0
    for part, top, width in parts:
        picture.blit(part, (left, top + margin))
        left += width
    return picture


def caret_offset(text: str, index: int, pixels: int) -> int:
    """Pixels from the line's left end to a caret that has `index` characters before it."""
    left = 0
    for run in runs(text, False):
        if run.start <= max(index - 1, 0) < run.start + len(run.text):
            before = run.width(pixels, index - run.start)
            return left + (run.width(pixels) - before if run.is_rtl else before)
        left += run.width(pixels)
    return left


def is_right_to_left(text: str) -> bool:
    return _base_level(_stand_ins(_CLUSTER.findall(text))) == 1


def _scripts(clusters: Sequence[str]) -> Iterator[str]:
    """Each cluster's script. A sign follows the letter before, and Han any kana or Hangul."""
    codes = [script(cluster[0]) for cluster in clusters]
    han, last = next((code for code in codes if code in _USERS_OF_HAN), "Hani"), "Latn"
    for cluster, code in zip(clusters, codes, strict=True):
        if cluster.isascii():
            last = "Latn"
        elif code not in _SHARED_SCRIPTS:
            last = han if code == "Hani" else code
        yield "Zsye" if _EMOJI.match(cluster) else last


def _font_for(cluster: str, code: str, bold: bool) -> Path:
    """Where no font has the cluster, the main one draws a box for it alone."""
    name = script_name(code, default="Emoji")
    return fonts.covering(_INVISIBLE.sub("", cluster), name, bold) or fonts.bundled(bold)


def _visual_order(clusters: Sequence[str]) -> list[tuple[int, int]]:
    """The index and embedding level of each cluster, from left to right."""
    line = _stand_ins(clusters)
    if not _RTL.search(line):
        return [(index, 0) for index in range(len(clusters))]
    level = _base_level(line)
    storage = algorithm.get_empty_storage() | {"base_level": level, "base_dir": "LR"[level]}
    algorithm.get_embedding_levels(line if level else _with_names_apart(line), storage)
    for index, character in enumerate(storage["chars"]):
        character["index"] = index
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    algorithm.reorder_resolved_levels(storage, False)
    return [(character["index"], character["level"]) for character in storage["chars"]]


def _stand_ins(clusters: Sequence[str]) -> str:
    """A character of each cluster's class. Overrides are spaces, so no name reverses a line."""

    def stand_in(character: str) -> str:
        kind = bidirectional(character)
        return character if kind in _WEAK_CLASSES else _STAND_INS.get(kind, " ")

    return "".join(stand_in(cluster[0]) for cluster in clusters)


def _base_level(line: str) -> int:
    """1 for a lone right-to-left name. The window's sentences are English, so they are 0."""
    return int(bool(_RTL.search(line)) and "a" not in line and not _BETWEEN_NAMES.search(line))


def _with_names_apart(line: str) -> str:
    """Make the sentence's punctuation left-to-right, so that a name's direction stops there."""

    def paired(found: regex.Match[str]) -> str:
        inside = found[0][1:-1]
        way = _STAND_INS["R" if _base_level(inside) else "L"]
        return way + inside + way

    return _BETWEEN_NAMES.sub(_STAND_INS["L"], _BRACKETS.sub(paired, line))
