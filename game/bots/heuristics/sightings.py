"""Which units see which, roughly, for the evaluation."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist

import numpy as np

from game.bots.heuristics.positioning import TYPICAL_MOVE
from game.bots.heuristics.roles import has_smoke
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, heading, shifted
from game.geometry.table import Table
from game.geometry.table_cache import table_cache

_STEPS_AHEAD = (0.25, 0.5, 0.75)  # Fractions of a move towards the nearest objective.
_ON_THE_WAY = 0.8  # What being seen there counts for, beside being seen where it stands.

_Squads = tuple[tuple[Base, ...], ...]
Shares = list[list[float]]


def shares_in_sight(
    state: State, red: Sequence[Unit], blue: Sequence[Unit]
) -> tuple[Shares, Shares]:
    """For each side's units, the share of three of its models that see each enemy unit.

    In a battle with smoke, the ground that a unit is about to cross counts too, since hiding
    that is what a cloud is for.
    """
    reds, blues = (tuple(each.bases for each in side) for side in (red, blue))
    standing = _shares(table := state.table, reds, blues)
    if not (state.mission.objectives and has_smoke(state)):
        return standing
    red_ways, blue_ways = (tuple(_way_ahead(state, e) for e in side) for side in (red, blue))
    crossing = _shares(table, reds, blue_ways)[0], _shares(table, red_ways, blues)[1]
    of_red, of_blue = (
        np.maximum(now, _ON_THE_WAY * np.array(later)).tolist()
        for now, later in zip(standing, crossing, strict=True)
    )
    return of_red, of_blue


def _way_ahead(state: State, unit: Unit) -> tuple[Base, ...]:
    start, radius = unit.bases[0]
    goal = min((each.at for each in state.mission.objectives), key=partial(dist, start))
    inches = min(dist(start, goal) - state.rules.objective_range, TYPICAL_MOVE)
    way = start, shifted(start, heading(start, goal), max(inches, 0))
    reached = inches * state.table.for_mover(unit.mobility).ground.reach(way, radius, TYPICAL_MOVE)
    if reached <= 0:
        return unit.bases
    return tuple(Base(shifted(start, heading(*way), reached * e), radius) for e in _STEPS_AHEAD)


@table_cache(maxsize=512)
def _shares(table: Table, red: _Squads, blue: _Squads) -> tuple[Shares, Shares]:
    def eyes(squads: _Squads) -> Iterator[Base]:
        return (bases[index] for bases in squads for index in (0, len(bases) // 2, -1))

    lines = table.sight.centre_lines([*eyes(red)], [*eyes(blue)]).reshape(len(red), 3, len(blue), 3)
    return lines.any(axis=3).mean(axis=1).tolist(), lines.any(axis=1).mean(axis=2).T.tolist()
