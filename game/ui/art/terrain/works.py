"""The tops of buildings that are plant or defences. Each painter is clipped to its roof."""

from cmath import rect, tau

from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import HAZARD, IRON, SOOT, STEEL, blend, lit, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.roofs import Roof
from game.ui.art.terrain.shapes import Frame, circle, corners, divided, edges, unit, widest_circle

_PLINTH, _CASING, _BRICK, _FIRE = (84, 88, 92), (72, 126, 128), (142, 88, 66), (255, 150, 50)


def tank(brush: ReliefBrush, roof: Roof) -> None:
    """A shallow cone of plates, with a hatch and a pipe."""
    ring, (middle, radius) = corners(roof.shape), widest_circle(roof.shape)
    colour = tone(roof.colour, 0.1)
    brush.fill(roof.shape, colour)
    for a, b in edges(circle(middle, roof.frame.long * 1.5, 20)):
        plate = lit(colour, unit(a + b - 2 * middle), 0.3)
        brush.poly((middle, a, b), plate)
        brush.path((middle, a), tone(plate, -0.2), 0.025)
    brush.hoop(middle, radius * 0.6, tone(colour, -0.22), 0.03)
    fittings.rim(brush, ring, tone(colour, 0.08), 0.15)
    outlet = middle + rect(roof.frame.long * 1.5, roof.random.uniform(0, tau))
    fittings.pipe(brush, middle, outlet, 0.16, STEEL)
    fittings.drum(brush, middle, radius * 0.24, STEEL, roof.top + 0.2)


def chimney(brush: ReliefBrush, roof: Roof) -> None:
    """A brick cone with a fire in its throat."""
    middle, radius = widest_circle(roof.shape)
    brush.fill(roof.shape, tone(_BRICK, -0.2))
    for row, (share, _) in enumerate(reversed(divided(0.5, 1.6, 0.2 / max(radius, 0.2), 30))):
        for index, (a, b) in enumerate(edges(circle(middle, radius * share, 20, row * tau / 40))):
            brick = lit(_BRICK, unit(a - middle), 0.55, (index * 7 + row * 3) % 5 * 0.025 - 0.05)
            brush.poly((middle, a, b), brick)
            brush.path((a, b), tone(brick, -0.3), 0.025)
    brush.disc(middle, radius * 0.46, tone(brush.style.walls, -0.2))
    brush.disc(middle, radius * 0.36, SOOT)
    brush.glow(middle, radius * 0.42, _FIRE, 0.95)


def dish(brush: ReliefBrush, roof: Roof) -> None:
    middle, radius = widest_circle(roof.shape)
    radius, white = radius * 0.93, (206, 212, 216)
    brush.fill(roof.shape, _PLINTH)
    fittings.rim(brush, corners(roof.shape), _PLINTH, 0.15)
    brush.disc(middle, radius + 0.05, IRON)
    brush.disc(middle, radius, tone(white, 0.3))
    # A bowl is lit on its far side.
    for share, slope in ((0.93, 0.55), (0.66, 0.36), (0.36, 0.18)):
        for a, b in edges(circle(middle, radius * share, 24)):
            brush.poly((middle, a, b), lit(white, unit(middle - a), slope, -0.08))
        brush.hoop(middle, radius * share, tone(white, -0.35), 0.02)
    horn = middle - radius * (0.1 + 0.22j)
    for foot in circle(middle, radius * 0.92, 3, 0.5):
        brush.bar(foot, horn, 0.06, IRON)
    fittings.ball(brush, horn, radius * 0.13, brush.style.trim, roof.top + 0.3)


