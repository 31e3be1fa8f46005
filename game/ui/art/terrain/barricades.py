"""Barricades: rows of separate, low things, with hardly a shadow, so never taken for a wall."""

from game.geometry.looks import PieceLook as Look
from game.ui.art.terrain import fittings
from game.ui.art.terrain.colours import SUN, TIMBER, tone
from game.ui.art.terrain.relief_brush import ReliefBrush, Spot
from game.ui.art.terrain.scenery import Prop
from game.ui.art.terrain.shapes import Frame
from game.ui.art.terrain.walls import lengths, logs, runs

_HEIGHT = 0.32  # Levels.
_HESSIAN, _CONCRETE = (196, 176, 128), (178, 178, 170)
CRATES = (TIMBER, (98, 110, 80), (156, 122, 72), (86, 104, 116))
_BAG = (
    -0.9 - 0.55j,
    -0.6 - 1j,
    0.6 - 1j,
    0.9 - 0.55j,
    1,
    0.9 + 0.55j,
    0.6 + 1j,
    -0.6 + 1j,
    -0.9 + 0.55j,
    -1,
)


def paint_barricade(brush: ReliefBrush, prop: Prop) -> None:
    top = prop.floor + _HEIGHT
    for run in runs(prop, 0.2):
        if not brush.shows(0.3):
            brush.poly(run.outline(0.08), tone(_HESSIAN, -0.7), top)
            brush.poly(run.outline(-0.04), _HESSIAN)
        else:
            _PAINTERS.get(prop.look, _sandbags)(brush, run, top)


def _sandbags(brush: ReliefBrush, run: Frame, top: float) -> None:
    """Two rows, and a third on top of them."""
    lower = run._replace(long=max(run.long - 0.25, 0.1))
    for row, v, light in ((run, -0.14, -0.14), (run, 0.14, -0.2), (lower, 0, 0.05)):
        for lot, part in lengths(brush, row, 0.5):
            colour, middle = tone(_HESSIAN, light - 0.14 * lot), part.at(0, v)
            way = part.way * complex(1, (lot - 0.5) * 0.3)
            bag = [way * complex(each.real * part.long, each.imag * 0.14) for each in _BAG]
            brush.poly([middle + each * 1.2 for each in bag], tone(colour, -0.68), top)
            brush.poly([middle + each * 0.95 for each in bag], colour)
            brush.poly([middle + each * 0.55 - 0.04 * SUN for each in bag], tone(colour, 0.18))


def _concrete(brush: ReliefBrush, run: Frame, top: float) -> None:
    for lot, part in lengths(brush, run, 1.05):
        slab = Frame(part.middle, part.way * complex(1, (lot - 0.5) * 0.14), part.long - 0.08, 0.21)
        fittings.block(brush, slab, tone(_CONCRETE, -0.15 * lot), top, 0.12)
        reach = slab.long * 0.7
        fittings.hazard_stripe(brush, slab.at(-reach, 0), slab.at(reach, 0), 0.15)


def _stones(brush: ReliefBrush, run: Frame, top: float) -> None:
    for lot, part in lengths(brush, run, 0.36):
        spot = Spot(part.at(0, (lot - 0.5) * 0.16), lot, lot * 7 % 1, lot * 13 % 1)
        fittings.stone(brush, spot, 0.27, tone(brush.style.walls, -0.25 * lot), top)


def _crates(brush: ReliefBrush, run: Frame, top: float) -> None:
    for lot, part in lengths(brush, run, 0.62):
        colour, half = CRATES[int(lot * 97) % len(CRATES)], min(part.long, 0.3) - 0.03
        if lot < 0.25:
            fittings.drum(brush, part.middle, half, colour, top)
        else:
            turned = part.way * complex(1, (lot - 0.6) * 0.5)
            fittings.crate(brush, Frame(part.middle, turned, half, half * 0.9), colour, top)


_PAINTERS = {
    Look.CONCRETE: _concrete,
    Look.STONE: _stones,
    Look.CRATES: _crates,
    Look.TIMBER: logs,
    None: _sandbags,
}
