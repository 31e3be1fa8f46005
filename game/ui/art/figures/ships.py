"""Warships. A fleet's style gives the lines of its hulls, and a class their bulk and fittings."""

from typing import NamedTuple

from game.engine.styles import ArmyStyle
from game.geometry.plane import Point
from game.ui.art.figures.paints import GUNMETAL, SILVER, SOOT, STEEL, Paints
from game.ui.art.figures.sculpture import Sculpture, darker, lighter
from game.ui.art.figures.vehicles import shell_hole
from game.ui.art.looks import Look, Pose
from game.ui.toolkit.theme import mix

_STERN = 10.0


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
    "escort": _Class(0.8, 0.95, (0,), ((0, -5),)),
    "recon": _Class(0.6, 0.62, (0,), ()),
    "cruiser": _Class(1, 0.86, (-2, 2), ((0, -8.4), (0, -4))),
    "capital": _Class(
        1.28, 1.05, (-3.4, 0, 3.4), ((0, -10), (0, -6), (-3.4, 0.6), (3.4, 0.6)), True
    ),
}
_HITS = ((-1.8, 3.0), (1.6, -6.0), (2.6, 6.4))


def ship(s: Sculpture, p: Paints, look: Look, pose: Pose) -> None:
    """Its engines burn longer while it flies."""
    kind = _CLASSES[look.figure]
    burn = 5.6 if pose.stride else 3.4
    for x in kind.engines:
        s.stain((x, _STERN + burn * 0.8), (3.4, burn * 1.35), p.glow, 0.65)
        s.light((x, _STERN + burn * 0.55), (1.15, burn * 0.75), p.glow)
    _structure(s, p, look, pose.turret)
    for at in _HITS[: pose.damage]:
        shell_hole(s, at, 0.75, is_burning=True)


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
    plating = mix(lighter(STEEL, 0.3), p.trim, 0.5)
    for x in kind.engines:
        s.box((x, _STERN), (1.4, 1.2), GUNMETAL, 2.4)
    for _ in s.both_sides():
        if kind.has_outriggers:
            s.plate([(x * 0.74, y * 0.7 - 7) for x, y in wing], darker(p.main, 0.2), 2, is_curved)
        s.plate([(x * kind.span, y) for x, y in wing], p.main, 3, is_curved)
        s.rod([(7 * kind.span, 3.4), (7 * kind.span, 5.6)], 0.8, p.trim)
    s.mirrored([(x * kind.beam, y) for x, y in hull], plating, 4.6, is_curved)
    if s.is_near:
        seams = [((-2.3 * kind.beam, y), (2.3 * kind.beam, y)) for y in (-7, -2, 1, 5, 7.6)]
        s.lines(seams, 0.2, darker(plating, 0.5))
        for _ in s.both_sides():
            ports = [((3.1 * kind.beam, y), (3.1 * kind.beam, y + 0.5)) for y in (3.4, 4.6, 5.8)]
            s.lines(ports, 0.4, p.glow)
    deck = [(x * kind.beam * 0.5, y * 0.84) for x, y in hull]
    s.mirrored(deck, p.main, 5.8, is_curved)
    s.box((0, 4.6), (1.5 * kind.beam, 2.2), plating, 7.6, 0.9)
    s.light((0, 3.4), (1 * kind.beam, 0.35), p.glow)
    for at in kind.turrets if not s.is_far else ():
        with s.placed(at, turret_turn):
            s.lines([((x, 0), (x, -3.4)) for x in (-0.45, 0.45)], 0.45, SOOT)
            s.dome((0, 0), (1.25, 1.35), SILVER, 8)
    if look.figure == "recon":
        s.plate([(-8, -8), (0, -3.4), (8, -8), (8, -8), (0, 1.4), (-8, -8)], SILVER, 8, True)
        s.rod([(0, -2), (0, -8)], 0.5, SILVER, 9)
        s.light((0, -8.4), (0.8, 0.8), p.glow)
