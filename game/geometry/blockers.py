"""The edges that block sight, as arrays. Points are complex numbers, x + iy."""

from functools import lru_cache
from itertools import chain

import numpy as np
import shapely
from numpy.typing import NDArray

from game.geometry.board import Sight
from game.geometry.plane import EPSILON, Point
from game.geometry.stances import Stance, blocks
from game.geometry.terrain import WELD, Feature, Terrain, narrows

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]

NO_CORNER = complex("nan")


def as_points(points: list[Point]) -> Points:
    return np.fromiter(chain.from_iterable(points), np.float64).view(np.complex128)


def cross(direction: Points, point: Points) -> Floats:
    """Its sign tells the side of a direction on which a point lies."""
    return direction.real * point.imag - direction.imag * point.real


class Blockers:
    """Edge i runs from `start[i]` to `end[i]`.

    Where an end is a corner that sight can graze, `before` or `after` holds the neighbouring
    vertex on its far side; a corner shared by two edges is listed with one of them.
    """

    def __init__(self, terrain: Terrain) -> None:
        self._features = terrain.features
        opaque = [each for each in terrain.features if each.traits.sight is not Sight.FREE]
        segments = [segment for feature in opaque for segment in feature.segments]
        owners = [feature.index for feature in opaque for _ in feature.segments]
        # A weld closes a hairline gap, and blocks only while both of its pieces do (G6).
        welds = narrows(segments, WELD + EPSILON)
        ends = [(edge.start, edge.end) for edge in segments] + [(a, b) for a, b, _, _ in welds]
        corners = [pair for feature in opaque for pair in _neighbours(feature)]
        corners += [(NO_CORNER, NO_CORNER)] * len(welds)

        self.start = as_points([start for start, _ in ends])
        self.end = as_points([end for _, end in ends])
        self.before, self.after = np.array(corners, dtype=np.complex128).reshape(-1, 2).T
        self._owner = np.array(owners + [owners[i] for _, _, i, _ in welds], dtype=np.intp)
        self._partner = np.array(owners + [owners[i] for _, _, _, i in welds], dtype=np.intp)
        is_area = np.array([each.traits.is_area for each in terrain.features], dtype=np.bool_)
        self.is_solid = is_area[self._owner] & (np.arange(len(ends)) < len(segments))
        """Whether an edge has its piece on its left, so that it is met only from the right."""
        lines = np.asarray(shapely.linestrings(np.array(ends, dtype=np.float64).reshape(-1, 2, 2)))
        self._tree = shapely.STRtree(lines)
        self.boxes: Floats = shapely.bounds(lines).reshape(-1, 4).T
        self.between = lru_cache(maxsize=1024)(self._between)
        self._between_levels = lru_cache(maxsize=64)(self._tall_enough)

    def _between(self, one: Stance, other: Stance) -> Flags:
        """Which edges block between two stances. Height and woods pick them for each pair."""
        blocking = self._between_levels(one.level, other.level).copy()
        blocking[[*one.opened, *other.opened]] = False
        both: Flags = blocking[self._owner] & blocking[self._partner]
        return both

    def _tall_enough(self, one: float, other: float) -> Flags:
        stances = Stance(one), Stance(other)
        return np.array([blocks(each, *stances) for each in self._features], dtype=np.bool_)

    def outcodes(self, points: Points) -> NDArray[np.uint8]:
        """For each point and edge, a bit for each side of the edge, or of its box, that it is on.

        The line between two points that share a bit cannot cross that edge.
        """
        x, y, run = points.real[:, None], points.imag[:, None], self.end - self.start
        left, top, right, bottom = self.boxes
        side = run.real * (y - self.start.imag) - run.imag * (x - self.start.real)
        codes = (side >= 0).view(np.uint8)
        for is_beyond in (
            side <= 0,
            x < left - EPSILON,
            x > right + EPSILON,
            y < top - EPSILON,
            y > bottom + EPSILON,
        ):
            codes += codes + is_beyond.view(np.uint8)
        return codes

    def owners(self, edges: Flags) -> list[int]:
        """The pieces that some edges belong to."""
        return sorted({*self._owner[edges].tolist()})

    def within(self, left: float, top: float, right: float, bottom: float) -> Indexes:
        return np.sort(self._tree.query(shapely.box(left, top, right, bottom)))


def _neighbours(feature: Feature) -> list[tuple[complex, complex]]:
    corners = [[complex(*point) for point in corner] for corner in feature.corners()]
    found = []
    for before, at, after in corners[: len(feature.segments)]:
        hollow = feature.traits.is_area and ((at - before).conjugate() * (after - at)).imag <= 0
        found.append((NO_CORNER if hollow else before, NO_CORNER))
    if len(corners) > len(found):
        found[-1] = (found[-1][0], corners[-1][0])
    return found
