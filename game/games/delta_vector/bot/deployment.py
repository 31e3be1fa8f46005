"""Where a ship deploys: beside its squadron and, if it is hidden, in cover near its fleet."""

from collections.abc import Iterator
from math import dist, tau
from random import Random

from game.bots.candidate import Candidate
from game.bots.fog.hiding_places import ambush_places
from game.engine.answers import Place
from game.engine.table_questions import Deployment
from game.games.delta_vector.bot.missions.starts import starting_point
from game.games.delta_vector.rules.fleet import spacing, whole_squadron
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import Point, centroid, polar
from game.rules.fog.spotting import has_concealment
from game.rules.placing import placed

_SUPPORT = 10.0  # Inches. Ships that hide further apart would be beaten one at a time.
_PLACES_TRIED, _BEARINGS = 8, 8


def deploy(state: Battle, question: Deployment, random: Random) -> Candidate:
    ship = state.unit(question.units[0])
    mates = [each for each in whole_squadron(state, ship) if each.on_table]
    start = None if mates else starting_point(state, question, ship)
    if start and not (ship.hidden and ship.profile.weapons):
        answer = question.first_fit(ship.id, start) or question.any_answer(random)
        return Candidate(answer, 0, "it starts where the mission needs it")
    if ship.hidden and (place := _in_hiding(state, question, ship, mates, random)):
        return Candidate(place, 0, "it hides in cover, to watch the way that the enemy must come")
    place = question.first_fit(ship.id, centroid([each.at for each in mates] or question.zone))
    return Candidate(place or question.any_answer(random), 0, "it starts beside its friends")


def _in_hiding(
    state: Battle, question: Deployment, ship: Ship, mates: list[Ship], random: Random
) -> Place | None:
    points = _beside(ship, mates) if mates else _near_the_fleet(state, ship, random)
    places = filter(None, (question.propose(ship.id, at) for at in points))
    return next((e for e in places if has_concealment(state, placed(ship, e.positions))), None)


def _beside(ship: Ship, mates: list[Ship]) -> Iterator[Point]:
    """Any two places on this circle are near enough for a squadron (DV10)."""
    radius = spacing([ship, *mates]) / 2
    return (polar(mates[0].at, radius, tau * step / _BEARINGS) for step in range(_BEARINGS))


def _near_the_fleet(state: Battle, ship: Ship, random: Random) -> list[Point]:
    """The best places for an ambush that are within support of a hidden friend, then any."""
    best = ambush_places(state, ship, random)
    friends = [each.at for each in state.on_table(ship.side) if each.hidden]
    near = [at for at in best if any(dist(at, each) <= _SUPPORT for each in friends)]
    return near[:_PLACES_TRIED] + best[:_PLACES_TRIED]
