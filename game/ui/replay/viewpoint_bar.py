"""The switch above a replay's table: the truth, or what Red, Blue or both knew (F9)."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.formats.text import capitalised
from game.match.viewpoints import Viewpoint
from game.ui.replay.session import ReplaySession
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.theme import GAP
from game.ui.toolkit.widgets import UiAction, button

HEIGHT = 40
_WIDEST = 184


def draw_viewpoint_bar(
    gui: Gui, rect: FRect, session: ReplaySession, choose: Callable[[Viewpoint], object]
) -> None:
    gui.panel("viewpoint bar", rect, theme.NIGHT)
    pitch = min((rect.width - GAP) / len(Viewpoint), _WIDEST)
    left = rect.centerx - (pitch * len(Viewpoint) - GAP) / 2
    for index, each in enumerate(Viewpoint):
        action = UiAction(
            f"view {each}",
            capitalised(each.in_words),
            partial(choose, each),
            str(index + 1),
            refusal=session.refusal_of(each),
            is_main=each is session.viewpoint,
        )
        place = FRect(left + index * pitch, rect.top + 6, pitch - GAP, HEIGHT - 10)
        button(gui, place, action, theme.side_colour(each.side) if each.side else theme.GOLD)
