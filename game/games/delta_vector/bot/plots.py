"""How a seasoned player plots a ship. Worth is in points of hull."""

from collections.abc import Iterator, Sequence
from math import cos, dist, hypot, sin, tau
from random import Random
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.games.delta_vector.rules.defence import Evade, attack_terms
from game.games.delta_vector.rules.evasion_courses import a_few_courses
from game.games.delta_vector.rules.fleet import (
    control_zone,
    has_been_attacked,
    mates,
    spacing,
    whole_squadron,
)
from game.games.delta_vector.rules.movement import (
    Ending,
    Track,
    asteroids_on,
    can_stop_safely,
    is_clear,
)
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.state import Ship
from game.games.delta_vector.rules.weapons import (
    firing_stretches,
    mean_harm,
    reacting_weapons,
    shots_across,
)
from game.geometry.plane import Point, centroid, offset, shifted
from game.geometry.stretches import Stretches, covers
from game.geometry.zones import leg_in_circle
from game.rules.plotting import Aimed, Plot

_HEADINGS = 10
_TARGETS = 4
_POINTS = (0.0, 0.5, 1.0)
_STAND_OFF = 9.0  # The range that a ship with guns likes to keep: just outside the zones.
_SEA_ROOM = 4.0  # Any nearer to a stranger, and the two are in each other's way.
_SALVO_STAND_OFF = 14.0
_CRUISE = 1.5  # Times its Thrust: any faster, and a ship is slow to come back.
_HULL = 1.5  # A point of its own hull, beside the guesses that rank courses.
_CAUTION = 0.25  # How much a point of the enemy's reply counts against one of its own.


class _Course(NamedTuple):
    worth: float
    end: Point
    track: Track


