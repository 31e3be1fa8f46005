"""The moments of a battle: a draw from the bag, a new turn, an ambush, a steal, a loss, a gain."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import pi, sin

import pygame
from pygame import FRect

from game.engine.events import Event, Scored
from game.engine.narration import Moment, MomentKind
from game.engine.sides import Side
from game.engine.units import Unit
from game.formats.lengths import Verbatim
from game.geometry.plane import Point, centroid, lerp
from game.rules.objectives import scored_objectives
from game.ui.art import sprites, vapours
from game.ui.art.svg import render
from game.ui.board import placards
from game.ui.board.cue import Cue
from game.ui.board.move_effects import draw_claim
from game.ui.board.particles import ease_out, glow, phase, ripple
from game.ui.board.scene import Scene
from game.ui.board.sighting_effects import draw_alert
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import GOLD, NIGHT, TEXT, WHITE, Colour, faded, mix, side_colour

_BAND, _SLANT, _DRAW_HEIGHT, _ORDER_DIE = 66, 22, 60, 34
_GLOOM, _COARSE = 0.5, 8  # The spotlight's shade is made with pixels this large.
_BAG = (
    '<path d="M8.6 8.2C4.6 11 2.6 15 3 18.6c.3 3 3.6 4.2 9 4.2s8.7-1.2 9-4.2c.4-3.6-1.6'
    '-7.6-5.6-10.4Z" fill="#5b4470"/>'
    '<path d="M15.4 8.2C19.4 11 21.4 15 21 18.6c-.3 3-3.6 4.2-9 4.2 6-2 7-8 1.5'
    '-14.6Z" fill="#443255"/>'
    '<path d="M8.8 8 6 3.2Q12 .6 18 3.2L15.2 8Z" fill="#6f5588"/>'
    '<ellipse cx="12" cy="3.3" rx="5.6" ry="1.3" fill="#1c1424"/>'
    '<path d="M10 9.5Q7 13 6.6 17M12 9.8v4" fill="none" stroke="#7d629a" stroke-width=".7"/>'
    '<path d="M8.2 8.2h7.6m-1.2 0q3 .6 3.4 4.4m-3.4-4.4q4-.6 5.6 2" fill="none" '
    'stroke="#f3c860" stroke-width="1.1" stroke-linecap="round"/>'
)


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
        _draw_from_bag(scene, cue, moment)
    elif moment.kind in (MomentKind.TURN, MomentKind.SURPRISE):
        _sweep_band(scene, cue, moment)
    elif moment.kind is MomentKind.REACTION and (units := scene.on_table(event.unit)):
        placards.draw_floater(scene, cue, units[0].centre, moment.title, GOLD, theme.BODY, "bolt")
    elif moment.kind is MomentKind.LOSS and (fallen := cue.layout.get("fallen")):
        near = centroid(fallen)
        placards.draw_floater(scene, cue, near, moment.title, colour, theme.BODY, moment.icon)
    elif cue.is_told and event.text:
        placards.draw_banner(scene, cue, event.text, moment.icon)


def draw_stills(scene: Scene, moments: Sequence[tuple[Event, Moment]]) -> None:
    """With animations off, each is a plate that stays until the next decision."""
    gui = scene.gui
    pictures = [
        _still(
            gui.shown(_in_words(*each)),
            each[1].icon or "die" * _is_draw(each[1]),
            each[0].side,
            gui.scale,
        )
        for each in moments
    ]
    sizes = [placards.size_of(scene, each) for each in pictures]
    whole = max(width for width, _ in sizes), sum(height + 4 for _, height in sizes)
    berth = placards.best_berth(scene, whole, scene.occupied, is_aside=True)
    rect = placards.berth_rect(scene, berth, whole)
    scene.reserve(rect)
    y = rect.top
    for picture, (width, height) in zip(pictures, sizes, strict=True):
        gui.stamp(
            picture, (rect.left + berth[0] * (rect.width - width) + width / 2, y + height / 2)
        )
        y += height + 4


def _is_draw(moment: Moment) -> bool:
    return moment.kind is MomentKind.DRAW


def _in_words(event: Event, moment: Moment) -> str:
    return moment.title if _is_draw(moment) else event.text


@lru_cache(maxsize=16)
def _still(words: str, icon: str, side: Side | None, scale: float) -> pygame.Surface:
    like, edge = Canvas(pygame.Surface((1, 1)), scale), side_colour(side) if side else GOLD
    return placards.plate(like, Verbatim(words), theme.SMALL, TEXT, edge, icon, 340)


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


def _draw_from_bag(scene: Scene, cue: Cue, moment: Moment) -> None:
    """The bag is shaken, and a die jumps out. Its colour and its shape show as it lands."""
    gui, side, colour = scene.gui, cue.event.side, side_colour(cue.event.side)
    widest = max(gui.width_of(f"{each.label}'s die", theme.LARGE, bold=True) for each in Side)
    size = min(widest, 240) + 128, _DRAW_HEIGHT

    def panel(is_drawn: bool) -> pygame.Surface:
        sheet = placards.blank(gui, size)
        fill = mix(NIGHT, colour, 0.14 * is_drawn)
        sheet.box(sheet.area, faded(fill, 0.93), 12, colour if is_drawn else theme.LINE)
        words, ink = (moment.title, TEXT) if is_drawn else ("…", theme.DIM)
        sheet.text(words, (112, size[1] / 2), theme.LARGE, ink, bold=True, room=size[0] - 122)
        return sheet.surface

    rect, opacity = placards.place_at_edge(scene, cue, size), placards.fading(cue)
    picture = placards.kept(scene, cue, f"draw {cue.is_told}", partial(panel, cue.is_told))
    gui.stamp(picture, rect.center, opacity)
    bag, rest = (rect.left + 32, rect.centery), (rect.left + 82, rect.centery)
    shaken = 1 - phase(cue.age, 0, cue.timing.told_at)
    tilted = pygame.transform.rotozoom(_bag(gui.px(46)), 16 * shaken * sin(cue.age * 55), 1)
    gui.stamp(tilted, bag, opacity)
    if cue.is_told:
        since = cue.age - cue.timing.told_at
        glow(gui, rest, 84, colour, 1 - since / 0.4)
        ripple(gui, rest, 38, since / 0.5, colour)
        _order_die(gui, side, rest, 1 + 0.4 * (1 - ease_out(phase(since, 0, 0.18))), opacity)
    elif (flown := phase(cue.age, cue.timing.told_at - 0.14, 0.14)) > 0:
        x, y = lerp(bag, rest, flown)
        gui.circle((x, y - 18 * sin(pi * (0.3 + 0.7 * flown))), 6 + 7 * flown, theme.DIM)


def _order_die(canvas: Canvas, side: Side | None, at: Point, zoom: float, opacity: float) -> None:
    pixels, colour = canvas.px(_ORDER_DIE * round(zoom, 1)), side_colour(side)
    die = sprites.die(6 if side is Side.RED else 8, pixels, colour, mix(colour, WHITE, 0.5)).copy()
    face = sprites.icon("rally", round(pixels * 0.48), NIGHT).copy()
    face.set_alpha(255)
    die.blit(face, face.get_rect(center=die.get_rect().center))
    canvas.stamp(die, at, opacity)


@lru_cache(maxsize=2)
def _bag(pixels: int) -> pygame.Surface:
    return render(_BAG, pixels)
