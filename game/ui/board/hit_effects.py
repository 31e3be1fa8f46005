"""Animations of what becomes of a hit: armour, shields, point defence, melee and casualties."""

from math import atan2, degrees, dist, pi, sin
from random import Random

from game.engine.events import Casualties, Fired, Rolled
from game.engine.narration import Defence
from game.engine.profiles import ModelType
from game.engine.units import Unit
from game.geometry.plane import Point, heading, lerp, polar, shifted
from game.ui.art.looks import is_ship
from game.ui.board import particles
from game.ui.board.cue import TUMBLE, Cue, passes
from game.ui.board.particles import FLAME, ease_out, explosion, glow, grain, phase, sparks, streak
from game.ui.board.scene import Scene
from game.ui.toolkit.theme import WHITE, faded, mix

_FIELD, _STEEL = (130, 225, 255), (255, 240, 200)
_ARMS_REACH = 4  # Inches, within which a roll against a unit with no shot before it is a melee.
_FALL = 0.5  # Seconds.


def draw_roll(scene: Scene, cue: Cue, roll: Rolled) -> None:
    """What the dice stand for, on the table."""
    has_shot = any(isinstance(each, Fired) for each in cue.earlier)
    if roll.rollers or not (units := scene.on_table(roll.unit)):
        return
    unit, enemy = units[0], next(iter(scene.on_table(roll.target)), None)
    if cue.defence and cue.defence is not Defence.POINT_DEFENCE:
        _saves(scene, cue, roll, unit, enemy, cue.defence)
    elif enemy and cue.defence:
        _point_defence(scene, cue, unit, enemy)
    elif enemy and not has_shot:
        _melee(scene, cue, roll, unit, enemy)


def _saves(
    scene: Scene, cue: Cue, roll: Rolled, unit: Unit, enemy: Unit | None, defence: Defence
) -> None:
    """One for each die that passed. Against an unknown enemy it faces no way (F2)."""
    gui, size, radius = scene.gui, grain(scene), scene.size_of(unit) * 0.62 + 3
    for index in range(min(passes(roll), 8)):
        age = phase(cue.age, TUMBLE + 0.03 * index, 0.55)
        if not 0 < age < 1:
            continue
        model = unit.models[index % len(unit.models)]
        at, way = scene.camera.to_screen(model.at), heading(model.at, (enemy or unit).centre)
        angle, spread = (atan2(way[1], way[0]), 1.25) if enemy else (0, pi)
        if defence is Defence.SHIELD:
            outer = radius * (1 + 0.25 * ease_out(age))
            arc = [polar(at, outer, angle + spread * step / 8) for step in range(-8, 9)]
            bubble = [polar(at, outer, pi * step / 10) for step in range(20)]
            gui.fill_area([bubble], faded(_FIELD, 0.4 * (1 - age)))
            gui.line(arc, mix(WHITE, _FIELD, round(age, 1)), 2.6 * size * (1 - age))
            glow(gui, arc[8] if enemy else at, 26 * size, _FIELD, 1 - 2 * age)
        else:
            struck, glance = polar(at, radius * 0.5 * bool(enemy), angle), (-1) ** index
            ends = (polar(struck, 40 * size * ease_out(e), angle + glance) for e in (age**2, age))
            streak(gui, next(ends), next(ends), 2 * size, _STEEL)
            glow(gui, struck, 20 * size, _STEEL, 1 - 3 * age)


def _point_defence(scene: Scene, cue: Cue, ship: Unit, attacker: Unit) -> None:
    """A hose of small rounds, swept across the way that the missiles come."""
    start, far = scene.on_screen((ship.centre, attacker.centre))
    angle, size = atan2(far[1] - start[1], far[0] - start[0]), grain(scene)
    for index in range(22):
        if 0 < (flown := phase(cue.age, index * 0.014, 0.2)) < 1:
            end = polar(start, dist(start, far) * 0.48, angle + 0.4 * sin(index * 0.9))
            head = lerp(start, end, 0.15 + 0.85 * flown)
            streak(
                scene.gui, shifted(head, heading(end, start), 9 * size), head, 1.6 * size, _STEEL
            )


