"""What a game gives the window to show, as data. The window never asks which game it is."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from game.engine.sides import Side
from game.engine.units import Unit
from game.geometry.plane import Base, Path, Point


class Tone(StrEnum):
    PLAIN = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


class Token(NamedTuple):
    """A marker that lies beside a unit."""

    icon: str
    about: str
    text: str = ""
    tone: Tone = Tone.PLAIN


class Ring(NamedTuple):
    """Everywhere within a radius of any of some points."""

    label: str
    centres: tuple[Point, ...]
    radius: float
    always: bool = False
    """Drawn even when its unit is not selected."""
    trigger: bool = False
    """An enemy's planned path gets a tick where it enters."""

    @classmethod
    def around(cls, unit: Unit, name: str, inches: float, **flags: bool) -> "Ring":
        """Measured from the edges of a unit's bases, and labelled with its reach."""
        centres = tuple(circle.centre for circle in unit.circles)
        return cls(f'{name} {inches:g}"', centres, inches + unit.radius, **flags)


class Link(NamedTuple):
    """A line on the table: a velocity, or the tie between two ships of a squadron."""

    start: Point
    end: Point
    arrow: bool = False


class Stat(NamedTuple):
    label: str
    value: str
    about: str = ""


class Card(NamedTuple):
    stats: tuple[Stat, ...]
    lines: tuple[str, ...] = ()


class Gauge(NamedTuple):
    """Part of the top bar: a label, then a word or each side's counters (dice in the bag, AP)."""

    label: str
    about: str
    text: str = ""
    red: int = 0
    blue: int = 0


@dataclass(frozen=True)
class Waiting:
    """A line of the interrupt stack."""

    side: Side
    text: str
    unit: str = ""
    target: str = ""
    paths: tuple[Path, ...] = ()
    """A move under way: each living model's whole path."""
    done: float = 0.0

    @classmethod
    def of(cls, unit: Unit, doing: str, target: str = "") -> "Waiting":
        return cls(unit.side, f"{unit.name}: {doing}", unit.id, target)


class Spread(NamedTuple):
    """The chance of a unit losing each number of wounds, from none upwards."""

    unit: str
    chances: tuple[float, ...]
    victims: tuple[int, ...] = ()
    """The numbers of the models that can fall, in their order. If empty, any can."""
    at_most: tuple[float, ...] = ()
    """Given when a choice still to be made decides the odds. These are the chances after the
    costliest choice, and `chances` are those after the cheapest."""
    damages: tuple[tuple[tuple[int, ...], float], ...] = ()
    """Given if models need not fall in order: a model's number for each wound, and the chance."""

    @property
    def mean(self) -> float:
        return _mean(self.chances)

    @property
    def means(self) -> tuple[float, float]:
        """After the cheapest choice, and after the costliest."""
        return self.mean, _mean(self.at_most or self.chances)


def _mean(chances: tuple[float, ...]) -> float:
    return sum(lost * chance for lost, chance in enumerate(chances))


class Forecast(NamedTuple):
    headline: str
    lines: tuple[str, ...] = ()
    spreads: tuple[Spread, ...] = ()
    worth: float = 0.0
    """How good it is for whoever chooses. It ranks the points of a paused move."""
    paths: tuple[Path, ...] = ()
    """The way that the rules would move the unit."""
    is_best_weapon: bool = False
    """A choice of weapon would follow, and these are the odds with the best."""
    blasts: tuple[Base, ...] = ()
    """The circles that would be laid if their weapons hit (A8)."""
    weapons: tuple[str, ...] = ()
    """The names of those that would be fired, if the unit has more than one kind (A3)."""
