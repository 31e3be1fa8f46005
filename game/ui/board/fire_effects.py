"""Animations of fire. The rounds that hit come down as the dice do, and the rest go wide."""

from collections.abc import Callable
from math import dist, pi, sin, tau
from random import Random

from game.engine.events import Fired
from game.engine.narration import FireStyle
from game.engine.sides import Side
from game.geometry.plane import Point, centroid, heading, lerp, polar, shifted
from game.rules.display import display_of
from game.ui.board import particles
from game.ui.board.cue import Cue
from game.ui.board.particles import FLAME, glow, grain, light, phase, puff, sparks, streak
from game.ui.board.rounds import BURSTS, Round, plan_rounds
from game.ui.board.scene import Scene
from game.ui.board.shell_effects import draw_shell
from game.ui.toolkit.theme import WHITE, Colour, mix

_MOST_SHOTS = 12
_AMBER, _STEEL, _VAPOUR = (255, 178, 48), (190, 220, 255), (214, 218, 224)
_ENERGY = {Side.RED: (255, 84, 48), Side.BLUE: (48, 190, 255), None: _AMBER}
_FLASH, _TONGUES = 0.09, 40


def draw_fire(scene: Scene, cue: Cue, event: Fired) -> None:
    if "rounds" not in cue.layout:
        shots = display_of(scene.ruleset).narrator.shots(event, cue.after)
        cue.layout["rounds"] = plan_rounds([*shots][:_MOST_SHOTS], cue.volley)
    rounds: list[Round] = cue.layout["rounds"]
    colour, age = _ENERGY[event.side], cue.age
    if flashes := [each for each in rounds if 0 <= age - each.leaves < 2 * _FLASH]:
        at = scene.camera.to_screen(centroid([each.start for each in flashes]))
        newest = max(each.leaves for each in flashes)
        light(scene, at, 4.5, _tint(flashes[0].style, colour), 1.2 - (age - newest) / _FLASH / 2)
    if hits := [each for each in rounds if each.is_hit and 0 <= age - each.arrives < 0.25]:
        at = scene.camera.to_screen(centroid([each.end for each in hits]))
        light(scene, at, 3, _tint(hits[0].style, colour), 1 - 4 * (age - hits[-1].arrives))
    for each in rounds:
        ends = scene.on_screen((each.start, each.end))
        _PAINTERS[each.style](scene, each, ends[0], ends[1], age, _tint(each.style, colour))


def draw_incoming(scene: Scene, cue: Cue, event: Fired) -> None:
    """Fire from an unknown unit strikes all round its target, and so shows no direction (F2)."""
    random, size = Random(0), grain(scene)
    for at in scene.on_screen(m.at for unit in scene.on_table(event.target) for m in unit.models):
        for index in range(3):
            struck = 0.15 * index + random.uniform(0, 0.2)
            strike = polar(at, random.uniform(6, 13) * size, random.uniform(0, tau))
            particles.dust(scene.gui, strike, 15 * size, phase(cue.age, struck, 0.6), index)
            sparks(scene.gui, strike, 10 * size, phase(cue.age, struck, 0.25), 4, struck)


def _tint(style: FireStyle, energy: Colour) -> Colour:
    if style in (FireStyle.PULSE, FireStyle.PLASMA, FireStyle.BEAM):
        return energy
    return FLAME if style in (FireStyle.FLAME, FireStyle.MISSILE) else _AMBER


def _flown(each: Round, age: float) -> float:
    return (age - each.leaves) / (each.arrives - each.leaves)


def _muzzle(
    scene: Scene, start: Point, end: Point, since: float, colour: Colour, size: float
) -> None:
    """A tongue of flame, and a smaller one to each side."""
    if 0 <= since < _FLASH:
        (x, y), size = heading(start, end), size * grain(scene) * (1 - 0.5 * since / _FLASH)
        glow(scene.gui, shifted(start, (x, y), size * 0.25), size * 2.2, colour, 0.9)
        for way, reach in (
            ((x, y), 1),
            ((x * 0.5 - y, y * 0.5 + x), 0.36),
            ((x * 0.5 + y, y * 0.5 - x), 0.36),
        ):
            streak(scene.gui, shifted(start, way, size * reach), start, size * 0.34 * reach, colour)


