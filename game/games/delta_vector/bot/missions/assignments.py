"""Somewhere that a ship must get to in time, and what a course is worth for getting there."""

from dataclasses import dataclass, replace
from math import ceil, hypot, inf
from typing import Self

from game.bots.heuristics.dead_ground import Watch
from game.bots.missions.journeys import Target
from game.bots.missions.pace import Pace, pace_of, turns_left
from game.engine.mission import Task
from game.games.delta_vector.bot.estimates import damage_at
from game.games.delta_vector.bot.missions.charts import chart_for
from game.games.delta_vector.bot.missions.navigation import Navigator, Voyage
from game.games.delta_vector.rules.abilities import lasting_thrust
from game.games.delta_vector.rules.fleet import control_zone
from game.games.delta_vector.rules.state import Battle, Ship
from game.games.delta_vector.rules.weapons import reacting_weapons
from game.geometry.plane import EPSILON

_MARGIN, _NO_MARGIN = 1.5, 0.2  # The spare moves that it wants, and the chance lost with none.
_SPARE_THRUST = 0.25
_CRIPPLING = 0.5  # The share of its hull that a ship steers round a zone to keep.
_CRUISE, _TOP_SPEED = 0.4, 2.5  # In Thrusts: what a turn adds to the mean speed, and its limit.


@pace_of.register
def _(state: Battle, ship: Ship) -> Pace:
    """A mean over the turns that are left, for the shared estimates of what a task would change."""
    thrust, speed = ship.profile.thrust, hypot(*ship.velocity)
    gain = _CRUISE * thrust * (turns_left(state) + 1)
    return Pace(min(speed + gain, max(_TOP_SPEED * thrust, speed)))


def moves_left(state: Battle, ship: Ship) -> int:
    return turns_left(state) - ship.moved


def turns_until(ship: Ship, moves: float) -> float:
    """From the start of this one. A move that needs all the thrust counts for a little more."""
    whole = ceil(moves - EPSILON)
    return whole - _SPARE_THRUST * (whole - moves) + ship.moved


def _is_a_picket(state: Battle, enemy: Ship, ship: Ship) -> bool:
    if any(enemy.velocity) or not (
        state.rules.may_react(enemy.side) and reacting_weapons(state, enemy)
    ):
        return False
    inches = control_zone(state, enemy) / 2
    return damage_at(state, enemy, inches, ship.profile.thrust) >= _CRIPPLING * ship.wounds


@dataclass(frozen=True)
class Assignment:
    purpose: str
    """For a reason, as in "it runs for the east edge"."""
    destination: Target
    points: float
    haste: float
    """The share of the points that each move's delay puts at risk."""
    actions: int = 0
    """The activations that must begin there."""
    then: int = 0
    """The moves that it must keep for its next assignment."""
    is_last: bool = False
    """The ship is then gone, or must stay until the game ends."""
    task: Task | None = None
    at_stake: float = 0
    """The points that are lost with the ship. They are fewer if another could take its place."""
    zones: tuple[Watch, ...] = ()
    """The Control Zones that it steers round."""

    def skirting(self, state: Battle, ship: Ship) -> Self:
        """Round the zones of ships at rest, if one shot could cripple it and there is time."""
        pickets = (e for e in state.known_enemies(ship.side) if _is_a_picket(state, e, ship))
        zones = tuple(Watch(each.bases, control_zone(state, each)) for each in pickets)
        if not zones:
            return self
        careful = replace(self, zones=zones)
        return careful if careful.voyage(state, ship).moves <= self.deadline(state, ship) else self

    def deadline(self, state: Battle, ship: Ship) -> int:
        """The most moves that it can take."""
        return moves_left(state, ship) - max(self.actions, self.then)

    def navigator(self, state: Battle, ship: Ship, moves_made: int = 0) -> Navigator:
        """A ship need not brake for a place that it will reach just as the game ends."""
        chart = chart_for(state.table, ship.radius, self.destination, self.zones)
        must_stay = self.actions > 1 or self.then or state.rules.extra_turn_chance
        rush = None if must_stay or chart.is_exit else self.deadline(state, ship) - moves_made
        return Navigator(chart, lasting_thrust(state, ship), rush)

    def voyage(self, state: Battle, ship: Ship) -> Voyage:
        navigator = self.navigator(state, ship)
        if not navigator.chart.is_reachable:
            return Voyage(inf, ())
        voyage = navigator.voyage(ship.at, ship.velocity)
        if voyage.moves and self.is_done_here(state, ship):
            return Voyage(0, ())
        return voyage

    def is_done_here(self, state: Battle, ship: Ship) -> bool:
        """Whether it is there, and its speed no longer matters."""
        is_due = self.actions == 1 and not ship.activated
        chart = chart_for(state.table, ship.radius, self.destination)
        return (is_due or not moves_left(state, ship)) and chart.holds(ship.at)

    def chance(self, state: Battle, ship: Ship, moves: float) -> float:
        """Of being in time, if it takes so many moves."""
        if moves == inf:
            return 0
        deadline = self.deadline(state, ship) + (moves == 0 and ship.moved and not ship.activated)
        late = ceil(moves - EPSILON) - deadline
        if late > 0:
            return state.rules.extra_turn_chance * (1 - _NO_MARGIN) * (late == 1)
        doubt = max(1 - (deadline - moves) / _MARGIN, 0) * min(max(moves - 1, 0), 1)
        return 1 - _NO_MARGIN * doubt

    def worth(self, state: Battle, ship: Ship, moves: float) -> float:
        """A course that is too late is still better the sooner it arrives."""
        delay = turns_until(ship, min(moves, moves_left(state, ship) + 2))
        return self.points * (self.chance(state, ship, moves) - self.haste * delay)
