"""Planning a whole squad's move from one click: where each model goes, and by which route."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import accumulate, chain, starmap, tee
from math import ceil, dist, sqrt
from operator import add

from game.geometry.footprints import Footprint, Outline, direction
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
_OPEN_SPACING = 1.6  # The same in open order. A short rank, set between the files, is coherent too.
_SEARCH_RADIUS = 3  # Inches round a taken place in which a free one is sought.


class Formation(StrEnum):
    KEEP = auto()
    BLOCK = auto()
    LINE = auto()
    COLUMN = auto()
    OPEN = auto()
    """A block with wide gaps, so that a blast touches few models (A8)."""


def slots(
    bases: Sequence[Base],
    formation: Formation,
    at: Point,
    facing: Point,
    footprints: Sequence[Footprint] = (),
) -> list[Point]:
    """A place for each base in a formation centred on a point, on an empty table.

    With `footprints`, each rank has room for its oblongs to face the same way as the formation.
    """
    centres = [base.centre for base in bases]
    if formation is Formation.KEEP:
        shift = offset(centroid(centres), at)
        return [shifted(centre, shift) for centre in centres]
    count, widths = len(bases), [2 * base.radius for base in bases]
    lengths = [each.length for each in footprints] or widths
    across = {Formation.LINE: count, Formation.COLUMN: 1}.get(formation, ceil(sqrt(count)))
    forward, right = facing, (-facing[1], facing[0])
    spacing = _OPEN_SPACING if formation is Formation.OPEN else _SPACING

    def along(way: Point) -> Callable[[int], float]:
        return lambda index: centres[index][0] * way[0] + centres[index][1] * way[1]

    # Models keep their order from front to back and left to right, so that paths seldom cross.
    order = sorted(range(count), key=along(forward), reverse=True)
    ranks = [sorted(order[n : n + across], key=along(right)) for n in range(0, count, across)]
    longest = [max(lengths[index] for index in rank) for rank in ranks]
    depths = _spaced(longest, spacing, is_centred=False)
    places = {}
    for rank, depth in zip(ranks, depths, strict=True):
        files = _spaced([widths[index] for index in rank], spacing, is_centred=True)
        for index, aside in zip(rank, files, strict=True):
            places[index] = shifted(shifted((0, 0), right, aside), forward, -depth)
    shift = offset(centroid(list(places.values())), at)
    return [shifted(places[index], shift) for index in range(count)]


def _spaced(sizes: Sequence[float], spacing: float, is_centred: bool) -> list[float]:
    """The middles of some things in a row, with equal gaps between them."""
    pitch, spare = max(sizes) + spacing, [max(sizes) - size for size in sizes]
    first, shift = (-(len(sizes) - 1) / 2, sum(spare) / 2) if is_centred else (0, 0)
    return [
        (first + index) * pitch + shift - sum(spare[:index]) - spare[index] / 2
        for index in range(len(sizes))
    ]


def form_up(
    move: Manoeuvre,
    wanted: Sequence[Point],
    at: Point,
    allowed: Callable[[Base], bool] = lambda _: True,
    outline_at: Callable[[int, Point], Outline] | None = None,
) -> list[Point] | None:
    """Settle a squad round a point, as near to the wanted places as terrain and others allow.

    `outline_at` gives a model's base at a place, if it is not to face there as it does now.
    """
    ground, floor = move.table.ground, move.table.ground.roof_level(at)
    outline_at = outline_at or move.outline

    def has_room(outline: Outline, taken: Sequence[Base]) -> bool:
        if any(overlaps_any(circle, reversed(taken)) for circle in outline):
            return False
        is_level = ground.roof_level(outline[0].centre) == floor
        return is_level and move.has_room(outline) and all(map(allowed, outline))

    def joins(place: Point, taken: Sequence[Base]) -> bool:
        """Whether it is on the same side of every wall as one already placed."""
        links = sorted((at, *(each.centre for each in taken)), key=lambda p: dist(p, place))
        return any(ground.is_open(link, place) for link in links[:3])

    def has_neighbour(outline: Outline, taken: Sequence[Base]) -> bool:
        near = ((a.centre, b.centre) for a in outline for b in taken if gap(a, b) <= move.coherency)
        return not taken or not all(starmap(move.table.geodesic.crosses_wall, near))

    outlines = list(starmap(outline_at, enumerate(wanted)))
    each_in_turn = zip(outlines, accumulate(outlines, add, initial=()), strict=False)
    fit = all(has_room(own, taken) and joins(own[0].centre, taken) for own, taken in each_in_turn)
    places = list(wanted) if fit else _settled(move, wanted, at, floor)
    size = max(base.radius + move.overhang(index) for index, base in enumerate(move.bases))
    spread, taken = 2.5 * size * sqrt(len(places)) + 1, list[Base]()
    # In a big squad, model after model tries the same places.
    round_about, ruled_out = tee(spiral(at, spread, 0.4), len(places)), set[tuple[Point, float]]()
    for index in sorted(range(len(places)), key=lambda each: dist(places[each], at)):
        radius = move.bases[index].radius
        for point in chain(spiral(places[index], 1), round_about[index]):
            if (point, radius) in ruled_out:
                continue
            if not has_room((Base(point, radius),), taken):  # However an oblong faces.
                ruled_out.add((point, radius))
            elif (outline := outline_at(index, point))[1:] and not has_room(outline, taken):
                continue
            elif has_neighbour(outline, taken) and joins(point, taken):
                places[index] = point
                taken += outline
                break
        else:
            return None
    return places


def _settled(move: Manoeuvre, wanted: Sequence[Point], at: Point, floor: float) -> list[Point]:
    """Slide each base out from the point to its place, then let them push each other apart."""
    bases = [Base(place, base.radius) for place, base in zip(wanted, move.bases, strict=True)]
    spread = max(dist(base.centre, at) + 3 * base.radius for base in bases)
    pieces = solids(move.table.terrain, at, at, spread, floor)
    others = [other for other in move.others if dist(other.centre, at) < spread + other.radius]
    obstacles = Obstacles(pieces, others)
    slid = [Base(obstacles.slide(at, centre, radius), radius) for centre, radius in bases]
    return obstacles.settle(slid, move.table.size)


def plan_move(
    move: Manoeuvre, goal: Point, formation: Formation = Formation.KEEP, via: Sequence[Point] = ()
) -> Paths:
    """A legal move that takes the squad as far as it can towards a goal, by way of waypoints."""
    lead = move.lead
    if move.coherency_shortfall(move.circles) and formation is Formation.KEEP:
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
        if move.footprints and move.ends_facing is not None:
            facing = direction(move.ends_facing)
        wanted = slots(move.bases, formation, at, facing, move.footprints)
        if formation is Formation.KEEP and (reached < 1 or share < 1):
            wanted = [shifted(base.centre, offset(lead.centre, at)) for base in move.bases]
        if places := form_up(move, wanted, at, outline_at=_arriving(move, walked)):
            passed = [stop for stop in stops[:-1] if _is_on(walked, stop)]
            routes = [
                _route_through(move, base, [*_own_waypoints(move, base, lead, passed), place])
                for base, place in zip(move.bases, places, strict=True)
            ]
            if not move.fault(paths := move.follow(routes)):
                return paths
    return move.converge_on(point_at(route, reached))


def _arriving(move: Manoeuvre, walked: Path) -> Callable[[int, Point], Outline]:
    """A model's base at a place, if it gets there from the lead model's last bend."""

    def outline_at(index: int, place: Point) -> Outline:
        start = walked[-2] if len(walked) > 2 else move.bases[index].centre
        return move.outline_after(index, (start, place))

    return outline_at if move.footprints else move.outline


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
    backed = point_at(walked, move.last_place(move.bases.index(lead), walked, 1) or 0)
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
