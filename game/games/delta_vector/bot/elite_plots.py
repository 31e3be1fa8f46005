"""The elite's candidate plots, which count the reply to each attack and protect a lead."""

from collections.abc import Sequence
from typing import NamedTuple

from propcache.api import cached_property

from game.engine.dice import Modifiers
from game.engine.records import evolve
from game.engine.sides import Side
from game.games.delta_vector.bot.estimates import (
    D10,
    approach,
    damage_worth,
    is_screened,
    loaded_weapons,
    nearest_on,
)
from game.games.delta_vector.bot.evaluation import Evaluation
from game.games.delta_vector.bot.plots import Plotter
from game.games.delta_vector.rules.fleet import mates
from game.games.delta_vector.rules.movement import Track
from game.games.delta_vector.rules.plotting import ship_along
from game.games.delta_vector.rules.state import Ship, Weapon
from game.games.delta_vector.rules.weapons import (
    counter_terms,
    reacting_weapons,
    reaction_terms,
)
from game.geometry.plane import Point, offset
from game.rules.plotting import PlannedAttack

_PER_LATER_SHOT = 0.08  # What a ship's reaction costs each shot that it has yet to fire (DV18).
_LATER_REACTIONS = 0.5  # The shots that its later reactions add to those.
_INTERCEPTED = 0.3  # The share of a salvo that point defence stops, if it passes its contest.
_KILL_BONUS = 0.4
_EXPOSURE = 0.25  # The share of what an enemy could gain that it would not have gained elsewhere.
_NEXT_TURN = 0.2  # What a chance in the next turn is worth, beside one in this.
_SCREENED = 0.3  # What is left of an attack on a ship that is behind an asteroid.
_THRUST_USED = 0.7  # The share that a ship spends on closing with its target.
_AHEAD, _BEHIND = 0.62, 0.4  # Chances of winning.


class _Posture(NamedTuple):
    caution: float
    """How much a point of the enemy's reply counts against one of its own."""
    best_range: float | None = None
    reason: str = ""


_EVEN = _Posture(caution=0.7)
_CAREFUL = _Posture(caution=1.05, best_range=30, reason="its side is ahead, so it opens the range")
_BOLD = _Posture(caution=0.35, best_range=3, reason="its side is behind, so it closes the range")


