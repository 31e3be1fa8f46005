"""The base of the editor's mouse tools, the select tool and the stamp tool."""

from collections.abc import Sequence

from game.editor.handles import (
    Drag,
    DragResult,
    Handle,
    HandleKind,
    handles,
    move_drag,
    without_corner,
)
from game.editor.items import Category, Item, centre_of
from game.editor.picking import PICK_RADIUS, Pointer, event_at, item_at, items_within, snapped
from game.editor.session import EditSession
from game.editor.transforms import Transform, translation
from game.formats.problems import KeyPath
from game.geometry.plane import Point, offset
from game.ui.board.scene import Scene
from game.ui.editor import marks
from game.ui.toolkit import theme

CLICK_TOLERANCE = 5
"""In layout units: how far the mouse may move while it is pressed, and still click."""
_MORE = "Esc when you have enough."
_HANDLE_RADII = dict.fromkeys(
    (HandleKind.TURN, HandleKind.FACING, HandleKind.VECTOR, HandleKind.MODEL), 11
)


class EditorTool:
    name = "select"
    """The name of its button in the palette."""
    is_finished = False

    def __init__(self, session: EditSession) -> None:
        self.session = session
        self.pressed: Pointer | None = None
        self.is_dragging = False

    @property
    def is_outdated(self) -> bool:
        """Whether what it was taken up for has gone."""
        return False

    def hint(self, pointer: Pointer | None) -> str:
        return ""

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        """It is drawn over the models."""

    def press(self, pointer: Pointer) -> None:
        self.pressed, self.is_dragging = pointer, False

    def move_to(self, pointer: Pointer) -> None:
        if self.pressed and not pointer.is_near(self.pressed.at, CLICK_TOLERANCE):
            self.is_dragging = True

    def release(self, pointer: Pointer) -> None:
        self.move_to(pointer)
        start, was_dragging = self.pressed, self.is_dragging
        self.cancel_drag()
        if start and was_dragging:
            self.end_drag(start, pointer)
        elif start:
            self.click(pointer)

    def cancel_drag(self) -> bool:
        """Returns whether the button was held."""
        was_held, self.pressed, self.is_dragging = bool(self.pressed), None, False
        return was_held

    def click(self, pointer: Pointer) -> None:
        """The button was pressed and released in one place."""

    def end_drag(self, start: Pointer, end: Pointer) -> None:
        self.click(end)

    def right_click(self, pointer: Pointer) -> None:
        self.is_finished = not self.undo_click()

    def finish(self) -> None:
        """Enter was pressed."""

    def undo_click(self) -> bool:
        """Returns whether there was a click to undo."""
        return False

    def transform_held(self, transform: Transform) -> bool:
        """Rotate or flip what it holds, about the origin. Returns whether it holds anything."""
        return False


def rectangle(corner: Point, opposite: Point) -> list[Point]:
    return [corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1])]


