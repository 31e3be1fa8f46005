"""Reading the armies that the sides of a draft name (A12)."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from game.engine.errors import SnapfireError
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.formats.documents import Document
from game.formats.key_paths import Data, get
from game.scenarios.armies import Army, army_from, find_army


def named_armies(data: Data, home: Path, ruleset: Ruleset) -> dict[Side, Army]:
    """One that cannot be fielded is left out. The review says why."""
    armies = {}
    for side in Side:
        if name := get(data, (side.value, "army")):
            with suppress(SnapfireError, OSError):
                status = (path := find_army(name, home)).stat()
                armies[side] = _read(path, ruleset, status.st_mtime_ns, status.st_size)
    return armies


@lru_cache(maxsize=8)  # A preview is built at every key that is typed.
def _read(path: Path, ruleset: Ruleset, *_version: int) -> Army:
    return army_from(Document.read(path), ruleset)
