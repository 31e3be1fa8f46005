"""What can be said of one unit. Each is a condition on the unit itself, and on "enemy"."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import dist

from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Kind
from game.geometry.footprints import Outline
from game.geometry.plane import Point
from game.geometry.zones import leg_in_circle
from game.rules.cover import is_in_cover

Status = Callable[[State, Unit], bool]


def _mostly(is_there: Callable[[State, Outline], bool]) -> Status:
    """Half its models or more, as for cover (G7)."""

    def status(state: State, unit: Unit) -> bool:
        return 2 * sum(is_there(state, each) for each in unit.outlines) >= len(unit.models)

    return status


def _touches(kind: Kind, state: State, base: Outline) -> bool:
    return any(
        each.kind is kind and each.touched(at, at, radius)
        for at, radius in base
        for each in state.table.terrain.near(at, at, radius)
    )


def _is_on_a_roof(state: State, base: Outline) -> bool:
    return state.table.ground.roof_level(base[0].centre) > 0


def _is_high(state: State, base: Outline) -> bool:
    return _is_on_a_roof(state, base) or _touches(Kind.HILL, state, base)


def _is_on_a_road(state: State, base: Outline) -> bool:
    def is_on(a: Point, b: Point, width: float) -> bool:
        return leg_in_circle(a, b, base[0].centre, width / 2) is not None

    roads = state.board.roads
    return any(is_on(a, b, road.width) for road in roads for a, b in pairwise(road.points))


def _is_in_smoke(state: State, base: Outline) -> bool:
    return any(dist(base[0].centre, cloud.at) <= cloud.diameter / 2 for cloud in state.clouds)


OF_THE_UNIT: dict[str, Status] = {
    "shaken": lambda state, unit: state.is_shaken(unit),
    "moved": lambda state, unit: state.has_moved(unit),
    "stationary": lambda state, unit: not state.has_moved(unit),
    "wounded": lambda _, unit: unit.wounds < unit.full_wounds,
    "at half strength": lambda _, unit: 2 * unit.wounds <= unit.full_wounds,
    "at full strength": lambda _, unit: unit.wounds >= unit.full_wounds,
}
OF_ITS_GROUND: dict[str, Status] = {
    "in cover": is_in_cover,
    "in smoke": _mostly(_is_in_smoke),
    "in woods": _mostly(partial(_touches, Kind.WOODS)),
    "in rough ground": _mostly(partial(_touches, Kind.ROUGH)),
    "in a nebula": _mostly(partial(_touches, Kind.NEBULA)),
    "on a road": _mostly(_is_on_a_road),
    "on a hill": _mostly(partial(_touches, Kind.HILL)),
    "on a roof": _mostly(_is_on_a_roof),
    "on high ground": _mostly(_is_high),
}
