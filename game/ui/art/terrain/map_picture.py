"""A map's own picture, with its terrain outlined over it so that both can be seen."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import pygame

from game.engine.errors import InvalidInputError
from game.formats.pictures import pixels
from game.geometry.board import TRAITS, Kind, Picture
from game.geometry.terrain import Feature
from game.ui.art.brush import Brush
from game.ui.toolkit.theme import NIGHT, faded

_LONGEST = 4096  # Pixels. A larger picture is scaled down.
_INKS = {
    Kind.BUILDING: (226, 220, 206),
    Kind.WALL: (226, 220, 206),
    Kind.DOOR: (226, 150, 70),
    Kind.WINDOW: (150, 222, 240),
    Kind.BARRICADE: (214, 190, 120),
    Kind.WOODS: (96, 190, 110),
    Kind.HILL: (200, 196, 120),
    Kind.ROUGH: (190, 160, 130),
    Kind.WATER: (90, 150, 230),
    Kind.ASTEROID: (190, 180, 170),
    Kind.BRIDGE: (200, 160, 110),
    Kind.NEBULA: (190, 130, 230),
}


def paint_picture(brush: Brush, picture: Picture, features: Iterable[Feature]) -> bool:
    """Returns False if its file has gone, as it may have when a save is opened elsewhere."""
    if not (surface := _loaded(picture.file)):
        return False
    (left, top), (width, height) = picture.at, picture.size
    brush.stretch(surface, (left, top, left + width, top + height))
    for feature in features:
        ink, is_area = _INKS[feature.kind], TRAITS[feature.kind].is_area
        thickness = max(0.13, 4 / brush.per_inch) / (2 if is_area else 1)
        brush.fill(feature.shape, faded(ink, 0.25))
        brush.stroke(feature.shape, NIGHT, thickness * 1.7)
        brush.stroke(feature.shape, ink, thickness)
    return True


@lru_cache(maxsize=2)
def _loaded(file: str) -> pygame.Surface | None:
    try:
        return pygame.image.frombytes(*pixels(Path(file), _LONGEST), "RGBA")
    except InvalidInputError:
        return None
