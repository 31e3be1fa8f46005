"""The ways by which a side is likely to cross the table, and where they could be ambushed."""

from functools import lru_cache
from math import ceil, dist

import numpy as np
import shapely
from propcache.api import cached_property

from game.engine.mission import Force, Objective
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.arrays import Flags, Floats
from game.geometry.board import Road
from game.geometry.plane import USUAL_RADIUS, Base, Path, Point, centroid, length, point_at
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.fog.places import Places, places_on

_STEP, _MOST_POINTS = 4.0, 48  # Inches between the points of a way, and how many in all.
_STARTS = 3  # Spread across the zone.
_GOOD_RANGE = 24.0  # Inches beyond which a shot is not worth an ambush.
# What such a place counts for, beside the best.
_OVERLOOKS_NOTHING, _ONLY_CONCEALED, _IN_THE_OPEN = 0.1, 0.6, 0.15


class Approaches:
    """For one side, from what the scenario tells both. Arrays have an entry for each place."""

    def __init__(
        self,
        table: Table,
        places: Places,
        roads: tuple[Road, ...],
        force: Force,
        objectives: tuple[Objective, ...],
    ) -> None:
        self._table, self._places, self._roads, self._zone = table, places, roads, force.zone
        self.aims = [each.at for each in objectives]
        """Where it scores. If that is nowhere, it can only look for its enemy."""
        for goal in force.goals:
            if goal.edge:
                self.aims.append(goal.edge.nearest(centroid(force.zone), table.size))
            elif goal.at or goal.zone:
                self.aims.append(goal.at or centroid(goal.zone))
        self._ends = self.aims or [(table.size[0] / 2, table.size[1] / 2)]
        self.ambush_ratings = lru_cache(maxsize=16)(self._ambush_ratings)

    @cached_property
    def from_zone(self) -> Floats:
        points = shapely.points(np.reshape(self._places.points, (-1, 2)))
        return np.asarray(shapely.distance(shapely.Polygon(self._zone), points))

    @cached_property
    def to_go(self) -> Floats:
        """To the nearest aim, or with none to the middle of the table."""
        return np.asarray(np.min([self._places.distances_to(at) for at in self._ends], axis=0))

    def to_go_from(self, at: Point) -> float:
        return min(dist(at, end) for end in self._ends)

    @cached_property
    def is_accessible(self) -> Flags:
        """Whether a place can be walked to from the zone."""
        regions, points = self._table.router(USUAL_RADIUS).regions, self._places.points
        found = np.zeros(len(points), dtype=np.bool_)
        for start in np.flatnonzero(self.from_zone <= self._places.pitch):
            for index in () if found[start] else np.flatnonzero(~found):
                found[index] = regions.are_joined(points[start], points[index])
        return found

    @cached_property
    def points(self) -> tuple[Base, ...]:
        """Along its routes from its zone to each aim, and along the roads."""
        ways = [self._route(start, end) for start in self._starts for end in self._ends]
        ways += [each.points for each in self._roads]
        step = max(_STEP, sum(map(length, ways)) / _MOST_POINTS)
        counts = ((way, ceil(length(way) / step) or 1) for way in ways)
        points = (point_at(way, (n + 1) / count) for way, count in counts for n in range(count))
        return tuple(Base(at, USUAL_RADIUS) for at in points)

    @cached_property
    def is_crossed(self) -> Flags:
        """Whether a place is on one of those ways."""
        gaps = [self._places.distances_to(each.centre) for each in self.points]
        return np.asarray(np.min(gaps, axis=0, initial=np.inf) <= _STEP)

    def _ambush_ratings(self, weapon_range: float) -> Floats:
        """From 0 to 1: how well an enemy there would be concealed, and would cover the ways."""
        places, reach = self._places, effective_range(weapon_range)
        covered = np.zeros(len(places.points))
        for eye in self.points:
            in_range = places.distances_to(eye.centre) <= reach
            covered += places.seen_from(self._table, eye) & in_range
        share = covered / max(covered.max(initial=0), 1)
        overlook = _OVERLOOKS_NOTHING + (1 - _OVERLOOKS_NOTHING) * share
        shelter = np.select([places.has_cover, places.conceals], [1, _ONLY_CONCEALED], _IN_THE_OPEN)
        return np.asarray(overlook * shelter)

    @property
    def _starts(self) -> list[Point]:
        nearest = np.flatnonzero(self.from_zone <= self.from_zone.min(initial=np.inf))
        inside = [self._places.points[index] for index in nearest]
        xs, ys = zip(*self._zone, strict=True)
        axis = int(max(ys) - min(ys) > max(xs) - min(xs))
        inside.sort(key=lambda at: at[axis])
        ranks = (len(inside) * (2 * n + 1) // (2 * _STARTS) for n in range(_STARTS))
        return [inside[rank] for rank in ranks if inside]

    def _route(self, start: Point, end: Point) -> Path:
        router = self._table.router(USUAL_RADIUS)
        return router.route(start, router.regions.nearest(start, end)) or (start, end)


def effective_range(weapon_range: float) -> float:
    return min(weapon_range, _GOOD_RANGE)


def approaches_of(state: State, side: Side) -> Approaches:
    ground, mission = (state.table.unmarked, places_on(state), state.board.roads), state.mission
    return _approaches(*ground, mission.forces[side], mission.objectives)


_approaches = table_cache(maxsize=16)(Approaches)
