"""Small pictures, drawn as SVG at the exact size needed so that they are sharp at every zoom."""

import tomllib
from cmath import pi
from cmath import rect as polar
from functools import cache, lru_cache
from io import BytesIO

import pygame

from game.engine.sides import Side
from game.formats.folders import ASSETS
from game.ui.toolkit.theme import BLACK, GOLD, GOOD, LINE, NIGHT, WHITE, Colour, mix, side_colour

SHIPS = ("escort", "cruiser", "capital", "recon")
BASE_MARGIN = 1.36
"""A base's picture is this many times as wide as the base, to hold its shadow and mark."""

_DIE_SHAPES = {
    6: '<rect x="2" y="2" width="20" height="20" rx="4"/>',
    8: '<path d="M12 .5 23.5 12 12 23.5 .5 12Z"/>',
    10: '<path d="M12 .5 23 9.5 22 15 12 23.5 2 15 1 9.5Z"/>',
    12: '<path d="M12 .8 23.2 9 19 22.5H5L.8 9Z"/>',
}
_LEADER_MARK = "M12 -3.6 16 .8 12 4.6 8 .8Z"
_FALLEN_NOTCHES = "".join(
    f"M{12 + 9 * way.real:.2f} {12 + 5 * way.imag:.2f}l{2 * way.real:.2f} {2 * way.imag:.2f}"
    for way in (polar(1, pi * (n + 0.5) / 4) for n in range(8))
)
"""Drawn one by one, because at many sizes SDL fills the whole picture of a dashed ellipse."""


@cache
def _icons() -> dict[str, str]:
    return tomllib.loads((ASSETS / "icons.toml").read_text(encoding="utf-8"))


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour[:3]).hex()


def _svg(body: str, pixels: int, span: float = 24) -> pygame.Surface:
    """`span` is how many units the picture covers, centred on the icons' 24 by 24 box."""
    place = f"scale({pixels / span}) translate({(span - 24) / 2} {(span - 24) / 2})"
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}">'
    text = f'{head}<g transform="{place}">{body}</g></svg>'
    picture = pygame.image.load(BytesIO(text.encode()), "sprite.svg")
    # In the window's own channel order, which is much quicker to blit.
    return pygame.image.frombytes(pygame.image.tobytes(picture, "BGRA"), picture.size, "BGRA")


def _icon_svg(name: str, ink: Colour, size: float = 1, edge: Colour | None = None) -> str:
    shapes = _icons().get(name, _icons()["rifle"]).replace("INK", _hex(ink))
    return (
        f'<g transform="translate(12 12) scale({size}) translate(-12 -12)" fill="none" '
        f'stroke="{_hex(edge or ink)}" stroke-width="2.7" stroke-linecap="round" '
        f'stroke-linejoin="round">{shapes}</g>'
    )


