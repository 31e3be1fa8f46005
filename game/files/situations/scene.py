"""A situation as it is being played, and what each line of its script is."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Self

from game.engine.events import Event
from game.engine.position import Position
from game.engine.ruleset import Ruleset
from game.engine.state import State


@dataclass
class Scene:
    ruleset: Ruleset[Any, Any]
    position: Position
    events: list[Event] = field(default_factory=list)
    decided: int = 0
    """How many events came before the last decision."""
    read: int = 0
    """How many events `expect log` has gone past."""

    @property
    def state(self) -> State[Any]:
        return self.position.state

    def reach(self, position: Position) -> None:
        self.position = position
        self.events += [event for event, _ in position.happenings]


class UnmetError(Exception):
    """A line of the script did not hold. The message says what was so instead."""


class Statement(ABC):
    @classmethod
    @abstractmethod
    def read(cls, text: str, start: Scene) -> Self | None:
        """The statement, unless these words are some other kind. Its names are checked now."""

    @abstractmethod
    def run(self, scene: Scene) -> None:
        """Raise `UnmetError` if it does not hold, or cannot be done."""
