"""Pictures of models: standing, fallen and wrecked. `width` is always that of a base, in pixels."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from game.engine.sides import Side
from game.ui.art.bases import BaseLook, base, camouflaged
from game.ui.art.figures import creatures, ships, soldiers, vehicles
from game.ui.art.figures.lighting import lit, unlit
from game.ui.art.figures.paints import BLOOD, SOOT, Paints
from game.ui.art.figures.sculpture import Detail, Sculpture
from game.ui.art.looks import SHIP_ICONS, VEHICLES, Look, Pose
from game.ui.art.picture_cache import picture_cache
from game.ui.toolkit.theme import GOLD, NIGHT, mix, side_colour

_OVERHANG = 14  # How far a weapon and its shadow may reach beyond a base that is 24 wide.
_SHIP_SIZES = 1.22, 1.15, 1.05  # For each level of detail, against its stand.
_CHARRED, _DUST = (62, 56, 52), (70, 66, 62)

_SCULPTORS: dict[str, Callable[[Sculpture, Paints, Look, Pose], None]] = {
    "soldier": soldiers.soldier,
    "drone": creatures.drone,
    "beast": creatures.beast,
    "field gun": creatures.field_gun,
    "bike": creatures.bike,
    "horse": creatures.horse,
    **dict.fromkeys(VEHICLES, vehicles.vehicle),
    **dict.fromkeys(SHIP_ICONS, ships.ship),
}


@picture_cache
def miniature(look: Look, width: int, facing: int = 0) -> pygame.Surface:
    """A figure on its base, by itself."""
    top, under = figure(look, Pose(facing), width), base(BaseLook.of(look, facing), width)
    picture = pygame.Surface([*map(max, top.size, under.size)], pygame.SRCALPHA)
    for layer in (under, top):
        layer.set_alpha(255)
        picture.blit(layer, layer.get_rect(center=picture.get_rect().center))
    return picture


@picture_cache
def figure(look: Look, pose: Pose, width: int) -> pygame.Surface:
    """All that stands on a base, with its shadow. A photo is part of the base."""
    detail = Detail.at(width * 2 // 3 if look.is_ship else width)  # A ship's parts are finer.
    if look.squad_colour and (detail is not Detail.FAR or look.is_vehicle or look.is_ship):
        return figure(look._replace(squad_colour=None), pose, width)  # All squads share it.
    sculpture = _sculpted(look, pose._replace(facing=0), detail)
    picture = lit(sculpture, width, _span(look), pose.facing, not look.is_ship)
    return camouflaged(picture, width) if look.is_hidden else picture


@picture_cache
def remains(look: Look, variant: int, width: int) -> pygame.Surface:
    """A casualty, or a ship's wreckage, in one of six attitudes."""
    s = _blank(look, max(Detail.at(width), Detail.MIDDLE))  # It need not be bold from afar.
    paints = Paints.of(look.livery, Detail.NEAR).dulled(_DUST, 0.36)
    if look.is_ship:
        ships.wrecked_ship(s, paints, look)
    elif look.figure == "drone":
        s.stain((0, 0), (12, 12), SOOT, 0.7)
        with s.placed(scale=0.7):
            creatures.drone(s, paints.dulled(_CHARRED, 0.4), look, Pose())
            vehicles.shell_hole(s, (1, 1), 1.3, is_burning=False)
    else:
        s.stain((0, -1), (11, 12), mix(BLOOD, SOOT, 0.55), 0.6)
        if look.figure == "beast":
            with s.placed(scale=0.7):
                creatures.beast(s, paints, look._replace(is_mounted=False), Pose())
        else:
            soldiers.fallen_soldier(s, paints, look, variant % 3)
    _side_token(s, look.side)
    return unlit(s.paint, width, 36, 20 + 60 * variant)  # Flat, to keep it in the background.


@picture_cache
def wreck(look: Look, width: int, facing: int) -> pygame.Surface:
    """A burnt-out hull on the scorched ground that its base covered (A5)."""
    s = _blank(look, Detail.at(width))
    paints = Paints.of(look.livery, Detail.NEAR).dulled(_CHARRED, 0.8)
    vehicles.wrecked_vehicle(s, paints, look if look.is_vehicle else look._replace(figure="walker"))
    return lit(s, width, _span(look), facing)


@lru_cache(maxsize=512)
def _sculpted(look: Look, pose: Pose, detail: Detail) -> Sculpture:
    s, paints = _blank(look, detail), Paints.of(look.livery, detail)
    if not look.photo:
        with s.placed(scale=_SHIP_SIZES[detail] if look.is_ship else 1):
            _SCULPTORS[look.figure](s, paints, look, pose)
    elif look.is_ship:  # Nothing else shows its heading.
        s.light((0, 15), (1.6, 3.4), paints.glow)
    if look.is_leader and (look.photo or look.figure != "soldier" or detail is not Detail.FAR):
        size = (3.8, 3.2, 2.3)[detail] * min(1.3 / look.footprint.width, 1) ** 0.5
        with s.placed((-10, look.half_length - 6.4)):
            s.mirrored([(0, -size), (size, 0), (0, size)], GOLD, 2)
    return s


def _blank(look: Look, detail: Detail) -> Sculpture:
    return Sculpture(detail, 0.5 if look.is_ship or look.is_vehicle else 1)


def _span(look: Look) -> float:
    return 2 * (look.half_length + _OVERHANG) * (_SHIP_SIZES[0] if look.is_ship else 1)


def _side_token(s: Sculpture, side: Side) -> None:
    """A scrap of its rim lies beside a casualty: whole if it was Red's, and in two if Blue's."""
    colour = mix(side_colour(side), NIGHT, 0.25)
    pieces = [(-5, 5)] if side is Side.RED else [(-5, -2), (2, 5)]
    for start, end in pieces:
        s.rod([(start, -11.4 + abs(start) / 5), (end, -11.4 + abs(end) / 5)], 1.3, colour)
