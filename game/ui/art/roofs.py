"""Buildings. A flat roof with ladders can be climbed, and a pitched one cannot."""

from functools import lru_cache
from itertools import pairwise, takewhile
from math import ceil, dist
from random import Random

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.geometry.plane import Point, heading, lerp, shifted
from game.geometry.terrain import Feature
from game.ui.art.brush import SUN, Brush, polygons, scatter
from game.ui.toolkit.theme import BLACK, GOLD, WHITE, mix

_FLAT_COLOURS = ((146, 142, 134), (152, 142, 124), (132, 140, 144))
_TILE_COLOURS = ((142, 104, 82), (98, 108, 120), (104, 124, 112), (140, 122, 90))
_TILE_ROW = 0.3  # Inches.


def paint_building(brush: Brush, feature: Feature, random: Random) -> None:
    brush.cast_shadow(feature.shape, feature.height)
    (_flat_roof if feature.piece.climbable else _pitched_roof)(brush, feature, random)


def _pitched_roof(brush: Brush, feature: Feature, random: Random) -> None:
    shape, tile = feature.shape, random.choice(_TILE_COLOURS)
    brush.fill(shape, tile)
    slopes = _slopes(shape)
    insets = (shape.buffer(-row * _TILE_ROW, join_style="mitre") for row in range(1, 60))
    rows = shapely.union_all([row.boundary for row in takewhile(bool, insets)])
    for slope, (x, y) in slopes:
        light = -(x * SUN[0] + y * SUN[1])
        lit = mix(tile, WHITE, 0.4 * light) if light > 0 else mix(tile, BLACK, -0.7 * light)
        brush.fill(slope, lit)
        brush.stroke(slope.intersection(rows), mix(lit, BLACK, 0.16), 0.045)
    for slope, _ in slopes:
        brush.stroke(slope, mix(tile, WHITE, 0.28), 0.07)
    brush.stroke(shape, mix(tile, BLACK, 0.68), 0.08)
    places = scatter(shape.buffer(-0.9), 1.3, random)
    for at in random.sample(places, min(len(places), 1 + int(shape.area / 45))):
        chimney = _fitting(feature, at, 0.04, 0.22, "square")
        brush.cast_shadow(chimney, 0.7)
        brush.fill(chimney, (176, 166, 150))
        brush.fill(chimney.buffer(-0.09), (40, 36, 36))


@lru_cache(maxsize=256)
def _slopes(shape: BaseGeometry) -> list[tuple[BaseGeometry, Point]]:
    """The part of a roof that is nearest to each wall, and the way that it faces."""
    step, slopes = max(shape.length / 400, 0.12), []
    rings = [shapely.geometry.polygon.orient(each).exterior.coords for each in polygons(shape)]
    walls = [((a[0], a[1]), (b[0], b[1])) for ring in rings for a, b in pairwise(ring) if a != b]
    # The Voronoi diagram fails on points in exact rows or circles, so they are jittered.
    jitter = np.random.default_rng(1)
    marks = [
        shapely.MultiPoint(
            np.linspace(a, b, 2 * count + 1)[1::2] + jitter.uniform(-1e-3, 1e-3, (count, 2))
        )
        for a, b in walls
        for count in [ceil(dist(a, b) / step)]
    ]
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.union_all(marks), extend_to=shape))
    for wall, along in zip(walls, marks, strict=True):
        nearest = shapely.union_all(shapely.make_valid(cells[shapely.intersects(cells, along)]))
        x, y = heading(*wall)
        slopes.append((nearest.intersection(shape).simplify(step / 3), (y, -x)))
    return slopes


def _flat_roof(brush: Brush, feature: Feature, random: Random) -> None:
    shape = feature.shape
    roof = mix(random.choice(_FLAT_COLOURS), WHITE, min(0.1 * (feature.height - 1), 0.3))
    brush.fill(shape, mix(roof, BLACK, 0.66))
    brush.fill(shape.buffer(-0.05, join_style="mitre"), mix(roof, WHITE, 0.35))
    deck = shape.buffer(-0.26, join_style="mitre")
    brush.fill(deck, mix(roof, BLACK, 0.4))
    brush.fill(deck.intersection(translate(deck, 0.12, 0.14)), roof)

    longest = max(feature.segments, key=lambda edge: edge.length)
    (x, y), reach = longest.direction, dist(feature.bounds[:2], feature.bounds[2:])
    for along, across in (((x, y), (-y, x)), ((-y, x), (x, y))):
        for index in range(-int(reach), int(reach) + 1):
            at = shifted(longest.start, along, index)
            seam = shapely.LineString([shifted(at, across, way * reach) for way in (-1, 1)])
            brush.stroke(seam.intersection(deck), mix(roof, BLACK, 0.14), 0.03)
    places = scatter(shape.buffer(-0.95), 1.2, random)
    for at in random.sample(places, min(len(places), 1 + int(shape.area / 14))):
        ends = random.choice(("square", "square", "round"))
        vent = _fitting(feature, at, random.uniform(0.05, 0.4), 0.27, ends)
        brush.fill(translate(vent, 0.09, 0.11), mix(roof, BLACK, 0.4))
        brush.fill(vent, mix(roof, WHITE, 0.35))
        brush.fill(vent.buffer(-0.09), mix(roof, (50, 70, 86), 0.65))
    for level in range(1, min(int(feature.height), 4)):
        parapet = shape.buffer(-0.26 - 0.2 * level, join_style="mitre")
        brush.stroke(parapet, mix(roof, WHITE, 0.3), 0.06)
    for edge in feature.segments:
        if edge.length > 2:
            _ladder(brush, lerp(edge.start, edge.end, 0.5), edge.direction)


def _fitting(feature: Feature, at: Point, long: float, half: float, ends: str) -> BaseGeometry:
    """A chimney or a vent, lined up with the longest wall."""
    way = max(feature.segments, key=lambda edge: edge.length).direction
    run = shapely.LineString([at, shifted(at, way, long)])
    return run.buffer(half, cap_style="round" if ends == "round" else "square")


def _ladder(brush: Brush, at: Point, along: Point) -> None:
    inward = (-along[1], along[0])
    rails = [shifted(at, along, way) for way in (-0.2, 0.2)]
    for ink, width in ((mix(GOLD, BLACK, 0.75), 0.13), (GOLD, 0.06)):
        for rail in rails:
            brush.line(shifted(rail, inward, -0.2), shifted(rail, inward, 0.55), ink, width)
        for depth in (-0.06, 0.17, 0.4):
            start, end = (shifted(rail, inward, depth) for rail in rails)
            brush.line(start, end, ink, width)
