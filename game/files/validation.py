"""From a file's data to records, forgiving what is unambiguous and explaining the rest."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.engine.errors import suggest
from game.engine.records import adapter
from game.files.documents import Problem, Where, as_key

T = TypeVar("T")

_LENGTH = re.compile(r'\s*([-+]?\d*\.?\d+)\s*(in|inch|inches|"|″|mm|cm)\s*$', re.IGNORECASE)
_PER_INCH = {"mm": 25.4, "cm": 2.54}
_KEYWORD = ("enum", "literal_error")
_UNKNOWN_KEY = ("unexpected_keyword_argument", "extra_forbidden")
_WANTED = {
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


def validated(kind: type[T], data: Any, where: Where, problems: list[Problem]) -> T | None:
    """The record; or None, with all that is wrong added to `problems`."""
    for may_mend in (True, False):
        try:
            found = adapter(kind).validate_python(data)
        except ValidationError as failure:
            errors = failure.errors()
        else:
            misread = list(_flags_read_as_numbers(data, found, where))
            problems += misread
            return None if misread else found
        if may_mend:
            data = deepcopy(data)
            for error in errors:
                _mend(data, error)
    problems += [Problem((*where, *error["loc"]), _cause(kind, error)) for error in errors]
    return None


def _flags_read_as_numbers(data: Any, read: Any, where: Where) -> Iterator[Problem]:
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


def _mend(data: Any, error: ErrorDetails) -> None:
    value: Any = error["input"]
    if not isinstance(value, str | bool) or not error["loc"]:
        return
    if error["type"] in _KEYWORD:
        words = _choices(error)
        value = next((word for word in words if as_key(word) == as_key(str(value))), value)
    elif error["type"] == "float_parsing" and (length := _LENGTH.match(str(value))):
        value = float(length[1]) / _PER_INCH.get(length[2].lower(), 1)
    else:
        return
    *path, last = error["loc"]
    for step in path:
        data = data[step]
    data[last] = value


def _choices(error: ErrorDetails) -> list[str]:
    return re.findall(r"'([^']*)'", str(error.get("ctx", {}).get("expected", "")))


def _cause(kind: type, error: ErrorDetails) -> str:
    name, given = error["type"], repr(error["input"])
    given = given if len(given) < 60 else given[:57] + "..."
    if name in _UNKNOWN_KEY:
        keys = list(_keys_at(kind, error["loc"][:-1]))
        return "is not a known key" + (f"; {suggest(str(error['loc'][-1]), keys)}" if keys else "")
    if name == "missing":
        return "is missing; add it"
    if name in _KEYWORD:
        return f"{given} is not known; {suggest(str(error['input']), _choices(error))}"
    if wanted := _WANTED.get(name.split("_")[0]):
        return f"must be {wanted}, not {given}"
    message = re.sub(r"^(Input|Tuple|List|String) should", "must", error["msg"])
    return message.replace(" after validation", "") + (f", not {given}" if "than" in name else "")


def _keys_at(kind: Any, where: Where) -> Iterator[str]:
    """The keys that a record of this type could have at some place inside it."""
    if isinstance(kind, type) and is_dataclass(kind):
        if not where:
            yield from (field.name for field in fields(kind))
        elif inner := get_type_hints(kind).get(str(where[0])):
            yield from _keys_at(inner, where[1:])
    else:
        is_container = get_origin(kind) in (tuple, list, dict)
        for inner in get_args(kind):
            yield from _keys_at(inner, where[is_container:])
