"""The parts that animations are made of: timing, glows, light, sparks, streaks and puffs."""

from math import tau
from random import Random

import pygame

from game.geometry.plane import Point, heading, lerp, polar, shifted
from game.ui.art import sprites, vapours
from game.ui.board.scene import Scene
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import WHITE, Colour, faded, mix

FLAME, EMBER, SOOT, DUST = (255, 150, 60), (200, 60, 24), (84, 78, 76), (232, 224, 208)
_HEAT = (255, 250, 220), (255, 214, 96), FLAME, EMBER, SOOT
_LARGEST_GLOW = 420  # Pixels. A larger one would take most of a frame to make.
_SHADE = (90, 20, 10)  # An edge that shows on snow and sand.
_USUAL_ZOOM = 14


def phase(progress: float, start: float, span: float) -> float:
    """The progress, from 0 to 1, of the part of an effect that begins at `start`."""
    return min(max((progress - start) / span, 0), 1)


def ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def grain(scene: Scene) -> float:
    """By how much sparks and tracers are enlarged. They grow with the zoom, but less."""
    return float(max(scene.camera.zoom / _USUAL_ZOOM, 0.7) ** 0.8)


def is_in_space(scene: Scene) -> bool:
    return scene.state.board.mat == "space"


def heat(age: float) -> Colour:
    """The colour of fire as it cools from white to soot."""
    step, share = divmod(min(age, 0.999) * (len(_HEAT) - 1), 1)
    return mix(_HEAT[int(step)], _HEAT[int(step) + 1], round(share, 1))


def glow(canvas: Canvas, at: Point, size: float, colour: Colour, opacity: float) -> None:
    if opacity > 0:
        pixels = min(vapours.stepped(canvas.px(size)), _LARGEST_GLOW)
        canvas.stamp(sprites.glow(pixels, colour), at, min(opacity, 1))


def light(scene: Scene, at: Point, inches: float, colour: Colour, strength: float) -> None:
    """Brighten the ground and the models within a radius, each in its own colours."""
    gui, is_night = scene.gui, scene.state.rules.sight_range and not is_in_space(scene)
    pixels = vapours.stepped(2 * inches * (1.5 if is_night else 1) * scene.camera.zoom * gui.scale)
    whole = pygame.Rect(0, 0, pixels, pixels)
    whole.center = round(at[0] * gui.scale), round(at[1] * gui.scale)
    if strength <= 0.03 or not (seen := whole.clip(gui.surface.get_clip())):
        return
    lamp = vapours.pool_of_light(pixels).subsurface(seen.move(-whole.x, -whole.y)).copy()
    lamp.fill([round(each * min(strength, 1)) for each in colour], None, pygame.BLEND_RGB_MULT)
    lamp.blit(gui.surface, (0, 0), seen, pygame.BLEND_RGB_MULT)
    glare = lamp.copy()  # What is bright already gains the least, and so keeps its detail.
    glare.blit(gui.surface, (0, 0), seen, pygame.BLEND_RGB_MULT)
    lamp.blit(glare, (0, 0), None, pygame.BLEND_RGB_SUB)
    for _ in range(3 if is_night or is_in_space(scene) else 2):
        gui.surface.blit(lamp, seen, None, pygame.BLEND_RGB_ADD)


def puff(canvas: Canvas, at: Point, size: float, colour: Colour, opacity: float, kind: int) -> None:
    if opacity > 0.02:
        pixels = min(vapours.stepped(canvas.px(size)), _LARGEST_GLOW)
        picture = vapours.puff(pixels, kind % vapours.PUFF_KINDS).copy()
        picture.fill(faded(colour, opacity), None, pygame.BLEND_RGBA_MULT)
        canvas.stamp(picture, at)


def dust(
    canvas: Canvas, at: Point, size: float, age: float, kind: int, opacity: float = 0.7
) -> None:
    """It is kicked up, and drifts as it thins."""
    if 0 < age < 1:
        drifted = shifted(at, (0.3, -0.25), size * age)
        puff(canvas, drifted, size * (0.4 + 0.6 * ease_out(age)), DUST, opacity * (1 - age), kind)


def streak(canvas: Canvas, tail: Point, head: Point, width: float, colour: Colour) -> None:
    """A spindle, widest near its head, with a white-hot core."""
    if tail != head:
        (x, y), waist = heading(tail, head), lerp(tail, head, 0.85)
        left, right = (shifted(waist, (-y, x), way * width / 2) for way in (-1, 1))
        canvas.line((lerp(tail, head, 0.3), head), mix(colour, _SHADE, 0.55), width * 0.5 + 1)
        canvas.polygon([tail, left, head, right], colour)
        canvas.line((lerp(tail, head, 0.55), lerp(tail, head, 0.96)), WHITE, width * 0.35)


def sparks(
    canvas: Canvas,
    at: Point,
    reach: float,
    age: float,
    count: int,
    seed: float,
    colour: Colour = FLAME,
) -> None:
    if not 0 < age < 1:
        return
    random, ink = Random(seed), mix(WHITE, colour, round(min(2 * age, 1), 1))
    for _ in range(count):
        angle, head = random.uniform(0, tau), reach * random.uniform(0.4, 1) * ease_out(age)
        ends = polar(at, head * (0.55 + 0.45 * age), angle), polar(at, head, angle)
        canvas.line(ends, ink, 1 + (reach > 45))


def ripple(canvas: Canvas, at: Point, radius: float, age: float, colour: Colour) -> None:
    """A ring that spreads and thins."""
    if 0 < age < 0.8:
        canvas.circle(at, radius * (0.2 + 0.8 * ease_out(age)), colour, 3.5 * (1 - age))


def explosion(scene: Scene, at: Point, inches: float, age: float, seed: float) -> None:
    """A flash, a fireball of about that radius, and smoke. In space there is no smoke."""
    if not 0 < age < 1:
        return
    gui, random, in_space = scene.gui, Random(seed), is_in_space(scene)
    radius = inches * max(scene.camera.zoom, 10)
    light(scene, at, inches * 3.2, FLAME, 1.3 * (1 - 1.7 * age))
    billows = 4 + 3 * (inches > 1)
    for index in range(0 if in_space else billows):
        angle, own = tau * (index + random.random()) / billows, phase(age, 0.08, 0.92)
        place = shifted(polar(at, radius * 0.7 * ease_out(own), angle), (0.35, -0.3), radius * own)
        size, grey = (
            radius * (0.7 + random.uniform(0.4, 1) * own),
            mix(SOOT, DUST, index % 3 * 0.14),
        )
        puff(gui, place, size, grey, min(6 * own, 0.85 * (1 - own**1.5)), index)
    for index in range(billows + 2):
        inner = index / (billows + 1)  # The heart of it is drawn last, and stays hot longest.
        own = phase(age, 0, (0.55 if in_space else 0.3) + 0.25 * inner)
        far = radius * (0.75 - 0.7 * inner) * ease_out(min(2 * own, 1))
        size = radius * (1.25 - 0.35 * inner) * (0.4 + 0.6 * ease_out(min(3 * own, 1)))
        colour = heat(0.4 * (1 - inner) + 0.6 * own)
        puff(gui, polar(at, far, index * 2.4 + seed), size, colour, min(2.5 * (1 - own), 1), index)
    glow(gui, at, radius * 3.6, FLAME, 1 - age / 0.16)
    sparks(gui, at, radius * 2.3, phase(age, 0, 0.45), round(8 + 7 * inches), seed)
