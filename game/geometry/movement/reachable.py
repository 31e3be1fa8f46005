"""The ground that one base can reach with a move, as a shape to draw."""

from cmath import rect
from math import dist, tau

import shapely

from game.geometry.movement.manoeuvre import Manoeuvre
from game.geometry.plane import Base, Point, lerp, shifted

_RAYS = 72
_SLIVER = 0.3
_MOST_BENDS = 30


def reachable(move: Manoeuvre, base: Base) -> shapely.Geometry:
    """Fans of straight walks, from the start and from each corner that can be rounded."""
    ground, router = move.table.ground, move.table.router(base.radius)
    fans = [_fan(move, base.centre, base.radius, move.allowance, 2 * _RAYS)]
    corners = [each.at for each in router.waypoints if dist(each.at, base.centre) < move.allowance]
    step = len(corners) // _MOST_BENDS + 1
    for at in corners[::step]:
        if path := router.route(base.centre, at, limit=move.allowance):
            left = move.allowance - ground.cost(path, base.radius)
            fans.append(_fan(move, at, base.radius, left, _RAYS // 2))
    # Widened and narrowed again, which closes the slivers between one fan's rays and the next's.
    return shapely.union_all(fans).buffer(base.radius + _SLIVER).buffer(-_SLIVER).simplify(0.02)


def _fan(
    move: Manoeuvre, at: Point, radius: float, allowance: float, rays: int
) -> shapely.Geometry:
    tips = []
    for index in range(rays):
        way = rect(allowance, tau * index / rays)
        end = shifted(at, (way.real, way.imag))
        tips.append(lerp(at, end, max(move.table.ground.reach((at, end), radius, allowance), 1e-3)))
    return shapely.Polygon(tips).buffer(0)
