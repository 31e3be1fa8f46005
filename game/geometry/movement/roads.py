"""Where a base's centre is on a road, along which a vehicle goes further (A5)."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely

from game.geometry.arrays import Floats, Points, as_points, in_band, unit
from game.geometry.board import Road
from game.geometry.plane import EPSILON, Point
from game.geometry.shapes import as_lines
from game.geometry.stretches import Stretches, merged
from game.geometry.terrain import WELD, Segment

_VERGE_STEP = 1.0  # Inches between the places at which a route may join or leave a road.
_MOST_VERGE_POINTS = 400  # Longer roads have their places further apart.
_VERGE_INSET = 0.04
_ROUGHLY = 0.15  # Inches by which a road's line is simplified, for bounds.

_Leg = tuple[Point, Point, float]
"""A straight piece of road: its ends, and half its width."""


class Roads:
    """A road is all the ground within half its width of its line."""

    def __init__(self, roads: Sequence[Road]) -> None:
        legs = _legs(roads, WELD)
        self._segments = [(Segment(a, b), half + EPSILON) for a, b, half in legs]
        lines, halves = as_lines([leg[:2] for leg in legs]), np.array([leg[2] for leg in legs])
        self._tree, self._widest = shapely.STRtree(lines), float(halves.max()) + 2 * EPSILON
        self.surface = shapely.union_all(shapely.buffer(lines, halves))

        rough = _legs(roads, _ROUGHLY)
        self._starts = as_points(leg[0] for leg in rough)[:, None]
        runs = as_points(leg[1] for leg in rough)[:, None] - self._starts
        self._turns, self._lengths = unit(runs).conj(), abs(runs)
        slack = _ROUGHLY if len(rough) < len(legs) else 0
        self._halves = np.array([[leg[2] + slack + WELD] for leg in rough])

    def under(self, a: Point, b: Point) -> Stretches:
        """The stretches of a leg that are on a road."""
        leg = shapely.points(a) if a == b else shapely.linestrings((a, b))
        near = self._tree.query(leg, "dwithin", self._widest).tolist()
        found = (edge.touched(a, b, half) for edge, half in map(self._segments.__getitem__, near))
        return merged(filter(None, found))

    def most_under(self, start: Point, runs: Points) -> Floats:
        """For many legs from one point, an upper bound on the share of each that is on a road."""
        # Each piece of road is taken as the rectangle round it, and has a row of each array.
        origin, run = (complex(*start) - self._starts) * self._turns, runs * self._turns
        along = in_band(origin.real, run.real, -self._halves, self._lengths + self._halves)
        across = in_band(origin.imag, run.imag, -self._halves, self._halves)
        enters = np.maximum(along[0], across[0]).clip(0, 1)
        leaves = np.minimum(along[1], across[1]).clip(enters, 1)
        # With both sorted, what lies between one's end and the next one's start is on no road.
        enters.sort(axis=0)
        leaves.sort(axis=0)
        shares: Floats = (
            leaves[-1] - enters[0] - np.maximum(enters[1:] - leaves[:-1], 0).sum(axis=0)
        )
        return shares

    def verge(self, size: Point) -> list[Point]:
        """Places just inside the sides of the roads, in order, on a table of this size."""
        inner = self.surface.buffer(-_VERGE_INSET, join_style="mitre").simplify(_VERGE_INSET / 2)
        rim = inner.boundary & shapely.box(0, 0, *size)
        step = max(_VERGE_STEP, rim.length / _MOST_VERGE_POINTS)
        points = shapely.get_coordinates(shapely.segmentize(rim, step)).tolist()
        places = list(dict.fromkeys((x, y) for x, y in points))
        return places[:: round(len(places) / _MOST_VERGE_POINTS) or 1]


def _legs(roads: Sequence[Road], tolerance: float) -> list[_Leg]:
    lines = ((shapely.LineString(each.points).simplify(tolerance), each.width) for each in roads)
    return [
        (a, b, width / 2)
        for line, width in lines
        for a, b in pairwise((x, y) for x, y in line.coords)
    ]
