"""Using up the AP that a player who is left to play alone does not want (CZ2)."""

from game.engine.answers import Pick
from game.games.code_zero.rules.activation import IDLE
from game.games.code_zero.rules.initiative import fatigue_for
from game.games.code_zero.rules.snapfire import able_to_snapfire, with_a_shot
from game.games.code_zero.rules.state import Battle, Team
from game.games.code_zero.rules.turn import END_ROUND, Activate


def cheapest_idle(state: Battle) -> Pick | None:
    """For a side whose enemy has no AP: to idle the unit that loses least by it.

    A unit that has idled can do so again only in a new round, so that may be the better answer.
    """
    top, side = state.stack[0], state.active
    if not isinstance(top, Activate) or state.ap[side.other]:
        return None
    costs = {unit.id: _cost(state, unit) for unit in state.on_table(side)}
    best = min((unit.id for unit in top.units(state)), key=costs.__getitem__)
    return END_ROUND if costs[best] > min(costs.values()) else Pick(IDLE, best)


def _cost(state: Battle, unit: Team) -> tuple[int, int, int]:
    """Snapfire at it is worst, and then Fatigue, of which one level is shed anyway (CZ4)."""
    shots = len(with_a_shot(state, able_to_snapfire(state, unit), unit))
    gained = len(fatigue_for(state, unit, steals=False))
    return shots, gained if unit.fatigue else 0, unit.activations
