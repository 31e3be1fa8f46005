"""A game's history: each answer, with the states that it led through.

States share all that they have in common, so a history grows only by what each step changed.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.answers import Answer, Faces
from game.engine.events import Event
from game.engine.frames import Happening
from game.engine.sides import Side
from game.engine.state import State


@dataclass(frozen=True)
class Entry:
    """One answer and what it led to. The opening events and a rewind's mark have no answer."""

    side: Side | None
    answer: Answer | None
    happenings: tuple[Happening, ...]
    state: State
    """As it stood at the next question."""
    prompt: str = ""
    """What had been asked."""
    reason: str = ""
    """Why a bot chose it."""
    is_partial: bool = False
    """Its state was rebuilt from the log, and holds only the models, the turn and the score."""

    @classmethod
    def of_mark(cls, mark: Event, state: State) -> "Entry":
        """A line of the log that changes nothing."""
        return cls(mark.side, None, (Happening(mark, state),), state)

    @property
    def events(self) -> Sequence[Event]:
        return [event for event, _ in self.happenings]

    @property
    def is_decision(self) -> bool:
        return self.answer is not None and not isinstance(self.answer, Faces)

    @property
    def is_by_hand(self) -> bool:
        """A standing order gives its reason, as a bot does."""
        return self.is_decision and not self.reason


History = tuple[Entry, ...]


def shared_length(one: History, other: History) -> int:
    """How many entries two histories of one game have in common, before an undo parted them."""
    length = min(len(one), len(other))
    while length and one[length - 1] is not other[length - 1]:
        length -= 1
    return length
