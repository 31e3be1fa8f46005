"""Reading and changing a file's nested data by key path. A change returns a copy, as for undo."""

from enum import Enum
from typing import Any

from game.engine.records import as_data, as_key
from game.engine.sides import Side
from game.formats.problems import KeyPath

Data = dict[str, Any]
GOAL_LISTS = ("goals", "secret_goals")


def plain(value: Any) -> Any:
    """The value as TOML would read it back: lists, strings, and whole numbers as integers.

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


def get(data: Any, where: KeyPath, default: Any = None) -> Any:
    for step in where:
        try:
            data = data[step]
        except (KeyError, IndexError, TypeError):
            return default
    return data


def put(data: Data, where: KeyPath, value: Any) -> Data:
    """Set a value, making any missing tables on the way. None removes the key.

    >>> put({}, ("rules", "turns"), 4)
    {'rules': {'turns': 4}}
    """
    changed: Data = drop(data, where) if value is None else replaced(data, where, plain(value))
    return changed


def drop(data: Any, where: KeyPath) -> Any:
    """Remove a value, and any table or list that this leaves empty.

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


def append(data: Data, where: KeyPath, item: Any) -> tuple[Data, KeyPath]:
    """Returns the new data, and where the new entry is."""
    items = [item for _, item in entries(data, where)]
    return replaced(data, where, [*items, plain(item)]), (*where, len(items))


def find_or_append(data: Data, where: KeyPath, name: str) -> tuple[Data, KeyPath]:
    """As `append` of a table with this name, unless the list has one already."""
    for at, entry in entries(data, where):
        if as_key(str(get(entry, ("name",)))) == as_key(name):
            return data, at
    return append(data, where, {"name": name})


def entries(data: Data, where: KeyPath) -> list[tuple[KeyPath, Any]]:
    listed = found if isinstance(found := get(data, where), list | tuple) else ()
    return [((*where, index), item) for index, item in enumerate(listed)]


def unit_entries(data: Data) -> list[tuple[KeyPath, Any]]:
    return [each for side in Side for each in entries(data, (side.value, "units"))]


def goal_entries(data: Data, side: Side) -> list[tuple[KeyPath, Any]]:
    return [each for key in GOAL_LISTS for each in entries(data, (side.value, key))]


def without(table: Data, *keys: str) -> Data:
    return {key: value for key, value in table.items() if key not in keys}


def replaced(data: Any, where: KeyPath, value: Any) -> Any:
    """As `put`, but the value is stored just as it is given."""
    if not where:
        return value
    is_container = isinstance(data, list if isinstance(where[0], int) else dict)
    copy = data.copy() if is_container else {}  # What was typed in a table's place gives way.
    copy[where[0]] = replaced(get(data, where[:1], {}), where[1:], value)
    return copy
