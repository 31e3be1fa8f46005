"""Painting in table inches onto part of a picture. Shapes are Shapely's."""

from collections.abc import Iterable, Iterator
from math import ceil
from random import Random

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.affinity import translate

from game.geometry.plane import Bounds, Point
from game.ui.art.filling import fill_outline
from game.ui.toolkit.theme import Colour, faded

SUN = (0.42, 0.5)
"""Where the shadow of something one level high falls."""
SHADOW = faded((8, 10, 20), 0.38)
_STRIP = 750_000  # Pixels.


def parts(shape: shapely.Geometry) -> Iterable[shapely.Geometry]:
    # Most shapes are single, and asking Shapely for their parts is slow.
    is_single = isinstance(shape, shapely.Polygon | shapely.LineString)
    return [shape] if is_single else shapely.get_parts(shape).tolist()


def polygons(shape: shapely.Geometry) -> Iterator[shapely.Polygon]:
    return (
        each for each in parts(shape) if isinstance(each, shapely.Polygon) and not each.is_empty
    )


def rings(part: shapely.Geometry) -> list[NDArray[np.float64]]:
    """The corners of a line or of a polygon's outline, and then those of each hole."""
    lines = shapely.get_rings(part) if shapely.get_num_interior_rings(part) else [part]
    return [shapely.get_coordinates(line) for line in lines]


def scatter(shape: shapely.Geometry, step: float, random: Random, most: int = 4000) -> list[Point]:
    """Points spread evenly but irregularly inside a shape."""
    if shapely.is_empty(shape):
        return []
    left, top, right, bottom = shapely.bounds(shape).tolist()
    step = max(step, ((right - left) * (bottom - top) / most) ** 0.5)
    points = [
        (
            left + (i + j % 2 / 2 + random.uniform(-0.3, 0.3)) * step,
            top + (j + random.uniform(0, 0.6)) * step * 0.87,
        )
        for j in range(int((bottom - top) / step / 0.87) + 1)
        for i in range(int((right - left) / step) + 1)
    ]
    inside = shapely.contains_xy(shape, *zip(*points, strict=True))
    return [point for point, is_inside in zip(points, inside, strict=True) if is_inside]


class Brush:
    def __init__(self, surface: pygame.Surface, origin: Point, per_inch: float) -> None:
        self.surface = surface
        self.origin = origin
        self.per_inch = per_inch
        right, bottom = origin[0] + surface.width / per_inch, origin[1] + surface.height / per_inch
        self.view = shapely.box(*origin, right, bottom)

    def place(self, point: Point) -> Point:
        return (point[0] - self.origin[0]) * self.per_inch, (
            point[1] - self.origin[1]
        ) * self.per_inch

    def fill(self, shape: shapely.Geometry, colour: Colour) -> None:
        for polygon in polygons(shape):
            outlines = [(ring - self.origin) * self.per_inch for ring in rings(polygon)]
            if len(colour) == 3 and len(outlines) == 1:
                fill_outline(self.surface, outlines[0], colour)
                continue
            (left, top), (right, bottom) = outlines[0].min(0), outlines[0].max(0)
            place = pygame.Rect(left, top, right - left + 2, bottom - top + 2)
            for strip in _strips(place.clip(self.surface.get_rect())):
                sheet = pygame.Surface(strip.size, pygame.SRCALPHA)
                for index, ring in enumerate(outlines):
                    corners = np.floor(ring) - strip.topleft
                    fill_outline(sheet, corners, (0, 0, 0, 0) if index else colour)
                self.surface.blit(sheet, strip)

    def stroke(self, shape: shapely.Geometry, colour: Colour, width: float) -> None:
        """Along a line, or round an area."""
        thickness = max(round(width * self.per_inch), 1)
        for part in parts(shape):
            for line in rings(part):
                if len(line) > 1:
                    points = ((line - self.origin) * self.per_inch).tolist()
                    pygame.draw.lines(self.surface, colour, False, points, thickness)

    def cast_shadow(self, shape: shapely.Geometry, height: float) -> None:
        reach = min(height, 4)
        steps = [translate(shape, SUN[0] * reach * i / 6, SUN[1] * reach * i / 6) for i in range(7)]
        self.fill(shapely.union_all(steps).buffer(0.15).buffer(-0.13), SHADOW)

    def dot(self, at: Point, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self.surface, colour, self.place(at), max(radius * self.per_inch, 1))

    def dash(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        thickness = max(round(width * self.per_inch), 1)
        pygame.draw.line(self.surface, colour, self.place(start), self.place(end), thickness)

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
            x, y = map(int, self.place((over[0] + crop.x / across, over[1] + crop.y / down)))
            for strip in _strips(pygame.Rect(x, y, width, height)):
                rows = tall.subsurface(0, strip.y - y, crop.width, strip.height)
                large = pygame.transform.smoothscale(rows, strip.size)
                self.surface.blit(large, strip, special_flags=pygame.BLEND_RGB_ADD if glow else 0)


def _strips(place: pygame.Rect) -> Iterator[pygame.Rect]:
    """A large picture is worked on a strip at a time, to spare memory."""
    rows = max(_STRIP // max(place.width, 1), 1)
    for top in range(place.top, place.bottom, rows) if place else ():
        yield pygame.Rect(place.left, top, place.width, min(rows, place.bottom - top))
