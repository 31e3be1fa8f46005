"""The parts that animations are made of: timing, glows and sparks."""

from math import ceil, tau
from random import Random

from game.geometry.plane import Point, polar
from game.ui.art import sprites
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import WHITE, Colour, mix

FLAME = (255, 150, 60)
_LARGEST_GLOW = 480  # Pixels. A larger one would take most of a frame to make.


def phase(progress: float, start: float, span: float) -> float:
    """The progress, from 0 to 1, of the part of an effect that begins at `start`."""
    return min(max((progress - start) / span, 0), 1)


def ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def glow(canvas: Canvas, at: Point, size: float, colour: Colour, opacity: float) -> None:
    if opacity > 0:
        pixels = min(ceil(canvas.px(size) / 6) * 6, _LARGEST_GLOW)
        canvas.stamp(sprites.glow(pixels, colour), at, opacity)


def sparks(canvas: Canvas, at: Point, reach: float, age: float, count: int, seed: float) -> None:
    random = Random(seed)
    for _ in range(count * (0 < age < 1)):
        angle, head = random.uniform(0, tau), reach * random.uniform(0.5, 1) * ease_out(age)
        ends = polar(at, head * (0.6 + 0.4 * age), angle), polar(at, head, angle)
        canvas.line(ends, mix(WHITE, FLAME, age), 1.5)
