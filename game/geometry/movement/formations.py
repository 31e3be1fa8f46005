"""Planning a whole squad's move from one click: where each model goes, and by which route."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import chain
from math import ceil, dist, sqrt

from game.geometry.movement.collision import Obstacles, solids
from game.geometry.movement.manoeuvre import FALLBACK_FRACTIONS, Manoeuvre, Paths, spiral
from game.geometry.plane import (
    Base,
    Path,
    Point,
    centroid,
    gap,
    heading,
    length,
    offset,
    overlaps_any,
    part,
    point_at,
    shifted,
    straightened,
)

_SPACING = 0.35  # Inches between neighbouring bases in a formation.
_SEARCH_RADIUS = 3  # Inches round a taken place in which a free one is sought.


class Formation(StrEnum):
    KEEP = auto()
    BLOCK = auto()
    LINE = auto()
    COLUMN = auto()


def slots(bases: Sequence[Base], formation: Formation, at: Point, facing: Point) -> list[Point]:
    """A place for each base in a formation centred on a point, on an empty table."""
    centres = [base.centre for base in bases]
    if formation is Formation.KEEP:
        shift = offset(centroid(centres), at)
        return [shifted(centre, shift) for centre in centres]
    count, pitch = len(bases), 2 * max(base.radius for base in bases) + _SPACING
    across = {Formation.LINE: count, Formation.COLUMN: 1}.get(formation, ceil(sqrt(count)))
    forward, right = facing, (-facing[1], facing[0])

    def along(way: Point) -> Callable[[int], float]:
        return lambda index: centres[index][0] * way[0] + centres[index][1] * way[1]

    # Models keep their order from front to back and left to right, so that paths seldom cross.
    order = sorted(range(count), key=along(forward), reverse=True)
    places = {}
    for rank, first in enumerate(range(0, count, across)):
        row = sorted(order[first : first + across], key=along(right))
        for file, index in enumerate(row):
            beside = shifted((0, 0), right, (file - (len(row) - 1) / 2) * pitch)
            places[index] = shifted(beside, forward, -rank * pitch)
    shift = offset(centroid(list(places.values())), at)
    return [shifted(places[index], shift) for index in range(count)]


def form_up(
    move: Manoeuvre,
    wanted: Sequence[Point],
    at: Point,
    allowed: Callable[[Base], bool] = lambda _: True,
) -> list[Point] | None:
    """Settle a squad round a point, as near to the wanted places as terrain and others allow."""
    ground, floor = move.table.ground, move.table.ground.roof_level(at)
    bases = [Base(place, base.radius) for place, base in zip(wanted, move.bases, strict=True)]

    def has_room(base: Base) -> bool:
        return ground.roof_level(base.centre) == floor and move.is_free(base) and allowed(base)

    def joins(base: Base, taken: Sequence[Base]) -> bool:
        """Whether it is on the same side of every wall as one already placed."""
        links = sorted((at, *(each.centre for each in taken)), key=lambda p: dist(p, base.centre))
        return any(ground.is_open(link, base.centre) for link in links[:3])

    def has_neighbour(base: Base, taken: Sequence[Base]) -> bool:
        near = (each.centre for each in taken if gap(base, each) <= move.coherency)
        return not taken or not all(move.table.geodesic.crosses_wall(base.centre, c) for c in near)

    def fits(base: Base, taken: Sequence[Base]) -> bool:
        return not overlaps_any(base, taken) and has_room(base) and joins(base, taken)

    if not all(fits(base, bases[:index]) for index, base in enumerate(bases)):
        bases = _settled(move, bases, at, floor)
    placed: dict[int, Base] = {}
    ruled_out: set[Base] = set()  # In a big squad, model after model tries the same places.
    for index in sorted(range(len(bases)), key=lambda each: dist(bases[each].centre, at)):
        taken, (centre, radius) = list(placed.values()), bases[index]
        spread = 2.5 * radius * sqrt(len(bases)) + 1
        for point in chain(spiral(centre, 1), spiral(at, spread, 0.4)):
            if (base := Base(point, radius)) in ruled_out:
                continue
            if overlaps_any(base, reversed(taken)) or not has_room(base):
                ruled_out.add(base)
            elif has_neighbour(base, taken) and joins(base, taken):
                placed[index] = base
                break
        else:
            return None
    return [placed[index].centre for index in range(len(bases))]


def _settled(move: Manoeuvre, bases: list[Base], at: Point, floor: float) -> list[Base]:
    """Slide each base out from the point to its place, then let them push each other apart."""
    spread = max(dist(base.centre, at) + 3 * base.radius for base in bases)
    pieces = solids(move.table.terrain, at, at, spread, floor)
    others = [other for other in move.others if dist(other.centre, at) < spread + other.radius]
    obstacles = Obstacles(pieces, others)
    slid = [Base(obstacles.slide(at, centre, radius), radius) for centre, radius in bases]
    settled = obstacles.settle(slid, move.table.size)
    return [Base(centre, base.radius) for centre, base in zip(settled, bases, strict=True)]


def plan_move(
    move: Manoeuvre, goal: Point, formation: Formation = Formation.KEEP, via: Sequence[Point] = ()
) -> Paths:
    """A legal move that takes the squad as far as it can towards a goal, by way of waypoints."""
    lead = move.central
    if move.coherency_shortfall(move.bases) and formation is Formation.KEEP:
        formation = Formation.BLOCK
    stops = [_reachable_near(move, lead, point) for point in (*via, goal)]
    route = _route_through(move, lead, stops)
    reached = move.reach(route, lead)
    if formation is not Formation.KEEP and _waits_to_climb(move, route, reached):
        # Strung out, too few would be near enough to pay for the climb with their next move.
        formation = Formation.BLOCK
    for share in FALLBACK_FRACTIONS:
        walked = part(route, 0, reached * share)
        at = _stopping_place(move, lead, walked)
        facing = heading(*walked[-2:]) if len(walked) > 1 else heading(lead.centre, goal)
        wanted = slots(move.bases, formation, at, facing)
        if formation is Formation.KEEP and (reached < 1 or share < 1):
            wanted = [shifted(base.centre, offset(lead.centre, at)) for base in move.bases]
        if places := form_up(move, wanted, at):
            passed = [stop for stop in stops[:-1] if _is_on(walked, stop)]
            routes = [
                _route_through(move, base, [*_own_waypoints(move, base, lead, passed), place])
                for base, place in zip(move.bases, places, strict=True)
            ]
            if not move.fault(paths := move.follow(routes)):
                return paths
    return move.converge_on(point_at(route, reached))


def _waits_to_climb(move: Manoeuvre, route: Path, reached: float) -> bool:
    """Whether the lead model stops within an inch of a change of floor."""
    floor, ahead = move.table.ground.roof_level, reached + 1 / (length(route) or 1)
    return floor(point_at(route, reached)) != floor(point_at(route, ahead))


def _reachable_near(move: Manoeuvre, lead: Base, point: Point) -> Point:
    """A place near a point, where the lead model could stand and that it could walk to."""
    regions = move.table.router(lead.radius).regions
    if miss := dist(point, regions.nearest(lead.centre, point)):
        # A point on a wall or well inside a building means its near side.
        point = regions.nearest(lead.centre, shifted(point, heading(point, lead.centre), miss / 2))
    return next(_free_near(move, Base(point, lead.radius), _SEARCH_RADIUS), point)


def _stopping_place(move: Manoeuvre, lead: Base, walked: Path) -> Point:
    """The end of a path or, if that is taken, a place beside it that is no further to walk."""
    end = Base(walked[-1], lead.radius)
    if len(walked) == 1 or move.is_free(end):
        return end.centre
    backed = point_at(walked, move.last_place(walked, 1, lead) or 0)
    places = _free_near(move, end, min(dist(backed, end.centre), _SEARCH_RADIUS))
    return next((at for at in places if dist(walked[-2], at) <= dist(*walked[-2:])), backed)


def _free_near(move: Manoeuvre, base: Base, within: float) -> Iterator[Point]:
    """Free places round a base, nearest first, on its own floor and side of every wall."""
    is_open = move.table.ground.is_open
    return (at for at, _ in move.free_near(base, within) if is_open(base.centre, at))


def _route_through(move: Manoeuvre, base: Base, stops: Sequence[Point]) -> Path:
    route: Path = (base.centre,)
    for stop in stops:
        route += move.route(base, stop, start=route[-1])[1:]
    return straightened(route)


def _is_on(path: Path, point: Point) -> bool:
    return any(dist(bend, point) < 1e-6 for bend in path[1:-1])


def _own_waypoints(move: Manoeuvre, base: Base, lead: Base, waypoints: list[Point]) -> list[Point]:
    """A model passes each waypoint in its own place in the squad, where there is room."""
    shift, ground = offset(lead.centre, base.centre), move.table.ground
    pairs = ((point, shifted(point, shift)) for point in waypoints)
    return [point if ground.leg(point, own, base.radius).stop else own for point, own in pairs]
