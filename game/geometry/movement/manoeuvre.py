"""One unit's move among terrain and other bases: what is legal, and moves that the rules force.

Nothing here uses physics, so these answers are the same on every machine (G8).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import dist, inf, pi

from game.geometry.movement.routes import bases_crossed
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
    overlaps_any,
    part,
    point_at,
    polar,
    straightened,
    written_over,
)
from game.geometry.table import Table
from game.geometry.zones import leg_in_circle

Paths = tuple[Path, ...]

CONTACT = 0.02
"""Bases this close are in base contact."""

FALLBACK_FRACTIONS = (1.0, 0.85, 0.65, 0.4)
"""How much of the lead model's move to try, in turn, until the rest can keep up."""

_BACK_STEP = 0.05  # Inches by which a base backs up at a time, looking for a place to stand.
_DETOUR = 6  # Inches, beyond one whole move, that a model will go out of its way round enemies.
_SEALED_OFF = 10_000  # Inches, which is further than any walk.


@dataclass(frozen=True)
class Manoeuvre:
    """One unit's bases, with all that limits their move."""

    table: Table
    bases: tuple[Base, ...]
    friends: tuple[Base, ...]
    enemies: tuple[Base, ...]
    allowance: float
    coherency: float

    @cached_property
    def others(self) -> tuple[Base, ...]:
        return self.friends + self.enemies

    @property
    def furthest(self) -> float:
        """The longest that a path could be. On a road it is more than the allowance (A5)."""
        return self.allowance * self.table.ground.top_speed

    @property
    def standing_still(self) -> Paths:
        return tuple((base.centre,) for base in self.bases)

    def ends(self, paths: Paths) -> list[Base]:
        return [Base(path[-1], base.radius) for path, base in zip(paths, self.bases, strict=True)]

    def cost(self, paths: Paths) -> float:
        """The most that any one model spends."""
        cost = self.table.ground.cost
        return max(cost(path, base.radius) for path, base in zip(paths, self.bases, strict=True))

    def fault(self, paths: Paths) -> str | None:
        """Why these paths, one for each base, are not a legal move."""
        if len(paths) != len(self.bases) or not all(paths):
            return f"the move needs one path for each of the {len(self.bases)} models"
        for path, base in zip(paths, self.bases, strict=True):
            if fault := self.path_fault(straightened(path), base):
                return fault
        ends = self.ends(paths)
        # An edited save can have a model where none may stand. It must still have a legal move.
        still = [end for end, base in zip(ends, self.bases, strict=True) if end == base]
        moved = [end for end, base in zip(ends, self.bases, strict=True) if end != base]
        if fault := self.standing_fault(moved, still):
            return fault
        if not self.keeps_coherency(ends):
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

    def standing_fault(self, ends: Sequence[Base], taken: Sequence[Base] = ()) -> str | None:
        for index, base in enumerate(ends):
            if fault := self.table.ground.standing_fault((base,)):
                return fault
            if overlaps_any(base, self.others) or overlaps_any(base, (*taken, *ends[:index])):
                return "a base cannot stand on another"
        return None

    def is_free(self, base: Base, taken: Sequence[Base] = ()) -> bool:
        crowded = overlaps_any(base, taken) or overlaps_any(base, self._others_near(base))
        return not crowded and self.table.ground.can_stand(base)

    def _others_near(self, base: Base) -> list[Base]:
        # Most bases on a full table are far away, and one plan tries many places close together.
        # So they are listed by 2" cell, whose every point is within 1.5" of its middle.
        (x, y), radius = base
        cell = Base((x // 2 * 2 + 1, y // 2 * 2 + 1), radius)
        if cell not in self._others_by_cell:
            self._others_by_cell[cell] = [other for other in self.others if gap(cell, other) < 1.5]
        return self._others_by_cell[cell]

    @cached_property
    def _others_by_cell(self) -> dict[Base, list[Base]]:
        return {}

    def keeps_coherency(self, ends: Sequence[Base]) -> bool:
        """Whether a squad ends as one group, or no more split than closing up would leave it."""
        if self.is_one_group(ends):
            return True
        allowed = self.coherency_shortfall(self.ends(self.closing_up))
        return bool(allowed) and self.coherency_shortfall(ends) <= allowed + EPSILON

    def are_neighbours(self, one: Base, other: Base) -> bool:
        apart = self.coherency + one.radius + other.radius + SLACK
        return self.table.geodesic.is_within(one.centre, other.centre, apart)

    def is_one_group(self, bases: Sequence[Base]) -> bool:
        return all(self.are_neighbours(bases[i], bases[j]) for i, j in self.spanning_tree(bases))

    def spanning_tree(self, bases: Sequence[Base]) -> Iterator[tuple[int, int]]:
        """Kruskal's algorithm: pairs of indexes that join all the bases, neighbours first."""
        groups, crosses_wall = list(range(len(bases))), self.table.geodesic.crosses_wall
        pairs = sorted(combinations(groups, 2), key=lambda p: gap(bases[p[0]], bases[p[1]]))

        def are_plain_neighbours(one: Base, other: Base) -> bool:
            is_near = gap(one, other) <= self.coherency + SLACK
            return is_near and not crosses_wall(one.centre, other.centre)

        # Measuring round a corner is slow, and is seldom needed.
        for may_join in (are_plain_neighbours, self.are_neighbours, lambda *_: True):
            for i, j in pairs:
                if (kept := groups[i]) != (merged := groups[j]) and may_join(bases[i], bases[j]):
                    groups = [kept if group == merged else group for group in groups]
                    yield i, j

    def coherency_shortfall(self, bases: Sequence[Base]) -> float:
        """The inches by which a squad falls short of being one group."""
        return sum(self._shortfall(bases[i], bases[j]) for i, j in self.spanning_tree(bases))

    def _shortfall(self, one: Base, other: Base) -> float:
        if self.are_neighbours(one, other):
            return 0.0
        if not self.table.geodesic.crosses_wall(one.centre, other.centre):
            return gap(one, other) - self.coherency
        way = self.table.router(one.radius).route(one.centre, other.centre)
        # Models that can never meet gain nothing by keeping to their two sides of the wall.
        walk = length(way) if way else _SEALED_OFF
        return max(walk - one.radius - other.radius - self.coherency, SLACK)

    @cached_property
    def central(self) -> Base:
        middle = centroid([base.centre for base in self.bases])
        return min(self.bases, key=lambda base: dist(base.centre, middle))

    @cached_property
    def closing_up(self) -> Paths:
        """A move that is always legal.

        A split squad gathers on its most central model or, if that is too far for the furthest,
        goes half way to meet it.
        """
        if not self.coherency_shortfall(self.bases):
            return self.standing_still
        gathered = self.towards([self.central.centre] * len(self.bases))
        if not self.coherency_shortfall(self.ends(gathered)):
            return gathered
        stray = max(self.bases, key=lambda base: gap(base, self.central))
        half_way = point_at(self.route(self.central, stray.centre), 0.5)
        moves = self.standing_still, gathered, self.towards([half_way] * len(self.bases))
        return min(moves, key=lambda paths: self.coherency_shortfall(self.ends(paths)))

    def route(self, base: Base, goal: Point, start: Point | None = None) -> Path:
        """The way to a goal, however long.

        If there is none, it leads as near as it can and then straight at what is in the way.
        """
        start, router = start or base.centre, self.table.router(base.radius)
        path = router.route(start, goal) or router.route(start, router.regions.nearest(start, goal))
        path = path or (start,)
        if bases_crossed(path, base.radius, self.enemies):
            limit = self.table.ground.cost(path, base.radius) + self.allowance + _DETOUR
            path = router.route(start, path[-1], self.enemies, limit) or path
        return straightened((*path, goal))

    def converge_on(self, goal: Point) -> Paths:
        """A legal move in no formation: all make for the furthest point that keeps coherency."""
        route = self.route(self.central, goal)
        reached = self.reach(route, self.central)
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
            taken = [Base(paths[index][0], self.bases[index].radius) for index in at_start]
            for index in (each for each in order if each not in at_start):
                path, base = paths[index], self.bases[index]
                stop = self.last_place(path, fractions[index], base, taken)
                if stop is None:
                    at_start.add(index)
                    break
                stops[index] = stop
                taken.append(Base(point_at(path, stop), base.radius))
            else:
                return stops

    def last_place(
        self, path: Path, fraction: float, base: Base, taken: Sequence[Base] = ()
    ) -> float | None:
        """The last fraction of a path, up to the one given, at which a base can stand."""
        step = _BACK_STEP / (length(path) or _BACK_STEP)
        while not self.is_free(Base(point_at(path, fraction), base.radius), taken):
            if fraction <= 0:
                return None
            fraction = max(fraction - step, 0.0)
        return fraction

    def nearest_free(
        self, base: Base, taken: Sequence[Base] = (), within: float = 6
    ) -> Base | None:
        """The nearest place to stand that is on the same floor, and not through a wall."""
        places = self.free_near(base, within, taken)
        is_within = self.table.geodesic.is_within
        return next((p for p in places if is_within(base.centre, p.centre, within + SLACK)), None)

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
