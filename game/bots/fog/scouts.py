"""The unit that a side can best spare, to go first where an enemy may be hiding."""

from collections.abc import Iterable
from typing import TypeVar

from game.bots.fog.ambushes import lies_in_wait
from game.bots.fog.guesses import is_guess
from game.bots.heuristics.roles import is_immobile, stays_back
from game.bots.heuristics.worth import importance
from game.bots.missions.assignments import assignments
from game.engine.state import State
from game.engine.units import Unit
from game.rules.fog.approaches import approaches_of

U = TypeVar("U", bound=Unit)


def scout_among(state: State, units: Iterable[U]) -> U | None:
    """Of some units of one side, the cheapest that can go, while an enemy has yet to be found."""
    if not state.has_fog:
        return None
    able = [each for each in units if _can_scout(state, each)]
    scout = min(able, key=lambda each: each.value * importance(state, each), default=None)
    enemies = state.on_table(scout.side.other) if scout else ()
    return scout if any(is_guess(state, each) for each in enemies) else None


def _can_scout(state: State, unit: Unit) -> bool:
    """A hidden one goes only if the enemy, with nothing to make for, might never come."""
    if is_immobile(unit) or stays_back(state, unit) or unit.id in assignments(state, unit.side):
        return False
    if not lies_in_wait(state, unit):
        return True
    return not (state.known_enemies(unit.side) or approaches_of(state, unit.side.other).aims)
