"""What a model looks like, as a value that can key a cache of its pictures."""

from typing import NamedTuple

import pygame

from game.engine.profiles import ALL_ROUND, GroundProfile, ModelType, Profile
from game.engine.sides import Side
from game.geometry.footprints import Footprint
from game.ui.art.liveries import Livery
from game.ui.art.photos import photo
from game.ui.toolkit.theme import Colour, side_colour

SHIP_ICONS = ("escort", "cruiser", "capital", "recon")
FOOT_ICONS = (
    *("rifle", "unarmed", "drone", "scout", "blade", "heavy", "star", "hero", "jet"),
    *("mortar", "rocket", "flame", "sniper", "medic", "radio", "banner"),
)
MOUNTS = ("bike", "horse")
VEHICLES = ("tank", "car", "truck", "skimmer", "walker")
GROUND_ICONS = (*FOOT_ICONS, *MOUNTS, *VEHICLES)


class Look(NamedTuple):
    side: Side
    icon: str
    footprint: Footprint = Footprint(1, 1)
    army_colour: Colour | None = None
    figure: str = ""
    """The mount, vehicle or ship that is drawn from above. With none, its icon is drawn."""
    has_front: bool = False
    has_turret: bool = False
    has_hull_gun: bool = False
    photo: pygame.Surface | None = None
    is_leader: bool = False
    is_hidden: bool = False

    @classmethod
    def of(cls, livery: Livery, profile: Profile) -> "Look":
        is_vehicle = profile.model_type is ModelType.VEHICLE
        arcs = [each.arc for each in profile.armament if not each.smoke] if is_vehicle else []
        return cls(
            livery.side,
            _icon(profile),
            profile.footprint,
            livery.colour,
            _figure(profile),
            profile.facing_matters,
            ALL_ROUND in arcs,
            min(arcs, default=ALL_ROUND) < ALL_ROUND,
            photo(profile.picture) if profile.picture else None,
        )

    @property
    def colour(self) -> Colour:
        return self.army_colour or side_colour(self.side)

    @property
    def is_ship(self) -> bool:
        return self.figure in SHIP_ICONS

    @property
    def turns(self) -> bool:
        """Whether its picture depends on its facing."""
        return self.has_front or bool(self.figure)

    @property
    def half_length(self) -> float:
        """In the units of its picture, in which it is 24 wide."""
        return 12 * self.footprint.length / self.footprint.width


def is_ship(profile: Profile) -> bool:
    return profile.icon in SHIP_ICONS and not isinstance(profile, GroundProfile)


def _icon(profile: Profile) -> str:
    """The default is a rifle, which would be wrong for someone who has no weapon."""
    is_on_foot = isinstance(profile, GroundProfile) and profile.model_type is ModelType.FOOT
    is_unarmed = is_on_foot and not profile.armament
    return "unarmed" if is_unarmed and profile.icon == Profile.icon else profile.icon


def _figure(profile: Profile) -> str:
    """A vehicle or a mount that inherits a foot soldier's icon is still drawn as what it is."""
    if profile.model_type is ModelType.FOOT:
        return profile.icon if is_ship(profile) else ""
    if profile.icon in MOUNTS or profile.icon in VEHICLES:
        return profile.icon
    if profile.model_type is ModelType.MOUNTED:
        return "bike"
    return "tank" if profile.armament else "truck"
