"""How a game's events are to be told and shown, as data for the log and the animations."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from game.geometry.plane import Point


class Role(Enum):
    """What an event is to the log, which has one entry for each action."""

    HEADING = auto()
    """A turn, a round or a phase begins."""
    PRELUDE = auto()
    """It settles who acts next, and is folded into that action."""
    OPENING = auto()
    """An order or an activation. It begins an action, and stands for it until there is a deed."""
    REACTION = auto()
    DEED = auto()
    """What a unit does in its action: a move, a shot."""
    RESULT = auto()
    DETAIL = auto()
    """Dice, passes and bookkeeping, which are seen when their entry is opened."""
    NEWS = auto()
    """It belongs to no action, and has an entry of its own."""
    DEPLOYMENT = auto()
    SIGHTING = auto()


class MomentKind(Enum):
    DRAW = auto()
    """A die comes out of the bag."""
    TURN = auto()
    SURPRISE = auto()
    """A reaction that turns the tables, such as an ambush or a steal."""
    REACTION = auto()
    """Any other."""
    LOSS = auto()
    GAIN = auto()


class Moment(NamedTuple):
    """An event that deserves a flourish."""

    kind: MomentKind
    title: str
    icon: str = ""


class FireStyle(StrEnum):
    TRACER = auto()
    PULSE = auto()
    PLASMA = auto()
    BEAM = auto()
    SLUG = auto()
    """One fast round, from a railgun, a cannon or a marksman."""
    PELLETS = auto()
    FLAME = auto()
    MISSILE = auto()
    SHELL = auto()
    """It is lobbed (A9)."""


class Shot(NamedTuple):
    """One weapon's fire."""

    start: Point
    end: Point
    style: FireStyle
    rounds: int = 1


class Defence(Enum):
    """What a roll made against a shot stands for."""

    ARMOUR = auto()
    SHIELD = auto()
    POINT_DEFENCE = auto()
