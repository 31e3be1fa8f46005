"""How soon a ship can get somewhere with its inertia: a beam search over its next moves (DV21).

Points and velocities are complex numbers, as in `geometry/arrays.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, tau
from typing import NamedTuple

import numpy as np

from game.games.delta_vector.bot.missions.charts import Chart
from game.geometry.arrays import TINY, Flags, Floats, Indexes, Points, as_points, unit
from game.geometry.plane import Point
from game.geometry.table_cache import table_cache

_DEPTH = 16  # Moves that are searched. Any more are estimated.
_SLOWER = 2  # A start is given up when it is this many moves behind the best.
# The beam keeps some courses of each speed, since the fastest may all end on an asteroid.
_SPEED_BAND, _BANDS = 0.7, 16  # A band's width is a share of the Thrust.
_IN_A_BAND, _LEAST_FOR_A_START = 24, 2  # The starts share these.
_SIDESLIP = 1.3  # Moves lost for each Thrust's worth of speed across the route.
_LEAST_SHARE = 0.01  # Of a move, even if it needs no thrust, so that it is still rounded up.
_BURNS: Points = np.array(
    [0, 0.5, -0.5, 0.5j, -0.5j]
    + [np.exp(1j * tau * turn / 16) for turn in (0, 1, -1, 2, -2, 4, -4, 6, -6, 8)]
)
"""As shares of the Thrust, where 1 is along the route."""


class Voyage(NamedTuple):
    moves: float
    """Rounded up, the moves that it takes; the fraction is how much of the last is needed.

    It is infinite if every course that was tried hit something.
    """
    stops: tuple[Point, ...]
    """Where each of them ends, as far as they were searched."""


class _Courses(NamedTuple):
    """The beam. Each array has an entry for each course."""

    at: Points
    velocity: Points
    start: Indexes
    """The start that it comes from."""
    before: Indexes
    """Its place in the beam of the move before."""

    def only(self, kept: Flags | Indexes) -> "_Courses":
        return _Courses(self.at[kept], self.velocity[kept], self.start[kept], self.before[kept])


@dataclass(frozen=True)
class Navigator:
    chart: Chart
    thrust: float
    rush: int | None = None
    """A ship must arrive slowly enough to stop, except at an exit or on the move of this number."""

    def voyage(self, at: Point, velocity: Point) -> Voyage:
        return _voyage(self, at, velocity)

    def voyages(self, places: Sequence[Point], velocities: Sequence[Point]) -> list[Voyage]:
        """The quickest from each of some starts. One that has arrived already takes no moves."""
        starts = np.arange(len(places))
        beam = _Courses(as_points(places), as_points(velocities), starts, starts)
        is_there = self._has_arrived(beam, move=0)
        found = {int(start): Voyage(0, ()) for start in starts[is_there]}
        beams, last = [beam.only(~is_there)], _SLOWER if found else _DEPTH
        while len(beams) <= last and len(beams[-1].at):
            move, (tried, needed) = len(beams), self._next_moves(beams[-1])
            arrivals = np.flatnonzero(self._has_arrived(tried, move))
            arrivals = arrivals[needed[arrivals].argsort(kind="stable")]
            for index in arrivals[np.unique(tried.start[arrivals], return_index=True)[1]]:
                moves = move - 1 + min(max(float(needed[index]), _LEAST_SHARE), 1)
                found[int(tried.start[index])] = Voyage(moves, _stops([*beams, tried], index))
                last = min(last, move + _SLOWER)
            beams.append(self._narrowed(tried.only(~np.isin(tried.start, list(found)))))
        estimates = self._estimate(beams[-1])
        for index in estimates.argsort(kind="stable"):
            if (start := int(beams[-1].start[index])) not in found:
                moves = len(beams) - 1 + max(float(estimates[index]), 1)
                found[start] = Voyage(moves, _stops(beams, index))
        return [found.get(start, Voyage(inf, ())) for start in range(len(starts))]

    def ends(self, at: Point, velocity: Point) -> list[Point]:
        """The ends of a move that the search tries, and so may be counting on."""
        return [_point(end) for end in self._ends(as_points([at]), as_points([velocity]))[0]]

    def _ends(self, at: Points, velocity: Points) -> Points:
        """A row for each ship: its burns, then the least burn and the least speed that arrive."""
        drift, (_, way) = at + velocity, self.chart.to_go(at)
        way = np.where(abs(way) > 0.5, way, 1)  # There is none inside the destination.
        aimed = self.chart.nearest(np.concatenate([drift, at])).reshape(2, -1).T - drift[:, None]
        aimed *= np.minimum(self.thrust / (abs(aimed) + TINY), 1)
        return np.asarray(drift[:, None] + np.hstack([self.thrust * way[:, None] * _BURNS, aimed]))

    def _next_moves(self, beam: _Courses) -> tuple[_Courses, Floats]:
        """Those that hit nothing, and the share that is needed of each one's length or thrust."""
        ends = self._ends(beam.at, beam.velocity)
        before = np.arange(len(ends)).repeat(ends.shape[1])
        at, ends = beam.at[before], ends.ravel()
        tried = _Courses(ends, ends - at, beam.start[before], before)
        tried = tried.only(self.chart.is_clear(at, ends))
        if self.chart.is_exit:
            needed = self.chart.to_go(beam.at)[0][tried.before] / (abs(tried.velocity) + TINY)
        else:
            needed = abs(tried.velocity - beam.velocity[tried.before]) / (self.thrust + TINY)
        return tried, np.asarray(needed)

    def _has_arrived(self, courses: _Courses, move: int) -> Flags:
        is_there = self.chart.has_arrived(courses.at)
        if self.chart.is_exit or move == self.rush:
            return is_there
        # It must be able to stop there: at once, or after one more move across the place.
        excess = np.maximum(abs(courses.velocity) - self.thrust, 0)
        braked = courses.at + unit(courses.velocity) * excess
        return np.asarray(is_there & (excess <= self.thrust) & self.chart.has_arrived(braked))

    def _narrowed(self, courses: _Courses) -> _Courses:
        band = np.minimum(abs(courses.velocity) / (_SPEED_BAND * self.thrust + TINY), _BANDS - 1)
        groups = courses.start * _BANDS + band.astype(np.intp)
        order = np.lexsort((self._estimate(courses), groups))
        ranks = np.arange(len(order)) - groups[order].searchsorted(groups[order])
        share = _IN_A_BAND // (len(np.unique(courses.start)) or 1)
        return courses.only(order[ranks < max(share, _LEAST_FOR_A_START)])

    def _estimate(self, courses: _Courses) -> Floats:
        """The moves still to make, as if the route were straight."""
        inches, way = self.chart.to_go(courses.at)
        going = courses.velocity * np.where(abs(way) > 0.5, way, 1).conj()
        moves = moves_to_cover(inches, going.real, self.thrust, stops=not self.chart.is_exit)
        return np.asarray(np.hypot(moves, _SIDESLIP * going.imag / (self.thrust + TINY)))


