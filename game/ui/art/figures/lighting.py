"""Lighting a sculpture from the north-west, whichever way it faces.

Its relief is blurred and compared with itself a little way off. That picks out the edges that face
the light, and shades the far sides, the hollows and the ground behind it.
"""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.ui.art.figures.sculpture import GREYS_A_UNIT, Sculpture
from game.ui.art.svg import render, turned

_SHADOW, _SHADOW_LENGTH = 0.5, 1.9  # Its opacity, and its reach in a sculpture's units.
_SUNLIGHT = np.array([228, 246, 255], np.float32)  # Blue, green and red, as the window has them.

Field = NDArray[np.floating[Any]]


def lit(
    sculpture: Sculpture, width: int, span: float, facing: float, has_shadow: bool = True
) -> pygame.Surface:
    """On a base `width` pixels wide, centred in a picture that covers at most `span` units."""
    picture, unit = unlit(sculpture.paint, width, span, facing), width / 24
    reach = max(round(_SHADOW_LENGTH * unit * sculpture.bevel**0.5), 1)
    used = picture.get_bounding_rect().inflate(4 + reach, 4 + reach)
    used = used.union(used.move(reach + 1, reach + 1)).clip(picture.get_rect())
    pixels = _channels(picture.subsurface(used)).astype(np.float32)
    colour, solid = pixels[..., :3], pixels[..., 3] / 255
    if sculpture.is_far:
        cover = pixels[..., 3].astype(np.uint8)
    else:
        relief = _channels(unlit(sculpture.relief, width, span, facing).subsurface(used))
        cover = relief[..., 3]
        heights = (relief[..., 2] * (cover / np.float32(255))).astype(np.uint8)
        _shade(colour, heights, unit * sculpture.bevel)
    if has_shadow:
        behind = _shifted(_blurred(cover, reach / 3), reach) * (_SHADOW / 255)
        if sculpture.is_far:  # It has no lines of its own, so it is edged all round with shadow.
            behind = np.maximum(behind, (_blurred(cover, 0.7) / 130).clip(0, 0.85))
        opacity = solid + behind * (1 - solid)
        colour *= (solid / np.maximum(opacity, 1e-3))[..., np.newaxis]
        pixels[..., 3] = 255 * opacity
    done = pygame.image.frombuffer(pixels.clip(0, 255).astype(np.uint8).data, used.size, "BGRA")
    # It keeps only as much margin as leaves the middle where it was.
    across = min(used.left, picture.width - used.right)
    down = min(used.top, picture.height - used.bottom)
    picture = pygame.Surface(
        picture.get_rect().inflate(-2 * across, -2 * down).size, pygame.SRCALPHA
    )
    picture.blit(done, used.move(-across, -down), special_flags=pygame.BLEND_RGBA_MAX)
    return picture


def unlit(parts: list[str], width: int, span: float, facing: float) -> pygame.Surface:
    """A sculpture's paint, or its relief."""
    side = 2 * round(width * span / 48) + width % 2  # So that it is centred as its base is.
    body = f'<g stroke-linejoin="round">{"".join(parts)}</g>'
    return render(turned(body, facing), side, 24 * side / width)


def _shade(colour: Field, relief: NDArray[np.uint8], unit: float) -> None:
    """`unit` is the pixels over which an edge is rounded."""
    height = relief / np.float32(GREYS_A_UNIT)
    fine, broad = (_blurred(relief, unit * each) / np.float32(GREYS_A_UNIT) for each in (0.38, 0.9))
    step = max(round(0.35 * unit), 1)
    slope = (_shifted(fine, -step) - _shifted(fine, step)) * min(0.35 * unit / step, 1) ** 0.5
    is_on_top = (1 + 2.5 * (height - fine)).clip(0, 1)  # Or an edge would light what lies under it.
    cast = (_shifted(broad, max(round(unit), 1)) - height).clip(0, 2.2)
    gleam = np.tanh(slope.clip(0) * 0.55) * is_on_top
    light = 1.08 + 0.34 * gleam - 0.42 * np.tanh(-slope.clip(None, 0) * 0.5) - 0.13 * cast
    colour *= light[..., np.newaxis]
    colour += (_SUNLIGHT - colour) * (0.36 * gleam * gleam)[..., np.newaxis]


def _channels(picture: pygame.Surface) -> NDArray[np.uint8]:
    data = np.frombuffer(pygame.image.tobytes(picture, "BGRA"), np.uint8)
    return data.reshape(picture.height, picture.width, 4)


def _blurred(field: NDArray[np.uint8], radius: float) -> Field:
    """Pygame's blur has only whole radii, and Pillow is too slow to import for the menu."""
    down, across = (_gaussian(length, radius) for length in field.shape)
    return down @ field.astype(np.float32) @ across.T


def _gaussian(length: int, radius: float) -> Field:
    """The matrix that blurs a line of pixels."""
    places = np.arange(length, dtype=np.float32)
    apart = np.abs(places[:, np.newaxis] - places) / max(radius, 0.01)
    weights = np.exp(-(np.minimum(apart, 6) ** 2) / 2)  # Tinier numbers are slow to multiply.
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _shifted(field: Field, by: int) -> Field:
    """To the south-east, or to the north-west if `by` is negative."""
    moved = np.zeros_like(field)
    if by > 0:
        moved[by:, by:] = field[:-by, :-by]
    else:
        moved[:by, :by] = field[-by:, -by:]
    return moved
