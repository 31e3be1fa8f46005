"""Candidate plots in a mission: a ship's assignment, its quarry and its ward, beside the fight."""

from collections.abc import Sequence
from math import ceil, dist, inf
from random import Random

from propcache.api import cached_property

from game.bots.candidate import Candidate, ranked
from game.bots.heuristics.dead_ground import Watch
from game.bots.missions.pace import turns_left
from game.bots.missions.stakes import caution
from game.games.delta_vector.bot.elite_plots import ElitePlotter
from game.games.delta_vector.bot.estimates import damage_at, firepower, is_screened, nearest_on
from game.games.delta_vector.bot.missions.allocation import assignment_of, would_lose_by_leaving
from game.games.delta_vector.bot.missions.assignments import Assignment
from game.games.delta_vector.bot.missions.pursuit import Leg
from game.games.delta_vector.bot.missions.stakes import (
    bounties,
    excess_stake,
    is_mission,
    share_lost,
)
from game.games.delta_vector.bot.missions.stations import Station
from game.games.delta_vector.bot.missions.work import with_declared_work
from game.games.delta_vector.bot.plots import MOST_TARGETS, Plotter
from game.games.delta_vector.rules.movement import Ending, Track
from game.games.delta_vector.rules.plotting import ShipPlotting, ship_along
from game.games.delta_vector.rules.state import Ship
from game.games.delta_vector.rules.weapons import firing_stretches
from game.geometry.plane import EPSILON, Point, shifted
from game.rules.leaving import scores_by_leaving
from game.rules.plotting import PlannedAttack, Plot

_NEAR = 12.0  # Inches nearer that an enemy seems, for each point that its hull is worth above one.
_ON_THE_SIDE = 0.3  # What the range to the enemy counts for, to a ship that has another purpose.
_AIMED_AT = 0.5  # The share of an enemy's possible fire that a ship at stake must expect.
_NEXT_TURN = 0.6  # What that fire counts for if it is a turn away.
_THRUST_USED, _SCREENED = 0.6, 0.4  # By an enemy, to close; what a rock leaves of its shot.
_REPLY = 0.4  # The share of an enemy's fire that an attack draws.
_MISSED = 0.4  # The share of its fire that a side loses, net, in each turn after a ship has left.
_DESPERATE, _POINT_BLANK = 0.75, 4.0  # With less caution than this it closes to so many inches.


