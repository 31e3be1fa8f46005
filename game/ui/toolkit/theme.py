"""The window's colours, font sizes and spacing."""

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The loading screen cannot wait for the engine, so enums go by their values.
    from game.engine.sides import Side

Colour = tuple[int, ...]

NIGHT = (13, 16, 21)
PANEL = (22, 26, 33)
RAISED = (36, 42, 53)
HOVER = (51, 59, 74)
LINE = (54, 62, 76)
TEXT = (233, 236, 241)
DIM = (160, 169, 183)
FAINT = (112, 121, 137)
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)
GOLD = (243, 200, 96)
GOOD = (126, 208, 150)
BAD = (255, 138, 128)

VERMILION = (240, 98, 56)
SKY = (92, 184, 240)

TONES = {"plain": TEXT, "good": GOOD, "warning": GOLD, "bad": BAD}

TINY, SMALL, BODY, LARGE, TITLE = 11, 12, 14, 17, 26
GAP, PAD = 6, 12

SMALLEST_WINDOW = (1280, 720)


def side_colour(side: "Side | None") -> Colour:
    return {"red": VERMILION, "blue": SKY, None: DIM}[side]


@lru_cache(maxsize=1024)
def mix(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one[:3], other[:3], strict=True))


def ink_on(colour: Colour) -> Colour:
    """A very dark or a very pale shade of a colour, whichever can be read on it."""
    red, green, blue = colour[:3]
    is_light = 0.299 * red + 0.587 * green + 0.114 * blue > 115
    return mix(colour, BLACK, 0.82) if is_light else mix(colour, WHITE, 0.88)


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * min(max(opacity, 0), 1)))
