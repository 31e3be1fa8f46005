"""Painting bridges, whole and broken: timber in the country, stone in a town, steel in space."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, floor
from random import Random
from typing import NamedTuple

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.geometry.plane import Point, heading, polar, shifted
from game.geometry.terrain import WELD
from game.ui.art.brush import SHADOW, SUN, Brush, polygons, scatter
from game.ui.toolkit.theme import BLACK, WHITE, Colour, faded, mix

_PARAPET = 0.26  # Inches thick.
_MOST_BLOCKS = 2500  # A larger deck has larger planks or stones.
_STUMP = 0.45  # How far a broken deck juts out over the gap.


class _Style(NamedTuple):
    deck: Colour
    parapet: Colour
    course: float
    """The width of a plank, or of a row of stones."""
    block: float = 0
    """The length of a stone. A plank goes right across."""


_TIMBER = _Style((158, 120, 78), (112, 78, 46), 0.36)
_STYLES = {
    "snow": _Style((168, 150, 132), (104, 80, 60), 0.36),
    "sand": _Style((204, 180, 136), (226, 206, 166), 0.5, 0.8),
    "paving": _Style((150, 146, 138), (196, 190, 176), 0.5, 0.8),
    "space": _Style((92, 102, 122), (160, 174, 196), 0.9, 1.4),
}


class _Span(NamedTuple):
    deck: shapely.Polygon
    sides: list[shapely.LineString]
    """The edges that have a parapet. The others are its ends."""
    way: Point


def paint_bridges(
    brush: Brush, decks: Sequence[BaseGeometry], water: BaseGeometry, mat: str
) -> None:
    """Those that touch are one bridge (G3)."""
    style = _STYLES.get(mat, _TIMBER)
    for span in _spans(decks, water):
        _shadow(brush, span.deck, water)
        _deck(brush, span, span.deck, style)
        _parapets(brush, span, span.deck, style)


def paint_broken_bridges(
    brush: Brush, decks: Sequence[BaseGeometry], water: BaseGeometry, mat: str
) -> None:
    """A charred stump is left at each end, and wreckage lies between them."""
    style = _STYLES.get(mat, _TIMBER)
    for span in _spans(decks, water):
        random = Random(1)
        gap = _gap(span, water, random)
        for at in scatter(gap.intersection(span.deck).buffer(-0.3), 1.15, random, limit=60):
            _wreckage(brush, at, style, random)
        stumps = span.deck.difference(gap)
        _shadow(brush, stumps, water)
        _deck(brush, span, stumps, style)
        _parapets(brush, span, stumps, style)
        for reach in (0.12, 0.3, 0.55):
            brush.fill(stumps.intersection(gap.buffer(reach)), faded((20, 14, 10), 0.3))


def _spans(decks: Sequence[BaseGeometry], water: BaseGeometry) -> Iterator[_Span]:
    whole = shapely.union_all(shapely.buffer(decks, WELD, join_style="mitre")).simplify(2 * WELD)
    for deck in polygons(whole):
        edges = [shapely.LineString(ends) for ends in pairwise(deck.exterior.coords)]
        wet = [edge.intersection(water).length for edge in edges]
        # It runs the way of the edge that is most over water or, on dry land, of its longest.
        _, _, longest = max(zip(wet, shapely.length(edges), range(len(edges)), strict=True))
        way = _direction(edges[longest])
        sides = [
            edge
            for edge, over_water in zip(edges, wet, strict=True)
            if _alignment(_direction(edge), way) > 0.8 or over_water > 0.7 * edge.length
        ]
        yield _Span(deck, sides, way)


def _direction(edge: shapely.LineString) -> Point:
    (x, y), (far_x, far_y) = sorted(edge.coords)
    return heading((x, y), (far_x, far_y))


def _alignment(one: Point, other: Point) -> float:
    return abs(one[0] * other[0] + one[1] * other[1])


def _shadow(brush: Brush, deck: BaseGeometry, water: BaseGeometry) -> None:
    for reach in (0.6, 1.3):
        cast = deck.union(translate(deck, SUN[0] * reach, SUN[1] * reach)).buffer(0.25)
        brush.fill(cast.intersection(water), SHADOW)
    brush.fill(translate(deck, 0.08, 0.1).buffer(0.04), SHADOW)


def _deck(brush: Brush, span: _Span, part: BaseGeometry, style: _Style) -> None:
    brush.fill(part, mix(style.deck, BLACK, 0.5))
    random = Random(2)
    for block in shapely.intersection(list(_blocks(span, style)), part):
        brush.fill(block, mix(style.deck, random.choice((BLACK, WHITE)), random.uniform(0, 0.11)))
    brush.stroke(part, mix(style.deck, BLACK, 0.6), 0.04)


def _blocks(span: _Span, style: _Style) -> Iterator[shapely.Polygon]:
    """Planks or staggered stones, laid across the way, over the box round a deck."""
    first, last, left, right = _extent(span)
    count = (last - first) / style.course * ((right - left) / style.block if style.block else 1)
    scale = max(count / _MOST_BLOCKS, 1) ** 0.5
    course, length = style.course * scale, style.block * scale
    for row in range(floor(first / course), ceil(last / course)):
        joints = [left - 1, right + 1]
        if length:
            steps = range(floor(left / length) - 1, ceil(right / length) + 1)
            joints = [(step + row % 2 / 2) * length for step in steps]
        for start, end in pairwise(joints):
            near, far = row * course + 0.022, (row + 1) * course - 0.022
            yield _box(span.way, near, far, start + 0.022, end - 0.022)


def _extent(span: _Span) -> tuple[float, float, float, float]:
    """The least and the most that a deck reaches along its way, and then across it."""
    (u, v), corners = span.way, span.deck.exterior.coords
    along, across = [x * u + y * v for x, y in corners], [y * u - x * v for x, y in corners]
    return min(along), max(along), min(across), max(across)


def _box(way: Point, near: float, far: float, left: float, right: float) -> shapely.Polygon:
    (u, v), corners = way, ((near, left), (far, left), (far, right), (near, right))
    return shapely.Polygon([(a * u - b * v, a * v + b * u) for a, b in corners])


def _parapets(brush: Brush, span: _Span, part: BaseGeometry, style: _Style) -> None:
    dark = mix(style.parapet, BLACK, 0.65)
    for side in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(span.sides))):
        rail = side.buffer(_PARAPET / 2, cap_style="flat", join_style="mitre")
        rail = rail.intersection(part.buffer(_PARAPET / 2, join_style="mitre"))
        brush.fill(translate(rail, 0.12, 0.15), SHADOW)
        brush.fill(rail.buffer(0.035, join_style="mitre"), dark)
        brush.fill(rail, style.parapet)
        count = min(max(round(side.length / 1.4), 1), 200)
        posts = (side.interpolate(step / count, normalized=True) for step in range(count + 1))
        for post in (each for each in posts if part.dwithin(each, 0.05)):
            brush.fill(_square(post, span.way, 0.23), dark)
            brush.fill(_square(post, span.way, 0.185), mix(style.parapet, WHITE, 0.18))


def _square(at: shapely.Point, way: Point, half: float) -> BaseGeometry:
    ends = [shifted((at.x, at.y), way, each) for each in (-half, half)]
    return shapely.LineString(ends).buffer(half, cap_style="flat")


def _gap(span: _Span, water: BaseGeometry, random: Random) -> BaseGeometry:
    """What has fallen: all that was over water, or else its middle, with a ragged edge."""
    first, last, left, right = _extent(span)
    stump = min(_STUMP, (last - first) / 5)
    fallen = water.intersection(span.deck.buffer(1))
    if not fallen.intersection(span.deck).area:
        fallen = _box(span.way, first + 2 * stump, last - 2 * stump, left - 1, right + 1)
    count = min(ceil((right - left) / 0.45), 60)
    width, strips = (right - left + 0.6) / count, []
    for index in range(count):
        start = left - 0.3 + index * width
        strip = _box(span.way, first - 1, last + 1, start - WELD, start + width + WELD)
        ahead, behind = (shifted((0, 0), span.way, e * random.uniform(0, stump)) for e in (1, -1))
        strips.append(translate(fallen, *ahead) & translate(fallen, *behind) & strip)
    return shapely.union_all(strips)


def _wreckage(brush: Brush, at: Point, style: _Style, random: Random) -> None:
    length = random.uniform(0.12, 0.25) if style.block else random.uniform(0.3, 0.6)
    angle = random.uniform(0, 3.14)
    beam = shapely.LineString([polar(at, each, angle) for each in (-length, length)])
    piece = beam.buffer(0.16 if style.block else 0.09, cap_style="flat")
    brush.fill(piece.buffer(0.07), faded(WHITE, 0.16))
    brush.fill(piece, mix(style.deck, (24, 40, 52), random.uniform(0.3, 0.55)))
