"""The numbers behind heat maps: where things happened, and what a deployment zone sees."""

from collections.abc import Iterable

import numpy as np
import shapely
from numpy.typing import NDArray

from game.geometry.plane import Base, Point
from game.geometry.table import Table
from game.geometry.table_cache import table_cache

Grid = NDArray[np.float64]
"""Rows from north to south, with values from 0 to 1."""

_CELLS = 144  # Along the table's longer side.
_BLUR = 2.2  # In cells.
_SIGHT_CELLS = 96
_WATCHERS = 40  # About so many points are spread evenly over a zone.
_RADIUS = 0.05  # Of a watcher: so small that it touches no neighbouring terrain.
_GAMMA = 0.7  # Below 1, so that quieter places stay visible.


def _shape(size: Point, cells: int) -> tuple[int, int]:
    columns, rows = (max(round(cells * side / max(size)), 1) for side in size)
    return rows, columns


class HeatGrid:
    """How often something has happened at each place."""

    def __init__(self, size: Point) -> None:
        self._size = size
        self._counts = np.zeros(_shape(size, _CELLS))
        self.total = 0

    def add(self, places: Iterable[Point]) -> None:
        """A place beyond the edge, where a ship may be, counts at the edge."""
        (rows, columns), (width, height) = self._counts.shape, self._size
        for x, y in places:
            row, column = int(y / height * rows), int(x / width * columns)
            self._counts[min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)] += 1
            self.total += 1

    def grid(self, blur: float = _BLUR) -> Grid:
        """Blurred, with 1 at the busiest place."""
        down, across = (
            np.exp(-0.5 * (np.subtract.outer(np.arange(cells), np.arange(cells)) / blur) ** 2)
            for cells in self._counts.shape
        )
        blurred = down @ self._counts @ across
        grid: Grid = (blurred / (blurred.max() or 1)) ** _GAMMA
        return grid


@table_cache(maxsize=8)
def seen_from_zone(table: Table, zone: tuple[Point, ...]) -> Grid:
    """For each place, the share of a deployment zone that has a clear line to it."""
    (rows, columns), (width, height) = _shape(table.size, _SIGHT_CELLS), table.size
    grid = np.zeros((rows, columns))
    if watchers := _watchers(table, zone):
        for row in range(rows):
            y = (row + 0.5) * height / rows
            places = [Base(((i + 0.5) * width / columns, y), _RADIUS) for i in range(columns)]
            grid[row] = table.sight.centre_lines(watchers, places).mean(axis=0)
    return grid


def _watchers(table: Table, outline: tuple[Point, ...]) -> list[Base]:
    zone = shapely.Polygon(outline).intersection(shapely.box(0, 0, *table.size))
    if not zone.area:
        return []
    step = (zone.area / _WATCHERS) ** 0.5
    left, top, right, bottom = zone.bounds
    xs, ys = (
        np.linspace(low, high, 2 * max(round((high - low) / step), 1) + 1)[1::2].tolist()
        for low, high in ((left, right), (top, bottom))
    )
    places = (Base((x, y), _RADIUS) for x in xs for y in ys if shapely.contains_xy(zone, x, y))
    return [place for place in places if table.ground.can_stand(place)]
