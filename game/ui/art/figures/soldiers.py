"""A soldier on foot: standing, striding, kneeling, prone or fallen."""

from cmath import rect as polar
from math import radians
from typing import NamedTuple

from game.engine.display import Posture
from game.engine.styles import ArmyStyle
from game.geometry.plane import Point, lerp
from game.ui.art.figures.paints import BLOOD, BRASS, RUBBER, Paints
from game.ui.art.figures.roles import RIFLEMAN, ROLES, Grip, Role, Weapon
from game.ui.art.figures.sculpture import Sculpture, darker, lighter
from game.ui.art.figures.uniforms import UNIFORMS, Uniform
from game.ui.art.looks import Look, Pose
from game.ui.toolkit.theme import WHITE

_SHOULDER = 6.2
_SIZES = 1.22, 1.17, 1.1  # For each level of detail. Like a real miniature, it overhangs its base.


class _Hold(NamedTuple):
    """Angles are in degrees clockwise."""

    twist: float
    """Of the shoulders."""
    right: Point
    right_turn: float
    left: Point | None = None
    """With none, the left hand steadies what is in the right."""
    left_turn: float = 0
    glance: float = 0


_HOLDS = {
    Grip.BOTH_HANDS: (
        _Hold(26, (2.9, -4.6), -3),
        _Hold(8, (4, -5.4), -34, glance=8),
        _Hold(18, (3.8, -4.8), -16, glance=-24),
    ),
    Grip.AT_THE_HIP: (
        _Hold(24, (4.4, -3.2), -4),
        _Hold(16, (4.8, -3.4), -16, glance=10),
        _Hold(20, (4.6, -3.2), -10, glance=-16),
    ),
    Grip.ON_THE_SHOULDER: (
        _Hold(12, (5, -3), 0),
        _Hold(4, (5.4, -3), -8, glance=-14),
        _Hold(8, (5.2, -3), -4, glance=-6),
    ),
    Grip.EACH_HAND: (
        _Hold(-8, (6, -7), -6, (-4.4, -7.6), 4),
        _Hold(14, (8.6, -3.6), 14, (-3.6, -8), -4, 10),
        _Hold(-16, (5.4, -7.4), -32, (-7.6, -4.6), -18, -10),
    ),
    Grip.ON_THE_GROUND: (_Hold(0, (3.4, -6), 0, (-3.4, -6)),) * 3,
}
"""The first of each takes aim."""
_FEET = (((-3.2, -4.6), (3.8, 4.6)), ((-3.4, 5), (3, -5.2)), ((-5, -3.4), (5, 2.6)))
_STRIDES = (((-2.8, -7.6), (2.8, 8.6)), ((-2.8, 8.6), (2.8, -7.6)))


def soldier(s: Sculpture, p: Paints, look: Look, pose: Pose) -> None:
    role, style = ROLES.get(look.icon, RIFLEMAN), look.livery.style
    is_set = pose.is_aiming or pose.posture is not Posture.STANDING
    hold = _HOLDS[role.grip][0 if is_set else pose.variant]
    if s.is_far:  # Its weapon is all that shows which way it faces.
        hold = hold._replace(right_turn=hold.right_turn / 2)
    at, size = (0.0, 0.6), role.size * _SIZES[s.detail]
    if role.grip is Grip.ON_THE_GROUND and role.weapon:
        with s.placed((0, -3.6)):
            role.weapon(s, p, style)
        at, size, role = (0, 5.4), 0.8, role._replace(weapon=None)
    elif pose.posture is Posture.PRONE:
        at, size, hold = (0, -3.4), size * 0.84, hold._replace(twist=hold.twist / 3)
    with s.placed(at, scale=size):
        _legs(s, p, pose)
        _upper_body(s, p, look, role, hold)
        if pose.damage:
            s.rod([(-6.8, -2), (-5.6, 2.4)], 2.2, WHITE, 9.4)
            s.stain((-6, 0.4), (2.4, 2.8), BLOOD, 1)


def rider(s: Sculpture, p: Paints, look: Look, hands: Point) -> None:
    """From the waist up, with a hand at `hands` and the other opposite."""
    hold = _Hold(0, hands, 0, (-hands[0], hands[1]))
    role = ROLES.get(look.icon, RIFLEMAN)._replace(weapon=None, in_left_hand=None)
    _upper_body(s, p, look, role, hold)


