"""Sharp, flat detail on the ground. It has no outline and no shadow, so it is never terrain."""

from cmath import rect, tau
from collections.abc import Callable
from math import ceil, floor

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.ui.art.terrain.colours import HAZARD, SOOT, SUN, blend, tone
from game.ui.art.terrain.ground import SLABS, STAGGER
from game.ui.art.terrain.relief_brush import ReliefBrush, Spot
from game.ui.art.terrain.sets import Surface
from game.ui.art.terrain.shapes import Frame, places
from game.ui.art.terrain.texels import Texels

_Mark = Callable[[ReliefBrush, Texels, Spot], None]
_TRACK, _TREAD = 9, 0.2  # Inches: the length of a vehicle's tracks, and of each tread.
_LEAST_SPACING = 22  # Pixels between marks of one sort, so that finer ones appear close up.


def paint_marks(brush: ReliefBrush, ground: Texels, roads: BaseGeometry) -> None:
    surface = brush.style.ground.surface
    if surface in SLABS:
        _joints(brush, ground, roads)
    if surface is Surface.CRUST:
        _crazing(brush, ground, roads)
    for salt, (mark, step) in enumerate(_MARKS[surface]):
        if step * brush.fineness >= _LEAST_SPACING:
            spots = brush.scatter(None, step, salt, jitter=1.3)
            at = np.array([each.at for each in spots], dtype=np.complex128)
            is_barred = shapely.contains_xy(roads, at.real, at.imag) & (mark not in _ON_ROADS)
            for spot, barred in zip(spots, is_barred.tolist(), strict=True):
                if not barred and brush.is_near(spot.at, _TRACK * (mark is _tracks) + 2):
                    mark(brush, ground, spot)


