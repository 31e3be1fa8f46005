"""Describing a record's fields from its type hints, so that the editor has a form for any game."""

import re
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum, auto
from functools import partial
from math import isfinite
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from game.engine.errors import InvalidInputError
from game.engine.records import Unitless, added_fields
from game.engine.ruleset import Ruleset
from game.engine.units import Unit
from game.formats.key_paths import plain
from game.formats.lengths import LengthUnit, in_centimetres, rounded
from game.formats.problems import Problem
from game.formats.validation import validated

_DECIMAL_COMMA = re.compile(r"(?![-+]?[1-9]\d{0,2},\d{3}(?!\d))[-+]?\d*,\d+[^,.\d]*")
"""As in 12,5 and 0,125; but 1,250 might be over a thousand."""
_BARE_NUMBER = re.compile(r"(?<![^,])\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*(?![^,])")
_BOUND = re.compile(r"(?:(?<=than )|(?<=equal to ))-?\d+(?:\.\d+)?")


class FieldType(Enum):
    FLAG = auto()
    NUMBER = auto()
    TEXT = auto()
    CHOICE = auto()
    LIST = auto()
    VECTOR = auto()
    RECORD = auto()
    RECORDS = auto()


class FieldSpec(NamedTuple):
    key: str
    hint: Any
    value_type: FieldType
    default: Any = None
    """The value when the key is left out."""
    choices: tuple[Any, ...] = ()
    inner: Any = None
    """The type of the record or records that it holds."""
    is_optional: bool = False
    title: str = ""
    """What it is called, if not by its key."""

    @property
    def label(self) -> str:
        if self.title:
            return self.title
        is_initials = not set(self.key) & set("aeiouy")
        return self.key.upper() if is_initials else self.key.replace("_", " ").capitalize()

    def unit(self, chosen: LengthUnit) -> LengthUnit | None:
        """What it is shown and typed in, if it holds lengths. A float does, unless `Unitless`."""
        if not _holds_lengths(self.hint):
            return None
        return chosen.for_bases if self.key == "base" else chosen

    def part(self, index: int, title: str) -> "FieldSpec":
        """One number of a field that holds just so many, such as a weapon's three ranges."""
        return field_for(self.key, get_args(_unwrapped(self.hint)[0])[index])._replace(title=title)

    def read(self, given: Any) -> Any:
        """What a file's value means, or the value itself if it is not valid.

        >>> [field_for("move", float).read(each) for each in ("1 ft", "far")]
        [12, 'far']
        """
        found = None if given is None else self._validated(given, [])
        return given if found is None else plain(found[0])

    def show(self, value: Any, chosen: LengthUnit = LengthUnit.INCHES) -> str:
        """
        >>> field_for("ranges", tuple[float, ...]).show([5, 20], LengthUnit.CENTIMETRES)
        '12.7, 50.8'
        """
        if isinstance(value, list | tuple):
            return ", ".join(self.show(each, chosen) for each in value)
        unit = self.unit(chosen)
        if unit is LengthUnit.CENTIMETRES and isinstance(value, int | float):
            return in_centimetres(value)
        if unit is LengthUnit.MILLIMETRES and isinstance(value, int | float):
            return rounded(value * unit.per_inch, 1)
        return "" if value is None else str(value)

    def parse(self, text: str, chosen: LengthUnit = LengthUnit.INCHES, was: Any = None) -> Any:
        """The value of typed text: `32mm` is 1.26. Raises InvalidInputError if it is not valid.

        A bare length is in the chosen unit. One that still reads as it `was` keeps its value.
        """
        unit, is_number = self.unit(chosen), self.value_type is FieldType.NUMBER
        if is_number and _DECIMAL_COMMA.fullmatch(text.strip()):
            text = text.replace(",", ".")
        if unit is None or unit is LengthUnit.INCHES or (is_number and "," in text):
            return self._parse(text)
        old = was if isinstance(was, list) else [was]

        def in_inches(number: re.Match[str]) -> str:
            place = text.count(",", 0, number.start())  # Two in a list may read alike.
            kept = (each for each in (*old[place:], *old) if self.show(each, chosen) == number[1])
            return str(next(kept, round(float(number[1]) / unit.per_inch, 3)))

        def in_unit(bound: re.Match[str]) -> str:
            return f"{self.show(float(bound[0]), chosen)} {unit}"

        try:
            return self._parse(_BARE_NUMBER.sub(in_inches, text))
        except InvalidInputError as error:
            if not _BOUND.search(str(error)):
                raise
            raise InvalidInputError(_BOUND.sub(in_unit, str(error).partition(", not")[0])) from None

    def _parse(self, text: str) -> Any:
        given: Any = text.strip()
        if self.value_type in (FieldType.LIST, FieldType.VECTOR):
            given = [word.strip() for word in text.split(",") if word.strip()]
        elif self.is_optional and not given:
            return None
        problems: list[Problem] = []
        if (read := self._validated(given, problems)) is None:
            raise InvalidInputError(f"{self.label} {problems[0].cause}")
        if isinstance(value := read[0], float) and not isfinite(value):
            raise InvalidInputError(f"{self.label} must be a real number")
        return plain(round(value, 3) if isinstance(value, float) else value)

    def _validated(self, given: Any, problems: list[Problem]) -> tuple[Any] | None:
        kind: Any = GenericAlias(tuple, (self.hint,))
        return validated(kind, [given], (), problems)


_FIELDS: dict[type, Mapping[str, FieldSpec]] = {}


def fields_of(kind: type) -> Mapping[str, FieldSpec]:
    if kind not in _FIELDS:
        hints = get_type_hints(kind, include_extras=True)
        _FIELDS[kind] = {f.name: field_for(f.name, hints[f.name], f.default) for f in fields(kind)}
    return _FIELDS[kind]


def game_unit_fields(ruleset: Ruleset) -> dict[str, FieldSpec]:
    """The fields that this game adds to `Unit`."""
    every = fields_of(ruleset.unit_type)
    return {key: every[key] for key in added_fields(ruleset.unit_type, Unit)}


def field_for(key: str, hint: Any, default: Any = MISSING) -> FieldSpec:
    bare, is_optional = _unwrapped(hint)
    default = None if default is MISSING else plain(default)
    spec = partial(FieldSpec, key, hint, default=default, is_optional=is_optional)
    if get_origin(bare) is Literal:
        return spec(FieldType.CHOICE, choices=get_args(bare))
    if isinstance(bare, type) and issubclass(bare, Enum):
        return spec(FieldType.CHOICE, choices=tuple(each.value for each in bare))
    if is_dataclass(bare):
        return spec(FieldType.RECORD, inner=bare)
    if get_origin(bare) is tuple:
        items = [_unwrapped(each)[0] for each in get_args(bare)]
        if is_dataclass(items[0]):
            return spec(FieldType.RECORDS, inner=items[0])
        value_type = FieldType.VECTOR if items == [float, float] else FieldType.LIST
        return spec(value_type, choices=field_for(key, items[0]).choices)
    if bare in (int, float):
        return spec(FieldType.NUMBER)
    return spec(FieldType.FLAG if bare is bool else FieldType.TEXT)


def _holds_lengths(hint: Any) -> bool:
    arguments = get_args(hint)
    if any(isinstance(each, Unitless) for each in arguments):
        return False
    return hint is float or any(map(_holds_lengths, arguments))


def _unwrapped(hint: Any) -> tuple[Any, bool]:
    """The type without its constraints, and whether it may be None."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _unwrapped(arguments[0])
    if origin in (Union, UnionType):
        return _unwrapped(arguments[0])[0], NoneType in arguments
    return hint, False
