"""Warships. A fleet's style gives the lines of its hulls, and a class their bulk and fittings."""

from random import Random
from typing import NamedTuple

from game.engine.styles import ArmyStyle
from game.geometry.plane import Point
from game.ui.art.figures.paints import GUNMETAL, SILVER, STEEL, Paints
from game.ui.art.figures.sculpture import Sculpture, darker, lighter
from game.ui.art.figures.vehicles import shell_hole
from game.ui.art.looks import Look, Pose
from game.ui.toolkit.theme import Colour, mix

_STERN = 10.0
_SIZE = 1.16  # A hull overhangs its stand.
_ARMOUR = (176, 184, 196)


class _Lines(NamedTuple):
    """The right half of a hull and one wing, for a ship of middling beam."""

    hull: list[Point]
    wing: list[Point]
    is_curved: bool = False


class _Class(NamedTuple):
    beam: float
    span: float
    engines: tuple[float, ...]
    """How far each is from the keel, and so on for the turrets."""
    turrets: tuple[Point, ...]
    broadside: tuple[float, ...] = ()
    """Where along its sides it has guns."""
    has_outriggers: bool = False


_STYLES = {
    ArmyStyle.REGULAR: _Lines(
        [(0.9, -15), (2.5, -11), (2.7, -4), (4.2, -2), (4.4, 8), (3.4, 10)],
        [(3, 0), (8.4, 4), (8.4, 9.6), (6.6, 9.6), (3, 7)],
    ),
    ArmyStyle.ARMOURED: _Lines(
        [(2.6, -14), (4.4, -12.4), (4.4, -8), (2.9, -7), (2.9, -3), (4.6, -2), (4.6, 10)],
        [(3, -0.5), (7, -0.5), (8, 1), (8, 8.6), (3, 8.6)],
    ),
    ArmyStyle.SLEEK: _Lines(
        [(0, -16), (2.4, -9), (4.6, 2), (3.4, 10), (0, 11)],
        [(2, 2), (7, 1), (8.4, -8), (8.4, -8), (11, 3), (7, 9), (2, 9)],
        True,
    ),
    ArmyStyle.TRENCH: _Lines(
        [(0, -15.5), (3, -10), (4, -4), (4, 6), (2.8, 10)],
        [(3, -3), (6.4, -2), (7.2, 0), (7.2, 4), (6.4, 6), (3, 7)],
    ),
    ArmyStyle.RAIDER: _Lines(
        [(0, -9), (1.4, -10), (2.2, -16), (3.8, -8), (2.6, -4), (4.4, 3), (3.2, 10)],
        [(3, 3), (7, 0), (9.6, -5), (9.2, 4), (7, 5.4), (8.6, 10.4), (3, 8)],
    ),
    ArmyStyle.STEALTH: _Lines(
        [(0, -16), (4.8, 5), (2.8, 10)],
        [(1, -7), (9.6, 8.4), (6, 7), (3, 9.4)],
    ),
    ArmyStyle.KNIGHTLY: _Lines(
        [(0, -16.5), (3.8, -9.6), (2.2, -8.6), (2.6, 2), (4.4, 4), (3.8, 10)],
        [(2, -3), (6.4, -1.6), (9.6, 1), (6.4, 2.4), (7.4, 8), (2, 6)],
    ),
    ArmyStyle.ALIEN: _Lines(
        [(0, -14), (5.4, -10), (4.6, -2), (2, 2), (4, 7), (0, 12)],
        [(2, -6), (9, -4), (10.4, 4), (7, 13), (7, 13), (7.4, 3), (2, 0)],
        True,
    ),
}
_CLASSES = {
    "escort": _Class(0.85, 0.95, (0,), ((0, -5),)),
    "recon": _Class(0.6, 0.62, (0,), ()),
    "cruiser": _Class(0.95, 0.78, (-2, 2), ((0, -8), (0, -3)), (-5.4, -3.8)),
    "capital": _Class(
        1.2, 0.95, (-3.4, 0, 3.4), ((0, -10), (0, -6), (-3.4, 0.6), (3.4, 0.6)), (-8, -6.4), True
    ),
}
_HITS = ((-1.8, 3.0), (1.6, -6.0), (2.6, 6.4))


def ship(s: Sculpture, p: Paints, look: Look, pose: Pose) -> None:
    """Its engines burn longer while it flies."""
    kind = _CLASSES[look.figure]
    burn = 4.6 if pose.stride else 3
    with s.placed((0, 0.6), scale=_SIZE):
        for x in kind.engines:
            s.stain((x, _STERN + burn * 0.9), (3, burn * 1.2), p.glow, 0.6)
            s.light((x, _STERN + burn * 0.6), (0.85, burn * 0.75), p.glow)
        _structure(s, p, look, pose.turret)
        for at in _HITS[: pose.damage]:
            shell_hole(s, at, 0.7, is_burning=True)


