"""The pictures of a map and of miniatures in a save, which may be shared and so names no folder.

The saves folder keeps a copy of each as `pictures/DIGEST/NAME`, and the save holds `DIGEST/NAME`.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PureWindowsPath

from game.engine.errors import SnapfireError
from game.engine.profiles import Profile
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Unit
from game.formats.folders import ARMIES, own_folder, pack_root, saves_folder
from game.formats.limits import LARGEST_IMPORT
from game.formats.paths import path_from
from game.formats.pictures import measure
from game.formats.reading import read_bytes
from game.formats.writing import write_atomically
from game.scenarios.profile_pictures import picture_fault, picture_notes, profiles_in

_DIGITS = 16
_COPY = re.compile(rf"[0-9a-f]{{{_DIGITS}}}/[^/\\]+")


def with_pictures_kept(state: State, keep: Callable[[Path], str]) -> State:
    """The state as a save holds it."""
    return _renamed(state, lambda file: keep(Path(file)))


def with_pictures_found(state: State, folder: Path | None) -> State:
    """The state with each picture's path. `folder` is the save's."""
    return _renamed(state, lambda file: _found(file, folder))


def missing_pictures(state: State, is_from_save: bool) -> Iterator[str]:
    """What to tell the user of each that cannot be shown."""
    if (picture := state.board.picture) and not os.path.isfile(picture.file):  # noqa: PTH113
        yield (
            f"The map's picture, {Path(picture.file).name}, is missing, so the terrain is drawn "
            "without it. To have it back, put it in the same folder as the save."
        )
    profiles = profiles_in(state.units)
    if not is_from_save:
        yield from picture_notes(profiles)
        return
    for file, name in {each.picture: each.name for each in profiles if each.picture}.items():
        if picture_fault(Path(file)):
            yield (
                f"The picture of {name}, {Path(file).name}, is missing or broken, so it is drawn "
                "without it. To have it back, put it in the same folder as the save."
            )


def _copies() -> Path:
    return saves_folder().absolute() / "pictures"


def _renamed(state: State, rename: Callable[[str], str]) -> State:
    def renamed(profile: Profile) -> Profile:
        return evolve(profile, picture=rename(profile.picture)) if profile.picture else profile

    def unit_with(unit: Unit) -> Unit:
        members = tuple(evolve(each, profile=renamed(each.profile)) for each in unit.members)
        return evolve(unit, profile=renamed(unit.profile), members=members)

    if picture := state.board.picture:
        board = evolve(state.board, picture=evolve(picture, file=rename(picture.file)))
        state = evolve(state, board=board)
    shown = [
        u for u in state.units if u.profile.picture or any(m.profile.picture for m in u.members)
    ]
    return state.having(*map(unit_with, shown)) if shown else state


def _found(file: str, folder: Path | None) -> str:
    """The copy; or else a file of that name beside the save, or among the user's armies."""
    name, armies = PureWindowsPath(file).name, own_folder(ARMIES)
    places = [(_copies(), file)]  # Format 1 has a whole path.
    beside = [(folder, file), (folder, name)] if folder else []
    places += [*beside, (armies, name), (armies / "pictures", name)]
    if folder and pack_root(folder):  # It has its own pictures, or none (M12).
        places = beside
    for base, each in places:
        with suppress(SnapfireError, OSError, ValueError):
            if (path := path_from(base, each)).is_file():
                return str(path.absolute())
    if folder and pack_root(folder):
        return str(folder / name)
    return str(_copies() / (file if _COPY.fullmatch(file) else name))


def kept_copy(path: Path) -> str:
    """The name of its copy, which is made now if there is none yet."""
    if path.parent.parent == _copies():
        return path.relative_to(_copies()).as_posix()
    with suppress(SnapfireError, OSError, ValueError):  # The game is worth saving without it.
        name = f"{_digest(path, path.stat().st_mtime_ns)}/{path.name}"
        if not (_copies() / name).exists():
            write_atomically(_copies() / name, read_bytes(path, LARGEST_IMPORT))
        return name
    return path.name


def kept_copies(state: State) -> dict[str, str]:
    """The same for each of a state's pictures, by its path."""
    names: dict[str, str] = {}
    with_pictures_kept(state, lambda path: names.setdefault(str(path), kept_copy(path)))
    return names


@lru_cache(maxsize=256)
def _digest(path: Path, _changed: int) -> str:
    measure(path)  # A stranger's save may name any file, and only a picture is copied.
    return sha256(read_bytes(path, LARGEST_IMPORT)).hexdigest()[:_DIGITS]
