"""What an Antares unit is best used for, and the ground that it covers."""

from game.bots.heuristics.roles import kinds, main_weapons
from game.engine.profiles import ModelType
from game.games.antares.rules.state import Battle, Squad

REAL_RUN = 0.8  # The share of a Run that is left after terrain and turns.
SQUAD_RADIUS = 1.5
_SUPPORT_RANGE = 25  # A weapon that is effective beyond this is a support weapon.


def prefers_melee(unit: Squad) -> bool:
    """Half of its models are made for it. A vehicle with a gun would rather use that."""
    if unit.has_type(ModelType.VEHICLE) and unit.weapon_names:
        return False
    return 2 * sum(count for troops, count in kinds(unit) if troops.attacks > 1) >= len(unit.models)


def is_support(state: Battle, unit: Squad) -> bool:
    """Half of its models have weapons that are best from afar. A vehicle goes with the advance."""
    if 0 < state.rules.sight_range <= _SUPPORT_RANGE:  # At night it must close in too (F1).
        return False
    far = sum(e.models for e in main_weapons(unit) if e.weapon.ranges[0] > _SUPPORT_RANGE)
    return 2 * far >= len(unit.models) and not unit.has_type(ModelType.VEHICLE)
