"""What abilities add to an estimate (A11).

Each condition is judged where the units stand now, and once for each type of opponent.
"""

from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from game.engine.abilities import Modified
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
        self._shots: dict[object, ShotBonus] = {}
        self._defences: dict[object, Defence] = {}

    def to_shoot(self, unit: Unit, model: Model, slot: int, target: Unit | None) -> ShotBonus:
        if not self._may_have(unit):
            return NO_BONUS
        key = unit.id, model.member, slot, target and target.leader.model_type
        if key not in self._shots:
            keys = unit.profile_of(model).armament[slot].abilities
            acting = Context(self._state, unit, target, is_attacking=True)
            reacting = Context(self._state, unit, target, is_attacking=True, is_reacting=True)
            self._shots[key] = ShotBonus(
                _pips(acting, "to_hit", model, keys),
                _pips(reacting, "to_hit", model, keys),
                _pips(reacting, "reaction", model, keys),
                _pips(acting, "shots", model, keys),
                total(modifiers_for(acting, "range", model, keys)),
            )
        return self._shots[key]

    def defence(self, unit: Unit, enemy: Unit, is_melee: bool = False) -> Defence:
        if not self._may_have(unit):
            return NO_DEFENCE
        key = unit.id, enemy.leader.model_type, is_melee
        if key not in self._defences:
            context, model = Context(self._state, unit, enemy, is_melee=is_melee), _commonest(unit)
            self._defences[key] = Defence(
                *(_pips(context, e, model) for e in ("to_be_hit", "save"))
            )
        return self._defences[key]

    def to_strike(self, unit: Unit, target: Unit) -> int:
        """To hit in melee, less what the target has against it."""
        against = self.defence(target, unit, is_melee=True).to_be_hit
        if not self._may_have(unit):
            return -against
        context = Context(self._state, unit, target, is_melee=True, is_attacking=True)
        return _pips(context, "to_hit", _commonest(unit)) - against

    def _may_have(self, unit: Unit) -> bool:
        return self._state.has_abilities and unit.on_table


def _pips(context: Context, modifies: Modified, model: Model, weapon: Sequence[str] = ()) -> int:
    return int(total(modifiers_for(context, modifies, model, weapon)))


def _commonest(unit: Unit) -> Model:
    member = mode(model.member for model in unit.models)
    return next(model for model in unit.models if model.member == member)
