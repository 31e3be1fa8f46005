"""What is neither a soldier nor a vehicle: riders, beasts, drones and guns on carriages."""

from game.engine.styles import ArmyStyle
from game.ui.art.figures import weapons
from game.ui.art.figures.paints import (
    BONE,
    GUNMETAL,
    LEATHER,
    RUBBER,
    SILVER,
    STEEL,
    Paints,
)
from game.ui.art.figures.roles import RIFLEMAN, ROLES, Grip
from game.ui.art.figures.sculpture import Sculpture, darker, lighter
from game.ui.art.figures.soldiers import rider
from game.ui.art.looks import Look, Pose
from game.ui.toolkit.theme import mix

_COATS = (184, 126, 74), (214, 206, 194), (156, 104, 70)
_HEADLAMP = (255, 244, 200)


def bike(s: Sculpture, p: Paints, look: Look, _: Pose) -> None:
    """A sleek or an alien one hovers."""
    h, hovers = look.half_length - 1, look.livery.style in (ArmyStyle.SLEEK, ArmyStyle.ALIEN)
    if hovers:
        s.light((0, 0.88 * h), (1.8, 2.4), p.glow)
        s.mirrored([(2, 0.2 * h), (8, 0.72 * h), (7.6, 0.9 * h), (2, 0.7 * h)], p.trim, 2.6)
        s.mirrored([(0, -h - 1), (4.6, -0.5 * h), (4, 0.3 * h), (2.6, 0.9 * h)], p.main, 3.6, True)
        s.mirrored([(0, -0.92 * h), (1.5, -0.45 * h)], p.trim, 4.2)
    else:
        for y in (-0.72 * h, 0.7 * h):
            s.box((0, y), (2.4, 0.28 * h), STEEL if s.is_far else lighter(RUBBER, 0.1), 2, 2)
            treads = [y + n * 0.07 * h for n in range(-3, 4)] * s.is_near
            s.lines([((-2, each), (2, each)) for each in treads], 0.5, darker(RUBBER))
        for _side in s.both_sides():
            s.rod([(3.4, 0.2 * h), (4, 0.8 * h)], 1.3, SILVER, 2.4)
        s.mirrored([(3.2, 0), (3.4, 0.5 * h), (2, 0.74 * h)], p.main, 3.6)
        s.mirrored([(1.8, -0.74 * h), (4.6, -0.46 * h), (3.2, -0.1 * h)], p.main, 4)
        s.box((0, -0.5 * h), (0.8, 0.2 * h), p.trim)
        s.light((0, -0.74 * h), (1.3, 0.8), _HEADLAMP)
    s.rod([(-5.6, -0.3 * h), (0, -0.38 * h), (5.6, -0.3 * h)], 1.1, p.metal, 4.8)
    _seat(s, p, look, 0.08 * h, (5.6, -0.38 * h / 0.86))


def horse(s: Sculpture, p: Paints, look: Look, pose: Pose) -> None:
    h, coat = look.half_length + 1, lighter(_COATS[pose.variant], 0.3 * s.is_far)
    length, hair = min(h, 20) / 20, darker(coat, 0.65)
    with s.placed(scale=length):
        step = 2 if pose.stride == 1 else -2
        for x, y in ((-3.6, -9 + step), (3.6, -9 - step), (-4, 14 - step), (4, 14 + step)):
            s.oval((x, y), (1.4, 2.4), hair, 1.4)
        s.plate([(0, 13), (2.2, 17), (1.4, 22), (1.4, 22), (-1.6, 18)], hair, 3, True)
        s.dome((0, 9), (6.2, 6.6), coat, 5)
        s.dome((0, -2), (5.6, 8.4), coat, 5)
        s.mirrored([(2, -15), (3.6, -6)], coat, 5.6)
        s.mirrored([(1.6, -22), (2, -19), (3.4, -15), (1.6, -12.4)], coat, 6.6, True)
        for _ in s.both_sides():
            s.plate([(1, -14.6), (3.2, -13), (1.4, -12.6)], hair, 7)
            s.rod([(1.7, -18.4), (3.4, -11), (2.4, -5)], 0.4, LEATHER)
        s.rod([(0, -20.4), (0, -16.4)], 0.9, BONE)
        s.rod([(0, -14), (0.5, -10), (0, -6)], 1.5, hair, 7)
        s.box((0, 3), (6.2, 6), p.trim, 5.2, 1)
        s.box((0, 3), (5.4, 5.2), p.main)
    _seat(s, p, look, 1.4 * length, (2.6, -7.4), 0.8 * max(length, 0.85))


def _seat(
    s: Sculpture, p: Paints, look: Look, y: float, hands: tuple[float, float], size: float = 0.86
) -> None:
    with s.placed((0, y), scale=size):
        for _ in s.both_sides():
            s.rod([(3, 1), (6.4, -3.6)], 3.4, p.cloth, 4.6)
        rider(s, p, look, hands)
        role = ROLES.get(look.icon, RIFLEMAN)
        if look.is_armed and role.weapon and role.grip is not Grip.ON_THE_GROUND:
            with s.placed((7.6, -3), 4):
                role.weapon(s, p, look.livery.style)


