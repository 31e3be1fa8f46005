"""The kinds of value that files hold, each with its bounds."""

from typing import Annotated, Any

from annotated_types import Interval, MaxLen
from pydantic import BeforeValidator

from game.engine.records import Unitless

Inches = Annotated[float, Interval(ge=0, le=1000)]
Count = Annotated[int, Interval(ge=0, le=100)]
AtLeastOne = Annotated[int, Interval(ge=1, le=100)]
Bonus = Annotated[int, Interval(ge=-20, le=20)]
Arc = Annotated[float, Interval(gt=0, le=360), Unitless("degrees")]
Facing = Annotated[float, Interval(ge=-360, le=360), Unitless("degrees")]
"""Clockwise from north (A6)."""
Chance = Annotated[float, Interval(ge=0, le=1), Unitless("parts of 1")]


def as_list(value: Any) -> Any:
    """One word may be typed where a list of them belongs."""
    return [value] if isinstance(value, str) else value


OneOrMore = Annotated[tuple[str, ...], MaxLen(50), BeforeValidator(as_list)]
"""A phrase or a name, or a list of them."""
