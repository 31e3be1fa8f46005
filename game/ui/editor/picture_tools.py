"""Lining up the picture under the table."""

from functools import partial
from math import dist

from game.editor.arranging import sliding, stretching
from game.editor.background_picture import picture_moved, traced
from game.engine.errors import InvalidInputError
from game.geometry.plane import Point, bounds_of, offset, shifted
from game.ui.app import App
from game.ui.board.scene import Scene
from game.ui.editor import marks
from game.ui.editor.handles import inches
from game.ui.editor.pointing import Pointer
from game.ui.editor.popups import LengthPrompt
from game.ui.editor.session import Desk
from game.ui.editor.tools import SLOP, Tool
from game.ui.toolkit import theme


class _TwoClicks(Tool):
    name = "picture"
    hints = ("", "")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._first: Point | None = None

    def hint(self, pointer: Pointer | None) -> str:
        return self.hints[self._first is not None]

    def click(self, pointer: Pointer) -> None:
        if self._first is None:
            self._first = pointer.at
        elif not pointer.is_near(self._first, SLOP):
            self.is_spent = True
            if self.desk.stage.state.board.picture:
                self.use(self._first, pointer.at)

    def drop(self, start: Pointer, end: Pointer) -> None:
        self._first = self._first or start.at
        self.click(end)

    def take_back(self) -> bool:
        had_one, self._first = self._first is not None, None
        return had_one

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        ends = [at for at in (self._first, pointer and pointer.at) if at]
        scene.stroke(ends, theme.GOLD)
        for at in scene.on_screen(ends):
            scene.sheet.icon("fire", at, 26, theme.NIGHT)
            scene.sheet.icon("fire", at, 22, theme.GOLD)

    def use(self, one: Point, other: Point) -> None:
        raise NotImplementedError


class Scaling(_TwoClicks):
    hints = (
        "To set the picture's scale, click one end of something whose length you know.",
        "Click its other end.",
    )

    def __init__(self, desk: Desk, app: App) -> None:
        super().__init__(desk)
        self._app = app

    def use(self, one: Point, other: Point) -> None:
        now, has_terrain = dist(one, other), bool(traced(self.desk.stage))
        self._app.push(LengthPrompt(self._app, now, has_terrain, partial(self._scale, now)))

    def _scale(self, now: float, real: float, is_traced: bool) -> None:
        stage, factor = self.desk.stage, real / now
        picture = stage.state.board.picture
        assert picture
        motion = stretching(picture.at, factor, factor)
        data = picture_moved(stage, motion, traced(stage) if is_traced else ())
        if self.desk.commit("Scale the picture", data):
            size = inches(*(side * factor for side in picture.size))
            self.desk.notify(f"The picture is now {size}.")


class Cornering(_TwoClicks):
    hints = (
        "Click a corner of the real table in the picture.",
        "Click the opposite corner. The picture is stretched so that they meet this table's.",
    )

    def use(self, one: Point, other: Point) -> None:
        (left, top, right, bottom), stage = bounds_of((one, other)), self.desk.stage
        if min(right - left, bottom - top) < 0.5:
            raise InvalidInputError("Those two points are on one side. Click opposite corners.")
        stretch = stretching((0, 0), stage.size[0] / (right - left), stage.size[1] / (bottom - top))
        data = picture_moved(stage, lambda at: stretch(offset((left, top), at)))
        self.desk.commit("Line up the picture", data)


class Sliding(Tool):
    name = "picture"

    def hint(self, pointer: Pointer | None) -> str:
        return "Drag a point of the picture to where it belongs. Esc when it is in place."

    def drop(self, start: Pointer, end: Pointer) -> None:
        if self.desk.stage.state.board.picture:
            moved = picture_moved(self.desk.stage, sliding(offset(start.at, end.at)))
            self.desk.commit("Move the picture", moved)

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        if not (picture := scene.state.board.picture):
            return
        (x, y), (width, height) = picture.at, picture.size
        if pointer and self.pressed:
            x, y = shifted((x, y), offset(self.pressed.at, pointer.at))
            start, end = scene.on_screen((self.pressed.at, pointer.at))
            scene.sheet.arrow(start, end, theme.GOLD, 2)
            marks.draw_measure(scene, inches(dist(self.pressed.at, pointer.at)), pointer.at)
        corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
        scene.stroke(corners, theme.GOLD)
