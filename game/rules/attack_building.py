"""Building an attack from a game's own rolls, with abilities and flanks (A2, A6, A11)."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.engine.abilities import AbilityModifiers
from game.engine.dice import Check
from game.engine.profiles import GroundProfile
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Model, Unit
from game.geometry.plane import Point
from game.rules.abilities import modified, modifiers_for
from game.rules.attacks import Attack, WeaponDice
from game.rules.conditions.context import Context
from game.rules.flanks import flank_penalty
from game.rules.hits import Effect, Hurdle, Hurdles, Victim
from game.rules.measuring import nearest_first

HurdlesOf = Callable[[Any], Hurdles]
"""Given a victim's profile: the hurdles of a hit on it, by its game's own rules."""


class AttackBuilder:
    """Collects the dice of one unit's attack on another, weapon by weapon."""

    def __init__(
        self,
        state: State,
        unit: Unit,
        target: Unit,
        victims: tuple[int, ...],
        *,
        is_reaction: bool = False,
        is_melee: bool = False,
    ) -> None:
        self._state, self._unit, self._target, self._victims = state, unit, target, victims
        self._is_melee = is_melee
        self.context = Context(
            state, unit, target, is_reacting=is_reaction, is_melee=is_melee, is_attacking=True
        )
        """For the attacker's abilities."""
        self._dice: list[WeaponDice] = []
        self._effects: list[Effect] = []
        self._to_be_hit = self._most_victims_have() if state.has_abilities else ()
        profiles = (member.profile for member, _ in target.makeup)
        self.has_flanks = not is_melee and any(
            isinstance(each, GroundProfile) and (each.flank or each.rear) for each in profiles
        )

    def to_hit(self, check: Check, model: Model, weapon: Sequence[str] = ()) -> Check:
        """A model's roll, with its own abilities, those of its weapon and the target's."""
        if not self._state.has_abilities:
            return check
        own = modifiers_for(self.context, "to_hit", model, weapon)
        return modified(check, own + self._to_be_hit)

    def effect(self, hurdles_of: HurdlesOf, shooter: Point | None = None) -> Effect:
        """What a hit does to each of the target's models. Only a shooter can find a flank."""
        target = self._target
        if not (target.members or self.has_flanks or self._state.has_abilities):
            return Effect(hurdles_of(target.profile))
        models = {model.number: model for model in target.models}
        first, *rest = (
            self.victim(target, model, hurdles_of(target.profile_of(model)), shooter)
            for model in map(models.__getitem__, self._victims)
        )
        return Effect(first.hurdles, tuple(each for each in rest if each.hurdles != first.hurdles))

    def victim(self, unit: Unit, model: Model, hurdles: Hurdles, shooter: Point | None) -> Victim:
        """A model, with its flank and its abilities added to its game's hurdles."""
        flank = shooter and flank_penalty(self._state, unit, model, shooter)
        abilities = modifiers_for(self._defending(unit), "save", model)

        def own(hurdle: Hurdle) -> Hurdle:
            if not (hurdle.is_save and (flank or abilities)):
                return hurdle
            terms = (*hurdle.check.modifiers, flank) if flank else hurdle.check.modifiers
            return Hurdle(modified(evolve(hurdle.check, modifiers=terms), abilities))

        return Victim(unit.id, model.number, tuple(map(own, hurdles)))

    def add(self, checks: Sequence[Check], effect: Effect, name: str = "") -> None:
        if effect not in self._effects:
            self._effects.append(effect)
        dice = WeaponDice(tuple(checks), self._effects.index(effect), name)
        last = self._dice[-1] if self._dice else None
        if last and not effect.blast and (last.effect, last.name) == (dice.effect, name):
            self._dice[-1] = WeaponDice(last.to_hit + dice.to_hit, dice.effect, name)
        else:
            self._dice.append(dice)

    def attack(self, rule: str, **details: Any) -> Attack:
        dice, effects = tuple(self._dice), tuple(self._effects)
        return Attack(self._unit.id, self._target.id, rule, dice, effects, self._victims, **details)

    def _defending(self, unit: Unit) -> Context:
        enemy = self._unit if unit.side is not self._unit.side else None
        return Context(self._state, unit, enemy, is_melee=self._is_melee)

    def _most_victims_have(self) -> AbilityModifiers:
        """All the dice to hit are rolled at once, so as with cover half the models must have it."""
        context = self._defending(self._target)
        found = [
            each
            for model in self._target.models
            if model.number in self._victims
            for each in modifiers_for(context, "to_be_hit", model)
        ]
        most = (each for each in found if 2 * found.count(each) >= len(self._victims))
        return tuple(dict.fromkeys(most))


def melee_attack(
    state: State,
    unit: Unit,
    target: Unit,
    rule: str,
    to_hit: Callable[[Any], Sequence[Check]],
    hurdles: Callable[[Any, Any], Hurdles],
    strikers: Sequence[Model] | None = None,
) -> Attack:
    """The blows of a whole unit, or of some of its models. Any of the target's models can fall.

    `to_hit` is given a striker's profile, and `hurdles` a striker's and a victim's.
    """
    builder = AttackBuilder(state, unit, target, nearest_first(target, unit), is_melee=True)
    known: dict[int, tuple[list[Check], Effect]] = {}
    for model in unit.models if strikers is None else strikers:
        if model.member not in known:
            profile = unit.profile_of(model)
            checks = [builder.to_hit(each, model) for each in to_hit(profile)]
            known[model.member] = checks, builder.effect(partial(hurdles, profile))
        builder.add(*known[model.member])
    return builder.attack(rule)
