"""Questions that are answered on the table: where to move, and where to deploy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, compress
from math import dist, sqrt, tau
from random import Random
from typing import ClassVar

import shapely

from game.engine.answers import Answer, Move, Place
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Question
from game.geometry.footprints import direction
from game.geometry.movement.formations import Formation, form_up, plan_move, slots
from game.geometry.movement.manoeuvre import Manoeuvre
from game.geometry.movement.mobility import TypeFault
from game.geometry.movement.reachable import reachable
from game.geometry.movement.turning import plan_with_turn, turned
from game.geometry.plane import SLACK, Base, Point, centroid, heading, polar

_SPACING = 3  # Inches between the places that are tried in a zone.


@dataclass(frozen=True)
class Movement(Question):
    """Give each model of `unit` a path (G8)."""

    manoeuvre: Manoeuvre
    can_bend: ClassVar[bool] = True
    """Whether the player has any say in the route."""
    geometry_rule: ClassVar[str] = "G8"
    """The rule that is cited when a move's paths are refused."""

    def propose(
        self,
        goal: Point,
        formation: Formation = Formation.KEEP,
        via: Sequence[Point] = (),
        facing: float | None = None,
    ) -> Move:
        """A legal move that goes as far as it can towards a goal, and then turns to a facing."""
        plan = partial(plan_move, goal=goal, formation=formation, via=via)
        return Move(*plan_with_turn(self.manoeuvre, plan, goal, facing))

    def sketch(
        self,
        goal: Point,
        formation: Formation = Formation.KEEP,
        via: Sequence[Point] = (),
        facing: float | None = None,
    ) -> Move:
        """The move that a player means by pointing at a goal. It may be refused."""
        return self.propose(goal, formation, via, facing)

    def turned(self, move: Move, facing: float) -> Move:
        """The same paths, after which each model turns as far to a facing as it may (A6)."""
        result = Move(move.paths, turned(self.manoeuvre, move.paths, facing))
        return move if self.manoeuvre.footprints and not self.allows(result) else result

    def allows(self, move: Move) -> bool:
        try:
            self.check(move)
        except IllegalAnswerError:
            return False
        return True

    def reach(self, base: Base) -> shapely.Geometry:
        """The ground that one of the bases could cover, to show on the table."""
        return reachable(self.manoeuvre, base)

    def lesser_reaches(self, base: Base) -> dict[str, shapely.Geometry]:
        """By name, the parts of `reach` within which the move is of a cheaper kind."""
        return {}

    def stay(self) -> Move:
        """The least that the unit may do."""
        return Move(self.manoeuvre.closing_up)

    def check(self, answer: Answer) -> None:
        move = self.expect(answer, Move)
        _check_facings(self.manoeuvre, move.facings)
        if fault := self.manoeuvre.fault(move.paths, move.facings):
            raise refusal_for(fault, self.geometry_rule)

    def any_answer(self, random: Random) -> Move:
        angle, reach = random.uniform(0, tau), self.manoeuvre.furthest * random.random() ** 0.5
        goal = polar(self.manoeuvre.middle, reach, angle)
        return self.propose(goal, facing=_any_facing(self.manoeuvre, random))


@dataclass(frozen=True)
class Deployment(Question):
    """Place one of `units` wholly inside a zone (G15)."""

    units: tuple[str, ...]
    zone: tuple[Point, ...]
    manoeuvre: Callable[[str], Manoeuvre]

    def holds(self, base: Base) -> bool:
        return _holds(self.zone, base)

    def propose(
        self,
        unit: str,
        at: Point,
        formation: Formation = Formation.BLOCK,
        facing: float | None = None,
    ) -> Place | None:
        """The unit formed up round a point, if there is room.

        With no `facing` its models face as they do now, or sideways if oblongs fit only so.
        """
        move = self.manoeuvre(unit)
        if facing is None:
            if places := self._formed_up(move, at, formation):
                return Place(unit, places)
            if not move.footprints:
                return None
            facing = move.facings[0] + 90
        facings = (facing % 360,) * len(move.bases)
        places = self._formed_up(replace(move, facings=facings), at, formation)
        return Place(unit, places, facings) if places else None

    def _formed_up(self, move: Manoeuvre, at: Point, formation: Formation) -> tuple[Point, ...]:
        """Ranks face the table's middle, or the way that the models do if that matters."""
        radius = move.lead.radius
        inner = _inset(self.zone, radius + SLACK)
        if inner.is_empty:
            return ()
        x, y = shapely.shortest_line(inner, shapely.Point(at)).coords[0]
        anchor = move.nearest_free(Base((x, y), radius), within=2)
        if anchor is None:
            return ()
        middle = move.table.size[0] / 2, move.table.size[1] / 2
        ahead = direction(move.facings[0]) if move.facings else heading(centroid(self.zone), middle)
        formation = Formation.BLOCK if formation is Formation.KEEP else formation
        wanted = slots(move.bases, formation, anchor.centre, ahead, move.footprints)
        return tuple(form_up(move, wanted, anchor.centre, self.holds) or ())

    def points(self, step: float) -> list[Point]:
        """A grid over the zone."""
        return list(_grid(self.zone, step))

    def spacing(self, unit: str) -> float:
        """Between the points at which a unit is tried. A vast one looks far round each."""
        return max(_SPACING, sqrt(self.manoeuvre(unit).area) - _SPACING)

    def first_fit(self, unit: str, near: Point, facing: float | None = None) -> Place | None:
        points = sorted(self.points(self.spacing(unit)), key=lambda point: dist(point, near))
        places = (self.propose(unit, point, facing=facing) for point in (near, *points))
        return next(filter(None, places), None)

    def check(self, answer: Answer) -> None:
        place = self.expect(answer, Place)
        if place.unit not in self.units:
            raise IllegalAnswerError(f"{place.unit} is not waiting to deploy", self.rule)
        move = self.manoeuvre(place.unit)
        if len(place.positions) != len(move.bases):
            raise IllegalAnswerError(f"{place.unit} has {len(move.bases)} models", self.rule)
        _check_facings(move, place.facings)
        outlines = move.outlines_at(place.positions, place.facings)
        circles = list(chain(*outlines))
        if not all(map(self.holds, circles)):
            raise IllegalAnswerError("every base must be wholly inside the zone", self.rule)
        if fault := move.room_fault(outlines):
            raise refusal_for(fault, "G8")
        if not move.is_one_group(circles):
            raise IllegalAnswerError("the squad must be one connected group", "G8")

    def any_answer(self, random: Random) -> Place:
        unit, points = random.choice(self.units), self.points(1.5) or [centroid(self.zone)]
        at, facing = random.choice(points), _any_facing(self.manoeuvre(unit), random)
        place = None if facing is None else self.propose(unit, at, facing=facing)
        place = place or self.first_fit(unit, at) or self.first_fit(unit, centroid(self.zone))
        assert place, "a unit is offered only if it fits"
        return place


def refusal_for(fault: str, rule: str) -> IllegalAnswerError:
    """It cites A5 in place of `rule` if the fault lies in the unit's type."""
    return IllegalAnswerError(str(fault), "A5" if isinstance(fault, TypeFault) else rule)


def _check_facings(move: Manoeuvre, facings: Sequence[float]) -> None:
    if fault := move.facings_fault(facings):
        raise IllegalAnswerError(fault, "A6")


def _any_facing(move: Manoeuvre, random: Random) -> float | None:
    """Half of the time a unit is turned, if that matters. If not, no number is drawn."""
    return random.uniform(0, 360) if move.facings and random.random() < 0.5 else None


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
