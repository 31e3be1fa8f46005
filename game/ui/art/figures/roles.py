"""What sets each role on foot apart: its weapons, how it holds them, its pack and its hat."""

from collections.abc import Callable
from enum import Enum, auto
from math import tau
from typing import NamedTuple

from game.engine.styles import ArmyStyle
from game.geometry.plane import polar
from game.ui.art.figures import weapons
from game.ui.art.figures.paints import BRASS, GUNMETAL, LEATHER, RUBBER, SILVER, SKIN, STEEL, Paints
from game.ui.art.figures.sculpture import Sculpture, darker, lighter
from game.ui.art.figures.uniforms import Part
from game.ui.toolkit.theme import WHITE, mix

Weapon = Callable[[Sculpture, Paints, ArmyStyle], None]

_FOLIAGE, _CROSS = (104, 122, 74), (30, 170, 96)


class Grip(Enum):
    BOTH_HANDS = auto()
    AT_THE_HIP = auto()
    ON_THE_SHOULDER = auto()
    EACH_HAND = auto()
    ON_THE_GROUND = auto()


class Role(NamedTuple):
    weapon: Weapon | None = weapons.rifle
    grip: Grip = Grip.BOTH_HANDS
    in_left_hand: Weapon | None = None
    back: Part | None = None
    head: Part | None = None
    """These two replace the uniform's."""
    size: float = 1


def _camouflage_cloak(s: Sculpture, p: Paints) -> None:
    cloth = mix(_FOLIAGE, p.main, 0.6 if s.is_far else 0.12)
    rags = (polar((0, 0), 1 - 0.2 * (n % 2), tau * n / 22) for n in range(22))
    s.plate([(7.6 * x, 4.4 + 6.8 * y) for x, y in rags], cloth, 4.6)
    for n, at in enumerate(((-3.4, 5.4), (2.8, 6.6), (-0.6, 8.2), (4.2, 4), (0, 5)) * s.is_near):
        s.oval(at, (1.5, 0.9), (darker if n % 2 else lighter)(cloth, 0.28))


def _hood(s: Sculpture, p: Paints) -> None:
    cloth = lighter(mix(_FOLIAGE, p.main, 0.12), 0.12)
    s.mirrored([(2.6, -4), (4.2, -0.6), (2.6, 3), (0, 6.2)], cloth, 9.8, True)
    s.rod([(0, -2.6), (0, 4)], 0.4, darker(cloth))
    for _ in s.both_sides():
        s.light((1.1, -4), (0.65, 0.5), p.glow)


def _cape(s: Sculpture, p: Paints) -> None:
    hem = [(6.6, -1), (9.6, 7), (7.4, 10), (4.4, 9.6), (2, 12.4), (0, 11)]
    s.mirrored(hem, p.main if s.is_far else BRASS, 3.6, True)
    s.mirrored([(x * 0.88, y * 0.88) for x, y in hem], darker(p.main, 0.3), 4.2, True)
    for x in (-5.4, -1.8, 1.8, 5.4) * s.is_near:
        s.rod([(x * 0.6, 3), (x, 8.4)], 0.55, darker(p.main, 0.62))


def _peaked_cap(s: Sculpture, p: Paints) -> None:
    s.oval((0, -2.6), (3, 2.5), RUBBER, 8.8)
    s.oval((0, -0.3), (3.8, 3.7), BRASS, 9.6)
    s.dome((0, 0.5), (3.9, 3.6), lighter(p.trim, 0.6), 11)
    s.disc((0, -1.6), 0.9, p.main)


def _jet_pack(s: Sculpture, p: Paints) -> None:
    for _ in s.both_sides():
        s.plate([(2, 2.6), (12, 6), (12.4, 8.8), (3, 7)], lighter(p.main, 0.25), 5.6)
        s.light((3.2, 11), (1.3, 2.2), p.glow)
        s.box((3.2, 6.2), (2, 3.4), lighter(p.metal, 0.2), 7.4, 1.6)
        s.box((3.2, 7.6), (1.9, 0.5), RUBBER)


