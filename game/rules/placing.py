"""A unit as it would stand elsewhere: at some points, along its paths or after a move."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from game.engine.answers import Move
from game.engine.records import evolve
from game.engine.units import Unit
from game.geometry.footprints import facing_at
from game.geometry.movement.turning import Facings
from game.geometry.plane import (
    Path,
    Point,
    offset,
    point_at,
    shifted,
)

U = TypeVar("U", bound=Unit)


def facings_of(unit: Unit) -> Facings:
    """How each model faces, or nothing if that makes no difference (A6)."""
    return tuple(model.facing for model in unit.models) if unit.facing_matters else ()


def placed(unit: U, positions: Iterable[Point], facings: Sequence[float] = ()) -> U:
    """With no `facings`, its models face as they did."""
    facings = [each % 360 for each in facings] or [model.facing for model in unit.models]
    models = zip(unit.models, positions, facings, strict=True)
    return evolve(unit, models=tuple(evolve(m, at=at, facing=facing) for m, at, facing in models))


def along(unit: U, paths: Sequence[Path], fraction: float = 1.0) -> U:
    """The unit at a fraction of some paths, with each model facing along its leg (G9, A6)."""
    models = (
        evolve(model, at=point_at(path, fraction), facing=facing_at(path, fraction, model.facing))
        for model, path in zip(unit.models, paths, strict=True)
    )
    return evolve(unit, models=tuple(models))


def after_part(unit: U, paths: Sequence[Path], fraction: float, facings: Facings = ()) -> U:
    """The unit at a fraction of some paths, and then turned to any `facings`."""
    there = along(unit, paths, fraction)
    return placed(there, (model.at for model in there.models), facings) if facings else there


def after(unit: U, move: Move) -> U:
    """The unit as it would stand after a whole move, and any turn at its end."""
    if move.facings:
        return placed(unit, (path[-1] for path in move.paths), move.facings)
    return along(unit, move.paths)


def centred_on(unit: U, at: Point) -> U:
    """The unit in the shape that it has now, with its centre at a point."""
    step = offset(unit.centre, at)
    return placed(unit, (shifted(model.at, step) for model in unit.models))
