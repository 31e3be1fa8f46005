"""Painting bridges, whole and broken: of timber, stone or steel, or a road over ice."""

from cmath import rect, tau
from collections.abc import Iterator, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.geometry.looks import PieceLook as Look
from game.geometry.terrain import WELD
from game.ui.art.brush import polygons
from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import IRON, SNOW, SOOT, blend, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.shapes import Frame, corners, divided, edges, polygon, unit
from game.ui.art.terrain.walls import lengths
from game.ui.art.terrain.water import UNDER_ICE, paint_floes
from game.ui.toolkit.theme import Colour, faded

_STUMP = 0.45  # Inches that a broken deck juts out over the gap.
_DECK, _RAIL = 0.1, 0.35  # Levels.


class _Material(NamedTuple):
    deck: Colour
    parapet: Colour
    course: float
    """The width of a plank, or of a row of stones or plates."""
    block: float
    """The length of one."""


_MATERIALS = {
    Look.TIMBER: _Material((150, 116, 78), (112, 78, 46), 0.36, 100),
    Look.STONE: _Material((146, 138, 126), (186, 178, 160), 0.5, 0.8),
    Look.STEEL: _Material((112, 110, 106), (164, 104, 66), 1.1, 2),
    Look.ICE: _Material((150, 166, 188), SNOW, 100, 100),
}


class _Span(NamedTuple):
    deck: shapely.Polygon
    sides: list[Frame]
    """The edges that have a parapet. The others are its ends."""
    frame: Frame
    """Along the way that it is crossed."""
    look: Look


def paint_bridges(brush: ReliefBrush, decks: Sequence[Prop], water: BaseGeometry) -> None:
    """Those that touch are one bridge (G3)."""
    for span in _spans(decks, water):
        _paint(brush, span, span.deck)


def paint_broken_bridges(brush: ReliefBrush, decks: Sequence[Prop], water: BaseGeometry) -> None:
    """A stump is left at each end, and wreckage lies between them."""
    for span in _spans(decks, water):
        gap = _gap(span, water, Random(1))
        fallen, stumps = gap.intersection(span.deck), span.deck.difference(gap)
        if span.look is Look.ICE:
            brush.fill(fallen, UNDER_ICE[1])
            with brush.inside(fallen):
                paint_floes(brush, fallen, 0.95, 0.6)
        else:
            colour = blend(_MATERIALS[span.look].deck, (24, 40, 52), 0.4)
            for at, size, turn, _ in brush.scatter(fallen.buffer(-0.3), 1.15):
                beam = Frame(at, rect(1, tau * turn), 0.15 + 0.3 * size, 0.1)
                fittings.block(brush, beam, colour)
        _paint(brush, span, stumps)
        for reach in (0.12, 0.3, 0.55) if span.look is not Look.ICE else ():
            brush.fill(stumps.intersection(gap.buffer(reach)), faded(SOOT, 0.3))


def _spans(decks: Sequence[Prop], water: BaseGeometry) -> Iterator[_Span]:
    grown = shapely.buffer([each.shape for each in decks], WELD, join_style="mitre")
    for deck in polygons(shapely.union_all(grown).simplify(2 * WELD)):
        ring = corners(deck)
        runs = [Frame((a + b) / 2, unit(b - a), abs(b - a) / 2, 0.13) for a, b in edges(ring)]
        lines = [shapely.LineString([(a.real, a.imag), (b.real, b.imag)]) for a, b in edges(ring)]
        wet = [each.intersection(water).length for each in lines]
        # It runs the way of the edge that is most over water or, on dry land, of its longest.
        way = max(zip(wet, runs, strict=True), key=lambda each: (each[0], each[1].long))[1].way
        sides = [
            run
            for run, over_water in zip(runs, wet, strict=True)
            if abs((run.way / way).real) > 0.8 or over_water > 1.4 * run.long
        ]
        us, vs = [(each / way).real for each in ring], [(each / way).imag for each in ring]
        middle = complex(min(us) + max(us), min(vs) + max(vs)) / 2 * way
        frame = Frame(middle, way, (max(us) - min(us)) / 2, (max(vs) - min(vs)) / 2)
        look = next((each.look for each in decks if each.shape.intersects(deck)), None)
        yield _Span(deck, sides, frame, look or Look.TIMBER)


def _paint(brush: ReliefBrush, span: _Span, part: BaseGeometry) -> None:
    material, frame, random = _MATERIALS[span.look], span.frame, Random(2)
    brush.area(part, tone(material.deck, -0.5), _DECK)
    with brush.inside(part):
        for row, (start, end) in enumerate(divided(-frame.long, frame.long, material.course, 90)):
            reach = frame.wide + row % 2 * min(material.block, frame.wide) / 2
            for left, right in divided(-reach, reach, material.block, 30):
                slab = frame.box(start + 0.02, end - 0.02, left + 0.02, right - 0.02)
                brush.poly(slab, tone(material.deck, random.uniform(-0.1, 0.08)))
        if span.look is Look.ICE:
            for share in (-0.5, -0.36, -0.2, 0.22, 0.34, 0.5):
                rut = frame.part(0, share * frame.wide, frame.long, 0.065)
                brush.poly(rut.outline(), tone(material.deck, random.uniform(-0.2, -0.08)))
        brush.weather(brush.style.ground.dust, 0.5, 2)
    brush.stroke(part, tone(material.deck, -0.12 if span.look is Look.ICE else -0.5), 0.04)
    for side in span.sides:
        for lot, length in lengths(brush, side, 1.2):
            if part.dwithin(shapely.Point(length.middle.real, length.middle.imag), 0.05):
                _parapet(brush, span.look, length, lot)


def _parapet(brush: ReliefBrush, look: Look, length: Frame, lot: float) -> None:
    colour = _MATERIALS[look].parapet
    if look is Look.ICE:
        # A bank that the plough has left, with a marker pole.
        for u in (-0.4, -0.13, 0.13, 0.4):
            fittings.ball(brush, length.at(u, (u * lot * 9) % 0.1 - 0.05), 0.2, colour, _RAIL / 2)
        brush.disc(length.middle, 0.1, IRON, 2 * _RAIL)
        brush.disc(length.middle, 0.065, brush.style.trim)
        return
    fittings.block(brush, length, tone(colour, -0.15 * lot), _RAIL)
    for u in (-length.long, length.long):
        fittings.block(brush, length.part(u, 0, 0.17, 0.18), tone(colour, 0.12), _RAIL)


def _gap(span: _Span, water: BaseGeometry, random: Random) -> BaseGeometry:
    """What has fallen: all that was over water, or else its middle, with a ragged edge."""
    frame = span.frame
    stump, long, wide = min(_STUMP, frame.long * 0.4), frame.long, frame.wide + 0.3
    fallen = water.intersection(span.deck.buffer(1))
    if not fallen.intersection(span.deck).area:
        fallen = polygon(frame.box(2 * stump - long, long - 2 * stump, -wide - 1, wide + 1))
    strips = []
    for left, right in divided(-wide, wide, 2 * wide / min(ceil(wide / 0.22), 60)):
        strip = polygon(frame.box(-long - 1, long + 1, left - WELD, right + WELD))
        ahead, behind = (frame.way * each * random.uniform(0, stump) for each in (1, -1))
        moved = (translate(fallen, each.real, each.imag) for each in (ahead, behind))
        strips.append(shapely.intersection_all([*moved, strip]))
    return shapely.union_all(strips)
