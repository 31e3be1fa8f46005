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
from game.ui.board.table_pictures import thumbnail
from game.ui.toolkit import theme
from game.ui.toolkit.background import PAINT_WORKER, submit
from game.ui.toolkit.canvas import Canvas


@dataclass(frozen=True, eq=False)
class SaveCard:
    path: Path
    written: datetime
    preview: saves.SavePreview | None
    problem: str = ""
    """Why it has no preview."""

    @property
    def title(self) -> str:
        return (self.preview.state.mission.title if self.preview else "") or self.path.name

    @property
    def is_over(self) -> bool:
        return bool(self.preview and self.preview.state.result)

    @property
    def status(self) -> str:
        if not (preview := self.preview):
            return "This file cannot be opened"
        stage = verdict(preview) if self.is_over else turn_name(preview.state.turn)
        return f"{preview.ruleset.title}  ·  {stage}"

    @property
    def when(self) -> str:
        days = (date.today() - self.written.date()).days
        day = {0: "Today", 1: "Yesterday"}.get(days, f"{self.written:%d %b %Y}")
        return f"{day}, {self.written:%H:%M}"


def card_of(path: Path) -> SaveCard:
    """The file is read again only when it has changed."""
    try:
        return _read(path, path.stat().st_mtime_ns)
    except OSError as error:
        return SaveCard(path, datetime.now(), None, f"{path}: cannot be read: {error.strerror}")


def draw_thumbnail(canvas: Canvas, card: SaveCard, room: FRect) -> None:
    canvas.box(room, theme.NIGHT, 4)
    if card.preview:
        width, height = card.preview.state.board.size
        longer = min(room.width / width, room.height / height) * max(width, height)
        # A picture that fails must not keep the player from the menu, or from the other saves.
        if (painting := _thumbnail(card, canvas.px(longer))).done() and not painting.exception():
            canvas.stamp(painting.result(), room.center)
    else:
        canvas.icon("cross", room.center, 24, theme.BAD)


@lru_cache(maxsize=64)
def _read(path: Path, nanoseconds: int) -> SaveCard:
    written = datetime.fromtimestamp(nanoseconds / 1e9)
    try:
        return SaveCard(path, written, saves.read_preview(path))
    except SnapfireError as error:
        return SaveCard(path, written, None, str(error))


@lru_cache(maxsize=32)
def _thumbnail(card: SaveCard, pixels: int) -> Future[pygame.Surface]:
    """In the background, so that the menu need not wait for it."""
    assert card.preview
    return submit(PAINT_WORKER, thumbnail, card.preview.ruleset, card.preview.state, pixels)
