"""Which part of the table is in view."""

from pygame import FRect

from game.geometry.plane import Point

_CLOSEST = 110.0


class Camera:
    def __init__(self, size: Point) -> None:
        self.size = size
        self.view = FRect(0, 0, 1, 1)
        self.zoom = 1.0
        """Layout units for each inch."""
        self.centre = size[0] / 2, size[1] / 2
        self._shows_all = True

    def look_through(self, view: FRect) -> None:
        self.view = view
        if self._shows_all:
            self.fit()

    def fit(self) -> None:
        self.zoom, self._shows_all = self._fitting_zoom, True
        self.centre = self.size[0] / 2, self.size[1] / 2

    def to_screen(self, point: Point) -> Point:
        (x, y), (across, down), zoom = self.view.center, self.centre, self.zoom
        return x + (point[0] - across) * zoom, y + (point[1] - down) * zoom

    def to_table(self, point: Point) -> Point:
        (x, y), (across, down), zoom = self.view.center, self.centre, self.zoom
        return across + (point[0] - x) / zoom, down + (point[1] - y) / zoom

    @property
    def table_rect(self) -> FRect:
        return FRect(self.to_screen((0, 0)), (self.size[0] * self.zoom, self.size[1] * self.zoom))

    def pan(self, across: float, down: float) -> None:
        x, y = self.centre[0] - across / self.zoom, self.centre[1] - down / self.zoom
        self.centre = min(max(x, 0), self.size[0]), min(max(y, 0), self.size[1])
        self._shows_all = False

    def zoom_at(self, point: Point, factor: float) -> None:
        """What is under the point stays under it."""
        fixed = self.to_table(point)
        self.zoom = min(self.zoom * factor, max(_CLOSEST, self._fitting_zoom))
        if self.zoom <= self._fitting_zoom:
            self.fit()
            return
        x, y = self.to_screen(fixed)
        self.pan(point[0] - x, point[1] - y)

    def reveal(self, point: Point) -> None:
        """Pan just enough to bring a point well into view."""
        if not self._shows_all:
            (x, y), inner = self.to_screen(point), self.view.inflate(-160, -160)
            self.pan(
                min(max(x, inner.left), inner.right) - x, min(max(y, inner.top), inner.bottom) - y
            )

    @property
    def _fitting_zoom(self) -> float:
        margin = 0.97
        return min(self.view.width / self.size[0], self.view.height / self.size[1]) * margin
