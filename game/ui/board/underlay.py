"""The terrain and the shapes that lie flat on it, cached as one picture between frames.

While the camera moves, the picture is slid or stretched, and only what comes into view is painted.
"""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.geometry.board import Board
from game.ui.board.backdrop import Backdrop
from game.ui.board.camera import Camera
from game.ui.board.layers import Placing
from game.ui.board.shapes import Shape
from game.ui.board.surround import around
from game.ui.toolkit.canvas import Canvas

_REST = 0.1  # Seconds for which the camera must be still before all is repainted.
_MOST_STRETCH = 2.5


class Underlay:
    def __init__(self, board: Board) -> None:
        self._backdrop = Backdrop(board)
        self._picture = pygame.Surface((0, 0))
        self._contents: object = None
        self._placing = Placing(pygame.Rect(), 1)
        self.painted_at = 1.0
        """The pixels to an inch when all of it was last painted."""
        self._still_for: float | None = None
        """Seconds since the camera last moved; None if it has not since all was painted."""

    def show(self, board: Board) -> None:
        """The board as it is now, which may have changed since the last frame (M3)."""
        self._backdrop.show(board)

    def update(self, seconds: float) -> bool:
        """Returns whether a sharper picture is still to come."""
        if self._still_for is not None:
            self._still_for += seconds
        return self._backdrop.update(seconds) or self._still_for is not None

    def draw(self, canvas: Canvas, camera: Camera, area: FRect, shapes: Sequence[Shape]) -> None:
        self._backdrop.follow(canvas, camera, area)
        if not (seen := canvas.pixels(area).clip(canvas.surface.get_clip())):
            self.painted_at, self._still_for = camera.zoom * canvas.scale, None
            return
        if self._picture.size != canvas.surface.size:
            self._picture, self._contents = pygame.Surface(canvas.surface.size, depth=32), None
        contents = seen, canvas.scale, self._backdrop.sharp, tuple(shapes)
        placing, own = Placing.of(canvas, camera), Canvas(self._picture, canvas.scale)
        for gap in self._reuse(contents, placing, seen):
            with own.clipped_to_pixels(gap):
                self._backdrop.paint(own, camera, area)
                for shape in shapes:
                    shape.paint(own, placing)
        self._contents, self._placing = contents, placing
        canvas.surface.blit(self._picture, seen, seen)

    def _reuse(self, contents: object, placing: Placing, seen: pygame.Rect) -> list[pygame.Rect]:
        """Reuse what can be of the last picture. Returns the parts that are left to paint."""
        stretch = placing.per_inch / self.painted_at
        if contents == self._contents and 1 / _MOST_STRETCH < stretch < _MOST_STRETCH:
            if placing != self._placing:
                self._still_for = 0
                return [*filter(None, around(self._move(placing, seen), seen))]
            if self._still_for is None or self._still_for < _REST:
                return []
        self.painted_at, self._still_for = placing.per_inch, None
        return [seen]

    def _move(self, placing: Placing, seen: pygame.Rect) -> pygame.Rect:
        """Move the part of the table that was in view to its new place, and return that."""
        was, now, picture = self._placing, placing, self._picture
        target = _transformed(was.table.clip(seen), was, now).clip(seen).clip(now.table)
        source = _transformed(target, now, was).clip(seen)
        if not (source and target):
            return pygame.Rect()
        if now.per_inch == was.per_inch:
            picture.set_clip(seen)
            picture.scroll(target.x - source.x, target.y - source.y)
            picture.set_clip(None)
        else:
            picture.blit(pygame.transform.scale(picture.subsurface(source), target.size), target)
        return target


def _transformed(rect: pygame.Rect, one: Placing, other: Placing) -> pygame.Rect:
    """The same part of the table, under another placing."""
    ratio = other.per_inch / one.per_inch
    left, top = (rect.x - one.table.x) * ratio, (rect.y - one.table.y) * ratio
    moved = pygame.Rect([round(each) for each in (left, top, rect.w * ratio, rect.h * ratio)])
    return moved.move(other.table.topleft)
