"""A side's mark, which goes beside its name: a base with its plain or notched rim."""

from functools import lru_cache

import pygame

from game.engine.sides import Side
from game.geometry.plane import Point
from game.ui.art.svg import hex_of, render
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import BODY, Colour, side_colour

_NOTCHES = 'stroke-dasharray="10.14 4" stroke-dashoffset="5.07"'


@lru_cache(maxsize=64)
def _mark(side: Side, pixels: int, colour: Colour) -> pygame.Surface:
    ink, notches = hex_of(colour), _NOTCHES * (side is Side.BLUE)
    return render(
        f'<circle cx="12" cy="12" r="9" fill="none" stroke="{ink}" stroke-width="5" {notches}/>'
        f'<circle cx="12" cy="12" r="3.6" fill="{ink}"/>',
        pixels,
    )


def draw_side_mark(
    canvas: Canvas, side: Side, at: Point, size: float = 14, colour: Colour | None = None
) -> None:
    canvas.stamp(_mark(side, canvas.px(size), colour or side_colour(side)), at)


def draw_side_name(
    canvas: Canvas,
    side: Side,
    at: Point,
    size: float = BODY,
    *,
    words: str = "",
    colour: Colour | None = None,
    align: float = 0.0,
    room: float | None = None,
) -> float:
    """The mark and the name, or other `words`, placed as by `Canvas.text`. Returns their width."""
    words, colour, lead = words or canvas.sides[side], colour or side_colour(side), size * 1.4
    width = canvas.width_of(words, size, bold=True)
    width = width if room is None else min(width, room - lead)
    left = at[0] - align * (lead + width)
    draw_side_mark(canvas, side, (left + size / 2, at[1]), size, colour)
    canvas.text(words, (left + lead, at[1]), size, colour, bold=True, room=width)
    return lead + width
