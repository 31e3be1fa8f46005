"""The photos of miniatures (A13), decoded once at a small size and cropped to fit."""

from functools import lru_cache
from pathlib import Path

import pygame

from game.engine.errors import InvalidInputError
from game.formats.pictures import pixels

_LONGEST = 512  # Pixels. A JPEG is decoded several times faster at a fraction of its size.


def photo(file: str) -> pygame.Surface | None:
    """Upright. None if it is missing or broken, which `picture_notes` puts into words."""
    try:
        status = Path(file).stat()
    except (OSError, ValueError):
        return None
    return _decoded(file, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=128)
def _decoded(file: str, *_version: int) -> pygame.Surface | None:
    try:
        return pygame.image.frombytes(*pixels(Path(file), _LONGEST), "RGBA")
    except InvalidInputError:
        return None


@lru_cache(maxsize=16)
def cropped(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """As much of its middle as has the shape of `size`, scaled to that."""
    crop = pygame.FRect((0, 0), size).fit(picture.get_rect())
    crop.size = max(crop.width, 1), max(crop.height, 1)
    middle = picture.subsurface(pygame.Rect(crop).clamp(picture.get_rect()))
    return pygame.transform.smoothscale(middle, size)