class SelectTool(EditorTool):
    def __init__(self, session: EditSession) -> None:
        super().__init__(session)
        self._drag: tuple[str, Drag] | None = None
        self._held: Item | None = None

    def hint(self, pointer: Pointer | None) -> str:
        if self.is_dragging:
            return "Alt stops snapping. Shift keeps it straight. Esc gives up."
        if pointer and (handle := self._handle_at(pointer)):
            return f"{handle.name}. {handle.kind.value}."
        if pointer and self._event_at(pointer):
            return "Click to open the event that is set off here."
        if any(each.unit and len(each.points) > 1 for each in self.session.selected):
            return "Drag to move. Hold Alt to drag a single model. Q and E turn, M mirrors."
        if self.session.selected:
            return "Drag to move. Q and E turn, F flips, M mirrors, Ctrl+D copies, Delete removes."
        return "Click to select, or drag a box. The wheel zooms and the right button pans."

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        session, handle = self.session, self._handle_at(pointer)
        self._held = held = None if handle else item_at(session, pointer)
        self._drag = (handle.name, handle.drag) if handle else None
        if held and held.where not in session.selection:
            kept = [each.where for each in session.selected if pointer.shift]
            session.select(*kept, held.where)
            self._held = None
        if held:
            self._drag = "Move", move_drag(session, held, pointer.at)

    def click(self, pointer: Pointer) -> None:
        session = self.session
        if event := self._event_at(pointer):
            session.select(event)
        elif self._held and pointer.shift:
            session.select(*(each for each in session.selection if each != self._held.where))
        elif self._held:
            session.select(self._held.where)
        elif not (self._drag or pointer.shift):
            session.select()

    def end_drag(self, start: Pointer, end: Pointer) -> None:
        if self._drag:
            name, drag = self._drag
            self.session.reshape(name, drag(end).items)
        else:
            kept = self.session.selected if end.shift else []
            boxed = items_within(self.session, start.at, end.at)
            self.session.select(*(each.where for each in (*kept, *boxed)))

    def right_click(self, pointer: Pointer) -> None:
        if (handle := self._handle_at(pointer)) and handle.kind is HandleKind.CORNER:
            item = without_corner(self.session.selected[0], handle.corner)
            self.session.reshape("Reshape", [item])

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        session = self.session
        if self.is_dragging and self.pressed and pointer:
            if self._drag:
                self._draw_drag(scene, self._drag[1](pointer), pointer)
            else:
                self._draw_box(scene, self.pressed, pointer)
            return
        found = self._handles(scene.camera.zoom, pointer)
        hovered = pointer and _handle_under(found, pointer)
        if pointer and not hovered and (under := item_at(session, pointer)):
            marks.draw_outline(scene, under, theme.mix(theme.GOLD, theme.WHITE, 0.5))
        for each in session.selected:
            marks.draw_outline(scene, each, theme.GOLD, 0.1)
        marks.draw_handles(scene, session.selected, found, hovered)

    def _draw_drag(self, scene: Scene, drag: DragResult, pointer: Pointer) -> None:
        for each in self.session.with_updated_twins(drag.items):
            marks.draw_ghost(scene, each)
        marks.draw_measure(scene, drag.measurement, pointer.at)

    def _draw_box(self, scene: Scene, start: Pointer, end: Pointer) -> None:
        corners = scene.on_screen(rectangle(start.at, end.at))
        scene.gui.fill_area([corners], theme.faded(theme.GOLD, 0.12))
        scene.gui.line([*corners, corners[0]], theme.GOLD)
        for each in items_within(self.session, start.at, end.at):
            marks.draw_outline(scene, each, theme.GOLD)

    def _event_at(self, pointer: Pointer) -> KeyPath | None:
        """The ground that its border crosses gives way to it, but a marker or a wall does not."""
        under = item_at(self.session, pointer)
        is_ground = not under or under.is_area or under.category is Category.ROAD
        is_free = is_ground and not (pointer.shift or self._handle_at(pointer))
        return event_at(self.session, pointer) if is_free else None

    def _handles(self, zoom: float, pointer: Pointer | None) -> list[Handle]:
        return handles(self.session, zoom, shows_models=bool(pointer and pointer.is_free))

    def _handle_at(self, pointer: Pointer) -> Handle | None:
        return _handle_under(self._handles(pointer.zoom, pointer), pointer)


def _handle_under(found: Sequence[Handle], pointer: Pointer) -> Handle | None:
    near = (h for h in found if pointer.is_near(h.at, _HANDLE_RADII.get(h.kind, PICK_RADIUS)))
    return next(near, None)


class StampTool(EditorTool):
    """It holds items that are centred on the origin, and adds a copy of them at each click."""

    def __init__(
        self,
        session: EditSession,
        name: str,
        title: str,
        items: Sequence[Item],
        is_once: bool = False,
    ) -> None:
        super().__init__(session)
        self.name, self._title, self._items, self._is_once = name, title, items, is_once

    @classmethod
    def of_copies(cls, session: EditSession, items: Sequence[Item]) -> "StampTool":
        to_origin = translation(offset(session.on_grid(centre_of(items)), (0, 0)))
        return cls(session, "paste", "the copy", [each.transformed(to_origin) for each in items])

    def hint(self, pointer: Pointer | None) -> str:
        turns = "Q and E turn it. " if any(each.can_turn for each in self._items) else ""
        return f"Click to place {self._title}. {turns}" + _MORE * (not self._is_once)

    def transform_held(self, transform: Transform) -> bool:
        self._items = [each.transformed(transform) for each in self._items]
        return True

    def click(self, pointer: Pointer) -> None:
        self.session.add(f"Place {self._title}", self._at(pointer))
        self.is_finished = self._is_once

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        for each in self.session.with_new_twins(self._at(pointer)) if pointer else ():
            marks.draw_ghost(scene, each)

    def _at(self, pointer: Pointer) -> list[Item]:
        to_pointer = translation(snapped(self.session, pointer, ignoring=self.session.items))
        return [each.transformed(to_pointer) for each in self._items]
