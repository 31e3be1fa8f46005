"""The route that a unit on an assignment takes under fire, and whether it fights first (M7)."""

from collections.abc import Iterator
from math import ceil, dist
from typing import Any, NamedTuple

from game.bots.heuristics.crossfire import Crossfire
from game.bots.heuristics.roles import is_unarmed
from game.bots.heuristics.worth import unit_worth
from game.bots.missions.duty import Duty
from game.bots.missions.journeys import Target, route_into
from game.bots.missions.jumps import first_jump
from game.bots.missions.pace import pace_of, spare_turns
from game.bots.missions.terrain import chance_by
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Path, heading, length, point_at, shifted
from game.geometry.table import Table
from game.geometry.table_cache import table_cache

_STEP = 3.0  # Inches between the points of a route at which the enemy's fire is tried.
_SHARE_OF_FIRE = 0.7  # Of the fire that a route is open to, what will really come.
_SAFE_ENOUGH = 0.85  # With this chance of coming through, no other route is tried.
_WORTH_A_DETOUR = 1.1  # How many times better than the direct route one must be.
_SIDEWAYS = 5.0, 11.0, 20.0  # Inches to each side of the direct route, by which detours pass.
_CONTACT, _IN_CONTACT = 6.0, 0.5  # A turn so near to an enemy costs this share of a unit.
_TOO_RISKY = 0.6  # With less chance of coming through, a unit that has time fights first.
_TIME_TO_FIGHT = 1.0  # Spare turns.


class PlannedRoute(NamedTuple):
    route: Path
    duty: Duty
    """With the urgency that the enemy's fire leaves it."""


class _Prospect(NamedTuple):
    route: Path
    turns: float
    """Until the assignment is done."""
    survival: float


def planned_route(
    state: State, unit: Unit, duty: Duty, direct: Path, crossfire: Crossfire[Any]
) -> PlannedRoute:
    """The direct route, unless a longer one is so much safer that it is likelier to succeed."""
    table, pace = state.table.for_mover(unit.mobility), pace_of(state, unit).inches
    is_walked = duty.is_exact and first_jump(table.ground, direct, unit.radius) is None
    if not (is_walked and pace and length(direct) and crossfire.enemies):
        return PlannedRoute(direct, duty)
    inches = table.ground.cost(direct, unit.radius)
    best = _Prospect(
        direct, duty.way.turns, _survival(state, unit, direct, inches / pace, crossfire)
    )
    if best.survival < _SAFE_ENOUGH:
        to_beat = _WORTH_A_DETOUR * best.survival * chance_by(state, best.turns)
        for detour, cost in _detours(table, direct, unit.radius, duty.target):
            turns = duty.way.turns + (cost - inches) / pace
            if (in_time := chance_by(state, turns)) > to_beat and spare_turns(state, turns) > 0:
                survival = _survival(state, unit, detour, cost / pace, crossfire)
                if survival * in_time > to_beat:
                    best, to_beat = _Prospect(detour, turns, survival), survival * in_time
    can_fight = not is_unarmed(unit) and spare_turns(state, best.turns) >= _TIME_TO_FIGHT
    fights_first = can_fight and best.survival < _TOO_RISKY
    return PlannedRoute(best.route, duty._replace(urgency=0) if fights_first else duty)


def _survival(
    state: State, unit: Unit, route: Path, turns: float, crossfire: Crossfire[Any]
) -> float:
    """The share of a unit that is left after a route, if the enemy stays where it is."""
    steps = ceil(length(route) / _STEP)
    points = [point_at(route, (step + 1) / steps) for step in range(steps)]
    whole, left = unit_worth(state, unit) or 1, 1.0
    armed = [each.centre for each in crossfire.enemies if not is_unarmed(each)]
    for at, fire in zip(points, crossfire.exposures(points), strict=True):
        contacts = sum(dist(at, each) < _CONTACT for each in armed)
        left *= 1 - min((_SHARE_OF_FIRE * fire / whole + _IN_CONTACT * contacts) * turns / steps, 1)
    return left


@table_cache(maxsize=64)  # They change only when the unit moves, and not when the enemy does.
def _detours(table: Table, direct: Path, radius: float, target: Target) -> list[tuple[Path, float]]:
    """Other routes to a target, each with its cost."""
    router, found = table.router(radius), []
    for via in _waypoints(table, direct, radius):
        first, (rest, _) = router.route(direct[0], via.centre), route_into(table, via, target)
        if first and rest:
            route = *first, *rest[1:]
            found.append((route, table.ground.cost(route, radius)))
    return found


def _waypoints(table: Table, direct: Path, radius: float) -> Iterator[Base]:
    start, end = direct[0], direct[-1]
    middle, (x, y) = point_at((start, end), 0.5), heading(start, end)
    for inches in (each for each in _SIDEWAYS if each < length(direct)):
        bases = (Base(shifted(middle, (-y, x), way * inches), radius) for way in (-1, 1))
        yield from filter(table.ground.can_stand, bases)
