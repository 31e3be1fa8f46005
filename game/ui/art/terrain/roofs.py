"""The roofs of buildings that are lived or worked in. Each painter is clipped to its roof."""

from cmath import rect, tau
from random import Random
from typing import NamedTuple

import shapely

from game.geometry.looks import TerrainSet
from game.ui.art.brush import polygons
from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import IRON, RUST, SOOT, STEEL, SUN, TIMBER, blend, lit, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.shapes import (
    Frame,
    circle,
    corners,
    divided,
    edges,
    inset,
    unit,
    widest_circle,
)
from game.ui.toolkit.theme import Colour

_COURSE = 0.27  # Inches of a row of tiles.
_SUNNY = (TerrainSet.COLONY, TerrainSet.ALIEN, TerrainSet.DESERT)
"""Where roofs have solar panels."""


class Roof(NamedTuple):
    shape: shapely.Polygon
    frame: Frame
    colour: Colour
    top: float
    random: Random
    is_climbable: bool = False


def house(brush: ReliefBrush, roof: Roof) -> None:
    frame, random = roof.frame, roof.random
    ridge = max(frame.long - frame.wide * 0.62, 0)
    _hipped(brush, roof, ridge, 0.42)
    if frame.wide < 0.9:
        return
    is_gothic = brush.style.name is TerrainSet.GOTHIC
    for u, far in divided(-ridge, ridge, 1.5) if ridge > 0.7 else ():
        for side in (-1, 1):
            _dormer(
                brush, frame.at((u + far) / 2, side * frame.wide * 0.62), frame.across * side, roof
            )
    if is_gothic and random.random() < 0.45:
        u, v = random.uniform(-0.7, 0.7) * frame.long, random.choice((-0.45, 0.45))
        _shell_hole(brush, frame.part(u, v * frame.wide, 0.62, 0.62), random)
    stack = frame.part(random.choice((-1, 1)) * ridge * 0.8, frame.wide * 0.2, 0.26, 0.18)
    fittings.block(brush, stack, brush.style.walls, roof.top + 0.35)
    for u in (-0.1, 0.1):
        brush.disc(stack.at(u, 0), 0.065, SOOT)
    if is_gothic and roof.top > 1:
        for corner in frame.outline(-0.26):
            pinnacle = Frame(corner, frame.way, 0.26, 0.26)
            fittings.block(brush, pinnacle, brush.style.walls, bevel=0.25)


def spire(brush: ReliefBrush, roof: Roof) -> None:
    _hipped(brush, roof, 0, 0.7)
    fittings.ball(brush, roof.frame.middle, min(0.24, roof.frame.wide / 4), (214, 176, 88))


def _hipped(brush: ReliefBrush, roof: Roof, ridge: float, slope: float) -> None:
    """A tiled slope from each wall up to a ridge, which goes `ridge` each way from the middle."""
    frame, ring = roof.frame, corners(roof.shape)
    brush.fill(roof.shape, roof.colour)

    def peak(at: complex) -> complex:
        return frame.at(min(max(((at - frame.middle) / frame.way).real, -ridge), ridge), 0)

    for a, b in edges(ring):
        colour, up_a, up_b = lit(roof.colour, unit(b - a) * -1j, slope), peak(a) - a, peak(b) - b
        brush.poly((a, b, b + up_b, a + up_a), colour)
        rise = abs((up_a / unit(b - a)).imag) or 1
        for low, high in divided(0, 1, _COURSE / rise, 40) if brush.shows(_COURSE / 1.6) else ():
            start, end = a + up_a * low, b + up_b * low
            _tiles(brush, start, end, unit(b - a) * 1j * rise * (high - low), colour, low)
    for at in ring:
        brush.bar(at, peak(at), 0.08, tone(roof.colour, 0.2))
    fittings.pipe(brush, frame.at(-ridge, 0), frame.at(ridge, 0), 0.1, tone(roof.colour, 0.25))


def _tiles(
    brush: ReliefBrush, start: complex, end: complex, up: complex, colour: Colour, row: float
) -> None:
    """One course, of which some tiles are of another tone."""
    way = unit(end - start)
    for index, (near, far) in enumerate(divided(0.45, abs(end - start) - 0.45, 0.3, 60)):
        if far > near and (shade := (index + 3) ** 2 * (row + 0.31) * 7.77 % 1) < 0.3:
            a, b = start + way * near, start + way * far
            brush.poly((a, b, b + up, a + up), tone(colour, shade * 0.7 - 0.13))
    brush.path((start, end), tone(colour, -0.24), 0.03)


