"""A brush that paints colour and height together, so that everything casts a true shadow."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from math import ceil, floor
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.plane import Bounds, Point
from game.ui.art.brush import Brush, polygons, rings
from game.ui.art.polygon_fill import fill_outline, strips
from game.ui.art.terrain.colours import blend
from game.ui.art.terrain.lighting import HeightMap
from game.ui.art.terrain.noise import Field, cell_lots, clouds, ramp
from game.ui.art.terrain.sets import Style
from game.ui.art.terrain.shapes import unit
from game.ui.toolkit.theme import Colour

_LEAST_DETAIL = 2.2  # Pixels of the finished picture. Anything finer would be noise.
_LEAST_SPACING = 4.5  # Likewise, between scattered things.
_MOST_SCATTERED = 9000
_MASK = (255, 0, 255)
_ROW_HEIGHT = 0.87  # Of a triangular grid, as a share of its spacing.
_MOST_TEXELS = 40_000  # Of one patch of weathering.


class Spot(NamedTuple):
    """A place, with three numbers from 0 to 1 for whatever is put there."""

    at: complex
    size: float
    turn: float
    hue: float


class ReliefBrush(Brush):
    """Places are complex numbers. A `top` is the height of what is painted, in levels."""

    def __init__(
        self,
        surface: pygame.Surface,
        origin: Point,
        per_inch: float,
        style: Style,
        heights: HeightMap | None = None,
        oversampling: int = 1,
    ) -> None:
        super().__init__(surface, origin, per_inch)
        self.style, self.heights = style, heights
        self.fineness = per_inch / oversampling
        """Pixels to an inch in the finished picture."""
        self.seen: Bounds = self.view.bounds
        """All that shows or may cast a shadow into view."""
        self.stamps: dict[object, pygame.Surface] = {}
        """Small pictures at this scale, such as trees."""
        self._corner = complex(*origin)
        if heights:
            self.seen = heights.bounds

    def shows(self, inches: float) -> bool:
        """Whether detail of that size can be made out."""
        return inches * self.fineness >= _LEAST_DETAIL

    def enlargement(self, step: float) -> float:
        """How much larger, and further apart, things must be for a `scatter` of them to show."""
        return max(1.01 * _LEAST_SPACING / (step * self.fineness), 1)

    def is_near(self, at: complex, margin: float = 1) -> bool:
        left, top, right, bottom = self.seen
        return left - margin < at.real < right + margin and top - margin < at.imag < bottom + margin

    def pixels(self, places: Sequence[complex]) -> list[Point]:
        (x, y), scale = self.origin, self.per_inch
        return [((each.real - x) * scale, (each.imag - y) * scale) for each in places]

    def poly(self, ring: Sequence[complex], colour: Colour, top: float | None = None) -> None:
        pygame.draw.polygon(self.surface, colour, self.pixels(ring))
        if top is not None and self.heights:
            self.heights.poly(ring, top)

    def disc(self, at: complex, radius: float, colour: Colour, top: float | None = None) -> None:
        middle = (at - self._corner) * self.per_inch
        size = max(radius * self.per_inch, 1)
        pygame.draw.circle(self.surface, colour, (middle.real, middle.imag), size)
        if top is not None and self.heights:
            self.heights.disc(at, radius, top)

    def hoop(self, at: complex, radius: float, colour: Colour, width: float) -> None:
        thickness = max(round(width * self.per_inch), 1)
        size = (radius + width / 2) * self.per_inch
        pygame.draw.circle(self.surface, colour, self.pixels([at])[0], size, thickness)

    def bar(
        self, start: complex, end: complex, width: float, colour: Colour, top: float | None = None
    ) -> None:
        """A thick line with square ends."""
        side = unit(end - start) * 0.5j * width
        self.poly((start - side, end - side, end + side, start + side), colour, top)

    def path(self, places: Sequence[complex], colour: Colour, width: float) -> None:
        """A thin line."""
        thickness = max(round(width * self.per_inch), 1)
        pygame.draw.lines(self.surface, colour, False, self.pixels(places), thickness)

    def area(self, shape: BaseGeometry, colour: Colour, top: float | None = None) -> None:
        self.fill(shape, colour)
        if top is not None:
            self.lift(shape, top)

    def lift(self, shape: BaseGeometry, top: float) -> None:
        """Give an area a height, and no colour."""
        if self.heights:
            for outline in _without_holes(shape):
                self.heights.outline(outline, top)

    def stamp(self, picture: pygame.Surface, at: complex) -> None:
        self.surface.blit(picture, picture.get_rect(center=self.pixels([at])[0]))

    @contextmanager
    def inside(self, shape: BaseGeometry) -> Iterator[None]:
        """Colour that is painted meanwhile stays within a shape, which keeps its outline exact."""
        surface, clip = self.surface, self.surface.get_clip()
        box = self.box_round(shape).clip(clip)
        kept = surface.subsurface(box).copy() if box else None
        surface.set_clip(box or (0, 0, 0, 0))
        yield
        surface.set_clip(clip)
        if kept:
            for outline in _without_holes(shape):
                corners = np.floor((outline - self.origin) * self.per_inch) - box.topleft
                fill_outline(kept, corners, _MASK)
            kept.set_colorkey(_MASK)
            surface.blit(kept, box)

    def weather(
        self,
        colour: Colour,
        opacity: float,
        inches: float,
        salt: int = 0,
        edge: Point = (-0.3, 1.6),
    ) -> None:
        """Blots of dust, rust or snow, `inches` across, over the shape that it is `inside`.

        They begin and reach their full opacity at the two levels of noise in `edge`.
        """
        box = self.surface.get_clip()
        if min(box.size) < 8 or not self.shows(inches / 4):
            return
        step = max(3, ceil((box.width * box.height / _MOST_TEXELS) ** 0.5))
        xs, ys = self.grid(box, step)
        texels = np.empty((len(ys), len(xs), 4), np.uint8)
        texels[...] = (*colour[2::-1], 0)
        texels[..., 3] = ramp(clouds(xs, ys, inches, salt), *edge) * (255 * opacity)
        self.lay(pygame.image.frombuffer(texels.data, (len(xs), len(ys)), "BGRA"), box, step)

    def glow(self, at: complex, radius: float, colour: Colour, opacity: float) -> None:
        """A soft round patch of light or soot."""
        size = round(2 * radius * self.per_inch)
        if size < 6 or not self.is_near(at, radius):
            return
        across = np.linspace(-1, 1, 25, dtype=np.float32) ** 2
        texels = np.empty((25, 25, 4), np.uint8)
        texels[...] = (*colour[2::-1], 0)
        texels[..., 3] = (1 - across - across[:, None]).clip(0) ** 2 * (255 * opacity)
        picture = pygame.image.frombuffer(texels.data, (25, 25), "BGRA")
        self.stretch(
            picture, (at.real - radius, at.imag - radius, at.real + radius, at.imag + radius)
        )

    def grid(self, box: pygame.Rect, step: int) -> tuple[Field, Field]:
        """Where every `step`th column and row of some pixels lies, in inches."""
        xs = np.arange(box.left, box.right + step, step, dtype=np.float32) / self.per_inch
        ys = np.arange(box.top, box.bottom + step, step, dtype=np.float32) / self.per_inch
        return xs + self.origin[0], ys + self.origin[1]

    def lay(self, texels: pygame.Surface, box: pygame.Rect, step: int, flags: int = 0) -> None:
        """Enlarge a picture that was made on a `grid`, a strip at a time to spare memory."""
        for strip in strips(pygame.Rect(0, 0, (texels.width - 1) * step, texels.height - 1), step):
            rows = texels.subsurface(0, strip.top, texels.width, strip.height + 1)
            large = pygame.transform.smoothscale(rows, (strip.width, strip.height * step))
            self.surface.blit(large, (box.left, box.top + strip.top * step), special_flags=flags)

    def scatter(
        self, shape: BaseGeometry | None, step: float, salt: int = 0, jitter: float = 0.6
    ) -> list[Spot]:
        """Places in view on a jittered grid, in a shape or anywhere. None if too fine to see."""
        if step * self.fineness < _LEAST_SPACING or (shape is not None and shape.is_empty):
            return []
        margins = np.array((-1, -1, 1, 1)) * step * 1.5
        seen, bounds = self.seen + margins, (shape.bounds if shape else self.seen) + margins
        left, top = np.maximum(seen[:2], bounds[:2]) / (step, step * _ROW_HEIGHT)
        right, bottom = np.minimum(seen[2:], bounds[2:]) / (step, step * _ROW_HEIGHT)
        grid = np.meshgrid(
            np.arange(floor(top), ceil(bottom)), np.arange(floor(left), ceil(right)), indexing="ij"
        )
        rows, columns = grid[0].ravel(), grid[1].ravel()
        lots = cell_lots(columns, rows, salt)
        xs = (columns + rows % 2 / 2 + (lots[:, 0] - 0.5) * jitter) * step
        ys = (rows + (lots[:, 1] - 0.5) * jitter) * step * _ROW_HEIGHT
        # The test prepares the shape, which another thread may be painting too.
        kept = np.flatnonzero(
            shapely.contains_xy(copy(shape), xs, ys) if shape else np.isfinite(xs)
        )
        if len(kept) > _MOST_SCATTERED:
            kept = kept[lots[kept, 4] * 97 % 1 < _MOST_SCATTERED / len(kept)]
        return list(map(Spot, (xs + 1j * ys)[kept].tolist(), *lots[kept, 2:].T.tolist()))

    def along_edge(self, shape: BaseGeometry, inset: float, step: float) -> list[Spot]:
        """Places in view just inside an outline, for small things that soften it."""
        found: list[Spot] = []
        if step * self.fineness < _LEAST_SPACING:
            return found
        for ring in shapely.get_parts(shape.buffer(-inset, 2).boundary):
            count = np.arange(min(int(ring.length / step), _MOST_SCATTERED))
            lots = cell_lots(count, count // 7, 9)
            marks = shapely.line_interpolate_point(ring, (count + lots[:, 0] * 0.7) * step)
            at = (shapely.get_coordinates(marks) @ (1, 1j)).tolist()
            found += map(Spot, at, *lots[:, 2:].T.tolist())
        return [each for each in found if self.is_near(each.at)]

    def weathered(self, colour: Colour, share: float = 0.15) -> Colour:
        """With some of the ground's dust on it, which makes all things belong to one table."""
        return blend(colour, self.style.ground.dust, share)

    def box_round(self, shape: BaseGeometry) -> pygame.Rect:
        if shape.is_empty:
            return pygame.Rect()
        left, top, right, bottom = shape.bounds
        (x, y), (far_x, far_y) = self.to_pixels((left, top)), self.to_pixels((right, bottom))
        return pygame.Rect(floor(x), floor(y), ceil(far_x - x) + 1, ceil(far_y - y) + 1)


def _without_holes(shape: BaseGeometry) -> Iterator[np.typing.NDArray[np.float64]]:
    for part in polygons(shape):
        if len(outlines := rings(part)) == 1:
            yield outlines[0]
        else:
            yield from (rings(e)[0] for e in polygons(shapely.constrained_delaunay_triangles(part)))
