"""The fire that a unit must pass on its way to a goal, turn by turn."""

from collections.abc import Sequence
from math import ceil, dist
from typing import NamedTuple

from game.bots.missions.terrain import Way
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Path, point_at
from game.geometry.table import Table
from game.geometry.table_cache import table_cache

_POINTS = (0.2, 0.6, 1.0)  # Fractions of one turn's move, at which sight is tried.
_UNSEEN_NOW, _UNSEEN_LATER = 0.3, 0.5  # The share of its fire from an enemy that must move first.


class Gun(NamedTuple):
    """An enemy unit."""

    unit: Unit
    reach: float
    volley: float
    """The share of the target that one activation would destroy."""
    activations_now: float
    """Those that it can still expect in this turn."""
    activations_per_turn: float


def fire_on_the_way(
    state: State, unit: Unit, way: Way, turns: float, left_now: float, guns: Sequence[Gun]
) -> float:
    """As a share of the unit, over so many turns. It has `left_now` of this turn's move.

    So an ambush that has been drawn, or a way behind a wall, counts for less.
    """
    if not guns:
        return 0.0
    starts = [0, *(left_now + turn for turn in range(max(ceil(turns - left_now), 0)))]
    legs = tuple(zip(starts, (*(min(each, turns) for each in starts[1:]), turns), strict=True))
    eyes = tuple((each.unit.bases[0], each.reach) for each in guns)
    covered = _covered(state.table, way.route, way.turns, unit.radius, legs, eyes)
    fire = 0.0
    for gun, (now, *later) in zip(guns, covered, strict=True):
        volley = min(gun.volley, 1)  # Overkill does not make up for having no sight.
        fire += volley * gun.activations_now * (1 if now else _UNSEEN_NOW)
        for (start, end), is_covered in zip(legs[1:], later, strict=True):
            activations = gun.activations_per_turn * (end - start)
            fire += volley * activations * (1 if is_covered else _UNSEEN_LATER)
    return fire


@table_cache(maxsize=1024)
def _covered(
    table: Table,
    route: Path,
    turns: float,
    radius: float,
    legs: tuple[tuple[float, float], ...],
    eyes: tuple[tuple[Base, float], ...],
) -> list[list[bool]]:
    """For each enemy and each leg of the route, whether any of the leg is in sight and range."""
    times = (start + (end - start) * each for start, end in legs for each in _POINTS)
    points = [point_at(route, min(each / turns, 1) if turns else 1) for each in times]
    lines = table.sight.centre_lines([eye for eye, _ in eyes], [Base(e, radius) for e in points])
    lines = lines & [[dist(eye.centre, at) <= reach for at in points] for eye, reach in eyes]
    return [[bool(leg.any()) for leg in row] for row in lines.reshape(len(eyes), len(legs), -1)]
