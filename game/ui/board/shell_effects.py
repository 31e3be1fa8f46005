"""Animations of what is lobbed and what lands: indirect fire, blasts and smoke (A8-A10)."""

from math import dist, tau
from random import Random

from game.engine.events import BlastLanded, SmokeLaid, SmokeLifted
from game.geometry.plane import Base, Point, lerp, polar
from game.ui.board.lines_of_fire import lob
from game.ui.board.particles import FLAME, ease_out, glow, phase, sparks
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, ring_shape
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import GOLD, NIGHT, WHITE, Colour, mix

_THROW = 0.35  # The share of laying smoke for which the canister is in the air.


def draw_shell(canvas: Canvas, start: Point, end: Point, colour: Colour, flown: float) -> None:
    """It climbs and falls, while its shadow goes straight along the ground."""
    glow(canvas, start, 44, GOLD, 1 - 4 * flown)
    if 0 < flown < 1:
        canvas.circle(lerp(start, end, flown), 2.5, NIGHT)
        trail = [lob(start, end, flown * step / 24) for step in range(25)]
        canvas.dashes(trail, colour, 1.5, 4)
        glow(canvas, trail[-1], 24, colour, 1)
        canvas.circle(trail[-1], 3, WHITE)


def draw_blast(scene: Scene, event: BlastLanded, progress: float) -> None:
    """Its ring stops at the edge of the circle that the rules lay."""
    gui, at, random = scene.gui, scene.camera.to_screen(event.at), Random(event.diameter)
    radius, spread = event.diameter / 2 * scene.camera.zoom, ease_out(phase(progress, 0, 0.4))
    circle = ring_shape((event.at,), event.diameter / 2 * max(spread, 0.05))
    scene.paint([Area(circle, mix(GOLD, FLAME, progress), 0.5 * (1 - progress), width=2)])
    for index in range(7):
        if 0 < (age := phase(progress, 0.05 * index, 0.6)) < 1:
            middle = polar(at, 0.55 * radius * bool(index), tau * index / 6)
            glow(gui, middle, radius * (1 + ease_out(age)), FLAME, 1 - age**2)
    sparks(gui, at, radius * 1.5, phase(progress, 0, 0.8), 26, random.random())


def draw_smoke_laid(scene: Scene, event: SmokeLaid, progress: float) -> None:
    if progress >= _THROW:
        grown = ease_out(phase(progress, _THROW, 1 - _THROW))
        scene.paint([scene.smoke(Base(event.at, event.diameter / 2 * grown), 0.5 + 0.49 * grown)])
    elif models := [each for unit in scene.on_table(event.unit) for each in unit.models]:
        start = min((each.at for each in models), key=lambda at: dist(at, event.at))
        ends = scene.on_screen((start, event.at))
        draw_shell(scene.gui, ends[0], ends[1], WHITE, progress / _THROW)


def draw_smoke_lifted(scene: Scene, event: SmokeLifted, progress: float) -> None:
    thinning = Base(event.at, event.diameter / 2 * (1 + 0.3 * progress))
    scene.paint([scene.smoke(thinning, 0.99 * (1 - progress))])
