"""The ground that one base can reach with a move, as a shape to draw."""

from math import dist, tau

import shapely

from game.geometry.movement.manoeuvre import Manoeuvre
from game.geometry.plane import Base, Point, lerp, polar

_RAYS = 72
_SLIVER = 0.3  # Gaps between fans of up to twice this are closed.
_MAX_BENDS = 30  # At corners, and as many again beside roads.


def reachable(move: Manoeuvre, base: Base) -> shapely.Geometry:
    """The union of triangle fans of straight walks, from the start and from each bend."""
    ground, router = move.table.ground, move.table.router(base.radius)
    fans = [_fan(move, base.centre, base.radius, move.allowance, 2 * _RAYS)]
    bends = []
    for waypoints in (router.corners, router.verge):
        near = [each.at for each in waypoints if dist(each.at, base.centre) < move.furthest]
        bends += near[:: len(near) // _MAX_BENDS + 1]
    for at in bends:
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
        end = polar(at, allowance * move.table.ground.top_speed, tau * index / rays)
        tips.append(lerp(at, end, max(move.table.ground.reach((at, end), radius, allowance), 1e-3)))
    return shapely.Polygon(tips).buffer(0)
