"""Places where a ground unit's move could end, rated for progress, enemy fire and its own shot.

Sight is judged on lines between centres, which is quick. Only the chosen move is planned exactly.
"""

from cmath import rect
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from math import dist, inf, sqrt, tau
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from propcache.api import cached_property

from game.bots.fog.ambushes import lies_in_wait
from game.bots.fog.guesses import named
from game.bots.heuristics.crossfire import Crossfire
from game.bots.heuristics.destinations import (
    Destination,
    has_arrived,
    is_in_the_way,
    is_out_of_contact,
    middle_of,
    route_to,
)
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.firing_angles import IN_REACTION, Stance, view_between
from game.bots.heuristics.progress import care_of, progress_on_duty
from game.bots.heuristics.roles import has_smoke, is_harmless, stays_back
from game.bots.heuristics.routes import PlannedRoute, planned_route
from game.bots.heuristics.worth import point_worth
from game.bots.missions.duty import Duty, Role
from game.bots.missions.journeys import room_at
from game.bots.missions.jumps import jump_range, landing_on
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import bearing
from game.geometry.plane import (
    SLACK,
    Base,
    Path,
    Point,
    heading,
    length,
    overlaps_any,
    part,
    point_at,
    shifted,
)
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.objectives import units_near

U = TypeVar("U", bound=Unit)

TYPICAL_MOVE = 8.0  # Inches in a turn.
_LEAST_PACE = 0.25
MOVE_SAMPLES = (0, 0.35, 0.7, 1)  # The fractions of a move at which sight is tried.
_FINE_SAMPLES = tuple(step / 6 for step in range(7))
_DIRECTIONS = 10
_ROUTE_STOPS, _SIDE_STOPS = (1, 0.6), (1, 0.55)  # Fractions of the longest move that way.
_CLOSE_STOPS = (1, 0.9, 0.8, 0.7, 0.4)  # The same for a unit with a duty.
_LOOK_AHEAD = 3  # Inches beyond a move, along the route, to which progress is measured.
_ARRIVAL_DELAY = 0.6  # Turns of scoring that a unit loses by being just short of its destination.
_TOO_LATE = 0.2  # What progress still counts for once a unit cannot arrive in time.
_STAYING_BACK = 0.1  # What progress counts for to a unit that is better kept out of harm's way.
_IMPATIENCE = 0.5  # What each turn adds to the worth of progress, while a side has only to search.
_UNSEEN = 0.2  # What the fire at a hidden unit counts for, while it stays where it is.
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
    facing: float | None = None
    """The way that it should turn here, if it should."""
    remarks: str = ""
    """What a reason should add, from a comma on."""
    target: str = ""
    threat: str = ""