def _strike(scene: Scene, each: Round, at: Point, age: float, colour: Colour) -> None:
    """A hit flashes. A miss kicks up the ground, if there is any."""
    gui, size, since = scene.gui, grain(scene), age - each.arrives
    if each.is_hit:
        glow(gui, at, 38 * size, colour, (1 - since / 0.28) * (since >= 0))
        sparks(gui, at, 26 * size, phase(since, 0, 0.38), 9, each.seed, colour)
    elif not particles.is_in_space(scene):
        particles.dust(gui, at, 22 * size, phase(since, 0, 0.7), each.seed, 0.85)
        sparks(gui, at, 9 * size, phase(since, 0, 0.18), 4, each.seed, colour)


def _bullet(scene: Scene, each: Round, start: Point, end: Point, age: float, ink: Colour) -> None:
    gui, size, flown = scene.gui, grain(scene), _flown(each, age)
    _muzzle(scene, start, end, age - each.leaves, ink, 15)
    if 0 < flown < 1:
        head, span = lerp(start, end, flown), max(dist(start, end), 1)
        long, wide = {FireStyle.PLASMA: (30, 5), FireStyle.PULSE: (26, 3)}.get(
            each.style, (60, 2.6)
        )
        tail = lerp(start, end, max(flown - long * size / span, 0))
        if each.style is FireStyle.PULSE:
            glow(gui, lerp(tail, head, 0.5), 20 * size, ink, 0.5)
            gui.line((tail, head), ink, wide * size)
            gui.line((tail, head), WHITE, size)
        elif each.style is FireStyle.PELLETS:
            for pellet in range(5):
                at = polar(head, 11 * size * flown, pellet * tau / 5 + each.seed)
                streak(gui, lerp(at, start, min(12 * size / span, 1)), at, 1.5 * size, ink)
        else:
            streak(gui, tail, head, wide * size, ink)
            glow(gui, head, wide * size * 5, ink, 0.9)
    _strike(scene, each, end, age, ink)


def _beyond(scene: Scene, each: Round, start: Point, end: Point) -> Point:
    """In space there is nothing to stop a miss."""
    goes_on = particles.is_in_space(scene) and not each.is_hit
    return shifted(end, heading(start, end), 5 * scene.camera.zoom * goes_on)


def _charge(scene: Scene, each: Round, at: Point, age: float, ink: Colour) -> None:
    if age < each.leaves:
        glow(scene.gui, at, grain(scene) * (8 + 18 * age / each.leaves), ink, 0.9)


def _slug(scene: Scene, each: Round, start: Point, end: Point, age: float, ink: Colour) -> None:
    gui, size, since = scene.gui, grain(scene), age - each.leaves
    end = _beyond(scene, each, start, end)
    if particles.is_in_space(scene):
        _charge(scene, each, start, age, ink := _STEEL)
    elif since < 0:
        gui.dashes((start, lerp(start, end, phase(age, -0.02, 0.2))), ink, 1, 3 * size)
    else:
        particles.dust(gui, start, 34 * size, phase(since, 0, 0.9), each.seed)
    if 0 < (faded := phase(since, 0, 0.4)) < 1:
        head = lerp(start, end, min(_flown(each, age), 1))
        streak(gui, lerp(start, head, faded**2), head, 4.5 * size * (1 - faded), ink)
        for step in range(1, 4):
            ring = phase(since, 0.015 * step, 0.3)
            particles.ripple(gui, lerp(start, end, step * 0.07), (9 - 2 * step) * size, ring, ink)
    _muzzle(scene, start, end, since / 1.5, ink, 26)
    _strike(scene, each, end, age, ink)
    if each.is_hit:
        particles.explosion(scene, end, 0.6, phase(age, each.arrives, 0.6), each.seed)


def _beam(scene: Scene, each: Round, start: Point, end: Point, age: float, ink: Colour) -> None:
    gui, size, burnt = scene.gui, grain(scene), phase(age, each.leaves, 0.55)
    _charge(scene, each, start, age, ink)
    if not 0 < burnt < 1:
        return
    end = lerp(start, _beyond(scene, each, start, end), min(_flown(each, age), 1))
    power = sin(pi * burnt) ** 0.4 * (0.9 + 0.1 * sin(age * 70))
    (x, y), taper = heading(start, end), 1 if each.is_hit else 0.1
    for half, opacity in ((7, 36), (3.6, 110)):
        across = -y * half * size * power, x * half * size * power
        edges = (start, 0.6), (end, taper), (end, -taper), (start, -0.6)
        gui.fill_area([[shifted(at, across, by) for at, by in edges]], (*ink, opacity))
    gui.line((start, end), mix(ink, WHITE, 0.3), 3 * size * power)
    gui.line((start, end), WHITE, 1.3 * size * power)
    glow(gui, start, 34 * size, ink, power)
    if each.is_hit and age >= each.arrives:
        glow(gui, end, 52 * size, ink, power)
        for burst in range(3):
            sparks(gui, end, 30 * size, phase(age, each.arrives + burst * 0.12, 0.3), 7, burst)


