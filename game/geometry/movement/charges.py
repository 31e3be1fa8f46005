"""Moves into base contact with an enemy unit, and out of it again."""

from cmath import rect
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, product, starmap
from math import dist, pi, tau

from game.geometry.movement.manoeuvre import CONTACT, Manoeuvre, Paths, spiral
from game.geometry.plane import (
    SLACK,
    Base,
    Path,
    gap,
    heading,
    least_gap,
    length,
    lerp,
    offset,
    part,
    polar,
    shifted,
)
from game.geometry.stretches import merged
from game.geometry.table import Table
from game.geometry.zones import leg_in_circle

_APPROACH_ANGLES = (0, *(way * step * pi / 4 for step in (1, 2, 3) for way in (1, -1)), pi)
_MAX_ROUTES = 8  # Routes that one model tries before it just follows the rest in.
_BEHIND = 1.05  # From a model to the one that follows it in, in sums of their radii.
_SWINGS = 24  # Headings tried by an oblong that is too close to its target to drive at it.


def in_contact(table: Table, some: Sequence[Base], others: Sequence[Base]) -> bool:
    """Whether any two bases touch, on the same floor and with no wall or window between."""
    floor = table.ground.roof_level
    return any(
        gap(a, b) <= CONTACT
        and floor(a.centre) == floor(b.centre)
        and not table.geodesic.crosses_wall(a.centre, b.centre)
        for a in some
        for b in others
    )


def charge(move: Manoeuvre, targets: Sequence[Base]) -> Paths | None:
    """A legal move that ends with as many models in base contact as will fit, if any can reach."""
    gaps = [least_gap([base], targets) - move.overhang(i) for i, base in enumerate(move.bases)]
    if min(gaps) > move.furthest + CONTACT:
        return None
    routes: dict[int, Path] = {}
    taken: list[Base] = []
    for index in sorted(range(len(gaps)), key=gaps.__getitem__):
        # The rest keep by the first one in, or the squad would end spread along the enemy's.
        if path := _to_contact(move, index, targets, taken):
            routes[index] = path
            taken += move.outline_after(index, path)
    for paths in _attempts(move, routes):
        if in_contact(move.table, move.circles_after(paths), targets) and not move.fault(paths):
            return paths
    return None


def _attempts(move: Manoeuvre, routes: dict[int, Path]) -> Iterator[Paths]:
    """All who can reach go in; failing that, one does and the rest string out along its way."""
    if routes:
        yield _follow_in(move, routes)
    for charger, path in routes.items():
        yield _follow_in(move, {charger: path})
        yield move.follow(
            [path if i == charger else move.route(b, path[-1]) for i, b in enumerate(move.bases)]
        )


def run_at(move: Manoeuvre, targets: Sequence[Base]) -> Paths:
    """Each model goes as far as it can towards the nearest target."""
    goals = []
    for index, base in enumerate(move.bases):
        target = min(targets, key=lambda other: gap(base, other))
        reach = base.radius + target.radius + 2 * CONTACT + move.overhang(index)
        goals.append(shifted(target.centre, heading(target.centre, base.centre), reach))
    paths = move.towards(goals)
    return move.converge_on(goals[move.bases.index(move.lead)]) if move.fault(paths) else paths


def _to_contact(
    move: Manoeuvre, index: int, targets: Sequence[Base], taken: list[Base]
) -> Path | None:
    """A path by which one model ends in contact, clear of the places that are taken."""
    routes = _approaches(move, index, targets, taken)
    if not move.overhang(index):
        return next(routes, None)
    base = move.bases[index]

    def arrives(path: Path) -> bool:
        outline = move.outline_after(index, path)
        is_there = in_contact(move.table, outline, targets) and move.has_room(outline, taken)
        is_linked = not taken or any(starmap(move.are_neighbours, product(outline, taken)))
        return is_there and is_linked and not move.path_fault(path, base)

    def swings() -> Iterator[Path]:
        far = 2 * (move.overhang(index) + base.radius)
        ways = ((base.centre, polar(base.centre, far, tau * n / _SWINGS)) for n in range(_SWINGS))
        yield from sorted(
            (p for way in ways for p in _grazes(move, index, way, targets)), key=length
        )

    driven = (path for route in routes for path in _grazes(move, index, route, targets))
    return next(filter(arrives, chain([(base.centre,)], driven, swings())), None)


