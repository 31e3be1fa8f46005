"""Enemy Ambushes that stand in a friend's way, which another unit can use up (AN17, AN18)."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import dist
from typing import NamedTuple

from game.bots.heuristics.dead_ground import unwatched_route
from game.bots.heuristics.firing_angles import IN_REACTION
from game.bots.heuristics.positioning import PlaceRater, RatedPlace
from game.bots.heuristics.worth import unit_worth
from game.bots.missions.assignments import assignments
from game.bots.missions.stakes import stake
from game.engine.sides import Side
from game.games.antares.bot.ambushes import Raters
from game.games.antares.bot.gunnery import AIMED
from game.games.antares.bot.roles import prefers_melee
from game.games.antares.rules.assaults import assault_paths
from game.games.antares.rules.state import Battle, Order, Squad
from game.geometry.plane import Path, length, part
from game.rules.fields_of_fire import fields_of_fire
from game.rules.measuring import distance_between
from game.rules.shooting import LineOfFire

_IN_THE_WAY = 0.4  # The share of a unit that an Ambush must be likely to take.
_DRAWN = 0.7  # The chance that it is used up on a bait, or on a unit that shoots at it.


class Obstacle(NamedTuple):
    ambusher: Squad
    ward: Squad
    """The friend that has still to run past it, or to assault through its fire."""
    worth: float
    """Of that fire."""


class Lure(NamedTuple):
    """A way to use up an Ambush."""

    gain: float
    price: float
    """The worth of the fire that it draws."""
    reason: str


class Baiting:
    """For one state, which it remembers."""

    def __init__(self, state: Battle, raters: Raters) -> None:
        self._state, self._raters = state, raters
        self._obstacles = cache(partial(_obstacles, state, raters))

    def obstacles_for(self, unit: Squad) -> list[Obstacle]:
        """Those that a unit could use up for a friend, if it can be spared."""
        if not (found := self._obstacles(unit.side)):
            return found
        is_needed = unit.id in assignments(self._state, unit.side) or stake(self._state, unit)
        return [] if is_needed or any(each.ward.id == unit.id for each in found) else found

    def by_moving(
        self, unit: Squad, places: Sequence[RatedPlace]
    ) -> Iterator[tuple[RatedPlace, Lure]]:
        """Each move that an Ambush could be sprung on, for less than it would cost the friend."""
        for ambusher, ward, spared in self.obstacles_for(unit):
            reason = f"to draw the Ambush of {ambusher.name} away from {ward.name}"
            fires = self._raters(unit).reaction_fire([each.at for each in places], [ambusher])
            for place, fire in zip(places, fires, strict=True):
                if 0 < (price := AIMED * fire) < spared:
                    yield place, Lure(_DRAWN * (spared - price), price, reason)

    def by_firing(self, unit: Squad) -> Iterator[Lure]:
        for ambusher, ward, _ in self.obstacles_for(unit):
            if LineOfFire(self._state, unit, ambusher).shots:
                reason = f"to make {ambusher.name} react before {ward.name} must move"
                yield Lure(self.worth_of_shot(unit, ambusher), self._reply(unit, ambusher), reason)

    def worth_of_shot(self, unit: Squad, target: Squad) -> float:
        """What it gains by making its target react, beside any casualties."""
        spared = sum(e.worth for e in self.obstacles_for(unit) if e.ambusher.id == target.id)
        return spared and _DRAWN * max(spared - self._reply(unit, target), 0)

    def _reply(self, unit: Squad, target: Squad) -> float:
        firepower = self._raters(unit).firepower
        return AIMED * firepower.worth(target, unit, distance_between(unit, target), False)


def _obstacles(state: Battle, raters: Raters, side: Side) -> list[Obstacle]:
    ambushers = [each for each in state.known_enemies(side) if each.order is Order.AMBUSH]
    if not (ambushers and state.rules.may_react(side.other)):
        return []
    pressed = assignments(state, side)
    wards = (e for e in state.without_orders(side) if e.id in pressed or prefers_melee(e))
    return [each for ward in wards for each in _in_the_way(state, raters(ward), ambushers)]


def _in_the_way(
    state: Battle, rater: PlaceRater[Squad], ambushers: Sequence[Squad]
) -> Iterator[Obstacle]:
    ward, paths = rater.unit, _next_move(state, rater, ambushers)
    fields = fields_of_fire(state, ambushers, ward, paths) if paths else []
    for ambusher, stretches in zip(ambushers, fields, strict=False):
        inches = min(dist(at, ambusher.centre) for at in paths[0])
        fire = AIMED * rater.firepower.worth(ambusher, ward, inches, False, IN_REACTION)
        if stretches and fire >= _IN_THE_WAY * unit_worth(state, ward):
            yield Obstacle(ambusher, ward, fire)


def _next_move(
    state: Battle, rater: PlaceRater[Squad], ambushers: Sequence[Squad]
) -> Sequence[Path]:
    """Its run on its assignment, unless it can go round, or else its assault."""
    ward = rater.unit
    if not rater.destination.assignment:
        charges = (assault_paths(state, ward, e) for e in rater.enemies[:1] if state.is_known(e))
        return next(charges, None) or ()
    if not length(rater.route) or unwatched_route(rater, ambushers):
        return ()
    reached = rater.table.ground.reach(rater.route, ward.radius, state.run(ward))
    return [part(rater.route, 0, reached)] * len(ward.models)
