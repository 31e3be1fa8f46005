"""How the elite plots a ship: each attack is an exchange, and a lead is something to keep."""

from collections.abc import Sequence
from functools import cached_property
from math import dist
from typing import NamedTuple

from game.engine.dice import Modifiers
from game.engine.records import evolve
from game.engine.sides import Side
from game.games.delta_vector.bot.evaluation import appraise
from game.games.delta_vector.bot.plots import Pilot
from game.games.delta_vector.rules.fleet import mates
from game.games.delta_vector.rules.movement import Track, asteroids_on, nearest_on
from game.games.delta_vector.rules.plotting import ship_along
from game.games.delta_vector.rules.state import Ship, Weapon
from game.games.delta_vector.rules.weapons import (
    counter_terms,
    loads_left,
    mean_harm,
    reacting_weapons,
    reaction_terms,
    shots_across,
)
from game.geometry.plane import Point, heading, offset, shifted
from game.rules.plotting import Aimed

_SPOILING = 0.08  # What a ship's reaction costs each of the shots that it has yet to fire (DV18).
_INTERCEPTED = 0.3  # The share of a salvo that point defence stops, if it passes its contest.
_FINISHING = 0.4  # Damage is worth this much more when it silences a ship.
_WARINESS = 0.25  # The share of what an enemy could gain that it would not have gained elsewhere.
_NEXT_TURN = 0.2  # What a chance in the next turn is worth, beside one in this.
_HIDDEN = 0.3  # What is left of an attack on a ship that is behind an asteroid.
_AHEAD, _BEHIND = 0.62, 0.4  # Chances of winning.


class _Temper(NamedTuple):
    caution: float
    """How much a point of the enemy's reply counts against one of its own."""
    stand_off: float | None = None
    reason: str = ""


_EVEN = _Temper(0.7)
_CAREFUL = _Temper(1.05, 30, "its side is ahead, so it opens the range")
_BOLD = _Temper(0.35, 3, "its side is behind, so it closes the range")


