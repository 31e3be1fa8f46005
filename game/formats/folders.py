"""Where things are kept, in a checkout and in an installed copy."""

import os
import warnings
from pathlib import Path

from platformdirs import user_data_path

from game.bots.bot import HUMAN
from game.bots.ladder import BOTS
from game.engine.errors import InvalidInputError, suggest
from game.formats.disk import path_from
from game.formats.syntax import BACKSLASHES

_PACKAGE = Path(__file__).resolve().parents[1]
IS_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
_ROOT = _PACKAGE.parent if IS_CHECKOUT else _PACKAGE / "bundled"

ASSETS = _ROOT / "assets"
BOARDS = _ROOT / "maps" / "boards"
SCENARIOS = _ROOT / "maps" / "scenarios"
DOCTRINES = ASSETS / "doctrines"
_OWN = {BOARDS: "maps", SCENARIOS: "scenarios", DOCTRINES: "doctrines"}


class NameClashWarning(UserWarning):
    """A name was used that both Snapfire and a file of the user's have."""


def saves_folder() -> Path:
    if chosen := os.environ.get("SNAPFIRE_SAVES"):
        return Path(chosen)
    return (_ROOT if IS_CHECKOUT else user_data_path("Snapfire", appauthor=False)) / "saves"


def own_folder(folder: Path) -> Path:
    """Where the user keeps files of the same kind as those in a bundled folder."""
    return saves_folder().absolute().parent / "library" / _OWN.get(folder, folder.name)


def own_files(folder: Path) -> dict[str, Path]:
    """The user's files of that kind, by name."""
    return _files_in(own_folder(folder))


def _files_in(folder: Path) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return {}
    files = (path for path in paths if path.suffix.lower() == ".toml")
    return {path.stem.lower(): path for path in files if not path.name.startswith(".")}


def named(*folders: Path) -> dict[str, Path]:
    """The bundled files and the user's. A bundled name always means the bundled file."""
    own = {name: path for folder in folders[::-1] for name, path in own_files(folder).items()}
    return own | bundled(*folders)


def bundled(*folders: Path) -> dict[str, Path]:
    """By name; where two folders have the same name, the first folder's."""
    return {name: path for folder in folders[::-1] for name, path in _files_in(folder).items()}


def name_clashes() -> dict[Path, str]:
    """Each of the user's files whose name means something else, with the words to say so."""
    own = [(folder, *each) for folder in _OWN for each in own_files(folder).items()]
    taken = {folder: _taken_names(folder) for folder in {folder for folder, _, _ in own}}
    return {
        path: f"{path}: its name is taken by {taken[folder][name]}; rename it"
        for folder, name, path in own
        if name in taken[folder]
    }


def _taken_names(folder: Path) -> dict[str, str]:
    """The commands take a map's name wherever they take a scenario's, and the other way round."""
    if folder == DOCTRINES:
        players = dict.fromkeys((HUMAN, "scenario", *BOTS), "a built-in player")
        return dict.fromkeys(bundled(folder), "a bundled doctrine") | players
    return {
        name: f"a bundled {'map' if path.parent == BOARDS else 'scenario'}"
        for name, path in bundled(folder, BOARDS, SCENARIOS).items()
    }


def warn_of_clash(name: str, *folders: Path) -> None:
    """If a file of the user's in those folders has that name, which is about to mean another."""
    for path in filter(None, (own_files(folder).get(name) for folder in folders)):
        if words := name_clashes().get(path):
            warnings.warn(words, NameClashWarning, stacklevel=1)


def find(name: str | Path, what: str, *folders: Path, beside: Path | None = None) -> Path:
    """A file given by its path or by its name, bundled or the user's."""
    names = named(*folders)
    try:
        # A name that a file gives may have been written on another system.
        given = (str(name), f"{name}.toml")
        for path in (path_from(beside, n) if beside else Path(n) for n in given):
            if path.is_file():
                return path
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"{name!r} cannot be a file's name: {error}") from None
    if (key := str(name).strip().lower()) in names:
        if names[key].parent in folders:
            warn_of_clash(key, *folders)
        return names[key]
    is_escaped = any(mark in str(name) for mark in "\t\n")
    if Path(name).suffix or len(Path(name).parts) > 1:
        path = (beside or Path()) / name
        kind = "a folder" if path.is_dir() else "a pipe or a device"
        cause = f"is {kind}, not a file" if path.exists() else "does not exist"
        raise InvalidInputError(f"{path}: this {what} {cause}" + f"; {BACKSLASHES}" * is_escaped)
    raise InvalidInputError(f"there is no {what} {str(name)!r}; {suggest(str(name), names)}")
