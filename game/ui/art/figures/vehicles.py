"""Tanks, cars, trucks, skimmers and walkers, with their turrets, stowage and damage."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.styles import ArmyStyle
from game.geometry.plane import Point
from game.ui.art.figures.paints import (
    BONE,
    BRASS,
    FIRE,
    GLASS,
    GUNMETAL,
    LEATHER,
    RUBBER,
    SILVER,
    SOOT,
    STEEL,
    WOOD,
    Paints,
)
from game.ui.art.figures.sculpture import Sculpture, darker, lighter
from game.ui.art.looks import MOUNTS, VEHICLES, Look, Pose
from game.ui.art.svg import icon_svg
from game.ui.toolkit.theme import Colour, ink_on, mix

_NO_EMBLEM = ("rifle", *MOUNTS, *VEHICLES)
_CURVED = ArmyStyle.SLEEK, ArmyStyle.ALIEN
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


class _Hull(NamedTuple):
    """Half the width and length of the rectangle that fits on its base."""

    s: Sculpture
    p: Paints
    style: ArmyStyle
    w: float
    h: float

    def plate(self, right: list[Point], colour: Colour, height: float = 0) -> None:
        """Its corners are shares of the hull's size."""
        corners = [(x * self.w, y * self.h) for x, y in right]
        self.s.mirrored(corners, colour, height, self.style in _CURVED)

    def grille(self, y: float, half: Point, height: float) -> None:
        self.s.box((0, y * self.h), half, darker(GUNMETAL, 0.3), height)
        rows = (y * self.h + half[1] * n / 2.6 for n in range(-2, 3))
        self.s.lines([((0.3 - half[0], at), (half[0] - 0.3, at)) for at in rows], 0.3, STEEL)

    def wheels(self, axles: tuple[float, ...]) -> None:
        half = min(self.h * 0.19, 2.7)
        for _ in self.s.both_sides():
            for y in (each * self.h for each in axles):
                self.s.box((self.w - 1.4, y), (1.5, half), lighter(RUBBER, 0.14), 2, 0.9)
                rows = [y + half * n / 3 for n in range(-2, 3)] * self.s.is_near
                self.s.lines([((self.w - 2.7, at), (self.w, at)) for at in rows], 0.3, SOOT)

    def lamps(self, x: float, y: float) -> None:
        for _ in self.s.both_sides():
            self.s.box((x * self.w, y * self.h), (0.6, 0.35), lighter(self.p.metal, 0.5), 4.4)


def vehicle(s: Sculpture, p: Paints, look: Look, pose: Pose) -> None:
    p = p._replace(main=mix(p.main, _GRIME, 0.18))  # In clean paint it would look like a toy.
    hull = _hull(s, p, look)
    _BODIES[look.figure](hull)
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
        _BODIES[look.figure](hull)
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


def _hull(s: Sculpture, p: Paints, look: Look) -> _Hull:
    overhang = look.half_length - 12
    width = min(7.8 + overhang / 3, 9.4)
    return _Hull(s, p, look.livery.style, width, overhang + (12.4**2 - width**2) ** 0.5)


def _barrel(hull: _Hull, x: float, breech: float, muzzle: float, half: float) -> None:
    s, p, half = hull.s, hull.p, half * (1.4 if hull.s.is_far else 1)
    s.box((x, (breech + muzzle) / 2), (half, (breech - muzzle) / 2), lighter(p.metal, 0.25), 9)
    s.box((x, breech * 0.7 + muzzle * 0.3), (half * 1.4, (breech - muzzle) * 0.2), p.main, 9.3)
    if hull.style in _CURVED:
        s.light((x, breech * 0.25 + muzzle * 0.75), (half * 0.5, (breech - muzzle) * 0.18), p.glow)
    else:
        s.box((x, muzzle + half), (half * 1.5, half * 1.5), p.metal, 9.3)


