"""What a game gives the window to show, as data. The window never asks which game it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from game.engine.profiles import ALL_ROUND, Profile
from game.engine.sides import BySide, Side
from game.engine.units import Unit
from game.geometry.footprints import Outline
from game.geometry.plane import Base, Path, Point


class Tone(StrEnum):
    PLAIN = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


class Readiness(StrEnum):
    """Where a unit stands in the turn."""

    TO_ACT = auto()
    ACTED = auto()
    NOT_DUE = auto()
    """Neither: it is the enemy's turn, say, or the game does not say."""


class Posture(StrEnum):
    """How a unit's soldiers are drawn."""

    STANDING = auto()
    KNEELING = auto()
    PRONE = auto()


class Token(NamedTuple):
    """A marker that lies beside a unit."""

    icon: str
    about: str
    text: str = ""
    tone: Tone = Tone.PLAIN


class Fan(NamedTuple):
    """The ground that one model covers: from a least range to a reach, within an arc (A7)."""

    base: Outline
    reach: float
    least: float = 0
    facing: float = 0
    arc: float = ALL_ROUND

    @property
    def has_blind_spot(self) -> bool:
        return bool(self.least) or self.arc < ALL_ROUND


class Ring(NamedTuple):
    """Everywhere within a radius of any of some points."""

    label: str
    centres: tuple[Point, ...]
    radius: float
    always: bool = False
    """Drawn even when its unit is not selected."""
    trigger: bool = False
    """An enemy's planned path gets a tick where it enters."""
    fans: tuple[Fan, ...] = ()
    """Its true shape, if it has a blind spot or its models differ."""

    @classmethod
    def around(
        cls, unit: Unit, name: str, inches: float, among: Iterable[int] | None = None, **flags: bool
    ) -> "Ring":
        """Measured from the edges of a unit's bases, or of those with some indexes."""
        bases = unit.outlines if among is None else map(unit.outlines.__getitem__, among)
        return cls.over(f'{name} {inches:g}"', [Fan(each, inches) for each in bases], **flags)

    @classmethod
    def over(cls, label: str, fans: Sequence[Fan], **flags: bool) -> "Ring":
        centres = tuple(circle.centre for fan in fans for circle in fan.base)
        radii = {fan.reach + fan.base[0].radius for fan in fans}
        is_plain = len(radii) < 2 and not any(fan.has_blind_spot for fan in fans)
        shape = () if is_plain else tuple(fans)
        return cls(label, centres, max(radii, default=0), fans=shape, **flags)

    @property
    def circles(self) -> list[Base]:
        """All that it covers, with any blind spots."""
        each_own = [Base(at, radius + fan.reach) for fan in self.fans for at, radius in fan.base]
        return each_own or [Base(at, self.radius) for at in self.centres]


class Link(NamedTuple):
    """A line on the table: a velocity, or the tie between two ships of a squadron."""

    start: Point
    end: Point
    arrow: bool = False


class Stat(NamedTuple):
    label: str
    value: str
    about: str = ""


class CardEntry(NamedTuple):
    """A weapon or an ability."""

    name: str
    text: str
    about: tuple[str, ...] = ()
    """The lines of its tooltip."""
    is_spent: bool = False

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.name, self.text)))


class CardMember(NamedTuple):
    """One kind of model in a mixed unit (A1)."""

    profile: Profile
    living: int
    text: str
    about: tuple[str, ...]

    @property
    def entry(self) -> CardEntry:
        number = f"{self.living} × " if self.living > 1 else ""
        return CardEntry(number + self.profile.name, self.text, self.about)


class Card(NamedTuple):
    stats: tuple[Stat, ...]
    lines: tuple[str, ...] = ()
    members: tuple[CardMember, ...] = ()
    weapons: tuple[CardEntry, ...] = ()
    abilities: tuple[CardEntry, ...] = ()

    @property
    def all_lines(self) -> tuple[str, ...]:
        """All but its stats, as plain text."""
        entries = *(each.entry for each in self.members), *self.weapons
        return *map(str, entries), *filter(None, [", ".join(map(str, self.abilities))]), *self.lines


class Gauge(NamedTuple):
    """Part of the top bar: a label, then a word or each side's counters (dice in the bag, AP)."""

    label: str
    about: str
    text: str = ""
    red: int = 0
    blue: int = 0
    unsure: BySide[int] = BySide(0, 0)
    """How many more counters each side may have, on account of its unknown units (F2)."""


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
    in_full: str = ""
    """The headline for use away from its button, if it would not be understood there."""
    setback: float = 0.0
    """What it is expected to cost its target besides wounds, as a share of that unit's worth."""
