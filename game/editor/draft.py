"""A map or a scenario that is being edited, and opening and saving its file."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.editor import reading
from game.editor.armies.draft import ArmyDraft, is_army_file
from game.editor.file_draft import FileDraft
from game.editor.forces.photos import with_photos_beside
from game.editor.naming import doctrine_keys
from game.editor.pack_copies import own_copy
from game.editor.scenario_edits import new_scenario
from game.engine.errors import InvalidInputError
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.formats.documents import Document
from game.formats.folders import BOARDS, DOCTRINES, SCENARIOS, own_folder, pack_root
from game.formats.key_paths import Data, get, put, without
from game.formats.library import bundled, bundled_kind, find, named
from game.formats.paths import numbered
from game.formats.reading import holds
from game.formats.writing import WriteError, create
from game.scenarios.armies import find_army
from game.scenarios.boards import linked_map
from game.scenarios.file_kinds import is_scenario


@dataclass
class Draft(FileDraft):
    """Its `data` is a scenario's keys, with the table inlined under `map`. A map has only that."""

    recovery_folder = "drafts"
    bundled_folders = SCENARIOS, BOARDS

    link: tuple[str, Data] | None = None
    """The name of the map file that a scenario uses, and that file's table."""

    @classmethod
    def new(cls, data: Data) -> "Draft":
        folder = own_folder(SCENARIOS if is_scenario(data) else BOARDS)
        return cls(data, folder / "untitled.toml", saved=data)

    @classmethod
    def open(cls, path: Path) -> "Draft":
        written, path, link = reading.read_data(path), path.absolute(), None
        data = without(written, "format")
        if pack_root(path):
            return cls.open(own_copy(path, SCENARIOS if is_scenario(data) else BOARDS))
        if not is_scenario(data):
            data = {"map": data}
        elif isinstance(name := data["map"], str):
            with Document.read(path).errors_at("map"):
                link = name, reading.read_table(linked_map(name, path))
            data["map"] = link[1]
        place = None if bundled_kind(path) else path
        return cls(data, path, place, reading.SourceText.of(path), written, data, link)

    @property
    def is_scenario(self) -> bool:
        return is_scenario(self.data)

    @property
    def is_linked(self) -> bool:
        """A scenario names its map's file until the table is changed, and then holds a copy."""
        return self.link is not None and self.data["map"] == self.link[1]

    @property
    def title(self) -> str:
        name = get(self.data, ("name",) if self.is_scenario else ("map", "name"))
        return str(name or (self.path or self.home).stem)

    @property
    def default_path(self) -> Path:
        if self.path:
            return self.path
        folder, stem = SCENARIOS if self.is_scenario else BOARDS, self._stem
        return own_folder(folder) / f"{'my-' * (stem in bundled(SCENARIOS, BOARDS))}{stem}.toml"

    def as_map(self) -> "Draft":
        return Draft.new({"map": reading.portable_table(self.data, self.home.parent)})

    def as_scenario(self, ruleset: Ruleset) -> "Draft":
        """A new scenario on this map. It links to the map's file, if the menus list that."""
        table, file = self.as_map().data["map"], self.path or self.home
        is_listed = named(BOARDS).get(file.stem.lower(), Path()).resolve() == file.resolve()
        draft = Draft.new(new_scenario(ruleset, table))
        if is_listed and not self.is_changed:
            draft.data["map"] = table = reading.read_table(file)
            draft.link = file.stem.lower(), table
        elif self.is_changed:
            draft.saved = None
        return draft

    def _file_data(self, path: Path) -> Data:
        data = self.data
        if self.link and self.is_linked and self._link_works_from(path):
            data = data | {"map": self.link[0]}
        elif picture := reading.picture_path(data, self.home.parent):
            is_relative = not Path(get(data, reading.PICTURE_FILE)).is_absolute()
            if not (is_relative and path.parent == self.home.parent):
                data = put(data, reading.PICTURE_FILE, _copy_picture(path.parent, picture))
        if self.is_scenario and path.parent != self.home.parent:
            data = self._with_armies_beside(self._with_doctrines_inlined(data), path)
        data = with_photos_beside(data, self.home.parent, path.parent)
        return data if self.is_scenario else dict(data["map"])

    def _link_works_from(self, path: Path) -> bool:
        assert self.link
        try:
            found = linked_map(self.link[0], path)
            return found.resolve() != path.resolve() and reading.read_table(found) == self.link[1]
        except InvalidInputError:
            return False

    def _with_armies_beside(self, data: Data, path: Path) -> Data:
        """Copy each army that its name would no longer find from the new file."""
        for where in ((side.value, "army") for side in Side):
            name = get(data, where, "")
            if (army := _found_army(name, self.home)) and army != _found_army(name, path):
                with suppress(InvalidInputError):  # One that is broken keeps its name.
                    data = put(data, where, _copy_army(army, path))
        return data

    def _with_doctrines_inlined(self, data: Data) -> Data:
        """Copy in the doctrines that were beside the old file, which a new folder would lose."""
        for where in doctrine_keys(data):
            if isinstance(name := get(data, where), str):
                try:
                    found = find(name, "doctrine", DOCTRINES, beside=self.home.parent)
                    table = Document.read(found).data
                except InvalidInputError:
                    continue
                is_listed = found.parent in (DOCTRINES, own_folder(DOCTRINES))
                if not (is_listed and found.stem.lower() == name.strip().lower()):
                    data = put(data, where, without(table, "format"))
        return data


def _found_army(name: str, scenario: Path) -> Path | None:
    try:
        return find_army(name, scenario).resolve() if name else None
    except InvalidInputError:
        return None


def _copy_army(army: Path, scenario: Path) -> str:
    """Copy it and its photos beside a scenario, unless it is there, and return its file's name."""
    draft, folder = ArmyDraft.open(army), scenario.parent
    wanted = with_photos_beside(draft.data, army.parent, folder)

    def will_do(place: Path) -> bool:
        is_taken = os.path.lexists(place)
        return not is_taken or (is_army_file(place) and ArmyDraft.open(place).data == wanted)

    place = next(
        each for each in numbered(folder / army.name) if each != scenario and will_do(each)
    )
    if not place.exists():
        draft.save(place)
    return place.name


def _copy_picture(folder: Path, picture: Path) -> str:
    """Copy it into the folder unless it is there already, and return its relative path."""
    if picture.resolve().is_relative_to(folder.resolve()):
        return picture.resolve().relative_to(folder.resolve()).as_posix()
    if not picture.is_file():
        return picture.name
    try:
        data = picture.read_bytes()
    except OSError as error:
        raise WriteError(f"{picture}: could not be copied to {folder}: {error.strerror}") from None
    places = numbered(folder / picture.name)
    return next(each for each in places if holds(each, data) or create(each, data)).name
