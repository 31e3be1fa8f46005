"""Rough ground: a darker patch that is exactly its outline, strewn with things too low to hide."""

from cmath import rect, tau
from collections.abc import Callable

from game.geometry.looks import PieceLook as Look
from game.ui.art.brush import polygons
from game.ui.art.terrain import fittings
from game.ui.art.terrain.barricades import CRATES
from game.ui.art.terrain.colours import IRON, RUST, SOOT, STEEL, TIMBER, blend, lit, tone
from game.ui.art.terrain.relief_brush import ReliefBrush, Spot
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.shapes import Frame, circle, corners, edges, unit, widest_circle
from game.ui.toolkit.theme import faded

_BRICK, _STRAW = (146, 92, 72), (176, 160, 98)
_HEIGHT = 0.2  # Levels.


def paint_rough(brush: ReliefBrush, prop: Prop) -> None:
    ground, shape = brush.style.ground, prop.shape
    bed = tone(blend(ground.dark, ground.rock, 0.5), -0.3)
    if prop.look is Look.FORD:
        bed = blend(brush.style.water[0], ground.track, 0.5)
    brush.area(
        shape,
        faded(bed, 0.55 if prop.look is Look.FORD else 0.62),
        prop.floor if prop.look is Look.FORD else None,
    )
    with brush.inside(shape):
        if prop.look is Look.CRATER:
            _crater(brush, prop)
        for spot in brush.scatter(shape, 0.3, 1, 1):
            brush.disc(spot.at, 0.025 + 0.04 * spot.size, tone(bed, 0.55 * spot.hue - 0.25))
    brush.stroke(shape, tone(bed, -0.08), 0.035)
    for spot in brush.along_edge(shape, 0.07, 0.33) if prop.look is not Look.FORD else ():
        fittings.stone(brush, spot, 0.05 + 0.09 * spot.size**2, tone(bed, 0.28), None)
    thing, step = _THINGS.get(prop.look, _THINGS[Look.ROCK])
    spots = brush.scatter(shape.buffer(-0.22, 2), step * brush.enlargement(step), 3, 0.9)
    for spot in sorted(spots, key=lambda each: each.size):
        thing(brush, spot, prop.floor + _HEIGHT * (0.3 + spot.size))


def _boulder(brush: ReliefBrush, spot: Spot, top: float) -> None:
    colour = tone(brush.style.ground.rock, 0.3 * spot.hue - 0.08)
    fittings.stone(brush, spot, 0.13 + 0.32 * spot.size**2, colour, top)


def _rubble(brush: ReliefBrush, spot: Spot, top: float) -> None:
    way, walls = rect(1, tau * spot.turn), brush.weathered(brush.style.walls, 0.4)
    if spot.hue < 0.1:
        fittings.block(brush, Frame(spot.at, way, 0.45, 0.05), tone(TIMBER, -0.25), top)
    elif spot.hue < 0.55:
        colour = blend(walls, _BRICK, 0.65) if spot.hue < 0.3 else tone(walls, -0.1)
        size = 0.09 + 0.17 * spot.size
        fittings.block(brush, Frame(spot.at, way, size * 1.4, size * 0.85), colour, top)
    else:
        fittings.stone(brush, spot, 0.1 + 0.22 * spot.size, tone(walls, -0.4 * spot.turn), top)


def _scrap(brush: ReliefBrush, spot: Spot, top: float) -> None:
    way, colour = rect(1, tau * spot.turn), blend(RUST, STEEL, spot.turn * 7 % 1)
    if spot.hue < 0.3:
        fittings.pipe(brush, spot.at - way * 0.38, spot.at + way * 0.38, 0.11, colour, top)
    elif spot.hue < 0.45:
        brush.hoop(spot.at, 0.17, IRON, 0.13)
        brush.hoop(spot.at, 0.17, tone(colour, -0.2), 0.04)
    elif spot.hue < 0.6:
        fittings.drum(brush, spot.at, 0.17, colour, top)
    else:
        sheet = Frame(spot.at, way, 0.17 + 0.2 * spot.size, 0.17)
        fittings.block(brush, sheet, colour, top)
        for v in (-0.06, 0.06):
            brush.path(
                (sheet.at(-sheet.long, v), sheet.at(sheet.long, v)), tone(colour, -0.3), 0.03
            )


