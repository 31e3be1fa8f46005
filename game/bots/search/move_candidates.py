"""Extra places for the search to end a move, ranked by the evaluation with no rollout."""

from collections.abc import Iterator
from math import dist, tau

from game.bots.heuristics.destinations import Destination, middle_of, route_to, scoring_places
from game.bots.heuristics.positioning import stops_along
from game.bots.heuristics.roles import is_plain
from game.bots.missions.duties import duty_of
from game.bots.search.rollout import Search
from game.engine.answers import Answer, Move
from game.engine.position import Position
from game.engine.state import State
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.plane import Base, Point, centroid, polar
from game.rules.cover import has_cover
from game.rules.placing import after, centred_on

_DIRECTIONS = 8
_SHORT_MOVE = 0.6  # Every other direction is tried at this share of the allowance.
_SAME_PLACE = 1.5  # Inches.


def better_places(
    search: Search, position: Position, baseline: Answer, most: int
) -> list[tuple[Point, str]]:
    """The few that look better than where the baseline move ends, with reasons, the best first."""
    state, question = position.state, position.question
    assert isinstance(question, Movement)
    assert isinstance(baseline, Move)
    unit = state.unit(question.unit)
    moved = unit if is_plain(unit) else after(unit, baseline)  # With that facing and spacing.

    def evaluate_at(at: Point) -> float:
        return search.evaluate(state.having(centred_on(moved, at)))

    tried = [centroid([path[-1] for path in baseline.paths])]
    to_beat, found = evaluate_at(tried[0]), []
    for at, reason in _within_reach(state, unit, question.manoeuvre.allowance):
        if all(dist(at, other) > _SAME_PLACE for other in tried):
            tried.append(at)
            found.append((evaluate_at(at), (at, reason)))
    return [place for chance, place in sorted(found, reverse=True)[:most] if chance > to_beat]


def _within_reach(state: State, unit: Unit, allowance: float) -> Iterator[tuple[Point, str]]:
    """Where a move would end: towards each place that scores, or straight in each direction."""
    table, radius, start = state.table.for_mover(unit.mobility), unit.radius, middle_of(unit)
    if duty := duty_of(state, unit):
        route = route_to(table, Base(start, radius), Destination.of(state, unit, duty))
        yield stops_along(table, route, radius, allowance)[0], duty.purpose
    for place in scoring_places(state, unit.side):
        (at,) = stops_along(table, route_to(table, Base(start, radius), place), radius, allowance)
        verb = "get onto" if dist(at, place.at) <= place.reach + radius else "make for"
        yield at, f"to {verb} {place.name}"
    yield unit.centre, "it is best where it is"
    for index in range(_DIRECTIONS):
        inches = allowance * table.ground.top_speed * (_SHORT_MOVE if index % 2 else 1)
        line = start, polar(start, inches, tau * index / _DIRECTIONS)
        (at,) = stops_along(table, line, radius, allowance)
        if table.ground.can_stand(base := Base(at, radius)):
            yield at, "to get into cover" if has_cover(state, base) else "to shift ground"
