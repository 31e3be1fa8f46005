"""Exact odds, counted by the same code that resolves the dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import comb, prod
from typing import TypeVar

from game.engine.answers import Faces
from game.engine.dice import Check
from game.engine.position import Position
from game.engine.questions import Roll

H = TypeVar("H", bound=Hashable)
N = TypeVar("N", float, Fraction)


def outcomes(position: Position, measure: Callable[[Position], H | None]) -> dict[H, Fraction]:
    """Play out every way that the dice can fall, until `measure` names what came of it.

    The chances add up to 1. `measure` must give a value by the time a player has to decide.
    """
    found: dict[H, Fraction] = defaultdict(Fraction)
    layer = [(position, Fraction(1))]
    while layer:
        # Rolls that lead to the same position are followed once.
        following: dict[Hashable, tuple[Position, Fraction]] = {}
        for here, chance in layer:
            if (value := measure(here)) is not None:
                found[value] += chance
                continue
            if not isinstance(here.question, Roll):
                raise ValueError("the dice ran out before `measure` gave a value")
            for faces, share in _roll_outcomes(here.question):
                there = here.after(faces)
                key = (there.state, measure(there))
                following[key] = there, following.get(key, (there, Fraction(0)))[1] + chance * share
        layer = list(following.values())
    return dict(found)


def _roll_outcomes(roll: Roll) -> Iterator[tuple[Faces, Fraction]]:
    if not roll.checks:
        for faces in product(*(range(1, sides + 1) for sides in roll.dice)):
            yield Faces(faces), Fraction(1, prod(roll.dice))
        return
    alike = Counter(roll.checks)
    for passes in product(*(range(count + 1) for count in alike.values())):
        left = dict(zip(alike, passes, strict=True))
        chance = prod(binomial(alike[check], check.chance)[left[check]] for check in alike)
        if chance:
            yield Faces(tuple(_example(check, left) for check in roll.checks)), Fraction(chance)


def _example(check: Check, passes_left: dict[Check, int]) -> int:
    passes_left[check] -= 1
    wanted = passes_left[check] >= 0
    return next(face for face in range(1, check.sides + 1) if check.passes(face) == wanted)


def binomial(dice: int, chance: N) -> list[N]:
    """The chance of each number of successes, from none upwards."""
    return [comb(dice, k) * chance**k * (1 - chance) ** (dice - k) for k in range(dice + 1)]


def tally(chances: Iterable[float]) -> list[float]:
    """The chance of each number of successes among tries that may differ.

    >>> tally([0.5, 0.5])
    [0.25, 0.5, 0.25]
    """
    spread = [1.0]
    for chance in chances:
        pairs = zip([*spread, 0.0], [0.0, *spread], strict=True)
        spread = [missed * (1 - chance) + hit * chance for missed, hit in pairs]
    return spread


def capped(spread: Sequence[float], most: int) -> tuple[float, ...]:
    """A spread in which anything over `most` counts as `most`."""
    return (*spread[:most], sum(spread[most:])) if len(spread) > most else tuple(spread)


def provided(chance: float, spread: Sequence[float]) -> tuple[float, ...]:
    """A spread that is rolled only if something else, with this chance, succeeds first."""
    return (1 - chance + chance * spread[0], *(chance * share for share in spread[1:]))