def _stores(brush: ReliefBrush, spot: Spot, top: float) -> None:
    colour, half = CRATES[int(spot.turn * 97) % len(CRATES)], 0.2 + 0.12 * spot.size
    if spot.hue < 0.4:
        fittings.drum(brush, spot.at, half, colour, top)
    else:
        fittings.crate(brush, Frame(spot.at, rect(1, spot.turn - 0.5), half, half), colour, top)


def _wire(brush: ReliefBrush, spot: Spot, top: float) -> None:
    way = rect(1, tau * spot.turn)
    for index in range(-2, 3):
        brush.hoop(spot.at + way * 0.13 * index, 0.17, tone(STEEL, 0.3 * spot.hue - 0.05), 0.02)
    if spot.size > 0.55:
        for arm in (way * (0.2 + 0.2j), way * (0.2 - 0.2j)):
            fittings.pipe(brush, spot.at - arm, spot.at + arm, 0.06, TIMBER, top)


def _reeds(brush: ReliefBrush, spot: Spot, _: float) -> None:
    colour = blend(_STRAW, brush.style.leaves[1], spot.hue * 0.7)
    brush.disc(spot.at, 0.1, tone(colour, -0.6))
    for index, tip in enumerate(circle(-0.12j, 0.2 + 0.14 * spot.size, 9, spot.turn * tau)):
        brush.path((spot.at, spot.at + tip), tone(colour, index % 3 * 0.16 - 0.2), 0.03)


def _stepping_stone(brush: ReliefBrush, spot: Spot, top: float) -> None:
    size = 0.1 + 0.18 * spot.size
    brush.hoop(spot.at, size + 0.06, tone(brush.style.water[0], 0.45), 0.025)
    fittings.stone(brush, spot, size, tone(brush.style.ground.rock, 0.2 * spot.hue), top / 2)


def _clod(brush: ReliefBrush, spot: Spot, _: float) -> None:
    fittings.stone(brush, spot, 0.05 + 0.1 * spot.size, brush.style.ground.dark, None)


def _crater(brush: ReliefBrush, prop: Prop) -> None:
    """A lip of thrown earth round a bowl, which is lit on its far side."""
    earth = blend(brush.style.ground.dark, brush.style.ground.track, 0.5)
    for part in polygons(prop.shape):
        (middle, radius), random = widest_circle(part), prop.random()
        ring = corners(part.segmentize(max(0.35, part.length / 120)))
        lip = [middle + (each - middle) * random.uniform(0.7, 0.8) for each in ring]
        for share, outer, inner in ((1, ring, lip), (-1, lip, [middle] * len(ring))):
            for index, at in enumerate(ring):
                side = outer[index - 1], outer[index], inner[index], inner[index - 1]
                facing = unit(at - middle) * share
                brush.poly(side, lit(earth, facing, 0.5, random.uniform(-0.08, 0.03)))
        for a, b in edges(lip):
            brush.path((a, b), tone(earth, 0.22), 0.04)
        brush.glow(middle, radius * 0.85, SOOT, 0.62)


_THINGS: dict[Look | None, tuple[Callable[[ReliefBrush, Spot, float], None], float]] = {
    Look.ROCK: (_boulder, 0.52),
    Look.RUBBLE: (_rubble, 0.45),
    Look.SCRAP: (_scrap, 0.5),
    Look.CRATES: (_stores, 0.6),
    Look.WIRE: (_wire, 0.55),
    Look.REEDS: (_reeds, 0.45),
    Look.FORD: (_stepping_stone, 0.75),
    Look.CRATER: (_clod, 0.7),
}
"""What is strewn, and how many inches apart."""
