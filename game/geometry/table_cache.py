"""Caches whose entries hold a table, which they must not keep alive once its map is put away.

One entry holds the whole of a map's geometry, so a limit on entries is no limit on memory.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")

_clearers: list[Callable[[], None]] = []


def table_cache(maxsize: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`lru_cache`, for a module's function of a table, a part of one, or a state."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        cached = lru_cache(maxsize)(function)
        clear_with_tables(cached.cache_clear)
        return cast("Callable[P, R]", cached)

    return decorate


def clear_with_tables(clear: Callable[[], None]) -> None:
    _clearers.append(clear)


def clear_table_caches() -> None:
    for clear in _clearers:
        clear()
