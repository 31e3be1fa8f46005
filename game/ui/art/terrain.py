"""Painting terrain. Light comes from the north-west, and a shadow's length shows height."""

from collections.abc import Callable
from random import Random

import pygame
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Board, DoorState, Kind
from game.geometry.plane import Point, shifted
from game.geometry.table import table_for
from game.geometry.terrain import Feature
from game.scenarios.maps import is_solid_wall
from game.ui.art.bridges import paint_bridges, paint_broken_bridges
from game.ui.art.brush import SHADOW, SUN, Brush, along, scatter
from game.ui.art.doors import paint_door
from game.ui.art.map_picture import paint_picture
from game.ui.art.mat import ground_colour, paint_mat
from game.ui.art.named_looks import painter_by_name
from game.ui.art.roofs import paint_building
from game.ui.art.scenery import painting_order, scenery_of
from game.ui.art.traces import paint_trace
from game.ui.toolkit.theme import BLACK, WHITE, Colour, faded, mix

REACH = 3
"""Inches beyond a piece that its picture, with its shadow, may cover."""

_STONE = (186, 180, 166)
_TREE_LOBES = ((0.8, 0), (0.25, 0.76), (-0.65, 0.47), (-0.65, -0.47), (0.25, -0.76), (0, 0))
_MOST_OVERSAMPLED = 2_500_000  # Pixels. A larger picture is not smoothed, to spare memory.

Painter = Callable[[Brush, Feature, Random, Colour], None]


def paint_table(
    size: tuple[int, int], board: Board, origin: Point, per_inch: float
) -> pygame.Surface:
    """The part of the table that begins at `origin`. It is drawn large and shrunk, to smooth it."""
    oversampling = 2 if size[0] * size[1] < _MOST_OVERSAMPLED else 1
    surface = pygame.Surface((size[0] * oversampling, size[1] * oversampling), depth=32)
    brush = Brush(surface, origin, per_inch * oversampling)
    paint_mat(brush, board)
    in_view = brush.view.buffer(REACH)
    if not _paint_over_picture(brush, board, in_view):
        _paint_scenery(brush, board, in_view)
    return pygame.transform.smoothscale(surface, size) if oversampling > 1 else surface


def _paint_scenery(brush: Brush, board: Board, in_view: BaseGeometry) -> None:
    whole, ground = scenery_of(board), ground_colour(board)
    seen = whole.within(in_view)

    def paint(features: list[Feature]) -> None:
        for feature in features:
            if by_name := painter_by_name(feature.piece):
                by_name(brush, feature, Random(feature.index))
            else:
                _PAINTERS[feature.kind](brush, feature, Random(feature.index), ground)

    def decks(features: list[Feature]) -> list[BaseGeometry]:
        return [each.shape for each in features if each.kind is Kind.BRIDGE]

    paint(seen.ground)
    for feature in (each for each in seen.removed if each.kind is not Kind.BRIDGE):
        paint_trace(brush, feature, Random(feature.index))
    paint(seen.bridged)
    # A bridge's look depends on all of its parts, and all that it spans, in view or not.
    if decks(seen.removed):
        paint_broken_bridges(brush, decks(whole.removed), whole.water, board.mat)
    if seen.bridges:
        paint_bridges(brush, decks(whole.bridges), whole.water, board.mat)
    paint(seen.standing)


def _paint_over_picture(brush: Brush, board: Board, in_view: BaseGeometry) -> bool:
    """Returns whether there is a picture. It cannot change, so what has is painted over it."""
    if not board.picture:
        return False
    # A seam between two pieces that count as one is not traced.
    joined = (f for f in table_for(board).terrain.joined.features if f.shape.intersects(in_view))
    if not paint_picture(brush, board.picture, sorted(joined, key=painting_order)):
        return False
    seen = scenery_of(board).within(in_view)
    for feature in seen.removed:
        paint_trace(brush, feature, Random(feature.index))
    for door in (each for each in seen.standing if each.piece.state is not DoorState.SHUT):
        paint_door(brush, door)
    return True


def _wall(brush: Brush, feature: Feature, _: Random, __: Colour) -> None:
    body = feature.shape.buffer(0.15, cap_style="flat", join_style="mitre")
    brush.cast_shadow(body, feature.height * 0.7)
    brush.fill(body.buffer(0.04, join_style="mitre"), mix(_STONE, BLACK, 0.7))
    brush.fill(body, _STONE)
    for at, (x, y) in along(feature, 0.6):
        start, end = shifted(at, (-y, x), 0.14), shifted(at, (y, -x), 0.14)
        brush.line(start, end, mix(_STONE, BLACK, 0.3), 0.03)


