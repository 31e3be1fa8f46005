"""The odds of a planned move: the fire at its end, and a close combat's first round (WS3)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product
from math import prod

from game.engine.answers import Move
from game.engine.display import Forecast, Spread
from game.engine.records import evolve
from game.engine.ruleset import Outcomes, Threat
from game.engine.sides import Side
from game.engine.units import Model, Unit
from game.games.warstrike.rules.close_combat import combats, round_attacks
from game.games.warstrike.rules.defensive_fire import DEFENSIVE_FIRE, REACTIONS, attackers, permit
from game.games.warstrike.rules.shooting import reaction_volley
from game.games.warstrike.rules.state import Battle, Squad
from game.games.warstrike.rules.suppression import (
    after_hits,
    hits_to_rout,
    leadership_test,
    recovered,
)
from game.geometry.plane import length
from game.rules.attack_odds import Damage
from game.rules.attacks import Attack
from game.rules.casualties import damaged, destroyed
from game.rules.fields_of_fire import within_range
from game.rules.placing import after
from game.rules.threats import mixed
from game.rules.wording import average, percent

_Counts = dict[int, float]
"""The chance of each number of models lost."""

_AT_THE_END = ((1.0, 1.0),)

_Result = tuple[int, Squad, float]
"""A number of hits, the unit that they leave, and the chance of both."""


def threats(state: Battle, unit: Squad, move: Move) -> Iterator[Threat]:
    """Each threat begins where the mover last comes within that enemy's reaction range."""
    arrived, paths = after(unit, move), move.paths
    arrived = (
        evolve(arrived, hidden=False) if arrived.hidden and any(map(length, paths)) else arrived
    )
    there = state.having(arrived)
    attacking = attackers(there)
    for enemy in there.known_enemies(unit.side):
        label, chance = "", 1.0
        if enemy.suppressed:
            chance = float(leadership_test(there, enemy).chance)
            # A pass also sheds a marker, which widens its Awareness (WS8).
            label, enemy = f" ({percent(chance)} to pass its test)", recovered(enemy)
        allowed = permit(there, enemy, attacking)
        if unit.id not in allowed.targets:
            continue
        if allowed.reaction == DEFENSIVE_FIRE:
            inside = within_range(enemy, state.rules.close_range, unit, paths)
        else:
            leader = evolve(enemy, models=enemy.models[:1])
            inside = within_range(leader, state.rules.awareness(enemy), unit, paths)
        label = REACTIONS[allowed.reaction].label + label
        fire = _Fire(there, enemy, arrived, chance)
        yield Threat(enemy.id, label, inside[-1:] or _AT_THE_END, fire)


class _Fire:
    """An enemy's snap fire at the end of the move, given with this chance."""

    def __init__(self, state: Battle, enemy: Squad, arrived: Squad, chance: float) -> None:
        self._state, self._enemy, self._arrived, self._chance = state, enemy, arrived, chance
        self._results = cache(self._results_for)

    def __call__(self, mover: Squad, _: float) -> Outcomes:
        rules, outcomes = self._state.rules, defaultdict[Unit, float](float)
        outcomes[mover], enough = 1 - self._chance, hits_to_rout(rules, mover)
        for hits, left, chance in self._results(mover.models, mover.used):
            after = evolve(mover, models=left.models if hits else mover.models, used=left.used)
            if hits >= enough or not left.models:
                outcomes[destroyed(self._arrived)] += chance
            else:
                outcomes[after_hits(rules, after, hits) if hits else after] += chance
        return outcomes

    def _results_for(self, models: tuple[Model, ...], used: tuple[str, ...]) -> list[_Result]:
        ends = {model.number: model for model in self._arrived.models}
        arrived = tuple(evolve(ends[each.number], wounds=each.wounds) for each in models)
        mover, rules = evolve(self._arrived, models=arrived, used=used), self._state.rules
        attack = reaction_volley(self._state.having(mover), self._enemy, mover)
        if not attack:
            return [(0, mover, self._chance)]

        @cache
        def left(was_hit: bool, damage: Damage) -> Squad:
            return damaged(attack.with_uses_spent(mover, was_hit), damage)

        results = attack.results(mover, rules.markers_to_rout * rules.hits_a_marker).items()
        return [(hits, left(hits > 0, damage), self._chance * p) for (hits, damage), p in results]


def forecast_combat(state: Battle, unit: Squad) -> Forecast | None:
    """The first round of the combat that a unit is in, if nobody fires or moves before it."""
    units = next((state.survivors(each) for each in combats(state) if unit.id in each), None)
    if not units:
        return None
    chances = {each.id: [0.0] * (each.wounds + 1) for each in units}
    # A test changes only its own unit's attacks, so most of these repeat.
    outcomes_under = cache(partial(_outcomes_under, state))
    for share, tested in _after_tests(state, units):
        attacks = round_attacks(state, tested, is_first=True)
        by_id = {i: outcomes_under(i, tuple(a for a in attacks if a.target == i)) for i in chances}
        for unit_id, lost, chance in _losses(tested, by_id):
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


def _losses(
    units: Sequence[Squad], by_id: Mapping[str, Outcomes]
) -> Iterator[tuple[str, int, float]]:
    """A unit, a number of wounds, and part of the chance that it loses that many.

    A suppressed unit falls if its side loses more models, and the enemy has any left (WS16).
    """

    def models_lost(side: Side, but: str = "") -> _Counts:
        return _sum_of(
            [(len(unit.models) - len(left.models), each) for left, each in by_id[unit.id].items()]
            for unit in units
            if unit.side is side and unit.id != but
        )

    for unit in units:
        enemies = sum(len(each.models) for each in units if each.side is not unit.side)
        results = []
        if unit.suppressed:
            ours, theirs = models_lost(unit.side, but=unit.id), models_lost(unit.side.other)
            results = [(a, b, p * q) for (a, p), (b, q) in product(ours.items(), theirs.items())]
        for left, chance in by_id[unit.id].items():
            own = len(unit.models) - len(left.models)
            falls = sum(share for a, b, share in results if b < min(own + a, enemies))
            yield unit.id, unit.wounds, chance * falls
            yield unit.id, unit.wounds - left.wounds, chance * max(1 - falls, 0)


def _outcomes_under(state: Battle, unit: str, attacks: Iterable[Attack]) -> Outcomes:
    found: Outcomes = {state.unit(unit): 1.0}
    for attack in attacks:
        found = mixed(
            ({damaged(left, damage): share}, chance)
            for left, chance in found.items()
            for (_, damage), share in attack.results(left).items()
        )
    return found


def _sum_of(counts: Iterable[Iterable[tuple[int, float]]]) -> _Counts:
    totals: _Counts = {0: 1.0}
    for count in counts:
        before, totals = totals, defaultdict(float)
        for (total, chance), (more, share) in product(before.items(), count):
            totals[total + more] += chance * share
    return totals
