"""A side's best guess at the position: each unknown enemy where it is most likely to be.

A policy weighs a guess as it does any enemy, but for less, and cannot shoot at it.
"""

from collections.abc import Callable
from math import inf
from typing import Any, TypeVar

import numpy as np

from game.bots.fog.memory import Memory
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sightings import Sighting
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.arrays import Floats
from game.rules.fog.likelihoods import (
    likelihoods,
    reach_since_seen,
    searched_by,
    standing_at,
    unknown_in,
)
from game.rules.fog.places import places_on

S = TypeVar("S", bound=State)

_STILL_THERE = 1  # Turns after that of a sighting, for which its marker is the best guess.
_APART, _SHARED = 8.0, 0.2  # A place within so many inches of one guess counts so for the next.
_TAKEN = 3.0  # Inches from a unit's centre within which no other is put.
_TRIES = 4
_MAY_BE_THERE = 0.5  # What fire from or at a guess counts for.


def is_guess(state: State, unit: Unit) -> bool:
    """A guess is an unknown unit on the table, with a sighting that says where it is believed."""
    return state.has_fog and not state.is_known(unit) and bool(state.sighting(unit.id))


def named(state: State, unit: Unit) -> str:
    """For a reason, which must not pass a guess off as a fact."""
    return f"where {unit.name} may be" if is_guess(state, unit) else unit.name


def credence(state: State, shooter: Unit, target: Unit) -> float:
    """What one unit's fire at another counts for. A hidden target has first to be found (F3)."""
    if is_guess(state, target):
        return 0 if target.hidden else _MAY_BE_THERE
    return _MAY_BE_THERE if is_guess(state, shooter) else 1


def with_guesses(
    ruleset: Ruleset[Any, Any],
    view: S,
    presumed: Callable[[S, Any], Unit],
    memory: Memory | None = None,
) -> S:
    """`presumed` gives a guess its tokens. One that fits nowhere is taken to be in reserve."""
    if not (unknown := unknown_in(view)):
        return view
    places, guesses = places_on(view), list[Unit]()
    free = np.ones(len(places.points))
    for unit in view.on_table():
        free *= places.distances_to(unit.centre) > _TAKEN
    for unit in unknown:
        guess = _at_marker(ruleset, view, unit) if view.turn else None
        if view.turn and not guess:
            guess = _at_likeliest(view, unit, free * _weights(ruleset, view, unit, memory))
        if guess:
            apart = places.distances_to(guess.centre)
            free *= np.where(apart < _APART, _SHARED, 1) * (apart > _TAKEN)
        guesses.append(
            presumed(view, guess) if guess else evolve(unit, whereabouts=Whereabouts.WAITING)
        )
    believed = (Sighting(e.id, e.models, view.turn, False) for e in guesses if e.on_table)
    return evolve(view.having(*guesses), sightings=(*view.sightings, *believed))


def _at_marker(ruleset: Ruleset[Any, Any], view: State, unit: Unit) -> Unit | None:
    sighting = view.sighting(unit.id)
    if not (sighting and sighting.is_marked):
        return None
    if view.turn - sighting.turn > _STILL_THERE and reach_since_seen(ruleset, view, unit):
        return None
    return evolve(unit, whereabouts=Whereabouts.ON_TABLE)


def _weights(ruleset: Ruleset[Any, Any], view: State, unit: Unit, memory: Memory | None) -> Floats:
    in_sight, spotted = searched_by(view, unit.side.other)
    unsearched = ~(spotted if unit.hidden else in_sight)
    # A scenario may lay an ambush anywhere. So may a unit be that is nowhere within its reach.
    reaches = (inf,) if unit.hidden else (reach_since_seen(ruleset, view, unit), inf)
    for reach in reaches:
        if (weights := likelihoods(view, unit, reach) * unsearched).any():
            break
    return weights * memory.doubt(view.turn, unit) if memory else weights


def _at_likeliest(view: State, unit: Unit, weights: Floats) -> Unit | None:
    points = places_on(view).points
    for _ in range(_TRIES):
        if not weights.any():
            break
        index = weights.argmax()
        if guess := standing_at(view, unit, points[index]):
            return guess
        weights[index] = 0
    return None
