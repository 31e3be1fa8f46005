"""Distance and sight between whole units, and the order in which models fall (G2, G4, G14)."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from math import dist

from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import Outline
from game.geometry.plane import EPSILON, Base, Point, least_gap

_least_gap = lru_cache(maxsize=2048)(least_gap)  # Looking ahead moves few of the units.


def distance_between(one: Unit, other: Unit) -> float:
    """From base edge to base edge, between the closest models (G2)."""
    return _least_gap(one.circles, other.circles)


def gap_to(unit: Unit, at: Point) -> float:
    return min(dist(centre, at) - radius for centre, radius in unit.circles)


def is_within(one: Unit, other: Unit, reach: float) -> bool:
    return distance_between(one, other) <= reach + EPSILON


def is_near(unit: Unit, model: Outline, reach: float) -> bool:
    """Whether any of a unit is within a range of one model."""
    return bool(unit.models) and least_gap(model, unit.circles) <= reach + EPSILON


def seen_outlines(state: State, unit: Unit) -> tuple[Outline, ...]:
    """Each model's base, without any end that a turn in mid-move has swung into a wall (A6)."""
    if not unit.has_oblongs:
        return unit.outlines
    leg = state.table.ground.leg
    return tuple(
        (middle, *(end for end in ends if not leg(middle.centre, end.centre, end.radius).stop))
        for middle, *ends in unit.outlines
    )


def seen_circles(state: State, unit: Unit) -> tuple[Base, ...]:
    return tuple(chain(*seen_outlines(state, unit))) if unit.has_oblongs else unit.bases


def sees(state: State, one: Unit, other: Unit) -> bool:
    seen = state.table.sight.between(seen_circles(state, one), seen_circles(state, other))
    return any(map(any, seen))


def nearest_first(unit: Unit, enemy: Unit, among: Iterable[int] | None = None) -> tuple[int, ...]:
    """The numbers of a unit's models in the order in which they fall: the leader last (G14)."""
    indexes = range(len(unit.models)) if among is None else among
    order = sorted(indexes, key=lambda i: (i == 0, least_gap(unit.outlines[i], enemy.circles)))
    return tuple(unit.models[index].number for index in order)
