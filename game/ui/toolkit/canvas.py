"""Anti-aliased drawing in layout units, which the UI scale turns into pixels."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import pairwise
from math import dist

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from game.formats.lengths import IN_INCHES, Lengths, Verbatim
from game.formats.side_names import COLOURS, SideNames
from game.geometry.plane import Point, heading, shifted
from game.ui.art import sprites
from game.ui.art.polygon_fill import blend_outlines, bounding_rect
from game.ui.toolkit import typography
from game.ui.toolkit.theme import BODY, TEXT, Colour

LEADING = 1.38  # From one line of text to the next, in font sizes.
_DASH_PITCH = 1.8  # From one dash to the next, in dashes.
_FEW_POINTS = 8  # Points that are quicker to handle one by one than as an array.

Outline = Sequence[Point] | NDArray[np.float64]


class Canvas:
    def __init__(
        self,
        surface: pygame.Surface,
        scale: float,
        lengths: Lengths = IN_INCHES,
        sides: SideNames = COLOURS,
    ) -> None:
        self.surface = surface
        self.scale = scale
        self.lengths = lengths
        self.sides = sides
        self.area = FRect(0, 0, surface.width / scale, surface.height / scale)

    def pixels(self, rect: FRect) -> pygame.Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    def px(self, size: float) -> int:
        return max(round(size * self.scale), 1)

    def clipped(self, rect: FRect) -> AbstractContextManager[None]:
        return self.clipped_to_pixels(self.pixels(rect))

    @contextmanager
    def clipped_to_pixels(self, rect: pygame.Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(rect.clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def box(self, rect: FRect, fill: Colour, radius: float = 0, edge: Colour | None = None) -> None:
        place = self.pixels(rect)
        if place.width <= 0 or place.height <= 0:
            return
        if not radius and not edge and len(fill) == 3:
            self.surface.fill(fill, place)
            return
        picture = sprites.box(place.size, fill, round(radius * self.scale), edge, self.px(1))
        self.surface.blit(picture, place)

    def stamp(self, picture: pygame.Surface, at: Point, opacity: float = 1.0) -> None:
        """Draw a picture centred on a point."""
        x, y = at[0] * self.scale - picture.width / 2, at[1] * self.scale - picture.height / 2
        picture.set_alpha(round(255 * opacity))
        self.surface.blit(picture, (round(x), round(y)))

    def icon(self, name: str, at: Point, size: float, colour: Colour = TEXT) -> None:
        self.stamp(sprites.icon(name, self.px(size), colour), at)

    def circle(self, at: Point, radius: float, colour: Colour, width: float = 0) -> None:
        centre = at[0] * self.scale, at[1] * self.scale
        thickness = self.px(width) if width else 0
        pygame.draw.aacircle(self.surface, colour, centre, radius * self.scale, thickness)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        corners = [(x * self.scale, y * self.scale) for x, y in points]
        pygame.draw.polygon(self.surface, colour, [(round(x), round(y)) for x, y in corners])
        pygame.draw.aalines(self.surface, colour, True, corners)

    def may_show(self, points: Outline) -> bool:
        """Whether a shape with these corners could reach the clip area."""
        reach = bounding_rect(self._scaled(points)).inflate(8, 8)
        return reach.colliderect(self.surface.get_clip())

    def line(self, points: Outline, colour: Colour, width: float = 1) -> None:
        scale, thickness = self.scale, self.px(width)
        if thickness == 1 and len(points) > 2:
            pygame.draw.aalines(self.surface, colour, False, self._scaled(points).tolist())
        elif len(points) > _FEW_POINTS:
            corners = self._scaled(points)
            self._strokes(corners[:-1], corners[1:], colour, thickness)
        else:
            for (x0, y0), (x1, y1) in pairwise(points):
                ends = (x0 * scale, y0 * scale), (x1 * scale, y1 * scale)
                pygame.draw.aaline(self.surface, colour, *ends, thickness)

    def dashes(self, points: Outline, colour: Colour, width: float = 1, dash: float = 6) -> None:
        corners, dash = self._scaled(points).view(complex).ravel(), dash * self.scale
        distances = np.concatenate(([0], np.abs(corners[1:] - corners[:-1]).cumsum()))
        along = np.arange(0, distances[-1], _DASH_PITCH * dash)
        starts, ends = (
            np.interp(each, distances, corners).view(float).reshape(-1, 2)
            for each in (along, along + dash)
        )
        self._strokes(starts, ends, colour, self.px(width))

    def arrow(
        self, start: Point, end: Point, colour: Colour, width: float = 1.5, head: float = 9
    ) -> None:
        (x, y), size = heading(start, end), min(head, dist(start, end))
        neck = shifted(end, (x, y), -size)
        self.line([start, neck], colour, width)
        self.polygon([end, *(shifted(neck, (-y, x), way * size) for way in (0.45, -0.45))], colour)

    def fill_area(self, rings: Sequence[Outline], colour: Colour) -> None:
        """Fill an outline, less the holes that follow it, with a translucent colour."""
        blend_outlines(self.surface, [*map(self._scaled, rings)], colour)

    def _scaled(self, points: Outline) -> NDArray[np.float64]:
        return np.asarray(points, dtype=np.float64) * self.scale

    def _strokes(
        self, starts: NDArray[np.float64], ends: NDArray[np.float64], colour: Colour, thickness: int
    ) -> None:
        """Draw many short lines, given in pixels, skipping those outside the clip area."""
        clip = self.surface.get_clip().inflate(2 * thickness + 2, 2 * thickness + 2)
        is_near = np.maximum(starts, ends) >= clip.topleft
        is_near &= np.minimum(starts, ends) <= clip.bottomright
        is_seen = is_near[:, 0] & is_near[:, 1]
        for start, end in zip(starts[is_seen].tolist(), ends[is_seen].tolist(), strict=True):
            pygame.draw.aaline(self.surface, colour, start, end, thickness)

    def shown(self, text: str) -> str:
        """All text but the `Verbatim` is converted so before it is measured, wrapped or drawn."""
        return self.lengths.convert(self.sides.convert(text))

    def width_of(self, text: str, size: float = BODY, bold: bool = False) -> float:
        return typography.width_of(self.shown(text), self.px(size), bold) / self.scale

    def size_to_fit(self, text: str, room: float, least: int, bold: bool = False) -> int:
        """The usual size, or a smaller one at which the text need not be cut."""
        sizes = range(BODY, least, -1)
        return next((size for size in sizes if self.width_of(text, size, bold) <= room), least)

    def shortened(self, text: str, room: float, size: float = BODY, bold: bool = False) -> Verbatim:
        return Verbatim(typography.shortened(self.shown(text), self.px(size), bold, self.px(room)))

    def caret_offset(self, text: str, index: int) -> float:
        return typography.caret_offset(text, index, self.px(BODY)) / self.scale

    def text(
        self,
        text: str,
        at: Point,
        size: float = BODY,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: float = 0.0,
        room: float | None = None,
    ) -> float:
        """Draw one line, vertically centred on `at`, and return its width.

        `align` is 0 for left and 1 for right. Text wider than `room` ends in an ellipsis.
        """
        text, pixels = self.shown(text), self.px(size)
        if room is not None:
            text = typography.shortened(text, pixels, bold, self.px(room) + 1)
        picture = typography.rendered(text, pixels, bold, colour)
        x, y = at[0] * self.scale - picture.width * align, at[1] * self.scale - picture.height / 2
        self.surface.blit(picture, (round(x), round(y)))
        return picture.width / self.scale

    def wrap(self, text: str, room: float, size: float = BODY, bold: bool = False) -> Sequence[str]:
        return typography.wrapped(self.shown(text), self.px(size), bold, self.px(room))

    def wrap_all(self, text: str, room: float, size: float = BODY) -> list[Verbatim]:
        """Without the limit on a text's length, for a page that scrolls."""
        parts = typography.in_parts(self.shown(text))
        return [
            line
            for e in parts
            for line in typography.wrapped(e, self.px(size), False, self.px(room))
        ]

    def height_of(self, text: str, room: float, size: float = BODY, max_lines: int = 99) -> float:
        """The height that `paragraph` would take."""
        return min(len(self.wrap(text, room, size)), max_lines) * size * LEADING

    def paragraph(
        self,
        text: str,
        at: Point,
        room: float,
        size: float = BODY,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        max_lines: int = 99,
    ) -> float:
        """Draw wrapped text with its top left corner at `at`, and return its bottom."""
        x, y = at
        lines = self.wrap(text, room, size, bold)
        if len(lines) > max_lines:
            lines = (*lines[: max_lines - 1], Verbatim(" ".join(lines[max_lines - 1 :])))
        for line in lines:
            self.text(line, (x, y + size * LEADING / 2), size, colour, bold=bold, room=room)
            y += size * LEADING
        return y
