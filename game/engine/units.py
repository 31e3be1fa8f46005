"""Units and their models (G2). A game subclasses `Profile` and `Unit` to add its own fields."""

from enum import StrEnum, auto
from functools import cached_property
from typing import Annotated

from annotated_types import Interval

from game.engine.records import Keyword, Unitless, record
from game.engine.sides import Side
from game.geometry.plane import Base, Point, centroid

Inches = Annotated[float, Interval(ge=0, le=1000)]
Count = Annotated[int, Interval(ge=0, le=100)]
AtLeastOne = Annotated[int, Interval(ge=1, le=100)]
Bonus = Annotated[int, Interval(ge=-20, le=20)]


@record
class Profile:
    """What one kind of model is and does."""

    name: str
    cost: Annotated[float, Interval(ge=0, le=1_000_000), Unitless("points")]
    """Points for each model."""
    models: AtLeastOne = 1
    """How many a unit has unless the scenario says otherwise."""
    base: Annotated[float, Interval(ge=0.2, le=12)] = 1.0
    """Diameter."""
    wounds: AtLeastOne = 1
    icon: Keyword = "rifle"
    about: str = ""


@record
class Model:
    number: int
    at: Point
    wounds: AtLeastOne = 1


class Whereabouts(StrEnum):
    WAITING = auto()
    """Not yet deployed, or held in reserve."""
    ON_TABLE = auto()
    DESTROYED = auto()
    LEFT = auto()


@record
class Unit:
    id: str
    name: str
    side: Side
    kind: str
    """The key of its profile."""
    profile: Profile
    models: tuple[Model, ...]
    """The living ones, with the leader first."""
    strength: AtLeastOne
    """How many models it began with."""
    whereabouts: Whereabouts = Whereabouts.ON_TABLE
    arrives: int = 0
    """The turn on which it comes from reserve, or 0."""

    @property
    def on_table(self) -> bool:
        return self.whereabouts is Whereabouts.ON_TABLE

    @property
    def radius(self) -> float:
        return self.profile.base / 2

    @cached_property
    def bases(self) -> tuple[Base, ...]:
        return tuple(Base(model.at, self.radius) for model in self.models)

    @cached_property
    def centre(self) -> Point:
        return centroid([model.at for model in self.models])

    @cached_property
    def wounds(self) -> int:
        return sum(model.wounds for model in self.models)

    @property
    def full_value(self) -> float:
        return self.profile.cost * self.strength

    @cached_property
    def value(self) -> float:
        """What its living models are worth, less their wounds."""
        return self.profile.cost * self.wounds / self.profile.wounds
