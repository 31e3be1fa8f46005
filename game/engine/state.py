"""A whole position, immutable, with its stack of frames."""

from math import inf
from typing import Any, Generic, Self

from propcache.api import cached_property
from typing_extensions import TypeVar

from game.engine.frames import Frame
from game.engine.markers import Cloud, Wreck
from game.engine.mission import Mission
from game.engine.options import Rules
from game.engine.profiles import GroundProfile, ModelType
from game.engine.records import evolve, record
from game.engine.sides import BySide, Side
from game.engine.units import Unit, Whereabouts
from game.geometry.board import Board
from game.geometry.table import Table, table_for

U = TypeVar("U", bound=Unit[Any], covariant=True, default=Any)


def table_under(board: Board, rules: Rules) -> Table:
    return table_for(board, rules.terrain_costs, rules.sight == "centres", rules.dead_ground)


@record
class Result:
    winner: Side | None
    reason: str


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

    def unit(self, unit_id: str) -> U:
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        raise KeyError(unit_id)

    def on_table(self, side: Side | None = None) -> list[U]:
        here = Whereabouts.ON_TABLE
        return [u for u in self.units if u.whereabouts is here and (not side or u.side is side)]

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
        """The position without what that side, or a spectator, may not know (G17)."""
        return self
