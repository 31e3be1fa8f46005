"""Being in cover, wherever the shooter is. Bots and conditions ask this; a shot uses G7."""

from functools import lru_cache

from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Cover
from game.geometry.plane import Base
from game.geometry.terrain import Terrain


def has_cover(state: State, base: Base) -> bool:
    return _has_cover(state.table.terrain, base, state.rules.cover_distance)


def is_in_cover(state: State, unit: Unit) -> bool:
    if unit.has_oblongs:  # A6: any part of the base will do.
        covered = sum(any(has_cover(state, base) for base in each) for each in unit.outlines)
    else:
        covered = sum(has_cover(state, base) for base in unit.bases)
    return 2 * covered >= len(unit.models)


@lru_cache(maxsize=4096)
def _has_cover(terrain: Terrain, base: Base, cover_distance: float) -> bool:
    at, reach = base.centre, base.radius + cover_distance
    return any(
        each.touched(at, at, base.radius if each.traits.cover is Cover.TOUCHING else reach)
        for each in terrain.near(at, at, reach)
        if each.traits.cover in (Cover.TOUCHING, Cover.BEHIND)
    )
