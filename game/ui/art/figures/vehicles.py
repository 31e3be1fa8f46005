"""Whole vehicles: a hull with its turret, guns, stowage and damage, or its wreck."""

from game.engine.styles import ArmyStyle
from game.geometry.plane import Point
from game.ui.art.figures.hulls import BODIES, CURVED, Hull, barrel
from game.ui.art.figures.paints import (
    BONE,
    BRASS,
    FIRE,
    LEATHER,
    SILVER,
    SOOT,
    WOOD,
    Paints,
)
from game.ui.art.figures.sculpture import Sculpture, darker, lighter
from game.ui.art.looks import MOUNTS, VEHICLES, Look, Pose
from game.ui.art.svg import icon_svg
from game.ui.toolkit.theme import ink_on, mix

_NO_EMBLEM = ("rifle", *MOUNTS, *VEHICLES)
_GRIME, _DUST = (92, 88, 80), (176, 158, 122)
_HITS = ((-0.45, 0.55, 1.0), (0.5, -0.55, 0.8), (-0.55, -0.25, 0.7))
"""Where each third of its damage shows, as shares of its half width and length, and how large."""
_TURRETS: dict[ArmyStyle, list[Point]] = {
    ArmyStyle.REGULAR: [(0.45, -1.15), (1, -0.55), (1, 0.6), (0.7, 1.35)],
    ArmyStyle.ARMOURED: [(0.8, -1.05), (1.1, -0.75), (1.1, 0.9), (0.8, 1.2)],
    ArmyStyle.SLEEK: [(0.5, -1.3), (1.2, -0.2), (0.9, 1), (0, 1.9)],
    ArmyStyle.STEALTH: [(0.2, -1.4), (1.1, 0.1), (0.55, 1.3)],
    ArmyStyle.ALIEN: [(0.3, -1.5), (1.3, 0), (0.5, 1.5)],
}
_DRUM = [(0.41, -1.0), (1.0, -0.41), (1.0, 0.41), (0.41, 1.0)]


def vehicle(s: Sculpture, p: Paints, look: Look, pose: Pose) -> None:
    p = p._replace(main=mix(p.main, _GRIME, 0.18))  # In clean paint it would look like a toy.
    hull = _hull(s, p, look)
    BODIES[look.figure](hull)
    if look.figure != "walker":
        _fittings(hull)
        _weather(hull)
    if look.has_hull_gun and look.figure != "walker":
        _fixed_gun(hull, is_main=not look.has_turret and look.figure != "truck")
    if look.has_turret:
        with s.placed((0, hull.h * (0.32 if look.figure == "truck" else -0.02)), pose.turret):
            _turret(hull, is_small=look.figure != "tank")
    if look.icon not in _NO_EMBLEM:
        y = hull.h * (0.7 if look.has_turret else 0.2)
        s.disc((0, y), 3, p.trim, 6)
        emblem = icon_svg(look.icon, ink_on(p.trim), 0.2)
        s.paint.append(f'<g transform="translate(-12 {y - 12:.2f})">{emblem}</g>')
    for x, y, size in _HITS[: pose.damage]:
        shell_hole(s, (x * hull.w, y * hull.h), size, is_burning=pose.damage > 1)


def wrecked_vehicle(s: Sculpture, p: Paints, look: Look) -> None:
    """Its turret has been blown off its ring, and its plates lie about."""
    hull = _hull(s, p, look)
    s.stain((0, 0), (15, look.half_length + 3), SOOT, 0.95)
    for n, (x, y) in enumerate(((-1.2, -0.5), (1.25, 0.3), (-1.15, 0.7), (0.9, -1), (0.2, 1.14))):
        with s.placed((x * hull.w, y * hull.h), 67 * n):
            s.plate([(-1.4, -0.8), (1.2, -1.1), (0.6, 1.2), (-0.6, 0.6)], p.main, 1.4)
    with s.placed(turn=6):
        BODIES[look.figure](hull)
        for x, y, size in _HITS:
            s.stain((-x * hull.w, y * hull.h), (4, 5), (150, 78, 36), 0.55)
            shell_hole(s, (x * hull.w, y * hull.h), size, is_burning=size == 1)
        shell_hole(s, (0, 0), 1.7, is_burning=True)
        if look.has_turret:
            with s.placed((0.55 * hull.w, 0.42 * hull.h), -142, 0.85):
                _turret(hull, is_small=look.figure != "tank")


def shell_hole(s: Sculpture, at: Point, size: float, is_burning: bool) -> None:
    with s.placed(at, 40 * at[0], size):
        s.stain((0, 0), (5, 5), SOOT, 0.95)
        torn = [(0, -2), (0.7, -0.8), (2, -0.7), (1, 0.4), (1.3, 1.7), (0, 1), (-1.6, 1.4)]
        s.plate([*torn, (-1.1, 0), (-1.8, -1.1), (-0.6, -0.9)], SOOT, 0.4)
        if is_burning:
            s.stain((0, 0), (2.6, 2.6), (255, 84, 20), 0.85)
            s.light((0.1, 0), (0.55, 0.7), FIRE)


