"""Units and their models (G2, A1). A game subclasses `Unit` to add its own fields."""

from dataclasses import MISSING, fields
from enum import StrEnum, auto
from itertools import chain
from typing import ClassVar, Generic, NamedTuple, Self

from propcache.api import cached_property
from typing_extensions import TypeVar

from game.engine.abilities import Ability, AbilityModifiers
from game.engine.profiles import ModelType, Profile, Weapon
from game.engine.quantities import AtLeastOne, Count, Facing
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.geometry.board import Edge
from game.geometry.footprints import Outline
from game.geometry.movement.mobility import Mobility
from game.geometry.plane import Base, Point, centroid

P = TypeVar("P", bound=Profile, covariant=True, default=Profile)

ON_CALL = 1000
"""The `arrives` of a reserve that comes only if an event or a task brings it on (M2)."""


@record
class Member(Generic[P]):
    """One kind of model in a mixed unit. Its profile's `models` is how many the unit began with."""

    kind: str
    profile: P


@record
class Model:
    number: int
    at: Point
    wounds: AtLeastOne = 1
    facing: Facing = 0.0
    member: Count = 0
    """Its place in its unit's `members`."""
    spent: tuple[int, ...] = ()
    """For each load that it has used, the weapon's place in its armament (A3)."""


class ReadyWeapon(NamedTuple):
    """A weapon that a model could fire now."""

    model: int
    """The model's index among the living."""
    slot: int
    """Its place in the model's armament."""
    weapon: Weapon
    reach: float
    abilities: AbilityModifiers = ()
    """Those that are counted in its reach."""


class Whereabouts(StrEnum):
    WAITING = auto()
    """Not yet deployed, or held in reserve."""
    ON_TABLE = auto()
    DESTROYED = auto()
    LEFT = auto()
    UNKNOWN = auto()
    """Only in an observation: an enemy of which the side does not know even that much (F2)."""


