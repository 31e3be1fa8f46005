"""What soldiers carry. Each points north, with its grip at the origin."""

from game.engine.styles import ArmyStyle
from game.ui.art.figures.paints import (
    BONE,
    BRASS,
    FIRE,
    GUNMETAL,
    RUBBER,
    SILVER,
    STEEL,
    WOOD,
    Paints,
)
from game.ui.art.figures.sculpture import Sculpture, darker, lighter

_HELD = 7.6  # The height at which a weapon is carried.
_OLIVE = (112, 124, 78)
_ENERGY = ArmyStyle.SLEEK, ArmyStyle.ALIEN
_WOODEN = ArmyStyle.TRENCH, ArmyStyle.RAIDER, ArmyStyle.KNIGHTLY


def rifle(s: Sculpture, p: Paints, style: ArmyStyle, length: float = 11.5) -> None:
    if s.is_far:
        s.rod([(0, 1), (0, -length)], 2.1, p.metal, _HELD)
    elif style in _ENERGY:
        body = [(0.55, -length), (0.6, -length), (1.5, -length * 0.5), (1.3, 1), (0.9, 4.4)]
        s.mirrored(body, p.trim, _HELD, True)
        s.box((0, -length * 0.62), (0.5, length * 0.36), GUNMETAL)
        s.light((0, -length * 0.45), (0.35, 1.7), p.glow)
    elif style in _WOODEN:
        s.mirrored([(0, -length - 3), (0.45, -length + 1)], SILVER, _HELD - 0.4)
        s.mirrored([(0.75, -length * 0.75), (0.9, 0), (1.15, 4.4)], lighter(WOOD, 0.1), _HELD)
        s.rod([(0, -0.5), (0, -length + 0.6)], 0.7, lighter(p.metal), _HELD + 0.3)
        s.box((0, -length * 0.62), (0.9, 0.3), BRASS)
    else:
        half = 1.55 if style is ArmyStyle.ARMOURED else 1.1
        s.rod([(0, -4), (0, -length + 0.4)], half * 0.85, lighter(p.metal, 0.2), _HELD - 0.3)
        s.box((0, -length + 0.6), (half * 0.7, 0.9), p.metal, _HELD)
        s.box((0, 2.2 - length * 0.36), (half, 2.2 + length * 0.36), p.metal, _HELD, 0.5)
        s.box((0, -length * 0.52), (half * 0.8, 1.6), p.trim if half > 1.2 else RUBBER)
        s.box((0, -1.8), (0.55, 1.4), RUBBER, _HELD + 0.8)


def carbine(s: Sculpture, p: Paints, style: ArmyStyle) -> None:
    rifle(s, p, style, 8.5)


def long_rifle(s: Sculpture, p: Paints, style: ArmyStyle) -> None:
    s.rod([(0, -8), (0, -15.5)], 1.5 if s.is_far else 0.8, lighter(p.metal, 0.2), _HELD)
    if not s.is_far:
        s.rod([(-2, -9.6), (0, -11.4), (2, -9.6)], 0.5, STEEL, 6)
        s.box((0, -15.2), (0.8, 1.1), p.metal, _HELD)
        rifle(s, p, style, 9)
        s.box((0, -3), (0.8, 2.5), RUBBER, _HELD + 1.2, 0.7)
        s.light((0, -5.4), (0.5, 0.35), p.glow)
    else:
        rifle(s, p, style, 7)


def pistol(s: Sculpture, p: Paints, _: ArmyStyle) -> None:
    s.box((0, -2.3), (1.1 if s.is_far else 0.75, 2.6), lighter(p.metal, 0.15), _HELD + 0.4)


def machine_gun(s: Sculpture, p: Paints, style: ArmyStyle) -> None:
    s.rod([(-3.6, -8.4), (0, -10.8), (3.6, -8.4)], 1.3 if s.is_far else 0.7, p.metal, 5)
    if s.is_far:
        s.box((0, -6), (2.2, 8), p.metal, _HELD)
        return
    s.box((-3.6, -3.2), (1.9, 1.6), p.main if style in _ENERGY else _OLIVE, _HELD - 0.8)
    s.box((0, -13.2), (0.9, 1.5), RUBBER, _HELD - 0.3)
    s.box((0, -8.4), (1.45, 4.2), lighter(p.metal, 0.2), _HELD, 0.8)
    s.box((0, -1), (2, 4.2), p.trim if style in _ENERGY else p.metal, _HELD + 0.6, 0.6)
    if style in _ENERGY:
        s.light((0, -8), (0.55, 3), p.glow)
    else:
        s.lines([((-0.9, y), (0.9, y)) for y in (-11.4, -10, -8.6, -7.2)], 0.6, RUBBER)
        s.lines([((x, -4.1), (x, -2.3)) for x in (-4.2, -3.4, -2.6, -1.8, -1)], 0.55, BRASS)


