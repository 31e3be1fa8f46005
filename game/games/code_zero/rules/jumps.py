"""Where a jump pack may land, and how high it flies (CZ16)."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from math import dist
from random import Random

import shapely

from game.engine.answers import Move
from game.engine.table_questions import Movement
from game.games.code_zero.rules.state import Battle, Team
from game.geometry.movement.formations import Formation, slots
from game.geometry.movement.manoeuvre import CONTACT, FALLBACK_FRACTIONS, Manoeuvre, Paths, spiral
from game.geometry.plane import (
    EPSILON,
    SLACK,
    Base,
    Path,
    Point,
    centroid,
    gap,
    heading,
    least_gap,
    length,
    lerp,
    shifted,
    straightened,
    written_over,
)
from game.geometry.sight.viewpoints import BLIND_RIM
from game.rules.moving import manoeuvre

_SCATTER = 3.0  # Inches from its place in the formation at which a model may land.


class JumpManoeuvre(Manoeuvre):
    """A move in which only the landing matters."""

    def cost(self, paths: Paths) -> float:
        return max(map(length, paths))

    def path_fault(self, path: Path, base: Base) -> str | None:
        if not dist(path[0], base.centre) <= EPSILON:
            return "a path must start where its model stands"
        if not length(path) <= self.allowance + SLACK:
            shown = written_over(length(path), self.allowance)
            return f'a model would jump {shown} of {self.allowance:g}"'
        return "a jump is one straight line" if len(path) > 2 else None

    def route(self, base: Base, goal: Point, start: Point | None = None) -> Path:
        return straightened((start or base.centre, goal))

    @cached_property
    def middle(self) -> Point:
        return centroid([base.centre for base in self.bases])

    @cached_property
    def closing_up(self) -> Paths:
        """A split squad gathers on its most central model, or half way to its furthest."""
        if not self.coherency_shortfall(self.bases):
            return self.standing_still
        stray = max(self.bases, key=lambda base: gap(base, self.central))
        meetings = self.central.centre, lerp(self.central.centre, stray.centre, 0.5)
        moves = self.standing_still, *(self._gathering(at) for at in meetings)
        return min(moves, key=lambda paths: self.coherency_shortfall(self.ends(paths)))

    def _gathering(self, at: Point) -> Paths:
        """Each model in turn lands as near to a point as it can, which may be where it stands."""
        ends = list(self.bases)
        for index, (start, radius) in enumerate(self.bases):
            mates = ends[:index] + ends[index + 1 :]
            aim = shifted(start, heading(start, at), min(dist(start, at), self.allowance))
            for point in spiral(aim, _SCATTER):
                place = Base(point, radius)
                if dist(start, point) <= self.allowance and self.is_free(place, mates):
                    ends[index] = place
                    break
        pairs = zip(self.bases, ends, strict=True)
        return tuple(straightened((base.centre, end.centre)) for base, end in pairs)

    def landing(self, wanted: Sequence[Point]) -> Paths | None:
        """Each model lands as near as it can to its place, all in one group on one floor."""
        ground, middle = self.table.ground, centroid(wanted)
        landed: dict[int, Base] = {}

        def fits(place: Base, start: Point) -> bool:
            taken = list(landed.values())
            if dist(start, place.centre) > self.allowance or not self.is_free(place, taken):
                return False
            return not taken or any(
                least_gap([place], [mate]) <= self.coherency
                and ground.roof_level(place.centre) == ground.roof_level(mate.centre)
                and ground.is_open(mate.centre, place.centre)
                for mate in taken
            )

        for index in sorted(range(len(wanted)), key=lambda each: dist(wanted[each], middle)):
            start, radius = self.bases[index]
            places = (Base(point, radius) for point in spiral(wanted[index], _SCATTER))
            if not (place := next((each for each in places if fits(each, start)), None)):
                return None
            landed[index] = place
        return tuple(
            straightened((base.centre, landed[index].centre))
            for index, base in enumerate(self.bases)
        )


@dataclass(frozen=True)
class Jump(Movement):
    manoeuvre: JumpManoeuvre
    can_bend = False
    geometry_rule = "CZ16"

    @classmethod
    def of(cls, state: Battle, unit: Team) -> "Jump":
        walk = manoeuvre(state, unit, state.rules.jump)
        jump = JumpManoeuvre(*(getattr(walk, each.name) for each in fields(walk)))
        prompt = f'Jump with {unit.name}, up to {jump.allowance:g}" over anything'
        return cls(unit.side, prompt, "CZ16", jump, unit=unit.id)

    def propose(
        self, goal: Point, formation: Formation = Formation.KEEP, via: Sequence[Point] = ()
    ) -> Move:
        """Waypoints are ignored. A goal on an enemy's base means base contact with it."""
        jump = self.manoeuvre
        for enemy in jump.enemies:
            if dist(goal, enemy.centre) <= enemy.radius:
                apart = enemy.radius + jump.central.radius + CONTACT / 4
                beside = shifted(enemy.centre, heading(enemy.centre, jump.middle), apart)
                if paths := jump.landing([beside] * len(jump.bases)):
                    return Move(paths)
        facing = heading(jump.middle, goal)
        reach = min(dist(jump.middle, goal), jump.allowance - EPSILON)
        for share in FALLBACK_FRACTIONS:
            at = shifted(jump.middle, facing, reach * share)
            if paths := jump.landing(slots(jump.bases, formation, at, facing)):
                return Move(paths)
        return self.stay()

    def reach(self, base: Base) -> shapely.Geometry:
        disc = shapely.Point(base.centre).buffer(self.manoeuvre.allowance + base.radius)
        return disc & shapely.box(0, 0, *self.manoeuvre.table.size)

    def any_answer(self, random: Random) -> Move:
        """Half of the time it lands on a roof, if one is in reach."""
        jump = self.manoeuvre
        places = roofs_in_reach(jump)
        if places and random.random() < 0.5:
            return self.propose(random.choice(places), Formation.BLOCK)
        return super().any_answer(random)


def roofs_in_reach(move: Manoeuvre) -> list[Point]:
    """For each roof, its middle or the nearest point to that which a jump would reach."""
    start, ground = move.central.centre, move.table.ground
    places = []
    for piece in move.table.terrain.near(start, start, move.allowance):
        middle = centroid(piece.piece.points)
        at = shifted(start, heading(start, middle), min(dist(start, middle), move.allowance))
        if piece.inside(at, at) and ground.roof_level(at):
            places.append(at)
    return places


def jump_level(state: Battle, paths: Paths, radius: float) -> float:
    """The height of the highest piece that any model leaves, crosses or lands on."""
    terrain = state.table.terrain
    heights = (
        piece.height
        for path in paths
        for piece in terrain.near(path[0], path[-1], radius)
        if piece.touched(path[0], path[-1], radius - BLIND_RIM)
    )
    return max(heights, default=0)