def moves_to_cover(inches: Floats, speed: Floats, thrust: float, stops: bool) -> Floats:
    """Along a straight line. If it `stops`, it brakes in time or else comes back.

    >>> moves_to_cover(np.array([18.0]), np.array([0.0]), 3, stops=False).tolist()
    [3.0]
    """
    if not thrust:
        return np.where(speed > 0, inches / (speed + TINY), inf)
    # Thrust comes before a move, which puts a ship half a move ahead of one that burns all along.
    inches, speed = inches / thrust, speed / thrust
    if not stops:
        return np.asarray(np.sqrt((speed + 0.5) ** 2 + 2 * inches) - speed - 0.5)
    inches = inches + speed / 2
    first_burn = np.where(speed * abs(speed) / 2 > inches, -1, 1)
    top_speed = np.sqrt(np.maximum(first_burn * inches + speed * speed / 2, 0))
    return np.asarray(np.maximum(2 * top_speed - first_burn * speed - 1, 0))


def _stops(beams: Sequence[_Courses], index: np.intp) -> tuple[Point, ...]:
    stops = []
    for beam in beams[:0:-1]:
        stops.append(_point(beam.at[index]))
        index = beam.before[index]
    return tuple(reversed(stops))


def _point(number: np.complex128) -> Point:
    return float(number.real), float(number.imag)


@table_cache(maxsize=2048)  # Most ships stay as they are from one decision to the next.
def _voyage(navigator: Navigator, at: Point, velocity: Point) -> Voyage:
    return navigator.voyages([at], [velocity])[0]
