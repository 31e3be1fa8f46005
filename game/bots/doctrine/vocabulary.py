"""How a game's options map onto the actions that all doctrines use."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, StrEnum, auto
from math import inf
from typing import ClassVar, Generic, NamedTuple, TypeVar

from game.engine.answers import Pick
from game.engine.questions import Choice
from game.engine.spelling import as_name
from game.engine.state import State
from game.engine.units import Unit

S = TypeVar("S", bound=State)
U = TypeVar("U", bound=Unit)


class Intent(Enum):
    """What an option does, in terms that all games share."""

    SHOOT = auto()
    ADVANCE = auto()
    """Move, and still be able to shoot."""
    RUN = auto()
    JUMP = auto()
    CHARGE = auto()
    WORK = auto()
    """Spend the action on a task (M4)."""
    WAIT = auto()
    """Stay put, as ready to react as the game allows."""
    GO_DOWN = auto()
    RALLY = auto()
    STOP_WAITING = auto()
    """Stop waiting or lying down, in order to take a new order."""
    ACTIVATE = auto()
    """Act next, in a game where the action is chosen afterwards."""
    HAND_OVER = auto()
    """Force an enemy to act next."""
    END_ROUND = auto()
    """Let the enemy act, and keep the side's remaining actions for later."""
    FORCED = auto()
    """An action that the rules force on a unit."""


class ReactionKind(StrEnum):
    """What a reaction does, in terms that all games share."""

    SHOOT = auto()
    DODGE = auto()
    PROTECT = auto()
    INTERRUPT = auto()


class Mount(NamedTuple):
    """A weapon that is aimed in a plot, or picked once a reaction has been declared."""

    name: str
    """The `Pick.action` that picks it."""
    label: str

    def is_called(self, words: str) -> bool:
        return as_name(words) in (as_name(self.name), as_name(self.label))


class Vocabulary(Generic[S, U]):
    """A game may subclass this. The defaults guess from the names of actions and reactions."""

    actions: ClassVar[Mapping[Intent, tuple[str, ...]]] = {
        Intent.SHOOT: ("shoot", "fire"),
        Intent.ADVANCE: ("advance", "move"),
        Intent.RUN: ("run", "move"),
        Intent.CHARGE: ("charge", "assault"),
        Intent.WAIT: ("overwatch", "ambush", "aim", "wait"),
        Intent.GO_DOWN: ("down", "duck", "hide"),
    }
    """The `Pick.action` names that carry out each intent. The `otherwise` bot decides the rest."""

    def picks(self, choice: Choice, intents: Iterable[Intent], unit: str = "") -> list[Pick]:
        """The unit's options with these intents, in the order given. Some may be illegal."""
        picks = [each.pick for each in choice.options if each.pick.unit in ("", unit)]
        actions = (self.actions.get(intent, ()) for intent in intents)
        return [pick for names in actions for pick in picks if pick.action in names]

    def reaction_kind(self, state: S, name: str) -> ReactionKind:
        return ReactionKind.DODGE if name in ("dodge", "evade") else ReactionKind.SHOOT

    def advance_range(self, state: S, unit: U) -> float:
        """How far it can move and still shoot."""
        return getattr(unit.profile, "move", inf)

    def mounts(self, state: S, unit: U) -> Sequence[Mount]:
        """In the order of a plot's weapons. A unit on the ground has none."""
        return ()

    def mounts_that_bear(self, state: S, unit: U, enemy: U, is_reacting: bool) -> Sequence[Mount]:
        """From where the two are given."""
        return ()

    def effort(self, state: S, unit: U) -> float:
        """Where a unit may act many times a turn, how much it has acted. At 1 it begins to tire."""
        return 0

    def is_dodging(self, state: S) -> bool:
        """Whether the move being asked for is part of a reaction."""
        return False
