"""The exact odds of an attack on one unit, with unlike saves and blasts (A2, A8).

Ordinary hits go to one model until it falls, so their state is just that model and its wounds.
Blasts come first in the rules, but what they do to each model is independent of the rest, so it
is worked out only when the ordinary hits reach that model, or at the end.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import dist
from typing import NamedTuple

from game.engine.odds import binomial, capped, poisson_binomial
from game.engine.units import Unit
from game.rules.hits import Effect, chance_to_wound

Damage = tuple[int, ...]
"""A model's number for each wound that a unit loses."""
Results = dict[tuple[int, Damage], float]
"""The chance of each number of hits together with each damage."""

_MOST_DAMAGES = 64
"""Beyond this many, one stands for all that take as many wounds and models and leave one leader."""


class WeaponOdds(NamedTuple):
    effect: int
    chances: Sequence[float]
    """Of each of its dice hitting."""


_Die = tuple[int, float]  # Its effect, and its chance of hitting.
_Front = tuple[int, int]  # The place of the first victim that stands, and its wounds.


def results(
    weapons: Sequence[WeaponOdds],
    effects: Sequence[Effect],
    unit: Unit,
    victims: Sequence[int],
    most_hits: int,
) -> Results:
    """A unit that is not the target has no `victims`. More hits count as `most_hits`."""
    found: Results = defaultdict(float)
    if len(effects) == 1 and not (effects[0].exceptions or effects[0].blast):
        wounds = {model.number: model.wounds for model in unit.models}
        queue = tuple(each for each in victims for _ in range(wounds.get(each, 0)))
        through = chance_to_wound(effects[0].hurdles)
        dice = (chance for weapon in weapons for chance in weapon.chances)
        for hits, chance in enumerate(poisson_binomial(dice)):
            for lost, share in enumerate(binomial(hits, through)):
                found[min(hits, most_hits), queue[:lost]] += chance * share
        return found
    for (blasts, ordinary), chance in _cases(weapons, effects, bool(victims)).items():
        under_fire = _UnderFire(unit, victims, effects, blasts)
        for key, share in under_fire.results(ordinary, most_hits):
            found[key] += chance * share
    return found


def _cases(
    weapons: Sequence[WeaponOdds], effects: Sequence[Effect], is_target: bool
) -> dict[tuple[tuple[int, ...], tuple[_Die, ...]], float]:
    """Each set of blasts that may land, with the dice that are then left for ordinary hits."""
    cases: dict[tuple[tuple[int, ...], tuple[_Die, ...]], float] = {((), ()): 1.0}
    for effect, chances in weapons:
        dice = tuple((effect, each) for each in chances) if is_target else ()
        ways: list[tuple[tuple[int, ...], tuple[_Die, ...], float]] = [((), dice, 1.0)]
        if effects[effect].blast:
            ways, misses = [], 1.0
            for first, chance in enumerate(chances):
                ways.append(((effect,), dice[first + 1 :], misses * chance))
                misses *= 1 - chance
            ways.append(((), (), misses))
        before, cases = cases, defaultdict(float)
        for (blasts, ordinary), chance in before.items():
            for blast, more, share in ways:
                cases[tuple(sorted(blasts + blast)), tuple(sorted(ordinary + more))] += (
                    chance * share
                )
    return cases


class _UnderFire:
    """A unit on which some blasts have landed."""

    def __init__(
        self, unit: Unit, victims: Sequence[int], effects: Sequence[Effect], blasts: Sequence[int]
    ) -> None:
        self._effects, self._wounds = effects, {each.number: each.wounds for each in unit.models}
        self._blast_hits: dict[int, list[float]] = defaultdict(list)
        for blast in filter(None, (effects[each].blast for each in blasts)):
            for victim in blast.victims:
                if victim.unit == unit.id and victim.model in self._wounds:
                    self._blast_hits[victim.model].append(chance_to_wound(victim.hurdles))
        self._victims = [each for each in victims if each in self._wounds]
        self._order = [*dict.fromkeys((*self._victims, *self._blast_hits))]
        by_distance = sorted(unit.models, key=lambda each: dist(each.at, unit.models[0].at))
        # Who leads afterwards matters only in a mixed unit.
        self._succession = [each.number for each in by_distance if unit.members]
        self._front, self._rest = cache(self._first_standing), cache(self._blast_damage)

    def results(
        self, dice: Sequence[_Die], most_hits: int
    ) -> Iterator[tuple[tuple[int, Damage], float]]:
        landed = min(sum(map(len, self._blast_hits.values())), most_hits)
        states = {(landed, front): chance for front, chance in self._front(0).items()}
        for effect, to_hit in dice:
            before, states = states, defaultdict(float)
            for (hits, front), chance in before.items():
                states[hits, front] += chance * (1 - to_hit)
                for after, share in self._hit(front, self._effects[effect]):
                    states[min(hits + 1, most_hits), after] += chance * to_hit * share
        for (hits, (place, wounds)), chance in states.items():
            fallen = [each for each in self._order[:place] for _ in range(self._wounds[each])]
            if wounds:
                fallen += [self._order[place]] * (self._wounds[self._order[place]] - wounds)
            for rest, share in self._rest(place + bool(wounds)).items():
                yield (hits, (*fallen, *rest)), chance * share

    def _hit(self, front: _Front, effect: Effect) -> Iterator[tuple[_Front, float]]:
        place, wounds = front
        through = chance_to_wound(effect.hurdles_for(self._order[place])) if wounds else 0.0
        yield front, 1 - through
        if wounds > 1:
            yield (place, wounds - 1), through
        elif wounds:
            yield from ((each, through * share) for each, share in self._front(place + 1).items())

    def _lost_to_blasts(self, model: int) -> tuple[float, ...]:
        return capped(poisson_binomial(self._blast_hits.get(model, ())), self._wounds[model])

    def _first_standing(self, place: int) -> dict[_Front, float]:
        """Among the victims from this place on, once the blasts have done their work."""
        if place == len(self._victims):
            return {(place, 0): 1.0}
        model, found = self._order[place], dict[_Front, float]()
        for lost, chance in enumerate(self._lost_to_blasts(model)):
            if wounds := self._wounds[model] - lost:
                found[place, wounds] = chance
            else:
                found |= {each: chance * share for each, share in self._front(place + 1).items()}
        return found

    def _blast_damage(self, place: int) -> dict[Damage, float]:
        """What the blasts do to the models from this place on."""
        if place == len(self._order):
            return {(): 1.0}
        model = self._order[place]
        found = {
            (model,) * lost + rest: chance * share
            for lost, chance in enumerate(self._lost_to_blasts(model))
            for rest, share in self._rest(place + 1).items()
        }
        return found if len(found) <= _MOST_DAMAGES else self._merged(found, self._order[place:])

    def _merged(self, damages: dict[Damage, float], among: Sequence[int]) -> dict[Damage, float]:
        heirs = [each for each in self._succession if each in among]
        examples: dict[tuple[int, int, int | None], Damage] = {}
        merged: dict[Damage, float] = defaultdict(float)
        for damage, chance in damages.items():
            fallen = {each for each, lost in Counter(damage).items() if lost == self._wounds[each]}
            heir = next((each for each in heirs if each not in fallen), None)
            merged[examples.setdefault((len(damage), len(fallen), heir), damage)] += chance
        return merged
