"""Where the fighting is, so that labels can keep to the rear."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, product
from math import ceil, dist, floor

from game.engine.display import Link
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point, centroid, heading, lerp
from game.ui.board.label_placement import Box

# In inches.
_CLOSE_QUARTERS = 20
_CELL = 1.0
_ROUND_AN_OBJECTIVE = 2.5
_MOST_OPPONENTS = 3


def contested_ground(state: State, links: Sequence[Link]) -> list[Box]:
    """Between enemies at close quarters, round objectives and under links, as strips of cells."""
    lines = [(each.start, each.end) for each in links]
    for unit in state.on_table():
        near = (at for at in _opponents(state, unit) if dist(at, unit.centre) < _CLOSE_QUARTERS)
        lines += ((unit.centre, at) for at in near)
    cells = {cell for line in lines for cell in _cells_along(*line)}
    cells.update(cell for each in state.mission.objectives for cell in _cells_round(each.at))
    return [*_strips(cells)]


def way_to_the_enemy(state: State, unit: Unit) -> Point:
    """A unit vector or, if no enemy is known, (0, 0)."""
    opponents = _opponents(state, unit)
    return heading(unit.centre, centroid(opponents)) if opponents else (0, 0)


def _opponents(state: State, unit: Unit) -> list[Point]:
    enemies = (each.centre for each in state.on_table(unit.side.other))
    return sorted(enemies, key=partial(dist, unit.centre))[:_MOST_OPPONENTS]


def _cells_along(start: Point, end: Point) -> Iterator[tuple[int, int]]:
    steps = ceil(dist(start, end) / _CELL)
    for step in range(1, steps):
        x, y = lerp(start, end, step / steps)
        yield floor(y / _CELL), floor(x / _CELL)


def _cells_round(at: Point) -> Iterator[tuple[int, int]]:
    reach = _ROUND_AN_OBJECTIVE
    columns, rows = (range(round((n - reach) / _CELL), round((n + reach) / _CELL)) for n in at)
    return product(rows, columns)


def _strips(cells: set[tuple[int, int]]) -> Iterator[Box]:
    """Each cell is a row and a column. Neighbours in a row are joined.

    >>> [*_strips({(0, 1), (0, 2), (0, 5)})]
    [(1.0, 0.0, 2.0, 1.0), (5.0, 0.0, 1.0, 1.0)]
    """
    for _, run in groupby(
        enumerate(sorted(cells)), lambda each: (each[1][0], each[1][1] - each[0])
    ):
        (row, column), *rest = (cell for _, cell in run)
        yield column * _CELL, row * _CELL, (1 + len(rest)) * _CELL, _CELL
