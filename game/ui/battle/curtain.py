"""The curtain's picture. It is drawn from the players' names alone, and from no position (F7)."""

from collections.abc import Callable

from pygame import FRect

from game.engine.sides import Side
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.widgets import UiAction, button, button_width

_FOLDS, _SHADES = 16, (0.1, 0.16, 0.2, 0.16, 0.1, 0.05)
_CARD, _BUTTON = (560, 250), (300, 50)


def draw_curtain(
    gui: Gui, side: Side, lift: Callable[[], object], menu: UiAction, share: UiAction | None
) -> None:
    """Only its button lifts it, or its colour's initial: no key that gives an answer does."""
    whole, colour = gui.area, theme.side_colour(side)
    gui.panel("curtain", whole, theme.NIGHT)
    strips = _SHADES * _FOLDS
    width = whole.width / len(strips)
    for index, shade in enumerate(strips):
        strip = FRect(whole.left + index * width, whole.top, width + 1, whole.height)
        gui.box(strip, theme.mix(theme.NIGHT, colour, shade))
    card = FRect((0, 0), _CARD)
    card.center = whole.center
    gui.box(card, theme.PANEL, 12, colour)
    x, room = card.centerx, card.width - 40
    gui.icon("hidden", (x, card.top + 40), 32, colour)
    title = f"For {gui.sides[side]} only"
    draw_side_name(gui, side, (x, card.top + 88), theme.TITLE, words=title, align=0.5, room=room)
    words = f"Wait for {gui.sides[side.other]} to look away."
    gui.text(words, (x, card.top + 126), colour=theme.DIM, align=0.5, room=room)
    place = FRect((0, 0), _BUTTON)
    place.midbottom = x, card.bottom - 32
    action = UiAction("lift curtain", "Lift the curtain", lift, side.value[0], is_main=True)
    button(gui, place, action, colour)
    if share:
        place = FRect(0, card.bottom + 16, button_width(gui, share), _BUTTON[1])
        button(gui, place.move(x - place.centerx, 0), share, colour)
    button(gui, FRect(whole.right - theme.PAD - 32, whole.top + 6, 32, 30), menu)
    gui.bind(menu.act, "escape")
