"""The courses open to a ship that evades first, as far as they alter the shot at it (DV17)."""

from collections.abc import Iterator, Sequence
from math import ceil, cos, dist, floor, sin, tau

import shapely

from game.geometry.plane import Point, heading, offset, shifted
from game.rules.delta_vector.battle import Ship, Weapon
from game.rules.delta_vector.helm import Helm

_SEGMENTS = 64  # To a quarter of a circle.
_INSET = 0.004  # Inches: more than a drawn circle's error.
_OUTLINE = 0.05  # How closely the points tried follow a region's outline.


def a_few_courses(helm: Helm, enemy: Ship) -> list[Point]:
    """Full thrust away from an enemy, and across its line of fire either way."""
    x, y = heading(enemy.at, helm.drift)
    return [shifted(helm.drift, way, helm.thrust) for way in ((x, y), (-y, x), (y, -x))]


def unlike_courses(helm: Helm, enemy: Ship, weapons: Sequence[Weapon]) -> list[Point]:
    """End points in every region of the thrust circle in which the enemy's dice may differ.

    Range, relative velocity and closing speed are each the same throughout a region. Sight and
    cover are not, so where something is in the way a region is tried all round its outline.
    """
    circle = _disc(helm.drift, helm.thrust)
    lines = [
        circle.boundary,
        *(shapely.intersection(each, circle) for each in _borders(helm, enemy, weapons)),
    ]
    regions = shapely.get_parts(shapely.polygonize([shapely.union_all(lines, grid_size=1e-7)]))
    points = list(shapely.point_on_surface(regions))
    if _is_cluttered(helm, enemy, circle):
        points += list(shapely.simplify(shapely.buffer(regions, -_INSET), _OUTLINE))
    found = (helm.within_thrust((x, y)) for x, y in shapely.get_coordinates(points).tolist())
    # A border that only touches the circle cuts off no region, but can be steered for.
    marks = enemy.at, shifted(helm.start, enemy.velocity)
    ways = (heading(helm.drift, mark) for mark in marks)
    touching = (shifted(helm.drift, way, sign * helm.thrust) for way in ways for sign in (1, -1))
    return [helm.drift, *touching, *found]


def _borders(helm: Helm, enemy: Ship, weapons: Sequence[Weapon]) -> Iterator[shapely.Geometry]:
    rules, radius = helm.state.rules, helm.ship.radius
    width, height = helm.state.board.size
    yield shapely.box(radius, radius, width - radius, height - radius).boundary
    yield from (_disc(enemy.at, weapon.range).boundary for weapon in weapons)
    if all(weapon.kind == "missile" for weapon in weapons):
        return
    in_step = shifted(helm.start, enemy.velocity)  # Where it ends if it matches velocities.
    for centre, step in ((enemy.at, rules.range_step), (in_step, rules.velocity_step)):
        apart = dist(centre, helm.drift)
        first, last = ceil((apart - helm.thrust) / step), floor((apart + helm.thrust) / step)
        yield from (_disc(centre, band * step).boundary for band in range(max(first, 1), last + 1))
    if any(weapon.kind == "kinetic" for weapon in weapons):
        # On each bearing from the enemy, the range at which the two close at just that speed.
        (x, y), turns = offset(enemy.at, in_step), 16 * _SEGMENTS
        ways = ((cos(tau * turn / turns), sin(tau * turn / turns)) for turn in range(turns + 1))
        yield shapely.LineString(
            [
                shifted(enemy.at, (u, v), max(x * u + y * v - rules.closing_speed, 0))
                for u, v in ways
            ]
        )


def _is_cluttered(helm: Helm, enemy: Ship, circle: shapely.Geometry) -> bool:
    """Whether terrain could screen or stop the ship, or another ship be where it would end."""
    state, radius = helm.state, helm.ship.radius
    swept = shapely.union(circle, shapely.MultiPoint([helm.start, enemy.at])).convex_hull
    margin = max(radius, enemy.radius) + state.rules.cover_distance
    pieces = (shapely.MultiPoint(each.points).convex_hull for each in state.board.terrain)
    return any(swept.distance(piece) <= margin for piece in pieces) or any(
        dist(each.at, helm.drift) <= helm.thrust + radius + each.radius
        for each in state.on_table()
        if each.id != helm.unit
    )


def _disc(centre: Point, radius: float) -> shapely.Polygon:
    return shapely.Point(centre).buffer(radius, quad_segs=_SEGMENTS)
