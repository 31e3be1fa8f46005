"""A cache for functions of records, which are slow to hash but are shared between states."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from game.geometry.table_cache import clear_with_tables

Arguments = TypeVarTuple("Arguments")
R = TypeVar("R")

_SIZE = 512


def identity_cache(function: Callable[[*Arguments], R]) -> Callable[[*Arguments], R]:
    """For a pure function of immutable objects. Looking ahead changes few of the units."""
    known: dict[tuple[int, ...], tuple[R, object]] = {}
    clear_with_tables(known.clear)  # A state holds its table.

    @wraps(function)
    def cached(*arguments: *Arguments) -> R:
        if not (found := known.get(key := tuple(map(id, arguments)))):
            if len(known) >= _SIZE:
                known.clear()
            # The arguments are kept alive, so that no other objects can take their ids.
            found = known[key] = function(*arguments), arguments
        return found[0]

    return cached
