"""Drawing an outline: with one drag for the usual shape, or corner by corner."""

from collections.abc import Callable, Sequence
from enum import Enum
from math import atan2, cos, dist, radians, sin, tau
from random import Random

from game.editor.items import Thing, rounded
from game.geometry.plane import Point, lerp, offset, shifted
from game.ui.board.scene import Scene
from game.ui.editor import marks
from game.ui.editor.handles import TURN_STEP, inches
from game.ui.editor.pointing import Pointer, snapped
from game.ui.editor.session import Desk
from game.ui.editor.tools import SLOP, Tool
from game.ui.toolkit import theme

_PATCH_CORNERS = 10


class Figure(Enum):
    """What a drag draws, and what it draws with Shift."""

    BOX = "a box", "a round patch"
    PATCH = "a round patch", "a box"
    LINE = "a straight length", "four sides"


class Drawing(Tool):
    def __init__(
        self, desk: Desk, name: str, figure: Figure, make: Callable[[Sequence[Point]], Thing]
    ) -> None:
        super().__init__(desk)
        self.name, self._figure, self._make = name, figure, make
        self._points: list[Point] = []

    def hint(self, pointer: Pointer | None) -> str:
        if self._points:
            return "Click the next corner. Double-click or Enter ends it; Backspace takes one back."
        usual, other = self._figure.value
        return f"Drag for {usual} (with Shift, {other}), or click corner by corner."

    def click(self, pointer: Pointer) -> None:
        points, at = self._points, self._next(pointer)
        if len(points) > 2 and (at == points[0] or pointer.is_near(points[0])):
            points += points[:1] * (self._figure is Figure.LINE)
            self.finish()
        elif points and (at == points[-1] or pointer.is_near(points[-1], SLOP)):
            self.finish()
        else:
            points.append(at)

    def drop(self, start: Pointer, end: Pointer) -> None:
        if self._points:
            self.click(end)
        else:
            self._add(self._dragged(start, end))

    def finish(self) -> None:
        if len(self._points) >= (2 if self._figure is Figure.LINE else 3):
            self._add(self._points)

    def take_back(self) -> bool:
        return bool(self._points) and bool(self._points.pop())

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        points, words = [*self._points], ""
        if pointer and self.pressed and self.is_dragging and not points:
            points = self._dragged(self.pressed, pointer)
            ends = snapped(self.desk, self.pressed), snapped(self.desk, pointer)
            words = inches(dist(*ends)) if len(points) == 2 else inches(*offset(*ends))
        elif pointer:
            points.append(at := self._next(pointer))
            words = inches(dist(self._points[-1], at)) if self._points else ""
        points = list(dict.fromkeys(points)) if self._figure is not Figure.LINE else points
        if len(points) > 2 or (len({*points}) == 2 and self._figure is Figure.LINE):
            for each in self.desk.with_images([self._make(points)]):
                marks.draw_ghost(scene, each)
        else:
            scene.stroke(points, theme.GOLD)
        for corner in scene.on_screen(points):
            scene.sheet.circle(corner, 5, theme.NIGHT)
            scene.sheet.circle(corner, 3.5, theme.WHITE)
        if pointer:
            marks.draw_measure(scene, words, pointer.at)

    def _add(self, points: Sequence[Point]) -> None:
        before = self.desk.data
        self.desk.add(f"Draw {self.name}", [self._make(points)])
        if self.desk.data is not before:
            self._points = []

    def _next(self, pointer: Pointer) -> Point:
        """With Shift, at a whole step of angle from the last."""
        if not (pointer.shift and self._points):
            return rounded(snapped(self.desk, pointer, also=self._points[:1]))
        (x, y), step = offset(self._points[-1], pointer.at), radians(TURN_STEP)
        angle, (size, _) = (
            round(atan2(y, x) / step) * step,
            self.desk.on_grid((dist((0, 0), (x, y)), 0)),
        )
        return rounded(shifted(self._points[-1], (cos(angle), sin(angle)), size))

    def _dragged(self, start: Pointer, end: Pointer) -> list[Point]:
        one, other = (rounded(snapped(self.desk, each)) for each in (start, end))
        box = [one, (other[0], one[1]), other, (one[0], other[1])]
        if self._figure is Figure.LINE:
            return [*box, one] if end.shift else [one, other]
        if (self._figure is Figure.BOX) != end.shift:
            return box
        return _patch(one, other, is_ragged=self._figure is Figure.PATCH)


def _patch(corner: Point, other: Point, is_ragged: bool) -> list[Point]:
    random, (x, y), (width, depth) = (
        Random(str(corner)),
        lerp(corner, other, 0.5),
        offset(corner, other),
    )
    return [
        (round(x + cos(angle) * width * share, 2), round(y + sin(angle) * depth * share, 2))
        for angle in (tau * index / _PATCH_CORNERS for index in range(_PATCH_CORNERS))
        for share in [random.uniform(0.45, 0.53) if is_ragged else 0.5]
    ]
