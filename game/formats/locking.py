"""The lock on the saves folder, and updating a JSON file that several windows share."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from game.engine.errors import InvalidInputError
from game.engine.records import adapter
from game.formats.folders import saves_folder
from game.formats.reading import read_bytes, read_text
from game.formats.writing import WriteError, write_atomically, write_new

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")

_TIMEOUT = 10  # Seconds. A holder only reads and writes one file.


@contextmanager
def locked() -> Iterator[None]:
    """Hold this from reading a file until writing it, and no other window writes in between."""
    path = saves_folder().absolute() / ".lock"
    with ExitStack() as held:
        try:
            held.enter_context(_lock_on(path))
        except TimeoutError:
            raise WriteError(f"{path.parent}: another window is still writing there") from None
        except OSError:
            pass  # A saves folder that is full or read-only must not stop a save elsewhere.
        yield


@contextmanager
def amending(path: Path, kind: type[Any] = dict) -> Iterator[dict[str, Any]]:
    """A JSON file's keys as they stand now, to be changed in place and written back.

    So what another window has put there stays. A file that is not a valid `kind` is started afresh,
    and a copy of it is kept.
    """
    with locked():
        try:
            adapter(kind).validate_json(text := read_text(path))
            found = json.loads(text)
        except (InvalidInputError, ValueError):
            if path.is_file():
                write_new(path.with_suffix(".unread"), read_bytes(path))
            found = {}
        yield found
        write_atomically(path, json.dumps(found, indent=2).encode())


def rebased(stored: Mapping[str, T], old: Mapping[str, T], new: Mapping[str, T]) -> dict[str, T]:
    """What is stored, with the entries that this window has changed from `old` to `new`.

    >>> rebased({"a": 1, "b": 1, "theirs": 1}, {"a": 0, "b": 1}, {"a": 0, "ours": 2})
    {'a': 1, 'theirs': 1, 'ours': 2}
    """
    theirs = {key: value for key, value in stored.items() if old.get(key) == new.get(key)}
    return theirs | {key: value for key, value in new.items() if value != old.get(key)}


@cache
def _lock_on(path: Path) -> "BaseFileLock":
    """One for each folder, so that a thread which holds it may take it again."""
    from filelock import FileLock  # Slow to import, and the menu waits for this file.

    return FileLock(path, timeout=_TIMEOUT)
