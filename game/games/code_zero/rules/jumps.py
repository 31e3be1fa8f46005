"""Where a jump pack may land, and how high it flies (CZ16)."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import partial
from itertools import chain
from math import dist
from random import Random

import shapely
from propcache.api import cached_property

from game.engine.answers import Move
from game.engine.table_questions import Movement
from game.games.code_zero.rules.state import Battle, Team
from game.geometry.footprints import Outline
from game.geometry.movement.formations import Formation, slots
from game.geometry.movement.manoeuvre import CONTACT, FALLBACK_FRACTIONS, Manoeuvre, Paths, spiral
from game.geometry.movement.turning import plan_with_turn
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

    @property
    def furthest(self) -> float:
        return self.allowance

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
    def closing_up(self) -> Paths:
        """A split squad gathers on its most central model, or half way to its furthest."""
        if not self.coherency_shortfall(self.circles):
            return self.standing_still
        stray = max(self.bases, key=lambda base: gap(base, self.central))
        meetings = self.central.centre, lerp(self.central.centre, stray.centre, 0.5)
        moves = self.standing_still, *(self._gathering(at) for at in meetings)
        return min(moves, key=self.shortfall_after)

    def _gathering(self, at: Point) -> Paths:
        """Each model in turn lands as near to a point as it can, which may be where it stands."""
        ends = list(self.outlines)
        for index, (start, _) in enumerate(self.bases):
            mates = list(chain(*ends[:index], *ends[index + 1 :]))
            aim = shifted(start, heading(start, at), min(dist(start, at), self.allowance))
            for point in spiral(aim, _SCATTER):
                place = self.outline_after(index, (start, point))
                if dist(start, point) <= self.allowance and self.has_room(place, mates):
                    ends[index] = place
                    break
        return self._paths_to(ends)

    def _paths_to(self, ends: Sequence[Outline]) -> Paths:
        pairs = zip(self.bases, ends, strict=True)
        return tuple(straightened((base.centre, end[0].centre)) for base, end in pairs)

    def landing(self, wanted: Sequence[Point]) -> Paths | None:
        """Each model lands as near as it can to its place, all in one group on one floor."""
        ground, middle = self.table.ground, centroid(wanted)
        landed: dict[int, Outline] = {}

        def fits(place: Outline, start: Point) -> bool:
            at, taken = place[0].centre, list(chain(*landed.values()))
            if dist(start, at) > self.allowance or not self.has_room(place, taken):
                return False
            return not taken or any(
                least_gap(place, [mate]) <= self.coherency
                and ground.roof_level(at) == ground.roof_level(mate.centre)
                and ground.is_open(mate.centre, at)
                for mate in taken
            )

        for index in sorted(range(len(wanted)), key=lambda each: dist(wanted[each], middle)):
            start, points = self.bases[index].centre, spiral(wanted[index], _SCATTER)
            places = (self.outline_after(index, (start, point)) for point in points)
            if not (place := next((each for each in places if fits(each, start)), None)):
                return None
            landed[index] = place
        return self._paths_to([landed[index] for index in range(len(wanted))])

    def plan(self, goal: Point, formation: Formation) -> Paths:
        """A goal on an enemy's base means base contact with it."""
        for enemy in (each for each in self.enemies if dist(goal, each.centre) <= each.radius):
            near = self._near_end(enemy)
            apart = near.radius + self.central.radius + CONTACT / 4
            apart += self.overhang(self.bases.index(self.central))
            beside = shifted(near.centre, heading(near.centre, self.middle), apart)
            if paths := self.landing([beside] * len(self.bases)):
                return paths
        ahead = heading(self.middle, goal)
        reach = min(dist(self.middle, goal), self.allowance - EPSILON)
        for share in FALLBACK_FRACTIONS:
            at = shifted(self.middle, ahead, reach * share)
            if paths := self.landing(slots(self.bases, formation, at, ahead, self.footprints)):
                return paths
        return self.closing_up

    def _near_end(self, circle: Base) -> Base:
        """Of the circles of an enemy's base, the nearest, which the others do not shield (A6)."""
        same_base = (each for each in self.enemies if gap(each, circle) < -circle.radius)
        nearest = min(same_base, key=lambda each: dist(each.centre, self.middle))
        return circle if nearest == circle else self._near_end(nearest)


@dataclass(frozen=True)
class Jump(Movement):
    manoeuvre: JumpManoeuvre
    can_bend = False
    geometry_rule = "CZ16"

    @classmethod
    def of(cls, state: Battle, unit: Team) -> "Jump":
        walk = manoeuvre(state, unit, state.rules.jump)
        jump = JumpManoeuvre(**{each.name: getattr(walk, each.name) for each in fields(walk)})
        prompt = f'Jump with {unit.name}, up to {jump.allowance:g}" over anything'
        return cls(unit.side, prompt, "CZ16", jump, unit=unit.id)

    def propose(
        self,
        goal: Point,
        formation: Formation = Formation.KEEP,
        via: Sequence[Point] = (),
        facing: float | None = None,
    ) -> Move:
        """Waypoints are ignored."""
        plan = partial(JumpManoeuvre.plan, goal=goal, formation=formation)
        return Move(*plan_with_turn(self.manoeuvre, plan, goal, facing))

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
    places: list[Point] = []
    if not move.table.mobility.climbs:
        return places
    for piece in move.table.terrain.near(start, start, move.allowance):
        middle = centroid(piece.piece.points)
        at = shifted(start, heading(start, middle), min(dist(start, middle), move.allowance))
        if piece.inside(at, at) and ground.roof_level(at):
            places.append(at)
    return places


def jump_level(state: Battle, paths: Paths, bases: Sequence[Base]) -> float:
    """The height of the highest piece that any model leaves, crosses or lands on."""
    terrain = state.table.terrain
    heights = (
        piece.height
        for path, (_, radius) in zip(paths, bases, strict=True)
        for piece in terrain.near(path[0], path[-1], radius)
        if piece.touched(path[0], path[-1], radius - BLIND_RIM)
    )
    return max(heights, default=0)
