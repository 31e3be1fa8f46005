"""Turning a file's data into records, forgiving what is unambiguous and explaining the rest."""

import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.engine.errors import suggest
from game.engine.records import Unitless, adapter, as_key
from game.formats.key_paths import get
from game.formats.limits import MOST_PROBLEMS
from game.formats.problems import KeyPath, Problem, ProblemKind, unknown_key

T = TypeVar("T")

_PER_INCH = {
    **dict.fromkeys(("in", "in.", "inch", "inches", '"', "''", "\u2033", "\u201d"), 1.0),
    **dict.fromkeys(("ft", "foot", "feet", "'", "\u2032", "\u2019"), 1 / 12),
    "mm": 25.4,
    "cm": 2.54,
    "m": 0.0254,
}
_MEASURE = re.compile(r"([-+]?(?:\d++\.?\d*+|\.\d++))\s*+(\D+)")
_DECIMAL_COMMA = re.compile(r"[-+]?\d++,\d++\D*")
_NOT_FINITE = ("nan", "inf", "infinity")

# Pydantic's codes for its errors.
_BOUNDS = ("greater_than", "greater_than_equal", "less_than", "less_than_equal")
_KEYWORD = ("enum", "literal_error")
_UNKNOWN_KEY = ("unexpected_keyword_argument", "extra_forbidden")
_WANTED = {  # By the first word of the code.
    "bool": "true or false",
    "dataclass": "a table of keys",
    "dict": "a table of keys",
    "finite": "a real number",
    "float": "a number",
    "int": "a whole number",
    "list": "a list",
    "string": "text in quotes",
    "tuple": "a list",
}


def validated(kind: type[T], data: Any, where: KeyPath, problems: list[Problem]) -> T | None:
    """The record; or None, with all that is wrong added to `problems`."""
    for may_mend in (True, False):
        try:
            found = adapter(kind).validate_python(data)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        else:
            misread = list(_flags_read_as_numbers(data, found, where))
            problems += misread
            return None if misread else found
        if may_mend:
            data = deepcopy(data)
            for error in errors:
                _mend(kind, data, error)
    problems += (each.under(*where) for each in _problems(kind, errors))
    return None


def keys_at(kind: type, where: KeyPath) -> list[str]:
    """The keys that a table may have, at some place inside a record of this type."""
    return [key for each in _hints_at(kind, where) for key in _hints(each)]


def _flags_read_as_numbers(data: Any, read: Any, where: KeyPath) -> Iterator[Problem]:
    """Pydantic takes `turns = true` for 1, which nobody means."""
    if isinstance(data, bool):
        if type(read) in (int, float):
            yield Problem(where, f"must be a number, not {str(data).lower()}")
    elif isinstance(data, dict) and is_dataclass(read):
        for key, value in data.items():
            yield from _flags_read_as_numbers(value, getattr(read, key, None), (*where, key))
    elif isinstance(data, list) and isinstance(read, tuple):
        for index, (value, item) in enumerate(zip(data, read, strict=True)):
            yield from _flags_read_as_numbers(value, item, (*where, index))


def _mend(kind: type, data: Any, error: ErrorDetails) -> None:
    """Replace a value that can mean only one thing, such as `"32mm"` or `"Open Fire"`."""
    code, value = error["type"], error["input"]
    if not isinstance(value, str | int) or not error["loc"]:
        return
    meant: Any = None
    if code in _KEYWORD:
        meant = next((word for word in _choices(error) if as_key(word) == as_key(str(value))), None)
    elif code == "float_parsing" and not _unitless(kind, error["loc"]):
        meant = _inches(str(value))
    elif code == "string_type" and type(value) is int:
        meant = str(value)
    if meant is not None:
        parent, key = get(data, error["loc"][:-1]), error["loc"][-1]
        with suppress(LookupError, TypeError):  # A validator may have reshaped what was given.
            parent[key] = meant


def _inches(text: str) -> float | None:
    """
    >>> _inches("12 IN"), _inches("121.92cm"), _inches("4'"), _inches("12 paces")
    (12.0, 48.0, 48.0, None)
    """
    measure = _MEASURE.fullmatch(text.strip().lower())
    if not (measure and measure[2] in _PER_INCH):
        return None
    return round(float(measure[1]) / _PER_INCH[measure[2]], 9)


