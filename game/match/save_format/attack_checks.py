"""The slips that a hand can make in an attack that a save has paused between its rolls."""

from collections.abc import Iterable, Iterator

from game.engine.abilities import AbilityModifier
from game.engine.frames import Frame
from game.engine.profiles import LARGEST_TEMPLATE
from game.engine.state import State
from game.engine.units import Unit
from game.formats.problems import KeyPath, Problem
from game.rules.attacks import Attack
from game.rules.exchanges import Exchange
from game.rules.hits import Effect, Victim
from game.rules.missions.hazards import Hazard

_Faults = Iterator[tuple[str, str]]
"""A field of the attack, and what is wrong with it."""


def attack_problems(frames: Iterable[Frame], state: State, where: KeyPath) -> Iterator[Problem]:
    """An attack by a unit that the save lacks, or on one, is reported elsewhere."""
    units = {unit.id: unit for unit in state.units}
    for place, frame in enumerate(frames):
        for at, attack in _attacks_in(frame):
            if {attack.unit, attack.target} <= units.keys():
                for field, cause in _faults(attack, units):
                    yield Problem((*where, place, *at, field), cause)


def _attacks_in(frame: Frame) -> Iterator[tuple[KeyPath, Attack]]:
    if isinstance(frame, Exchange):
        yield from ((("attacks", index), each) for index, each in enumerate(frame.attacks))
    elif isinstance(frame, Hazard):
        yield ("attack",), frame.attack


def _faults(attack: Attack, units: dict[str, Unit]) -> _Faults:
    effects = range(len(attack.effects))
    for field, parts in (("dice", attack.dice), ("hits", attack.hits)):
        if any(each.effect not in effects for each in parts):
            yield field, "must give each `effect` as a place in the attack's effects, from 0"
            return
    if any(each.cleared < 0 for each in attack.hits):
        yield "hits", "cannot have `cleared` fewer than 0 hurdles"
    for number in attack.victims:
        yield from _model_faults("victims", attack.target, number, units)
    for effect in attack.effects:
        if effect.blast and not 0 < effect.blast.diameter <= LARGEST_TEMPLATE:
            yield (
                "effects",
                f"has a blast whose diameter is not over 0 and up to {LARGEST_TEMPLATE}",
            )
        for victim in _victims_of(effect):
            yield from _victim_faults("effects", victim, effect, units)
    for hit in attack.hits:
        if hit.victim:
            yield from _victim_faults("hits", hit.victim, attack.effects[hit.effect], units)
    for unit_id in {*(attack.struck or ())} - units.keys():
        yield "struck", f"there is no unit {unit_id!r} in this save"
    yield from _load_faults(attack, units)
    yield from _ability_faults(attack, units)


def _victims_of(effect: Effect) -> tuple[Victim, ...]:
    return *effect.exceptions, *(effect.blast.victims if effect.blast else ())


def _victim_faults(field: str, victim: Victim, effect: Effect, units: dict[str, Unit]) -> _Faults:
    yield from _model_faults(field, victim.unit, victim.model, units)
    if len(victim.hurdles) != len(effect.hurdles):
        yield (
            field,
            f"must give each model as many hurdles as its effect has, {len(effect.hurdles)}",
        )


def _model_faults(field: str, unit_id: str, number: int, units: dict[str, Unit]) -> _Faults:
    """One that has fallen may still be named, by an attack that was made at the same moment."""
    if not (unit := units.get(unit_id)):
        yield field, f"there is no unit {unit_id!r} in this save"
    elif not 0 <= number < unit.strength and all(each.number != number for each in unit.models):
        yield field, f"{unit.name} has no model {number}; they are numbered from 0"


def _load_faults(attack: Attack, units: dict[str, Unit]) -> _Faults:
    unit = units[attack.unit]
    weapons = {model.number: len(unit.profile_of(model).armament) for model in unit.models}
    for number, slot in attack.loads:
        yield from _model_faults("loads", unit.id, number, units)
        if number in weapons and not 0 <= slot < weapons[number]:
            yield "loads", f"model {number} of {unit.name} has no weapon {slot}"


def _ability_faults(attack: Attack, units: dict[str, Unit]) -> _Faults:
    def is_known(modifier: AbilityModifier) -> bool:
        owner = units.get(modifier.unit)
        return bool(owner and any(each.key == modifier.key for each in owner.abilities))

    victims = [victim for effect in attack.effects for victim in _victims_of(effect)]
    victims += filter(None, (hit.victim for hit in attack.hits))
    hurdles = [hurdle for each in attack.effects for hurdle in each.hurdles]
    hurdles += (hurdle for each in victims for hurdle in each.hurdles)
    listed = {
        "used": [*attack.used],
        "dice": [each for check in attack.to_hit for each in check.abilities],
        "effects": [each for hurdle in hurdles for each in hurdle.check.abilities],
    }
    for field, modifiers in listed.items():
        for each in (each for each in modifiers if not is_known(each)):
            yield field, f"there is no unit {each.unit!r} with the ability {each.key!r}"
