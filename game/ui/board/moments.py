"""The moments of a battle: a new turn, an ambush, a steal, a loss, a gain."""

from functools import partial
from math import pi, sin

import pygame
from pygame import FRect

from game.engine.events import Scored
from game.engine.narration import Moment, MomentKind
from game.engine.units import Unit
from game.formats.lengths import Verbatim
from game.geometry.plane import centroid, lerp
from game.rules.objectives import scored_objectives
from game.ui.art import vapours
from game.ui.board import placards
from game.ui.board.cue import Cue
from game.ui.board.dice_bag import draw_from_bag
from game.ui.board.move_effects import draw_claim
from game.ui.board.particles import ease_out, glow, phase
from game.ui.board.scene import Scene
from game.ui.board.sighting_effects import draw_alert
from game.ui.toolkit import theme
from game.ui.toolkit.theme import GOLD, NIGHT, WHITE, Colour, mix, side_colour

_BAND, _SLANT = 66, 22
_GLOOM, _COARSE = 0.5, 8  # The spotlight's shade is made with pixels this large.


def stage_moment(scene: Scene, cue: Cue, moment: Moment) -> None:
    """The part of it that is on the table, beneath the labels."""
    event = cue.event
    if moment.kind is MomentKind.SURPRISE:
        _spotlight(scene, cue)
        _take_aim(scene, cue)
    if moment.kind in (MomentKind.SURPRISE, MomentKind.REACTION) and cue.age < 0.8:
        draw_alert(scene, event.unit, cue.age / 0.8)
    if isinstance(event, Scored) and event.side:
        held = scored_objectives(cue.after, event)
        for place in cue.after.mission.objectives:
            if place.name in held:
                draw_claim(scene, place, event.side, cue.age)


def announce_moment(scene: Scene, cue: Cue, moment: Moment) -> None:
    event, colour = cue.event, mix(side_colour(cue.event.side), WHITE, 0.3)
    if moment.kind is MomentKind.DRAW:
        draw_from_bag(scene, cue, moment)
    elif moment.kind in (MomentKind.TURN, MomentKind.SURPRISE):
        _sweep_band(scene, cue, moment)
    elif moment.kind is MomentKind.REACTION and (units := scene.on_table(event.unit)):
        placards.draw_floater(scene, cue, units[0].centre, moment.title, GOLD, theme.BODY, "bolt")
    elif moment.kind is MomentKind.LOSS and (fallen := cue.layout.get("fallen")):
        near = centroid(fallen)
        placards.draw_floater(scene, cue, near, moment.title, colour, theme.BODY, moment.icon)
    elif cue.is_told and event.text:
        placards.draw_banner(scene, cue, event.text, moment.icon)


