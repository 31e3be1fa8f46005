"""What a Delta Vector position holds: ships, their weapons, and the rules' numbers."""

from dataclasses import KW_ONLY
from typing import Annotated, Literal, Self

from annotated_types import Interval, Len
from pydantic import field_validator, model_validator

from game.engine.abilities import AbilityKeys
from game.engine.errors import SetupFault, suggest
from game.engine.frames import Frame
from game.engine.options import Offer, Rules
from game.engine.profiles import Profile
from game.engine.quantities import AtLeastOne, Count, Inches
from game.engine.records import Keyword, Unitless, evolve, record
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point, shifted

LEAST_CQ, MOST_CQ = 3, 9  # DV1

_Step = Annotated[float, Interval(ge=0.1, le=1000)]
_Speed = Annotated[float, Interval(ge=-100_000, le=100_000)]
_Die = Annotated[int, Interval(ge=6, le=20)]


@record
class Weapon:
    name: Keyword
    label: str
    kind: Literal["beam", "kinetic", "missile"]
    range: Inches
    damage: AtLeastOne = 1
    shots: AtLeastOne = 1
    loads: Count = 0
    """How often it can be fired in a game; 0 for no limit."""
    slow: Count = 0
    """Its penalty in a reaction (DV19)."""
    reacts: bool = True
    abilities: AbilityKeys = ()


@record
class ShipClass(Profile):
    _: KW_ONLY
    cq: Annotated[int, Interval(ge=LEAST_CQ, le=MOST_CQ)]
    thrust: Inches
    weapons: tuple[Keyword, ...] = ()
    relays: bool = False
    """It is a recon ship (DV9)."""

    @field_validator("base")
    @classmethod
    def _check_round(cls, base: float | tuple[float, float]) -> float:
        if not isinstance(base, tuple):
            return base
        if base[0] != base[1]:
            raise ValueError(
                f"must be round, since a ship has no facing; give one diameter, such as {base[1]:g}"
            )
        return base[0]


@record
class Ship(Unit):
    """One model, whose wounds are its hull."""

    listed_fields = ("squadron", "flagship")

    profile: ShipClass
    velocity: tuple[_Speed, _Speed] = (0.0, 0.0)
    squadron: str = ""
    flagship: bool = False
    detached: bool = False
    """It has strayed from its squadron, and acts alone (DV10)."""
    activated: bool = False
    moved: bool = False
    reactions: Count = 0
    """The counter of DV18."""
    failed: bool = False
    """It has failed a reaction this turn (DV15)."""
    launched: tuple[int, ...] = ()
    """A weapon's number for each load that it has used."""

    @property
    def at(self) -> Point:
        return self.models[0].at

    @property
    def drift(self) -> Point:
        """Where it ends this turn if it uses no more thrust."""
        return self.at if self.moved else shifted(self.at, self.velocity)

    @property
    def cq(self) -> int:
        return self.profile.cq


