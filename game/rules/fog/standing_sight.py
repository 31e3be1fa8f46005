"""Which units see each other where they stand. Touching counts as seeing (F3, F4)."""

from collections.abc import Iterable, Sequence
from itertools import chain, compress, islice, product, starmap
from math import inf
from operator import attrgetter
from typing import NamedTuple

from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.charges import in_contact
from game.geometry.movement.manoeuvre import CONTACT
from game.geometry.plane import EPSILON, Base, gap, least_gap
from game.geometry.sight.line_of_sight import Mover, standing_pairs
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.fog.progress import moves_in_progress
from game.rules.measuring import is_within, seen_circles, seen_outlines

Circles = tuple[Base, ...]

FEW_PAIRS = 64
"""Sight between so many pairs of bases takes about as long as beginning another batch."""
_MOST_ANSWERS = 64  # For one target, which may stand still through thousands of games.


class Watched(NamedTuple):
    """Some bases, and the units that might see them."""

    target: Circles
    watchers: Sequence[Circles]
    is_expected: bool = False
    """It is probably seen."""

    def likeliest(self, watcher: Circles) -> tuple[Circles, Circles]:
        """The bases to try first. If it is seen, the leaders' are usually enough to show it."""
        return (self.target[:1], watcher[:1]) if self.is_expected else (self.target, watcher)


def edge_to_edge(state: State, reach: float, one: Unit, other: Unit) -> float:
    """A range as the game measures it, turned into one between the edges of two units' bases."""
    return reach - (one.radius + other.radius) * state.rules.measures_between_centres


def finder_of(
    state: State, watchers: Sequence[Unit], unit: Unit, reach: float = inf
) -> Unit | None:
    """One that sees a unit from within a range. If possible it is not hidden."""
    aloft = levels_aloft(state)
    for watcher in sorted(watchers, key=attrgetter("hidden")):
        within = reach if reach == inf else edge_to_edge(state, reach, watcher, unit)
        if reach < inf and not is_within(watcher, unit, max(within, CONTACT)):
            continue
        low, high = (unit, watcher) if watcher.id in aloft else (watcher, unit)
        if _is_seen_within(state, low, high, within, aloft.get(high.id)):
            return watcher
    return None


def levels_aloft(state: State) -> dict[str, float]:
    """Of the units that are in the middle of a jump, by their ids."""
    return {each.unit: each.level for each in moves_in_progress(state) if each.level}


def are_seen(table: Table, cases: Sequence[Watched]) -> list[bool]:
    """For each, whether any of its watchers sees it. Sight is worked out in two batches at most."""
    is_seen, untried = list[bool](), list[tuple[int, Circles]]()
    for index, (target, watchers, _) in enumerate(cases):
        known = list(map(_answers(table, target).get, watchers))
        is_seen.append(any(known))
        if not is_seen[index]:
            untried += [(index, w) for w, sees in zip(watchers, known, strict=True) if sees is None]

    def settle(index: int, watcher: Circles, sees: bool) -> None:
        is_seen[index] |= sees
        if len(answers := _answers(table, cases[index].target)) >= _MOST_ANSWERS:
            answers.clear()
        answers[watcher] = sees

    if sum(len(cases[index].target) * len(each) for index, each in untried) > 2 * FEW_PAIRS:
        likeliest = [cases[index].likeliest(watcher) for index, watcher in untried]
        for index, watcher in compress(untried, _any_sight(table, likeliest)):
            settle(index, watcher, True)
        untried = [(index, watcher) for index, watcher in untried if not is_seen[index]]
    pairs = [(cases[index].target, watcher) for index, watcher in untried]
    for (index, watcher), sees in zip(untried, _any_sight(table, pairs), strict=True):
        settle(index, watcher, sees or in_contact(table, watcher, cases[index].target))
    return is_seen


@table_cache(maxsize=256)
def _answers(table: Table, target: Circles) -> dict[Circles, bool]:
    """By each watcher that has been tried, whether it sees the target."""
    return {}


def _any_sight(table: Table, pairs: Sequence[tuple[Circles, Circles]]) -> list[bool]:
    """For each pair, whether any base of one sees any of the other."""
    groups = list(starmap(standing_pairs, pairs))
    seen = iter(table.sight.along([*chain(*groups)]))
    return [any([*islice(seen, len(each))]) for each in groups]


def _is_seen_within(
    state: State, one: Unit, other: Unit, within: float, aloft: float | None
) -> bool:
    """`aloft` is the level of the other, if it is in the air."""

    def nearest(some: Circles, others: Circles) -> float | None:
        pair = (some, others) if aloft or some < others else (others, some)
        return _nearest_seen(state.table, *pair, aloft)

    marks = other.circles if aloft else seen_circles(state, other)
    if (apart := nearest(seen_circles(state, one), marks)) is None:
        return False
    if apart <= within + EPSILON or not (one.has_oblongs or other.has_oblongs):
        return apart <= within + EPSILON
    # As for a shot, the range is to the nearest part of an oblong, whichever part is seen (A6).
    pairs = product(
        seen_outlines(state, one), other.outlines if aloft else seen_outlines(state, other)
    )
    return any(
        least_gap(*each) <= within + EPSILON and nearest(*each) is not None for each in pairs
    )


@table_cache(maxsize=4096)  # Every pair is looked at after each move, and few have changed.
def _nearest_seen(
    table: Table, some: Circles, others: Circles, aloft: float | None = None
) -> float | None:
    """The least gap between two bases that see each other. `aloft` is the level of the others."""
    seen: Iterable[object]
    if aloft:
        seen = table.sight.along(
            [(a, Mover((b.centre,), b.radius, aloft)) for a in some for b in others]
        )
    elif in_contact(table, some, others):
        return -inf
    else:
        seen = chain.from_iterable(table.sight.between(some, others))
    return min(starmap(gap, compress(product(some, others), seen)), default=None)
