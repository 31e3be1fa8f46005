"""What a removed piece leaves. It is faint and has no outline, since it is not terrain (M3)."""

from random import Random

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.geometry.board import Kind
from game.geometry.plane import polar, shifted
from game.geometry.terrain import Feature
from game.ui.art.brush import Brush, along, scatter
from game.ui.toolkit.theme import BLACK, Colour, faded, mix

_STONE, _WOOD, _SOOT = (170, 164, 152), (160, 114, 66), (22, 18, 16)
_FRAGMENTS = {
    Kind.BUILDING: _STONE,
    Kind.WALL: _STONE,
    Kind.WINDOW: (176, 222, 232),
    Kind.BARRICADE: (204, 182, 132),
    Kind.ASTEROID: (118, 110, 104),
    Kind.DOOR: _WOOD,
    Kind.BRIDGE: _WOOD,
}
_MOST_FRAGMENTS = 300


def paint_trace(brush: Brush, feature: Feature, random: Random) -> None:
    if feature.kind is Kind.NEBULA:
        return
    is_area = feature.traits.is_area
    ground = feature.shape if is_area else feature.shape.buffer(0.4)
    if feature.kind is not Kind.ASTEROID:
        _stain(brush, ground, _SOOT if feature.kind in _FRAGMENTS else (70, 54, 36))
    if feature.kind is Kind.WOODS:
        for at in scatter(ground.buffer(-0.4), 1.2, random, _MOST_FRAGMENTS):
            brush.dot(at, 0.17, (52, 38, 26))
            brush.dot(at, 0.11, (178, 146, 100))
    elif colour := _FRAGMENTS.get(feature.kind):
        places = [at for at, _ in along(feature, 0.45 if is_area else 0.25)]
        places = places[:: len(places) // _MOST_FRAGMENTS + 1]
        for at in places + (scatter(ground, 1.1, random, _MOST_FRAGMENTS) if is_area else []):
            thrown = shifted(at, (random.gauss(0, 0.2), random.gauss(0, 0.2)))
            tip = polar(
                thrown, random.uniform(0.05, 0.4 if colour == _WOOD else 0.16), random.uniform(0, 7)
            )
            bit = shapely.LineString([thrown, tip]).buffer(
                random.uniform(0.03, 0.07), cap_style="square"
            )
            brush.fill(translate(bit, 0.03, 0.04), _SOOT)
            brush.fill(bit, mix(colour, BLACK, random.uniform(0, 0.35)))


def _stain(brush: Brush, ground: BaseGeometry, colour: Colour) -> None:
    for reach in (0.15, -0.05, -0.25):
        brush.fill(ground.buffer(reach - 0.1).buffer(0.1), faded(colour, 0.13))
