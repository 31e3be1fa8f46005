"""Painting Shapely shapes, given in inches, onto a picture of part of the table."""

from collections.abc import Iterable, Iterator
from math import ceil

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray

from game.geometry.plane import Bounds, Point, offset
from game.ui.art.polygon_fill import blend_outlines, fill_outline, strips
from game.ui.toolkit.theme import Colour


def _parts(shape: shapely.Geometry) -> Iterable[shapely.Geometry]:
    # Most shapes are single, and asking Shapely for their parts is slow.
    is_single = isinstance(shape, shapely.Polygon | shapely.LineString)
    return [shape] if is_single else shapely.get_parts(shape).tolist()


def polygons(shape: shapely.Geometry) -> Iterator[shapely.Polygon]:
    return (each for each in _parts(shape) if isinstance(each, shapely.Polygon) and each)


def rings(part: shapely.Geometry) -> list[NDArray[np.float64]]:
    """The corners of a line or of a polygon's outline, and then those of each hole."""
    lines = shapely.get_rings(part) if shapely.get_num_interior_rings(part) else [part]
    return [shapely.get_coordinates(line) for line in lines]


class Brush:
    def __init__(self, surface: pygame.Surface, origin: Point, per_inch: float) -> None:
        self.surface = surface
        self.origin = origin
        self.per_inch = per_inch
        right, bottom = origin[0] + surface.width / per_inch, origin[1] + surface.height / per_inch
        self.view = shapely.box(*origin, right, bottom)

    def to_pixels(self, point: Point) -> Point:
        x, y = offset(self.origin, point)
        return x * self.per_inch, y * self.per_inch

    def fill(self, shape: shapely.Geometry, colour: Colour) -> None:
        for polygon in polygons(shape):
            outlines = [(ring - self.origin) * self.per_inch for ring in rings(polygon)]
            if len(colour) == 3 and len(outlines) == 1:
                fill_outline(self.surface, outlines[0], colour)
            else:
                blend_outlines(self.surface, outlines, colour)

    def stroke(self, shape: shapely.Geometry, colour: Colour, width: float) -> None:
        """Draw a line, or the outline of an area."""
        thickness = max(round(width * self.per_inch), 1)
        for part in _parts(shape):
            for line in rings(part):
                if len(line) > 1:
                    points = ((line - self.origin) * self.per_inch).tolist()
                    pygame.draw.lines(self.surface, colour, False, points, thickness)

    def dot(self, at: Point, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self.surface, colour, self.to_pixels(at), max(radius * self.per_inch, 1))

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        thickness = max(round(width * self.per_inch), 1)
        ends = self.to_pixels(start), self.to_pixels(end)
        pygame.draw.line(self.surface, colour, *ends, thickness)

    def stretch(self, picture: pygame.Surface, over: Bounds, glow: bool = False) -> None:
        """Lay a picture over part of the table, enlarging only what is in view."""
        across, down = picture.width / (over[2] - over[0]), picture.height / (over[3] - over[1])
        left, top, right, bottom = self.view.bounds
        corner = (left - over[0]) * across - 1, (top - over[1]) * down - 1
        crop = pygame.Rect(corner, ((right - left) * across + 4, (bottom - top) * down + 4))
        if crop := crop.clip(picture.get_rect()):
            inches = crop.width / across, crop.height / down
            width, height = (ceil(side * self.per_inch) + 2 for side in inches)
            tall = pygame.transform.smoothscale(picture.subsurface(crop), (crop.width, height))
            x, y = map(int, self.to_pixels((over[0] + crop.x / across, over[1] + crop.y / down)))
            for strip in strips(pygame.Rect(x, y, width, height)):
                rows = tall.subsurface(0, strip.y - y, crop.width, strip.height)
                large = pygame.transform.smoothscale(rows, strip.size)
                self.surface.blit(large, strip, special_flags=pygame.BLEND_RGB_ADD if glow else 0)