def _fuel_tanks(s: Sculpture, p: Paints) -> None:
    s.rod([(3, 6), (8.4, 5), (9.6, 0), (6, -3)], 0.9, RUBBER, 4)
    for _ in s.both_sides():
        s.dome((2.5, 6), (2.6, 3.1), (236, 170, 44), 8)
        s.disc((2.5, 6.2), 0.7, p.metal, 8.6)


def _ammunition(s: Sculpture, p: Paints) -> None:
    s.box((0, 5.6), (5, 2.8), darker(p.main, 0.3), 6.2, 0.6)
    s.lines([((x / 2, 5), (x / 2, 7.6)) for x in range(-8, 9, 2)], 0.65, BRASS)


def _medical_pack(s: Sculpture, _: Paints) -> None:
    s.box((0, 6.4), (4.6, 3.8), WHITE, 6.4, 1.2)
    s.lines([((-2.6, 6.8), (2.6, 6.8)), ((0, 4.2), (0, 9.4))], 1.8, _CROSS)


def _radio_set(s: Sculpture, p: Paints) -> None:
    s.box((0, 5.8), (4.2, 3), GUNMETAL, 6.4, 0.5)
    s.light((-2, 6.6), (0.8, 0.6), p.glow)
    s.dome((1.8, 6.4), (2.2, 2.2), SILVER, 8)
    s.rod([(-3.4, 7.6), (-8, 15)], 1.2 if s.is_far else 0.45, SILVER, 9)
    s.rod([(3.4, 8), (6, 13)], 1.2 if s.is_far else 0.45, STEEL, 9)


def _satchel(s: Sculpture, _: Paints) -> None:
    s.box((2.4, 4.4), (2.8, 1.8), LEATHER, 5, 0.8)


def _bare_head(s: Sculpture, _: Paints) -> None:
    s.dome((0, -0.6), (2.9, 3.3), SKIN, 10)
    s.dome((0, 0.5), (3.1, 3.1), (84, 56, 36), 11)


def _soft_cap(s: Sculpture, p: Paints) -> None:
    cloth = (196, 180, 140)
    s.oval((0, -2.6), (2.5, 2.3), darker(cloth), 8.8)
    s.dome((0, 0.2), (3.3, 3.4), cloth, 10.6)
    s.disc((0, 0.2), 0.7, p.main)


def _beret(s: Sculpture, p: Paints) -> None:
    s.dome((-0.4, -0.6), (2.9, 3.3), SKIN, 9.4)
    s.dome((0.7, 0.3), (3.7, 3.5), darker(p.main, 0.5), 11)
    s.disc((-0.9, -1.9), 0.8, SILVER)


RIFLEMAN = Role()
ROLES = {
    "rifle": RIFLEMAN,
    "militia": Role(back=_satchel, head=_soft_cap, size=0.95),
    "veteran": Role(back=_cape, head=_beret),
    "unarmed": Role(None, Grip.EACH_HAND, back=_satchel, head=_bare_head, size=0.94),
    "scout": Role(weapons.carbine, back=_camouflage_cloak, head=_hood, size=0.96),
    "sniper": Role(weapons.long_rifle, back=_camouflage_cloak, head=_hood, size=0.96),
    "blade": Role(weapons.sword, Grip.EACH_HAND, weapons.pistol),
    "shield": Role(weapons.sword, Grip.EACH_HAND, weapons.shield),
    "heavy": Role(weapons.machine_gun, Grip.AT_THE_HIP, back=_ammunition),
    "star": Role(weapons.pistol, Grip.EACH_HAND, back=_cape, head=_peaked_cap),
    "hero": Role(weapons.great_sword, Grip.EACH_HAND, weapons.carbine, _cape, size=1.05),
    "jet": Role(weapons.carbine, back=_jet_pack),
    "mortar": Role(weapons.mortar, Grip.ON_THE_GROUND),
    "rocket": Role(weapons.launcher, Grip.ON_THE_SHOULDER),
    "flame": Role(weapons.flamer, Grip.AT_THE_HIP, back=_fuel_tanks),
    "medic": Role(weapons.pistol, Grip.EACH_HAND, back=_medical_pack),
    "radio": Role(weapons.carbine, back=_radio_set),
    "banner": Role(weapons.banner, Grip.EACH_HAND, weapons.pistol),
}
