"""How much a unit can do in a turn, and whether that is enough before the game ends (M6)."""

from functools import singledispatch
from math import inf
from typing import Any, NamedTuple

from game.bots.heuristics.evaluation import logistic
from game.engine.state import State
from game.engine.units import Unit
from game.rules.pace import plain_pace

_USUAL_MOVE = 8.0
_DELAYS = 0.12  # The share of a journey's time that goes on crowds, fire and failed tests.
_DOUBT, _DOUBT_A_TURN = 0.1, 0.07  # In turns: the least, and more for each turn of the journey.


class Pace(NamedTuple):
    inches: float
    """In one turn, going flat out."""
    actions: float = 1.0
    """That it can spend on a task in one turn."""


@singledispatch
def pace_of(state: State, unit: Any) -> Pace:
    """A game registers its own, by the type of its state. The default is one move a turn."""
    return Pace(plain_pace(unit, _USUAL_MOVE))


@singledispatch
def setbacks(state: State) -> float:
    """The share of a journey's time that a side should allow for being stopped by the enemy."""
    return _DELAYS


def turns_left(state: State) -> int:
    """Those that are certain, with the whole of this one."""
    return max(state.rules.turns - max(state.turn, 1) + 1, 0)


def turns_away(state: State, unit: Unit) -> int:
    """Those that a reserve will miss."""
    return max(unit.arrives - max(state.turn, 1), 0) if state.is_in_reserve(unit) else 0


def spare_turns(state: State, needed: float) -> float:
    """How long a unit can put off what takes so many turns. It does not count on an extra turn."""
    return turns_left(state) - needed * (1 + setbacks(state))


def chance_in_time(state: State, needed: float, available: float | None = None) -> float:
    """That something which takes so many turns gets done, by default in all that are left."""
    if needed <= 0:
        return 1.0
    if needed == inf:
        return 0.0
    turns, extra = (
        turns_left(state) if available is None else available,
        state.rules.extra_turn_chance,
    )

    def within(turns: float) -> float:
        spare = turns - needed * (1 + _DELAYS * min(needed / 2, 1))
        return logistic(spare / (_DOUBT + _DOUBT_A_TURN * min(needed, turns))) if turns > 0 else 0

    return (1 - extra) * within(turns) + extra * within(turns + 1)
