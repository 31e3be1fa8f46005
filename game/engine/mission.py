"""What a scenario asks of each side: where it starts and what it scores (G15, G16)."""

from enum import StrEnum, auto
from typing import Annotated

from annotated_types import Interval

from game.engine.records import Unitless, record
from game.engine.sides import BySide, Side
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


@record
class Goal:
    aim: Aim
    points: Annotated[float, Interval(ge=-1_000_000, le=1_000_000), Unitless("points")] = 1
    unit: str = ""
    edge: Edge | None = None
    at: Point | None = None
    zone: tuple[tuple[Coordinate, Coordinate], ...] = ()
    name: str = ""
    ends_game: bool = False
    """The game is scored as soon as this is met."""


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
    """Points that score nothing, and that an ability's conditions may name (A11)."""
