"""The places of a board where a unit might be, and which of them a base sees."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, dist, sqrt

import numpy as np

from game.engine.state import State
from game.geometry.arrays import Flags, Floats
from game.geometry.board import Cover
from game.geometry.plane import USUAL_RADIUS, Base, Point, heading, lerp, shifted
from game.geometry.sight.centre_lines import Targets
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.cover import CONCEALING, PROTECTING, is_near_cover

_GRID_PLACES, _LEAST_PITCH = 320, 1.5
_MOST_AT_COVER = 60  # For each kind of it. The grid alone would miss a barricade.
_CLEARANCE = 0.2  # Inches between a barricade or a wall and a base against it.


class Places:
    """A grid, with more places in and behind cover. Each array has an entry for each place."""

    def __init__(self, table: Table, cover_distance: float) -> None:
        width, height = table.size
        self.pitch = max(sqrt(width * height / _GRID_PLACES), _LEAST_PITCH)
        points = self._grid(table)
        for cover in CONCEALING:
            found = [*self._at_cover(table, cover)]
            points += found[:: len(found) // _MOST_AT_COVER + 1]
        bases = (Base(at, USUAL_RADIUS) for at in dict.fromkeys(points))
        self.bases = tuple(filter(table.ground.can_stand, bases))
        self.points = [each.centre for each in self.bases]
        self._targets = Targets(table.sight, self.bases)

        def is_near(kinds: tuple[Cover, ...]) -> Flags:
            found = [is_near_cover(table.terrain, e, cover_distance, kinds) for e in self.bases]
            return np.array(found, dtype=np.bool_)

        self.has_cover, self.conceals = is_near(PROTECTING), is_near(CONCEALING)
        self.is_roof: Flags = np.array([*map(table.ground.roof_level, self.points)], np.bool_)
        self.seen_from = lru_cache(maxsize=2048)(self._seen_from)
        self.with_room = lru_cache(maxsize=32)(self._with_room)

    def distances_to(self, at: Point) -> Floats:
        return np.abs(self._targets.points - complex(*at))

    def _seen_from(self, table: Table, eye: Base) -> Flags:
        """By lines between centres, on this board with any smoke."""
        return np.asarray(table.sight.centre_lines([eye], self._targets)[0])

    def _with_room(self, table: Table, radius: float) -> Flags:
        """Where the table's kind of mover can stand on a base of this size."""
        return np.array([table.ground.can_stand(Base(at, radius)) for at in self.points], np.bool_)

    def _grid(self, table: Table) -> list[Point]:
        across, down = (self._spread(inches) for inches in table.size)
        return [(x, y) for x in across for y in down]

    def _at_cover(self, table: Table, cover: Cover) -> Iterator[Point]:
        for feature in (each for each in table.terrain.features if each.traits.cover is cover):
            if cover is Cover.TOUCHING:
                inside = feature.shape.representative_point()
                yield inside.x, inside.y
            for edge in () if cover is Cover.TOUCHING else feature.segments:
                (x, y), whole = heading(edge.start, edge.end), dist(edge.start, edge.end)
                for inches in self._spread(whole):
                    at = lerp(edge.start, edge.end, inches / whole)
                    for way in (-1, 1):
                        yield shifted(at, (-y, x), way * (USUAL_RADIUS + _CLEARANCE))

    def _spread(self, inches: float) -> list[float]:
        """The middles of equal parts, none of which is longer than the pitch."""
        count = ceil(inches / self.pitch)
        return [inches * (index + 0.5) / count for index in range(count)]


def places_on(state: State) -> Places:
    return _places(state.table.unmarked, state.rules.cover_distance)


_places = table_cache(maxsize=4)(Places)