def _fixed_gun(hull: _Hull, is_main: bool) -> None:
    s, p, _, w, h = hull
    if not is_main:
        _barrel(hull, 0.4 * w, -0.62 * h, -h - 1, 0.42)
        return
    hull.plate([(0.34, -0.52), (0.6, -0.3), (0.6, 0.3), (0.5, 0.38)], lighter(p.main, 0.14), 6.6)
    _barrel(hull, 0, -0.3 * h, -h - 4, 0.95)
    s.dome((0, -0.42 * h), (2.2, 2), p.trim, 9.6)
    for _ in s.both_sides():
        s.dome((0.3 * w, 0.12 * h), (1.5, 1.5), darker(p.main, 0.2), 8)


def _turret(hull: _Hull, is_small: bool) -> None:
    s, p, style, w, h = hull
    r = w * (0.42 if is_small else 0.58)
    if is_small:
        for x in (-0.24 * r, 0.24 * r):
            _barrel(hull, x, -0.5 * r, -min(h * 0.8, 3 * r), 0.11 * r)
    else:
        _barrel(hull, 0, -0.5 * r, -h - 4.4, 0.15 * r)
    outline = [(x * r, y * r) for x, y in _TURRETS.get(style, _DRUM)]
    s.mirrored(outline, p.main, 8, style in _CURVED)
    top = [(x * 0.76, y * 0.76) for x, y in outline]
    s.mirrored(top, p.trim if style in _CURVED else lighter(p.main, 0.16), 9.2, style in _CURVED)
    if not s.is_far:
        s.box((-0.42 * r, 0), (0.11 * r, 0.6 * r), p.main if style in _CURVED else p.trim)
        s.dome((0.26 * r, 0.25 * r), (0.36 * r, 0.36 * r), darker(p.main, 0.22), 10.6)
        s.light((0.35 * r, -0.5 * r), (0.12 * r, 0.07 * r), p.glow)
        s.rod([(-0.5 * r, 0.85 * r), (-0.9 * r, 1.9 * r)], 0.18, SILVER, 11)


def _fittings(hull: _Hull) -> None:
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


def _weather(hull: _Hull) -> None:
    """Dust on its bows and soot at its stern."""
    s, _, _, w, h = hull
    for x, y, colour in (
        (-0.4, -0.6, _DUST),
        (0.45, 0.3, _DUST),
        (0, 0.72, SOOT),
        (0.4, -0.3, SOOT),
    ):
        s.stain((x * w, y * h), (0.4 * w, 0.28 * h), colour, 0.3)


def _tank(hull: _Hull) -> None:
    s, p, _, w, h = hull
    rows = [h * (2 * (n + 0.5) / round(h * 1.7) - 1) for n in range(round(h * 1.7))]
    for _ in s.both_sides():
        s.box((w - 1.9, 0), (1.9, h), darker(STEEL, 0.2), 2, 0.9)
        s.lines([((w - 3.6, y), (w - 0.2, y)) for y in rows], 0.5, SOOT)
        s.box((w - 2, 0.02 * h), (1.7, 0.62 * h), darker(p.main, 0.2), 3.4)
    hull.plate([(0.5, -0.97), (0.62, -0.86), (0.62, 0.9), (0.5, 0.97)], darker(p.main, 0.1), 4)
    hull.plate([(0.45, -0.66), (0.62, -0.54), (0.62, 0.84), (0.55, 0.88)], p.main, 5)
    hull.plate([(0, -0.93), (0.42, -0.8), (0.42, -0.72), (0, -0.85)], p.trim)
    hull.grille(0.68, (0.42 * w, 0.13 * h), 5.3)
    for _ in s.both_sides() if s.is_near else ():
        s.box((0.3 * w, -0.52 * h), (0.16 * w, 0.07 * h), darker(p.main, 0.12), 5.6)
        seams = [((w - 3.6, y * h), (w - 0.4, y * h)) for y in (-0.3, 0, 0.3)]
        s.lines(seams, 0.2, darker(p.main, 0.7))
    hull.lamps(0.46, -0.93)