def _building(brush: Brush, feature: Feature, random: Random, _: Colour) -> None:
    if is_solid_wall(feature.piece):
        _solid_wall(brush, feature)
    else:
        paint_building(brush, feature, random)


def _solid_wall(brush: Brush, feature: Feature) -> None:
    brush.cast_shadow(feature.shape, feature.height * 0.7)
    brush.fill(feature.shape, _STONE)
    core = feature.shape.buffer(-0.3, join_style="mitre")
    brush.fill(core, mix(_STONE, BLACK, 0.16))
    for at, (x, y) in along(feature, 0.6):
        joint = shapely.LineString([shifted(at, (-y, x), 0.3), shifted(at, (y, -x), 0.3)])
        brush.stroke(joint & feature.shape, mix(_STONE, BLACK, 0.3), 0.03)
    brush.stroke(feature.shape, mix(_STONE, BLACK, 0.7), 0.06)


def _door(brush: Brush, feature: Feature, _: Random, __: Colour) -> None:
    paint_door(brush, feature)


def _window(brush: Brush, feature: Feature, _: Random, __: Colour) -> None:
    brush.fill(feature.shape.buffer(0.14, cap_style="flat"), (40, 50, 60))
    brush.fill(feature.shape.buffer(0.08, cap_style="flat"), (176, 222, 232))
    for at, _way in along(feature, 1.0):
        brush.dot(at, 0.09, (40, 50, 60))


def _barricade(brush: Brush, feature: Feature, random: Random, _: Colour) -> None:
    brush.fill(translate(feature.shape.buffer(0.22), 0.09, 0.11), SHADOW)
    for at, way in along(feature, 0.52):
        bag = shapely.LineString([shifted(at, way, -0.1), shifted(at, way, 0.1)]).buffer(0.2, 4)
        brush.fill(bag, (74, 62, 42))
        brush.fill(bag.buffer(-0.04), mix((204, 182, 132), BLACK, random.uniform(0, 0.16)))


def _woods(brush: Brush, feature: Feature, random: Random, _: Colour) -> None:
    brush.fill(feature.shape, faded((24, 46, 30), 0.8))
    brush.stroke(feature.shape, (26, 46, 30), 0.06)
    for at in scatter(feature.shape.buffer(-0.2), 0.42, random):
        brush.dot(at, random.uniform(0.14, 0.26), mix((30, 58, 36), (58, 88, 46), random.random()))
    trunks = scatter(feature.shape.buffer(-0.45), 1.05, random)
    trees = [(at, random.uniform(0.55, 0.8)) for at in trunks]
    for at, size in trees:
        brush.dot(shifted(at, SUN, 0.45), size, (22, 38, 28))
    for at, size in trees:
        leaf = mix((44, 88, 50), (84, 116, 52), random.random())
        for shade, lift, share in ((-0.3, 0, 0.55), (0, 0.16, 0.42), (0.13, 0.36, 0.24)):
            colour = mix(leaf, WHITE if shade > 0 else BLACK, abs(shade))
            for lobe in _TREE_LOBES:
                middle = shifted(shifted(at, SUN, -lift * size), lobe, size * share)
                brush.dot(middle, size * share * random.uniform(0.85, 1.1), colour)


def _hill(brush: Brush, feature: Feature, _: Random, ground: Colour) -> None:
    shape, contours = feature.shape.buffer(-0.3).buffer(0.3), min(2 + int(feature.height), 6)
    step = (shape.area / shape.length if shape.length else 0) * 1.35 / contours
    for index in range(contours):
        level = _rounded(shape.buffer(-step * index)) if index else shape
        colour = mix(ground, (214, 196, 138), 0.14 + 0.1 * index)
        for reach in (0.2, 0.4, 0.6):
            brush.fill(translate(level, SUN[0] * reach, SUN[1] * reach), faded(BLACK, 0.1))
        brush.fill(translate(level, -0.08, -0.1), faded(WHITE, 0.16))
        brush.fill(level, colour)
        brush.stroke(level, mix(colour, (60, 44, 20), 0.45), 0.045)


