"""Animations of what is lobbed and what lands: indirect fire, blasts and smoke (A8-A10)."""

from math import dist, pi, sin, tau

from game.engine.events import BlastLanded, SmokeLaid, SmokeLifted
from game.geometry.plane import Base, Point, lerp, polar
from game.ui.board.lines_of_fire import lob
from game.ui.board.particles import dust, ease_out, explosion, glow, grain, phase, puff
from game.ui.board.scene import Scene
from game.ui.toolkit.theme import GOLD, NIGHT, WHITE, Colour, mix

_THROW = 0.39  # The share of laying smoke for which the canister is in the air.


def draw_shell(scene: Scene, start: Point, end: Point, colour: Colour, flown: float) -> None:
    """It climbs and falls, while its shadow goes straight along the ground."""
    if 0 < flown < 1:
        gui, size = scene.gui, grain(scene)
        glow(gui, start, 40 * size, GOLD, 1 - 4 * flown)
        puff(gui, lerp(start, end, flown), 9 * size, NIGHT, 0.6, 0)
        trail = [lob(start, end, flown * step / 24) for step in range(25)]
        gui.dashes(trail, colour, size, 3 * size)
        glow(gui, trail[-1], 20 * size, colour, 1)
        gui.circle(trail[-1], size * (2 + 1.6 * sin(pi * flown)), WHITE)


def draw_blast(scene: Scene, event: BlastLanded, progress: float) -> None:
    """Its ring stops at the edge of the circle that the rules lay."""
    gui, at, inches = scene.gui, scene.camera.to_screen(event.at), event.diameter / 2
    radius, spread = inches * scene.camera.zoom, ease_out(phase(progress, 0, 0.2))
    for index in range(10):
        skirt = polar(at, radius * 0.85 * spread, tau * index / 10)
        dust(gui, skirt, radius * 0.9, phase(progress, 0.02, 0.9), index, 0.55)
    explosion(scene, at, inches * 0.9, progress, event.at[0])
    if progress < 0.6:
        gui.circle(
            at, radius * max(spread, 0.1), mix(WHITE, GOLD, spread), 3 * (1 - progress / 0.6)
        )


def draw_smoke_laid(scene: Scene, event: SmokeLaid, progress: float) -> None:
    if progress >= _THROW:
        grown = ease_out(phase(progress, _THROW, 1 - _THROW))
        scene.paint([scene.smoke(Base(event.at, event.diameter / 2 * grown), 0.5 + 0.49 * grown)])
    elif models := [each for unit in scene.on_table(event.unit) for each in unit.models]:
        start = min((each.at for each in models), key=lambda at: dist(at, event.at))
        ends = scene.on_screen((start, event.at))
        draw_shell(scene, ends[0], ends[1], WHITE, progress / _THROW)


def draw_smoke_lifted(scene: Scene, event: SmokeLifted, progress: float) -> None:
    thinning = Base(event.at, event.diameter / 2 * (1 + 0.3 * progress))
    scene.paint([scene.smoke(thinning, 0.99 * (1 - progress))])