def _spotlight(scene: Scene, cue: Cue) -> None:
    """The rest of the table dims."""
    gui, strength = scene.gui, min(cue.age / 0.1, 1 - phase(cue.age, cue.timing.hold - 0.1, 0.25))
    if strength <= 0 or not (seen := gui.surface.get_clip()):
        return
    if cue.layout.get("lit for") != (view := (seen, scene.camera.table_rect)):
        shade = pygame.Surface((seen.width // _COARSE + 1, seen.height // _COARSE + 1), depth=32)
        shade.fill(mix(WHITE, theme.BLACK, _GLOOM))
        for unit in scene.on_table(cue.event.unit, cue.event.target):
            box = _box_round(scene, unit)
            pool = vapours.pool_of_light(
                vapours.stepped((2 * max(box.size) + 170) * gui.scale / _COARSE)
            )
            x, y = (
                (box.centerx * gui.scale - seen.x) / _COARSE,
                (box.centery * gui.scale - seen.y) / _COARSE,
            )
            for _ in range(3):
                shade.blit(pool, pool.get_rect(center=(x, y)), None, pygame.BLEND_RGB_ADD)
        cue.layout.update({"lit for": view, "shade": shade, "strength": None})
    if cue.layout["strength"] != (strength := round(strength * 3) / 3):
        shade = cue.layout["shade"].copy()
        shade.fill(mix(theme.BLACK, WHITE, _GLOOM * (1 - strength)), None, pygame.BLEND_RGB_ADD)
        cue.layout.update(strength=strength, gloom=pygame.transform.smoothscale(shade, seen.size))
    gui.surface.blit(cue.layout["gloom"], seen, None, pygame.BLEND_RGB_MULT)


def _box_round(scene: Scene, unit: Unit) -> FRect:
    first, *others = scene.footprints([unit])
    return first.unionall(others)


def _take_aim(scene: Scene, cue: Cue) -> None:
    """Brackets close on whoever has been caught."""
    if cue.age >= cue.timing.hold + 0.1:
        return
    closed, ink = ease_out(phase(cue.age, 0, 0.3)), mix(side_colour(cue.event.side), WHITE, 0.25)
    for unit in scene.on_table(cue.event.target):
        box = _box_round(scene, unit).inflate([14 + 90 * (1 - closed)] * 2)
        for x, y in (box.topleft, box.topright, box.bottomleft, box.bottomright):
            arms = (
                lerp((x, y), (box.centerx, y), 0.45),
                (x, y),
                lerp((x, y), (x, box.centery), 0.45),
            )
            scene.gui.line(arms, NIGHT, 5)
            scene.gui.line(arms, ink, 3)


def _sweep_band(scene: Scene, cue: Cue, moment: Moment) -> None:
    picture = placards.kept(scene, cue, "band", partial(_band, scene, cue, moment))
    rect = placards.place_at_edge(scene, cue, placards.size_of(scene, picture))
    come, left = ease_out(phase(cue.age, 0, 0.2)), placards.fading(cue)
    x = rect.centerx - 150 * (1 - come) + 90 * (1 - left) ** 2
    scene.gui.stamp(picture, (x, rect.centery), min(come * 2, left, 1))
    if 0 < (shine := phase(cue.age, 0.1, 0.45)) < 1:
        glow(
            scene.gui,
            (rect.left + rect.width * shine, rect.bottom - 2),
            46,
            _ink(cue),
            sin(pi * shine),
        )


def _ink(cue: Cue) -> Colour:
    return side_colour(cue.event.side) if cue.event.side else GOLD


def _band(scene: Scene, cue: Cue, moment: Moment) -> pygame.Surface:
    gui, ink = scene.gui, _ink(cue)
    title, detail = Verbatim(gui.shown(moment.title).upper()), _detail(cue, moment)
    words = max(gui.width_of(title, theme.TITLE + 2, bold=True), gui.width_of(detail))
    sheet = placards.blank(gui, (min(words + 190, scene.camera.viewport.width - 16), _BAND))
    area = sheet.area

    def slab(left: float, right: float, top: float, bottom: float, colour: Colour) -> None:
        def lean(y: float) -> float:
            return _SLANT * (1 - y / _BAND)

        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        sheet.polygon([(x + lean(y), y) for x, y in corners], colour)

    right = area.width - _SLANT - 1
    slab(24, right - 24, 0, _BAND - 1, mix(NIGHT, ink, 0.13))
    for left, width in ((1, 3), (9, 9), (right - 18, 9), (right - 4, 3)):
        slab(left, left + width, 0, _BAND - 1, ink)
    for top in (0, _BAND - 3):
        slab(24, right - 24, top, top + 2, ink)
    middle, room = area.centerx, area.width - 120
    sheet.text(title, (middle, 24), theme.TITLE + 2, WHITE, bold=True, align=0.5, room=room)
    sheet.text(detail, (middle, 49), theme.BODY, mix(ink, WHITE, 0.45), align=0.5, room=room)
    return sheet.surface


def _detail(cue: Cue, moment: Moment) -> str:
    event, state = cue.event, cue.after
    if moment.kind is MomentKind.TURN:
        return "The last turn" if state.turn >= state.rules.turns else f"of {state.rules.turns}"
    who = state.unit(event.unit).name if event.unit else "An unseen unit"
    return f"{who} against {state.unit(event.target).name}" if event.target else str(who)
