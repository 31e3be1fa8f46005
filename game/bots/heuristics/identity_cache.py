"""A cache for functions of records, which are slow to hash but are shared between states."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

A = TypeVar("A")
B = TypeVar("B")
R = TypeVar("R")

_SIZE = 512


class _Same:
    """Equal only if it holds the very same objects, which it keeps alive."""

    __slots__ = "ids", "values"

    def __init__(self, one: Any, other: Any) -> None:
        self.values, self.ids = (one, other), (id(one), id(other))

    def __hash__(self) -> int:
        return hash(self.ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.ids == other.ids


def identity_cache(function: Callable[[A, B], R]) -> Callable[[A, B], R]:
    """For a pure function of two immutable objects. Looking ahead changes few of the units."""
    cached = lru_cache(maxsize=_SIZE)(lambda same: function(*same.values))
    return wraps(function)(lambda one, other: cached(_Same(one, other)))
