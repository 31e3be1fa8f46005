"""Arithmetic on a *spread*: the chance of each count, from none upwards."""

from collections.abc import Iterable, Sequence
from math import comb


def binomial(dice: int, chance: float) -> list[float]:
    """The chance of each number of successes, where all the dice have the same chance."""
    return [comb(dice, k) * chance**k * (1 - chance) ** (dice - k) for k in range(dice + 1)]


def poisson_binomial(chances: Iterable[float]) -> list[float]:
    """The chance of each number of successes, where each try has a chance of its own.

    >>> poisson_binomial([0.5, 0.5])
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


def only_if(chance: float, spread: Sequence[float]) -> tuple[float, ...]:
    """A spread that is rolled only if something else, with this chance, succeeds first."""
    return (1 - chance + chance * spread[0], *(chance * share for share in spread[1:]))
