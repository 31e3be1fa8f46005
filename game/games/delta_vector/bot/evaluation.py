"""The chance of winning a Delta Vector battle. Every feature is in points of hull."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import dist, hypot, sqrt, tanh

from propcache.api import cached_property

from game.bots.heuristics.calibration import Calibration
from game.bots.heuristics.evaluation import (
    Features,
    LinearEvaluation,
    weights_beside,
    with_required_goals,
)
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.games.delta_vector.bot.estimates import (
    USUAL_RANGE,
    approach,
    is_beyond_sensors,
    is_screened,
    loaded_weapons,
    nearest_on,
    smooth_damage,
    speed_penalty,
)
from game.games.delta_vector.bot.missions.allocation import assignment_of
from game.games.delta_vector.bot.missions.prospects import Prospects
from game.games.delta_vector.bot.missions.stakes import is_mission
from game.games.delta_vector.rules.abilities import lasting_thrust, weapon_now
from game.games.delta_vector.rules.movement import can_stop_safely
from game.games.delta_vector.rules.state import Battle, DeltaVectorRules, Ship, Weapon
from game.games.delta_vector.rules.weapons import loads_left, reacting_weapons
from game.geometry.plane import offset, shifted
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.goals import points_pending

_SCALE, _SCALE_AT_END = 0.6, 0.5  # For one attack still to come, and the attacks added to those.
_TURNS_AHEAD = 3  # The most later attacks that a ship adds to the scale.
_CRASH = 2.0  # Hull that a ship which cannot pull out is likely to give away.
_SCREENED = 0.4  # What is left of a shot that has an asteroid across it.
_MISSILE_REPLY = 0.4  # What a reply with missiles adds, since they could have been fired anyway.
_SLOW_PENALTY = 2  # For reacting with a slow weapon.
_THRUST_USED = 0.6  # The share that a ship spends on closing with its target.
_TARGET_LEAD = 0.4  # The share of its next move that a target has made when it is attacked.
_OVERKILL = 0.5  # Hull that counts beyond what a target has left.
_USUAL_CQ = 7
_DOUBT = 0.7  # What a standard deviation of the points still to come adds to the scale.


@dataclass(frozen=True, eq=False)
class _ShipSummary:
    """A search changes few ships, so these are shared, and what each pair could do is cached."""

    table: Table
    rules: DeltaVectorRules
    ship: Ship
    thrust: float
    loaded: tuple[Weapon, ...]
    reacting: tuple[Weapon, ...]

    @cached_property
    def will_crash(self) -> bool:
        ship = self.ship
        return not can_stop_safely(self.table, ship, self.thrust, ship.at, ship.velocity)


_summary = table_cache(maxsize=256)(_ShipSummary)


class Evaluation(LinearEvaluation):
    weights = weights_beside(__file__)
    calibration = Calibration.beside(__file__)

    def __init__(self, state: Battle) -> None:
        self._state, self._later_turns = state, state.rules.turns - state.turn
        self._sides = {side: [*self._summaries(side)] for side in Side}
        self.turns, ships = state.rules.turns, state.on_table()
        self.turns_left = self._later_turns + sum(map(self._is_to_act, ships)) / (len(ships) or 1)
        later = min(self._later_turns, _TURNS_AHEAD)
        attacks = sum(later + self._is_to_act(ship) for ship in ships)
        self.scale = _SCALE * sqrt(attacks + _SCALE_AT_END)
        self._goals = {side: _points_met(state, side) for side in Side}
        if is_mission(state) and not state.result:
            expected = dict(zip(Side, map(Prospects(state).of, Side), strict=True))
            self._goals = {side: each.points for side, each in expected.items()}
            self.scale = hypot(self.scale, *(_DOUBT * each.doubt for each in expected.values()))

    def red_chance(self) -> float:
        state = self._state
        red = super().red_chance()
        return with_required_goals(state, red, lambda side: Prospects(state).chance_of_a_goal(side))

    def features(self, side: Side) -> Features:
        state, later, enemies = self._state, self._later_turns, self._sides[side.other]
        waiting = [enemy for enemy in enemies if self._is_to_act(enemy.ship)]
        now = reactions = next_turn = guns = missiles = crashes = 0.0
        for own in self._sides[side]:
            if self._is_to_act(own.ship):
                now += max((_attack(own, enemy, False) for enemy in enemies), default=0)
            if state.rules.may_react(side):
                reactions += max((_reaction(own, enemy) for enemy in waiting), default=0)
            if later:
                next_turn += max((_attack(own, enemy, True) for enemy in enemies), default=0)
            if later or not own.ship.moved:
                crashes += _CRASH * (own.will_crash and not self._is_leaving(own.ship))
        in_play = Whereabouts.ON_TABLE, Whereabouts.WAITING
        for ship in (u for u in state.units if u.side is side and u.whereabouts in in_play):
            turns_alive = later * tanh(ship.wounds / later) if later else 0
            for index, weapon in enumerate(state.weapons(ship)):
                damage = smooth_damage(state.rules, weapon, USUAL_RANGE, 0)
                if (loads := loads_left(state, ship, index)) is None:
                    guns += damage * turns_alive
                else:
                    missiles += damage * min(loads, turns_alive)
        return {
            "points": state.score[side] + self._goals[side],
            "damage_now": now,
            "reaction_damage": reactions,
            "damage_next_turn": next_turn,
            "guns": guns,  # What they could take in the rest of the game, as for missiles.
            "missiles": missiles,
            "crash_damage": crashes,
        }

    def _summaries(self, side: Side) -> Iterator[_ShipSummary]:
        state = self._state
        for ship in state.on_table(side):
            loaded, thrust = loaded_weapons(state, ship), lasting_thrust(state, ship)
            reacting = tuple(state.weapons(ship)[index] for index in reacting_weapons(state, ship))
            if state.has_abilities:
                now = partial(weapon_now, state, ship)
                loaded, reacting = tuple(map(now, loaded)), tuple(map(now, reacting))
            yield _summary(state.table, state.rules, ship, thrust, loaded, reacting)

    def _is_leaving(self, ship: Ship) -> bool:
        """A ship with a way to its exit need not be able to stop."""
        assignment = assignment_of(self._state, ship) if is_mission(self._state) else None
        return bool(assignment and assignment.destination.edge)

    def _is_to_act(self, ship: Ship) -> bool:
        return not ship.activated or ship.id in self._state.activation.ships


def _points_met(state: Battle, side: Side) -> float:
    """Of the goals that are met as things stand, and are not yet in the score (M5)."""
    return sum(points_pending(state, side, each) for each in state.mission.forces[side].goals)


@table_cache(maxsize=4096)
def _attack(own: _ShipSummary, target: _ShipSummary, is_next_turn: bool) -> float:
    """What a ship's activation could take from an enemy."""
    rules, ship, enemy = own.rules, own.ship, target.ship
    at, aim = ship.at, enemy.at
    if is_next_turn:
        at, aim = ship.drift, shifted(enemy.drift, enemy.velocity, _TARGET_LEAD)
    if is_next_turn or not ship.moved:
        at = nearest_on(at, approach(ship, at, aim, _THRUST_USED * own.thrust), aim)
    penalty = speed_penalty(rules, hypot(*offset(ship.velocity, enemy.velocity))) + (
        0 if is_next_turn else ship.reactions
    )
    damage = sum(
        smooth_damage(rules, weapon, dist(at, aim), penalty if weapon.kind != "missile" else 0)
        for weapon in own.loaded
    )
    if is_beyond_sensors(rules, dist(at, aim)):
        return 0.0
    if damage and is_screened(own.table, at, aim):
        damage *= _SCREENED
    return min(damage, enemy.wounds + _OVERKILL) * ship.cq / _USUAL_CQ


@table_cache(maxsize=2048)
def _reaction(own: _ShipSummary, target: _ShipSummary) -> float:
    """What a ship's best reaction shot could take from an enemy as it drifts past."""
    rules, ship, enemy = own.rules, own.ship, target.ship
    distance = dist(nearest_on(enemy.at, enemy.drift, ship.at), ship.at)
    if is_beyond_sensors(rules, distance):
        return 0.0
    penalty = speed_penalty(rules, hypot(*offset(ship.velocity, enemy.velocity))) + ship.reactions
    shots = (
        smooth_damage(rules, each, distance, ship.reactions) * _MISSILE_REPLY
        if each.loads
        else smooth_damage(rules, each, distance, penalty + _SLOW_PENALTY * each.slow)
        for each in own.reacting
    )
    return max(shots, default=0) * ship.cq / _USUAL_CQ