def beast(s: Sculpture, p: Paints, look: Look, pose: Pose) -> None:
    """A clawed hunter on four legs. If it is a mount, it has a rider."""
    hide, sway = mix(p.cloth, p.main, 0.25), (1, -1, 0.3)[(pose.variant + pose.stride) % 3]
    with s.placed(scale=min(look.half_length / 13, 1.4)):
        for way in s.both_sides():
            reach = 1.6 * sway * way
            for leg in ([(3, -3), (7.6, -3), (7, -8 + reach)], [(2, 5), (6.8, 4), (7, 9 - reach)]):
                x, y = leg[-1]
                s.lines([((x + n, y), (x + 1.5 * n, y - 3.2)) for n in (-1, 0, 1)], 0.7, BONE)
                s.rod(leg[1:], 1.7, hide, 2.4)
                (hip_x, hip_y), (knee_x, knee_y) = leg[:2]
                thigh = [(hip_x, hip_y - 3), (knee_x + 1, knee_y - 1.8), (knee_x + 3, knee_y + 1.6)]
                s.plate([*thigh, thigh[-1], (hip_x, hip_y + 3)], darker(p.main, 0.2), 3.8, True)
        tip = 5 * sway, 15.5
        s.plate([(-2, 6), (2, 6), (1.4, 12), tip, tip, (-1.4, 12)], hide, 3.6, True)
        for n, (y, half) in enumerate(((6, 3.6), (3, 4), (0, 4.8), (-3.2, 5.4))):
            s.dome((0, y), (half, 3), darker(p.main, 0.24 - 0.08 * n), 5 + 0.7 * n)
            s.mirrored([(0, y + 2.8), (0.8, y - 0.6)], BONE, 5.6 + 0.7 * n)
        for _ in s.both_sides():
            s.plate([(1.6, -10), (3.8, -11.4), (1.8, -15.6)], BONE, 6)
        s.mirrored([(1.4, -14), (3.8, -8), (3, -5)], lighter(p.main, 0.2), 8, True)
        for _ in s.both_sides():
            s.light((1.6, -10), (0.45, 0.8), p.glow)
    if look.is_mounted:
        _seat(s, p, look, 1, (2.6, -7.4), 0.74)


def drone(s: Sculpture, p: Paints, look: Look, _: Pose) -> None:
    """A hovering gun, between three ducted fans."""
    for turn in (62, 180, 298):
        with s.placed(turn=turn):
            s.rod([(0, 0), (0, -7)], 2, GUNMETAL, 4)
            s.disc((0, -7.2), 3.7, p.main, 5)
            s.disc((0, -7.2), 2.1 if s.is_far else 2.7, darker(RUBBER, 0.3))
            if not s.is_far:
                s.lines([((-2.2, -8.4), (2.2, -6)), ((-1.2, -5), (1.2, -9.4))], 0.8, STEEL)
                s.light((0, -7.2), (0.6, 0.6), p.glow)
    if look.is_armed:
        with s.placed((0, -4)):
            weapons.rifle(s, p, ArmyStyle.STEALTH, 10)
    s.dome((0, -0.4), (4.2, 5), lighter(p.trim, 0.4 * s.is_far), 9.6)
    if not s.is_far:
        s.box((0, 1.4), (1, 2.6), p.main)
        s.disc((0, -2.8), 1.6, RUBBER)
        s.light((0, -2.9), (0.9, 0.9), p.glow)


def field_gun(s: Sculpture, p: Paints, look: Look, _: Pose) -> None:
    """A heavy weapon on an oblong base has a carriage, a shield and a gunner."""
    h = look.half_length
    axle = -0.12 * h
    for _side in s.both_sides():
        s.rod([(1.6, axle), (6.4, h - 5)], 1.7, darker(p.main, 0.3), 2.4)
        s.box((6.5, h - 4.6), (1.8, 0.8), STEEL, 2.6)
        s.box((8.6, axle), (1.5, 4.6), lighter(RUBBER, 0.12), 4, 1.2)
    s.box((0, axle), (7.4, 1), GUNMETAL, 3)
    s.mirrored([(3, axle - 5.6), (8.4, axle - 3), (8.4, axle - 1), (3, axle - 3)], p.main, 7)
    s.box((0, axle), (2.5, 5), p.main, 6, 0.8)
    s.box((0, (axle - h) / 2), (1.25, (h + axle) / 2 + 1), lighter(p.metal, 0.15), 8)
    s.box((0, -h), (1.9, 1.5), p.metal, 8.4)
    with s.placed((0, axle + 10.5), scale=0.72):
        rider(s, p, look._replace(icon="rifle"), (2.6, -8))
