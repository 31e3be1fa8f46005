"""Woods: a dark floor that is exactly their outline, and on it trees of the set's world."""

from cmath import rect, tau
from collections.abc import Callable
from math import ceil
from random import Random

import pygame

from game.geometry.looks import PieceLook as Look
from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import RUST, SNOW, STEEL, SUN, TIMBER, blend, lit, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.shapes import circle
from game.ui.toolkit.theme import Colour, faded

_Tree = Callable[[ReliefBrush, Colour, Random], None]
"""Paints one, of radius 1, round the origin."""
_VARIANTS = 9
_MOST_PIXELS = 5_000_000  # Of the trees that are kept for stamping.


def paint_woods(brush: ReliefBrush, prop: Prop) -> None:
    style, shape, look = brush.style, prop.shape, prop.look or Look.BROADLEAF
    tree, spacing, radius = _SPECIES[look]
    floor = tone(blend(style.leaves[0], style.ground.dark, 0.38), -0.3)
    if look in (Look.DEADWOOD, Look.PIPES):
        floor = tone(style.ground.dark, -0.4)
    brush.area(shape, faded(floor, 0.86), max(prop.top - 0.25, prop.floor))
    brush.stroke(shape, tone(floor, -0.2), 0.05)
    if look is not Look.PIPES:
        for spot in brush.scatter(shape.buffer(-0.2, 2), 0.8, 1, 1):
            brush.stamp(_picture(brush, _bush, int(spot.hue * _VARIANTS), 0.26), spot.at)
        for spot in brush.along_edge(shape, 0.14, 0.36):
            size = 0.2 if spot.size < 0.6 else 0.3
            brush.stamp(_picture(brush, _bush, int(spot.hue * _VARIANTS), size), spot.at)
    # On a table too large for each tree to show, they are drawn larger and fewer.
    scale = brush.enlargement(spacing)
    # A row of smaller ones follows the edge, so that the canopy fills the outline.
    fringe = brush.along_edge(shape, radius * 0.68, spacing * scale * 0.95)
    inner = shape.buffer(-radius * 1.1, 2) if fringe or shape.area > 9 else shape
    spots = [each._replace(size=each.size * 0.55) for each in fringe]
    spots += brush.scatter(inner, spacing * scale, 2)
    for spot in sorted(spots, key=lambda each: each.size):
        size = radius * scale * (0.74, 0.92, 1.12)[int(spot.size * 3)]
        brush.stamp(_picture(brush, tree, int(spot.hue * _VARIANTS), size), spot.at)
        if brush.heights:
            brush.heights.disc(
                spot.at, size * 0.85, max(prop.top + 0.2 * (spot.size - 0.6), prop.floor)
            )


def _picture(brush: ReliefBrush, tree: _Tree, variant: int, radius: float) -> pygame.Surface:
    """A wood has hundreds of trees, so each sort is painted once and then stamped."""
    if (key := (tree, variant, radius)) not in brush.stamps:
        if sum(each.width**2 for each in brush.stamps.values()) > _MOST_PIXELS:
            brush.stamps.clear()
        half = ceil(1.15 * radius * brush.per_inch)
        surface = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
        small = ReliefBrush(surface, (-1.15, -1.15), half / 1.15, brush.style)
        small.fineness = brush.fineness * radius
        tree(small, blend(*brush.style.leaves, variant / (_VARIANTS - 1)), Random(variant))
        brush.stamps[key] = surface
    return brush.stamps[key]


def _bush(brush: ReliefBrush, leaf: Colour, random: Random) -> None:
    for shade, reach in ((-0.5, 0.55), (-0.28, 0.34), (-0.1, 0.14)):
        if reach < 0.2 and brush.style.is_snowy:
            leaf = blend(leaf, SNOW, 0.3)
        for at in circle(-SUN * (0.55 - reach), reach, 5, random.uniform(0, tau)):
            brush.disc(at, reach * random.uniform(0.6, 0.9), tone(leaf, shade))


def _broadleaf(brush: ReliefBrush, leaf: Colour, random: Random) -> None:
    """Clumps, each lit on its own, and close up their leaves."""
    clumps = [*circle(0, 0.6, 7, random.uniform(0, tau)), *circle(-0.1 * SUN, 0.22, 3)]
    sizes = [random.uniform(0.32, 0.44) for _ in clumps]
    for at, size in zip(clumps, sizes, strict=True):
        brush.disc(at, size + 0.04, tone(leaf, -0.62))
    for at, size in zip(clumps, sizes, strict=True):
        colour = lit(leaf, at, 0.5, 0.04 if abs(at) < 0.4 else -0.08)
        brush.disc(at, size, tone(colour, -0.26))
        brush.disc(at - SUN * size * 0.2, size * 0.76, colour)
        for _ in range(9 if brush.shows(0.14) else 2):
            way = rect(random.random() ** 0.5, random.uniform(0, tau))
            brush.disc(
                at + way * size * 0.85, random.uniform(0.05, 0.1), lit(colour, way, 0.36, 0.04)
            )


