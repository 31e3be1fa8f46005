"""Routes for a unit that can jump. A leg of one is a jump if it cannot be walked."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist, inf

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.ground import Ground
from game.geometry.plane import SLACK, Base, Path, Point, length, lerp, point_at
from game.geometry.shapes import nearest_point, polygons_in
from game.geometry.table import Table
from game.geometry.table_cache import table_cache

_STEP = 0.5  # Inches between the places that are tried for a take-off or a landing.
_INSET = 0.1  # Inches that they keep from the rim of a region.


def jump_range(state: State, unit: Unit) -> float:
    return Ruleset.of(state).jump_range(state, unit)


def route_cost(ground: Ground, route: Path, radius: float, jump: float) -> float:
    """In inches of a move. It is infinite if a leg can be neither walked nor jumped."""
    legs = (ground.leg(a, b, radius) for a, b in pairwise(route))
    return sum(e.length if e.stop and 0 < e.length <= jump else e.cost for e in legs)


def jumping_routes(table: Table, start: Base, area: BaseGeometry, jump: float) -> Iterator[Path]:
    """Into an area: straight over all that is in the way, and from one region to the next."""
    end = nearest_point(area, start.centre)
    routes = _straight_over(table.ground, start, end, jump), _by_regions(table, start, area, jump)
    return filter(None, routes)


def first_jump(ground: Ground, route: Path, radius: float) -> int | None:
    """The index of the point at which a route first takes off."""
    legs = (ground.leg(a, b, radius) for a, b in pairwise(route))
    return next((index for index, leg in enumerate(legs) if leg.stop), None)


def landing_on(ground: Ground, route: Path, radius: float, jump: float) -> Point | None:
    """The furthest point that a jump from a route's start reaches, beyond its first obstacle."""
    if not jump or (index := first_jump(ground, route, radius)) is None:
        return None
    beyond = route[index + 1 :]
    points = (each for each in _steps(beyond)[::-1] if dist(route[0], each) <= jump)
    return next((each for each in points if ground.can_stand(Base(each, radius))), None)


def _steps(path: Path) -> list[Point]:
    steps = ceil(length(path) / _STEP)
    return [path[0], *(point_at(path, step / steps) for step in range(1, steps + 1))]


def _straight_over(ground: Ground, start: Base, end: Point, jump: float) -> Path:
    here, radius = start
    if not ground.can_stand(Base(end, radius)):
        return ()
    steps, route = ceil(dist(here, end) / _STEP), [here]
    line = (lerp(here, end, step / steps) for step in range(1, steps))
    for a, b in pairwise([here, *(e for e in line if ground.can_stand(Base(e, radius))), end]):
        if ground.leg(a, b, radius).stop:
            route += a, b
    path = tuple(dict.fromkeys((*route, end)))
    return path if route_cost(ground, path, radius, jump) < inf else ()


def _by_regions(table: Table, start: Base, area: BaseGeometry, jump: float) -> Path:
    """With the fewest jumps. It walks up to each obstacle, so that a whole squad gets over."""
    router, route = table.router(start.radius), [start.centre]
    for here, there in pairwise(_regions_to(table, start, area, jump)):
        reach = min(max(here.distance(there) + _STEP, jump / 2), jump - SLACK)
        if not (walk := router.route_into(route[-1], here & there.buffer(reach))):
            return ()
        route += *walk[1:], nearest_point(there, walk[-1])
    walk = router.route_into(route[-1], area) if route[1:] else None
    return (*route, *walk[1:]) if walk else ()


def _regions_to(table: Table, start: Base, area: BaseGeometry, jump: float) -> list[BaseGeometry]:
    """A breadth-first search, from the region that a base is in to one that meets the area."""
    if not (regions := _landing_grounds(table, start.radius)):
        return []
    first = min(regions, key=shapely.Point(start.centre).distance)
    chains, unseen = [[first]], [each for each in regions if each is not first]
    for chain in chains:
        if chain[-1].intersects(area):
            return chain
        near = [each for each in unseen if chain[-1].distance(each) < jump - SLACK]
        unseen = [each for each in unseen if each not in near]
        chains += ([*chain, each] for each in near)
    return []


@table_cache(maxsize=32)
def _landing_grounds(table: Table, radius: float) -> list[BaseGeometry]:
    """The table's regions, less the rim of each roof, where a base would overhang."""
    found: list[BaseGeometry] = []
    for region in table.router(radius).regions.parts:
        inside = region.representative_point()
        is_roof = bool(table.ground.roof_level((inside.x, inside.y)))
        if table.mobility.climbs or not is_roof:
            found += polygons_in(region.buffer(-_INSET - radius * is_roof))
    return found
