"""Where a ground unit deploys, which way it faces there, and in what formation."""

from collections.abc import Callable
from functools import partial
from heapq import nsmallest
from math import dist, inf
from random import Random

from game.bots.candidate import Candidate
from game.bots.fog.hiding_places import deploy_hidden
from game.bots.heuristics.crossfire import MOST_ENEMIES
from game.bots.heuristics.destinations import CROWDING, middle_of, walking_distance
from game.bots.heuristics.facing import facing_at_deployment
from game.bots.heuristics.moves import blast_threat, spreading_out
from game.bots.heuristics.positioning import TYPICAL_MOVE, standable, stops_along
from game.bots.heuristics.roles import is_artillery, stays_back
from game.bots.missions.deployment import aims_of, assignment_aim
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import Unit
from game.geometry.movement.formations import Formation
from game.geometry.plane import Base, Point, centroid
from game.rules.cover import has_cover

# Everything is weighed in inches of walking.
_GRID_STEP = 2.5
_PLACES_RATED, _PLACES_TRIED = 40, 8
_COVER = 2.5
_MOST_WATCHERS = 2  # Each enemy that sees a place costs an inch, up to this many.
_ELBOW_ROOM, _CRAMPED = 5, 2  # The gap wanted from a friend, and the cost of each inch less.
_OBJECTIVE_NOISE, _PLACE_NOISE = 6, 2  # So that two games do not open alike.
# For artillery.
_IN_VIEW = 12  # For being seen from all the places where the enemy will be.
_DEPTH = 0.3  # For each inch further from the enemy, while the objectives are well in range.
_WELL_IN_RANGE = 0.6

_Worth = Callable[[int], float]


def deploy(state: State, question: Deployment, random: Random) -> Candidate:
    """Spread out towards the objectives, in cover or out of the enemy's sight."""
    unit = state.unit(question.units[0])
    has_assignment = bool(assignment_aim(state, unit))
    lays_ambush = unit.hidden and not (stays_back(state, unit) or has_assignment)
    if lays_ambush and (found := deploy_hidden(state, question, unit, random)):
        return found
    table = state.table.for_mover(unit.mobility)
    points = standable(table, question.points(_GRID_STEP), unit.radius)
    points = [at for at in points if not table.ground.roof_level(at)]
    if stays_back(state, unit) and not has_assignment:
        points, worth = _behind_the_line(state, unit, points)
        reason = "it starts well back, and keeps out of sight"
        reason += ", to fire at what its friends see" * is_artillery(unit)
    else:
        points, worth = _towards_an_objective(state, unit, points, question, random)
        where = "where it is needed" if aims_of(state, unit) else "an objective"
        reason = f"it starts near {where}, in what cover there is"
    friends = state.on_table(unit.side)

    def roomy_worth(index: int) -> float:
        room = min((dist(points[index], each.centre) for each in friends), default=inf)
        cramped = max(_ELBOW_ROOM - room, 0) * _CRAMPED
        return worth(index) - cramped + random.uniform(0, _PLACE_NOISE)

    for index in sorted(range(len(points)), key=roomy_worth, reverse=True)[:_PLACES_TRIED]:
        if found := _formed_up(state, question, unit, points[index], reason):
            return found
    return Candidate(question.any_answer(random), 0, "there is little room")


def _formed_up(
    state: State, question: Deployment, unit: Unit, at: Point, reason: str
) -> Candidate | None:
    facing = facing_at_deployment(state, unit, at)
    reason += "" if facing is None else ", facing the enemy"
    threat = blast_threat(state, unit, at)
    if threat and (place := question.propose(unit.id, at, Formation.OPEN, facing)):
        return Candidate(place, 0, reason + spreading_out(threat[0]))
    place = question.propose(unit.id, at, facing=facing)
    return Candidate(place, 0, reason) if place else None


def _objectives(state: State) -> list[Point]:
    centre = state.board.size[0] / 2, state.board.size[1] / 2
    return [each.at for each in state.mission.objectives] or [centre]


def _towards_an_objective(
    state: State, unit: Unit, points: list[Point], question: Deployment, random: Random
) -> tuple[list[Point], _Worth]:
    table = state.table.for_mover(unit.mobility)
    objectives = aims_of(state, unit) or _objectives(state)
    friends = [each for each in state.on_table(unit.side) if not stays_back(state, each)]
    walk = partial(walking_distance, table, radius=unit.radius)
    centre = state.board.size[0] / 2, state.board.size[1] / 2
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
        shelter: float = _COVER * has_cover(state, bases[index]) - seen_by
        # Cover that must then be waded through is a poor start.
        (first_move,) = stops_along(table, (at, objective), unit.radius, TYPICAL_MOVE)
        return shelter - (walk(at, objective) - dist(at, first_move) / 2)

    return nearest, worth


def _behind_the_line(state: State, unit: Unit, points: list[Point]) -> tuple[list[Point], _Worth]:
    """Out of sight of the objectives and of the enemy, with the objectives in range."""
    objectives, far = _objectives(state), centroid(state.mission.forces[unit.side.other].zone)
    points = points[:: len(points) // (2 * _PLACES_RATED) + 1]
    bases = [Base(at, unit.radius) for at in points]
    eyes = [enemy.bases[0] for enemy in state.on_table(unit.side.other)][:MOST_ENEMIES]
    eyes += [Base(at, unit.radius) for at in (*objectives, far)]
    in_view = state.table.sight.centre_lines(bases, eyes).mean(axis=1).tolist() if bases else []
    reach = _WELL_IN_RANGE * state.weapon_range(unit) or inf

    def worth(index: int) -> float:
        at = points[index]
        too_far = max(dist(at, centroid(objectives)) - reach, 0)
        shelter: float = _COVER * has_cover(state, bases[index]) - _IN_VIEW * in_view[index]
        return shelter + _DEPTH * dist(at, far) - too_far

    return points, worth