def wrecked_ship(s: Sculpture, p: Paints, look: Look) -> None:
    """Its bow has parted from its stern."""
    hull, beam = _STYLES[look.livery.style].hull, _CLASSES[look.figure].beam
    s.stain((0, 0), (10, 10), p.glow, 0.22)
    for way, at, turn in ((-1, (-1.5, -1.5), -24), (1, (1.5, 1.5), 17)):
        half = [(x * beam, y) for x, y in (hull if way < 0 else hull[::-1]) if way * y > 1]
        left = [(-x, y) for x, y in reversed(half)]
        torn = [(3.4 * beam, way * 0.4), (1, way * 2.6), (-0.6, 0), (-3 * beam, way * 2)]
        with s.placed(at, turn, 0.8):
            s.plate([*half, *torn, *left], p.main, 3)
            s.box((0, way * 6), (0.9, 2.6), p.trim, 4)
            shell_hole(s, (0.4, way * 2.6), 0.7, is_burning=True)
    for n, at in enumerate(((7, -4), (-7.6, 3), (5.6, -9), (-5, 8.6), (8.6, 3))):
        with s.placed(at, 70 * n):
            s.plate([(-1.2, -0.6), (1.4, -0.9), (0.2, 1.3)], p.trim, 2)


def _structure(s: Sculpture, p: Paints, look: Look, turret_turn: float) -> None:
    (hull, wing, is_curved), kind = _STYLES[look.livery.style], _CLASSES[look.figure]
    beam, plating = kind.beam, mix(_ARMOUR, p.trim, 0.55 if is_curved else 0.2)
    for x in kind.engines:
        s.box((x, _STERN + 0.4), (1.15, 1.1), GUNMETAL, 2.4)
    for _ in s.both_sides():
        if kind.has_outriggers:
            s.plate([(x * 0.74, y * 0.7 - 7) for x, y in wing], darker(p.main, 0.3), 2, is_curved)
        outline = [(x * kind.span, y) for x, y in wing]
        s.plate(outline, darker(p.main, 0.12), 2.6, is_curved)
        if s.is_near:
            s.plate([(x * 0.84, y * 0.8 + 0.8) for x, y in outline], p.main, 3.2, is_curved)
        s.rod([(6.6 * kind.span, 3), (6.6 * kind.span, 5.4)], 0.6, p.trim)
        for y in kind.broadside * (s.is_near and look.is_armed):
            s.rod([(beam, y), (2.4 * beam + 1.8, y)], 0.45, STEEL, 3)
    s.mirrored([(x * beam, y) for x, y in hull], darker(plating, 0.22), 4, is_curved)
    s.mirrored([(x * beam * 0.74, y * 0.93) for x, y in hull], plating, 5.2, is_curved)
    s.mirrored([(0, -12), (1.3 * beam, -9), (1.3 * beam, 1)], p.main)
    if s.is_near:
        _plating(s, p, plating, beam)
    s.mirrored([(1 * beam, 2), (1.7 * beam, 3.4), (1.5 * beam, 7.4)], plating, 7, is_curved)
    s.box((0, 5.2), (0.7 * beam, 1.3), p.main, 8.2)
    s.light((0, 3), (0.8 * beam, 0.25), p.glow)
    for at in kind.turrets * look.is_armed:
        with s.placed(at, turret_turn, beam**0.5):
            for x in (-0.4, 0.4):
                s.rod([(x, 0), (x, -2.8)], 0.3, SILVER, 7.4 * s.is_near)
            s.mirrored([(0.7, -1), (1.1, 0), (0.8, 1.1)], lighter(GUNMETAL, 0.2), 8)
    if look.figure == "recon":
        dish = [(-8, -8), (-8, -8), (0, -2.6), (8, -8), (8, -8), (0, 1.4)]
        s.plate(dish, SILVER, 8, True)
        s.rod([(0, -2), (0, -8)], 0.4, SILVER, 9)
        s.light((0, -8.4), (0.6, 0.6), p.glow)


def _plating(s: Sculpture, p: Paints, colour: Colour, beam: float) -> None:
    """Seams, hatches and lit ports, which are what make it look large."""
    for _ in s.both_sides():
        random = Random(3)
        seams = [((0, y), (1.7 * beam, y)) for y in range(-8, 9, 2)]
        s.lines(seams, 0.12, darker(colour, 0.55))
        for y in range(-2, 9):
            at = random.uniform(1.7, 2.5) * beam, y + random.uniform(-0.3, 0.3)
            half = random.uniform(0.25, 0.55), random.uniform(0.25, 0.7)
            s.box(at, half, darker(colour, random.uniform(0, 0.45)), random.uniform(5.4, 6.2), 0)
        ports = [((3 * beam, y / 2), (3 * beam, y / 2 + 0.25)) for y in range(6, 14)]
        s.lines(ports, 0.25, lighter(p.glow))
