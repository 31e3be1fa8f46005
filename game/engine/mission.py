"""What a scenario asks of each side: where it starts and what it scores (G15, G16, M1-M6)."""

from enum import StrEnum, auto
from itertools import chain
from typing import Annotated

from annotated_types import Interval

from game.engine.quantities import AtLeastOne, Chance, Count, OneOrMore
from game.engine.records import Unitless, record
from game.engine.sides import BySide, Side
from game.engine.spelling import is_same_name
from game.engine.styles import ArmyStyle
from game.engine.units import Unit
from game.geometry.board import Edge
from game.geometry.plane import Coordinate, Point


@record
class Objective:
    name: str
    at: Point


class Aim(StrEnum):
    DESTROY = auto()
    """The named enemy unit."""
    LEAVE = auto()
    """By an edge: the named unit, or each of the side's units."""
    SURVIVE = auto()
    """To the end: the named unit, or each of the side's units."""
    HOLD = auto()
    """A place, when the game ends."""
    REACH = auto()
    """A zone, with any model, when the game ends."""
    TASK = auto()
    """The named one, done by this side (M5)."""


@record
class Goal:
    aim: Aim
    points: Annotated[float, Interval(ge=-1_000_000, le=1_000_000), Unitless("points")] = 1
    unit: str = ""
    """A unit's id, or a group."""
    edge: Edge | None = None
    at: Point | None = None
    zone: tuple[tuple[Coordinate, Coordinate], ...] = ()
    name: str = ""
    ends_game: bool = False
    """The game is scored as soon as this is met."""
    count: Count = 0
    """It scores once, when so many units have met it. With 0, each of them scores (M5)."""
    task: str = ""

    def names(self, unit: Unit) -> bool:
        """Whether it is about a unit of the side that it concerns."""
        return self.unit in ("", unit.id) or is_same_name(self.unit, unit.group)


@record
class ScriptedEvent:
    """M1"""

    name: str
    when: OneOrMore
    """All must hold."""
    do: OneOrMore
    chance: Chance = 1
    repeats: bool = False


TASK_RANGE = 1.0
"""Inches from a task's place to the edge of a base, measured round any wall (M4)."""


@record
class Task:
    """M4"""

    name: str
    at: Point
    units: OneOrMore = ()
    """Who may do it. If none is named, any unit may."""
    actions: AtLeastOne = 1
    do: OneOrMore = ()


@record
class Force:
    name: str
    edge: Edge
    zone: tuple[Point, ...]
    """Where it deploys, and where its reserves arrive."""
    goals: tuple[Goal, ...] = ()
    secret_goals: tuple[Goal, ...] = ()
    """The list from which it draws, in a game that has secret objectives."""
    must_meet_goal: bool = False
    """It loses unless it meets one of its goals, whatever the score."""
    colour: str = ""
    """Its army's, as "#rrggbb", if it has one (A13)."""
    briefing: str = ""
    style: ArmyStyle | None = None
    """Its army's, if it has chosen one (A13)."""


@record
class Mission:
    name: str
    """The scenario's file name, without its folder or ending."""
    title: str
    about: str
    forces: BySide[Force]
    objectives: tuple[Objective, ...] = ()
    first: Side | None = None
    """Who begins. If nobody is named, the sides roll for it."""
    places: tuple[Objective, ...] = ()
    """Points that score nothing, and that conditions may name (A11, M1)."""
    events: tuple[ScriptedEvent, ...] = ()
    tasks: tuple[Task, ...] = ()

    @property
    def effects(self) -> list[str]:
        """Each `do` of its events and tasks."""
        return [*chain(*(each.do for each in self.events), *(each.do for each in self.tasks))]

    def task(self, name: str) -> Task:
        return next(each for each in self.tasks if each.name == name)
