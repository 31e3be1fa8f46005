"""An argument for a cached function whose result depends on only a part of it."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Keyed(Generic[T]):
    """Two are equal if their keys are, so a cache gives both the result that it has for one."""

    key: Hashable
    value: T = field(compare=False)
