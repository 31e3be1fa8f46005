"""Painting a large shape onto a translucent layer, only where it is in view."""

from contextlib import suppress
from typing import NamedTuple

import pygame
import shapely

from game.geometry.plane import Point, offset
from game.ui.art.brush import rings
from game.ui.board.camera import Camera
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import Colour, faded

MARGIN = 4  # Pixels beyond the clip, where the edges made by cutting a shape are not seen.

_Outlines = list[tuple[list[Point], bool]]
"""Corners in pixels, and whether they are those of a hole."""


class Placing(NamedTuple):
    """Where the whole table is on a canvas, in pixels."""

    table: pygame.Rect
    per_inch: float

    @classmethod
    def of(cls, canvas: Canvas, camera: Camera) -> "Placing":
        return cls(canvas.pixels(camera.table_rect), camera.zoom * canvas.scale)


def outlines_in_view(shape: shapely.Geometry, seen: pygame.Rect, placing: Placing) -> _Outlines:
    """The outlines of the part of a shape that is in view."""
    x, y = offset(placing.table.topleft, seen.topleft)
    window = x - MARGIN, y - MARGIN, x + seen.width + MARGIN, y + seen.height + MARGIN
    with suppress(shapely.GEOSException):  # It can fail on a sliver; then all is drawn.
        shape = shapely.clip_by_rect(shape, *(each / placing.per_inch for each in window))
    pieces = shapely.get_parts(shape)
    # The largest first, so that a hole never wipes out an island inside it.
    pieces = pieces[shapely.area(shapely.envelope(pieces)).argsort()[::-1]]
    return [
        ((ring * placing.per_inch - (x, y)).tolist(), index > 0)
        for piece in pieces
        for index, ring in enumerate(rings(piece))
        if len(ring) > 1
    ]


def new_layer(place: pygame.Rect, colour: Colour) -> pygame.Surface:
    """It is transparent but coloured, or smoothed lines would darken at their sides."""
    picture = pygame.Surface(place.size, pygame.SRCALPHA)
    picture.fill(faded(colour, 0))
    return picture


def fill_outlines(
    picture: pygame.Surface, outlines: _Outlines, colour: Colour, holes: Colour | None = None
) -> None:
    """Holes are cleared, unless they are given a colour."""
    holes = holes or faded(colour, 0)
    for corners, is_hole in outlines:
        if len(corners) > 2:
            pygame.draw.polygon(picture, holes if is_hole else colour, corners)


def trace_outlines(
    picture: pygame.Surface, outlines: _Outlines, colour: Colour, width: int
) -> None:
    for corners, _ in outlines:
        if width > 1:
            pygame.draw.lines(picture, colour, False, corners, width)
        else:
            pygame.draw.aalines(picture, colour, False, corners)
