"""What a removed piece leaves. It is faint and has no outline, since it is not terrain (M3)."""

from cmath import rect, tau

from game.geometry.board import TRAITS, Kind
from game.ui.art.terrain.colours import SOOT, SUN, tone
from game.ui.art.terrain.relief_brush import ReliefBrush
from game.ui.art.terrain.scenery import Prop
from game.ui.toolkit.theme import faded

_STONE, _WOOD = (170, 164, 152), (160, 114, 66)
_FRAGMENTS = {
    Kind.BUILDING: _STONE,
    Kind.WALL: _STONE,
    Kind.WINDOW: (176, 222, 232),
    Kind.BARRICADE: (204, 182, 132),
    Kind.ASTEROID: (118, 110, 104),
    Kind.DOOR: _WOOD,
    Kind.BRIDGE: _WOOD,
}


def paint_trace(brush: ReliefBrush, prop: Prop) -> None:
    if prop.kind is Kind.NEBULA:
        return
    is_area = TRAITS[prop.kind].is_area
    ground = prop.shape if is_area else prop.shape.buffer(0.4)
    stain = SOOT if prop.kind in _FRAGMENTS else (70, 54, 36)
    for reach in (0.15, -0.05, -0.25) if prop.kind is not Kind.ASTEROID else ():
        brush.fill(ground.buffer(reach - 0.1).buffer(0.1), faded(stain, 0.13))
    if prop.kind is Kind.WOODS:
        for spot in brush.scatter(ground.buffer(-0.4), 1.2):
            brush.disc(spot.at, 0.17, (52, 38, 26))
            brush.disc(spot.at, 0.11, (178, 146, 100))
    elif colour := _FRAGMENTS.get(prop.kind):
        for at, size, turn, hue in brush.scatter(ground, 0.7 if is_area else 0.4, jitter=1.4):
            tip = at + rect(0.05 + size * (0.35 if colour == _WOOD else 0.14), tau * turn)
            brush.bar(at + 0.05 * SUN, tip + 0.05 * SUN, 0.1, SOOT)
            brush.bar(at, tip, 0.1, tone(colour, -0.35 * hue))
