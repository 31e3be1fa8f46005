"""An event on show, with all that its animation needs to know."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.engine.dice import successes
from game.engine.events import Event, Rolled
from game.engine.narration import Defence, Moment
from game.engine.state import State

TUMBLE = 0.32
"""Seconds for which dice roll."""


class Timing(NamedTuple):
    """In seconds from an event's start."""

    hold: float = 0.0
    """Until the next event may begin."""
    told_at: float = 0.0
    """Until the table has shown what happened, and the log, cards and score may say so."""
    lasts: float = 0.0
    """Until the last of it has faded, if that is later. Play goes on meanwhile."""


class Volley(NamedTuple):
    """What the dice that follow a shot will say, so that its rounds can land as they do."""

    lands_at: float = 0.4
    hits: int | None = None
    """None if the roll to hit is still to be made."""
    dice: int = 0
    stopped: int = 0
    """By point defence, on the way."""
    stopped_at: float = 0.0
    defender: str = ""


@dataclass(eq=False)
class Cue:
    event: Event
    before: State
    after: State
    timing: Timing
    age: float = 0.0
    moment: Moment | None = None
    volley: Volley = field(default_factory=Volley)
    earlier: tuple[Event, ...] = ()
    """Of a roll: the shot and the rolls that led straight to it."""
    defence: Defence | None = None
    """Of a roll that is made against that shot."""
    layout: dict[str, Any] = field(default_factory=dict)
    """What its animation worked out in the first frame, and keeps."""

    @property
    def seconds(self) -> float:
        return max(self.timing.hold, self.timing.lasts)

    @property
    def progress(self) -> float:
        return min(self.age / self.seconds, 1) if self.seconds else 1.0

    @property
    def is_told(self) -> bool:
        return self.age >= self.timing.told_at


def passes(roll: Rolled) -> int:
    return successes(roll.checks[: len(roll.faces)], roll.faces[: len(roll.checks)])
