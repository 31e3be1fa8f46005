"""A mover's path, split into straight parts over which the same edges block its sight."""

from cmath import rect
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import pi
from typing import NamedTuple

from game.geometry.plane import Path, Point, legs, lerp, straightened
from game.geometry.sight.viewpoints import Viewpoint, Viewpoints
from game.geometry.stretches import Stretch, rescaled

POINT = 1e-5
"""The radius used for a base of which only the centre counts."""
_RIM_PAIRS = 12  # Opposite points tried round a base that lies across several walls.


class Mover(NamedTuple):
    path: Path
    radius: float
    level: float | None = None
    """A level kept for the whole move, as in a jump; otherwise the ground decides."""
    centre_only: bool = False
    """Whether it is seen only if its centre is (G7)."""


class LegPart(NamedTuple):
    """A straight part of a path over which the mover's viewpoint is constant."""

    start: Point
    end: Point
    stretch: Stretch
    viewpoint: Viewpoint
    radius: float
    probe: complex


class PathSplitter:
    def __init__(self, viewpoints: Viewpoints, seeing_radius: Callable[[float], float]) -> None:
        self._viewpoints, self._seeing_radius = viewpoints, seeing_radius
        self.parts = lru_cache(maxsize=2048)(self._split_path)

    def _split_path(self, mover: Mover, above: float) -> list[LegPart]:
        """`above` is the level of the watcher."""
        if above:
            return list(self._split_by_dead_ground(mover, above))
        parts, radius = [], POINT if mover.centre_only else self._seeing_radius(mover.radius)
        for a, b, begins, ends in legs(straightened(mover.path)):
            for stretch, viewpoint, straddled in self._viewpoints.sections(a, b, mover.radius):
                start, end = (lerp(a, b, t) for t in stretch)
                (of_path,) = rescaled([stretch], begins, ends)
                if mover.level is not None:
                    viewpoint = viewpoint._replace(level=mover.level)
                probes = _probes(straddled, radius)
                parts += [LegPart(start, end, of_path, viewpoint, radius, at) for at in probes]
        return parts

    def _split_by_dead_ground(self, mover: Mover, above: float) -> Iterator[LegPart]:
        split = self._viewpoints.split_by_dead_ground
        for part in self.parts(mover, 0):
            if not self._viewpoints.has_dead_ground(part.viewpoint.level, above):
                yield part
                continue
            a, b = part.start, part.end
            for stretch, viewpoint in split(a, b, mover.radius, part.viewpoint, above):
                start, end = (lerp(a, b, t) for t in stretch)
                (of_path,) = rescaled([stretch], *part.stretch)
                yield part._replace(start=start, end=end, stretch=of_path, viewpoint=viewpoint)


def _probes(straddled: tuple[Point, ...], radius: float) -> list[complex]:
    """The points of a base to test. Walls across it cut it into parts, any of which may be seen."""
    ways = [complex(*edge) * 1j for edge in straddled]
    if len(ways) > 1:
        ways += [rect(1, pi * step / _RIM_PAIRS) for step in range(_RIM_PAIRS)]
    return [0, *(way * side for way in ways for side in (radius, -radius))]
