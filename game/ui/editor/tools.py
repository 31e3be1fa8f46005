"""What the mouse does on the table: the plain tool, which selects and drags, and the stamp."""

from collections.abc import Sequence

from pygame import FRect

from game.editor.arranging import sliding
from game.editor.items import Motion, Thing, middle_of
from game.geometry.plane import offset
from game.ui.board.scene import Scene
from game.ui.editor import marks
from game.ui.editor.handles import Drag, Dragged, Grip, Handle, handles, moving, without_corner
from game.ui.editor.pointing import REACH, Pointer, snapped, thing_at, things_within
from game.ui.editor.session import Desk
from game.ui.toolkit import theme

SLOP = 5
"""In layout units: how far a press may wander and still be a click."""


class Tool:
    name = "select"
    """Of the palette's button that is lit while it is in hand."""
    is_spent = False

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.pressed: Pointer | None = None
        self.is_dragging = False

    def hint(self, pointer: Pointer | None) -> str:
        return ""

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        """Over the models."""

    def press(self, pointer: Pointer) -> None:
        self.pressed, self.is_dragging = pointer, False

    def point(self, pointer: Pointer) -> None:
        self.is_dragging |= bool(self.pressed and not pointer.is_near(self.pressed.at, SLOP))

    def release(self, pointer: Pointer) -> None:
        self.point(pointer)
        start, was_dragging = self.pressed, self.is_dragging
        self.let_go()
        if start and was_dragging:
            self.drop(start, pointer)
        elif start:
            self.click(pointer)

    def let_go(self) -> bool:
        """Give up a drag. Returns whether there was one."""
        was_held, self.pressed, self.is_dragging = bool(self.pressed), None, False
        return was_held

    def click(self, pointer: Pointer) -> None:
        """A press that went nowhere."""

    def drop(self, start: Pointer, end: Pointer) -> None:
        self.click(end)

    def right_click(self, pointer: Pointer) -> None:
        self.is_spent = not self.take_back()

    def finish(self) -> None:
        """Enter."""

    def take_back(self) -> bool:
        """Its last click. Returns whether there was one."""
        return False

    def turn(self, motion: Motion) -> bool:
        """What it holds, about the origin. Returns whether it holds anything."""
        return False