def launcher(s: Sculpture, p: Paints, _: ArmyStyle) -> None:
    tube = p.metal if s.is_far else _OLIVE
    s.mirrored([(0, -14.5), (2.3, -10.6), (2.3, -9), (1, -6.6)], BRASS if s.is_far else BONE, 9.6)
    s.mirrored([(1.6, -7.4), (1.6, 9.6), (2.5, 12.4)], tube, 10)
    if not s.is_far:
        s.lines([((-1.6, y), (1.6, y)) for y in (-6, 8.4)], 1, BRASS)
        s.box((-2.2, -2.6), (0.9, 1.3), RUBBER, 10.4)
        s.box((0, -10), (2.1, 0.5), p.main)


def flamer(s: Sculpture, p: Paints, _: ArmyStyle) -> None:
    s.box((0, -2), (1.2, 5), p.metal, _HELD, 0.6)
    s.mirrored([(1.9, -9.8), (1.4, -6)], p.metal if s.is_far else BRASS, _HELD + 0.4)
    s.light((0, -11.6), (1.9, 2.6) if s.is_far else (0.9, 1.8), FIRE)


def sword(s: Sculpture, p: Paints, style: ArmyStyle, length: float = 11.5) -> None:
    half = 1.5 if s.is_far else 1.05
    edge = {ArmyStyle.SLEEK: lighter(p.glow, 0.5), ArmyStyle.ALIEN: BONE}.get(style, SILVER)
    if style in (ArmyStyle.SLEEK, ArmyStyle.STEALTH):
        s.stain((0, -length * 0.55), (3, length * 0.6), p.glow, 0.7)
    s.mirrored([(0, -length), (half, 2.2 - length), (half, -1.4)], edge, _HELD + 0.6)
    if not s.is_far:
        s.lines([((0, -1.6), (0, 2 - length))], 0.35, darker(edge))
        s.rod([(-2, -1.5), (2, -1.5)], 0.8, BRASS, _HELD + 1)


def great_sword(s: Sculpture, p: Paints, style: ArmyStyle) -> None:
    with s.placed(scale=1.3):
        sword(s, p, style, 9.6)


def shield(s: Sculpture, p: Paints, _: ArmyStyle) -> None:
    face = [(0, -3.8), (4, -3), (6.6, -0.6), (6.4, 1), (3.6, -0.2), (0, -0.6)]
    s.mirrored(face, p.metal if s.is_far else p.trim, 9)
    if not s.is_far:
        s.mirrored([(0, -3.1), (3.8, -2.4), (5.6, -0.5), (3.6, -1), (0, -1.4)], p.main)
        s.dome((0, -3.2), (1.4, 1.2), SILVER, 10)


def mortar(s: Sculpture, p: Paints, _: ArmyStyle) -> None:
    """It stands on the ground, on a plate at the origin."""
    s.disc((0, 0), 3.8, GUNMETAL, 1.6)
    s.rod([(-4.4, -8), (0, -5.4), (4.4, -8)], 1.2 if s.is_far else 0.8, p.metal, 3)
    s.mirrored([(2.3, -9), (1.6, 0.6)], p.metal if s.is_far else _OLIVE, 6.6)
    s.oval((0, -9), (2.6, 2.2), lighter(p.metal), 8)
    s.oval((0, -9.1), (1.6, 1.3), darker(RUBBER, 0.6))


def banner(s: Sculpture, p: Paints, _: ArmyStyle) -> None:
    """The cloth streams back from the top of its pole."""
    cloth = [(0, -7), (4, -7.4), (8.6, -3.6), (6.4, -1), (9.4, 3), (4, 2), (0, 3)]
    s.plate(cloth, p.trim, 11)
    s.plate([(0.3 + x * 0.82, y * 0.8 - 0.4) for x, y in cloth], lighter(p.main, 0.15))
    s.plate([(3.4, -4.6), (5, -2.3), (3.4, 0), (1.8, -2.3)], lighter(p.trim, 0.5))
    s.rod([(0, 4), (0, -8.6)], 0.9, WOOD, 11.6)
    s.dome((0, -9), (1.2, 1.2), BRASS, 12.4)
