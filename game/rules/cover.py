"""Being in cover, wherever the shooter is. Bots and conditions ask this; a shot uses G7."""

from itertools import chain

from game.engine.profiles import ModelType
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Cover
from game.geometry.footprints import Outline
from game.geometry.plane import Base, least_gap
from game.geometry.table_cache import table_cache
from game.geometry.terrain import Terrain

PROTECTING = Cover.TOUCHING, Cover.BEHIND
CONCEALING = *PROTECTING, Cover.SEEN_OVER


def has_cover(state: State, base: Base) -> bool:
    return is_near_cover(state.table.terrain, base, state.rules.cover_distance, PROTECTING)


def conceals(state: State, base: Base) -> bool:
    """Whether a base is in or against cover, which may be a wall or an asteroid (F3)."""
    return is_near_cover(state.table.terrain, base, state.rules.cover_distance, CONCEALING)


def is_in_cover(state: State, unit: Unit) -> bool:
    """Any part of an oblong will do (A6), and to foot a vehicle is a barricade (A5)."""
    if not (state.has_vehicles or unit.has_oblongs):  # Bots ask this of every unit, very often.
        return 2 * sum(has_cover(state, base) for base in unit.bases) >= len(unit.models)
    vehicles, covered = [*chain(*vehicle_outlines(state))], 0
    for outline, profile in zip(unit.outlines, unit.profiles, strict=True):
        beside = vehicles if profile.model_type is ModelType.FOOT else ()
        is_screened = beside and least_gap(outline, beside) <= state.rules.cover_distance
        covered += is_screened or any(has_cover(state, base) for base in outline)
    return 2 * covered >= len(unit.models)


def vehicle_outlines(state: State) -> list[Outline]:
    return [
        outline
        for unit in state.on_table()
        if unit.has_type(ModelType.VEHICLE) and not state.is_hidden(unit)
        for outline, profile in zip(unit.outlines, unit.profiles, strict=True)
        if profile.model_type is ModelType.VEHICLE
    ]


@table_cache(maxsize=4096)
def is_near_cover(terrain: Terrain, base: Base, inches: float, kinds: tuple[Cover, ...]) -> bool:
    at, reach = base.centre, base.radius + inches
    return any(
        each.touched(at, at, base.radius if each.traits.cover is Cover.TOUCHING else reach)
        for each in terrain.near(at, at, reach)
        if each.traits.cover in kinds
    )
