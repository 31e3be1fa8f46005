"""The exact point of a move at which one of an event's conditions changes (M1, G10).

Geometry gives the fractions between which none can, and bisection then asks the conditions
themselves. So the move and the referee always agree about the point.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from math import ceil, inf
from typing import NamedTuple

import shapely

from game.engine.profiles import LONGEST_BASE
from game.engine.progress import Triggers
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Path, bounds_of, legs, length
from game.geometry.sight.leg_parts import Mover
from game.geometry.stretches import Stretch, merged, rescaled
from game.geometry.terrain import Segment
from game.geometry.zones import in_range
from game.rules.conditions.context import IT, is_named
from game.rules.conditions.grammar import NUMBER, PLACE, Along, Phrase
from game.rules.conditions.location import NEAR, Location
from game.rules.conditions.places import fixed_place
from game.rules.fields_of_fire import fields_of_view, stretches_of_circles, within_range
from game.rules.missions.triggers import noticed, watched
from game.rules.missions.when import subject_words
from game.rules.placing import along

_PRECISION = 1e-10  # As a fraction of the move.
_SAMPLE = 0.25  # Inches between tries, for the conditions whose every edge is not worked out.


class Crossing(NamedTuple):
    at: float
    sets_off: bool
    """An event is due there. If not, the referee only has to take note."""


class _Move(NamedTuple):
    state: State
    mover: Unit
    paths: Sequence[Path]
    level: float | None


def first_crossing(
    state: State, mover: Unit, paths: Sequence[Path], stretch: Stretch, level: float | None = None
) -> Crossing | None:
    """The first that is after the start of a stretch of the move, and no later than its end."""
    start, end = stretch
    if not (state.mission.events and start < end and any(map(length, paths))):
        return None
    move, here = _Move(state, mover, paths, level), noticed(state)

    def record_at(fraction: float) -> Triggers:
        return noticed(state.having(along(mover, paths, fraction)))

    # The tries do not depend on the stretch, or the result would show where it had paused (F6).
    for low, high in pairwise(_tries(move)):
        if high <= start or low >= end or record_at(high) == here:
            continue
        low = low if low >= start or record_at(low) == here else start
        at = _bisect(lambda fraction: record_at(fraction) != here, low, high)
        return Crossing(at, record_at(at).due != here.due) if start < at <= end else None
    return None


def _bisect(has_changed: Callable[[float], bool], low: float, high: float) -> float:
    while high - low > _PRECISION:
        middle = (low + high) / 2
        low, high = (low, middle) if has_changed(middle) else (middle, high)
    return high


def _tries(move: _Move) -> list[float]:
    """The move's ends, and a fraction between each pair of edges. None if nothing can change."""
    phrases = (each for _, when in watched(move.state) for each in when.phrases if each.along)
    edges = {fraction for each in phrases for fraction in _edges(move, each)}
    middles = ((low + high) / 2 for low, high in pairwise(sorted({0.0, 1.0, *edges})))
    return [0.0, *middles, 1.0] if edges else []


def _edges(move: _Move, phrase: Phrase[bool]) -> Iterator[float]:
    state, mover, paths, level = move
    blanks = dict(phrase.slots)
    inches = float(blanks[NUMBER]) if NUMBER in blanks else None
    if place := PLACE in blanks and fixed_place(state, blanks[PLACE]):
        words = subject_words(phrase)
        if words not in ("", IT) and not is_named(state, mover, words):
            return
        ranges = (NEAR, state.rules.objective_range, place.near) if inches is None else (inches,)
        for reach in ranges:
            yield from _near_place(move, place, reach)
        if phrase.along is Along.PLACE:
            return
    others = [each for each in state.on_table() if each.id != mover.id]
    if Along.RANGE in phrase.along:
        for other in others:
            reaches = map(state.weapon_range, (mover, other)) if inches is None else [inches]
            yield from _ends(*(within_range(other, reach, mover, paths) for reach in reaches))
    if Along.SIGHT in phrase.along:
        watchers = [(each, inf) for each in others if each.side is not mover.side]
        yield from _ends(*fields_of_view(state, watchers, mover, paths, level))
    if Along.GROUND in phrase.along:
        yield from _ground_edges(move)
    samples = ceil(max(map(length, paths)) / _SAMPLE)
    yield from (each / samples for each in range(samples + 1))


def _ends(*stretches: Iterable[Stretch]) -> Iterator[float]:
    return chain.from_iterable(chain(*stretches))


def _near_place(move: _Move, place: Location, reach: float) -> Iterator[float]:
    if place.shape is None:
        point = Base(place.at, 0)
        found = stretches_of_circles(
            move.mover, move.paths, lambda each: in_range(each.path, each.radius, point, reach)
        )
        return _ends(found)
    parts = shapely.get_parts(place.shape)
    lines = chain(*(shapely.get_rings(each) if each.area else [each] for each in parts))
    segments = [Segment(a, b) for line in lines for a, b in pairwise(line.coords) if a != b]
    return _near_segments(move, segments, reach)


def _near_segments(move: _Move, segments: Sequence[Segment], reach: float) -> Iterator[float]:
    def touching(circle: Mover) -> list[Stretch]:
        found: list[Stretch] = []
        for a, b, begins, ends in legs(circle.path):
            touched = (each.touched(a, b, circle.radius + reach) for each in segments)
            found += rescaled(merged(filter(None, touched)), begins, ends)
        return found

    return _ends(stretches_of_circles(move.mover, move.paths, touching))


def _ground_edges(move: _Move) -> Iterator[float]:
    cover, unit = move.state.rules.cover_distance, move.mover
    left, top, right, bottom = bounds_of(chain(*move.paths))
    margin = cover + unit.radius * LONGEST_BASE
    pieces = move.state.table.terrain.near((left, top), (right, bottom), margin)
    segments = [segment for each in pieces for segment in each.segments]
    return chain(_near_segments(move, segments, 0), _near_segments(move, segments, cover))
