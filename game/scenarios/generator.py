"""Random maps, made from a seed. Each is the same when turned half round, so it is fair."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import pairwise
from math import cos, sin, tau
from random import Random
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.records import evolve
from game.geometry.board import Board, Kind, Piece, Road
from game.geometry.looks import TerrainSet
from game.geometry.plane import Point, lerp
from game.scenarios.quick_layout import OBJECTIVES

_GAP = 2.0  # Inches between groups, so that any base gets through.
_CLEARING = 1.5  # Inches round each place where a quick battle puts an objective.
_TRIES = 60  # Random places tried for each group.
_COUNT_JITTER = (-0.3, 0.45)  # Added before rounding, so that rare pieces sometimes appear.
_LARGEST_AREA = 12_000  # Square inches. A larger table gets no more terrain.

Group = list[Piece]
"""Pieces that belong together, laid out round the origin."""


class Style(StrEnum):
    TOWN = "town"
    WOODS = "woods"
    RUINS = "ruins"
    ASTEROID_FIELD = "asteroid field"

    @property
    def setting(self) -> str:
        return "space" if self is Style.ASTEROID_FIELD else "ground"


def generate(style: Style, size: Point, seed: int) -> Board:
    random = Random(f"{style} {seed}")
    worlds, road_count, recipe = _STYLES[style]
    placer = _Placer(size, random, _roads(size, road_count, random))
    area = min(size[0] * size[1], _LARGEST_AREA)
    for make, per_thousand in recipe:
        pairs = area / 1000 * per_thousand / 2
        for _ in range(round(pairs + random.uniform(*_COUNT_JITTER))):
            placer.place(make, is_square=style is Style.TOWN)
    name = f"{style.capitalize()} {seed}"
    terrain_set, mat = random.choice(worlds)
    return Board(name, size, tuple(placer.pieces), mat, placer.roads, terrain_set=terrain_set)


def origin_of(name: str) -> tuple[Style, int] | None:
    """The style and the seed that a generated table's name tells.

    >>> origin_of("Asteroid field 42"), origin_of("Hill 42")
    ((<Style.ASTEROID_FIELD: 'asteroid field'>, 42), None)
    """
    style, _, seed = name.lower().rpartition(" ")
    return (Style(style), int(seed)) if style in [*Style] and seed.isdecimal() else None


class _Placer:
    """Scatters groups of terrain, clear of each other, the roads and the objectives."""

    def __init__(self, size: Point, random: Random, roads: tuple[Road, ...]) -> None:
        self.roads, self.pieces = roads, list[Piece]()
        self._size, self._random = size, random
        (width, height), is_wide = size, size[0] >= size[1]
        x, y = (width / 8, _GAP) if is_wide else (_GAP, height / 8)  # The ends are for deploying.
        self._usable = shapely.box(x, y, width - x, height - y)
        objectives = shapely.MultiPoint(
            [(width / 2, height * t) if is_wide else (width * t, height / 2) for t in OBJECTIVES]
        )
        self._taken = [objectives.buffer(_CLEARING)]
        self._paved = [shapely.LineString(each.points).buffer(each.width / 2) for each in roads]

    def place(self, make: Callable[[Random], Group], is_square: bool) -> None:
        """Add a group and its twin on the opposite side, if there is room for them."""
        random, (left, top, right, bottom) = self._random, self._usable.bounds
        for _ in range(_TRIES):
            at = random.uniform(left, right), random.uniform(top, bottom)
            angle = random.randrange(4) * tau / 4 if is_square else random.uniform(0, tau)
            group = [_transformed(piece, at, angle) for piece in make(random)]
            twins = [evolve(each, points=_opposite(each.points, self._size)) for each in group]
            hull, twin = _hull(group), _hull(twins)
            is_roadblock = all(each.kind is Kind.BARRICADE for each in group)
            barred = self._taken if is_roadblock else [*self._taken, *self._paved]
            is_clear = hull.distance(twin) >= _GAP and not shapely.intersects(hull, barred).any()
            if is_clear and self._usable.contains(hull):
                self.pieces += [*group, *twins]
                self._taken += [hull.buffer(_GAP), twin.buffer(_GAP)]
                return


def _roads(size: Point, count: int, random: Random) -> tuple[Road, ...]:
    """Through the middle, with a bend, so that none is a fire lane from end to end."""
    (width, height), roads = size, []
    for is_across in (width < height, width >= height)[:count]:
        offset, bend = random.choice((-1, 1)) * random.uniform(0.08, 0.2), random.uniform(0.3, 0.42)
        shares = ((0, 0.5 + offset), (bend, 0.5 + offset))
        half = tuple(
            (round(x * width, 1), round(y * height, 1))
            for x, y in (each if is_across else each[::-1] for each in shares)
        )
        roads.append(Road((*half, *_opposite(half, size)[::-1]), 3))
    return tuple(roads)


def _transformed(piece: Piece, at: Point, angle: float) -> Piece:
    turn = complex(cos(angle), sin(angle))
    points = (complex(*point) * turn + complex(*at) for point in piece.points)
    return evolve(piece, points=tuple((round(z.real, 1), round(z.imag, 1)) for z in points))


def _opposite(points: Sequence[Point], size: Point) -> tuple[Point, ...]:
    return tuple((round(size[0] - x, 2), round(size[1] - y, 2)) for x, y in points)


def _hull(group: Group) -> BaseGeometry:
    return shapely.MultiPoint([point for piece in group for point in piece.points]).convex_hull


def _corners(random: Random, least: float, most: float) -> tuple[Point, ...]:
    x, y = random.uniform(least, most) / 2, random.uniform(least, (least + most) / 2) / 2
    return (-x, -y), (x, -y), (x, y), (-x, y)


def _shed(random: Random) -> Group:
    return [Piece(Kind.BUILDING, _corners(random, 2.4, 4))]


def _house(random: Random) -> Group:
    corners = _corners(random, 3.5, 8)
    x, y = corners[2]
    if x > 2.8 and y > 2 and random.random() < 0.5:
        corners = (*corners[:2], (x, 0.4), (0.2, 0.4), (0.2, y), corners[3])
    height = random.choice((1, 1, 2))
    return [Piece(Kind.BUILDING, corners, height, climbable=height == 1 and random.random() < 0.6)]


def _ruin(random: Random) -> Group:
    """A roofless house: one side has fallen, and each of the others may have a window."""
    corners, group = _corners(random, 4.5, 8), []
    for start, end in pairwise(corners):
        kind = random.choice((Kind.WALL, Kind.WINDOW, Kind.WINDOW, Kind.BARRICADE))
        cuts = start, lerp(start, end, 0.32), lerp(start, end, 0.68), end
        if kind is Kind.WALL:
            group.append(Piece(kind, (start, end)))
        else:
            group += [
                Piece(Kind.WALL, cuts[:2]),
                Piece(kind, cuts[1:3]),
                Piece(Kind.WALL, cuts[2:]),
            ]
    return group


def _line(kind: Kind) -> Callable[[Random], Group]:
    def make(random: Random) -> Group:
        half = random.uniform(1.5, 2.6)
        return [Piece(kind, ((-half, 0), (half, 0), (half, 2))[: random.choice((2, 2, 3))])]

    return make


def _patch(kind: Kind, least: float, most: float) -> Callable[[Random], Group]:
    def make(random: Random) -> Group:
        radius, squash = random.uniform(least, most), random.uniform(0.65, 0.95)
        spokes = ((radius * random.uniform(0.82, 1.08), tau * i / 10) for i in range(10))
        return [
            Piece(kind, tuple((r * cos(angle), r * squash * sin(angle)) for r, angle in spokes))
        ]

    return make


_Recipe = tuple[tuple[Callable[[Random], Group], float], ...]
"""What is placed, the largest first, and how many to a thousand square inches."""


class _Design(NamedTuple):
    worlds: tuple[tuple[TerrainSet, str], ...]
    """The terrain sets that suit it, each with a mat."""
    road_count: int
    recipe: _Recipe


_STYLES: dict[Style, _Design] = {
    Style.TOWN: _Design(
        (
            (TerrainSet.INDUSTRIAL, "paving"),
            (TerrainSet.GOTHIC, "paving"),
            (TerrainSet.DESERT, "sand"),
        ),
        2,
        (
            (_house, 9),
            (_shed, 3),
            (_patch(Kind.WOODS, 1.8, 2.6), 1),
            (_line(Kind.BARRICADE), 3),
            (_line(Kind.WALL), 1.5),
        ),
    ),
    Style.WOODS: _Design(
        ((TerrainSet.COLONY, "grass"), (TerrainSet.ALIEN, "grass"), (TerrainSet.ARCTIC, "snow")),
        1,
        (
            (_patch(Kind.WOODS, 3.2, 4.8), 3.5),
            (_patch(Kind.HILL, 3, 4.5), 1.2),
            (_patch(Kind.WOODS, 2, 3.2), 4),
            (_patch(Kind.WATER, 1.8, 3), 0.8),
            (_house, 0.7),
            (_patch(Kind.ROUGH, 1.6, 2.6), 2),
            (_line(Kind.BARRICADE), 1.5),
        ),
    ),
    Style.RUINS: _Design(
        ((TerrainSet.DESERT, "sand"), (TerrainSet.GOTHIC, "paving"), (TerrainSet.GOTHIC, "snow")),
        1,
        (
            (_ruin, 4.5),
            (_house, 1.2),
            (_patch(Kind.ROUGH, 1.6, 3), 3),
            (_line(Kind.WALL), 3),
            (_line(Kind.BARRICADE), 1.5),
        ),
    ),
    Style.ASTEROID_FIELD: _Design(
        ((TerrainSet.VOID, "space"), (TerrainSet.ORBIT, "space"), (TerrainSet.RINGS, "space")),
        0,
        (
            (_patch(Kind.NEBULA, 3.5, 5.5), 1.2),
            (_patch(Kind.ASTEROID, 1.8, 2.8), 2),
            (_patch(Kind.ASTEROID, 0.9, 1.4), 3),
        ),
    ),
}
