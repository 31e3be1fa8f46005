"""What a unit could do in its Action Phase, and what each course is worth."""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import dist, sqrt
from operator import attrgetter
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import Outlook, Spot
from game.bots.heuristics.goals import Errand, errands, point_worth
from game.engine.answers import Pick
from game.engine.mission import Aim
from game.engine.records import evolve
from game.games.warstrike.bot.attack_values import Appraiser
from game.games.warstrike.rules.actions import FIRE_AND_ADVANCE
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.geometry.plane import Base, Point, heading, least_gap, length, point_at, shifted
from game.rules.objectives import units_near
from game.rules.shooting import distance_between, is_within

_CAUTION = 0.22  # The share of the fire that a place is open to which will really come.
_GROUND = 2.0  # Points are scored in each turn and a game is short, so tempo counts for much.
_SNAP = 0.62  # Snap fire's worth beside Open Fire's: half the kills, most of the suppression.
_LONG_ODDS = 0.3  # A close combat with less chance than this must pay for itself.
# Each is a share of the unit's worth.
_DASH = 0.8  # Closing in settles things, and the enemy would otherwise choose the moment.
_COMPANY = 0.05  # For having an officer in reach, or a friend near enough to give support fire.
_WINDED = 0.2  # For ending At the Double where the enemy can close in.


class Course(NamedTuple):
    worth: float
    at: Point
    closes_in: bool
    reason: str


_WORTH = attrgetter("worth")  # A tie must not go by place, or one edge of the table is favoured.


def next_to_act(state: Battle) -> Squad:
    """Fire from afar suppresses before anyone closes in, and officers follow their troops."""
    enemies = state.on_table(state.current.other)

    def urgency(unit: Squad) -> tuple[bool, bool, float]:
        nearest = min((dist(unit.centre, enemy.centre) for enemy in enemies), default=0)
        return unit.suppressed, not unit.profile.officer, nearest

    return max(state.yet_to_act(), key=urgency)


def _errand(state: Battle, unit: Squad) -> Errand:
    """Troops share out the objectives. An officer keeps just behind the most of them."""
    troops = [each for each in state.on_table(unit.side) if not each.profile.officer]
    if unit in troops:
        others = tuple(each for each in state.units if each in troops or each.side is not unit.side)
        return errands(evolve(state, units=others), unit.side)[unit.id]
    goals = state.mission.forces[unit.side].goals
    if not troops or any(goal.aim is Aim.LEAVE and goal.unit in ("", unit.id) for goal in goals):
        return errands(state, unit.side)[unit.id]

    def remoteness(squad: Squad) -> float:
        apart = sum(min(dist(squad.centre, each.centre), 14) for each in troops)
        return apart / len(troops) + 0.4 * dist(squad.centre, unit.centre) - len(squad.models)

    squad = min(troops, key=remoteness)
    return Errand(squad.name, squad.centre, state.rules.officer_range - 1)


