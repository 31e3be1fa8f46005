"""Whom a condition is about, and the units that its words can mean."""

from collections.abc import Container, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Protocol

from propcache.api import cached_property

from game.engine.identity_cache import identity_cache
from game.engine.mission_events import PieceChange
from game.engine.profiles import GroundProfile, ModelType
from game.engine.sides import Side
from game.engine.spelling import as_name, is_same_name
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.board import Board
from game.geometry.plane import Point
from game.rules.conditions.location import Location
from game.rules.fog.spotting import is_exposed
from game.rules.measuring import distance_between, is_within, sees

IT, A_FRIEND, AN_ENEMY = PRONOUNS = "it", "a friend", "an enemy"
TYPES = dict.fromkeys(("a vehicle", "vehicles"), ModelType.VEHICLE) | {str(t): t for t in ModelType}
"""The words that stand for any unit with a model of that type (A5)."""


class NamedPoint(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def at(self) -> Point: ...


@identity_cache
def names_of(unit: Unit) -> frozenset[str]:
    """Its id, its name, its group, and the key of each profile that it began with."""
    kinds = unit.kind, *(each.kind for each in unit.members)
    return frozenset(map(as_name, filter(None, (unit.id, unit.name, unit.group, *kinds))))


def is_among(words: str, names: Container[str]) -> bool:
    """
    >>> is_among("a Gun-Team", {"gun team"}), is_among("A Company", {"a company"})
    (True, True)
    """
    name = as_name(words)
    return name in names or name.removeprefix("a ").removeprefix("an ") in names


def is_named(state: State, unit: Unit, words: str) -> bool:
    """For any UNIT but a pronoun."""
    name, names = as_name(words), names_of(unit)
    if name in names:
        return True
    is_such = (
        is_among(words, names)
        or (name in TYPES and _has_type(unit, TYPES[name]))
        or name in side_names(state, unit.side)
    )
    # A unit that is called "A Company", "Foot" or "Red" keeps the name to itself.
    return is_such and not any(name in names_of(each) for each in state.units)


def side_names(state: State, side: Side) -> tuple[str, ...]:
    """The words that stand for any of a side's units (M1)."""
    return side, as_name(state.mission.forces[side].name)


def side_named(state: State, words: str) -> Side | None:
    name = as_name(words)
    sides = (side for side in Side if name in side_names(state, side))
    return Side(name) if name in tuple(Side) else next(sides, None)


@lru_cache(maxsize=256)
def pieces_named(board: Board, words: str) -> tuple[int, ...]:
    """Their places in the board's `terrain`. Several pieces can share a name (M3)."""
    return tuple(i for i, each in enumerate(board.terrain) if is_same_name(each.name, words))


def _has_type(unit: Unit, kind: ModelType) -> bool:
    return isinstance(unit.profile, GroundProfile) and unit.has_type(kind)


@dataclass(frozen=True)
class Context:
    """What the position alone can tell. A doctrine's subclass also remembers the game so far."""

    state: State
    unit: Unit
    opponent: Unit | None = None
    """The other unit in a shot, a melee or a reaction. Either unit may be placed elsewhere than
    `state` has it."""
    _: KW_ONLY
    is_reacting: bool = False
    is_melee: bool = False
    is_attacking: bool = False
    """It is the one that rolls to hit."""

    @cached_property
    def enemies(self) -> list[Unit]:
        """The units that "enemy" can mean, the nearest first."""
        if self.opponent:
            return [self.opponent] if self.opponent.models else []
        enemies = self.state.known_enemies(self.unit.side)
        return sorted(enemies, key=lambda enemy: distance_between(self.unit, enemy))

    @cached_property
    def friends(self) -> list[Unit]:
        return [each for each in self.state.on_table(self.unit.side) if each.id != self.unit.id]

    @cached_property
    def as_placed(self) -> State:
        """The position with the unit and its opponent where they are given."""
        return self.state.having(*filter(None, (self.unit, self.opponent)))

    @property
    def landmarks(self) -> Iterable[NamedPoint]:
        """Where two have one name, the first is meant."""
        return *self.state.mission.places, *self.state.mission.objectives

    def can_shoot(self, enemy: Unit) -> bool:
        """With no ability applied, since one may be waiting on this answer."""
        reach = self.state.weapon_range(self.unit)
        is_in_range = reach > 0 and is_within(self.unit, enemy, reach)
        return is_in_range and sees(self.state, self.unit, enemy)

    def is_named(self, other: Unit, words: str) -> bool:
        name = as_name(words)
        if name == IT:
            return other.id == self.unit.id
        if name in PRONOUNS:
            return (other.side is self.unit.side) == (name == A_FRIEND)
        return is_named(self.state, other, words)

    def named(self, words: str) -> list[Unit]:
        state = self.as_placed
        known = state.seen_by(self.unit.side) if state.has_fog else state
        return [unit for unit in known.units if self.is_named(unit, words)]

    def unknown(self, words: str = AN_ENEMY) -> list[Unit]:
        """Such enemies as its side does not know, each as it was last seen (F2)."""
        return [each for each in self.named(words) if each.whereabouts is Whereabouts.UNKNOWN]

    def marked(self, words: str = AN_ENEMY) -> list[Unit]:
        """Those of them that have a marker (F4)."""
        return [each for each in self.unknown(words) if self.state.last_seen(each.id)]

    def is_known(self, unit: Unit) -> bool:
        """A friend is known if its own side can tell that it is, or would be once it deployed."""
        state = self.state
        if unit.side is not self.unit.side:
            return unit.on_table
        if not state.unit(unit.id).on_table:
            return unit.id == self.unit.id and not (unit.hidden or state.rules.fog)
        return is_exposed(state, unit)

    def has_been_seen(self, unit: Unit) -> bool:
        if unit.side is self.unit.side:
            return self.is_known(unit) or self.has_made_contact(unit)
        has_come = unit.whereabouts not in (Whereabouts.WAITING, Whereabouts.UNKNOWN)
        return has_come or bool(self.state.sighting(unit.id))

    def has_happened(self, event: str) -> bool:
        return any(is_same_name(each.event, event) for each in self.state.progress.happened)

    def has_changed(self, piece: str, change: PieceChange) -> bool:
        changes = self.state.progress.changes
        return any(each is change and is_same_name(name, piece) for name, each in changes)

    def was_shot_at(self, unit: Unit) -> bool:
        return self.last_shot_at(unit) is not None

    def has_fired(self, words: str) -> bool:
        """Whether any such unit has."""
        return any(unit.has_fired for unit in self.named(words))

    def last_shot_at(self, unit: Unit) -> int | None:
        """The latest turn in which a unit was shot at."""
        return unit.last_shot_at

    def start(self, unit: Unit) -> Point:
        """Where a unit stood before it first moved. It needs `Needs.PAST_MOVES`."""
        raise NotImplementedError

    def has_made_contact(self, unit: Unit) -> bool:
        """Whether a friend has ever come into an enemy's sight. It needs `Needs.SECRETS`."""
        raise NotImplementedError

    def has_come_within(self, unit: Unit, place: Location, inches: float) -> bool:
        """Whether any move has taken a unit that near to a place. It needs `Needs.PAST_MOVES`."""
        raise NotImplementedError
