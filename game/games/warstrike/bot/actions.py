"""A WarStrike unit's candidate actions and moves, with what each is worth."""

from collections.abc import Iterator
from functools import cache
from math import ceil, dist, sqrt
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.fog.ambushes import LYING_IN_WAIT, lies_in_wait
from game.bots.fog.guesses import is_guess
from game.bots.heuristics.destinations import Destination, assign_destinations, distance_to_go
from game.bots.heuristics.policy import action, has_a_shot, work
from game.bots.heuristics.positioning import PlaceRater, RatedPlace, standable, stops_along
from game.bots.heuristics.roles import is_artillery
from game.bots.heuristics.worth import point_worth, unit_worth
from game.bots.missions.duties import duty_of
from game.engine.profiles import ModelType
from game.engine.records import evolve
from game.games.warstrike.bot.estimates import Estimator, priority
from game.games.warstrike.bot.smoke_screens import clouds_by
from game.games.warstrike.bot.support import covering_places, covering_worth, expected_attacks
from game.games.warstrike.rules.actions import FIRE_AND_ADVANCE
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.geometry.plane import Base, Point, heading, least_gap, length, shifted
from game.geometry.table_cache import table_cache
from game.rules.measuring import distance_between, is_within
from game.rules.objectives import units_near
from game.rules.placing import centred_on
from game.rules.smoke import can_lay_smoke

_PROGRESS = 2.0  # Points are scored in each turn and a game is short, so ground counts for much.
_EXPOSURE = 0.22  # Of the fire that a place is open to, the share that will really come.
_SAVED_BY_DOWN = 0.3  # Of that, what Get Down avoids.
_SNAP_FIRE = 0.62  # Its worth beside Open Fire's: half the kills, most of the suppression.
_REAL_DOUBLE = 0.9  # The share of that move which is left after terrain and forming up.
_LONG_ODDS = 0.3  # A close combat with less chance than this must pay for itself.
_TIE_BREAK = 0.01  # Of actions that are worth the same, the simplest is taken.
# Shares of the unit's worth.
_INITIATIVE = 0.8  # For closing in, since the enemy would otherwise choose the moment.
_SUPPORT = 0.05  # For having an officer in reach, or a friend near enough to give support fire.
_NO_DEFENSIVE_FIRE = 0.2  # For ending At the Double where the enemy can close in.
# The places that are considered.
_MOST_CHARGES, _STOP_SHORT = 3, 2  # Towards the nearest enemies, to within so many inches.
_DOUBLE_STOPS, _SIDESTEP = (1, 0.85, 0.7), 2.5  # Fractions of the move, and inches to each side.
# An officer's choice of a squad to follow, in inches.
_ESCORT = 3  # The most models for each officer in a unit that follows others.
_FAR_APART, _OWN_WALK = 14, 0.4  # The most that a gap between squads counts, and its own counts.


class RatedMove(NamedTuple):
    worth: float
    at: Point
    closes_in: bool
    reason: str
    shot: float
    """The worth of a whole volley from there."""
    covers: bool = False
    """It could give support fire from there to the holders of a goal."""


def is_command(unit: Squad) -> bool:
    """An officer with a small escort, and not a squad that has one among it."""
    return _ESCORT * sum(troops.officer for troops in unit.profiles) >= len(unit.models)


def is_for_assault(unit: Squad) -> bool:
    """Others close in only if the fight itself pays."""
    return not (is_command(unit) or is_artillery(unit) or unit.has_type(ModelType.VEHICLE))


def destination_of(state: Battle, unit: Squad) -> Destination:
    """Troops share out the objectives. An officer keeps just behind the most of them."""
    troops = [each for each in state.on_table(unit.side) if not is_command(each)]
    if unit in troops:
        return assign_destinations(state, unit.side, troops)[unit.id]
    duty = duty_of(state, unit)
    if not troops or (duty and duty.role.is_pressing):
        return assign_destinations(state, unit.side)[unit.id]

    def remoteness(squad: Squad) -> float:
        apart = sum(min(dist(squad.centre, each.centre), _FAR_APART) for each in troops)
        return apart / len(troops) + _OWN_WALK * dist(squad.centre, unit.centre) - len(squad.models)

    squad = min(troops, key=remoteness)
    return Destination(squad.name, squad.centre, state.rules.officer_range - 1)


