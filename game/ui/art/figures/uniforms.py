"""What a soldier of each style wears. The origin is at the top of the spine."""

from collections.abc import Callable
from math import tau
from typing import NamedTuple

from game.engine.styles import ArmyStyle
from game.geometry.plane import polar
from game.ui.art.figures.paints import BONE, BRASS, GUNMETAL, LEATHER, RUBBER, SILVER, STEEL, Paints
from game.ui.art.figures.sculpture import Sculpture, darker, lighter
from game.ui.toolkit.theme import mix

Part = Callable[[Sculpture, Paints], None]


class Uniform(NamedTuple):
    back: Part
    """A pack or a cloak, which some roles replace."""
    shoulders: Part
    head: Part
    arm: float = 2.9
    """How thick."""
    has_plated_arms: bool = False


def _rucksack(s: Sculpture, p: Paints) -> None:
    for _ in s.both_sides():
        s.box((4.4, 5), (1.2, 1.7), darker(p.cloth, 0.15), 4.6, 0.8)
    s.box((0, 5.4), (3.9, 2.8), lighter(p.cloth, 0.1), 6, 1.5)
    if s.is_near:
        s.box((0, 6.6), (2.5, 1.3), p.trim, 6.6, 0.6)
        s.lines([((x, 3), (x, 8.1)) for x in (-1.6, 1.6)], 0.55, LEATHER)


def _flak_vest(s: Sculpture, p: Paints) -> None:
    s.box((0, 0), (6, 3.5), darker(p.main, 0.2), 6.4, 2.6)
    for _ in s.both_sides():
        s.box((6.1, 0), (2.2, 2.8), p.main, 7.2, 1.6)
        if s.is_near:
            s.rod([(3.7, -2.9), (3.7, 3)], 0.9, p.trim)
            s.box((6.7, 0), (0.5, 1.5), lighter(p.trim, 0.5))


def _combat_helmet(s: Sculpture, p: Paints) -> None:
    s.box((0, -3.4), (2.6, 1.2), RUBBER, 8, 1)
    s.dome((0, 0), (3.7, 4), lighter(p.main, 0.2), 11)
    if s.is_near:
        s.rod([(-3.4, -0.7), (-2, -2), (2, -2), (3.4, -0.7)], 0.6, RUBBER)
        for _ in s.both_sides():
            s.box((1.15, -2.2), (1, 0.65), (240, 206, 120), 10.6, 0.6)


def _power_pack(s: Sculpture, p: Paints) -> None:
    for _ in s.both_sides():
        s.box((3.9, 6.6), (1.6, 2.4), STEEL, 6.2, 0.9)
        if not s.is_far:
            s.light((3.9, 8), (0.9, 0.55), p.glow)
    s.mirrored([(3.6, 2), (3.3, 6), (2, 8)], darker(p.main, 0.25), 7)
    if s.is_near:
        s.lines([((-1.7, y), (1.7, y)) for y in (5, 6, 7)], 0.45, RUBBER)


def _heavy_plate(s: Sculpture, p: Paints) -> None:
    s.mirrored([(3, -4.6), (6, -2.6), (6, 3), (3, 4)], darker(p.main, 0.2), 6.6)
    for _ in s.both_sides():
        outline = [(3.6, -3.9), (7.8, -4.3), (10.2, -2), (10.2, 2), (7.8, 4.2), (3.6, 3.8)]
        s.plate(outline, p.main if s.is_far else p.trim, 7.8)
        if not s.is_far:
            inner = [(3.6, -3), (7.4, -3.3), (9.1, -1.6), (9.1, 1.6), (7.4, 3.2), (3.6, 2.9)]
            s.plate(inner, p.main, 8.8)
        if s.is_near:
            s.rod([(5.6, 1.2), (6.7, -1), (7.8, 1.2)], 0.7, lighter(p.trim))


def _sealed_helm(s: Sculpture, p: Paints) -> None:
    s.mirrored([(1.1, -4.9), (2.2, -2.5)], STEEL, 8.6)
    s.dome((0, 0), (3.2, 3.5), lighter(p.main, 0.12), 11)
    s.box((0, 0.4), (0.65, 2.8), p.trim, 11.4, 0.5)
    for _ in s.both_sides():
        s.light((1.5, -2.6), (0.75, 0.4), p.glow)


def _spine_pack(s: Sculpture, p: Paints) -> None:
    for _ in s.both_sides():
        s.plate([(1, 2), (5, 2), (5.2, 6), (3.8, 10), (3.8, 10), (2, 6)], p.main, 5.6, True)
    s.mirrored([(2.8, 1), (2.6, 6), (0, 9.6)], p.trim, 7, True)
    if not s.is_far:
        s.light((0, 5.6), (0.6, 1.3), p.glow)


