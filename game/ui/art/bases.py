"""Pictures of bases, and of the marks on them.

A base is 24 units wide. Red's rim is plain and Blue's is notched, so that colour is not all that
differs.
"""

from cmath import pi
from cmath import rect as polar
from functools import lru_cache
from math import ceil
from random import Random
from typing import NamedTuple

import pygame

from game.engine.sides import Side
from game.geometry.footprints import Footprint
from game.ui.art.figures.sculpture import Detail
from game.ui.art.looks import Look
from game.ui.art.photos import cropped
from game.ui.art.picture_cache import picture_cache
from game.ui.art.svg import block, disc, mirrored, paint, render, strokes, turned
from game.ui.toolkit.theme import GOOD, LINE, NIGHT, WHITE, Colour, mix, side_colour

BASE_MARGIN = 1.36
"""A round base's picture is this many times as wide as the base, to hold its shadow and marks."""

_MARGIN = 12 * (BASE_MARGIN - 1)
_NET, _NET_BANDS = (240, 242, 240), (138, 146, 144)
_LARGE = 1.5  # Inches across a base.
_EARTH = (88, 81, 68)
_GRIT = (60, 55, 47), (112, 104, 88), (134, 126, 110), (92, 106, 62)


class BaseLook(NamedTuple):
    """All that the picture of a base depends on, so that a squad's models can share one."""

    side: Side
    footprint: Footprint
    rim: Colour
    facing: int = 0
    has_front: bool = False
    is_stand: bool = False
    """A ship's, which is clear."""
    photo: pygame.Surface | None = None
    is_hidden: bool = False
    is_lit: bool = False
    """A ship has no tray, so its stand shows that it has still to act."""

    @classmethod
    def of(
        cls, look: Look, facing: int, rim: Colour | None = None, is_to_act: bool = False
    ) -> "BaseLook":
        """With no `rim`, it has its side's colour."""
        rim, facing = rim or side_colour(look.side), facing * look.has_front
        kind = look.has_front, look.is_ship, look.photo, look.is_hidden, is_to_act and look.is_ship
        return cls(look.side, look.footprint, rim, facing, *kind)

    @property
    def half_length(self) -> float:
        return 12 * self.footprint.length / self.footprint.width


@picture_cache
def base(look: BaseLook, width: int) -> pygame.Surface:
    """`width` is in pixels."""
    detail = Detail.at(width)
    rim = (1.5, 1.3, 1.0)[detail] * min(1.3 / look.footprint.width, 1) ** 0.5
    rim *= 1.9 if look.photo else 1
    if look.is_stand:
        under = _shape(look, 12, f'{paint(look.rim if look.is_lit else NIGHT)} opacity=".2"')
        dim = look._replace(rim=mix(look.rim, NIGHT, 0.45))
        edge = _rim(look, rim * 0.9, 12) if look.is_lit else _rim(dim, rim * 0.45, 12)
    else:
        # From afar, a bright rim would be all that is seen of a soldier. A large one is garish.
        is_muted = (detail is Detail.FAR or look.footprint.width > _LARGE) and not look.photo
        shown = look._replace(rim=mix(look.rim, NIGHT, 0.55 * is_muted))
        under, edge = _ground(look, detail), _rim(shown, rim, 11.7)
    edge += _arrowhead(look, width) * look.has_front
    if look.photo:
        picture = _render(look, under, width)
        picture.blit(_inlay(look, look.photo, width, 11.4 - rim), (0, 0))
        picture.blit(_render(look, turned(edge, look.facing), width), (0, 0))
    else:
        picture = _render(look, under + turned(edge, look.facing), width)
    return camouflaged(picture, width) if look.is_hidden else picture


@picture_cache
def wounds(left: int, full: int, diameter: int, facing: int = 0) -> pygame.Surface:
    """An arc of pips, to lie behind a model. Those that are lost are dark."""
    sweep, width = min(0.42 * full, 2.2), min(max(60 / diameter, 1.1), 3)

    def arc(start: float, end: float, ink: Colour, width: float) -> str:
        ends = (polar(14.4, pi / 2 + sweep * (0.5 - share / full)) for share in (start, end))
        a, b = (f"{at.real:.2f} {at.imag:.2f}" for at in ends)
        return f'<path d="M{a} A 14.4 14.4 0 0 0 {b}" {paint(None, ink, width)}/>'

    pips = (arc(n + 0.1, n + 0.9, GOOD if n < left else LINE, width) for n in range(full))
    backing = arc(-0.05, full + 0.05, NIGHT, width * 1.5)
    return render(turned(backing + "".join(pips), facing), round(diameter * 1.5), 36)


