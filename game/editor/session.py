"""An open draft with its selection, grid, mirror and undo. Every edit goes through `commit`."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.editor import recovery
from game.editor.draft import Draft
from game.editor.items import Item, items_of, without_zones, write_items
from game.editor.mirroring import Symmetry, find_twin, mirrored, with_new_twins
from game.editor.placement import add_items, remove_items
from game.editor.preview import DraftPreview, build_preview
from game.editor.terrain_edits import has_height, raised
from game.editor.transforms import Transform, translation
from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.key_paths import Data, get
from game.formats.problems import KeyPath, problems_of
from game.geometry.plane import Point, bounds_of

GRIDS = (0.0, 0.25, 0.5, 1.0)  # Spacings in inches. Zero turns snapping off.
_MOST_UNDO_STEPS = 1000
_DUPLICATE_GAP = 2  # Inches between an item and its copy.


class UndoStep(NamedTuple):
    name: str
    data: Data
    selection: tuple[KeyPath, ...]


class EditSession:
    def __init__(self, draft: Draft, notify: Callable[[str], object]) -> None:
        self.draft, self.notify = draft, notify
        self.selection: tuple[KeyPath, ...] = ()
        """Items on the table, or else one part of the draft that is not, such as a profile."""
        self.grid = 0.5
        self.symmetry: Symmetry | None = None
        """While it is set, an edit to an item is also made to its twin."""
        self.undo_stack = deque[UndoStep](maxlen=_MOST_UNDO_STEPS)
        self.redo_stack = deque[UndoStep]()
        self._merge_key: object = None
        self.is_stored = True
        """Whether the last change was written to a recovery file."""
        self._set_version(build_preview(draft.data, draft.home))

    @property
    def data(self) -> Data:
        return self.draft.data

    @property
    def selected(self) -> list[Item]:
        return [self.items[where] for where in self.selection if where in self.items]

    @property
    def table_centre(self) -> Point:
        return self.on_grid((self.preview.size[0] / 2, self.preview.size[1] / 2))

    def select(self, *places: KeyPath) -> None:
        self.selection, self._merge_key = tuple(dict.fromkeys(places)), None

    def commit(
        self,
        name: str,
        data: Data,
        select: Iterable[KeyPath] | None = None,
        merge_key: object = None,
    ) -> bool:
        """Make new data the draft's, as an undo step. Returns False if it is refused.

        Consecutive commits with one `merge_key`, such as the letters of a word, are one step.
        """
        try:
            preview = build_preview(data, self.draft.home)
        except InvalidInputError as error:
            self.notify(f"{name} is refused: {problems_of(error)[0].cause}")
            return False
        if data != self.data:
            if not self._merges(merge_key):
                self.undo_stack.append(UndoStep(name, self.data, self.selection))
            self.redo_stack.clear()
            was_linked, self._merge_key = self.draft.is_linked, merge_key
            self._set_version(preview)
            if was_linked and self.draft.link and not self.draft.is_linked:
                name = self.draft.link[0]
                self.notify(f"The scenario now has its own table. The map {name} is left as it is.")
        self.selection = self.selection if select is None else tuple(select)
        return True

    def amend(self, name: str, change: Callable[[Data], Data], merge_key: object) -> bool:
        """Commit a change in place of the earlier ones with this key."""
        before = self.undo_stack[-1].data if self._merges(merge_key) else self.data
        return self.commit(name, change(before), merge_key=merge_key)

    def undo(self) -> None:
        self._restore(self.undo_stack, self.redo_stack)

    def redo(self) -> None:
        self._restore(self.redo_stack, self.undo_stack)

    def add(self, name: str, items: Sequence[Item]) -> None:
        if not self._refuse_invalid(items):
            data, places = add_items(self.data, self.with_new_twins(items))
            self.commit(name, data, places[: len(items)])

    def reshape(self, name: str, items: Sequence[Item], merge_key: object = None) -> None:
        # An outline that is already invalid may stay so, or it could never be mended in steps.
        if not self._refuse_invalid([each for each in items if not self.items[each.where].fault]):
            data = write_items(self.data, self.with_updated_twins(items))
            self.commit(name, data, merge_key=merge_key)

    def move(self, name: str, transform: Transform, merge_key: object = None) -> None:
        self.reshape(name, [each.transformed(transform) for each in self.selected], merge_key)

    def change_height(self, levels: int) -> None:
        pieces = self.with_twins([each.where for each in self.selected if has_height(each)])
        self.commit("Height", raised(pieces, self.data, levels), merge_key="height")

    def delete(self) -> None:
        places = [at for at in self.with_twins(self.selection) if get(self.data, at) is not None]
        self.commit("Delete", remove_items(self.data, places), ())

    def duplicate(self) -> None:
        if items := without_zones(self.selected):
            left, _, right, _ = bounds_of(at for each in items for at in each.points)
            step = round(right - left) + _DUPLICATE_GAP
            aside = translation((step if right + step <= self.preview.size[0] else -step, 0))
            self.add("Duplicate", [each.transformed(aside) for each in items])

    def mirror(self) -> None:
        """Give each selected item a twin, even while the mirror is off."""
        mirror = self._mirror or Symmetry.TURN.transform(self.preview.size)
        lone = [each for each in self.selected if not find_twin(each, self.items.values(), mirror)]
        if lone:
            self.commit("Mirror", *add_items(self.data, [mirrored(each, mirror) for each in lone]))
        else:
            self.notify("It has a twin already." if self.selected else "Select what to mirror.")

    def with_twins(self, places: Sequence[KeyPath]) -> list[KeyPath]:
        twins = filter(None, map(self._twin, places))
        return list(dict.fromkeys([*places, *(twin.where for twin in twins)]))

    def with_new_twins(self, items: Sequence[Item]) -> Sequence[Item]:
        return with_new_twins(items, self._mirror) if self._mirror else items

    def with_updated_twins(self, items: Sequence[Item]) -> list[Item]:
        """Changed items, and their twins changed to match."""
        found = {each.where: each for each in items}
        for each in items:
            if self._mirror and (twin := self._twin(each.where)) and twin.where not in found:
                found[twin.where] = twin.with_points(map(self._mirror, each.points))
        return list(found.values())

    def on_grid(self, at: Point) -> Point:
        step = self.grid or 0.01
        return round(at[0] / step) * step, round(at[1] / step) * step

    @property
    def _mirror(self) -> Transform | None:
        return self.symmetry.transform(self.preview.size) if self.symmetry else None

    def _twin(self, where: KeyPath) -> Item | None:
        if not (self._mirror and where in self.items):
            return None
        return find_twin(self.items[where], self.items.values(), self._mirror)

    def _refuse_invalid(self, items: Sequence[Item]) -> bool:
        if fault := next(filter(None, (each.fault for each in items)), ""):
            self.notify(f"That will not do: {fault.partition(';')[0]}.")
        return bool(fault)

    def _merges(self, merge_key: object) -> bool:
        return merge_key is not None and merge_key == self._merge_key

    def _restore(self, source: deque[UndoStep], target: deque[UndoStep]) -> None:
        if source:
            step = source.pop()
            target.append(UndoStep(step.name, self.data, self.selection))
            self._set_version(build_preview(step.data, self.draft.home))
            self.select(*step.selection)

    def _set_version(self, preview: DraftPreview) -> None:
        self.preview, self.items, self.draft.data = preview, items_of(preview), preview.data
        try:
            recovery.store(self.draft)
        except SnapfireError as error:
            if self.is_stored:
                self.notify(f"This work would not survive a crash. {error}")
            self.is_stored = False
        else:
            self.is_stored = True
