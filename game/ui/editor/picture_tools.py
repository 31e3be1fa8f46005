"""The tools that scale, align and move the picture under the table."""

from functools import partial
from math import dist

from game.editor.background_picture import traced_items, with_picture_moved
from game.editor.handles import format_inches
from game.editor.picking import Pointer
from game.editor.session import EditSession
from game.editor.transforms import scaling, translation
from game.engine.errors import InvalidInputError
from game.geometry.board import Picture
from game.geometry.plane import Point, bounds_of, offset, shifted
from game.ui.app import App
from game.ui.board.scene import Scene
from game.ui.editor import marks
from game.ui.editor.dialogs import LengthPrompt
from game.ui.editor.tools import CLICK_TOLERANCE, EditorTool, rectangle
from game.ui.toolkit import theme

_LEAST_TABLE_SIDE = 0.5  # Inches in the picture, between two corners that are to be lined up.


class PictureTool(EditorTool):
    name = "picture"

    def __init__(self, session: EditSession, app: App) -> None:
        super().__init__(session)
        self._app = app

    @property
    def picture(self) -> Picture | None:
        return self.session.preview.state.board.picture


class _TwoClickTool(PictureTool):
    hints = ("", "")
    _first: Point | None = None

    def hint(self, pointer: Pointer | None) -> str:
        return self.hints[self._first is not None]

    def click(self, pointer: Pointer) -> None:
        if self._first is None:
            self._first = pointer.at
        elif not pointer.is_near(self._first, CLICK_TOLERANCE):
            self.is_finished = True
            if self.picture:
                self.use(self._first, pointer.at)

    def end_drag(self, start: Pointer, end: Pointer) -> None:
        self._first = self._first or start.at
        self.click(end)

    def undo_click(self) -> bool:
        had_one, self._first = self._first is not None, None
        return had_one

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        ends = [at for at in (self._first, pointer and pointer.at) if at]
        scene.stroke(ends, theme.GOLD)
        for at in scene.on_screen(ends):
            scene.gui.icon("fire", at, 26, theme.NIGHT)
            scene.gui.icon("fire", at, 22, theme.GOLD)

    def use(self, one: Point, other: Point) -> None:
        raise NotImplementedError


class ScalePictureTool(_TwoClickTool):
    hints = (
        "To set the picture's scale, click one end of something whose length you know.",
        "Click its other end.",
    )

    def use(self, one: Point, other: Point) -> None:
        now, has_terrain = dist(one, other), bool(traced_items(self.session.preview))
        self._app.push(LengthPrompt(self._app, now, has_terrain, partial(self._scale, now)))

    def _scale(self, now: float, real: float, scales_items: bool) -> None:
        assert self.picture
        preview, factor, size = self.session.preview, real / now, self.picture.size
        items = traced_items(preview) if scales_items else ()
        data = with_picture_moved(preview, scaling(self.picture.at, factor, factor), items)
        if self.session.commit("Scale the picture", data):
            self.session.notify(f"The picture is now {format_inches(*(s * factor for s in size))}.")


class AlignPictureTool(_TwoClickTool):
    hints = (
        "Click a corner of the real table in the picture.",
        "Click the opposite corner. The picture is stretched so that they meet this table's.",
    )

    def use(self, one: Point, other: Point) -> None:
        (left, top, right, bottom), preview = bounds_of((one, other)), self.session.preview
        width, depth = right - left, bottom - top
        if min(width, depth) < _LEAST_TABLE_SIDE:
            raise InvalidInputError("Those two points are on one side. Click opposite corners.")
        scale = scaling((0, 0), preview.size[0] / width, preview.size[1] / depth)
        data = with_picture_moved(preview, lambda at: scale(offset((left, top), at)))
        self.session.commit("Line up the picture", data)


class MovePictureTool(PictureTool):
    def hint(self, pointer: Pointer | None) -> str:
        return "Drag a point of the picture to where it belongs. Esc when it is in place."

    def end_drag(self, start: Pointer, end: Pointer) -> None:
        if self.picture:
            move = translation(offset(start.at, end.at))
            self.session.commit("Move the picture", with_picture_moved(self.session.preview, move))

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        if not self.picture:
            return
        at = self.picture.at
        if pointer and self.pressed:
            at = shifted(at, offset(self.pressed.at, pointer.at))
            start, end = scene.on_screen((self.pressed.at, pointer.at))
            scene.gui.arrow(start, end, theme.GOLD, 2)
            marks.draw_measure(scene, format_inches(dist(self.pressed.at, pointer.at)), pointer.at)
        scene.stroke([*rectangle(at, shifted(at, self.picture.size)), at], theme.GOLD)
