"""The parts of the veteran's policy that are the same in every ground game."""

from collections.abc import Iterable
from functools import partial
from heapq import nsmallest
from itertools import islice
from math import dist, inf
from random import Random

from game.bots.candidate import Candidate, ranked
from game.bots.heuristics.destinations import CROWDING, middle_of, walking_distance
from game.bots.heuristics.positioning import MOST_ENEMIES, TYPICAL_MOVE, standable, stops_along
from game.engine.answers import Pick
from game.engine.questions import Choice
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import Unit
from game.geometry.plane import Base, Point, centroid
from game.rules.cover import has_cover
from game.rules.objectives import LEAVE, STAY

LEAVE_OR_STAY = (Candidate(LEAVE, 1, "leaving scores"), Candidate(STAY, 0, "it fights on"))
WELL_PLACED = "it is well placed already"

# Deployment weighs everything in inches of walking.
_GRID_STEP = 2.5
_PLACES_RATED, _PLACES_TRIED = 40, 8
_COVER = 2.5
_MOST_WATCHERS = 2  # Each enemy that sees a place costs an inch, up to this many.
_ELBOW_ROOM, _CRAMPED = 5, 2  # The gap wanted from a friend, and the cost of each inch less.
_OBJECTIVE_NOISE, _PLACE_NOISE = 6, 2  # So that two games do not open alike.


def deploy(state: State, question: Deployment, random: Random) -> Candidate:
    """Spread out towards the objectives, in cover or out of the enemy's sight."""
    unit, table = state.unit(question.units[0]), state.table
    friends, walk = state.on_table(unit.side), partial(walking_distance, table)
    centre = state.board.size[0] / 2, state.board.size[1] / 2
    objectives = [each.at for each in state.mission.objectives] or [centre]
    points = standable(table, question.points(_GRID_STEP), unit.radius)
    points = [at for at in points if not table.ground.roof_level(at)]
    home = min(points, key=partial(dist, centroid(question.zone)), default=centre)

    def cost(place: Point) -> float:
        served = sum(min(objectives, key=partial(walk, middle_of(f))) == place for f in friends)
        return walk(home, place) + CROWDING * served + random.uniform(0, _OBJECTIVE_NOISE)

    objective = min(objectives, key=cost)
    nearest = nsmallest(_PLACES_RATED, points, key=lambda at: walk(at, objective))
    bases = [Base(at, unit.radius) for at in nearest]
    eyes = [enemy.bases[0] for enemy in state.on_table(unit.side.other)][:MOST_ENEMIES]
    watchers = table.sight.centre_lines(bases, eyes).sum(axis=1).tolist() if bases and eyes else []

    def worth(index: int) -> float:
        at, seen_by = nearest[index], min(watchers[index], _MOST_WATCHERS) if watchers else 0
        shelter = _COVER * has_cover(state, bases[index]) - seen_by
        # Cover that must then be waded through is a poor start.
        (first_move,) = stops_along(table, (at, objective), unit.radius, TYPICAL_MOVE)
        to_go = walk(at, objective) - dist(at, first_move) / 2
        room = min((dist(at, each.centre) for each in friends), default=inf)
        cramped = max(_ELBOW_ROOM - room, 0) * _CRAMPED
        return shelter - to_go - cramped + random.uniform(0, _PLACE_NOISE)

    for index in sorted(range(len(nearest)), key=worth, reverse=True)[:_PLACES_TRIED]:
        if place := question.propose(unit.id, nearest[index]):
            return Candidate(place, 0, "it starts near an objective, in what cover there is")
    return Candidate(question.any_answer(random), 0, "there is little room")


def action(unit: Unit, name: str, worth: float, reason: str) -> Candidate:
    return Candidate(Pick(str(name), unit.id), worth, reason)


def is_legal(choice: Choice, candidate: Candidate) -> bool:
    return isinstance(candidate.answer, Pick) and not choice.refusal(candidate.answer)


def best_legal(choice: Choice, candidates: Iterable[Candidate], most: int) -> list[Candidate]:
    """Legality may need routes or exact sight, so it is asked only of the best few."""
    return list(islice(filter(partial(is_legal, choice), ranked(candidates)), most))


def nearest_enemy_distance(state: State, unit: Unit) -> float:
    return min((dist(unit.centre, e.centre) for e in state.on_table(unit.side.other)), default=0)
