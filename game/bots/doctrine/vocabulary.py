"""What a game's options mean in the words that all games share, so that one doctrine fits all."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import Any, ClassVar, Generic, TypeVar

from game.engine.state import State
from game.engine.units import Unit

S = TypeVar("S", bound=State[Any])
U = TypeVar("U", bound=Unit)


class Deed(Enum):
    """What picking an option comes to."""

    SHOOT = auto()
    ADVANCE = auto()
    """Move, and still be able to shoot."""
    RUN = auto()
    CHARGE = auto()
    WATCH = auto()
    """Stay put, as ready to react as the game allows."""
    GO_DOWN = auto()
    RALLY = auto()
    STAND_TO = auto()
    """Stop watching or lying down, so as to take a new order."""
    GO_NEXT = auto()
    """Be the next to act, whatever it will then do."""
    REST = auto()
    """Let the enemy go, and keep the side's remaining actions for later."""
    COMPLY = auto()
    """Do what the rules leave a unit no choice about."""


class Response(StrEnum):
    """What a reaction comes to."""

    SHOOT = auto()
    DODGE = auto()
    PROTECT = auto()
    INTERRUPT = auto()


class Phrasebook(Generic[S, U]):
    """What a game leaves out here, a doctrine leaves to its bot."""

    actions: ClassVar[Mapping[Deed, tuple[str, ...]]] = {}
    """For each deed, the `Pick.action`s that do it."""

    def responses(self, state: S) -> Mapping[str, Response]:
        """By the name of each reaction."""
        return {}

    def reach(self, state: S, unit: U) -> float:
        """How far the unit can shoot."""
        return 0

    def pace(self, state: S, unit: U) -> float:
        """How far it can move and still shoot."""
        return 0

    def is_shaken(self, unit: U) -> bool:
        return False

    def effort(self, state: S, unit: U) -> float:
        """Where a unit may act many times a turn, how much it has done; at 1 it begins to tire."""
        return 0

    def is_dodging(self, state: S) -> bool:
        """Whether the move that is being asked for is a reaction's."""
        return False
