"""Where a unit under a doctrine lays smoke (A10)."""

from math import dist

from game.bots.doctrine.context import UnitContext
from game.engine.answers import Smoke
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point, heading, rounded, shifted
from game.rules.smoke import SmokeLaying

_POINTS_TRIED = 12  # On the line between two units.


def smoke_on(ctx: UnitContext, at: Point) -> Smoke | None:
    """A cloud that covers a point, unless one does already."""
    if any(dist(each.at, at) < each.diameter / 2 for each in ctx.state.clouds):
        return None
    laying = _laying(ctx)
    smoke = laying.propose(at) if laying.weapons else None
    cloud = smoke and laying.cloud(smoke)
    return smoke if cloud and dist(cloud.at, at) < cloud.diameter / 2 else None


def smoke_between(ctx: UnitContext, one: Unit, other: Unit) -> Smoke | None:
    """The cloud that cuts most of the sight between two units, if it cuts half or more."""
    laying = _laying(ctx)
    if not (laying.weapons and (lines := _sight_lines(ctx.state, one, other))):
        return None
    apart, way = dist(one.centre, other.centre), heading(one.centre, other.centre)
    reach = max(each.reach for each in laying.weapons)
    shares = [(n + 0.5) / _POINTS_TRIED for n in range(_POINTS_TRIED)]
    # Closer together within its own reach, since a grenade reaches little of a long line.
    distances = {share * length for share in shares for length in (apart, min(apart, reach))}
    left: dict[Smoke, int] = {}
    for inches in sorted(distances, reverse=True):  # Of equals, the one that hides most ground.
        smoke = Smoke(rounded(shifted(one.centre, way, inches), 2))
        if cloud := laying.cloud(smoke):
            screened = evolve(ctx.state, clouds=(*ctx.state.clouds, cloud))
            left[smoke] = _sight_lines(screened, one, other)
    best = min(left, key=left.__getitem__, default=None)
    return best if best and 2 * left[best] <= lines else None


def _laying(ctx: UnitContext) -> SmokeLaying:
    return SmokeLaying(ctx.unit.side, "", "A10", ctx.state, unit=ctx.unit.id)


def _sight_lines(state: State, one: Unit, other: Unit) -> int:
    return sum(map(sum, state.table.sight.between(one.circles, other.circles)))
