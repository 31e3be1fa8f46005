"""Where an escort keeps station on its charge (M8)."""

from math import dist, hypot
from typing import NamedTuple

from game.bots.doctrine.context import UnitContext
from game.engine.events import Moved
from game.engine.units import Unit
from game.geometry.plane import Point, centroid, heading, offset, point_at, shifted
from game.rules.measuring import distance_between

# In inches.
_SPACING = 1.0  # Between an escort and its charge.
_CLOSE = 3.0  # Near enough to a charge that stands still.
_ON_STATION = 1.5


class Station(NamedTuple):
    at: Point
    pace: Point
    """How far its charge goes in a move."""


def station_on(ctx: UnitContext, charge: Unit) -> Station | None:
    """Abreast of where the charge will end this turn, out of its way. None if it is there."""
    unit, (pace, has_moved) = ctx.unit, _latest_move(ctx, charge)
    if hypot(*pace) < _ON_STATION:
        if distance_between(unit, charge) <= _CLOSE:
            return None
        pace, side = (0.0, 0.0), heading(charge.centre, unit.centre)
    else:
        (x, y), (right, down) = heading((0, 0), pace), offset(charge.centre, unit.centre)
        side = (-y, x) if x * down >= y * right else (y, -x)
    ahead = charge.centre if has_moved else shifted(charge.centre, pace)
    at = shifted(ahead, side, _half_width(charge) + _SPACING + _half_width(unit))
    (width, height), margin = ctx.state.board.size, unit.radius + _SPACING
    at = min(max(at[0], margin), width - margin), min(max(at[1], margin), height - margin)
    return Station(at, pace) if dist(unit.centre, at) > _ON_STATION else None


def _latest_move(ctx: UnitContext, unit: Unit) -> tuple[Point, bool]:
    """Its whole move, if that was in this turn or the one before, and whether it was in this."""
    moves = [(turn, move) for turn, move in ctx.memory.events(Moved) if move.unit == unit.id]
    if not moves or moves[-1][0] < ctx.state.turn - 1:
        return (0.0, 0.0), False
    turn, move = moves[-1]
    start, end = (centroid([point_at(path, at) for path in move.paths]) for at in (0, move.end))
    return offset(start, end), turn == ctx.state.turn


def _half_width(unit: Unit) -> float:
    return max(dist(unit.centre, at) + radius for at, radius in unit.bases)