def _problems(kind: type, errors: list[ErrorDetails]) -> list[Problem]:
    """One for each mistake: a misspelt key is not also missing, nor a list short of a bad entry."""
    parents = {each["loc"][:size] for each in errors for size in range(len(each["loc"]))}
    errors = [e for e in errors if not (e["type"] == "too_short" and e["loc"] in parents)]
    # Finding the nearest word is slow, and only so many are shown.
    found = [_problem(kind, each) for each in errors[: 3 * MOST_PROBLEMS]]
    return [each for each in dict.fromkeys(found) if not any(map(each.is_explained_by, found))]


def _problem(kind: type, error: ErrorDetails) -> Problem:
    code, where, value = error["type"], error["loc"], error["input"]
    if code in _UNKNOWN_KEY:
        return unknown_key(where, keys_at(kind, where[:-1]))
    if code == "missing" and isinstance(where[-1], str):
        return Problem(where, "is missing; add it", ProblemKind.MISSING_KEY)
    parent = where[:-1] if code == "missing" else where
    if code in ("missing", "too_long", "tuple_type") and (size := _fixed_size(kind, parent)):
        form = "[x, y]" if size == 2 else "square brackets"
        return Problem(parent, f"must be {size} numbers, written in {form}, not {_shown(value)}")
    return Problem(where, _cause(kind, error))


def _cause(kind: type, error: ErrorDetails) -> str:
    code, where, value = error["type"], error["loc"], error["input"]
    if code in _KEYWORD:
        return f"{_shown(value)} is not known; {suggest(str(value), _choices(error))}"
    if code.startswith(("too_", "string_too_")):
        is_long, context = code.endswith("long"), error["ctx"]
        bound = (
            f"at most {context['max_length']}" if is_long else f"{context['min_length']} or more"
        )
        return f"must have {bound} {'characters' if 'string' in code else 'entries'}"
    if wanted := _WANTED.get(code.split("_")[0]):
        return f"must be {wanted}, not {_shown(value)}{_advice(kind, error)}"
    message = error["msg"].replace("Input should", "must").removeprefix("Value error, ")
    if code not in _BOUNDS:
        return message
    if str(value).strip().lower().lstrip("+-") in _NOT_FINITE:
        return f"must be a real number, not {value}"
    is_in_mm = where[-1:] == ("base",) and code.startswith("less")
    return f"{message}, not {_shown(value)}" + '; it is in inches, so write "32mm"' * is_in_mm


def _advice(kind: type, error: ErrorDetails) -> str:
    code, where, value = error["type"], error["loc"], error["input"]
    if code == "tuple_type" and isinstance(value, dict):
        heading = ".".join(step for step in where if isinstance(step, str))
        return f"; write [[...]], with double brackets, above each entry of {heading}"
    if code != "float_parsing":
        return ""
    if _DECIMAL_COMMA.fullmatch(value):
        return "; write a fraction with a point, and thousands with no comma"
    if counted := _unitless(kind, where):
        return f"; it is in {counted.what}, with no unit"
    return '; a length may be in "in", "ft", "mm" or "cm"' * bool(_MEASURE.fullmatch(value))


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return "a table"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = repr(value) if isinstance(value, str) else text
    return text if len(text) < 60 else text[:57] + "..."


def _choices(error: ErrorDetails) -> list[str]:
    """The keywords that were allowed, which Pydantic gives as one string of quoted words."""
    return re.findall(r"'([^']*)'", str(error.get("ctx", {}).get("expected", "")))


def _unitless(kind: type, where: KeyPath) -> Unitless | None:
    return next((each for each in _hints_at(kind, where) if isinstance(each, Unitless)), None)


def _fixed_size(kind: type, where: KeyPath) -> int:
    """How many numbers belong at a place that takes just so many, as a point does."""
    for hint in _hints_at(kind, where):
        if get_origin(hint) is tuple and all(float in _hints_at(a, ()) for a in get_args(hint)):
            return len(get_args(hint))
    return 0


def _hints_at(hint: Any, where: KeyPath) -> Iterator[Any]:
    """The types, and their annotations, that a record of this type has at some place inside it."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Annotated, Union, UnionType):
        for each in arguments:
            yield from _hints_at(each, where)
    elif not where:
        yield hint
    elif origin in (tuple, list, dict):
        yield from _hints_at(arguments[origin is dict], where[1:])
    elif inner := _hints(hint).get(str(where[0])):
        yield from _hints_at(inner, where[1:])


def _hints(hint: Any) -> dict[str, Any]:
    kind = get_origin(hint) or hint
    return _field_hints(kind) if isinstance(kind, type) and is_dataclass(kind) else {}


@cache
def _field_hints(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {each.name: hints[each.name] for each in fields(kind)}
