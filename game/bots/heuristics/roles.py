"""What a unit is made of, and so what it is for (A1, A3, A5)."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from game.engine.identity_cache import identity_cache
from game.engine.profiles import GroundProfile, ModelType, Profile
from game.engine.state import State
from game.engine.units import Unit
from game.rules.pace import plain_pace

P = TypeVar("P", bound=Profile)


class MainWeapon(NamedTuple):
    profile: Any
    weapon: Any
    models: int


def is_plain(unit: Unit) -> bool:
    """Like models on foot, with one ordinary weapon and nothing that has a direction."""
    profile = unit.profile
    if not isinstance(profile, GroundProfile):
        return not profile.facing_matters
    if unit.members or unit.abilities or profile.facing_matters or len(profile.armament) != 1:
        return False
    (gun,) = profile.armament
    is_special = gun.loads or gun.blast or gun.smoke or gun.min_range or gun.indirect
    return profile.type is ModelType.FOOT and not is_special


def kinds(unit: Unit[P]) -> list[tuple[P, int]]:
    """Each kind of model that is left, and how many of it."""
    if not unit.members:
        return [(unit.profile, len(unit.models))]
    counts = Counter(model.member for model in unit.models)
    return [(unit.members[member].profile, count) for member, count in counts.items()]


def mean_by_wounds(unit: Unit[P], of: Callable[[P], float]) -> float:
    """Something that depends on which model takes a hit, on average."""
    if not unit.members:
        return of(unit.profile)
    weighted = [(count * profile.wounds, of(profile)) for profile, count in kinds(unit)]
    return sum(wounds * each for wounds, each in weighted) / (sum(w for w, _ in weighted) or 1)


@identity_cache
def main_weapons(unit: Unit) -> list[MainWeapon]:
    """For each kind of model that has one, its first weapon, and if possible one with no limit."""
    found = []
    for profile, count in kinds(unit):
        if guns := [each for each in profile.armament if not each.smoke]:
            found.append(MainWeapon(profile, min(guns, key=lambda gun: bool(gun.loads)), count))
    return found


def is_unarmed(unit: Unit) -> bool:
    """It has nothing left to shoot with, though it may have smoke."""
    has_no_shot = all(each.weapon.smoke for each in unit.loaded_weapons)
    return has_no_shot and isinstance(unit.profile, GroundProfile)


def is_indirect(unit: Unit) -> bool:
    """Any of its weapons can shoot without seeing (A9)."""
    if not (unit.members or any(each.indirect for each in unit.profile.armament)):
        return False
    return any(each.weapon.indirect for each in unit.loaded_weapons)


def is_artillery(unit: Unit) -> bool:
    """A third or more of its models have such a weapon."""
    if not is_indirect(unit):
        return False
    crews = {e.model for e in unit.loaded_weapons if e.weapon.indirect and not e.weapon.smoke}
    return bool(crews) and 3 * len(crews) >= len(unit.models)


def is_harmless(unit: Unit) -> bool:
    """A vehicle with no weapon left at all, which is good only for holding ground."""
    return not unit.loaded_weapons and unit.has_type(ModelType.VEHICLE)


def stays_back(state: State, unit: Unit) -> bool:
    """Artillery leaves the objectives to others, while there are others and there is time.

    A harmless vehicle stays back only if there is no ground to hold.
    """
    if is_harmless(unit):
        return not (state.mission.objectives or state.mission.forces[unit.side].goals)
    if not is_artillery(unit) or state.turn >= state.rules.turns:
        return False
    return any(e.side is unit.side and e.models and not is_artillery(e) for e in state.units)


def has_smoke(state: State) -> bool:
    """Whether anyone came to the battle with any."""
    profiles = (m.profile for unit in state.units for m in unit.members or (unit,))
    return any(weapon.smoke for profile in profiles for weapon in profile.armament)


def is_immobile(unit: Unit) -> bool:
    return plain_pace(unit, usual=1) == 0
