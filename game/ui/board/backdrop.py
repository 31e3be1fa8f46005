"""A cached picture of the terrain, repainted on a worker when the camera comes to rest."""

from concurrent.futures import Future
from functools import lru_cache

import pygame
import shapely
from pygame import FRect

from game.geometry.board import Board
from game.geometry.plane import Bounds, bounds_of
from game.geometry.shapes import polygons_in
from game.ui.art.terrain import REACH, paint_table
from game.ui.board.camera import Camera
from game.ui.board.surround import draw_surround
from game.ui.toolkit.background import PAINT_WORKER
from game.ui.toolkit.canvas import Canvas

_REST = 0.15  # Seconds for which the camera must be still.
_MOST_PATCHES = 12

_View = tuple[pygame.Rect, pygame.Rect]
"""Where the whole table is in the window, and the part of it that is seen."""


@lru_cache(maxsize=12)
def whole_table(board: Board, width: int) -> pygame.Surface:
    per_inch = width / board.size[0]
    return paint_table((width, max(round(board.size[1] * per_inch), 1)), board, (0, 0), per_inch)


def draw_thumbnail(canvas: Canvas, board: Board, room: FRect) -> Camera:
    camera = Camera(board.size)
    camera.set_viewport(room)
    place = canvas.pixels(camera.table_rect)
    canvas.surface.blit(whole_table(board, max(place.width, 1)), place)
    return camera


class Backdrop:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._overview: pygame.Surface | None = None
        self.sharp: pygame.Surface | None = None
        self._painted_for = self._wanted = (pygame.Rect(), pygame.Rect())
        self._still_for = 0.0
        self._painting: tuple[Future[pygame.Surface], _View] | None = None
        self._is_patched = False

    def show(self, board: Board) -> None:
        """Follow a change to the pieces at once, by painting only the ground round them (M3)."""
        if board is self._board:
            return
        was, self._board = self._board, board
        if board == was:
            return
        if self._painting:
            self._painting[0].cancel()
        self._painting, self._is_patched = None, bool(self.sharp)
        changed = _changed_areas(was, board)
        is_overview = self.sharp is self._overview
        if self._overview:
            whole = self._overview.get_rect()
            self._overview = self._patched(self._overview, (whole, whole), changed)
        if self.sharp:
            patched = self._overview if is_overview else None
            self.sharp = patched or self._patched(self.sharp, self._painted_for, changed)

    @property
    def _is_stale(self) -> bool:
        return self._is_patched or self._painted_for != self._wanted

    def update(self, seconds: float) -> bool:
        """Returns whether a sharper picture is still to come."""
        self._still_for += seconds
        return self._is_stale

    def draw(self, canvas: Canvas, camera: Camera, area: FRect) -> None:
        self.follow(canvas, camera, area)
        self.paint(canvas, camera, area)

    def follow(self, canvas: Canvas, camera: Camera, area: FRect) -> None:
        """Ask for this view. It is painted on a worker, unless there is nothing to show yet."""
        table = canvas.pixels(camera.table_rect)
        if not (seen := table.clip(canvas.pixels(area))):
            return
        if (table, seen) != self._wanted:
            self._wanted, self._still_for = (table, seen), 0.0
        if self._painting and self._painting[0].done():
            (picture, view), self._painting = self._painting, None
            self._keep(picture.result(), view)
        if not self._overview:
            self.sharpen()
        elif self._is_stale and self._still_for > _REST and not self._painting:
            self._painting = PAINT_WORKER.submit(self._picture_of, self._wanted), self._wanted

    def sharpen(self) -> None:
        """Paint the view that was last asked for, on this thread."""
        if self._is_stale:
            self._keep(self._picture_of(self._wanted), self._wanted)

    def paint(self, canvas: Canvas, camera: Camera, area: FRect) -> None:
        """Draw the best picture that there is so far, in its frame."""
        table, surface = canvas.pixels(camera.table_rect), canvas.surface
        seen = table.clip(canvas.pixels(area))
        draw_surround(canvas, table, canvas.pixels(area))
        was_table, was_seen = self._painted_for
        if self._painted_for != (table, seen) and self._overview:
            _draw_enlarged(surface, self._overview, table, seen.clip(surface.get_clip()))
        if self.sharp and abs(was_table.width - table.width) <= 1:
            surface.blit(self.sharp, was_seen.move(table.x - was_table.x, table.y - was_table.y))

    def _picture_of(self, view: _View) -> pygame.Surface:
        table, seen = view
        per_inch = table.width / self._board.size[0]
        origin = (seen.x - table.x) / per_inch, (seen.y - table.y) / per_inch
        return paint_table(seen.size, self._board, origin, per_inch)

    def _patched(self, picture: pygame.Surface, view: _View, areas: list[Bounds]) -> pygame.Surface:
        """A copy, since an `Underlay` tells that a picture is new by its identity."""
        (table, seen), picture = view, picture.copy()
        per_inch = table.width / self._board.size[0]
        for area in areas:
            left, top, right, bottom = (round(each * per_inch) for each in area)
            patch = pygame.Rect(left, top, right - left, bottom - top).move(table.topleft)
            if patch := patch.clip(seen):
                picture.blit(self._picture_of((table, patch)), patch.move(-seen.x, -seen.y))
        return picture

    def _keep(self, picture: pygame.Surface, view: _View) -> None:
        self.sharp, self._painted_for, self._is_patched = picture, view, False
        if view[0] == view[1]:
            self._overview = picture


def _changed_areas(old: Board, new: Board) -> list[Bounds]:
    """Boxes round all that may look different."""
    changed = set(old.terrain) ^ set(new.terrain)
    boxes = shapely.union_all([shapely.box(*bounds_of(each.points, REACH)) for each in changed])
    if len(parts := polygons_in(boxes)) > _MOST_PATCHES:
        return [boxes.bounds]
    return [part.bounds for part in parts]


def _draw_enlarged(
    surface: pygame.Surface, overview: pygame.Surface, table: pygame.Rect, seen: pygame.Rect
) -> None:
    if not seen:
        return
    ratio = overview.width / table.width
    corner = (seen.x - table.x) * ratio, (seen.y - table.y) * ratio
    crop = pygame.Rect(corner, (seen.width * ratio + 1, seen.height * ratio + 1))
    if crop := crop.clip(overview.get_rect()):
        surface.blit(pygame.transform.scale(overview.subsurface(crop), seen.size), seen)
