"""A whole position, immutable, with its stack of frames."""

from enum import StrEnum, auto
from math import inf
from typing import Any, Generic, Self

from propcache.api import cached_property
from typing_extensions import TypeVar

from game.engine.frames import Frame, Monitor
from game.engine.markers import Cloud, Wreck
from game.engine.mission import Mission
from game.engine.options import Rules
from game.engine.profiles import GroundProfile, ModelType
from game.engine.progress import NO_PROGRESS, Progress
from game.engine.records import evolve, record
from game.engine.redaction import redacted
from game.engine.sides import BySide, Side
from game.engine.sightings import Sighting
from game.engine.units import Unit, Whereabouts
from game.geometry.board import Board
from game.geometry.plane import Point
from game.geometry.table import Table, table_for

U = TypeVar("U", bound=Unit[Any], covariant=True, default=Any)


def table_under(board: Board, rules: Rules) -> Table:
    centres = rules.sight == "centres"
    return table_for(board, rules.terrain_costs, centres, rules.dead_ground, rules.sight_limit)


class Ending(StrEnum):
    """Why a game stopped."""

    TURN_LIMIT = auto()
    WIPE_OUT = auto()
    GOAL = auto()
    EVENT = auto()
    """Or a task."""
    CONCEDED = auto()


class Decider(StrEnum):
    """What a game's result came from, when it was scored (G16)."""

    POINTS = auto()
    TIE_BREAK = auto()
    DRAW = auto()


@record
class Result:
    winner: Side | None
    reason: str
    ending: Ending | None = None
    """A save of format 1 does not say."""
    decider: Decider | None = None


@record
class State(Generic[U]):
    """A game subclasses this, narrows `rules` and `units`, and adds what else it must track."""

    board: Board
    mission: Mission
    rules: Rules
    units: tuple[U, ...]
    stack: tuple[Frame, ...] = ()
    """What is still to happen, the next thing first."""
    turn: int = 0
    first: Side = Side.RED
    """Who was named, or won the roll, to begin (G15)."""
    score: BySide[float] = BySide(0.0, 0.0)
    result: Result | None = None
    clouds: tuple[Cloud, ...] = ()
    wrecks: tuple[Wreck, ...] = ()
    revealed: tuple[str, ...] = ()
    """The units that began hidden, and are no longer (F3)."""
    in_sight: tuple[str, ...] = ()
    """Under fog, the units that their enemy sees, or saw fall (F4)."""
    sightings: tuple[Sighting, ...] = ()
    """Of the units that have been seen, and are unknown again."""
    monitors: tuple[Monitor, ...] = ()
    progress: Progress = NO_PROGRESS

    @cached_property
    def table(self) -> Table:
        """With its smoke and wrecks, as foot find it."""
        table = table_under(self.board, self.rules)
        if not (self.clouds or self.wrecks):
            return table
        wreckage = tuple((f"the wreck of {each.name}", each.outline) for each in self.wrecks)
        return table.marked(tuple(each.circle for each in self.clouds), wreckage)

    @cached_property
    def has_abilities(self) -> bool:
        return any(unit.abilities for unit in self.units)

    @cached_property
    def has_vehicles(self) -> bool:
        return any(unit.has_type(ModelType.VEHICLE) for unit in self.units)

    @cached_property
    def has_fog(self) -> bool:
        """Whether any unit can be unknown in this battle. It is no secret, and never changes."""
        return bool(self.rules.fog or self.revealed) or any(unit.hidden for unit in self.units)

    def unit(self, unit_id: str) -> U:
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        raise KeyError(unit_id)

    def on_table(self, side: Side | None = None) -> list[U]:
        here = Whereabouts.ON_TABLE
        return [u for u in self.units if u.whereabouts is here and (not side or u.side is side)]

    def is_hidden(self, unit: Unit) -> bool:
        return unit.hidden and unit.id not in self.revealed

    def is_known(self, unit: Unit) -> bool:
        """Whether its enemy knows where it is, and in what state (F2-F4)."""
        if unit.whereabouts is Whereabouts.UNKNOWN or self.is_hidden(unit):
            return False
        return not self.rules.fog or unit.id in self.in_sight

    def can_be_unknown(self, unit: Unit) -> bool:
        """Whether there are, or have been, times at which its enemy may not know it."""
        return self.rules.fog or unit.hidden or unit.id in self.revealed

    def knows(self, side: Side | None, unit_id: str) -> bool:
        """A spectator knows what both sides do. An empty id is no secret."""
        return not unit_id or (unit := self.unit(unit_id)).side is side or self.is_known(unit)

    def known_enemies(self, side: Side) -> list[U]:
        """Those on the table that a side may target, and must plan its moves round (F3, F5)."""
        enemies = self.on_table(side.other)
        return [each for each in enemies if self.is_known(each)] if self.has_fog else enemies

    def unknown_enemies(self, side: Side) -> list[U]:
        """Any that a side does not know, apart from reserves that are not yet due."""
        enemies = (each for each in self.units if each.side is not side)
        return [each for each in enemies if not (self.is_known(each) or self.is_in_reserve(each))]

    def is_in_reserve(self, unit: Unit) -> bool:
        return unit.whereabouts is Whereabouts.WAITING and unit.arrives > self.turn

    def sighting(self, unit_id: str) -> Sighting | None:
        return next((each for each in self.sightings if each.unit == unit_id), None)

    def last_seen(self, unit_id: str) -> Point | None:
        """Where an unknown unit's marker stands, if it has one (F4)."""
        sighting = self.sighting(unit_id)
        return sighting.centre if sighting and sighting.is_marked else None

    def having(self, *changed: Unit) -> Self:
        """The same position with these units in place of those with the same ids."""
        by_id = {unit.id: unit for unit in changed}
        return evolve(self, units=tuple(by_id.get(unit.id, unit) for unit in self.units))

    def can_hold(self, unit: Any) -> bool:
        """Whether a unit is fit to hold an objective or a goal's place now (G16)."""
        return True

    def is_shaken(self, unit: Any) -> bool:
        """What the condition "shaken" means in this game."""
        return False

    def has_moved(self, unit: Any) -> bool:
        """What the condition "moved" means: its present or latest action takes it somewhere."""
        return False

    def weapon_range(self, unit: Any) -> float:
        """How far a unit can shoot: with its weapons, or else by its profile's `range`, if any."""
        if not isinstance(unit.profile, GroundProfile):
            return getattr(unit.profile, "range", inf)
        return float(unit.longest_range)

    def seen_by(self, side: Side | None) -> Self:
        """The position without what that side, or a spectator, may not know (G17, F2)."""
        if self.result or not self.has_fog:
            return self
        if side not in self._views:
            self._views[side] = redacted(self, side)
        return self._views[side]

    @cached_property
    def _views(self) -> dict[Side | None, Self]:
        return {}
