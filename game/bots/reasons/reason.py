"""Why an answer is good or bad, in a player's words."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from game.engine.units import Unit
from game.rules.wording import listed

_MOST_NAMED = 3


class Idea(StrEnum):
    """The name of a tactic or, from `EXPOSED` on, of a mistake."""

    ADVANCE = "Advance"
    AIM = "Aim"
    AMBUSH = "Ambush"
    ASSAULT = "Assault"
    BAIT = "Bait"
    BRAKE = "Brake"
    COVER = "Take cover"
    DEAD_GROUND = "Use dead ground"
    DENY = "Deny the objective"
    DEPLOY = "Deploy"
    DRAW_REACTION = "Draw the reaction"
    ESCAPE = "Get away"
    ESCORT = "Escort"
    EVADE = "Evade"
    EXIT = "Run for the exit"
    FACE = "Face the threat"
    FALL_BACK = "Fall back"
    FIND_A_SHOT = "Find a shot"
    FLANK = "Flank"
    FOCUS = "Focus fire"
    FORCE = "Make them go first"
    FORMATION = "Keep formation"
    GO_FIRST = "Go first"
    HALT = "Halt"
    HIDE = "Hide"
    HOLD = "Hold the objective"
    INTERCEPT = "Intercept"
    LAST_LINK = "Steal last"
    POINT_DEFENCE = "Point defence"
    PROTECT = "Protect"
    RALLY = "Rally"
    RETURN_FIRE = "Return fire"
    SCOUT = "Scout"
    SCREEN = "Screen"
    SHIELDS = "Shields"
    SHOOT = "Shoot"
    SKIRT = "Skirt the Control Zone"
    SPREAD_OUT = "Spread out"
    SPRING = "Spring the ambush"
    STEAL = "Steal first"
    STEER_CLEAR = "Steer clear"
    SUPPORT = "Support"
    SUPPRESS = "Suppress"
    SWAMP = "Swamp"
    TAKE = "Take the objective"
    TASK = "Do the task"
    WAIT = "Wait"

    EXPOSED = "Exposed"
    BAD_COURSE = "Bad course"
    GROUND_LOST = "Ground given up"
    MISSED_CHANCE = "Missed chance"
    OUT_OF_ORDER = "Wrong order"
    SLOW = "Too slow"
    TOO_SOON = "Too soon"
    WEAK_SHOT = "Weak shot"
    WORSE_ODDS = "Worse odds"


class Reason(NamedTuple):
    idea: Idea | None
    """None if no idea was recognised."""
    text: str
    """Whole sentences. A unit's name may be singular or plural, so it takes only modal verbs."""
    threats: tuple[str, ...] = ()
    """The ids of the enemies that it is about. All are known to the side."""
    friends: tuple[str, ...] = ()
    """The ids of the side's other units that gain."""

    @classmethod
    def of(
        cls, idea: Idea, text: str, threats: Iterable[Unit] = (), friends: Iterable[Unit] = ()
    ) -> "Reason":
        return cls(idea, text, _ids(threats), _ids(friends))

    def adding(self, text: str, threats: Iterable[Unit] = ()) -> "Reason":
        ids = tuple(dict.fromkeys((*self.threats, *_ids(threats))))
        return self._replace(text=f"{self.text} {text}".strip(), threats=ids)

    def __str__(self) -> str:
        return f"{self.idea}: {self.text}" if self.idea else self.text


def _ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.id for each in units))


def names(units: Iterable[Unit]) -> str:
    """The first few, and a count of the rest."""
    every = list({each.id: each.name for each in units}.values())
    if len(every) > _MOST_NAMED:
        every[_MOST_NAMED - 1 :] = [f"{len(every) - _MOST_NAMED + 1} others"]
    return listed(every)