def fallen_soldier(s: Sculpture, p: Paints, look: Look, variant: int) -> None:
    """Face down, with its weapon where it dropped."""
    role, style, way = ROLES.get(look.icon, RIFLEMAN), look.livery.style, 1 - 2 * (variant % 2)
    if role.weapon and not s.is_far:
        with s.placed((9.6 * way, 3), 24 * way, 0.7):
            role.weapon(s, p, style)
    hold = _Hold(10 * way, (9, -7 * way), 0, (-9.6, 6 * way), glance=40 * way)
    with s.placed((0, -4), scale=0.78):
        _legs(s, p, Pose(posture=Posture.PRONE, variant=variant))
        _upper_body(
            s,
            p,
            look._replace(is_leader=False),
            role._replace(weapon=None, in_left_hand=None),
            hold,
        )


def _legs(s: Sculpture, p: Paints, pose: Pose) -> None:
    cloth = p.cloth if s.is_far else darker(p.cloth, 0.1)
    if pose.posture is Posture.PRONE:
        bend = 1.5 * pose.variant
        for leg in ([(-2, 8), (-4 - bend, 13), (-4.6, 18)], [(2, 8), (3.4, 13), (6 - bend, 18)]):
            s.oval(leg[-1], (1.7, 2.4), RUBBER, 1.6)
            s.rod([*leg[:2], lerp(leg[1], leg[2], 0.7)], 3.6, cloth, 2.2)
        s.box((0, 5), (4.4, 5), darker(p.main, 0.25), 2.8, 2.4)
    elif pose.posture is Posture.KNEELING:
        s.oval((5.8, 11), (1.6, 2.2), RUBBER, 1.6)
        s.rod([(4, 1), (5.4, 9.4)], 3.4, cloth, 2.2)
        s.rod([(-3, 0), (-5.6, -6.6)], 3.8, cloth, 3.6)
        s.dome((-5.7, -6.8), (2, 2), p.main, 4.8)
    elif pose.stride or not s.is_far:
        for x, y in _STRIDES[pose.stride - 1] if pose.stride else _FEET[pose.variant]:
            s.oval((x, y - 0.8), (1.7, 2.7), darker(p.cloth, 0.55), 1.6)
            s.rod([(x * 0.8, 0), (x, y * 0.7)], 3.2, cloth, 2.6)


def _upper_body(s: Sculpture, p: Paints, look: Look, role: Role, hold: _Hold) -> None:
    uniform = UNIFORMS[style := look.livery.style]
    if style is ArmyStyle.ALIEN:  # It wears no hat.
        role = role._replace(head=None)
    left = hold.left or _turned((-0.5, -4.4), hold.right_turn, hold.right)
    with s.placed(turn=hold.twist):
        is_muted = s.is_far and not role.back  # A plain pack would only blur its outline.
        (role.back or uniform.back)(s, p.dulled(RUBBER, 0.45) if is_muted else p)
    for way, hand in ((1, hold.right), (-1, left)):
        shoulder = _turned((way * _SHOULDER, 0), hold.twist)
        x, y = lerp(shoulder, hand, 0.5)
        sleeve = darker(p.main, 0.14) if uniform.has_plated_arms and not s.is_far else p.cloth
        s.rod([shoulder, (x + way * 1.9, y - 1.5), hand], uniform.arm, sleeve, 5.4)
        if not s.is_far:
            s.disc(hand, 1.55, darker(p.cloth, 0.4), 6.2)
    is_shouldered = role.grip is Grip.ON_THE_SHOULDER
    _carry(s, p, style, None if is_shouldered else role.weapon, hold.right, hold.right_turn)
    _carry(s, p, style, role.in_left_hand, left, hold.left_turn)
    with s.placed(turn=hold.twist):
        uniform.shoulders(s, p)
    with s.placed((0, -0.5), hold.glance):
        _head(s, p, look, role, uniform)
    _carry(s, p, style, role.weapon if is_shouldered else None, hold.right, hold.right_turn)


def _head(s: Sculpture, p: Paints, look: Look, role: Role, uniform: Uniform) -> None:
    """From afar it is a bright dot in a dark ring, which is what makes a blob a soldier."""
    if s.is_far:
        s.disc((0, 0), 5.4, darker(BRASS, 0.55) if look.is_leader else darker(p.main, 0.75))
        s.disc((0, 0), 4, lighter(look.squad_colour or lighter(p.main, 0.6), 0.15))
        return
    (role.head or uniform.head)(s, p)
    if look.is_leader and not role.head:
        s.box((0, 0.3), (0.9, 3.6), BRASS, 12.4, 0.9)


def _carry(
    s: Sculpture, p: Paints, style: ArmyStyle, weapon: Weapon | None, hand: Point, turn: float
) -> None:
    if weapon:
        with s.placed(hand, turn):
            weapon(s, p, style)


def _turned(point: Point, degrees: float, origin: Point = (0, 0)) -> Point:
    at = complex(*point) * polar(1, radians(degrees)) + complex(*origin)
    return at.real, at.imag
