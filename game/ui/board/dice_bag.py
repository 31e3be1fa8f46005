"""The animation of a die that is drawn from the bag."""

from functools import lru_cache, partial
from math import pi, sin

import pygame

from game.engine.narration import Moment
from game.engine.sides import Side
from game.geometry.plane import Point, lerp
from game.ui.art import sprites
from game.ui.art.svg import render
from game.ui.board import placards
from game.ui.board.cue import Cue
from game.ui.board.particles import ease_out, glow, phase, ripple
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import NIGHT, TEXT, WHITE, faded, mix, side_colour

_DRAW_HEIGHT, _ORDER_DIE = 60, 34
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


def draw_from_bag(scene: Scene, cue: Cue, moment: Moment) -> None:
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
