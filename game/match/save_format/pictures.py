"""A map's picture in a save, which may be shared and so names no folder of the user's.

The saves folder keeps a copy as `pictures/DIGEST/NAME`, and the save holds `DIGEST/NAME`.
"""

import re
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PureWindowsPath

from game.engine.errors import SnapfireError
from game.engine.records import evolve
from game.engine.state import State
from game.formats.folders import saves_folder
from game.formats.limits import LARGEST_IMPORT
from game.formats.paths import path_from
from game.formats.pictures import measure
from game.formats.reading import read_bytes
from game.formats.writing import write_atomically

_DIGITS = 16
_COPY = re.compile(rf"[0-9a-f]{{{_DIGITS}}}/[^/\\]+")


def with_picture_kept(state: State) -> State:
    """The state as a save holds it. The copy is made now, if there is none yet."""
    picture = state.board.picture
    return _naming(state, _kept(Path(picture.file))) if picture else state


def with_picture_found(state: State, folder: Path | None) -> State:
    """The state with its picture's path: the copy, or else a file in the save's own folder."""
    if not (picture := state.board.picture):
        return state
    name = PureWindowsPath(picture.file).name
    copy = _copies() / (picture.file if _COPY.fullmatch(picture.file) else name)
    for base, file in ((_copies(), picture.file), (folder, name)):  # Format 1 has a whole path.
        with suppress(SnapfireError, OSError, ValueError):
            if base and (path := path_from(base, file)).is_file():
                return _naming(state, str(path.absolute()))
    return _naming(state, str(copy))


def missing_picture(state: State) -> str:
    """What to tell the user, if the picture is not to be found."""
    if not (picture := state.board.picture):
        return ""
    with suppress(OSError):
        if Path(picture.file).is_file():
            return ""
    return (
        f"The map's picture, {Path(picture.file).name}, is missing, so the terrain is drawn "
        "without it. To have it back, put it in the same folder as the save."
    )


def _copies() -> Path:
    return saves_folder().absolute() / "pictures"


def _naming(state: State, file: str) -> State:
    assert state.board.picture
    return evolve(state, board=evolve(state.board, picture=evolve(state.board.picture, file=file)))


def _kept(path: Path) -> str:
    if path.parent.parent == _copies():
        return path.relative_to(_copies()).as_posix()
    with suppress(SnapfireError, OSError):  # The game is worth saving even without its picture.
        name = f"{_digest(path, path.stat().st_mtime_ns)}/{path.name}"
        if not (_copies() / name).exists():
            write_atomically(_copies() / name, read_bytes(path, LARGEST_IMPORT))
        return name
    return path.name


@lru_cache(maxsize=8)
def _digest(path: Path, _changed: int) -> str:
    measure(path)  # A stranger's save may name any file, and only a picture is copied.
    return sha256(read_bytes(path, LARGEST_IMPORT)).hexdigest()[:_DIGITS]
