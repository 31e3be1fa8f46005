"""A side's mark, which goes beside its name: a base with its plain or notched rim."""

from functools import lru_cache

import pygame

from game.engine.sides import Side
from game.geometry.plane import Point
from game.ui.art.svg import hex_of, render
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import BODY, Colour, side_colour

_RIMS = {
    Side.RED: "M3 12a9 9 0 0 1 18 0a9 9 0 0 1 -18 0Z",
    Side.BLUE: "M 14 3.2a9 9 0 0 1 6.8 6.8 M 20.8 14a9 9 0 0 1 -6.8 6.8"
    "M10 20.8a9 9 0 0 1 -6.8 -6.8M3.2 10a9 9 0 0 1 6.8 -6.8",
}


@lru_cache(maxsize=64)
def _mark(side: Side, pixels: int, colour: Colour) -> pygame.Surface:
    ink = hex_of(colour)
    return render(
        f'<path d="{_RIMS[side]}" fill="none" stroke="{ink}" stroke-width="5"/>'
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
