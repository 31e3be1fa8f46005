"""Making a pack (M12): gathering a file and all that it names, under names that tell no folder."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.bots.doctrine.files import find_doctrine, is_doctrine, read_doctrine
from game.engine.errors import InvalidInputError
from game.formats.documents import Document
from game.formats.folders import ARMIES, BOARDS, DOCTRINES, SCENARIOS, folder_name
from game.formats.library import find
from game.formats.packs.archive import Members, check_sizes, zipped
from game.formats.packs.member_names import portable_name
from game.formats.paths import folded_name, path_from
from game.formats.pictures import SUFFIXES, without_location
from game.formats.problems import KeyPath
from game.formats.reading import read_bytes
from game.formats.references import Reference, references
from game.formats.toml_scanner import with_strings
from game.match import saves
from game.match.loading import is_map
from game.scenarios.armies import find_army, load_army
from game.scenarios.boards import linked_map, load_board
from game.scenarios.file_kinds import is_army
from game.scenarios.loading import load_scenario
from game.scenarios.profile_pictures import picture_fault

_PICTURES = "pictures"
_PICTURE_SUFFIXES = {*SUFFIXES.values(), ".jpeg"}


class Gathered(NamedTuple):
    files: Members
    """The main one first."""
    notes: list[str]
    """One for each picture that had to be left out."""


class Pack(NamedTuple):
    data: bytes
    names: list[str]
    notes: list[str]


def packed(path: Path, pack: Path) -> Pack:
    """What `pack` is to hold. A file that its recipient could not open is refused."""
    _check(path)
    files, notes = gathered(path, path.stem)
    check_sizes(pack, {name: len(data) for name, data in files.items()})
    return Pack(zipped(files), list(files), notes)


def gathered(path: Path, stem: str, folder: str = "") -> Gathered:
    """A file under a new stem, and all that it names, in folders by kind under `folder`."""
    gatherer = _Gatherer(folder)
    gatherer.add(path, portable_name(stem, _suffix(path)))
    return Gathered(gatherer.files, gatherer.notes)


def _check(path: Path) -> None:
    """A save is checked as it is gathered, and a situation when it is run."""
    if saves.is_save(path) or "script" in (document := Document.read(path)).data:
        return
    if is_army(document.data):
        load_army(path)
    elif is_doctrine(document):
        read_doctrine(path).check(None)
    else:
        (load_board if is_map(path) else load_scenario)(path)


class _Gatherer:
    def __init__(self, folder: str) -> None:
        self.files: dict[str, bytes] = {}
        self.notes: list[str] = []
        self._folder = folder
        self._names: dict[Path, str] = {}

    def add(self, path: Path, name: str) -> None:
        def from_here(member: str) -> str:
            return posixpath.relpath(f"/{member}", posixpath.dirname(f"/{name}"))

        self._names[path.resolve()], self.files[name] = name, b""  # It comes before what it names.
        if saves.is_save(path):
            self.files[name] = saves.dumps(saves.load(path), lambda p: from_here(self._picture(p)))
            return
        document, changes = Document.read(path), dict[KeyPath, str]()
        for reference in references(document.data):
            with document.errors_at(*reference.where):
                found = _followed(reference, path)
            kind = reference.folder
            member = self._document(found, folder_name(kind)) if kind else self._picture(found)
            if from_here(member) != reference.name:
                changes[reference.where] = from_here(member)
        text = with_strings(document.text, changes)
        self.files[name] = text.encode() if changes else read_bytes(path)

    def _document(self, path: Path, kind: str) -> str:
        if path.resolve() not in self._names:
            self.add(path, self._free_name(kind, portable_name(path.stem, _suffix(path))))
        return self._names[path.resolve()]

    def _picture(self, path: Path) -> str:
        """Only a picture is taken, since a stranger's file may name any of the user's."""
        if path.resolve() not in self._names:
            suffix = path.suffix if path.suffix.lower() in _PICTURE_SUFFIXES else ""
            name = self._free_name(_PICTURES, portable_name(path.stem, suffix))
            self._names[path.resolve()] = name
            if fault := picture_fault(path):
                self.notes.append(f"{fault}; it is left out")
            else:
                self.files[name] = without_location(read_bytes(path), str(path))
        return self._names[path.resolve()]

    def _free_name(self, kind: str, name: str) -> str:
        """A file's name may be its title, so a second of that name gets a folder of its own."""
        taken = {*map(folded_name, self._names.values())}
        paths = (posixpath.join(self._folder, each, name) for each in _numbered_folders(kind))
        return next(each for each in paths if folded_name(each) not in taken)


def _numbered_folders(kind: str) -> Iterator[str]:
    yield kind
    yield from (f"{kind}-{number}" for number in count(2))


def _followed(reference: Reference, file: Path) -> Path:
    """The file that its reader would take."""
    _, name, folder = reference
    if folder == BOARDS:
        return linked_map(name, file)
    if folder == ARMIES:
        return find_army(name, file)
    if folder == DOCTRINES:
        return find_doctrine(name, file.parent)
    if folder == SCENARIOS:
        return find(name, "scenario", SCENARIOS, beside=file.parent)
    with suppress(InvalidInputError):
        return path_from(file.parent, name)
    return file.parent / name.replace("\\", "/").rpartition("/")[2]  # It is on another machine.


def _suffix(path: Path) -> str:
    return saves.SUFFIX if saves.is_save(path) else ".toml"
