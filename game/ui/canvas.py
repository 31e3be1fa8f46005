"""Anti-aliased drawing in layout units, which the UI scale turns into pixels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from math import dist

import numpy as np
import pygame
from pygame import FRect

from game.geometry.plane import Point, heading, shifted
from game.ui import lettering
from game.ui.art import sprites
from game.ui.theme import BODY, TEXT, Colour

LEADING = 1.38
_LARGEST_KEPT = 400_000  # Pixels, so that the washes that are kept take 25 MB at most.

Outline = tuple[Point, ...]


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float) -> None:
        self.surface = surface
        self.scale = scale
        self.area = FRect(0, 0, surface.width / scale, surface.height / scale)

    def pixels(self, rect: FRect) -> pygame.Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    def px(self, size: float) -> int:
        return max(round(size * self.scale), 1)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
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

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        scale, thickness = self.scale, self.px(width)
        if thickness == 1 and len(points) > 2:
            corners = [(x * scale, y * scale) for x, y in points]
            pygame.draw.aalines(self.surface, colour, False, corners)
            return
        for (x0, y0), (x1, y1) in pairwise(points):
            ends = (x0 * scale, y0 * scale), (x1 * scale, y1 * scale)
            pygame.draw.aaline(self.surface, colour, *ends, thickness)

    def dashes(
        self, points: Sequence[Point], colour: Colour, width: float = 1, dash: float = 6
    ) -> None:
        thickness, corners = self.px(width), self._scaled(points)
        for start, end in _dashes(corners, dash * self.scale, self.surface.size):
            pygame.draw.aaline(self.surface, colour, start, end, thickness)

    def arrow(
        self, start: Point, end: Point, colour: Colour, width: float = 1.5, head: float = 9
    ) -> None:
        (x, y), size = heading(start, end), min(head, dist(start, end))
        neck = shifted(end, (x, y), -size)
        self.line([start, neck], colour, width)
        self.polygon([end, *(shifted(neck, (-y, x), way * size) for way in (0.45, -0.45))], colour)

    def wash(self, rings: Sequence[Sequence[Point]], colour: Colour) -> None:
        """Fill an outline, less the holes that follow it, with a translucent colour."""
        scaled = tuple(map(self._scaled, rings))
        xs, ys = zip(*scaled[0], strict=True)
        place = pygame.Rect(min(xs), min(ys), max(xs) - min(xs) + 2, max(ys) - min(ys) + 2)
        if place := place.clip(self.surface.get_clip()):
            is_small = place.width * place.height < _LARGEST_KEPT
            paint = _kept_wash if is_small else _wash
            self.surface.blit(paint(scaled, place.topleft, place.size, colour), place)

    def _scaled(self, points: Sequence[Point]) -> Outline:
        scale = self.scale
        return tuple([(x * scale, y * scale) for x, y in points])

    def width_of(self, text: str, size: float = BODY, bold: bool = False) -> float:
        return lettering.width_of(text, self.px(size), bold) / self.scale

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
        """One line, centred on `at` from top to bottom. `align` is 0 for left and 1 for right.

        Returns its width.
        """
        pixels = self.px(size)
        if room is not None:
            text = lettering.shortened(text, pixels, bold, self.px(room) + 1)
        picture = lettering.rendered(text, pixels, bold, colour)
        x, y = at[0] * self.scale - picture.width * align, at[1] * self.scale - picture.height / 2
        self.surface.blit(picture, (round(x), round(y)))
        return picture.width / self.scale

    def wrap(self, text: str, room: float, size: float = BODY, bold: bool = False) -> Sequence[str]:
        return lettering.wrapped(text, self.px(size), bold, self.px(room))

    def paragraph(
        self,
        text: str,
        at: Point,
        room: float,
        size: float = BODY,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        most: int = 99,
    ) -> float:
        """Wrapped text from its top left corner, in at most so many lines. Returns its bottom."""
        x, y = at
        lines = self.wrap(text, room, size, bold)
        if len(lines) > most:
            lines = (*lines[: most - 1], " ".join(lines[most - 1 :]))
        for line in lines:
            self.text(line, (x, y + size * LEADING / 2), size, colour, bold=bold, room=room)
            y += size * LEADING
        return y


@lru_cache(maxsize=256)
def _dashes(corners: Outline, dash: float, window: tuple[int, int]) -> list[tuple[Point, Point]]:
    """The ends of those that are in the window."""
    points = np.array(corners).reshape(-1, 2)
    walked = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    if not (starts := np.arange(0, walked[-1], 1.8 * dash)).size:
        return []
    along = np.column_stack((starts, starts + dash))
    ends = np.dstack([np.interp(along, walked, axis) for axis in points.T])
    is_seen = ((ends[:, 0] > -dash) & (ends[:, 0] < np.add(window, dash))).all(axis=1)
    return [(tuple(start), tuple(end)) for start, end in ends[is_seen].tolist()]


def _wash(
    rings: tuple[Outline, ...], corner: Point, size: tuple[int, int], colour: Colour
) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    for index, ring in enumerate(rings):
        corners = [(x - corner[0], y - corner[1]) for x, y in ring]
        pygame.draw.polygon(picture, (0, 0, 0, 0) if index else colour, corners)
    return picture


_kept_wash = lru_cache(maxsize=16)(_wash)
