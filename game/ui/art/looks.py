"""What a model looks like and how it stands, as values that can key a cache of its pictures."""

from typing import NamedTuple

import pygame

from game.engine.display import Posture
from game.engine.profiles import ALL_ROUND, GroundProfile, ModelType, Profile
from game.engine.sides import Side
from game.geometry.footprints import Footprint
from game.ui.art.liveries import Livery
from game.ui.art.photos import photo
from game.ui.toolkit.theme import Colour

SHIP_ICONS = ("escort", "cruiser", "capital", "recon")
FOOT_ICONS = (
    *("rifle", "militia", "veteran", "unarmed", "scout", "sniper", "blade", "shield", "heavy"),
    *("mortar", "rocket", "flame", "jet", "star", "hero", "medic", "radio", "banner"),
    *("drone", "beast"),
)
MOUNTS = ("bike", "horse")
VEHICLES = ("tank", "car", "truck", "skimmer", "walker")
GROUND_ICONS = (*FOOT_ICONS, *MOUNTS, *VEHICLES)

_RIFLEMEN = ("rifle", "militia", "veteran")

VARIANTS = 3
"""How many ways a soldier has of standing about."""


class Look(NamedTuple):
    livery: Livery
    icon: str
    footprint: Footprint = Footprint(1, 1)
    figure: str = "soldier"
    """Or a drone, a beast, a field gun, a mount, a vehicle or a class of ship."""
    has_front: bool = False
    has_turret: bool = False
    has_hull_gun: bool = False
    is_armed: bool = True
    is_mounted: bool = False
    photo: pygame.Surface | None = None
    is_leader: bool = False
    is_hidden: bool = False
    squad_colour: Colour | None = None
    """From afar, a soldier's helmet has it."""

    @classmethod
    def of(cls, livery: Livery, profile: Profile) -> "Look":
        is_vehicle = profile.model_type is ModelType.VEHICLE
        arcs = [each.arc for each in profile.armament if not each.smoke] if is_vehicle else []
        return cls(
            livery,
            _icon(profile),
            profile.footprint,
            _figure(profile),
            profile.facing_matters,
            ALL_ROUND in arcs,
            min(arcs, default=ALL_ROUND) < ALL_ROUND,
            _is_armed(profile),
            profile.model_type is ModelType.MOUNTED,
            photo(profile.picture) if profile.picture else None,
        )

    @property
    def side(self) -> Side:
        return self.livery.side

    @property
    def is_ship(self) -> bool:
        return self.figure in SHIP_ICONS

    @property
    def is_vehicle(self) -> bool:
        return self.figure in VEHICLES

    @property
    def half_length(self) -> float:
        """In the units of its picture, in which it is 24 wide."""
        return 12 * self.footprint.length / self.footprint.width


class Pose(NamedTuple):
    facing: int = 0
    turret: int = 0
    """Degrees clockwise from its facing."""
    posture: Posture = Posture.STANDING
    variant: int = 0
    is_aiming: bool = False
    stride: int = 0
    """On the move, 1 or 2, for the foot that is ahead."""
    damage: int = 0
    """The thirds of its wounds that it has begun to lose."""


def is_ship(profile: Profile) -> bool:
    return profile.icon in SHIP_ICONS and not isinstance(profile, GroundProfile)


def _is_armed(profile: Profile) -> bool:
    """A ship lists its weapons by name."""
    if isinstance(profile, GroundProfile):
        return bool(profile.armament)
    return bool(getattr(profile, "weapons", True))


def _icon(profile: Profile) -> str:
    """The default is a rifle, which would be wrong for someone who has no weapon."""
    is_on_foot = isinstance(profile, GroundProfile) and profile.model_type is ModelType.FOOT
    is_unarmed = is_on_foot and not profile.armament
    return "unarmed" if is_unarmed and profile.icon in _RIFLEMEN else profile.icon


def _figure(profile: Profile) -> str:
    """A vehicle or a mount that inherits a foot soldier's icon is still drawn as what it is."""
    icon, kind = profile.icon, profile.model_type
    if is_ship(profile) or icon in (*MOUNTS, *VEHICLES, "beast"):
        return icon
    if kind is ModelType.MOUNTED:
        return "bike"
    if kind is ModelType.VEHICLE:
        return "tank" if profile.armament else "truck"
    if profile.footprint.is_oblong and icon in ("heavy", "mortar", "rocket"):
        return "field gun"
    return "drone" if icon == "drone" else "soldier"
