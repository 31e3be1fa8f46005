"""The question of whom to shoot, and with which weapons (G14, A3)."""

from collections.abc import Callable, Iterable
from functools import partial

from game.engine.answers import Pick
from game.engine.events import Event
from game.engine.frames import Step
from game.engine.questions import Choice, Option, Refusal, WeaponOptions
from game.engine.state import State
from game.engine.units import Unit
from game.rules.measuring import distance_between
from game.rules.shooting import LineOfFire

_SIGHT_AND_RANGE = "G4", "G14"


def at_each_enemy(state: State, unit: Unit, action: str, about: str, rule: str) -> list[Option]:
    enemies = state.known_enemies(unit.side)
    return [Option(Pick(action, target=each.id), each.name, about, rule) for each in enemies]


def has_target(state: State, unit: Unit) -> bool:
    """The nearest enemies are tried first, since they are the likeliest to be in sight."""
    enemies = sorted(state.known_enemies(unit.side), key=partial(distance_between, unit))
    return any(LineOfFire(state, unit, enemy).shots for enemy in enemies)


def no_target_refusal(state: State, unit: Unit, otherwise: str) -> Refusal:
    """Why a unit has no target: an arc, smoke or the like, or else the words given."""
    enemies = sorted(state.known_enemies(unit.side), key=partial(distance_between, unit))
    refusals = filter(None, (LineOfFire(state, unit, enemy).refusal for enemy in enemies))
    causes = (each for each in refusals if each.rule not in _SIGHT_AND_RANGE)
    return next(causes, Refusal(otherwise, "G14"))


def target_choice(
    state: State, unit: Unit, prompt: str, rule: str, options: Iterable[Option]
) -> Choice:
    """A choice that refuses any target at which the unit has no shot."""

    def line(pick: Pick) -> LineOfFire:
        return LineOfFire(state, unit, state.unit(pick.target))

    def refusal(pick: Pick) -> Refusal | None:
        return line(pick).refusal if pick.target else None

    def weapons(pick: Pick) -> WeaponOptions:
        return weapon_options(unit, partial(line, pick)) if pick.target else {}

    return Choice(unit.side, prompt, rule, tuple(options), refusal, weapons=weapons, unit=unit.id)


def weapon_options(unit: Unit, line_of_fire: Callable[[], LineOfFire]) -> WeaponOptions:
    """Each weapon that a unit could name for a shot that it has, and why it cannot be fired."""
    if len(unit.weapon_names) < 2:
        return dict.fromkeys(unit.weapon_names)
    line = line_of_fire()

    def refusal(name: str) -> Refusal | None:
        if any(shot.weapon.name == name for shot in line.shots):
            return None
        if ready := [each for each in line.weapons if each.weapon.name == name]:
            return line.refusal_of(ready)
        if any(each.weapon.name == name for each in unit.loaded_weapons):
            return Refusal(f"{name} is indirect, and never fires in a reaction", "A9")
        return Refusal(f"{name} has no loads left", "A3")

    return {name: refusal(name) for name in unit.weapon_names}


def log_no_shot(step: Step, kind: type[Event], unit: Unit, text: str, rule: str) -> None:
    """With fog it is secret, for whether a unit had a target shows which enemies it knows (F2)."""
    step.log(kind, unit, f"{unit.name} {text}", rule, secret=step.state.has_fog)
