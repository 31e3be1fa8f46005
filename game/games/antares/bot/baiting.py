"""Enemy Ambushes that stand in a friend's way, which another unit can use up (AN17, AN18)."""

from collections.abc import Callable, Iterator, Sequence
from math import dist
from typing import NamedTuple

from game.bots.heuristics.dead_ground import unwatched_route
from game.bots.heuristics.firing_angles import IN_REACTION
from game.bots.heuristics.positioning import PlaceRater
from game.bots.heuristics.worth import unit_worth
from game.bots.missions.assignments import assignments
from game.engine.sides import Side
from game.games.antares.bot.gunnery import AIMED
from game.games.antares.bot.roles import prefers_melee
from game.games.antares.rules.assaults import assault_paths
from game.games.antares.rules.state import Battle, Order, Squad
from game.geometry.plane import Path, length, part
from game.rules.fields_of_fire import fields_of_fire

_IN_THE_WAY = 0.4  # The share of a unit that an Ambush must be likely to take.


class Obstacle(NamedTuple):
    ambusher: Squad
    ward: Squad
    """The friend that has still to run past it, or to assault through its fire."""
    worth: float
    """Of that fire."""


def obstacles(
    state: Battle, side: Side, raters: Callable[[Squad], PlaceRater[Squad]]
) -> list[Obstacle]:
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
