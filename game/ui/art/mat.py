"""The mat under the terrain: mottled ground with its roads, or a star field."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist
from random import Random

import numpy as np
import pygame
import shapely

from game.geometry.board import Board
from game.geometry.plane import Point, lerp, shifted
from game.ui.art.brush import Brush, scatter
from game.ui.toolkit.theme import BLACK, WHITE, Colour, faded, mix

# The darker and the lighter ground, and the roads.
_MATS: dict[str, tuple[Colour, Colour, Colour]] = {
    "grass": ((66, 84, 56), (98, 112, 70), (128, 114, 88)),
    "sand": ((132, 116, 88), (164, 148, 114), (108, 94, 74)),
    "paving": ((88, 90, 84), (114, 112, 100), (62, 64, 68)),
    "snow": ((104, 116, 132), (144, 156, 168), (80, 82, 90)),
    "space": ((4, 6, 14), (18, 22, 46), (30, 36, 60)),
}


def ground_colour(board: Board) -> Colour:
    dark, light, _ = _MATS.get(board.mat, _MATS["grass"])
    return mix(dark, light, 0.5)


def paint_mat(brush: Brush, board: Board) -> None:
    dark, light, road = _MATS.get(board.mat, _MATS["grass"])
    brush.stretch(_mottle(board.size, dark, light), (0, 0, *board.size))
    if board.mat == "paving":
        _paint_flagstones(brush, board.size)
    left, top, right, bottom = brush.view.buffer(1).bounds
    for at, size, lean in _specks(board.size):
        if not (left < at[0] < right and top < at[1] < bottom):
            continue
        if board.mat == "space":
            tint = mix((150, 180, 255), (255, 220, 180), lean + 0.5)
            brush.dot(at, 0.012 + 0.05 * size**5, mix(dark, tint, 0.15 + 0.75 * size**3))
        elif board.mat == "grass":
            shade = mix(dark, BLACK, 0.08) if size < 0.5 else mix(light, WHITE, 0.04)
            for spread in (-0.08, 0.08):
                brush.line(at, shifted(at, (spread + lean * 0.1, -0.16)), shade, 0.03)
        else:
            brush.dot(at, 0.025 + 0.04 * size, mix(dark, BLACK, 0.06) if lean < 0 else light)
    _paint_roads(brush, board, road)


def _paint_flagstones(brush: Brush, size: Point) -> None:
    """Laid in staggered rows, so that they are not taken for a grid to measure by."""
    joints, ink = pygame.Surface(brush.surface.size, depth=8), (9, 9, 8)
    joints.set_palette([BLACK, ink])
    joint_brush = Brush(joints, brush.origin, brush.per_inch)
    depth = max(0.8, max(size) / 120)
    for row in range(ceil(size[1] / depth)):
        random, top, x = Random(row), row * depth, 0.0
        joint_brush.line((0, top), (size[0], top), ink, 0.04)
        while (x := x + depth * random.uniform(1, 2.2)) < size[0]:
            joint_brush.line((x, top), (x, top + depth), ink, 0.04)
    brush.surface.blit(joints, (0, 0), special_flags=pygame.BLEND_RGB_SUB)


def _paint_roads(brush: Brush, board: Board, colour: Colour) -> None:
    lines = [(_curved(road.points), road.width) for road in board.roads]
    if not lines:
        return
    surface = shapely.union_all([line.buffer(width / 2) for line, width in lines])
    surface = surface.buffer(0.8).buffer(-0.8)
    is_paved = board.mat == "paving"
    brush.fill(surface.buffer(0.22), faded(mix(colour, WHITE, 0.45 * is_paved), 0.5))
    brush.fill(surface, faded(colour, 0.8))
    for index, (line, width) in enumerate(lines):
        others = [other.buffer(wide / 2) for other, wide in lines[:index] + lines[index + 1 :]]
        junctions = shapely.union_all(others)
        if is_paved:
            for start in range(0, int(line.length), 2):
                mark = shapely.LineString([line.interpolate(start + step) for step in (0.5, 1.4)])
                if not mark.intersects(junctions):
                    brush.stroke(mark, mix(colour, WHITE, 0.3), 0.08)
        else:
            for way in (-0.18, 0.18):
                brush.stroke(line.offset_curve(way * width), mix(colour, BLACK, 0.13), 0.2)


def _curved(points: Sequence[Point]) -> shapely.LineString:
    """A road's line, smoothed by cutting each corner three times (Chaikin's algorithm)."""
    for cut in (1.2, 0.6, 0.3):
        legs = [(a, b, min(cut / dist(a, b), 0.25)) for a, b in pairwise(points) if a != b]
        inner = [lerp(a, b, t) for a, b, share in legs for t in (share, 1 - share)]
        points = [points[0], *inner, points[-1]]
    return shapely.LineString(points)


@lru_cache(maxsize=8)
def _specks(size: Point) -> list[tuple[Point, float, float]]:
    """Stars, tufts or pebbles: each one's place, size from 0 to 1, and lean from -0.5 to 0.5."""
    random = Random(1)
    draw, places = random.random, scatter(shapely.box(0, 0, *size), 1.1, random, limit=2500)
    return [(shifted(at, (draw() - 0.5, draw() - 0.5)), draw(), draw() - 0.5) for at in places]


@lru_cache(maxsize=8)
def _mottle(size: Point, dark: Colour, light: Colour) -> pygame.Surface:
    """Patches of darker and lighter ground: noise at several scales, added up."""
    random, per_inch = np.random.default_rng(1), min(8, 700 / max(size))
    width, height = ceil(size[0] * per_inch), ceil(size[1] * per_inch)
    noise = np.zeros((width, height))
    for inches, weight in ((9, 0.4), (3.5, 0.25), (1.2, 0.17), (0.4, 0.1), (0.13, 0.08)):
        cells = min(ceil(size[0] / inches) + 1, width), min(ceil(size[1] / inches) + 1, height)
        grey = random.integers(0, 256, (*cells, 1)).repeat(3, axis=2)
        layer = pygame.transform.smoothscale(pygame.surfarray.make_surface(grey), (width, height))
        noise += weight * pygame.surfarray.array_red(layer)
    share = np.clip((noise / 255 - 0.5) * 1.7 + 0.5, 0, 1)[..., None]
    return pygame.surfarray.make_surface((dark + np.subtract(light, dark) * share).astype(int))
