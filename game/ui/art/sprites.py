"""Small pictures, drawn as SVG at the exact size needed so that they are sharp at every zoom."""

from functools import lru_cache
from itertools import pairwise

import pygame

from game.geometry.plane import lerp
from game.ui.art.svg import hex_of, icon_svg, paint, polygon, render, strokes
from game.ui.toolkit.theme import NIGHT, WHITE, Colour, mix

_DIE_SHAPES = {
    6: '<rect x="2" y="2" width="20" height="20" rx="4"/>',
    8: '<path d="M12 .5 23.5 12 12 23.5 .5 12Z"/>',
    10: '<path d="M12 .5 23 9.5 22 15 12 23.5 2 15 1 9.5Z"/>',
    12: '<path d="M12 .8 23.2 9 19 22.5H5L.8 9Z"/>',
    100: '<circle cx="12" cy="12" r="11.5"/>',
}


@lru_cache(maxsize=512)
def icon(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    return render(icon_svg(name, colour), pixels)


@lru_cache(maxsize=64)
def glow(pixels: int, colour: Colour) -> pygame.Surface:
    """A soft light, white at its centre."""
    pale = mix(colour, WHITE, 0.4)
    stops = (0, WHITE, 1), (0.22, pale, 0.85), (0.5, colour, 0.3), (1, colour, 0)
    gradient = "".join(
        f'<stop offset="{at}" stop-color="{hex_of(ink)}" stop-opacity="{opacity}"/>'
        for at, ink, opacity in stops
    )
    return render(
        '<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="12" cy="12" r="12">'
        f'{gradient}</radialGradient><circle cx="12" cy="12" r="12" fill="url(#glow)"/>',
        pixels,
    )


@lru_cache(maxsize=128)
def die(sides: int, pixels: int, fill: Colour, edge: Colour) -> pygame.Surface:
    shape = _DIE_SHAPES.get(sides, _DIE_SHAPES[6])
    style = (
        f'fill="{hex_of(fill)}" stroke="{hex_of(edge)}" stroke-width="1.2" stroke-linejoin="round"'
    )
    return render(f"<g {style}>{shape}</g>", pixels, 25)


@lru_cache(maxsize=16)
def last_seen(pixels: int, colour: Colour) -> pygame.Surface:
    """A question mark in a broken diamond: a shape that no base has."""
    ink = mix(colour, WHITE, 0.35)
    corners = [(12.0, 1.0), (23.0, 12.0), (12.0, 23.0), (1.0, 12.0)]
    sides = pairwise([*corners, corners[0]])
    dashes = [
        (*lerp(*side, at), *lerp(*side, at + 0.22)) for side in sides for at in (0, 0.39, 0.78)
    ]
    return render(
        polygon(corners, f'{paint(mix(colour, NIGHT, 0.8))} opacity=".75"')
        + strokes(dashes, ink, 1)
        + icon_svg("help", ink, 0.52),
        pixels,
        25,
    )


def box(
    size: tuple[int, int], fill: Colour, radius: int, edge: Colour | None, line: int
) -> pygame.Surface:
    """A rounded box. Few large ones are cached: a fade or a resize makes one every frame."""
    pixels = size[0] * size[1]
    cached = _small_box if pixels <= 16_000 else _medium_box if pixels <= 200_000 else _large_box
    return cached(size, fill, radius, edge, line)


def _box(
    size: tuple[int, int], fill: Colour, radius: int, edge: Colour | None, line: int
) -> pygame.Surface:
    """Only the corners need smoothing, so only they are oversampled."""
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill(fill)
    if edge:
        pygame.draw.rect(picture, edge, picture.get_rect(), line)
    if radius := min(radius, min(size) // 2):
        large = pygame.Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
        large.fill((*(edge or fill)[:3], 0))
        pygame.draw.circle(large, edge or fill, (4 * radius, 4 * radius), 4 * radius)
        pygame.draw.circle(large, fill, (4 * radius, 4 * radius), 4 * (radius - line))
        disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
        for across, down in ((0, 0), (0, 1), (1, 0), (1, 1)):
            corner = across * (size[0] - radius), down * (size[1] - radius), radius, radius
            picture.fill((0, 0, 0, 0), corner)
            quarter = (across * radius, down * radius, radius, radius)
            picture.blit(disc, corner, quarter, pygame.BLEND_RGBA_MAX)
    return picture


_small_box, _medium_box, _large_box = (lru_cache(most)(_box) for most in (256, 32, 12))