def _dormer(brush: ReliefBrush, at: complex, outward: complex, roof: Roof) -> None:
    frame = Frame(at, outward, 0.3, 0.24)
    brush.poly([each + 0.09 * SUN for each in frame.outline(0.02)], tone(roof.colour, -0.55))
    for side in (-1, 1):
        half = (
            frame.at(-0.45, 0),
            frame.at(0.3, 0),
            frame.at(0.3, side / 4),
            frame.at(-0.2, side / 4),
        )
        brush.poly(half, lit(roof.colour, frame.across * side, 0.55, 0.08))


def _shell_hole(brush: ReliefBrush, frame: Frame, random: Random) -> None:
    ring = [
        frame.middle + rect(frame.wide * random.uniform(0.5, 1), tau * n / 11) for n in range(11)
    ]
    brush.glow(frame.middle, frame.wide * 2, SOOT, 0.7)
    brush.poly(ring, SOOT)
    for u in (-0.25, 0, 0.25):
        reach = random.uniform(-0.1, 0.4)
        brush.bar(frame.at(u, -0.42), frame.at(u, reach), 0.06, tone(TIMBER, -0.15))


def shed(brush: ReliefBrush, roof: Roof) -> None:
    """A shallow gable of corrugated sheets."""
    frame, random = roof.frame, roof.random
    for side in (-1, 1):
        colour = lit(roof.colour, frame.across * side, 0.34)
        for start, end in divided(-frame.long, frame.long, 0.7):
            sheet = tone(colour, random.uniform(-0.07, 0.05))
            sheet = blend(sheet, RUST, 0.45) if random.random() < 0.12 else sheet
            brush.poly(frame.box(start, end, 0, side * frame.wide), sheet)
            for u, _ in divided(start, end, 0.175) if brush.shows(0.14) else [(start, end)]:
                brush.path(
                    (frame.at(u, 0), frame.at(u, side * frame.wide)), tone(sheet, -0.17), 0.035
                )
    fittings.pipe(brush, frame.at(-frame.long, 0), frame.at(frame.long, 0), 0.16, roof.colour)
    if frame.wide < 0.8:
        return
    v, u = random.choice((-0.52, 0.52)) * frame.wide, random.uniform(-0.25, 0.25) * frame.long
    if brush.style.name in _SUNNY:
        fittings.solar_panel(brush, frame.part(u, v, frame.long * 0.5, frame.wide * 0.26))
    else:
        fittings.panes(brush, frame.part(u, v, frame.long * 0.45, frame.wide * 0.15))
    for u, far in divided(-frame.long * 0.8, frame.long * 0.8, 1.9):
        fittings.drum(brush, frame.at((u + far) / 2, -v * 0.6), 0.19, STEEL, roof.top + 0.25)


def vault(brush: ReliefBrush, roof: Roof) -> None:
    """Half a cylinder, with ribs. A wide building has several, side by side."""
    frame = roof.frame
    for left, right in divided(-frame.wide, frame.wide, 3.1):
        bay = frame.part(0, (left + right) / 2, frame.long, (right - left) / 2)
        fittings.barrel(brush, bay, roof.colour)
        fittings.barrel(brush, bay.part(bay.long * 0.62, 0, 0.2, bay.wide), brush.style.trim)
        ribs = divided(-bay.long + 0.08, bay.long - 0.08, 0.95)
        for u in (*(start for start, _ in ribs), bay.long - 0.08):
            edge = bay.at(u, -bay.wide) + 0.07 * SUN, bay.at(u, bay.wide) + 0.07 * SUN
            brush.path(edge, tone(roof.colour, -0.42), 0.05)
            fittings.barrel(brush, bay.part(u, 0, 0.05, bay.wide), tone(roof.colour, 0.14))
        if bay.wide > 0.7:
            fittings.panes(brush, bay.part(-bay.long * 0.15, 0, bay.long * 0.42, 0.17))
            fittings.drum(brush, bay.at(-bay.long * 0.78, 0), 0.17, STEEL, roof.top + 0.25)


def factory(brush: ReliefBrush, roof: Roof) -> None:
    """A saw-tooth roof, glazed on each steep side."""
    frame = roof.frame
    for start, end in divided(-frame.long, frame.long, 1.5):
        glass = start + (end - start) * 0.72
        for near, far in divided(start, glass, 0.12 if brush.shows(0.1) else 0.4):
            shade = 0.4 * (near - start) / (glass - start) - 0.28
            brush.poly(frame.box(near, far, -frame.wide, frame.wide), tone(roof.colour, shade))
        for v, _ in divided(-frame.wide, frame.wide, 0.4) if brush.shows(0.2) else ():
            brush.path((frame.at(start, v), frame.at(glass, v)), tone(roof.colour, -0.26), 0.025)
        lights = Frame(frame.at((glass + end) / 2, 0), frame.across, frame.wide, (end - glass) / 2)
        fittings.panes(brush, lights)
    fittings.rim(brush, corners(roof.shape), brush.style.walls, 0.18)
    if frame.wide > 1.2:
        stack = frame.at(roof.random.uniform(-0.5, 0.3) * frame.long, -frame.wide * 0.4)
        fittings.drum(brush, stack, 0.42, RUST, roof.top + 0.6)
        brush.disc(stack, 0.28, SOOT)