class Pilot:
    shortlist, finalists = 12, 3
    """The courses for which gunnery is guessed, and those for which it is worked out exactly."""

    def __init__(self, plotting: ShipPlotting) -> None:
        self.plotting, self.state, self.ship = plotting, plotting.state, plotting.ship
        state, ship = self.state, self.ship
        enemies = state.on_table(ship.side.other)
        self.enemies = sorted(enemies, key=lambda each: dist(each.at, plotting.drift))[:_TARGETS]
        self.weapons = {
            index: state.weapons(ship)[index]
            for index, mount in enumerate(plotting.weapons)
            if not mount.refusal
        }
        self.terms = {enemy.id: attack_terms(state, ship, enemy.id) for enemy in self.enemies}
        self.attack = Evade(ship.id).awaited(state)
        self.watchers = {
            enemy.id
            for enemy in self.enemies
            if plotting.targets and not (enemy.failed or has_been_attacked(state, enemy))
        }
        """Those that could make an Offensive reaction. Nobody reacts to an evasion."""
        self.replies = {enemy.id: self._reply(enemy) for enemy in self.enemies}
        friends = [each for each in whole_squadron(state, ship) if each.id != ship.id]
        self.leaders = [each for each in friends if each.moved] + [
            state.unit(each.unit) for each in plotting.consorts
        ]
        led = {each.id for each in self.leaders}
        self.followers = [each for each in mates(state, ship) if each.id not in led]
        self.spacing = spacing([ship, *friends])
        squadron = {each.id for each in (ship, *friends)}
        self.strangers = [each.at for each in state.on_table() if each.id not in squadron]

    def advise(self, random: Random) -> list[Candidate]:
        courses = []
        for end in self._ends(random):
            track = self.plotting.track(end)
            worth = self._handling(track) + self._station(track) - self._hull_at_risk(end)
            courses.append(_Course(worth, end, track))
        # Gunnery is the dear part, so only the shortlist gets it.
        courses = sorted(courses, key=lambda each: each.worth, reverse=True)[: self.shortlist]
        courses.sort(key=lambda each: each.worth + self._rough_gunnery(each.track), reverse=True)
        advice = []
        for worth, end, track in courses[: self.finalists]:
            gain, attacks = self._attacks(end, track)
            advice.append(Candidate(Plot(end, attacks), worth + gain, self._reason(attacks)))
        return advice

    def _reason(self, attacks: Sequence[Aimed]) -> str:
        if attacks:
            target = self.state.unit(attacks[0].target)
            if target.reactions > 1:
                return f"to swamp {target.name}, whose replies are at -{target.reactions} by now"
            return f"this course gives it a good shot at {target.name}"
        if self.attack:
            return "this course spoils the shot at it as far as is wise"
        if self.leaders:
            return "it keeps station on its squadron"
        return "it makes for its best range, at a speed that it can still stop from"

    def _ends(self, random: Random) -> list[Point]:
        plotting, ship = self.plotting, self.ship
        thrust = min([plotting.thrust, *(each.profile.thrust for each in self.followers)])
        turned = random.uniform(0, tau)
        ends = [plotting.drift, plotting.within_thrust(ship.at)]
        for step in range(2 * _HEADINGS):
            angle, burn = turned + tau * step / (2 * _HEADINGS), (0.5, 1.0)[step % 2]
            ends.append(shifted(plotting.drift, (cos(angle), sin(angle)), thrust * burn))
        for leader in self.leaders[:1]:
            ends.append(plotting.within_thrust(shifted(ship.at, leader.velocity)))
            for step in range(6):
                berth = (cos(turned + tau * step / 6), sin(turned + tau * step / 6))
                ends.append(plotting.within_thrust(shifted(leader.at, berth, 0.6 * self.spacing)))
        if self.attack:
            ends += a_few_courses(plotting, self.state.unit(self.attack.fire.unit))
        return list(dict.fromkeys(ends))

    def _hull_at_risk(self, end: Point) -> float:
        forecast = self.attack and Evade(self.ship.id).forecast(self.state, Plot(end))
        return -_HULL * forecast.worth if forecast else 0

    def _handling(self, track: Track) -> float:
        """The cost of a crash, now or later, for the ship and for those that will follow it."""
        state, ship = self.state, self.ship
        if track.ending is Ending.OFF_TABLE:
            return -20 - ship.wounds
        if track.ending is Ending.STRIKE:
            return -4 - 3 * track.strike_damage(state)
        worth = 0.0
        for each in (ship, *self.followers):
            end = track.end if each is ship else shifted(each.at, track.velocity)
            if not is_clear(state.table, each.at, end, each.radius):
                worth -= 1
            elif self._flies_again and not can_stop_safely(state.table, each, end, track.velocity):
                worth -= 8 if each is ship else 2
        return worth - 0.3 * (track.ending is Ending.SHORT)

    @property
    def _flies_again(self) -> bool:
        return self.state.turn < self.state.rules.turns

    def _station(self, track: Track) -> float:
        """How well placed the ship is afterwards: for its squadron, and for next turn's fight."""
        state, ship = self.state, self.ship
        worth = -sum(self._zone_toll(track, enemy) for enemy in self.enemies)
        worth -= 0.15 * sum(max(_SEA_ROOM - dist(track.end, at), 0) for at in self.strangers)
        if not self._flies_again:
            return worth
        for leader in self.leaders:
            stray = dist(track.end, leader.at) - self.spacing
            worth -= (1 + 0.15 * stray if stray > 0 else 0) / len(self.leaders) ** 0.5
            worth -= 0.06 * dist(track.velocity, leader.velocity)
        worth -= 0.12 * max(hypot(*track.velocity) - _CRUISE * ship.profile.thrust, 0)
        then = shifted(track.end, track.velocity, 0.5)
        places = [
            shifted(each.at, each.velocity, 0.5 if each.moved else 1) for each in self.enemies
        ]
        if places:
            gap = 0.7 * min(dist(then, each) for each in places) + 0.3 * dist(
                then, centroid(places)
            )
            worth -= 0.1 * abs(gap - self._stand_off)
        objectives = state.mission.objectives
        return worth - 0.1 * min((dist(then, each.at) for each in objectives), default=0)

    @property
    def _stand_off(self) -> float:
        weapons = self.state.weapons(self.ship)
        if any(weapon.kind != "missile" for weapon in weapons):
            return _STAND_OFF
        is_spent = len(self.ship.launched) >= sum(weapon.loads for weapon in weapons)
        return 2 * _SALVO_STAND_OFF if is_spent else _SALVO_STAND_OFF

    def _zone_toll(self, track: Track, enemy: Ship) -> float:
        return 0.5 * _CAUTION * self._readiness(enemy) if self._zone_on(track, enemy) else 0

    def _zone_on(self, track: Track, enemy: Ship) -> tuple[float, float] | None:
        """The stretch of a track on which an enemy could take an Offensive shot (DV13, DV15)."""
        if enemy.id not in self.watchers:
            return None
        return leg_in_circle(track.start, track.end, enemy.at, control_zone(self.state, enemy))

    def _readiness(self, enemy: Ship) -> float:
        """How much of its strength an enemy's next reaction shot would have."""
        state = self.state
        if not (state.rules.may_react(enemy.side) and reacting_weapons(state, enemy)):
            return 0
        return max(1 - 0.15 * enemy.reactions, 0)

    def _reply(self, enemy: Ship) -> float:
        """The share of an attack's worth that is left once return fire is allowed for."""
        guns = sum(map(self._readiness, (enemy, *mates(self.state, enemy))))
        return max(1 - _CAUTION * guns / max(len(self.weapons), 1), 0.3)

    def _volley(self, track: Track, at: float, enemy: Ship) -> tuple[float, list[int]]:
        """The worth of firing all that is worth firing at an enemy, and which weapons those are."""
        rules, line = self.state.rules, (track.at(at), enemy.at)
        relative, distance = offset(enemy.velocity, track.velocity), dist(*line)
        total, fired = 0.0, []
        for index, weapon in self.weapons.items():
            if distance <= weapon.range:
                mean = mean_harm(shots_across(rules, weapon, line, relative, self.terms[enemy.id]))
                # A load is kept for a better chance, while there is time for one.
                if mean > (0.9 if weapon.loads and self._flies_again else 0):
                    total += mean
                    fired.append(index)
        finishing = 1 + 0.6 * min(total / enemy.wounds, 1)
        return min(total, enemy.wounds) * finishing * self.replies[enemy.id], fired

    def _rough_gunnery(self, track: Track) -> float:
        """With sight taken as a thin line past the asteroids."""
        best = 0.0
        for enemy in self.enemies if self.weapons else ():
            at = min(_POINTS, key=lambda point: dist(track.at(point), enemy.at))
            worth = self._volley(track, at, enemy)[0]
            if worth > best and not asteroids_on(self.state.table, track.at(at), enemy.at, 0.01):
                best = worth
        return best

    def _attacks(self, end: Point, track: Track) -> tuple[float, tuple[Aimed, ...]]:
        if not self.weapons:
            return 0, ()
        reach = max(weapon.range for weapon in self.weapons.values())
        seen = firing_stretches(
            self.state, [(enemy, reach) for enemy in self.enemies], self.ship, track.path
        )
        volleys = [
            (*self._volley(track, at, enemy), at, enemy.id)
            for enemy, arc in zip(self.enemies, seen, strict=True)
            for at in self._points(track, enemy, arc)
        ]
        if not volleys:
            return 0, ()
        # Of equal shots the earliest is best, because it ends the target's Offensive reaction.
        worth, weapons, at, target = max(volleys, key=lambda each: each[0] - 0.01 * each[2])
        attacks = (Aimed(weapon, target, at) for weapon in weapons)
        return worth, tuple(each for each in attacks if not self.plotting.refusal(end, each))

    def _points(self, track: Track, enemy: Ship, arc: Stretches) -> Iterator[float]:
        yield from (end for stretch in arc for end in stretch)
        yield from (at for at in (0.25, 0.5, 0.75) if covers(arc, at))
        zone = leg_in_circle(track.start, track.end, enemy.at, control_zone(self.state, enemy))
        if zone and covers(arc, zone[0]):
            yield zone[0]
