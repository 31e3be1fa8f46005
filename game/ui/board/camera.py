"""The camera, which converts between inches on the table and places on the screen."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.geometry.plane import Point, offset
from game.ui.board.label_placement import nearest_in
from game.ui.toolkit.controls import Gui

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
FIT_SHARE = 0.98  # Of the viewport, so that the whole table has a margin.
_PAN_KEYS = {"a": (120, 0), "d": (-120, 0), "w": (0, 120), "s": (0, -120)}
_KEY_ZOOM = 1.3
_MAX_ZOOM = 110.0
_REVEAL_MARGIN = 80
_FRAMED_MARGIN = 3.5  # Inches.


class Camera:
    def __init__(self, size: Point) -> None:
        self.size = size
        self.viewport = FRect(0, 0, 1, 1)
        self.zoom = 1.0
        """Layout units for each inch."""
        self.centre = size[0] / 2, size[1] / 2
        self._shows_all = True

    def set_viewport(self, viewport: FRect) -> None:
        self.viewport = viewport
        if self._shows_all:
            self.fit()

    def fit(self) -> None:
        self.zoom, self._shows_all = self._fitting_zoom, True
        self.centre = self.size[0] / 2, self.size[1] / 2

    def frame(self, points: Sequence[Point]) -> None:
        """Fill the view with some points, and keep it on the table as far as can be."""
        self.fit()
        if not points:
            return
        spans = [(min(each), max(each)) for each in zip(*points, strict=True)]
        zooms = (
            room / (high - low + 2 * _FRAMED_MARGIN)
            for room, (low, high) in zip(self.viewport.size, spans, strict=True)
        )
        self.zoom_at(self.viewport.center, min(zooms) / self.zoom)
        halves = (room * FIT_SHARE / self.zoom / 2 for room in self.viewport.size)
        x, y = (
            min(max(sum(span) / 2, half), whole - half) if 2 * half < whole else whole / 2
            for span, half, whole in zip(spans, halves, self.size, strict=True)
        )
        self.centre = x, y

    def to_screen(self, point: Point) -> Point:
        (x, y), (across, down), zoom = self.viewport.center, self.centre, self.zoom
        return x + (point[0] - across) * zoom, y + (point[1] - down) * zoom

    def to_table(self, point: Point) -> Point:
        (x, y), (across, down), zoom = self.viewport.center, self.centre, self.zoom
        return across + (point[0] - x) / zoom, down + (point[1] - y) / zoom

    @property
    def table_rect(self) -> FRect:
        return FRect(self.to_screen((0, 0)), (self.size[0] * self.zoom, self.size[1] * self.zoom))

    def pan(self, across: float, down: float) -> None:
        x, y = self.centre[0] - across / self.zoom, self.centre[1] - down / self.zoom
        self.centre = min(max(x, 0), self.size[0]), min(max(y, 0), self.size[1])
        self._shows_all = False

    def zoom_at(self, point: Point, factor: float) -> None:
        """Zoom so that what is under a point on the screen stays under it."""
        fixed = self.to_table(point)
        self.zoom = min(self.zoom * factor, max(_MAX_ZOOM, self._fitting_zoom))
        if self.zoom <= self._fitting_zoom:
            self.fit()
            return
        self.pan(*offset(self.to_screen(fixed), point))

    def reveal(self, point: Point) -> None:
        """Pan just enough to bring a point well into view."""
        if not self._shows_all:
            at = self.to_screen(point)
            inner = self.viewport.inflate(-2 * _REVEAL_MARGIN, -2 * _REVEAL_MARGIN)
            self.pan(*offset(at, nearest_in(inner, at)))

    def bind_keys(self, gui: Gui) -> None:
        for key, by in _PAN_KEYS.items():
            gui.bind(partial(self.pan, *by), key, repeats=True)
        gui.bind(lambda: self.zoom_at(self.viewport.center, _KEY_ZOOM), "=", "+")
        gui.bind(lambda: self.zoom_at(self.viewport.center, 1 / _KEY_ZOOM), "-")
        gui.bind(self.fit, "home")

    @property
    def _fitting_zoom(self) -> float:
        width, height = self.viewport.size
        return min(width / self.size[0], height / self.size[1]) * FIT_SHARE
