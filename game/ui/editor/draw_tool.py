"""The tool that draws an outline, with one drag or corner by corner."""

from collections.abc import Callable, Sequence
from enum import Enum
from math import atan2, cos, dist, hypot, radians, sin, tau
from random import Random

from game.editor.handles import TURN_STEP, format_inches
from game.editor.items import Item
from game.editor.picking import Pointer, snapped
from game.editor.session import EditSession
from game.geometry.plane import Point, lerp, offset, rounded, shifted
from game.ui.board.scene import Scene
from game.ui.editor import marks
from game.ui.editor.tools import CLICK_TOLERANCE, EditorTool, rectangle
from game.ui.toolkit import theme

MakeItem = Callable[[Sequence[Point]], Item]
_PATCH_CORNERS = 10
_RAGGED_RADIUS = (0.45, 0.53)  # The range of a ragged patch's radius, as a share of its size.


class DragShape(Enum):
    """What a drag draws, and what it draws with Shift."""

    BOX = "a box", "a round patch"
    PATCH = "a round patch", "a box"
    LINE = "a straight length", "four sides"


class DrawTool(EditorTool):
    def __init__(self, session: EditSession, name: str, shape: DragShape, make: MakeItem) -> None:
        super().__init__(session)
        self.name, self._shape, self._make = name, shape, make
        self._points: list[Point] = []

    def hint(self, pointer: Pointer | None) -> str:
        if self._points:
            return "Click the next corner. Double-click or Enter ends it; Backspace takes one back."
        usual, other = self._shape.value
        return f"Drag for {usual} (with Shift, {other}), or click corner by corner."

    def click(self, pointer: Pointer) -> None:
        points, at = self._points, self._next_point(pointer)
        if len(points) > 2 and (at == points[0] or pointer.is_near(points[0])):
            points += points[:1] * (self._shape is DragShape.LINE)
            self.finish()
        elif points and (at == points[-1] or pointer.is_near(points[-1], CLICK_TOLERANCE)):
            self.finish()
        else:
            points.append(at)

    def end_drag(self, start: Pointer, end: Pointer) -> None:
        if self._points:
            self.click(end)
        else:
            self._add(self._dragged_points(start, end))

    def finish(self) -> None:
        if len(self._points) >= (2 if self._shape is DragShape.LINE else 3):
            self._add(self._points)

    def undo_click(self) -> bool:
        return bool(self._points) and bool(self._points.pop())

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        points, measurement = [*self._points], ""
        if pointer and self.pressed and self.is_dragging and not points:
            points = self._dragged_points(self.pressed, pointer)
            ends = snapped(self.session, self.pressed), snapped(self.session, pointer)
            measurement = format_inches(*([dist(*ends)] if len(points) == 2 else offset(*ends)))
        elif pointer:
            points.append(at := self._next_point(pointer))
            measurement = format_inches(dist(self._points[-1], at)) if self._points else ""
        points = list(dict.fromkeys(points)) if self._shape is not DragShape.LINE else points
        if len(points) > 2 or (len({*points}) == 2 and self._shape is DragShape.LINE):
            for each in self.session.with_new_twins([self._make(points)]):
                marks.draw_ghost(scene, each)
        else:
            scene.stroke(points, theme.GOLD)
        for corner in scene.on_screen(points):
            scene.gui.circle(corner, 5, theme.NIGHT)
            scene.gui.circle(corner, 3.5, theme.WHITE)
        if pointer:
            marks.draw_measure(scene, measurement, pointer.at)

    def _add(self, points: Sequence[Point]) -> None:
        before = self.session.data
        self.session.add(f"Draw {self.name}", [self._make(points)])
        if self.session.data is not before:
            self._points = []

    def _next_point(self, pointer: Pointer) -> Point:
        """With Shift, the new side's angle is a multiple of `TURN_STEP`."""
        if not (pointer.shift and self._points):
            return rounded(snapped(self.session, pointer, also=self._points[:1]))
        (x, y), step = offset(self._points[-1], pointer.at), radians(TURN_STEP)
        angle = round(atan2(y, x) / step) * step
        length, _ = self.session.on_grid((hypot(x, y), 0))
        return rounded(shifted(self._points[-1], (cos(angle), sin(angle)), length))

    def _dragged_points(self, start: Pointer, end: Pointer) -> list[Point]:
        one, other = (rounded(snapped(self.session, each)) for each in (start, end))
        box = rectangle(one, other)
        if self._shape is DragShape.LINE:
            return [*box, one] if end.shift else [one, other]
        if (self._shape is DragShape.BOX) != end.shift:
            return box
        return _patch(one, other, is_ragged=self._shape is DragShape.PATCH)


def _patch(corner: Point, other: Point, is_ragged: bool) -> list[Point]:
    random = Random(str(corner))  # The same seed in every frame of the drag.
    (x, y), (width, depth) = lerp(corner, other, 0.5), offset(corner, other)
    return [
        (round(x + cos(angle) * width * share, 2), round(y + sin(angle) * depth * share, 2))
        for angle in (tau * index / _PATCH_CORNERS for index in range(_PATCH_CORNERS))
        for share in [random.uniform(*_RAGGED_RADIUS) if is_ragged else 0.5]
    ]