class PlaceRater(Generic[U]):
    """Finds and rates places for one unit. `watchers` are enemies that may shoot as it moves."""

    def __init__(
        self, firepower: Firepower[U], unit: U, destination: Destination, pace: float = 1.0
    ) -> None:
        """`pace` is the unit's move as a multiple of its game's usual one (A4)."""
        self.firepower, self.unit, self.destination = firepower, unit, destination
        self.state: State[U] = firepower.state
        self.table, self.start = self.state.table.for_mover(unit.mobility), middle_of(unit)
        self.crossfire = Crossfire(firepower, unit)
        self.enemies = self.crossfire.enemies
        self._typical_move = TYPICAL_MOVE * max(pace, _LEAST_PACE)

    @cached_property
    def _direct(self) -> Path:
        start = Base(self.start, self.unit.radius)
        return route_to(self.table, start, self.destination, self._jump)

    @cached_property
    def _planned(self) -> PlannedRoute | None:
        if not (duty := self.destination.assignment):
            return None
        return planned_route(self.state, self.unit, duty, self._direct, self.crossfire)

    @property
    def route(self) -> Path:
        return self._planned.route if self._planned else self._direct

    @property
    def assignment(self) -> Duty | None:
        """With the urgency that the fire along its route leaves it."""
        return self._planned.duty if self._planned else None

    @cached_property
    def _jump(self) -> float:
        return jump_range(self.state, self.unit) if self.destination.duty else 0

    @cached_property
    def landing(self) -> Point | None:
        """Where to jump to, if its route has a jump that it can make from where it stands."""
        return landing_on(self.table.ground, self.route, self.unit.radius, self._jump)

    @property
    def is_waiting(self) -> bool:
        """It is hidden, and has nowhere to go (F3)."""
        state, unit = self.state, self.unit
        return lies_in_wait(state, unit) and has_arrived(
            state.table, unit.circles, self.destination
        )

    @property
    def stays_back(self) -> bool:
        return not self.destination.assignment and stays_back(self.state, self.unit)

    @cached_property
    def here(self) -> RatedPlace:
        return self.rate([self.start], 0)[0]

    def within(self, allowance: float, watchers: Sequence[U] = ()) -> list[RatedPlace]:
        """Places within a move. The first is the unit's own, as it faces now."""
        points = _points_within(self.table, self.route, self.unit.radius, allowance)
        turned = [self.start] * self.unit.facing_matters
        if self.destination.duty:
            points = self.free([*self.on_route(allowance), *points])
        return self.rate([self.start, *turned, *points], allowance, watchers)

    def on_route(self, allowance: float) -> list[Point]:
        """More places on the way for a unit with a duty, since friends may be on the best."""
        duty, radius = self.destination.duty, self.unit.radius
        assert duty
        points = stops_along(self.table, self.route, radius, allowance, _CLOSE_STOPS)
        if duty.role is Role.RUN and points[0] == self.start:  # It must move to leave.
            points = [shifted(self.start, heading(self.start, self.destination.at), SLACK)]
        if duty.role is Role.WORK and duty.target.is_met(self.table, Base(points[0], radius)):
            points += room_at(self.state, self.unit, duty.target)[:1]
        return standable(self.table, (at for at in points if at != self.start), radius)

    def free(self, points: list[Point]) -> list[Point]:
        """Those where a lone model would find room, or all of them for a squad, which can part."""
        if len(self.unit.models) > 1:
            return points
        others = [b for e in self.state.on_table() if e.id != self.unit.id for b in e.circles]
        extent = self.unit.leader.footprint.length / 2
        free = [at for at in points if not overlaps_any(Base(at, extent), others)]
        return free or points

    def rate(
        self, points: list[Point], allowance: float, watchers: Sequence[U] = ()
    ) -> list[RatedPlace]:
        """The unit turns as is best at each, unless the first is its own."""
        progress, reaction_fire = self._progress(allowance), self.reaction_fire(points, watchers)
        firefights = self.crossfire.at(points, first_turns=points[0] != self.start)
        if points[0] == self.start and self.is_waiting:
            firefights[0] = firefights[0]._replace(exposure=_UNSEEN * firefights[0].exposure)
        care = care_of(self.state, self.unit, self.assignment)
        return [
            RatedPlace(at, progress(at), care * e.exposure, e.shot, care * fire, *e[2:])
            for at, fire, e in zip(points, reaction_fire, firefights, strict=True)
        ]

    def purpose(self, here: RatedPlace, place: RatedPlace) -> str:
        """What a move between two places is for."""
        if place.at == here.at and place.facing is not None:
            return "to turn to the enemy"
        if place.progress > here.progress and not self.stays_back:
            return self.destination.purpose
        if place.shot > here.shot:
            return f"to find a better shot at {named(self.state, self.state.unit(place.target))}"
        if here.threat:
            return f"to face less fire from {named(self.state, self.state.unit(here.threat))}"
        return "to face less fire"

    def _progress(self, allowance: float) -> Callable[[Point], float]:
        state, destination = self.state, self.destination
        if destination.duty:
            furthest = allowance * self.table.ground.top_speed + _LOOK_AHEAD
            destination = destination._replace(duty=self.assignment or destination.duty)
            on_duty = progress_on_duty(state, self.unit, destination, self.route, furthest)
            return (lambda at: _STAYING_BACK * on_duty(at)) if self.stays_back else on_duty
        turns_left = state.rules.turns - max(state.turn, 1) + 1
        worth = point_worth(state, self.unit.side)
        near = (unit for unit in units_near(state, destination.at) if unit.id != self.unit.id)
        if any(unit.side is self.unit.side for unit in near):
            worth *= _STAYING_BACK if is_harmless(self.unit) else ALREADY_HELD
        if stays_back(state, self.unit):
            worth *= _STAYING_BACK
        is_searching = is_out_of_contact(state, self.unit.side)
        if is_searching:
            worth *= 1 + _IMPATIENCE * state.turn
        # Distance is measured through the furthest bend of the route in view, so that walls count.
        total, furthest = length(self.route), allowance * self.table.ground.top_speed
        ahead = part(self.route, 0, min((furthest + _LOOK_AHEAD) / (total or 1), 1))
        bends = [(at, total - length(ahead[: n + 1])) for n, at in enumerate(ahead)][::-1]

        def progress(at: Point) -> float:
            if has_arrived(state.table, [Base(at, self.unit.radius)], destination):
                return worth * turns_left
            in_view = (each for each in bends if not is_in_the_way(self.table, at, each[0]))
            bend, beyond = next(in_view, bends[-1])
            to_go = max(dist(at, bend) + beyond - destination.reach, 0)
            turns = turns_left - _ARRIVAL_DELAY - to_go / self._typical_move
            is_in_time = turns > -1 or is_searching
            return worth * (turns if is_in_time else _TOO_LATE * turns - (1 - _TOO_LATE))

        return progress

    def reaction_fire(self, points: list[Point], watchers: Sequence[U]) -> list[float]:
        """A cloud hides little, so a battle with smoke needs more samples, and every watcher's."""
        if not watchers:
            return [0.0] * len(points)
        is_fine = has_smoke(self.state)
        shares = _FINE_SAMPLES if is_fine else MOVE_SAMPLES
        samples = [self._sampled(at, shares, is_fine) for at in points]
        bases = [Base(at, self.unit.radius) for each in samples for at in each]
        eyes = [each.bases[index] for each in watchers for index in ((0, -1) if is_fine else (0,))]
        sight = self.state.table.sight.centre_lines(bases, eyes)
        by_eye = sight.reshape(len(points), len(samples[0]), len(watchers), -1)
        rows = np.swapaxes(by_eye.any(axis=3), 1, 2).tolist()
        stances = [Stance.of(each) for each in watchers]
        return [
            sum(
                self._fire_on_the_way(watcher, at, compress(way, is_seen))
                for watcher, is_seen in zip(stances, row, strict=True)
                if any(is_seen) and at != self.start
            )
            for at, way, row in zip(points, samples, rows, strict=True)
        ]

    def _sampled(self, end: Point, shares: Sequence[float], with_front: bool) -> list[Point]:
        """Points of a move and, if wanted, where the squad's front rank ends."""
        way = self.start, end
        points = [point_at(way, share) for share in shares]
        if with_front:
            depth = self.unit.radius * sqrt(2 * len(self.unit.models))
            front = end, shifted(end, heading(*way), depth)
            points += stops_along(self.table, front, self.unit.radius, inf)
        return points

    def _fire_on_the_way(self, watcher: Stance, end: Point, seen: Iterable[Point]) -> float:
        """At the worst of the samples. The watcher cannot turn, and the mover faces its way."""
        unit, views = self.unit, {IN_REACTION}
        if unit.facing_matters or watcher.facing is not None:
            facing = bearing(self.start, end) if unit.facing_matters else None
            movers = (Stance(unit, at, facing) for at in seen)
            views = {view_between(self.state, watcher, each, IN_REACTION) for each in movers}
        shooter, inches = self.state.unit(watcher.unit.id), dist(end, watcher.at)
        return max(self.firepower.worth(shooter, unit, inches, False, view) for view in views)


def stops_along(
    table: Table, path: Path, radius: float, allowance: float, shares: Iterable[float] = (1,)
) -> list[Point]:
    """The points at these fractions of the longest move that a base can make along a path."""
    reached = table.ground.reach(path, radius, allowance)
    return [point_at(path, reached * share) for share in shares]


def standable(table: Table, points: Iterable[Point], radius: float) -> list[Point]:
    return [at for at in points if table.ground.can_stand(Base(at, radius))]


# A unit is rated for its order, for its move and for each reaction, mostly from the same place.
@table_cache(maxsize=256)
def _points_within(table: Table, route: Path, radius: float, allowance: float) -> list[Point]:
    """Two points along a unit's route, and two in each direction from its start."""
    start, points = route[0], stops_along(table, route, radius, allowance, _ROUTE_STOPS)
    ahead = complex(*heading(start, points[0]))
    for index in range(_DIRECTIONS):
        step = ahead * rect(allowance * table.ground.top_speed, tau * index / _DIRECTIONS)
        line = (start, shifted(start, (step.real, step.imag)))
        points += stops_along(table, line, radius, allowance, _SIDE_STOPS)
    return standable(table, (at for at in points if dist(at, start) > 1), radius)
