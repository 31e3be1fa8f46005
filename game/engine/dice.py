"""Dice: what a roll needs, and the seeded generator that rolls for a game."""

import secrets
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated, Protocol, Self

from annotated_types import Interval
from propcache.api import cached_property

from game.engine.abilities import AbilityModifiers
from game.engine.records import evolve, record

Modifiers = tuple[tuple[str, int], ...]

_SEEDS = 2**53  # Too many to guess among, and short enough for any reader of JSON.


@record
class Check:
    """One die against a target number. Rolls and odds both ask `passes`, and nothing else.

    >>> Check("Initiative", 7, (("pins", -2),)).chance
    Fraction(1, 2)
    >>> print(Check("Initiative", 7, (("pins", -2),)), Check("Hit", 4, high=True), sep="; ")
    Initiative 7, -2 pins: 5 or under; Hit: 4 or over
    """

    stat: str
    base: int
    modifiers: Modifiers = ()
    """Each helps the roller when it is positive."""
    sides: Annotated[int, Interval(ge=1, le=1000)] = 10
    high: bool = False
    """Passed at or over the target, not at or under it."""
    naturals: bool = True
    """The best face always passes and the worst always fails."""
    abilities: AbilityModifiers = ()
    """Those that rolling it uses (A11)."""

    @property
    def target(self) -> int:
        bonus = sum(amount for _, amount in self.modifiers)
        return self.base - bonus if self.high else self.base + bonus

    def passes(self, face: int) -> bool:
        if self.naturals and face in (1, self.sides):
            return (face == self.sides) == self.high
        return face >= self.target if self.high else face <= self.target

    @cached_property
    def chance(self) -> Fraction:
        return _chance(self)

    def __str__(self) -> str:
        terms = "".join(f", {amount:+} {name}" for name, amount in self.modifiers)
        sum_of = f" {self.base}{terms}" if terms else ""
        return f"{self.stat}{sum_of}: {self.target} or {'over' if self.high else 'under'}"


@lru_cache(maxsize=1024)
def _chance(check: Check) -> Fraction:
    """Bots build the same few checks over and over."""
    return Fraction(sum(map(check.passes, range(1, check.sides + 1))), check.sides)


def modifiers(*terms: tuple[str, int]) -> Modifiers:
    """The terms that are not zero."""
    return tuple(term for term in terms if term[1])


@lru_cache(maxsize=4096)
def shared_check(
    stat: str, base: int, *terms: tuple[str, int], sides: int = 10, high: bool = False
) -> Check:
    """A check with the terms that are not zero. Bots build the same few over and over."""
    return Check(stat, base, modifiers(*terms), sides, high)


def successes(checks: Sequence[Check], faces: Iterable[int]) -> int:
    return sum(check.passes(face) for check, face in zip(checks, faces, strict=True))


class DiceSource(Protocol):
    """Where a game's dice come from. It is immutable, so that undo can put it back."""

    def roll(self, dice: Sequence[int], stream: str = "") -> tuple[tuple[int, ...], Self]:
        """Roll dice with these numbers of sides. Returns the faces and the source afterwards.

        A roll in one stream does not change what the others will give.
        """

    def renewed(self) -> Self:
        """A source of whose rolls this one's, past or to come, say nothing."""


@record
class SeededDice:
    """Each face depends only on the seed and on how many dice came before."""

    seed: int
    rolled: int = 0
    streams: tuple[tuple[str, int], ...] = ()
    """How many have been rolled in each stream that has a name."""

    def roll(self, dice: Sequence[int], stream: str = "") -> tuple[tuple[int, ...], Self]:
        if not stream:
            return _faces(self.seed, self.rolled, dice), evolve(
                self, rolled=self.rolled + len(dice)
            )
        counts = dict(self.streams)
        faces = _faces(derive_seed(self.seed, stream), rolled := counts.get(stream, 0), dice)
        return faces, evolve(self, streams=tuple((counts | {stream: rolled + len(dice)}).items()))

    def renewed(self) -> Self:
        seed = derive_seed(self.seed, "renewed", self.rolled, self.streams)
        return type(self)(seed % _SEEDS)


def _faces(seed: int, rolled: int, dice: Sequence[int]) -> tuple[int, ...]:
    return tuple(derive_seed(seed, place) % sides + 1 for place, sides in enumerate(dice, rolled))


def derive_seed(*parts: object) -> int:
    """A 64-bit number from some values, the same in every process and on every machine."""
    return int.from_bytes(blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest())


def new_seed() -> int:
    return secrets.randbelow(_SEEDS)
