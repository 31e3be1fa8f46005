"""What a side has seen happen. A doctrine has no other memory, so it survives a save or undo."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from propcache.api import cached_property

from game.engine.answers import Move, React
from game.engine.events import Event, Moved, TurnBegan
from game.engine.history import History
from game.engine.sides import Side
from game.engine.units import Unit
from game.geometry.plane import Point, centroid
from game.rules.fog.contact import GO_ON, HALT

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Memory:
    side: Side
    history: History = ()
    """As the side observed it."""

    def events(self, kind: type[E]) -> Iterator[tuple[int, E]]:
        """Each with the turn in which it happened."""
        return ((turn, event) for turn, event in self._by_kind[kind] if isinstance(event, kind))

    def moves(self, unit: Unit) -> list[Moved]:
        return [event for _, event in self.events(Moved) if event.unit == unit.id]

    def start(self, unit: Unit) -> Point:
        """Where a unit stood before it first moved."""
        moves = self.moves(unit)
        return centroid([path[0] for path in moves[0].paths]) if moves else unit.centre

    def latest_reaction(self, unit: Unit) -> str:
        """The name of the last that it declared, if any."""
        answers = (entry.answer for entry in reversed(self.history))
        return next((a.reaction for a in answers if isinstance(a, React) and a.unit == unit.id), "")

    @property
    def has_just_moved(self) -> bool:
        """Whether the side's last decision was where to move, or whether to go on with that."""
        ours = (e for e in reversed(self.history) if e.is_decision and e.side is self.side)
        answers = (entry.answer for entry in ours)
        return next((isinstance(each, Move) or each in (GO_ON, HALT) for each in answers), False)

    @cached_property
    def _by_kind(self) -> dict[type[Event], list[tuple[int, Event]]]:
        found, turn = defaultdict[type[Event], list[tuple[int, Event]]](list), 0
        for event in (event for entry in self.history for event in entry.events):
            turn = event.turn if isinstance(event, TurnBegan) else turn
            found[type(event)].append((turn, event))
        return found
