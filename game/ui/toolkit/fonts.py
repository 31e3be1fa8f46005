"""Finding and opening fonts: those in assets/fonts, and the system's for what they lack."""

import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

import pygame
import pygame.freetype

from game.formats.folders import ASSETS

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_FOLDER = ASSETS / "fonts"
_MAIN_FAMILY = "NotoSans"
_FAMILY_FOR_SCRIPT = {
    "Arabic": "NotoSansArabic",
    "Georgian": "NotoSansGeorgian",
    "Hebrew": "NotoSansHebrew",
    "Han": "NotoSansSC",
    "Hiragana": "NotoSansJP",
    "Katakana": "NotoSansJP",
    "Hangul": "NotoSansKR",
}
_PLACEHOLDERS = ("lastresort", "adobeblank")  # These have a box, or a blank, for every character.
_SMALLEST = 4  # Pixels.


@cache
def bundled(bold: bool = False, italic: bool = False, family: str = _MAIN_FAMILY) -> Path:
    """A family with no bold file stays regular: thickened ideographs blur at a label's size."""
    style = "Bold" * bold + "Italic" * italic or "Regular"
    return next(path for each in (style, "Regular") for path in _FOLDER.glob(f"{family}-{each}.*"))


@lru_cache(maxsize=64)
def opened(path: Path, pixels: int, script: str = "", is_rtl: bool = False) -> pygame.Font:
    """`script` is an ISO 15924 code, such as `Arab`, which chooses the rules for shaping."""
    font = pygame.Font(_source(path), max(pixels, _SMALLEST))
    if script:
        font.set_script(script)
        font.set_direction(pygame.DIRECTION_RTL if is_rtl else pygame.DIRECTION_LTR)
    return font


@lru_cache(maxsize=4096)
def covering(characters: str, script_name: str, bold: bool) -> Path | None:
    """The font that best suits a script, of those that have all of some characters."""
    paths = _candidates(script_name, bold)
    return next((path for path in paths if _has_all(path, characters)), None)


@cache
def is_bitmap(path: Path) -> bool:
    """A bitmap font, as colour emoji are, comes in a fixed size and must be scaled."""
    return not _freetype_font(path).scalable


def _candidates(script_name: str, bold: bool) -> Iterator[Path]:
    if script_name != "Emoji":
        best = _FAMILY_FOR_SCRIPT.get(script_name, _MAIN_FAMILY)
        for family in dict.fromkeys((best, _MAIN_FAMILY, *_FAMILY_FOR_SCRIPT.values())):
            yield bundled(bold, family=family)
    word = script_name.lower().replace(" ", "")
    names = [name for name in pygame.font.get_fonts() if name not in _PLACEHOLDERS]
    for name in sorted(names, key=lambda n: (word not in n, "sans" not in n, len(n), n)):
        if path := pygame.font.match_font(name, bold):
            yield Path(path)


def _has_all(path: Path, characters: str) -> bool:
    try:
        font = _freetype_font(path)
        size = 12 if font.scalable else font.get_sizes()[0][3]
        return all(font.get_metrics(characters, size=size))
    except (OSError, pygame.error):  # The system lists a font that is gone, or is of no use.
        return False


@lru_cache(maxsize=16)
def _freetype_font(path: Path) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(_source(path))


def _source(path: Path) -> Path | BytesIO:
    """All the sizes of a bundled font share one decompressed copy."""
    return BytesIO(_decompressed(path)) if path.parent == _FOLDER else path


@cache
def _decompressed(path: Path) -> bytes:
    return zstd.decompress(path.read_bytes())
