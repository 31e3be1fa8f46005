"""An open map or scenario, with its grid and mirror, and the edits to what is selected."""

from collections.abc import Callable, Sequence

from game.editor.draft import Draft
from game.editor.history import DraftSession
from game.editor.items import Item, items_of, without_zones, write_items
from game.editor.mirroring import Symmetry, find_twin, mirrored, with_new_twins
from game.editor.mission_edits import EVENTS, with_event
from game.editor.phrases.mentions import mentions_in
from game.editor.placement import add_items, remove_items
from game.editor.preview import DraftPreview, build_preview
from game.editor.renaming import broken_by
from game.editor.terrain_edits import has_height, raised
from game.editor.transforms import Transform, translation
from game.engine.spelling import as_name
from game.formats.key_paths import Data, get, put
from game.formats.problems import KeyPath
from game.geometry.plane import Point, bounds_of
from game.rules.wording import listed

GRIDS = (0.0, 0.25, 0.5, 1.0)  # Spacings in inches. Zero turns snapping off.
_DUPLICATE_GAP = 2  # Inches between an item and its copy.


class EditSession(DraftSession[Draft, DraftPreview]):
    """Its selection is items on the table, or else one part that is not, such as a profile."""

    def __init__(self, draft: Draft, notify: Callable[[str], object]) -> None:
        self.grid = 0.5
        self.symmetry: Symmetry | None = None
        """While it is set, an edit to an item is also made to its twin."""
        super().__init__(draft, notify)

    @property
    def selected(self) -> list[Item]:
        return [self.items[where] for where in self.selection if where in self.items]

    @property
    def table_centre(self) -> Point:
        return self.on_grid((self.preview.size[0] / 2, self.preview.size[1] / 2))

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
        named = self._with_default_names()
        after = remove_items(named, places)
        if places and self.commit("Delete", after, ()):
            self.tell_what_broke(named)

    def tell_what_broke(self, before: Data) -> None:
        if users := broken_by(before, self.data):
            self.notify(
                f"It is still named by {listed(users)}. F8 goes there, and Ctrl+Z undoes it."
            )

    @property
    def selected_event(self) -> Data | None:
        is_event = len(self.selection) == 1 and self.selection[0][:-1] == EVENTS
        return get(self.data, self.selection[0]) if is_event else None

    def add_event(self, step: str, event: Data) -> None:
        data, where = with_event(self.data, event)
        self.commit(step, data, [where])

    def duplicate(self) -> None:
        if event := self.selected_event:
            self.add_event("Duplicate", event)
        elif items := without_zones(self.selected):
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

    def _with_default_names(self) -> Data:
        """A default name has its entry's number in it, which a deletion would give to another."""
        data, used = self.data, {as_name(each.words) for each in self.mentions}
        names = {where: unit.name for where, unit in self.preview.units.items()}
        names |= {w: each.label for w, each in self.items.items() if w[0] == "objectives"}
        for where, name in names.items():
            if as_name(name) in used and not get(data, (*where, "name")):
                data = put(data, (*where, "name"), name)
        return data

    def _twin(self, where: KeyPath) -> Item | None:
        if not (self._mirror and where in self.items):
            return None
        return find_twin(self.items[where], self.items.values(), self._mirror)

    def _refuse_invalid(self, items: Sequence[Item]) -> bool:
        if fault := next(filter(None, (each.fault for each in items)), ""):
            self.notify(f"That will not do: {fault.partition(';')[0]}.")
        return bool(fault)

    def _read(self, data: Data) -> DraftPreview:
        return build_preview(data, self.draft.home)

    def _set_version(self, data: Data, preview: DraftPreview) -> None:
        was_linked, self.items = self.draft.is_linked, items_of(preview)
        self.mentions = mentions_in(data)
        super()._set_version(data, preview)
        if was_linked and self.draft.link and not self.draft.is_linked:
            name = self.draft.link[0]
            self.notify(f"The scenario now has its own table. The map {name} is left as it is.")
