"""Taking wounds and removing units (G14)."""

from collections.abc import Sequence
from math import dist

from game.engine.events import Casualties, Destroyed
from game.engine.frames import Step
from game.engine.records import evolve
from game.engine.units import Unit, Whereabouts
from game.rules.wording import count


def take_wounds(step: Step, unit: Unit, wounds: int, victims: Sequence[int], by: str) -> int:
    """Wound the victims in turn, each until it falls. Returns how many wounds were lost."""
    models = {model.number: model for model in unit.models}
    fallen, lost = [], 0
    for model in (models[number] for number in victims if number in models):
        taken = min(wounds - lost, model.wounds)
        lost += taken
        if taken == model.wounds:
            fallen.append(models.pop(model.number).at)
        elif taken:
            models[model.number] = evolve(model, wounds=model.wounds - taken)
    if not lost:
        return 0

    living = list(models.values())
    if living and unit.models[0].number not in models:
        leader = min(living, key=lambda model: dist(model.at, unit.models[0].at))
        living.sort(key=lambda model: model is not leader)
    whereabouts = unit.whereabouts if living else Whereabouts.DESTROYED
    step.put(unit, models=tuple(living), whereabouts=whereabouts)
    loss = count(lost, "wound") if unit.profile.wounds > 1 else count(lost, "model")
    text, places = f"{unit.name} lost {loss}", tuple(fallen)
    step.log(Casualties, unit, text, "G14", target=by, wounds=lost, fallen=places)
    if not living:
        step.log(Destroyed, unit, f"{unit.name} fell, to the last model", "G14", target=by)
    return lost


def destroyed(unit: Unit) -> Unit:
    return evolve(unit, models=(), whereabouts=Whereabouts.DESTROYED)


def destroy(step: Step, unit: Unit, text: str, rule: str, by: str = "") -> None:
    """Remove a whole unit, as when it breaks or routs."""
    step.put(destroyed(unit))
    fallen = tuple(model.at for model in unit.models)
    step.log(Casualties, unit, "", rule, target=by, wounds=unit.wounds, fallen=fallen)
    step.log(Destroyed, unit, f"{unit.name} {text}", rule, target=by)
