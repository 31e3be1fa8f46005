"""Small pictures of a table's ground, painted on a worker so that a list never waits for them."""

from concurrent.futures import Future
from functools import lru_cache

import pygame
from pygame import FRect

from game.geometry.board import Board
from game.ui.art.terrain import paint_table
from game.ui.toolkit import theme
from game.ui.toolkit.background import PAINT_WORKER, submit
from game.ui.toolkit.canvas import Canvas

_PAINTED = 240  # Pixels across. On a smaller picture, stars and roads are a blur of noise.


def draw_small_table(canvas: Canvas, board: Board, rect: FRect) -> None:
    """The middle of the table, filling the rectangle, once it has been painted."""
    place = canvas.pixels(rect)
    painting = _painting(board, place.size)
    if painting.done() and not painting.exception():
        canvas.surface.blit(painting.result(), place)
    else:
        canvas.box(rect, theme.NIGHT)


@lru_cache(maxsize=48)
def _painting(board: Board, size: tuple[int, int]) -> Future[pygame.Surface]:
    return submit(PAINT_WORKER, _paint, board, size)


def _paint(board: Board, size: tuple[int, int]) -> pygame.Surface:
    width, height = _PAINTED, max(round(_PAINTED * size[1] / size[0]), 1)
    per_inch = max(width / board.size[0], height / board.size[1])
    origin = (board.size[0] - width / per_inch) / 2, (board.size[1] - height / per_inch) / 2
    return pygame.transform.smoothscale(paint_table((width, height), board, origin, per_inch), size)
