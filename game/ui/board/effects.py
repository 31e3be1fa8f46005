"""Animations of events. Each is a function of its progress, so any frame can be drawn."""

from math import ceil, pi, sin, tau
from random import Random

import pygame
from pygame import FRect

from game.engine import events, mission_events
from game.engine.units import Unit
from game.geometry.plane import Point, heading, lerp, polar, shifted
from game.ui.art import miniatures
from game.ui.art.looks import Look, is_ship
from game.ui.board.label_placement import overlaps, rect_at
from game.ui.board.mission_effects import draw_mission_effect, is_mission_news
from game.ui.board.particles import FLAME, ease_out, glow, phase, sparks
from game.ui.board.scene import Scene
from game.ui.board.shell_effects import draw_blast, draw_shell, draw_smoke_laid, draw_smoke_lifted
from game.ui.board.sighting_effects import draw_alert
from game.ui.board.terrain_effects import place_of
from game.ui.board.units import draw_remains, fallen_look
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import GOLD, WHITE, Colour, faded, mix, side_colour
from game.ui.toolkit.widgets import draw_die

_TUMBLE = 0.42  # The share of a roll's time for which its dice are still moving.
_DICE_A_ROW, _DIE, _PITCH = 14, 34, 40
_ROUNDS, _FLIGHT = 3, 0.3  # Rounds in a burst, and the share of its time that each flies.


def draw_event(scene: Scene, event: events.Event, progress: float) -> None:
    if is_mission_news(event, scene.state):
        draw_mission_effect(scene, event, progress)
        _banner(scene, event, theme.LARGE, progress)
    else:
        _draw_battle_event(scene, event, progress)


def _draw_battle_event(scene: Scene, event: events.Event, progress: float) -> None:
    match event:
        case events.Fired() if event.unit and event.lines:
            _shots(scene, event, progress)
        case events.Fired() if not event.unit:
            _incoming(scene, event, progress)
            _banner(scene, event, theme.LARGE, progress)
        case events.Rolled():
            _dice(scene, event, progress)
        case events.Casualties() if event.unit:
            _casualties(scene, event, progress)
        case events.BlastLanded():
            draw_blast(scene, event, progress)
        case events.SmokeLaid():
            draw_smoke_laid(scene, event, progress)
        case events.SmokeLifted():
            draw_smoke_lifted(scene, event, progress)
        case events.AbilityUsed():
            _ability(scene, event, progress)
        case events.TurnBegan():
            _banner(scene, event, theme.TITLE, progress)
        case events.Reacted() | events.Revealed():
            draw_alert(scene, event.unit, progress)
            _banner(scene, event, theme.LARGE, progress)
        case events.Destroyed() | events.Scored() | events.Lapsed() | events.ReactionFailed():
            _banner(scene, event, theme.LARGE, progress)


def _shots(scene: Scene, event: events.Fired, progress: float) -> None:
    unit, random = scene.state.unit(event.unit), Random(len(event.lines))
    colour, size = mix(side_colour(event.side), WHITE, 0.25), scene.size_of(unit)
    fire = _beam if is_ship(unit.profile) else _burst
    for line in event.lines:
        start, end = scene.on_screen(line)
        if _is_lobbed(scene, unit, line):
            draw_shell(scene.gui, start, end, colour, progress)
        else:
            muzzle = shifted(start, heading(start, end), size * 0.55)
            fire(scene.gui, muzzle, end, colour, progress, random)


def _incoming(scene: Scene, event: events.Fired, progress: float) -> None:
    """Fire from an unknown unit strikes all round its target, and so shows no direction (F2)."""
    random = Random(0)
    for at in scene.on_screen(m.at for unit in scene.on_table(event.target) for m in unit.models):
        for index in range(_ROUNDS):
            struck = 0.2 * index + random.uniform(0, 0.25)
            strike = polar(at, angle=random.uniform(0, tau), distance=random.uniform(4, 14))
            _impact(scene.gui, strike, phase(progress, struck, 0.3), struck)


def _impact(canvas: Canvas, at: Point, age: float, seed: float) -> None:
    if 0 < age < 1:
        glow(canvas, at, 30, FLAME, 1 - age)
        sparks(canvas, at, 18, age, 5, seed)


def _is_lobbed(scene: Scene, unit: Unit, line: tuple[Point, Point]) -> bool:
    """Whether its firer has only indirect weapons, or has one and no sight of the mark (A9)."""
    for model, profile, outline in zip(unit.models, unit.profiles, unit.outlines, strict=True):
        indirect = [each.indirect for each in profile.armament if not each.smoke]
        if model.at == line[0] and any(indirect):
            marks = [
                each for u in scene.state.on_table() for each in u.bases if each.centre == line[1]
            ]
            return all(indirect) or not any(
                map(any, scene.state.table.sight.between(outline, marks))
            )
    return False


