"""Where a base may stand and walk, and what the walk costs (G3, G8)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from propcache.api import cached_property

from game.geometry.board import Board, Kind, Passability, Piece
from game.geometry.footprints import Outline
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.roads import Roads
from game.geometry.plane import EPSILON, SLACK, Base, Path, Point, legs
from game.geometry.stretches import Stretch, Stretches, covers, gaps, intersection, merged, split_at
from game.geometry.terrain import WELD, Feature, Terrain, narrow_gaps

EDGE = "the table's edge"

_Touches = list[tuple[Feature, Stretches]]
_Floors = list[tuple[Stretch, Feature | None]]

_ON_THE_GROUND: _Floors = [((0.0, 1.0), None)]


@dataclass(frozen=True)
class TerrainCosts:
    """What difficult terrain costs, in inches of a move."""

    slow: float = 2.0
    """For each inch with any part of the base in woods or rough ground."""
    barricade: float = 1.0
    climb: float = 2.0
    """For each level, up or down."""
    road_speed: float = 1.5
    """How many inches a vehicle goes on a road for each one that it spends."""


class Obstruction(NamedTuple):
    at: float
    obstacle: str
    refusal: str = ""
    """Why it stops this kind of mover, if it need not stop foot (A5)."""


class Leg(NamedTuple):
    """What it costs to walk one straight leg."""

    length: float
    cost: float
    """Infinite if something stops it."""
    stop: Obstruction | None = None
    slow: Stretches = ()
    tolls: tuple[tuple[float, float], ...] = ()
    """Where a barricade is crossed or a wall climbed, and its price."""
    fast: Stretches = ()
    """Where a road speeds it."""


class Ground:
    """For one kind of mover. `roads` are given only if they speed it."""

    def __init__(
        self,
        terrain: Terrain,
        costs: TerrainCosts,
        mobility: Mobility = Mobility.FOOT,
        roads: Roads | None = None,
    ) -> None:
        self.terrain, self.costs, self.mobility, self.roads = terrain, costs, mobility, roads
        self.top_speed = costs.road_speed if roads else 1.0
        """The most inches that a base can go for each one that it spends."""
        self.leg = lru_cache(maxsize=40_000)(self._walk)
        self.obstacle_at = lru_cache(maxsize=8192)(self._obstacle_at)

    def can_stand(self, base: Base) -> bool:
        return self.obstacle_at(base) is None

    def roof_level(self, point: Point) -> float:
        """The height of the roof at a point, or 0."""
        return _level(self.terrain.joined.roof_at(point))

    def is_open(self, a: Point, b: Point) -> bool:
        """Whether no blocking terrain lies between two points."""
        return not self.leg(a, b, WELD).stop

    def cost(self, path: Path, radius: float) -> float:
        return sum(self.leg(a, b, radius).cost for a, b in pairwise(path))

    def obstacle_on(self, path: Path, radius: float) -> str | None:
        stop = self._first_stop(path, radius)
        return stop.obstacle if stop else None

    def crossing_fault(self, path: Path, radius: float) -> str | None:
        """Why a base cannot take a path, whatever it costs."""
        stop = self._first_stop(path, radius)
        return (stop.refusal or f"a base cannot cross {stop.obstacle}") if stop else None

    def standing_fault(self, outline: Outline) -> str | None:
        """Why a model cannot stand with its whole base here."""
        for circle in outline:
            if obstacle := self.obstacle_at(circle):
                stop = self.leg(circle.centre, circle.centre, circle.radius).stop
                return (stop and stop.refusal) or f"a base cannot stand on {obstacle}"
        if outline[1:] and len({self.roof_level(each.centre) for each in outline}) > 1:
            return "a base cannot stand across the edge of a roof"
        return None

    def _first_stop(self, path: Path, radius: float) -> Obstruction | None:
        return next(filter(None, (self.leg(a, b, radius).stop for a, b in pairwise(path))), None)

    def reach(self, path: Path, radius: float, allowance: float) -> float:
        """The fraction of a path walked before the allowance runs out or something stops it."""
        for a, b, begins, ends in legs(path):
            leg = self.leg(a, b, radius)
            if leg.cost > allowance:
                return begins + (ends - begins) * self._reach_on(leg, allowance)
            allowance -= leg.cost
        return 1.0

    def _reach_on(self, leg: Leg, allowance: float) -> float:
        limit = max(leg.stop.at - SLACK / 2 / (leg.length or 1), 0.0) if leg.stop else 1.0
        tolls = list(leg.tolls)
        changes = [t for on in (*leg.slow, *leg.fast) for t in on]
        for start, end in split_at(changes + [t for t, _ in tolls]):
            while tolls and tolls[0][0] <= start + 1e-9:
                allowance -= tolls.pop(0)[1]
            if allowance <= 0:
                return min(max(start - 1e-6, 0.0), limit)
            rate = leg.length * (self.costs.slow if covers(leg.slow, (start + end) / 2) else 1)
            if covers(leg.fast, (start + end) / 2):
                rate /= self.top_speed
            if rate * (end - start) > allowance:
                return min(start + allowance / rate, limit)
            allowance -= rate * (end - start)
        return limit

    def _obstacle_at(self, base: Base) -> str | None:
        """What keeps a base from ending a move here."""
        at, radius = base
        touches = self._touches(at, at, radius)
        if stop := self._leg_through(at, at, radius, touches).stop:
            return stop.obstacle
        barricades = [str(each) for each, _ in touches if each.traits.movement is Passability.TOLL]
        return barricades[0] if barricades and not self.roof_level(at) else None

    def _walk(self, a: Point, b: Point, radius: float) -> Leg:
        return self._leg_through(a, b, radius, self._touches(a, b, radius))

    def _touches(self, a: Point, b: Point, radius: float) -> _Touches:
        return [
            (feature, touched)
            for feature in self.terrain.near(a, b, radius)
            if feature.traits.movement is not Passability.FREE
            and (touched := feature.touched(a, b, radius - SLACK))
        ]

    def _leg_through(self, a: Point, b: Point, radius: float, touches: _Touches) -> Leg:
        length = dist(a, b)
        stops = self._off_table(a, b, radius - SLACK)
        paved = self.roads.under(a, b) if self.roads else ()
        if not (touches or stops or paved):
            return Leg(length, length)

        floors = self._floors(a, b, touches) if self.mobility.climbs else _ON_THE_GROUND
        tolls = []
        for (_, one), ((at, _), other) in pairwise(floors):
            lower, higher = sorted((one, other), key=_level)
            if higher and (rise := higher.height - _level(lower)):
                tolls.append((at, rise * self.costs.climb))
                if not higher.piece.climbable:
                    stops.append(Obstruction(at, f"the side of {higher}"))
        climbing = _climbing(touches, [at for at, _ in tolls]) if tolls else ()

        ground = [stretch for stretch, roof in floors if roof is None]
        slow: list[Stretch] = []
        barricades: list[float] = []
        for feature, touched in touches:
            match feature.traits.movement:
                case Passability.SLOW:
                    slow += intersection(touched, ground)
                case Passability.TOLL:
                    barricades += [t for t in self._crossings(feature, a, b) if covers(ground, t)]
                case Passability.BLOCKS:
                    stopped = _stopped(feature, touched, floors, climbing)
                    stops += [self._obstruction(feature, at, a, b) for at, _ in stopped]
        # Barricades that meet or overlap are crossed as one.
        for before, at in pairwise((-inf, *sorted(barricades))):
            if (at - before) * length > WELD:
                tolls.append((at, self.costs.barricade))

        slowed = merged(slow)
        extra = (self.costs.slow - 1) * length * sum(end - start for start, end in slowed)
        if fast := intersection(paved, gaps(slowed)) if paved else ():
            extra -= (1 - 1 / self.top_speed) * length * sum(end - start for start, end in fast)
        cost = inf if stops else length + extra + sum(price for _, price in tolls)
        return Leg(length, cost, min(stops, default=None), slowed, tuple(sorted(tolls)), fast)

    def _crossings(self, barricade: Feature, a: Point, b: Point) -> Iterator[float]:
        """A bend right on a barricade pays on the leg that arrives, and only there."""
        fences = (barricade, *self._barricade_welds.near(a, b, 0))
        return (t - 1e-9 for each in fences for t in each.crossings(a, b))

    def _obstruction(self, feature: Feature, at: float, a: Point, b: Point) -> Obstruction:
        if self.mobility.climbs:
            return Obstruction(at, str(feature))
        refusal = self.mobility.refusal(feature, is_on_top=bool(feature.inside(a, b)))
        return Obstruction(at, str(feature), refusal or "")

    def _off_table(self, a: Point, b: Point, margin: float) -> list[Obstruction]:
        stops = []
        for start, end, size in zip(a, b, self.terrain.size, strict=True):
            if not margin <= start <= size - margin:
                stops.append(Obstruction(0.0, EDGE))
            elif not margin <= end <= size - margin:
                limit = margin if end < margin else size - margin
                stops.append(Obstruction((limit - start) / (end - start), EDGE))
        return stops

    def _floors(self, a: Point, b: Point, touches: _Touches) -> _Floors:
        """The roof under the base's centre, or None, over each stretch of a leg."""
        buildings = [each for each, _ in touches if each.kind is Kind.BUILDING]
        roofs = [(each, on) for each in buildings for on in each.inside(a, b)]
        roofs += self._seams(a, b, buildings) if buildings[1:] else ()
        if not roofs:
            return _ON_THE_GROUND
        floors: _Floors = []
        for start, end in split_at(t for _, on in roofs for t in on):
            middle = (start + end) / 2
            under = [roof for roof, on in roofs if covers([on], middle)]
            is_step = start > 0 and end < 1 and (end - start) * dist(a, b) <= WELD + SLACK
            if under or not is_step:
                floors.append(((start, end), max(under, key=_level, default=None)))
        return floors

    def _seams(self, a: Point, b: Point, drawn: list[Feature]) -> Iterator[tuple[Feature, Stretch]]:
        """Where a leg is over a hairline gap in one building, which is part of its roof (G3)."""
        for whole in self.terrain.joined.near(a, b, 0):
            if whole.kind is Kind.BUILDING and (roofed := whole.inside(a, b)):
                for piece in (each for each in drawn if each.height == whole.height):
                    for on in intersection(piece.touched(a, b, WELD), roofed):
                        yield piece, on

    @cached_property
    def _barricade_welds(self) -> Terrain:
        """Short barricades that close the hairline gaps between others (G3)."""
        fences = (each for each in self.terrain.features if each.kind is Kind.BARRICADE)
        joints = narrow_gaps([edge for each in fences for edge in each.segments], WELD + EPSILON)
        links = tuple(Piece(Kind.BARRICADE, (one, other)) for one, other, *_ in joints)
        return Terrain.of(Board("", self.terrain.size, links))


def _level(roof: Feature | None) -> float:
    return roof.height if roof else 0


def _climbing(touches: _Touches, climbs: list[float]) -> Stretches:
    """Where a base overlaps a building on its way up or down, however many pieces that is."""
    touched = merged(on for each, stretches in touches if each.piece.climbable for on in stretches)
    return tuple(on for on in touched if any(covers([on], at) for at in climbs))


def _stopped(
    feature: Feature, touched: Stretches, floors: _Floors, climbing: Stretches
) -> Stretches:
    """Where a blocking piece stops a base. On a roof, only what rises above the roof does."""
    if feature.piece.climbable:
        touched = tuple(on for on in touched if not covers(climbing, sum(on) / 2))
    below = [
        stretch
        for stretch, roof in floors
        if roof is None or (feature.height > roof.height and feature.kind is not Kind.WATER)
    ]
    return intersection(touched, below)
