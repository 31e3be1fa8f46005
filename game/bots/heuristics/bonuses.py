"""What abilities add to an estimate (A11).

Each condition is judged where the units stand now, and once for each type of opponent.
"""

from statistics import mode
from typing import NamedTuple

from propcache.api import cached_property

from game.engine.abilities import Ability, Modified
from game.engine.state import State
from game.engine.units import Model, Unit
from game.rules.abilities import modifiers_for, total
from game.rules.conditions.context import Context


class ShotBonus(NamedTuple):
    to_hit: int = 0
    to_hit_in_reaction: int = 0
    reaction: int = 0
    shots: int = 0
    range: float = 0.0


class Defence(NamedTuple):
    to_be_hit: int = 0
    save: int = 0


NO_BONUS, NO_DEFENCE = ShotBonus(), Defence()


class Bonuses:
    """For one state, which it remembers."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._defences: dict[object, Defence] = {}

    def to_shoot(self, unit: Unit, model: Model, slot: int, target: Unit | None) -> ShotBonus:
        if not (abilities := self._at_hand(unit)):
            return NO_BONUS
        keys = unit.profile_of(model).armament[slot].abilities

        def bonus(modifies: Modified, is_reacting: bool = False) -> float:
            if not any(getattr(each.modify, modifies) for each in abilities):
                return 0
            context = Context(self._state, unit, target, is_attacking=True, is_reacting=is_reacting)
            return total(modifiers_for(context, modifies, model, keys))

        rolls = bonus("to_hit"), bonus("to_hit", True), bonus("reaction", True), bonus("shots")
        to_hit, in_reaction, reaction, shots = map(int, rolls)
        return ShotBonus(to_hit, in_reaction, reaction, shots, bonus("range"))

    def defence(self, unit: Unit, enemy: Unit, is_melee: bool = False) -> Defence:
        if not self._state.has_abilities:
            return NO_DEFENCE
        key = unit.id, enemy.leader.model_type, is_melee
        if key not in self._defences:
            context = Context(self._state, unit, enemy, is_melee=is_melee)
            self._defences[key] = Defence(
                self._pips(context, "to_be_hit"), self._pips(context, "save")
            )
        return self._defences[key]

    def to_strike(self, unit: Unit, target: Unit) -> int:
        """To hit in melee, less what the target has against it."""
        if not self._state.has_abilities:
            return 0
        context = Context(self._state, unit, target, is_melee=True, is_attacking=True)
        return self._pips(context, "to_hit") - self.defence(target, unit, is_melee=True).to_be_hit

    def _pips(self, context: Context, modifies: Modified) -> int:
        """For the unit's commonest kind of model."""
        unit = context.unit
        if not any(getattr(each.modify, modifies) for each in self._at_hand(unit)):
            return 0
        member = mode(model.member for model in unit.models)
        model = next(model for model in unit.models if model.member == member)
        return int(total(modifiers_for(context, modifies, model)))

    def _at_hand(self, unit: Unit) -> tuple[Ability, ...]:
        """Those that could apply to a unit: its own, and any aura."""
        return (
            (*unit.abilities, *self._auras) if self._state.has_abilities and unit.on_table else ()
        )

    @cached_property
    def _auras(self) -> list[Ability]:
        return [each for unit in self._state.on_table() for each in unit.abilities if each.aura]
