"""Buildings. Each shows its south face, with a row of windows for each level.

One that can be climbed has a flat roof and yellow ladders, and no other has either.
"""

from collections.abc import Callable
from math import ceil
from random import Random

from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.geometry.looks import PieceLook as Look
from game.geometry.looks import TerrainSet
from game.ui.art.brush import polygons
from game.ui.art.terrain import freight, roofs, works
from game.ui.art.terrain.colours import IRON, SNOW, SOOT, blend, lit, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.roofs import Roof
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.shapes import Frame, corners, divided, edges, unit, wings
from game.ui.toolkit.theme import GOLD, Colour

_STOREY = 0.5  # Inches of south face that show for each level.
_MOST_FACE = 0.36  # Of a building's depth.
_MOST_STOREYS = 6

_TOPS: dict[Look, Callable[[ReliefBrush, Roof], None]] = {
    Look.HOUSE: roofs.house,
    Look.SHED: roofs.shed,
    Look.VAULT: roofs.vault,
    Look.FACTORY: roofs.factory,
    Look.DOME: roofs.dome,
    Look.SPIRE: roofs.spire,
    Look.BUNKER: works.bunker,
    Look.TANK: works.tank,
    Look.CHIMNEY: works.chimney,
    Look.DISH: works.dish,
    Look.CRANE: works.crane,
    Look.MACHINE: works.machine,
    Look.WALL: works.masonry,
    Look.WAGON: freight.wagon,
    Look.CONTAINER: freight.container,
    Look.HULL: freight.hull,
}
_LIVED_IN = (Look.HOUSE, Look.SHED, Look.VAULT, Look.FACTORY, Look.DOME)
_PAINTED = (Look.TANK, Look.WAGON, Look.CONTAINER, Look.HULL, Look.MACHINE)
"""Their sides are the colour of their tops."""


def paint_building(brush: ReliefBrush, prop: Prop) -> None:
    style, shape, random = brush.style, prop.shape, prop.random()
    look = prop.look or style.roofs[prop.number % len(style.roofs)]
    is_flat = prop.piece.climbable and look not in (Look.WAGON, Look.CONTAINER)
    colour = random.choice(style.tiles if look in (Look.HOUSE, Look.SPIRE) else style.cladding)
    if look in (Look.WAGON, Look.CONTAINER, Look.HULL):
        colour = freight.livery(prop.number)
    if not brush.shows(0.5):
        brush.area(shape, style.walls if is_flat else colour, prop.top)
        return
    levels, (_, north, _, south) = prop.top - prop.floor, shape.bounds
    face = min(_STOREY * levels, _MOST_FACE * (south - north)) * (look is not Look.WALL)
    top = shape.intersection(translate(shape, 0, -face)).simplify(0.02)
    if look is Look.WAGON:
        freight.siding(brush, Frame.round(shape))
    brush.lift(shape, prop.top)
    with brush.inside(shape):
        walls = colour if look in _PAINTED and not is_flat else style.walls
        brush.fill(shape, tone(walls, -0.4))
        _faces(brush, shape, face, levels, walls, look in _LIVED_IN or is_flat, random)
        for part in wings(top) if look in _LIVED_IN and not is_flat else polygons(top):
            roof = Roof(part, Frame.round(part), colour, prop.top, random, prop.piece.climbable)
            with brush.inside(part):
                (roofs.flat if is_flat else _TOPS[look])(brush, roof)
                _weather(brush, prop.number)
            brush.stroke(part, tone(colour, -0.7), 0.05)
    brush.stroke(shape, blend(walls, SOOT, 0.85), 0.06)
    if prop.piece.climbable:
        _ladders(brush, shape, face)


def _weather(brush: ReliefBrush, salt: int) -> None:
    if brush.style.is_snowy:
        brush.weather(SNOW, 0.8, 4.5, salt, (0, 1.5))
    else:
        brush.weather(brush.style.ground.dust, 0.42, 2.2, salt)


def _faces(
    brush: ReliefBrush,
    shape: BaseGeometry,
    face: float,
    levels: float,
    colour: Colour,
    has_windows: bool,
    random: Random,
) -> None:
    """The walls that face south, which are drawn inside the outline so that it stays exact."""
    storeys = min(ceil(levels), _MOST_STOREYS)
    up = -1j * face / storeys
    for a, b in (edge for part in polygons(shape) for edge in edges(corners(part))):
        outward = unit(b - a) * -1j
        if outward.imag < 0.05 or not face:
            continue
        wall = lit(colour, outward, 0.42, -0.06)
        for storey in range(storeys):
            start, end = a + up * storey, b + up * storey
            brush.poly((start, end, end + up, start + up), tone(wall, 0.05 * storey))
            brush.path((start + up, end + up), tone(wall, -0.4), 0.04)
            if has_windows and outward.imag > 0.4:
                _windows(brush, start, end, up, random)
            elif not has_windows and brush.shows(0.18):
                for share, _ in divided(0, 1, 0.4 / abs(b - a)):
                    rib = start + (end - start) * share
                    brush.path((rib, rib + up), tone(wall, -0.25), 0.04)
        eaves = up * storeys
        brush.poly((a + eaves, b + eaves, b + eaves + 0.09j, a + eaves + 0.09j), tone(wall, -0.5))


def _windows(brush: ReliefBrush, start: complex, end: complex, up: complex, random: Random) -> None:
    way, is_arched = unit(end - start), brush.style.name in (TerrainSet.GOTHIC, TerrainSet.DESERT)
    half = 0.1 if is_arched else 0.2
    for near, far in divided(0.15, abs(end - start) - 0.15, 0.75) if abs(end - start) > 0.8 else ():
        sill = start + way * (near + far) / 2 + up * 0.22
        left, right = sill - way * half, sill + way * half
        lintel = [right + up * 0.42, sill + up * (0.6 if is_arched else 0.42), left + up * 0.42]
        brush.poly((left, right, *lintel), brush.style.lamp if random.random() < 0.5 else IRON)
        if brush.shows(0.06):
            brush.path((left, *lintel[::-1], right), tone(brush.style.walls, -0.55), 0.02)
            brush.path((sill, lintel[1]), tone(brush.style.walls, -0.55), 0.016)
            brush.bar(left - way * 0.04, right + way * 0.04, 0.035, brush.style.walls)


def _ladders(brush: ReliefBrush, shape: BaseGeometry, face: float) -> None:
    """One in the middle of each long side or, if it has none, of its longest."""
    sides = [edge for part in polygons(shape) for edge in edges(corners(part))]
    sides.sort(key=lambda side: abs(side[1] - side[0]), reverse=True)
    for a, b in sides[:1] + [(a, b) for a, b in sides[1:] if abs(b - a) > 2]:
        along = unit(b - a)
        reach = 0.5 + face * max(-along.real, 0)
        ladder = Frame((a + b) / 2, along * 1j, 0, 0)
        for ink, width in ((tone(GOLD, -0.8), 0.14), (GOLD, 0.06)):
            for v in (-0.19, 0.19):
                brush.bar(ladder.at(-0.16, v), ladder.at(reach, v), width, ink)
            for u, _ in divided(-0.04, reach, 0.2):
                brush.bar(ladder.at(u, -0.19), ladder.at(u, 0.19), width * 0.85, ink)