class ActionRater:
    """For one unit in its Action Phase."""

    def __init__(self, state: Battle, unit: Squad) -> None:
        self.state, self.unit, self._estimator = state, unit, Estimator(state)
        self._advance, self._double = state.advance(unit), state.at_the_double(unit)
        pace = self._advance / state.rules.advance if state.rules.advance else 1
        self.rater = PlaceRater(self._estimator.firepower, unit, destination_of(state, unit), pace)
        self._friends = [each for each in state.on_table(unit.side) if each.id != unit.id]
        self._unit_worth = unit_worth(state, unit)
        overhang = max(troops.footprint.overhang for troops in unit.profiles)
        self._block_radius = unit.radius * sqrt(2 * len(unit.models) - 1) + overhang
        self._expected_attacks = expected_attacks(state, unit)
        self._places, self._move = cache(self._find_places), cache(self._rate_move)
        self._combats: dict[tuple[tuple[str, ...], bool], tuple[float, float]] = {}

    @staticmethod
    def of(state: Battle, unit: Squad) -> "ActionRater":
        """Choosing an action and then its move rate the same places, so they share the work."""
        unit = evolve(unit, action=None, has_acted=False)
        return _latest_rater(evolve(state.having(unit), stack=()), unit)

    def actions(self) -> Iterator[Candidate]:
        unit, advance, has_smoke = self.unit, self._advance, can_lay_smoke(self.unit)
        route = self.rater.route
        (here,) = self.rater.rate([self.rater.start], advance)
        staying = self._move(here, Action.OPEN_FIRE).worth
        shot, purpose = self._or_smoke(self.rater.start, here.shot)
        # The action is legal even with only smoke to lay, or with a shot that is better held.
        is_hiding = lies_in_wait(self.state, unit)
        if shot or not (has_smoke or is_hiding):
            reason = purpose or has_a_shot(self.state, unit, here.target)
            yield action(unit, Action.OPEN_FIRE, staying + shot, reason)
        lying = staying + _SAVED_BY_DOWN * _EXPOSURE * here.exposure
        reason = LYING_IN_WAIT if is_hiding else "it is where it should be, and keeps low"
        yield action(unit, Action.GET_DOWN, lying, reason)
        best = self.moves(Action.ADVANCE, shoots=True)[0]
        shot, purpose = self._or_smoke(best.at, snap := _SNAP_FIRE * best.shot)
        reason = best.reason + f", and then {purpose}" * bool(purpose)
        yield action(unit, Action.ADVANCE, best.worth + (shot - snap) - _TIE_BREAK, reason)
        if here.shot or not (has_smoke or is_hiding):
            best = self.moves(Action.ADVANCE, shoots=False)[0]
            worth = best.worth + _SNAP_FIRE * here.shot
            yield action(unit, FIRE_AND_ADVANCE, worth - 2 * _TIE_BREAK, best.reason)
        yield from (
            each._replace(worth=staying + _PROGRESS * each.worth) for each in work(self.state, unit)
        )
        if (
            self.rater.table.ground.cost(route, unit.radius) > advance
            if self.rater.destination.duty
            else length(route) > advance
        ):
            best = self.moves(Action.AT_THE_DOUBLE, shoots=False)[0]
            yield action(unit, Action.AT_THE_DOUBLE, best.worth - 3 * _TIE_BREAK, best.reason)

    def _or_smoke(self, at: Point, shot: float) -> tuple[float, str]:
        """A shot from a place or, with its purpose, smoke if that is better.

        Scoring counts for more than safety, so smoke is no reason to arrive late.
        """
        if not can_lay_smoke(self.unit):
            return shot, ""
        there = self.unit if at == self.rater.start else centred_on(self.unit, at)
        clouds = [] if self._is_delayed(there) else clouds_by(there, self.rater.firepower)
        # The choice of target will weigh the shot so, and must come to the same answer.
        weight = max((priority(self.state, each)[0] for each in self.rater.enemies), default=1)
        for _, worth, purpose, _ in clouds[:1]:
            if worth > weight * shot:
                return shot + worth - weight * shot, f"to lay smoke, {purpose}"
        return shot, ""

    def _is_delayed(self, there: Squad) -> bool:
        """Whether ending this turn there makes it arrive a turn later than At the Double would."""
        if self.rater.stays_back or not self._double:
            return False
        _, place, reach, _ = self.rater.destination
        now, then = (distance_to_go(self.state.table, e, place, reach) for e in (self.unit, there))
        inches = _REAL_DOUBLE * self._double
        return then > 0 and 1 + ceil(then / inches) > max(ceil(now / self._double), 1)

    def moves(self, chosen: Action, shoots: bool) -> list[RatedMove]:
        """The best first. A tie must not go by place, or one edge of the table is favoured."""
        moves = [
            self._move(place, chosen)._replace(worth=self.worth_of_ending(chosen, shoots, place))
            for place in self._places(self._advance if chosen is Action.ADVANCE else self._double)
        ]
        return sorted(moves, key=lambda each: each.worth, reverse=True)

    def worth_of_ending(self, chosen: Action, shoots: bool, place: RatedPlace) -> float:
        """Of ending a move at a place, with any snap fire that follows."""
        return self._move(place, chosen).worth + _SNAP_FIRE * place.shot * shoots

    def _find_places(self, allowance: float) -> list[RatedPlace]:
        """The usual places, and one on the way to each enemy that could be reached."""
        table, radius, rater, points = self.rater.table, self.unit.radius, self.rater, []
        for enemy in rater.enemies[:_MOST_CHARGES]:
            if is_within(self.unit, enemy, allowance + self.state.rules.close_range):
                inches = min(allowance, distance_between(self.unit, enemy) - _STOP_SHORT)
                points += stops_along(table, (rater.start, enemy.centre), radius, inches)
        points = standable(table, points, radius)
        if allowance <= self._advance:
            points += covering_places(self.state, self.unit, self._expected_attacks)
            return rater.within(allowance) + (rater.rate(points, allowance) if points else [])
        return rater.rate([rater.start, *points, *self._along_route(allowance)], allowance)

    def _along_route(self, allowance: float) -> list[Point]:
        """At the Double is only for getting on, so it tries only the route and either side."""
        table, radius, route = self.rater.table, self.unit.radius, self.rater.route
        ahead = stops_along(table, route, radius, allowance, _DOUBLE_STOPS)
        x, y = heading(route[0], ahead[0])
        beside = (shifted(ahead[1], (-y, x), inches) for inches in (-_SIDESTEP, _SIDESTEP))
        ahead += [at for at in beside if table.ground.is_open(ahead[1], at)]
        ahead = standable(table, ahead, radius)
        if self.rater.destination.duty:
            return self.rater.free([*self.rater.on_route(allowance), *ahead])
        return ahead

    def _rate_move(self, place: RatedPlace, chosen: Action) -> RatedMove:
        rules, rater, at = self.state.rules, self.rater, place.at
        bases = self.unit.circles if at == rater.start else (Base(at, self._block_radius),)
        gaps = [(least_gap(bases, enemy.circles), enemy) for enemy in rater.enemies]
        worth = _PROGRESS * place.progress - _EXPOSURE * place.exposure + self._support_worth(at)
        attacks = [] if chosen is Action.AT_THE_DOUBLE else self._expected_attacks
        covering, covered = covering_worth(self._estimator, self.unit, at, attacks)
        worth += covering
        if chosen is Action.AT_THE_DOUBLE and not rater.destination.assignment:
            at_risk = any(gap <= self.state.advance(e) + rules.close_range for gap, e in gaps)
            worth -= _NO_DEFENSIVE_FIRE * self._unit_worth * at_risk * self._may_react

        near = (e for gap, e in gaps if gap <= rules.close_range and not is_guess(self.state, e))
        sight, eye = self.state.table.sight, Base(at, self.unit.radius)
        if defenders := [each for each in near if sight.centre_lines([eye], each.bases).any()]:
            gain, chance = self._join_combat(defenders, shoots=chosen is not Action.AT_THE_DOUBLE)
            hope = ", where it likes its chances" if chance > 0.5 else ""
            reason = f"to close with {defenders[0].name}{hope}"
            return RatedMove(worth + gain, at, True, reason + place.remarks, place.shot)
        shelter = ", in cover" if place.has_cover else "" if place.shot else ", out of sight"
        duty = rater.destination.duty
        reason = (duty.purpose if duty else f"to make for {rater.destination.name}") + shelter
        if covered:
            reason = f"to give {covered.friend.name} support fire against {covered.enemy.name}"
        elif rater.stays_back or (at == rater.start and place.facing is not None):
            reason = rater.purpose(rater.here, place)
        return RatedMove(worth, at, False, reason + place.remarks, place.shot, bool(covered))

    @property
    def _may_react(self) -> bool:
        return self.state.rules.may_react(self.unit.side)

    def _support_range(self, unit: Squad) -> float:
        """How near a unit must be to a friend to give support fire against its attacker."""
        return self.state.rules.awareness(unit) - self.state.rules.close_range / 2

    def _support_worth(self, at: Point) -> float:
        gaps = [(dist(at, each.centre) - self._block_radius, each) for each in self._friends]
        is_led = any(e.is_officer and gap <= self.state.rules.officer_range for gap, e in gaps)
        is_supported = any(gap <= self._support_range(each) for gap, each in gaps)
        return _SUPPORT * self._unit_worth * (is_led + is_supported * self._may_react)

    def _join_combat(self, defenders: list[Squad], shoots: bool) -> tuple[float, float]:
        """What joining a combat adds to it, and the chance that it is then won."""
        key = tuple(each.id for each in defenders), shoots
        if key in self._combats:
            return self._combats[key]
        state, unit, target = self.state, self.unit, defenders[0]
        close = state.rules.close_range
        acted = (each for each in self._friends if each.has_acted)
        fighting = [each for each in acted if any(is_within(each, d, close) for d in defenders)]
        others = (each for each in self.rater.enemies if each.id not in key[0])
        supporters = [e for e in others if dist(e.centre, target.centre) <= self._support_range(e)]
        estimate, shot_at = self._estimator.close_combat, target if shoots else None
        gain, chance = estimate([unit, *fighting], defenders, supporters, shot_at)
        without, before = estimate(fighting, defenders, supporters) if fighting else (0.0, 0.0)
        held = sum(target in units_near(state, each.at) for each in state.mission.objectives)
        ground = _PROGRESS * held * point_worth(state, unit.side) * (chance - before)
        bonus = _INITIATIVE * self._unit_worth * max(chance - _LONG_ODDS, 0)
        is_keen = is_for_assault(unit) and not self.rater.destination.assignment
        self._combats[key] = gain - without + ground + bonus * is_keen, chance
        return self._combats[key]


_latest_rater = table_cache(maxsize=1)(ActionRater)
