"""The still form of a battle's moments, for when animations are off."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from game.engine.events import Event
from game.engine.narration import Moment, MomentKind
from game.engine.sides import Side
from game.formats.lengths import Verbatim
from game.ui.board import placards
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import GOLD, TEXT, side_colour


def draw_stills(scene: Scene, moments: Sequence[tuple[Event, Moment]]) -> None:
    """Each is a plate that stays until the next decision."""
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