def _shell(s: Sculpture, p: Paints) -> None:
    s.dome((0, 0), (5.8, 3.8), p.main if s.is_far else p.trim, 7.4)
    for _ in s.both_sides():
        leaf = [(3.2, -3.4), (7.6, -4), (9, 0), (9.2, 4.6), (9.2, 4.6), (3.6, 2.8)]
        s.plate(leaf, p.main, 8, True)
        if s.is_near:
            s.rod([(5.6, -2.4), (7, -1), (7.9, 2.4)], 0.65, p.trim)


def _visored_helm(s: Sculpture, p: Paints) -> None:
    s.oval((0, -1.5), (2.9, 3.1), p.glow, 8.8)
    s.dome((0, 0.6), (3.2, 3.9), p.trim, 11)
    s.mirrored([(0.45, -3.2), (0.95, 1), (0, 5.4)], p.main, 11.3)


def _coat_and_roll(s: Sculpture, p: Paints) -> None:
    coat = [(7, -2), (8.4, 4), (5.4, 9.4), (0.3, 10), (0.3, 10), (0, 6)]
    s.mirrored(coat, mix(darker(p.main, 0.3), p.cloth, 0.3), 3, True)
    s.box((0, 4.4), (3.2, 2), LEATHER, 5.6, 0.6)
    s.rod([(-4.2, 6.2), (0, 6.8), (4.2, 6.2)], 2.3, p.trim, 6.6)
    if s.is_near:
        s.lines([((x, 5.3), (x, 7.8)) for x in (-2.3, 2.3)], 0.6, darker(LEATHER))


def _greatcoat(s: Sculpture, p: Paints) -> None:
    s.dome((0, 0), (8, 3.9), p.main, 7.6)
    for _ in s.both_sides() if s.is_near else ():
        s.box((6, 0), (1.6, 0.8), darker(p.main, 0.45), 7.4)
        s.disc((6.8, 0), 0.4, BRASS)


def _brimmed_helmet(s: Sculpture, p: Paints) -> None:
    steel = mix(p.trim, STEEL, 0.45)
    s.oval((0, -0.2), (4.3, 4.6), steel, 8.8)
    s.disc((0, 0), 3.2, darker(p.main, 0.1))
    s.dome((0, 0), (2.5, 2.7), lighter(steel, 0.1), 11.2)


def _ragged_cloak(s: Sculpture, p: Paints) -> None:
    hem = [(8, 6), (6, 5.8), (5.8, 9.4), (3.4, 7.6), (2, 11), (0, 8.4), (-2.6, 10.6), (-3.8, 7.4)]
    s.plate([(7, 0), *hem, (-7, 8.4), (-7.2, 0)], darker(p.main, 0.15), 4)
    if s.is_near:
        s.lines([((x * 0.6, 3), (x, 7.8)) for x in (-3.8, 0, 3.4)], 0.5, darker(p.main, 0.55))


def _furs(s: Sculpture, p: Paints) -> None:
    tufts = (polar((0, 0), 1 - 0.17 * (n % 2), tau * n / 26) for n in range(26))
    s.plate([(8.4 * x, 4.9 * y + 0.3) for x, y in tufts], p.main if s.is_far else p.trim, 6.8)
    for end in ((-11, -2.4), (-11.4, 1.2)):
        s.plate([(-7, -2), end, (-7, 1.8)], SILVER, 7.4)
    s.dome((-6.2, -0.2), (2.9, 3.3), p.main, 9.2)
    if s.is_near:
        s.rod([(4.4, -3.8), (5.2, 0), (4, 4.2)], 1.4, LEATHER, 7.3)
        s.lines([((4, y), (5.8, y)) for y in (-2, -0.8, 0.4, 1.6)], 0.6, BRASS)


def _head_wrap(s: Sculpture, p: Paints) -> None:
    cloth = lighter(p.main, 0.22)
    s.plate([(0, 2), (3.6, 6.6), (1.8, 6), (1.2, 7.6), (-1, 3)], cloth, 8)
    s.box((0, -3.2), (2.2, 1), RUBBER, 8.4, 0.9)
    s.dome((0, 0), (3.4, 3.6), cloth, 11)
    if s.is_near:
        s.lines([((-3, y - 0.8), (3, y + 0.6)) for y in (-1.2, 0.4)], 0.4, darker(p.main))
        for _ in s.both_sides():
            s.disc((1.15, -3.2), 0.85, BRASS, 10)


def _flat_pack(s: Sculpture, p: Paints) -> None:
    s.mirrored([(4.4, 2), (4.4, 5.6), (2.2, 8.2)], p.trim, 6)
    if not s.is_far:
        s.mirrored([(0, 7), (2.8, 4.8), (2.8, 3.8), (0, 5.8)], p.main)
        s.rod([(-3.4, 5), (-5.4, 10)], 0.4, STEEL, 7)