def crane(brush: ReliefBrush, roof: Roof) -> None:
    """A turntable, a cab and a lattice jib, folded to stay inside its outline."""
    middle, radius = widest_circle(roof.shape)
    brush.fill(roof.shape, _PLINTH)
    fittings.rim(brush, corners(roof.shape), _PLINTH, 0.15)
    fittings.drum(brush, middle, radius * 0.78, tone(STEEL, -0.3), roof.top)
    far = max(corners(roof.shape), key=lambda each: abs(each - middle) + each.real / 9) - middle
    jib, reach = Frame(middle, unit(far), 0, 0), abs(far) * 0.92
    fittings.block(
        brush, jib.part(-reach * 0.28, 0, reach * 0.3, radius * 0.42), HAZARD, roof.top + 0.2
    )
    fittings.block(brush, jib.part(-reach * 0.62, 0, reach * 0.1, radius * 0.36), STEEL)
    fittings.panes(brush, jib.part(-reach * 0.1, radius * 0.24, 0.2, 0.12))
    steps = divided(0, reach, 0.34)
    zigzag = [jib.at(u, (-1) ** index * 0.22) for index, (u, _) in enumerate(steps)]
    for colour, width in ((IRON, 0.14), (HAZARD, 0.07)):
        brush.path((*zigzag, jib.at(reach, 0)), colour, width * 0.8)
        for v in (-0.24, 0.24):
            brush.bar(jib.at(0, v), jib.at(reach, v * 0.7), width, colour)


def machine(brush: ReliefBrush, roof: Roof) -> None:
    """A plinth with a warning stripe, and on it a round housing with a rotor."""
    frame, (middle, radius) = roof.frame, widest_circle(roof.shape)
    brush.fill(roof.shape, _PLINTH)
    for v, width, colour in ((-0.62, 0.12, STEEL), (0, 0.5, _CASING), (0.62, 0.12, (170, 112, 70))):
        start, end = frame.at(-frame.long, v * frame.wide), frame.at(frame.long, v * frame.wide)
        fittings.pipe(brush, start, end, width * radius, colour)
    for u in (-frame.long + 0.5, frame.long - 0.5):
        fittings.block(brush, frame.part(u, 0, 0.12, radius * 0.36), STEEL)
    for a, b in edges(corners(roof.shape)):
        inward = unit(b - a) * 0.09j
        fittings.hazard_stripe(brush, a + inward, b + inward, 0.18)
    radius *= 0.8
    fittings.ball(brush, middle, radius, _CASING, roof.top + 0.25)
    for bolt in circle(middle, radius * 0.87, 14):
        brush.disc(bolt, radius * 0.035, tone(_CASING, 0.55))
    fittings.fan(brush, middle, radius * 0.72, 11)
    brush.glow(middle, radius * 0.55, brush.style.lamp, 0.6)
    fittings.ball(brush, middle, radius * 0.18, HAZARD)


def bunker(brush: ReliefBrush, roof: Roof) -> None:
    """Sloped concrete, with a slit in each side and a cupola."""
    ring, (middle, radius) = corners(roof.shape), widest_circle(roof.shape)
    colour = brush.weathered((146, 146, 138), 0.25)
    inner = [middle + (each - middle) * 0.62 for each in ring]
    fittings.bevelled(brush, ring, inner, colour, 0.55)
    for a, b in edges([middle + (each - middle) * 0.8 for each in ring]):
        brush.bar(a + (b - a) * 0.28, a + (b - a) * 0.72, 0.09, SOOT)
    fittings.ball(brush, middle, radius * 0.32, tone(STEEL, -0.2), roof.top + 0.15)


def masonry(brush: ReliefBrush, roof: Roof) -> None:
    """The top of a thick wall."""
    colour = brush.style.walls
    brush.fill(roof.shape, tone(colour, -0.34))
    for spot in brush.scatter(roof.shape, 0.75, jitter=0.25) if brush.shows(0.15) else ():
        slab = Frame(spot.at, 1, 0.33, 0.28)
        brush.poly(slab.outline(), tone(colour, -0.3 + 0.14 * spot.hue))
    for a, b in edges(corners(roof.shape)):
        way = unit(b - a)
        brush.bar(a + way * 0.14j, b + way * 0.14j, 0.3, lit(colour, way * -1j, 0.2))
        for far, _ in divided(0, abs(b - a), 0.7) if brush.shows(0.2) else ():
            joint = a + way * far
            brush.path((joint, joint + way * 0.28j), blend(colour, SOOT, 0.4), 0.03)
