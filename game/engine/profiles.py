"""What one kind of model is and carries. A game subclasses these to add its own stats."""

from dataclasses import KW_ONLY
from enum import StrEnum, auto
from typing import Annotated, Any, Generic, Self

from annotated_types import Interval, MaxLen
from propcache.api import cached_property
from pydantic import BeforeValidator, TypeAdapter, model_validator
from typing_extensions import TypeVar

from game.engine.abilities import AbilityKeys
from game.engine.quantities import Arc, AtLeastOne, Count, Inches
from game.engine.records import Keyword, Unitless, as_key, record
from game.geometry.footprints import Footprint

MOST_WEAPONS = 8
"""On one profile."""
LONGEST_BASE = 5
"""In widths. Sight takes longer with each circle of an oblong (A6)."""
ALL_ROUND = 360.0
LARGEST_TEMPLATE = 24

Template = Annotated[float, Interval(ge=0, le=LARGEST_TEMPLATE)]
"""The diameter of a blast or a cloud; 0 for none."""

_Across = Annotated[float, Interval(ge=0.2, le=12)]
_ROUND, _OBLONG = TypeAdapter[float](_Across), TypeAdapter(tuple[_Across, _Across])


def _round_or_oblong(given: Any) -> float | tuple[float, float]:
    """Read as one or the other, so that a mistake gets one message and not one for each."""
    if not isinstance(given, list | tuple):
        return _ROUND.validate_python(given)
    width, length = _OBLONG.validate_python(given)
    if length < width:
        raise ValueError(f"is [width, length], and so must be [{length:g}, {width:g}]")
    if length > LONGEST_BASE * width:
        raise ValueError(f"can be at most {LONGEST_BASE} times as long as it is wide")
    return width, length


class ModelType(StrEnum):
    """A5"""

    FOOT = auto()
    MOUNTED = auto()
    VEHICLE = auto()


@record
class Weapon:
    """The keys that all ground games' weapons have (A3, A7-A11)."""

    name: str
    _: KW_ONLY
    shots: AtLeastOne = 1
    loads: Count = 0
    """How often each model can fire it in a game; 0 for no limit."""
    arc: Arc = ALL_ROUND
    min_range: Inches = 0
    blast: Template = 0
    smoke: Template = 0
    indirect: bool = False
    abilities: AbilityKeys = ()

    @property
    def max_range(self) -> float:
        raise NotImplementedError

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.min_range > self.max_range:
            raise ValueError(f'could never fire: min_range is over its range, {self.max_range:g}"')
        if self.blast and self.smoke:
            raise ValueError("cannot have both blast and smoke; make them two weapons")
        return self


@record
class Profile:
    name: str
    cost: Annotated[float, Interval(ge=0, le=1_000_000), Unitless("points")]
    """Points for each model."""
    models: AtLeastOne = 1
    """How many a unit has unless the scenario says otherwise."""
    base: Annotated[float | tuple[float, float], BeforeValidator(_round_or_oblong)] = 1.0
    """A diameter, or the width and length of an oblong."""
    wounds: AtLeastOne = 1
    icon: Keyword = "rifle"
    about: str = ""
    _: KW_ONLY
    abilities: AbilityKeys = ()
    picture: str = ""
    """The file of a photo of its miniature (A13)."""

    @cached_property
    def footprint(self) -> Footprint:
        base = self.base
        return Footprint(*base) if isinstance(base, tuple) else Footprint(base, base)

    @property
    def model_type(self) -> ModelType:
        return ModelType.FOOT

    @property
    def armament(self) -> tuple[Weapon, ...]:
        return ()

    @property
    def facing_matters(self) -> bool:
        return self.footprint.is_oblong


W = TypeVar("W", bound=Weapon, covariant=True, default=Weapon)

Weapons = Annotated[tuple[W, ...], MaxLen(MOST_WEAPONS)]


@record
class GroundProfile(Profile, Generic[W]):
    """A game narrows `weapon` and `weapons`. A profile has one of the two keys (A3)."""

    _: KW_ONLY
    type: ModelType = ModelType.FOOT
    move: Inches | None = None
    """Its ordinary move, if that is not its game's (A4)."""
    flank: Annotated[int, Interval(ge=0, le=20)] = 0
    rear: Annotated[int, Interval(ge=0, le=20)] = 0
    weapon: W | None = None
    weapons: Weapons[W] | None = None

    @property
    def model_type(self) -> ModelType:
        return self.type

    @cached_property
    def armament(self) -> tuple[W, ...]:
        return (self.weapon,) if self.weapon else self.weapons or ()

    @cached_property
    def facing_matters(self) -> bool:
        has_arc = any(weapon.arc < ALL_ROUND for weapon in self.armament)
        return self.footprint.is_oblong or has_arc or bool(self.flank or self.rear)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.weapon and self.weapons is not None:
            raise ValueError("has both weapon and weapons; list them all under weapons")
        if not self.weapon and self.weapons is None:
            raise ValueError("needs a weapon or weapons; for none, write weapons = []")
        names = [as_key(each.name) for each in self.armament]
        if twice := next((w.name for w in self.armament if names.count(as_key(w.name)) > 1), None):
            raise ValueError(f"has two weapons called {twice!r}; rename one")
        return self