def _faceted_armour(s: Sculpture, p: Paints) -> None:
    s.mirrored([(2.4, -4), (6, -2), (6, 2.4), (3, 3.6)], p.cloth, 6.4)
    for _ in s.both_sides():
        s.plate([(3.6, -2.6), (6.4, -4), (9.6, 0.4), (6.6, 3.2), (3.6, 2.4)], p.main, 7.6)
        if not s.is_far:
            s.plate([(6.4, -3.7), (9.3, 0.4), (6.6, 2.9)], darker(p.main, 0.3))


def _night_helmet(s: Sculpture, p: Paints) -> None:
    shell = p.trim
    s.mirrored([(1.7, -4.2), (3.5, -1.4), (3.3, 2), (1.5, 3.7)], shell, 9.4)
    s.mirrored([(0.9, -2.4), (1.8, -0.8), (1.6, 1.6), (0.7, 2.6)], lighter(p.main, 0.1), 10.6)
    s.light((0, -3.7), (1.7, 0.45), p.glow)


def _mantle(s: Sculpture, p: Paints) -> None:
    hem = [(6.4, -1), (8.6, 6), (7.4, 8.6), (4, 8.8), (2, 10.8), (0, 10)]
    s.mirrored(hem, p.main if s.is_far else p.trim, 3.4, True)
    s.mirrored([(x * 0.9, y * 0.9) for x, y in hem], p.main, 4, True)
    for x in (-4.6, -1.6, 1.6, 4.6) * s.is_near:
        s.rod([(x * 0.65, 3), (x, 7.6)], 0.5, darker(p.main))


def _plate_mail(s: Sculpture, p: Paints) -> None:
    s.dome((0, 0), (6, 4), p.main, 7.4)
    for _ in s.both_sides():
        s.dome((7.2, 0), (2, 2.8), p.main if s.is_far else p.cloth, 7.4)
        if not s.is_far:
            s.oval((5.6, 0), (2.7, 3.6), p.trim, 7.4)
            s.dome((5.4, 0), (2.2, 3), lighter(p.cloth), 9.2)


def _plumed_helm(s: Sculpture, p: Paints) -> None:
    s.mirrored([(0, -5.2), (2.9, -1.8)], SILVER, 8.8)
    s.dome((0, 0), (3.2, 3.4), SILVER, 11)
    s.mirrored([(0, -2.6), (1.3, 0), (1.6, 4), (0, 7)], lighter(p.main, 0.15), 12, True)


def _tail(s: Sculpture, p: Paints) -> None:
    s.plate([(-2, 5), (2.4, 5), (2, 10), (-4.6, 13), (-4.6, 13), (-1, 9.4)], p.cloth, 3.6, True)
    for y, size in ((7, 0.6), (5, 0.8), (2.8, 1)):
        s.dome((0, y), (4.6 * size, 2.4), darker(p.main, 0.4 * (1 - size)), 4 + 3.4 * size)


def _carapace(s: Sculpture, p: Paints) -> None:
    for _ in s.both_sides():
        s.plate([(6, -2), (11, 1), (11, 6), (11, 6), (8.6, 1.8), (5, 2)], BONE, 6.6, True)
        s.dome((4.6, -0.2), (3.7, 3.5), p.main, 8.6)
        for at in ((5.6, -1), (4.4, 1.2), (6.4, 0.9)) * s.is_near:
            s.disc(at, 0.5, darker(p.main, 0.5))


def _long_skull(s: Sculpture, p: Paints) -> None:
    for _ in s.both_sides():
        s.plate([(1, -3), (2.9, -4), (0.8, -7)], GUNMETAL, 8)
    s.dome((0, -0.4), (2.6, 4.8), p.trim, 11)
    for _ in s.both_sides():
        s.light((1.5, -3), (0.4, 0.75), p.glow)
        s.lines([((0, y), (1.9, y + 0.9)) for y in (-1, 0.5, 2)], 0.4, darker(p.trim, 0.5))


UNIFORMS = {
    ArmyStyle.REGULAR: Uniform(_rucksack, _flak_vest, _combat_helmet),
    ArmyStyle.ARMOURED: Uniform(_power_pack, _heavy_plate, _sealed_helm, 3.6, True),
    ArmyStyle.SLEEK: Uniform(_spine_pack, _shell, _visored_helm, 2.6),
    ArmyStyle.TRENCH: Uniform(_coat_and_roll, _greatcoat, _brimmed_helmet, 3.1, True),
    ArmyStyle.RAIDER: Uniform(_ragged_cloak, _furs, _head_wrap),
    ArmyStyle.STEALTH: Uniform(_flat_pack, _faceted_armour, _night_helmet, 2.7),
    ArmyStyle.KNIGHTLY: Uniform(_mantle, _plate_mail, _plumed_helm),
    ArmyStyle.ALIEN: Uniform(_tail, _carapace, _long_skull, 2.3),
}
