"""What happened. The log, animation, replay and statistics all read these."""

from dataclasses import KW_ONLY
from enum import StrEnum, auto
from typing import Self

from game.engine.dice import Check
from game.engine.records import Tagged, evolve, record
from game.engine.sides import Side
from game.geometry.plane import Path, Point


@record
class Event(Tagged):
    text: str
    rule: str = ""
    _: KW_ONLY
    side: Side | None = None
    unit: str = ""
    target: str = ""
    secret: bool = False
    """Only `side` witnesses it (G17). An `Observation` holds just the events that its side did."""
    if_unknown: str | None = None
    """What a side that does not know `unit` reads instead. If None, it witnesses nothing (F2)."""

    def anonymous(self) -> Self:
        return evolve(self, text=self.if_unknown, unit="")


@record
class Note(Event, tag="note"):
    """Something that needs only its words."""


@record
class Aside(Event, tag="aside"):
    """A lesser note, such as why a unit could not react."""


@record
class Lapsed(Event, tag="lapsed"):
    """Something that waited during an interrupt can no longer happen (G13)."""


@record
class TurnBegan(Event, tag="turn_began"):
    _: KW_ONLY
    turn: int


@record
class Rolled(Event, tag="rolled"):
    _: KW_ONLY
    faces: tuple[int, ...]
    checks: tuple[Check, ...] = ()
    """What each die needed, if it was rolled against a number."""
    rollers: tuple[Side, ...] = ()
    """Whose each die is, in a roll that both sides make."""


@record
class Moved(Event, tag="moved"):
    """Models went from one fraction of their paths to another."""

    _: KW_ONLY
    models: tuple[int, ...]
    paths: tuple[Path, ...]
    start: float = 0.0
    end: float = 1.0
    facings: tuple[float, ...] = ()
    """How each model was then turned, if not along its leg (A6)."""
    is_withheld: bool = False
    """The mover's side is shown it only with a later part, so that it cannot tell why the move
    was split there (F6)."""
    withheld_from: float | None = None
    """The fraction at which those earlier parts began."""
    is_partly_seen: bool = False
    """The enemy did not see the whole of the move that this ends (F4)."""


@record
class Fired(Event, tag="fired"):
    _: KW_ONLY
    lines: tuple[tuple[Point, Point], ...]
    at_flank: bool = False
    """The target's `flank` or `rear` worsens a save against it (A6)."""

    def anonymous(self) -> Self:
        return evolve(super().anonymous(), lines=())


@record
class BlastLanded(Event, tag="blast_landed"):
    """A blast of `unit` was laid on a model of `target` (A8)."""

    _: KW_ONLY
    at: Point
    diameter: float


@record
class SmokeLaid(Event, tag="smoke_laid"):
    _: KW_ONLY
    at: Point
    diameter: float


@record
class SmokeLifted(Event, tag="smoke_lifted"):
    _: KW_ONLY
    at: Point
    diameter: float


@record
class AbilityUsed(Event, tag="ability_used"):
    _: KW_ONLY
    ability: str
    """Its name."""


@record
class Casualties(Event, tag="casualties"):
    """`unit` lost wounds, and perhaps models, to `target`."""

    _: KW_ONLY
    wounds: int
    fallen: tuple[Point, ...]


@record
class Destroyed(Event, tag="destroyed"):
    pass


@record
class Offered(Event, tag="offered"):
    """A window opened with these reactions in it."""

    _: KW_ONLY
    reactions: tuple[str, ...]


@record
class Reacted(Event, tag="reacted"):
    """A reaction was attempted."""

    _: KW_ONLY
    reaction: str


@record
class ReactionFailed(Event, tag="reaction_failed"):
    _: KW_ONLY
    reaction: str


@record
class Interrupted(Event, tag="interrupted"):
    """A reaction first halted this move before its end."""

    _: KW_ONLY
    at: Point


@record
class Sighted(Event, tag="sighted"):
    """`side` has come to know the enemy `unit`, perhaps because `target` found it (F3, F4)."""


@record
class LostSight(Event, tag="lost_sight"):
    """`side` no longer sees the enemy `unit` (F4)."""


class Reveal(StrEnum):
    """What ends a unit's hiding (F3)."""

    ATTACK = auto()
    MOVE = auto()
    OBJECTIVE = auto()
    SPOTTED = auto()
    EVENT = auto()


@record
class Revealed(Event, tag="revealed"):
    """`unit` is hidden no more. If its own side learns that only later, there is a second."""

    _: KW_ONLY
    how: Reveal


@record
class Scored(Event, tag="scored"):
    _: KW_ONLY
    points: float


@record
class Umpired(Event, tag="umpired"):
    """The position was changed by hand."""


@record
class GameEnded(Event, tag="game_ended"):
    """`side` won, or nobody did."""
