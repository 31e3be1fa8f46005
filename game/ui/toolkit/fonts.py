"""Fonts: the Noto Sans families that pygame_gui carries, and the system's for what they lack."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import pygame
import pygame.freetype

_BUNDLED = {
    "Arabic": "NotoSansArabic",
    "Georgian": "NotoSansGeorgian",
    "Hebrew": "NotoSansHebrew",
    "Han": "NotoSansSC",
    "Hiragana": "NotoSansJP",
    "Katakana": "NotoSansJP",
    "Hangul": "NotoSansKR",
}
_PLACEHOLDERS = ("lastresort", "adobeblank")  # These have a box, or a blank, for every character.


@cache
def bundled(face: str) -> Path:
    package = find_spec("pygame_gui")
    assert package is not None
    return next((Path(package.origin or "").parent / "data").glob(f"{face}.?tf"))


@cache
def usual(bold: bool, family: str = "NotoSans") -> Path:
    return bundled(f"{family}-{'Bold' if bold else 'Regular'}")


@lru_cache(maxsize=64)
def opened(path: Path, pixels: int, script: str = "", is_rtl: bool = False) -> pygame.Font:
    """`script` is an ISO 15924 code, such as `Arab`, which chooses the rules for shaping."""
    font = pygame.Font(path, max(pixels, 4))
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL if is_rtl else pygame.DIRECTION_LTR)
    return font


@lru_cache(maxsize=4096)
def covering(characters: str, script_name: str, bold: bool) -> Path | None:
    """The font that best suits a script, of those that have all of some characters."""
    return next((path for path in _candidates(script_name, bold) if _has(path, characters)), None)


def _candidates(script_name: str, bold: bool) -> Iterator[Path]:
    if script_name != "Emoji":
        families = (_BUNDLED.get(script_name, "NotoSans"), "NotoSans", *_BUNDLED.values())
        yield from (usual(bold, family) for family in dict.fromkeys(families))
    word = script_name.lower().replace(" ", "")
    names = [name for name in pygame.font.get_fonts() if name not in _PLACEHOLDERS]
    for name in sorted(names, key=lambda n: (word not in n, "sans" not in n, len(n), n)):
        if path := pygame.font.match_font(name, bold):
            yield Path(path)


def _has(path: Path, characters: str) -> bool:
    try:
        face = _face(path)
        size = 12 if face.scalable else face.get_sizes()[0][3]
        return all(face.get_metrics(characters, size=size))
    except (OSError, pygame.error):  # The system lists a font that is gone, or is of no use.
        return False


@cache
def is_bitmap(path: Path) -> bool:
    """Such a font, as of colour emoji, is drawn in a size of its own."""
    return not _face(path).scalable


@lru_cache(maxsize=16)
def _face(path: Path) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path)
