"""The point of a move that a step names: in inches, as a share of the move, or by a place.

Under fog a reaction is asked about one stretch of a move at a time (F4). A step still counts from
the start of the move, as far as the position that it is read in knows where that was.
"""

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple, Self

from game.engine.position import Position
from game.engine.questions import Window
from game.geometry.plane import Path, Point, centroid, legs, offset, point_at
from game.geometry.stretches import WHOLE, Stretches, nearest
from game.rules.pausing_move import PausingMove
from game.scripting.script.terms import ALONG, POINT, matching, move_length, numbers, points

WHEN = rf"(?:(?:after|at) {ALONG}|(?:at|near) {POINT})"
ROUNDING = 0.05
"""The log gives distances to a tenth of an inch, so one copied from it may be this far out."""
_BESIDE = 1.0  # Inches. How far from the mover's path a place that it is `at` may lie.
_DIGITS = range(17, 41)  # That a share may need, to give exactly one point of a short stretch.


class MovePart(NamedTuple):
    """The part of a move that a question is about. An answer's fractions are of this part."""

    paths: Sequence[Path]
    whole: float
    """The length of the move, in inches."""
    start: float = 0.0
    end: float = 1.0

    @classmethod
    def all_of(cls, paths: Sequence[Path]) -> Self:
        return cls(paths, move_length(paths))

    @classmethod
    def asked_at(cls, position: Position) -> Self:
        state, window = position.state, position.question
        assert isinstance(window, Window)
        move = state.stack[0]
        if window.paths and isinstance(move, PausingMove) and (span := move.fog.span):
            return cls(window.paths, move_length(move.living_paths(state)), span.start, span.end)
        return cls.all_of(window.paths)

    @property
    def is_cut(self) -> bool:
        return (self.start, self.end) != (0, 1)

    def inches(self, fraction: float) -> float:
        """How far the move has gone at a fraction of this part."""
        return (self.start + fraction * (self.end - self.start)) * self.whole

    def fraction(self, share: Decimal | float) -> float:
        """A share of the move as a fraction of this part. It may lie outside the part."""
        gone, size = Fraction(share) - Fraction(self.start), self._size
        return float(gone / size) if size else inf if gone else 0.0

    def percentage(self, fraction: float) -> str:
        """The share of the move that gives exactly this fraction.

        >>> MovePart((), 10).percentage(0.655), MovePart((), 10, 0.5, 1).percentage(0.5)
        ('65.5%', '75%')
        """
        exact = Fraction(self.start) + Fraction(fraction) * self._size
        longer = (Context(n).divide(exact.numerator, exact.denominator) for n in _DIGITS)
        share = Decimal(repr(float(exact)))
        if self.fraction(share) != fraction:
            share = next((each for each in longer if self.fraction(each) == fraction), share)
        return f"{share.scaleb(2, Context(_DIGITS.stop)):f}%"

    def middle(self, fraction: float) -> Point:
        return centroid([point_at(path, fraction) for path in self.paths])

    def closest(self, place: Point, stretches: Stretches) -> float:
        """The fraction, within some stretches, at which the mover's middle is nearest a place."""
        return min(self._approaches(place, stretches), key=lambda f: dist(self.middle(f), place))

    def _approaches(self, place: Point, stretches: Stretches) -> Iterator[float]:
        """The middle goes straight between the points at which any model turns."""
        turns = {ends for path in self.paths for *_, ends in legs(path)}
        for start, end in stretches:
            yield start
            for a, b in pairwise(sorted({start, end, *(f for f in turns if start < f < end)})):
                (x, y), (u, v) = (offset(self.middle(a), to) for to in (self.middle(b), place))
                share = (x * u + y * v) / (x * x + y * y) if x or y else 0.0
                yield min(max(a + share * (b - a), a), b)

    @property
    def _size(self) -> Fraction:
        return Fraction(self.end) - Fraction(self.start)


class MovePoint(NamedTuple):
    """`after 4"`, `after 65%`, `at 20,14` or `near 20,14`."""

    inches: float = 0.0
    share: Decimal | None = None
    place: Point | None = None
    must_be_there: bool = True

    @classmethod
    def read(cls, text: str | None) -> Self | None:
        if not text:
            return None
        word, _, rest = text.lower().partition(" ")
        if matching(POINT, rest):
            return cls(place=points(rest)[0], must_be_there=word == "at")
        (amount,) = numbers(rest)
        if rest.endswith("%"):
            return cls(share=Decimal(rest[:-1].strip()).scaleb(-2, Context(_DIGITS.stop)))
        return cls(amount)

    def fraction(self, part: MovePart, stretches: Stretches) -> float:
        """Of that part. A distance or a place that just misses a stretch is rounded onto it."""
        if self.share is not None:
            return part.fraction(self.share)
        inches = self.inches
        if self.place:
            if not part.paths:
                return inf
            at = part.closest(self.place, WHOLE if self.must_be_there else stretches or WHOLE)
            if not self.must_be_there:
                return at
            if dist(part.middle(at), self.place) > _BESIDE:
                return inf
            inches = part.inches(at)
        wanted = part.fraction(inches / part.whole if part.whole else inches)
        near = nearest(stretches, min(wanted, 1.0)) if stretches else wanted
        return near if abs(part.inches(near) - inches) <= ROUNDING + 1e-9 else wanted
