"""A draft that is open: what is selected, the one door for changes, and undo."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.editor import recovery
from game.editor.data import Change, Data, get
from game.editor.draft import Draft
from game.editor.items import Category, Item, items_of, write_items
from game.editor.mirroring import Symmetry, find_twin, mirrored, with_new_twins
from game.editor.placement import add_items, remove_items
from game.editor.preview import DraftPreview, build_preview
from game.editor.transforms import Transform, translation
from game.engine.errors import InvalidInputError, SnapfireError
from game.formats.problems import Where, problems_of
from game.geometry.plane import Point, bounds_of

GRIDS = (0.0, 0.25, 0.5, 1.0)
_MOST_UNDONE = 1000


class _Step(NamedTuple):
    name: str
    data: Data
    selection: tuple[Where, ...]


class EditSession:
    def __init__(self, draft: Draft, notify: Callable[[str], object]) -> None:
        self.draft, self.notify = draft, notify
        self.selection: tuple[Where, ...] = ()
        """Things on the table, or one part of the draft that has no place, such as a profile."""
        self.grid = 0.5
        self.symmetry: Symmetry | None = None
        """While it is set, what is done to a thing is done to its twin."""
        self.undo_stack: list[_Step] = []
        self.redo_stack: list[_Step] = []
        self._run: object = None
        self.is_stored = True
        """Whether the last change could be written down for recovery."""
        self._set(build_preview(draft.data, draft.home))
        self._keep()

    @property
    def data(self) -> Data:
        return self.draft.data

    @property
    def selected(self) -> list[Item]:
        return [self.items[where] for where in self.selection if where in self.items]

    def select(self, *places: Where) -> None:
        self.selection, self._run = tuple(dict.fromkeys(places)), None

    def commit(
        self, name: str, data: Data, select: Iterable[Where] | None = None, run: object = None
    ) -> bool:
        """Changes of the same `run`, such as the letters of a word, are undone as one."""
        try:
            preview = build_preview(data, self.draft.home)
        except InvalidInputError as error:
            self.notify(f"{name} is refused: {problems_of(error)[0].cause}")
            return False
        if data != self.data:
            if not self._is_running(run):
                self.undo_stack = [
                    *self.undo_stack[-_MOST_UNDONE:],
                    _Step(name, self.data, self.selection),
                ]
            was_linked, self.redo_stack, self._run = self.draft.is_linked, [], run
            self._set(preview)
            self._keep()
            if was_linked and self.draft.link and not self.draft.is_linked:
                name = self.draft.link[0]
                self.notify(f"The scenario now has its own table. The map {name} is left as it is.")
        self.selection = self.selection if select is None else tuple(select)
        return True

    def amend(self, name: str, change: Change, run: object) -> bool:
        """Each attempt starts from the data as it was before the first."""
        return self.commit(name, change(self.before(run)), run=run)

    def before(self, run: object) -> Data:
        return self.undo_stack[-1].data if self._is_running(run) else self.data

    def undo(self) -> None:
        self._step(self.undo_stack, self.redo_stack)

    def redo(self) -> None:
        self._step(self.redo_stack, self.undo_stack)

    def add(self, name: str, items: Sequence[Item]) -> None:
        if not self._refuses(items):
            data, places = add_items(self.data, self.with_new_twins(items))
            self.commit(name, data, places[: len(items)])

    def reshape(self, name: str, items: Sequence[Item], run: object = None) -> None:
        # An outline that was broken already may stay so, or it could never be mended in steps.
        if not self._refuses([each for each in items if not self.items[each.where].fault]):
            self.commit(name, write_items(self.data, self.with_updated_twins(items)), run=run)

    def move(self, name: str, transform: Transform, run: object = None) -> None:
        self.reshape(name, [each.transformed(transform) for each in self.selected], run)

    def delete(self) -> None:
        places = [
            each for each in self.with_twins(self.selection) if get(self.data, each) is not None
        ]
        self.commit("Delete", remove_items(self.data, places), ())

    def duplicate(self) -> None:
        if items := [each for each in self.selected if each.category is not Category.ZONE]:
            left, _, right, _ = bounds_of(at for each in items for at in each.points)
            step = round(right - left) + 2
            way = 1 if right + step <= self.preview.size[0] else -1
            self.add(
                "Duplicate", [each.transformed(translation((way * step, 0))) for each in items]
            )

    def mirror(self) -> None:
        """Give each selected thing a twin. One side's units and zone are given to the other."""
        transform = (self.symmetry or Symmetry.TURN).transform(self.preview.size)
        lone = [
            each for each in self.selected if not find_twin(each, self.items.values(), transform)
        ]
        if lone:
            data, places = add_items(self.data, [mirrored(each, transform) for each in lone])
            self.commit("Mirror", data, places)
        else:
            self.notify("It has a twin already." if self.selected else "Select what to mirror.")

    def with_twins(self, places: Iterable[Where]) -> list[Where]:
        twins = (self._twin(where) for where in places)
        return list(dict.fromkeys([*places, *(twin.where for twin in twins if twin)]))

    def with_new_twins(self, items: Sequence[Item]) -> Sequence[Item]:
        mirror = self.symmetry and self.symmetry.transform(self.preview.size)
        return with_new_twins(items, mirror) if mirror else items

    def with_updated_twins(self, items: Sequence[Item]) -> list[Item]:
        """Things that have been changed, and their twins changed to match."""
        found = {each.where: each for each in items}
        for each in items:
            if self.symmetry and (twin := self._twin(each.where)) and twin.where not in found:
                mirror = self.symmetry.transform(self.preview.size)
                found[twin.where] = twin.with_points(map(mirror, each.points))
        return list(found.values())

    def on_grid(self, at: Point) -> Point:
        step = self.grid or 0.01
        return round(at[0] / step) * step, round(at[1] / step) * step

    def _twin(self, where: Where) -> Item | None:
        if not (self.symmetry and where in self.items):
            return None
        mirror = self.symmetry.transform(self.preview.size)
        return find_twin(self.items[where], self.items.values(), mirror)

    def _refuses(self, items: Sequence[Item]) -> bool:
        if fault := next(filter(None, (each.fault for each in items)), ""):
            self.notify(f"That will not do: {fault.partition(';')[0]}.")
        return bool(fault)

    def _is_running(self, run: object) -> bool:
        return run is not None and run == self._run

    def _step(self, source: list[_Step], target: list[_Step]) -> None:
        if source:
            step = source.pop()
            target.append(_Step(step.name, self.data, self.selection))
            self._set(build_preview(step.data, self.draft.home))
            self.select(*step.selection)
            self._keep()

    def _set(self, preview: DraftPreview) -> None:
        self.preview, self.items, self.draft.data = preview, items_of(preview), preview.data

    def _keep(self) -> None:
        try:
            recovery.store(self.draft)
        except SnapfireError as error:
            if self.is_stored:
                self.notify(f"This work would not survive a crash. {error}")
            self.is_stored = False
        else:
            self.is_stored = True
