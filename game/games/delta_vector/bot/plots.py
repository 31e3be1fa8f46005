"""The veteran's candidate plots for a ship: a course, and the attacks to make on it."""

from collections.abc import Iterator, Sequence
from math import cos, dist, hypot, sin, tau
from random import Random

from propcache.api import cached_property

from game.bots.candidate import Candidate
from game.engine.abilities import AbilityModifiers
from game.engine.dice import Modifiers
from game.games.delta_vector.bot.estimates import (
    damage_worth,
    evasions,
    is_beyond_sensors,
    is_screened,
    mean_damage,
)
from game.games.delta_vector.bot.searching import Search, search_for, within_sensors
from game.games.delta_vector.rules.abilities import for_dice, for_range, lasting_thrust, weapon_with
from game.games.delta_vector.rules.defence import Evade, attack_terms
from game.games.delta_vector.rules.fleet import (
    control_zone,
    has_been_attacked,
    mates,
    spacing,
    whole_squadron,
)
from game.games.delta_vector.rules.movement import Ending, Track, can_stop_safely, is_clear
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.state import Ship, Weapon
from game.games.delta_vector.rules.weapons import firing_stretches, reacting_weapons, shots_across
from game.geometry.plane import EPSILON, Base, Point, centroid, offset, shifted
from game.geometry.stretches import Stretches, covers
from game.geometry.zones import leg_in_circle
from game.rules.cover import has_cover
from game.rules.plotting import PlannedAttack, Plot

# What is tried.
_HEADINGS, _BURNS = 20, (0.5, 1.0)  # The headings take these shares of full thrust in turn.
_BOOSTED = 8  # More headings, for a ship that has a limited ability's thrust.
_STATIONS, _STATION_GAP = 6, 0.6  # Round the leader, at this share of the squadron's spacing.
MOST_TARGETS = 4
_ROUGH_POINTS, _FIRING_POINTS = (0.0, 0.5, 1.0), (0.25, 0.5, 0.75)  # Fractions of a move.
# What hazards cost.
_LEAVING = 20
_STRIKE, _PER_STRIKE_DAMAGE = 4, 3
_BLOCKED = 1  # For each ship of the squadron that this velocity would run into something.
_CANNOT_STOP, _FOLLOWER_CANNOT_STOP = 8, 2
_STOPPED_SHORT = 0.3
_A_BOOST = 0.6  # For spending a use of an ability on thrust.
_OWN_HULL = 1.5  # For each point that an attack being evaded would take.
# What a bad position costs, mostly for each inch.
_SEA_ROOM, _CROWDED = 4.0, 0.15  # The gap wanted from a ship of another squadron.
_OUT_OF_SQUADRON, _PER_INCH_OUT, _VELOCITY_MISMATCH = 1, 0.15, 0.06
_CRUISE, _TOO_FAST = 1.5, 0.12  # Above this many times its Thrust, a ship is slow to come back.
_GUN_RANGE, _MISSILE_RANGE, _WRONG_RANGE = 9.0, 14.0, 0.1  # Guns stay just outside the zones.
_FLEET_SHARE = 0.3  # How far range is measured to the enemy's middle, and not to its nearest ship.
_FROM_OBJECTIVE = 0.1
_IN_COVER = 0.35  # What ending in a nebula is worth, to a ship that can be unknown.
_MID_MOVE = 0.5  # Next turn's fight is judged at this fraction of next turn's move.
# Gunnery.
_REPLY = 0.25  # How much a point of the enemy's reply counts against one of its own.
_OFFENSIVE_SHOT = 0.5  # The share of a reply that crossing an enemy's zone draws.
_PER_REACTION = 0.15  # The share of its shot that a ship loses for each reaction made (DV18).
_LEAST_AFTER_REPLY = 0.3
_WORTH_A_LOAD = 0.9  # A missile is kept for more damage than this, while there is time.
_KILL_BONUS = 0.6
_EARLY_SHOT = 0.01  # Of equal shots the earliest is best: it ends the target's Offensive reaction.


