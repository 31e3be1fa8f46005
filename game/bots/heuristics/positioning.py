"""Places where a ground unit's move could end, rated for progress, enemy fire and its own shot.

Sight is judged on lines between centres, which is quick. Only the chosen move is planned exactly.
"""

from cmath import rect
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from math import dist, tau
from typing import Generic, NamedTuple, TypeVar

from game.bots.heuristics.destinations import Destination, has_arrived, middle_of, route_to
from game.bots.heuristics.worth import point_worth
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Path, Point, heading, length, part, point_at, shifted
from game.geometry.table import Table
from game.rules.cover import has_cover
from game.rules.objectives import units_near

U = TypeVar("U", bound=Unit)

FireWorth = Callable[[U, U, float, bool], float]
"""The worth of one unit's fire at another, from the range and whether the target has cover."""

TYPICAL_MOVE = 8.0  # Inches in a turn.
SQUAD_WIDTH = 2  # Inches by which two squads' nearest models are closer than their centres.
MOST_ENEMIES = 6  # Only the nearest are considered, which bounds the work.
MOVE_SAMPLES = (0, 0.35, 0.7, 1)  # The fractions of a move at which sight is tried.
_DIRECTIONS = 10
_ROUTE_STOPS, _SIDE_STOPS = (1, 0.6), (1, 0.55)  # Fractions of the longest move that way.
_UNSEEN_FIRE = 0.2  # The share of its fire that counts for an enemy that must step out to shoot.
_LOOK_AHEAD = 3  # Inches beyond a move, along the route, to which progress is measured.
_ARRIVAL_DELAY = 0.6  # Turns of scoring that a unit loses by being just short of its destination.
_TOO_LATE = 0.2  # What progress still counts for once a unit cannot arrive in time.
ALREADY_HELD = 0.35  # What a destination counts for when a friend is there.


class RatedPlace(NamedTuple):
    at: Point
    progress: float
    """The worth of the victory points that the unit could score from here."""
    exposure: float
    """The worth of the enemy's fire at the unit here."""
    shot: float
    """The worth of the unit's best shot from here."""
    reaction_fire: float
    """The worth of the enemy's fire at the unit on its way here."""
    has_cover: bool