def _car(hull: _Hull) -> None:
    s, p, _, w, h = hull
    hull.wheels((-0.62, 0.14, 0.62) if h > 12 else (-0.55, 0.55))
    hull.plate([(0.45, -1.04), (0.76, -0.76), (0.8, 0.8), (0.62, 1)], darker(p.main, 0.16), 3.6)
    s.box((0, -0.8 * h), (0.14 * w, 0.2 * h), p.trim)
    hull.plate([(0.46, -0.62), (0.66, -0.42), (0.66, 0.5), (0.5, 0.56)], p.main, 5.2)
    hull.plate([(0.42, -0.58), (0.54, -0.45)], darker(GLASS, 0.25), 5)
    hull.grille(0.76, (0.44 * w, 0.12 * h), 4.2)
    hull.lamps(0.45, -0.95)


def _truck(hull: _Hull) -> None:
    s, p, _, w, h = hull
    hull.wheels((-0.68, 0.3, 0.72))
    s.box((0, -h), (0.7 * w, 0.6), STEEL, 2.4)
    s.box((0, -0.78 * h), (0.56 * w, 0.22 * h), p.main, 3.8, 1.2)
    hull.grille(-0.83, (0.24 * w, 0.1 * h), 4)
    s.box((0, -0.48 * h), (0.74 * w, 0.18 * h), darker(GLASS, 0.25), 4.8, 1.2)
    s.box((0, -0.41 * h), (0.76 * w, 0.14 * h), lighter(p.main, 0.14), 6, 0.9)
    s.box((0, 0.39 * h), (0.84 * w, 0.61 * h), darker(p.main, 0.2), 4.4)
    canvas = mix(p.trim, p.cloth, 0.35)
    for n in range(4):
        s.box((0, (0.285 * n - 0.04) * h), (0.74 * w, 0.145 * h), canvas, 6.4, 0.7)
    s.box((0, 0.39 * h), (0.16 * w, 0.56 * h), p.main)
    hull.lamps(0.42, -0.98)


def _skimmer(hull: _Hull) -> None:
    s, p, _, w, h = hull
    hull.plate([(0.3, -0.35), (1.1, 0.3), (1.1, 0.66), (0.3, 0.55)], darker(p.main, 0.25), 3)
    for _ in s.both_sides():
        s.light((w - 1.8, 0.92 * h), (1, 1.8), p.glow)
        s.box((w - 1.8, 0.32 * h), (1.8, 0.54 * h), p.trim, 4.6, 1.7)
        s.oval((w - 1.8, -0.12 * h), (1.1, 0.7), SOOT)
    hull.plate([(0.14, -1.18), (0.52, -0.55), (0.6, 0.5), (0.34, 0.98)], p.main, 5.2)
    s.dome((0, -0.62 * h), (0.24 * w, 0.22 * h), darker(GLASS, 0.2), 7)
    hull.grille(0.68, (0.26 * w, 0.12 * h), 5.5)


def _walker(hull: _Hull) -> None:
    """Two legs in mid-stride, and a gun on each arm."""
    s, p, _, _, h = hull
    for way in s.both_sides():
        y = -0.72 * h * way
        s.lines([((4.6, y), (4.6 + 1.7 * n, y - 4.4)) for n in (-1, 0, 1)], 1.3, STEEL)
        s.box((4.6, y), (2.1, 2.8), darker(p.main, 0.3), 2, 0.8)
        s.rod([(3.4, 0), (4.6, y)], 2.4, GUNMETAL, 3.2)
        s.dome((2.4, 6), (1.4, 1.4), STEEL, 6.4)
        s.disc((2.4, 6), 0.75, SOOT)
        _barrel(hull, 7.8, -1, -11.5, 0.8)
        s.box((7.6, 0), (2.2, 3.4), p.main, 9.4, 0.9)
        s.lines([((5.8, at), (9.4, at + 1)) for at in (-2, -0.4)], 0.7, p.trim)
    body = [(2.4, -6.4), (5.4, -3), (5.4, 3), (3.6, 5.2)]
    s.mirrored(body, p.main, 7.4, hull.style in _CURVED)
    s.mirrored([(1.7, -5.6), (3, -2.8), (2.2, -1.4)], darker(GLASS, 0.2), 8.2)
    hull.grille(2.6 / h, (2.4, 1.5), 7.8)


_BODIES: dict[str, Callable[[_Hull], None]] = {
    "tank": _tank,
    "car": _car,
    "truck": _truck,
    "skimmer": _skimmer,
    "walker": _walker,
}
