"""Moves into base contact with an enemy unit, and out of it again."""

from cmath import rect
from collections.abc import Iterator, Sequence
from math import dist, pi

from game.geometry.movement.manoeuvre import CONTACT, Manoeuvre, Paths, spiral
from game.geometry.plane import SLACK, Base, Path, gap, heading, least_gap, shifted
from game.geometry.table import Table

_APPROACH_ANGLES = (0, *(way * step * pi / 4 for step in (1, 2, 3) for way in (1, -1)), pi)
_MAX_ROUTES = 8  # Routes that one model tries before it just follows the rest in.
_BEHIND = 2.1  # Radii from a model to the one that follows it in.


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
    if least_gap(move.bases, targets) > move.furthest + CONTACT:
        return None
    order = sorted(move.bases, key=lambda base: least_gap([base], targets))
    routes: dict[Base, Path] = {}
    taken: list[Base] = []
    for base in order:
        # The rest keep by the first one in, or the squad would end spread along the enemy's.
        if path := _to_contact(move, base, targets, taken):
            routes[base] = path
            taken.append(Base(path[-1], base.radius))
    for paths in _attempts(move, routes):
        if in_contact(move.table, move.ends(paths), targets) and not move.fault(paths):
            return paths
    return None


def _attempts(move: Manoeuvre, routes: dict[Base, Path]) -> Iterator[Paths]:
    """All who can reach go in; failing that, one does and the rest string out along its way."""
    if routes:
        yield _follow_in(move, routes)
    for charger, path in routes.items():
        yield _follow_in(move, {charger: path})
        yield move.follow(
            [path if base == charger else move.route(base, path[-1]) for base in move.bases]
        )


def run_at(move: Manoeuvre, targets: Sequence[Base]) -> Paths:
    """Each model goes as far as it can towards the nearest target."""
    goals = []
    for base in move.bases:
        target = min(targets, key=lambda other: gap(base, other))
        reach = base.radius + target.radius + 2 * CONTACT
        goals.append(shifted(target.centre, heading(target.centre, base.centre), reach))
    paths = move.towards(goals)
    return move.converge_on(goals[move.bases.index(move.central)]) if move.fault(paths) else paths


def _to_contact(
    move: Manoeuvre, base: Base, targets: Sequence[Base], taken: list[Base]
) -> Path | None:
    places = []
    for target in targets:
        towards = complex(*heading(target.centre, base.centre))
        for turn in _APPROACH_ANGLES:
            way = towards * rect(base.radius + target.radius + CONTACT / 4, turn)
            places.append(Base(shifted(target.centre, (way.real, way.imag)), base.radius))
    places.sort(key=lambda place: dist(place.centre, base.centre))
    tries = _MAX_ROUTES
    for place in places:
        if not tries or dist(place.centre, base.centre) > move.furthest + CONTACT:
            break
        is_linked = not taken or any(move.are_neighbours(each, place) for each in taken)
        if is_linked and move.is_free(place, taken) and in_contact(move.table, [place], targets):
            router = move.table.router(base.radius)
            if path := router.route(base.centre, place.centre, move.enemies, move.allowance):
                return path
            tries -= 1
    return None


def _follow_in(move: Manoeuvre, chargers: dict[Base, Path]) -> Paths:
    """Those that reach no enemy close up behind the nearest that does."""
    taken = [Base(path[-1], base.radius) for base, path in chargers.items()]
    routes = []
    for base in move.bases:
        if base in chargers:
            routes.append(chargers[base])
            continue
        front = min(taken, key=lambda other: gap(base, other))
        behind = shifted(front.centre, heading(front.centre, base.centre), _BEHIND * base.radius)
        if not move.table.ground.is_open(front.centre, behind):
            behind = front.centre
        place = move.nearest_free(Base(behind, base.radius), taken, within=3) or base
        taken.append(place)
        routes.append(move.route(base, place.centre))
    return move.follow(routes)


def step_clear(move: Manoeuvre, enemies: Sequence[Base], distance: float) -> Paths:
    """Each model that is too close takes the shortest straight step that it can to get clear."""
    ends = list(move.bases)
    paths: list[Path] = list(move.standing_still)
    for index, base in enumerate(move.bases):
        short = distance - least_gap([base], enemies)
        if short <= SLACK:
            continue
        nearest = min(enemies, key=lambda enemy: least_gap([base], [enemy]))
        straight_back = shifted(base.centre, heading(nearest.centre, base.centre), short)
        mates = ends[:index] + ends[index + 1 :]
        for point in spiral(straight_back, 2 * distance):
            place = Base(point, base.radius)
            if (
                least_gap([place], enemies) >= distance - SLACK
                and move.is_free(place, mates)
                and not move.path_fault((base.centre, point), base)
            ):
                ends[index], paths[index] = place, (base.centre, point)
                break
    return tuple(paths)
