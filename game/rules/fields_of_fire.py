"""Where along a move other units see the mover, or have a shot at it (G9, G10, A6, A7)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist, inf
from typing import NamedTuple

from game.engine.profiles import ALL_ROUND
from game.engine.questions import Refusal
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import ReadyWeapon, Unit
from game.geometry.arcs import Sector
from game.geometry.footprints import Outline
from game.geometry.plane import EPSILON, Path, heading, legs, length, lerp, shifted
from game.geometry.sight.line_of_sight import Mover
from game.geometry.stretches import (
    WHOLE,
    Stretch,
    Stretches,
    gaps,
    intersection,
    merged,
    rescaled,
)
from game.geometry.zones import in_range
from game.rules.armament import ready_weapons, unarmed_refusal
from game.rules.measuring import seen_outlines

_MARGIN = 1e-5  # As a fraction of the move.


class _Field(NamedTuple):
    """The ground that one model covers, apart from sight."""

    model: int
    reach: float
    min_range: float = 0
    arc: float = ALL_ROUND

    @classmethod
    def of(cls, ready: ReadyWeapon) -> "_Field":
        return cls(ready.model, ready.reach, ready.weapon.min_range, ready.weapon.arc)


class _Track(NamedTuple):
    """One circle of a moving base, over a stretch of the move."""

    mover: Mover
    stretch: Stretch = (0.0, 1.0)


def fields_of_view(
    state: State,
    watchers: Sequence[tuple[Unit, float]],
    mover: Unit,
    paths: Sequence[Path],
    level: float | None = None,
) -> list[Stretches]:
    """For each unit and range, the stretches on which it has a moving model in sight and range."""
    fields = [(u, [_Field(i, reach) for i in range(len(u.models))]) for u, reach in watchers]
    return _stretches(state, fields, mover, paths, level)


def fields_of_fire(
    state: State,
    units: Sequence[Unit],
    mover: Unit,
    paths: Sequence[Path],
    level: float | None = None,
) -> list[Stretches]:
    """For each unit, the stretches on which sight, range and arc all hold for a reaction's shot."""
    fields = [(unit, _weapon_fields(state, unit, mover)) for unit in units]
    return _stretches(state, fields, mover, paths, level)


def field_of_weapon(
    state: State, unit: Unit, name: str, mover: Unit, paths: Sequence[Path], level: float | None
) -> Stretches:
    """The same for one unit's weapons of one name."""
    ready = ready_weapons(state, unit, mover, is_reaction=True)
    fields = [_Field.of(each) for each in ready if each.weapon.name == name]
    return _stretches(state, [(unit, fields)], mover, paths, level)[0]


def no_field_refusal(
    state: State,
    unit: Unit,
    mover: Unit,
    paths: Sequence[Path],
    level: float | None = None,
    done: float = 0.0,
) -> Refusal | None:
    """Why a unit has no shot at the rest of a move, if plain sight and range are not the cause."""
    if not (weapons := ready_weapons(state, unit, mover, is_reaction=True)):
        return unarmed_refusal(unit)

    def has_shot(there: State, fields: list[_Field]) -> bool:
        (found,) = _stretches(there, [(unit, fields)], mover, paths, level)
        return bool(intersection(found, [(done, 1.0)]))

    for ready in weapons:
        weapon, field = ready.weapon, _Field.of(ready)
        if weapon.arc < ALL_ROUND and has_shot(state, [field._replace(arc=ALL_ROUND)]):
            return Refusal(f"{mover.name} would stay outside the arc of {weapon.name}", "A7")
        if weapon.min_range and has_shot(state, [_Field(ready.model, ready.reach)]):
            least = f'the least range of {weapon.name}, {weapon.min_range:g}"'
            return Refusal(f"{mover.name} would stay inside {least}", "A7")
    if state.clouds and has_shot(evolve(state, clouds=()), [*map(_Field.of, weapons)]):
        return Refusal(f"smoke hides {mover.name}", "A10")
    return None


def within_range(watcher: Unit, reach: float, mover: Unit, paths: Sequence[Path]) -> Stretches:
    """When the closest models of two units are within a distance, in sight or not (G2)."""
    tracks = [track for model in _tracks(None, mover, paths, None) for track in model]
    return _in_range(watcher.circles, tracks, reach)


def stretches_of_circles(
    mover: Unit, paths: Sequence[Path], holds: Callable[[Mover], Sequence[Stretch]]
) -> list[Stretch]:
    """Where something holds for each circle of a mover's bases. They are not merged."""
    tracks = (track for model in _tracks(None, mover, paths, None) for track in model)
    return [each for track in tracks for each in _on_move(track, holds(track.mover))]


