"""The bundled armies and the user's, read whole for a list; copying and renaming one."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game.editor.armies.draft import ArmyDraft
from game.engine.errors import SnapfireError
from game.engine.ruleset import Ruleset
from game.formats.documents import Document
from game.formats.folders import ARMIES
from game.formats.library import bundled, bundled_kind, own_files
from game.formats.locking import locked
from game.formats.text import printable
from game.scenarios.armies import Army, army_from
from game.scenarios.file_kinds import ruleset_in


class FileVersion(NamedTuple):
    """It differs whenever the file has been written, and is quick to find."""

    path: Path
    stamp: tuple[int, int] | None

    @classmethod
    def of(cls, path: Path) -> "FileVersion":
        with suppress(OSError, ValueError):
            status = path.stat()
            return cls(path, (status.st_mtime_ns, status.st_size))
        return cls(path, None)


class LibraryArmy(NamedTuple):
    path: Path
    name: str
    ruleset: Ruleset | None
    """None if the file is too broken to say."""
    army: Army | None
    problem: str
    """Why it cannot be fielded, if it cannot."""
    is_bundled: bool


def army_files() -> tuple[FileVersion, ...]:
    """The user's first."""
    return tuple(map(FileVersion.of, (*own_files(ARMIES).values(), *bundled(ARMIES).values())))


def read_armies(files: tuple[FileVersion, ...]) -> list[LibraryArmy]:
    return sorted(map(read_listed, files), key=lambda each: (each.is_bundled, each.name.casefold()))


@lru_cache(maxsize=512)
def read_listed(file: FileVersion) -> LibraryArmy:
    """A broken file spoils only itself."""
    path, ruleset, army, problem = file.path, None, None, ""
    name = printable(path.stem)
    try:
        document = Document.read(path)
        name = str(document.data.get("name") or name)
        with suppress(SnapfireError):
            ruleset = ruleset_in(document)
        army = army_from(document)
    except SnapfireError as error:
        problem = str(error).replace(str(path), printable(path.name))
    return LibraryArmy(path, name, ruleset, army, problem, bool(bundled_kind(path)))


def copy_army(path: Path, name: str) -> Path:
    """A new file in the library, with the comments and the photos of the old one."""
    draft = _named(path, name)
    draft.save_as_new()
    return draft.default_path


def rename_army(path: Path, name: str) -> None:
    """Its file keeps its name, since scenarios may refer to that."""
    with locked():
        _named(path, name).save(path)


def _named(path: Path, name: str) -> ArmyDraft:
    draft = ArmyDraft.open(path)
    draft.data = draft.data | {"name": name}
    return draft
