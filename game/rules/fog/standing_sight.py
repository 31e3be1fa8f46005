"""Which units see each other where they stand. Touching counts as seeing (F3, F4)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, filterfalse, islice, product, starmap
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
from game.rules.fog.progress import moves_in_progress
from game.rules.measuring import is_within, seen_circles, seen_outlines

Circles = tuple[Base, ...]
_Answers = dict[Circles, bool]
"""By each watcher that has been tried, whether it sees a target."""

FEW_PAIRS = 64
"""Sight between so many pairs of bases takes about as long as beginning another batch."""


class Watched(NamedTuple):
    """Some bases, and the units that might see them."""

    target: Circles
    watchers: Sequence[Circles]
    is_expected: bool = False
    """It is probably seen, so sight between the leaders is tried first."""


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
    answers = [_answers(table, each.target) for each in cases]

    def is_seen(index: int) -> bool:
        return any(map(answers[index].get, cases[index].watchers))

    def untried(indexes: Iterable[int]) -> list[tuple[int, Circles]]:
        unseen = filterfalse(is_seen, indexes)
        return [(i, each) for i in unseen for each in cases[i].watchers if each not in answers[i]]

    def sight_of(asked: list[tuple[int, Circles]], by_leaders: bool) -> Iterator[bool]:
        groups = [
            standing_pairs(watcher[:most], cases[index].target[:most])
            for index, watcher in asked
            for most in [1 if by_leaders and cases[index].is_expected else None]
        ]
        seen = iter(table.sight.along([*chain(*groups)]))
        return (any([*islice(seen, len(each))]) for each in groups)

    if asked := untried(range(len(cases))):
        if sum(len(cases[index].target) * len(each) for index, each in asked) > 2 * FEW_PAIRS:
            for index, watcher in compress(asked, sight_of(asked, by_leaders=True)):
                answers[index][watcher] = True
            asked = untried({index for index, _ in asked})
        for (index, watcher), sees in zip(asked, sight_of(asked, by_leaders=False), strict=True):
            answers[index][watcher] = sees or in_contact(table, watcher, cases[index].target)
    return list(map(is_seen, range(len(cases))))


@lru_cache(maxsize=256)
def _answers(table: Table, target: Circles) -> _Answers:
    return {}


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


@lru_cache(maxsize=4096)  # Every pair is looked at after each move, and few have changed.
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
