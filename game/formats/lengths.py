"""Showing lengths in inches or centimetres (A13).

Rules, files and saves know only inches, and write them into text as `5"`. That text is converted
once, where it is laid out for a person to read.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache


class LengthUnit(StrEnum):
    """Its value is its symbol, as a file may write it."""

    INCHES = "in"
    CENTIMETRES = "cm"
    MILLIMETRES = "mm"

    @property
    def per_inch(self) -> float:
        return {"in": 1.0, "cm": 2.54, "mm": 25.4}[self]

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def for_bases(self) -> "LengthUnit":
        """Bases are sold by the millimetre."""
        return self if self is LengthUnit.INCHES else LengthUnit.MILLIMETRES


class Verbatim(str):
    """Text that is never converted: a user's own, or what has been converted already."""

    __slots__ = ()


_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d{1,9})(?:\.\d{1,17})?"
_MARK = r'(?:["″]|[ -]inch(?:es)?\b)'
_LENGTH = re.compile(f"({_NUMBER}){_MARK}?", re.IGNORECASE)
_SERIES = (  # Lengths that share one symbol.
    rf"{_NUMBER} (?:to|by|×) {_NUMBER} inches\b",
    rf"{_NUMBER}{_MARK}(?: [/×] {_NUMBER}{_MARK})*",
    rf"{_NUMBER} by {_NUMBER}(?= table\b)",
    rf"(?<=\bwithin ){_NUMBER}(?=[,:]| (?:and|or|of) )",  # A condition, in a bot's reason.
    rf"(?:(?<=[:)] \()|(?<=\bat \()){_NUMBER}, {_NUMBER}(?=\))",  # A point on the table.
)
_LITERALS = (
    r'(?<![^\s(\[=])"[^"\n]*"',  # A quotation, whose closing mark may follow a digit.
    r"(?<![^\s(\[=])'[^'\n]*'(?!\w)",  # A sample of script, in a message.
    r"`[^`\n]*`",
    r"(?<= = )\S+",  # A value in TOML.
    r"(?:^|(?<!\S)/(?=\S))[^\n:]*?\.(?:toml|json|html|png|jpe?g|uvtt|tm[xj])\b",  # A file's name.
)
_MAY_MISLEAD = re.compile(r"""["″'`]|inch""", re.IGNORECASE)
_WHOLE_FROM = 100  # Centimetres. So long a limit reads better without its tenths.
_MOST_PLACES = 6


@dataclass(frozen=True)
class Lengths:
    """How lengths are shown: in which unit, and among which names that only look like lengths."""

    unit: LengthUnit = LengthUnit.INCHES
    names: frozenset[str] = frozenset()

    def sparing(self, names: Iterable[str]) -> "Lengths":
        """The same, but leaving these names as they are, wherever they come in a text."""
        if self.unit is LengthUnit.INCHES:
            return self
        return Lengths(self.unit, self.names.union(filter(_MAY_MISLEAD.search, names)))

    def convert(self, text: str) -> str:
        """The text with each of its lengths in this unit.

        >>> metric = Lengths(LengthUnit.CENTIMETRES).sparing(['12" Gun'])
        >>> metric.convert('12" Gun moved 2.4" of 5", on a 1.26" base')
        '12" Gun moved 6.1 cm of 12.7 cm, on a 32 mm base'
        """
        if self.unit is LengthUnit.INCHES or isinstance(text, Verbatim):
            return text
        return _converted(text, self)

    def area(self, square_inches: float) -> str:
        """
        >>> Lengths().area(1728), Lengths(LengthUnit.CENTIMETRES).area(1728)
        ('1,728 square inches', '11,148 square centimetres')
        """
        return f"{square_inches * self.unit.per_inch**2:,.0f} square {self.unit.label}"


IN_INCHES = Lengths()


@lru_cache(maxsize=16)
def _pattern(names: frozenset[str]) -> re.Pattern[str]:
    """It matches what must be left alone too, so that no length is found inside that."""
    spared = (rf"(?<![\w.]){re.escape(each)}" for each in sorted(names, key=len, reverse=True))
    series = rf"(?<![\w.])(?P<series>{'|'.join(_SERIES)})(?=(?P<base> bases?\b))?"
    return re.compile("|".join((*spared, *_LITERALS, series)), re.IGNORECASE | re.MULTILINE)


@lru_cache(maxsize=4096)
def _converted(text: str, lengths: Lengths) -> Verbatim:
    pattern = _pattern(lengths.names)
    written = [each for found in pattern.finditer(text) for each in _inches_in(found)]
    # A measured length beside a limit must be rounded as the limit is, or may seem to exceed it.
    are_whole = all(each.is_integer() for each in written)
    places = _places([each * lengths.unit.per_inch for each in written])

    def rewritten(found: re.Match[str]) -> str:
        if not (series := _inches_in(found)):
            return found[0]
        is_base = found["base"] or text[: found.start()].lower().endswith(("base ", "base: "))
        unit = lengths.unit.for_bases if is_base else lengths.unit
        values = [each * unit.per_inch for each in series]
        is_coarse = is_base or (are_whole and max(values) >= _WHOLE_FROM)
        numbers = (rounded(each, 0 if is_coarse else places) for each in values)
        return _LENGTH.sub(lambda _: next(numbers), found[0]) + f" {unit}"

    return Verbatim(pattern.sub(rewritten, text))


def in_centimetres(inches: float) -> str:
    """The figure that a card gives for this length.

    >>> in_centimetres(4), in_centimetres(40), in_centimetres(0.01)
    ('10.2', '102', '0.03')
    """
    value = inches * LengthUnit.CENTIMETRES.per_inch
    is_coarse = inches % 1 == 0 and value >= _WHOLE_FROM
    return rounded(value, 0 if is_coarse else _places([value]))


def _inches_in(found: re.Match[str]) -> list[float]:
    return [float(each.replace(",", "")) for each in _LENGTH.findall(found["series"] or "")]


def _places(values: Sequence[float]) -> int:
    """The fewest decimal places that tell these lengths from each other, and from nothing."""
    distinct = {0.0, *values}
    enough = (
        places
        for places in range(1, _MOST_PLACES)
        if len({round(each, places) for each in distinct}) == len(distinct)
    )
    return next(enough, _MOST_PLACES)


def rounded(value: float, places: int) -> str:
    """
    >>> rounded(12.7, 2), rounded(127.0, 1), rounded(99.6, 0)
    ('12.7', '127', '100')
    """
    return f"{round(value, places) + 0:.12g}"
