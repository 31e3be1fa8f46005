"""Where a hidden unit deploys: in concealment, covering the enemy's approaches (F3)."""

from functools import partial
from math import dist
from random import Random

import numpy as np
import shapely

from game.bots.candidate import Candidate
from game.bots.heuristics.facing import facing_at_deployment
from game.engine.answers import Place
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import Unit
from game.geometry.arrays import Flags
from game.geometry.movement.formations import Formation
from game.geometry.plane import Point
from game.rules.fog.approaches import approaches_of
from game.rules.fog.likelihoods import has_room
from game.rules.fog.places import places_on
from game.rules.fog.spotting import has_concealment
from game.rules.placing import placed

_TRIED = 6
_NOISE = 0.5  # The enemy rates the same places, so the best must not always be taken.
_COLUMN_WIDTH = 2.0  # Inches from the middle of a road to the side of those who use it.
_FOUND = 0.1  # What a place counts for if they would spot the unit there.
# The inches over which a place's worth falls to 1/e.
_FROM_OBJECTIVE, _FROM_ITS_AIM = 5.0, 24.0
_ELBOW_ROOM, _CRAMPED = (
    5.0,
    0.3,
)  # The gap wanted from a friend, and what less counts for.


def deploy_hidden(
    state: State, question: Deployment, unit: Unit, random: Random
) -> Candidate | None:
    """At the best place that conceals it or, if none does, at the best that has room."""
    exposed = None
    for at in ambush_places(state, unit, random)[:_TRIED]:
        facing = facing_at_deployment(state, unit, at)
        for formation in (Formation.BLOCK, Formation.LINE)[: len(unit.models)]:
            place = question.propose(unit.id, at, formation, facing)
            if place and _conceals(state, unit, place):
                return Candidate(place, 0, "it hides in cover, to watch the enemy's way")
            exposed = exposed or place
    return (
        Candidate(exposed, 0, "it has no cover, but watches the enemy's way") if exposed else None
    )


def ambush_places(state: State, unit: Unit, random: Random) -> list[Point]:
    """Those in its zone, the best first."""
    places, own = places_on(state), approaches_of(state, unit.side)
    worths = approaches_of(state, unit.side.other).ambush_ratings(state.weapon_range(unit))
    worths = worths * (own.from_zone == 0) * has_room(state, unit) * ~places.is_roof
    if unserved := _unserved_objectives(state, unit):
        to_go = np.min([places.distances_to(at) for at in unserved], axis=0)
        worths *= np.exp(-to_go / _FROM_OBJECTIVE)
    elif own.aims:
        worths *= np.exp(-own.to_go / _FROM_ITS_AIM)
    worths *= np.where(_is_passed_closely(state, unit), _FOUND, 1)
    for friend in state.on_table(unit.side):
        worths *= np.where(places.distances_to(friend.centre) < _ELBOW_ROOM, _CRAMPED, 1)
    noisy = {i: worths[i] * random.uniform(1 - _NOISE, 1) for i in np.flatnonzero(worths)}
    return [places.points[index] for index in sorted(noisy, key=noisy.__getitem__, reverse=True)]


def _is_passed_closely(state: State, unit: Unit) -> Flags:
    """The places where a column on the roads would spot a unit that could fire from further."""
    places, spotting = places_on(state), state.rules.spotting_range + _COLUMN_WIDTH
    has_exit = any(goal.edge for goal in state.mission.forces[unit.side.other].goals)
    if not (has_exit and state.board.roads and state.weapon_range(unit) > spotting):
        return np.zeros(len(places.points), np.bool_)
    roads = shapely.MultiLineString([each.points for each in state.board.roads])
    return np.asarray(shapely.distance(roads, shapely.points(places.points)) <= spotting)


def _unserved_objectives(state: State, unit: Unit) -> list[Point]:
    """Those that are the nearest to none of its friends. They score from the first turn."""
    objectives, friends = [each.at for each in state.mission.objectives], state.on_table(unit.side)
    served = {min(objectives, key=partial(dist, e.centre), default=None) for e in friends}
    return [at for at in objectives if at not in served]


def _conceals(state: State, unit: Unit, place: Place) -> bool:
    return has_concealment(state, placed(unit, place.positions, place.facings))