class MissionPlotter(Plotter):
    def __init__(self, plotting: ShipPlotting, guesses: Sequence[Ship] = ()) -> None:
        super().__init__(plotting, guesses)
        self.believed = with_declared_work(self.believed)
        self.caution = caution(self.believed, self.ship.side)
        self.stake = excess_stake(self.believed, self.ship)
        given = None if self.ship.moved else assignment_of(self.believed, self.ship)
        self.assignment = given and given.skirting(self.believed, self.ship)
        self.station = Station(self.believed, self.ship, self.thrusts[self.ship.id])
        self._moves: dict[Track, float] = {}

    def candidates(self, random: Random) -> list[Candidate]:
        """None delays an assignment more than the best does, since a search would miss the cost."""
        plots = ranked(super().candidates(random))
        if not (self.assignment and self.assignment.haste > 0):
            return plots
        moves = [self._whole_moves(each) for each in plots]
        return [each for each, taken in zip(plots, moves, strict=True) if taken <= moves[0]]

    def _whole_moves(self, candidate: Candidate) -> float:
        assert isinstance(candidate.answer, Plot)
        moves = self._moves_after(self.plotting.track(candidate.answer.end))
        return ceil(moves - EPSILON) if moves < inf else inf

    def course_worth(self, track: Track) -> float:
        worth = 0.0
        if self.assignment:
            worth = self.assignment.worth(self.state, self.ship, self._moves_after(track))
        if track.ending is Ending.OFF_TABLE:
            return worth - self._cost_of_leaving(track)
        worth += self._position_worth(track) - self._danger_cost(track)
        return worth if self._is_navigable(track) else worth - self._hazard_cost(track)

    def volley(self, track: Track, at: float, enemy: Ship) -> tuple[float, list[int]]:
        worth, fired = super().volley(track, at, enemy)
        if not fired:
            return worth, fired
        inches, speed = dist(track.at(at), enemy.at), dist(track.velocity, enemy.velocity)
        damage = damage_at(self.state, self.ship, inches, speed)
        reply = _REPLY * self._readiness(enemy) * damage_at(self.state, enemy, inches, speed)
        worth += self._bounties[enemy.id] * share_lost(enemy, damage)
        return worth - self.caution * self.stake * share_lost(self.ship, reply), fired

    def _targets(self) -> list[Ship]:
        def seeming_distance(enemy: Ship) -> float:
            extra = min(self._bounties[enemy.id] / enemy.wounds, 1)
            return dist(enemy.at, self.plotting.drift) - _NEAR * extra

        return sorted(self.state.known_enemies(self.ship.side), key=seeming_distance)[:MOST_TARGETS]

    @cached_property
    def _bounties(self) -> dict[str, float]:
        return bounties(self.believed, self.ship.side)

    def _best_attacks(self, end: Point, track: Track) -> tuple[float, tuple[PlannedAttack, ...]]:
        worth, attacks = super()._best_attacks(end, track)
        return (worth, attacks) if worth > 0 else (0, ())

    def _reason(self, attacks: Sequence[PlannedAttack]) -> str:
        purpose = self.assignment.purpose if self.assignment else self.station.purpose
        if self.ship.moved or not (self.assignment or self.flies_again):
            purpose = ""
        elif not purpose and self.stake and not attacks:
            purpose = "too much rides on it to risk its hull"
        if attacks or self.incoming or not purpose:
            return "; ".join(filter(None, (purpose, super()._reason(attacks))))
        return purpose

    def _ends(self, random: Random) -> list[Point]:
        ends, ship = super()._ends(random), self.ship
        if not (assignment := self.assignment):
            # Only the straight burn may bring a quarry in range.
            quarries = self.station.quarries[:1] if self.weapons else []
            return [*ends, *(self.plotting.within_thrust(each.ship.at) for each in quarries)]
        voyage = assignment.voyage(self.believed, ship)
        ends += (
            *voyage.stops[:1],
            *assignment.navigator(self.believed, ship).ends(ship.at, ship.velocity),
        )
        ends = list(dict.fromkeys(map(self.plotting.within_thrust, ends)))
        self._search_on(assignment, [*map(self.plotting.track, ends)])
        if voyage.stops:  # It was found with a wider beam than each of these has.
            planned = self.plotting.track(self.plotting.within_thrust(voyage.stops[0]))
            if planned.ending is Ending.CLEAR:
                self._moves[planned] = min(self._moves[planned], max(voyage.moves, 1))
        return ends

    def _moves_after(self, track: Track) -> float:
        """Those that its assignment would take in all, with this one."""
        if self.assignment and track not in self._moves:
            self._search_on(self.assignment, [track])
        return self._moves.get(track, inf)

    def _search_on(self, assignment: Assignment, tracks: Sequence[Track]) -> None:
        staying = [each for each in tracks if each.ending is not Ending.OFF_TABLE]
        if assignment.zones:
            staying = [each for each in staying if not self._is_watched(each, assignment.zones)]
        going = [(0.0, 0.0) if e.ending is Ending.STRIKE else e.velocity for e in staying]
        navigator = assignment.navigator(self.believed, self.ship, moves_made=1)
        voyages = navigator.voyages([each.end for each in staying], going)
        for track in tracks:
            self._moves[track] = 1 if navigator.chart.is_exit and self._scores(track) else inf
        self._moves |= {t: 1 + each.moves for t, each in zip(staying, voyages, strict=True)}

    def _is_watched(self, track: Track, zones: Sequence[Watch]) -> bool:
        pickets = [
            (enemy, reach)
            for enemy in self.state.known_enemies(self.ship.side)
            for bases, reach in zones
            if enemy.bases == bases
        ]
        return any(firing_stretches(self.state, pickets, self.ship, track.path))

    def _scores(self, track: Track) -> bool:
        there = ship_along(self.ship, track, 1)
        return track.ending is Ending.OFF_TABLE and scores_by_leaving(self.state, there)

    def _is_navigable(self, track: Track) -> bool:
        """Whether a safe way on from a course is known, so that it need not be able to stop."""
        if not self.assignment or track.ending is not Ending.CLEAR:
            return False
        moves, navigator = (
            self._moves_after(track),
            self.assignment.navigator(self.believed, self.ship),
        )
        is_in_time = self.assignment.chance(self.state, self.ship, moves) > 0
        return is_in_time and ceil(moves - EPSILON) != navigator.rush

    def _cost_of_leaving(self, track: Track) -> float:
        """A ship may flee by any edge, for half its hull, rather than be lost (DV25)."""
        state, ship = self.believed, self.ship
        turns = (turns_left(state) - 1) * bool(state.on_table(ship.side.other))
        missed = _MISSED * firepower(state, ship) * turns
        if self._scores(track):
            is_sent = self.assignment and self.assignment.destination.edge
            return missed * bool(self.station.ward) if is_sent else missed + self._worst_position
        if not self.stake or self.assignment or would_lose_by_leaving(state, ship):
            return self._hazard_cost(track)
        return missed + state.rules.leaving_share * ship.wounds + self._worst_position

    @cached_property
    def _worst_position(self) -> float:
        """So that a ship does not leave merely because it is badly placed."""
        return max(-self._position_worth(self.plotting.track(self.plotting.drift)), 0) + 1

    def _danger_cost(self, track: Track) -> float:
        """Of the fire that a ship at stake, or one that guards a lead, must expect."""
        ship, wary = self.ship, max(self.caution - 1, 0)
        if not (self.stake or wary):
            return 0
        damage = sum(self._expected_fire(enemy, track) for enemy in self.enemies)
        if track.ending is Ending.STRIKE:
            damage += track.strike_damage(self.state)
        hull = min(damage, ship.wounds) * (wary + bool(self.stake) * (not self.weapons))
        return self.caution * self.stake * share_lost(ship, damage) + hull

    def _expected_fire(self, enemy: Ship, track: Track) -> float:
        """From one enemy: as the ship crosses its zone, later in this turn, and in the next."""
        speed, thrust = dist(track.velocity, enemy.velocity), self.thrusts[enemy.id]

        def attack(start: Point, end: Point, burn: float, at: Point) -> float:
            near = nearest_on(start, end, at)
            inches = max(dist(near, at) - _THRUST_USED * burn, 0)
            damage = damage_at(self.state, enemy, inches, speed)
            is_behind_rock = damage and is_screened(self.state.table, near, at)
            return damage * _SCREENED if is_behind_rock else damage

        total, drift = 0.0, enemy.drift
        if self._zone_crossing(track, enemy):
            total += _REPLY * self._readiness(enemy) * attack(track.start, track.end, 0, enemy.at)
        if not enemy.activated:
            total += _AIMED_AT * attack(enemy.at, drift, thrust * (not enemy.moved), track.end)
        if self.flies_again:
            then = shifted(track.end, track.velocity, 0.5)
            total += (
                _AIMED_AT * _NEXT_TURN * attack(drift, shifted(drift, enemy.velocity), thrust, then)
            )
        return total

    def _speed_cost(self, track: Track) -> float:
        station = self.station
        return (
            0 if self.assignment or station.quarries or station.ward else super()._speed_cost(track)
        )

    def _range_cost(self, track: Track, then: Point) -> float:
        """In place of the best range to the nearest enemy, whatever the mission asks of it."""
        station, own = self.station, Leg(shifted(track.end, track.velocity, -1), track.end)
        if not (self.assignment or station.purpose):
            return super()._range_cost(track, then)
        is_brawling = firepower(self.state, self.ship) and not station.quarries
        cost = _ON_THE_SIDE * super()._range_cost(track, then) if is_brawling else 0
        if self.assignment:
            return cost - _ON_THE_SIDE * station.chase_worth(own)
        return cost - station.chase_worth(own) + station.straying_cost(own, then)

    @property
    def _best_range(self) -> float:
        is_desperate = self.caution < _DESPERATE and self.has_guns and not self.stake
        return _POINT_BLANK if is_desperate else super()._best_range


class EliteMissionPlotter(MissionPlotter, ElitePlotter):
    """The mission's terms, on top of the elite's count of replies."""


def plotter_for(plotting: ShipPlotting, guesses: Sequence[Ship], is_elite: bool) -> Plotter:
    if is_mission(plotting.state):
        return (EliteMissionPlotter if is_elite else MissionPlotter)(plotting, guesses)
    return (ElitePlotter if is_elite else Plotter)(plotting, guesses)
