"""The veteran's advice where it is the same in every ground game."""

from collections.abc import Iterable
from functools import partial
from heapq import nsmallest
from itertools import islice
from math import dist, inf
from random import Random
from typing import Any

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import MOST_ENEMIES, STRIDE, has_cover
from game.bots.heuristics.goals import CROWDING, middle_of, walk
from game.engine.answers import Pick
from game.engine.questions import Choice
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.geometry.plane import Base, Point, centroid, point_at
from game.rules.objectives import LEAVE, STAY

_BERTHS = 40  # The places weighed for deploying a unit.


def advise_deployment(state: State[Any], question: Deployment, random: Random) -> list[Candidate]:
    """Spread out towards the objectives, in cover or out of the enemy's sight."""
    unit = state.unit(question.units[0])
    friends = state.on_table(unit.side)
    middle = state.board.size[0] / 2, state.board.size[1] / 2
    places = [each.at for each in state.mission.objectives] or [middle]
    table, ground = state.table, state.table.ground
    bases = [Base(at, unit.radius) for at in question.points(2.5)]
    bases = [
        base for base in bases if ground.can_stand(base) and not ground.roof_level(base.centre)
    ]
    home = min((at for at, _ in bases), key=partial(dist, centroid(question.zone)), default=middle)

    def need(place: Point) -> float:
        served = sum(min(places, key=partial(walk, table, middle_of(f))) == place for f in friends)
        return walk(table, home, place) + CROWDING * served + random.uniform(0, 6)

    goal = min(places, key=need)
    bases = nsmallest(_BERTHS, bases, key=lambda base: walk(table, base.centre, goal))
    eyes = [enemy.bases[0] for enemy in state.on_table(unit.side.other)][:MOST_ENEMIES]
    seen = (
        state.table.sight.centre_lines(bases, eyes).sum(axis=1).tolist() if bases and eyes else None
    )

    def worth(index: int) -> float:
        base = bases[index]
        room = min((dist(base.centre, each.centre) for each in friends), default=inf)
        shelter = 2.5 * has_cover(state, base) - (min(seen[index], 2) if seen else 0)
        # Cover that must then be waded through is a poor start.
        line = (base.centre, goal)
        stepped = point_at(line, ground.reach(line, unit.radius, STRIDE))
        to_go = walk(table, base.centre, goal) - dist(base.centre, stepped) / 2
        return shelter - to_go - max(5 - room, 0) * 2 + random.uniform(0, 2)

    for index in sorted(range(len(bases)), key=worth, reverse=True)[:8]:
        if place := question.propose(unit.id, bases[index].centre):
            return [Candidate(place, 0, "it starts near an objective, in what cover there is")]
    return [Candidate(question.any_answer(random), 0, "there is little room")]


def advise_leaving() -> list[Candidate]:
    return [Candidate(LEAVE, 1, "leaving scores"), Candidate(STAY, 0, "it fights on")]


def best_legal(choice: Choice, advice: Iterable[Candidate], most: int) -> list[Candidate]:
    """Legality may need routes or exact sight, so it is asked only of the best few."""
    ranked = sorted(advice, key=lambda each: each.worth, reverse=True)
    legal = (e for e in ranked if isinstance(e.answer, Pick) and not choice.refusal(e.answer))
    return list(islice(legal, most))
