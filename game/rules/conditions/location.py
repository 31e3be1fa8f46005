"""What a PLACE comes to on the table: a point, an edge or a piece."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.events import Moved
from game.engine.units import Unit
from game.geometry.plane import Path, Point, part
from game.geometry.zones import in_zone
from game.rules.measuring import gap_to

NEAR = 1.5
"""Inches from a place within which a unit is at it."""


class Location(NamedTuple):
    at: Point
    near: float = NEAR
    """How near counts as there. It is 0 for an exit from the table, where no unit stands."""
    shape: BaseGeometry | None = None
    """The whole of an edge or a piece. Distances are to its nearest point."""

    def gap_to(self, unit: Unit) -> float:
        if self.shape is None:
            return gap_to(unit, self.at)
        centres, radii = zip(*unit.circles, strict=True)
        return float((shapely.distance(self.shape, shapely.points(centres)) - radii).min())

    def is_passed(self, move: Moved, unit: Unit, within: float) -> bool:
        """Whether a move took any of a unit's models that near to it."""
        radii = {m.number: base.radius for m, base in zip(unit.models, unit.bases, strict=True)}
        for model, path in zip(move.models, move.paths, strict=True):
            reach = within + radii.get(model, unit.radius)
            if self._is_near(part(path, move.start, move.end), reach):
                return True
        return False

    def _is_near(self, path: Path, inches: float) -> bool:
        if self.shape is None:
            return bool(in_zone(path, self.at, inches))
        return bool(self.shape.dwithin(shapely.LineString((path[0], *path)), inches))