def _ability(scene: Scene, event: events.AbilityUsed, progress: float) -> None:
    """Its name rises from the unit."""
    if covered := scene.footprints(scene.on_table(event.unit)):
        x, y = covered[0].unionall(covered).midtop
        scene.tag(event.ability, (x, y - 8 - 12 * ease_out(progress)), GOLD, theme.SMALL)


def _burst(
    canvas: Canvas, start: Point, end: Point, colour: Colour, progress: float, random: Random
) -> None:
    canvas.line((start, end), mix(colour, theme.NIGHT, 0.45), 1)
    for index in range(_ROUNDS):
        fired = 0.17 * index + random.uniform(0, 0.14)
        strike = polar(end, angle=random.uniform(0, tau), distance=random.uniform(0, 7))
        if 0 < (flown := phase(progress, fired, _FLIGHT)) < 1:
            head, (x, y) = lerp(start, strike, flown), heading(start, strike)
            for ink, tail, half in ((colour, 0.3, 2.2), (WHITE, 0.14, 1.0)):
                flanks = (shifted(head, (-y, x), way * half) for way in (-1, 1))
                canvas.polygon([lerp(start, strike, max(flown - tail, 0)), *flanks], ink)
            glow(canvas, head, 20, colour, 0.9)
            glow(canvas, start, 34, GOLD, 1 - 2 * flown)
        _impact(canvas, strike, phase(progress, fired + _FLIGHT, 0.22), fired)


def _beam(
    canvas: Canvas, start: Point, end: Point, colour: Colour, progress: float, random: Random
) -> None:
    end, power = polar(end, 4, random.uniform(0, tau)), sin(pi * progress) ** 0.5
    ends = lerp(start, end, phase(progress, 0.8, 0.2)), lerp(start, end, min(progress * 5, 1))
    for ink, width in ((mix(colour, theme.NIGHT, 0.6), 7), (colour, 4), (WHITE, 1.5)):
        canvas.line(ends, ink, width * power * (0.85 + 0.15 * sin(progress * 45)))
    glow(canvas, start, 40, colour, power)
    glow(canvas, ends[1], 56, colour, power)
    for struck in (0.2, 0.4, 0.6):
        sparks(canvas, end, 30, phase(progress, struck, 0.35), 6, random.random())


def _dice(scene: Scene, event: events.Rolled, progress: float) -> None:
    gui, count = scene.gui, len(event.faces)
    needs = {check.target for check in event.checks}
    caption = str(event.checks[0]) if len(needs) == 1 else ""
    fitting = max(int((scene.camera.viewport.width - 52) / _PITCH), 1)
    across = min(count, max(_DICE_A_ROW, ceil(count / 3)), fitting) or 1
    rows = ceil(count / across)
    words = max(gui.width_of(event.text, bold=True), gui.width_of(caption, theme.SMALL))
    size = max(across * _PITCH, words) + 32, rows * _PITCH + 46 + 18 * bool(caption)
    tray = _panel_rect(scene, event, size)
    gui.box(tray, faded(theme.NIGHT, 0.93), 10, side_colour(event.side))
    if progress >= _TUMBLE:
        at = tray.centerx, tray.top + 19
        gui.text(event.text, at, bold=True, align=0.5, room=tray.width - 20)
    at = tray.centerx, tray.bottom - 16
    gui.text(caption, at, theme.SMALL, theme.DIM, align=0.5, room=tray.width - 20)
    random = Random(sum(event.faces))
    with gui.clipped(tray.inflate(-4, -4)):
        for index in range(count):
            row, column = divmod(index, across)
            x, y = tray.centerx + (column - (across - 1) / 2) * _PITCH, tray.top + 55 + row * _PITCH
            rolled = phase(progress, 0, _TUMBLE * random.uniform(0.7, 1))
            to_go, turns = (1 - rolled) ** 2, random.uniform(1.2, 2.2)
            hop = abs(sin(rolled * pi * 3)) * (1 - rolled)
            at = x - to_go * (x - tray.left + _DIE), y - 26 * hop
            if rolled < 1:
                _tumbling_die(gui, event, index, at, 360 * turns * to_go, 1 + 0.2 * hop)
            else:
                draw_die(gui, event, index, at, _DIE)


def _tumbling_die(
    canvas: Canvas, event: events.Rolled, index: int, at: Point, degrees: float, zoom: float
) -> None:
    """It shows a new face at each quarter turn, and its true one for the last."""
    sides = event.checks[index].sides if index < len(event.checks) else max(*event.faces, 6)
    face = (event.faces[index] - 1 + 7 * int(degrees / 90)) % sides + 1
    side = canvas.px(_DIE + 4)
    small = Canvas(pygame.Surface((side, side), pygame.SRCALPHA), canvas.scale)
    draw_die(small, event, index, small.area.center, _DIE, face)
    canvas.stamp(pygame.transform.rotozoom(small.surface, degrees, zoom), at)


