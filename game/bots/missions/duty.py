"""A ground unit's part in its side's mission."""

from enum import Enum, auto
from typing import NamedTuple

from game.bots.missions.journeys import Target
from game.bots.missions.tasks import WantedTask
from game.bots.missions.terrain import Way


class Role(Enum):
    # Assignments, which a unit goes on whatever the enemy does.
    RUN = auto()
    """For an exit."""
    WORK = auto()
    SEIZE = auto()
    WAIT = auto()
    """At an obstacle, for its way to be opened."""
    # Posts, which are shared out among the other units.
    OCCUPY = auto()
    ESCORT = auto()
    INTERCEPT = auto()
    GUARD = auto()
    HUNT = auto()
    SCOUT = auto()
    """An unarmed unit finds the enemy, and keeps it in sight for its side's artillery."""
    SHELTER = auto()
    STAND = auto()
    """Where it is, since its side is ahead."""

    @property
    def is_assignment(self) -> bool:
        return self in (Role.RUN, Role.WORK, Role.SEIZE, Role.WAIT)

    @property
    def is_pressing(self) -> bool:
        return self.is_assignment or self is Role.SHELTER


_PURPOSES = {
    Role.RUN: "to get away by {}",
    Role.WORK: "to get to {}",
    Role.SEIZE: "to be at {} in time",
    Role.WAIT: "to be ready when the way to {} opens",
    Role.OCCUPY: "to close on {}",
    Role.ESCORT: "to escort {}",
    Role.INTERCEPT: "to cut off {}",
    Role.GUARD: "to guard {}",
    Role.HUNT: "to hunt down {}",
    Role.SCOUT: "to get a sight of {}",
    Role.STAND: "to keep its side's lead",
    Role.SHELTER: "to keep out of harm's way",
}


class Duty(NamedTuple):
    role: Role
    name: str
    """Of the place or the unit that it is about."""
    target: Target
    points: float
    """Those that turn on it."""
    urgency: float = 0.0
    """Of an assignment: from 0 to 1, how little time there is to spare."""
    way: Way = Way((), 0)
    """Of an assignment."""
    task: WantedTask | None = None

    @property
    def purpose(self) -> str:
        """For a reason."""
        return _PURPOSES[self.role].format(self.name)

    @property
    def is_exact(self) -> bool:
        """It is of no use unless a base ends inside its target."""
        return self.role in (Role.RUN, Role.WORK, Role.SEIZE, Role.OCCUPY)
