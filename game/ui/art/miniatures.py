"""Pictures of models: standing, wounded, fallen and wrecked.

A base is 24 units wide. Its rim always has its side's colour, whatever its army's, and Red's is
plain where Blue's is notched, so that colour is not all that differs.
"""

from cmath import pi
from cmath import rect as polar
from math import ceil, radians

import pygame

from game.engine.sides import Side
from game.ui.art.figures import figure_svg
from game.ui.art.looks import MOUNTS, Look
from game.ui.art.photos import cropped
from game.ui.art.picture_cache import picture_cache
from game.ui.art.svg import block, disc, hex_of, icon_svg, mirrored, paint, render, strokes, turned
from game.ui.toolkit.theme import (
    BLACK,
    GOLD,
    GOOD,
    LINE,
    NIGHT,
    WHITE,
    Colour,
    ink_on,
    mix,
    side_colour,
)

BASE_MARGIN = 1.36
"""A round base's picture is this many times as wide as the base, to hold its shadow and marks."""

_MARGIN = 12 * (BASE_MARGIN - 1)
_POINTING = {"heavy": 0, "blade": 0, "jet": 0, "rocket": 45, "rifle": 55}
"""The way that each of these icons points, which must not be at odds with a model's front."""
_CHARRED, _EMBER = (74, 68, 64), (236, 128, 48)
_NET, _NET_BANDS = (240, 242, 240), (138, 146, 144)
_FALLEN_NOTCHES = "".join(
    f"M{12 + 9 * way.real:.2f} {12 + 5 * way.imag:.2f}l{2 * way.real:.2f} {2 * way.imag:.2f}"
    for way in (polar(1, pi * (n + 0.5) / 4) for n in range(8))
)
"""Drawn one by one, because at many sizes SDL fills the whole picture of a dashed ellipse."""


@picture_cache
def miniature(look: Look, width: int, facing: int = 0) -> pygame.Surface:
    """A model whose base is `width` pixels wide."""
    picture = (_ship if look.is_ship else _model)(look, width, facing)
    return _camouflaged(picture, width) if look.is_hidden else picture


def _model(look: Look, width: int, facing: int) -> pygame.Surface:
    rim = _rim_width(look)
    face, inner = mix(look.colour, NIGHT, 0.05), 11.4 - rim - 0.7 * bool(look.army_colour)
    if look.figure:
        face = mix(look.colour, (40, 44, 44), 0.05 if look.figure in MOUNTS else 0.78)
    shadow = turned(_base(look, 12.4, 'fill="#000" opacity=".4"'), facing)
    drop = rim / 1.8
    under = f'<g transform="translate({1.2 * drop:.2f} {1.8 * drop:.2f})">{shadow}</g>'
    under += turned(_base(look, 12, paint(NIGHT)) + _base(look, inner, paint(face)), facing)
    edge, marks = turned(_rim(look), facing), _marks(look, width, facing)
    if look.photo:
        picture = _render(look, under, width)
        picture.blit(_inlay(look, look.photo, width, facing, inner), (0, 0))
        picture.blit(_render(look, edge + marks, width), (0, 0))
        return picture
    if look.figure:
        # Black paint would be lost on its own dark base.
        colour = mix(look.colour, WHITE, 0.22) if max(look.colour) < 90 else look.colour
        subject = turned(figure_svg(look, colour), facing)
    else:
        subject = icon_svg(look.icon, ink_on(look.colour), 0.62 * inner / 9.6)
        if look.has_front and look.icon in _POINTING:
            turn = facing - _POINTING[look.icon]
            subject = f'<g transform="rotate({turn} 12 12)">{subject}</g>'
    return _render(look, under + edge + subject + marks, width)