class ElitePlotter(Plotter):
    roughly_rated, exactly_rated = 22, 6

    @cached_property
    def _posture(self) -> _Posture:
        red = Evaluation(self.believed).red_chance()
        chance = red if self.ship.side is Side.RED else 1 - red
        return _CAREFUL if chance > _AHEAD else _BOLD if chance < _BEHIND else _EVEN

    @property
    def _best_range(self) -> float:
        wanted = self._posture.best_range if self.has_guns or self._posture is _CAREFUL else None
        return wanted or super()._best_range

    def _reason(self, attacks: Sequence[PlannedAttack]) -> str:
        return ("" if attacks else self._posture.reason) or super()._reason(attacks)

    def volley(self, track: Track, at: float, enemy: Ship) -> tuple[float, list[int]]:
        _, fired = super().volley(track, at, enemy)
        weapons = [self.weapons[index] for index in fired]
        return self._exchange_worth(ship_along(self.ship, track, at), weapons, enemy), fired

    def _best_attacks(self, end: Point, track: Track) -> tuple[float, tuple[PlannedAttack, ...]]:
        worth, attacks = super()._best_attacks(end, track)
        if worth <= 0 or not attacks:
            return 0, ()
        # An attack ends its target's chance of an Offensive shot (DV13).
        target = self.state.unit(attacks[0].target)
        is_first = (zone := self._zone_crossing(track, target)) and attacks[0].at <= zone[0]
        return worth + (self._offensive_worth(track, target) if is_first else 0), attacks

    def _position_worth(self, track: Track) -> float:
        there, threat = evolve(ship_along(self.ship, track, 1), moved=True), self._activation_worth
        worth = super()._position_worth(track)
        worth -= sum(self._offensive_worth(track, enemy) for enemy in self.enemies)
        worth -= _EXPOSURE * sum(threat(e, there) for e in self.enemies if not e.activated)
        if self.flies_again:
            ours, theirs = _next_turn(there), [*map(_next_turn, self.enemies)]
            worth += _NEXT_TURN * max((threat(ours, each) for each in theirs), default=0)
            worth -= _NEXT_TURN * _EXPOSURE * sum(threat(each, ours) for each in theirs)
        return worth

    def _offensive_worth(self, track: Track, enemy: Ship) -> float:
        """What an enemy would gain by a shot at the ship as it crosses its zone."""
        if not self._zone_crossing(track, enemy):
            return 0
        ship = _at(self.ship, nearest_on(track.start, track.end, enemy.at), track.velocity)
        return max(self._reply_worth(enemy, ship) - self._cost_of_reacting(enemy), 0)

    def _activation_worth(self, ship: Ship, enemy: Ship) -> float:
        """What a ship that has yet to act could gain by making for an enemy."""
        if not ship.moved:
            end = approach(ship, ship.at, enemy.at, _THRUST_USED * self.thrusts[ship.id])
            ship = _at(ship, nearest_on(ship.at, end, enemy.at), offset(ship.at, end))
        worth = max(self._exchange_worth(ship, loaded_weapons(self.state, ship), enemy), 0)
        is_behind_rock = worth and is_screened(self.state.table, ship.at, enemy.at)
        return worth * _SCREENED if is_behind_rock else worth

    def _exchange_worth(self, ship: Ship, weapons: Sequence[Weapon], enemy: Ship) -> float:
        """What an attack would take, less what its replies would."""
        rules = self.state.rules
        terms = counter_terms(rules, ship.reactions, False)
        shots = [(weapon, self._damage(ship, weapon, enemy, terms)) for weapon in weapons]
        gain = damage_worth(sum(damage for _, damage in shots), enemy, _KILL_BONUS)
        if not (gain and rules.may_react(enemy.side)):
            return gain
        passes = _pass_chance(ship) if rules.attacker_can_fail else 1
        salvo = passes * sum(damage for weapon, damage in shots if weapon.kind == "missile")
        reply = max(self._reply_worth(enemy, ship), _INTERCEPTED * salvo * _pass_chance(enemy))
        reply += sum(self._reply_worth(mate, ship) for mate in mates(self.state, enemy))
        posture = self._posture if ship.side is self.ship.side else _EVEN
        return passes * gain - posture.caution * reply + self._cost_of_reacting(enemy)

    def _reply_worth(self, ship: Ship, enemy: Ship) -> float:
        """What a ship's best reaction shot would take."""
        state, rules = self.state, self.state.rules
        weapons = (state.weapons(ship)[index] for index in reacting_weapons(state, ship))
        shots = (
            self._damage(ship, each, enemy, reaction_terms(rules, ship, each), is_reacting=True)
            for each in weapons
        )
        worth = damage_worth(max(shots, default=0), enemy, _KILL_BONUS)
        return worth * _pass_chance(ship) * rules.may_react(ship.side)

    def _cost_of_reacting(self, ship: Ship) -> float:
        shots = 0 if ship.activated else sum(each.shots for each in self.state.weapons(ship))
        return _PER_LATER_SHOT * (shots + _LATER_REACTIONS) * _pass_chance(ship)

    def _damage(
        self, ship: Ship, weapon: Weapon, enemy: Ship, terms: Modifiers, is_reacting: bool = False
    ) -> float:
        line, relative = (ship.at, enemy.at), offset(enemy.velocity, ship.velocity)
        abilities = self._abilities_of(ship, weapon, enemy, is_reacting)
        return self._mean_damage(weapon, line, relative, terms, abilities)


def _pass_chance(ship: Ship) -> float:
    """On a d10, which is near enough for the other kinds of contest."""
    return ship.cq / D10


def _at(ship: Ship, place: Point, velocity: Point) -> Ship:
    return ship_along(ship, Track(place, place, velocity), 0)


def _next_turn(ship: Ship) -> Ship:
    drifted = _at(ship, ship.drift, ship.velocity)
    return evolve(drifted, moved=False, activated=False, reactions=0)