def _pine(brush: ReliefBrush, leaf: Colour, random: Random) -> None:
    """Whorls of boughs, one above another."""
    for tier, (radius, boughs) in enumerate(((1.1, 13), (0.8, 11), (0.52, 9), (0.26, 6))):
        middle = -SUN * 0.04 * tier
        tips = [
            each * random.uniform(0.86, 1) for each in circle(0, radius, boughs, random.random())
        ]
        brush.disc(middle + SUN * 0.08, radius * 0.72, tone(leaf, -0.6))
        for tip in tips:
            left, right = (middle + tip * complex(0.62, side * 2.4 / boughs) for side in (-1, 1))
            brush.poly(
                (middle, left, middle + tip, right), lit(leaf, tip / radius, 0.45, 0.05 * tier)
            )
            if (
                brush.style.is_snowy
                and random.random() < 0.2 + 0.15 * tier - (tip / radius / SUN).real * 0.7
            ):
                cap = middle + tip * 0.4, left, middle + tip * 0.9, middle + tip * 0.62
                brush.poly(cap, blend(leaf, SNOW, 0.5 + 0.13 * tier))


def _palm(brush: ReliefBrush, leaf: Colour, random: Random) -> None:
    for radius, count, light in ((1.08, 8, -0.22), (0.82, 6, 0.06)):
        for tip in circle(0, radius, count, random.uniform(0, tau)):
            tip *= rect(random.uniform(0.85, 1), random.uniform(-0.15, 0.15))
            spine = [tip * complex(t, 0.16 * t * t) for t in (0, 0.25, 0.5, 0.75, 1)]
            for side in (-1j, 1j):
                widths = zip(spine, (0.02, 0.13, 0.17, 0.13, 0), strict=True)
                edge = [at + tip * side * wide for at, wide in widths]
                colour = lit(leaf, tip * side / radius, 0.4, light)
                brush.poly((*spine, *edge[::-1]), colour)
                brush.path(edge, tone(colour, -0.45), 0.025)
            brush.path(spine, tone(leaf, 0.3 + light), 0.025)
    brush.disc(0, 0.1, TIMBER)


def _fungus(brush: ReliefBrush, leaf: Colour, random: Random) -> None:
    """A great ribbed cap with glowing spots, and some small ones under it."""
    for at in circle(0, 0.8, 3, random.uniform(0, tau)):
        fittings.ball(brush, at, random.uniform(0.16, 0.28), blend(leaf, (200, 110, 160), 0.75))
    for at in circle(0, 0.66, 13):
        brush.disc(at, 0.19, lit(leaf, at, 0.6, -0.3))
    fittings.ball(brush, 0, 0.72, leaf)
    for at in circle(0, 0.7, 13, tau / 26):
        brush.path((at * 0.55, at), lit(leaf, at, 0.5, -0.25), 0.03)
    for index in range(7):
        at = rect(0.19 * (index + 0.3) ** 0.55, 2.4 * index + random.random())
        brush.disc(at, random.uniform(0.035, 0.075), blend(leaf, brush.style.lamp, 0.8))


def _deadwood(brush: ReliefBrush, _: Colour, random: Random) -> None:
    bark = tone((150, 132, 112), random.uniform(-0.25, 0.1))
    limbs = []
    for way in circle(0, 0.5, 5, random.uniform(0, tau)):
        fork = way * rect(random.uniform(0.8, 1.1), random.uniform(-0.3, 0.3))
        limbs.append((0j, fork, 0.13))
        for turn in (-0.6, 0.5):
            tip = fork + fork * rect(random.uniform(0.6, 1), turn)
            limbs += [(fork, tip, 0.07), ((fork + tip) / 2, tip + (tip - fork) * 0.5j, 0.035)]
    for colour, more in ((tone(bark, -0.75), 0.06), (bark, 0)):
        for start, end, width in limbs:
            brush.bar(start, end, width + more, colour)
    fittings.ball(brush, 0, 0.17, bark)


def _pipes(brush: ReliefBrush, _: Colour, random: Random) -> None:
    """A riser, with pipes that run off from it."""
    colour = random.choice((STEEL, (78, 124, 124), blend(RUST, STEEL, 0.3)))
    way = random.choice((1, 1j))
    for start, end in ((-1.1, 1.1), (-1.1 + 0.5j, 1.1 + 0.5j), (0, -1.1j)):
        fittings.pipe(brush, way * start, way * end, 0.22, colour)
    fittings.ball(brush, 0, 0.46, colour)
    brush.hoop(0, 0.2, brush.style.trim, 0.06)


_SPECIES: dict[Look, tuple[_Tree, float, float]] = {
    Look.BROADLEAF: (_broadleaf, 1.15, 0.82),
    Look.PINES: (_pine, 1.15, 0.82),
    Look.PALMS: (_palm, 1.2, 0.95),
    Look.FUNGUS: (_fungus, 1.15, 0.8),
    Look.DEADWOOD: (_deadwood, 1.1, 0.85),
    Look.PIPES: (_pipes, 1.1, 0.7),
}
"""Each with its spacing and its radius, in inches."""