def _hull(s: Sculpture, p: Paints, look: Look) -> Hull:
    overhang = look.half_length - 12
    width = min(7.8 + overhang / 3, 9.4)
    return Hull(s, p, look.livery.style, width, overhang + (12.4**2 - width**2) ** 0.5)


def _fixed_gun(hull: Hull, is_main: bool) -> None:
    s, p, _, w, h = hull
    if not is_main:
        barrel(hull, 0.4 * w, -0.62 * h, -h - 1, 0.42)
        return
    hull.plate([(0.34, -0.52), (0.6, -0.3), (0.6, 0.3), (0.5, 0.38)], lighter(p.main, 0.14), 6.6)
    barrel(hull, 0, -0.3 * h, -h - 4, 0.95)
    s.dome((0, -0.42 * h), (2.2, 2), p.trim, 9.6)
    for _ in s.both_sides():
        s.dome((0.3 * w, 0.12 * h), (1.5, 1.5), darker(p.main, 0.2), 8)


def _turret(hull: Hull, is_small: bool) -> None:
    s, p, style, w, h = hull
    r = w * (0.42 if is_small else 0.58)
    if is_small:
        for x in (-0.24 * r, 0.24 * r):
            barrel(hull, x, -0.5 * r, -min(h * 0.8, 3 * r), 0.11 * r)
    else:
        barrel(hull, 0, -0.5 * r, -h - 4.4, 0.15 * r)
    outline = [(x * r, y * r) for x, y in _TURRETS.get(style, _DRUM)]
    s.mirrored(outline, p.main, 8, style in CURVED)
    top = [(x * 0.76, y * 0.76) for x, y in outline]
    s.mirrored(top, p.trim if style in CURVED else lighter(p.main, 0.16), 9.2, style in CURVED)
    if not s.is_far:
        s.box((-0.42 * r, 0), (0.11 * r, 0.6 * r), p.main if style in CURVED else p.trim)
        s.dome((0.26 * r, 0.25 * r), (0.36 * r, 0.36 * r), darker(p.main, 0.22), 10.6)
        s.light((0.35 * r, -0.5 * r), (0.12 * r, 0.07 * r), p.glow)
        s.rod([(-0.5 * r, 0.85 * r), (-0.9 * r, 1.9 * r)], 0.18, SILVER, 11)


def _fittings(hull: Hull) -> None:
    """What each style hangs on its hulls."""
    s, p, style, w, h = hull
    for way in s.both_sides():
        match style:
            case ArmyStyle.RAIDER | ArmyStyle.ALIEN:
                spike = SILVER if style is ArmyStyle.RAIDER else BONE
                for y in (-0.45 * h, 0, 0.45 * h):
                    s.plate([(w - 2, y - 1), (w + 2, y + 0.8), (w - 2, y + 1)], spike, 5)
                s.plate([(0.2 * w, 1 - h), (0.45 * w, -h - 2.6), (0.6 * w, 1.4 - h)], spike, 4)
            case ArmyStyle.ARMOURED:
                for y in (-0.3 * h, 0.02 * h, 0.34 * h):
                    s.box((w - 1.2, y), (1.5, 0.145 * h), p.trim if y < 0 else p.main, 5)
            case ArmyStyle.SLEEK | ArmyStyle.STEALTH:
                s.light((w - 1.9, 0), (0.22, 0.26 * h), p.glow)
            case ArmyStyle.KNIGHTLY:
                for y in (-0.3 * h, 0.3 * h):
                    s.dome((w - 1.6, y), (1.5, 1.9), BRASS, 5.6)
                    s.oval((w - 1.6, y), (0.8, 1.2), p.main)
            case _ if way == 1:
                s.rod([(w - 1.7, -0.05 * h), (w - 1.7, 0.42 * h)], 1.8, p.trim, 5)
                s.lines([((w - 2.6, y * h), (w - 0.8, y * h)) for y in (0.05, 0.32)], 0.35, LEATHER)
            case _:
                s.box((w - 1.7, 0.3 * h), (1.1, 1.7), WOOD, 5)
                s.box((w - 1.7, 0), (0.9, 1.2), p.cloth, 5)


def _weather(hull: Hull) -> None:
    """Dust on its bows and soot at its stern."""
    s, _, _, w, h = hull
    for x, y, colour in (
        (-0.4, -0.6, _DUST),
        (0.45, 0.3, _DUST),
        (0, 0.72, SOOT),
        (0.4, -0.3, SOOT),
    ):
        s.stain((x * w, y * h), (0.4 * w, 0.28 * h), colour, 0.3)