def _flame(scene: Scene, each: Round, start: Point, end: Point, age: float, ink: Colour) -> None:
    random, (x, y), zoom = Random(each.seed), heading(start, end), max(scene.camera.zoom, 10)
    if age < each.arrives + 0.4:
        reach = dist(each.start, each.end) / 2 + 2
        light(scene, lerp(start, end, 0.6), reach, ink, 0.75 + 0.2 * sin(age * 50))
    for index in range(_TONGUES):
        own = phase(age, index * (each.arrives + 0.05) / _TONGUES, random.uniform(0.45, 0.7))
        aside, swell = random.uniform(-1.1, 1.1) * zoom * own, random.uniform(1.4, 3)
        if 0 < own < 1:
            at = shifted(lerp(start, end, 1.1 * (1 - (1 - own) ** 2)), (-y, x), aside)
            colour, size = (
                particles.heat(0.1 + 0.2 * (index % 3) * own + 0.7 * own**2),
                zoom * (0.6 + swell * own),
            )
            puff(scene.gui, at, size, colour, min(2.6 * (1 - own), 0.95), index)
            glow(scene.gui, at, size * 1.5, ink, 0.7 * (1 - own) * (index % 2))


def _missile(scene: Scene, each: Round, start: Point, end: Point, age: float, ink: Colour) -> None:
    gui, size, flown = scene.gui, grain(scene), _flown(each, age)
    (x, y), in_space = heading(start, end), particles.is_in_space(scene)
    swerve = dist(start, end) * (0.07 + 0.05 * (each.seed // 2)) * (-1) ** each.seed

    def place(share: float) -> Point:
        along = share**1.5  # It gathers speed.
        return shifted(
            lerp(start, end, along), (-y, x), swerve * sin(pi * along) * (0.2 + in_space)
        )

    steps = min(max(round(dist(start, end) / (5 * size)), 8), 36)
    for step in range(steps):
        share = (step / steps) ** (1 / 1.5)
        if 0 < (old := (flown - share) * (each.arrives - each.leaves) / 0.6) < 1:
            puff(gui, place(share), size * (7 + 10 * old), _VAPOUR, 0.55 * (1 - old), step)
    if 0 < flown < 1:
        head = place(flown)
        way = heading(place(max(flown - 0.03, 0)), head)
        glow(gui, shifted(head, way, -5 * size), 24 * size, ink, 1)
        streak(gui, shifted(head, way, -20 * size), shifted(head, way, -3 * size), 4 * size, ink)
        gui.line((shifted(head, way, -4 * size), shifted(head, way, 3 * size)), WHITE, 2.4 * size)
    burst = phase(age, each.arrives, 0.7)
    particles.explosion(scene, end, 0.9 if each.is_hit else 0.45, burst, each.seed)


def _shell(scene: Scene, each: Round, start: Point, end: Point, age: float, ink: Colour) -> None:
    particles.dust(scene.gui, start, 28 * grain(scene), phase(age, each.leaves, 0.9), each.seed)
    draw_shell(scene, start, end, ink, _flown(each, age))
    particles.dust(scene.gui, end, 36 * grain(scene), phase(age, each.arrives, 0.9), each.seed)
    particles.explosion(scene, end, 0.5, phase(age, each.arrives, 0.6), each.seed)


_PAINTERS: dict[FireStyle, Callable[[Scene, Round, Point, Point, float, Colour], None]] = {
    **dict.fromkeys(BURSTS, _bullet),
    FireStyle.SLUG: _slug,
    FireStyle.BEAM: _beam,
    FireStyle.FLAME: _flame,
    FireStyle.MISSILE: _missile,
    FireStyle.SHELL: _shell,
}
