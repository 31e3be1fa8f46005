"""Where a unit deploys or arrives (G15, M5)."""

from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Edge
from game.geometry.plane import Point

ZONE_DEPTH = 8.0
"""Inches from an edge, where no zone is given."""


def zone_of(state: State, unit: Unit) -> tuple[Point, ...]:
    """Its side's, unless it has an edge of its own."""
    if unit.edge:
        return _band(unit.edge, state.board.size)
    return state.mission.forces[unit.side].zone


def _band(edge: Edge, size: Point) -> tuple[Point, ...]:
    across = size[0] if edge in (Edge.EAST, Edge.WEST) else size[1]
    return edge.band(min(ZONE_DEPTH, across), size)