def dome(brush: ReliefBrush, roof: Roof) -> None:
    """One that fills the roof, or a row of them."""
    style, frame = brush.style, roof.frame
    base, is_adobe = tone(style.walls, -0.1), style.name is TerrainSet.DESERT
    brush.fill(roof.shape, base)
    fittings.rim(brush, corners(roof.shape), base, 0.3)
    middle, radius = widest_circle(roof.shape)
    count = min(max(int(frame.long / max(radius, 0.1) + 0.35), 1), 8)
    radius = min(radius, frame.long / count) * 0.86
    colour = style.trim if is_adobe and roof.top > 1 else style.walls if is_adobe else roof.colour
    for corner in frame.outline(-0.55) if radius > 1.3 else ():
        if shapely.contains_xy(roof.shape, corner.real, corner.imag):
            fittings.ball(brush, corner, 0.3, colour if is_adobe else STEEL, roof.top + 0.15)
    for index in range(count):
        at = middle + frame.way * (2 * index + 1 - count) * (frame.long - 0.15) / count
        brush.disc(at, radius * 1.07, tone(base, 0.2) if is_adobe else style.trim)
        fittings.ball(brush, at, radius, colour, roof.top + 0.3)
        if is_adobe:
            fittings.ball(brush, at, radius * 0.11, (214, 176, 88))
        else:
            _geodesic(brush, at, radius, colour)


def _geodesic(brush: ReliefBrush, at: complex, radius: float, colour: Colour) -> None:
    outer, inner = circle(at, radius, 10), circle(at, radius * 0.7, 10, tau / 20)
    crown = circle(at, radius * 0.34, 10)
    for index in range(10):
        for others in (outer, crown):
            strut = others[index], inner[index], others[(index + 1) % 10]
            brush.path(strut, lit(colour, unit(inner[index] - at), 0.4, -0.28), 0.03)
    brush.path((*inner, inner[0]), tone(colour, -0.32), 0.03)
    fittings.ball(brush, at, radius * 0.34, blend(brush.style.lamp, IRON, 0.5))


def flat(brush: ReliefBrush, roof: Roof) -> None:
    """A deck inside a parapet. It is left clear, since models stand on it."""
    style, frame, random = brush.style, roof.frame, roof.random
    colour, deck = tone(blend(style.walls, STEEL, 0.45), -0.16), inset(roof.shape, 0.24)
    brush.fill(roof.shape, tone(style.walls, 0.16))
    brush.area(deck, colour, roof.top - 0.22)
    with brush.inside(deck):
        for start, end in divided(-frame.long, frame.long, 0.95, 24):
            for left, right in divided(-frame.wide, frame.wide, 0.95, 24):
                brush.poly(frame.box(start, end, left, right), tone(colour, -0.2))
                slab = frame.box(start + 0.02, end - 0.02, left + 0.02, right - 0.02)
                brush.poly(slab, tone(colour, random.uniform(-0.05, 0.05)))
        if frame.wide > 1.1:
            _roof_gear(brush, roof)
    for part in polygons(deck):
        brush.stroke(part, tone(colour, -0.45), 0.035)


def _roof_gear(brush: ReliefBrush, roof: Roof) -> None:
    frame, style, flip = roof.frame, brush.style, roof.random.choice((-1, 1))
    u, v = (frame.long - 0.85) * flip, frame.wide - 0.72
    hatch = frame.part(u, -v, 0.36, 0.28)
    is_old = style.name in (TerrainSet.DESERT, TerrainSet.GOTHIC)
    fittings.crate(brush, hatch, TIMBER if is_old else tone(STEEL, -0.15), roof.top - 0.14)
    if is_old:
        fittings.drum(brush, frame.at(-u, v), 0.27, style.trim, roof.top)
    else:
        fittings.block(brush, frame.part(-u, v, 0.42, 0.3), STEEL, roof.top)
        fittings.fan(brush, frame.at(-u, v), 0.23)
        brush.hoop(frame.middle, frame.wide * 0.45, blend(style.trim, style.walls, 0.4), 0.07)
