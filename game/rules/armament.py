"""The weapons that a unit can fire now, and their loads (A3)."""

from collections.abc import Sequence

from game.engine.frames import Step
from game.engine.profiles import GroundProfile, Weapon
from game.engine.questions import Refusal
from game.engine.records import evolve, record
from game.engine.state import State
from game.engine.units import Model, ReadyWeapon, Unit
from game.rules.abilities import modifiers_for, total
from game.rules.conditions.context import Context


@record
class _PlainWeapon(Weapon):
    """Stands for whatever shoots in a game whose profiles list no weapons."""

    reach: float

    @property
    def max_range(self) -> float:
        return self.reach


def ready_weapons(
    state: State, unit: Unit, target: Unit | None, is_reaction: bool = False
) -> Sequence[ReadyWeapon]:
    """Those with loads left that can shoot at a unit or, with no target, that lay smoke."""
    ready: Sequence[ReadyWeapon] = unit.loaded_weapons
    if not isinstance(unit.profile, GroundProfile):
        plain = _PlainWeapon("", state.weapon_range(unit))
        ready = [ReadyWeapon(index, 0, plain, plain.reach) for index in range(len(unit.models))]
    ready = [
        each
        for each in ready
        if bool(each.weapon.smoke) == (target is None)
        and not (is_reaction and each.weapon.indirect)
    ]
    if not state.has_abilities:
        return ready
    context = Context(state, unit, target, is_reacting=is_reaction, is_attacking=True)
    return [_with_extra_range(context, each) for each in ready]


def _with_extra_range(context: Context, ready: ReadyWeapon) -> ReadyWeapon:
    model = context.unit.models[ready.model]
    extra = modifiers_for(context, "range", model, ready.weapon.abilities)
    return ready._replace(reach=max(ready.reach + total(extra), 0), abilities=extra)


def unarmed_refusal(unit: Unit) -> Refusal:
    """Why a unit, none of whose weapons is ready, has no shot at anything."""
    if any(not each.weapon.smoke for each in unit.loaded_weapons):
        return Refusal("an indirect weapon never fires in a reaction", "A9")
    if any(not weapon.smoke for each in unit.profiles for weapon in each.armament):
        return Refusal(f"no model of {unit.name} has a load left", "A3")
    return Refusal(f"no model of {unit.name} has a weapon that shoots", "A3")


def unit_weapon_names(unit: Unit) -> list[str]:
    """Every weapon that a unit began with, smoke included, in the order of its members."""
    return [*dict.fromkeys(w.name for member, _ in unit.makeup for w in member.profile.armament)]


def loads_left(model: Model, slot: int, weapon: Weapon) -> int:
    return max(weapon.loads - model.spent.count(slot), 0)


def loads_by_weapon(unit: Unit) -> dict[str, int]:
    """For each limited weapon that a unit began with, what its living models have left in all."""
    weapons = (weapon for member, _ in unit.makeup for weapon in member.profile.armament)
    left = {weapon.name: 0 for weapon in weapons if weapon.loads}
    for model, profile in zip(unit.models, unit.profiles, strict=True):
        for slot, weapon in enumerate(profile.armament):
            if weapon.loads:
                left[weapon.name] += loads_left(model, slot, weapon)
    return left


def use_loads(step: Step, unit_id: str, loads: Sequence[tuple[int, int]]) -> None:
    """Each load is a model's number and a weapon's place in its armament."""
    if not loads:
        return
    unit = step.state.unit(unit_id)
    models = (
        evolve(each, spent=(*each.spent, *(slot for by, slot in loads if by == each.number)))
        for each in unit.models
    )
    step.put(unit, models=tuple(models))
