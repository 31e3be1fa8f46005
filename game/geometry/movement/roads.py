"""Where a base's centre is on a road, along which a vehicle goes further (A5)."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely

from game.geometry.arrays import Floats, Points, as_points, in_band, unit
from game.geometry.board import Road
from game.geometry.plane import EPSILON, Point, bounds_of
from game.geometry.shapes import as_lines
from game.geometry.stretches import Stretches, merged
from game.geometry.terrain import WELD, Segment

_VERGE_STEP = 1.0  # Inches between the places at which a route may join or leave a road.
_MOST_VERGE_POINTS = 400  # Longer roads have their places further apart.


class Roads:
    """A road is all the ground within half its width of its line."""

    def __init__(self, roads: Sequence[Road]) -> None:
        legs = [(a, b, road.width / 2) for road in roads for a, b in pairwise(road.points)]
        self._segments = [(Segment(a, b), half + EPSILON) for a, b, half in legs]
        self._halves = np.array([half for _, half in self._segments])
        self._starts, ends = as_points(leg[0] for leg in legs), as_points(leg[1] for leg in legs)
        self._ways, self._lengths = unit(ends - self._starts), abs(ends - self._starts)
        strips = shapely.buffer(as_lines([leg[:2] for leg in legs]), self._halves, quad_segs=4)
        self._tree = shapely.STRtree(strips)
        self._margin = float(self._halves.max()) / 10  # More than a strip's round end is cut by.
        self.surface = shapely.union_all(strips)

    def under(self, a: Point, b: Point) -> Stretches:
        """The stretches of a leg that are on a road."""
        near = self._tree.query(shapely.box(*bounds_of((a, b), self._margin))).tolist()
        found = (edge.touched(a, b, half) for edge, half in map(self._segments.__getitem__, near))
        return merged(filter(None, found))

    def most_under(self, start: Point, runs: Points) -> Floats:
        """For many legs from one point, an upper bound on the share of each that is on a road."""
        # Each straight piece of road is taken as the rectangle round it.
        turn, half = self._ways.conj()[:, None], self._halves[:, None]
        origin, run = (complex(*start) - self._starts[:, None]) * turn, runs * turn
        along = in_band(origin.real, run.real, -half, self._lengths[:, None] + half)
        across = in_band(origin.imag, run.imag, -half, half)
        enters = np.maximum(along[0], across[0]).clip(0, 1)
        leaves = np.minimum(along[1], across[1]).clip(0, 1)
        shares: Floats = np.maximum(leaves - enters, 0).sum(axis=0).clip(0, 1)
        return shares

    def verge(self, size: Point) -> list[Point]:
        """Places just inside the sides of the roads, on a table of this size."""
        rim = self.surface.buffer(-WELD, join_style="mitre").boundary & shapely.box(0, 0, *size)
        step = max(_VERGE_STEP, rim.length / _MOST_VERGE_POINTS)
        places = np.unique(shapely.get_coordinates(shapely.segmentize(rim, step)), axis=0)
        return [(x, y) for x, y in places[:: len(places) // (2 * _MOST_VERGE_POINTS) + 1].tolist()]
