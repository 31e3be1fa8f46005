"""An attack's dice: the roll to hit, then further rolls such as saves. Rolls and odds share it."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY
from itertools import islice
from math import prod
from typing import Self, TypeVar

from propcache.api import cached_property

from game.engine.abilities import AbilityModifiers
from game.engine.dice import Check
from game.engine.display import Spread
from game.engine.odds import capped, poisson_binomial
from game.engine.records import evolve, record
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point
from game.rules.attack_odds import Results, WeaponOdds, results
from game.rules.hits import (
    Allocation,
    Batch,
    Blast,
    Effect,
    Hit,
    WoundsLeft,
    allocate,
    chance_to_wound,
)

U = TypeVar("U", bound=Unit)


@record
class WeaponDice:
    """The dice to hit of one weapon, or of several that are alike and have no blast."""

    to_hit: tuple[Check, ...]
    effect: int = 0
    """Its place in the attack's `effects`."""
    name: str = ""
    """The weapon's, if its unit has more than one kind."""


@record
class Attack:
    unit: str
    target: str
    rule: str
    dice: tuple[WeaponDice, ...]
    """In the order of the models (A2)."""
    effects: tuple[Effect, ...]
    victims: tuple[int, ...]
    """The target's models that can be hit, in the order in which they fall."""
    _: KW_ONLY
    lines: tuple[tuple[Point, Point], ...] = ()
    at_flank: bool = False
    loads: tuple[tuple[int, int], ...] = ()
    """For each load that it uses, the model's number and the weapon's place in its armament."""
    again: str = ""
    """If each hit must be rolled again, the number of the rule that says so."""
    is_second_roll: bool = False
    struck: tuple[str, ...] | None = None
    """The unit that each hit fell on. None until they have been rolled."""
    hits: tuple[Hit, ...] = ()
    """Those that no hurdle has stopped, in the order in which they are taken."""
    used: AbilityModifiers = ()
    """The abilities in the rolls that have been made."""

    @cached_property
    def to_hit(self) -> tuple[Check, ...]:
        return tuple(check for each in self.dice for check in each.to_hit)

    @property
    def hit_chances(self) -> list[float]:
        return self._chances(self.to_hit)

    @property
    def chance_of_no_hit(self) -> float:
        return prod(1 - chance for chance in self.hit_chances)

    @property
    def blasts(self) -> list[Blast]:
        return [each.blast for each in self.effects if each.blast]

    @property
    def bystanders(self) -> list[str]:
        """The units besides the target that a blast would hit, friend or foe (A8)."""
        units = (victim.unit for blast in self.blasts for victim in blast.victims)
        return [each for each in dict.fromkeys(units) if each != self.target]

    def results(self, unit: Unit, most_hits: int = 0) -> Results:
        """The odds for the target or a bystander, before any die is rolled."""
        weapons = [WeaponOdds(each.effect, self._chances(each.to_hit)) for each in self.dice]
        victims = self.victims if unit.id == self.target else ()
        return results(weapons, self.effects, unit, victims, most_hits)

    def spread(self, state: State, unit_id: str = "") -> Spread:
        """The chance of each number of wounds lost by the target, or by a bystander."""
        unit = state.unit(unit_id or self.target)
        if any(each.blast or each.exceptions for each in self.effects):
            return self._uneven_spread(unit)
        through = [chance_to_wound(each.hurdles) for each in self.effects]
        wounding = (
            hit * through[each.effect] for each in self.dice for hit in self._chances(each.to_hit)
        )
        most = sum(model.wounds for model in unit.models if model.number in self.victims)
        return Spread(unit.id, capped(poisson_binomial(wounding), most), self.victims)

    def with_uses_spent(self, unit: U, was_hit: bool) -> U:
        """For the odds of what follows: a unit without the uses that defending itself takes."""
        if not unit.abilities:
            return unit
        hurdles = [each.hurdles for each in self.effects if unit.id == self.target]
        hurdles += [v.hurdles for each in self.blasts for v in each.victims if v.unit == unit.id]
        checks = *self.to_hit, *(hurdle.check for each in hurdles for hurdle in each if was_hit)
        keys = {each.key for check in checks for each in check.abilities if each.unit == unit.id}
        spent = tuple(each.key for each in unit.abilities if each.uses and each.key in keys)
        return evolve(unit, used=unit.used + spent) if spent else unit

    def _uneven_spread(self, unit: Unit) -> Spread:
        damages = tuple((damage, chance) for (_, damage), chance in self.results(unit).items())
        chances = [0.0] * (max(len(damage) for damage, _ in damages) + 1)
        for damage, chance in damages:
            chances[len(damage)] += chance
        return Spread(unit.id, tuple(chances), damages=damages)

    def _chances(self, checks: Sequence[Check]) -> list[float]:
        return [float(check.chance) ** (2 if self.again else 1) for check in checks]

    def allocation(self, left: WoundsLeft) -> Allocation:
        return allocate(self.hits, self.effects, self.target, self.victims, left)

    def after_hit_roll(self, faces: Sequence[int], by_unit: bool = False) -> Self:
        """`by_unit` keeps each unit's hits together, so an unknown one splits no other's (F3)."""
        rolled = iter(faces)
        dice = [
            evolve(each, to_hit=_passed(each.to_hit, islice(rolled, len(each.to_hit))))
            for each in self.dice
        ]
        scored = tuple(each for each in dice if each.to_hit)
        used = self._used_with(self.to_hit)
        if scored and self.again:
            return evolve(self, dice=scored, again="", is_second_roll=True, used=used)

        # Blasts are taken first, so that their circles are known before the roll (A8).
        hits = sorted(self._hits_of(scored), key=lambda each: (not each.victim, each.effect))
        if by_unit:
            hits.sort(
                key=lambda each: (self._struck_by(each) != self.target, self._struck_by(each))
            )
        struck = tuple(map(self._struck_by, hits))
        return evolve(self, dice=scored, struck=struck, hits=tuple(hits), used=used)

    def _struck_by(self, hit: Hit) -> str:
        return hit.victim.unit if hit.victim else self.target

    def _hits_of(self, scored: Sequence[WeaponDice]) -> Iterator[Hit]:
        for each in scored:
            blast = self.effects[each.effect].blast
            yield from (Hit(each.effect, victim) for victim in (blast.victims if blast else ()))
            yield from [Hit(each.effect)] * (len(each.to_hit) - bool(blast))

    def after_batch(self, batch: Batch, faces: Sequence[int]) -> Self:
        check, first, last = batch.hurdle.check, batch.hits[0], batch.hits[-1] + 1
        through: list[Hit] = []
        for hit, face in zip(self.hits[first:last], faces, strict=True):
            if check.passes(face) != batch.hurdle.is_save:
                is_alike = through and through[-1].effect == hit.effect and not through[-1].victim
                through.append(through[-1] if is_alike else evolve(hit, cleared=hit.cleared + 1))
        hits = *self.hits[:first], *through, *self.hits[last:]
        return evolve(self, hits=hits, used=self._used_with([check]))

    def _used_with(self, checks: Sequence[Check]) -> AbilityModifiers:
        more = [each for check in checks for each in check.abilities]
        return tuple(dict.fromkeys((*self.used, *more))) if more else self.used


def _passed(checks: Sequence[Check], faces: Iterator[int]) -> tuple[Check, ...]:
    return tuple(check for check, face in zip(checks, faces, strict=True) if check.passes(face))
