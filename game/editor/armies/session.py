"""An open army, and the edits to its list of units."""

from game.editor.armies.draft import ArmyDraft
from game.editor.armies.preview import ArmyPreview, read_army
from game.editor.forces.profiles import profile_name
from game.editor.history import DraftSession
from game.editor.naming import unique_name
from game.formats.documents import Document
from game.formats.key_paths import Data, append, entries, get, replaced, without
from game.formats.problems import KeyPath

UNITS = ("units",)


class ArmySession(DraftSession[ArmyDraft, ArmyPreview]):
    """Its selection is the trail of pages that led to the one that is open, which is the last."""

    def unit_name(self, where: KeyPath) -> str:
        unit = self.preview.units.get(where)
        return unit.name if unit else str(get(self.data, (*where, "name")) or "A unit")

    def unit_names(self, but: KeyPath = ()) -> list[str]:
        return [self.unit_name(where) for where, _ in entries(self.data, UNITS) if where != but]

    def add_unit(self, profile: str, data: Data | None = None) -> None:
        """`data` is the draft's with that profile added, if it is a new one."""
        data = data or self.data
        name = get(data, ("profiles", profile, "name"))
        name = unique_name(
            name or profile_name(self.preview.definitions, profile), self.unit_names()
        )
        data, where = append(data, UNITS, {"name": name, "profile": profile})
        self.commit("Add a unit", data, [where])

    def duplicate_unit(self, index: int) -> None:
        units, name = self._units, unique_name(self.unit_name((*UNITS, index)), self.unit_names())
        units.insert(index + 1, without(units[index], "id") | {"name": name})
        self._set_units("Duplicate a unit", units, index + 1)

    def move_unit(self, index: int, by: int) -> None:
        units = self._units
        if 0 <= index + by < len(units):
            units.insert(index + by, units.pop(index))
            self._set_units("Move a unit", units, index + by)

    def remove_unit(self, index: int) -> None:
        self.notify(f"{self.unit_name((*UNITS, index))} is removed. Undo brings it back.")
        del (units := self._units)[index]
        self._set_units("Remove a unit", units, min(index, len(units) - 1))

    @property
    def _units(self) -> list[Data]:
        return list(self.data.get("units", ()))

    def _set_units(self, step: str, units: list[Data], selected: int) -> None:
        # Even an empty list is kept, since it is what marks the file as an army.
        self.commit(step, replaced(self.data, UNITS, units), [(*UNITS, selected)] * bool(units))

    def _read(self, data: Data) -> ArmyPreview:
        return read_army(Document(str(self.draft.home), data))