def _grazes(move: Manoeuvre, index: int, route: Path, targets: Sequence[Base]) -> Iterator[Path]:
    """A route, cut at each place where an oblong that faces along it just touches a target (A6)."""
    for bends, (a, b) in enumerate(pairwise(route), 1):
        step, outline = offset(b, a), move.outline_after(index, (a, b))
        meetings = (
            leg_in_circle(shifted(end, step), end, at, radius + size + CONTACT / 4)
            for (end, radius), (at, size) in product(outline, targets)
        )
        for share in chain(*merged(filter(None, meetings))):
            if share > 0:
                yield *route[:bends], lerp(a, b, share)


def _approaches(
    move: Manoeuvre, index: int, targets: Sequence[Base], taken: list[Base]
) -> Iterator[Path]:
    """Routes that bring a model's middle circle into contact. An oblong need not go so far."""
    base, overhang, places = move.bases[index], move.overhang(index), []
    for target in targets:
        towards = complex(*heading(target.centre, base.centre))
        for turn in _APPROACH_ANGLES:
            way = towards * rect(base.radius + target.radius + CONTACT / 4, turn)
            places.append(Base(shifted(target.centre, (way.real, way.imag)), base.radius))
    places.sort(key=lambda place: dist(place.centre, base.centre))
    tries, limit = _MAX_ROUTES, move.allowance + overhang * move.table.ground.costs.slow
    for place in places:
        if not tries or dist(place.centre, base.centre) > move.furthest + overhang + CONTACT:
            break
        is_linked = not taken or any(move.are_neighbours(each, place) for each in taken)
        if is_linked and move.is_free(place, taken) and in_contact(move.table, [place], targets):
            router = move.table.router(base.radius)
            if path := router.route(base.centre, place.centre, move.enemies, limit):
                yield path
            tries -= 1


def _follow_in(move: Manoeuvre, chargers: dict[int, Path]) -> Paths:
    """Those that reach no enemy close up behind the nearest that does."""
    taken = [each for pair in chargers.items() for each in move.outline_after(*pair)]
    routes = []
    for index, base in enumerate(move.bases):
        if index in chargers:
            routes.append(chargers[index])
            continue
        front = min(taken, key=lambda other: gap(base, other))
        apart = _BEHIND * (front.radius + base.radius) + move.overhang(index)
        behind = shifted(front.centre, heading(front.centre, base.centre), apart)
        if not move.table.ground.is_open(front.centre, behind):
            behind = front.centre
        place = move.nearest_free(Base(behind, base.radius), taken, within=3) or base
        route = move.route(base, place.centre)
        if move.overhang(index):
            route = part(route, 0, move.last_place(index, route, 1, taken) or 0)
        taken += move.outline_after(index, route)
        routes.append(route)
    return move.follow(routes)


def step_clear(move: Manoeuvre, enemies: Sequence[Base], distance: float) -> Paths:
    """Each model that is too close takes the shortest straight step that it can to get clear.

    They are to end facing as they do now, as a tank does that backs away.
    """
    ends = list(move.outlines)
    paths: list[Path] = list(move.standing_still)
    for index, base in enumerate(move.bases):
        own, nearest = min(product(ends[index], enemies), key=lambda pair: gap(*pair))
        if (short := distance - gap(own, nearest)) <= SLACK:
            continue
        straight_back = shifted(base.centre, heading(nearest.centre, own.centre), short)
        mates = list(chain(*ends[:index], *ends[index + 1 :]))
        for point in spiral(straight_back, 2 * distance):
            place = move.outline(index, point)
            if (
                least_gap(place, enemies) >= distance - SLACK
                and move.has_room(place, mates)
                and not move.path_fault((base.centre, point), base)
            ):
                ends[index], paths[index] = place, (base.centre, point)
                break
    return tuple(paths)