def _joints(brush: ReliefBrush, ground: Texels, roads: BaseGeometry) -> None:
    (width, depth), (left, top, right, bottom) = (
        SLABS[brush.style.ground.surface],
        brush.view.bounds,
    )
    if not brush.shows(depth / 5):
        return
    lines = [
        [(x, (row + 1) * depth), (x, row * depth), (x + width, row * depth)]
        for row in range(floor(top / depth), ceil(bottom / depth))
        for column in range(
            floor(left / width - row * STAGGER), ceil(right / width - row * STAGGER)
        )
        for x in [(column + row * STAGGER) * width]
    ]
    is_riveted = brush.style.ground.surface is Surface.DECK and brush.shows(0.1)
    for line in _off_roads(np.asarray(shapely.linestrings(lines)), roads):
        colour = ground.colour_at(line[len(line) // 2])
        if brush.shows(0.08):
            brush.path([each + 0.045 * SUN for each in line], tone(colour, 0.07), 0.03)
        brush.path(line, tone(colour, -0.2), 0.035)
        if is_riveted and len(line) == 3:
            for x in (0.16, width / 2, width - 0.16):
                for y in (0.16, depth - 0.16):
                    brush.disc(line[1] + complex(x, y), 0.035, tone(colour, -0.25))


def _crazing(brush: ReliefBrush, ground: Texels, roads: BaseGeometry) -> None:
    """The plates into which a salt pan dries."""
    spots = brush.scatter(None, 1.9, jitter=0.9) if brush.shows(0.27) else []
    if len(spots) > 3:
        seeds = shapely.multipoints([(each.at.real, each.at.imag) for each in spots])
        cracks = shapely.get_parts(shapely.voronoi_polygons(seeds, only_edges=True))
        for line in _off_roads(cracks, roads):
            colour = ground.colour_at(line[0])
            # They show best where the crust is palest.
            brush.path(line, tone(colour, min(max((colour[1] - 125) / 170, 0), 0.3)), 0.05)


def _off_roads(lines: np.typing.NDArray[np.object_], roads: BaseGeometry) -> list[list[complex]]:
    crosses = shapely.intersects(roads, lines)
    cut = lines[crosses & ~shapely.contains(roads, lines)]
    parts = (*lines[~crosses], *shapely.get_parts(shapely.difference(cut, roads)))
    return [line for line in map(places, parts) if len(line) > 1]


def _tuft(brush: ReliefBrush, ground: Texels, spot: Spot) -> None:
    colour = tone(ground.colour_at(spot.at), -0.22 if spot.hue < 0.5 else 0.17)
    size, lean = 0.11 + 0.16 * spot.size, (spot.turn - 0.5) * 0.8
    left, middle, right = (
        spot.at + size * complex(lean + e, abs(e) / 2 - 1) for e in (-0.7, 0, 0.7)
    )
    brush.path((left, spot.at, middle, spot.at, right), colour, 0.03)


def _pebbles(brush: ReliefBrush, ground: Texels, spot: Spot) -> None:
    colour = blend(ground.colour_at(spot.at), brush.style.ground.rock, 0.3)
    for index in range(1 + int(spot.hue**2 * 5)):
        at = spot.at + rect(0.17 * index**0.7, tau * spot.turn + 2.4 * index)
        size = (0.04 + 0.05 * spot.size) / (1 + 0.3 * index)
        brush.disc(at + 0.5 * size * SUN, size, tone(colour, -0.26))
        brush.disc(at, size, tone(colour, 0.1))


def _flowers(brush: ReliefBrush, ground: Texels, spot: Spot) -> None:
    colour = blend(ground.colour_at(spot.at), brush.style.lamp, 0.45)
    for index in range(int(spot.hue * 11)):
        brush.disc(spot.at + rect(0.19 * index**0.6, 9 * spot.turn + 2.4 * index), 0.028, colour)


def _crack(brush: ReliefBrush, ground: Texels, spot: Spot) -> None:
    colour, line = tone(ground.colour_at(spot.at), -0.22), [spot.at]
    for index in range(3 + int(spot.size * 5)):
        line.append(
            line[-1] + rect(0.26, tau * spot.turn + (spot.hue * 37 * (index + 1) ** 2) % 1.7)
        )
    brush.path(line, colour, 0.025)
    brush.path((line[2], line[2] + (line[2] - line[0]) * 0.8j), colour, 0.02)


def _scorch(brush: ReliefBrush, ground: Texels, spot: Spot) -> None:
    radius = 0.6 + 0.8 * spot.size
    colour = tone(ground.colour_at(spot.at), -0.09)
    for index in range(21):
        way = rect(radius, index * 2.4 + spot.turn)
        tip = spot.at + way * (0.55 + index * spot.hue * 7 % 0.6)
        brush.poly((spot.at + way * 0.07j, tip, spot.at - way * 0.07j), colour)
    brush.glow(spot.at, radius, SOOT, 0.34)


def _stain(brush: ReliefBrush, _: Texels, spot: Spot) -> None:
    for index in range(2):
        at = spot.at + rect(0.5 * index, tau * spot.turn)
        brush.glow(at, (0.5 + 0.7 * spot.size) / (1 + index), SOOT, 0.26)


def _tracks(brush: ReliefBrush, ground: Texels, spot: Spot) -> None:
    """A vehicle's, which fade in and out."""
    at, count = spot.at, round(_TRACK / _TREAD) * brush.shows(_TREAD)
    for index in range(count):
        way = rect(_TREAD, tau * spot.turn + (spot.hue - 0.5) * index / 14)
        at += way
        if not brush.is_near(at):
            continue
        colour = tone(ground.colour_at(at), -0.13 * min(index / 12, 1, (count - index) / 12))
        for side in (-2.4j, 2.4j):
            brush.path((at + way * (side - 0.6j), at + way * (side + 0.6j)), colour, 0.08)


def _drain(brush: ReliefBrush, ground: Texels, spot: Spot) -> None:
    colour, frame = ground.colour_at(spot.at), Frame(spot.at, 1, 0.42, 0.26)
    brush.poly(frame.outline(), tone(colour, -0.13))
    for u in (-0.28, -0.14, 0, 0.14, 0.28):
        brush.path((frame.at(u, -0.17), frame.at(u, 0.17)), tone(colour, -0.4), 0.05)


def _chevrons(brush: ReliefBrush, ground: Texels, spot: Spot) -> None:
    """Worn paint."""
    colour, way = blend(ground.colour_at(spot.at), HAZARD, 0.22), 1j ** int(spot.turn * 4)
    for index in range(3):
        at = spot.at + way * 0.5 * index
        brush.path((at + way * (-0.35 + 0.4j), at, at + way * (-0.35 - 0.4j)), colour, 0.15)


_ON_ROADS = (_pebbles, _crack, _stain, _scorch)
_MARKS: dict[Surface, tuple[tuple[_Mark, float], ...]] = {
    Surface.TURF: ((_tuft, 1.25), (_tuft, 0.5), (_flowers, 5), (_pebbles, 4.5)),
    Surface.MUD: ((_tracks, 19), (_scorch, 11), (_tuft, 1.5), (_pebbles, 2.8)),
    Surface.SAND: ((_tracks, 21), (_pebbles, 2.3), (_tuft, 3), (_crack, 9)),
    Surface.SNOW: ((_tracks, 16), (_pebbles, 5.5), (_tuft, 6)),
    Surface.CRUST: ((_tracks, 21), (_pebbles, 4.5)),
    Surface.SLABS: ((_crack, 4.5), (_drain, 12), (_chevrons, 19), (_stain, 7)),
    Surface.FLAGS: ((_crack, 5), (_scorch, 12), (_tuft, 3), (_pebbles, 3.2)),
    Surface.DECK: ((_drain, 8), (_chevrons, 13), (_stain, 6.5)),
}
