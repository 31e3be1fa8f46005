"""Where another ship will be, and what a course is worth for meeting it there."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from game.bots.missions.pace import turns_left
from game.engine.records import evolve
from game.games.delta_vector.bot.estimates import damage_at, nearest_on
from game.games.delta_vector.bot.missions.allocation import assignment_of
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import Point, heading, lerp, offset, shifted
from game.rules.leaving import exit_goals

_TURNS_AHEAD = 3
_THRUST_USED = 0.45  # The share that a ship can spend on one turn's shot without spoiling the rest.
_LATER = 0.8  # What a shot counts for, beside one in the turn before.
_MOST_BURNS = 3
_COASTING = 2  # The moves for which a ship with no assignment is expected to hold its course.


class Leg(NamedTuple):
    """One turn's move."""

    start: Point
    end: Point
    is_exit: bool = False

    @property
    def middle(self) -> Point:
        """Where to expect the ship. One that leaves can be caught only before it moves."""
        return self.start if self.is_exit else lerp(self.start, self.end, 0.5)


def expected_legs(state: Battle, ship: Ship) -> list[Leg]:
    """Its moves in the next few turns, from the turn after this, until it leaves."""
    assignment, turns = assignment_of(state, ship), min(turns_left(state) - 1, _TURNS_AHEAD)
    stops = assignment.voyage(state, ship).stops if assignment else tuple(_coasting(state, ship))
    leaves = bool(assignment and assignment.destination.edge and stops)
    path = [ship.at, *stops]
    if not leaves:
        path += path[-1:] * (turns + 1)
    legs = [Leg(*ends, leaves and ends[1] == path[-1]) for ends in pairwise(path)]
    return legs[not ship.moved :][:turns]


def _coasting(state: Battle, ship: Ship) -> Iterator[Point]:
    width, height = state.board.size
    for moves in range(1, _COASTING + 1):
        x, y = shifted(ship.at, ship.velocity, moves)
        yield min(max(x, 0), width), min(max(y, 0), height)


def under_way(state: Battle, ship: Ship) -> Ship:
    """An unknown ship that has an exit is taken to have been burning for it."""
    edges = [goal.edge for goal in exit_goals(state, ship) if goal.edge]
    if not edges or any(ship.velocity) or ship.hidden:
        return ship
    speed = ship.profile.thrust * min(state.turn - max(ship.arrives, 1), _MOST_BURNS)
    way = heading(ship.at, edges[0].nearest(ship.at, state.board.size))
    return evolve(ship, velocity=shifted((0, 0), way, max(speed, 0)))


def gaps(own: Leg, thrust: float, legs: Sequence[Leg]) -> Iterator[float]:
    """How near to another ship it could come in each later turn, after this move."""
    velocity = offset(own.start, own.end)
    for turn, leg in enumerate(legs, 1):
        start, end = (shifted(own.end, velocity, moves) for moves in (turn - 1, turn))
        burn = _THRUST_USED * thrust * turn * (turn + 1) / 2
        yield max(dist(nearest_on(start, end, leg.middle), leg.middle) - burn, 0)


def later_damage(state: Battle, ship: Ship, own: Leg, thrust: float, legs: Sequence[Leg]) -> float:
    """What a ship could do to another in the next few turns, after this move."""
    total = 0.0
    for turn, (leg, inches) in enumerate(zip(legs, gaps(own, thrust, legs), strict=True), 1):
        speed = dist(offset(own.start, own.end), offset(leg.start, leg.end))
        damage = damage_at(state, ship, inches, speed - _THRUST_USED * thrust * turn)
        total += damage * _LATER ** (turn - 1) / (1 + leg.is_exit)
    return total
