"""Which way a unit should face, and where a mover shows its flank (A6, A7)."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from game.bots.heuristics.firing_angles import Aspect, Stance, aspect_of
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import bearing
from game.geometry.plane import Point, centroid, heading
from game.geometry.stretches import Stretches
from game.rules.move_under_way import MoveUnderWay
from game.rules.reaction_points import points_and_ends, points_worth_trying

_FACED = 3  # Enemies that a unit considers facing squarely.
_LEAST_PULL = 1e-3  # Even a harmless enemy is better faced than not, and the nearer the more so.
_FLANK_SAMPLES = 24


class Concern(NamedTuple):
    """An enemy, and how much the fire between it and a unit matters."""

    enemy: Unit
    weight: float


def facings_to_try(at: Point, concerns: Sequence[Concern]) -> list[float]:
    """First the middle of the threat, which leaves most margin, and then the chief enemies."""
    pulls = [
        (heading(at, enemy.centre), weight + _LEAST_PULL / (1 + rank))
        for rank, (enemy, weight) in enumerate(concerns)
    ]
    middle = centroid([(x * pull, y * pull) for (x, y), pull in pulls])
    chief = sorted(concerns, key=lambda each: -each.weight)[:_FACED]
    return [bearing((0, 0), middle), *(bearing(at, each.enemy.centre) for each in chief)]


def facing_at_deployment(state: State, unit: Unit, at: Point) -> float | None:
    """Towards the enemy's units, or for each that is yet to come, its zone."""
    if not unit.facing_matters:
        return None
    zone = centroid(state.mission.forces[unit.side.other].zone)
    enemies = (each for each in state.units if each.side is not unit.side and each.models)
    return bearing(at, centroid([e.centre if e.on_table else zone for e in enemies] or [zone]))


def points_to_shoot_at(
    state: State, move: MoveUnderWay[Any], shooter: Unit, stretches: Stretches
) -> list[float]:
    """The usual points of a move and, in order with them, one wherever a weak side shows."""
    points, mover = points_worth_trying(stretches), state.unit(move.unit)
    if not (armoured := [each for each in mover.profiles if Aspect.REAR.save_penalty(each)]):
        return points

    def penalty(at: float) -> int:
        aspect = aspect_of(state, Stance.of(move.mover_at(state, at)), shooter.centre)
        return aspect.save_penalty(armoured[0])

    samples = points_and_ends(stretches, _FLANK_SAMPLES)
    return sorted({*points, *_middles_of_runs(samples, penalty)})


def _middles_of_runs(points: Iterable[float], of: Callable[[float], int]) -> list[float]:
    runs = (list(run) for value, run in groupby(points, key=of) if value)
    return [run[len(run) // 2] for run in runs]
