"""Turning SVG into pictures, and the icons of `assets/icons.toml` into SVG."""

import tomllib
from functools import cache
from io import BytesIO

import pygame

from game.formats.folders import ASSETS
from game.ui.toolkit.theme import Colour


@cache
def _icons() -> dict[str, str]:
    return tomllib.loads((ASSETS / "icons.toml").read_text(encoding="utf-8"))


def hex_of(colour: Colour) -> str:
    return "#" + bytes(colour[:3]).hex()


def render(body: str, pixels: int, span: float = 24) -> pygame.Surface:
    """`span` is how many units the picture covers, centred on the icons' 24 by 24 box."""
    place = f"scale({pixels / span}) translate({(span - 24) / 2} {(span - 24) / 2})"
    return render_oblong(f'<g transform="{place}">{body}</g>', (pixels, pixels))


def render_oblong(body: str, size: tuple[int, int]) -> pygame.Surface:
    """Its units are pixels."""
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
    text = f"{head}{body}</svg>"
    picture = pygame.image.load(BytesIO(text.encode()), "sprite.svg")
    # In the window's own channel order, which is much quicker to blit.
    return pygame.image.frombytes(pygame.image.tobytes(picture, "BGRA"), picture.size, "BGRA")


def icon_svg(name: str, ink: Colour, size: float = 1, edge: Colour | None = None) -> str:
    shapes = _icons().get(name, _icons()["rifle"]).replace("INK", hex_of(ink))
    return (
        f'<g transform="translate(12 12) scale({size}) translate(-12 -12)" fill="none" '
        f'stroke="{hex_of(edge or ink)}" stroke-width="2.7" stroke-linecap="round" '
        f'stroke-linejoin="round">{shapes}</g>'
    )


def turned(body: str, degrees: float) -> str:
    """Shapes that are drawn round the origin and face north, put in the box at a facing."""
    return f'<g transform="translate(12 12) rotate({degrees})">{body}</g>'


def paint(fill: Colour | None, edge: Colour | None = None, width: float = 0.6) -> str:
    """The attributes of a filled or outlined shape."""
    outline = f' stroke="{hex_of(edge)}" stroke-width="{width:.2f}"' if edge else ""
    return f'fill="{hex_of(fill) if fill else "none"}"{outline} stroke-linejoin="round"'


def block(
    x: float, y: float, half_width: float, half_length: float, corner: float, style: str
) -> str:
    """A rounded rectangle, given by its centre."""
    return (
        f'<rect x="{x - half_width:.2f}" y="{y - half_length:.2f}" width="{2 * half_width:.2f}" '
        f'height="{2 * half_length:.2f}" rx="{corner:.2f}" {style}/>'
    )


def disc(x: float, y: float, radius: float, style: str) -> str:
    return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" {style}/>'


def polygon(corners: list[tuple[float, float]], style: str) -> str:
    return f'<path d="M{" ".join(f"{x:.2f} {y:.2f}" for x, y in corners)}Z" {style}/>'


def mirrored(right_half: list[tuple[float, float]], style: str) -> str:
    """A polygon that is the same on its left as on its right."""
    return polygon([*right_half, *((-x, y) for x, y in reversed(right_half))], style)


def strokes(lines: list[tuple[float, float, float, float]], ink: Colour, width: float) -> str:
    path = "".join(f"M{x0:.2f} {y0:.2f}L{x1:.2f} {y1:.2f}" for x0, y0, x1, y1 in lines)
    return f'<path d="{path}" {paint(None, ink, width)}/>'
