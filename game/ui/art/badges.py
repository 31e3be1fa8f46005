"""A squad's badge: its letter on a shield for Red, or on a lozenge for Blue."""

from functools import lru_cache

import pygame

from game.engine.sides import Side
from game.ui.art.svg import paint, render
from game.ui.toolkit import typography
from game.ui.toolkit.theme import NIGHT, WHITE, Colour, mix

_SHAPES = {
    Side.RED: "M2.5 1.500H21.500V13Q21.5 20 12 23Q2.5 20 2.5 13Z",
    Side.BLUE: "M12 .8 22.5 6.400V17.600L12 23.2 1.5 17.600V6.400Z",
}


@lru_cache(maxsize=256)
def badge(side: Side, letter: str, colour: Colour, pixels: int) -> pygame.Surface:
    shape = f'<path d="{_SHAPES[side]}" {paint(colour, NIGHT, 1.6)}/>'
    picture = render(shape, pixels)
    is_dark = 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2] < 130
    size = round(pixels * (0.74 if len(letter) == 1 else 0.56))
    glyph = typography.rendered(letter, size, True, WHITE if is_dark else mix(colour, NIGHT, 0.95))
    ink = glyph.get_bounding_rect(60)
    middle = pixels / 2, pixels * (0.47 if side is Side.RED else 0.5)
    picture.blit(glyph, (round(middle[0] - ink.w / 2), round(middle[1] - ink.h / 2)), ink)
    return picture
