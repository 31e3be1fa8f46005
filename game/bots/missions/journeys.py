"""The route by which a ground unit gets to an edge, a zone or a place, and how long it takes."""

from functools import partial
from heapq import nsmallest
from itertools import pairwise
from math import ceil, dist, inf
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.bots.missions.goals import OpenGoal
from game.bots.missions.jumps import jump_range, jumping_routes, route_cost
from game.bots.missions.pace import pace_of, turns_away
from game.engine.mission import TASK_RANGE, Task
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Edge
from game.geometry.movement.manoeuvre import spiral
from game.geometry.plane import Base, Path, Point, centroid, lerp, overlaps_any
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.fog.likelihoods import middle_base
from game.rules.leaving import AT_EDGE
from game.rules.zones import zone_of

_MARGIN = 0.3  # Inches by which a route goes further than it must, since squads form up loosely.
_EDGE_STEP = 0.5  # Between the points of an edge that are tried for walls.
_ROOM_STEP, _ROOM_TRIED = 0.45, 3  # Inches between the places at a task, and how many are tried.
_WORTH_A_JUMP = 4.0  # Inches that a route must save by jumping, since it breaks a move.
_ROOM_SEARCH = 8  # Inches round the middle of its zone in which a reserve is taken to arrive.


class Target(NamedTuple):
    """Where a base must get to: an edge, a zone, or else within reach of a point."""

    at: Point = (0.0, 0.0)
    reach: float = 0.0
    edge: Edge | None = None
    zone: tuple[Point, ...] = ()

    @classmethod
    def of_goal(cls, goal: OpenGoal) -> "Target":
        return cls(goal.goal.at or (0.0, 0.0), goal.reach, goal.goal.edge, goal.goal.zone)

    @classmethod
    def of_task(cls, task: Task) -> "Target":
        return cls(task.at, TASK_RANGE)

    def nearest(self, start: Point, size: Point) -> Point:
        """One point to stand for it, as the crow flies."""
        if self.edge:
            return self.edge.nearest(start, size)
        return centroid(self.zone) if self.zone else self.at

    def is_met(self, table: Table, base: Base) -> bool:
        area = area_of(table, self, base.radius)
        return bool(shapely.intersects(shapely.Point(base.centre), area))


class Journey(NamedTuple):
    route: Path
    """Empty if there is none."""
    turns: float
    """Going flat out, with any wait in reserve."""


def journey(state: State, unit: Unit, target: Target, table: Table | None = None) -> Journey:
    """On the table as it is, or on another. Other units are not in the way."""
    table = (table or state.table).for_mover(unit.mobility)
    start = start_of(state, unit)
    if table.terrain is not state.table.for_mover(unit.mobility).terrain:
        start = _room_near(table, start, unit.radius)  # Its bridge may be gone (M3).
    route, inches = route_into(table, Base(start, unit.radius), target, jump_range(state, unit))
    return Journey(route, turns_away(state, unit) + turns_for(state, unit, inches))


def room_at(state: State, unit: Unit, target: Target) -> list[Point]:
    """A few places that meet a small target and that no other unit stands on, the nearest first."""
    table, radius = state.table.for_mover(unit.mobility), unit.radius
    taken = [base for each in state.on_table() if each.id != unit.id for base in each.circles]
    centre = target.nearest(unit.centre, table.size)
    bases = (Base(at, radius) for at in spiral(centre, TASK_RANGE + radius, _ROOM_STEP))
    free = (e for e in bases if not overlaps_any(e, taken) and table.ground.can_stand(e))
    points = (each.centre for each in free if target.is_met(table, each))
    return nsmallest(_ROOM_TRIED, points, partial(dist, unit.centre))


def turns_for(state: State, unit: Unit, inches: float) -> float:
    pace = pace_of(state, unit).inches
    return inches / pace if pace else inf if inches else 0


def start_of(state: State, unit: Unit) -> Point:
    """Where its most central model stands or, if it is off the table, where it may come on."""
    if unit.on_table:
        return middle_base(unit).centre
    if seen := state.sighting(unit.id):
        return seen.models[0].at
    table = state.table.unmarked.for_mover(unit.mobility)
    return _room_near(table, centroid(zone_of(state, unit)), unit.radius)


@table_cache(maxsize=512)
def _room_near(table: Table, at: Point, radius: float) -> Point:
    ground, places = table.ground, spiral(at, _ROOM_SEARCH, 1)
    free = (e for e in places if ground.can_stand(Base(e, radius)))
    return next(free, at)


@table_cache(maxsize=4096)  # Most units stand still from one decision to the next.
def route_into(table: Table, start: Base, target: Target, jump: float = 0) -> tuple[Path, float]:
    """The cheapest route for the table's mover, and its cost in inches of a move."""
    walk, inches = _walk_into(table, start, target)
    if not jump:
        return walk, inches
    area, most = _area(table.unmarked, target, start.radius, _MARGIN), inches - _WORTH_A_JUMP
    if area.is_empty or area.distance(shapely.Point(start.centre)) >= most:
        return walk, inches
    routes = jumping_routes(table, start, area, jump)
    priced = ((each, route_cost(table.ground, each, start.radius, jump)) for each in routes)
    return min((e for e in priced if e[1] < most), key=lambda e: e[1], default=(walk, inches))


def _walk_into(table: Table, start: Base, target: Target) -> tuple[Path, float]:
    if target.is_met(table, start):
        return (start.centre, start.centre), 0.0
    router = table.router(start.radius)
    for margin in (_MARGIN, _MARGIN / 10):
        area = _area(table.unmarked, target, start.radius, margin)
        if not area.is_empty and (route := router.route_into(start.centre, area)):
            return (start.centre, *route[-1:]) if len(route) < 2 else route, table.ground.cost(
                route, start.radius
            )
    return (), inf


def area_of(table: Table, target: Target, radius: float) -> BaseGeometry:
    """Where the centre of a base meets a target."""
    return _area(table.unmarked, target, radius, 0)


@table_cache(maxsize=256)
def _area(table: Table, target: Target, radius: float, margin: float) -> BaseGeometry:
    """The same, with some inches to spare."""
    if target.edge:
        return _way_out(table, target.edge, radius + AT_EDGE - margin)
    if target.zone:
        zone = shapely.make_valid(shapely.Polygon(target.zone))
        inner = zone.buffer(-margin)
        return zone if inner.is_empty else inner
    return table.geodesic.area_within(target.at, target.reach + radius - margin)


def _way_out(table: Table, edge: Edge, depth: float) -> BaseGeometry:
    """The strip along an edge, less the stretches that a wall closes (G16)."""
    strip = shapely.Polygon(edge.band(depth, table.size))
    left, top, right, bottom = strip.bounds
    first, last = (edge.nearest(at, table.size) for at in ((left, top), (right, bottom)))
    steps = ceil(dist(first, last) / _EDGE_STEP)
    inward = {"north": (0, depth), "south": (0, -depth), "west": (depth, 0), "east": (-depth, 0)}
    (dx, dy), closed = inward[edge], []
    for a, b in pairwise(lerp(first, last, step / steps) for step in range(steps + 1)):
        x, y = lerp(a, b, 0.5)
        if table.geodesic.is_walled_off((x + dx, y + dy), (x, y)):
            closed.append(shapely.MultiPoint([a, (b[0] + dx, b[1] + dy)]).envelope)
    return strip - shapely.union_all(closed) if closed else strip