class Duellist(Pilot):
    shortlist, finalists = 22, 6

    @cached_property
    def _temper(self) -> _Temper:
        red = appraise(self.state)
        chance = red if self.ship.side is Side.RED else 1 - red
        return _CAREFUL if chance > _AHEAD else _BOLD if chance < _BEHIND else _EVEN

    @property
    def _stand_off(self) -> float:
        has_guns = any(each.kind != "missile" for each in self.state.weapons(self.ship))
        wanted = self._temper.stand_off if has_guns or self._temper is _CAREFUL else None
        return wanted or super()._stand_off

    def _reason(self, attacks: Sequence[Aimed]) -> str:
        return ("" if attacks else self._temper.reason) or super()._reason(attacks)

    def _volley(self, track: Track, at: float, enemy: Ship) -> tuple[float, list[int]]:
        _, fired = super()._volley(track, at, enemy)
        weapons = [self.weapons[index] for index in fired]
        return self._exchange(ship_along(self.ship, track, at), weapons, enemy), fired

    def _attacks(self, end: Point, track: Track) -> tuple[float, tuple[Aimed, ...]]:
        worth, attacks = super()._attacks(end, track)
        if worth <= 0 or not attacks:
            return 0, ()
        # An attack ends its target's chance of an Offensive shot (DV13).
        target = self.state.unit(attacks[0].target)
        is_first = (zone := self._zone_on(track, target)) and attacks[0].at <= zone[0]
        return worth + (self._offensive(track, target) if is_first else 0), attacks

    def _station(self, track: Track) -> float:
        there = evolve(ship_along(self.ship, track, 1), moved=True)
        worth = super()._station(track) - sum(self._offensive(track, e) for e in self.enemies)
        waiting = (enemy for enemy in self.enemies if not enemy.activated)
        worth -= _WARINESS * sum(self._opening(enemy, there) for enemy in waiting)
        if self._flies_again:
            ours, theirs = _next_turn(there), [*map(_next_turn, self.enemies)]
            worth += _NEXT_TURN * max((self._opening(ours, each) for each in theirs), default=0)
            worth -= _NEXT_TURN * _WARINESS * sum(self._opening(each, ours) for each in theirs)
        return worth

    def _offensive(self, track: Track, enemy: Ship) -> float:
        """What an enemy would gain by a shot at the ship as it crosses its zone."""
        if not self._zone_on(track, enemy):
            return 0
        ship = _at(self.ship, nearest_on(track.start, track.end, enemy.at), track.velocity)
        return max(self._answer(enemy, ship) - self._spoiled(enemy), 0)

    def _opening(self, ship: Ship, enemy: Ship) -> float:
        """What a ship that has yet to act could gain by making for an enemy."""
        if not ship.moved:
            drift = shifted(ship.at, ship.velocity)
            burn = min(0.7 * ship.profile.thrust, dist(drift, enemy.at))
            end = shifted(drift, heading(drift, enemy.at), burn)
            ship = _at(ship, nearest_on(ship.at, end, enemy.at), offset(ship.at, end))
        carried = enumerate(self.state.weapons(ship))
        weapons = [each for index, each in carried if loads_left(self.state, ship, index) != 0]
        worth = max(self._exchange(ship, weapons, enemy), 0)
        is_hidden = worth and asteroids_on(self.state.table, ship.at, enemy.at, 0.01)
        return worth * _HIDDEN if is_hidden else worth

    def _exchange(self, ship: Ship, weapons: list[Weapon], enemy: Ship) -> float:
        """What an attack would take, less what its replies would."""
        rules = self.state.rules
        terms = counter_terms(rules, ship.reactions, False)
        harms = [(weapon, self._harm(ship, weapon, enemy, terms)) for weapon in weapons]
        gain = _worth(sum(harm for _, harm in harms), enemy)
        if not (gain and rules.may_react(enemy.side)):
            return gain
        passes = _passes(ship) if rules.attacker_can_fail else 1
        salvo = passes * sum(harm for weapon, harm in harms if weapon.kind == "missile")
        reply = max(self._answer(enemy, ship), _INTERCEPTED * salvo * _passes(enemy))
        reply += sum(self._answer(mate, ship) for mate in mates(self.state, enemy))
        temper = self._temper if ship.side is self.ship.side else _EVEN
        return passes * gain - temper.caution * reply + self._spoiled(enemy)

    def _answer(self, ship: Ship, enemy: Ship) -> float:
        """What a ship's best reaction shot would take."""
        state, rules = self.state, self.state.rules
        weapons = (state.weapons(ship)[index] for index in reacting_weapons(state, ship))
        harms = (self._harm(ship, e, enemy, reaction_terms(rules, ship, e)) for e in weapons)
        return _worth(max(harms, default=0), enemy) * _passes(ship) * rules.may_react(ship.side)

    def _spoiled(self, ship: Ship) -> float:
        shots = 0 if ship.activated else sum(each.shots for each in self.state.weapons(ship))
        return _SPOILING * (shots + 0.5) * _passes(ship)

    def _harm(self, ship: Ship, weapon: Weapon, enemy: Ship, terms: Modifiers) -> float:
        line, relative = (ship.at, enemy.at), offset(enemy.velocity, ship.velocity)
        if dist(*line) > weapon.range:
            return 0
        return mean_harm(shots_across(self.state.rules, weapon, line, relative, terms))


def _passes(ship: Ship) -> float:
    """On a d10, which is near enough for the other kinds of contest."""
    return ship.cq / 10


def _worth(harm: float, ship: Ship) -> float:
    return min(harm, ship.wounds) * (1 + _FINISHING * min(harm / ship.wounds, 1))


def _at(ship: Ship, place: Point, velocity: Point) -> Ship:
    return ship_along(ship, Track(place, place, velocity), 0)


def _next_turn(ship: Ship) -> Ship:
    place = ship.at if ship.moved else shifted(ship.at, ship.velocity)
    return evolve(_at(ship, place, ship.velocity), moved=False, activated=False, reactions=0)
