"""The odds of a close combat's first round, with the tests that come before it (WS8, WS16)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product
from math import prod

from game.engine.display import Forecast, Spread
from game.engine.ruleset import Fates
from game.engine.sides import Side
from game.games.warstrike.rules.close_combat import combats, round_attacks
from game.games.warstrike.rules.state import Battle, Squad
from game.games.warstrike.rules.suppression import leadership_test, recovered
from game.rules.attacks import Attack
from game.rules.threats import fates_of, mixed
from game.rules.wording import average

_Counts = dict[int, float]
"""The chance of each number of models lost."""


def forecast_combat(state: Battle, unit: Squad) -> Forecast | None:
    """The first round of the combat that a unit is in, if nobody fires or moves before it."""
    units = next((state.survivors(each) for each in combats(state) if unit.id in each), None)
    if not units:
        return None
    chances = {each.id: [0.0] * (each.wounds + 1) for each in units}
    fates_under = cache(
        partial(_fates_under, state)
    )  # A test changes only the blows of its own unit.
    for share, tested in _after_tests(state, units):
        attacks = round_attacks(state, tested, is_first=True)
        fates = {
            each.id: fates_under(each.id, tuple(blow for blow in attacks if blow.target == each.id))
            for each in units
        }
        for unit_id, lost, chance in _losses(tested, fates):
            chances[unit_id][lost] += share * chance
    spreads = tuple(Spread(each.id, tuple(chances[each.id])) for each in units)
    kills, losses = (
        sum(each.mean for each in spreads if state.unit(each.unit).side is side)
        for side in (unit.side.other, unit.side)
    )
    headline = f"Close combat, round 1, if nobody fires: {average(kills)} kills"
    lines = ("It allows for the enemy's tests, and for suppressed units that are beaten and fall",)
    return Forecast(f"{headline}, lose {average(losses)}", lines, spreads, kills - losses)


def _after_tests(state: Battle, units: Sequence[Squad]) -> Iterator[tuple[float, list[Squad]]]:
    """Each way in which the reacting player's tests could leave the units, and its chance."""

    def ways(unit: Squad) -> list[tuple[float, Squad]]:
        if unit.side is state.current or not unit.suppressed:
            return [(1.0, unit)]
        passes = float(leadership_test(state, unit).chance)
        return [(passes, recovered(unit)), (1 - passes, unit)]

    for case in product(*map(ways, units)):
        yield prod(chance for chance, _ in case), [unit for _, unit in case]


def _losses(units: Sequence[Squad], fates: Mapping[str, Fates]) -> Iterator[tuple[str, int, float]]:
    """A unit, a number of wounds, and part of the chance that it loses that many.

    A suppressed unit falls if its side loses more models, and the enemy has any left (WS16).
    """

    def models_lost(side: Side, but: str = "") -> _Counts:
        return _sum_of(
            [(len(unit.models) - len(left.models), each) for left, each in fates[unit.id].items()]
            for unit in units
            if unit.side is side and unit.id != but
        )

    for unit in units:
        enemies = sum(len(each.models) for each in units if each.side is not unit.side)
        results = []
        if unit.suppressed:
            ours, theirs = models_lost(unit.side, but=unit.id), models_lost(unit.side.other)
            results = [(a, b, p * q) for (a, p), (b, q) in product(ours.items(), theirs.items())]
        for left, chance in fates[unit.id].items():
            own = len(unit.models) - len(left.models)
            falls = sum(share for a, b, share in results if b < min(own + a, enemies))
            yield unit.id, unit.wounds, chance * falls
            yield unit.id, unit.wounds - left.wounds, chance * max(1 - falls, 0)


def _fates_under(state: Battle, unit: str, attacks: Iterable[Attack]) -> Fates:
    fates: Fates = {state.unit(unit): 1.0}
    for spread in (each.spread(state) for each in attacks):
        fates = mixed((fates_of(state, left, spread), chance) for left, chance in fates.items())
    return fates


def _sum_of(counts: Iterable[Iterable[tuple[int, float]]]) -> _Counts:
    totals: _Counts = {0: 1.0}
    for count in counts:
        before, totals = totals, defaultdict(float)
        for (total, chance), (more, share) in product(before.items(), count):
            totals[total + more] += chance * share
    return totals
