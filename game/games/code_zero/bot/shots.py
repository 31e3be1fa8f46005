"""A quick guess at a Code Zero unit's best shot, from where it stands or after a sample step."""

from collections.abc import Sequence
from itertools import compress
from math import dist
from typing import NamedTuple

from game.bots.heuristics.crossfire import SQUAD_WIDTH
from game.bots.heuristics.destinations import middle_of
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.firing_angles import Stance, view_between
from game.bots.heuristics.positioning import standable, stops_along
from game.games.code_zero.rules.state import Battle, Team
from game.geometry.plane import Base, Point, shifted
from game.rules.cover import has_cover

# The sample steps.
_DIRECTIONS = ((1, 0), (0.5, 0.87), (-0.5, 0.87), (-1, 0), (-0.5, -0.87), (0.5, -0.87))
_STEP = 0.85  # The share of a move.
_LONGEST_STEP = 6  # Inches. An enemy that is further than this out of range is ignored.


class BestShot(NamedTuple):
    worth: float = 0.0
    target: str = ""


def shot_from_here(firepower: Firepower[Team], unit: Team, enemies: list[Team]) -> BestShot:
    return _shot_from(
        firepower, [Stance.of(unit, model.at) for model in unit.models], unit, enemies
    )


def step_towards(state: Battle, unit: Team, enemy: Team) -> Point:
    """A short move along the way to an enemy, which goes round corners as no sample step does."""
    table, start = state.table.for_mover(unit.mobility), middle_of(unit)
    route = table.router(unit.radius).approach(start, middle_of(enemy))
    (at,) = stops_along(table, (start, *route), unit.radius, state.short_move(unit))
    return at


def shot_after_step(
    firepower: Firepower[Team],
    unit: Team,
    enemies: list[Team],
    jumps: bool,
    sought: Sequence[Team] = (),
) -> float:
    """It also tries a step towards each of the `sought` enemies."""
    state: Battle = firepower.state
    table, start = state.table.for_mover(unit.mobility), unit.models[0].at
    step = (state.rules.jump if jumps else state.short_move(unit)) * _STEP
    points = [shifted(start, direction, step) for direction in _DIRECTIONS]
    if jumps:
        points = standable(table, points, unit.radius)
    else:
        points = [at for at in points if not table.ground.leg(start, at, unit.radius).stop]
        points += (step_towards(state, unit, each) for each in sought)
    return _shot_from(firepower, [Stance(unit, at) for at in points], unit, enemies).worth


def _shot_from(
    firepower: Firepower[Team], stances: list[Stance], unit: Team, enemies: list[Team]
) -> BestShot:
    state, best = firepower.state, BestShot()
    reach = state.weapon_range(unit) + SQUAD_WIDTH + _LONGEST_STEP
    near = [each for each in enemies if stances and dist(unit.centre, each.centre) <= reach]
    if not near:
        return best
    ends = [base for each in near for base in (each.bases[0], each.bases[-1])]
    least = firepower.least_shot(unit)
    rows = state.table.sight.centre_lines([Base(e.at, unit.radius) for e in stances], ends).tolist()
    for index, enemy in enumerate(near):
        seeing = compress(stances, (any(row[2 * index :][:2]) for row in rows))
        if by_range := {dist(each.at, enemy.centre): each for each in seeing}:
            inches, cover = min(by_range) - SQUAD_WIDTH, has_cover(state, enemy.bases[0])
            view = view_between(state, by_range[min(by_range)], Stance.of(enemy))
            if (worth := firepower.worth(unit, enemy, inches, cover, view)) and worth >= least:
                best = max(best, BestShot(worth, enemy.id))
    return best
