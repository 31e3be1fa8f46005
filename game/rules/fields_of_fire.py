"""Where along a move other units see the mover, or have it in range (G9, G10)."""

from collections.abc import Iterable, Sequence
from math import inf

from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Path
from game.geometry.sight.line_of_sight import Mover
from game.geometry.stretches import WHOLE, Stretch, Stretches, intersection, merged
from game.geometry.zones import in_range

_MARGIN = 1e-5  # As a fraction of the move.


def fields_of_fire(
    state: State,
    watchers: Sequence[tuple[Unit, float]],
    mover: Unit,
    paths: Sequence[Path],
    level: float | None = None,
) -> list[Stretches]:
    """For each unit and range, the stretches on which it has a moving model in sight and range."""
    movers = [Mover(path, mover.radius, level) for path in paths]
    pairs = [
        (index, base, each, near)
        for index, (unit, reach) in enumerate(watchers)
        for base in unit.bases
        for each in movers
        if (near := WHOLE if reach == inf else in_range(each.path, each.radius, base, reach))
    ]
    seen = state.table.sight.along([(base, each) for _, base, each, _ in pairs])
    found: list[list[Stretch]] = [[] for _ in watchers]
    for (index, _, _, near), stretches in zip(pairs, seen, strict=True):
        found[index] += intersection(stretches, near)
    return [safely_inside(merged(stretches)) for stretches in found]


def within_range(watcher: Unit, reach: float, mover: Unit, paths: Sequence[Path]) -> Stretches:
    """When the closest models of two units are within a distance, in sight or not (G2)."""
    return merged(
        stretch
        for base in watcher.bases
        for path in paths
        for stretch in in_range(path, mover.radius, base, reach)
    )


def safely_inside(stretches: Iterable[Stretch]) -> Stretches:
    """Shrink each stretch slightly, so that a shot taken at its end is never lost to rounding."""
    found = []
    for start, end in stretches:
        first, last = start + _MARGIN * (start > 0), end - _MARGIN * (end < 1)
        if first > last:
            first = last = 0.0 if start == 0 else 1.0 if end == 1 else (start + end) / 2
        found.append((first, last))
    return tuple(found)
