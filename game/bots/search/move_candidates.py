"""Places for a move that a veteran would not think of, sifted at a glance."""

from cmath import rect
from collections.abc import Iterator
from math import dist, tau
from typing import Any, NamedTuple

from game.bots.heuristics.destinations import has_cover
from game.bots.heuristics.goals import scoring_places, way_to
from game.bots.search.lookahead import Search
from game.engine.answers import Answer, Move
from game.engine.position import Position
from game.engine.state import State
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.plane import Base, Point, centroid, offset, point_at, shifted
from game.rules.moving import placed

_DIRECTIONS = 8
_SAME_PLACE = 1.5  # Inches.


class Destination(NamedTuple):
    goal: Point
    reason: str


def scout(search: Search, position: Position, usual: Answer, most: int) -> list[Destination]:
    """The few that look better than where the usual move ends, the best first."""
    state, question = position.state, position.question
    assert isinstance(question, Movement)
    assert isinstance(usual, Move)
    unit = state.unit(question.unit)

    def glance(at: Point) -> float:
        step = offset(unit.centre, at)
        there = placed(unit, (shifted(model.at, step) for model in unit.models))
        return search.appraise(state.having(there))

    taken = [centroid([path[-1] for path in usual.paths])]
    to_beat, found = glance(taken[0]), []
    for each in _within_reach(state, unit, question.manoeuvre.allowance):
        if all(dist(each.goal, other) > _SAME_PLACE for other in taken):
            taken.append(each.goal)
            found.append((glance(each.goal), each))
    return [each for chance, each in sorted(found, reverse=True)[:most] if chance > to_beat]


def _within_reach(state: State[Any], unit: Unit, allowance: float) -> Iterator[Destination]:
    """Where a move would end: towards each place that scores, or straight in each direction."""
    table, radius = state.table, unit.radius
    start = min(unit.bases, key=lambda base: dist(base.centre, unit.centre))
    for place in scoring_places(state, unit.side):
        way = way_to(table, start, place)
        at = point_at(way, table.ground.reach(way, radius, allowance))
        verb = "get onto" if dist(at, place.at) <= place.reach + radius else "make for"
        yield Destination(at, f"to {verb} {place.name}")
    yield Destination(unit.centre, "it is best where it is")
    for index in range(_DIRECTIONS):
        step = rect(allowance * (0.6 if index % 2 else 1), tau * index / _DIRECTIONS)
        line = (start.centre, shifted(start.centre, (step.real, step.imag)))
        at = point_at(line, table.ground.reach(line, radius, allowance))
        if table.ground.can_stand(base := Base(at, radius)):
            yield Destination(
                at, "to get into cover" if has_cover(state, base) else "to shift ground"
            )
