"""Which way a unit under a doctrine turns, where that matters (A6, A7)."""

from functools import partial
from math import dist

from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import angle_between, bearing
from game.geometry.plane import Point
from game.rules.measuring import distance_between, sees
from game.rules.placing import placed

_WORTH_A_TURN = 10.0  # Degrees.
_ARRIVED = 2.0  # Inches from its goal.


def turned_to(unit: Unit, mark: Point) -> Unit:
    facings = [bearing(unit.centre, mark)] * len(unit.models)
    return placed(unit, (model.at for model in unit.models), facings)


def needs_turning(unit: Unit, mark: Point) -> bool:
    """A unit that stands on the mark cannot face it."""
    if not unit.facing_matters or dist(unit.centre, mark) <= _ARRIVED:
        return False
    wanted = bearing(unit.centre, mark)
    return any(angle_between(model.facing, wanted) > _WORTH_A_TURN for model in unit.models)


def mark_to_face(state: State, unit: Unit, goal: Point | None) -> Point | None:
    """The nearest enemy in sight; or else its goal and, once it is there, the nearest enemy."""
    enemies: list[Unit] = sorted(
        state.on_table(unit.side.other), key=partial(distance_between, unit)
    )
    if seen := next((each for each in enemies if sees(state, unit, each)), None):
        return seen.centre
    if goal and dist(unit.centre, goal) > _ARRIVED:
        return goal
    return enemies[0].centre if enemies else None