@record
class Unit(Generic[P]):
    listed_fields: ClassVar[tuple[str, ...]] = ()
    """A game's own fields that are part of its side's list, and so are never secret (F2)."""

    id: str
    name: str
    side: Side
    kind: str
    """The key of its profile."""
    profile: P
    """In a mixed unit, the first member's. Rules ask `leader` or `profiles`."""
    models: tuple[Model, ...]
    """The living ones, with the leader first."""
    strength: AtLeastOne
    """How many models it began with."""
    whereabouts: Whereabouts = Whereabouts.ON_TABLE
    arrives: int = 0
    """The turn on which it comes from reserve, or 0."""
    members: tuple[Member[P], ...] = ()
    """Empty unless it is mixed."""
    abilities: tuple[Ability, ...] = ()
    """All that its profiles and weapons list by key, so two armies may use one key differently."""
    used: tuple[str, ...] = ()
    """The key of a limited ability, for each time that it has been used (A11)."""
    has_fired: bool = False
    last_shot_at: Count | None = None
    """A turn. Both are for conditions, and are kept only if there are abilities or events."""
    hidden: bool = False
    """As far as its own side can tell (F3). `State.is_hidden` has the truth."""
    group: str = ""
    edge: Edge | None = None
    """By which it arrives, if that is not its side's (M5)."""

    @property
    def is_on_call(self) -> bool:
        return self.arrives == ON_CALL

    @property
    def on_table(self) -> bool:
        return self.whereabouts is Whereabouts.ON_TABLE

    @cached_property
    def as_listed(self) -> Self:
        """What the enemy knows of it without ever having seen it (F2)."""
        listed = "arrives", "members", "abilities", "group", "edge", *self.listed_fields
        secret = (each for each in fields(self) if each.name not in listed)
        blank = {each.name: each.default for each in secret if each.default is not MISSING}
        kinds = [place for place, (_, count) in enumerate(self.makeup) for _ in range(count)]
        models = tuple(
            Model(number, (0.0, 0.0), self.makeup[kind][0].profile.wounds, member=kind)
            for number, kind in enumerate(kinds)
        )
        return evolve(self, **blank | {"models": models, "whereabouts": Whereabouts.UNKNOWN})

    def profile_of(self, model: Model) -> P:
        return self.members[model.member].profile if self.members else self.profile

    @cached_property
    def profiles(self) -> tuple[P, ...]:
        """One for each living model."""
        if not self.members:
            return (self.profile,) * len(self.models)
        return tuple(self.members[model.member].profile for model in self.models)

    @property
    def leader(self) -> P:
        """The profile of the model that leads it now, on which it tests (A1)."""
        return self.profile_of(self.models[0]) if self.members and self.models else self.profile

    @property
    def makeup(self) -> tuple[tuple[Member[P], int], ...]:
        """Each kind of model, with how many of them it began with, whether it is mixed or not."""
        mixed = tuple((each, each.profile.models) for each in self.members)
        return mixed or ((Member(self.kind, self.profile), self.strength),)

    def has_type(self, kind: ModelType) -> bool:
        """Whether any of its living models is of this type (A5)."""
        if not self.members:
            return self.profile.model_type is kind
        return any(each.model_type is kind for each in self.profiles)

    @property
    def _kinds(self) -> tuple[P, ...]:
        """Each living kind of model at least once."""
        return self.profiles if self.members else (self.profile,)

    @cached_property
    def mobility(self) -> Mobility:
        """How it moves, by the types of its living models (A5)."""
        types = {each.model_type for each in self._kinds}
        if ModelType.VEHICLE in types:
            return Mobility.VEHICLE if len(types) == 1 else Mobility.ESCORTED
        return Mobility.MOUNTED if ModelType.MOUNTED in types else Mobility.FOOT

    @property
    def facing_matters(self) -> bool:
        """Whether any of its living models has an oblong base, an arc, a flank or a rear (A6)."""
        return any(each.facing_matters for each in self._kinds)

    @cached_property
    def loaded_weapons(self) -> tuple[ReadyWeapon, ...]:
        """Those with no limit or with loads left, in the order of the models (A3)."""
        return tuple(
            ReadyWeapon(index, slot, weapon, weapon.max_range)
            for index, (model, profile) in enumerate(zip(self.models, self.profiles, strict=True))
            for slot, weapon in enumerate(profile.armament)
            if not weapon.loads or model.spent.count(slot) < weapon.loads
        )

    @cached_property
    def longest_range(self) -> float:
        return max((each.reach for each in self.loaded_weapons if not each.weapon.smoke), default=0)

    @cached_property
    def weapon_names(self) -> tuple[str, ...]:
        """Each that its living models carry to shoot with, loaded or not."""
        weapons = (weapon for each in self._kinds for weapon in each.armament)
        return tuple(dict.fromkeys(each.name for each in weapons if not each.smoke))

    @property
    def half_length(self) -> float:
        """Of its longest base."""
        return max(each.footprint.length for each in self.profiles) / 2

    @cached_property
    def radius(self) -> float:
        """Half the width of its widest base."""
        if not self.members:
            return self.profile.footprint.radius
        return max(each.footprint.radius for each in self.profiles or (self.profile,))

    @property
    def has_oblongs(self) -> bool:
        if not self.members:
            return self.profile.footprint.is_oblong
        return any(each.footprint.is_oblong for each in self.profiles)

    @cached_property
    def bases(self) -> tuple[Base, ...]:
        """For each model, the circle by which it routes. An oblong covers more (A6)."""
        if not self.members:
            radius = self.profile.footprint.radius
            return tuple(Base(model.at, radius) for model in self.models)
        return tuple(Base(each.at, self.profile_of(each).footprint.radius) for each in self.models)

    @cached_property
    def outlines(self) -> tuple[Outline, ...]:
        """One for each model: its whole base (A6)."""
        if not self.has_oblongs:
            return tuple(zip(self.bases))
        return tuple(self.profile_of(m).footprint.outline(m.at, m.facing) for m in self.models)

    @cached_property
    def circles(self) -> tuple[Base, ...]:
        """All the ground that its bases cover, for sight, range and standing."""
        return tuple(chain(*self.outlines)) if self.has_oblongs else self.bases

    @cached_property
    def centre(self) -> Point:
        return centroid([model.at for model in self.models])

    @cached_property
    def wounds(self) -> int:
        return sum(model.wounds for model in self.models)

    @property
    def full_wounds(self) -> int:
        return sum(member.profile.wounds * count for member, count in self.makeup)

    @cached_property
    def full_value(self) -> float:
        return sum(member.profile.cost * count for member, count in self.makeup)

    @cached_property
    def value(self) -> float:
        """What its living models are worth, less their wounds."""
        if not self.members:
            return self.profile.cost * self.wounds / self.profile.wounds
        pairs = zip(self.models, self.profiles, strict=True)
        return sum(profile.cost * model.wounds / profile.wounds for model, profile in pairs)