class Judge:
    def __init__(self, state: Battle, unit: Squad) -> None:
        self.state, self.unit = state, unit
        self.appraiser = Appraiser(state)
        self.outlook = Outlook(state, unit, self.appraiser.harm, _errand(state, unit))
        self.friends = [each for each in state.on_table(unit.side) if each.id != unit.id]
        self._worth = self.appraiser.worth(unit)
        self._spread = unit.radius * sqrt(2 * len(unit.models) - 1)
        """The radius of the squad in a block."""
        self._spots = cache(self._find_spots)
        self._course = cache(self._weigh_course)
        self._assaults: dict[tuple[tuple[str, ...], bool], tuple[float, float]] = {}

    @staticmethod
    def of(state: Battle, unit: Squad) -> "Judge":
        """Choosing an action and then its move weigh the same places, so they share a judge."""
        unit = evolve(unit, action=None, has_acted=False)
        return _remembered(evolve(state.having(unit), stack=()), unit)

    def actions(self) -> Iterator[Candidate]:
        def advice(action: str, worth: float, reason: str) -> Candidate:
            return Candidate(Pick(str(action), self.unit.id), worth, reason)

        here = self.outlook.weigh([self.outlook.start], self.state.rules.advance)[0]
        staying = self._course(here, Action.OPEN_FIRE).worth
        yield advice(Action.OPEN_FIRE, staying + here.shot, "it has a clear shot")
        sheltered = staying + 0.3 * _CAUTION * here.exposure
        yield advice(Action.GET_DOWN, sheltered, "it is where it should be, and keeps low")

        spots = self._spots(self.state.rules.advance)
        after = max(self._courses(spots, Action.ADVANCE, shoots=True), key=_WORTH)
        yield advice(Action.ADVANCE, after.worth - 0.01, after.reason)
        before = max(self._courses(spots, Action.ADVANCE, shoots=False), key=_WORTH)
        yield advice(FIRE_AND_ADVANCE, before.worth + _SNAP * here.shot - 0.02, before.reason)
        if length(self.outlook.way) > self.state.rules.advance:
            double = self.courses(Action.AT_THE_DOUBLE, shoots=False)[0]
            yield advice(Action.AT_THE_DOUBLE, double.worth - 0.03, double.reason)

    def courses(self, action: Action, shoots: bool) -> list[Course]:
        """The places that a move could go to, the best first."""
        rules = self.state.rules
        spots = self._spots(rules.advance if action is Action.ADVANCE else rules.at_the_double)
        return sorted(self._courses(spots, action, shoots), key=_WORTH, reverse=True)

    def _find_spots(self, allowance: float) -> list[Spot]:
        """The usual places, and one on the way to each enemy that could be reached."""
        ground, radius, start = self.state.table.ground, self.unit.radius, self.outlook.start
        places = []
        for enemy in self.outlook.enemies[:3]:
            if is_within(self.unit, enemy, allowance + self.state.rules.close_range):
                line, room = (start, enemy.centre), distance_between(self.unit, enemy) - 2
                places.append(point_at(line, ground.reach(line, radius, min(allowance, room))))
        places = [at for at in places if ground.can_stand(Base(at, radius))]
        if allowance <= self.state.rules.advance:
            spots = self.outlook.spots(allowance)
            return spots + self.outlook.weigh(places, allowance) if places else spots
        return self.outlook.weigh([start, *places, *self._on_the_way(allowance)], allowance)

    def _on_the_way(self, allowance: float) -> list[Point]:
        """At the Double is only for getting on, so it weighs only the route and either side."""
        ground, radius, way = self.state.table.ground, self.unit.radius, self.outlook.way
        reached = ground.reach(way, radius, allowance)
        ahead = [point_at(way, reached * share) for share in (1, 0.85, 0.7)]
        x, y = heading(way[0], ahead[0])
        beside = (shifted(ahead[1], (-y, x), inches) for inches in (-2.5, 2.5))
        ahead += [at for at in beside if ground.is_open(ahead[1], at)]
        return [at for at in ahead if ground.can_stand(Base(at, radius))]

    def _courses(self, spots: list[Spot], action: Action, shoots: bool) -> Iterator[Course]:
        for spot in spots:
            course = self._course(spot, action)
            yield course._replace(worth=course.worth + _SNAP * spot.shot * shoots)

    def _weigh_course(self, spot: Spot, action: Action) -> Course:
        rules, outlook = self.state.rules, self.outlook
        bases = self.unit.bases if spot.at == outlook.start else (Base(spot.at, self._spread),)
        gaps = [(least_gap(bases, enemy.bases), enemy) for enemy in outlook.enemies]
        worth = _GROUND * spot.gain - _CAUTION * spot.exposure + self._company(spot.at)
        if action is Action.AT_THE_DOUBLE:
            exposed = any(gap <= rules.advance + rules.close_range for gap, _ in gaps)
            worth -= _WINDED * self._worth * exposed * rules.may_react(self.unit.side)

        near = [enemy for gap, enemy in gaps if gap <= rules.close_range]
        if near := self._seen_from(Base(spot.at, self.unit.radius), near):
            gain, chance = self._assault(near, shoots=action is not Action.AT_THE_DOUBLE)
            reason = f"to close with {near[0].name}" + ", where it likes its chances" * (
                chance > 0.5
            )
            return Course(worth + gain, spot.at, True, reason)
        shelter = ", in cover" if spot.has_cover else "" if spot.shot else ", out of sight"
        return Course(worth, spot.at, False, f"to make for {outlook.errand.name}{shelter}")

    def _seen_from(self, base: Base, enemies: list[Squad]) -> list[Squad]:
        sight = self.state.table.sight
        return [each for each in enemies if sight.centre_lines([base], each.bases).any()]

    def _company(self, at: Point) -> float:
        rules = self.state.rules
        apart = [(dist(at, each.centre) - self._spread, each) for each in self.friends]
        is_led = any(each.profile.officer and gap <= rules.officer_range for gap, each in apart)
        is_covered = any(
            gap <= rules.awareness(each) - rules.close_range / 2 for gap, each in apart
        )
        return _COMPANY * self._worth * (is_led + is_covered * rules.may_react(self.unit.side))

    def _assault(self, defenders: list[Squad], shoots: bool) -> tuple[float, float]:
        """What joining a combat adds to it, and the chance that it is then won."""
        key = tuple(each.id for each in defenders), shoots
        if key in self._assaults:
            return self._assaults[key]
        state, rules, target = self.state, self.state.rules, defenders[0]
        fighting = [
            each
            for each in self.friends
            if each.has_acted and any(is_within(each, foe, rules.close_range) for foe in defenders)
        ]
        supporters = [
            each
            for each in self.outlook.enemies
            if each.id not in key[0]
            and dist(each.centre, target.centre) <= rules.awareness(each) - rules.close_range / 2
        ]
        weigh, shot_at = self.appraiser.assault, target if shoots else None
        gain, chance = weigh([self.unit, *fighting], defenders, supporters, shot_at)
        without, before = weigh(fighting, defenders, supporters) if fighting else (0.0, 0.0)
        held = sum(target in units_near(state, each.at) for each in state.mission.objectives)
        ground = _GROUND * held * point_worth(state, self.unit.side) * (chance - before)
        dash = _DASH * self._worth * max(chance - _LONG_ODDS, 0) * (not self.unit.profile.officer)
        self._assaults[key] = gain - without + ground + dash, chance
        return self._assaults[key]


_remembered = lru_cache(maxsize=1)(Judge)