@lru_cache(maxsize=512)
def icon(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    return _svg(_icon_svg(name, colour), pixels)


@lru_cache(maxsize=256)
def base(side: Side, role: str, diameter: int, is_leader: bool) -> pygame.Surface:
    """Red's rim is a plain ring and Blue's is notched, so that colour is not all that differs."""
    colour = side_colour(side)
    face = mix(colour, NIGHT, 0.05)
    rim = mix(colour, WHITE, 0.7)
    notches = 'stroke-dasharray="5.2 3.05"' if side is Side.BLUE else ""
    body = (
        '<circle cx="13.2" cy="13.8" r="12.4" fill="#000" opacity=".4"/>'
        f'<circle cx="12" cy="12" r="12" fill="{_hex(NIGHT)}"/>'
        f'<circle cx="12" cy="12" r="9.6" fill="{_hex(face)}"/>'
        f'<circle cx="12" cy="12" r="10.5" fill="none" stroke="{_hex(rim)}" '
        f'stroke-width="1.8" {notches}/>'
    ) + _icon_svg(role, mix(colour, BLACK, 0.82), 0.62)
    if is_leader:
        body += f'<path d="{_LEADER_MARK}" fill="{_hex(GOLD)}" stroke="{_hex(NIGHT)}"/>'
    return _svg(body, round(diameter * BASE_MARGIN), 24 * BASE_MARGIN)


@lru_cache(maxsize=256)
def ship(side: Side, role: str, diameter: int, degrees: int) -> pygame.Surface:
    colour = side_colour(side)
    notches = 'stroke-dasharray="4 2.7"' if side is Side.BLUE else ""
    hull = _icon_svg(role, colour, 1.12, mix(colour, WHITE, 0.8))
    light, dark = _hex(mix(colour, WHITE, 0.55)), _hex(mix(colour, NIGHT, 0.35))
    body = (
        '<linearGradient id="hull" gradientUnits="userSpaceOnUse" x1="0" y1="9" x2="0" y2="16">'
        f'<stop offset="0" stop-color="{light}"/><stop offset="1" stop-color="{dark}"/>'
        "</linearGradient>"
        f'<circle cx="12" cy="12" r="15" fill="{_hex(mix(colour, NIGHT, 0.85))}" fill-opacity=".7" '
        f'stroke="{_hex(colour)}" stroke-opacity=".85" stroke-width=".9" {notches}/>'
        f'<g transform="rotate({degrees} 12 12)">'
        f'<path d="M5 9.8Q0 10.2 -3 12Q0 13.8 5 14.2Z" fill="{_hex(GOLD)}" opacity=".75"/>'
        '<path d="M5 11 -.5 12 5 13Z" fill="#fff"/>'
        + hull.replace(f'fill="{_hex(colour)}"', 'fill="url(#hull)"')
        + f'<g stroke="{_hex(NIGHT)}" stroke-linecap="round" fill="none">'
        '<path d="M14 12H17" stroke-width="1.6"/>'
        '<path d="M5.5 12H11M7 10V14M10 10.4V13.6" stroke-width=".6" opacity=".6"/></g></g>'
    )
    return _svg(body, round(diameter * BASE_MARGIN), 24 * BASE_MARGIN)


@lru_cache(maxsize=128)
def wounds(left: int, full: int, diameter: int) -> pygame.Surface:
    """An arc of pips, to lie under a model. Those that are lost are dark."""
    sweep, width = min(0.5 * full, 2.6), min(max(80 / diameter, 1.4), 3.2)

    def arc(start: float, end: float, ink: Colour, width: float) -> str:
        ends = (polar(14.6, pi / 2 + sweep * (0.5 - share / full)) for share in (start, end))
        a, b = (f"{12 + at.real:.2f} {12 + at.imag:.2f}" for at in ends)
        path = f"M{a}A14.6 14.6 0 0 0 {b}"
        return f'<path d="{path}" fill="none" stroke="{_hex(ink)}" stroke-width="{width}"/>'

    pips = (arc(n + 0.1, n + 0.9, GOOD if n < left else LINE, width) for n in range(full))
    backing = arc(-0.05, full + 0.05, NIGHT, width + 1.4)
    return _svg(backing + "".join(pips), round(diameter * 1.5), 36)


@lru_cache(maxsize=128)
def remains(side: Side, role: str, diameter: int, degrees: int) -> pygame.Surface:
    """A base on its side, or a ship's wreckage. Blue's keeps its notches."""
    colour = side_colour(side)
    inks = f'fill="{_hex(mix(colour, NIGHT, 0.72))}" stroke="{_hex(mix(colour, NIGHT, 0.3))}"'
    if role in SHIPS:
        shape = (
            '<path d="M14 9 22 10 15 14 16 11.5ZM3 7 11 9.5 9.5 12 11 15 4 16 6 11.5Z'
            f'M12 18 15 17 14 21ZM11 3 14 5 11 6Z" {inks} stroke-width=".9"/>'
        )
    else:
        shape = (
            f'<ellipse cx="12" cy="12" rx="10" ry="6" {inks} stroke-width="1.5"/>'
            f'<path d="{_FALLEN_NOTCHES * (side is Side.BLUE)}" stroke="{_hex(NIGHT)}" '
            'stroke-width="2"/>'
            f'<path d="M9 9.6 15 14.4M15 9.6 9 14.4" stroke="{_hex(mix(colour, WHITE, 0.4))}" '
            'stroke-width="1.6" stroke-linecap="round"/>'
        )
    return _svg(f'<g transform="rotate({degrees} 12 12)">{shape}</g>', diameter)


@lru_cache(maxsize=64)
def glow(pixels: int, colour: Colour) -> pygame.Surface:
    """A soft light, white at its centre."""
    pale = mix(colour, WHITE, 0.4)
    stops = (0, WHITE, 1), (0.22, pale, 0.85), (0.5, colour, 0.3), (1, colour, 0)
    gradient = "".join(
        f'<stop offset="{at}" stop-color="{_hex(ink)}" stop-opacity="{opacity}"/>'
        for at, ink, opacity in stops
    )
    return _svg(
        '<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="12" cy="12" r="12">'
        f'{gradient}</radialGradient><circle cx="12" cy="12" r="12" fill="url(#glow)"/>',
        pixels,
    )


@lru_cache(maxsize=128)
def die(sides: int, pixels: int, fill: Colour, edge: Colour) -> pygame.Surface:
    shape = _DIE_SHAPES.get(sides, _DIE_SHAPES[6])
    style = f'fill="{_hex(fill)}" stroke="{_hex(edge)}" stroke-width="1.2" stroke-linejoin="round"'
    return _svg(f"<g {style}>{shape}</g>", pixels, 25)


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