def camouflaged(picture: pygame.Surface, width: int) -> pygame.Surface:
    """Under slanting bands of shadow (F3). It changes the picture."""
    pitch, side = min(max(width / 3.5, 4.5), 16), max(picture.size)
    bands = [
        (x, 0.0, x - side, float(side)) for x in (pitch * n for n in range(ceil(2 * side / pitch)))
    ]
    net = f'<rect width="{side}" height="{side}" {paint(_NET)}/>' + strokes(
        bands, _NET_BANDS, pitch * 0.3
    )
    shaded = render(f'<g transform="scale({24 / side})">{net}</g>', side)
    picture.blit(shaded, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _render(look: BaseLook, body: str, width: int) -> pygame.Surface:
    side = 2 * round(width * (look.half_length + _MARGIN) / 24) + width % 2
    return render(body, side, 24 * side / width)


def _shape(look: BaseLook, radius: float, style: str) -> str:
    """Its outline at the middle of a picture, grown or shrunk until its ends have this radius."""
    return turned(_outline(look, radius, style), look.facing)


def _outline(look: BaseLook, radius: float, style: str) -> str:
    if not look.footprint.is_oblong:
        return disc(0, 0, radius, style)
    return block(0, 0, radius, look.half_length - 12 + radius, radius, style)


def _ground(look: BaseLook, detail: Detail) -> str:
    """Its shadow, and the earth and grit on top of it."""
    drop = 0.9 * min(1 / look.footprint.width, 1) ** 0.5
    shadow = _shape(look, 12.2, 'fill="#000" opacity=".4"')
    body = f'<g transform="translate({drop:.2f} {drop:.2f})">{shadow}</g>'
    top = (mix(look.rim, NIGHT, 0.7), mix(_EARTH, NIGHT, 0.35), _EARTH)[detail]
    body += _shape(look, 12.2, paint(NIGHT)) + _shape(look, 11, paint(top))
    return body + turned(_grit(look.footprint), look.facing) if detail is Detail.NEAR else body


@lru_cache(maxsize=16)
def _grit(footprint: Footprint) -> str:
    """One path for each colour, which is far quicker to draw than a shape for each stone."""
    random, straight = Random(1), 24 * footprint.overhang / footprint.width

    def stone() -> str:
        at = polar(9.6 * random.random() ** 0.4, random.uniform(0, 2 * pi))
        size, y = random.uniform(0.4, 0.9) / footprint.width**0.5, random.uniform(-1, 1) * straight
        return f"M{at.real:.1f} {at.imag + y:.1f}l{size:.2f} .2 -.3 {size:.2f} {-size:.2f} -.3Z"

    count = round(18 + 1.5 * straight)
    paths = (("".join(stone() for _ in range(count)), colour) for colour in _GRIT)
    return "".join(f'<path d="{path}" {paint(colour)}/>' for path, colour in paths)


def _rim(look: BaseLook, width: float, outside: float) -> str:
    radius = outside - width / 2
    ring = _outline(look, radius, paint(None, look.rim, width))
    if look.side is Side.RED:
        return ring
    straight, reach = look.half_length - 12, width / 2 + 0.15
    ways = (polar(1, pi * (n + 0.5) / 2) for n in range(4))
    places = [(radius * way + straight * (1j if way.imag > 0 else -1j), way) for way in ways]
    places += [(complex(side * radius), complex(side)) for side in (-1, 1) if straight > 3]
    ends = ((at - reach * way, at + reach * way) for at, way in places)
    notches = [(a.real, a.imag, b.real, b.imag) for a, b in ends]
    return ring + strokes(notches, mix(look.rim, NIGHT, 0.92), 3.6)


def _arrowhead(look: BaseLook, width: int) -> str:
    size = min(max(120 / width, 2.2), 7.5)
    tip = -look.half_length - min(0.9 * size, _MARGIN - 0.5)
    head = [(0, tip), (size, tip + 1.35 * size), (0, tip + size)]
    return mirrored(head, paint(WHITE, NIGHT, size / 5))


def _inlay(look: BaseLook, photo: pygame.Surface, width: int, radius: float) -> pygame.Surface:
    """The photo cut to the base. On an oblong, its right is the model's front."""
    mask, facing = _render(look, _shape(look, radius, paint(WHITE)), width), look.facing % 360
    across, along = (
        round(half * width / 12) + 2 for half in (radius, look.half_length - 12 + radius)
    )
    picture = cropped(photo, (along, across))
    if look.footprint.is_oblong:
        # Facing left it is mirrored, so that a photo from the side is never upside down.
        picture = pygame.transform.flip(picture, facing > 180, False)
        picture = pygame.transform.rotozoom(picture, (270 if facing > 180 else 90) - facing, 1)
    inlay = pygame.Surface(mask.size, pygame.SRCALPHA)
    inlay.blit(picture, picture.get_rect(center=inlay.get_rect().center))
    inlay.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return inlay