class PlaceRater(Generic[U]):
    """Finds and rates places for one unit. `watchers` are enemies that may shoot as it moves."""

    def __init__(
        self, state: State[U], unit: U, fire_worth: FireWorth[U], destination: Destination
    ) -> None:
        self.state, self.unit, self.destination = state, unit, destination
        self.start = middle_of(unit)
        enemies = sorted(state.on_table(unit.side.other), key=lambda e: dist(e.centre, self.start))
        self.enemies = enemies[:MOST_ENEMIES]
        self._fire_worth = fire_worth

    @cached_property
    def route(self) -> Path:
        return route_to(self.state.table, Base(self.start, self.unit.radius), self.destination)

    @cached_property
    def here(self) -> RatedPlace:
        return self.rate([self.start], 0)[0]

    def within(self, allowance: float, watchers: Sequence[U] = ()) -> list[RatedPlace]:
        """Places within a move, with the unit's own first."""
        points = _points_within(self.state.table, self.route, self.unit.radius, allowance)
        return self.rate([self.start, *points], allowance, watchers)

    def rate(
        self, points: list[Point], allowance: float, watchers: Sequence[U] = ()
    ) -> list[RatedPlace]:
        bases = tuple(Base(at, self.unit.radius) for at in points)
        sight = _clear_lines(self.state.table, bases, tuple(e.bases[0] for e in self.enemies))
        progress, reaction_fire = self._progress(allowance), self._reaction_fire(points, watchers)
        places = []
        for at, base, row, on_the_way in zip(points, bases, sight, reaction_fire, strict=True):
            cover = has_cover(self.state, base)
            exposure = shot = 0.0
            for enemy, is_seen, its_cover in zip(self.enemies, row, self._enemy_cover, strict=True):
                distance = max(dist(at, enemy.centre) - SQUAD_WIDTH, 0)
                fire = self._fire_worth(enemy, self.unit, distance, cover)
                exposure += fire * (1 if is_seen else _UNSEEN_FIRE)
                if is_seen:
                    shot = max(shot, self._fire_worth(self.unit, enemy, distance, its_cover))
            places.append(RatedPlace(at, progress(at), exposure, shot, on_the_way, cover))
        return places

    def purpose(self, here: RatedPlace, place: RatedPlace) -> str:
        """What a move between two places is for."""
        if place.progress > here.progress:
            return f"to close on {self.destination.name}"
        return "to find a better shot" if place.shot > here.shot else "to face less fire"

    @cached_property
    def _enemy_cover(self) -> list[bool]:
        return [has_cover(self.state, enemy.bases[0]) for enemy in self.enemies]

    def _progress(self, allowance: float) -> Callable[[Point], float]:
        state, destination = self.state, self.destination
        turns_left = state.rules.turns - max(state.turn, 1) + 1
        worth = point_worth(state, self.unit.side)
        near = (unit for unit in units_near(state, destination.at) if unit.id != self.unit.id)
        if any(unit.side is self.unit.side for unit in near):
            worth *= ALREADY_HELD
        # Distance is measured through the furthest bend of the route in view, so that walls count.
        total, geodesic = length(self.route), state.table.geodesic
        ahead = part(self.route, 0, min((allowance + _LOOK_AHEAD) / (total or 1), 1))
        bends = [(at, total - length(ahead[: n + 1])) for n, at in enumerate(ahead)][::-1]

        def progress(at: Point) -> float:
            if has_arrived(state.table, [Base(at, self.unit.radius)], destination):
                return worth * turns_left
            in_view = (each for each in bends if not geodesic.crosses_wall(at, each[0]))
            bend, beyond = next(in_view, bends[-1])
            to_go = max(dist(at, bend) + beyond - destination.reach, 0)
            turns = turns_left - _ARRIVAL_DELAY - to_go / TYPICAL_MOVE
            return worth * (turns if turns > -1 else _TOO_LATE * turns - (1 - _TOO_LATE))

        return progress

    def _reaction_fire(self, points: list[Point], watchers: Sequence[U]) -> list[float]:
        if not watchers:
            return [0.0] * len(points)
        samples = [point_at((self.start, at), share) for at in points for share in MOVE_SAMPLES]
        bases = [Base(at, self.unit.radius) for at in samples]
        sight = self.state.table.sight.centre_lines(bases, [each.bases[0] for each in watchers])
        rows = sight.reshape(len(points), len(MOVE_SAMPLES), -1).sum(axis=1).tolist()
        return [
            sum(
                self._fire_worth(watcher, self.unit, dist(at, watcher.centre), False)
                for watcher, is_seen in zip(watchers, row, strict=True)
                if is_seen and at != self.start
            )
            for at, row in zip(points, rows, strict=True)
        ]


def stops_along(
    table: Table, path: Path, radius: float, allowance: float, shares: Iterable[float] = (1,)
) -> list[Point]:
    """The points at these fractions of the longest move that a base can make along a path."""
    reached = table.ground.reach(path, radius, allowance)
    return [point_at(path, reached * share) for share in shares]


def standable(table: Table, points: Iterable[Point], radius: float) -> list[Point]:
    return [at for at in points if table.ground.can_stand(Base(at, radius))]


# A unit is rated for its order, for its move and for each reaction, mostly from the same place.
@lru_cache(maxsize=256)
def _points_within(table: Table, route: Path, radius: float, allowance: float) -> list[Point]:
    """Two points along a unit's route, and two in each direction from its start."""
    start, points = route[0], stops_along(table, route, radius, allowance, _ROUTE_STOPS)
    ahead = complex(*heading(start, points[0]))
    for index in range(_DIRECTIONS):
        step = ahead * rect(allowance, tau * index / _DIRECTIONS)
        line = (start, shifted(start, (step.real, step.imag)))
        points += stops_along(table, line, radius, allowance, _SIDE_STOPS)
    return standable(table, (at for at in points if dist(at, start) > 1), radius)


@lru_cache(maxsize=256)
def _clear_lines(table: Table, bases: tuple[Base, ...], eyes: tuple[Base, ...]) -> list[list[bool]]:
    return table.sight.centre_lines(bases, eyes).tolist() if eyes else [[]] * len(bases)
