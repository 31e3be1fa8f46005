"""Pieces that are drawn as what their names say: machines, hulks and logs. No rule differs."""

import re
from collections.abc import Callable
from math import dist, tau
from random import Random

import shapely
from shapely.affinity import translate

from game.geometry.board import Kind, Piece
from game.geometry.plane import Point, heading, lerp, polar, shifted
from game.geometry.terrain import Feature
from game.ui.art.brush import SHADOW, SUN, Brush, along, polygons, scatter
from game.ui.toolkit.theme import BLACK, GOLD, WHITE, mix

NamedPainter = Callable[[Brush, Feature, Random], None]

MACHINES = "machine", "turbine", "generator", "engine", "reactor", "pump", "boiler"
HULKS = "hulk", "wreck", "station", "boom"
LOGS = "log", "tree", "pine", "palisade", "stockade"

_PLINTH, _IRON, _CASING, _HULL = (104, 106, 108), (30, 33, 38), (70, 124, 128), (112, 122, 138)
_BARK, _SAWN = (112, 78, 48), (214, 178, 122)
_BLADES = 10
_MOST_SEAMS = 60


def painter_by_name(piece: Piece) -> NamedPainter | None:
    """By the last word of its name, singular or plural, apart from the number that a copy has."""
    word = ["", *re.findall(r"[^\W\d_]+", piece.name.casefold())][-1].removesuffix("s")
    if piece.kind is Kind.BUILDING and word in MACHINES and not piece.climbable:
        return _machine
    if piece.kind is Kind.ASTEROID and word in HULKS:
        return _hulk
    return _logs if piece.kind in (Kind.WALL, Kind.BARRICADE) and word in LOGS else None


def _machine(brush: Brush, feature: Feature, _: Random) -> None:
    """A plinth with a warning stripe, and on it a round housing with a rotor."""
    shape = feature.shape
    brush.cast_shadow(shape, feature.height * 0.6)
    brush.fill(shape, _IRON)
    for at, way in along(feature, 0.5):
        stripe = shapely.LineString([shifted(at, way, -0.12), shifted(at, way, 0.12)])
        brush.fill(stripe.buffer(0.2, cap_style="flat") & shape, mix(GOLD, BLACK, 0.15))
    brush.fill(shape.buffer(-0.2, join_style="mitre"), _PLINTH)
    brush.stroke(shape, _IRON, 0.05)
    (x, y), rim = shapely.maximum_inscribed_circle(
        shapely.MultiPolygon([*polygons(shape)]), 0.01
    ).coords
    middle, radius = (x, y), 0.82 * dist((x, y), rim)
    way = max(feature.segments, key=lambda edge: edge.length).direction
    pipe = shapely.LineString([shifted(middle, way, by * shape.length) for by in (-1, 1)])
    for half, colour in ((0.34, _IRON), (0.29, _CASING), (0.1, mix(_CASING, WHITE, 0.3))):
        brush.fill(pipe.buffer(half * radius) & shape.buffer(-0.2), colour)
    _rotor(brush, middle, radius)


def _rotor(brush: Brush, middle: Point, radius: float) -> None:
    brush.dot(shifted(middle, SUN, 0.16 * radius), radius, mix(_PLINTH, BLACK, 0.5))
    for share, colour in ((1, _IRON), (0.96, _CASING), (0.74, mix(_CASING, WHITE, 0.35))):
        brush.dot(middle, radius * share, colour)
    brush.dot(middle, radius * 0.69, _IRON)
    for angle in (tau * index / _BLADES for index in range(_BLADES)):
        brush.dot(polar(middle, radius * 0.85, angle), radius * 0.04, mix(_CASING, WHITE, 0.6))
        tips = (polar(middle, radius * 0.64, angle + turn) for turn in (0.35, 0.75))
        brush.fill(shapely.Polygon([polar(middle, radius * 0.15, angle), *tips]), (166, 174, 182))
    brush.dot(middle, radius * 0.24, _IRON)
    brush.dot(middle, radius * 0.18, mix(GOLD, BLACK, 0.15))


def _hulk(brush: Brush, feature: Feature, random: Random) -> None:
    """Plates across its length, a keel along it, and a few lights."""
    shape = feature.shape
    start, end = _long_axis(shape)
    x, y = heading(start, end)
    plates = min(max(round(dist(start, end) / 0.6), 1), _MOST_SEAMS)
    brush.fill(shape, _HULL)
    for index in range(plates):
        ends = (lerp(start, end, share / plates) for share in (index, index + 1))
        plate = shapely.LineString([*ends]).buffer(shape.length, cap_style="flat") & shape
        brush.fill(plate, mix(_HULL, BLACK, random.uniform(0, 0.4)))
        brush.stroke(plate, _IRON, 0.04)
    keel = shapely.LineString([start, end]).buffer(0.09) & shape
    brush.fill(translate(keel, 0.04 * abs(y), 0.04 * abs(x)) & shape, _IRON)
    brush.fill(keel, mix(_HULL, WHITE, 0.3))
    brush.stroke(shape, mix(_HULL, WHITE, 0.4), 0.06)
    for at in scatter(shape.buffer(-0.15), 1.0, random, _MOST_SEAMS):
        brush.dot(at, 0.07, GOLD)


def _long_axis(shape: shapely.Geometry) -> tuple[Point, Point]:
    a, b, c, d = ((x, y) for x, y in shapely.get_coordinates(shapely.oriented_envelope(shape))[:4])
    if dist(a, b) > dist(b, c):
        a, b, c, d = b, c, d, a
    return lerp(a, b, 0.5), lerp(c, d, 0.5)


def _logs(brush: Brush, feature: Feature, random: Random) -> None:
    """Two rows of trunks, whose sawn ends do not line up."""
    brush.fill(translate(feature.shape.buffer(0.3), 0.1, 0.12), SHADOW)
    for edge in feature.segments:
        x, y = edge.direction
        for row, aside in enumerate((-0.14, 0.14)):
            count = min(max(round(edge.length / 2.2), 1) + row, _MOST_SEAMS)
            for index in range(count):
                start, end = (
                    shifted(lerp(edge.start, edge.end, share / count), (-y, x), aside)
                    for share in (index, index + 1)
                )
                trunk, bark = shapely.LineString([start, end]), random.uniform(0, 0.25)
                brush.fill(trunk.buffer(0.17), mix(_BARK, BLACK, 0.7))
                brush.fill(trunk.buffer(0.13), mix(_BARK, BLACK, bark))
                brush.line(start, end, mix(_BARK, WHITE, 0.2), 0.04)
                brush.dot(start, 0.1, _SAWN)
