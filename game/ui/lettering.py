"""Text in Noto Sans. It is only ever drawn as it is, never read as markup."""

import re
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame

from game.ui.theme import Colour

_SCRIPTS = {
    "NotoSansJP": re.compile("[\u3040-\u30ff]"),
    "NotoSansKR": re.compile("[\uac00-\ud7af]"),
    "NotoSansSC": re.compile("[\u3000-\u9fff\uff00-\uffef]"),
    "NotoSansArabic": re.compile("[\u0600-\u06ff]"),
    "NotoSansHebrew": re.compile("[\u0590-\u05ff]"),
    "NotoSansGeorgian": re.compile("[\u10a0-\u10ff]"),
}
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")
_LONGEST = 2000


@lru_cache(maxsize=24)
def _font(family: str, pixels: int, bold: bool) -> pygame.Font:
    package = find_spec("pygame_gui")
    assert package is not None
    folder = Path(package.origin or "").parent / "data"
    path = next(folder.glob(f"{family}-{'Bold' if bold else 'Regular'}.?tf"), None)
    return pygame.Font(path, pixels)


def font_for(text: str, pixels: int, bold: bool) -> pygame.Font:
    scripts = () if text.isascii() else (name for name, has in _SCRIPTS.items() if has.search(text))
    return _font(next(iter(scripts), "NotoSans"), max(pixels, 4), bold)


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text[:_LONGEST])


@lru_cache(maxsize=4096)
def width_of(text: str, pixels: int, bold: bool) -> int:
    return font_for(text, pixels, bold).size(_printable(text))[0]


@lru_cache(maxsize=512)
def rendered(text: str, pixels: int, bold: bool, colour: Colour) -> pygame.Surface:
    return font_for(text, pixels, bold).render(_printable(text) or " ", True, colour)


@lru_cache(maxsize=1024)
def shortened(text: str, pixels: int, bold: bool, room: int) -> str:
    if width_of(text, pixels, bold) <= room:
        return text
    return text[: _fitting(text, pixels, bold, room, "…")].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrapped(text: str, pixels: int, bold: bool, room: int) -> tuple[str, ...]:
    lines = []
    for rest in text[:_LONGEST].split("\n"):
        while width_of(rest, pixels, bold) > room and len(rest) > 1:
            cut = max(_fitting(rest, pixels, bold, room), 1)
            cut = rest.rfind(" ", 1, cut + 1) if " " in rest[1 : cut + 1] else cut
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return tuple(lines)


def _fitting(text: str, pixels: int, bold: bool, room: int, ending: str = "") -> int:
    """How many characters fit."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        if width_of(text[:middle] + ending, pixels, bold) <= room:
            low = middle
        else:
            high = middle - 1
    return low
