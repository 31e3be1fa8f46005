"""The painted table, kept between frames and repainted only when the camera comes to rest."""

from functools import lru_cache

import pygame
from pygame import FRect

from game.geometry.board import Board
from game.ui import theme
from game.ui.art.terrain import paint_table
from game.ui.board.camera import Camera
from game.ui.canvas import Canvas

_REST = 0.15
_FRAME = (((96, 74, 52), 10), ((66, 50, 37), 8), ((28, 22, 18), 2))


@lru_cache(maxsize=12)
def whole_table(board: Board, width: int) -> pygame.Surface:
    per_inch = width / board.size[0]
    return paint_table((width, max(round(board.size[1] * per_inch), 1)), board, (0, 0), per_inch)


def draw_thumbnail(canvas: Canvas, board: Board, room: FRect) -> Camera:
    camera = Camera(board.size)
    camera.look_through(room)
    place = canvas.pixels(camera.table_rect)
    canvas.surface.blit(whole_table(board, max(place.width, 1)), place)
    return camera


class Backdrop:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._overview: pygame.Surface | None = None
        self._sharp: pygame.Surface | None = None
        self._painted_for = self._wanted = (pygame.Rect(), pygame.Rect())
        self._still_for = 0.0

    def update(self, seconds: float) -> bool:
        """Returns whether a sharper picture is still to come."""
        self._still_for += seconds
        return self._painted_for != self._wanted

    def draw(self, canvas: Canvas, camera: Camera, area: FRect) -> None:
        table = canvas.pixels(camera.table_rect)
        seen = table.clip(canvas.pixels(area))
        for margin in _around(seen, canvas.pixels(area)):
            canvas.surface.fill(theme.NIGHT, margin)
        for colour, width in _FRAME:
            for edge in _around(table, canvas.pixels(camera.table_rect.inflate(width, width))):
                canvas.surface.fill(colour, edge.clip(canvas.pixels(area)))
        if not seen:
            return
        if (table, seen) != self._wanted:
            self._wanted, self._still_for = (table, seen), 0.0
        if self._painted_for != self._wanted and (self._still_for > _REST or not self._overview):
            per_inch = table.width / self._board.size[0]
            origin = (seen.x - table.x) / per_inch, (seen.y - table.y) / per_inch
            self._sharp = paint_table(seen.size, self._board, origin, per_inch)
            self._painted_for = self._wanted
            self._overview = self._sharp if seen == table else self._overview
        was_table, was_seen = self._painted_for
        if self._painted_for != self._wanted and self._overview:
            _enlarge(canvas.surface, self._overview, table, seen)
        if self._sharp and abs(was_table.width - table.width) <= 1:
            canvas.surface.blit(
                self._sharp, was_seen.move(table.x - was_table.x, table.y - was_table.y)
            )


def _around(inner: pygame.Rect, outer: pygame.Rect) -> list[pygame.Rect]:
    """The strips of one rectangle that lie outside another."""
    if not inner:
        return [outer]
    return [
        pygame.Rect(outer.topleft, (outer.width, inner.top - outer.top)),
        pygame.Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        pygame.Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        pygame.Rect(inner.topright, (outer.right - inner.right, inner.height)),
    ]


def _enlarge(
    surface: pygame.Surface, overview: pygame.Surface, table: pygame.Rect, seen: pygame.Rect
) -> None:
    ratio = overview.width / table.width
    corner = (seen.x - table.x) * ratio, (seen.y - table.y) * ratio
    crop = pygame.Rect(corner, (seen.width * ratio + 1, seen.height * ratio + 1))
    if crop := crop.clip(overview.get_rect()):
        surface.blit(pygame.transform.scale(overview.subsurface(crop), seen.size), seen)
