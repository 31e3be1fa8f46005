"""What the menu and the list of saves show of a save, without opening it."""

from concurrent.futures import Future
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path

import pygame
from pygame import FRect

from game.engine.errors import SnapfireError
from game.match import saves
from game.match.replay import turn_name
from game.reports.battle_summary import verdict
from game.ui.board.snapshots import thumbnail
from game.ui.toolkit import theme
from game.ui.toolkit.background import PAINTER, wake_window
from game.ui.toolkit.canvas import Canvas


@dataclass(frozen=True, eq=False)
class Card:
    path: Path
    written: datetime
    glance: saves.Glance | None
    problem: str = ""
    """Why it has no glance."""

    @property
    def title(self) -> str:
        return (self.glance.state.mission.title if self.glance else "") or self.path.name

    @property
    def is_over(self) -> bool:
        return bool(self.glance and self.glance.state.result)

    @property
    def status(self) -> str:
        if not (glance := self.glance):
            return "This file cannot be opened"
        stage = verdict(glance) if self.is_over else turn_name(glance.state.turn)
        return f"{glance.ruleset.title}  ·  {stage}"

    @property
    def when(self) -> str:
        days = (date.today() - self.written.date()).days
        day = {0: "Today", 1: "Yesterday"}.get(days, f"{self.written:%d %b %Y}")
        return f"{day}, {self.written:%H:%M}"


def card_of(path: Path) -> Card:
    """The file is read again only when it has changed."""
    try:
        return _read(path, path.stat().st_mtime_ns)
    except OSError as error:
        return Card(path, datetime.now(), None, f"{path}: cannot be read: {error.strerror}")


def draw_thumbnail(canvas: Canvas, card: Card, room: FRect) -> None:
    canvas.box(room, theme.NIGHT, 4)
    if card.glance:
        width, height = card.glance.state.board.size
        longer = min(room.width / width, room.height / height) * max(width, height)
        if (painting := _thumbnail(card, canvas.px(longer))).done():
            canvas.stamp(painting.result(), room.center)
    else:
        canvas.icon("cross", room.center, 24, theme.BAD)


@lru_cache(maxsize=64)
def _read(path: Path, nanoseconds: int) -> Card:
    written = datetime.fromtimestamp(nanoseconds / 1e9)
    try:
        return Card(path, written, saves.glance(path))
    except SnapfireError as error:
        return Card(path, written, None, str(error))


@lru_cache(maxsize=32)
def _thumbnail(card: Card, pixels: int) -> Future[pygame.Surface]:
    """In the background, so that the menu need not wait for it."""
    assert card.glance
    painting = PAINTER.submit(thumbnail, card.glance.ruleset, card.glance.state, pixels)
    painting.add_done_callback(wake_window)
    return painting
