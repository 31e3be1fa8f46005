"""A range of values for one setting, written `KEY=LOW..HIGH[:STEP]`."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from game.engine.errors import InvalidInputError

MOST_VALUES = 10_000
_NUMBER = r"\s*(-?\d{1,9}(?:\.\d{1,6})?)\s*"
_RANGE = re.compile(rf"([^=]+)={_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


class Range(NamedTuple):
    key: str
    values: Sequence[float]

    @classmethod
    def parse(cls, word: str, flag: str = "--vary") -> "Range":
        """With no step, it counts in the last digit that is written.

        >>> Range.parse("rules.turns=3..6").values, Range.parse("a=1..1.2").values
        ([3, 4, 5, 6], [1, 1.1, 1.2])
        >>> Range.parse("a=10..0:4").values
        [0, 4, 8, 10]
        """
        if not (found := _RANGE.fullmatch(word)):
            raise InvalidInputError(
                f"{flag} {word}: write KEY=LOW..HIGH or KEY=LOW..HIGH:STEP, "
                "such as units.ember-rifles.models=2..8"
            )
        low, high = sorted((Decimal(found[2]), Decimal(found[3])))
        digits = max(len(end.partition(".")[2]) for end in (found[2], found[3]))
        step = Decimal(found[4]) if found[4] else Decimal(10) ** -digits
        if low == high or step <= 0:
            raise InvalidInputError(f"{flag} {word}: the ends must differ, and a step be above 0")
        if (high - low) / step > MOST_VALUES:
            raise InvalidInputError(
                f"{flag} {word}: that is more than {MOST_VALUES} values; take a larger step"
            )
        steps = (low + index * step for index in range(int((high - low) / step) + 1))
        values = (float(each) if each % 1 else int(each) for each in sorted({*steps, high}))
        return cls(found[1].strip(), list(values))
