"""The context in which an event's conditions are tried. Unlike a side, it knows the truth (M1)."""

from collections.abc import Sequence
from dataclasses import dataclass

from propcache.api import cached_property

from game.engine.events import Event, Fired, Moved
from game.engine.mission_events import EventHappened, PieceChange, TerrainChanged
from game.engine.redaction import as_last_seen
from game.engine.spelling import is_same_name
from game.engine.units import Unit
from game.rules.conditions.context import AN_ENEMY, Context
from game.rules.conditions.location import Location
from game.rules.measuring import distance_between, sees

_ROUNDING = 1e-6  # Inches. A move that begins where it has just left a place has not passed it.


@dataclass(frozen=True, kw_only=True)
class RefereeContext(Context):
    """Its `after` conditions ask only about the present step. `triggers.py` remembers the rest."""

    bound: str = ""
    """The words that stand for `unit` alone: in "trucks is wounded", each truck in turn."""
    recent: Sequence[Event] = ()

    @cached_property
    def enemies(self) -> list[Unit]:
        enemies = self.state.on_table(self.unit.side.other)
        return sorted(enemies, key=lambda enemy: distance_between(self.unit, enemy))

    def named(self, words: str) -> list[Unit]:
        if words == self.bound:
            return [self.unit]
        return [unit for unit in self.state.units if self.is_named(unit, words)]

    def unknown(self, words: str = AN_ENEMY) -> list[Unit]:
        state = self.state
        units = (each for each in self.named(words) if each.on_table and not state.is_known(each))
        return [as_last_seen(u, seen) if (seen := state.sighting(u.id)) else u for u in units]

    def is_known(self, unit: Unit) -> bool:
        return unit.on_table and self.state.is_known(unit)

    def has_been_seen(self, unit: Unit) -> bool:
        """In plain view every unit is known, so it must also be in an enemy's sight."""
        if not unit.on_table or self.state.is_hidden(unit):
            return False
        return any(sees(self.state, each, unit) for each in self.state.on_table(unit.side.other))

    def has_happened(self, event: str) -> bool:
        names = (each.name for each in self.recent if isinstance(each, EventHappened))
        return any(is_same_name(each, event) for each in names)

    def has_changed(self, piece: str, change: PieceChange) -> bool:
        changes = (each for each in self.recent if isinstance(each, TerrainChanged))
        return any(each.change is change and is_same_name(each.piece, piece) for each in changes)

    def was_shot_at(self, unit: Unit) -> bool:
        return any(isinstance(each, Fired) and each.target == unit.id for each in self.recent)

    def has_fired(self, words: str) -> bool:
        shooters = {each.unit for each in self.recent if isinstance(each, Fired)}
        return bool(shooters) and any(unit.id in shooters for unit in self.named(words))

    def has_come_within(self, unit: Unit, place: Location, inches: float) -> bool:
        moves = (each for each in self.recent if isinstance(each, Moved) and each.unit == unit.id)
        return any(place.is_passed(each, unit, inches - _ROUNDING) for each in moves)