class Selecting(Tool):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._drag: tuple[str, Drag] | None = None
        self._held: Thing | None = None

    def hint(self, pointer: Pointer | None) -> str:
        if self.is_dragging:
            return "Alt stops snapping. Shift keeps it straight. Esc gives up."
        if pointer and (handle := self._handle_at(pointer)):
            return f"{handle.name}. {handle.grip.value}."
        if any(each.unit and len(each.points) > 1 for each in self.desk.selected):
            return "Drag to move. Hold Alt to drag a single model. Q and E turn, M mirrors."
        if self.desk.selected:
            return "Drag to move. Q and E turn, F flips, M mirrors, Ctrl+D copies, Delete removes."
        return "Click to select, or drag a box. The wheel zooms and the right button pans."

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        desk, handle = self.desk, self._handle_at(pointer)
        self._held = held = None if handle else thing_at(desk, pointer)
        self._drag = (handle.name, handle.drag) if handle else None
        if held and held.where not in desk.selection:
            kept = [each.where for each in desk.selected if pointer.shift]
            desk.select(*kept, held.where)
            self._held = None
        if held:
            self._drag = "Move", moving(desk, held, pointer.at)

    def click(self, pointer: Pointer) -> None:
        desk = self.desk
        if self._held and pointer.shift:
            desk.select(*(each for each in desk.selection if each != self._held.where))
        elif self._held:
            desk.select(self._held.where)
        elif not (self._drag or pointer.shift):
            desk.select()

    def drop(self, start: Pointer, end: Pointer) -> None:
        if self._drag:
            name, drag = self._drag
            self.desk.reshape(name, drag(end).things)
        else:
            kept = self.desk.selected if end.shift else []
            boxed = things_within(self.desk, start.at, end.at)
            self.desk.select(*(each.where for each in (*kept, *boxed)))

    def right_click(self, pointer: Pointer) -> None:
        if (handle := self._handle_at(pointer)) and handle.grip is Grip.CORNER:
            self.desk.reshape("Reshape", [without_corner(self.desk.selected[0], handle.corner)])

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        desk = self.desk
        if self.is_dragging and self.pressed and pointer:
            if self._drag:
                self._draw_dragged(scene, self._drag[1](pointer), pointer)
            else:
                self._draw_box(scene, self.pressed, pointer)
            return
        found = self._handles(scene.camera.zoom, pointer)
        hovered = pointer and _nearest(found, pointer)
        if pointer and not hovered and (under := thing_at(desk, pointer)):
            marks.draw_outline(scene, under, theme.mix(theme.GOLD, theme.WHITE, 0.5))
        for each in desk.selected:
            marks.draw_outline(scene, each, theme.GOLD, 0.1)
        marks.draw_handles(scene, desk.selected, found, hovered)

    def _draw_dragged(self, scene: Scene, dragged: Dragged, pointer: Pointer) -> None:
        for each in self.desk.with_twins(dragged.things):
            marks.draw_ghost(scene, each)
        marks.draw_measure(scene, dragged.words, pointer.at)

    def _draw_box(self, scene: Scene, start: Pointer, end: Pointer) -> None:
        corner, other = scene.on_screen((start.at, end.at))
        rect = FRect(corner, offset(corner, other))
        rect.normalize()
        corners = [rect.topleft, rect.topright, rect.bottomright, rect.bottomleft]
        scene.sheet.wash([corners], theme.faded(theme.GOLD, 0.12))
        scene.sheet.line([*corners, corners[0]], theme.GOLD)
        for each in things_within(self.desk, start.at, end.at):
            marks.draw_outline(scene, each, theme.GOLD)

    def _handles(self, zoom: float, pointer: Pointer | None) -> list[Handle]:
        return handles(self.desk, zoom, shows_models=bool(pointer and pointer.is_free))

    def _handle_at(self, pointer: Pointer) -> Handle | None:
        return _nearest(self._handles(pointer.zoom, pointer), pointer)


def _nearest(found: Sequence[Handle], pointer: Pointer) -> Handle | None:
    wide = (Grip.TURN, Grip.VECTOR, Grip.MODEL)
    return next((h for h in found if pointer.is_near(h.at, REACH + 3 * (h.grip in wide))), None)


class Stamp(Tool):
    """It holds things that are laid out round the origin, and puts down a copy at each click."""

    def __init__(self, desk: Desk, name: str, title: str, things: Sequence[Thing]) -> None:
        super().__init__(desk)
        self.name, self._title, self._things = name, title, things

    @classmethod
    def of_copies(cls, desk: Desk, things: Sequence[Thing]) -> "Stamp":
        home = sliding(offset(desk.on_grid(middle_of(things)), (0, 0)))
        return cls(desk, "paste", "the copy", [each.moved(home) for each in things])

    def hint(self, pointer: Pointer | None) -> str:
        turns = "Q and E turn it. " * any(len(each.points) > 1 for each in self._things)
        return f"Click to place {self._title}. {turns}Esc when you have enough."

    def turn(self, motion: Motion) -> bool:
        self._things = [each.moved(motion) for each in self._things]
        return True

    def click(self, pointer: Pointer) -> None:
        self.desk.add(f"Place {self._title}", self._at(pointer))

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        for each in self.desk.with_images(self._at(pointer)) if pointer else ():
            marks.draw_ghost(scene, each)

    def _at(self, pointer: Pointer) -> list[Thing]:
        slide = sliding(snapped(self.desk, pointer, but=self.desk.things))
        return [each.moved(slide) for each in self._things]