def safely_inside(stretches: Iterable[Stretch]) -> Stretches:
    """Shrink each stretch slightly, so that a shot taken at its end is never lost to rounding."""
    found = []
    for start, end in stretches:
        first, last = start + _MARGIN * (start > 0), end - _MARGIN * (end < 1)
        if first > last:
            first = last = 0.0 if start == 0 else 1.0 if end == 1 else (start + end) / 2
        found.append((first, last))
    return tuple(found)


def _weapon_fields(state: State, unit: Unit, mover: Unit) -> list[_Field]:
    return [*dict.fromkeys(map(_Field.of, ready_weapons(state, unit, mover, is_reaction=True)))]


def _stretches(
    state: State,
    watchers: Sequence[tuple[Unit, Sequence[_Field]]],
    mover: Unit,
    paths: Sequence[Path],
    level: float | None,
) -> list[Stretches]:
    """Sight, range and arc must all hold between the same two models."""
    if not watchers:
        return []
    models = list(_tracks(state if level is None else None, mover, paths, level))
    queries = []
    for index, (unit, fields) in enumerate(watchers):
        outlines = seen_outlines(state, unit)
        for field in fields:
            outline, facing = outlines[field.model], unit.models[field.model].facing
            for tracks in models:
                if covered := _covered(field, outline, facing, tracks):
                    queries += [(index, covered, base, each) for base in outline for each in tracks]
    seen = state.table.sight.along([(base, track.mover) for _, _, base, track in queries])
    found: list[list[Stretch]] = [[] for _ in watchers]
    for (index, covered, _, track), stretches in zip(queries, seen, strict=True):
        if stretches:
            found[index] += intersection(_on_move(track, stretches), covered)
    return [safely_inside(merged(stretches)) for stretches in found]


def _covered(field: _Field, outline: Outline, facing: float, tracks: list[_Track]) -> Stretches:
    covered = WHOLE if field.reach == inf else _in_range(outline, tracks, field.reach)
    if covered and field.min_range:
        too_near = _in_range(outline, tracks, field.min_range - 2 * EPSILON)
        covered = intersection(covered, gaps(too_near))
    if covered and field.arc < ALL_ROUND:
        arc = Sector(outline[0].centre, facing, field.arc)
        in_arc = _union(tracks, lambda mover: arc.stretches(mover.path, mover.radius))
        covered = intersection(covered, in_arc)
    return covered


def _in_range(circles: Outline, tracks: list[_Track], reach: float) -> Stretches:
    if len(circles) == len(tracks) == 1:  # Most are two round bases.
        return in_range(tracks[0].mover.path, tracks[0].mover.radius, circles[0], reach)

    def near(mover: Mover) -> list[Stretch]:
        return [on for base in circles for on in in_range(mover.path, mover.radius, base, reach)]

    return _union(tracks, near)


def _union(tracks: list[_Track], holds: Callable[[Mover], Sequence[Stretch]]) -> Stretches:
    return merged(on for track in tracks for on in _on_move(track, holds(track.mover)))


def _on_move(track: _Track, stretches: Sequence[Stretch]) -> Sequence[Stretch]:
    return stretches if track.stretch == WHOLE[0] else rescaled(stretches, *track.stretch)


def _tracks(
    state: State | None, unit: Unit, paths: Sequence[Path], level: float | None
) -> Iterator[list[_Track]]:
    """For each model, its circles. Given a state, they are those of `seen_outlines`."""
    for index, (profile, path) in enumerate(zip(unit.profiles, paths, strict=True)):
        footprint = profile.footprint
        tracks = [_Track(Mover(path, footprint.radius, level))]
        if footprint.is_oblong and not length(path):
            there = evolve(unit, models=(evolve(unit.models[index], at=path[0]),))
            (outline,) = seen_outlines(state, there) if state else there.outlines
            tracks = [_Track(Mover((at,), radius, level)) for at, radius in outline]
        elif footprint.is_oblong:
            for ahead in footprint.offsets[1:]:
                tracks += _end_tracks(state, Mover(path, footprint.radius, level), ahead)
        yield tracks


def _end_tracks(state: State | None, middle: Mover, ahead: float) -> Iterator[_Track]:
    """A circle that lies ahead of an oblong's middle, or behind it. It swings round at a bend."""
    for a, b, begins, ends in legs(middle.path):
        way, first, last = heading(a, b), 0.0, 1.0
        start, end = shifted(a, way, ahead), shifted(b, way, ahead)
        tip, beyond = (b, end) if ahead > 0 else (a, start)
        if stop := state and state.table.ground.leg(tip, beyond, middle.radius).stop:
            lost = abs(ahead) * (1 - stop.at) / dist(a, b)
            first, last = (0.0, 1 - lost) if ahead > 0 else (lost, 1.0)
        if first < last:
            part = lerp(start, end, first), lerp(start, end, last)
            yield _Track(middle._replace(path=part), *rescaled([(first, last)], begins, ends))
