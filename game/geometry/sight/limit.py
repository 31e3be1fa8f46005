"""How far anything can be seen: night, or a ship's sensors (F1)."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

import numpy as np

from game.geometry.arrays import Flags, as_points
from game.geometry.plane import EPSILON, Base, Path
from game.geometry.stretches import WHOLE, Stretches
from game.geometry.zones import in_zone


class SightLimit(NamedTuple):
    inches: float
    between_centres: bool = False

    def reach(self, one: float, other: float) -> float:
        """How far apart the centres of two bases with these radii may be."""
        return self.inches if self.between_centres else self.inches + one + other

    def along(self, watcher: Base, path: Path, radius: float) -> Stretches:
        """The stretches over which a moving base is near enough to be seen."""
        reach = self.reach(watcher.radius, radius)
        if len(path) == 1:
            return WHOLE if dist(watcher.centre, path[0]) <= reach + EPSILON else ()
        return in_zone(path, watcher.centre, reach)

    def between(self, watchers: Sequence[Base], targets: Sequence[Base]) -> Flags:
        """For each watcher, whether each target is near enough."""
        eyes, marks = (as_points([base.centre for base in each]) for each in (watchers, targets))
        apart = np.abs(eyes[:, None] - marks)
        if not self.between_centres:
            one, other = (np.array([base.radius for base in each]) for each in (watchers, targets))
            apart -= one[:, None] + other
        return apart <= self.inches + EPSILON
