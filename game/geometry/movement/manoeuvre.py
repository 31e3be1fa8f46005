"""One unit's move among terrain and other bases: what is legal, and moves that the rules force.

Nothing here uses physics, so these answers are the same on every machine (G8).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import dist, inf, pi

from propcache.api import cached_property

from game.geometry.footprints import Outline, facing_at
from game.geometry.movement.routes import bases_crossed
from game.geometry.movement.standing import Standing
from game.geometry.plane import (
    EPSILON,
    SLACK,
    Base,
    Path,
    Point,
    centroid,
    gap,
    legs,
    length,
    part,
    point_at,
    polar,
    straightened,
    written_over,
)
from game.geometry.zones import leg_in_circle

Paths = tuple[Path, ...]

CONTACT = 0.02
"""Bases this close are in base contact."""

FALLBACK_FRACTIONS = (1.0, 0.85, 0.65, 0.4)
"""How much of the lead model's move to try, in turn, until the rest can keep up."""

_BACK_STEP = 0.05  # Inches by which a base backs up at a time, looking for a place to stand.
_DETOUR = 6  # Inches, beyond one whole move, that a model will go out of its way round enemies.


@dataclass(frozen=True)
class Manoeuvre(Standing):
    """One unit's bases, with all that limits their move.

    Paths that are planned with it end where each model has room to face along its last leg (A6).
    """

    allowance: float
    ends_facing: float | None = field(default=None, kw_only=True)
    """For planning a move after which all the models are turned this way instead."""

    @property
    def furthest(self) -> float:
        """The longest that a path could be. On a road it is more than the allowance (A5)."""
        return self.allowance * self.table.ground.top_speed

    @property
    def standing_still(self) -> Paths:
        return tuple((base.centre,) for base in self.bases)

    def ends(self, paths: Paths) -> list[Base]:
        return [Base(path[-1], base.radius) for path, base in zip(paths, self.bases, strict=True)]

    def facing_after(self, index: int, path: Path) -> float:
        if self.ends_facing is not None:
            return self.ends_facing
        return facing_at(path, 1, self.facings[index] if self.facings else 0.0)

    def outline_after(self, index: int, path: Path) -> Outline:
        facing = self.facing_after(index, path) if self.footprints else None
        return self.outline(index, path[-1], facing)

    def outlines_after(self, paths: Paths, facings: Sequence[float] = ()) -> list[Outline]:
        if facings:
            return self.outlines_at([path[-1] for path in paths], facings)
        return [self.outline_after(index, path) for index, path in enumerate(paths)]

    def circles_after(self, paths: Paths, facings: Sequence[float] = ()) -> list[Base]:
        return list(chain(*self.outlines_after(paths, facings)))

    def cost(self, paths: Paths) -> float:
        """The most that any one model spends."""
        cost = self.table.ground.cost
        return max(cost(path, base.radius) for path, base in zip(paths, self.bases, strict=True))

    def fault(self, paths: Paths, facings: Sequence[float] = ()) -> str | None:
        """Why these paths, one for each base, and any turn after them, are not a legal move."""
        if len(paths) != len(self.bases) or not all(paths):
            return f"the move needs one path for each of the {len(self.bases)} models"
        for path, base in zip(paths, self.bases, strict=True):
            if fault := self.path_fault(straightened(path), base):
                return fault
        return self.facings_fault(facings) or self.ending_fault(self.outlines_after(paths, facings))

    def ending_fault(self, ends: Sequence[Outline]) -> str | None:
        # An edited save can have a model where none may stand. It must still have a legal move.
        still = [end for end, was in zip(ends, self.outlines, strict=True) if end == was]
        moved = [end for end, was in zip(ends, self.outlines, strict=True) if end != was]
        if fault := self.room_fault(moved, list(chain(*still))):
            return fault
        if not self.keeps_coherency(list(chain(*ends))):
            apart = f'at most {self.coherency:g}" between neighbours'
            return f"the squad must close up to {apart}, measured round any wall"
        return None

    def path_fault(self, path: Path, base: Base) -> str | None:
        if not dist(path[0], base.centre) <= EPSILON:
            return "a path must start where its model stands"
        if not length(path) < inf:
            return "a path must be made of real points"
        if fault := self.table.ground.crossing_fault(path, base.radius):
            return fault
        if bases_crossed(path, base.radius, self.enemies):
            return "a base cannot pass through an enemy"
        if (cost := self.table.ground.cost(path, base.radius)) > self.allowance + SLACK:
            return f'a model would move {written_over(cost, self.allowance)} of {self.allowance:g}"'
        return None

    def keeps_coherency(self, ends: Sequence[Base]) -> bool:
        """Whether a squad ends as one group, or no more split than closing up would leave it."""
        if self.is_one_group(ends):
            return True
        allowed = self.shortfall_after(self.closing_up)
        return bool(allowed) and self.coherency_shortfall(ends) <= allowed + EPSILON

    def shortfall_after(self, paths: Paths) -> float:
        return self.coherency_shortfall(self.circles_after(paths))

    @cached_property
    def middle(self) -> Point:
        return centroid([base.centre for base in self.bases])

    @cached_property
    def central(self) -> Base:
        return min(self.bases, key=lambda base: dist(base.centre, self.middle))

    @cached_property
    def lead(self) -> Base:
        """The most central of the widest bases. The rest can follow wherever it can go (A1)."""
        return min(self.bases, key=lambda base: (-base.radius, dist(base.centre, self.middle)))

    @cached_property
    def closing_up(self) -> Paths:
        """A move that is always legal.

        A split squad gathers on its most central model or, if that is too far for the furthest,
        goes half way to meet it.
        """
        if not self.coherency_shortfall(self.circles):
            return self.standing_still
        gathered = self.towards([self.central.centre] * len(self.bases))
        if not self.shortfall_after(gathered):
            return gathered
        stray = max(self.bases, key=lambda base: gap(base, self.central))
        half_way = point_at(self.route(self.central, stray.centre), 0.5)
        moves = self.standing_still, gathered, self.towards([half_way] * len(self.bases))
        return min(moves, key=self.shortfall_after)

    def route(self, base: Base, goal: Point, start: Point | None = None) -> Path:
        """The way to a goal, however long.

        If there is none, it leads as near as it can and then straight at what is in the way.
        """
        start, router = start or base.centre, self.table.router(base.radius)
        path = router.approach(start, goal)
        if bases_crossed(path, base.radius, self.enemies):
            limit = self.table.ground.cost(path, base.radius) + self.allowance + _DETOUR
            path = router.route(start, path[-1], self.enemies, limit) or path
        return straightened((*path, goal))

    def converge_on(self, goal: Point) -> Paths:
        """A legal move in no formation: all make for the furthest point that keeps coherency."""
        route = self.route(self.lead, goal)
        reached = self.reach(route, self.lead)
        for point in (goal, *(point_at(route, reached * share) for share in FALLBACK_FRACTIONS)):
            if not self.fault(paths := self.towards([point] * len(self.bases))):
                return paths
        return self.closing_up

    def towards(self, goals: Sequence[Point]) -> Paths:
        """Each model goes as far as it can towards its goal, which may be nowhere."""
        return self.follow([self.route(*pair) for pair in zip(self.bases, goals, strict=True)])

    def follow(self, routes: Sequence[Path]) -> Paths:
        """Each model goes as far as it can along its route, and ends where it can stand."""
        reached = [self.reach(*pair) for pair in zip(routes, self.bases, strict=True)]
        stops = self.stopping_points(routes, reached)
        return tuple(part(route, 0, stop) for route, stop in zip(routes, stops, strict=True))

    def reach(self, route: Path, base: Base) -> float:
        """The fraction of a route done when the allowance, terrain or an enemy stops a base."""
        reached = self.table.ground.reach(route, base.radius, self.allowance)
        for a, b, begins, ends in legs(route):
            for enemy in bases_crossed((a, b), base.radius, self.enemies):
                if met := leg_in_circle(a, b, enemy.centre, base.radius + enemy.radius):
                    reached = min(reached, begins + (ends - begins) * met[0])
        return reached

    def stopping_points(self, paths: Sequence[Path], fractions: Sequence[float]) -> list[float]:
        """Back each base along its own path until it can stand (G12).

        Those with the least way to back keep their places first. One that finds no place returns
        to its start, and the rest are then settled round it.
        """
        at_start: set[int] = set()
        order = sorted(range(len(paths)), key=lambda index: length(paths[index]) * fractions[index])
        while True:
            stops = [0.0] * len(paths)
            taken = [each for index in at_start for each in self.outline(index, paths[index][0])]
            for index in (each for each in order if each not in at_start):
                stop = self.last_place(index, paths[index], fractions[index], taken)
                if stop is None:
                    at_start.add(index)
                    break
                stops[index] = stop
                taken += self._stopped_at(index, paths[index], stop)
            else:
                return stops

    def last_place(
        self, index: int, path: Path, fraction: float, taken: Sequence[Base] = ()
    ) -> float | None:
        """The last fraction of a path, up to the one given, at which a model can stand."""
        step = _BACK_STEP / (length(path) or _BACK_STEP)
        while not self.has_room(self._stopped_at(index, path, fraction), taken):
            if fraction <= 0:
                return None
            fraction = max(fraction - step, 0.0)
        return fraction

    def _stopped_at(self, index: int, path: Path, fraction: float) -> Outline:
        if self.footprints:
            return self.outline_after(index, part(path, 0, fraction))
        return (Base(point_at(path, fraction), self.bases[index].radius),)

    def nearest_free(
        self, base: Base, taken: Sequence[Base] = (), within: float = 6
    ) -> Base | None:
        """The nearest place to stand that is on the same floor, and not through a wall."""
        return next(self.free_within(base, within, taken), None)

    def free_within(self, base: Base, within: float, taken: Sequence[Base] = ()) -> Iterator[Base]:
        """The free places within some inches, measured round any wall, nearest first."""
        places, is_within = self.free_near(base, within, taken), self.table.geodesic.is_within
        return (each for each in places if is_within(base.centre, each.centre, within + SLACK))

    def free_near(self, base: Base, within: float, taken: Sequence[Base] = ()) -> Iterator[Base]:
        """The free places round a base that are on its own floor, nearest first."""
        level, floor = self.table.ground.roof_level, self.table.ground.roof_level(base.centre)
        places = (Base(p, base.radius) for p in spiral(base.centre, within))
        return (p for p in places if self.is_free(p, taken) and level(p.centre) == floor)


def spiral(centre: Point, within: float, step: float = 0.25) -> Iterator[Point]:
    """Points round a centre, nearest first."""
    yield centre
    for ring in range(1, int(within / step) + 1):
        count = min(6 * ring, 8 + 2 * ring)
        for index in range(count):
            yield polar(centre, ring * step, 2 * pi * index / count)
