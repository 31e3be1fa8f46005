"""The ground that one base can reach with a move, as a shape to draw."""

from math import dist, tau

import shapely

from game.geometry.movement.manoeuvre import Manoeuvre
from game.geometry.plane import Base, Point, lerp, polar

_RAYS = 72
_SLIVER = 0.3  # Gaps between fans of up to twice this are closed.
_MAX_CORNERS = 30


def reachable(move: Manoeuvre, base: Base) -> shapely.Geometry:
    """The union of triangle fans of straight walks, from the start and from each corner."""
    ground, router = move.table.ground, move.table.router(base.radius)
    fans = [_fan(move, base.centre, base.radius, move.allowance, 2 * _RAYS)]
    corners = [each.at for each in router.waypoints if dist(each.at, base.centre) < move.allowance]
    step = len(corners) // _MAX_CORNERS + 1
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
        end = polar(at, allowance, tau * index / rays)
        tips.append(lerp(at, end, max(move.table.ground.reach((at, end), radius, allowance), 1e-3)))
    return shapely.Polygon(tips).buffer(0)
