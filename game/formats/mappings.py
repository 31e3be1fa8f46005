"""Taking a program's mapping in place of a TOML file, under the same limits."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from numbers import Integral, Real
from os import PathLike, fspath
from typing import Any

from game.formats import limits
from game.formats.documents import Document, tidied
from game.formats.problems import KeyPath, Problem, file_error
from game.formats.toml_syntax import TOO_DEEP

_NAME = "mapping"
"""In messages, and as the default title. Its paths start from the current folder."""
_MOST_VALUES = limits.LARGEST_TOML // 2  # As many as the largest file could hold.


def document_from(mapping: Mapping[str, Any]) -> Document:
    """The document shares nothing with the mapping. A key whose value is None is left out.

    >>> document_from({"Map": {"size": (48, 36), "mat": None}}).data
    {'map': {'size': [48, 36]}}
    """
    if not mapping:
        raise file_error(_NAME, "is empty")
    problems = list[Problem]()
    document = Document(_NAME, tidied(_plain(mapping, (), count()), (), problems))
    document.refuse(problems)
    return document


def _plain(value: Any, where: KeyPath, counter: Iterator[int]) -> Any:
    """In the types that TOML has."""
    if len(where) > limits.DEEPEST:
        raise file_error(_NAME, TOO_DEEP)
    if next(counter) > _MOST_VALUES:
        raise file_error(_NAME, f"has more than {_MOST_VALUES} values")
    if callable(getattr(value, "tolist", None)):  # NumPy's arrays and numbers.
        value = value.tolist()
    match value:
        case bool():
            return value
        case str() | PathLike():
            return str.__str__(value) if isinstance(value, str) else str(fspath(value))
        case Integral():
            return int(value)
        case Real():
            return float(value)
        case Mapping():
            if strange := [key for key in value if not isinstance(key, str)]:
                raise _error(where, f"a key must be text, not {strange[0]!r:.60}")
            given = ((key, item) for key, item in value.items() if item is not None)
            return {key: _plain(item, (*where, key), counter) for key, item in given}
        case Sequence() if not isinstance(value, bytes | bytearray):
            return [_plain(item, (*where, index), counter) for index, item in enumerate(value)]
    wanted = "text, a number, true or false, a list or a mapping"
    raise _error(where, f"must be {wanted}, not {value!r:.60}")


def _error(where: KeyPath, cause: str) -> Exception:
    return Document(_NAME, {}).error([Problem(where, cause)])
