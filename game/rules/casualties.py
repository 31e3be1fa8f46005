"""Taking wounds, removing units and leaving wrecks (G14, A5)."""

from collections import Counter
from collections.abc import Sequence
from math import dist
from typing import TypeVar

from game.engine.events import Casualties, Destroyed
from game.engine.frames import Step
from game.engine.markers import Wreck
from game.engine.profiles import ModelType
from game.engine.records import evolve
from game.engine.units import Model, Unit, Whereabouts
from game.rules.fog.spotting import disclose
from game.rules.wording import count, listed

U = TypeVar("U", bound=Unit)


def damaged(unit: U, damage: Sequence[int]) -> U:
    """What is left of a unit that loses a wound for each of these models' numbers."""
    if not (damage and unit.models):
        return unit
    living = [
        evolve(model, wounds=model.wounds - lost) if lost else model
        for model in unit.models
        if (lost := damage.count(model.number)) < model.wounds
    ]
    if living and living[0].number != unit.models[0].number:
        leader = min(living, key=lambda model: dist(model.at, unit.models[0].at))
        living.sort(key=lambda model: model is not leader)
    whereabouts = unit.whereabouts if living else Whereabouts.DESTROYED
    return evolve(unit, models=tuple(living), whereabouts=whereabouts)


def take_damage(step: Step, unit: Unit, damage: Sequence[int], by: str) -> None:
    left = damaged(unit, damage)
    if not (lost := unit.wounds - left.wounds):
        return
    standing = {model.number for model in left.models}
    by_number = {model.number: model for model in unit.models if model.number not in standing}
    fallen = [by_number[each] for each in dict.fromkeys(damage) if each in by_number]
    step.put(left)
    _leave_wrecks(step, unit, fallen)
    loss = count(lost, "wound" if unit.full_wounds > unit.strength else "model")
    if unit.members and fallen:
        kinds = Counter(unit.profile_of(model).name for model in fallen).items()
        loss += f" ({listed([f'{n} of {name}' if n > 1 else name for name, n in kinds])})"
    text, places = f"{unit.name} lost {loss}", tuple(model.at for model in fallen)
    step.log(Casualties, unit, text, "G14", target=by, wounds=lost, fallen=places)
    if not left.models:
        step.log(Destroyed, unit, f"{unit.name} {_last_words(unit)}", "G14", target=by)


def destroyed(unit: U) -> U:
    return evolve(unit, models=(), whereabouts=Whereabouts.DESTROYED)


def destroy(step: Step, unit: Unit, text: str, rule: str, by: str = "") -> None:
    """Remove a whole unit, as when it breaks or routs. Its crews abandon its vehicles."""
    step.put(destroyed(unit))
    _leave_wrecks(step, unit, unit.models)
    fallen = tuple(model.at for model in unit.models)
    step.log(Casualties, unit, "", rule, target=by, wounds=unit.wounds, fallen=fallen)
    step.log(Destroyed, unit, f"{unit.name} {text}", rule, target=by)


def _last_words(unit: Unit) -> str:
    if unit.strength > 1:
        return "fell, to the last model"
    return "became a wreck" if unit.has_type(ModelType.VEHICLE) else "fell"


def wrecks_of(unit: Unit, fallen: Sequence[Model]) -> list[Wreck]:
    """What the vehicles among these models leave on the table (A5)."""
    return [
        Wreck(unit.name, unit.side, model.at, model.facing, *profile.footprint)
        for model in fallen
        if (profile := unit.profile_of(model)).model_type is ModelType.VEHICLE
    ]


def _leave_wrecks(step: Step, unit: Unit, fallen: Sequence[Model]) -> None:
    if wrecks := wrecks_of(unit, fallen):
        step.change(wrecks=(*step.state.wrecks, *wrecks))
        disclose(step, unit.id)  # A wreck is terrain, which both sides know (F2).
