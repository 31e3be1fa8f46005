"""The lab screen's warnings: a banner above the verdict, and a tab that has them all."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.lab.missions.warnings import Doubt
from game.rules.wording import count
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui
from game.ui.toolkit.scrolling import BAR_WIDTH, ScrollView
from game.ui.toolkit.theme import DIM, GAP, GOLD, PAD, SMALL
from game.ui.toolkit.widgets import draw_keycap

BANNER = 50


def draw_banner(
    gui: Gui, rect: FRect, warnings: Sequence[Doubt], is_playing: bool, show: Callable[[], object]
) -> None:
    is_on = gui.add(Control("warnings", rect, show, ("w",)))
    gui.box(rect, theme.HOVER if is_on else theme.PANEL, 8, GOLD)
    gui.icon("warning", (rect.left + 24, rect.centery), 20, GOLD)
    left, room = rect.left + 46, rect.width - 88
    title = count(len(warnings), "warning") + " so far" * is_playing
    gui.text(title, (left, rect.top + 16), colour=GOLD, bold=True, room=room)
    gui.text(warnings[0].headline, (left, rect.top + 35), SMALL, room=room)
    draw_keycap(gui, "W", (rect.right - 32, rect.centery))


def draw_warnings(gui: Gui, rect: FRect, warnings: Sequence[Doubt], view: ScrollView) -> None:
    room = rect.width - BAR_WIDTH
    height = sum(
        gui.height_of(each.headline, room) + gui.height_of(each.hint, room, SMALL) + PAD
        for each in warnings
    )
    view.draw(gui, rect, height + GAP, partial(_draw_all, gui, warnings))


def _draw_all(gui: Gui, warnings: Sequence[Doubt], rect: FRect) -> None:
    y = rect.top + GAP
    for each in warnings:
        y = gui.paragraph(each.headline, (rect.left, y), rect.width, colour=GOLD)
        y = gui.paragraph(each.hint, (rect.left, y), rect.width, SMALL, DIM) + PAD