@record
class DeltaVectorRules(Rules):
    measures_between_centres = True

    contest: Annotated[
        Literal["d10", "2d6", "2d6-plus", "ladder"],
        Offer("Contest dice", "DV2", "Under CQ on a d10 or 2d6; or highest, with CQ's help (DV4)."),
    ]
    contest_floor: Annotated[
        int,
        Interval(ge=0, le=6),
        Offer("Contest floor", "DV4", "With 2d6-plus or ladder, a lower roll fails.", (0, 4)),
    ]
    attack_bars_offensive: Annotated[
        bool, Offer("Any attack bars Offensive", "DV13", "Not only an attack on the reactor.")
    ]
    attacker_can_fail: Annotated[
        bool, Offer("Attacker can fail", "DV14", "Failing the target's contest costs the shot.")
    ]
    shields_stop_missiles: Annotated[
        bool, Offer("Shields stop missiles", "DV17", "Otherwise only point defence does.")
    ]
    reaction_penalty: Annotated[
        Literal["counter", "flat"],
        Offer("Reaction penalty", "DV18", "-1 for each reaction so far, or -1 to reaction shots."),
    ]
    slow_weapon_shots: Annotated[
        bool, Offer("Slow weapons aim worse", "DV19", "Their penalty is to the shot as well.")
    ]
    linked_fire: Annotated[
        bool, Offer("Linked fire", "DV20", "+1 to hit for each mate that has fired at the target.")
    ]
    mutual_point_defence: Annotated[
        bool, Offer("Mutual point defence", "DV20", "Mates shoot at missiles aimed at each other.")
    ]
    squadron_zone_bonus: Annotated[
        Inches,
        Offer("Squadron zone bonus", "DV20", "More Control Zone for each mate.", (0, 1, 2)),
    ]
    average_cq: Annotated[int, Interval(ge=1, le=MOST_CQ)]
    ladder: Annotated[tuple[_Die, ...], Len(MOST_CQ, MOST_CQ)]
    evasion: Count
    shields: AtLeastOne
    linked_bonus: Count
    range_step: _Step
    easiest_shot: AtLeastOne
    velocity_step: _Step
    cover_penalty: Count
    closing_speed: Inches
    missile_hit: AtLeastOne
    point_defence: AtLeastOne
    strike_step: _Step
    leaving_share: Annotated[float, Interval(ge=0, le=1), Unitless("parts of 1")]
    weapons: tuple[Weapon, ...]


@record
class Activation:
    """What has happened since the active ship or squadron was named."""

    ships: tuple[str, ...] = ()
    attacked: tuple[tuple[str, str], ...] = ()
    """Each attacker and its target, whether or not the shot was then lost (DV13)."""
    fired: tuple[tuple[str, str], ...] = ()
    """Those that did fire (DV20)."""
    challengers: tuple[str, ...] = ()
    """The enemies that have used their one Offensive reaction (DV16)."""
    caught: tuple[str, ...] = ()
    """The ships whose move a reaction has interrupted."""
    second: tuple[Frame, ...] = ()
    """Offensive shots that lost their contest, and wait for the attacks at this point (DV14)."""


@record
class Battle(State[Ship]):
    rules: DeltaVectorRules
    units: tuple[Ship, ...]
    last_winner: Side | None = None
    """Of an initiative roll (DV5)."""
    activation: Activation = Activation()

    def ready(self, side: Side) -> list[Ship]:
        return [ship for ship in self.on_table(side) if not ship.activated]

    def weapons(self, ship: Ship) -> list[Weapon]:
        known = {weapon.name: weapon for weapon in self.rules.weapons}
        return [known[name] for name in ship.profile.weapons]

    def weapon_range(self, unit: Ship) -> float:
        return max((weapon.range for weapon in self.weapons(unit)), default=0)

    def is_shaken(self, unit: Ship) -> bool:
        return unit.failed or unit.reactions > 1

    def has_moved(self, unit: Ship) -> bool:
        return any(unit.velocity)

    def seen_by(self, side: Side | None) -> Self:
        known, now = super().seen_by(side), self.activation
        if known is self or now == Activation():
            return known
        ships, challengers, caught = (
            tuple(each for each in ids if self.knows(side, each))
            for ids in (now.ships, now.challengers, now.caught)
        )
        second = tuple(seen for frame in now.second for seen in frame.seen_by(self, side))
        seen = evolve(now, ships=ships, challengers=challengers, caught=caught, second=second)
        return known if seen == now else evolve(known, activation=seen)

    def unknown_weapons(self) -> list[SetupFault]:
        known = {weapon.name for weapon in self.rules.weapons}
        return [
            SetupFault(
                f"{ship.name} carries {name!r}, which is no weapon; {suggest(name, known)}",
                ship.id,
                unknown_name=name,
            )
            for ship in self.units
            for name in ship.profile.weapons
            if name not in known
        ]

    @model_validator(mode="after")
    def _check_save(self) -> Self:
        if faults := self.unknown_weapons():
            raise ValueError(faults[0].message)
        return self
