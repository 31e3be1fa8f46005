"""Geodesic distance: the shortest way round walls, for coherency and objectives (G2)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, pairwise
from math import dist

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Kind
from game.geometry.plane import SLACK, Point, heading, shifted
from game.geometry.shapes import as_lines
from game.geometry.terrain import WELD, Feature, Terrain

WALLS = frozenset({Kind.WALL, Kind.WINDOW, Kind.BUILDING})
"""The kinds of terrain that a distance is measured round."""

_SKIN = WELD / 2 + SLACK / 10  # Walls are this much thicker on each side, which welds their gaps.
_AROUND = ((1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7))

_Roofs = tuple[Feature, ...]


class GeodesicDistance:
    """Height adds nothing to a distance, but decides which pieces are in the way."""

    def __init__(self, terrain: Terrain) -> None:
        self._drawn = terrain
        self._reach = lru_cache(maxsize=256)(self._reach_from)
        self.crosses_wall = lru_cache(maxsize=8192)(self._crosses_wall)
        self.area_within = lru_cache(maxsize=64)(self._area_within)

    @property
    def _terrain(self) -> Terrain:
        return self._drawn.joined

    def _crosses_wall(self, a: Point, b: Point) -> bool:
        """Whether a wall lies on the straight line between two places."""
        walls = self._walls_on(a, b)
        return bool(walls and _blocking(walls, self._roofs(a), self._roofs(b)))

    def is_walled_off(self, start: Point, border: Point) -> bool:
        """Whether a wall lies between a model and a point on a border, or along that border."""
        walls, roofs = self._walls_on(start, border), self._roofs(start)
        return bool(_blocking(walls, roofs, roofs))

    def is_within(self, a: Point, b: Point, inches: float) -> bool:
        """Whether `b` is within some inches of `a`. The search from `a` is cached."""
        if dist(a, b) > inches:
            return False
        if not self.crosses_wall(a, b):
            return True
        reach = self._reach(a, inches, self._roofs(b))
        return any(reach.includes(end) for end in reach.free_points(b))

    def _area_within(self, at: Point, inches: float) -> BaseGeometry:
        """The ground and the roofs that are within some inches of a point."""
        roofs = [each for each in self._terrain.near(at, at, inches) if each.kind is Kind.BUILDING]
        parts = []
        for roof in roofs:
            higher = shapely.union_all([each.shape for each in roofs if each.height > roof.height])
            parts.append((self._reach(at, inches, (roof,)).area() & roof.shape) - higher)
        built = shapely.union_all([each.shape for each in roofs])
        parts.append(self._reach(at, inches, ()).area() - built)
        return shapely.union_all(parts, grid_size=SLACK)

    def _walls_on(self, a: Point, b: Point) -> list[Feature]:
        near = self._terrain.near(a, b, _SKIN)
        return [each for each in near if each.kind in WALLS and each.touched(a, b, _SKIN)]

    def _roofs(self, at: Point) -> _Roofs:
        return tuple(each for each in self._walls_on(at, at) if each.kind is Kind.BUILDING)

    def _reach_from(self, at: Point, inches: float, far_roofs: _Roofs) -> "_GeodesicDisc":
        near = [each for each in self._terrain.near(at, at, inches) if each.kind in WALLS]
        walls = _blocking(near, self._roofs(at), far_roofs)
        return _GeodesicDisc(at, inches, walls, self._terrain.size)


def _blocking(walls: list[Feature], one: _Roofs, other: _Roofs) -> list[Feature]:
    """The walls that rise above the lower end, leaving out the roofs under either end."""
    low = min(max((roof.height for roof in end), default=0) for end in (one, other))
    return [each for each in walls if (not low or each.height > low) and each not in (*one, *other)]


class _GeodesicDisc:
    """What is within some inches of a point, by Dijkstra's algorithm over the walls' corners."""

    def __init__(self, at: Point, inches: float, walls: list[Feature], size: Point) -> None:
        around = shapely.Point(at).buffer(inches + 1, cap_style="square")
        shapes = shapely.intersection([each.shape for each in walls], around)
        self._solid = shapely.union_all(
            shapely.buffer(shapes, _SKIN, cap_style="square", join_style="mitre")
        )
        self._bends: list[tuple[Point, float]] = []
        """The start and each corner reached, with the inches that are left there."""
        outline = shapely.get_coordinates(self._solid.buffer(SLACK, join_style="mitre")).tolist()
        corners = [(x, y) for x, y in outline if 0 <= x <= size[0] and 0 <= y <= size[1]]
        left = dict.fromkeys(corners, 0.0) | dict.fromkeys(self.free_points(at), inches)
        while left and (spare := left.pop(bend := max(left, key=left.__getitem__))):
            self._bends.append((bend, spare))
            improved = [each for each in left if spare - dist(bend, each) > left[each]]
            for each in self._visible(bend, improved):
                left[each] = spare - dist(bend, each)

    def free_points(self, at: Point) -> list[Point]:
        """The point itself or, if it lies on a wall, points on both sides of the wall."""
        if self._solid.disjoint(shapely.Point(at)):
            return [at]
        around = (shifted(at, way, 2 * WELD) for way in _AROUND)
        return [each for each in around if self._solid.disjoint(shapely.Point(each))]

    def includes(self, end: Point) -> bool:
        near = [bend for bend, spare in self._bends if dist(bend, end) <= spare]
        return any(self._visible(end, near))

    def area(self) -> BaseGeometry:
        rings = shapely.get_rings(shapely.get_parts(self._solid))
        edges = [edge for ring in rings for edge in pairwise((x, y) for x, y in ring.coords)]
        discs = [
            shapely.Point(bend).buffer(spare, quad_segs=24) - _shadows(bend, spare, edges)
            for bend, spare in self._bends
        ]
        return shapely.union_all(discs)

    def _visible(self, start: Point, ends: list[Point]) -> Iterator[Point]:
        lines = as_lines([(start, end) for end in ends])
        return compress(ends, shapely.disjoint(self._solid, lines).tolist())


def _shadows(eye: Point, inches: float, edges: list[tuple[Point, Point]]) -> BaseGeometry:
    """The ground that some edges hide from a point, as far as so many inches."""
    shadows = []
    for a, b in edges:
        one, other = heading(eye, a), heading(eye, b)
        between = heading((0, 0), shifted(one, other))
        far = 2 * max(inches, dist(eye, a), dist(eye, b))
        shadows.append((a, b, *(shifted(eye, way, far) for way in (other, between, one))))
    hulls = shapely.convex_hull(shapely.multipoints(np.reshape(shadows, (-1, 5, 2))))
    return shapely.union_all(hulls)
