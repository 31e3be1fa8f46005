"""What attacks would leave of a unit, once its pins and its break test are counted (AN23-AN25)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from math import prod

from game.engine.display import Spread
from game.engine.frames import Step
from game.engine.records import evolve
from game.engine.ruleset import Fates
from game.games.antares.rules.break_tests import BreakTest
from game.games.antares.rules.command_tests import check_on
from game.games.antares.rules.shooting import Volleys, volley
from game.games.antares.rules.state import Battle, Squad
from game.rules.attacks import Attack, Exchange
from game.rules.casualties import destroyed

_NEGLIGIBLE = 1e-12  # Two big squads have thousands of results, most of which never come.


def fates_after(state: Battle, exchange: Exchange[Battle]) -> list[Fates]:
    """For the target of each attack. The exchange itself settles each result of the dice."""
    fates: list[Fates] = [defaultdict(float) for _ in exchange.attacks]
    for results in product(*(_results(state, attack) for attack in exchange.attacks)):
        attacks, shares = zip(*results, strict=True)
        if (chance := prod(shares)) < _NEGLIGIBLE:
            continue
        step = Step(state)
        frames = evolve(exchange, attacks=attacks).run(step)
        tested = {frame.unit for frame in frames if isinstance(frame, BreakTest)}
        for attack, found in zip(attacks, fates, strict=True):
            unit, stands = step.state.unit(attack.target), 1.0
            if unit.id in tested and unit.on_table and unit.is_at_half_strength:
                stands = float(check_on(step.state, unit, "command").chance)
                found[destroyed(unit)] += chance * (1 - stands)
            found[unit] += chance * stands
    return fates


def fates_under_fire(state: Battle, shooter: str, target: str) -> Fates:
    unit = state.unit(target)
    attack = volley(state, state.unit(shooter), unit)
    return fates_after(state, Volleys((attack,)))[0] if attack else {unit: 1.0}


def mixed(cases: Iterable[tuple[Fates, float]]) -> Fates:
    """The fates of several cases, each with its own chance, as one."""
    found: Fates = defaultdict(float)
    for fates, chance in cases:
        for unit, share in fates.items():
            found[unit] += chance * share
    return found


def spread_of(unit: Squad, fates: Fates) -> Spread:
    chances = [0.0] * (unit.wounds - min(left.wounds for left in fates) + 1)
    for left, chance in fates.items():
        chances[unit.wounds - left.wounds] += chance
    return Spread(unit.id, tuple(chances))


def _results(state: Battle, attack: Attack) -> Iterator[tuple[Attack, float]]:
    """The attack as it may stand when it has been rolled. A hit that is saved still pins."""
    misses = prod(1 - chance for chance in attack.hit_chances)
    yield evolve(attack, hits=0), misses
    for wounds, chance in enumerate(attack.spread(state).chances):
        yield evolve(attack, hits=wounds or 1, wounds=wounds), chance - misses * (not wounds)
