"""`--set` on a scenario's mission, map and doctrines: the file's data is edited before it is read.

Rules, profiles and units are left to `lineups`, since they inherit values and may be an army's.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from game.bots.doctrine.files import read_doctrine
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.formats.documents import Document, tidied
from game.formats.key_paths import drop, get, plain, replaced, unit_entries, without
from game.formats.overrides import SettingError, Settings
from game.formats.paths import path_from
from game.formats.problems import KeyPath, Problem, ProblemsError
from game.scenarios.boards import linked_map
from game.scenarios.file_keys import paths_of, steps_of, top_key

_FORCE_KEYS = ("rules", "profiles", "abilities", "units", "groups", "hidden")
_MAP_KEYS = ("map", "terrain", "pieces", "roads")


class EditedScenario:
    def __init__(self, document: Document, settings: Settings) -> None:
        self._original, self._data = document, document.data
        self._keys: dict[KeyPath, str] = {}
        made = set[str]()
        # An entry that is renamed is known by its old name to the other settings.
        for key in sorted(settings, key=lambda key: key.lower().endswith(".name")):
            for where in self._paths(key):
                self._edit(key, where, settings[key])
                made.add(key)
        self.force_settings = {key: value for key, value in settings.items() if key not in made}

    @property
    def document(self) -> Document:
        original = self._original
        return Document(original.name, self._data, original.text) if self._keys else original

    @contextmanager
    def blaming_settings(self) -> Iterator[None]:
        """A problem with a value that was set is reported under its key, and not at a line."""
        try:
            yield
        except ProblemsError as error:
            keyed = [*filter(None, map(self._under_its_key, error.problems))]
            if not keyed:
                raise
            raise SettingError("", keyed) from None

    def _paths(self, key: str) -> list[KeyPath]:
        """None for a setting of the forces."""
        top, steps = top_key(self._data, key), [as_name(each) for each in steps_of(key)]
        owner = 1 if top in tuple(Side) else 2 if top in ("units", "groups") else len(steps)
        if "doctrine" in steps[owner:-1]:
            self._take_in_doctrines()
            return paths_of(self._data, key)
        if top in _MAP_KEYS and steps != ["map"]:
            self._take_in_map()
        under_a_side = steps[1] if top in tuple(Side) and steps[1:] else ""
        is_of_forces = top in _FORCE_KEYS or get_close_matches(under_a_side, _FORCE_KEYS, 1, 0.8)
        if not top or (is_of_forces and steps[1:] != ["units"]):
            return self._entries(key)
        return paths_of(self._data, key)

    def _entries(self, key: str) -> list[KeyPath]:
        """Among the forces, only one entry of a list is set here, as `units.relief.at.x` is."""
        with suppress(SettingError):
            paths = paths_of(self._data, key)
            if all(where and isinstance(where[-1], int) for where in paths):
                return paths
        return []

    def _edit(self, key: str, where: KeyPath, value: Any) -> None:
        """No value removes the key, or the entry."""
        problems: list[Problem] = []
        value = tidied(plain(value), where, problems)
        if problems:
            raise SettingError(key, (each._replace(where=()) for each in problems))
        is_removed = value is None or value == ""
        self._data = drop(self._data, where) if is_removed else replaced(self._data, where, value)
        self._keys[where] = key

    def _under_its_key(self, problem: Problem) -> Problem | None:
        at = problem.where
        for where, key in self._keys.items() if problem.file == self._original.name else ():
            if at[: len(where)] == where:
                return problem._replace(where=(key, *at[len(where) :]))
            if at and at == where[: len(at)]:
                return problem._replace(where=(key,))
        return None

    def _take_in_map(self) -> None:
        """A map in a file of its own is copied into the scenario."""
        if isinstance(name := self._data.get("map"), str):
            with self._original.errors_at("map"):
                path = linked_map(name, Path(self._original.name))
            board = Document.read(path)
            board.check_format()
            data = {"name": board.stem} | board.data
            if isinstance(picture := get(data, ("picture", "file")), str):
                found = path_from(path.parent, picture).absolute()
                data = replaced(data, ("picture", "file"), str(found))
            self._data = self._data | {"map": data}

    def _take_in_doctrines(self) -> None:
        owners = [*((side.value,) for side in Side), *dict(unit_entries(self._data))]
        for where in ((*owner, "doctrine") for owner in owners):
            if isinstance(name := get(self._data, where), str):
                with self._original.errors_at(*where):
                    source = read_doctrine(name, Path(self._original.name).parent)
                data = without(source.document.data, "format") | {"name": source.doctrine.name}
                self._data = replaced(self._data, where, data)
