"""Lining up the picture under the table."""

from functools import partial
from math import dist

from game.editor.background_picture import picture_moved, traced_items
from game.editor.handles import format_inches
from game.editor.picking import Pointer
from game.editor.session import EditSession
from game.editor.transforms import scaling, translation
from game.engine.errors import InvalidInputError
from game.geometry.plane import Point, bounds_of, offset, shifted
from game.ui.app import App
from game.ui.board.scene import Scene
from game.ui.editor import marks
from game.ui.editor.dialogs import LengthPrompt
from game.ui.editor.tools import CLICK_TOLERANCE, EditorTool
from game.ui.toolkit import theme


class _TwoClickTool(EditorTool):
    name = "picture"
    hints = ("", "")

    def __init__(self, session: EditSession) -> None:
        super().__init__(session)
        self._first: Point | None = None

    def hint(self, pointer: Pointer | None) -> str:
        return self.hints[self._first is not None]

    def click(self, pointer: Pointer) -> None:
        if self._first is None:
            self._first = pointer.at
        elif not pointer.is_near(self._first, CLICK_TOLERANCE):
            self.is_finished = True
            if self.session.preview.state.board.picture:
                self.use(self._first, pointer.at)

    def drop(self, start: Pointer, end: Pointer) -> None:
        self._first = self._first or start.at
        self.click(end)

    def undo_click(self) -> bool:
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


class ScalePictureTool(_TwoClickTool):
    hints = (
        "To set the picture's scale, click one end of something whose length you know.",
        "Click its other end.",
    )

    def __init__(self, session: EditSession, app: App) -> None:
        super().__init__(session)
        self._app = app

    def use(self, one: Point, other: Point) -> None:
        now, has_terrain = dist(one, other), bool(traced_items(self.session.preview))
        self._app.push(LengthPrompt(self._app, now, has_terrain, partial(self._scale, now)))

    def _scale(self, now: float, real: float, is_traced: bool) -> None:
        preview, factor = self.session.preview, real / now
        picture = preview.state.board.picture
        assert picture
        transform = scaling(picture.at, factor, factor)
        data = picture_moved(preview, transform, traced_items(preview) if is_traced else ())
        if self.session.commit("Scale the picture", data):
            size = format_inches(*(side * factor for side in picture.size))
            self.session.notify(f"The picture is now {size}.")


class AlignPictureTool(_TwoClickTool):
    hints = (
        "Click a corner of the real table in the picture.",
        "Click the opposite corner. The picture is stretched so that they meet this table's.",
    )

    def use(self, one: Point, other: Point) -> None:
        (left, top, right, bottom), preview = bounds_of((one, other)), self.session.preview
        if min(right - left, bottom - top) < 0.5:
            raise InvalidInputError("Those two points are on one side. Click opposite corners.")
        stretch = scaling(
            (0, 0), preview.size[0] / (right - left), preview.size[1] / (bottom - top)
        )
        data = picture_moved(preview, lambda at: stretch(offset((left, top), at)))
        self.session.commit("Line up the picture", data)


class MovePictureTool(EditorTool):
    name = "picture"

    def hint(self, pointer: Pointer | None) -> str:
        return "Drag a point of the picture to where it belongs. Esc when it is in place."

    def drop(self, start: Pointer, end: Pointer) -> None:
        if self.session.preview.state.board.picture:
            moved = picture_moved(self.session.preview, translation(offset(start.at, end.at)))
            self.session.commit("Move the picture", moved)

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        if not (picture := scene.state.board.picture):
            return
        (x, y), (width, height) = picture.at, picture.size
        if pointer and self.pressed:
            x, y = shifted((x, y), offset(self.pressed.at, pointer.at))
            start, end = scene.on_screen((self.pressed.at, pointer.at))
            scene.sheet.arrow(start, end, theme.GOLD, 2)
            marks.draw_measure(scene, format_inches(dist(self.pressed.at, pointer.at)), pointer.at)
        corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
        scene.stroke(corners, theme.GOLD)