def _camouflaged(picture: pygame.Surface, width: int) -> pygame.Surface:
    """Under slanting bands of shadow (F3)."""
    pitch, side = min(max(width / 3.5, 4.5), 16), picture.width
    bands = [
        (x, 0.0, x - side, float(side)) for x in (pitch * n for n in range(ceil(2 * side / pitch)))
    ]
    net = f'<rect width="{side}" height="{side}" {paint(_NET)}/>' + strokes(
        bands, _NET_BANDS, pitch * 0.3
    )
    shaded = render(f'<g transform="scale({24 / side})">{net}</g>', side)
    shaded.blit(picture, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return shaded


def _render(look: Look, body: str, width: int) -> pygame.Surface:
    span = 2 * (look.half_length + _MARGIN)
    return render(body, round(width * span / 24), span)


def _base(look: Look, radius: float, style: str) -> str:
    """Its outline, grown or shrunk until its ends have this radius."""
    if not look.footprint.is_oblong:
        return disc(0, 0, radius, style)
    return block(0, 0, radius, look.half_length - 12 + radius, radius, style)


def _rim_width(look: Look) -> float:
    """A large base's rim is a smaller share of it."""
    share: float = min(1.3 / look.footprint.width, 1) ** 0.5
    return share * (2.3 if look.army_colour or look.photo else 1.8)


def _rim(look: Look) -> str:
    width, has_own_paint = _rim_width(look), look.army_colour or look.photo or look.figure
    ink = mix(side_colour(look.side), WHITE, 0.2 if has_own_paint else 0.7)
    radius = 11.4 - width / 2
    ring = _base(look, radius, paint(None, ink, width))
    return ring + _notches(look, radius, width) * (look.side is Side.BLUE)


def _notches(look: Look, radius: float, depth: float) -> str:
    straight, reach = look.half_length - 12, depth / 2 + 0.15
    ways = (polar(1, pi * (n + 0.5) / 4) for n in range(8))
    places = [(radius * way + straight * (1j if way.imag > 0 else -1j), way) for way in ways]
    count = round(straight / 4.1)
    rows = (straight * (2 * (n + 0.5) / count - 1) for n in range(count))
    places += [(complex(side * radius, y), complex(side)) for y in rows for side in (-1, 1)]
    ends = ((at - reach * way, at + reach * way) for at, way in places)
    return strokes([(a.real, a.imag, b.real, b.imag) for a, b in ends], NIGHT, 3)


def _marks(look: Look, width: int, facing: int) -> str:
    """A white arrowhead at the front, and a leader's gold diamond, which then moves to the side."""
    size = min(max(135 / width, 3.2), 7.5)
    tip, marks = -look.half_length - min(0.75 * size, _MARGIN - 0.5), ""
    if look.has_front:
        head = [(0, tip), (size, tip + 1.35 * size), (0, tip + size)]
        marks = turned(mirrored(head, paint(WHITE, NIGHT, size / 5)), facing)
    if look.is_leader:
        at = polar(11.4, radians(facing + 180 if look.has_front else -90))
        diamond = mirrored([(0, -4.2), (4, 0), (0, 4)], paint(GOLD, NIGHT, 1))
        marks += f'<g transform="translate({12 + at.real:.2f} {12 + at.imag:.2f})">{diamond}</g>'
    return marks


def _inlay(
    look: Look, photo: pygame.Surface, width: int, facing: int, radius: float
) -> pygame.Surface:
    """The photo cut to the base. On an oblong, its right is the model's front."""
    mask = _render(look, turned(_base(look, radius, paint(WHITE)), facing), width)
    across, along = (
        round(half * width / 12) + 2 for half in (radius, look.half_length - 12 + radius)
    )
    picture = cropped(photo, (along, across))
    if look.footprint.is_oblong:
        # Facing left it is mirrored, so that a photo from the side is never upside down.
        picture = pygame.transform.flip(picture, facing % 360 > 180, False)
        tilt = facing % 360 - (270 if facing % 360 > 180 else 90)
        picture = pygame.transform.rotozoom(picture, -tilt, 1)
    inlay = pygame.Surface(mask.size, pygame.SRCALPHA)
    inlay.blit(picture, picture.get_rect(center=inlay.get_rect().center))
    inlay.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return inlay


def _ship(look: Look, diameter: int, facing: int) -> pygame.Surface:
    """A symbol in a ring. A photo fills the ring, and then only the engines show its heading."""
    side, colour = side_colour(look.side), look.colour
    notches = 'stroke-dasharray="4 2.7"' if look.side is Side.BLUE else ""
    light, dark = hex_of(mix(colour, WHITE, 0.55)), hex_of(mix(colour, NIGHT, 0.35))
    line = 1.8 if look.army_colour or look.photo else 0.9
    body = (
        '<linearGradient id="hull" gradientUnits="userSpaceOnUse" x1="0" y1="9" x2="0" y2="16">'
        f'<stop offset="0" stop-color="{light}"/><stop offset="1" stop-color="{dark}"/>'
        "</linearGradient>"
        f'<circle cx="12" cy="12" r="15" fill="{hex_of(mix(side, NIGHT, 0.85))}" fill-opacity=".7" '
        f'stroke="{hex_of(side)}" stroke-opacity=".85" stroke-width="{line}" {notches}/>'
        f'<g transform="rotate({facing - 90} 12 12)">'
        f'<path d="M5 9.8Q0 10.2 -3 12Q0 13.8 5 14.2Z" fill="{hex_of(GOLD)}" opacity=".75"/>'
        '<path d="M5 11 -.5 12 5 13Z" fill="#fff"/>'
    )
    if not look.photo:
        hull = icon_svg(look.figure, colour, 1.12, mix(colour, WHITE, 0.8))
        body += hull.replace(f'fill="{hex_of(colour)}"', 'fill="url(#hull)"') + (
            f'<g stroke="{hex_of(NIGHT)}" stroke-linecap="round" fill="none">'
            '<path d="M14 12H17" stroke-width="1.6"/>'
            '<path d="M5.5 12H11M7 10V14M10 10.4V13.6" stroke-width=".6" opacity=".6"/></g>'
        )
    picture = _render(look, body + "</g>", diameter)
    if look.photo:
        picture.blit(_inlay(look, look.photo, diameter, facing, 12.5), (0, 0))
    return picture


@picture_cache
def wounds(left: int, full: int, diameter: int, facing: int = 0) -> pygame.Surface:
    """An arc of pips, to lie behind a model. Those that are lost are dark."""
    sweep, width = min(0.5 * full, 2.6), min(max(80 / diameter, 1.4), 3.2)

    def arc(start: float, end: float, ink: Colour, width: float) -> str:
        ends = (polar(14.6, pi / 2 + sweep * (0.5 - share / full)) for share in (start, end))
        a, b = (f"{at.real:.2f} {at.imag:.2f}" for at in ends)
        return f'<path d="M{a} A 14.6 14.6 0 0 0 {b}" {paint(None, ink, width)}/>'

    pips = (arc(n + 0.1, n + 0.9, GOOD if n < left else LINE, width) for n in range(full))
    backing = arc(-0.05, full + 0.05, NIGHT, width + 1.4)
    return render(turned(backing + "".join(pips), facing), round(diameter * 1.5), 36)


@picture_cache
def remains(side: Side, is_ship: bool, diameter: int, degrees: int) -> pygame.Surface:
    """A base on its side, or a ship's wreckage. Blue's keeps its notches."""
    colour = side_colour(side)
    inks = f'fill="{hex_of(mix(colour, NIGHT, 0.72))}" stroke="{hex_of(mix(colour, NIGHT, 0.3))}"'
    if is_ship:
        shape = (
            '<path d="M14 9 22 10 15 14 16 11.5ZM3 7 11 9.5 9.5 12 11 15 4 16 6 11.5Z'
            f'M12 18 15 17 14 21ZM11 3 14 5 11 6Z" {inks} stroke-width=".9"/>'
        )
    else:
        shape = (
            f'<ellipse cx="12" cy="12" rx="10" ry="6" {inks} stroke-width="1.5"/>'
            f'<path d="{_FALLEN_NOTCHES * (side is Side.BLUE)}" stroke="{hex_of(NIGHT)}" '
            'stroke-width="2"/>'
            f'<path d="M9 9.6 15 14.4M15 9.6 9 14.4" stroke="{hex_of(mix(colour, WHITE, 0.4))}" '
            'stroke-width="1.6" stroke-linecap="round"/>'
        )
    return render(f'<g transform="rotate({degrees} 12 12)">{shape}</g>', diameter)


@picture_cache
def wreck(look: Look, width: int, facing: int) -> pygame.Surface:
    """A burnt-out hull on the scorched ground that its base covered (A5)."""
    hull = figure_svg(look._replace(icon=look.figure), mix(_CHARRED, look.colour, 0.12), 52)
    scorch = _base(look, 12, f'{paint(BLACK)} opacity=".38"') + _base(look, 10, 'opacity=".25"')
    holes = "".join(
        disc(x, y * (look.half_length - 5), radius, f'{paint(ink)} opacity="{opacity}"')
        for x, y, size in ((-2.5, 0.55, 1.0), (2.5, -0.5, 0.7), (-4.5, -0.15, 0.5))
        for radius, ink, opacity in ((4.4 * size, BLACK, 0.6), (1.7 * size, _EMBER, 0.9))
    )
    body = f'{scorch}<g transform="rotate(5)">{hull}{holes}</g>'
    return _render(look, turned(body, facing), width)
