"""A table as a navigator sees it: where a ship can be, and how far that is from a destination."""

from copy import copy
from math import ceil, inf, sqrt

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.bots.heuristics.dead_ground import Watch, watched_ground
from game.bots.missions.journeys import Target
from game.geometry.arrays import Flags, Floats, Indexes, Points, unit
from game.geometry.board import Edge, Passability
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import Point
from game.geometry.shapes import buffered
from game.geometry.table import Table
from game.geometry.table_cache import table_cache

_FINEST_PITCH, _MOST_CELLS = 0.25, 60_000  # Of the grid on which legs are tried for asteroids.
_MOST_SAMPLES = 48  # Points of a leg that are looked up in it.
_CLEARANCE = 0.15  # Inches that a planned leg keeps from an asteroid, as the grid is not exact.
_WELL_INSIDE = 0.1  # Inches by which a planned move ends inside its destination.
_BEYOND = 1e6  # The depth of the space off an edge.
_NO_ROUTE = 60.0  # Inches added to the straight line, where asteroids close every way.


def _region(target: Target, size: Point, radius: float) -> BaseGeometry:
    """Where a ship's centre must end a move. At an edge, that is with its base off the table."""
    if target.zone:
        return shapely.Polygon(target.zone).buffer(radius)
    if target.edge is None:
        return shapely.Point(target.at).buffer(target.reach + radius)
    left, top, right, bottom = radius, radius, size[0] - radius, size[1] - radius
    return {
        Edge.NORTH: shapely.box(left, -_BEYOND, right, top),
        Edge.EAST: shapely.box(right, top, _BEYOND, bottom),
        Edge.SOUTH: shapely.box(left, bottom, right, _BEYOND),
        Edge.WEST: shapely.box(-_BEYOND, top, left, bottom),
    }[target.edge]


class _Grid:
    """Points at even steps over a table. A point off the table belongs to the nearest."""

    def __init__(self, size: Point, pitch: float) -> None:
        self._lines = [np.linspace(0, inches, ceil(inches / pitch) + 1) for inches in size]
        across, down = self._lines
        self.points: Points = (across[:, None] + 1j * down).ravel()
        self.shape, self.steps = (len(across), len(down)), (across[1], down[1])

    def index(self, points: Points) -> Indexes:
        (columns, rows), (across, down) = self.shape, self.steps
        column = np.clip((points.real / across + 0.5).astype(np.intp), 0, columns - 1)
        row = np.clip((points.imag / down + 0.5).astype(np.intp), 0, rows - 1)
        return np.asarray(column * rows + row)


class Chart:
    """For one size of base and one destination. Its questions take whole arrays of points."""

    def __init__(
        self, table: Table, radius: float, destination: Target, zones: tuple[Watch, ...]
    ) -> None:
        """It keeps out of the `zones` as it does out of asteroids, wherever their ships can see."""
        width, height = table.size
        self.is_exit = destination.edge is not None
        solids = [each.shape for each in table.terrain.joined.having(Passability.BLOCKS)]
        rocks = buffered(solids, radius + _CLEARANCE, quad_segs=4)
        self._watched = watched_ground(table, zones, radius) if zones else None
        rocks = rocks if self._watched is None else rocks | self._watched
        floor = shapely.box(radius, radius, width - radius, height - radius)
        region = _region(destination, table.size, radius)
        self._region = region if self.is_exit else region & floor
        self._aim = self._region.buffer(-_WELL_INSIDE) - rocks
        if self._aim.is_empty:
            self._aim = self._region - buffered(solids, radius, quad_segs=4)
        self.is_reachable = not self._aim.is_empty
        """Whether the destination has any room for the base."""
        self._sample_gap = radius + _CLEARANCE
        self._fine = _Grid(table.size, max(_FINEST_PITCH, sqrt(width * height / _MOST_CELLS)))
        space = shapely.union_all([(floor | self._region) - rocks, self._aim.buffer(_FINEST_PITCH)])
        self._is_free = shapely.intersects_xy(space, *_xy(self._fine.points))
        if self.is_reachable:
            self._survey(table, radius)

    def _survey(self, table: Table, radius: float) -> None:
        """The distance to go from each point of a coarse grid, and the way in which it falls."""
        walks = walking_distances(table, radius)
        walks = walks if self._watched is None else walks.avoiding(self._watched)
        nodes = np.asarray(shapely.points(walks.places))
        straight = np.asarray(shapely.distance(self._aim, nodes))
        first = np.flatnonzero(straight <= straight.min(initial=inf) + walks.pitch)
        inches = walks.from_nodes({int(node): straight[node] for node in first})
        inches = np.where(inches < inf, inches, straight + _NO_ROUTE)
        self._coarse = grid = _Grid(table.size, walks.pitch)
        points = np.asarray(shapely.points(*_xy(grid.points)))
        self._to_go = np.asarray(shapely.distance(self._aim, points))
        if len(nodes):
            nearest = shapely.STRtree(nodes).nearest(points)
            self._to_go += (inches - straight)[nearest]
        across, down = np.gradient(self._to_go.reshape(grid.shape), *grid.steps)
        self._way = unit(-np.asarray(across + 1j * down, np.complex128).ravel())

    def to_go(self, points: Points) -> tuple[Floats, Points]:
        """The inches to the destination round the asteroids, and the heading that starts there."""
        index = self._coarse.index(points)
        way, aside = self._way[index], points - self._coarse.points[index]
        return np.maximum(self._to_go[index] - (aside * way.conj()).real, 0), way

    def is_clear(self, starts: Points, ends: Points) -> Flags:
        """Whether each leg misses the asteroids, and every edge but the exit."""
        legs = ends - starts
        count = min(ceil(abs(legs).max(initial=0) / self._sample_gap) or 1, _MOST_SAMPLES)
        samples = starts[:, None] + legs[:, None] * (np.arange(1, count + 1) / count)
        return np.asarray(self._is_free[self._fine.index(samples)].all(axis=1))

    def has_arrived(self, points: Points) -> Flags:
        # A copy, since the test prepares its shape, and threads share the chart.
        return np.asarray(shapely.intersects_xy(copy(self._region), *_xy(points)))

    def holds(self, at: Point) -> bool:
        return bool(self._region.intersects(shapely.Point(at)))

    def nearest(self, points: Points) -> Points:
        """The point of the destination that is nearest to each, in a straight line."""
        lines = shapely.shortest_line(self._aim, shapely.points(*_xy(points)))
        ends = shapely.get_coordinates(lines)[::2]
        return np.asarray(ends[:, 0] + 1j * ends[:, 1])


def _xy(points: Points) -> tuple[Floats, Floats]:
    return points.real, points.imag


_chart = table_cache(maxsize=32)(Chart)


def chart_for(
    table: Table, radius: float, destination: Target, zones: tuple[Watch, ...] = ()
) -> Chart:
    return _chart(table.unmarked, radius, destination, zones)