def _rough(brush: Brush, feature: Feature, random: Random, ground: Colour) -> None:
    brush.fill(feature.shape, faded((70, 58, 46), 0.55))
    brush.stroke(feature.shape, mix(ground, BLACK, 0.35), 0.04)
    for at in scatter(feature.shape.buffer(-0.2), 0.55, random):
        size = random.uniform(0.1, 0.3)
        offsets = ((random.uniform(-1, 1), random.uniform(-1, 1)) for _ in range(7))
        stone = shapely.MultiPoint([shifted(at, by, size) for by in offsets]).convex_hull
        brush.fill(translate(stone, 0.05, 0.06), (48, 44, 40))
        brush.fill(stone, mix((116, 110, 100), (172, 164, 148), random.random()))


def _water(brush: Brush, feature: Feature, random: Random, ground: Colour) -> None:
    brush.fill(feature.shape.buffer(0.16), mix(ground, (210, 198, 160), 0.45))
    for depth in range(10):
        shape = _rounded(feature.shape.buffer(-0.11 * depth)) if depth else feature.shape
        brush.fill(shape, mix((82, 134, 140), (32, 72, 100), (depth / 9) ** 0.7))
    brush.stroke(feature.shape, (150, 186, 184), 0.04)
    for at in scatter(feature.shape.buffer(-0.7), 1.0, random):
        brush.line(shifted(at, (-0.22, 0)), shifted(at, (0.22, 0)), (104, 152, 170), 0.035)


def _asteroid(brush: Brush, feature: Feature, random: Random, _: Colour) -> None:
    shape, rock = feature.shape, mix((118, 108, 100), (104, 108, 120), random.random())
    size = shape.area**0.5
    for shade, inset in ((0.62, 0), (0.35, 0.07), (0.12, 0.16), (0, 0.3)):
        lit = shape.intersection(translate(shape, -size * inset * 0.7, -size * inset * 0.8))
        brush.fill(lit, mix(rock, BLACK, shade))
    for at in scatter(shape.buffer(-0.16 * size), 0.3 * size, random):
        radius = random.uniform(0.035, 0.1) * size
        brush.dot(at, radius, mix(rock, BLACK, 0.55))
        brush.dot(shifted(at, SUN, 0.4 * radius), radius * 0.72, mix(rock, BLACK, 0.28))
    brush.stroke(shape, mix(rock, WHITE, 0.15), 0.04)


def _nebula(brush: Brush, feature: Feature, random: Random, _: Colour) -> None:
    hue = random.choice(((150, 84, 200), (190, 84, 160), (70, 160, 150)))
    left, top, right, bottom = feature.shape.buffer(2).bounds
    # Painted small, blurred and enlarged, which makes cloud of plain dots.
    per_inch = min(6, 200 / max(right - left, bottom - top))
    cloud = pygame.Surface(((right - left) * per_inch + 1, (bottom - top) * per_inch + 1), depth=32)
    small = Brush(cloud, (left, top), per_inch)
    small.fill(feature.shape, mix(BLACK, hue, 0.3))
    for at in scatter(feature.shape.buffer(-0.6), 1.1, random):
        tint = mix(hue, (90, 110, 230), random.random() * 0.6)
        small.dot(at, random.uniform(0.4, 1.2), mix(BLACK, tint, random.uniform(0.15, 0.65)))
    brush.stretch(pygame.transform.gaussian_blur(cloud, 4), (left, top, right, bottom), glow=True)
    for at, way in along(feature, 0.5):
        brush.line(at, shifted(at, way, 0.2), mix(hue, BLACK, 0.2), 0.04)


def _rounded(shape: BaseGeometry) -> BaseGeometry:
    """The shape with its corners rounded."""
    radius = 0.7 * shape.area / shape.length if shape.length else 0
    return shape.buffer(-radius).buffer(radius)


_PAINTERS: dict[Kind, Painter] = {
    Kind.NEBULA: _nebula,
    Kind.HILL: _hill,
    Kind.WATER: _water,
    Kind.ROUGH: _rough,
    Kind.BARRICADE: _barricade,
    Kind.WOODS: _woods,
    Kind.WALL: _wall,
    Kind.WINDOW: _window,
    Kind.DOOR: _door,
    Kind.BUILDING: _building,
    Kind.ASTEROID: _asteroid,
}
