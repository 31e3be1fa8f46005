"""Small solid things that many pieces are made of: blocks, domes, pipes, fans and stones."""

from cmath import rect, tau
from collections.abc import Sequence

from game.ui.art.terrain.colours import GLASS, HAZARD, IRON, SNOW, STEEL, SUN, blend, lit, tone
from game.ui.art.terrain.relief_brush import ReliefBrush, Spot
from game.ui.art.terrain.shapes import Frame, circle, divided, edges, unit
from game.ui.toolkit.theme import Colour

_CELLS = (34, 52, 86)


def bevelled(
    brush: ReliefBrush,
    outer: Sequence[complex],
    inner: Sequence[complex],
    colour: Colour,
    slope: float = 0.5,
) -> None:
    """A flat top, and a sloping side from each of its edges to the outline's. Both go clockwise."""
    for index, (a, b) in enumerate(zip(outer, (*outer[1:], outer[0]), strict=True)):
        side = a, b, inner[(index + 1) % len(inner)], inner[index]
        brush.poly(side, lit(colour, unit(b - a) * -1j, slope))
    brush.poly(inner, colour)


def block(
    brush: ReliefBrush, frame: Frame, colour: Colour, top: float | None = None, bevel: float = 0.06
) -> None:
    brush.poly(frame.outline(0.03), tone(colour, -0.62), top)
    if brush.shows(bevel * 2):
        bevelled(brush, frame.outline(), frame.outline(-bevel), colour)
    else:
        brush.poly(frame.outline(), colour)


def ball(
    brush: ReliefBrush, at: complex, radius: float, colour: Colour, top: float | None = None
) -> None:
    """A dome, as ever smaller and lighter discs towards the light."""
    brush.disc(at, radius + 0.03, tone(colour, -0.65), top)
    steps = min(max(round(radius * brush.fineness / 1.6), 2), 36)
    for share in (index / steps for index in range(steps)):
        light = -0.46 + 0.95 * share - 0.16 * share * share
        brush.disc(
            at - SUN * radius * 0.45 * share, radius * (1 - 0.94 * share), tone(colour, light)
        )


def barrel(brush: ReliefBrush, frame: Frame, colour: Colour, slope: float = 0.75) -> None:
    """Half a cylinder that lies along a frame."""
    steps = min(max(round(frame.wide * brush.fineness), 3), 40)
    for start, end in divided(-1, 1, 2 / steps):
        share = (start + end) / 2
        strip = frame.box(-frame.long, frame.long, start * frame.wide, end * frame.wide)
        brush.poly(strip, lit(colour, frame.across * share, slope, 0.06 - 0.2 * share**4))


def pipe(
    brush: ReliefBrush,
    start: complex,
    end: complex,
    width: float,
    colour: Colour,
    top: float | None = None,
) -> None:
    brush.bar(start, end, width + 0.06, tone(colour, -0.65), top)
    brush.bar(start, end, width, tone(colour, -0.14))
    shine = -SUN * width * 0.2
    brush.bar(start + shine, end + shine, width * 0.36, tone(colour, 0.22))


def fan(brush: ReliefBrush, at: complex, radius: float, blades: int = 6) -> None:
    brush.disc(at, radius, tone(STEEL, 0.2))
    brush.disc(at, radius * 0.88, IRON)
    for angle in (tau * index / blades for index in range(blades) if brush.shows(radius / 2)):
        tips = (at + rect(radius * 0.8, angle + turn / blades) for turn in (0, 3.4))
        brush.poly((at, *tips), lit(STEEL, rect(1, angle), 0.35))
    brush.disc(at, radius * 0.2, tone(STEEL, -0.4))


def panes(brush: ReliefBrush, frame: Frame, colour: Colour = GLASS, step: float = 0.45) -> None:
    """Glazing in a dark frame."""
    brush.poly(frame.outline(0.04), tone(colour, -0.62))
    for index, (start, end) in enumerate(divided(-frame.long, frame.long, step)):
        pane = frame.box(start + 0.025, end - 0.025, -frame.wide, frame.wide)
        brush.poly(pane, tone(colour, index * index * 0.37 % 0.26 - 0.08))


def solar_panel(brush: ReliefBrush, frame: Frame) -> None:
    brush.poly(frame.outline(0.08), tone(STEEL, 0.35))
    for start, end in divided(-frame.wide, frame.wide, 0.42):
        panes(brush, frame.part(0, (start + end) / 2, frame.long, (end - start) / 2 - 0.03), _CELLS)


def hazard_stripe(brush: ReliefBrush, start: complex, end: complex, width: float) -> None:
    way = unit(end - start)
    brush.bar(start, end, width, IRON if brush.shows(0.2) else HAZARD)
    for near, far in divided(0, abs(end - start), 0.44) if brush.shows(0.2) else ():
        a, b, lean = start + way * near, start + way * (near + far) / 2, way * (far - near) / 2
        side = way * 0.5j * width
        brush.poly((a - side, b - side, b + side + lean, a + side + lean), HAZARD)


def stone(brush: ReliefBrush, spot: Spot, radius: float, colour: Colour, top: float | None) -> None:
    """A boulder with a few facets, and snow on it where there is snow."""
    sides = 5 + int(spot.hue * 3)
    ring = [
        spot.at + (each - spot.at) * (0.7 + (index + 1) ** 2 * spot.turn * 7.3 % 0.42)
        for index, each in enumerate(circle(spot.at, radius, sides, tau * spot.turn))
    ]
    brush.poly([each + SUN * radius * 0.22 for each in ring], tone(colour, -0.6), top)
    crown = [spot.at + (each - spot.at) * 0.56 - SUN * radius * 0.14 for each in ring]
    if brush.shows(radius * 0.7):
        bevelled(brush, ring, crown, colour, 0.55)
    else:
        brush.poly(ring, colour)
    brush.poly(crown, blend(colour, SNOW, 0.85) if brush.style.is_snowy else tone(colour, 0.12))


def crate(brush: ReliefBrush, frame: Frame, colour: Colour, top: float) -> None:
    block(brush, frame, colour, top)
    if brush.shows(0.12):
        lid = frame.outline(-0.11)
        brush.poly(lid, tone(colour, -0.2))
        brush.path(lid[::2], tone(colour, 0.1), 0.05)
        brush.path(lid[1::2], tone(colour, 0.1), 0.05)


def drum(brush: ReliefBrush, at: complex, radius: float, colour: Colour, top: float) -> None:
    brush.disc(at, radius + 0.03, tone(colour, -0.65), top)
    brush.disc(at, radius, tone(colour, 0.25))
    brush.disc(at, radius * 0.78, tone(colour, -0.3))
    brush.disc(at + SUN * radius * 0.1, radius * 0.68, colour)
    brush.disc(at - radius * 0.35j, radius * 0.14, tone(colour, -0.55))


def rim(brush: ReliefBrush, ring: Sequence[complex], colour: Colour, width: float) -> None:
    """Just inside an outline: light on the edges that face the sun, and dark on the others."""
    for a, b in edges(ring):
        inward = unit(b - a) * 1j
        shift = inward * width / 2
        brush.bar(a + shift, b + shift, width, lit(colour, -inward, 0.5))
