"""The tool that fills a blank of a phrase with whatever is clicked on the table."""

from game.editor.items import Category, Item, marker_item
from game.editor.mission_edits import name_for, with_new_place
from game.editor.phrases.choices import needs_a_door
from game.editor.picking import Pointer, item_at, snapped
from game.editor.session import EditSession
from game.geometry.board import Kind
from game.rules.conditions.grammar import PIECE, PLACE, UNIT
from game.ui.board.scene import Scene
from game.ui.editor import marks
from game.ui.editor.form import Setter
from game.ui.editor.tools import EditorTool
from game.ui.toolkit import theme

_FILLED_BY = {
    UNIT: {Category.UNIT},
    PIECE: {Category.TERRAIN},
    PLACE: {Category.PLACE, Category.OBJECTIVE, Category.TASK},
}


class PickTool(EditorTool):
    """It is put down after one click, or as soon as anything else is changed or selected."""

    name = "pick"

    def __init__(self, session: EditSession, form: str, blank: str, setter: Setter) -> None:
        super().__init__(session)
        self._blank, self._setter, self._is_door = blank, setter, needs_a_door(form)
        self._noun = "door" if self._is_door else blank.lower()
        self._began_with = session.data, session.selection

    @property
    def is_outdated(self) -> bool:
        return self._began_with != (self.session.data, self.session.selection)

    def hint(self, pointer: Pointer | None) -> str:
        if self._blank == PLACE:
            return "Click a place, an objective or a task; or anywhere, for a new place."
        return f"Click the {self._noun} on the table. Esc gives up."

    def click(self, pointer: Pointer) -> None:
        session = self.session
        if item := self._item_at(pointer):
            data, name = name_for(session.data, item)
        elif self._blank == PLACE:
            data, name = with_new_place(session.data, snapped(session, pointer, session.items))
        else:
            session.notify(f"There is no {self._noun} there.")
            return
        session.commit(f"Pick the {self._noun}", self._setter(data, name))
        self.is_finished = True

    def draw(self, scene: Scene, pointer: Pointer | None) -> None:
        view = scene.camera.viewport
        scene.tag(self.hint(pointer), (view.centerx, view.top + 12), theme.GOLD, theme.SMALL)
        if pointer and (item := self._item_at(pointer)):
            marks.draw_outline(scene, item, theme.GOLD, 0.25)
        elif pointer and self._blank == PLACE:
            at = snapped(self.session, pointer, self.session.items)
            marks.draw_ghost(scene, marker_item(Category.PLACE, {"name": "A new place", "at": at}))

    def _item_at(self, pointer: Pointer) -> Item | None:
        def fits(item: Item) -> bool:
            is_such = item.category in _FILLED_BY[self._blank]
            return is_such and not (self._is_door and item.entry["kind"] != Kind.DOOR)

        return item_at(self.session, pointer, fits)
