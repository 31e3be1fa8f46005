"""The ground that a side has seen to be empty. It is read from the history, so nothing is kept."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.engine.answers import Move
from game.engine.history import History
from game.engine.identity_cache import identity_cache
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.arrays import Floats
from game.rules.fog.likelihoods import searched_by
from game.rules.fog.places import Places, places_on
from game.rules.plotting import Plot

_MOVES = Move, Plot
_NEVER = -100.0
# The chance that an enemy is on ground that has been searched: at once, and more for each turn.
_MISSED, _WALKS_IN = 0.05, 0.25
_CREEPS_IN = 0.001  # So that the poorest hiding place is searched before the best is again.


class Memory(NamedTuple):
    """For each of the board's places, the last turn in which the side searched it."""

    in_sight: Floats
    spotted: Floats

    def doubt(self, turn: int, unit: Unit) -> Floats:
        """From 0 to 1, how far each place is open to an enemy. A hidden one seldom moves."""
        if unit.hidden:
            return np.where(self.spotted == _NEVER, 1, _CREEPS_IN * (1 + turn - self.spotted))
        return np.minimum(_MISSED + _WALKS_IN * (turn - self.in_sight), 1)


def recall(side: Side, history: History, now: State) -> Memory:
    """From the side's own history: what its units saw before each of their moves."""
    states = [
        before.state
        for before, entry in pairwise(history)
        if entry.side is side and isinstance(entry.answer, _MOVES)
    ]
    return _recalled(side, places_on(now), *states) if states else _blank(now)


@identity_cache
def _recalled(side: Side, places: Places, *states: State) -> Memory:
    in_sight, spotted = np.max([_searched_in(side, places, each) for each in states], axis=0)
    return Memory(in_sight, spotted)


@identity_cache
def _searched_in(side: Side, places: Places, state: State) -> Floats:
    """Terrain may since have changed the places (M3). Each then goes by the nearest there was."""
    turns, then = np.where(searched_by(state, side), state.turn, _NEVER), places_on(state)
    if then.points == places.points:
        return turns
    return turns[:, [then.distances_to(at).argmin() for at in places.points]]


def _blank(state: State) -> Memory:
    return Memory(*np.full((2, len(places_on(state).points)), _NEVER))
