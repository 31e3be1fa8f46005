"""Roads and railways: their lines, and the sharp detail on their beds."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Road
from game.geometry.looks import RoadLook
from game.geometry.plane import Point, lerp
from game.ui.art.terrain.colours import RUST, STEEL, SUN, TIMBER, blend, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.sets import Ground
from game.ui.art.terrain.shapes import Frame, places, unit
from game.ui.toolkit.theme import Colour

_ColourAt = Callable[[complex], Colour]
_BEDS = {
    RoadLook.ASPHALT: (50, 53, 58),
    RoadLook.COBBLES: (78, 76, 78),
    RoadLook.RAILS: (92, 82, 76),
}
_PAVED = (RoadLook.ASPHALT, RoadLook.COBBLES)
_PAINT = (214, 208, 184)


class Way(NamedTuple):
    line: shapely.LineString
    width: float
    look: RoadLook

    def bed(self, margin: float = 0) -> BaseGeometry:
        return self.line.buffer(max(self.width / 2 + margin, 0), quad_segs=5)


@lru_cache(maxsize=4)
def ways_of(roads: tuple[Road, ...], usual: RoadLook) -> list[Way]:
    """In the order of painting: tracks, then paved roads, then railways."""
    ways = (Way(_curved(each.points), each.width, each.look or usual) for each in roads)
    return sorted(ways, key=lambda each: [*RoadLook].index(each.look))


def bed_colour(ground: Ground, look: RoadLook) -> Colour:
    share = 0.1 if look is RoadLook.ASPHALT else 0.3
    return blend(_BEDS[look], ground.light, share) if look in _BEDS else ground.track


def paint_roads(brush: ReliefBrush, ways: Sequence[Way], colour_at: _ColourAt) -> None:
    beds = [each.bed() for each in ways]
    tree = shapely.STRtree(beds)
    for index, way in enumerate(ways):
        others = [beds[each] for each in tree.query(beds[index]).tolist() if each != index]
        _PAINTERS[way.look](brush, way, shapely.union_all(others), colour_at)
    paved = shapely.union_all(
        [bed for bed, way in zip(beds, ways, strict=True) if way.look in _PAVED]
    )
    if paved:
        _kerbs(brush, paved, [way.bed(-0.1) for way in ways if way.look not in _PAVED])


def _steps(
    brush: ReliefBrush, way: Way, step: float, off: BaseGeometry | None = None
) -> list[tuple[int, Frame]]:
    """Equal lengths of a road that are in view, and not `off` limits, with their numbers."""
    if not brush.shows(step * 0.7):
        return []
    marks = shapely.line_interpolate_point(way.line, np.arange(0, way.line.length + step, step))
    is_kept = shapely.dwithin(brush.view, marks, way.width + step)
    if off:
        is_kept &= ~shapely.intersects(off, marks)
    ends = [complex(x, y) for x, y in shapely.get_coordinates(marks).tolist()]
    return [
        (index, Frame((a + b) / 2, unit(b - a), abs(b - a) / 2, way.width / 2))
        for index, (a, b) in enumerate(pairwise(ends))
        if is_kept[index]
    ]


def _dirt(brush: ReliefBrush, way: Way, others: BaseGeometry, colour_at: _ColourAt) -> None:
    """Ruts, which wander and fade."""
    for index, part in _steps(brush, way, 0.5, others.buffer(-0.4)):
        for rut, share in enumerate((-0.44, 0.44, -0.24, 0.62)):
            depth = (0.1 + 0.06 * np.sin(index * 0.23 + rut * 2)) * (1 if rut < 2 else 0.6)
            start, end = (
                part.at(u, share * part.wide + 0.09 * np.sin((index + u * 2) * 0.17 + rut // 2 * 2))
                for u in (-0.26, 0.26)
            )
            colour = colour_at(start)
            brush.bar(start + 0.07 * SUN, end + 0.07 * SUN, 0.14, tone(colour, depth * 0.7))
            brush.bar(start, end, 0.15, tone(colour, -depth * 1.2))


def _asphalt(brush: ReliefBrush, way: Way, others: BaseGeometry, colour_at: _ColourAt) -> None:
    junctions = others.buffer(0.9)
    steps = _steps(brush, way, 0.5, junctions)
    for index, part in steps:
        paint = blend(colour_at(part.middle), _PAINT, 0.26 + index * 0.618 % 0.16)
        if index % 4 < 2:
            brush.poly(part.box(-part.long, part.long, -0.045, 0.045), paint)
    for at in places(way.line.intersection(junctions.boundary)) if junctions else ():
        if near := [part for _, part in steps if abs(part.middle - at) < 1]:
            crossing = near[0]._replace(middle=at)
            for v in np.arange(0.45 - crossing.wide, crossing.wide - 0.4, 0.5).tolist():
                paint = blend(colour_at(at), _PAINT, 0.2 + v * 3.3 % 0.12)
                brush.poly(crossing.box(-0.45, 0.45, v, v + 0.25), paint)


def _cobbles(brush: ReliefBrush, way: Way, _: BaseGeometry, colour_at: _ColourAt) -> None:
    across = min(max(round(way.width / 0.62), 1), 24)
    width = way.width / across
    for index, part in _steps(brush, way, 0.42) if brush.shows(0.2) else ():
        colour = colour_at(part.middle)
        for stone in range(across - index % 2):
            v = (stone + index % 2 / 2) * width - part.wide
            shade = (index * index * 0.37 + stone * stone * 0.61 + index * stone * 0.29) % 1
            brush.poly(
                part.box(-0.16, 0.16, v + 0.05, v + width - 0.05), tone(colour, 0.11 * shade)
            )


def _rails(brush: ReliefBrush, way: Way, _: BaseGeometry, __: _ColourAt) -> None:
    gauge = min(way.width * 0.26, 0.7)
    sleeper = brush.weathered(tone(TIMBER, -0.42))
    for index, part in _steps(brush, way, 0.5):
        long = gauge * (1.55 + index * 0.618 % 0.12)
        brush.poly(part.box(-0.1, 0.1, -long, long), tone(sleeper, index * 0.382 % 0.2 - 0.12))
    for colour, width, shift in ((tone(RUST, -0.62), 0.15, 0.04), (tone(STEEL, 0.25), 0.06, 0)):
        for side in (-gauge, gauge):
            for rail in shapely.get_parts(way.line.offset_curve(side)):
                if len(line := places(rail)) > 1:
                    brush.path([each + shift * SUN for each in line], colour, width)


def _kerbs(brush: ReliefBrush, paved: BaseGeometry, crossing: Sequence[BaseGeometry]) -> None:
    stone = blend(brush.style.ground.light, brush.style.walls, 0.55)
    kerb = paved.boundary - shapely.union_all(crossing)
    brush.stroke(kerb, tone(stone, -0.5), 0.26)
    brush.stroke(kerb, stone, 0.15)


def _curved(points: Sequence[Point]) -> shapely.LineString:
    """A road's line, smoothed by cutting each corner three times (Chaikin's algorithm)."""
    for cut in (1.2, 0.6, 0.3):
        legs = [(a, b, min(cut / dist(a, b), 0.25)) for a, b in pairwise(points) if a != b]
        inner = [lerp(a, b, t) for a, b, share in legs for t in (share, 1 - share)]
        points = [points[0], *inner, points[-1]]
    return shapely.LineString(points)


_PAINTERS = {
    RoadLook.DIRT: _dirt,
    RoadLook.ASPHALT: _asphalt,
    RoadLook.COBBLES: _cobbles,
    RoadLook.RAILS: _rails,
}