class Plotter:
    roughly_rated, exactly_rated = 12, 3
    """How many courses have their gunnery guessed, and how many have it worked out."""

    def __init__(self, plotting: ShipPlotting, guesses: Sequence[Ship] = ()) -> None:
        """`guesses` are the unknown enemies, where they are believed to be."""
        self.plotting, self.state, self.ship = plotting, plotting.state, plotting.ship
        state, ship = self.state, self.ship
        self.believed = state.having(*guesses) if guesses else state
        self.enemies = self._targets()
        mounts = enumerate(plotting.weapons)
        self.weapons = {i: state.weapons(ship)[i] for i, mount in mounts if not mount.refusal}
        self.thrusts = {each.id: lasting_thrust(state, each) for each in state.on_table()}
        self._abilities: dict[tuple[str, str, str, bool], AbilityModifiers] = {}
        self.terms = {enemy.id: attack_terms(state, ship, enemy.id) for enemy in self.enemies}
        self.incoming = Evade(ship.id).awaited(state)
        able = (e for e in self.enemies if not (e.failed or has_been_attacked(state, e)))
        self.watchers = {enemy.id for enemy in able} if plotting.targets else set()
        """Those that could make an Offensive reaction. Nobody reacts to an evasion."""
        self.after_reply = {enemy.id: self._share_after_reply(enemy) for enemy in self.enemies}
        friends = [each for each in whole_squadron(state, ship) if each.id != ship.id]
        self.leaders = [each for each in friends if each.moved]
        self.leaders += [state.unit(each.unit) for each in plotting.mates]
        led = {each.id for each in self.leaders}
        self.followers = [each for each in mates(state, ship) if each.id not in led]
        self.spacing = spacing([ship, *friends])
        squadron = {each.id for each in (ship, *friends)}
        self.other_ships = [each.at for each in state.on_table() if each.id not in squadron]
        self.flies_again = state.turn < state.rules.turns
        self.has_guns = any(weapon.kind != "missile" for weapon in state.weapons(ship))

    def candidates(self, random: Random) -> list[Candidate]:
        courses = []
        for end in self._ends(random):
            track = self.plotting.track(end)
            worth = self.course_worth(track) - self._hit_cost(end)
            worth -= _A_BOOST * (dist(end, self.plotting.drift) > self._own_thrust + EPSILON)
            courses.append((worth, end, track))
        # Gunnery is the slow part, so only the best courses get it.
        courses = sorted(courses, key=lambda each: each[0], reverse=True)[: self.roughly_rated]
        courses.sort(key=lambda each: each[0] + self._rough_gunnery(each[2]), reverse=True)
        plots = []
        for worth, end, track in courses[: self.exactly_rated]:
            gain, attacks = self._best_attacks(end, track)
            plots.append(Candidate(Plot(end, attacks), worth + gain, self._reason(attacks)))
        return plots

    def _targets(self) -> list[Ship]:
        enemies = self.state.known_enemies(self.ship.side)
        return sorted(enemies, key=lambda each: dist(each.at, self.plotting.drift))[:MOST_TARGETS]

    def course_worth(self, track: Track) -> float:
        """Apart from any attacks that are made on it."""
        return self._position_worth(track) - self._hazard_cost(track)

    @cached_property
    def _search(self) -> Search | None:
        return None if self.enemies else search_for(self.believed, self.ship, self._best_range)

    @property
    def _own_thrust(self) -> float:
        """What it can burn without spending a use of an ability."""
        return min(self.plotting.thrust, self.thrusts[self.ship.id])

    def _reason(self, attacks: Sequence[PlannedAttack]) -> str:
        if attacks:
            target = self.state.unit(attacks[0].target)
            if target.reactions > 1:
                return f"to swamp {target.name}, whose replies are at -{target.reactions} by now"
            return f"this course gives it a good shot at {target.name}"
        if self.incoming:
            return "this course spoils the shot at it as far as is wise"
        if self.leaders:
            return "it keeps station on its squadron"
        if self._search:
            return f"it looks for {self._search.enemy.name}, where that is most likely to be"
        return "it makes for its best range, at a speed that it can still stop from"

    def _ends(self, random: Random) -> list[Point]:
        plotting, ship, turned = self.plotting, self.ship, random.uniform(0, tau)

        def directions(count: int) -> list[Point]:
            return [(cos(a := turned + tau * step / count), sin(a)) for step in range(count)]

        thrust = min([self._own_thrust, *(self.thrusts[each.id] for each in self.followers)])
        ends = [plotting.drift, plotting.within_thrust(ship.at)]
        for step, way in enumerate(directions(_HEADINGS)):
            ends.append(shifted(plotting.drift, way, thrust * _BURNS[step % len(_BURNS)]))
        if plotting.thrust > self._own_thrust:
            ends += (shifted(plotting.drift, way, plotting.thrust) for way in directions(_BOOSTED))
        for leader in self.leaders[:1]:
            gap = _STATION_GAP * self.spacing
            stations = (shifted(leader.at, way, gap) for way in directions(_STATIONS))
            ends += map(plotting.within_thrust, (shifted(ship.at, leader.velocity), *stations))
        if self.incoming:
            ends += evasions(plotting, self.state.unit(self.incoming.fire.unit))
        return list(dict.fromkeys(ends))

    def _hit_cost(self, end: Point) -> float:
        """Of the attack that the ship is evading."""
        forecast = self.incoming and Evade(self.ship.id).forecast(self.state, Plot(end))
        return -_OWN_HULL * forecast.worth if forecast else 0

    def _hazard_cost(self, track: Track) -> float:
        """Of a crash, now or later, for the ship and for those that will follow it."""
        table, ship = self.state.table, self.ship
        if track.ending is Ending.OFF_TABLE:
            return _LEAVING + ship.wounds
        if track.ending is Ending.STRIKE:
            return _STRIKE + _PER_STRIKE_DAMAGE * track.strike_damage(self.state)
        cost = 0.0
        for each in (ship, *self.followers):
            end = track.end if each is ship else shifted(each.at, track.velocity)
            going = self.thrusts[each.id], end, track.velocity
            if not is_clear(table, each.at, end, each.radius):
                cost += _BLOCKED
            elif self.flies_again and not can_stop_safely(table, each, *going):
                cost += _CANNOT_STOP if each is ship else _FOLLOWER_CANNOT_STOP
        return cost + _STOPPED_SHORT * (track.ending is Ending.SHORT)

    def _position_worth(self, track: Track) -> float:
        """How well placed the ship is afterwards: for its squadron, and for next turn's fight."""
        crossed = (enemy for enemy in self.enemies if self._zone_crossing(track, enemy))
        worth = -sum(_OFFENSIVE_SHOT * _REPLY * self._readiness(enemy) for enemy in crossed)
        worth -= _CROWDED * sum(max(_SEA_ROOM - dist(track.end, at), 0) for at in self.other_ships)
        if self.state.can_be_unknown(self.ship) and self.enemies:
            worth += _IN_COVER * has_cover(self.state, Base(track.end, self.ship.radius))
        if not self.flies_again:
            return worth
        for leader in self.leaders:
            if (out := dist(track.end, leader.at) - self.spacing) > 0:
                worth -= (_OUT_OF_SQUADRON + _PER_INCH_OUT * out) / len(self.leaders) ** 0.5
            worth -= _VELOCITY_MISMATCH * dist(track.velocity, leader.velocity)
        then = shifted(track.end, track.velocity, _MID_MOVE)
        worth = worth - self._speed_cost(track) - self._range_cost(track, then)
        objectives = self.state.mission.objectives
        return worth - _FROM_OBJECTIVE * min((dist(then, o.at) for o in objectives), default=0)

    def _speed_cost(self, track: Track) -> float:
        return _TOO_FAST * max(hypot(*track.velocity) - _CRUISE * self.thrusts[self.ship.id], 0)

    def _range_cost(self, track: Track, then: Point) -> float:
        """`then` is where the ship will be for next turn's fight."""
        if places := [shifted(e.at, e.velocity, _MID_MOVE if e.moved else 1) for e in self.enemies]:
            nearest, middle = min(dist(then, at) for at in places), dist(then, centroid(places))
            gap = (1 - _FLEET_SHARE) * nearest + _FLEET_SHARE * middle
            return _WRONG_RANGE * abs(gap - self._best_range)
        search = self._search
        return _WRONG_RANGE * abs(dist(then, search.at) - search.range) if search else 0

    @property
    def _best_range(self) -> float:
        rules = self.state.rules
        if self.has_guns:
            return within_sensors(rules, _GUN_RANGE)
        is_spent = len(self.ship.launched) >= sum(w.loads for w in self.state.weapons(self.ship))
        return 2 * _MISSILE_RANGE if is_spent else within_sensors(rules, _MISSILE_RANGE)

    def _zone_crossing(self, track: Track, enemy: Ship) -> tuple[float, float] | None:
        """The stretch of a track on which an enemy could take an Offensive shot (DV13, DV15)."""
        if enemy.id not in self.watchers:
            return None
        return leg_in_circle(track.start, track.end, enemy.at, control_zone(self.state, enemy))

    def _readiness(self, enemy: Ship) -> float:
        """How much of its strength an enemy's next reaction shot would have."""
        if not (self.state.rules.may_react(enemy.side) and reacting_weapons(self.state, enemy)):
            return 0
        return max(1 - _PER_REACTION * enemy.reactions, 0)

    def _share_after_reply(self, enemy: Ship) -> float:
        """The share of an attack's worth that is left once return fire is allowed for."""
        guns = sum(map(self._readiness, (enemy, *mates(self.state, enemy))))
        return max(1 - _REPLY * guns / max(len(self.weapons), 1), _LEAST_AFTER_REPLY)

    def volley(self, track: Track, at: float, enemy: Ship) -> tuple[float, list[int]]:
        """The worth of firing all that is worth firing at an enemy, and which weapons those are."""
        line, relative = (track.at(at), enemy.at), offset(enemy.velocity, track.velocity)
        total, fired = 0.0, []
        for index, weapon in self.weapons.items():
            abilities = self._abilities_of(self.ship, weapon, enemy)
            damage = self._mean_damage(weapon, line, relative, self.terms[enemy.id], abilities)
            if damage > (_WORTH_A_LOAD if weapon.loads and self.flies_again else 0):
                total += damage
                fired.append(index)
        return damage_worth(total, enemy, _KILL_BONUS) * self.after_reply[enemy.id], fired

    def _mean_damage(
        self,
        weapon: Weapon,
        line: tuple[Point, Point],
        relative: Point,
        terms: Modifiers,
        abilities: AbilityModifiers,
    ) -> float:
        rules, inches = self.state.rules, dist(*line)
        if inches > weapon_with(weapon, abilities).range or is_beyond_sensors(rules, inches):
            return 0
        return mean_damage(shots_across(rules, weapon, line, relative, terms, False, abilities))

    def _abilities_of(
        self, ship: Ship, weapon: Weapon, enemy: Ship, is_reacting: bool = False
    ) -> AbilityModifiers:
        """Of a shot. They are judged once, from where the two ships stand now."""
        state, key = self.state, (ship.id, weapon.name, enemy.id, is_reacting)
        if state.has_abilities and key not in self._abilities:
            shot = state, state.unit(ship.id), weapon, state.unit(enemy.id), is_reacting
            self._abilities[key] = for_range(*shot) + for_dice(*shot)
        return self._abilities.get(key, ())

    def _reach(self, enemy: Ship) -> float:
        weapons = self.weapons.values()
        return max(weapon_with(w, self._abilities_of(self.ship, w, enemy)).range for w in weapons)

    def _rough_gunnery(self, track: Track) -> float:
        best = 0.0
        for enemy in self.enemies if self.weapons else ():
            at = min(_ROUGH_POINTS, key=lambda point: dist(track.at(point), enemy.at))
            worth = self.volley(track, at, enemy)[0]
            if worth > best and not is_screened(self.state.table, track.at(at), enemy.at):
                best = worth
        return best

    def _best_attacks(self, end: Point, track: Track) -> tuple[float, tuple[PlannedAttack, ...]]:
        if not self.weapons:
            return 0, ()
        targets = [(enemy, self._reach(enemy)) for enemy in self.enemies]
        seen = firing_stretches(self.state, targets, self.ship, track.path)
        volleys = [
            (*self.volley(track, at, enemy), at, enemy.id)
            for enemy, arc in zip(self.enemies, seen, strict=True)
            for at in self._firing_points(track, enemy, arc)
        ]
        if not volleys:
            return 0, ()
        worth, weapons, at, target = max(volleys, key=lambda each: each[0] - _EARLY_SHOT * each[2])
        attacks = (PlannedAttack(weapon, target, at) for weapon in weapons)
        return worth, tuple(each for each in attacks if not self.plotting.refusal(end, each))

    def _firing_points(self, track: Track, enemy: Ship, arc: Stretches) -> Iterator[float]:
        yield from (end for stretch in arc for end in stretch)
        yield from (at for at in _FIRING_POINTS if covers(arc, at))
        zone = leg_in_circle(track.start, track.end, enemy.at, control_zone(self.state, enemy))
        if zone and covers(arc, zone[0]):
            yield zone[0]
