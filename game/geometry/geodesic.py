"""Short distances, measured as a tape would be laid: round walls, and never through (G2)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, pairwise
from math import dist

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Kind
from game.geometry.plane import SLACK, Point, heading, shifted
from game.geometry.terrain import WELD, Feature, Terrain

WALLS = frozenset({Kind.WALL, Kind.WINDOW, Kind.BUILDING})
"""The kinds that nothing reaches through."""

_SKIN = WELD / 2 + SLACK / 10  # Walls are this much thicker on each side, which welds their gaps.
_ASIDE = ((1, 0), (0.7, 0.7), (0, 1), (-0.7, 0.7), (-1, 0), (-0.7, -0.7), (0, -1), (0.7, -0.7))

_Roofs = tuple[Feature, ...]


class GeodesicDistance:
    """Height adds nothing to a distance, but decides which pieces are in the way."""

    def __init__(self, terrain: Terrain) -> None:
        self._drawn = terrain
        self._spread = lru_cache(maxsize=256)(self._spread_from)
        self.crosses_wall = lru_cache(maxsize=8192)(self._crosses_wall)
        self.area_within = lru_cache(maxsize=64)(self._area_within)

    @property
    def _terrain(self) -> Terrain:
        return self._drawn.joined

    def _crosses_wall(self, a: Point, b: Point) -> bool:
        """Whether a wall lies on the straight line between two places."""
        met = self._met(a, b)
        return bool(met and _in_the_way(met, self._roofs(a), self._roofs(b)))

    def is_walled_off(self, start: Point, border: Point) -> bool:
        """Whether a wall lies on the way to a border, or along it, for a model on its own floor."""
        met, roofs = self._met(start, border), self._roofs(start)
        return bool(_in_the_way(met, roofs, roofs))

    def is_within(self, a: Point, b: Point, inches: float) -> bool:
        """Whether two places are so near. The work is kept for the next question about `a`."""
        if dist(a, b) > inches:
            return False
        if not self.crosses_wall(a, b):
            return True
        spread = self._spread(a, inches, self._roofs(b))
        return any(spread.leads_to(end) for end in spread.beside(b))

    def _area_within(self, at: Point, inches: float) -> BaseGeometry:
        """All the ground, and the roofs, that a tape of this length reaches from a place."""
        roofs = [each for each in self._terrain.near(at, at, inches) if each.kind is Kind.BUILDING]
        parts = []
        for roof in roofs:
            higher = shapely.union_all([each.shape for each in roofs if each.height > roof.height])
            parts.append((self._spread(at, inches, (roof,)).area() & roof.shape) - higher)
        built = shapely.union_all([each.shape for each in roofs])
        parts.append(self._spread(at, inches, ()).area() - built)
        return shapely.union_all(parts, grid_size=SLACK)

    def _met(self, a: Point, b: Point) -> list[Feature]:
        near = self._terrain.near(a, b, _SKIN)
        return [each for each in near if each.kind in WALLS and each.touched(a, b, _SKIN)]

    def _roofs(self, at: Point) -> _Roofs:
        return tuple(each for each in self._met(at, at) if each.kind is Kind.BUILDING)

    def _spread_from(self, at: Point, inches: float, far_roofs: _Roofs) -> "_Spread":
        near = [each for each in self._terrain.near(at, at, inches) if each.kind in WALLS]
        walls = _in_the_way(near, self._roofs(at), far_roofs)
        return _Spread(at, inches, walls, self._terrain.size)


def _in_the_way(walls: list[Feature], one: _Roofs, other: _Roofs) -> list[Feature]:
    """Those that rise above the lower end, and are under neither."""
    low = min(max((roof.height for roof in end), default=0) for end in (one, other))
    return [each for each in walls if (not low or each.height > low) and each not in (*one, *other)]


class _Spread:
    """Where a tape of some length can be led from one place: Dijkstra's search of the corners."""

    def __init__(self, at: Point, inches: float, walls: list[Feature], size: Point) -> None:
        around = shapely.Point(at).buffer(inches + 1, cap_style="square")
        shapes = shapely.intersection([each.shape for each in walls], around)
        self._solid = shapely.union_all(
            shapely.buffer(shapes, _SKIN, cap_style="square", join_style="mitre")
        )
        self._bends: list[tuple[Point, float]] = []
        """Each place from which the tape can run straight, and the inches that are left there."""
        outline = shapely.get_coordinates(self._solid.buffer(SLACK, join_style="mitre")).tolist()
        corners = [(x, y) for x, y in outline if 0 <= x <= size[0] and 0 <= y <= size[1]]
        left = dict.fromkeys(corners, 0.0) | dict.fromkeys(self.beside(at), inches)
        while left and (spare := left.pop(bend := max(left, key=left.__getitem__))):
            self._bends.append((bend, spare))
            gains = [each for each in left if spare - dist(bend, each) > left[each]]
            for each in self._in_view(bend, gains):
                left[each] = spare - dist(bend, each)

    def beside(self, at: Point) -> list[Point]:
        """A place that lies on a wall is on both sides of it."""
        if self._solid.disjoint(shapely.Point(at)):
            return [at]
        around = (shifted(at, way, 2 * WELD) for way in _ASIDE)
        return [each for each in around if self._solid.disjoint(shapely.Point(each))]

    def leads_to(self, end: Point) -> bool:
        near = [bend for bend, spare in self._bends if dist(bend, end) <= spare]
        return any(self._in_view(end, near))

    def area(self) -> BaseGeometry:
        edges = [
            edge
            for ring in shapely.get_rings(shapely.get_parts(self._solid))
            for edge in pairwise((x, y) for x, y in ring.coords)
        ]
        fans = [
            shapely.Point(bend).buffer(spare, quad_segs=24) - _shadows(bend, spare, edges)
            for bend, spare in self._bends
        ]
        return shapely.union_all(fans)

    def _in_view(self, start: Point, ends: list[Point]) -> Iterator[Point]:
        lines = shapely.linestrings(np.reshape([(start, end) for end in ends], (-1, 2, 2)))
        return compress(ends, shapely.disjoint(self._solid, np.asarray(lines)).tolist())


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