def _melee(scene: Scene, cue: Cue, roll: Rolled, unit: Unit, enemy: Unit) -> None:
    """Blades flash between the nearest models, and strike sparks if the dice are good."""
    if cue.age > TUMBLE + 0.4:
        return
    pairs = [
        (m.at, min((e.at for e in enemy.models), key=lambda at: dist(at, m.at)))
        for m in unit.models
    ]
    pairs = sorted((e for e in pairs if dist(*e) < _ARMS_REACH), key=lambda each: dist(*each))
    gui, size, random = scene.gui, grain(scene), Random(sum(roll.faces))
    for index, (own, other) in enumerate(pairs[:5]):
        at, way = scene.camera.to_screen(lerp(own, other, 0.6)), heading(own, other)
        if 0 < (swing := phase(cue.age, random.uniform(0, 0.2), 0.2)) < 1:
            angle = atan2(way[1], way[0]) + (-1) ** index * 1.1
            tail, head = (polar(at, 13 * size * (2 * e - 1), angle) for e in (swing**3, swing**0.4))
            streak(gui, tail, head, 3 * size, _STEEL)
        if index < passes(roll):
            glow(gui, at, 24 * size, FLAME, cue.is_told * (1 - phase(cue.age, TUMBLE, 0.25)))
            sparks(gui, at, 18 * size, phase(cue.age, TUMBLE, 0.35), 6, index)


def draw_casualties(scene: Scene, cue: Cue, event: Casualties) -> None:
    """Each is struck, and then thrown back from whoever shot it. What has a hull blows up."""
    unit, gui, size = cue.before.unit(event.unit), scene.gui, grain(scene)
    since, culprits = cue.age - cue.timing.told_at, scene.on_table(event.target)
    profiles = {model.at: each for model, each in zip(unit.models, unit.profiles, strict=True)}
    for index, at in enumerate(event.fallen or wounded_places(cue, event)):
        profile, middle = profiles.get(at, unit.profile), scene.camera.to_screen(at)
        has_hull = is_ship(profile) or profile.model_type is ModelType.VEHICLE
        if has_hull and event.fallen:
            _blow_up(scene, at, max(profile.footprint.length, 1.6), since)
        elif has_hull:
            explosion(scene, middle, 0.7, phase(cue.age, 0, 0.7), index)
        elif event.fallen and 0 <= since < _FALL:
            way = heading(culprits[0].centre, at) if culprits else (0, 0)
            fall = ease_out(since / _FALL)
            facing = degrees(atan2(-way[0], way[1])) + 15 * round(6 * fall) * (-1) ** index
            thrown = shifted(at, way, 0.45 * sin(pi * 0.75 * fall))
            scene.models(scene.look(unit, profile), [thrown], facing, 1 - (since / _FALL) ** 2)
        if event.fallen and not particles.is_in_space(scene):
            particles.dust(gui, middle, 26 * size, phase(since, 0.15, 0.8), index, 0.5)
        if event.text:  # A unit that flees is not struck.
            glow(gui, middle, scene.size_of(unit) * 2.2, FLAME, 1 - cue.age / 0.25)
            sparks(gui, middle, 22 * size, phase(cue.age, 0, 0.4), 8, at[0])


def wounded_places(cue: Cue, event: Casualties) -> list[Point]:
    """Of the models that lost wounds and still stand."""
    had = {each.number: each.wounds for each in cue.before.unit(event.unit).models}
    models = cue.after.unit(event.unit).models
    return [m.at for m in models if m.wounds < had.get(m.number, 0)] or [m.at for m in models[:1]]


def _blow_up(scene: Scene, at: Point, inches: float, since: float) -> None:
    gui, middle, random = scene.gui, scene.camera.to_screen(at), Random(at[0])
    radius = inches * max(scene.camera.zoom, 12)
    if particles.is_in_space(scene):
        particles.ripple(gui, middle, radius * 2.6, phase(since, 0, 0.7), _FIELD)
    explosion(scene, middle, inches * 0.9, phase(since, 0, 1.3), at[0])
    for index in range(3):
        near = polar(middle, radius * 0.55, random.uniform(0, 2 * pi))
        explosion(scene, near, inches * 0.35, phase(since, 0.15 + 0.13 * index, 0.7), index)
    for _ in range(9 * (0 < (age := phase(since, 0, 1.2)) < 1)):
        angle, far = random.uniform(0, 2 * pi), radius * random.uniform(1, 2.2)
        tail, head = (polar(middle, far * ease_out(each), angle) for each in (age * 0.8, age))
        streak(gui, tail, head, 3 * grain(scene) * (1 - age), particles.heat(0.2 + 0.6 * age))