def _casualties(scene: Scene, event: events.Casualties, progress: float) -> None:
    unit, gui = scene.state.unit(event.unit), scene.gui
    size = scene.size_of(unit)
    for index, at in enumerate(event.fallen):
        fall = phase(progress, 0.25 * index / len(event.fallen), 0.6)
        draw_remains(scene, unit, at, phase(fall, 0.6, 0.4))
        look = fallen_look(scene, unit, at)
        if look and look.is_ship and fall < 0.3:
            scene.models(look, [at], 90, 1 - fall / 0.3)
        if look and not look.is_ship:
            _topple(scene, look, at, fall)
        else:
            _explode(scene, size, at, fall)
    hit = scene.on_screen(event.fallen or [model.at for model in unit.models[:1]])
    if hit and not event.fallen:
        glow(gui, hit[0], size * 2.6, FLAME, 1 - progress)
        sparks(gui, hit[0], size * 1.3, phase(progress, 0, 0.6), 10, event.wounds)
    if hit and event.wounds:
        _draw_loss(scene, min(hit, key=lambda at: at[1]), event.wounds, progress)


def _draw_loss(scene: Scene, near: Point, wounds: int, progress: float) -> None:
    """The number of wounds, which drifts away from the unit in the clearest direction."""
    taken = [*scene.occupied, *scene.footprints(scene.state.on_table())]
    ways = ((far, -tau * (0.25 + eighth / 8)) for far in (38, 62) for eighth in range(8))
    far, angle = min(ways, key=lambda way: overlaps(rect_at(polar(near, *way), (36, 28)), taken))
    at = polar(near, far - 8 * (1 - ease_out(progress)), angle)
    scene.tag(f"\N{EN DASH}{wounds}", at, theme.BAD, theme.LARGE)


def _topple(scene: Scene, look: Look, at: Point, fall: float) -> None:
    """The base jumps, spins and goes over on its side."""
    gui, (x, y) = scene.gui, scene.camera.to_screen(at)
    size = look.footprint.width * scene.camera.zoom
    if fall < 1:
        base = miniatures.miniature(look, gui.px(size)).copy()
        base.set_alpha(255)
        base = pygame.transform.smoothscale_by(base, (1, 1 - 0.5 * fall))
        hop = sin(pi * fall)
        turned = pygame.transform.rotozoom(base, -160 * fall, 1 + 0.3 * hop)
        gui.stamp(turned, (x, y - 0.6 * size * hop), 1 - phase(fall, 0.7, 0.3))
    if fall > 0:
        glow(gui, (x, y), size * 2.4, FLAME, 1 - 2.5 * fall)
    sparks(gui, (x, y), size * 1.4, fall, 8, at[0])


def _explode(scene: Scene, size: float, at: Point, age: float) -> None:
    gui, middle = scene.gui, scene.camera.to_screen(at)
    if age < 1:
        ring = mix(GOLD, theme.NIGHT, age)
        gui.circle(middle, size * (0.5 + 2.2 * ease_out(age)), ring, 3 - 2 * age)
    glow(gui, middle, size * (2 + 3 * ease_out(age)), FLAME, 1 - age**2)
    sparks(gui, middle, size * 3, age, 22, at[0])


def _banner(scene: Scene, event: events.Event, size: float, progress: float) -> None:
    gui = scene.gui
    if not event.text:
        return
    rect = _panel_rect(scene, event, (gui.width_of(event.text, size, bold=True) + 56, size * 2.4))
    outward = -1 if rect.centery < scene.camera.viewport.centery else 1
    rect.y += outward * 14 * (1 - ease_out(phase(progress, 0, 0.25)))
    gui.box(rect, faded(theme.NIGHT, 0.93), 10, side_colour(event.side))
    gui.text(event.text, rect.center, size, bold=True, align=0.5, room=rect.width - 20)


def _panel_rect(scene: Scene, event: events.Event, size: tuple[float, float]) -> FRect:
    """A rectangle at the top or bottom of the view, where it hides the fewest models."""
    view = scene.camera.viewport.inflate(-20, -28)
    width, height = min(size[0], view.width), size[1]
    lefts = view.centerx - width / 2, view.left, view.right - width
    places = [FRect(x, y, width, height) for x in lefts for y in (view.top, view.bottom - height)]
    actors = scene.footprints(scene.on_table(event.unit, event.target))
    others = scene.footprints(scene.state.on_table())
    if isinstance(event, mission_events.TerrainChanged):
        actors.append(rect_at(scene.camera.to_screen(place_of(scene.state, event)), (60, 60)))

    def hidden(place: FRect) -> tuple[int, ...]:
        near = place.inflate(60, 60)
        return overlaps(place, scene.reserved), overlaps(near, actors), overlaps(place, others)

    return min(places, key=hidden)
