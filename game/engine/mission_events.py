"""What the log says of a mission's events and tasks (M1-M4)."""

from dataclasses import KW_ONLY
from enum import StrEnum, auto

from game.engine.events import Event
from game.engine.records import record


@record
class EventHappened(Event, tag="event_happened"):
    """`unit` set it off, if any did."""

    _: KW_ONLY
    name: str


@record
class EventLooped(Event, tag="event_looped"):
    """It kept setting itself off, and will not happen again (M2)."""

    _: KW_ONLY
    name: str


@record
class Message(Event, tag="message"):
    """What an event or a task says."""

    _: KW_ONLY
    words: str


class PieceChange(StrEnum):
    REMOVE = auto()
    PLACE = auto()
    OPEN = auto()
    SHUT = auto()
    LOCK = auto()

    @property
    def participle(self) -> str:
        """
        >>> [each.participle for each in PieceChange]
        ['removed', 'placed', 'opened', 'shut', 'locked']
        """
        return self.value if self is PieceChange.SHUT else f"{self.removesuffix('e')}ed"


@record
class TerrainChanged(Event, tag="terrain_changed"):
    _: KW_ONLY
    piece: str
    """The name of each piece that changed."""
    change: PieceChange
    pieces: tuple[int, ...]
    """Their places in the board's `terrain`."""


@record
class Struck(Event, tag="struck"):
    """`unit` took hits that came from no enemy."""

    _: KW_ONLY
    hits: int


@record
class RuleChanged(Event, tag="rule_changed"):
    _: KW_ONLY
    key: str


@record
class ExtraTurn(Event, tag="extra_turn"):
    """The game goes on for one more (M6)."""


@record
class TaskWorked(Event, tag="task_worked"):
    """`unit` spent an action on it."""

    _: KW_ONLY
    task: str


@record
class TaskDone(Event, tag="task_done"):
    _: KW_ONLY
    task: str
