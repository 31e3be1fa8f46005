"""Which weapons a unit under a doctrine fires (A3, A8)."""

from typing import TypeVar

from game.engine.answers import Pick, React, WeaponChoice
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.spelling import as_name
from game.engine.state import State
from game.engine.units import Unit
from game.rules.shooting import LineOfFire

Shot = TypeVar("Shot", Pick, React)


def has_shot(state: State, unit: Unit, enemy: Unit, weapon: str = "") -> bool:
    """With the weapon that some words name, or with any."""
    line = LineOfFire(state, unit, enemy)
    shots = line.shots if line.reach else ()
    return any(not weapon or as_name(each.weapon.name) == as_name(weapon) for each in shots)


def armed(position: Position, unit: Unit, shot: Shot, weapon: str = "") -> Shot | None:
    """A legal shot with the weapon that a rule names, or None if that does not bear.

    If the rule names none, blasts are held back when that is worth more, as it is near friends.
    """
    if weapon:
        names = tuple(each for each in unit.weapon_names if as_name(each) == as_name(weapon))
        return _if_legal(position, shot, WeaponChoice(fire=names)) if names else None
    blasts = tuple(dict.fromkeys(e.weapon.name for e in unit.loaded_weapons if e.weapon.blast))
    held = _if_legal(position, shot, WeaponChoice(hold=blasts)) if blasts else None
    return held if held and worth(position, held) > worth(position, shot) else shot


def worth(position: Position, shot: Pick | React) -> float:
    forecast = position.forecast(shot)
    return forecast.worth if forecast else 0


def endangers_friends(position: Position, unit: Unit, shot: Pick | React) -> bool:
    """Whether its blast would cost its own side more than the enemy."""
    if not any(each.weapon.blast for each in unit.loaded_weapons):
        return False
    forecast = position.forecast(shot)
    if not (forecast and forecast.blasts):
        return False
    sides = [(position.state.unit(each.unit).side, each.mean) for each in forecast.spreads]
    return sum(mean if side is unit.side else -mean for side, mean in sides) > 0


def _if_legal(position: Position, shot: Shot, weapons: WeaponChoice) -> Shot | None:
    try:
        position.check(answer := evolve(shot, weapons=weapons))
    except IllegalAnswerError:
        return None
    return answer
