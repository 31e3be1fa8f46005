"""Questions that are answered on the table: where to move, and where to deploy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from math import dist, tau
from random import Random
from typing import ClassVar

import shapely

from game.engine.answers import Answer, Move, Place
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Question
from game.geometry.movement.formations import Formation, form_up, plan_move, slots
from game.geometry.movement.manoeuvre import Manoeuvre
from game.geometry.movement.reachable import reachable
from game.geometry.plane import SLACK, Base, Point, centroid, heading, polar


@dataclass(frozen=True)
class Movement(Question):
    """Give each model of `unit` a path (G8)."""

    manoeuvre: Manoeuvre
    can_bend: ClassVar[bool] = True
    """Whether the player has any say in the route."""
    geometry_rule: ClassVar[str] = "G8"
    """The rule that is cited when a move's paths are refused."""

    def propose(
        self, goal: Point, formation: Formation = Formation.KEEP, via: Sequence[Point] = ()
    ) -> Move:
        """A legal move that goes as far as it can towards a goal."""
        return Move(plan_move(self.manoeuvre, goal, formation, via))

    def sketch(
        self, goal: Point, formation: Formation = Formation.KEEP, via: Sequence[Point] = ()
    ) -> Move:
        """The move that a player means by pointing at a goal. It may be refused."""
        return self.propose(goal, formation, via)

    def reach(self, base: Base) -> shapely.Geometry:
        """The ground that one of the bases could cover, to show on the table."""
        return reachable(self.manoeuvre, base)

    def stay(self) -> Move:
        """The least that the unit may do."""
        return Move(self.manoeuvre.closing_up)

    def check(self, answer: Answer) -> None:
        if fault := self.manoeuvre.fault(self.expect(answer, Move).paths):
            raise IllegalAnswerError(fault, self.geometry_rule)

    def any_answer(self, random: Random) -> Move:
        start = centroid([base.centre for base in self.manoeuvre.bases])
        angle, reach = random.uniform(0, tau), self.manoeuvre.furthest * random.random() ** 0.5
        return self.propose(polar(start, reach, angle))


@dataclass(frozen=True)
class Deployment(Question):
    """Place one of `units` wholly inside a zone (G15)."""

    units: tuple[str, ...]
    zone: tuple[Point, ...]
    manoeuvre: Callable[[str], Manoeuvre]

    def holds(self, base: Base) -> bool:
        return _holds(self.zone, base)

    def propose(self, unit: str, at: Point, formation: Formation = Formation.BLOCK) -> Place | None:
        """The unit formed up round a point and facing the table's middle, if there is room."""
        move = self.manoeuvre(unit)
        inner = _inset(self.zone, move.bases[0].radius + SLACK)
        if inner.is_empty:
            return None
        x, y = shapely.shortest_line(inner, shapely.Point(at)).coords[0]
        anchor = move.nearest_free(Base((x, y), move.bases[0].radius), within=2)
        if anchor is None:
            return None
        middle = move.table.size[0] / 2, move.table.size[1] / 2
        facing = heading(centroid(self.zone), middle)
        formation = Formation.BLOCK if formation is Formation.KEEP else formation
        wanted = slots(move.bases, formation, anchor.centre, facing)
        places = form_up(move, wanted, anchor.centre, self.holds)
        return Place(unit, tuple(places)) if places else None

    def points(self, step: float) -> list[Point]:
        """A grid over the zone."""
        return list(_grid(self.zone, step))

    def first_fit(self, unit: str, near: Point) -> Place | None:
        points = sorted(self.points(3), key=lambda point: dist(point, near))
        return next(filter(None, (self.propose(unit, point) for point in (near, *points))), None)

    def check(self, answer: Answer) -> None:
        place = self.expect(answer, Place)
        if place.unit not in self.units:
            raise IllegalAnswerError(f"{place.unit} is not waiting to deploy", self.rule)
        move = self.manoeuvre(place.unit)
        if len(place.positions) != len(move.bases):
            raise IllegalAnswerError(f"{place.unit} has {len(move.bases)} models", self.rule)
        bases = move.ends(tuple((at,) for at in place.positions))
        if not all(map(self.holds, bases)):
            raise IllegalAnswerError("every base must be wholly inside the zone", self.rule)
        if fault := move.standing_fault(bases):
            raise IllegalAnswerError(fault, "G8")
        if not move.is_one_group(bases):
            raise IllegalAnswerError("the squad must be one connected group", "G8")

    def any_answer(self, random: Random) -> Place:
        unit, points = random.choice(self.units), self.points(1.5) or [centroid(self.zone)]
        place = self.first_fit(unit, random.choice(points))
        place = place or self.first_fit(unit, centroid(self.zone))
        assert place, "a unit is offered only if it fits"
        return place


@lru_cache(maxsize=16)
def _shape(zone: tuple[Point, ...]) -> shapely.Polygon:
    """Threads share it, so it must never be prepared, as `contains_xy` would leave it."""
    return shapely.Polygon(zone)


# A zone is asked the same things for each unit, and again in each game of a batch.
@lru_cache(maxsize=4096)
def _holds(zone: tuple[Point, ...], base: Base) -> bool:
    shape, centre = _shape(zone), shapely.Point(base.centre)
    return shape.contains(centre) and shape.exterior.distance(centre) >= base.radius - SLACK


@lru_cache(maxsize=64)
def _inset(zone: tuple[Point, ...], inches: float) -> shapely.Polygon:
    return _shape(zone).buffer(-inches)


@lru_cache(maxsize=64)
def _grid(zone: tuple[Point, ...], step: float) -> tuple[Point, ...]:
    left, top, right, bottom = _shape(zone).bounds
    across, down = max(round((right - left) / step), 1), max(round((bottom - top) / step), 1)
    grid = [
        (left + (right - left) * (i + 0.5) / across, top + (bottom - top) * (j + 0.5) / down)
        for i in range(across)
        for j in range(down)
    ]
    return tuple(compress(grid, shapely.contains(_shape(zone), shapely.points(grid))))
