"""The tops of wagons, containers and hulls. Each painter is clipped to its roof."""

from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import HAZARD, IRON, RUST, SOOT, STEEL, TIMBER, blend, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.roofs import Roof
from game.ui.art.terrain.shapes import Frame, corners, divided
from game.ui.toolkit.theme import Colour

# Nothing as bright as a side's red or blue.
_LIVERIES = ((138, 80, 60), (74, 108, 116), (160, 128, 66), (88, 110, 82), (122, 126, 132))


def livery(number: int) -> Colour:
    return _LIVERIES[number % len(_LIVERIES)]


def siding(brush: ReliefBrush, wagon: Frame) -> None:
    """A length of track under a wagon, which sinks into the ground at each end."""
    reach, gauge = wagon.long + 1.1, min(wagon.wide * 0.5, 0.55)
    for u, _ in divided(-reach, reach + 0.5, 0.5):
        sleeper = brush.weathered(tone(TIMBER, -0.42), min(max(abs(u) - wagon.long, 0.2), 1) * 0.6)
        brush.poly(wagon.box(u - 0.1, u + 0.1, -1.6 * gauge, 1.6 * gauge), sleeper)
    for v in (-gauge, gauge):
        for colour, width in ((tone(RUST, -0.5), 0.13), (blend(STEEL, RUST, 0.4), 0.05)):
            brush.bar(wagon.at(0.15 - reach, v), wagon.at(reach - 0.15, v), width, colour)


def wagon(brush: ReliefBrush, roof: Roof) -> None:
    """A tanker or an ore hopper or, if it can be climbed, a van with a planked roof."""
    frame, colour = roof.frame, roof.colour
    brush.fill(roof.shape, IRON)
    for end in (-1, 1):
        for side in (-0.55, 0, 0.55):
            buffer = frame.part(end * (frame.long - 0.12), side * frame.wide, 0.12, 0.11)
            fittings.block(brush, buffer, STEEL if side else HAZARD)
    body = frame.part(0, 0, max(frame.long - 0.28, 0.1), max(frame.wide - 0.04, 0.05))
    if roof.is_climbable:
        fittings.block(brush, body, colour, bevel=0.14)
        for start, end_ in divided(-body.long + 0.16, body.long - 0.16, 0.28):
            plank = body.box(start + 0.02, end_ - 0.02, 0.18 - body.wide, body.wide - 0.18)
            brush.poly(plank, tone(TIMBER, roof.random.uniform(-0.05, 0.22)))
    elif _LIVERIES.index(colour) % 2:
        fittings.barrel(brush, body, colour, 0.9)
        for u, _ in divided(-body.long, body.long, 1.2)[1:]:
            fittings.barrel(brush, body.part(u, 0, 0.06, body.wide), tone(colour, -0.4), 0.9)
        fittings.drum(brush, body.middle, body.wide * 0.38, STEEL, roof.top + 0.15)
    else:
        fittings.block(brush, body, colour, bevel=0.12)
        for start, end_ in divided(-body.long + 0.12, body.long - 0.12, 1.6):
            bay = body.part((start + end_) / 2, 0, (end_ - start) / 2 - 0.07, body.wide - 0.2)
            brush.poly(bay.outline(), SOOT)
        for spot in brush.scatter(roof.shape.buffer(-0.34), 0.24):
            place = (spot.at - body.middle) / body.way
            if abs(place.real) < body.long - 0.3:
                fittings.stone(brush, spot, 0.16, tone((92, 80, 76), spot.hue * 0.3 - 0.2), None)
    brush.weather(RUST, 0.4, 1.2, 3)


def container(brush: ReliefBrush, roof: Roof) -> None:
    """As many as fit side by side."""
    frame = roof.frame
    brush.fill(roof.shape, IRON)
    for left, right in divided(-frame.wide, frame.wide, 1.4, 12):
        for start, end in divided(-frame.long, frame.long, 5.5, 12):
            long, wide = (end - start) / 2 - 0.04, (right - left) / 2 - 0.04
            box = frame.part((start + end) / 2, (left + right) / 2, long, wide)
            _ribbed(brush, box, roof.colour if left < 0 else roof.random.choice(_LIVERIES))
    brush.weather(RUST, 0.4, 1.2, 3)


def _ribbed(brush: ReliefBrush, box: Frame, colour: Colour) -> None:
    fittings.block(brush, box, colour, bevel=0.09)
    for u, far in divided(0.2 - box.long, box.long - 0.2, 0.32) if brush.shows(0.2) else ():
        for at, shade in ((u + 0.04, 0.16), ((u + far) / 2, -0.28)):
            ends = box.at(at, 0.14 - box.wide), box.at(at, box.wide - 0.14)
            brush.path(ends, tone(colour, shade), 0.05)
    for corner in box.outline(-0.08):
        brush.poly(Frame(corner, box.way, 0.08, 0.08).outline(), tone(colour, -0.5))


def hull(brush: ReliefBrush, roof: Roof) -> None:
    """A ship's, on the sea or in space: plates, a spine, hatches, and a hole in its side."""
    frame, random, colour = roof.frame, roof.random, roof.colour
    brush.fill(roof.shape, IRON)
    for start, end in divided(-frame.long, frame.long, 0.8, 40):
        for left, right in divided(-frame.wide, frame.wide, 0.55, 12):
            facing = (left + right) / 2 / max(frame.wide, 0.01)
            shade = random.uniform(-0.1, 0.06) - 0.26 * facing * (frame.across * (1 - 1j)).real
            plate = frame.box(start + 0.015, end - 0.015, left + 0.015, right - 0.015)
            brush.poly(plate, tone(colour, shade - 0.1))
    fittings.rim(brush, corners(roof.shape), tone(colour, 0.15), 0.1)
    fittings.pipe(brush, frame.at(-frame.long, 0), frame.at(frame.long, 0), 0.14, STEEL)
    holds = divided(-frame.long * 0.5, frame.long * 0.7, 1.7, 20)
    for start, end in holds:
        hatch = frame.part((start + end) / 2, 0, (end - start) * 0.38, frame.wide * 0.42)
        _ribbed(brush, hatch, tone(colour, 0.1))
        brush.glow(frame.at(start, frame.wide * 0.6), 0.2, brush.style.lamp, 0.9)
    tower = frame.part(-frame.long * 0.68, 0, frame.long * 0.1, frame.wide * 0.62)
    fittings.block(brush, tower, tone(STEEL, 0.3), bevel=0.12)
    fittings.panes(brush, Frame(tower.middle, frame.across, tower.wide * 0.7, tower.long * 0.25))
    hole = frame.at(random.uniform(-0.3, 0.6) * frame.long, random.choice((-0.8, 0.8)) * frame.wide)
    brush.glow(hole, frame.wide * 1.1, SOOT, 0.95)
    brush.weather(RUST, 0.45, 1.6, 3)
