"""Make the fonts in this folder from the originals that README.md names.

python assets/fonts/make_fonts.py FOLDER_OF_ORIGINALS
"""

import sys
import unicodedata
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.unicodedata import script

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_LEVEL = 22  # Zstandard's smallest.
_BIG5_LEVEL_2 = b"\xc9\x40"  # The first of Big5's less frequent characters.
_VERTICAL_TABLES = ["vhea", "vmtx", "VORG", "BASE"]
_WHOLE = [
    "FiraCode-Regular.ttf",
    *(f"NotoSans-{style}.ttf" for style in ("Regular", "Bold", "Italic", "BoldItalic")),
    *(
        f"NotoSans{name}-{style}.ttf"
        for name in ("Arabic", "Georgian", "Hebrew")
        for style in ("Regular", "Bold")
    ),
]


def _is_ideograph(character: str) -> bool:
    return "IDEOGRAPH-" in unicodedata.name(character, "")


def _is_in(character: str, encoding: str) -> bool:
    return bool(character.encode(encoding, "ignore"))


def _for_chinese(character: str) -> bool:
    is_frequent = b"" < character.encode("big5", "ignore") < _BIG5_LEVEL_2
    return not _is_ideograph(character) or is_frequent or _is_in(character, "gb2312")


def _for_japanese(character: str) -> bool:
    return script(character) in ("Hira", "Kana") or _is_in(character, "cp932")


def _for_korean(character: str) -> bool:
    """With only those hanja that neither of the other fonts keeps."""
    if _is_ideograph(character):
        is_kept = _for_chinese(character) or _for_japanese(character)
        return _is_in(character, "euc_kr") and not is_kept
    return script(character) == "Hang" or _is_in(character, "euc_kr")


_SUBSETS = {
    "NotoSansSC-Regular.otf": _for_chinese,
    "NotoSansJP-Regular.otf": _for_japanese,
    "NotoSansKR-Regular.ttf": _for_korean,
}


def _subset(path: Path, keeps: Callable[[str], bool]) -> bytes:
    font, options = TTFont(path, recalcTimestamp=False), subset.Options(name_IDs=["*"])
    options.drop_tables += _VERTICAL_TABLES
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[code for code in font.getBestCmap() if keeps(chr(code))])
    subsetter.subset(font)
    font.save(data := BytesIO())
    return data.getvalue()


def main(originals: Path) -> None:
    for name in (*_WHOLE, *_SUBSETS):
        path = originals / name
        data = _subset(path, _SUBSETS[name]) if name in _SUBSETS else path.read_bytes()
        Path(__file__).with_name(f"{name}.zst").write_bytes(zstd.compress(data, _LEVEL))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
