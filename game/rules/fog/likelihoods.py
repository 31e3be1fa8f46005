"""How likely an unknown unit is to be at each place, by what its enemy can tell (F8)."""

from collections.abc import Iterable
from math import dist, hypot
from typing import NamedTuple, TypeVar

import numpy as np
import shapely

from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.arrays import Flags, Floats
from game.geometry.footprints import bearing, direction
from game.geometry.movement.formations import Formation, form_up, slots
from game.geometry.movement.manoeuvre import Manoeuvre
from game.geometry.plane import Base, Point, centroid
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.fog.approaches import approaches_of
from game.rules.fog.places import Places, places_on
from game.rules.placing import facings_of, placed
from game.rules.zones import zone_of

U = TypeVar("U", bound=Unit)

_PROGRESS = 0.45  # The share of its reach that a unit is likely to have made good towards its aim.
# The inches over which a likelihood falls to 1/e.
_FROM_PROGRESS, _FROM_ZONE = 6.0, 24.0
_FROM_SIGHTING, _EACH_TURN_SINCE = 3.0, 3.0
# What a place counts for, beside an ordinary one.
_IN_COVER, _INACCESSIBLE, _IN_ENEMY_ZONE = 2.0, 0.01, 0.01


class Searched(NamedTuple):
    """The places where a side would find a unit."""

    in_sight: Flags
    spotted: Flags
    """Those where it would find even a hidden one (F3)."""


def searched_by(state: State, side: Side) -> Searched:
    """Now, and roughly: each unit looks from its middle."""
    places, rules = places_on(state), state.rules
    ranges = rules.spotting_range, rules.spotting_range * rules.open_ground_spotting
    eyes = tuple(map(middle_base, state.on_table(side)))
    return _searched(places, state.table, eyes, *ranges)


def middle_base(unit: Unit) -> Base:
    return min(unit.bases, key=lambda base: dist(base.centre, unit.centre))


@table_cache(maxsize=64)
def _searched(
    places: Places, table: Table, eyes: tuple[Base, ...], in_cover: float, in_the_open: float
) -> Searched:
    in_sight, spotted = np.zeros((2, len(places.points)), dtype=np.bool_)
    ranges = np.where(places.conceals, in_cover, in_the_open)
    for eye in eyes:
        seen = places.seen_from(table, eye)
        in_sight |= seen
        spotted |= seen & (places.distances_to(eye.centre) <= ranges + 2 * eye.radius)
    return Searched(in_sight, spotted)


def unknown_in(view: State[U]) -> list[U]:
    return [each for each in view.units if each.whereabouts is Whereabouts.UNKNOWN]


def reach_since_seen(ruleset: Ruleset, state: State, unit: Unit) -> float:
    """How far it can have gone from where it was last seen, or else from its zone."""
    sighting = state.sighting(unit.id)
    turns = state.turn - max(sighting.turn if sighting else unit.arrives, 1) + 1
    inches = ruleset.travel_range(state, unit, turns) if turns > 0 else 0
    return min(inches, hypot(*state.board.size))


def likelihoods(state: State, unit: Unit, reach: float) -> Floats:
    """In proportion, and 0 beyond its reach. They leave out what its enemy sees."""
    places, own = places_on(state), approaches_of(state, unit.side)
    weights = np.where(own.is_accessible, 1, _INACCESSIBLE) * has_room(state, unit)
    if sighting := state.sighting(unit.id):
        origin, gone = sighting.centre, places.distances_to(sighting.centre)
        spread = _FROM_SIGHTING + _EACH_TURN_SINCE * (state.turn - sighting.turn)
    elif unit.edge:
        zone = zone_of(state, unit)
        origin, spread = centroid(zone), _FROM_ZONE
        gone = shapely.distance(shapely.Polygon(zone), shapely.points(places.points))
    else:
        origin, gone = centroid(state.mission.forces[unit.side].zone), own.from_zone
        spread = _FROM_ZONE
    weights *= np.exp(-gone / spread) * (gone <= reach)
    if unit.hidden:
        theirs = approaches_of(state, unit.side.other)
        weights *= np.where(theirs.from_zone, 1, _IN_ENEMY_ZONE)
        return np.asarray(weights * theirs.ambush_ratings(state.weapon_range(unit)) ** 2)
    to_go = max(own.to_go_from(origin) - _PROGRESS * reach, 0)
    weights *= np.exp(-abs(own.to_go - to_go) / _FROM_PROGRESS)
    return np.asarray(weights * np.where(places.has_cover, _IN_COVER, 1))


def has_room(state: State, unit: Unit) -> Flags:
    """Where its widest base could stand, were the table empty."""
    return places_on(state).with_room(state.table.unmarked.for_mover(unit.mobility), unit.radius)


def standing_at(state: State, unit: U, at: Point, others: Iterable[Base] = ()) -> U | None:
    """On the table in a block that faces the enemy's zone, if there is room among `others`."""
    facing = bearing(at, centroid(state.mission.forces[unit.side.other].zone))
    table = state.table.for_mover(unit.mobility)
    there: U | None = _formed_up(table, state.rules.coherency, unit, at, facing, tuple(others))
    return there


@table_cache(maxsize=512)  # A bot asks about the same few places at each of its decisions.
def _formed_up(
    table: Table, coherency: float, unit: U, at: Point, facing: float, others: tuple[Base, ...]
) -> U | None:
    facings = (facing,) * len(unit.models)
    unit = placed(unit, (at for _ in unit.models), facings)
    prints = tuple(each.footprint for each in unit.profiles) if unit.has_oblongs else ()
    move = Manoeuvre(
        table,
        unit.bases,
        others,
        (),
        0,
        coherency=coherency,
        facings=facings_of(unit),
        footprints=prints,
    )
    wanted = slots(move.bases, Formation.BLOCK, at, direction(facing), prints)
    if not (points := form_up(move, wanted, at)):
        return None
    there = evolve(placed(unit, points), whereabouts=Whereabouts.ON_TABLE)
    return there if move.is_one_group(there.circles) else None
