"""The bare hull of each kind of vehicle."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.styles import ArmyStyle
from game.geometry.plane import Point
from game.ui.art.figures.paints import (
    GLASS,
    GUNMETAL,
    RUBBER,
    SOOT,
    STEEL,
    Paints,
)
from game.ui.art.figures.sculpture import Sculpture, darker, lighter
from game.ui.toolkit.theme import Colour, mix

CURVED = ArmyStyle.SLEEK, ArmyStyle.ALIEN


class Hull(NamedTuple):
    """Half the width and length of the rectangle that fits on its base."""

    s: Sculpture
    p: Paints
    style: ArmyStyle
    w: float
    h: float

    def plate(self, right: list[Point], colour: Colour, height: float = 0) -> None:
        """Its corners are shares of the hull's size."""
        corners = [(x * self.w, y * self.h) for x, y in right]
        self.s.mirrored(corners, colour, height, self.style in CURVED)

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


def barrel(hull: Hull, x: float, breech: float, muzzle: float, half: float) -> None:
    s, p, half = hull.s, hull.p, half * (1.4 if hull.s.is_far else 1)
    s.box((x, (breech + muzzle) / 2), (half, (breech - muzzle) / 2), lighter(p.metal, 0.25), 9)
    s.box((x, breech * 0.7 + muzzle * 0.3), (half * 1.4, (breech - muzzle) * 0.2), p.main, 9.3)
    if hull.style in CURVED:
        s.light((x, breech * 0.25 + muzzle * 0.75), (half * 0.5, (breech - muzzle) * 0.18), p.glow)
    else:
        s.box((x, muzzle + half), (half * 1.5, half * 1.5), p.metal, 9.3)


def _tank(hull: Hull) -> None:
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


def _car(hull: Hull) -> None:
    s, p, _, w, h = hull
    hull.wheels((-0.62, 0.14, 0.62) if h > 12 else (-0.55, 0.55))
    hull.plate([(0.45, -1.04), (0.76, -0.76), (0.8, 0.8), (0.62, 1)], darker(p.main, 0.16), 3.6)
    s.box((0, -0.8 * h), (0.14 * w, 0.2 * h), p.trim)
    hull.plate([(0.46, -0.62), (0.66, -0.42), (0.66, 0.5), (0.5, 0.56)], p.main, 5.2)
    hull.plate([(0.42, -0.58), (0.54, -0.45)], darker(GLASS, 0.25), 5)
    hull.grille(0.76, (0.44 * w, 0.12 * h), 4.2)
    hull.lamps(0.45, -0.95)


def _truck(hull: Hull) -> None:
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


def _skimmer(hull: Hull) -> None:
    s, p, _, w, h = hull
    hull.plate([(0.3, -0.35), (1.1, 0.3), (1.1, 0.66), (0.3, 0.55)], darker(p.main, 0.25), 3)
    for _ in s.both_sides():
        s.light((w - 1.8, 0.92 * h), (1, 1.8), p.glow)
        s.box((w - 1.8, 0.32 * h), (1.8, 0.54 * h), p.trim, 4.6, 1.7)
        s.oval((w - 1.8, -0.12 * h), (1.1, 0.7), SOOT)
    hull.plate([(0.14, -1.18), (0.52, -0.55), (0.6, 0.5), (0.34, 0.98)], p.main, 5.2)
    s.dome((0, -0.62 * h), (0.24 * w, 0.22 * h), darker(GLASS, 0.2), 7)
    hull.grille(0.68, (0.26 * w, 0.12 * h), 5.5)


def _walker(hull: Hull) -> None:
    """Two legs in mid-stride, and a gun on each arm."""
    s, p, _, _, h = hull
    for way in s.both_sides():
        y = -0.72 * h * way
        s.lines([((4.6, y), (4.6 + 1.7 * n, y - 4.4)) for n in (-1, 0, 1)], 1.3, STEEL)
        s.box((4.6, y), (2.1, 2.8), darker(p.main, 0.3), 2, 0.8)
        s.rod([(3.4, 0), (4.6, y)], 2.4, GUNMETAL, 3.2)
        s.dome((2.4, 6), (1.4, 1.4), STEEL, 6.4)
        s.disc((2.4, 6), 0.75, SOOT)
        barrel(hull, 7.8, -1, -11.5, 0.8)
        s.box((7.6, 0), (2.2, 3.4), p.main, 9.4, 0.9)
        s.lines([((5.8, at), (9.4, at + 1)) for at in (-2, -0.4)], 0.7, p.trim)
    body = [(2.4, -6.4), (5.4, -3), (5.4, 3), (3.6, 5.2)]
    s.mirrored(body, p.main, 7.4, hull.style in CURVED)
    s.mirrored([(1.7, -5.6), (3, -2.8), (2.2, -1.4)], darker(GLASS, 0.2), 8.2)
    hull.grille(2.6 / h, (2.4, 1.5), 7.8)


BODIES: dict[str, Callable[[Hull], None]] = {
    "tank": _tank,
    "car": _car,
    "truck": _truck,
    "skimmer": _skimmer,
    "walker": _walker,
}
