"""A file's data, changed by copying, so that every earlier version stays whole for undo."""

from collections.abc import Callable
from enum import Enum
from typing import Any

from game.engine.records import as_data
from game.formats.problems import Where

Data = dict[str, Any]
Change = Callable[[Data], Data]


def plain(value: Any) -> Any:
    """As TOML would give it back: lists, words, and whole numbers without a point.

    >>> plain({"at": (8.0, 2.5), "edge": None})
    {'at': [8, 2.5]}
    """
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, Enum):
        return value.value
    return int(value) if isinstance(value, float) and value.is_integer() else value


def data_of(record: Any) -> Data:
    return dict(plain(as_data(record)))


def get(data: Any, where: Where, default: Any = None) -> Any:
    for step in where:
        try:
            data = data[step]
        except (KeyError, IndexError, TypeError):
            return default
    return data


def put(data: Data, where: Where, value: Any) -> Data:
    """Tables on the way are made as needed. A value of None drops the key.

    >>> put({}, ("rules", "turns"), 4)
    {'rules': {'turns': 4}}
    """
    changed: Data = drop(data, where) if value is None else _share(data, where, plain(value))
    return changed


def drop(data: Any, where: Where) -> Any:
    """A table or a list that is left empty goes too.

    >>> drop({"rules": {"turns": 4}, "name": "Raid"}, ("rules", "turns"))
    {'name': 'Raid'}
    """
    if get(data, where) is None:
        return data
    step, copy = where[0], data.copy()
    rest = drop(data[step], where[1:]) if where[1:] else None
    if rest or (rest is not None and isinstance(step, int)):
        copy[step] = rest
    else:
        del copy[step]
    return copy


def append(data: Data, where: Where, item: Any) -> tuple[Data, Where]:
    """The data with one more in a list, and where that one is."""
    items = get(data, where, [])
    return _share(data, where, [*items, plain(item)]), (*where, len(items))


def entries(data: Data, where: Where) -> list[tuple[Where, Any]]:
    return [((*where, index), item) for index, item in enumerate(get(data, where, ()))]


def _share(data: Any, where: Where, value: Any) -> Any:
    if not where:
        return value
    copy = data.copy()
    copy[where[0]] = _share(get(data, where[:1], {}), where[1:], value)
    return copy
